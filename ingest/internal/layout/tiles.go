package layout

import (
	"cmp"
	"slices"
	"sort"
)

// findCards picks out the fills and frames that could be cells or cards.
func (s *sheet) findCards(areas []Fill, frames []Fill) {
	const maxTiles = 20_000
	for i, f := range areas[:min(len(areas), maxTiles)] {
		// Shading behind each line of a shaded cell adds nothing.
		repeated := slices.ContainsFunc(areas[max(0, i-12):i], func(under Fill) bool {
			return under.Color == f.Color && under.Width() < s.page.Width/3 && under.Intersect(f.Box).Area() > 0.95*f.Area()
		})
		if !repeated {
			frames = append(frames, f)
		}
	}
	for _, b := range frames[:min(len(frames), maxTiles)] {
		if b.Width() < s.em || b.Height() < s.em || b.Width() > s.page.Width/2 {
			continue
		}
		s.tiles = append(s.tiles, b.Box)
		first, end := s.band(b.Box)
		if slices.ContainsFunc(s.loose[first:end], func(p piece) bool { return b.holds(p.Box) }) {
			s.cards = append(s.cards, b)
		}
	}
	slices.SortStableFunc(s.cards, func(a, b Fill) int { return cmp.Compare(a.Top, b.Top) })
}

// cardsIn returns the cards that take up part of a box.
func (s *sheet) cardsIn(b Box) []Box {
	var inside []Fill
	outer := b.Inset(-0.5 * s.em)
	first := sort.Search(len(s.cards), func(i int) bool { return s.cards[i].Top >= outer.Top })
	for _, card := range s.cards[first:] {
		if card.Top > b.Bottom || len(inside) > 50 {
			break
		}
		if outer.Intersect(card.Box) == card.Box && card.Height() > 2*s.em {
			inside = append(inside, card)
		}
	}
	var visible []Box
	for _, card := range inside {
		hidden := slices.ContainsFunc(inside, func(over Fill) bool {
			return over.Order > card.Order && over.Intersect(card.Box).Area() > 0.5*card.Area() && over.Area() > 1.2*card.Area()
		})
		if !hidden && card.Area() < 0.8*b.Area() {
			visible = append(visible, card.Box)
		}
	}
	return visible
}

// addTiled finds the tables whose cells are shown by fills or separate frames.
func (s *sheet) addTiled() {
	var r ruling
	var tiles []Box
	for _, b := range s.tiles {
		if !slices.ContainsFunc(s.tables, func(t *table) bool { return t.box.holds(b) }) {
			tiles = append(tiles, b)
			r.horizontal = append(r.horizontal, segment{at: b.Top, from: b.Left, to: b.Right}, segment{at: b.Bottom, from: b.Left, to: b.Right})
			r.vertical = append(r.vertical, segment{at: b.Left, from: b.Top, to: b.Bottom}, segment{at: b.Right, from: b.Top, to: b.Bottom})
		}
	}
	slices.SortFunc(r.horizontal, byPosition)
	slices.SortFunc(r.vertical, byPosition)
	r = ruling{joinSegments(r.horizontal, s.em), joinSegments(r.vertical, s.em)}
	for _, network := range r.networks(0.8 * s.em) {
		extent := network.extent()
		g := newGrid(tileEdges(network.vertical, s.em), tileEdges(network.horizontal, s.em))
		if g == nil || g.rows() < 2 || g.cols() < 3 {
			continue
		}
		// The tiles must line the whole top and left side. Otherwise they are just
		// some cards, and the text around them is part of the table too.
		var top, left float64
		for _, b := range tiles {
			if !extent.holds(b) {
				continue
			}
			g.openUnder(b, 0.9*s.em)
			if near(b.Top, extent.Top, s.em) {
				top += b.Width()
			}
			if near(b.Left, extent.Left, s.em) {
				left += b.Height()
			}
		}
		if top > 0.7*extent.Width() && left > 0.7*extent.Height() {
			for _, p := range s.within(extent) {
				g.openUnder(p.Box, 0.4*p.Height())
			}
			s.add(s.withOuterLabels(g))
		}
	}
}

// tileEdges returns one position for the facing sides of neighbouring tiles.
func tileEdges(segments []segment, em float64) []float64 {
	var edges []float64
	for len(segments) > 0 {
		n := len(between(segments, segments[0].at, segments[0].at+0.95*em))
		edges, segments = append(edges, (segments[0].at+segments[n-1].at)/2), segments[n:]
	}
	return edges
}

package week

import (
	"math"
	"slices"

	"kebiao/ingest/internal/layout"
	"kebiao/ingest/internal/picture/edges"
	"kebiao/ingest/internal/picture/lines"
)

// A card is some lines of the body and the room that they have.
type card struct {
	layout.Box
	text []*lines.Line
	// bounded is set if edges show its extent, which is otherwise that of its text.
	bounded bool
}

// findCards sorts the body's text into cards.
func (f *Frame) findCards(body []*lines.Line) []*card {
	var cards []*card
	ruled := f.labelsRuled()
	for _, l := range slices.SortedStableFunc(slices.Values(body), byTop) {
		box, bounded := f.enclosure(l, ruled)
		i := slices.IndexFunc(cards, func(c *card) bool {
			if c.bounded {
				return c.Contains(l.CenterX(), l.CenterY())
			}
			return !bounded && c.Intersect(box).Width() > f.em && f.runsOn(c, l)
		})
		if i < 0 {
			i, cards = len(cards), append(cards, &card{Box: box, bounded: bounded})
		}
		if cards[i].text = append(cards[i].text, l); !cards[i].bounded {
			cards[i].Box = cards[i].Union(box)
		}
	}
	return f.joinParts(cards)
}

// runsOn reports whether a line continues some text that has no edges.
func (f *Frame) runsOn(c *card, l *lines.Line) bool {
	last := c.text[len(c.text)-1]
	if track(f.ys, l.CenterY()) == track(f.ys, last.CenterY()) {
		return true
	}
	beside := func(l *lines.Line) bool {
		return slices.ContainsFunc(f.labels, func(o label) bool { return level(o.Box, l.Box) })
	}
	return l.Top-last.Bottom < 0.6*f.em && (!beside(l) || !beside(last) || f.rowPitch() > 2.2*f.em)
}

func track(boundaries []float64, v float64) int {
	i, _ := slices.BinarySearch(boundaries, v)
	return min(max(i-1, 0), len(boundaries)-2)
}

// enclosure returns the box that edges draw around a line, if they do. Between
// ruled rows it needs no sides.
func (f *Frame) enclosure(l *lines.Line, ruled bool) (layout.Box, bool) {
	col := track(f.xs, l.CenterX())
	own := layout.Box{Left: min(f.xs[col], l.Left), Top: l.Top, Right: max(f.xs[col+1], l.Right), Bottom: l.Bottom}
	box, slack := own, 0.3*(f.xs[col+1]-f.xs[col])
	left, hasLeft := nearest(f.edges.Upright, l.Left+0.2*f.em, own.Left-slack, l.Top, l.Bottom)
	right, hasRight := nearest(f.edges.Upright, l.Right-0.2*f.em, own.Right+slack, l.Top, l.Bottom)
	if hasLeft {
		box.Left = left.At
	}
	if hasRight {
		box.Right = right.At
	}
	// Corners may be rounded.
	from, to := box.Left+0.25*box.Width(), box.Right-0.25*box.Width()
	top, hasTop := nearest(f.edges.Level, l.Top+0.1*f.em, f.head.Bottom-f.em, from, to)
	bottom, hasBottom := nearest(f.edges.Level, l.Bottom-0.1*f.em, float64(f.planes[0].H), from, to)
	box.Top, box.Bottom = top.At, bottom.At
	if !hasTop {
		box.Top = f.head.Bottom
	}
	if !hasBottom {
		box.Bottom = float64(f.planes[0].H)
	}
	side := func(x float64) bool {
		return edges.Cover(f.edges.Upright, x-0.3*f.em, x+0.3*f.em, box.Top+0.3*f.em, box.Bottom-0.3*f.em) > 0.7
	}
	sided := hasLeft && side(box.Left) || hasRight && side(box.Right)
	// The rules of a whole column make no card.
	if tall := box.Height() > 0.7*(f.ys[len(f.labels)]-f.ys[0]) && len(f.labels) > 5; !tall && (sided || ruled && hasBottom) {
		return f.throughRules(box), true
	}
	return own, false
}

// nearest returns the first segment on the way from one place to another that covers most of a range.
func nearest(segments []edges.Segment, start, limit, from, to float64) (edges.Segment, bool) {
	var best edges.Segment
	found := false
	for _, s := range segments {
		if s.At >= min(start, limit) && s.At <= max(start, limit) && s.Overlap(from, to) > 0.7*(to-from) && (!found || math.Abs(s.At-start) < math.Abs(best.At-start)) {
			best, found = s, true
		}
	}
	return best, found
}

// colour returns the middle colour of a thin level strip.
func (f *Frame) colour(left, right, y float64) (c [3]float64) {
	for i, plane := range f.planes {
		row := plane.Row(min(max(int(y), 0), plane.H-1))
		var values []float64
		for x := max(int(left), 0); x < min(int(right), plane.W); x++ {
			values = append(values, float64(row[x]))
		}
		c[i] = layout.Median(values)
	}
	return c
}

func distance(a, b [3]float64) float64 {
	return max(math.Abs(a[0]-b[0]), math.Abs(a[1]-b[1]), math.Abs(a[2]-b[2]))
}

// throughRules extends a card over the rules that only show through it: the
// same colour goes on beyond them, and no other text starts there.
func (f *Frame) throughRules(box layout.Box) layout.Box {
	from, to, step := box.Left+0.25*box.Width(), box.Right-0.25*box.Width(), max(3, 0.2*f.em)
	beyond := func(y, direction float64) (float64, bool) {
		inner, outer := f.colour(box.Left, box.Right, y-direction*step), f.colour(box.Left, box.Right, y+direction*step)
		tint := distance(inner, f.colour(f.labels[0].Left-f.em, f.xs[0], y-direction*step))
		if distance(inner, outer) > 5 || tint < 12 || distance(inner, f.ground()) < 12 ||
			slices.ContainsFunc([]float64{-1, 0, 1}, func(d float64) bool { return distance(inner, f.colour(from, to, y+d)) > 0.6*tint }) {
			return y, false
		}
		next, ok := nearest(f.edges.Level, y+direction*f.em, y+direction*1.3*f.rowPitch(), from, to)
		room := layout.Box{Left: box.Left, Top: min(y, next.At), Right: box.Right, Bottom: max(y, next.At)}
		near := func(side float64) bool {
			return slices.ContainsFunc(f.text, func(l *lines.Line) bool {
				return l.CenterX() > box.Left && l.CenterX() < box.Right && math.Abs(l.CenterY()-y-side*0.6*f.em) < 0.7*f.em
			})
		}
		return next.At, ok && (near(1) && near(-1) || !slices.ContainsFunc(f.text, func(l *lines.Line) bool { return room.Contains(l.CenterX(), l.CenterY()) }))
	}
	for y, ok := beyond(box.Bottom, 1); ok; y, ok = beyond(y, 1) {
		box.Bottom = y
	}
	for y, ok := beyond(box.Top, -1); ok; y, ok = beyond(y, -1) {
		box.Top = y
	}
	return box
}

// ground returns the colour of the last rows of the last day, which are the likeliest to be empty.
func (f *Frame) ground() [3]float64 {
	n := len(f.days)
	return f.colour(f.xs[n-1], f.xs[n], f.labels[len(f.labels)-1].CenterY())
}

// joinParts makes one card of a title bar and the body below it: they touch
// where no row ends.
func (f *Frame) joinParts(cards []*card) []*card {
	var joined []*card
	for _, c := range cards {
		i := slices.IndexFunc(joined, func(above *card) bool {
			touches := above.bounded && c.bounded && math.Abs(above.Bottom-c.Top) < 0.15*f.em && above.Intersect(c.Box).Width() > 0.8*c.Width()
			return touches && f.misfit(c.Top) > 0.15 && min(len(above.text), len(c.text)) <= 2 && min(above.Height(), c.Height()) < 0.8*max(above.Height(), c.Height())
		})
		if i < 0 {
			joined = append(joined, c)
		} else {
			joined[i].Box, joined[i].text = joined[i].Union(c.Box), append(joined[i].text, c.text...)
		}
	}
	return joined
}

// misfit returns how far a height is from a boundary of its row, as a share of the row.
func (f *Frame) misfit(y float64) float64 {
	row := track(f.ys, y)
	return min(math.Abs(y-f.ys[row]), math.Abs(y-f.ys[row+1])) / (f.ys[row+1] - f.ys[row])
}

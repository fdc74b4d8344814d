package week

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"kebiao/ingest/internal/layout"
	"kebiao/ingest/internal/picture/edges"
	"kebiao/ingest/internal/picture/lines"
	"kebiao/internal/notation"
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
		if i := slices.IndexFunc(cards, func(c *card) bool { return c.bounded && c.Contains(l.CenterX(), l.CenterY()) }); i >= 0 {
			cards[i].text = append(cards[i].text, l)
			continue
		}
		box, bounded := f.enclosure(l, ruled)
		i := slices.IndexFunc(cards, func(c *card) bool {
			return !c.bounded && !bounded && c.Intersect(box).Width() > f.em && f.runsOn(c, l)
		})
		if i < 0 {
			i, cards = len(cards), append(cards, &card{Box: box, bounded: bounded})
		}
		if cards[i].text = append(cards[i].text, l); !cards[i].bounded {
			cards[i].Box = cards[i].Union(box)
		}
	}
	var parted []*card
	for _, c := range f.joinParts(cards) {
		parted = append(parted, f.lessonsIn(c)...)
	}
	return parted
}

// lessonsIn cuts up a card that is several, of one colour with nothing between
// them: a row ends in a blank, with a name and a room on each side of it.
func (f *Frame) lessonsIn(c *card) []*card {
	isLesson := func(text []*lines.Line) bool {
		return len(text) > 1 && notation.IsHan(text[0].Chars[0].Rune) && !strings.ContainsAny(text[0].Text(), "@周楼室") &&
			slices.ContainsFunc(text[1:], func(l *lines.Line) bool { return strings.ContainsAny(l.Text(), "0123456789@") })
	}
	for i := 1; i < len(c.text) && c.bounded; i++ {
		above, below := c.text[i-1], c.text[i]
		first, last := layout.Track(f.ys, above.Bottom)+1, layout.Track(f.ys, below.Top)
		if first > last || below.Top-above.Bottom < 1.5*f.em || !isLesson(c.text[:i]) || !isLesson(c.text[i:]) {
			continue
		}
		upper, lower := &card{c.Box, c.text[:i], true}, &card{c.Box, c.text[i:], true}
		// Text that is not set at the top of its card is set in the middle.
		upper.Bottom = f.ys[last]
		if inset := c.text[0].Top - c.Top; inset > f.em {
			upper.Bottom = slices.MinFunc(f.ys[first:last+1], func(a, b float64) int {
				return cmp.Compare(math.Abs(a-above.Bottom-inset), math.Abs(b-above.Bottom-inset))
			})
		}
		lower.Top = upper.Bottom
		return append([]*card{upper}, f.lessonsIn(lower)...)
	}
	return []*card{c}
}

// runsOn reports whether a line continues some text that has no edges.
func (f *Frame) runsOn(c *card, l *lines.Line) bool {
	last := c.text[len(c.text)-1]
	if layout.Track(f.ys, l.CenterY()) == layout.Track(f.ys, last.CenterY()) {
		return true
	}
	beside := func(l *lines.Line) bool {
		return slices.ContainsFunc(f.labels, func(o label) bool { return level(o.Box, l.Box) })
	}
	return l.Top-last.Bottom < 0.6*f.em && (!beside(l) || !beside(last) || f.rowPitch() > 2.2*f.em)
}

// enclosure returns the box that edges draw around a line, if they do. Between
// ruled rows it needs no sides.
func (f *Frame) enclosure(l *lines.Line, ruled bool) (layout.Box, bool) {
	col := layout.Track(f.xs, l.CenterX())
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
	column := middleHalf(box)
	end := func(start, limit float64) (float64, bool) {
		edge, found := nearest(f.edges.Level, start, limit, column.Left, column.Right)
		if found {
			limit = edge.At
		}
		if y, ends := f.colourEnds(column, start, limit); ends && math.Abs(y-limit) > 0.4*f.rowPitch() {
			return y, true
		}
		return limit, found
	}
	var hasTop, hasBottom bool
	if box.Top, hasTop = end(l.Top+0.1*f.em, min(f.head.Bottom-f.em, l.Top)); !hasTop {
		box.Top = f.head.Bottom
	}
	box.Bottom, hasBottom = end(l.Bottom-0.1*f.em, float64(f.planes[0].H))
	side := func(x float64) bool {
		return edges.Cover(f.edges.Upright, x-0.3*f.em, x+0.3*f.em, box.Top+0.3*f.em, box.Bottom-0.3*f.em) > 0.7
	}
	sided := hasLeft && side(box.Left) || hasRight && side(box.Right)
	// The rules of a whole column make no card.
	if tall := box.Height() > 0.7*(f.ys[len(f.labels)]-f.ys[0]) && len(f.labels) > 5; !tall && (sided || hasBottom && (ruled || f.isTinted(box))) {
		return f.throughRules(box), true
	}
	return own, false
}

// isTinted reports whether a box has another colour than the labels beside it and the empty rows.
func (f *Frame) isTinted(box layout.Box) bool {
	column := middleHalf(box)
	ys := f.clearHeights(column, box.Top+0.2*f.em, box.Bottom-0.2*f.em)
	if len(ys) == 0 {
		return false
	}
	y, least := ys[len(ys)/2], 5+3*f.edges.Noise
	own := f.colourAt(column.Left, column.Right, y)
	return min(distance(own, f.ground()), distance(own, f.colourAt(f.labels[0].Left-f.em, f.xs[0], y))) > least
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
	row := layout.Track(f.ys, y)
	return min(math.Abs(y-f.ys[row]), math.Abs(y-f.ys[row+1])) / (f.ys[row+1] - f.ys[row])
}

package week

import (
	"math"
	"slices"

	"kebiao/ingest/internal/layout"
	"kebiao/ingest/internal/picture/lines"
)

// A colour is brightness and the blue and red differences.
type colour [3]float64

// colourAt returns the middle colour of a thin level strip.
func (f *Frame) colourAt(left, right, y float64) (c colour) {
	var values []float64
	for i, plane := range f.planes {
		row := plane.Row(min(max(int(y), 0), plane.H-1))
		values = values[:0]
		for x := max(int(left), 0); x < min(int(right), plane.W); x += 1 + int(right-left)/32 {
			values = append(values, float64(row[x]))
		}
		c[i] = layout.Median(values)
	}
	return c
}

func distance(a, b colour) float64 {
	return max(math.Abs(a[0]-b[0]), math.Abs(a[1]-b[1]), math.Abs(a[2]-b[2]))
}

// ground returns the colour of the last rows of the last day, which are the likeliest to be empty.
func (f *Frame) ground() colour {
	n := len(f.days)
	return f.colourAt(f.xs[n-1], f.xs[n], f.labels[len(f.labels)-1].CenterY())
}

// clearHeights returns the heights from one place to another at which a column has no text.
func (f *Frame) clearHeights(column layout.Box, start, limit float64) []float64 {
	inside := slices.DeleteFunc(slices.Clone(f.text), func(l *lines.Line) bool { return l.Right < column.Left || l.Left > column.Right })
	var ys []float64
	for i := range int(math.Abs(limit - start)) {
		y := start + math.Copysign(float64(i), limit-start)
		if !slices.ContainsFunc(inside, func(l *lines.Line) bool { return y > l.Top-0.2*f.em && y < l.Bottom+0.2*f.em }) {
			ys = append(ys, y)
		}
	}
	return ys
}

// colourEnds returns where the colour of a column first changes, near the
// boundary of a row. Compression smears the edge of a pale card until no line
// is found there.
func (f *Frame) colourEnds(column layout.Box, start, limit float64) (float64, bool) {
	lag, least := max(4, int(0.25*f.em)), 5+3*f.edges.Noise
	ys, middle := f.clearHeights(column, start, limit), column.CenterX()
	halves := make([][2]colour, len(ys))
	for i, y := range ys {
		halves[i] = [2]colour{f.colourAt(column.Left, middle, y), f.colourAt(middle, column.Right, y)}
		if i < lag || math.Abs(y-ys[i-lag]) > 2*f.em {
			continue
		}
		if before := halves[i-lag]; min(distance(before[0], halves[i][0]), distance(before[1], halves[i][1])) > least && f.misfit(y) < 0.2 {
			return y, true
		}
	}
	return 0, false
}

// throughRules extends a card over the rules that only show through it: the
// same colour goes on beyond them, and no other text starts there.
func (f *Frame) throughRules(box layout.Box) layout.Box {
	if f.edges.Grainy() {
		// A shadow would pass for a card's tint.
		return box
	}
	column, step := middleHalf(box), max(3, 0.2*f.em)
	beyond := func(y, direction float64) (float64, bool) {
		inner, outer := f.colourAt(box.Left, box.Right, y-direction*step), f.colourAt(box.Left, box.Right, y+direction*step)
		tint := distance(inner, f.colourAt(f.labels[0].Left-f.em, f.xs[0], y-direction*step))
		next, ok := nearest(f.edges.Level, y+direction*f.em, y+direction*1.3*f.rowPitch(), column.Left, column.Right)
		if !ok || distance(inner, outer) > 5 || tint < 12 || distance(inner, f.ground()) < 12 ||
			slices.ContainsFunc(f.clearHeights(column, y-direction, next.At-direction*0.6*f.em), func(y float64) bool {
				return distance(inner, f.colourAt(column.Left, column.Right, y)) > 0.6*tint
			}) {
			return y, false
		}
		room := layout.Box{Left: box.Left, Top: min(y, next.At), Right: box.Right, Bottom: max(y, next.At)}
		near := func(side float64) bool {
			return slices.ContainsFunc(f.text, func(l *lines.Line) bool {
				return l.CenterX() > box.Left && l.CenterX() < box.Right && math.Abs(l.CenterY()-y-side*0.6*f.em) < 0.7*f.em
			})
		}
		return next.At, near(1) && near(-1) || !slices.ContainsFunc(f.text, func(l *lines.Line) bool { return room.Contains(l.CenterX(), l.CenterY()) })
	}
	for y, ok := beyond(box.Bottom, 1); ok; y, ok = beyond(y, 1) {
		box.Bottom = y
	}
	for y, ok := beyond(box.Top, -1); ok; y, ok = beyond(y, -1) {
		box.Top = y
	}
	return box
}

// middleHalf leaves out the sides of a box, whose corners may be rounded.
func middleHalf(b layout.Box) layout.Box {
	b.Left, b.Right = b.Left+0.25*b.Width(), b.Right-0.25*b.Width()
	return b
}

package layout

import (
	"slices"
	"sort"
)

// A grid is the boundaries of a table's rows and columns. Where the wall between
// two neighbouring slots is open, one cell spans both.
type grid struct {
	xs, ys []float64
	// openRight and openBelow have an entry for each slot, row by row.
	openRight, openBelow []bool
	// aligned is set if the boundaries were inferred from the text.
	aligned *alignment
}

// maxSlots bounds one grid; a network with more is a drawing.
const maxSlots = 250_000

func newGrid(xs, ys []float64) *grid {
	slots := (len(xs) - 1) * (len(ys) - 1)
	if len(xs) < 2 || len(ys) < 2 || slots > maxSlots {
		return nil
	}
	return &grid{xs: xs, ys: ys, openRight: make([]bool, slots), openBelow: make([]bool, slots)}
}

func (g *grid) rows() int { return len(g.ys) - 1 }
func (g *grid) cols() int { return len(g.xs) - 1 }
func (g *grid) box() Box  { return Box{g.xs[0], g.ys[0], g.xs[g.cols()], g.ys[g.rows()]} }

// Track returns the row or column that holds v, or the nearest one.
func Track(boundaries []float64, v float64) int {
	return min(max(sort.SearchFloat64s(boundaries, v)-1, 0), len(boundaries)-2)
}

func (g *grid) slotAt(x, y float64) int { return Track(g.ys, y)*g.cols() + Track(g.xs, x) }

// A boundary is the segments that together make one grid line: the two sides of
// a double line, or the borders of neighbouring cells.
type boundary struct {
	at       float64
	segments []segment
}

// boundaries groups sorted segments, and adds the ends of the range where the
// table has no outer border.
func boundaries(segments []segment, low, high, em float64) []boundary {
	var list []boundary
	if segments[0].at-low > 0.9*em {
		list = append(list, boundary{at: low})
	}
	for len(segments) > 0 {
		n := 1
		for n < len(segments) && segments[n].at-segments[n-1].at < 0.72*em && segments[n].at-segments[0].at < 0.95*em {
			n++
		}
		list, segments = append(list, boundary{(segments[0].at + segments[n-1].at) / 2, segments[:n]}), segments[n:]
	}
	if high-list[len(list)-1].at > 0.9*em {
		list = append(list, boundary{at: high})
	}
	return list
}

func positions(list []boundary) []float64 {
	at := make([]float64, len(list))
	for i, b := range list {
		at[i] = b.at
	}
	return at
}

// dropPartial removes the inner boundaries that nowhere reach from one crossing
// boundary to another, such as underlines.
func dropPartial(list []boundary, crossing []float64, em float64) []boundary {
	first, last := list[0].at, list[len(list)-1].at
	return slices.DeleteFunc(list, func(b boundary) bool {
		return b.at != first && b.at != last && !slices.ContainsFunc(b.segments, func(s segment) bool {
			i := sort.SearchFloat64s(crossing, s.from-0.45*em)
			return i+1 < len(crossing) && crossing[i+1] <= s.to+0.45*em
		})
	})
}

// withHeadingEdge adds a boundary where most vertical rules start within the
// first row: the heading above has neither walls nor a rule below it.
func withHeadingEdge(across, down []boundary, em float64) []boundary {
	if len(across) < 3 || len(down) < 5 {
		return across
	}
	var starts []float64
	for _, b := range down {
		if len(b.segments) > 0 {
			if y := slices.MinFunc(b.segments, byStart).from; y > across[0].at+em && y < across[1].at-em {
				starts = append(starts, y)
			}
		}
	}
	if 2*len(starts) < len(down) {
		return across
	}
	edge := segment{at: Median(starts), from: down[0].at, to: down[len(down)-1].at}
	return slices.Insert(across, 1, boundary{edge.at, []segment{edge}})
}

// ruledGrid returns the grid that a network of rules draws, or nil.
func ruledGrid(network ruling, em float64) *grid {
	extent := network.extent()
	across := boundaries(network.horizontal, extent.Top, extent.Bottom, em)
	down := boundaries(network.vertical, extent.Left, extent.Right, em)
	across = dropPartial(across, positions(down), em)
	across = withHeadingEdge(across, down, em)
	down = dropPartial(down, positions(across), em)
	g := newGrid(positions(down), positions(across))
	if g == nil {
		return nil
	}
	for r := range g.rows() {
		for c := range g.cols() {
			slot := r*g.cols() + c
			g.openRight[slot] = coverage(down[c+1].segments, g.ys[r], g.ys[r+1]) < 0.5*(g.ys[r+1]-g.ys[r])
			g.openBelow[slot] = coverage(across[r+1].segments, g.xs[c], g.xs[c+1]) < 0.5*(g.xs[c+1]-g.xs[c])
		}
	}
	return g
}

// openUnder opens the walls that pass through a box, further in than the margin.
func (g *grid) openUnder(b Box, margin float64) {
	if b = b.Inset(min(margin, b.Width()/2, b.Height()/2)); !g.box().holds(b) {
		return
	}
	lastRow, lastCol := Track(g.ys, b.Bottom), Track(g.xs, b.Right)
	for r := Track(g.ys, b.Top); r <= lastRow; r++ {
		for c := Track(g.xs, b.Left); c <= lastCol; c++ {
			slot := r*g.cols() + c
			g.openRight[slot] = g.openRight[slot] || c < lastCol
			g.openBelow[slot] = g.openBelow[slot] || r < lastRow
		}
	}
}

// cells cuts the grid into rectangles, and gives the cell of each slot.
func (g *grid) cells() (cells []*cell, owner []*cell) {
	cols := g.cols()
	owner = make([]*cell, g.rows()*cols)
	store := make([]cell, 0, len(owner))
	for slot := range owner {
		if owner[slot] != nil {
			continue
		}
		c := cell{row: slot / cols, col: slot % cols, rowSpan: 1, colSpan: 1}
		for at := slot; c.col+c.colSpan < cols && g.openRight[at] && owner[at+1] == nil; at++ {
			c.colSpan++
		}
		for at := slot; c.row+c.rowSpan < g.rows(); at += cols {
			if slices.Contains(g.openBelow[at:at+c.colSpan], false) || slices.Contains(g.openRight[at+cols:at+cols+c.colSpan-1], false) {
				break
			}
			c.rowSpan++
		}
		c.box = Box{g.xs[c.col], g.ys[c.row], g.xs[c.col+c.colSpan], g.ys[c.row+c.rowSpan]}
		store = append(store, c)
		cells = append(cells, &store[len(store)-1])
		for r := range c.rowSpan {
			for k := range c.colSpan {
				owner[slot+r*cols+k] = cells[len(cells)-1]
			}
		}
	}
	return cells, owner
}

// grow returns the grid with a row added above or a column added on the left.
func (g *grid) grow(left, top float64) *grid {
	xs, ys := g.xs, g.ys
	if left < xs[0] {
		xs = append([]float64{left}, xs...)
	}
	if top < ys[0] {
		ys = append([]float64{top}, ys...)
	}
	grown := newGrid(xs, ys)
	if grown == nil {
		return g
	}
	for r := range g.rows() {
		at := (r+len(ys)-len(g.ys))*grown.cols() + len(xs) - len(g.xs)
		copy(grown.openRight[at:], g.openRight[r*g.cols():][:g.cols()])
		copy(grown.openBelow[at:], g.openBelow[r*g.cols():][:g.cols()])
	}
	return grown
}

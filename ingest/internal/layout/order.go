package layout

import (
	"math"
	"slices"
	"sort"
)

// A drawnCell is the lines of one column that were drawn in the turn of one row.
type drawnCell struct {
	Box
	// first is the row of that turn, last the lowest row that the lines reach,
	// and limit the first row of the next cell.
	first, last, limit int
}

// spanByOrder merges the cells of a table without rules by the order in which they were drawn.
// Programs draw a table row by row, and a merged cell with its first row. So a column with one
// line in every row tells in which row each other cell begins, and centring tells where it ends.
// If the order of any line contradicts that, the grid stays as it is.
func (f *rowFinder) spanByOrder(g *grid) {
	labels := f.labels()
	if f.ruled || f.page.Picture != nil || len(f.cards) > 0 || len(labels) < 3 || g.rows() != len(labels)+1 {
		return
	}
	for pacer := range f.columns {
		columns := f.drawnCells(pacer, g.ys[1:])
		if columns == nil {
			continue
		}
		edges := edgesAround(labels)
		centred := f.areCentred(slices.Concat(columns...), labels, edges)
		for col, cells := range columns {
			for _, c := range cells {
				if centred {
					c.last, _ = c.centredEnd(edges)
				}
				for r := c.first; r < c.last; r++ {
					g.openBelow[(r+1)*g.cols()+col] = true
				}
			}
		}
		return
	}
}

func (l *line) order() int32 { return l.glyphs[0].order }

// paces reports whether a column has one line in each row, drawn from the top down.
func paces(lines []line, ys []float64) bool {
	if len(lines) != len(ys)-1 {
		return false
	}
	for r := range lines {
		if Track(ys, lines[r].CenterY()) != r || r > 0 && lines[r].order() < lines[r-1].order() {
			return false
		}
	}
	return true
}

// drawnCells groups the lines of each column by the turns of the pacer's rows, or returns nil.
// It leaves out other labels that were drawn all at once, as spreadsheet programs draw simple cells.
func (f *rowFinder) drawnCells(pacer int, ys []float64) [][]drawnCell {
	turns := f.columns[pacer]
	if !paces(turns, ys) {
		return nil
	}
	var orders []int32
	for _, lines := range f.columns {
		for i := range lines {
			orders = append(orders, lines[i].order())
		}
	}
	slices.Sort(orders)
	follows := func(a, b *line) bool {
		i, _ := slices.BinarySearch(orders, a.order())
		return i+1 < len(orders) && orders[i+1] == b.order()
	}
	columns := make([][]drawnCell, len(f.columns))
	interleaved := 0
	for col, lines := range f.columns {
		turnOf := func(l *line) int {
			next := sort.Search(len(turns), func(r int) bool { return turns[r].order() > l.order() })
			if col > pacer {
				return next - 1
			}
			return next
		}
		if col == pacer || paces(lines, ys) && turnOf(&lines[0]) == turnOf(&lines[len(lines)-1]) {
			continue
		}
		var cells []drawnCell
		for i := range lines {
			l, n := &lines[i], len(cells)-1
			switch first, row := turnOf(l), Track(ys, l.CenterY()); {
			case n >= 0 && first == cells[n].first && follows(&lines[i-1], l):
				cells[n].Box, cells[n].last = cells[n].Union(l.Box), row
			case first < 0 || first > row || n >= 0 && first <= cells[n].last:
				return nil
			case first == 0 && row > 0 && col < pacer:
				// What comes before the pacer's first line may belong to an earlier pass.
				return nil
			default:
				if n >= 0 {
					cells[n].limit = first
				}
				cells = append(cells, drawnCell{l.Box, first, row, len(turns)})
			}
		}
		if columns[col] = cells; len(cells) > 1 {
			interleaved++
		}
	}
	if interleaved < 2 {
		return nil
	}
	return columns
}

// edgesAround returns the edges of rows that have the labels in their middles. The two
// closest rows are taken to be equally high, and each other edge follows from them.
func edgesAround(labels []Box) []float64 {
	pitch := func(r int) float64 { return labels[r].CenterY() - labels[r-1].CenterY() }
	closest := 1
	for r := 2; r < len(labels); r++ {
		if pitch(r) < pitch(closest) {
			closest = r
		}
	}
	edges := make([]float64, len(labels)+1)
	edges[closest] = labels[closest].CenterY() - pitch(closest)/2
	for r := closest; r < len(labels); r++ {
		edges[r+1] = 2*labels[r].CenterY() - edges[r]
	}
	for r := closest - 1; r >= 0; r-- {
		edges[r] = 2*labels[r].CenterY() - edges[r+1]
	}
	return edges
}

// areCentred reports whether the cells that only centring explains outnumber those that it does not.
func (f *rowFinder) areCentred(cells []drawnCell, labels []Box, edges []float64) bool {
	votes, tolerance := 0, 0.3*f.em
	for _, c := range cells {
		switch _, off := c.centredEnd(edges); {
		case off > tolerance:
			votes--
		case !near(c.Top, labels[c.first].Top, tolerance) && !near(c.Bottom, labels[c.last].Bottom, tolerance):
			votes++
		}
	}
	return votes > 0
}

// centredEnd returns the last row with which the text is nearest the middle of its cell, and how far off it is.
func (c drawnCell) centredEnd(edges []float64) (last int, off float64) {
	offCentre := func(last int) float64 { return math.Abs((edges[c.first]+edges[last+1])/2 - c.CenterY()) }
	last = c.last
	for last+1 < c.limit && offCentre(last+1) < offCentre(last) {
		last++
	}
	return last, offCentre(last)
}

package flow

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"kebiao/ingest/internal/document"
)

// A Table is a stack of rows, each with cell edges of its own.
type Table struct {
	Rows  [][]Cell
	Float Float
	// filled caches the count of cells with text, plus 1.
	filled int
}

// A Cell lies between two edges, in twentieths of a point.
type Cell struct {
	Left, Right int
	Blocks      []Block
	// Down and Across say how the cell takes part in a merge.
	Down, Across Merge
}

// A Merge is the part that a cell plays in a merge.
type Merge uint8

// The kinds of Merge.
const (
	Unmerged Merge = iota
	Starts
	Continues
)

// weight returns 1 for text, or the number of filled cells in the fullest
// table among blocks.
func weight(blocks []Block) int {
	most := 0
	for _, b := range blocks {
		switch {
		case b.Table != nil:
			most = max(most, b.Table.filledCells())
		case b.imported != nil:
			most = max(most, len(b.imported.Cells))
		case slices.ContainsFunc(b.Runs, func(r document.Run) bool { return strings.TrimSpace(r.Text) != "" }):
			most = max(most, 1)
		}
	}
	return most
}

// filledCells counts the cells with text, looking through wrappers.
func (t *Table) filledCells() int {
	if t.filled == 0 {
		own, inner := t.weights()
		t.filled = max(own, inner) + 1
	}
	return t.filled - 1
}

func (t *Table) weights() (own, inner int) {
	for _, row := range t.Rows {
		for _, c := range row {
			w := weight(c.Blocks)
			own, inner = own+min(w, 1), max(inner, w)
		}
	}
	return own, inner
}

// isWrapper reports whether t only lays out the page around fuller tables.
func (t *Table) isWrapper() bool {
	const fewestInTimetable = 8
	own, inner := t.weights()
	return inner > own && (own == 1 || inner >= fewestInTimetable)
}

// isLarge reports whether a nested table is too much to be lines of a cell.
func (t *Table) isLarge() bool {
	const fewestRows, fewestCells = 4, 16
	return t.isWrapper() && t.filledCells() >= fewestCells ||
		len(t.Rows) >= fewestRows && t.filledCells() >= fewestCells
}

type placedCell struct {
	document.Cell
	blocks []Block
	merges bool
}

// place puts the cells on one grid, in reading order, and counts its columns.
func (t *Table) place() (cells []*placedCell, cols int) {
	rows := make([][]Cell, len(t.Rows))
	for i, row := range t.Rows {
		rows[i] = joinAcross(row)
	}
	column := snap(rows)
	var above map[int]*placedCell
	for i, row := range rows {
		current := map[int]*placedCell{}
		for _, c := range row {
			col, end := column[c.Left], column[c.Right]
			cols = max(cols, end)
			// Word does not show the text of a cell that continues a merge.
			// Where the merge is ill-formed, text is kept.
			if up := above[col]; c.Down == Continues && up != nil &&
				(up.merges && up.ColSpan == end-col || up.ColSpan <= end-col && weight(c.Blocks) == 0) {
				up.RowSpan++
				current[col] = up
				continue
			}
			current[col] = &placedCell{
				Cell:   document.Cell{Row: i, Col: col, RowSpan: 1, ColSpan: end - col},
				blocks: c.Blocks, merges: c.Down == Starts,
			}
			cells = append(cells, current[col])
		}
		above = current
	}
	return cells, cols
}

// joinAcross applies a row's horizontal merges, and makes its edges ascend.
func joinAcross(row []Cell) []Cell {
	var joined []Cell
	for _, c := range row {
		if n := len(joined); n > 0 {
			last := &joined[n-1]
			// Word 97 stores the cells that a wider one swallowed with no width.
			if c.Across == Continues && last.Across != Unmerged || (c.Across == Continues || c.Right <= c.Left) && weight(c.Blocks) == 0 {
				last.Right = max(last.Right, c.Right)
				continue
			}
			c.Left = last.Right
		}
		c.Right = max(c.Right, c.Left+1)
		joined = append(joined, c)
	}
	return joined
}

// snapDistance is the width of one character. Edges that are closer were
// meant to line up, unless a whole cell lies between them.
const snapDistance = 240

// snap gives each edge the number of its grid line, joining the closest first.
func snap(rows [][]Cell) map[int]int {
	nearestLeft := map[int]int{} // of the cells that end at each edge
	for _, row := range rows {
		for _, c := range row {
			if _, ok := nearestLeft[c.Left]; !ok {
				nearestLeft[c.Left] = math.MinInt
			}
			if left, ok := nearestLeft[c.Right]; !ok || c.Left > left {
				nearestLeft[c.Right] = c.Left
			}
		}
	}
	edges := slices.Sorted(maps.Keys(nearestLeft))
	// A cluster is a range of edges. It is kept up to date at its two ends.
	type cluster struct{ first, last, nearestLeft int }
	clusters := make([]cluster, len(edges))
	var gaps []int // each by the edge on its right
	for i, edge := range edges {
		clusters[i] = cluster{i, i, nearestLeft[edge]}
		if i > 0 {
			gaps = append(gaps, i)
		}
	}
	slices.SortStableFunc(gaps, func(i, j int) int { return cmp.Compare(edges[i]-edges[i-1], edges[j]-edges[j-1]) })
	closed := make([]bool, len(edges))
	for _, i := range gaps {
		a, b := clusters[i-1], clusters[i]
		both := cluster{a.first, b.last, max(a.nearestLeft, b.nearestLeft)}
		if edges[both.last]-edges[both.first] <= snapDistance && both.nearestLeft < edges[both.first] {
			clusters[both.first], clusters[both.last], closed[i] = both, both, true
		}
	}
	column := make(map[int]int, len(edges))
	line := -1
	for i, edge := range edges {
		if !closed[i] {
			line++
		}
		column[edge] = line
	}
	return column
}

package html

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A grid is content in rows and columns, whatever markup put it there.
type grid struct {
	owner      *node
	rows, cols int
	// slots are sorted by row, then column, and do not overlap.
	slots    []slot
	captions []*node
	// headRows is how many of the first rows the markup calls a header.
	headRows int
	// headless is set, to the first column's boxes, if the header may stand apart.
	headless []*node
	// overlapping is set if a box fills several slots.
	overlapping bool
}

type slot struct {
	row, col, rowSpan, colSpan int
	nodes                      []*node
}

// maxColumns is the widest span that browsers honour, and the widest grid that
// styles may describe.
const maxColumns = 1000

// findGrids marks each element that lays out a grid. The strip is the element
// just before n, which may hold the grid's header.
func (p *page) findGrids(n, strip *node) {
	if n.tag == "" || p.err != nil {
		return
	}
	if n.hasText {
		n.grid = p.gridOf(n, strip)
	}
	if n.grid != nil {
		n.grid.owner, n.largest, strip = n, n.grid, nil
	}
	for _, child := range n.children {
		if n.grid != nil {
			p.findInnerGrids(child, n.grid)
		} else if p.findGrids(child, strip); child.hasText {
			strip = child
		}
		if child.largest.area() > n.largest.area() {
			n.largest = child.largest
		}
	}
}

// findInnerGrids searches the cells below n, skipping the rows that hold them.
func (p *page) findInnerGrids(n *node, outer *grid) {
	if n.cellOf == outer {
		p.findGrids(n, nil)
		return
	}
	for _, child := range n.children {
		if p.findInnerGrids(child, outer); child.largest.area() > n.largest.area() {
			n.largest = child.largest
		}
	}
}

func (p *page) gridOf(n, strip *node) *grid {
	var g *grid
	if n.role() == "table" {
		g = p.tableGrid(n)
	}
	if g == nil && !n.hasTable {
		g = p.boxGrid(n, strip)
	}
	if g == nil {
		return nil
	}
	for _, s := range g.slots {
		for _, cell := range s.nodes {
			cell.cellOf = g
		}
	}
	g.gatherCaptions(n)
	for _, caption := range g.captions {
		caption.cellOf = g
	}
	return g
}

// gatherCaptions keeps the text below n that is in no slot, and reports whether
// n holds a slot.
func (g *grid) gatherCaptions(n *node) bool {
	// A cell that takes no column is most often a copy of the one that spans it.
	if n.cellOf == g || n.undisplayed && n.role() == "cell" {
		return true
	}
	before, holds := len(g.captions), false
	for _, child := range n.children {
		holds = g.gatherCaptions(child) || holds
	}
	if !holds && n.hasText {
		g.captions = append(g.captions[:before], n)
	}
	return holds
}

func (g *grid) area() int {
	if g == nil {
		return 0
	}
	return g.rows * g.cols
}

// isFull reports whether a grid is big enough to be a table in its own right,
// and not the arrangement of one cell's fields.
func (g *grid) isFull() bool {
	return g != nil && (g.rows >= 3 && g.cols >= 3 || g.rows >= 2 && g.cols >= 5)
}

// isDense reports whether several rows have many cells, as no page layout does.
func (g *grid) isDense() bool {
	const manyCells = 4
	rows, inRow := 0, 0
	for i, s := range g.slots {
		if i > 0 && s.row != g.slots[i-1].row {
			inRow = 0
		}
		if inRow++; inRow == manyCells {
			if rows++; rows == 3 || rows == 2 && g.cols > 5 {
				return true
			}
		}
	}
	return false
}

// wraps reports whether a slot of a sparse grid is only there to hold another.
func (g *grid) wraps(s slot) bool {
	inner := s.largest()
	if inner == nil || g.overlapping {
		return false
	}
	return inner.isFull() || s.colSpan == g.cols || g.rows == 1 && inner.area() > 1
}

func (s slot) largest() *grid {
	var largest *grid
	for _, n := range s.nodes {
		if n.largest.area() > largest.area() {
			largest = n.largest
		}
	}
	return largest
}

// role returns table, row, cell or nothing, from the tag, ARIA or the style.
func (n *node) role() string {
	for _, name := range []string{n.tag, n.attr("role"), n.css.get("display", "")} {
		switch name {
		case "table", "treegrid":
			return "table"
		case "tr", "row", "table-row":
			return "row"
		case "td", "th", "cell", "gridcell", "columnheader", "rowheader", "table-cell":
			return "cell"
		}
	}
	if n.attr("role") == "grid" {
		return "table"
	}
	return ""
}

// collect returns the nearest elements below n that have the role.
func (n *node) collect(role string) []*node {
	var found []*node
	for _, child := range n.children {
		switch child.role() {
		case role:
			found = append(found, child)
		case "":
			found = append(found, child.collect(role)...)
		}
	}
	return found
}

func (p *page) tableGrid(table *node) *grid {
	rows := slices.DeleteFunc(table.collect("row"), func(row *node) bool {
		// Such rows only measure the columns.
		return !row.hasText && (row.is("aria-hidden", "true") || row.undisplayed && !p.office)
	})
	for len(rows) > 0 && rows[len(rows)-1].undisplayed && !rows[len(rows)-1].hasText {
		rows = rows[:len(rows)-1]
	}
	if len(rows) == 0 {
		return nil
	}
	slices.SortStableFunc(rows, func(a, b *node) int { return cmp.Compare(groupOrder(a), groupOrder(b)) })
	g := &grid{rows: len(rows)}
	// freeFrom holds, for each column, the first row that no cell above covers.
	var freeFrom []int
	groupEnd := 0
	for r, row := range rows {
		for groupEnd < len(rows) && (groupEnd <= r || rows[groupEnd].parent == row.parent) {
			groupEnd++
		}
		cells := row.collect("cell")
		rowsLeft := groupEnd - r
		// A browser ends a span with its group, but a writer that gives each row a group of its own does not mean that.
		if rowsLeft == 1 && groupEnd < len(rows) && (r == 0 || rows[r-1].parent != row.parent) && row.parent.tag == "tbody" {
			rowsLeft = len(rows) - r
		}
		col, isHead := 0, len(cells) > 0
		for _, cell := range cells {
			if cell.undisplayed {
				continue
			}
			isHead = isHead && (cell.tag == "th" || cell.is("role", "columnheader") || row.parent.tag == "thead")
			start := col
			col = max(col, min(leadingNumber(cell.attr("aria-colindex")), maxColumns)-1)
			for col < len(freeFrom) && freeFrom[col] > r {
				col++
			}
			s := slot{row: r, col: col, nodes: []*node{cell}}
			s.rowSpan, s.colSpan = cell.spans(rowsLeft)
			for c := col; c < col+s.colSpan; c++ {
				for c >= len(freeFrom) {
					freeFrom = append(freeFrom, 0)
				}
				if freeFrom[c] > r {
					s.colSpan = c - col
					break
				}
				freeFrom[c] = r + s.rowSpan
			}
			col += s.colSpan
			if !p.spend(&p.stepsLeft, 2*(col-start)) {
				return nil
			}
			// Excel spans the empty cells that a text overflows, and marks them so.
			if ignored := cell.css.get("mso-ignore", ""); strings.Contains(ignored, "colspan") {
				s.colSpan = 1
			}
			g.slots, g.cols = append(g.slots, s), max(g.cols, col)
		}
		if isHead && g.headRows == r {
			g.headRows++
		}
	}
	if len(g.slots) == 0 {
		return nil
	}
	g.trimOverhang()
	return g
}

// groupOrder puts the head first and the foot last, as a browser does.
func groupOrder(row *node) int {
	switch row.parent.tag {
	case "thead":
		return -1
	case "tfoot":
		return 1
	}
	return 0
}

func (n *node) spans(rowsLeft int) (rows, cols int) {
	rowSpan := cmp.Or(n.attr("rowspan"), n.attr("aria-rowspan"))
	rows = max(leadingNumber(rowSpan), 1)
	if strings.TrimSpace(rowSpan) == "0" {
		rows = rowsLeft
	}
	cols = leadingNumber(cmp.Or(n.attr("colspan"), n.attr("aria-colspan")))
	return min(rows, rowsLeft), min(max(cols, 1), maxColumns)
}

// leadingNumber reads the digits that text starts with, as browsers read spans.
func leadingNumber(text string) int {
	text = strings.TrimSpace(text)
	digits := len(text) - len(strings.TrimLeft(text, "0123456789"))
	number, _ := strconv.Atoi(text[:min(digits, 8)])
	return number
}

// trimOverhang drops the columns that only an overlong span, such as a title's
// colspan="99", reaches.
func (g *grid) trimOverhang() {
	last, overhanging := 0, 0
	for _, s := range g.slots {
		last = max(last, s.col)
	}
	for _, s := range g.slots {
		if s.col+s.colSpan > last+1 && s.col > 0 {
			overhanging = max(overhanging, s.col+s.colSpan)
		}
	}
	g.cols = max(last+1, overhanging)
	for i := range g.slots {
		g.slots[i].colSpan = min(g.slots[i].colSpan, g.cols-g.slots[i].col)
	}
}

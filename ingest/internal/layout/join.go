package layout

import (
	"cmp"
	"slices"
	"sort"
)

func (b block) isBody() bool { return !b.aside && !b.repeated }

// joinPages appends to each table that ends a page its continuation on the next.
func joinPages(sheets []*sheet, content [][]block) {
	emptied := joinSideways(content)
	var open *table
	var footers []block
	for i, blocks := range content {
		first := slices.IndexFunc(blocks, block.isBody)
		if first < 0 {
			if !emptied[i] {
				open = nil
			}
			continue
		}
		last := len(blocks) - 1
		for !blocks[last].isBody() {
			last--
		}
		ending := blocks[last].table
		next := blocks[first].table
		if open != nil && next != nil && sheets[i].page.Number == sheets[i-1].page.Number+1 && open.join(next) {
			for _, running := range [][]block{footers, blocks[:first]} {
				for j := range running {
					running[j].aside = true
				}
			}
			if ending == next {
				ending = open
			}
			content[i], last = slices.Delete(blocks, first, first+1), last-1
		}
		open, footers = ending, content[i][last+1:]
	}
}

// rowTexts returns the texts of the cells that start in each of the first rows.
func (t *table) rowTexts(rows int) [][]string {
	texts := make([][]string, min(rows, t.rows))
	for _, c := range t.cells {
		if c.row >= len(texts) {
			break
		}
		if len(c.lines) > 0 {
			texts[c.row] = append(texts[c.row], c.text())
		}
	}
	return texts
}

// repeatedRows returns how many rows at the top of next repeat t's heading. It
// reports false if next is a table of its own.
func (t *table) repeatedRows(next *table) (int, bool) {
	const headingRows = 6
	mine, theirs := t.rowTexts(headingRows), next.rowTexts(headingRows)
	// The title rows above the heading need not be repeated with it.
	from := slices.IndexFunc(mine, func(row []string) bool { return len(row) > 0 && slices.Equal(row, theirs[0]) })
	if from > 0 && slices.ContainsFunc(mine[:from], func(row []string) bool { return len(row) > 3 || len(row) > len(theirs[0]) }) {
		from = -1
	}
	n := 0
	for from >= 0 && from+n < len(mine) && n < len(theirs) && slices.Equal(mine[from+n], theirs[n]) {
		n++
	}
	if n == len(theirs) && n > 1 {
		return 0, false
	}
	// A heading that comes after a different title starts another table.
	heading := mine
	if full := slices.IndexFunc(mine, func(row []string) bool { return len(row) > 3 }); full >= 0 {
		heading = mine[:full+1]
	}
	for r := n; r < len(theirs)-1 && len(theirs[r]) <= 3; r++ {
		if len(theirs[r+1]) >= 3 && slices.ContainsFunc(heading, func(row []string) bool { return slices.Equal(row, theirs[r+1]) }) {
			return 0, false
		}
	}
	// So do row labels that start again.
	if n > 0 {
		restarts := 0
		for r := n; r < len(theirs) && from+r < len(mine); r++ {
			if len(theirs[r]) == 0 || len(mine[from+r]) == 0 || theirs[r][0] != mine[from+r][0] {
				break
			}
			restarts++
		}
		if restarts > 0 {
			return 0, false
		}
	}
	return n, true
}

// sharedColumns returns the column boundaries of the two tables together, or nil
// if they do not line up. A page need not show every boundary.
func (t *table) sharedColumns(next *table, sameHeading bool) []float64 {
	if t.aligned != nil || next.aligned != nil {
		if len(t.xs) != len(next.xs) {
			return nil
		}
		for i := 1; i < len(t.xs)-1 && !sameHeading; i++ {
			if !near(t.xs[i], next.xs[i], 3*t.em) {
				return nil
			}
		}
		next.xs = t.xs
		return t.xs
	}
	if !near(t.box.Width(), next.box.Width(), t.em/2) {
		return nil
	}
	// Facing pages may have different margins.
	shift := t.xs[0] - next.xs[0]
	xs, moved := slices.Clone(t.xs), slices.Clone(next.xs)
	for i := range moved {
		moved[i] += shift
		if j := nearest(t.xs, moved[i]); !near(t.xs[j], moved[i], t.em/2) {
			xs = append(xs, moved[i])
		}
	}
	if len(xs) > max(len(t.xs), len(moved))+1 || len(moved) < len(t.xs)/2 && !sameHeading && next.rows > 3 {
		return nil
	}
	slices.Sort(xs)
	next.xs = moved
	return xs
}

func nearest(xs []float64, x float64) int {
	i := Track(xs, x)
	if x-xs[i] > xs[i+1]-x {
		i++
	}
	return i
}

func (t *table) setColumns(xs []float64) {
	if len(xs) != len(t.xs) {
		for _, c := range t.cells {
			first, end := nearest(xs, t.xs[c.col]), nearest(xs, t.xs[c.col+c.colSpan])
			c.col, c.colSpan = first, max(1, end-first)
		}
	}
	t.xs = xs
}

// join appends next to t if it continues t, and mends the cells that the page
// break cut.
func (t *table) join(next *table) bool {
	heading, ok := t.repeatedRows(next)
	if !ok || len(t.xs) == 2 {
		return false
	}
	xs := t.sharedColumns(next, heading > 0)
	if xs == nil {
		return false
	}
	t.setColumns(xs)
	next.setColumns(xs)
	next.dropRows(heading)
	if next.rows == 0 {
		return true
	}
	t.dropBareEnd()
	next.dropBareStart()
	seam := t.seamWith(next)
	offset := t.rows
	if seam.cutsRow {
		offset--
	}
	kept := sort.Search(len(t.cells), func(i int) bool { return t.cells[i].row > offset })
	for _, c := range next.cells {
		upper := seam.above[c.col]
		switch {
		case c.row == 0 && upper != nil && upper.col == c.col && upper.colSpan == c.colSpan && seam.continues(upper, c):
			upper.absorb(c, offset)
			continue
		case c.row == 0 && seam.cutsRow && !seam.clearFor(c, offset):
			continue
		}
		c.row += offset
		t.cells = append(t.cells, c)
	}
	t.rows = offset + next.rows
	sortCells(t.cells[kept:])
	return true
}

func (t *table) dropRows(n int) {
	t.rows -= n
	t.cells = slices.DeleteFunc(t.cells, func(c *cell) bool {
		end := c.row + c.rowSpan - n
		if c.row < n {
			c.lines = nil
		}
		c.row = max(c.row-n, 0)
		c.rowSpan = end - c.row
		return end <= 0
	})
}

// dropBareEnd removes a last row in which no text starts: the stub of a row that
// was moved to the next page.
func (t *table) dropBareEnd() {
	n := len(t.cells)
	for ; n > 0 && t.cells[n-1].row == t.rows-1; n-- {
		if len(t.cells[n-1].lines) > 0 {
			return
		}
	}
	t.cells, t.rows = t.cells[:n], t.rows-1
	for _, c := range t.cells {
		if c.row+c.rowSpan > t.rows {
			c.rowSpan, c.openEnded = c.rowSpan-1, true
		}
	}
}

// dropBareStart removes the rows that leftover borders make at the top of a page:
// a first row with no room for text, and a second one in which no text starts.
func (t *table) dropBareStart() {
	for t.rows > 1 {
		sliver, bare := false, true
		for _, c := range t.cells {
			sliver = sliver || c.row == 0 && c.rowSpan == 1 && len(c.lines) == 0 && c.box.Height() < t.em
			bare = bare && (c.row != 1 || len(c.lines) == 0)
		}
		gone := 1
		if sliver && !slices.ContainsFunc(t.cells, func(c *cell) bool { return c.row == 0 && c.rowSpan == 1 && len(c.lines) > 0 }) {
			gone = 0
		} else if !bare || t.cells[0].rowSpan == 1 {
			return
		}
		t.rows--
		t.cells = slices.DeleteFunc(t.cells, func(c *cell) bool {
			if c.row > gone {
				c.row--
			} else if c.row+c.rowSpan > gone {
				c.rowSpan--
			}
			return c.rowSpan == 0
		})
		sortCells(t.cells)
	}
}

func sortCells(cells []*cell) {
	slices.SortStableFunc(cells, func(a, b *cell) int { return cmp.Or(a.row-b.row, a.col-b.col) })
}

// absorb continues the cell with one from the next page, whose rows start at offset.
func (c *cell) absorb(lower *cell, offset int) {
	if lower.lines = lower.lines[redrawnLines(c, lower):]; len(lower.lines) > 0 {
		lower.lines[0].resumed = true
		if len(c.lines) == 0 {
			c.page, c.box = lower.page, lower.box
		}
	}
	c.lines = append(c.lines, lower.lines...)
	c.rowSpan, c.slack, c.openEnded = offset+lower.rowSpan-c.row, lower.slack, lower.openEnded
}

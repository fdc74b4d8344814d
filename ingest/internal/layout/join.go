package layout

import (
	"cmp"
	"slices"
	"strings"
)

// joinPages appends to each table that ends a page its continuation on the next.
func joinPages(sheets []*sheet, content [][]block) {
	isBody := func(b block) bool { return !b.aside && !b.repeated }
	var open *table
	var footers []block
	for i, blocks := range content {
		first := slices.IndexFunc(blocks, isBody)
		if first < 0 {
			open = nil
			continue
		}
		last := len(blocks) - 1
		for !isBody(blocks[last]) {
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
	if from > 0 && slices.ContainsFunc(mine[:from], func(row []string) bool { return len(row) > 3 }) {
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
	for r := n; r < len(theirs)-1 && len(theirs[r]) <= 3; r++ {
		if len(theirs[r+1]) > 3 && r+1 < len(mine) && slices.Equal(theirs[r+1], mine[r+1]) {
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
	if t.unruled || next.unruled {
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
	i := track(xs, x)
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
	if !ok {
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
	seam := t.seamWith(next)
	offset := t.rows
	if seam.cutsRow {
		offset--
	}
	kept := len(t.cells)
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
	if seam.cutsRow && len(t.cells) > kept {
		slices.SortStableFunc(t.cells, func(a, b *cell) int { return cmp.Or(a.row-b.row, a.col-b.col) })
	}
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

// absorb continues the cell with one from the next page, whose rows start at offset.
func (c *cell) absorb(lower *cell, offset int) {
	if len(lower.lines) > 0 {
		lower.lines[0].resumed = true
		if len(c.lines) == 0 {
			c.page, c.box = lower.page, lower.box
		}
	}
	c.lines = append(c.lines, lower.lines...)
	c.rowSpan, c.slack, c.openEnded = offset+lower.rowSpan-c.row, lower.slack, lower.openEnded
}

// A seam is the place where a table meets its continuation.
type seam struct {
	// above and below hold the cell on each side, for each column.
	above, below []*cell
	// key is the column that labels each row.
	key int
	// cutsRow is set if the page break runs through a row, not between two.
	cutsRow bool
	// closed is set if the table draws a rule below the cells that end at the seam.
	closed bool
	typesetting
}

func (t *table) seamWith(next *table) *seam {
	cols := len(t.xs) - 1
	s := &seam{above: make([]*cell, cols), below: make([]*cell, cols)}
	// The last pages are enough to judge by, and keep a long table linear.
	recent := *t
	recent.cells = t.cells[max(0, len(t.cells)-2000):]
	s.typesetting = recent.typesetting()
	labels := make([][]float64, min(cols, 3))
	note := func(c *cell, side []*cell, onSeam bool) {
		if onSeam {
			for k := range c.colSpan {
				side[min(c.col+k, cols-1)] = c
			}
		} else if c.col < len(labels) && c.colSpan == 1 && len(c.lines) > 0 {
			labels[c.col] = append(labels[c.col], float64(len(c.lines)))
		}
	}
	for i, c := range t.cells {
		if onSeam := c.row+c.rowSpan == t.rows; onSeam || i >= len(t.cells)-len(recent.cells) {
			note(c, s.above, onSeam)
			s.closed = s.closed || onSeam && !c.openEnded
		}
	}
	for _, c := range next.cells {
		note(c, s.below, c.row == 0)
	}
	for col := range labels {
		if 4*len(labels[col]) > 5*len(labels[s.key]) {
			s.key = col
		}
	}
	upper, lower := s.above[s.key], s.below[s.key]
	if upper == nil || lower == nil || upper.colSpan != lower.colSpan || len(labels[s.key]) == 0 {
		return s
	}
	a, b := len(upper.lines), len(lower.lines)
	usual := int(median(labels[s.key]))
	s.cutsRow = upper.rowSpan == 1 && a == 0 || lower.rowSpan == 1 && b == 0 ||
		a > 0 && b > 0 && a+b == usual && labels[s.key][0] == float64(usual) || a+b == 1 && usual == 1 && a == 0
	return s
}

// continues reports whether two cells of the same columns are one.
func (s *seam) continues(upper, lower *cell) bool {
	a, b := len(upper.lines), len(lower.lines)
	switch {
	case s.cutsRow, s.closed && upper.openEnded:
		return true
	case upper.col <= s.key:
		return a == 0 || b == 0
	case a == 0 || b == 0:
		return false
	}
	// What is left is a cell over several rows, cut between two of them. Its text
	// must have run out of room, and must not start afresh below.
	first, last, resumed := &upper.lines[0], &upper.lines[a-1], &lower.lines[0]
	if upper.slack > 1.6*last.size() || resumed.Top-lower.box.Top > 1.2*last.size() {
		return false
	}
	if !sameStyle(&first.glyphs[0], &resumed.glyphs[0]) {
		return a == 1 && first.glyphs[0].Bold || sameStyle(last.lastGlyph(), &resumed.glyphs[0])
	}
	if a > 1 && !sameStyle(&first.glyphs[0], last.lastGlyph()) {
		return false
	}
	return a > 2 && s.measure(upper).wraps(last, resumed) && unclosed(upper.text())
}

// unclosed reports whether the text stops inside brackets or after a separator.
func unclosed(text string) bool {
	depth, last := 0, ' '
	for _, last = range text {
		if strings.ContainsRune("(（[【", last) {
			depth++
		} else if strings.ContainsRune(")）]】", last) {
			depth--
		}
	}
	return depth > 0 || strings.ContainsRune("-/:：,，、", last)
}

// clearFor deals with a cell below a cut row whose columns differ from those
// above. It reports whether the cell is still to be added.
func (s *seam) clearFor(lower *cell, offset int) bool {
	if upper := s.above[lower.col]; upper != nil && len(lower.lines) > 0 {
		span := upper.rowSpan
		upper.absorb(lower, offset)
		upper.rowSpan, lower.lines = span, nil
	}
	lower.row, lower.rowSpan = 1, lower.rowSpan-1
	return lower.rowSpan > 0
}

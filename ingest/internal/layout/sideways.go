package layout

import (
	"cmp"
	"maps"
	"slices"
)

// longestStrip bounds the pages that a spreadsheet's first columns are followed down.
const longestStrip = 200

// joinSideways gives tables the columns that did not fit across the page. A spreadsheet
// prints its first columns down a strip of pages, then the next ones down another. It
// reports which pages gave up their table.
func joinSideways(content [][]block) (emptied []bool) {
	emptied = make([]bool, len(content))
	pages := make([]ruledPage, len(content)+1)
	for i, blocks := range content {
		for _, b := range blocks {
			if b.table != nil && b.table.aligned == nil && b.table.rows == len(b.table.ys)-1 {
				pages[i] = append(pages[i], b.table)
			}
		}
	}
	for first := 0; first < len(content); first++ {
		if pages[first] == nil {
			continue
		}
		end := first + 1
		for end < first+longestStrip && pages[end] != nil && pages[end][0].asWideAs(pages[first][0]) {
			end++
		}
		next := end
		for pages[first].goesOnIn(pages[next]) {
			blank := &table{xs: pages[next].beside(pages[first][0]).xs}
			for _, p := range pages[first:end] {
				var taken []*table
				for _, t := range p {
					rest := pages[next].beside(t)
					if t.appendColumns(cmp.Or(rest, blank)); rest != nil {
						taken = append(taken, rest)
					}
				}
				// A page with nothing in these columns is not printed.
				if taken != nil {
					content[next] = slices.DeleteFunc(content[next], func(b block) bool { return slices.Contains(taken, b.table) })
					emptied[next] = true
					next++
				}
			}
		}
		if next > end {
			first = next - 1
		}
	}
	return emptied
}

// A ruledPage is the ruled tables of one page.
type ruledPage []*table

// beside returns the page's table that has the rows of t, or nil.
func (p ruledPage) beside(t *table) *table {
	if i := slices.IndexFunc(p, t.hasRowsOf); i >= 0 {
		return p[i]
	}
	return nil
}

func (p ruledPage) goesOnIn(next ruledPage) bool {
	rest := next.beside(p[0])
	return rest != nil && p[0].goesOnIn(rest)
}

func (t *table) asWideAs(other *table) bool { return near(t.box.Width(), other.box.Width(), t.em/2) }

func (t *table) hasRowsOf(other *table) bool {
	return slices.EqualFunc(t.ys, other.ys, func(a, b float64) bool { return near(a, b, 0.1*t.em) })
}

// goesOnIn reports whether next, which has the same rows, has neither t's heading nor its labels.
func (t *table) goesOnIn(next *table) bool {
	if t.rows < 4 || len(next.xs) > len(t.xs) || t.box.Width() < 0.6*t.cells[0].page.Width || t.asWideAs(next) {
		return false
	}
	mine, theirs := t.rowTexts(t.rows), next.rowTexts(t.rows)
	same := 0
	for r := range mine {
		if len(mine[r]) > 2 && slices.Equal(mine[r], theirs[r]) {
			return false
		}
		// A title or a banner that the cut runs through is drawn on both pages.
		if len(mine[r]) > 1 && len(theirs[r]) > 0 && mine[r][0] == theirs[r][0] {
			same++
		}
	}
	return 4*same <= t.rows && !t.hasFieldsOf(next)
}

// hasFieldsOf reports whether two tables are lists of one kind: in several columns they share
// texts that the next column has none of. A grid's subjects would be in all of its columns.
func (t *table) hasFieldsOf(other *table) bool {
	type placed struct {
		col  int
		text string
	}
	has, shared, mixed := map[placed]bool{}, map[int]bool{}, map[int]bool{}
	for _, c := range t.cells {
		has[placed{c.col, c.text()}] = len(c.lines) > 0
	}
	for _, c := range other.cells {
		if text := c.text(); has[placed{c.col + 1, text}] || has[placed{c.col - 1, text}] {
			mixed[c.col] = true
		} else if has[placed{c.col, text}] {
			shared[c.col] = true
		}
	}
	maps.DeleteFunc(shared, func(col int, _ bool) bool { return mixed[col] })
	return len(t.xs) == len(other.xs) && len(shared) > 1 && len(shared) >= len(mixed)
}

func (t *table) appendColumns(next *table) {
	cols := len(t.xs) - 1
	for _, c := range next.cells {
		c.col += cols
	}
	for _, x := range next.xs[1:] {
		t.xs = append(t.xs, t.xs[cols]+x-next.xs[0])
	}
	t.cells, t.box.Right = append(t.cells, next.cells...), t.xs[len(t.xs)-1]
	sortCells(t.cells)
}

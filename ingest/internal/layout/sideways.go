package layout

import "slices"

// longestStrip bounds the pages that a spreadsheet's first columns are followed down.
const longestStrip = 50

// joinSideways gives tables the columns that did not fit across the page. A spreadsheet
// prints its first columns down a strip of pages, then the next ones down another. It
// reports which pages gave up their table.
func joinSideways(content [][]block) (emptied []bool) {
	emptied = make([]bool, len(content))
	tables := make([]*table, len(content)+1)
	for i, blocks := range content {
		for _, b := range blocks {
			if b.table != nil && b.table.aligned == nil && b.table.rows == len(b.table.ys)-1 {
				tables[i] = b.table
			}
		}
	}
	for first := 0; first < len(content); first++ {
		if tables[first] == nil {
			continue
		}
		end := first + 1
		for end < first+longestStrip && tables[end] != nil && tables[end].asWideAs(tables[first]) {
			end++
		}
		next := end
		for tables[next] != nil && tables[first].goesOnIn(tables[next]) {
			blank := &table{xs: tables[next].xs}
			for _, t := range tables[first:end] {
				// A page with nothing in these columns is not printed.
				if tables[next] == nil || !t.hasRowsOf(tables[next]) {
					t.appendColumns(blank)
					continue
				}
				t.appendColumns(tables[next])
				content[next] = slices.DeleteFunc(content[next], func(b block) bool { return b.table == tables[next] })
				emptied[next] = true
				next++
			}
		}
		if next > end {
			first = next - 1
		}
	}
	return emptied
}

func (t *table) asWideAs(other *table) bool { return near(t.box.Width(), other.box.Width(), t.em/2) }

func (t *table) hasRowsOf(other *table) bool {
	return slices.EqualFunc(t.ys, other.ys, func(a, b float64) bool { return near(a, b, 0.1*t.em) })
}

// goesOnIn reports whether next has t's rows exactly, but neither its heading nor its labels.
func (t *table) goesOnIn(next *table) bool {
	if t.rows < 4 || len(next.xs) > len(t.xs) || t.box.Width() < 0.6*t.cells[0].page.Width || t.asWideAs(next) || !t.hasRowsOf(next) {
		return false
	}
	mine, theirs := t.rowTexts(t.rows), next.rowTexts(t.rows)
	same := 0
	for r := range mine {
		if len(mine[r]) > 0 && len(theirs[r]) > 0 && mine[r][0] == theirs[r][0] {
			same++
		}
	}
	return 4*same <= t.rows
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

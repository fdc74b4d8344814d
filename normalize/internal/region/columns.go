package region

import (
	"slices"

	"kebiao/normalize/internal/lexicon"
)

// A listBody is the rows of a list, from first up to end. It judges the columns by what they hold.
type listBody struct {
	view
	first, end int
}

// cells returns enough of a column's boxes to judge it by.
func (v listBody) cells(col int) []*box {
	return v.turned().across(col, v.first, min(v.end, v.first+200))
}

// share returns how much of a column passes a test.
func (v listBody) share(col int, is func(*box) bool) float64 {
	boxes, n := v.cells(col), 0
	for _, b := range boxes {
		if is(b) {
			n++
		}
	}
	return float64(n) / float64(max(len(boxes), 1))
}

// most reports whether most of a column passes a test.
func (v listBody) most(col int, is func(*box) bool) bool { return v.share(col, is) > 0.6 }

// values returns the different texts that a column has under its own header.
func (v listBody) values(c column) map[string]bool {
	values := map[string]bool{}
	for _, b := range v.cells(c.at) {
		if !b.isBlank() && v.left(b) == c.at && v.right(b) <= max(v.right(c.head), c.at+1) && b.plain != c.head.plain {
			values[b.plain] = true
		}
	}
	return values
}

// withInnerColumns adds the columns that have no header of their own: those under one that
// spans several, such as 上课时间 over a day and its periods, those between two headers, and those that go on after the last.
func (v listBody) withInnerColumns(cs columns) columns {
	var all columns
	for i, c := range cs {
		all = append(all, c)
		next := v.right(c.head)
		if i+1 < len(cs) {
			next = cs[i+1].at
		} else {
			for v.most(next, (*box).givesWeeks) || v.fillsEveryRow(next, c.at) {
				next++
			}
		}
		for col := c.at + 1; col < next && c.weeks == nil; col++ {
			if !slices.ContainsFunc(v.cells(col), func(b *box) bool { return v.left(b) == col }) {
				continue
			}
			inner, last := column{at: col, head: c.head}, &all[len(all)-1]
			switch {
			case col >= v.right(c.head):
			case c.role == lexicon.When || c.role == lexicon.Periods:
				inner.role = lexicon.When
			case c.role == lexicon.Mixed:
				inner.role = lexicon.Mixed
			case c.role == lexicon.Room && !cs.has(lexicon.Building) && !all.has(lexicon.Building) && v.sharesRows(last.at, col):
				last.role, inner.role = lexicon.Building, lexicon.Room
			}
			all = append(all, inner)
		}
	}
	return all
}

// fillsEveryRow reports whether a column with nothing above it has a cell in just the rows that another has, which are several.
func (v listBody) fillsEveryRow(col, other int) bool {
	return v.at(v.first-1, col) == nil && len(v.cells(col)) > 1 &&
		slices.EqualFunc(v.cells(col), v.cells(other), func(a, b *box) bool { return a != b && v.top(a) == v.top(b) })
}

// sharesRows reports whether some row has a cell of its own in each of two columns.
func (v listBody) sharesRows(a, b int) bool {
	for row := v.first; row < v.end; row++ {
		if left, right := v.at(row, a), v.at(row, b); left != nil && right != nil && left != right {
			return true
		}
	}
	return false
}

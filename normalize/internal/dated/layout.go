package dated

import (
	"slices"
	"strings"

	"kebiao/ingest"
	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/outline"
)

// A column is what its headers say. In a list they name a field; in a grid
// they give a date, a time or an owner to the titles below.
type column struct {
	field  field
	header string
	when   datetime.When
	owners []Owner
	// labels are the header cells that gave when and owners.
	labels []*outline.Text
	// inGrid is set where the cells hold a title with whatever else is said of it.
	inGrid bool
	// stream is set for each of 理科 and 文科, which head the subjects that some students sit.
	stream bool
	// sitting is the 期中 of 期中考试地点, where a row gives several sittings.
	sitting string
}

func (c column) namesExam() bool { return namesExam(c.header, c.field) }

// A layout is a table's columns, and the state of reading down them.
type layout struct {
	columns []column
	table   *ingest.Table
	// exams and deadlines are set where the headers say so, and events where they speak of no course.
	exams, deadlines, events bool
	// byCourse is set for a grid whose first column has the titles.
	byCourse bool
	// sittings are those that have columns of their own.
	sittings []string
	// band is the day or the owner that a row across the table gave, and above the last row's day and time.
	band, above datetime.When
	// previous is the last row, which 同上 repeats.
	previous []*outline.Text
}

// newLayout reads the headers above a body. It returns nil unless some column can hold titles.
func newLayout(headers, body outline.Matrix, announced bool) *layout {
	l := &layout{columns: make([]column, len(headers[0]))}
	for i := range l.columns {
		c := &l.columns[i]
		for j, row := range headers {
			cell := row[i]
			// A label that is not merged governs the columns up to the next.
			for left := i - 1; cell == nil && left >= 0 && j+1 < len(headers) && headers[j+1][i] != nil; left-- {
				if isLabel(row[left]) {
					cell = row[left]
				} else if row[left] != nil {
					break
				}
			}
			if cell == nil {
				continue
			}
			if w, owners, ok := asLabel(cell); ok && fieldOf(cell.Printed) == unknown {
				c.when, c.labels = c.when.Over(w), append(c.labels, cell)
				if owners != nil {
					c.owners = owners
				}
			} else if f := fieldOf(cell.Printed); f != unknown || c.field == unknown {
				c.field, c.header = f, strings.TrimRight(lexicon.Squeeze(cell.Printed), ":：")
				l.exams = l.exams || namesExam(cell.Printed, f)
			}
		}
	}
	l.classifyByContent(body)
	l.findUnnamedTimes(body)
	l.partSittings()
	l.dropLessonColumns()
	l.settleRivals(body)
	l.settleOtherDays(body)
	if !l.has(field.isTitle) && l.has(field.isWhen) {
		l.findTitles(body, announced)
	}
	if !l.has(field.isTitle) {
		return nil
	}
	return l
}

func (l *layout) hasColumn(test func(column) bool) bool { return slices.ContainsFunc(l.columns, test) }

func (l *layout) has(test func(field) bool) bool {
	return l.hasColumn(func(c column) bool { return test(c.field) })
}

func (l *layout) hasField(f field) bool { return l.has(func(other field) bool { return other == f }) }

// governs reports whether the cells of one column say something of the titles in another.
func (l *layout) governs(col, title int) bool {
	c, t := l.columns[col], l.columns[title]
	if slices.ContainsFunc(c.labels, func(label *outline.Text) bool { return !slices.Contains(t.labels, label) }) {
		return false
	}
	// Where a list is printed in several runs side by side, the nth of each header goes with the nth title.
	place, count := l.ordinal(col)
	titlePlace, titles := l.ordinal(title)
	return count == 1 || count != titles || place == titlePlace
}

// ordinal returns a column's place among those with the same headers, and their number.
func (l *layout) ordinal(col int) (place, count int) {
	for i, c := range l.columns {
		if c.header == l.columns[col].header && c.field == l.columns[col].field && slices.Equal(c.labels, l.columns[col].labels) {
			if count++; i < col {
				place++
			}
		}
	}
	return place, count
}

// titleColumns lists the columns whose cells each name an event. The other columns of titles add to them.
func (l *layout) titleColumns() (cols []int) {
	main := slices.IndexFunc(l.columns, func(c column) bool { return c.field == subject })
	if main < 0 {
		main = slices.IndexFunc(l.columns, func(c column) bool { return c.field == matter })
	}
	for i, c := range l.columns {
		if c.field.isTitle() && (c.labels != nil || c.stream || !l.byCourse && c.header == l.columns[main].header) {
			cols = append(cols, i)
		}
	}
	return cols
}

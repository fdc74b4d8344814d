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
	// sitting is the 期中 of 期中考试地点, where a row gives several sittings.
	sitting string
}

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

// asLabel reads a cell that says only when or whose.
func asLabel(cell *outline.Text) (w datetime.When, owners []Owner, ok bool) {
	if cell == nil || len(cell.Printed) > 120 || cell.NoLabel {
		return w, nil, false
	}
	if owners = asOwners(cell.Printed); owners != nil {
		return w, owners, true
	}
	w, rest := datetime.Read(cell.Printed)
	ok = !w.IsZero() && !w.Pending && (rest == "" || fieldOf(rest).isWhen() || fieldOf(rest).isTitle() && len(rest) <= len("考试科目"))
	if cell.NoLabel = !ok; !ok {
		return datetime.When{}, nil, false
	}
	return w, nil, true
}

// isHeader reports whether a row names fields or labels columns, and holds no entry.
func isHeader(row []*outline.Text, first bool) bool {
	cells, fields, labels, whens := outline.Distinct(row), 0, 0, 0
	if first && len(cells) > 1 && countLabels(row, func(w datetime.When) bool { return w.Dates != nil && !w.HasTime() }) == len(cells) {
		return true
	}
	for i, cell := range cells {
		if f := fieldOf(cell.Printed); f != unknown {
			if fields++; f.isWhen() {
				whens++
			}
		} else if _, _, ok := asLabel(cell); ok && (i > 0 || row[0] == nil) {
			labels++
		} else if ok {
			// A row that begins with its own date or time is one of the body.
			return false
		}
	}
	others := len(cells) - fields - labels
	if labels == 0 {
		return fields >= 2 && fields >= others && (whens > 0 || first)
	}
	// The corner of a grid may say anything, and a last column may be for remarks.
	_, _, firstIsLabel := asLabel(cells[0])
	corner := !firstIsLabel && fieldOf(cells[0].Printed) == unknown
	return others == 0 && (labels > 1 || first || whens > 0) || others == 1 && corner && labels > 1 && isCorner(cells[0].Printed)
}

func isCorner(text string) bool {
	return words("日期 时间 科目 年级 场次 星期 班级").Within(lexicon.Reduce(text))
}

func hasLabels(row []*outline.Text) bool {
	return slices.ContainsFunc(row, func(cell *outline.Text) bool { _, _, ok := asLabel(cell); return ok })
}

// headerRows counts the rows at the top of m that are headers.
func headerRows(m outline.Matrix) (n int) {
	const deepest = 4
	for n < min(len(m), deepest) {
		row := m[n]
		if n > 0 {
			// What reaches down from above is judged already.
			row = slices.Clone(row)
			for i := range row {
				if row[i] == m[n-1][i] {
					row[i] = nil
				}
			}
		}
		// Under a plain row of fields, 考试周 beside a date is an entry.
		inBody := n > 0 && hasLabels(row) && row[0] != nil && !hasLabels(m[n-1]) && len(outline.Distinct(m[n-1])) == len(outline.Distinct(m[n])) &&
			slices.ContainsFunc(m[n-1], func(cell *outline.Text) bool { return fieldOf(cell.String()).isWhen() })
		if inBody || len(outline.Distinct(row)) > 0 && !isHeader(row, true) {
			break
		}
		n++
	}
	return n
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
				if _, _, ok := asLabel(row[left]); ok {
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
	if !l.has(field.isTitle) {
		// Under a title of events, the column that nothing explains names them.
		at := slices.IndexFunc(l.columns, func(c column) bool { return c.field == unknown && c.header != "" })
		if !announced || at < 0 || !l.has(field.isWhen) {
			return nil
		}
		l.columns[at].field = matter
	}
	return l
}

func (l *layout) has(test func(field) bool) bool {
	return slices.ContainsFunc(l.columns, func(c column) bool { return test(c.field) })
}

func (l *layout) hasField(f field) bool { return l.has(func(other field) bool { return other == f }) }

// share reports whether most of a column's cells pass a test.
func share(body outline.Matrix, col int, test func(*outline.Text) bool) bool {
	const sample = 40
	passed, all := 0, 0
	for _, row := range body[:min(len(body), sample)] {
		if cell := row[col]; cell != nil && !isBlank(cell.Printed) {
			if all++; test(cell) {
				passed++
			}
		}
	}
	return 2*passed > all
}

func holdsDate(cell *outline.Text) bool {
	w, _ := datetime.Read(cell.Printed)
	return w.Dates != nil
}

// classifyByContent settles the columns of a grid, whose corner may say 科目 above a column of times.
func (l *layout) classifyByContent(body outline.Matrix) {
	isGrid := slices.ContainsFunc(l.columns, func(c column) bool { return c.labels != nil })
	// Where each row is a course, the cells of a grid give its room or its time.
	byCourse := isGrid && l.columns[0].field == subject && l.columns[0].labels == nil &&
		share(body, 0, func(cell *outline.Text) bool { _, _, isLabel := asLabel(cell); return !isLabel })
	for i := range l.columns {
		c := &l.columns[i]
		if byCourse && c.labels != nil && c.field == unknown {
			c.field, c.inGrid, l.byCourse = subject, true, true
			continue
		}
		open := c.field == unknown || isGrid && (c.field.isTitle() || c.field == when || c.field.isOwner() || c.field == sessionField)
		switch {
		case !open:
		case share(body, i, func(cell *outline.Text) bool { return asOwners(cell.Printed) != nil }):
			c.field = gradeField
		case (isGrid || c.header == "" || !l.has(field.isWhen)) && share(body, i, func(cell *outline.Text) bool { _, _, ok := asLabel(cell); return ok }):
			c.field = when
		case c.labels != nil && (c.field == unknown || !c.field.isTitle() && !l.namesTitlesUnder(c.labels[0])):
			c.field, c.inGrid = subject, true
		}
	}
}

func (l *layout) namesTitlesUnder(label *outline.Text) bool {
	return slices.ContainsFunc(l.columns, func(c column) bool { return c.field.isTitle() && !c.inGrid && slices.Contains(c.labels, label) })
}

// settleRivals turns into remarks the columns that would give an event a second day.
func (l *layout) settleRivals(body outline.Matrix) {
	dated := func(f field) bool {
		for i, c := range l.columns {
			if c.field == f && share(body, i, holdsDate) {
				return true
			}
		}
		return false
	}
	held := dated(when) || l.exams && l.hasField(when)
	l.deadlines = l.hasField(dueField) && !held
	for i := range l.columns {
		switch c := &l.columns[i]; {
		case c.field == dueField && held, c.field == startField && l.deadlines:
			c.field = labelled
		case c.field == matter && !words("内容 安排 项目 名称 主题 题目").Has(label(c.header)) && !words("实验 教学 授课 讲授 课程 培训").Within(c.header):
			l.events = true
		}
	}
}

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
		if c.field.isTitle() && (c.labels != nil || !l.byCourse && c.header == l.columns[main].header) {
			cols = append(cols, i)
		}
	}
	return cols
}

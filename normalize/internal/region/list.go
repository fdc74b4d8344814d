package region

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/heading"
	"kebiao/normalize/internal/lexicon"
)

// A column is one field of a list.
type column struct {
	at   int
	role lexicon.Role
	head *box
	// day is set where the header is a weekday and the cells hold its periods.
	day int
	// weeks holds the number over each column, where every week has one.
	weeks []*box
	// until is the column of last dates that goes with one of first dates, or 0.
	until int
	// variant is shared by the columns of one of a row's meetings, where each has its own: 单周, or the 2 of 节次2.
	variant string
}

func (c column) is(roles ...lexicon.Role) bool { return slices.Contains(roles, c.role) }

type columns []column

func (cs columns) has(roles ...lexicon.Role) bool {
	return slices.ContainsFunc(cs, func(c column) bool { return c.is(roles...) })
}

func (cs columns) timed() bool {
	return cs.has(lexicon.Day, lexicon.Date, lexicon.When, lexicon.Periods, lexicon.StartTime, lexicon.Mixed)
}

// isSyllabus reports whether the columns say what is taught in which week, and no more of when.
func (cs columns) isSyllabus() bool {
	return cs[0].role == lexicon.Weeks && cs.has(lexicon.Topic) && !cs.timed() && !cs.has(lexicon.Name)
}

// isCalendar reports whether the columns are those that calendar programs exchange: a subject, then a start and an end.
func (cs columns) isCalendar() bool {
	return cs[0].role == lexicon.Topic && cs.has(lexicon.StartTime) && cs.has(lexicon.EndTime)
}

// listHeader reads a row as the names of a list's columns. A header may have a second tier.
func (v view) listHeader(row int) (columns, bool) {
	boxes := v.starting(row, 0, v.cols())
	if len(boxes) < 2 {
		return nil, false
	}
	var cs columns
	named, names, days := 0, 0, 0
	for i, b := range boxes {
		// After the periods, numbers to the end of the row can only be weeks.
		if b.plain == "1" && cs.has(lexicon.Name) && cs.has(lexicon.Periods) && cs.has(lexicon.Day) && countingOn(boxes[i:]) != nil {
			cs, named = append(cs, column{at: v.left(b), role: lexicon.Weeks, head: b, weeks: boxes[i:]}), named+1
			break
		}
		lower := v.starting(v.bottom(b), v.left(b), v.right(b))
		if len(lower) < 2 || (lane{boxes: lower}).count(func(l *label) bool { return l.field != lexicon.NoRole || isDayLabel(l) }) < len(lower) {
			lower = []*box{b}
		}
		for _, head := range lower {
			c := column{at: v.left(head), role: head.label.field, head: head, weeks: v.weekColumns(head)}
			switch {
			case c.role != lexicon.NoRole:
				named++
			case isDayLabel(head.label) && v.isNumberedField(head):
				c.role = lexicon.Day
				named++
			case isDayLabel(head.label):
				c.role, c.day = lexicon.When, head.label.Days[0]
				days++
			case head.label.Owner != "" || head.label.Grade != "" || head.label.slotted():
				return nil, false
			}
			if c.role == lexicon.Name {
				names++
			}
			cs = append(cs, c)
		}
	}
	when := cs.has(lexicon.Day, lexicon.Date) && cs.has(lexicon.Periods, lexicon.When, lexicon.PeriodCount, lexicon.StartTime) || cs.has(lexicon.When) && cs.has(lexicon.Room, lexicon.Teacher)
	switch {
	case days > 0:
		return cs, names == 1 && v.courseColumn(v.top(cs[slices.IndexFunc(cs, func(c column) bool { return c.day != 0 })].head))
	case named < 2 || 2*named < len(cs):
		return nil, false
	case names > 1 && v.underLabels(cs),
		names > 2 && !cs.has(lexicon.Code, lexicon.Credits),
		names == 2 && cs[0].role != cs[len(cs)/2].role && !cs.has(lexicon.Code, lexicon.Credits, lexicon.Weeks) && !when:
		// 课程 and 教师 repeated across the page are the lower tier of a grid's header.
		return nil, false
	}
	return cs, names > 0 || cs.has(lexicon.Mixed) && cs.timed() || when && len(cs) > 2 || cs.isSyllabus() || cs.isCalendar()
}

// underLabels reports whether each column of courses stands under a label of its own, such as 上午 or a class.
func (v view) underLabels(cs columns) bool {
	var previous *box
	for _, c := range cs {
		if c.role != lexicon.Name {
			continue
		}
		above := v.at(v.top(c.head)-1, c.at)
		if above == nil || above == previous || above.label.laneKind() == fieldLane || above.label.laneKind() == noLane && lexicon.AsClass(above.label.rest) == lexicon.Unlike {
			return false
		}
		previous = above
	}
	return true
}

// courseColumn reports whether a row of weekdays also heads a column of courses, which makes the table a list.
func (v view) courseColumn(row int) bool {
	for _, b := range v.across(row, 0, v.cols()) {
		if b.label.field == lexicon.Name && v.down == 0 && !b.used {
			below := v.below(b, v.bottom(b)+12)
			tiered := commonestKind(v.starting(row+1, v.right(b), v.cols()), 0.6) == slotLane && v.bottom(b) > row+1
			return !tiered && len(below) > 0 && commonestKind(below, 0.3) == noLane && len(v.starting(row, v.right(b), v.cols())) >= 5 && !v.holdsCourses(row)
		}
	}
	return false
}

// holdsCourses reports whether the cells below a row's weekdays name courses, so that a column of courses beside them is only a key.
func (v view) holdsCourses(row int) bool {
	cells, courses := 0, 0
	for _, day := range v.starting(row, 0, v.cols()) {
		if !isDayLabel(day.label) {
			continue
		}
		for _, b := range v.below(day, v.bottom(day)+12) {
			if cells++; lexicon.AsCourse(notation.Folded(b.firstLine())) >= lexicon.Likely {
				courses++
			}
		}
	}
	return 2*courses > cells
}

// listsAcross finds a list that has a column for each meeting and a row for each field.
func (v view) listsAcross() []*Region {
	const fewestMeetings = 3
	turned := v.turned()
	cs, ok := turned.listHeader(0)
	if !ok || !cs.timed() || cs[0].role != lexicon.Name || len(cs) < 4 {
		return nil
	}
	// A form has labels in several columns, or only one column of values.
	names := lane{boxes: v.across(cs[0].at, 1, v.cols())}
	if len(names.boxes) < fewestMeetings || names.count(func(l *label) bool { return l.laneKind() != noLane }) > 0 {
		return nil
	}
	return turned.lists()
}

func (v view) lists() []*Region {
	var regions []*Region
	for row := 0; row < v.rows(); row++ {
		cs, ok := v.listHeader(row)
		if !ok {
			continue
		}
		first := row + 1
		for _, c := range cs {
			if first = max(first, v.bottom(c.head)); c.weeks != nil {
				first = max(first, v.bottom(c.weeks[0]))
			}
		}
		end := first
		for end < v.rows() {
			if _, another := v.listHeader(end); another || slices.ContainsFunc(v.across(end, cs[0].at, cs[len(cs)-1].at+1), func(b *box) bool { return b.used }) {
				break
			}
			end++
		}
		end = v.beforeTitles(first, end)
		for _, half := range cs.sideBySide() {
			if r := v.readList(half, row, first, end); r != nil {
				regions = append(regions, r)
			}
		}
		row = end - 1
	}
	return regions
}

// beforeTitles moves a list's end up over the titles and notes that stand between it and the next table.
func (v view) beforeTitles(first, end int) int {
	for row := end - 1; row >= first && end < v.rows(); row-- {
		boxes := v.across(row, 0, v.cols())
		if len(boxes) > 1 {
			break
		}
		if len(boxes) == 1 && heading.Read(boxes[0].text) != (heading.Facts{}) {
			end = row
		}
	}
	return end
}

// sideBySide parts a header that is printed twice across the page.
func (cs columns) sideBySide() []columns {
	half := len(cs) / 2
	if half > 1 && slices.EqualFunc(cs[:half], cs[half:], func(a, b column) bool { return a.role == b.role && a.day == b.day }) {
		return []columns{cs[:half], cs[half:]}
	}
	return []columns{cs}
}

func (v view) readList(cs columns, top, first, end int) *Region {
	if weeks := cs[0].head; cs.isSyllabus() {
		return &Region{Kind: Catalogue, Pos: weeks.source.Pos, top: top, Findings: []Finding{{Syllabus, weeks.source.Pos, weeks.text}}}
	}
	rows := listBody{v, first, end}
	cs = rows.settleRoles(rows.withInnerColumns(cs).withVariants())
	if topic := slices.IndexFunc(cs, func(c column) bool { return c.is(lexicon.Topic) }); topic >= 0 && (v.namesCourse || cs.has(lexicon.Periods, lexicon.StartTime, lexicon.When) && cs.has(lexicon.Day, lexicon.Date)) && !cs.has(lexicon.Name, lexicon.Mixed) {
		cs[topic].role = lexicon.Name
	}
	if !cs.has(lexicon.Name, lexicon.Mixed) {
		return nil
	}
	r := &Region{Kind: List, Enrolled: cs.has(lexicon.Code, lexicon.Credits, lexicon.Weeks, lexicon.FirstWeek)}
	if !cs.timed() {
		r.Kind = Catalogue
	}
	r.slotless = !cs.has(lexicon.Periods, lexicon.PeriodCount, lexicon.StartTime, lexicon.Mixed) &&
		!slices.ContainsFunc(cs, func(c column) bool { return c.is(lexicon.When) && !rows.most(c.at, (*box).givesDate) })
	r.Topical = slices.ContainsFunc(cs, func(c column) bool {
		return (c.role == lexicon.Name || c.role == lexicon.Mixed) && strings.HasSuffix(lexicon.Squeeze(c.head.text), "内容")
	})
	last := cs[len(cs)-1]
	from, to := cs[0].at, max(v.right(last.head), last.at+1)
	if last.weeks != nil {
		to = v.right(last.weeks[len(last.weeks)-1])
	}
	for row := top; row < first; row++ {
		for _, b := range v.starting(row, from, to) {
			r.take(b)
		}
	}
	for _, c := range cs {
		if r.Kind == List && rows.limitsTime(c, cs) {
			r.Findings = append(r.Findings, Finding{UnreadColumn, c.head.source.Pos, c.head.text})
		}
	}
	l := list{view: v, columns: cs, region: r, previous: make([]*box, len(cs))}
	exams := cs.has(lexicon.Exam) && r.Kind == Catalogue && !cs.has(lexicon.Credits) ||
		!cs.has(lexicon.Topic) && slices.ContainsFunc(cs, func(c column) bool {
			return strings.Contains(c.head.plain, "座位") && !strings.HasSuffix(c.head.plain, "数")
		})
	for row := first; row < end; row++ {
		boxes := v.starting(row, from, to)
		switch {
		case len(boxes) == 0 || l.isInterlude(row, boxes):
			continue
		case cs.has(lexicon.Change):
			r.Findings = append(r.Findings, Finding{Changes, boxes[0].source.Pos, rowText(boxes)})
		case !exams:
			l.readRow(row)
		}
		for _, b := range boxes {
			r.take(b)
		}
	}
	return r
}

func rowText(boxes []*box) string {
	texts := make([]string, len(boxes))
	for i, b := range boxes {
		texts[i] = b.text
	}
	return strings.Join(texts, " ")
}

// CourseInTitle returns the 生理学 of 《生理学》教学进度表, or nothing.
func CourseInTitle(title string) string {
	_, quoted, _ := strings.Cut(title, "《")
	if name, rest, found := strings.Cut(quoted, "》"); found && lexicon.Words("进度 教学日历 授课计划 安排").Within(rest) && (!strings.Contains(rest, "班") || !strings.Contains(rest, "课程安排")) {
		return name
	}
	return ""
}

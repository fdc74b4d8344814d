package region

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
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
}

type columns []column

func (cs columns) has(roles ...lexicon.Role) bool {
	return slices.ContainsFunc(cs, func(c column) bool { return slices.Contains(roles, c.role) })
}

func (cs columns) timed() bool {
	return cs.has(lexicon.Day, lexicon.Date, lexicon.When, lexicon.Periods, lexicon.StartTime, lexicon.Mixed)
}

// listHeader reads a row as the names of a list's columns. A header may have a second tier.
func (v view) listHeader(row int) (columns, bool) {
	boxes := v.starting(row, 0, v.cols())
	if len(boxes) < 2 {
		return nil, false
	}
	var cs columns
	named, names, days := 0, 0, 0
	for _, b := range boxes {
		lower := v.starting(v.bottom(b), v.left(b), v.right(b))
		if len(lower) < 2 || (lane{boxes: lower}).count(func(l *label) bool { return l.field != lexicon.NoRole || isDayLabel(l) }) < len(lower) {
			lower = []*box{b}
		}
		for _, head := range lower {
			c := column{at: v.left(head), role: head.label.field, head: head, weeks: v.weekColumns(head)}
			switch {
			case c.role != lexicon.NoRole:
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
		names == 2 && cs[0].role != cs[len(cs)/2].role && !cs.has(lexicon.Code, lexicon.Credits, lexicon.Weeks):
		// 课程 and 教师 repeated across the page are the lower tier of a grid's header.
		return nil, false
	}
	return cs, names > 0 || cs.has(lexicon.Mixed) && cs.timed() || when && len(cs) > 2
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
			below := v.turned().across(v.left(b), v.bottom(b), v.bottom(b)+12)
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
		for _, b := range v.turned().across(v.left(day), v.bottom(day), v.bottom(day)+12) {
			first, _, _ := strings.Cut(b.text, "\n")
			if cells++; lexicon.AsCourse(string(notation.Fold(first))) >= lexicon.Likely {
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
	cs = v.settleRoles(v.withInnerColumns(cs, first, end), first, end)
	if !cs.has(lexicon.Name, lexicon.Mixed) {
		return nil
	}
	r := &Region{Kind: List, Enrolled: cs.has(lexicon.Code, lexicon.Credits, lexicon.Weeks, lexicon.FirstWeek)}
	if !cs.timed() {
		r.Kind = Catalogue
	}
	r.Topical = slices.ContainsFunc(cs, func(c column) bool {
		return (c.role == lexicon.Name || c.role == lexicon.Mixed) && strings.HasSuffix(lexicon.Squeeze(c.head.text), "内容")
	})
	from, to := cs[0].at, v.right(cs[len(cs)-1].head)
	for row := top; row < first; row++ {
		for _, b := range v.starting(row, from, to) {
			r.take(b)
		}
	}
	l := list{view: v, columns: cs, region: r, previous: make([]*box, len(cs))}
	exams := cs.has(lexicon.Exam) && r.Kind == Catalogue && !cs.has(lexicon.Credits) ||
		!cs.has(lexicon.Topic) && slices.ContainsFunc(cs, func(c column) bool { return strings.Contains(c.head.text, "座位") })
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

// withInnerColumns adds the columns that have no header of their own: those under one that
// spans several, such as 上课时间 over a day and its periods, and those between two headers.
func (v view) withInnerColumns(cs columns, first, end int) columns {
	var all columns
	for i, c := range cs {
		all = append(all, c)
		next := v.right(c.head)
		if i+1 < len(cs) {
			next = cs[i+1].at
		}
		for col := c.at + 1; col < next && c.weeks == nil; col++ {
			if !slices.ContainsFunc(v.turned().across(col, first, end), func(b *box) bool { return v.left(b) == col }) {
				continue
			}
			inner, last := column{at: col, head: c.head}, &all[len(all)-1]
			switch {
			case col >= v.right(c.head):
			case c.role == lexicon.When || c.role == lexicon.Periods:
				inner.role = lexicon.When
			case c.role == lexicon.Mixed:
				inner.role = lexicon.Mixed
			case c.role == lexicon.Room && !cs.has(lexicon.Building) && !all.has(lexicon.Building) && v.sharesRows(last.at, col, first, end):
				last.role, inner.role = lexicon.Building, lexicon.Room
			}
			all = append(all, inner)
		}
	}
	return all
}

// sharesRows reports whether some row has a cell of its own in each of two columns.
func (v view) sharesRows(a, b, first, end int) bool {
	for row := first; row < end; row++ {
		if left, right := v.at(row, a), v.at(row, b); left != nil && right != nil && left != right {
			return true
		}
	}
	return false
}

func rowText(boxes []*box) string {
	texts := make([]string, len(boxes))
	for i, b := range boxes {
		texts[i] = b.text
	}
	return strings.Join(texts, " ")
}

// settleRoles lets what the columns hold correct and complete what their headers say.
func (v view) settleRoles(cs columns, first, end int) columns {
	cs = slices.Clone(cs)
	share := func(c column, is func(b *box, folded string) bool) float64 {
		boxes, n := v.turned().across(c.at, first, min(end, first+200)), 0
		for _, b := range boxes {
			if is(b, lexicon.Squeeze(string(notation.Fold(b.text)))) {
				n++
			}
		}
		return float64(n) / float64(max(len(boxes), 1))
	}
	mentionsTime := func(_ *box, text string) bool { return cell.SaysWhen(text) }
	guess := func(c *column, role lexicon.Role, is func(string) lexicon.Likeness) {
		if c.role == lexicon.NoRole && !cs.has(role) && share(*c, func(_ *box, text string) bool { return is(text) >= lexicon.Likely }) > 0.6 {
			c.role = role
		}
	}
	seenName := false
	for i := range cs {
		c := &cs[i]
		above := v.at(v.top(c.head)-1, c.at)
		hanDay := func(_ *box, text string) bool { _, ok := notation.ParseWeekday(text); return ok && text[0] > 'z' }
		switch {
		case c.role == lexicon.Name && seenName:
			c.role = lexicon.Ignored
		case c.role == lexicon.Name:
			seenName = true
		case c.role == lexicon.NoRole && above != nil && above.label.field != lexicon.NoRole && v.left(above) == c.at && v.right(above) == v.right(c.head):
			// A header in two languages has its second line in a row of its own.
			c.role = above.label.field
		case c.day == 0 && !cs.has(lexicon.Day) && (c.role == lexicon.NoRole || c.role == lexicon.Weeks || c.role == lexicon.When) && share(*c, hanDay) > 0.8:
			c.role = lexicon.Day
		case (c.role == lexicon.NoRole || c.role == lexicon.Room || c.role == lexicon.PeriodCount && !cs.has(lexicon.Periods)) && share(*c, mentionsTime) > 0.6:
			c.role = lexicon.When
		}
	}
	for i := range cs {
		if c := &cs[i]; !cs.has(lexicon.Name, lexicon.Mixed) && (c.role == lexicon.Ignored || c.role == lexicon.Topic) && strings.ContainsAny(c.head.text, "名项内班") {
			c.role = lexicon.NoRole
		}
		if !cs.has(lexicon.Mixed) {
			guess(&cs[i], lexicon.Name, lexicon.AsCourse)
		}
		if !slices.ContainsFunc(cs, func(c column) bool { return c.role == lexicon.When && strings.Contains(c.head.text, "地") }) {
			guess(&cs[i], lexicon.Room, lexicon.AsPlace)
		}
		guess(&cs[i], lexicon.Teacher, lexicon.AsPeople)
	}
	v.findLastPeriods(cs, first, end)
	for i := range cs {
		switch c := &cs[i]; {
		case c.role == lexicon.NoRole:
			c.role = lexicon.Ignored
		case c.role == lexicon.Mixed && cs.has(lexicon.Name):
			c.role = lexicon.When
		case c.role == lexicon.Name && cs.timed() && (!cs.has(lexicon.Teacher, lexicon.Room, lexicon.Weeks, lexicon.Code) || share(*c, mentionsTime) > 0.5):
			// With no other columns for them, the teacher and the room are in this one.
			c.role = lexicon.Mixed
		}
	}
	return cs
}

// findLastPeriods gives a role to the column of numbers that follows the first
// periods, whatever its header: it holds either the last periods or their count.
func (v view) findLastPeriods(cs columns, first, end int) {
	i := slices.IndexFunc(cs, func(c column) bool { return c.role == lexicon.Periods && strings.ContainsAny(c.head.text, "始起") })
	if i < 0 || i+1 == len(cs) || cs[i+1].role != lexicon.NoRole && cs[i+1].role != lexicon.Ignored || cs.has(lexicon.LastPeriod, lexicon.PeriodCount) {
		return
	}
	role := lexicon.LastPeriod
	for row := first; row < end; row++ {
		start, other := v.at(row, cs[i].at), v.at(row, cs[i+1].at)
		if start == nil || other == nil || start == other || !start.label.numbered() {
			continue
		}
		if !other.label.numbered() {
			return
		}
		if other.label.Periods.List[0] < start.label.Periods.List[0] {
			role = lexicon.PeriodCount
		}
	}
	cs[i+1].role = role
}

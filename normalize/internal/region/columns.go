package region

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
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

// share returns how much of a column passes a test, which also gets each text folded and squeezed.
func (v listBody) share(col int, is func(b *box, text string) bool) float64 {
	boxes, n := v.cells(col), 0
	for _, b := range boxes {
		if is(b, lexicon.Squeeze(notation.Folded(b.text))) {
			n++
		}
	}
	return float64(n) / float64(max(len(boxes), 1))
}

func givesWeeks(b *box, _ string) bool { return b.label.Weeks != nil && b.label.rest == "" }

func namesWeeks(_ *box, text string) bool { return cell.Scan(text).Weeks }

func isCode(_ *box, text string) bool {
	return !strings.ContainsFunc(text, notation.IsHan) && len(text)-len(strings.TrimRightFunc(text, notation.IsDigit)) >= 3
}

// withInnerColumns adds the columns that have no header of their own: those under one that
// spans several, such as 上课时间 over a day and its periods, those between two headers, and weeks after the last.
func (v listBody) withInnerColumns(cs columns) columns {
	var all columns
	for i, c := range cs {
		all = append(all, c)
		next := v.right(c.head)
		if i+1 < len(cs) {
			next = cs[i+1].at
		} else if v.share(next, givesWeeks) > 0.6 {
			next++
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

// sharesRows reports whether some row has a cell of its own in each of two columns.
func (v listBody) sharesRows(a, b int) bool {
	for row := v.first; row < v.end; row++ {
		if left, right := v.at(row, a), v.at(row, b); left != nil && right != nil && left != right {
			return true
		}
	}
	return false
}

// settleRoles lets what the columns hold correct and complete what their headers say.
func (v listBody) settleRoles(cs columns) columns {
	cs = slices.Clone(cs)
	mentionsTime := func(_ *box, text string) bool { return cell.Scan(text).SaysWhen() }
	guess := func(c *column, role lexicon.Role, is func(string) lexicon.Likeness) {
		if c.role == lexicon.NoRole && !cs.has(role) && v.share(c.at, func(_ *box, text string) bool { return is(text) >= lexicon.Likely }) > 0.6 {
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
		case c.role == lexicon.Name && i+1 < len(cs) && cs[i+1].head == c.head && v.share(c.at, isCode) > 0.8:
			c.role, cs[i+1].role = lexicon.Code, lexicon.Name
		case c.role == lexicon.Name:
			seenName = true
		case c.role == lexicon.Ignored && !cs.has(lexicon.Room) && lexicon.Words("教室 场地").Begins(c.head.label.rest) && strings.HasSuffix(c.head.label.rest, "号"):
			c.role = lexicon.Room
		case c.role == lexicon.Weeks && c.head.label.rest == "周数" && v.share(c.at, isNumber) == 1 && slices.ContainsFunc(cs, func(o column) bool { return o.role == lexicon.Weeks && o.at != c.at }):
			c.role = lexicon.Ignored
		case c.role == lexicon.NoRole && above != nil && above.label.field != lexicon.NoRole && v.left(above) == c.at && v.right(above) == v.right(c.head):
			// A header in two languages has its second line in a row of its own.
			c.role = above.label.field
		case c.day == 0 && !cs.has(lexicon.Day) && (c.role == lexicon.NoRole || c.role == lexicon.Weeks || c.role == lexicon.When) && v.share(c.at, hanDay) > 0.8:
			c.role = lexicon.Day
		case (c.role == lexicon.NoRole || c.role == lexicon.Room || c.role == lexicon.PeriodCount && !cs.has(lexicon.Periods)) && v.share(c.at, mentionsTime) > 0.6:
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
	v.findRangeEnds(cs)
	v.findUnmarkedWeeks(cs)
	for i := range cs {
		switch c := &cs[i]; {
		case c.role == lexicon.NoRole:
			c.role = lexicon.Ignored
		case c.role == lexicon.Mixed && cs.has(lexicon.Name):
			c.role = lexicon.When
		case c.role == lexicon.Name && cs.timed() && (!cs.has(lexicon.Teacher, lexicon.Room, lexicon.Weeks, lexicon.Code) || v.share(c.at, mentionsTime) > 0.5):
			// With no other columns for them, the teacher and the room are in this one.
			c.role = lexicon.Mixed
		}
	}
	return cs
}

// findUnmarkedWeeks takes ranges under an unknown header for weeks, in a list that has none, if some are too long to be periods.
func (v listBody) findUnmarkedWeeks(cs columns) {
	const mostPeriods = 5
	lasts := func(weeks int) func(*box, string) bool {
		return func(b *box, text string) bool {
			w, ok := notation.ParseWeeks(text)
			return ok && len(w.List) > weeks && b.label.Dates == nil
		}
	}
	for i, c := range cs {
		if c.role == lexicon.NoRole && !cs.has(lexicon.Weeks, lexicon.FirstWeek, lexicon.Date) && v.share(c.at, lasts(1)) > 0.6 && v.share(c.at, lasts(mostPeriods)) > 0.3 {
			cs[i].role = lexicon.Weeks
		}
	}
}

// limitsTime reports whether a column that is not read, or is read in doubt, may say in which weeks the lessons are held.
func (v listBody) limitsTime(c column, cs columns) bool {
	if c.role != lexicon.Weeks && c.role != lexicon.Ignored {
		return false
	}
	head := lexicon.Reduce(c.head.text)
	values := map[string]bool{}
	for _, b := range v.cells(c.at) {
		if text := lexicon.Reduce(b.text); !lexicon.IsBlank(text) && v.left(b) == c.at && v.right(b) <= max(v.right(c.head), c.at+1) && text != head {
			values[text] = true
		}
	}
	switch {
	case c.role == lexicon.Weeks:
		// 周数 16 is more likely how long a course lasts than the one week in which it is held.
		return head == "周数" && len(values) <= 3 && v.share(c.at, isNumber) == 1 && (values["16"] || values["17"] || values["18"])
	case len(values) == 0 || slices.ContainsFunc(cs, func(other column) bool { return other.until == c.at && c.at > 0 }):
		return false
	case lexicon.Words("学期 学年学期 开课学期").Has(head):
		return len(values) > 1
	case lexicon.Words("单周 双周").Begins(head):
		return true
	case c.head.label.field != lexicon.NoRole || v.share(c.at, func(_ *box, text string) bool { return strings.ContainsFunc(text, notation.IsDigit) }) == 0:
		return false
	}
	return lexicon.Words("停课 停上 不上").Within(head) || lexicon.Words("周 日期 date dates").Ends(head) && !cs.has(lexicon.Weeks, lexicon.FirstWeek, lexicon.Date) &&
		!slices.ContainsFunc(cs, func(c column) bool { return c.role == lexicon.When && v.share(c.at, namesWeeks) > 0 })
}

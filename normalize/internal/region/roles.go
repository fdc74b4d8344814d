package region

import (
	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/lexicon"
	"slices"
	"strings"
)

// A list's header says what each column is. Where it says nothing, or the list
// would lack a field, or two columns claim the same, their cells decide.

// settleRoles lets what the columns hold correct and complete what their headers say.
func (v listBody) settleRoles(cs columns) columns {
	cs = slices.Clone(cs)
	v.readUpperHeaders(cs)
	v.settleRivals(cs)
	for i := range cs {
		for _, content := range contents {
			if c := &cs[i]; content.mayFill(*c, cs) && content.isHeld(v, c.at) {
				c.role = content.role
				break
			}
		}
	}
	v.findRangeEnds(cs)
	for i := range cs {
		switch c := &cs[i]; {
		case c.role == lexicon.NoRole && !cs.has(lexicon.Weeks, lexicon.FirstWeek, lexicon.Date) && v.holdsUnmarkedWeeks(c.at):
			c.role = lexicon.Weeks
		case c.role == lexicon.Classes && strings.HasSuffix(c.head.plain, "名称") && !cs.has(lexicon.Name, lexicon.Mixed, lexicon.Topic):
			// A training school's classes are its courses.
			c.role = lexicon.Name
		case c.role == lexicon.NoRole:
			c.role = lexicon.Ignored
		}
	}
	for i := range cs {
		switch c := &cs[i]; {
		case c.role == lexicon.Mixed && cs.has(lexicon.Name):
			c.role = lexicon.When
		case c.role == lexicon.Name && cs.timed() && (!cs.has(lexicon.Teacher, lexicon.Room, lexicon.Weeks, lexicon.Code) && !v.hasDetailsInTimes(cs) || v.share(c.at, (*box).saysWhen) > 0.5):
			// With no other columns for them, the teacher and the room are in this one.
			c.role = lexicon.Mixed
		}
	}
	return cs
}

// hasDetailsInTimes reports whether a column of times says who teaches in which weeks, and so where too.
func (v listBody) hasDetailsInTimes(cs columns) bool {
	return slices.ContainsFunc(cs, func(c column) bool {
		return c.is(lexicon.When) && v.most(c.at, func(b *box) bool { fields := cell.Scan(b.text); return fields.Weeks && fields.Words })
	})
}

// readUpperHeaders deals with a header in two languages, which has a row for each.
func (v listBody) readUpperHeaders(cs columns) {
	for i, c := range cs {
		if above := v.at(v.top(c.head)-1, c.at); c.role == lexicon.NoRole && above != nil && v.left(above) == c.at && v.right(above) == v.right(c.head) {
			cs[i].role = above.label.field
		}
	}
}

// settleRivals keeps one column of names, and tells a count of weeks from the weeks beside it.
func (v listBody) settleRivals(cs columns) {
	var name *column
	for i := range cs {
		c := &cs[i]
		switch {
		case c.role == lexicon.Weeks && v.countsWeeks(*c) && slices.ContainsFunc(cs, func(o column) bool { return o.role == lexicon.Weeks && o.at != c.at }):
			c.role = lexicon.Ignored
		case c.role != lexicon.Name, name != nil && c.variant != name.variant && name.variant != "":
		case name == nil && i+1 < len(cs) && cs[i+1].head == c.head && v.share(c.at, (*box).isCode) > 0.8:
			c.role, cs[i+1].role = lexicon.Code, lexicon.Name
		case name == nil && i+1 < len(cs) && cs[i+1].head == c.head && v.most(c.at, (*box).isCategory):
			c.role, cs[i+1].role = lexicon.Type, lexicon.Name
		case name == nil:
			name = c
		case strings.Contains(c.head.plain, "名") && !strings.Contains(name.head.plain, "名") && len(v.values(*c)) >= len(v.values(*name)):
			// Beside 课程名称, 学科 is the field that the course belongs to.
			name.role, name = lexicon.Ignored, c
		default:
			c.role = lexicon.Ignored
		}
	}
}

func (v listBody) countsWeeks(c column) bool {
	return c.head.plain == "周数" && v.share(c.at, (*box).isNumber) == 1
}

// A content is a role that a column's cells may show it to have.
type content struct {
	role lexicon.Role
	// mayFill reports whether the headers leave a column free to take the role.
	mayFill func(c column, cs columns) bool
	isHeld  func(v listBody, col int) bool
}

// contents are tried in this order.
var contents = [...]content{
	{lexicon.When, func(c column, cs columns) bool {
		return c.is(lexicon.NoRole) && !cs.has(lexicon.Weeks, lexicon.FirstWeek, lexicon.Date) && lexicon.Words("起止 起讫 上课 授课 面授 教学").Within(c.head.plain)
	}, func(v listBody, col int) bool {
		return v.most(col, func(b *box) bool { return b.givesDate() && len(b.label.Dates) == 2 })
	}},
	{lexicon.Date, func(c column, cs columns) bool {
		return c.is(lexicon.NoRole) && cs.has(lexicon.StartTime) && !cs.has(lexicon.Date, lexicon.Day, lexicon.When)
	}, func(v listBody, col int) bool { return v.most(col, (*box).givesDate) }},
	{lexicon.Weeks, func(c column, cs columns) bool {
		free := c.is(lexicon.NoRole) && !cs.has(lexicon.FirstWeek) || c.is(lexicon.FirstWeek) && !cs.has(lexicon.LastWeek)
		return free && !cs.has(lexicon.Weeks) && strings.HasSuffix(c.head.plain, "周") && !lexicon.Words("停 考 单 双").Within(c.head.plain)
	}, func(v listBody, col int) bool {
		return v.most(col, func(b *box) bool {
			return b.givesWeeks() && len(b.label.Weeks.List) > 1 && b.label.Days == nil && !b.label.HasSlot()
		})
	}},
	{lexicon.Day, func(c column, cs columns) bool {
		return c.day == 0 && !cs.has(lexicon.Day) && c.is(lexicon.NoRole, lexicon.Weeks, lexicon.When)
	}, func(v listBody, col int) bool { return v.share(col, (*box).isHanDay) > 0.8 }},
	{lexicon.When, func(c column, cs columns) bool {
		return c.is(lexicon.NoRole) || c.is(lexicon.Room) && !cs.has(lexicon.When) || c.is(lexicon.PeriodCount) && !cs.has(lexicon.Periods)
	}, func(v listBody, col int) bool { return v.most(col, (*box).saysWhen) }},
	{lexicon.When, func(c column, _ columns) bool { return c.is(lexicon.Room) },
		func(v listBody, col int) bool { return v.most(col, (*box).saysOwnTime) }},
	{lexicon.WeekCount, func(c column, cs columns) bool {
		return strings.HasSuffix(c.head.plain, "周数") && cs.has(lexicon.FirstWeek) && !cs.has(lexicon.LastWeek)
	}, func(v listBody, col int) bool { return v.most(col, (*box).isNumber) }},
	{lexicon.Name, func(c column, cs columns) bool {
		taken := slices.ContainsFunc(cs, func(o column) bool {
			return o.is(lexicon.Name, lexicon.Mixed) && (o.variant == c.variant || o.variant == "" || c.variant == "")
		})
		return !taken && (c.is(lexicon.NoRole) || c.is(lexicon.Ignored, lexicon.Topic) && strings.ContainsAny(c.head.plain, "名项内班"))
	}, func(v listBody, col int) bool {
		return v.mostlyLike(col, lexicon.AsCourse) && !v.most(col, func(b *box) bool { return lexicon.Words("系 学院").Ends(b.plain) })
	}},
	{lexicon.Room, func(c column, cs columns) bool {
		numbered := lexicon.Words("教室 课室 场地 地点 房").Begins(c.head.plain) && strings.HasSuffix(c.head.plain, "号")
		return c.is(lexicon.NoRole, lexicon.Ignored) && (numbered && !cs.has(lexicon.Room) || lexicon.Words("机房 实训室").Has(c.head.plain))
	}, func(v listBody, col int) bool { return v.most(col, (*box).hasDigit) }},
	{lexicon.Room, func(c column, cs columns) bool {
		inTimes := slices.ContainsFunc(cs, func(o column) bool { return o.is(lexicon.When) && strings.Contains(o.head.plain, "地") })
		return c.is(lexicon.NoRole) && !cs.has(lexicon.Room) && !inTimes
	}, func(v listBody, col int) bool { return v.mostlyLike(col, lexicon.AsPlace) }},
	{lexicon.Teacher, func(c column, cs columns) bool {
		return c.is(lexicon.NoRole) && !cs.has(lexicon.Teacher)
	}, func(v listBody, col int) bool { return v.mostlyLike(col, lexicon.AsPeople) }},
}

func (v listBody) mostlyLike(col int, likeness func(string) lexicon.Likeness) bool {
	return v.most(col, func(b *box) bool { return likeness(b.plain) >= lexicon.Likely })
}

// holdsUnmarkedWeeks reports whether a column has bare ranges, of which some are too long to be periods.
func (v listBody) holdsUnmarkedWeeks(col int) bool {
	const mostPeriods = 5
	lasts := func(weeks int) func(*box) bool {
		return func(b *box) bool {
			w, ok := notation.ParseWeeks(b.plain)
			return ok && len(w.List) > weeks && b.label.Dates == nil
		}
	}
	return v.most(col, lasts(1)) && v.share(col, lasts(mostPeriods)) > 0.3
}

// limitsTime reports whether a column that is not read, or is read in doubt, may say in which weeks the lessons are held.
func (v listBody) limitsTime(c column, cs columns) bool {
	if c.is(lexicon.When, lexicon.Date) && c.until == 0 {
		// The day on which a course begins is not the only one on which it is held.
		return lexicon.Words("开班 开课 首次").Begins(c.head.plain) && v.most(c.at, (*box).givesDate)
	}
	if !c.is(lexicon.Weeks, lexicon.Ignored) {
		return false
	}
	head, values := lexicon.Reduce(c.head.text), v.values(c)
	switch {
	case c.role == lexicon.Weeks:
		// 周数 16 is more likely how long a course lasts than the one week in which it is held.
		return v.countsWeeks(c) && len(values) <= 3 && (values["16"] || values["17"] || values["18"])
	case len(values) == 0 || slices.ContainsFunc(cs, func(other column) bool { return other.until == c.at && c.at > 0 }):
		return false
	case lexicon.Words("学期 学年学期 开课学期").Has(head):
		return len(values) > 1
	case strings.HasPrefix(head, "第") && strings.HasSuffix(head, "次"):
		return v.most(c.at, (*box).hasDigit) && !cs.has(lexicon.Weeks, lexicon.Date)
	case lexicon.Words("单周 双周").Begins(head):
		return c.variant == ""
	case c.head.label.field != lexicon.NoRole || v.share(c.at, (*box).hasDigit) == 0:
		return false
	}
	hasWeeks := cs.has(lexicon.Weeks, lexicon.FirstWeek, lexicon.Date) ||
		slices.ContainsFunc(cs, func(o column) bool {
			return o.role == lexicon.When && v.share(o.at, func(b *box) bool { return cell.Scan(b.plain).Weeks }) > 0
		})
	return lexicon.Words("停课 停上 不上").Within(head) || lexicon.Words("周 日期 日 date dates").Ends(head) && !hasWeeks
}

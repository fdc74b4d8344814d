// Package numbered is the timetable as phone apps keep it: periods numbered
// from 1, one bell table, and rows that each give a weekday, periods and weeks.
// It has no dated exceptions, so a holiday is a week left out of a row, and a
// make-up day is a row of one week.
package numbered

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kebiao/internal/format/appfile"
	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// A Table is one timetable. Zero fields are unknown.
type Table struct {
	Name string
	// Start is the first day of week 1.
	Start       schedule.Date
	Weeks       int
	SundayFirst bool
	// Periods holds period 1 first. A zero span is a period with no known time.
	Periods []schedule.Span
	Rows    []Row
}

// A Row is a lesson in some weeks.
type Row struct {
	Name, Teacher, Room, Note string
	Credits                   float64
	Day                       schedule.Weekday
	// First and Last are periods, inclusive.
	First, Last int
	// Time is set where the periods do not give the lesson's time.
	Time  schedule.Span
	Weeks []int
	// Source is where the row was read. Unread is any part of it that could not be.
	Source schedule.Source
	Unread string
}

// rowKey is equal for rows that differ only in their weeks.
type rowKey struct {
	name, teacher, room, note string
	day                       schedule.Weekday
	first, last               int
	time                      schedule.Span
}

// merged joins the rows that differ only in their weeks.
func merged(rows []Row) []Row {
	var list []Row
	found := map[rowKey]int{}
	for _, r := range rows {
		key := rowKey{r.Name, r.Teacher, r.Room, r.Note, r.Day, r.First, r.Last, r.Time}
		at, seen := found[key]
		if !seen {
			at, found[key] = len(list), len(list)
			list = append(list, r)
			list[at].Weeks = nil
		}
		list[at].Weeks, list[at].Unread = append(list[at].Weeks, r.Weeks...), cmp.Or(list[at].Unread, r.Unread)
	}
	for i := range list {
		slices.Sort(list[i].Weeks)
		list[i].Weeks = slices.Compact(list[i].Weeks)
	}
	return list
}

// ParseSpan reads a start and an end. It returns zero unless the end is the later.
func ParseSpan(start, end string) schedule.Span {
	from, hasStart := notation.ParseClock(start)
	to, hasEnd := notation.ParseClock(end)
	if !hasStart || !hasEnd || to <= from {
		return schedule.Span{}
	}
	return schedule.Span{Start: schedule.Clock(from), End: schedule.Clock(to)}
}

// SetPeriod records a period's time. It ignores a number that no day has.
func (t *Table) SetPeriod(number int, span schedule.Span) {
	if number < 1 || number > notation.MaxPeriod {
		return
	}
	t.Periods = append(t.Periods, make([]schedule.Span, max(number-len(t.Periods), 0))...)
	t.Periods[number-1] = span
}

// Bells lists the periods whose time is known, in order of time.
func (t *Table) Bells() []schedule.Period {
	var periods []schedule.Period
	for i, span := range t.Periods {
		if span != (schedule.Span{}) {
			periods = append(periods, schedule.Period{Number: i + 1, Span: span})
		}
	}
	slices.SortStableFunc(periods, func(a, b schedule.Period) int { return cmp.Compare(a.Start, b.Start) })
	return periods
}

// Schedule returns the table as a schedule. A row that cannot be placed
// becomes a course with no slot, and a doubt.
func (t *Table) Schedule() *schedule.Schedule {
	s := &schedule.Schedule{Meta: appfile.MetaOf(t.Name), Bells: schedule.Bells{Periods: t.Bells()}}
	s.Term.SundayFirst = t.SundayFirst
	if isWeek(t.Weeks) {
		s.Term.Weeks = t.Weeks
	}
	if t.Start != 0 && t.SundayFirst {
		s.Term.Start = (t.Start + 1).Monday()
	} else if t.Start != 0 {
		s.Term.Start = t.Start.Monday()
	}
	if !slices.IsSortedFunc(s.Bells.Periods, func(a, b schedule.Period) int { return cmp.Compare(a.Number, b.Number) }) {
		s.Review = append(s.Review, appfile.Doubt("bell-order", schedule.Source{}, "文件中的上下课时间没有按节次先后排列，请核对，或用 --bells 更正。"))
	}
	// A row with no weeks must not hide in its neighbour's.
	weekless := slices.DeleteFunc(slices.Clone(t.Rows), func(r Row) bool { return len(r.Weeks) > 0 })
	for _, r := range slices.Concat(merged(slices.DeleteFunc(slices.Clone(t.Rows), func(r Row) bool { return len(r.Weeks) == 0 })), weekless) {
		r.addTo(s)
	}
	appfile.Rate(s)
	return s
}

func isWeek(n int) bool { return n >= 1 && n <= notation.MaxWeek }

func (r Row) addTo(s *schedule.Schedule) {
	m := schedule.Meeting{Course: schedule.Course{Name: cmp.Or(strings.TrimSpace(r.Name), appfile.Unnamed), Credits: max(r.Credits, 0)},
		Day: r.Day, Slot: schedule.Slot{Time: r.Time}, Source: r.Source,
		Teacher: strings.TrimSpace(r.Teacher), Location: strings.TrimSpace(r.Room), Note: strings.TrimSpace(r.Note)}
	if weeks := slices.DeleteFunc(slices.Clone(r.Weeks), func(n int) bool { return !isWeek(n) }); len(weeks) > 0 {
		m.Weeks.List = weeks
	}
	if r.First >= 1 && r.Last <= notation.MaxPeriod {
		for n := r.First; n <= r.Last; n++ {
			m.Periods = append(m.Periods, n)
		}
	}
	doubt := func(code, text string) {
		item := appfile.Doubt(code, r.Source, fmt.Sprintf("「%s」%s", m.Name, text))
		item.Meeting = m.ID
		s.Review = append(s.Review, item)
	}
	var missing string
	switch {
	case m.Day.String() == "":
		missing = "星期"
	case m.Label() == "":
		missing = "节次"
	case m.Weeks.List == nil:
		missing = "周次"
	}
	if missing != "" {
		doubt("unplaced-text", "的"+missing+"缺失或有误，没有排进课表。")
		s.Unscheduled = append(s.Unscheduled, schedule.Unscheduled{Course: m.Course, Teacher: m.Teacher, Location: m.Location,
			Note: m.Note, Weeks: m.Weeks, Source: r.Source})
		return
	}
	m.ID = schedule.DraftID(len(s.Meetings))
	s.Meetings = append(s.Meetings, m)
	if strings.TrimSpace(r.Name) == "" {
		doubt("no-name", "在文件中没有名称。")
	}
	if len(m.Weeks.List) < len(r.Weeks) {
		doubt("unsure-weeks", fmt.Sprintf("有不在第1至%d周之内的周次，已略去。", notation.MaxWeek))
	}
	if r.Unread != "" {
		doubt("unread-text", "中的「"+r.Unread+"」未能识别。")
	}
}

// SetTime gives the row a time of its own, or records that it could not be read.
func (r *Row) SetTime(start, end string) {
	if r.Time = ParseSpan(start, end); r.Time == (schedule.Span{}) {
		r.Unread = start + "-" + end
	}
}

// ParseStart reads the first day of term, which may be blank.
func ParseStart(text string) (schedule.Date, error) {
	if strings.TrimSpace(text) == "" {
		return 0, nil
	}
	start, err := schedule.ParseDate(text)
	if err != nil {
		return 0, message.AppBadStart.With(text)
	}
	return start, nil
}

package scheduletest

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"kebiao/schedule"
)

// Parse returns a settled schedule from the fields of a data file's "schedule".
// Unless they say otherwise, the term has 16 weeks from 2026-09-07 and no holidays.
func Parse(t testing.TB, fields string) *schedule.Schedule {
	t.Helper()
	s, err := schedule.ReadJSON([]byte(`{"schedule":{"term":{"start":"2026-09-07","weeks":16,"holidays":"none"},` + fields + `}}`))
	if err == nil {
		err = s.Settle()
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// Taught settles a schedule and lists the stretches in which each course is
// taught or an event is held, parted at pauses of more than bridge minutes. Two
// schedules that differ only in how they cut and number that time give the same list.
func Taught(t testing.TB, s *schedule.Schedule, bridge schedule.Clock, edit func(*Lesson)) []Lesson {
	t.Helper()
	x := Expand(t, s)
	var parts []Lesson
	for i, l := range x.Lessons {
		for _, span := range s.PeriodTimes(&x.Lessons[i]) {
			parts = append(parts, Lesson{Date: l.Date, Span: span, Name: l.Meeting.Name, Teacher: l.Teacher, Location: l.Location})
		}
	}
	for _, e := range x.Events {
		for _, span := range e.Spans {
			parts = append(parts, Lesson{Date: e.Event.Date, Span: span, Name: e.Event.Title, Location: e.Event.Location})
		}
	}
	slices.SortFunc(parts, func(a, b Lesson) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	var joined []Lesson
	latest := map[Lesson]int{}
	for _, part := range Edited(parts, edit) {
		key := part
		key.Span = schedule.Span{}
		if at, seen := latest[key]; seen && part.Span.Start <= joined[at].Span.End+bridge {
			joined[at].Span.End = max(joined[at].Span.End, part.Span.End)
		} else {
			joined, latest[key] = append(joined, part), len(joined)
		}
	}
	return joined
}

// Rules settles a schedule and describes each meeting on one line: 周一 1-2节 08:00-09:40 单周 数学 张明 A101.
func Rules(t testing.TB, s *schedule.Schedule) []string {
	t.Helper()
	if err := s.Settle(); err != nil {
		t.Fatal(err)
	}
	var rules []string
	for _, m := range s.Meetings {
		extent, _ := s.Bells.Extent(m.Slot)
		rule, weeks := m.Day.String(), m.Weeks.String()
		if len(m.Dates) > 0 {
			weeks = fmt.Sprint(m.Dates)
		}
		for _, field := range []string{m.PeriodText(), extent.String(), weeks, m.Name, m.Teacher, m.Location} {
			if field != "" {
				rule += " " + field
			}
		}
		rules = append(rules, rule)
	}
	return rules
}

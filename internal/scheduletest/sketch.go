package scheduletest

import (
	"strings"
	"testing"

	"kebiao/internal/notation"
	"kebiao/internal/termfile"
	"kebiao/schedule"
)

// UsualBells has four periods in the morning, four in the afternoon and two in the evening.
const UsualBells = "8:00-8:45,8:55-9:40,10:00-10:45,10:55-11:40,14:00-14:45,14:55-15:40,16:00-16:45,16:55-17:40,19:00-19:45,19:55-20:40"

// Sketch returns a schedule, not yet settled, whose week 1 begins on 2026-09-07.
// With no bells they are left to be estimated. Each lesson is written as
//
//	name day periods-or-time [weeks [room [teacher]]]
//
// with a dash for what is not given: 高数 周一 1-2节 - A101.
func Sketch(t testing.TB, bells string, lessons ...string) *schedule.Schedule {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	s := &schedule.Schedule{Term: schedule.Term{Start: schedule.NewDate(2026, 9, 7)}}
	var err error
	if bells != "" {
		s.Bells.Periods, err = termfile.ParseBellList(bells)
		check(err)
	}
	for i, lesson := range lessons {
		var fields [6]string
		for j, field := range strings.Fields(lesson) {
			fields[j] = strings.TrimPrefix(field, "-")
		}
		m := schedule.Meeting{ID: schedule.DraftID(i), Course: schedule.Course{Name: fields[0]}, Location: fields[4], Teacher: fields[5]}
		check(m.Day.UnmarshalText([]byte(fields[1])))
		if span, ok := notation.ParseTimeRange(fields[2]); ok {
			m.Time = schedule.Span{Start: schedule.Clock(span.Start), End: schedule.Clock(span.End)}
		} else if periods, ok := notation.ParsePeriods(fields[2]); ok {
			m.Periods = periods.List
		} else {
			m.PeriodName = fields[2]
		}
		m.Weeks, err = schedule.ParseWeeks(fields[3])
		check(err)
		s.Meetings = append(s.Meetings, m)
	}
	return s
}

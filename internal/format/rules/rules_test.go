package rules

import (
	"fmt"
	"slices"
	"testing"

	"kebiao/internal/notation"
	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

func dated(lessons []scheduletest.Lesson) []Lesson {
	var list []Lesson
	for _, l := range lessons {
		m := schedule.Meeting{Course: schedule.Course{Name: l.Name}, Teacher: l.Teacher, Location: l.Location, Slot: schedule.Slot{Time: l.Span}}
		if periods, ok := notation.ParsePeriods(l.Periods); ok {
			m.Periods = periods.List
		} else {
			m.PeriodName = l.Periods
		}
		list = append(list, Lesson{Meeting: m, Date: l.Date})
	}
	return list
}

func withoutPeriods(lessons []scheduletest.Lesson) []scheduletest.Lesson {
	return scheduletest.Edited(lessons, func(l *scheduletest.Lesson) { l.Periods = "" })
}

func TestDeriveInvertsExpand(t *testing.T) {
	for seed := range uint64(30) {
		source := scheduletest.Random(t, seed)
		want := scheduletest.Lessons(t, source)
		for name, s := range map[string]*schedule.Schedule{
			"nothing known": {}, "term known": {Term: source.Term}, "bells known": {Bells: source.Bells}, "both known": {Term: source.Term, Bells: source.Bells},
		} {
			Derive(s, dated(want))
			if diff := scheduletest.Diff(withoutPeriods(scheduletest.Lessons(t, s)), withoutPeriods(want)); diff != "" {
				t.Fatalf("seed %d, %s:\n%s", seed, name, diff)
			}
		}
	}
}

func describe(s *schedule.Schedule) []string {
	var rules []string
	for _, m := range s.Meetings {
		rules = append(rules, fmt.Sprint(m.Name, m.Day, m.Slot, m.Weeks, m.Dates))
	}
	return rules
}

func TestDeriveRestoresTheMeetings(t *testing.T) {
	for seed := range uint64(30) {
		source := scheduletest.Weekly(t, seed)
		lessons := scheduletest.Lessons(t, source)
		inferred, matched := &schedule.Schedule{Term: source.Term}, &schedule.Schedule{Term: source.Term, Bells: source.Bells}
		Derive(inferred, dated(lessons))
		Derive(matched, dated(withoutPeriods(lessons)))
		if diff := scheduletest.Diff(describe(inferred), describe(source)) + scheduletest.Diff(describe(matched), describe(source)); diff != "" {
			t.Fatalf("seed %d:\n%s", seed, diff)
		}
	}
}

func TestInnerEdgesAreEstimates(t *testing.T) {
	s := &schedule.Schedule{}
	Derive(s, dated([]scheduletest.Lesson{{Date: schedule.NewDate(2026, 9, 7), Span: schedule.Span{Start: 480, End: 580}, Periods: "1-2节", Name: "数学"}}))
	want := []schedule.Period{{Number: 1, Span: schedule.Span{Start: 480, End: 525}, EndEstimated: true},
		{Number: 2, Span: schedule.Span{Start: 535, End: 580}, StartEstimated: true}}
	if !slices.Equal(s.Bells.Periods, want) {
		t.Errorf("got %#v", s.Bells.Periods)
	}
}

func TestKeepDates(t *testing.T) {
	want := scheduletest.Lessons(t, scheduletest.Weekly(t, 3))
	for _, shift := range []schedule.Date{-14, 0, 21} {
		s := &schedule.Schedule{}
		Derive(s, dated(want))
		read := s.Term
		s.Term.Start, s.Term.SundayFirst, s.Term.Origin.Start = read.Start+shift, true, schedule.FromFlag
		KeepDates(s, read)
		if len(s.Review) > 0 {
			t.Errorf("a given start is still called an assumption: %v", s.Review)
		}
		if diff := scheduletest.Diff(scheduletest.Lessons(t, s), want); diff != "" {
			t.Errorf("shift %d:\n%s", shift, diff)
		}
	}
}

package roster

import (
	"slices"

	"kebiao/internal/format/rules"
	"kebiao/schedule"
)

// OnlyDates reports whether s came with dates alone, so that its week numbers are assumed.
func OnlyDates(s *schedule.Schedule) bool {
	return slices.ContainsFunc(s.Review, func(r schedule.ReviewItem) bool { return r.Code == rules.CodeWeekNumbers })
}

// KnowsStart reports whether the first day of term is a fact.
func KnowsStart(s *schedule.Schedule) bool {
	return s.Term.Origin.Start != schedule.FromEstimate && !OnlyDates(s)
}

// Restart returns a copy of s whose term begins on another Monday. Lessons keep
// their week numbers, or their dates if the file gave only those.
func Restart(s *schedule.Schedule, start schedule.Date) (*schedule.Schedule, error) {
	c := s.Clone()
	if start == s.Term.Start {
		return c, nil
	}
	c.Term.Start = start
	rules.KeepDates(c, s.Term)
	return c, c.Settle()
}

// Regular expands s as if the term had no days off and no make-up days.
func Regular(s *schedule.Schedule) (*schedule.Expansion, error) {
	c := *s
	c.Term.Holidays, c.Term.Calendar = schedule.NoHolidays, nil
	return c.Expand()
}

// SlotOf returns the slot that is just one period.
func SlotOf(p schedule.Period) schedule.Slot {
	if p.Name != "" {
		return schedule.Slot{PeriodName: p.Name}
	}
	return schedule.Slot{Periods: []int{p.Number}}
}

package schedule

import (
	"cmp"
	"errors"
	"slices"

	"kebiao/internal/notation"
)

// usualWeeks is the estimated length of a term.
const usualWeeks = 18

// Settle completes a schedule whose Term.Start is set. It derives the missing
// IDs, estimates the term's length and the bells where they are missing, and
// renews the review items that follow from the schedule: assumptions,
// clashes and exceptions that change nothing. Call it again after any change.
func (s *Schedule) Settle() error {
	t := &s.Term
	if t.Start == 0 {
		return errors.New("the term has no start")
	}
	t.Start = t.Start.Monday()
	t.Timezone = cmp.Or(t.Timezone, DefaultTimezone)
	t.Holidays = cmp.Or(t.Holidays, MainlandHolidays)
	t.Origin.Start = cmp.Or(t.Origin.Start, FromDocument)
	s.deriveDatedWeeks()
	s.deriveEventDates()
	s.deriveTopicWeeks()
	s.settleLength()
	s.settleBells()
	s.assignIDs()
	expansion, err := s.Expand()
	if err != nil {
		return err
	}
	read := slices.DeleteFunc(slices.Clone(s.Review), ReviewItem.Derived)
	s.Review = slices.Concat(s.assumptions(expansion), read, s.clashes(expansion), s.idleExceptions(expansion))
	return nil
}

// Derived reports whether [Schedule.Settle] finds the item anew on each call, so that it need not be kept.
func (r ReviewItem) Derived() bool {
	switch r.Code {
	case CodeTermStart, CodeTermWeeks, CodeBells, CodeHolidays, CodeMakeupDay, CodeHolidayData, CodeOutsideTerm, CodeClash, CodeIdleException:
		return true
	}
	return false
}

func (s *Schedule) deriveDatedWeeks() {
	for i := range s.Meetings {
		if m := &s.Meetings[i]; len(m.Dates) > 0 {
			m.Weeks, m.Dates = Weeks{}, slices.Compact(slices.Sorted(slices.Values(m.Dates)))
			for _, d := range m.Dates {
				if week := s.Term.WeekOf(d); week >= 1 && week <= notation.MaxWeek && !slices.Contains(m.Weeks.List, week) {
					m.Weeks.List = append(m.Weeks.List, week)
				}
			}
		}
	}
}

// lastNamedWeek returns the last week that any course names.
func (s *Schedule) lastNamedWeek() int {
	last := 0
	note := func(w Weeks) {
		last = max(last, w.From)
		if len(w.List) > 0 {
			last = max(last, slices.Max(w.List))
		}
	}
	for i := range s.Meetings {
		note(s.Meetings[i].Weeks)
	}
	for i := range s.Unscheduled {
		note(s.Unscheduled[i].Weeks)
	}
	return last
}

func (s *Schedule) anyMeeting(is func(*Meeting) bool) bool {
	for i := range s.Meetings {
		if is(&s.Meetings[i]) {
			return true
		}
	}
	return false
}

func (s *Schedule) settleLength() {
	t := &s.Term
	if t.Weeks > 0 {
		t.Origin.Weeks = cmp.Or(t.Origin.Weeks, FromDocument)
		return
	}
	t.Weeks, t.Origin.Weeks = s.lastNamedWeek(), FromDocument
	if t.Weeks == 0 || s.anyMeeting((*Meeting).OpenEnded) {
		t.Weeks, t.Origin.Weeks = max(t.Weeks, usualWeeks), FromEstimate
	}
}

func (s *Schedule) settleBells() {
	var slots []Slot
	for i := range s.Meetings {
		slots = append(slots, s.Meetings[i].Slot)
	}
	for _, e := range s.Exceptions {
		slots = append(slots, e.Slot)
	}
	for _, e := range s.Events {
		slots = append(slots, e.Slot)
	}
	s.Bells.Estimate(slots, DayParts{})
	s.Bells.Name = cmp.Or(s.Bells.Name, "标准时间表")
	if s.Term.Origin.Bells == "" {
		s.Term.Origin.Bells = FromDocument
		if len(s.Bells.Periods) > 0 && !slices.ContainsFunc(s.Bells.Periods, func(p Period) bool { return !p.StartEstimated }) {
			s.Term.Origin.Bells = FromEstimate
		}
	}
}

package rules

import (
	"fmt"
	"slices"

	"kebiao/internal/notation"
	"kebiao/schedule"
)

// CodeWeekNumbers marks a schedule whose dates are certain and whose week numbers are assumed.
const CodeWeekNumbers = "week-numbers"

// AssumeStart takes the week of a day for week 1, and says so.
func AssumeStart(s *schedule.Schedule, day schedule.Date) {
	if s.Term.SundayFirst {
		day++
	}
	s.Term.Start = day.Monday()
	s.Review = append(s.Review, schedule.ReviewItem{Kind: schedule.Assumption, Code: CodeWeekNumbers,
		Message: fmt.Sprintf("文件没有写明哪一周是第1周，暂按第1周周一为 %s 计算。用 --start 可以更正周次，上课日期不会变。", s.Term.Start)})
}

// estimateLength ends a term of unknown length where its endless series were cut short.
func estimateLength(term *schedule.Term, held []holding) {
	for _, h := range slices.Backward(held) {
		if term.Weeks == 0 && h.Endless {
			term.Weeks, term.Origin.Weeks = min(max(term.WeekOf(h.Date), 1), notation.MaxWeek), schedule.FromEstimate
		}
	}
}

// KeepDates renumbers the weeks of s after its start was changed from that of
// the term it was read with, if they were only assumed. The lessons then stay
// on their dates. It leaves any other schedule alone.
func KeepDates(s *schedule.Schedule, read schedule.Term) {
	at := slices.IndexFunc(s.Review, func(r schedule.ReviewItem) bool { return r.Code == CodeWeekNumbers })
	if at < 0 {
		return
	}
	if origin := s.Term.Origin.Start; origin == schedule.FromFlag || origin == schedule.FromTermFile {
		s.Review = slices.Delete(slices.Clone(s.Review), at, at+1)
	}
	if s.Term.Start == read.Start && s.Term.SundayFirst == read.SundayFirst {
		return
	}
	for i := range s.Meetings {
		m := &s.Meetings[i]
		renumbered := func(week int) int { return s.Term.WeekOf(read.DateOf(week, m.Day)) }
		m.Topics = slices.Clone(m.Topics)
		for j := range m.Topics {
			m.Topics[j].Week = renumbered(m.Topics[j].Week)
		}
		if len(m.Dates) > 0 {
			continue
		}
		if from := renumbered(max(m.Weeks.From, 1)); m.Weeks.List == nil && from >= 1 && from <= notation.MaxWeek {
			if m.Weeks.From = from; m.Weeks.Parity != schedule.AnyParity && renumbered(0)%2 != 0 {
				m.Weeks.Parity = schedule.Odd + schedule.Even - m.Weeks.Parity
			}
			continue
		}
		var weeks []int
		var dates []schedule.Date
		for _, week := range m.Weeks.In(read.Weeks) {
			weeks, dates = append(weeks, renumbered(week)), append(dates, read.DateOf(week, m.Day))
		}
		if m.Weeks = (schedule.Weeks{List: weeks}); slices.ContainsFunc(weeks, func(week int) bool { return week < 1 || week > notation.MaxWeek }) {
			m.Weeks, m.Dates = schedule.Weeks{}, dates
		}
	}
	if read.Weeks > 0 && s.Term.Weeks == read.Weeks && s.Term.Origin.Weeks == read.Origin.Weeks {
		s.Term.Weeks = min(max(s.Term.WeekOf(read.DateOf(read.Weeks, schedule.Monday)), 0), notation.MaxWeek)
	}
}

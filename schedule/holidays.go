package schedule

import (
	"slices"
	"sync"

	"github.com/6tail/lunar-go/HolidayUtil"

	"kebiao/internal/notation"
)

// A holiday is a statutory day off, or a weekend day worked in its place.
type holiday struct {
	name      string
	off, work bool
}

// holidayYears caches a map[Date]holiday for each year asked for.
var holidayYears sync.Map

func holidaysOf(year int) map[Date]holiday {
	if days, ok := holidayYears.Load(year); ok {
		return days.(map[Date]holiday)
	}
	days := map[Date]holiday{}
	for e := HolidayUtil.GetHolidaysByYear(year).Front(); e != nil; e = e.Next() {
		h := e.Value.(*HolidayUtil.Holiday)
		if d, err := ParseDate(h.GetDay()); err == nil {
			days[d] = holiday{name: h.GetName(), off: !h.IsWork(), work: h.IsWork()}
		}
	}
	holidayYears.Store(year, days)
	return days
}

func statutoryDay(d Date) holiday {
	year, _, _ := d.Civil()
	return holidaysOf(year)[d]
}

// HolidayOn returns the name of the statutory holiday that makes d a day off in mainland China, if any.
func HolidayOn(d Date) string {
	if h := statutoryDay(d); h.off {
		return h.name
	}
	return ""
}

// holidaysKnown reports whether a year's holidays have been announced. New
// Year's Day alone may be listed ahead of the rest, so National Day is the test.
func holidaysKnown(year int) bool { return statutoryDay(NewDate(year, 10, 1)).off }

// EstimateStart guesses the Monday of week 1: from the first dated meeting or
// the printed semester if there is one, and else from today's date.
func (s *Schedule) EstimateStart(today Date) Date {
	var first Date
	for _, m := range s.Meetings {
		if len(m.Dates) > 0 && (first == 0 || slices.Min(m.Dates) < first) {
			first = slices.Min(m.Dates)
		}
	}
	if first != 0 {
		today = first
	} else if event := s.firstEventDate(); event != 0 && s.IsListing() {
		// Exams are held as a semester ends, when the next is the nearer.
		today = event - 21
	}
	start := usualStart(s.semester(today))
	if first != 0 && (first < start || first-start >= 7*notation.MaxWeek/2) {
		return first.Monday()
	}
	return start
}

// semester returns the printed semester, or else the one that near lies in.
func (s *Schedule) semester(near Date) notation.Semester {
	if semester, _, end := notation.FindSemester(notation.Fold(s.Meta.Semester)); end > 0 {
		return semester
	}
	year, month, day := near.Civil()
	if month == 1 && day < 16 {
		return notation.Semester{Year: year - 1, Part: 1}
	}
	return notation.SemesterAt(year, month)
}

// SemesterKey names the semester in one spelling, such as 2026-2027-1. If the
// timetable prints none, it is the semester that near lies in.
func (s *Schedule) SemesterKey(near Date) string { return s.semester(near).String() }

func usualStart(s notation.Semester) Date {
	earliest := NewDate(s.Year, 9, 1)
	switch s.Part {
	case 2:
		// Schools reopen about two weeks after the Spring Festival.
		earliest = NewDate(s.Year+1, 2, 17)
		if !holidaysKnown(s.Year + 1) {
			earliest += 5
		}
		for d, h := range holidaysOf(s.Year + 1) {
			if h.off && h.name == "春节" {
				earliest = max(earliest, d+6)
			}
		}
	case 3:
		earliest = NewDate(s.Year+1, 7, 1)
	}
	return (earliest + 6).Monday()
}

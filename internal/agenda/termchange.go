package agenda

import (
	"maps"
	"slices"

	"kebiao/internal/entity"
	"kebiao/internal/termfile"
	"kebiao/schedule"
)

// These functions change a copy of a term, which the caller then puts.

// EnterDays adds the given days off and make-up days to the term's calendar.
func EnterDays(term *entity.Term, given termfile.Settings) {
	days := calendarOf(given)
	// A day that has another's lessons keeps them when its own are moved away.
	maps.DeleteFunc(days, func(day schedule.Date, teaching *schedule.Date) bool {
		return teaching == nil && term.Calendar[day] != nil && !slices.Contains(given.Off, day)
	})
	term.MapDays(days)
}

// ForgetDays makes ordinary days of those that [EnterDays] would change.
func ForgetDays(term *entity.Term, given termfile.Settings) {
	for day := range calendarOf(given) {
		delete(term.Calendar, day)
	}
}

func calendarOf(given termfile.Settings) map[schedule.Date]*schedule.Date {
	days := map[schedule.Date]*schedule.Date{}
	for _, day := range slices.AppendSeq(slices.Clone(given.Off), maps.Values(given.Makeups)) {
		days[day] = nil
	}
	// These come last, since two days may swap their lessons.
	for day, follows := range given.Makeups {
		days[day] = &follows
	}
	return days
}

// ReplaceBells makes the given bells the term's usual ones. What was in doubt about the former goes with them.
func ReplaceBells(term *entity.Term, given termfile.Settings) {
	term.CorrectBells(given.Bells)
	kept := matches(term.Review, func(item schedule.ReviewItem) bool {
		// A doubt about the order may be a named table's, and those stay.
		return item.Code != termfile.CodeBellSeason && (item.Code != termfile.CodeBellOrder || len(term.Timetables) > 0)
	})
	term.Origin.Bells, term.Review = schedule.FromFlag, slices.Concat(kept, given.BellReview)
}

// KeepBells saves the given periods as a named table, to which the term can switch.
func KeepBells(term *entity.Term, name string, given termfile.Settings) {
	term.SetTimetable(entity.Timetable{Name: name, Periods: term.WithNamedPeriods(entity.PeriodsOf(given.Bells.Periods))})
	term.Review = slices.Concat(term.Review, given.BellReview)
}

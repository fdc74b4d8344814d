package diff

import (
	"maps"
	"slices"
	"strconv"

	"kebiao/internal/notation"
	"kebiao/internal/roster"
	"kebiao/schedule"
)

// compareAligned puts the two timetables on one calendar, unless each knows its own.
func compareAligned(before, after roster.Entry) (best Comparison, err error) {
	a, b := before.Schedule, after.Schedule
	if roster.KnowsStart(a) && roster.KnowsStart(b) {
		return compare(before, after, [2]schedule.Date{a.Term.Start, b.Term.Start})
	}
	for i, start := range possibleStarts(a, b) {
		result, err := compare(before, after, [2]schedule.Date{start, start})
		if err != nil {
			return best, err
		}
		if i == 0 || len(result.Changes) < len(best.Changes) {
			best = result
		}
	}
	if roster.KnowsStart(a) || roster.KnowsStart(b) {
		best.skip(AspectStart)
	}
	return best, nil
}

// possibleStarts lists the starts that two timetables may share, the likeliest first.
func possibleStarts(a, b *schedule.Schedule) []schedule.Date {
	if roster.KnowsStart(b) || roster.OnlyDates(b) && !roster.KnowsStart(a) {
		a, b = b, a
	}
	switch {
	case roster.OnlyDates(a) && roster.OnlyDates(b):
		return []schedule.Date{min(a.Term.Start, b.Term.Start)}
	case !roster.OnlyDates(a):
		return []schedule.Date{a.Term.Start}
	}
	// One has dates and no weeks, the other weeks and no dates: their first lessons are probably the same one.
	first := notation.MaxWeek
	for _, m := range b.Meetings {
		first = slices.Min(append([]int{first}, m.Weeks.In(b.Term.Weeks)...))
	}
	likeliest := a.Term.Start - schedule.Date(7*(first-1))
	return []schedule.Date{likeliest, likeliest - 7, likeliest + 7, likeliest - 14, likeliest + 14, b.Term.Start}
}

func (c *comparer) compareTerms() {
	a, b := c.before.Schedule, c.after.Schedule
	changed := func(kind Kind, name, from, to string) {
		if from != to {
			c.add(Change{Kind: kind, Subject: OfTerm, Name: name, From: from, To: to})
		}
	}
	if from, to := printedSemester(a), printedSemester(b); from != to && from != "" && to != "" {
		changed(Semester, "", a.Meta.Semester, b.Meta.Semester)
	}
	changed(TermStart, "", a.Term.Start.String(), b.Term.Start.String())
	if statesLength(a) && statesLength(b) && (!c.byDate || c.sameFormat()) {
		changed(TermWeeks, "", strconv.Itoa(a.Term.Weeks), strconv.Itoa(b.Term.Weeks))
	}
	c.shareLength()
	if c.byDate {
		return
	}
	days := slices.AppendSeq(slices.Collect(maps.Keys(a.Term.Calendar)), maps.Keys(b.Term.Calendar))
	// Only a data file says whether it keeps the holidays.
	if c.before.IsData && c.after.IsData {
		for _, item := range slices.Concat(a.Review, b.Review) {
			if item.Code == schedule.CodeHolidays {
				days = append(days, item.Dates...)
			}
		}
	}
	slices.Sort(days)
	for _, day := range slices.Compact(days) {
		changed(Day, day.String(), follows(a.Term, day), follows(b.Term, day))
	}
}

// dayOff stands in a change of kind Day for a day without lessons.
const dayOff = "off"

// follows returns the date whose lessons a day has, or dayOff, or nothing for an ordinary day.
func follows(term schedule.Term, day schedule.Date) string {
	switch teaching, mapped := term.Calendar[day]; {
	case !mapped && (term.Holidays != schedule.MainlandHolidays || schedule.HolidayOn(day) == ""):
		return ""
	case teaching == 0:
		return dayOff
	default:
		return teaching.String()
	}
}

func printedSemester(s *schedule.Schedule) string {
	if semester, _, end := notation.FindSemester(notation.Fold(s.Meta.Semester)); end > 0 {
		return semester.String()
	}
	return ""
}

// statesLength reports whether the term's length is a fact that some lesson depends on.
// Otherwise it is only the last week named, whose change is told with the lessons.
func statesLength(s *schedule.Schedule) bool {
	return s.Term.Origin.Weeks != schedule.FromEstimate && slices.ContainsFunc(s.Meetings, func(m schedule.Meeting) bool { return m.OpenEnded() })
}

// shareLength replaces an estimated length with the other timetable's.
func (c *comparer) shareLength() {
	a, b := &c.before.Schedule.Term, &c.after.Schedule.Term
	switch guessA, guessB := a.Origin.Weeks == schedule.FromEstimate, b.Origin.Weeks == schedule.FromEstimate; {
	case guessA && guessB:
		a.Weeks = max(a.Weeks, b.Weeks)
		b.Weeks = a.Weeks
	case guessA:
		a.Weeks = b.Weeks
		c.skip(AspectLength)
	case guessB:
		b.Weeks = a.Weeks
		c.skip(AspectLength)
	}
}

// compareBells lists the periods that both timetables give a time for, and not the same one.
func (c *comparer) compareBells() {
	for _, a := range c.before.Schedule.Bells.Periods {
		for _, b := range c.after.Schedule.Bells.Periods {
			starts := !a.StartEstimated && !b.StartEstimated && a.Start != b.Start
			ends := !a.EndEstimated && !b.EndEstimated && a.End != b.End
			if a.Break || b.Break || a.Label() != b.Label() || !starts && !ends {
				continue
			}
			slot := roster.SlotOf(a)
			c.add(Change{Kind: Bells, Subject: OfTerm, Name: a.Label(), Old: &Detail{Slot: slot, Time: a.Span}, New: &Detail{Slot: slot, Time: b.Span}})
		}
	}
}

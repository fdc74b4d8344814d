package entity

import (
	"slices"

	"kebiao/internal/format/rules"
	"kebiao/schedule"
)

// IsAboutWeekNumbers reports whether an item says that a file's dates are certain and its week numbers assumed.
func IsAboutWeekNumbers(item schedule.ReviewItem) bool { return item.Code == rules.CodeWeekNumbers }

// AssumesWeekNumbers reports whether the term came from a file that knows only dates, such as a calendar.
func (t *Term) AssumesWeekNumbers() bool { return slices.ContainsFunc(t.Review, IsAboutWeekNumbers) }

// MoveStart is [Term.MoveStart], on a copy that the caller will put, followed by [Book.KeepDates] and [Book.moveEventsByWeek].
func (b *Book) MoveStart(t *Term, weekOne schedule.Date) {
	if weekOne == t.WeekOne {
		return
	}
	was := Copy(t)
	t.MoveStart(weekOne)
	if was.AssumesWeekNumbers() {
		t.EndDate = was.EndDate
	}
	b.KeepDates(was, t)
	b.moveEventsByWeek(was, t)
}

// codeEstimatedDay marks an event whose date comes from its week and an estimated start.
const codeEstimatedDay = "unsure-weeks"

// moveEventsByWeek keeps in their teaching weeks the events that a file gave by week, after the term's start was corrected.
// One that does not lie in that week of this term is another term's, or was moved by the user.
func (b *Book) moveEventsByWeek(was, now *Term) {
	days := now.WeekOne - was.WeekOne
	for _, e := range All[*Event](b) {
		if days == 0 || e.Week == 0 || was.Weeks().WeekOf(e.Day(b)) != e.Week || e.TermID != "" && e.TermID != was.ID {
			continue
		}
		e = Copy(e)
		if zone := e.zone(b); e.exact() {
			e.Start, e.End = e.Start.In(zone).AddDate(0, 0, int(days)), e.End.In(zone).AddDate(0, 0, int(days))
		} else {
			e.Date += days
		}
		if e.EndDate != 0 {
			e.EndDate += days
		}
		e.Review = slices.DeleteFunc(e.Review, func(item schedule.ReviewItem) bool { return item.Code == codeEstimatedDay })
		b.Put(e)
	}
}

// KeepDates renumbers the weeks of a term's rules after its start was corrected, if their numbers were only assumed.
func (b *Book) KeepDates(was, now *Term) {
	if !was.AssumesWeekNumbers() || now.WeekOne == was.WeekOne {
		return
	}
	for _, c := range b.CoursesOf(was) {
		c = Copy(c)
		for i := range c.Rules {
			r := &c.Rules[i]
			s := schedule.Schedule{Term: now.Weeks(), Review: was.Review,
				Meetings: []schedule.Meeting{{Day: schedule.Weekday(r.Weekday), Weeks: r.weeks(), Dates: r.Dates, Topics: r.Topics}}}
			rules.KeepDates(&s, was.Weeks())
			r.Topics = s.Meetings[0].Topics
			r.setDays(&s.Meetings[0])
		}
		b.Put(c)
	}
	now.Review = slices.DeleteFunc(now.Review, IsAboutWeekNumbers)
}

// PinDates ends the assumption of a term's week numbers by giving its rules their dates, which no later start moves.
func (b *Book) PinDates(t *Term) {
	for _, c := range b.CoursesOf(t) {
		c = Copy(c)
		for i := range c.Rules {
			r := &c.Rules[i]
			if dates := TeachingDays(t.Weeks(), &schedule.Meeting{Day: schedule.Weekday(r.Weekday), Weeks: r.weeks(), Dates: r.Dates}); dates != nil {
				r.setDays(&schedule.Meeting{Dates: dates})
			}
		}
		b.Put(c)
	}
	t.Review = slices.DeleteFunc(t.Review, IsAboutWeekNumbers)
}

// TeachingDays returns a meeting's dates, whatever the days off.
func TeachingDays(term schedule.Term, m *schedule.Meeting) (days []schedule.Date) {
	if len(m.Dates) > 0 {
		return slices.Clone(m.Dates)
	}
	for _, week := range m.Weeks.In(term.Weeks) {
		days = append(days, term.DateOf(week, m.Day))
	}
	return days
}

package entity

import (
	"slices"

	"kebiao/internal/message"
	"kebiao/schedule"
)

// A Caveat is a reason for which a term's lessons may not be where they are shown.
type Caveat struct {
	// Code is a review code of package schedule, or of a doubt about the term's file.
	Code string
	Text message.Localized
}

// Caveats returns those that bear on the days from first to last.
func (b *Book) Caveats(t *Term, first, last schedule.Date) (caveats []Caveat) {
	// A term whose dates are estimates may reach further than it seems to.
	if !t.isNear(first) && !t.isNear(last) && (last < t.First() || t.EndDate < first) {
		return nil
	}
	courses := slices.DeleteFunc(b.CoursesOf(t), func(c *Course) bool { return !c.Taken() })
	anyRule := func(is func(Rule) bool) bool {
		return slices.ContainsFunc(courses, func(c *Course) bool { return slices.ContainsFunc(c.Rules, is) })
	}
	weekly := anyRule(func(r Rule) bool { return len(r.Dates) == 0 })
	if t.Origin.Start == schedule.FromEstimate && weekly {
		caveats = append(caveats, Caveat{schedule.CodeTermStart, message.CaveatStart.With(t.Title, t.WeekOne)})
	}
	if t.Origin.Weeks == schedule.FromEstimate && last > t.EndDate-calendarMargin && anyRule(func(r Rule) bool { return r.Repeat != "" }) {
		caveats = append(caveats, Caveat{schedule.CodeTermWeeks, message.CaveatWeeks.With(t.Title, t.Weeks().Weeks)})
	}
	if last < t.First() || t.EndDate < first {
		return caveats
	}
	for _, item := range t.Review {
		caveats = append(caveats, Caveat{item.Code, message.About.With(t.Title, item.Message)})
	}
	if weekly {
		caveats = append(caveats, t.holidayCaveats(first, last)...)
	}
	return caveats
}

// holidayCaveats has a schedule with one weekly lesson say what it assumed.
func (t *Term) holidayCaveats(first, last schedule.Date) (caveats []Caveat) {
	probe := schedule.Schedule{Term: t.model(), Meetings: []schedule.Meeting{{Day: schedule.Monday, Slot: schedule.Slot{Time: schedule.Span{End: 1}}}}}
	probe.Term.Weeks = min(probe.Term.Weeks, probe.Term.WeekOf(last))
	if t.Holidays != schedule.MainlandHolidays || probe.Settle() != nil {
		return nil
	}
	for _, item := range probe.Review {
		if item.Code == schedule.CodeMakeupDay && first <= item.Dates[0] && item.Dates[0] <= last {
			caveats = append(caveats, Caveat{item.Code, message.CaveatMakeup.With(item.Dates[0])})
		} else if item.Code == schedule.CodeHolidayData {
			caveats = append(caveats, Caveat{item.Code, message.CaveatHolidays.With()})
		}
	}
	return caveats
}

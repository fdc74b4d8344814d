package agenda

import (
	"maps"
	"slices"

	"kebiao/export"
	"kebiao/internal/entity"
	"kebiao/internal/format/dayplan"
	"kebiao/internal/format/rules"
	"kebiao/internal/message"
	"kebiao/schedule"
)

// fit returns the schedule settled with the saved term's start, length and bells, where those are better known than its own.
func (d *Draft) fit(original *schedule.Schedule, saved *entity.Term) (*schedule.Schedule, error) {
	if saved == nil {
		return original, nil
	}
	s := original.Clone()
	s.Term.SundayFirst = s.Term.SundayFirst || saved.SundayFirst
	if s.Term.Timezone == schedule.DefaultTimezone {
		s.Term.Timezone = saved.Timezone
	}
	if slices.ContainsFunc(s.Review, entity.IsAboutWeekNumbers) {
		renumber(s, original.Term, saved)
	} else {
		d.fitStart(&s.Term, saved)
	}
	if isFromApp(s.Meta) && s.Original == nil && saved.Holidays == schedule.MainlandHolidays {
		keepDaysOffToItself(s, saved)
	}
	if holds(saved.Origin.Weeks, s.Term.Origin.Weeks) {
		s.Term.Weeks, s.Term.Origin.Weeks = saved.Weeks().Weeks, saved.Origin.Weeks
	}
	d.fitBells(s, saved)
	return s, s.Settle()
}

func (d *Draft) fitBells(s *schedule.Schedule, saved *entity.Term) {
	read := entity.PeriodsOf(s.Bells.Periods)
	// A file that gives clock times has no table to speak of.
	if len(read) == 0 {
		s.Term.Origin.Bells = schedule.FromEstimate
	}
	if numbersAreInferred(s) && saved.Origin.Bells != schedule.FromEstimate && len(saved.Periods) > 0 && saved.Document.SourceFormat != s.Meta.SourceFormat {
		// Its third period need not be the school's, so only the times count.
		bells := saved.Bells()
		for i, m := range s.Meetings {
			s.Meetings[i].Slot = rules.SlotAt(bells, extent(s, m))
		}
		s.Bells, s.Term.Origin.Bells = bells, saved.Origin.Bells
		return
	}
	if !holds(saved.Origin.Bells, s.Term.Origin.Bells) || len(saved.Periods) == 0 {
		return
	}
	if file, kept, differ := entity.FirstDifference(read, saved.Periods); differ {
		d.Warn(message.KeptBells.With(kept.Text(), file.Text()))
	}
	s.Bells, s.Term.Origin.Bells = saved.BellsCompletedBy(read), saved.Origin.Bells
}

// numbersAreInferred is false for a file with bell switches, which need its numbers.
func numbersAreInferred(s *schedule.Schedule) bool {
	return len(s.Bells.Switches) == 0 && slices.ContainsFunc(s.Review, func(item schedule.ReviewItem) bool { return item.Code == dayplan.CodePeriodNumbering })
}

// holds reports whether a saved fact stands against one that was read.
func holds(saved, read schedule.Origin) bool {
	return entity.Outranks(saved, read) || read == schedule.FromEstimate
}

func (d *Draft) fitStart(read *schedule.Term, saved *entity.Term) {
	if !holds(saved.Origin.Start, read.Origin.Start) {
		return
	}
	if read.Origin.Start != schedule.FromEstimate && read.Start != saved.WeekOne {
		d.Warn(message.KeptStart.With(saved.WeekOne, read.Start))
	}
	read.Start, read.Origin.Start = saved.WeekOne, saved.Origin.Start
	if saved.AssumesWeekNumbers() {
		read.Origin.Start = schedule.FromEstimate
	}
}

// renumber gives the saved term's weeks to a file that knows only dates, such as a calendar.
func renumber(s *schedule.Schedule, read schedule.Term, saved *entity.Term) {
	s.Term.Start, s.Term.Origin.Start = saved.WeekOne, saved.Origin.Start
	rules.KeepDates(s, read)
	s.Review = append(slices.DeleteFunc(s.Review, entity.IsAboutWeekNumbers), matches(saved.Review, entity.IsAboutWeekNumbers)...)
	if saved.Origin.Start == schedule.FromEstimate {
		// Correcting the estimate must not move them.
		for i := range s.Meetings {
			s.Meetings[i].Dates = entity.TeachingDays(s.Term, &s.Meetings[i])
		}
	}
}

func isFromApp(m schedule.Meta) bool {
	_, known := export.Lookup(m.SourceFormat)
	return known && m.Layout == ""
}

// keepDaysOffToItself works the days off of another app's file into its own
// meetings. They are only inferred from those, and say nothing of the term's other courses.
func keepDaysOffToItself(s *schedule.Schedule, saved *entity.Term) {
	madeUp := slices.Collect(maps.Values(s.Term.Calendar))
	isOwnDayOff := func(day schedule.Date) bool {
		teaching, mapped := s.Term.Calendar[day]
		_, known := saved.Calendar[day]
		return mapped && teaching == 0 && !known && !slices.Contains(madeUp, day)
	}
	isHeldOnHoliday := func(day schedule.Date) bool {
		return s.Term.Holidays == schedule.NoHolidays && schedule.HolidayOn(day) != ""
	}
	for i := range s.Meetings {
		m := &s.Meetings[i]
		all := entity.TeachingDays(s.Term, m)
		held := slices.DeleteFunc(slices.Clone(all), isOwnDayOff)
		switch {
		case len(held) == 0:
		case len(m.Dates) > 0 || slices.ContainsFunc(held, isHeldOnHoliday):
			m.Dates = held
		case len(held) < len(all):
			m.Weeks = schedule.Weeks{}
			for _, day := range held {
				m.Weeks.List = append(m.Weeks.List, s.Term.WeekOf(day))
			}
		}
	}
	maps.DeleteFunc(s.Term.Calendar, func(day, _ schedule.Date) bool { return isOwnDayOff(day) })
	s.Term.Holidays = schedule.MainlandHolidays
}

package agenda

import (
	"cmp"
	"slices"

	"kebiao/internal/entity"
	"kebiao/schedule"
)

// mergeTerm takes the dates and bells of a term that was fitted, and keeps the rest.
func (d *Draft) mergeTerm(saved, read *entity.Term, file *schedule.Schedule) *entity.Term {
	// A term that ends before its courses do was cut short on purpose.
	cutShort := slices.ContainsFunc(d.CoursesOf(saved), func(c *entity.Course) bool { return c.Outlasts(saved) })
	t := entity.Copy(saved)
	d.MoveStart(t, read.WeekOne)
	if t.AssumesWeekNumbers() && read.Origin.Start == schedule.FromEstimate {
		d.PinDates(t)
	}
	t.SetSundayFirst(read.SundayFirst)
	switch {
	case statesLength(file) && !entity.Outranks(saved.Origin.Weeks, file.Term.Origin.Weeks):
		t.Origin.Weeks = file.Term.Origin.Weeks
		if read.Weeks().Weeks != t.Weeks().Weeks {
			t.EndDate = read.EndDate
		}
	case read.Weeks().Weeks > t.Weeks().Weeks && !cutShort:
		t.EndDate = read.EndDate
	}
	t.Timezone, t.Origin.Bells = read.Timezone, keptOrigin(saved.Origin.Bells, read.Origin.Bells)
	t.Origin.Start = keptOrigin(saved.Origin.Start, read.Origin.Start)
	// A first week that was only assumed is no better than an estimate.
	if read.Origin.Start == schedule.FromEstimate {
		t.Origin.Start = schedule.FromEstimate
	}
	t.AdoptBells(read)
	t.MapDays(read.Calendar)
	if !isTimetable(file) {
		return t
	}
	// Skipping the holidays is the default, which says nothing against the user's
	// choice. An app's file made no choice: it merely lists the days on which there are lessons.
	if read.Holidays == schedule.NoHolidays || isFromApp(schedule.Meta(saved.Document)) && !isFromApp(schedule.Meta(read.Document)) {
		t.Holidays = read.Holidays
	}
	t.Document = mergeHeading(t.Document, read.Document)
	return t
}

// statesLength reports whether a file's length is the term's. Otherwise it is an estimate, or just the last week of the file's own courses.
func statesLength(s *schedule.Schedule) bool {
	origin := s.Term.Origin.Weeks
	return entity.Outranks(origin, schedule.FromDocument) || origin != schedule.FromEstimate && slices.ContainsFunc(s.Meetings, func(m schedule.Meeting) bool { return m.OpenEnded() })
}

func keptOrigin(saved, read schedule.Origin) schedule.Origin {
	if entity.Outranks(saved, read) {
		return saved
	}
	return read
}

// mergeHeading keeps the owner and the semester where a later file, such as a screenshot, leaves them out.
func mergeHeading(saved, read entity.Document) entity.Document {
	if isFromApp(schedule.Meta(read)) && !isFromApp(schedule.Meta(saved)) {
		return saved
	}
	read.Semester, read.Grade, read.Major = cmp.Or(read.Semester, saved.Semester), cmp.Or(read.Grade, saved.Grade), cmp.Or(read.Major, saved.Major)
	read.Class, read.Owner, read.Group = cmp.Or(read.Class, saved.Class), cmp.Or(read.Owner, saved.Owner), cmp.Or(read.Group, saved.Group)
	return read
}

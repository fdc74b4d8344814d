package agenda

import (
	"maps"
	"slices"

	"kebiao/export"
	"kebiao/internal/entity"
	"kebiao/internal/pipeline"
	"kebiao/schedule"
)

// An appFile is a saved term as it comes back from a phone or a screen.
//
// Those formats lose campuses, exams, the weeks of holidays and the numbers of
// periods, so the file is compared with the term's own export, not with the
// term: only what differs from that was changed in the app.
type appFile struct {
	format export.Format
	saved  *schedule.Schedule
	// sent is saved as that format holds it, and read is the file.
	sent, read *schedule.Schedule
}

// completeAppFile returns a document with all that its format lost put back, and the IDs
// of the saved courses that it leaves as they are. Any other document is returned as it is, with no IDs.
func (d *Draft) completeAppFile(doc Document, term *entity.Term) (complete *schedule.Schedule, intact map[string]bool) {
	name := doc.Schedule.Meta.SourceFormat
	isLossy := isFromApp(doc.Schedule.Meta) && slices.Contains([]string{"classisland", "cses", "wakeup", "csv", "shiguang"}, name)
	// A term that came from the app has nothing to lose, and takes its dates and bells from there.
	if !isLossy || term == nil || doc.Mode != "" || term.Document.SourceFormat == name {
		return doc.Schedule, nil
	}
	var f appFile
	f.format, _ = export.Lookup(name)
	if f.saved, _ = d.Schedule(term); f.saved == nil {
		return doc.Schedule, nil
	}
	f.sent, f.read = f.exported(f.saved), f.inSavedTerm(doc.Schedule)
	sent, read := lessonsByCourse(f.sent), lessonsByCourse(f.read)
	if !mostlyAtSameTimes(sent, read) {
		return doc.Schedule, nil
	}
	changed := differingCourses(sent, read)
	for _, u := range f.read.Unscheduled {
		changed[courseKey(u.Name)] = true
	}
	complete = f.rebuild(changed, nil)
	// Where editing the saved meetings does not give the file's lessons, the course is made anew from those.
	if missed := differingCourses(lessonsByCourse(f.exported(complete)), read); len(missed) > 0 {
		complete = f.rebuild(changed, missed)
	}
	complete.Meta = doc.Schedule.Meta
	if complete.Settle() != nil {
		return doc.Schedule, nil
	}
	intact = map[string]bool{}
	for _, c := range d.CoursesOf(term) {
		intact[c.ID] = !changed[courseKey(c.Title)]
	}
	return complete, intact
}

// exported returns nil for a schedule that the format cannot hold at all.
func (f appFile) exported(s *schedule.Schedule) *schedule.Schedule {
	if s.Settle() != nil {
		return nil
	}
	back, err := pipeline.ReadBack(s, f.format)
	if err != nil {
		return nil
	}
	return f.inSavedTerm(back)
}

// inSavedTerm returns a copy with the saved start, length and bells in place of estimated ones.
func (f appFile) inSavedTerm(file *schedule.Schedule) *schedule.Schedule {
	s := *file
	if s.Term.Origin.Start == schedule.FromEstimate {
		s.Term.Start = f.saved.Term.Start
	}
	if s.Term.Origin.Weeks == schedule.FromEstimate {
		s.Term.Weeks = f.saved.Term.Weeks
	}
	if s.Term.Origin.Bells == schedule.FromEstimate {
		s.Bells = f.saved.Bells
		s.Bells.Periods = slices.Clone(s.Bells.Periods)
		for _, m := range s.Meetings {
			s.Bells.Estimate([]schedule.Slot{m.Slot}, schedule.DayParts{})
		}
	}
	return &s
}

// rebuild returns the saved term with the changed courses edited as the file has them, and the replaced ones made from its lessons.
func (f appFile) rebuild(changed, replaced map[string]bool) *schedule.Schedule {
	s := *f.saved
	s.Bells.Periods, s.Events = slices.Clone(s.Bells.Periods), slices.Clone(s.Events)
	s.Meetings = matches(s.Meetings, func(m schedule.Meeting) bool { return !changed[courseKey(m.Name)] })
	s.Unscheduled = slices.Concat(s.Unscheduled, f.read.Unscheduled)
	for _, course := range slices.Sorted(maps.Keys(changed)) {
		if replaced[course] {
			s.Meetings = f.withLessonsOf(course, s.Meetings)
		} else {
			s.Meetings = append(s.Meetings, f.edited(course)...)
		}
	}
	isListed := func(id string) bool {
		return slices.ContainsFunc(s.Meetings, func(m schedule.Meeting) bool { return m.ID == id })
	}
	s.Exceptions = matches(s.Exceptions, func(e schedule.Exception) bool { return isListed(e.Meeting) })
	s.Review = matches(s.Review, func(item schedule.ReviewItem) bool { return isListed(item.Meeting) })
	for _, item := range f.read.Review {
		if !isListed(item.Meeting) {
			item.Meeting = ""
		}
		if item.Kind == schedule.Doubt && !item.Derived() {
			s.Review = append(s.Review, item)
		}
	}
	return &s
}

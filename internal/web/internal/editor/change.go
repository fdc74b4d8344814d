package editor

import (
	"errors"
	"slices"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/internal/termfile"
	"kebiao/schedule"
)

// A Change saves a form. With an empty target it adds a meeting.
type Change struct {
	Target Target `json:"target"`
	Form   Form   `json:"form"`
	// Resolves is the key of a doubt whose text the new meeting accounts for.
	Resolves string `json:"resolves,omitempty"`
}

func (t *Timetable) change(c Change) (m *schedule.Meeting, err error) {
	switch {
	case c.Target.Once:
		return t.changeOnce(c)
	case c.Target.Meeting != "":
		m, err = t.meeting(c.Target.Meeting)
	case c.Target.Unscheduled != 0:
		var u schedule.Unscheduled
		u, err = t.takeUnscheduled(c.Target.Unscheduled)
		m = t.add(meetingOf(u))
	default:
		m = t.add(schedule.Meeting{})
		if at := t.findItem(c.Resolves); at >= 0 {
			m.Source = t.Review[at].Source
			t.Review = slices.Delete(t.Review, at, at+1)
		}
	}
	if err != nil {
		return nil, err
	}
	if err := t.fill(m, c.Form); err != nil {
		return nil, err
	}
	// The form shows every field, so saving it answers the doubts about the meeting.
	t.Review = slices.DeleteFunc(t.Review, func(r schedule.ReviewItem) bool { return r.Kind == schedule.Doubt && m.ID != "" && r.Meeting == m.ID })
	return m, nil
}

func (t *Timetable) fill(m *schedule.Meeting, f Form) error {
	textErr := f.tidy()
	slot, slotErr := f.slot(t.Bells, m.Slot)
	var weeksErr, dayErr error
	shown := formOf(m)
	if f.Weeks != shown.Weeks {
		if m.Weeks, weeksErr = schedule.ParseWeeks(f.Weeks); weeksErr != nil {
			weeksErr = inField("weeks", message.EditBadWeeks.With())
		}
		m.Dates = nil
	}
	if f.Day < int(schedule.Monday) || f.Day > int(schedule.Sunday) {
		dayErr = inField("day", message.EditNoDay.With())
	}
	if err := errors.Join(textErr, dayErr, slotErr, weeksErr); err != nil {
		return err
	}
	// A field that was left alone keeps what the form cannot show, such as line breaks.
	if f.Name != shown.Name {
		m.Course = t.renamed(m.Course, f.Name)
	}
	if f.Location != shown.Location {
		m.Location, m.LocationRaw = f.Location, ""
	}
	if f.Teacher != shown.Teacher {
		m.Teacher = f.Teacher
	}
	if f.Note != shown.Note {
		m.Note = f.Note
	}
	if day := schedule.Weekday(f.Day); day != m.Day || !sameSlot(slot, m.Slot) {
		t.reschedule(m, day, slot)
	}
	return nil
}

// renamed returns the course of a meeting whose name is corrected: the one that
// has the name already, else its own if it is the only meeting, else a new one.
func (t *Timetable) renamed(course schedule.Course, name string) schedule.Course {
	parts := map[string]int{}
	for _, other := range t.courses() {
		if other.Name == name {
			return other
		}
		parts[other.CourseID]++
	}
	if course.Name = name; course.CourseID != "" && parts[course.CourseID] == 1 {
		return course
	}
	for course.CourseID = digest(t.Term.ID, name); parts[course.CourseID] > 0; {
		course.CourseID = digest(course.CourseID)
	}
	return course
}

func (t *Timetable) courses() (courses []schedule.Course) {
	for _, m := range t.Meetings {
		courses = append(courses, m.Course)
	}
	for _, u := range t.Unscheduled {
		courses = append(courses, u.Course)
	}
	return courses
}

func (t *Timetable) changeOnce(c Change) (*schedule.Meeting, error) {
	l, err := t.lesson(c.Target)
	if err != nil {
		return nil, err
	}
	f := c.Form
	f.Name = formOfLesson(&l).Name
	textErr := f.tidy()
	slot, slotErr := f.slot(t.Bells, l.Slot)
	date, dateErr := termfile.ParseDate(f.Date)
	if week := t.Term.WeekOf(date); dateErr == nil && date != l.Date && (week < 1 || week > notation.MaxWeek) {
		dateErr = message.EditOutsideTerm.With(t.Term.Start)
	}
	if err := errors.Join(textErr, inField("date", dateErr), slotErr); err != nil {
		return nil, err
	}
	// What is the same as in other weeks goes on following them.
	own := func(typed, shown, former, usual string) string {
		switch typed {
		case oneLine(shown):
			return former
		case oneLine(usual):
			return ""
		}
		return typed
	}
	t.alter(l, func(e *schedule.Exception) {
		e.MoveTo, e.Slot, e.Note = date, slot, f.Note
		e.Location = own(f.Location, l.Location, e.Location, l.Meeting.Location)
		e.Teacher = own(f.Teacher, l.Teacher, e.Teacher, l.Meeting.Teacher)
	})
	return l.Meeting, nil
}

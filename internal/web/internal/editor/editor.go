// Package editor shows a schedule as a board of days and periods, and applies
// the changes that are made on it. Its types are the page's JSON.
package editor

import (
	"errors"
	"slices"

	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/schedule"
)

// A Timetable is a settled schedule under review.
type Timetable struct {
	*schedule.Schedule
	// Accepted holds the keys of confirmed clashes, which settling would otherwise raise again.
	Accepted []string
}

// An Edit is one change. Exactly one of its fields is set.
type Edit struct {
	Move    *Move      `json:"move,omitempty"`
	Place   *Placement `json:"place,omitempty"`
	Lesson  *Change    `json:"lesson,omitempty"`
	Delete  *Target    `json:"delete,omitempty"`
	Restore *Target    `json:"restore,omitempty"`
	// Confirm is the key of a doubt that was checked and is right as read.
	Confirm string     `json:"confirm,omitempty"`
	Term    *TermForm  `json:"term,omitempty"`
	Bells   *BellsForm `json:"bells,omitempty"`
}

// A Target names a meeting, one of its lessons, or a course with no slot.
type Target struct {
	Meeting string `json:"meeting,omitempty"`
	// Date is the day on which the lesson that was picked was first due.
	Date schedule.Date `json:"date,omitzero"`
	// Once limits the change to that lesson.
	Once bool `json:"once,omitempty"`
	// Unscheduled counts the courses with no slot from 1.
	Unscheduled int `json:"unscheduled,omitempty"`
}

// A FieldError is a fault in one field of a form.
type FieldError struct {
	Field string
	Err   error
}

func (e *FieldError) Error() string { return e.Field + ": " + e.Err.Error() }

func (e *FieldError) Unwrap() error { return e.Err }

func inField(field string, err error) error {
	if err == nil {
		return nil
	}
	return &FieldError{field, err}
}

func errGone() error { return message.EditGone.With() }

// Semester returns the key under which answers about the term are saved.
func (t Timetable) Semester() string { return pipeline.SemesterOf(t.Schedule, t.Term.Start) }

// Apply returns the changed timetable, and the meeting that the edit leaves in view, if any. It leaves t as it is.
func (t Timetable) Apply(e Edit, today schedule.Date) (changed Timetable, meeting string, err error) {
	before := t
	t.Schedule, t.Accepted = t.Clone(), slices.Clone(t.Accepted)
	var touched *schedule.Meeting
	switch {
	case e.Move != nil:
		touched, err = t.move(*e.Move)
	case e.Place != nil:
		touched, err = t.place(*e.Place)
	case e.Lesson != nil:
		touched, err = t.change(*e.Lesson)
	case e.Delete != nil:
		err = t.delete(*e.Delete)
	case e.Restore != nil:
		touched, err = t.meeting(e.Restore.Meeting)
		t.dropException(*e.Restore)
	case e.Confirm != "":
		err = t.confirm(e.Confirm)
	case e.Term != nil:
		err = t.setTerm(*e.Term, today)
	case e.Bells != nil:
		err = t.setBells(*e.Bells)
	default:
		err = errors.New("the edit is empty")
	}
	if err == nil {
		err = t.Settle()
	}
	if err == nil && touched != nil {
		meeting, err = touched.ID, t.keepHeld(touched, before)
	}
	return t, meeting, err
}

// keepHeld gives dates to a meeting that an edit has put only on holidays or make-up days,
// where a weekly rule does not hold and it would be missing from the calendar.
func (t *Timetable) keepHeld(m *schedule.Meeting, before Timetable) error {
	if _, err := before.meeting(m.ID); m.Group != "" || t.holds(m.ID) || err == nil && !before.holds(m.ID) ||
		slices.ContainsFunc(t.Exceptions, func(e schedule.Exception) bool { return e.Meeting == m.ID }) {
		return nil
	}
	if len(m.Dates) == 0 {
		for _, week := range m.Weeks.In(t.Term.Weeks) {
			m.Dates = append(m.Dates, t.Term.DateOf(week, m.Day))
		}
	}
	if err := t.Settle(); err != nil || t.holds(m.ID) {
		return err
	}
	return message.EditNeverHeld.With()
}

func (t Timetable) holds(meeting string) bool {
	x, err := t.Expand()
	return err == nil && slices.ContainsFunc(x.Lessons, func(l schedule.Lesson) bool { return l.Meeting.ID == meeting })
}

func (t *Timetable) meeting(id string) (*schedule.Meeting, error) {
	at := slices.IndexFunc(t.Meetings, func(m schedule.Meeting) bool { return m.ID == id })
	if at < 0 {
		return nil, errGone()
	}
	return &t.Meetings[at], nil
}

// lesson returns the lesson that a target picks, as it is held now.
func (t *Timetable) lesson(target Target) (schedule.Lesson, error) {
	x, err := t.Expand()
	if err != nil {
		return schedule.Lesson{}, err
	}
	at := slices.IndexFunc(x.Lessons, func(l schedule.Lesson) bool { return l.Meeting.ID == target.Meeting && l.Original == target.Date })
	if at < 0 {
		return schedule.Lesson{}, errGone()
	}
	return x.Lessons[at], nil
}

// takeUnscheduled removes a course from those with no slot.
func (t *Timetable) takeUnscheduled(number int) (schedule.Unscheduled, error) {
	if number < 1 || number > len(t.Unscheduled) {
		return schedule.Unscheduled{}, errGone()
	}
	u := t.Unscheduled[number-1]
	t.Unscheduled = slices.Delete(t.Unscheduled, number-1, number)
	return u, nil
}

func (t *Timetable) dropException(target Target) {
	t.Exceptions = slices.DeleteFunc(t.Exceptions, func(e schedule.Exception) bool { return e.Meeting == target.Meeting && e.Date == target.Date })
}

// alter changes one lesson. An exception that no longer changes anything is dropped.
func (t *Timetable) alter(l schedule.Lesson, change func(*schedule.Exception)) {
	e := schedule.Exception{Meeting: l.Meeting.ID, Date: l.Original}
	if l.Exception != nil {
		e = *l.Exception
	}
	if change(&e); e.MoveTo == e.Date {
		e.MoveTo = 0
	}
	if sameSlot(e.Slot, l.Meeting.Slot) {
		e.Slot = schedule.Slot{}
	}
	t.dropException(Target{Meeting: e.Meeting, Date: e.Date})
	if e.Cancelled || e.MoveTo != 0 || e.Label()+e.Location+e.Teacher+e.Note != "" {
		t.Exceptions = append(t.Exceptions, e)
	}
}

func sameSlot(a, b schedule.Slot) bool { return a.PeriodText() == b.PeriodText() && a.Time == b.Time }

func (t *Timetable) delete(target Target) error {
	if target.Unscheduled != 0 {
		_, err := t.takeUnscheduled(target.Unscheduled)
		return err
	}
	if target.Once {
		l, err := t.lesson(target)
		if err == nil {
			t.alter(l, func(e *schedule.Exception) {
				*e = schedule.Exception{Meeting: e.Meeting, Date: e.Date, Cancelled: true}
			})
		}
		return err
	}
	if _, err := t.meeting(target.Meeting); err != nil {
		return err
	}
	t.Meetings = slices.DeleteFunc(t.Meetings, func(m schedule.Meeting) bool { return m.ID == target.Meeting })
	t.Exceptions = slices.DeleteFunc(t.Exceptions, func(e schedule.Exception) bool { return e.Meeting == target.Meeting })
	t.Review = slices.DeleteFunc(t.Review, func(r schedule.ReviewItem) bool { return r.Concerns(target.Meeting) })
	return nil
}

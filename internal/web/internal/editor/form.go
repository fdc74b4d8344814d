package editor

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/internal/termfile"
	"kebiao/schedule"
)

// A Form is a lesson as it is typed.
type Form struct {
	Name     string `json:"name"`
	Teacher  string `json:"teacher"`
	Location string `json:"location"`
	// Day and Weeks are for a meeting, and Date is for one of its lessons.
	Day   int    `json:"day"`
	Weeks string `json:"weeks"`
	Date  string `json:"date"`
	// Start and End may stand for Periods, or override their bells.
	Periods string `json:"periods"`
	Start   string `json:"start"`
	End     string `json:"end"`
	Note    string `json:"note"`
}

// A Change saves a form. With an empty target it adds a meeting.
type Change struct {
	Target Target `json:"target"`
	Form   Form   `json:"form"`
	// Resolves is the key of a doubt whose text the new meeting accounts for.
	Resolves string `json:"resolves,omitempty"`
}

func formOf(m *schedule.Meeting) Form {
	f := Form{Name: oneLine(m.Name), Teacher: oneLine(m.Teacher), Location: oneLine(m.Location), Day: int(m.Day), Note: oneLine(m.Note)}
	if f.Weeks = m.Weeks.Label(); m.Weeks.String() == "" {
		f.Weeks = ""
	} else if m.Weeks.List != nil && !strings.HasSuffix(f.Weeks, ")") {
		f.Weeks = notation.Ranges(m.Weeks.List)
	}
	return f.at(m.Slot)
}

func formOfLesson(l *schedule.Lesson) Form {
	f := Form{Name: oneLine(l.Meeting.Name), Teacher: oneLine(l.Teacher), Location: oneLine(l.Location), Date: l.Date.String()}
	if l.Exception != nil {
		f.Note = oneLine(l.Exception.Note)
	}
	return f.at(l.Slot)
}

func (f Form) at(slot schedule.Slot) Form {
	if f.Periods = slot.PeriodName; len(slot.Periods) > 0 {
		f.Periods = notation.Ranges(slot.Periods)
	}
	if slot.Time != (schedule.Span{}) {
		f.Start, f.End = slot.Time.Start.String(), slot.Time.End.String()
	}
	return f
}

// oneLine is text as a field can hold it.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// The bounds on a field, in characters.
const (
	longestName = 200
	longestNote = 2000
)

// tidy trims the fields, and checks the ones that are free text.
func (f *Form) tidy() error {
	var faults []error
	for _, field := range []struct {
		name    string
		text    *string
		longest int
	}{
		{"name", &f.Name, longestName}, {"teacher", &f.Teacher, longestName}, {"location", &f.Location, longestName}, {"note", &f.Note, longestNote},
		{"weeks", &f.Weeks, longestName}, {"periods", &f.Periods, longestName}, {"start", &f.Start, longestName}, {"end", &f.End, longestName},
	} {
		if *field.text = oneLine(*field.text); utf8.RuneCountInString(*field.text) > field.longest {
			faults = append(faults, inField(field.name, message.EditTooLong.With(field.longest)))
		}
	}
	if f.Name == "" {
		faults = append(faults, inField("name", message.EditNoName.With()))
	}
	return errors.Join(faults...)
}

func (f Form) slot(bells schedule.Bells, former schedule.Slot) (slot schedule.Slot, err error) {
	periods, numbered := notation.ParsePeriods(f.Periods)
	switch {
	case f.Periods == "" && f.Start == "" && f.End == "":
		return slot, inField("periods", message.EditNoSlot.With())
	case numbered && !periods.Blocks:
		slot.Periods = periods.List
	case f.Periods == "" || f.Periods == former.PeriodName || slices.ContainsFunc(bells.Periods, func(p schedule.Period) bool { return p.Name == f.Periods }):
		slot.PeriodName = f.Periods
	default:
		return slot, inField("periods", message.EditBadPeriods.With(notation.MaxPeriod))
	}
	if f.Start != "" || f.End != "" {
		slot.Time, err = parseSpan(f.Start, f.End, "start", "end")
	}
	// Times that were left alone belong to the former periods, and would keep the lesson there.
	if was, is := former.PeriodText(), slot.PeriodText(); was != "" && is != "" && was != is && slot.Time == former.Time {
		slot.Time = schedule.Span{}
	}
	return slot, err
}

// parseSpan reads two times, and names the field of the one that is at fault.
func parseSpan(start, end, startField, endField string) (schedule.Span, error) {
	from, fromErr := parseClock(start)
	until, untilErr := parseClock(end)
	if fromErr == nil && untilErr == nil && until <= from {
		untilErr = message.EditEndsFirst.With()
	}
	return schedule.Span{Start: from, End: until}, errors.Join(inField(startField, fromErr), inField(endField, untilErr))
}

// parseClock also takes 0800 and 800, since a phone's number pad has no colon.
func parseClock(text string) (schedule.Clock, error) {
	text = strings.TrimSpace(string(notation.Fold(text)))
	if n := len(text); (n == 3 || n == 4) && !strings.ContainsFunc(text, func(r rune) bool { return !notation.IsDigit(r) }) {
		text = text[:n-2] + ":" + text[n-2:]
	}
	minutes, ok := notation.ParseClock(text)
	if !ok || schedule.Clock(minutes) >= day {
		return 0, message.EditBadClock.With()
	}
	return schedule.Clock(minutes), nil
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

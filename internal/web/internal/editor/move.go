package editor

import (
	"maps"
	"slices"

	"kebiao/schedule"
)

// A Move drags a card to other rows or another day, or changes its length.
type Move struct {
	Target Target `json:"target"`
	From   Place  `json:"from"`
	To     Place  `json:"to"`
}

// A Placement gives a slot to a course that has none.
type Placement struct {
	// Unscheduled counts those courses from 1.
	Unscheduled int   `json:"unscheduled"`
	To          Place `json:"to"`
}

func (t *Timetable) move(move Move) (*schedule.Meeting, error) {
	all := rowsOf(t.Schedule)
	m, err := t.meeting(move.Target.Meeting)
	if err != nil || !all.holds(move.From) || !all.holds(move.To) {
		return nil, errGone()
	}
	day := schedule.Weekday(move.To.Day)
	if move.Target.Date == 0 {
		t.reschedule(m, day, all.moved(m.Slot, move.From, move.To))
		return m, nil
	}
	l, err := t.lesson(move.Target)
	if err != nil {
		return nil, err
	}
	date, slot := t.Term.DateOf(t.Term.WeekOf(l.Date), day), all.moved(l.Slot, move.From, move.To)
	if move.Target.Once {
		t.alter(l, func(e *schedule.Exception) { e.MoveTo, e.Slot = date, slot })
		return m, nil
	}
	// The lesson that was dragged becomes the rule. A make-up day stands for the weekday that it follows.
	t.alter(l, func(e *schedule.Exception) { e.MoveTo, e.Slot = 0, schedule.Slot{} })
	t.reschedule(m, t.teachingDate(date).Weekday(), slot)
	return m, nil
}

// teachingDate returns the date whose lessons a day has.
func (t *Timetable) teachingDate(actual schedule.Date) schedule.Date {
	if teaching := t.Term.Calendar[actual]; teaching != 0 {
		return teaching
	}
	return actual
}

// actualDate returns the day on which a teaching date's lessons are given.
func (t *Timetable) actualDate(teaching schedule.Date) schedule.Date {
	if _, mapped := t.Term.Calendar[teaching]; mapped {
		for _, actual := range slices.Sorted(maps.Keys(t.Term.Calendar)) {
			if t.Term.Calendar[actual] == teaching {
				return actual
			}
		}
	}
	return teaching
}

// reschedule moves a meeting in all its weeks. It keeps its ID, and each change to a single lesson stays with its week.
func (t *Timetable) reschedule(m *schedule.Meeting, day schedule.Weekday, slot schedule.Slot) {
	inSameWeek := func(d schedule.Date) schedule.Date { return t.Term.DateOf(t.Term.WeekOf(d), day) }
	for i := range t.Exceptions {
		e := &t.Exceptions[i]
		if e.Meeting != m.ID {
			continue
		}
		// A lesson that was put at a time of its own stays there.
		if e.MoveTo != 0 && e.Label() == "" {
			e.Slot = m.Slot
		} else if e.MoveTo == 0 && e.Label() != "" && day != m.Day {
			e.MoveTo = e.Date
		}
		if day != m.Day {
			e.Date = t.actualDate(inSameWeek(t.teachingDate(e.Date)))
		}
	}
	m.Dates = slices.Clone(m.Dates)
	for i, d := range m.Dates {
		m.Dates[i] = inSameWeek(d)
	}
	m.Day, m.Slot = day, slot
}

func (t *Timetable) place(p Placement) (*schedule.Meeting, error) {
	all := rowsOf(t.Schedule)
	u, err := t.takeUnscheduled(p.Unscheduled)
	if err != nil || !all.holds(p.To) {
		return nil, errGone()
	}
	m := meetingOf(u)
	m.Day, m.Slot = schedule.Weekday(p.To.Day), all.slot(p.To)
	return t.add(m), nil
}

func meetingOf(u schedule.Unscheduled) schedule.Meeting {
	return schedule.Meeting{Course: u.Course, Teacher: u.Teacher, Location: u.Location, Note: u.Note, Weeks: u.Weeks, Topics: u.Topics, Source: u.Source}
}

func (t *Timetable) add(m schedule.Meeting) *schedule.Meeting {
	t.Meetings = append(t.Meetings, m)
	return &t.Meetings[len(t.Meetings)-1]
}

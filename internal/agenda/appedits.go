package agenda

import (
	"slices"
	"strings"

	"kebiao/internal/format/appfile"
	"kebiao/internal/format/rules"
	"kebiao/schedule"
)

// edited returns a course's saved meetings, with those fields changed that were changed in the app.
func (f appFile) edited(course string) []schedule.Meeting {
	saved, sent, read := meetingsOf(f.saved, course), meetingsOf(f.sent, course), meetingsOf(f.read, course)
	sameTime := func(was, now schedule.Meeting) bool {
		return was.Day == now.Day && extent(f.sent, was) == extent(f.read, now)
	}
	same := func(was, now schedule.Meeting) bool {
		return sameTime(was, now) && sameDays(was, now) && was.Teacher == now.Teacher && was.Location == now.Location && was.Note == now.Note
	}
	gone := matches(sent, func(was schedule.Meeting) bool {
		return !slices.ContainsFunc(read, func(now schedule.Meeting) bool { return same(was, now) })
	})
	meetings := matches(saved, func(m schedule.Meeting) bool {
		return !slices.ContainsFunc(gone, func(was schedule.Meeting) bool { return f.gave(m, was) })
	})
	for _, now := range read {
		if slices.ContainsFunc(sent, func(was schedule.Meeting) bool { return same(was, now) }) {
			continue
		}
		// It was made from one at the same time or, if it was moved, from any that is gone.
		atSameTime := matches(gone, func(was schedule.Meeting) bool { return sameTime(was, now) })
		origins := slices.Concat(matches(atSameTime, func(was schedule.Meeting) bool { return sameDays(was, now) }), atSameTime, gone)
		m := f.adopted(now)
		if len(origins) > 0 {
			if own := matches(saved, func(m schedule.Meeting) bool { return f.gave(m, origins[0]) }); len(own) > 0 {
				m = f.carryOver(own[0], origins[0], now)
			}
		}
		meetings = append(meetings, m)
	}
	return meetings
}

func meetingsOf(s *schedule.Schedule, course string) []schedule.Meeting {
	return matches(s.Meetings, func(m schedule.Meeting) bool { return courseKey(m.Name) == course })
}

func extent(s *schedule.Schedule, m schedule.Meeting) schedule.Span {
	span, _ := s.Bells.Extent(m.Slot)
	return span
}

func sameDays(a, b schedule.Meeting) bool {
	return a.Weeks.String() == b.Weeks.String() && slices.Equal(a.Dates, b.Dates)
}

// gave reports whether a saved meeting was sent as this one, or as a part of it.
func (f appFile) gave(saved, sent schedule.Meeting) bool {
	weeks := sent.Weeks.In(f.sent.Term.Weeks)
	return saved.Day == sent.Day && extent(f.saved, saved).Overlaps(extent(f.sent, sent)) &&
		slices.ContainsFunc(saved.Weeks.In(f.saved.Term.Weeks), func(week int) bool { return slices.Contains(weeks, week) })
}

// carryOver changes in a saved meeting what differs between was and now.
func (f appFile) carryOver(m, was, now schedule.Meeting) schedule.Meeting {
	if extent(f.sent, was) != extent(f.read, now) {
		m.Slot = f.adopted(now).Slot
	}
	if was.Day != now.Day || !sameDays(was, now) {
		m.Day, m.Weeks, m.Dates = now.Day, now.Weeks, now.Dates
	}
	if was.Location != now.Location {
		// The campus or the class was written before the room.
		m.Location, m.LocationRaw = strings.TrimPrefix(now.Location, strings.TrimSuffix(was.Location, m.Location)), ""
	}
	if was.Teacher != now.Teacher {
		m.Teacher = now.Teacher
	}
	if was.Note != now.Note {
		m.Note = now.Note
	}
	return m
}

// withLessonsOf adds meetings that give, in the saved term, the lessons that a course has in the file.
func (f appFile) withLessonsOf(course string, meetings []schedule.Meeting) []schedule.Meeting {
	// A file that an app made by itself knows nothing of the term's make-up days.
	madeUp := *f.read
	madeUp.Term.Calendar = f.saved.Term.Calendar
	var lessons []rules.Lesson
	for _, file := range []*schedule.Schedule{f.read, &madeUp} {
		x, err := file.Expand()
		if err != nil {
			continue
		}
		for _, l := range x.Lessons {
			teaching, mapped := f.saved.Term.Calendar[l.Date]
			if courseKey(l.Meeting.Name) != course || mapped && teaching == 0 || file == &madeUp && l.Teaching == l.Original {
				continue
			}
			for _, span := range l.Spans {
				m := f.adopted(*l.Meeting)
				m.Slot = schedule.Slot{Time: span}
				lessons = append(lessons, rules.Lesson{Meeting: m, Date: l.Date, PrintedWeeks: &l.Meeting.Weeks})
			}
		}
	}
	derived := schedule.Schedule{Term: f.saved.Term, Bells: f.saved.Bells, Meetings: meetings}
	rules.Derive(&derived, lessons)
	return derived.Meetings
}

// adopted returns one of the file's meetings under the saved bells, as part of the saved course.
func (f appFile) adopted(m schedule.Meeting) schedule.Meeting {
	m.Slot = rules.SlotAt(f.saved.Bells, extent(f.read, m))
	if own := meetingsOf(f.saved, courseKey(m.Name)); len(own) > 0 {
		m.Course, m.Campus = own[0].Course, appfile.CommonCampus(f.saved)
	}
	return m
}

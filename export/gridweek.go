package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kebiao/schedule"
)

// datedGrid lays out one teaching week as it really falls, with holidays,
// make-up days, changed lessons, bell switches and events. x is the expansion of s.
func datedGrid(s *schedule.Schedule, x *schedule.Expansion, week int) weekGrid {
	maker := newGridMaker(s)
	lessons, slots := map[schedule.Date][]gridLesson{}, meetingSlots(s)
	for i := range x.Lessons {
		if held := &x.Lessons[i]; s.Term.WeekOf(held.Date) == week {
			l := maker.heldLesson(held)
			lessons[held.Date], slots = append(lessons[held.Date], l), append(slots, l.slot)
		}
	}
	for _, timed := range x.Events {
		if e := timed.Event; s.Term.WeekOf(e.Date) == week && len(timed.Spans) > 0 {
			lessons[e.Date] = append(lessons[e.Date], eventLesson(timed))
			slots = append(slots, e.Slot)
		}
	}
	g := weekGrid{Week: week, Rows: gridRows(s.Bells, slots)}
	retime(g.Rows, s, s.Term.DateOf(week, schedule.Monday))
	for _, day := range weekdaysOf(s.Term) {
		date := s.Term.DateOf(week, day)
		for i := range lessons[date] {
			if l := &lessons[date][i]; l.Held != nil && !ringsAsShown(g.Rows, l.Held) {
				l.time = spansText(l.Held.Spans)
			}
		}
		hasEvent := slices.ContainsFunc(s.Events, func(e schedule.Event) bool { return e.IsOn(date) })
		if maker.alwaysShows(day) || len(lessons[date]) > 0 || hasEvent || isUnmappedWorkday(s, date) {
			g.Days = append(g.Days, gridDay{Day: day, Date: date, Notes: dayNotes(s, x, date), Blocks: gridBlocks(g.Rows, lessons[date])})
		}
	}
	return g
}

func (g gridMaker) heldLesson(held *schedule.Lesson) gridLesson {
	l := g.lesson(held.Meeting, held.Slot, held.Location, held.Teacher)
	l.Held, l.Mark = held, cmp.Or(when(held.Exception != nil, "调课"), when(held.Original != held.Teaching, "补课"))
	return l
}

func eventLesson(timed schedule.TimedEvent) gridLesson {
	e := timed.Event
	return gridLesson{Event: e, Name: e.Title, Location: e.Location, Mark: e.KindName(), Colour: neutralColour, slot: e.Slot, time: spansText(timed.Spans)}
}

// retime gives the rows the bells in force on a date. It asks the expansion,
// by holding a lesson in each row, and leaves out the switches that concern
// only some weekdays or buildings.
func retime(rows []gridRow, s *schedule.Schedule, date schedule.Date) {
	probe := schedule.Schedule{Term: schedule.Term{Start: s.Term.Start}, Bells: s.Bells}
	probe.Bells.Switches = slices.DeleteFunc(slices.Clone(s.Bells.Switches), func(w schedule.BellSwitch) bool { return len(w.Days) > 0 || w.Building != "" })
	if len(probe.Bells.Switches) == 0 {
		return
	}
	rowOf := map[*schedule.Meeting]*gridRow{}
	probe.Meetings = make([]schedule.Meeting, len(rows))
	for i := range rows {
		probe.Meetings[i] = schedule.Meeting{Day: date.Weekday(), Dates: []schedule.Date{date}, Slot: rows[i].slot}
		rowOf[&probe.Meetings[i]] = &rows[i]
	}
	// Should this fail, the rows keep the main bells, and each lesson that differs shows its own time.
	if x, err := probe.Expand(); err == nil {
		for _, l := range x.Lessons {
			if row := rowOf[l.Meeting]; row.Time != l.Extent() || !l.EstimatedTime {
				row.Time, row.Estimated, row.startEstimated, row.endEstimated = l.Extent(), l.EstimatedTime, l.EstimatedTime, l.EstimatedTime
			}
		}
	}
}

// ringsAsShown reports whether each part of a lesson begins and ends with one of its rows.
func ringsAsShown(rows []gridRow, l *schedule.Lesson) bool {
	return !slices.ContainsFunc(l.Spans, func(span schedule.Span) bool {
		return !slices.ContainsFunc(rows, func(r gridRow) bool { return r.isPeriodOf(l.Slot) && r.Time.Start == span.Start }) ||
			!slices.ContainsFunc(rows, func(r gridRow) bool { return r.isPeriodOf(l.Slot) && r.Time.End == span.End })
	})
}

func spansText(spans []schedule.Span) string {
	texts := make([]string, len(spans))
	for i, span := range spans {
		texts[i] = span.String()
	}
	return strings.Join(texts, "、")
}

func reviewNames(s *schedule.Schedule, code string, date schedule.Date) bool {
	return slices.ContainsFunc(s.Review, func(r schedule.ReviewItem) bool { return r.Code == code && slices.Contains(r.Dates, date) })
}

func isUnmappedWorkday(s *schedule.Schedule, date schedule.Date) bool {
	return reviewNames(s, schedule.CodeMakeupDay, date)
}

func dayNotes(s *schedule.Schedule, x *schedule.Expansion, date schedule.Date) []string {
	var notes []string
	switch teaching, mapped := s.Term.Calendar[date]; {
	case mapped && teaching == 0:
		notes = append(notes, "停课")
	case mapped && teaching != date:
		notes = append(notes, fmt.Sprintf("补%s（%s）的课", monthDay(teaching), teaching.Weekday()))
	case reviewNames(s, schedule.CodeHolidays, date):
		notes = append(notes, "法定假日")
	case isUnmappedWorkday(s, date):
		notes = append(notes, "调休上班日，是否补课请看学校通知")
	}
	for _, p := range x.Practices {
		if p.First <= date && date <= p.Last {
			notes = append(notes, p.Course.Name)
		}
	}
	for _, e := range x.Events {
		if e.Event.IsOn(date) && len(e.Spans) == 0 {
			notes = append(notes, joinKnown(" ", e.Event.Caption(), e.Event.Location))
		}
	}
	return notes
}

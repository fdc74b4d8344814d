package export

import (
	"slices"
	"strings"

	"kebiao/schedule"
)

// A weekGrid is a timetable laid out as days by periods, for the writers that
// draw one. It shows either the whole term or one real week. None of its text
// is escaped.
type weekGrid struct {
	// Week is the teaching week, and zero for the whole term.
	Week int
	Rows []gridRow
	// Days are Monday to Friday, and the days of the weekend that are in use.
	Days []gridDay
}

// Corner heads the column of rows.
func (g weekGrid) Corner() string {
	if len(g.Rows) > 0 && g.Rows[0].Label == "" {
		return "时间"
	}
	return "节次"
}

// A gridDay is one column.
type gridDay struct {
	Day schedule.Weekday
	// Date and Notes are set only in a real week. Notes say what holds for the
	// whole day: a day off, a make-up day, practice weeks, all-day events.
	Date  schedule.Date
	Notes []string
	// Blocks run from top to bottom and never overlap. Other rows are empty.
	Blocks []gridBlock
}

// A gridBlock is one merged cell: some rows, and the lessons that overlap there.
type gridBlock struct {
	// Row indexes weekGrid.Rows, and RowSpan counts them.
	Row, RowSpan int
	Lessons      []gridLesson
}

// A gridLesson is a meeting, one holding of it, or a timed event. One whose
// rows are not adjacent, or lie in several blocks, appears once in each.
type gridLesson struct {
	// Meeting is nil for an event, and Held is nil in the grid of the whole term.
	Meeting *schedule.Meeting
	Held    *schedule.Lesson
	Event   *schedule.Event
	// Row and RowSpan are the lesson's own, within those of its block.
	Row, RowSpan int
	Name         string
	// When gives the periods or the time, unless the block's rows say just that.
	When string
	// Weeks is empty in a real week, and for every week where that is the rule.
	Weeks string
	// Teacher and Classes are empty where the timetable's owner needs no telling.
	Location, Teacher, Classes string
	// Mark says how a real lesson departs from the rule: 调课 or 补课.
	Mark     string
	Doubtful bool
	Colour   colour

	slot schedule.Slot
	// time is set where the clock differs from that of the rows.
	time string
}

// details returns the lines that go under the name.
func (l gridLesson) details() []string {
	if first := joinKnown(" ", l.Mark, l.When, l.Weeks); first != "" {
		return append([]string{first}, l.particulars()...)
	}
	return l.particulars()
}

// particulars returns the details that are not about time.
func (l gridLesson) particulars() []string {
	return slices.DeleteFunc([]string{l.Classes, l.Location, l.Teacher}, func(line string) bool { return line == "" })
}

// A gridMaker holds what all the grids of one schedule share.
type gridMaker struct {
	s        *schedule.Schedule
	audience audience
	colours  palette
	doubts   []schedule.ReviewItem
}

func newGridMaker(s *schedule.Schedule) gridMaker {
	return gridMaker{s: s, audience: audienceOf(s), colours: coursePalette(s), doubts: doubtsOf(s)}
}

// termGrid lays out the weekly rules. It does not depend on the term's start.
func termGrid(s *schedule.Schedule) weekGrid {
	maker := newGridMaker(s)
	lessons := map[schedule.Weekday][]gridLesson{}
	limited := slices.DeleteFunc(inWeekOrder(s), func(m *schedule.Meeting) bool { return !isLimited(m) })
	for _, m := range inWeekOrder(s) {
		l := maker.lesson(m, m.Slot, m.Location, m.Teacher)
		// Where most lessons give their weeks, one that gave none would seem to have lost them.
		l.Weeks = when(isLimited(m) || 2*len(limited) > len(s.Meetings), weeksText(m))
		lessons[m.Day] = append(lessons[m.Day], l)
	}
	g := weekGrid{Rows: gridRows(s.Bells, slices.Concat(meetingSlots(s), datedPeriods(s)))}
	for _, day := range weekdaysOf(s.Term) {
		if maker.alwaysShows(day) {
			g.Days = append(g.Days, gridDay{Day: day, Blocks: gridBlocks(g.Rows, lessons[day])})
		}
	}
	return g
}

func (g gridMaker) lesson(m *schedule.Meeting, slot schedule.Slot, room, teacher string) gridLesson {
	return gridLesson{Meeting: m, Name: m.Name, slot: slot, Colour: g.colours.of(m.Name),
		time:     when(slot.Time != (schedule.Span{}), slot.Time.String()),
		Location: place(when(g.audience.campuses, m.Campus), room),
		Teacher:  when(!g.audience.teaches || teacher != g.s.Meta.Owner, teacher),
		Classes:  when(g.audience.classes, strings.Join(m.Classes, "、")),
		Doubtful: slices.ContainsFunc(g.doubts, func(r schedule.ReviewItem) bool { return r.Concerns(m.ID) })}
}

func weekdaysOf(term schedule.Term) []schedule.Weekday {
	days := []schedule.Weekday{schedule.Monday, schedule.Tuesday, schedule.Wednesday, schedule.Thursday, schedule.Friday, schedule.Saturday}
	if term.SundayFirst {
		return slices.Insert(days, 0, schedule.Sunday)
	}
	return append(days, schedule.Sunday)
}

// alwaysShows keeps an empty Saturday where Sunday would otherwise follow Friday.
func (g gridMaker) alwaysShows(day schedule.Weekday) bool {
	return day <= schedule.Friday || slices.ContainsFunc(g.s.Meetings, func(m schedule.Meeting) bool {
		return m.Day == day || m.Day == schedule.Sunday && !g.s.Term.SundayFirst
	})
}

func meetingSlots(s *schedule.Schedule) []schedule.Slot {
	slots := make([]schedule.Slot, len(s.Meetings))
	for i := range s.Meetings {
		slots[i] = s.Meetings[i].Slot
	}
	return slots
}

// datedPeriods lists the periods that changed lessons and events name, whose times only the grid gives.
func datedPeriods(s *schedule.Schedule) (slots []schedule.Slot) {
	for _, e := range s.Exceptions {
		slots = append(slots, e.Slot)
	}
	for _, e := range s.Events {
		slots = append(slots, e.Slot)
	}
	return slices.DeleteFunc(slots, func(slot schedule.Slot) bool {
		_, estimated := s.Bells.Extent(slot)
		return slot.PeriodText() == "" || slot.Time != (schedule.Span{}) || estimated
	})
}

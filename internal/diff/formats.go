package diff

import (
	"slices"

	"kebiao/export"
	"kebiao/internal/pipeline"
	"kebiao/internal/roster"
	"kebiao/schedule"
)

// An Aspect is something that one of two timetables may not be able to say.
type Aspect string

// The aspects.
const (
	AspectStart       Aspect = "term-start"
	AspectLength      Aspect = "term-weeks"
	AspectTimes       Aspect = "times"
	AspectSwitches    Aspect = "bell-switches"
	AspectRooms       Aspect = "rooms"
	AspectTeachers    Aspect = "teachers"
	AspectClasses     Aspect = "classes"
	AspectDays        Aspect = "days"
	AspectExceptions  Aspect = "exceptions"
	AspectTopics      Aspect = "topics"
	AspectUnscheduled Aspect = "unscheduled"
	AspectEvents      Aspect = "events"
	// AspectFormat is whatever else an app's format loses.
	AspectFormat Aspect = "format"
)

// appFormat returns the format of a timetable that came from another app, and not from a document.
func appFormat(e roster.Entry) (export.Format, bool) {
	format, ok := export.Lookup(e.Schedule.Meta.SourceFormat)
	return format, ok && e.Schedule.Meta.Layout == ""
}

func listsDates(e roster.Entry) bool {
	return slices.Contains([]string{"ics", "classisland", "fullcalendar"}, e.Schedule.Meta.SourceFormat)
}

func (c *comparer) sameFormat() bool {
	return c.before.IsData == c.after.IsData && c.before.Schedule.Meta.SourceFormat == c.after.Schedule.Meta.SourceFormat
}

// A part is something that a timetable may lack altogether. strip takes it out, and reports whether there was any.
type part struct {
	aspect Aspect
	// worked is set if a list of dates has the part worked into its lessons.
	worked bool
	strip  func(*schedule.Schedule) bool
}

func takeText(text *string) (had bool) {
	had, *text = *text != "", ""
	return had
}

func takeList[T any](list *[]T) (had bool) {
	had, *list = len(*list) > 0, nil
	return had
}

func ofMeetings(take func(*schedule.Meeting) bool) func(*schedule.Schedule) bool {
	return func(s *schedule.Schedule) (had bool) {
		for i := range s.Meetings {
			had = take(&s.Meetings[i]) || had
		}
		return had
	}
}

func parts() []part {
	return []part{
		{AspectRooms, false, ofMeetings(func(m *schedule.Meeting) bool { return takeText(&m.Location) })},
		{AspectTeachers, false, ofMeetings(func(m *schedule.Meeting) bool { return takeText(&m.Teacher) })},
		{AspectClasses, false, ofMeetings(func(m *schedule.Meeting) bool { return takeList(&m.Classes) })},
		{AspectTopics, true, ofMeetings(func(m *schedule.Meeting) bool { return takeList(&m.Topics) })},
		{AspectExceptions, true, func(s *schedule.Schedule) bool { return takeList(&s.Exceptions) }},
		{AspectSwitches, true, func(s *schedule.Schedule) bool { return takeList(&s.Bells.Switches) }},
		{AspectUnscheduled, false, func(s *schedule.Schedule) bool { return takeList(&s.Unscheduled) }},
		{AspectEvents, false, func(s *schedule.Schedule) bool { return takeList(&s.Events) }},
		{AspectDays, true, func(s *schedule.Schedule) (had bool) {
			had, s.Term.Calendar = len(s.Term.Calendar) > 0, nil
			return had
		}},
	}
}

// leaveOutUnheld takes from each timetable the parts that the other lacks
// altogether, unless that one's format plainly could have held them.
func (c *comparer) leaveOutUnheld() {
	// Which classes attend matters only to their teacher.
	if !c.before.Schedule.Meta.Teaching && !c.after.Schedule.Meta.Teaching {
		strip := ofMeetings(func(m *schedule.Meeting) bool { return takeList(&m.Classes) })
		strip(c.before.Schedule)
		strip(c.after.Schedule)
	}
	if c.sameFormat() {
		return
	}
	for _, p := range parts() {
		for _, sides := range [][2]roster.Entry{{c.before, c.after}, {c.after, c.before}} {
			poor, rich := sides[0], sides[1]
			_, fromApp := appFormat(poor)
			holds := poor.IsData && !fromApp || p.worked && listsDates(poor) || p.strip(poor.Schedule.Clone())
			if !holds && p.strip(rich.Schedule) {
				c.skip(p.aspect)
			}
		}
	}
}

// through returns what may be left of a timetable once it is written in the format of another and read again.
func through(e, other roster.Entry) (copies []roster.Entry) {
	format, ok := appFormat(other)
	if !ok || e.Schedule.Meta.SourceFormat == format.Name {
		return nil
	}
	// The other's start outranks a guessed one, unless its format made it from that very guess.
	starts := []schedule.Date{e.Schedule.Term.Start}
	if e.Schedule.Term.Origin.Start == schedule.FromEstimate && roster.KnowsStart(other.Schedule) {
		starts = slices.Compact([]schedule.Date{other.Schedule.Term.Start, starts[0]})
	}
	for _, start := range starts {
		s, err := onCalendarOf(e.Schedule, other.Schedule, start)
		if err != nil {
			continue
		}
		// A format that cannot hold the timetable explains no change.
		if s, err = pipeline.ReadBack(s, format); err == nil {
			copies = append(copies, roster.Entry{File: e.File, Label: e.Label, Schedule: s})
		}
	}
	return copies
}

// onCalendarOf keeps a format from working in the holidays of another start, or those that the other timetable does not keep.
func onCalendarOf(s, other *schedule.Schedule, start schedule.Date) (*schedule.Schedule, error) {
	s, err := roster.Restart(s, start)
	if err != nil || other.Term.Holidays != schedule.NoHolidays {
		return s, err
	}
	probe := other.Clone()
	probe.Term.Holidays = schedule.MainlandHolidays
	err = probe.Settle()
	if slices.ContainsFunc(probe.Review, func(r schedule.ReviewItem) bool { return r.Code == schedule.CodeHolidays }) {
		s.Term.Holidays = schedule.NoHolidays
	}
	return s, err
}

// discountFormats drops the changes that an app's format makes by itself. It
// finds them by putting the other timetable through that format, so that what
// each format loses is known in one place only: its writer.
func (c *Comparison) discountFormats(before, after roster.Entry) {
	befores := append([]roster.Entry{before}, through(before, after)...)
	afters := append([]roster.Entry{after}, through(after, before)...)
	for i, a := range befores {
		for j, b := range afters {
			if i+j == 0 || len(c.Changes) == 0 {
				continue
			}
			if other, err := compareAligned(a, b); err == nil {
				c.keepFewer(other.Changes)
			}
		}
	}
}

// keepFewer takes, course by course, the other account of the changes if it is the shorter.
func (c *Comparison) keepFewer(others []Change) {
	topic := func(change Change) string {
		if change.Subject == OfTerm {
			return string(change.Subject) + string(change.Kind)
		}
		return string(change.Subject) + nameKey(change.Name)
	}
	surplus := map[string]int{}
	for _, change := range c.Changes {
		surplus[topic(change)]++
	}
	for _, change := range others {
		surplus[topic(change)]--
	}
	count := len(c.Changes)
	c.Changes = slices.Concat(slices.DeleteFunc(c.Changes, func(change Change) bool { return surplus[topic(change)] > 0 }),
		slices.DeleteFunc(others, func(change Change) bool { return surplus[topic(change)] <= 0 }))
	if len(c.Changes) < count {
		c.skip(AspectFormat)
	}
}

package entity

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"kebiao/internal/message"
	"kebiao/schedule"
)

// A termView is a term as a schedule, with the way back from its parts to the entities.
type termView struct {
	*schedule.Schedule
	rules      map[string]ruleRef
	exceptions map[lessonKey]*Exception
}

type ruleRef struct {
	course *Course
	index  int
}

type lessonKey struct {
	meeting  string
	original schedule.Date
}

// view has the wanted courses and their exceptions. It has no events, and is not settled.
func (b *Book) view(term *Term, wanted func(*Course) bool) termView {
	v := termView{&schedule.Schedule{Meta: schedule.Meta(term.Document), Term: term.model(), Bells: term.Bells(), Review: slices.Clone(term.Review)},
		map[string]ruleRef{}, map[lessonKey]*Exception{}}
	v.Meta.Semester = cmp.Or(v.Meta.Semester, strings.TrimSuffix(term.Title, " "+v.Meta.Whose()))
	for _, c := range b.CoursesOf(term) {
		if !wanted(c) {
			continue
		}
		ids := make([]string, len(c.Rules))
		for i := range c.Rules {
			ids[i] = v.addMeeting(c, i)
		}
		for _, e := range b.exceptionsOf(c.ID) {
			if e.RuleIndex >= 0 && e.RuleIndex < len(ids) && ids[e.RuleIndex] != "" {
				m := e.model(term.Zone())
				m.Meeting = ids[e.RuleIndex]
				v.Exceptions, v.exceptions[lessonKey{m.Meeting, m.Date}] = append(v.Exceptions, m), e
			}
		}
		v.Unscheduled = append(v.Unscheduled, c.unscheduled()...)
	}
	return v
}

// model makes days off of those that the first and the last week have outside the term.
func (t *Term) model() schedule.Term {
	m := t.Weeks()
	m.Calendar = map[schedule.Date]schedule.Date{}
	for d := t.firstOfWeek(1); d <= t.LastOfWeek(m.Weeks); d++ {
		if !t.Contains(d) {
			m.Calendar[d] = 0
		}
	}
	for actual, teaching := range t.Calendar {
		m.Calendar[actual] = orZero(teaching)
	}
	return m
}

func (c *Course) model() schedule.Course {
	return schedule.Course{CourseID: c.ID, Name: c.Title, Code: c.Code, Type: c.Type, Assessment: c.Assessment, Credits: orZero(c.Credits)}
}

// addMeeting returns the meeting's ID, or nothing if all its weeks lie past the term or it is another group's.
func (v termView) addMeeting(c *Course, index int) string {
	r := &c.Rules[index]
	m := schedule.Meeting{Course: c.model(), ID: r.ID, Day: schedule.Weekday(r.Weekday), Slot: r.Slot(), Weeks: r.weeks(), Dates: r.Dates,
		Teacher: cmp.Or(r.Teacher, c.Teacher), Assistant: r.Assistant, Classes: r.Classes, Campus: r.Campus, Location: cmp.Or(r.Location, c.Location),
		Note: joinNotes(r.Notes, c.Notes), ClassSize: r.ClassSize, WeeklyHours: r.WeeklyHours}
	m.LocationRaw, m.Group = cmp.Or(r.LocationRaw, m.Location), r.Group
	if !r.isFor(c) {
		return ""
	}
	if len(r.Weeks) > 0 {
		within, _ := slices.BinarySearch(r.Weeks, v.Term.Weeks+1)
		if within == 0 {
			return ""
		}
		m.Weeks.List = r.Weeks[:within:within]
	}
	for _, topic := range r.Topics {
		if topic.IsFor(c.Group) {
			m.Topics = append(m.Topics, topic)
		}
	}
	// A rule that was copied from another course brings its ID along.
	if _, taken := v.rules[m.ID]; taken {
		m.ID = digest(c.ID, r.ID)
	}
	v.Review = append(v.Review, reviewAbout(m.ID, r.Review)...)
	v.Meetings, v.rules[m.ID] = append(v.Meetings, m), ruleRef{c, index}
	return m.ID
}

func reviewAbout(id string, items []schedule.ReviewItem) []schedule.ReviewItem {
	items = slices.Clone(items)
	for i := range items {
		items[i].Meeting = id
	}
	return items
}

func joinNotes(notes ...string) string {
	return strings.Join(slices.Compact(slices.DeleteFunc(notes, func(note string) bool { return note == "" })), "；")
}

func (c *Course) unscheduled() (parts []schedule.Unscheduled) {
	untimed := c.Untimed
	if len(untimed) == 0 && c.Timing() != Scheduled {
		untimed = []Untimed{{}}
	}
	for _, u := range untimed {
		weeks, _ := schedule.ParseWeeks(u.Weeks) // It was checked.
		parts = append(parts, schedule.Unscheduled{Course: c.model(), Teacher: cmp.Or(u.Teacher, c.Teacher), Location: cmp.Or(u.Location, c.Location),
			Note: joinNotes(u.Notes, c.Notes), Weeks: weeks, WholeWeeks: u.WholeWeeks, Topics: u.Topics})
	}
	return parts
}

// SavedFormat is the Meta.SourceFormat of a term's [Book.Schedule].
const SavedFormat = "kebiao"

// termless is the Term.ID of the [Book.Schedule] of a book that has events but no term.
const termless = "events"

// Neighbours returns the IDs under which a term's events may have been sent out before it was saved.
func (b *Book) Neighbours(termID string) []string {
	ids := []string{termless}
	for _, t := range All[*Term](b) {
		if t.Enabled {
			ids = append(ids, t.ID)
		}
	}
	return slices.DeleteFunc(ids, func(id string) bool { return id == termID })
}

// Schedule returns a term as a settled schedule, ready for any writer: the
// courses that are taken with their exceptions, and the events and tasks'
// deadlines from its start until the next term's. With no term it holds every event.
func (b *Book) Schedule(term *Term) (*schedule.Schedule, error) {
	s := &schedule.Schedule{Term: schedule.Term{ID: termless, Holidays: schedule.NoHolidays}}
	if term != nil {
		s = b.view(term, (*Course).Taken).Schedule
		s.Meta.SourceFormat = SavedFormat
	}
	zone := zoneOrDefault(s.Term.Timezone)
	from, until := b.reach(term)
	within := func(day schedule.Date) bool { return from <= day && (until == 0 || day < until) }
	for _, e := range All[*Event](b) {
		if b.Active(e) && (e.TermID == s.Term.ID || e.TermID == "" && within(e.Day(b))) {
			s.Events, s.Review = append(s.Events, e.models(b, zone)...), append(s.Review, reviewAbout(e.ID, e.Review)...)
		}
	}
	for _, t := range All[*Task](b) {
		if day := schedule.DateOf(t.Deadline.In(zone)); t.Enabled && !t.Completed && !t.Deadline.IsZero() && within(day) {
			s.Events = append(s.Events, pointEvent(schedule.Event{ID: t.ID, Title: t.Title, Kind: string(DeadlineEvent), Note: t.Notes}, t.Deadline, zone))
		}
	}
	slices.SortStableFunc(s.Events, func(a, b schedule.Event) int { return cmp.Compare(a.Date, b.Date) })
	if term == nil {
		if len(s.Events) == 0 {
			return nil, message.NothingSaved.With()
		}
		s.Term.Start = s.Events[0].Date
	}
	return s, s.Settle()
}

// reach returns the days whose events go with a term. Exams follow its last
// week, so they run until another term begins. Zero leaves an end open.
func (b *Book) reach(term *Term) (from, until schedule.Date) {
	for _, other := range All[*Term](b) {
		switch {
		case term == nil || !other.Enabled || other.rivals(term):
		case other.First() < term.First():
			from = term.First()
		case until == 0 || other.First() < until:
			until = other.First()
		}
	}
	return from, until
}

func pointEvent(m schedule.Event, at time.Time, zone *time.Location) schedule.Event {
	m.Date = schedule.DateOf(at.In(zone))
	clock := clockOn(m.Date, at, zone)
	m.Time = schedule.Span{Start: clock, End: clock}
	return m
}

// models returns one event for each day that this one touches.
func (e *Event) models(b *Book, zone *time.Location) (days []schedule.Event) {
	m := schedule.Event{ID: e.ID, Title: e.Title, Kind: e.Category, Date: e.Date, Until: e.EndDate, Slot: e.slot(),
		Location: e.Location, Seat: e.Seat, Link: e.Link, Note: e.Notes}
	switch {
	case e.isPoint():
		// An exam of which only the start is known is still an exam.
		if e.Type != MomentEvent || e.Category != ExamCategory {
			m.Kind = string(e.Type)
		}
		if e.Time != nil {
			m = pointEvent(m, e.Date.At(*e.Time, e.zone(b)), zone)
		}
	case e.Slot != "":
		// The bounds of an afternoon would pass for the time of the exam.
		m.Note = joinNotes(e.Slot.In(message.Chinese)+"，具体时间未定", m.Note)
	case e.exact():
		for m.Date = schedule.DateOf(e.Start.In(zone)); m.Date.At(0, zone).Before(e.End); m.Date++ {
			m.Time = schedule.Span{Start: max(clockOn(m.Date, e.Start, zone), 0), End: min(clockOn(m.Date, e.End, zone), dayEnd)}
			if m.Time == (schedule.Span{End: dayEnd}) {
				m.Time = schedule.Span{}
			}
			// A schedule's day has no 24:00.
			m.Time.End = min(m.Time.End, dayEnd-1)
			days = append(days, m)
			m.ID = digest(m.ID)
		}
		return days
	}
	return []schedule.Event{m}
}

package entity

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"kebiao/internal/message"
	"kebiao/schedule"
)

// FromSchedule turns a settled schedule into a book of one term. The entities keep the schedule's IDs.
func FromSchedule(s *schedule.Schedule) (*Book, error) {
	expansion, err := s.Expand()
	if err != nil {
		return nil, err
	}
	b, term := &Book{Chosen: s.Term.ID}, termOf(s)
	b.Put(term)
	courses, rules := coursesOf(s, term)
	for _, c := range courses {
		b.Put(c)
	}
	for _, m := range s.Exceptions {
		if rule, ok := rules[m.Meeting]; ok {
			e := NewException()
			e.ID, e.Title, e.Notes = digest(m.Meeting, m.Date.String()), rule.course.Title+" "+m.Date.String(), m.Note
			e.CourseID, e.RuleIndex, e.OriginalDate = rule.course.ID, rule.index, m.Date
			e.Cancelled, e.Location, e.Teacher = m.Cancelled, m.Location, m.Teacher
			e.SetTime(m.MoveTo, m.Slot, expansion.Zone)
			if e.checkTime(term) == nil {
				b.Put(e)
			}
		}
	}
	for _, timed := range expansion.Events {
		e := eventOf(timed, term, expansion.Zone)
		if e.Week, e.Review = timed.Event.Week, reviewOf(s, e.ID); e.Week > 0 && s.Term.Origin.Start == schedule.FromEstimate {
			e.Review = append(e.Review, schedule.ReviewItem{Kind: schedule.Doubt, Code: codeEstimatedDay,
				Message: fmt.Sprintf("「%s」在第%d周，日期是按估计的开学日期推算的；更正开学日期后，若这条提示还在，请重新导入。", e.Title, e.Week)})
		}
		b.Put(e)
	}
	idle, err := b.IdleExceptions(term)
	for _, e := range idle {
		e.Enabled = false
		b.Put(e)
	}
	return b, err
}

func termOf(s *schedule.Schedule) *Term {
	t := NewTerm()
	t.ID, t.Title = s.Term.ID, cmp.Or(s.Meta.Semester, s.SemesterKey(s.Term.Start+calendarMargin))
	if whose := s.Meta.Whose(); whose != "" {
		t.Title += " " + whose
	}
	t.WeekOne, t.SundayFirst, t.Timezone, t.Holidays, t.Origin = s.Term.Start, s.Term.SundayFirst, s.Term.Timezone, s.Term.Holidays, s.Term.Origin
	t.Document = Document(s.Meta)
	// A file's lessons stand even past the length that it or the user gave.
	weeks := s.Term.Weeks
	for _, m := range s.Meetings {
		weeks = slices.Max(append([]int{weeks}, m.Weeks.List...))
	}
	t.EndDate = t.LastOfWeek(weeks)
	t.SetBells(s.Bells)
	t.Calendar = map[schedule.Date]*schedule.Date{}
	for actual, teaching := range s.Term.Calendar {
		if t.isNear(actual) && t.isNear(cmp.Or(teaching, actual)) {
			t.Calendar[actual] = orNil(teaching)
		}
	}
	t.Review = reviewOf(s, "")
	return t
}

// reviewOf returns the items about a meeting, or about none, that settling will not find again.
func reviewOf(s *schedule.Schedule, meeting string) (items []schedule.ReviewItem) {
	for _, item := range s.Review {
		if item.Meeting == meeting && !item.Derived() {
			item.Meeting, item.Other = "", ""
			items = append(items, item)
		}
	}
	return items
}

func coursesOf(s *schedule.Schedule, term *Term) (courses []*Course, rules map[string]ruleRef) {
	byID := map[string]*Course{}
	courseFor := func(m schedule.Course) *Course {
		c := byID[m.CourseID]
		if c == nil {
			c = newCourse()
			c.ID, c.Title, c.TermID = m.CourseID, m.Name, term.ID
			byID[c.ID], courses = c, append(courses, c)
		}
		c.Code, c.Type, c.Assessment, c.Credits = cmp.Or(c.Code, m.Code), cmp.Or(c.Type, m.Type), cmp.Or(c.Assessment, m.Assessment), cmp.Or(c.Credits, orNil(m.Credits))
		return c
	}
	rules = map[string]ruleRef{}
	for i := range s.Meetings {
		m := &s.Meetings[i]
		c := courseFor(m.Course)
		rules[m.ID] = ruleRef{c, len(c.Rules)}
		c.Rules = append(c.Rules, ruleOf(s, m, term))
	}
	for _, u := range s.Unscheduled {
		c := courseFor(u.Course)
		c.Untimed = append(c.Untimed, Untimed{Weeks: u.Weeks.String(), WholeWeeks: u.WholeWeeks, Teacher: u.Teacher, Location: u.Location, Notes: u.Note, Topics: u.Topics})
	}
	for _, c := range courses {
		c.Hoist()
		c.expectUntimed(s.Term.Weeks)
	}
	return courses, rules
}

func ruleOf(s *schedule.Schedule, m *schedule.Meeting, term *Term) Rule {
	r := Rule{ID: m.ID, Weekday: int(m.Day), ClassTime: classTimeOf(m.Slot), Location: m.Location, Teacher: m.Teacher, Notes: m.Note, Campus: m.Campus,
		Assistant: m.Assistant, Classes: m.Classes, ClassSize: m.ClassSize, WeeklyHours: m.WeeklyHours, Group: m.Group, Review: reviewOf(s, m.ID)}
	for _, topic := range m.Topics {
		// A date before the term has no week.
		if topic.Week > 0 {
			r.Topics = append(r.Topics, topic)
		}
	}
	if m.LocationRaw != m.Location {
		r.LocationRaw = m.LocationRaw
	}
	r.setDays(m)
	// A term that was lengthened for other courses does not lengthen this one.
	if weeks := m.Weeks.In(s.Term.Weeks); r.Repeat != "" && weeks != nil && term.Weeks().Weeks != s.Term.Weeks {
		r.setDays(&schedule.Meeting{Weeks: schedule.Weeks{List: weeks}})
	}
	return r
}

// Hoist moves the room and the teacher that all parts of a course share to the course, where one change reaches them all.
func (c *Course) Hoist() {
	for whole, parts := range c.inherited() {
		if len(parts) > 0 && *parts[0] != "" && !slices.ContainsFunc(parts, func(part *string) bool { return *part != *parts[0] }) {
			*whole = *parts[0]
			for _, part := range parts {
				*part = ""
			}
		}
	}
}

// Spread undoes Hoist: each part names its own room and teacher.
func (c *Course) Spread() {
	for whole, parts := range c.inherited() {
		for _, part := range parts {
			*part = cmp.Or(*part, *whole)
		}
		if len(parts) > 0 {
			*whole = ""
		}
	}
}

// inherited maps the course's room and teacher to the fields that default to them.
func (c *Course) inherited() map[*string][]*string {
	var locations, teachers []*string
	for i := range c.Rules {
		locations, teachers = append(locations, &c.Rules[i].Location), append(teachers, &c.Rules[i].Teacher)
	}
	for i := range c.Untimed {
		locations, teachers = append(locations, &c.Untimed[i].Location), append(teachers, &c.Untimed[i].Teacher)
	}
	return map[*string][]*string{&c.Location: locations, &c.Teacher: teachers}
}

// expectUntimed bounds the parts with no time by their weeks, if all have some.
func (c *Course) expectUntimed(termWeeks int) {
	var all []int
	for _, u := range c.Untimed {
		weeks, _ := schedule.ParseWeeks(u.Weeks)
		if u.Weeks == "" {
			return
		}
		all = append(all, weeks.In(termWeeks)...)
	}
	if len(all) > 0 {
		c.ExpectedTiming = ExpectedTiming{StartWeek: slices.Min(all), EndWeek: slices.Max(all)}
	}
}

func eventOf(timed schedule.TimedEvent, term *Term, zone *time.Location) *Event {
	m, e := timed.Event, NewEvent()
	e.ID, e.Title, e.Notes, e.Category, e.Location, e.Seat, e.Link = m.ID, m.Title, m.Note, m.Kind, m.Location, m.Seat, m.Link
	if term.Timezone != schedule.DefaultTimezone {
		e.Timezone = term.Timezone
	}
	if len(timed.Spans) == 0 {
		if e.Date, e.AllDay = m.Date, m.Kind != string(DeadlineEvent); !e.AllDay {
			e.Type, e.Category = DeadlineEvent, ""
			e.Date = m.LastDay()
		} else {
			e.EndDate = m.Until
			e.takeDayPart()
		}
		// A notice does not fill its day, but an exam with no time may be at any hour.
		e.Busy = m.Kind == ExamCategory
		return e
	}
	switch span := (schedule.Span{Start: timed.Spans[0].Start, End: timed.Spans[len(timed.Spans)-1].End}); {
	case m.Kind == string(DeadlineEvent):
		e.Type, e.Category, e.Date, e.Time = DeadlineEvent, "", m.Date, &span.End
	case span.Start == span.End:
		if e.Type, e.Date, e.Time = MomentEvent, m.Date, &span.Start; m.Kind == string(MomentEvent) {
			e.Category = ""
		}
	case m.Time == schedule.Span{} && term.Contains(m.Date):
		e.Date, e.TermID, e.Periods, e.PeriodName = m.Date, term.ID, m.Periods, m.PeriodName
	default:
		if e.Start, e.End = m.Date.At(span.Start, zone), m.Date.At(span.End, zone); timed.EstimatedTime {
			e.Notes = joinNotes(m.Label()+"，钟点是估计的", e.Notes)
		}
	}
	return e
}

// takeDayPart makes an all-day event one of the morning, if its notes begin by saying so.
func (e *Event) takeDayPart() {
	first, rest, _ := strings.Cut(e.Notes, "；")
	for _, name := range e.Slot.Values() {
		if part := DayPart(name); e.EndDate == 0 && first == part.In(message.Chinese) {
			e.Slot, e.AllDay, e.Notes = part, false, rest
		}
	}
}

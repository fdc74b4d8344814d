package entity

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"kebiao/schedule"
)

// An Occurrence is a lesson or an event on its real date.
type Occurrence struct {
	// ID names a lesson by its original date, so that it survives a move.
	ID       string        `json:"id"`
	EntityID string        `json:"entityId"`
	Kind     Kind          `json:"kind"`
	Title    string        `json:"title"`
	Date     schedule.Date `json:"date"`
	// Start and End are zero where only the day or a part of it is known. They are equal for a point in time.
	Start     time.Time `json:"start,omitzero"`
	End       time.Time `json:"end,omitzero"`
	Precision Precision `json:"precision"`
	Slot      DayPart   `json:"slot,omitempty"`
	// Occupancy is set in place of Start and End.
	Occupancy  *Occupancy `json:"occupancy,omitempty"`
	Periods    []int      `json:"periods,omitempty"`
	PeriodName string     `json:"periodName,omitempty"`
	// Timetable names the bell table that gave the times, unless that is the default one.
	Timetable string `json:"timetable,omitempty"`
	Location  string `json:"location,omitempty"`
	Teacher   string `json:"teacher,omitempty"`
	Notes     string `json:"notes,omitempty"`
	// Enabled is [Book.Active]. Busy is set if it then takes up its time.
	Enabled bool   `json:"enabled"`
	Busy    bool   `json:"busy"`
	TermID  string `json:"termId,omitempty"`
	// Status is a course's Selection or an event's Progress, and Category is either's.
	Status   string `json:"status,omitempty"`
	Category string `json:"category,omitempty"`

	Week         int              `json:"week,omitempty"`
	OriginalDate schedule.Date    `json:"originalDate,omitzero"`
	RuleIndex    *int             `json:"ruleIndex,omitempty"`
	ExceptionID  string           `json:"exceptionId,omitempty"`
	Topics       []schedule.Topic `json:"topics,omitempty"`

	Type   EventType `json:"type,omitempty"`
	Seat   string    `json:"seat,omitempty"`
	Link   string    `json:"link,omitempty"`
	TaskID string    `json:"taskId,omitempty"`

	// EstimatedDate and EstimatedTime are set where it rests on an estimated start of term, or bell.
	EstimatedDate bool `json:"estimatedDate,omitempty"`
	EstimatedTime bool `json:"estimatedTime,omitempty"`
	// Doubts are what may have been misread in its file, in Chinese.
	Doubts []string `json:"doubts,omitempty"`

	// Spans are a lesson's parts, which long gaps divide.
	Spans []schedule.Span `json:"-"`
	// Entity is the *Course or the *Event.
	Entity Entity `json:"-"`
}

// Precision is how well an occurrence's time is known.
type Precision string

// The precisions.
const (
	Exact     Precision = "exact"
	ByPeriods Precision = "periods"
	BySlot    Precision = "slot"
	ByDay     Precision = "day"
)

// An Occupancy is the time within which something lies.
type Occupancy struct {
	Start        time.Time `json:"start"`
	End          time.Time `json:"end"`
	Conservative bool      `json:"conservative"`
}

// Bounds returns its times, or else its occupancy.
func (o *Occurrence) Bounds() (start, end time.Time) {
	if o.Occupancy != nil {
		return o.Occupancy.Start, o.Occupancy.End
	}
	return o.Start, o.End
}

// Touches reports whether any of it lies in [from, to).
func (o *Occurrence) Touches(from, to time.Time) bool {
	start, end := o.Bounds()
	return start.Before(to) && (end.After(from) || !start.Before(from))
}

// Occurrences returns, in order of time, the lessons and events that touch
// [from, to). Those that do not count are among them, with Enabled unset.
func (b *Book) Occurrences(from, to time.Time) (all []*Occurrence, err error) {
	keep := func(o Occurrence) {
		if o.Touches(from, to) {
			all = append(all, &o)
		}
	}
	// No two zones are more than two days apart.
	first, last := schedule.DateOf(from)-2, schedule.DateOf(to)+2
	for _, term := range All[*Term](b) {
		view := b.view(term, func(*Course) bool { return true })
		if !view.mayReach(first, last) {
			continue
		}
		expansion, err := view.Expand()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", term.Title, err)
		}
		for i := range expansion.Lessons {
			if l := &expansion.Lessons[i]; first <= l.Date && l.Date <= last {
				keep(b.lessonOccurrence(term, view, l, expansion.Zone))
			}
		}
	}
	for _, e := range All[*Event](b) {
		o, err := b.EventOccurrence(e)
		if err != nil {
			return nil, err
		}
		keep(o)
	}
	slices.SortStableFunc(all, func(x, y *Occurrence) int {
		a, _ := x.Bounds()
		b, _ := y.Bounds()
		return a.Compare(b)
	})
	return all, nil
}

// mayReach saves expanding the terms of other years.
func (v termView) mayReach(first, last schedule.Date) bool {
	within := func(d schedule.Date) bool { return first <= d && d <= last }
	earliest, latest := v.Term.Start-1-calendarMargin, v.Term.DateOf(v.Term.Weeks+1, schedule.Sunday)+calendarMargin
	return first <= latest && earliest <= last ||
		slices.ContainsFunc(v.Exceptions, func(e schedule.Exception) bool { return within(e.MoveTo) }) ||
		slices.ContainsFunc(v.Meetings, func(m schedule.Meeting) bool { return slices.ContainsFunc(m.Dates, within) })
}

func (b *Book) lessonOccurrence(term *Term, view termView, l *schedule.Lesson, zone *time.Location) Occurrence {
	rule := view.rules[l.Meeting.ID]
	c, extent := rule.course, l.Extent()
	o := Occurrence{ID: lessonID(c.ID, l.Original, rule.index), EntityID: c.ID, Kind: CourseKind, Title: c.Title, Entity: c,
		Date: l.Date, Start: l.Date.At(extent.Start, zone), End: l.Date.At(extent.End, zone), Precision: Exact,
		Periods: l.Slot.Periods, PeriodName: l.Slot.PeriodName, Location: l.Location, Teacher: l.Teacher, Notes: l.Meeting.Note,
		Enabled: b.Active(c), TermID: term.ID, Status: string(c.Status), Category: string(c.Category),
		Week: l.Week, OriginalDate: l.Original, RuleIndex: &rule.index, Topics: l.Topics, Spans: l.Spans, EstimatedTime: l.EstimatedTime,
		EstimatedDate: term.Origin.Start == schedule.FromEstimate && len(l.Meeting.Dates) == 0}
	o.Busy = o.Enabled
	if l.Slot.Time == (schedule.Span{}) {
		o.Precision, o.Timetable = ByPeriods, orZero(term.SwitchOn(l.Date).Timetable)
	}
	if e := view.exceptions[lessonKey{l.Meeting.ID, l.Original}]; e != nil {
		o.ExceptionID, o.Notes = e.ID, joinNotes(e.Notes, o.Notes)
	}
	o.Doubts = messagesOf(c.Rules[rule.index].Review)
	return o
}

func messagesOf(items []schedule.ReviewItem) (messages []string) {
	for _, item := range items {
		messages = append(messages, item.Message)
	}
	return messages
}

// EventOccurrence works out an event's time.
func (b *Book) EventOccurrence(e *Event) (Occurrence, error) {
	o := Occurrence{ID: e.ID, EntityID: e.ID, Kind: EventKind, Title: e.Title, Entity: e, Date: e.Day(b), Start: e.Start, End: e.End, Precision: Exact,
		Slot: e.Slot, Periods: e.Periods, PeriodName: e.PeriodName, Location: e.Location, Notes: e.Notes, Enabled: b.Active(e), TermID: e.TermID,
		Status: string(e.Status), Category: e.Category, Type: cmp.Or(e.Type, SpanEvent), Seat: e.Seat, Link: e.Link, TaskID: e.TaskID, Doubts: messagesOf(e.Review)}
	o.Busy = o.Enabled && e.Busy && !e.isPoint() && e.Status != Done
	switch zone := e.zone(b); {
	case e.exact():
	case e.Time != nil:
		o.Start, o.End = e.Date.At(*e.Time, zone), e.Date.At(*e.Time, zone)
	case e.byPeriods():
		term, _ := Get[*Term](b, e.TermID)
		alone := schedule.Schedule{Term: term.Weeks(), Bells: term.Bells(), Events: e.models(b, zone)}
		expansion, err := alone.Expand()
		if err != nil {
			return o, err
		}
		timed := expansion.Events[0]
		o.Start, o.End = e.Date.At(timed.Spans[0].Start, zone), e.Date.At(timed.Spans[len(timed.Spans)-1].End, zone)
		o.Precision, o.Timetable, o.EstimatedTime = ByPeriods, orZero(term.SwitchOn(e.Date).Timetable), timed.EstimatedTime
	default:
		o.Occupancy = &Occupancy{e.Date.At(e.Slot.Span().Start, zone), cmp.Or(e.EndDate, e.Date).At(e.Slot.Span().End, zone), true}
		o.Precision = BySlot
		if e.Slot == "" {
			o.Precision = ByDay
		}
	}
	return o, nil
}

// Vacated returns the lessons that would touch [from, to) on their own day, but
// are cancelled or moved to another. ExceptionID names what became of each.
func (b *Book) Vacated(from, to time.Time) ([]*Occurrence, error) {
	planned, away := b.Clone(), map[string]*Exception{}
	for _, e := range All[*Exception](b) {
		// No two zones are more than two days apart.
		if !b.Active(e) || e.OriginalDate < schedule.DateOf(from)-2 || e.OriginalDate > schedule.DateOf(to)+2 {
			continue
		}
		if day, _ := e.Time(b.termOfException(e).Zone()); e.Cancelled || day != 0 && day != e.OriginalDate {
			away[lessonID(e.CourseID, e.OriginalDate, e.RuleIndex)] = e
			_ = planned.Delete(e) // Only events refuse.
		}
	}
	if len(away) == 0 {
		return nil, nil
	}
	all, err := planned.Occurrences(from, to)
	all = slices.DeleteFunc(all, func(o *Occurrence) bool { return away[o.ID] == nil })
	for _, o := range all {
		o.ExceptionID = away[o.ID].ID
	}
	return all, err
}

func lessonID(courseID string, original schedule.Date, rule int) string {
	return fmt.Sprintf("%s:%s:%d", courseID, original, rule)
}

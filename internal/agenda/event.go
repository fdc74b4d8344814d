package agenda

import (
	"cmp"
	"slices"

	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/schedule"
)

// An EventTime is when an event is, as a person says it.
type EventTime struct {
	// Until is the last day of an event of several.
	Date, Until schedule.Date
	// Slot is zero for the whole day. A time that ends before it starts runs into the next day.
	Slot schedule.Slot
	Part entity.DayPart
}

// SetEventTime places an event. One that is no deadline becomes a moment if the time is an instant, and else a span.
func SetEventTime(book *entity.Book, e *entity.Event, t EventTime) error {
	*e = entity.Event{Common: e.Common, Type: e.Type, Category: e.Category, Status: e.Status, Location: e.Location, Seat: e.Seat, Link: e.Link,
		Busy: e.Busy, TaskID: e.TaskID, Locked: e.Locked}
	term := book.CurrentTerm(t.Date)
	zone, _ := entity.ParseZone("")
	if term != nil && term.Timezone != schedule.DefaultTimezone {
		zone, e.Timezone = term.Zone(), term.Timezone
	}
	if e.Type != entity.DeadlineEvent {
		e.Type = ""
	}
	switch span := t.Slot.Time; {
	case span.IsInstant() && t.Until == 0:
		e.Type, e.Date, e.Time = cmp.Or(e.Type, entity.MomentEvent), t.Date, &span.Start
	case e.Type == entity.DeadlineEvent:
		if e.Date = t.Date; t.Slot.Label() != "" || t.Part != "" || t.Until != 0 {
			return message.DeadlineHasNoSpan.With()
		}
	case span != schedule.Span{}:
		last := cmp.Or(t.Until, t.Date)
		if span.End < span.Start && t.Until == 0 {
			last++
		}
		e.Start, e.End = t.Date.At(span.Start, zone), last.At(span.End, zone)
	case t.Until != 0 && (t.Slot.Label() != "" || t.Part != ""):
		return message.RunNeedsClock.With()
	case t.Slot.Label() != "":
		if term = book.TermOn(t.Date); term == nil {
			return message.PeriodsNeedTerm.With(t.Date)
		}
		e.Date, e.TermID, e.Timezone, e.Periods, e.PeriodName = t.Date, term.ID, "", t.Slot.Periods, t.Slot.PeriodName
	default:
		e.Date, e.EndDate, e.Slot, e.AllDay = t.Date, t.Until, t.Part, t.Part == ""
	}
	return nil
}

// TimeOfEvent is the inverse of SetEventTime.
func TimeOfEvent(book *entity.Book, e *entity.Event) EventTime {
	t := EventTime{Date: e.Day(book), Until: e.EndDate, Part: e.Slot, Slot: schedule.Slot{Periods: e.Periods, PeriodName: e.PeriodName}}
	if e.Time != nil {
		t.Slot.Time = schedule.Span{Start: *e.Time, End: *e.Time}
	} else if zone, _ := entity.ParseZone(e.Timezone); !e.Start.IsZero() {
		start, end := e.Start.In(zone), e.End.In(zone)
		t.Slot.Time = schedule.Span{Start: schedule.Clock(60*start.Hour() + start.Minute()), End: schedule.Clock(60*end.Hour() + end.Minute())}
		if last := schedule.DateOf(end); last != t.Date {
			t.Until = last
		}
	}
	return t
}

// FindEvent returns the event that a person names by its ID, its title or a
// part of that. Those that are wanted are looked at first, so that a title need be unique only among them.
func FindEvent(book *entity.Book, name string, wanted func(*entity.Event) bool) (*entity.Event, error) {
	all := entity.All[*entity.Event](book)
	if e, err := Named(matches(all, wanted), name); err == nil && !slices.ContainsFunc(all, func(other *entity.Event) bool {
		return other != e && (other.ID == name || other.Title == name && e.Title != name)
	}) {
		return e, nil
	}
	return Named(all, name)
}

// EventsOf returns every event with its times, in their order.
func EventsOf(book *entity.Book) (events []*entity.Occurrence, err error) {
	for _, e := range entity.All[*entity.Event](book) {
		o, err := book.EventOccurrence(e)
		if err != nil {
			return nil, err
		}
		events = append(events, &o)
	}
	slices.SortStableFunc(events, func(a, b *entity.Occurrence) int {
		first, _ := a.Bounds()
		second, _ := b.Bounds()
		return first.Compare(second)
	})
	return events, nil
}

// WarnOfEventClashes checks an event that was just put, and warns of what else takes up its time.
func (d *Draft) WarnOfEventClashes(e *entity.Event) error {
	if _, err := d.check(); err != nil {
		return err
	}
	own, err := d.EventOccurrence(e)
	if err != nil || !own.Busy || own.Occupancy != nil {
		return err
	}
	all, err := d.Occurrences(own.Start, own.End)
	var titles message.List
	for _, o := range all {
		if o.Busy && o.Occupancy == nil && o.EntityID != e.ID && !slices.Contains(titles, o.Title) {
			titles = append(titles, o.Title)
		}
	}
	if titles != nil {
		d.Warn(message.EventClashes.With(titles))
	}
	return err
}

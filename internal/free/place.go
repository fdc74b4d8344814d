package free

import (
	"fmt"
	"slices"
	"time"

	"kebiao/internal/notation"
	"kebiao/internal/roster"
	"kebiao/schedule"
)

const midnight schedule.Clock = 24 * 60

// An engagement is time that a person has no say over, on the table's calendar and clock.
type engagement struct {
	date schedule.Date
	// slot, if set, names periods of the table. Either it or span may be zero.
	slot schedule.Slot
	span schedule.Span
	// allDay is set for practice and for events that name no time.
	allDay bool
}

// engagements lists a member's lessons both as the rules give them and as they
// are really held. A holiday thus frees nobody, and a make-up day is taken.
func (m *member) engagements(zone *time.Location) ([]engagement, error) {
	regular, err := roster.Regular(m.schedule)
	if err != nil {
		return nil, err
	}
	held, err := m.schedule.Expand()
	if err != nil {
		return nil, err
	}
	var all []engagement
	add := func(date schedule.Date, slot schedule.Slot, spans []schedule.Span, estimated bool) {
		if m.sharesBells && slot.Time == (schedule.Span{}) {
			// An estimated time says less than the period's number does.
			if all = append(all, engagement{date: date, slot: slot}); estimated {
				return
			}
		}
		for _, span := range spans {
			all = append(all, inZone(date, span, held.Zone, zone)...)
		}
	}
	for _, l := range slices.Concat(regular.Lessons, held.Lessons) {
		add(l.Date, l.Slot, l.Spans, l.EstimatedTime)
	}
	for _, e := range held.Events {
		switch {
		case e.Event.Kind == schedule.KindDeadline || e.Event.Time.IsInstant():
			// These take no time.
		case len(e.Spans) == 0:
			for date := e.Event.Date; date <= e.Event.LastDay(); date++ {
				all = append(all, engagement{date: date, allDay: true})
			}
		default:
			add(e.Event.Date, e.Event.Slot, e.Spans, e.EstimatedTime)
		}
	}
	for _, p := range held.Practices {
		for date := p.First; date <= p.Last; date++ {
			all = append(all, engagement{date: date, allDay: true})
		}
	}
	return all, nil
}

// inZone moves a span to another zone's clock, where it may run over midnight.
func inZone(date schedule.Date, span schedule.Span, from, to *time.Location) []engagement {
	start := date.At(span.Start, from).In(to)
	date = schedule.DateOf(start)
	moved := schedule.Span{Start: schedule.Clock(start.Hour()*60 + start.Minute())}
	if moved.End = moved.Start + span.End - span.Start; moved.End <= midnight {
		return []engagement{{date: date, span: moved}}
	}
	return []engagement{{date: date, span: schedule.Span{Start: moved.Start, End: midnight}}, {date: date + 1, span: schedule.Span{End: moved.End - midnight}}}
}

// A timing holds when each period of the table rings on each date, since bells change with the season and the weekday.
type timing map[schedule.Date][]schedule.Span

// time expands a timetable that has a lesson in every period.
func (t *Table) time(bells schedule.Bells) (timing, error) {
	full := schedule.Schedule{Term: t.Term, Bells: bells}
	rows := map[*schedule.Meeting]int{}
	for day := schedule.Monday; day <= schedule.Sunday; day++ {
		for _, p := range t.Periods {
			full.Meetings = append(full.Meetings, schedule.Meeting{Day: day, Slot: p.Slot})
		}
	}
	for i := range full.Meetings {
		rows[&full.Meetings[i]] = i % len(t.Periods)
	}
	regular, err := roster.Regular(&full)
	if err != nil {
		return nil, err
	}
	held, err := full.Expand()
	if err != nil {
		return nil, err
	}
	times, taught := timing{}, map[schedule.Date]bool{}
	for i, l := range slices.Concat(regular.Lessons, held.Lessons) {
		if times[l.Date] == nil {
			times[l.Date] = make([]schedule.Span, len(t.Periods))
		}
		times[l.Date][rows[l.Meeting]], taught[l.Date] = l.Extent(), i >= len(regular.Lessons)
	}
	t.daysOff = nil
	for date := range times {
		if !taught[date] {
			t.daysOff = append(t.daysOff, date)
		}
	}
	return times, nil
}

// rowsOf returns the periods that an engagement takes.
func (t *Table) rowsOf(e engagement, times timing) (rows []int) {
	for i, p := range t.Periods {
		if e.allDay || p.isIn(e.slot) || e.span.Overlaps(times[e.date][i]) {
			rows = append(rows, i)
		}
	}
	return rows
}

// place chooses the table's periods and days, and marks when each member is busy.
func (t *Table) place(members []*member) error {
	zone, err := t.Term.Zone()
	if err != nil {
		return err
	}
	bells := t.shareBells(members)
	t.Periods = periodsOf(bells)
	times, err := t.time(bells)
	if err != nil {
		return err
	}
	engagements := make([][]engagement, len(members))
	var uncovered []schedule.Span
	taught := map[schedule.Weekday]bool{}
	for i, m := range members {
		all, err := m.engagements(zone)
		if err != nil {
			return fmt.Errorf("%s: %w", m.File, err)
		}
		engagements[i] = slices.DeleteFunc(all, func(e engagement) bool { return !t.Weeks.Has(t.Term.WeekOf(e.date)) })
		for _, e := range engagements[i] {
			taught[e.date.Weekday()] = taught[e.date.Weekday()] || !e.allDay
			if e.span != (schedule.Span{}) && len(t.rowsOf(e, times)) == 0 {
				uncovered = append(uncovered, e.span)
			}
		}
	}
	t.addPeriods(uncovered)
	if times, err = t.time(bells); err != nil {
		return err
	}
	for _, day := range t.week() {
		if day <= schedule.Friday || taught[day] {
			t.Days = append(t.Days, day)
		}
	}
	for i, m := range members {
		t.mark(m.Person, engagements[i], times)
	}
	return nil
}

// week lists the seven days in the term's order.
func (t *Table) week() (days []schedule.Weekday) {
	first := min(t.Term.Start, t.Term.DateOf(1, schedule.Sunday))
	for date := first; date < first+7; date++ {
		days = append(days, date.Weekday())
	}
	return days
}

func (t *Table) mark(p *Person, engagements []engagement, times timing) {
	p.busy = map[schedule.Weekday][]notation.WeekSet{}
	for _, day := range t.week() {
		p.busy[day] = make([]notation.WeekSet, len(t.Periods))
	}
	for _, e := range engagements {
		week := notation.WeeksOf(t.Term.WeekOf(e.date))
		p.active |= week
		for _, row := range t.rowsOf(e, times) {
			p.busy[e.date.Weekday()][row] |= week
		}
	}
}

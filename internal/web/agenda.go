package web

import (
	"cmp"
	"context"
	"slices"
	"time"

	"kebiao/internal/agenda"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/roster"
	"kebiao/schedule"
)

// An AgendaRequest asks for the saved timetable around a date.
type AgendaRequest struct {
	// Span is day, week or month.
	Span string `json:"span"`
	// Date defaults to today, or outside the term to its nearest day.
	Date   schedule.Date `json:"date,omitzero"`
	Search string        `json:"search"`
}

// An Agenda is some days of the saved timetable.
type Agenda struct {
	// Empty is set if nothing is saved. Term is the title of the current term, if there is one.
	Empty bool   `json:"empty"`
	Term  string `json:"term"`
	// Week is the teaching week of Date, or 0.
	Week     int           `json:"week"`
	Date     schedule.Date `json:"date"`
	Today    schedule.Date `json:"today"`
	Previous schedule.Date `json:"previous"`
	Next     schedule.Date `json:"next"`
	Days     []AgendaDay   `json:"days"`
	// The hours from FirstHour until LastHour hold all the items. Now is in minutes since midnight.
	FirstHour int `json:"firstHour"`
	LastHour  int `json:"lastHour"`
	Now       int `json:"now"`
	// NextMatch is the next day that has what was searched for, if these have none.
	NextMatch schedule.Date `json:"nextMatch,omitzero"`
	Warnings  []string      `json:"warnings"`
}

// An AgendaDay is one date. Outside marks those that only fill a month's first and last weeks.
type AgendaDay struct {
	Date    schedule.Date `json:"date"`
	Today   bool          `json:"today"`
	Outside bool          `json:"outside"`
	Items   []Item        `json:"items"`
}

// An Item is a lesson or an event on one day.
type Item struct {
	Key      string `json:"key"`
	Title    string `json:"title"`
	Teacher  string `json:"teacher"`
	Location string `json:"location"`
	Notes    string `json:"notes"`
	Periods  string `json:"periods"`
	// Time is empty if only the day is known. Else Start and End are its minutes since midnight.
	Time  string `json:"time"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	// Items that overlap stand side by side, each in its Lane of so many Lanes.
	Lane  int `json:"lane"`
	Lanes int `json:"lanes"`
	// State is upcoming, running, finished or postponed.
	State  string `json:"state"`
	Remark string `json:"remark"`
}

func (s *Server) agenda(r AgendaRequest, l message.Language) (a Agenda, err error) {
	err = s.withStore(l, func(ctx context.Context, service *agenda.Service) error {
		book, err := service.Book(ctx)
		if err != nil {
			return err
		}
		now := service.Now()
		a = Agenda{Empty: len(entity.All[entity.Entity](book)) == 0, Today: schedule.DateOf(now), Now: minuteOf(now)}
		a.Date = cmp.Or(r.Date, a.Today)
		var weeks schedule.Term
		if term := book.CurrentTerm(a.Today); term != nil {
			if a.Term, weeks = term.Title, term.Weeks(); r.Date == 0 && book.TermOn(a.Today) == nil {
				a.Date = min(max(a.Today, term.First()), term.EndDate)
			}
		}
		if term := book.TermOn(a.Date); term != nil {
			a.Week = term.Weeks().WeekOf(a.Date)
		}
		a.frame(r.Span, weeks.SundayFirst)
		return a.fill(ctx, service, r.Search)
	})
	return a, err
}

func minuteOf(t time.Time) int { return 60*t.Hour() + t.Minute() }

// frame sets the days that a span shows, and the dates before and after it.
func (a *Agenda) frame(span string, sundayFirst bool) {
	startOfWeek := func(d schedule.Date) schedule.Date {
		if sundayFirst {
			return (d + 1).Monday() - 1
		}
		return d.Monday()
	}
	first, last := a.Date, a.Date
	year, month, _ := a.Date.Civil()
	switch span {
	case "day":
		a.Previous, a.Next = a.Date-1, a.Date+1
	case "month":
		ofMonth := func(offset int) schedule.Date {
			return schedule.DateOf(time.Date(year, time.Month(month+offset), 1, 0, 0, 0, 0, time.UTC))
		}
		a.Previous, a.Next = ofMonth(-1), ofMonth(1)
		first, last = startOfWeek(ofMonth(0)), startOfWeek(a.Next-1)+6
	default:
		a.Previous, a.Next = a.Date-7, a.Date+7
		first, last = startOfWeek(a.Date), startOfWeek(a.Date)+6
	}
	for d := first; d <= last; d++ {
		_, its, _ := d.Civil()
		a.Days = append(a.Days, AgendaDay{Date: d, Today: d == a.Today, Outside: span == "month" && its != month})
	}
}

func (a *Agenda) fill(ctx context.Context, service *agenda.Service, search string) error {
	now, l := service.Now(), service.Language
	query := func(from, to schedule.Date, limit int) (*agenda.Answer, error) {
		return service.Query(ctx, agenda.Query{Range: agenda.Range{From: from, To: to, Timezone: now.Location().String()},
			Filter: agenda.Filter{Search: search}, Limit: limit})
	}
	end := a.Days[len(a.Days)-1].Date + 1
	answer, err := query(a.Days[0].Date, end, agenda.MaxLimit)
	if err != nil {
		return err
	}
	if answer.Pagination[agenda.AgendaView].HasMore {
		a.Warnings = append(a.Warnings, message.PageAgendaCut.With(agenda.MaxLimit).In(l))
	}
	if slices.ContainsFunc(answer.Agenda, func(o *entity.Occurrence) bool { return o.EstimatedDate }) {
		addOnce(&a.Warnings, message.PageWarnStart.In(l), l)
	}
	if slices.ContainsFunc(answer.Agenda, func(o *entity.Occurrence) bool { return o.EstimatedTime }) {
		addOnce(&a.Warnings, message.PageWarnBells.In(l), l)
	}
	const workStarts, workEnds = 8, 18
	a.FirstHour, a.LastHour = workStarts, workEnds
	for i := range a.Days {
		day := &a.Days[i]
		for _, o := range answer.Agenda {
			if item, held := itemOn(day.Date, o, now, l); held {
				if day.Items = append(day.Items, item); item.Time != "" {
					a.FirstHour, a.LastHour = min(a.FirstHour, item.Start/60), max(a.LastHour, (item.End+59)/60)
				}
			}
		}
		assignLanes(day.Items)
	}
	if search == "" || len(answer.Agenda) > 0 {
		return nil
	}
	if answer, err = query(end, end+agenda.MaxDays, 1); err == nil && len(answer.Agenda) > 0 {
		a.NextMatch = max(answer.Agenda[0].Date, end)
	}
	return err
}

// itemOn returns the part of an occurrence that lies on a day.
func itemOn(day schedule.Date, o *entity.Occurrence, now time.Time, l message.Language) (item Item, held bool) {
	start, end := o.Bounds()
	dawn, dusk := day.At(0, now.Location()), (day+1).At(0, now.Location())
	if !start.Before(dusk) || !end.After(dawn) && start.Before(dawn) {
		return item, false
	}
	item = Item{Key: o.ID, Title: o.Title, Teacher: o.Teacher, Location: o.Location, Notes: o.Notes, State: stateOf(o, now),
		Periods: roster.When{Slot: schedule.Slot{Periods: o.Periods, PeriodName: o.PeriodName}}.In(l)}
	if o.OriginalDate != 0 && o.OriginalDate != o.Date {
		item.Remark = message.PageMovedFrom.With(o.OriginalDate).In(l)
	} else if o.ExceptionID != "" {
		item.Remark = message.EditChanged.In(l)
	}
	if o.Precision == entity.ByDay || !start.After(dawn) && !end.Before(dusk) {
		return item, true
	}
	// Even an instant needs room for its title.
	const midnight, shortest = 24 * 60, 25
	if item.End = midnight; !start.Before(dawn) {
		item.Start = minuteOf(start.In(now.Location()))
	}
	if end.Before(dusk) {
		item.End = minuteOf(end.In(now.Location()))
	}
	if item.Time = schedule.Clock(item.Start).String(); item.End > item.Start {
		item.Time += "-" + schedule.Clock(item.End).String()
	}
	if o.Precision == entity.BySlot {
		item.Remark = message.PageRoughTime.In(l)
	}
	item.Start = min(item.Start, midnight-shortest)
	item.End = max(item.End, item.Start+shortest)
	return item, true
}

func stateOf(o *entity.Occurrence, now time.Time) string {
	switch start, end := o.Bounds(); {
	case !now.Before(end) || o.Status == string(entity.Done):
		return "finished"
	case !now.Before(start):
		return "running"
	case isPostponed(o):
		return "postponed"
	}
	return "upcoming"
}

// isPostponed reports whether a lesson was moved to a later day, or to later in its own.
func isPostponed(o *entity.Occurrence) bool {
	course, ok := o.Entity.(*entity.Course)
	if !ok || o.ExceptionID == "" || o.Date != o.OriginalDate {
		return ok && o.Date > o.OriginalDate
	}
	usual := course.Rules[*o.RuleIndex].Slot()
	if usual.Time != (schedule.Span{}) {
		return minuteOf(o.Start) > int(usual.Time.Start)
	}
	return len(usual.Periods) > 0 && len(o.Periods) > 0 && o.Periods[0] > usual.Periods[0]
}

// assignLanes puts each item, in order of start, in the first lane that is free.
func assignLanes(items []Item) {
	var cluster []*Item
	var busyUntil []int
	for i := range items {
		item := &items[i]
		if item.Time == "" {
			continue
		}
		if len(cluster) > 0 && slices.Max(busyUntil) <= item.Start {
			cluster, busyUntil = nil, nil
		}
		if item.Lane = slices.IndexFunc(busyUntil, func(until int) bool { return until <= item.Start }); item.Lane < 0 {
			item.Lane, busyUntil = len(busyUntil), append(busyUntil, 0)
		}
		busyUntil[item.Lane], cluster = item.End, append(cluster, item)
		for _, other := range cluster {
			other.Lanes = len(busyUntil)
		}
	}
}

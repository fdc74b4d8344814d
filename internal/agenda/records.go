package agenda

import (
	"math"
	"time"

	"kebiao/internal/entity"
	"kebiao/schedule"
)

// This file has the views that list records and need no expansion.

func (q *inquiry) catalog() []entity.Entity {
	all := matching[entity.Entity](q.shown)
	for i, e := range all {
		if c, ok := e.(*entity.Course); ok {
			shown := *c
			shown.ScheduleStatus = c.Timing()
			all[i] = &shown
		}
	}
	return all
}

// A TaskState is a task and how much of it has been given time.
type TaskState struct {
	*entity.Task
	ScheduledMinutes int `json:"scheduledMinutes"`
	RemainingMinutes int `json:"remainingMinutes"`
}

// scheduledMinutes sums the blocks of each task.
func scheduledMinutes(book *entity.Book) map[string]int {
	minutes := map[string]int{}
	for _, e := range entity.All[*entity.Event](book) {
		if e.TaskID != "" && e.Enabled && e.Status != entity.Cancelled {
			minutes[e.TaskID] += int(e.End.Sub(e.Start) / time.Minute)
		}
	}
	return minutes
}

func (q *inquiry) tasks() (all []TaskState) {
	scheduled := scheduledMinutes(q.book)
	for _, t := range matching[*entity.Task](q.shown) {
		state := TaskState{Task: t, ScheduledMinutes: scheduled[t.ID]}
		if !t.Completed {
			state.RemainingMinutes = max(t.DurationMinutes-state.ScheduledMinutes, 0)
		}
		all = append(all, state)
	}
	return all
}

// Totals are the credits and hours of one term's courses of one status.
type Totals struct {
	TermID      string       `json:"termId"`
	Status      CourseStatus `json:"status"`
	CourseCount int          `json:"courseCount"`
	Credits     Sum          `json:"credits"`
	Hours       struct {
		Total    Sum `json:"total"`
		Theory   Sum `json:"theory"`
		Practice Sum `json:"practice"`
	} `json:"hours"`
}

// A Sum adds the values that are known, and counts those that are not.
type Sum struct {
	KnownTotal float64 `json:"knownTotal"`
	KnownCount int     `json:"knownCount"`
	Missing    int     `json:"missing"`
	Available  bool    `json:"available"`
}

func (s *Sum) add(value *float64) {
	if value == nil {
		s.Missing++
		return
	}
	const places = 1e6 // 0.1 and 0.2 credits are 0.3.
	s.KnownTotal, s.KnownCount, s.Available = math.Round((s.KnownTotal+*value)*places)/places, s.KnownCount+1, true
}

func (q *inquiry) summary() (all []Totals) {
	places := map[Totals]int{}
	for _, c := range matching[*entity.Course](q.shown) {
		if c.Category == entity.Activity {
			continue
		}
		group := Totals{TermID: c.TermID, Status: statusOf(c)}
		if _, known := places[group]; !known {
			places[group], all = len(all), append(all, group)
		}
		t := &all[places[group]]
		t.CourseCount++
		t.Credits.add(c.Credits)
		t.Hours.Total.add(c.Hours.Total)
		t.Hours.Theory.add(c.Hours.Theory)
		t.Hours.Practice.add(c.Hours.Practice)
	}
	return all
}

// A TermConfig is a term and, if the range begins within it, the bell table of that day.
type TermConfig struct {
	*entity.Term
	ActiveTimetable *ActiveTimetable `json:"activeTimetable"`
}

// An ActiveTimetable is the bell table in force on a day. The default one has no name.
type ActiveTimetable struct {
	Date          schedule.Date   `json:"date"`
	Name          *string         `json:"name"`
	EffectiveFrom schedule.Date   `json:"effectiveFrom"`
	Periods       []entity.Period `json:"periods"`
}

func (q *inquiry) config() (all []TermConfig) {
	for _, term := range matching[*entity.Term](q.shown) {
		config := TermConfig{Term: term}
		if day, _ := q.period.daysIn(term); term.Contains(day) {
			w := term.SwitchOn(day)
			config.ActiveTimetable = &ActiveTimetable{day, w.Timetable, max(w.EffectiveFrom, term.First()), term.PeriodsOn(day)}
		}
		all = append(all, config)
	}
	return all
}

package dayplan

import (
	"maps"
	"slices"

	"kebiao/schedule"
)

// addBookings enters each booked date as the least change to the weekly
// meetings: a day off, other bells, or single lessons cancelled and added.
func (r *reading) addBookings() {
	added := map[weeklyBlock]int{}
	var run bellRun
	for _, date := range slices.Sorted(maps.Keys(r.Booked)) {
		booked := r.Booked[date].taught()
		if len(booked) == 0 {
			if r.s.Term.Calendar == nil {
				r.s.Term.Calendar = map[schedule.Date]schedule.Date{}
			}
			r.s.Term.Calendar[date] = 0
			continue
		}
		times, retimed := r.retimed(date, booked)
		if !retimed {
			r.replace(date, blocksOf(booked, r.s.Bells.Periods), added)
			r.addSwitch(run)
			run = bellRun{}
		} else if !r.extend(&run, date, times) {
			r.addSwitch(run)
			run = bellRun{date, date, times}
		}
	}
	r.addSwitch(run)
}

// weekOf returns a date's week, and whether the weekly meetings are held in it.
// The week is zero if the term's start is not known.
func (r *reading) weekOf(date schedule.Date) (week int, inTerm bool) {
	if r.Term.Start == 0 {
		return 0, true
	}
	week = r.Term.WeekOf(date)
	return week, week >= 1 && week <= r.Term.Weeks
}

// replace makes the blocks all that is held on a date. A meeting that may or
// may not fall on it is cancelled, so that the date is right whatever the start.
func (r *reading) replace(date schedule.Date, blocks []block, added map[weeklyBlock]int) {
	week, inTerm := r.weekOf(date)
	for i, w := range r.weekly {
		m := r.s.Meetings[i]
		if w.day != date.Weekday() || !inTerm || week > 0 && !slices.Contains(m.Weeks.In(r.Term.Weeks), week) {
			continue
		}
		if at := slices.Index(blocks, w.block); at >= 0 && (week > 0 || everyWeek(m)) {
			blocks = slices.Delete(blocks, at, at+1)
		} else {
			r.s.Exceptions = append(r.s.Exceptions, schedule.Exception{Meeting: m.ID, Date: date, Cancelled: true})
		}
	}
	for _, b := range blocks {
		key := weeklyBlock{date.Weekday(), b}
		if _, known := added[key]; !known {
			m := b.meeting(r.s.Bells.Periods)
			m.ID, m.Day = schedule.DraftID(len(r.s.Meetings)), key.day
			added[key], r.s.Meetings = len(r.s.Meetings), append(r.s.Meetings, m)
		}
		m := &r.s.Meetings[added[key]]
		m.Dates = append(m.Dates, date)
	}
}

func everyWeek(m schedule.Meeting) bool { return m.Weeks.String() == "" }

// usualDay returns the lessons that a date has without a booking, if they are certain.
func (r *reading) usualDay(date schedule.Date) (day Day, certain bool) {
	week, inTerm := r.weekOf(date)
	if !inTerm {
		return nil, true
	}
	for i, w := range r.weekly {
		if week == 0 && w.day == date.Weekday() && !everyWeek(r.s.Meetings[i]) {
			return nil, false
		}
	}
	return r.Weekly(max(week, 1), date.Weekday()).taught(), true
}

// retimed reports whether a booked day is the usual one under other bells, and gives those by place in the table.
func (r *reading) retimed(date schedule.Date, booked Day) (times map[int]schedule.Span, ok bool) {
	usual, certain := r.usualDay(date)
	if !certain || !slices.EqualFunc(usual, booked, func(a, b Period) bool { return slices.Equal(a.Subject, b.Subject) }) ||
		slices.ContainsFunc(blocksOf(usual, r.s.Bells.Periods), func(b block) bool { return !b.rung }) {
		return nil, false
	}
	times = map[int]schedule.Span{}
	for i, p := range usual {
		at := slices.IndexFunc(r.s.Bells.Periods, func(row schedule.Period) bool { return row.Span == p.Span })
		if at < 0 {
			return nil, false
		}
		times[at] = booked[i].Span
	}
	return times, true
}

// A bellRun is a stretch of dates on which the periods have other times.
type bellRun struct {
	from, until schedule.Date
	times       map[int]schedule.Span
}

// extend carries a run on to a date, if its times and those of the ordinary days before it agree with the run's.
func (r *reading) extend(run *bellRun, date schedule.Date, times map[int]schedule.Span) bool {
	const longestHoliday = 14
	if run.until == 0 || date-run.until > longestHoliday {
		return false
	}
	all := maps.Clone(run.times)
	agree := func(times map[int]schedule.Span) bool {
		for at, span := range times {
			if known, listed := all[at]; listed && known != span {
				return false
			}
			all[at] = span
		}
		return true
	}
	for between := run.until + 1; between < date; between++ {
		if _, dayOff := r.Booked[between]; dayOff {
			continue
		}
		usual, _ := r.usualDay(between)
		if ordinary, ok := r.retimed(between, usual); !ok || !agree(ordinary) {
			return false
		}
	}
	if !agree(times) {
		return false
	}
	run.until, run.times = date, all
	return true
}

func (r *reading) addSwitch(run bellRun) {
	w := schedule.BellSwitch{From: run.from, Until: run.until}
	for at, p := range r.s.Bells.Periods {
		if span, listed := run.times[at]; listed && span != p.Span {
			p.Span = span
			w.Periods = append(w.Periods, p)
		}
	}
	if len(w.Periods) > 0 {
		r.s.Bells.Switches = append(r.s.Bells.Switches, w)
	}
}

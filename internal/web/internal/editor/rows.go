package editor

import (
	"cmp"
	"slices"

	"kebiao/internal/roster"
	"kebiao/schedule"
)

// A row of the board is one period, or a stretch of the clock that no period covers.
type row struct {
	// Period holds the row's time in either case.
	schedule.Period
	slot schedule.Slot
	// spare marks a period that the bell table lacks, offered as a place to drag to.
	spare bool
}

func (r row) isNumbered() bool { return len(r.slot.Periods) > 0 }

func (r row) isClock() bool { return r.slot.PeriodText() == "" }

type rows []row

const (
	hour, day = schedule.Clock(60), schedule.Clock(24 * 60)
	// fewestPeriods and the working day are shown even where no lesson needs them.
	fewestPeriods        = 8
	workStarts, workEnds = 8 * hour, 18 * hour
	mealPause            = hour
)

func slotsOf(s *schedule.Schedule) (slots []schedule.Slot) {
	for _, m := range s.Meetings {
		slots = append(slots, m.Slot)
	}
	for _, e := range s.Exceptions {
		if e.Label() != "" {
			slots = append(slots, e.Slot)
		}
	}
	return slots
}

// rowsOf gives every lesson a row, in order of time.
func rowsOf(s *schedule.Schedule) (all rows) {
	slots, bells := slotsOf(s), s.Bells
	byClock := len(bells.Periods) == 0 && len(slots) > 0
	if !byClock {
		bells.Estimate([]schedule.Slot{{Periods: []int{fewestPeriods}}}, schedule.DayParts{})
	}
	for _, p := range bells.Periods {
		r := row{p, roster.SlotOf(p), !slices.ContainsFunc(s.Bells.Periods, func(own schedule.Period) bool { return own.Label() == p.Label() })}
		if !p.Break || slices.ContainsFunc(slots, r.isPeriodOf) {
			all = append(all, r)
		}
	}
	if byClock {
		all = all.covering(schedule.Span{Start: workStarts, End: workEnds})
	}
	for _, slot := range slots {
		if byClock || len(all.runs(slot)) == 0 {
			all = all.covering(slot.Time)
		}
	}
	return all
}

// covering adds a row for each hour that a span touches, as far as no row has that time already.
func (all rows) covering(span schedule.Span) rows {
	for start := span.Start / hour * hour; start < span.End; start += hour {
		gap, within := schedule.Span{Start: start, End: min(start+hour, day-1)}, max(start, span.Start)
		for _, r := range all {
			if r.End <= within {
				gap.Start = max(gap.Start, r.End)
			} else {
				gap.End = min(gap.End, r.Start)
			}
		}
		if gap.End > within {
			all = append(all, row{Period: schedule.Period{Span: gap}, slot: schedule.Slot{Time: gap}})
		}
	}
	slices.SortStableFunc(all, func(a, b row) int { return cmp.Compare(a.Start, b.Start) })
	return all
}

func (r row) isPeriodOf(slot schedule.Slot) bool {
	if len(slot.Periods) > 0 {
		return r.isNumbered() && slices.Contains(slot.Periods, r.Number)
	}
	return slot.PeriodName != "" && slot.PeriodName == r.slot.PeriodName
}

// A Place is some adjacent rows of one day. Rows count from 0, and Monday is day 1.
type Place struct {
	Day   int `json:"day"`
	First int `json:"first"`
	Last  int `json:"last"`
}

func (all rows) holds(p Place) bool {
	return p.Day >= int(schedule.Monday) && p.Day <= int(schedule.Sunday) && p.First >= 0 && p.First <= p.Last && p.Last < len(all)
}

func (all rows) hasPeriodOf(slot schedule.Slot) bool {
	return slices.ContainsFunc(all, func(r row) bool { return r.isPeriodOf(slot) })
}

// runs finds the rows of a slot's periods or, failing that, of its time. Their Day is not set.
func (all rows) runs(slot schedule.Slot) (runs []Place) {
	byPeriod := all.hasPeriodOf(slot)
	for i, r := range all {
		switch last := len(runs) - 1; {
		case byPeriod && !r.isPeriodOf(slot), !byPeriod && (r.End <= slot.Time.Start || slot.Time.End <= r.Start):
		case last >= 0 && (!byPeriod || runs[last].Last == i-1):
			runs[last].Last = i
		default:
			runs = append(runs, Place{First: i, Last: i})
		}
	}
	return runs
}

// slot returns the periods of a place, or its time where periods cannot name it.
func (all rows) slot(p Place) schedule.Slot {
	first, last := all[p.First], all[p.Last]
	if p.First == p.Last {
		return first.slot
	}
	if !first.isNumbered() || !last.isNumbered() {
		return schedule.Slot{Time: schedule.Span{Start: first.Start, End: max(first.End, last.End)}}
	}
	var slot schedule.Slot
	for _, r := range all[p.First : p.Last+1] {
		slot.Periods = append(slot.Periods, r.slot.Periods...)
	}
	slices.Sort(slot.Periods)
	return slot
}

// moved returns a slot after one of its runs was dragged or stretched.
func (all rows) moved(slot schedule.Slot, from, to Place) schedule.Slot {
	switch {
	case from.First == to.First && from.Last == to.Last:
		return slot
	case !all.hasPeriodOf(slot):
		// A lesson that is given by the clock keeps its length, and its minutes past the row's start.
		length := slot.Time.End - slot.Time.Start
		start := min(max(slot.Time.Start+all[to.First].Start-all[from.First].Start, 0), day-2)
		if to.Last-to.First != from.Last-from.First {
			length = max(all[to.Last].End-start, 1)
		}
		return schedule.Slot{Time: schedule.Span{Start: start, End: min(start+length, day-1)}}
	}
	result := all.slot(to)
	if left := all.slot(from).Periods; len(result.Periods) > 0 {
		others := slices.DeleteFunc(slices.Clone(slot.Periods), func(n int) bool { return slices.Contains(left, n) })
		result.Periods = slices.Compact(slices.Sorted(slices.Values(slices.Concat(others, result.Periods))))
	}
	return result
}

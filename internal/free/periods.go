package free

import (
	"cmp"
	"slices"

	"kebiao/internal/roster"
	"kebiao/schedule"
)

// A Period is one row of the table.
type Period struct {
	// Slot holds the row's number or name, or else its time.
	Slot schedule.Slot
	// Span is the time by the main bell table.
	schedule.Span
	Estimated bool
}

func periodOf(p schedule.Period) Period {
	return Period{roster.SlotOf(p), p.Span, p.StartEstimated || p.EndEstimated}
}

func timedPeriod(span schedule.Span) Period {
	return Period{Slot: schedule.Slot{Time: span}, Span: span}
}

// isIn reports whether a slot names the period.
func (p Period) isIn(slot schedule.Slot) bool {
	if len(slot.Periods) > 0 {
		return len(p.Slot.Periods) > 0 && slices.Contains(slot.Periods, p.Slot.Periods[0])
	}
	return slot.PeriodName != "" && slot.PeriodName == p.Slot.PeriodName
}

// printed returns the periods of which at least one edge is a fact.
func printed(b schedule.Bells) []schedule.Period {
	return slices.DeleteFunc(slices.Clone(b.Periods), func(p schedule.Period) bool { return p.Break || p.StartEstimated && p.EndEstimated })
}

// agree reports whether two lists of periods could be parts of one bell table.
func agree(first, second []schedule.Period) bool {
	for _, a := range first {
		for _, b := range second {
			switch exact := !a.StartEstimated && !a.EndEstimated && !b.StartEstimated && !b.EndEstimated; {
			case a.Label() != b.Label():
				if exact && a.Overlaps(b.Span) || a.Name == "" && b.Name == "" && exact && a.Number < b.Number != (a.Start < b.Start) {
					return false
				}
			case !a.StartEstimated && !b.StartEstimated && a.Start != b.Start, !a.EndEstimated && !b.EndEstimated && a.End != b.End:
				return false
			}
		}
	}
	return true
}

// shareBells returns the bells that most people have, completed from those who
// agree with them, and marks these members. Estimated bells agree with any.
func (t *Table) shareBells(members []*member) schedule.Bells {
	tables := make([][]schedule.Period, len(members))
	for i, m := range members {
		if m.schedule.Term.Timezone == t.Term.Timezone {
			tables[i] = printed(m.schedule.Bells)
		}
	}
	var bells schedule.Bells
	most := 0
	for i, table := range tables {
		support := 0
		for _, other := range tables {
			if len(table) > 0 && len(other) > 0 && agree(table, other) {
				support++
			}
		}
		if support > most || support == most && len(table) > len(bells.Periods) {
			most, bells = support, schedule.Bells{Periods: slices.Clone(table), Switches: members[i].schedule.Bells.Switches}
		}
	}
	var slots []schedule.Slot
	for i, m := range members {
		if m.sharesBells = m.schedule.Term.Timezone == t.Term.Timezone && agree(bells.Periods, tables[i]); !m.sharesBells {
			continue
		}
		for _, p := range tables[i] {
			if !slices.ContainsFunc(bells.Periods, func(known schedule.Period) bool { return known.Label() == p.Label() }) {
				bells.Periods = append(bells.Periods, p)
			}
		}
		if len(bells.Switches) == 0 && len(tables[i]) > 0 {
			bells.Switches = m.schedule.Bells.Switches
		}
		for _, p := range m.schedule.Bells.Periods {
			if !p.Break {
				slots = append(slots, roster.SlotOf(p))
			}
		}
	}
	if most == 0 && len(slots) > 0 {
		return estimatedBells(members, slots)
	}
	bells.Estimate(slots, schedule.DayParts{})
	return bells
}

// estimatedBells serves where nobody's are known. The longest estimate is kept,
// since its file may have said where the afternoon begins.
func estimatedBells(members []*member, slots []schedule.Slot) (bells schedule.Bells) {
	for _, m := range members {
		if own := m.schedule.Bells.Periods; m.sharesBells && len(own) > len(bells.Periods) {
			bells.Periods = own
		}
	}
	// An afternoon in which nobody has a lesson is the best slot of all, and must have its rows.
	const usualPeriods = 8
	bells.Estimate(append(slots, schedule.Slot{Periods: []int{usualPeriods}}), schedule.DayParts{})
	return bells
}

// periodsOf lists the rows of a bell table, or the hours of the day if there is none.
func periodsOf(bells schedule.Bells) (periods []Period) {
	for _, p := range bells.Periods {
		if !p.Break {
			periods = append(periods, periodOf(p))
		}
	}
	for hour := schedule.Clock(8 * 60); len(bells.Periods) == 0 && hour < 18*60; hour += 60 {
		periods = append(periods, timedPeriod(schedule.Span{Start: hour, End: hour + 60}))
	}
	return periods
}

// addPeriods makes rows for the times that no period covers, joining those that overlap.
func (t *Table) addPeriods(uncovered []schedule.Span) {
	slices.SortFunc(uncovered, func(a, b schedule.Span) int { return cmp.Compare(a.Start, b.Start) })
	for len(uncovered) > 0 {
		span := uncovered[0]
		for ; len(uncovered) > 0 && uncovered[0].Start < span.End; uncovered = uncovered[1:] {
			span.End = max(span.End, uncovered[0].End)
		}
		t.Periods = append(t.Periods, timedPeriod(span))
	}
	slices.SortStableFunc(t.Periods, func(a, b Period) int { return cmp.Compare(a.Start, b.Start) })
}

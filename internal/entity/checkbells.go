package entity

import (
	"cmp"
	"slices"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// Each lesson is looked up in every table, so their number and their length are bounded.
const (
	maxTables = 100
	maxRows   = 100
)

func (t *Term) checkBells() *Fault {
	if len(t.Timetables) > maxTables {
		return Faulty("timetables", message.FieldTooMany.With(maxTables))
	} else if len(t.ConditionalBells) > maxTables {
		return Faulty("conditionalBells", message.FieldTooMany.With(maxTables))
	}
	fault := checkPeriods(t.Periods)
	for i, table := range t.Timetables {
		twice := slices.ContainsFunc(t.Timetables[:i], func(other Timetable) bool { return other.Name == table.Name })
		fault = cmp.Or(fault, cmp.Or(refuse(table.Name == "", "name", message.FieldMissing), refuse(twice, "name", message.FieldRepeated),
			refuse(len(table.Periods) == 0, "periods", message.FieldMissing), checkPeriods(table.Periods)).Under(Element("timetables", i)))
	}
	for i, c := range t.ConditionalBells {
		fault = cmp.Or(fault, cmp.Or(checkNumbers("weekdays", c.Weekdays, 1, 7), checkPeriods(c.Periods)).Under(Element("conditionalBells", i)))
	}
	for i := range t.TimetableSwitches {
		fault = cmp.Or(fault, t.checkSwitch(i).Under(Element("timetableSwitches", i)))
	}
	return fault
}

func (t *Term) checkSwitch(i int) *Fault {
	w := t.TimetableSwitches[i]
	switch _, found := t.table(w.Timetable); {
	case w.EffectiveFrom == 0:
		return Missing("effectiveFrom")
	case !t.Contains(w.EffectiveFrom):
		return t.outside("effectiveFrom", w.EffectiveFrom)
	case !found:
		return Faulty("timetable", message.UnknownTimetable.With(*w.Timetable))
	}
	return refuse(i > 0 && t.TimetableSwitches[i-1].EffectiveFrom == w.EffectiveFrom, "effectiveFrom", message.FieldRepeated)
}

func checkPeriods(rows []Period) *Fault {
	if len(rows) > maxRows {
		return Faulty("periods", message.FieldTooMany.With(maxRows))
	}
	for i, p := range rows {
		fault := cmp.Or(checkSpan(p.Start, p.End), refuse((p.Number == nil) == (p.Name == ""), "number", message.NumberOrName),
			Within("number", orZero(p.Number), 0, notation.MaxPeriod))
		for _, earlier := range rows[:i] {
			fault = cmp.Or(fault, checkPair(earlier.model(), p.model()))
		}
		if fault != nil {
			return fault.Under(Element("periods", i))
		}
	}
	return nil
}

func checkPair(a, b schedule.Period) *Fault {
	if a.Number > b.Number {
		a, b = b, a
	}
	switch {
	case a.Label() == b.Label() && !a.Break:
		return Faulty("number", message.FieldRepeated.With())
	// Periods that a file prints as one block share their start.
	case a.Name == "" && b.Name == "" && b.Start < a.Start && !a.StartEstimated && !b.StartEstimated:
		return Faulty("start", message.BellOrder.With(b.Number, b.Span, a.Number, a.Span))
	}
	return nil
}

func checkSpan(start, end *schedule.Clock) *Fault {
	return cmp.Or(refuse(start == nil, "start", message.FieldMissing), refuse(end == nil, "end", message.FieldMissing),
		refuse(orZero(end) <= orZero(start), "end", message.EndBeforeStart))
}

// checkNumbers wants a rising list within a range.
func checkNumbers(field string, numbers []int, least, most int) *Fault {
	for i, n := range numbers {
		if fault := cmp.Or(Within(field, n, least, most), refuse(i > 0 && n <= numbers[i-1], field, message.NotRising)); fault != nil {
			return fault
		}
	}
	return nil
}

// checkRung checks that the table in force on a day has the periods of a slot.
func (t *Term) checkRung(slot schedule.Slot, on schedule.Date) *Fault {
	if slot.Time != (schedule.Span{}) {
		return nil
	}
	name := t.SwitchOn(on).Timetable
	rows, _ := t.table(name)
	wanted := []schedule.Period{{Name: slot.PeriodName}}
	if len(slot.Periods) > 0 {
		wanted = nil
		for _, n := range slot.Periods {
			wanted = append(wanted, schedule.Period{Number: n})
		}
	}
	for _, p := range wanted {
		if slices.ContainsFunc(rows, func(row Period) bool { return row.Name == p.Name && orZero(row.Number) == p.Number }) {
			continue
		}
		if name == nil {
			return Faulty("periods", message.NotInDefaultBells.With(p.Label()))
		}
		return Faulty("periods", message.NotInNamedBells.With(*name, p.Label()))
	}
	return nil
}

// checkAlwaysRung checks every table that is ever in force.
func (t *Term) checkAlwaysRung(slot schedule.Slot) *Fault {
	fault := t.checkRung(slot, t.First())
	for _, w := range t.TimetableSwitches {
		fault = cmp.Or(fault, t.checkRung(slot, w.EffectiveFrom))
	}
	return fault
}

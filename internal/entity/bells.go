package entity

import (
	"cmp"
	"slices"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// A Period is one row of a bell table.
type Period struct {
	Number         *int            `json:"number,omitempty"`
	Name           string          `json:"name,omitempty" jsonschema:"没有编号的节次，如“早读”"`
	Break          bool            `json:"break,omitempty" jsonschema:"午休等不上课的时段"`
	Start          *schedule.Clock `json:"start"`
	End            *schedule.Clock `json:"end"`
	StartEstimated bool            `json:"startEstimated,omitempty"`
	EndEstimated   bool            `json:"endEstimated,omitempty"`
}

// A Timetable is a named bell table.
type Timetable struct {
	Name    string   `json:"name"`
	Periods []Period `json:"periods"`
}

// A TimetableSwitch puts a bell table in force until the next switch.
type TimetableSwitch struct {
	EffectiveFrom schedule.Date `json:"effectiveFrom"`
	Timetable     *string       `json:"timetable" jsonschema:"null 表示恢复默认作息表"`
}

// ConditionalBells are a [schedule.BellSwitch] that a file gave.
type ConditionalBells struct {
	Name     string          `json:"name,omitempty"`
	From     schedule.Date   `json:"from,omitzero"`
	Until    schedule.Date   `json:"until,omitzero"`
	Season   schedule.Season `json:"season,omitzero"`
	Weekdays []int           `json:"weekdays,omitempty"`
	Building string          `json:"building,omitempty"`
	Periods  []Period        `json:"periods"`
}

func (p Period) model() schedule.Period {
	return schedule.Period{Number: orZero(p.Number), Name: p.Name, Break: p.Break, Span: schedule.Span{Start: orZero(p.Start), End: orZero(p.End)},
		StartEstimated: p.StartEstimated, EndEstimated: p.EndEstimated}
}

// Text returns the form 第1节 08:00-08:45, with ~ before an estimate.
func (p Period) Text() string {
	if p.StartEstimated || p.EndEstimated {
		return p.model().Label() + " ~" + p.model().Span.String()
	}
	return p.model().Label() + " " + p.model().Span.String()
}

func modelPeriods(rows []Period) (periods []schedule.Period) {
	for _, p := range rows {
		periods = append(periods, p.model())
	}
	slices.SortStableFunc(periods, func(a, b schedule.Period) int { return cmp.Compare(a.Start, b.Start) })
	return periods
}

// PeriodsOf converts a schedule's bell table.
func PeriodsOf(periods []schedule.Period) (rows []Period) {
	for _, p := range periods {
		row := Period{Name: p.Name, Break: p.Break, Start: &p.Start, End: &p.End, StartEstimated: p.StartEstimated, EndEstimated: p.EndEstimated}
		if p.Name == "" {
			row.Number = &p.Number
		}
		rows = append(rows, row)
	}
	return rows
}

// SetBells replaces the default table and the conditional ones.
func (t *Term) SetBells(bells schedule.Bells) {
	t.Periods, t.ConditionalBells = PeriodsOf(bells.Periods), nil
	for _, w := range bells.Switches {
		c := ConditionalBells{Name: w.Name, From: w.From, Until: w.Until, Season: w.Season, Building: w.Building, Periods: PeriodsOf(w.Periods)}
		for _, day := range w.Days {
			c.Weekdays = append(c.Weekdays, int(day))
		}
		slices.Sort(c.Weekdays)
		c.Weekdays = slices.Compact(c.Weekdays)
		t.ConditionalBells = append(t.ConditionalBells, c)
	}
}

// SetTimetable adds or replaces a named table, without putting it in force.
func (t *Term) SetTimetable(table Timetable) {
	if i := slices.IndexFunc(t.Timetables, func(old Timetable) bool { return old.Name == table.Name }); i >= 0 {
		t.Timetables[i] = table
	} else {
		t.Timetables = append(t.Timetables, table)
	}
}

// Switch adds a switch, in place of any on the same day.
func (t *Term) Switch(to TimetableSwitch) {
	t.TimetableSwitches = append(slices.DeleteFunc(t.TimetableSwitches, func(old TimetableSwitch) bool { return old.EffectiveFrom == to.EffectiveFrom }), to)
}

// table returns a named table, or for nil the default one.
func (t *Term) table(name *string) (periods []Period, found bool) {
	for _, table := range t.Timetables {
		if name != nil && table.Name == *name {
			return table.Periods, true
		}
	}
	return t.Periods, name == nil
}

// SwitchOn returns the switch in force on a day, which before the first one is zero.
func (t *Term) SwitchOn(d schedule.Date) (current TimetableSwitch) {
	for _, w := range t.TimetableSwitches {
		if w.EffectiveFrom <= d {
			current = w
		}
	}
	return current
}

// PeriodsOn returns the table of a day, with the times that its season or weekday gives.
func (t *Term) PeriodsOn(d schedule.Date) []Period {
	rows, _ := t.table(t.SwitchOn(d).Timetable)
	bells := t.Bells()
	bells.Periods = modelPeriods(rows)
	return append([]Period{}, PeriodsOf(bells.On(d))...)
}

// AdoptBells takes the default and conditional tables of a file's term. Every
// table that is in force keeps or gains, as estimates, the periods that the other has.
func (t *Term) AdoptBells(read *Term) {
	t.Periods, t.ConditionalBells = withMissing(read.Periods, t.Periods), read.ConditionalBells
	for i := range t.Timetables {
		t.Timetables[i].Periods = withMissing(t.Timetables[i].Periods, read.Periods)
	}
}

func withMissing(table, other []Period) []Period {
	periods := modelPeriods(table)
	var slots []schedule.Slot
	for _, p := range modelPeriods(other) {
		if p.Break || slices.ContainsFunc(periods, func(own schedule.Period) bool { return own.Label() == p.Label() }) {
			continue
		}
		slot := schedule.Slot{PeriodName: p.Name}
		if p.Name == "" {
			slot.Periods = []int{p.Number}
		}
		slots = append(slots, slot)
	}
	if len(slots) == 0 {
		return table
	}
	bells := schedule.Bells{Periods: periods}
	bells.Estimate(slots, schedule.DayParts{})
	return PeriodsOf(bells.Periods)
}

// DefaultBells returns the default table and the conditional ones.
func (t *Term) DefaultBells() schedule.Bells {
	bells := schedule.Bells{Periods: modelPeriods(t.Periods)}
	for _, c := range t.ConditionalBells {
		w := schedule.BellSwitch{Name: c.Name, From: c.From, Until: c.Until, Season: c.Season, Building: c.Building, Periods: modelPeriods(c.Periods)}
		for _, day := range c.Weekdays {
			w.Days = append(w.Days, schedule.Weekday(day))
		}
		bells.Switches = append(bells.Switches, w)
	}
	return bells
}

// Bells returns all the tables as a schedule holds them.
func (t *Term) Bells() schedule.Bells {
	bells := t.DefaultBells()
	for i, w := range t.TimetableSwitches {
		if w.Timetable == nil {
			continue
		}
		periods, _ := t.table(w.Timetable)
		named := schedule.BellSwitch{Name: *w.Timetable, From: w.EffectiveFrom, Periods: modelPeriods(periods)}
		if i+1 < len(t.TimetableSwitches) {
			named.Until = t.TimetableSwitches[i+1].EffectiveFrom - 1
		}
		bells.Switches = append(bells.Switches, named)
		// Formats that hold one table show the default, so there must be one.
		if len(bells.Periods) == 0 {
			bells.Periods = slices.Clone(named.Periods)
		}
	}
	return bells
}

func (t *Term) checkBells() *Fault {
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
		return missing("effectiveFrom")
	case !t.Contains(w.EffectiveFrom):
		return t.outside("effectiveFrom", w.EffectiveFrom)
	case !found:
		return Faulty("timetable", message.UnknownTimetable.With(*w.Timetable))
	}
	return refuse(i > 0 && t.TimetableSwitches[i-1].EffectiveFrom == w.EffectiveFrom, "effectiveFrom", message.FieldRepeated)
}

func checkPeriods(rows []Period) *Fault {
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
		return Faulty("start", message.BellOrder.With(b.Number, b.Span.String(), a.Number, a.Span.String()))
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

package entity

import (
	"cmp"
	"slices"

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
	label, times := p.model().Label(), p.model().Span
	if p.isEstimate() {
		return label + " ~" + times.String()
	}
	return label + " " + times.String()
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

// AdoptBells takes the default and conditional tables of a file's term. If
// they agree with the saved ones they only add to them: a lab's timetable prints just
// its own periods. Every table then gains, as estimates, the periods that it lacks.
func (t *Term) AdoptBells(read *Term) {
	periods, conditional := read.Periods, read.ConditionalBells
	if joined, agree := joinPrinted(read.Periods, t.Periods); agree {
		periods = joined
		if len(conditional) == 0 {
			conditional = t.ConditionalBells
		}
	}
	t.Periods, t.ConditionalBells = withMissing(periods, t.Periods), conditional
	for i := range t.Timetables {
		t.Timetables[i].Periods = withMissing(t.Timetables[i].Periods, read.Periods)
	}
}

// BellsCompletedBy returns DefaultBells with the times that it lacks or estimates from a table that agrees with it.
func (t *Term) BellsCompletedBy(table []Period) schedule.Bells {
	bells := t.DefaultBells()
	if joined, agree := joinPrinted(t.Periods, table); agree {
		bells.Periods = modelPeriods(joined)
	}
	return bells
}

// WithNamedPeriods adds to a table, as estimates, the default one's periods that have no number, such as 早读.
func (t *Term) WithNamedPeriods(table []Period) []Period {
	return withMissing(table, slices.DeleteFunc(slices.Clone(t.Periods), func(p Period) bool { return p.Name == "" }))
}

// CorrectBells is SetBells, but keeps as estimates the periods that the new table lacks, which lessons may be in.
func (t *Term) CorrectBells(bells schedule.Bells) {
	old := t.Periods
	t.SetBells(bells)
	t.Periods = withMissing(t.Periods, old)
}

func (p Period) isEstimate() bool { return p.StartEstimated || p.EndEstimated }

func (p Period) isSameAs(other Period) bool {
	return !p.Break && !other.Break && p.model().Label() == other.model().Label()
}

// FirstDifference finds a period for which two tables print different times.
func FirstDifference(a, b []Period) (inA, inB Period, found bool) {
	for _, p := range a {
		for _, q := range b {
			startDiffers := !p.StartEstimated && !q.StartEstimated && *p.Start != *q.Start
			endDiffers := !p.EndEstimated && !q.EndEstimated && *p.End != *q.End
			if p.isSameAs(q) && (startDiffers || endDiffers) {
				return p, q, true
			}
		}
	}
	return inA, inB, false
}

// joinPrinted fills what a table lacks or estimates from what another prints, unless the two are at odds.
func joinPrinted(table, other []Period) (joined []Period, agree bool) {
	if _, _, differ := FirstDifference(table, other); differ {
		return nil, false
	}
	joined = slices.Clone(table)
	for _, p := range other {
		switch at := slices.IndexFunc(joined, p.isSameAs); {
		case p.Break || p.isEstimate():
		case at < 0:
			joined = append(joined, p)
		case joined[at].isEstimate():
			joined[at] = p
		}
	}
	return PeriodsOf(modelPeriods(joined)), checkPeriods(joined) == nil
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

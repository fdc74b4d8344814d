package schedule

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Bells gives periods their clock times.
type Bells struct {
	Name string
	// Periods is the table that holds wherever no switch applies, in order of time.
	Periods  []Period
	Switches []BellSwitch
}

// A Period is one row of a bell table.
type Period struct {
	// Number counts only if Name is empty. It may be 0.
	Number int
	// Name is set for an unnumbered period (早读) and for a break (午休).
	Name  string
	Break bool
	Span
	// An estimated edge was supplied by kebiao.
	StartEstimated, EndEstimated bool
}

// Label returns 第1节 or the period's name.
func (p Period) Label() string {
	if p.Name != "" {
		return p.Name
	}
	return fmt.Sprintf("第%d节", p.Number)
}

func (p Period) is(other Period) bool {
	return (p.Name != "" || p.Number == other.Number) && p.Name == other.Name
}

// A BellSwitch replaces the times of the periods that it lists, wherever all
// of its conditions hold. A building outranks weekdays, which outrank dates;
// of two dates the later wins.
type BellSwitch struct {
	Name string
	// From and Until are real dates, inclusive. Zero leaves that end open.
	From, Until Date
	// Season limits the switch to the same part of every year.
	Season Season
	// Days are the weekdays whose lessons are meant, also on a make-up day.
	Days []Weekday
	// Building is text that the campus or the room must contain.
	Building string
	Periods  []Period
}

// A Season is a yearly range of days, inclusive, each written as month*100+day.
// It may run over New Year. The zero value is the whole year.
type Season struct{ From, Until int }

// String returns the form 05-01..09-30.
func (s Season) String() string {
	return fmt.Sprintf("%02d-%02d..%02d-%02d", s.From/100, s.From%100, s.Until/100, s.Until%100)
}

// MarshalText implements encoding.TextMarshaler.
func (s Season) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads the form 05-01..09-30.
func (s *Season) UnmarshalText(text []byte) error {
	from, until, _ := strings.Cut(string(text), "..")
	var ends [2]int
	for i, end := range []string{from, until} {
		const leapYear = "2000-"
		d, err := ParseDate(leapYear + strings.TrimSpace(end))
		if err != nil {
			return fmt.Errorf("%q is not a season like 05-01..09-30", text)
		}
		_, month, day := d.Civil()
		ends[i] = month*100 + day
	}
	*s = Season{ends[0], ends[1]}
	return nil
}

func (s Season) contains(d Date) bool {
	if s == (Season{}) {
		return true
	}
	_, month, day := d.Civil()
	at := month*100 + day
	if s.From <= s.Until {
		return s.From <= at && at <= s.Until
	}
	return at >= s.From || at <= s.Until
}

// An occasion is what decides which bells ring for a lesson.
type occasion struct {
	date  Date
	day   Weekday
	place string
}

func (w *BellSwitch) applies(o occasion) bool {
	return o.date >= w.From && (w.Until == 0 || o.date <= w.Until) && w.Season.contains(o.date) &&
		(len(w.Days) == 0 || slices.Contains(w.Days, o.day)) && strings.Contains(o.place, w.Building)
}

func (w *BellSwitch) outranks(other *BellSwitch) bool {
	return other == nil || cmp.Or(
		cmp.Compare(len(w.Building), len(other.Building)),
		cmp.Compare(min(len(w.Days), 1), min(len(other.Days), 1)),
		cmp.Compare(w.From, other.From)) >= 0
}

func findPeriod(periods []Period, key Period) (Period, bool) {
	for i := range periods {
		if key.is(periods[i]) {
			return periods[i], true
		}
	}
	return Period{}, false
}

// lookup finds a period's times. The zero occasion asks for the main table.
func (b Bells) lookup(key Period, o occasion) (Period, bool) {
	found, ok := findPeriod(b.Periods, key)
	var best *BellSwitch
	for i := range b.Switches {
		if w := &b.Switches[i]; o.date != 0 && w.applies(o) && w.outranks(best) {
			if p, listed := findPeriod(w.Periods, key); listed {
				found, ok, best = p, true, w
			}
		}
	}
	return found, ok
}

// On returns the main table with the times that hold on a date, in no particular building.
func (b Bells) On(d Date) []Period {
	periods := slices.Clone(b.Periods)
	for i, p := range periods {
		if !p.Break {
			periods[i], _ = b.lookup(p, occasion{date: d, day: d.Weekday()})
		}
	}
	return periods
}

// periodKeys yields what finds each of the slot's periods in a table.
func (s Slot) periodKeys(yield func(Period) bool) {
	if len(s.Periods) == 0 && s.PeriodName != "" {
		yield(Period{Name: s.PeriodName})
	}
	for _, number := range s.Periods {
		if !yield(Period{Number: number}) {
			return
		}
	}
}

func (s Slot) sharesPeriod(other Slot) bool {
	if len(s.Periods)+len(other.Periods) == 0 {
		return s.PeriodName != "" && s.PeriodName == other.PeriodName
	}
	return slices.ContainsFunc(s.Periods, func(number int) bool { return slices.Contains(other.Periods, number) })
}

// splittingGap is the pause that parts a lesson in two, so that lunch is free.
const splittingGap = 60

// spans returns when a slot is held, and whether an edge of that is estimated.
func (b Bells) spans(s Slot, o occasion) (spans []Span, estimated bool, err error) {
	if s.Time != (Span{}) {
		return []Span{s.Time}, false, nil
	}
	var last Period
	for key := range s.periodKeys {
		p, ok := b.lookup(key, o)
		if !ok {
			return nil, false, fmt.Errorf("no time is known for %s", key.Label())
		}
		if spans != nil && p.Number == last.Number+1 && p.Start >= last.Start && p.Start-last.End < splittingGap {
			spans[len(spans)-1].End = max(p.End, last.End)
		} else {
			spans = append(spans, p.Span)
			estimated = estimated || p.StartEstimated || last.EndEstimated
		}
		last = p
	}
	return spans, estimated || last.EndEstimated, nil
}

// Extent returns when a slot begins and ends by the main table, and whether
// that rests on an estimate. It is zero if the table lacks one of its periods.
func (b Bells) Extent(s Slot) (extent Span, estimated bool) {
	spans, estimated, _ := b.spans(s, occasion{})
	if len(spans) == 0 {
		return Span{}, false
	}
	return extentOf(spans), estimated
}

func extentOf(spans []Span) Span { return Span{spans[0].Start, spans[len(spans)-1].End} }

func sortPeriods(periods []Period) {
	slices.SortStableFunc(periods, func(a, b Period) int { return cmp.Compare(a.Start, b.Start) })
}

package schedule

import (
	"fmt"

	"kebiao/internal/notation"
)

// A Slot is the part of a day that a lesson takes: numbered periods, a named
// period, or only a time. A Time beside periods overrides their bells.
type Slot struct {
	// Periods is sorted, and may hold 0.
	Periods []int
	// PeriodName names an unnumbered period, such as 早读.
	PeriodName string
	Time       Span
}

// PeriodText returns 3节, 1-2节 or the period's name, and nothing for a slot that has only a time.
func (s Slot) PeriodText() string {
	if len(s.Periods) > 0 {
		return notation.Ranges(s.Periods) + "节"
	}
	return s.PeriodName
}

// Label returns the periods or else the time.
func (s Slot) Label() string {
	if text := s.PeriodText(); text != "" || s.Time == (Span{}) {
		return text
	}
	return s.Time.String()
}

func (s Slot) isZero() bool { return s.Label() == "" }

func parseSlot(period string, start, end *Clock) (Slot, error) {
	var s Slot
	if p, ok := notation.ParsePeriods(period); ok && !p.Blocks {
		s.Periods = p.List
	} else if folded := notation.Fold(period); ok || len(folded) > 0 && notation.IsDigit(folded[0]) {
		return s, fmt.Errorf("%q is not a period like 1-2节", period)
	} else {
		s.PeriodName = period
	}
	if start == nil && end == nil {
		return s, nil
	}
	if start == nil || end == nil || *end <= *start {
		return s, fmt.Errorf("start and end must both be given, the end after the start")
	}
	s.Time = Span{*start, *end}
	return s, nil
}

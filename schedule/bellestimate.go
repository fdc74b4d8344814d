package schedule

import (
	"slices"
	"strings"
)

// DayParts says with which periods the afternoon and the evening begin, so
// that estimated bells put lunch in the right place. Zero means unknown.
type DayParts struct{ Afternoon, Evening int }

const (
	morningStart   Clock = 8 * 60
	afternoonStart Clock = 14 * 60
	eveningStart   Clock = 19 * 60
	lastMinute     Clock = 24*60 - 1
	usualLength    Clock = 45
	usualPause     Clock = 10
)

// Estimate adds an estimated time for each period of slots that the main
// table lacks, and for the numbered periods before them.
func (b *Bells) Estimate(slots []Slot, parts DayParts) {
	b.Periods = slices.Clone(b.Periods)
	if parts.Afternoon == 0 {
		parts.Afternoon = 5
	}
	if parts.Evening == 0 {
		parts.Evening = parts.Afternoon + 4
	}
	first, last := 1, -1
	for _, slot := range slots {
		if slot.Time == (Span{}) && len(slot.Periods) > 0 {
			first, last = min(first, slices.Min(slot.Periods)), max(last, slices.Max(slot.Periods))
		}
	}
	for n := first; n <= last; n++ {
		b.add(Period{Number: n}, func() Span { return b.guessNumbered(n, last, parts) })
	}
	for _, slot := range slots {
		if slot.Time == (Span{}) && len(slot.Periods) == 0 && slot.PeriodName != "" {
			b.add(Period{Name: slot.PeriodName}, func() Span { return b.guessNamed(slot.PeriodName) })
		}
	}
	sortPeriods(b.Periods)
}

func (b *Bells) add(key Period, guess func() Span) {
	if _, ok := findPeriod(b.Periods, key); ok {
		return
	}
	key.Span, key.StartEstimated, key.EndEstimated = guess(), true, true
	key.End = min(key.End, lastMinute)
	key.Start = min(key.Start, key.End-1)
	b.Periods = append(b.Periods, key)
}

func (b *Bells) guessNumbered(n, last int, parts DayParts) Span {
	length, start := usualLength, morningStart
	if n == 0 {
		length, start = 30, morningStart-40
	}
	previous, hasPrevious := findPeriod(b.Periods, Period{Number: n - 1})
	if hasPrevious && n > 1 {
		length, start = previous.End-previous.Start, previous.End+usualPause
		switch {
		case n == parts.Afternoon && start < 13*60:
			start = afternoonStart
		case n == parts.Evening && start > 16*60:
			start = max(start, eveningStart)
		case n == 3 || n == parts.Afternoon+2 && n < parts.Evening:
			start += usualPause
		}
	}
	// A later period with a known time must not be run into.
	for later := n + 1; later <= n+4; later++ {
		if next, ok := findPeriod(b.Periods, Period{Number: later}); ok {
			start = min(start, next.Start-Clock(later-n)*(length+usualPause))
			if hasPrevious && start < previous.End && previous.End < next.Start {
				start, length = previous.End, max((next.Start-previous.End)/Clock(later-n), 1)
			}
			break
		}
	}
	start = max(start, 0)
	// The periods still to come must fit in before midnight.
	length = max(min(length, (lastMinute-start+usualPause)/Clock(last-n+1)-usualPause), 1)
	return Span{start, start + length}
}

func (b *Bells) guessNamed(name string) Span {
	// A name says which part of the day is meant; the period goes in its first free stretch.
	start, length := Clock(16*60), Clock(40)
	switch {
	case name == "上午":
		return Span{morningStart, 11*60 + 40}
	case name == "下午":
		return Span{afternoonStart, 17*60 + 40}
	case name == "晚上":
		return Span{eveningStart, 21 * 60}
	case name == "全天":
		return Span{morningStart, 17*60 + 40}
	case strings.ContainsAny(name, "早晨"):
		first := morningStart
		for _, p := range b.Periods {
			first = min(first, p.Start)
		}
		return Span{max(first-35, 0), max(first-5, 1)}
	case strings.ContainsAny(name, "晚夜"):
		start, length = eveningStart, usualLength
	case strings.Contains(name, "午"):
		start, length = 12*60+30, 30
	}
	sortPeriods(b.Periods)
	for _, p := range b.Periods {
		if !p.Break && p.Overlaps(Span{start, start + length}) {
			start = p.End + usualPause
		}
	}
	return Span{start, start + length}
}

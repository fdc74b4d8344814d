package diff

import (
	"slices"

	"kebiao/schedule"
)

// A pair is one sitting as the two timetables have it.
type pair struct{ before, after *session }

// match pairs the sessions that are at the same time in both timetables, and marks them.
func (c *comparer) match(before, after []*session) (pairs []pair) {
	type dayKey struct {
		week int
		day  schedule.Weekday
	}
	var order []dayKey
	days := map[dayKey]*[2][]*session{}
	for i, sessions := range [2][]*session{before, after} {
		for _, s := range sessions {
			key := dayKey{s.week, s.day()}
			if days[key] == nil {
				days[key], order = &[2][]*session{}, append(order, key)
			}
			days[key][i] = append(days[key][i], s)
		}
	}
	for _, key := range order {
		pairs = append(pairs, c.matchDay(days[key][0], days[key][1])...)
	}
	return pairs
}

// sameClock holds also where the periods are numbered differently. Two guesses that meet prove nothing.
func sameClock(a, b *session) bool {
	return slices.Equal(a.spans, b.spans) && (!a.estimated || !b.estimated)
}

func samePeriods(a, b *session) bool {
	return a.slot.PeriodText() != "" && a.slot.PeriodText() == b.slot.PeriodText()
}

func unmatched(sessions []*session) []*session {
	return slices.DeleteFunc(slices.Clone(sessions), func(s *session) bool { return s.matched })
}

func (c *comparer) matchDay(before, after []*session) (pairs []pair) {
	link := func(a, b *session) {
		a.matched, b.matched, pairs = true, true, append(pairs, pair{a, b})
	}
	// Parallel groups share a time, so those that agree in all else go first.
	for _, exactly := range []bool{true, false} {
		for _, same := range []func(a, b *session) bool{sameClock, samePeriods} {
			for _, a := range before {
				for _, b := range after {
					if !a.matched && !b.matched && same(a, b) && (!exactly || sameDetails(a, b)) {
						link(a, b)
					}
				}
			}
		}
	}
	before, after = unmatched(before), unmatched(after)
	if len(before) == 0 || len(after) == 0 {
		return pairs
	}
	// What is left may be the same time, cut up differently.
	var meet func(a, b *session) bool
	if slices.Equal(allSpans(before), allSpans(after)) {
		meet = func(a, b *session) bool {
			return a.extent().Overlaps(b.extent())
		}
	} else if periods := allPeriods(before); periods != nil && slices.Equal(periods, allPeriods(after)) {
		meet = func(a, b *session) bool {
			return slices.ContainsFunc(a.slot.Periods, func(n int) bool { return slices.Contains(b.slot.Periods, n) })
		}
	} else {
		c.matchByOrder(before, after, link)
		c.matchByOrder(after, before, func(b, a *session) { link(a, b) })
		return pairs
	}
	for _, a := range before {
		for _, b := range after {
			if meet(a, b) {
				link(a, b)
			}
		}
	}
	return pairs
}

func allSpans(sessions []*session) (spans []schedule.Span) {
	for _, s := range sessions {
		spans = append(spans, s.spans...)
	}
	return bridged(spans, shortBreak)
}

// allPeriods returns nil unless every session has numbered periods.
func allPeriods(sessions []*session) (periods []int) {
	for _, s := range sessions {
		if len(s.slot.Periods) == 0 {
			return nil
		}
		periods = append(periods, s.slot.Periods...)
	}
	slices.Sort(periods)
	return slices.Compact(periods)
}

// estimateError is how far from the truth an estimated bell can be, in minutes.
const estimateError = 180

// matchByOrder pairs sessions that have only periods with those that have only
// a time. With no bells to go by, nothing but a move to another part of the day shows.
func (c *comparer) matchByOrder(numbered, timed []*session, link func(numbered, timed *session)) {
	onlyPeriods := slices.DeleteFunc(unmatched(numbered), func(s *session) bool { return !s.estimated })
	onlyTimes := slices.DeleteFunc(unmatched(timed), func(s *session) bool { return s.slot.PeriodText() != "" })
	// A lesson that lunch parts in two may be two events.
	spare := len(onlyTimes) - len(onlyPeriods)
	for _, s := range onlyPeriods {
		for i, span := range s.spans {
			at := slices.IndexFunc(onlyTimes, func(t *session) bool {
				return !t.matched && max(t.extent().Start-span.Start, span.Start-t.extent().Start) <= estimateError
			})
			if at < 0 || i > 0 && spare <= 0 {
				continue
			}
			spare -= min(i, 1)
			link(s, onlyTimes[at])
			c.skip(AspectTimes)
		}
	}
}

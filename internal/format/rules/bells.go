package rules

import (
	"cmp"
	"maps"
	"slices"

	"kebiao/schedule"
)

// A tally counts the lessons that put one edge of a period at each time.
type tally map[schedule.Clock]int

// winner returns the commonest time, and of equals the earliest.
func (t tally) winner() (schedule.Clock, bool) {
	if len(t) == 0 {
		return 0, false
	}
	return slices.MaxFunc(slices.Sorted(maps.Keys(t)), func(a, b schedule.Clock) int { return cmp.Compare(t[a], t[b]) }), true
}

type periodKey struct {
	number int
	name   string
}

// edges holds the evidence for one period. The inner edges of a lesson of several periods are only guessed.
type edges struct{ start, end, guessedStart, guessedEnd tally }

// inferBells builds the table that most lessons agree with.
func inferBells(held []holding) []schedule.Period {
	evidence := map[periodKey]edges{}
	of := func(k periodKey) edges {
		if _, ok := evidence[k]; !ok {
			evidence[k] = edges{tally{}, tally{}, tally{}, tally{}}
		}
		return evidence[k]
	}
	for _, h := range held {
		if len(h.Periods) == 0 && h.PeriodName != "" && len(h.spans) == 1 {
			e := of(periodKey{name: h.PeriodName})
			e.start[h.spans[0].Start]++
			e.end[h.spans[0].End]++
		}
		for i, numbers := range shareOut(h.Periods, h.spans) {
			span := h.spans[i]
			of(periodKey{number: numbers[0]}).start[span.Start]++
			of(periodKey{number: numbers[len(numbers)-1]}).end[span.End]++
			for j, part := range divide(span, len(numbers)) {
				e := of(periodKey{number: numbers[j]})
				e.guessedStart[part.Start]++
				e.guessedEnd[part.End]++
			}
		}
	}
	var periods []schedule.Period
	for k, e := range evidence {
		p := schedule.Period{Number: k.number, Name: k.name}
		p.Start, p.StartEstimated = edge(e.start, e.guessedStart)
		p.End, p.EndEstimated = edge(e.end, e.guessedEnd)
		if p.Start < p.End {
			periods = append(periods, p)
		}
	}
	slices.SortFunc(periods, func(a, b schedule.Period) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.Number, b.Number), cmp.Compare(a.Name, b.Name))
	})
	return periods
}

func edge(seen, guessed tally) (at schedule.Clock, estimated bool) {
	if at, ok := seen.winner(); ok {
		return at, false
	}
	at, _ = guessed.winner()
	return at, true
}

// shareOut says which periods fall in each span, or returns nil if that is not plain.
func shareOut(numbers []int, spans []schedule.Span) [][]int {
	var runs [][]int
	for i, n := range numbers {
		if i == 0 || n != numbers[i-1]+1 {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], n)
	}
	if len(runs) != len(spans) {
		return nil
	}
	return runs
}

// divide cuts a span into n periods of a round length, with short breaks between them.
func divide(span schedule.Span, n int) []schedule.Span {
	count, whole := schedule.Clock(n), span.End-span.Start
	length := whole / count
	for _, usual := range []schedule.Clock{45, 40, 50} {
		if breaks := whole - usual*count; breaks >= 0 && breaks <= 15*(count-1) {
			length = usual
			break
		}
	}
	parts := make([]schedule.Span, n)
	for i := range parts {
		start := span.Start + (whole-length)*schedule.Clock(i)/max(count-1, 1)
		parts[i] = schedule.Span{Start: start, End: start + length}
	}
	return parts
}

// fitSlots leaves a lesson's time to the bells where they give it, and else sets it in the slot.
func fitSlots(bells schedule.Bells, held []holding) []holding {
	var fitted []holding
	for _, h := range held {
		if h.PeriodText() == "" && len(h.spans) == 1 {
			h.Slot = SlotAt(bells, h.spans[0])
		}
		rung := ring(bells, h)
		if len(h.spans) == 0 || slices.Equal(rung, h.spans) {
			h.spans = rung
			fitted = append(fitted, h)
			continue
		}
		shares := shareOut(h.Periods, h.spans)
		for i, span := range h.spans {
			part := h
			part.Time, part.spans = span, h.spans[i:i+1]
			if shares != nil {
				part.Periods = shares[i]
			}
			fitted = append(fitted, part)
		}
	}
	return fitted
}

// SlotAt returns the periods that fill a span by the main table, or else the span itself.
func SlotAt(bells schedule.Bells, span schedule.Span) schedule.Slot {
	var slot schedule.Slot
	for _, p := range bells.Periods {
		switch {
		case p.Break || p.Start < span.Start || p.End > span.End:
		case p.Name == "":
			slot.Periods = append(slot.Periods, p.Number)
		case p.Span == span:
			return schedule.Slot{PeriodName: p.Name}
		}
	}
	slices.Sort(slot.Periods)
	if extent, estimated := bells.Extent(slot); extent != span || estimated {
		return schedule.Slot{Time: span}
	}
	return slot
}

// ring returns the spans that the bells give a lesson on its date, or nil if they lack one of its periods.
func ring(bells schedule.Bells, h holding) []schedule.Span {
	m := h.Meeting
	m.Day, m.Weeks, m.Dates, m.Topics = h.Date.Weekday(), schedule.Weeks{}, []schedule.Date{h.Date}, nil
	x, err := (&schedule.Schedule{Term: schedule.Term{Start: h.Date.Monday()}, Bells: bells, Meetings: []schedule.Meeting{m}}).Expand()
	if err != nil {
		return nil
	}
	return x.Lessons[0].Spans
}

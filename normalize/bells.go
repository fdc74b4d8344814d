package normalize

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/region"
	"kebiao/schedule"
)

// edges are the printed starts and ends of periods under one heading. A
// block of periods prints only its outer edges.
type edges struct {
	variant      string
	starts, ends map[int]schedule.Clock
	named        []schedule.Period
}

// printedBells gathers the times that a file prints.
type printedBells struct {
	tables []*edges
	source schedule.Source
	// conflict reports the first period that is printed with two times.
	conflict []schedule.ReviewItem
	// remarks may date the seasons, and unapplied reports those that move the bells.
	remarks   []string
	unapplied []schedule.ReviewItem
}

func (b *printedBells) table(variant string) *edges {
	i := slices.IndexFunc(b.tables, func(e *edges) bool { return e.variant == variant })
	if i < 0 {
		i, b.tables = len(b.tables), append(b.tables, &edges{variant: variant, starts: map[int]schedule.Clock{}, ends: map[int]schedule.Clock{}})
	}
	return b.tables[i]
}

func (b *printedBells) add(p *part, bells []region.Bell) {
	b.addRemark(p)
	var last schedule.Clock
	lastPeriod := 0
	for _, bell := range bells {
		span := schedule.Span{Start: schedule.Clock(bell.Time.Start), End: schedule.Clock(bell.Time.End)}
		periods := p.periodsOf(bell.Periods)
		// An evening of 7:00-8:30 follows the afternoon.
		if last >= 13*60 && span.Start < 11*60 && span.Start+12*60 >= last && (len(periods) > 0 && periods[0] > lastPeriod || strings.ContainsAny(bell.Name, "晚夜寝熄")) {
			if span.Start += 12 * 60; span.End > 0 && span.End < 12*60 {
				span.End += 12 * 60
			}
		}
		if last = span.Start; len(periods) > 0 {
			lastPeriod = periods[0]
		}
		table := b.table(bell.Variant)
		if table.note(periods, schedule.Period{Name: bell.Name, Break: bell.Break, Span: span}); len(periods) > 0 && span.Start > 0 && table.starts[periods[0]] != span.Start && b.conflict == nil {
			b.conflict = []schedule.ReviewItem{item(schedule.Doubt, codeBellOrder, p.source(p.Pos, ""), "第%d节有两个开始时间：%s 和 %s，已按前一个处理，请核对。", periods[0], table.starts[periods[0]], span.Start)}
		}
		b.source = cmp.Or(b.source, p.source(p.Pos, ""))
	}
}

// note keeps the first time that is printed for each edge.
func (e *edges) note(periods []int, p schedule.Period) {
	if len(periods) > 0 {
		first, last := periods[0], periods[len(periods)-1]
		e.starts[first], e.ends[last] = cmp.Or(e.starts[first], p.Start), cmp.Or(e.ends[last], p.End)
		return
	}
	if p.End <= p.Start && !p.Break {
		p.End, p.EndEstimated = min(p.Start+30, 24*60-1), true
	}
	if p.End > p.Start && !slices.ContainsFunc(e.named, func(other schedule.Period) bool { return other.Name == p.Name && (!p.Break || other.Start == p.Start) }) {
		e.named = append(e.named, p)
	}
}

// periods lists the table, with estimates for the edges that are not printed.
func (e *edges) periods() []schedule.Period {
	const usualLength, longestBlock = 45, 5
	periods := slices.Clone(e.named)
	for first := 0; first <= notation.MaxPeriod; first++ {
		start, last := e.starts[first], first
		if start == 0 && e.ends[first] == 0 {
			continue
		}
		for next := first; start > 0 && next < first+longestBlock && (next == first || e.starts[next] == 0); next++ {
			if e.ends[next] > start {
				last = next
				break
			}
		}
		end := e.ends[last]
		block := schedule.Period{Span: schedule.Span{Start: start, End: end}, StartEstimated: start == 0, EndEstimated: end <= start}
		if block.StartEstimated {
			block.Start = max(end-usualLength, 0)
		} else if block.EndEstimated {
			block.End = min(start+usualLength, 24*60-1)
			if next := e.starts[first+1]; next > start {
				block.End = min(block.End, next)
			}
		}
		periods, first = append(periods, divide(block, first, last)...), last
	}
	slices.SortStableFunc(periods, func(a, b schedule.Period) int { return cmp.Compare(a.Start, b.Start) })
	return periods
}

// divide shares a block's time among its periods.
func divide(block schedule.Period, first, last int) []schedule.Period {
	n := schedule.Clock(last - first + 1)
	total := block.End - block.Start
	if block.Number = first; n == 1 || total < n {
		return []schedule.Period{block}
	}
	length := min(total/n, 45)
	if total/n >= 55 {
		length = min(total/n-5, 50)
	}
	var periods []schedule.Period
	for i := range n {
		start := block.Start + (total-length)*i/(n-1)
		periods = append(periods, schedule.Period{Number: first + int(i), Span: schedule.Span{Start: start, End: start + length}, StartEstimated: i > 0, EndEstimated: i < n-1})
	}
	return periods
}

// build makes the main table and a switch of each variant that differs from it.
func (b *printedBells) build() (bells schedule.Bells, review []schedule.ReviewItem) {
	main := b.table("")
	variants := slices.DeleteFunc(slices.Clone(b.tables), func(e *edges) bool { return e == main })
	slices.SortStableFunc(variants, func(x, y *edges) int { return cmp.Compare(usualness(y.variant), usualness(x.variant)) })
	merged := &edges{starts: maps.Clone(main.starts), ends: maps.Clone(main.ends), named: main.named}
	// A sole variant is the whole table if no plain times are printed.
	if len(variants) > 1 || len(variants) == 1 && len(main.starts) == 0 {
		for period := range notation.MaxPeriod + 1 {
			merged.note([]int{period}, schedule.Period{Span: schedule.Span{Start: variants[0].starts[period], End: variants[0].ends[period]}})
		}
		for _, p := range variants[0].named {
			merged.note(nil, p)
		}
		if len(variants) == 1 {
			variants = nil
		}
	}
	bells.Periods = merged.periods()
	for i, v := range variants {
		periods := v.periods()
		if i == 0 && !slices.ContainsFunc(periods, func(p schedule.Period) bool { return !slices.Contains(bells.Periods, p) }) {
			continue
		}
		switches, assumed := b.switchesFor(v.variant, periods)
		bells.Switches = append(bells.Switches, switches...)
		if assumed != "" {
			review = append(review, item(schedule.Assumption, codeBellSeason, b.source, "%s", assumed))
		}
	}
	return bells, slices.Concat(review, b.conflict, b.unapplied, b.checkOrder(bells.Periods))
}

func (b *printedBells) checkOrder(periods []schedule.Period) []schedule.ReviewItem {
	numbered := slices.DeleteFunc(slices.Clone(periods), func(p schedule.Period) bool { return p.Name != "" || p.StartEstimated })
	slices.SortFunc(numbered, func(x, y schedule.Period) int { return cmp.Compare(x.Number, y.Number) })
	for i := 1; i < len(numbered); i++ {
		if before, p := numbered[i-1], numbered[i]; p.Start < before.Start || p.Start < before.End && !before.EndEstimated || p.End-p.Start > 5*60 {
			return []schedule.ReviewItem{item(schedule.Doubt, codeBellOrder, b.source, "%s（%s）与%s（%s）的时间重叠或先后颠倒，请核对。", before.Label(), before.Span, p.Label(), p.Span)}
		}
	}
	return nil
}

// settleBells fills the bell table from the printed tables, then from the
// times that lessons print beside their periods, then with estimates.
func (t *timetable) settleBells(bells *schedule.Bells) []schedule.ReviewItem {
	var printed printedBells
	var dayParts schedule.DayParts
	for _, p := range t.parts {
		printed.add(p, t.usedBells(p))
		dayParts = cmp.Or(dayParts, p.dayParts())
	}
	starts, ends := map[int][]schedule.Clock{}, map[int][]schedule.Clock{}
	// Where few lessons print a time, those are the ones that depart from the bells.
	timed := slices.DeleteFunc(slices.Clone(t.drafts), func(d *draft) bool { return d.Time.Start == 0 })
	for _, d := range timed {
		if n := len(d.Periods); n > 0 && 2*len(timed) > len(t.drafts) && len(printed.tables) < 2 {
			starts[d.Periods[0]] = append(starts[d.Periods[0]], d.Time.Start)
			if !d.startOnly {
				ends[d.Periods[n-1]] = append(ends[d.Periods[n-1]], d.Time.End)
			}
		}
	}
	main := printed.table("")
	for period := range notation.MaxPeriod + 1 {
		main.note([]int{period}, schedule.Period{Span: schedule.Span{Start: commonest(starts[period]), End: commonest(ends[period])}})
	}
	var review []schedule.ReviewItem
	*bells, review = printed.build()
	slots := make([]schedule.Slot, len(t.drafts))
	for i, d := range t.drafts {
		// A time that only repeats the bells is dropped, so that correcting them moves the lesson.
		byBells := schedule.Slot{Periods: d.Periods, PeriodName: d.PeriodName}
		if extent, estimated := bells.Extent(byBells); extent == d.Time && !estimated || d.startOnly && extent.Start == d.Time.Start {
			d.Slot = byBells
		}
		slots[i] = d.Slot
	}
	review = append(review, t.unappliedHours(*bells)...)
	bells.Estimate(slots, dayParts)
	return review
}

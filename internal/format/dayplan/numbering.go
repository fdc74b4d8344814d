package dayplan

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/schedule"
)

// numberPeriods makes a bell table of the commonest times that do not overlap.
// The formats give periods no numbers, so they are counted from the first.
func numberPeriods(days []Day) []schedule.Period {
	uses, shown := map[schedule.Span]int{}, map[schedule.Span]map[string]bool{}
	for _, day := range days {
		for _, p := range day {
			if uses[p.Span]++; shown[p.Span] == nil {
				shown[p.Span] = map[string]bool{}
			}
			for _, l := range p.Subject {
				shown[p.Span][l.Name] = true
			}
		}
	}
	var spans []schedule.Span
	candidates := slices.SortedFunc(maps.Keys(uses), func(a, b schedule.Span) int {
		return cmp.Or(cmp.Compare(uses[b], uses[a]), cmp.Compare(a.End, b.End), cmp.Compare(b.Start, a.Start))
	})
	for _, span := range candidates {
		if !spansABreak(span, candidates) && !slices.ContainsFunc(spans, func(other schedule.Span) bool { return overlap(span, other) > 0 }) {
			spans = append(spans, span)
		}
	}
	slices.SortFunc(spans, func(a, b schedule.Span) int { return cmp.Compare(a.Start, b.Start) })
	var table []schedule.Period
	number := 0
	for _, span := range spans {
		name := periodName(shown[span])
		if name != "" && !slices.ContainsFunc(table, func(p schedule.Period) bool { return p.Name == name }) {
			table = append(table, schedule.Period{Name: name, Span: span})
		} else if number++; number <= notation.MaxPeriod {
			table = append(table, schedule.Period{Number: number, Span: span})
		}
	}
	return table
}

// spansABreak reports whether a span holds two others with a pause between
// them. It is then a lesson with a time of its own, however common.
func spansABreak(span schedule.Span, all []schedule.Span) bool {
	firstEnd, lastStart := span.End, span.Start
	for _, other := range all {
		if span.Start <= other.Start && other.End <= span.End {
			firstEnd, lastStart = min(firstEnd, other.End), max(lastStart, other.Start)
		}
	}
	return firstEnd < lastStart
}

// periodName names a period that holds only morning reading or a noon session.
// Schools do not count those, and counting them would shift every later number.
func periodName(courses map[string]bool) string {
	names := slices.Sorted(maps.Keys(courses))
	for _, name := range names {
		if !slices.ContainsFunc([]string{"早读", "晨读", "早自", "早操", "晨会", "午休", "午自", "午读", "午练", "午间"}, func(word string) bool { return strings.Contains(name, word) }) {
			return ""
		}
	}
	switch {
	case len(names) == 1 && notation.IsHan([]rune(names[0])[0]):
		return names[0]
	case len(names) == 0:
		return ""
	case strings.Contains(names[0], "午"):
		return "午间"
	}
	return "早读"
}

func overlap(a, b schedule.Span) schedule.Clock { return min(a.End, b.End) - max(a.Start, b.Start) }

// A block is one lesson with all its consecutive periods.
type block struct {
	Lesson
	schedule.Span
	// first and last index the bell table, and are -1 for a lesson outside it.
	first, last int
	// rung is set if the table gives the lesson's times.
	rung bool
}

// longestBreak is the longest pause within one lesson.
const longestBreak = 30

// blocksOf joins a day's periods into lessons.
func blocksOf(day Day, table []schedule.Period) []block {
	var blocks []block
	latest := map[Lesson]int{}
	for _, p := range day {
		for _, l := range p.Subject {
			b := locate(l, p.Span, table)
			if at, seen := latest[l]; seen {
				switch earlier := &blocks[at]; {
				case earlier.Span == b.Span:
					continue
				case earlier.rung && b.rung:
					if b.first == earlier.last+1 && table[earlier.last].Name == "" && table[b.first].Name == "" && b.Start-earlier.End <= longestBreak {
						earlier.last, earlier.End = b.last, b.End
						continue
					}
				case earlier.End == b.Start:
					// A lesson that another overlaps was cut where that one begins or ends.
					*earlier = locate(l, schedule.Span{Start: earlier.Start, End: b.End}, table)
					continue
				}
			}
			blocks, latest[l] = append(blocks, b), len(blocks)
		}
	}
	return blocks
}

// locate gives a lesson the periods that it mostly coincides with.
func locate(l Lesson, span schedule.Span, table []schedule.Period) block {
	b := block{Lesson: l, Span: span, first: -1, last: -1}
	for i, p := range table {
		if 2*overlap(span, p.Span) > min(span.End-span.Start, p.End-p.Start) {
			if b.first < 0 {
				b.first = i
			}
			b.last, b.rung = i, p.Span == span
		}
	}
	return b
}

// meeting returns the block as a meeting that still lacks its day and weeks.
func (b block) meeting(table []schedule.Period) schedule.Meeting {
	m := schedule.Meeting{Course: schedule.Course{Name: b.Name}, Teacher: b.Teacher, Location: b.Room}
	for i := b.first; i >= 0 && i <= b.last; i++ {
		if table[i].Name == "" {
			m.Periods = append(m.Periods, table[i].Number)
		} else if b.first == b.last {
			m.PeriodName = table[i].Name
		}
	}
	if !b.rung {
		m.Time = b.Span
	}
	return m
}

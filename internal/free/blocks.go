package free

import (
	"cmp"
	"slices"

	"kebiao/internal/notation"
	"kebiao/schedule"
)

// A Block is a run of one day's periods in which nobody's free weeks change.
type Block struct {
	Day schedule.Weekday
	// First and Last index the table's periods.
	First, Last int
	// Slot holds the periods' numbers or name, and Span their time.
	Slot      schedule.Slot
	Span      schedule.Span
	Estimated bool
	// Groups are the counted people by their free weeks, the freest first. The last may have none.
	Groups []Group
	// Everyone holds the weeks in which all counted people are free.
	Everyone notation.WeekSet
	// Average is the number of people who are free in an average week.
	Average float64
}

// A Group is the people who are free in the same weeks.
type Group struct {
	Weeks  notation.WeekSet
	People []*Person
}

// mealBreak is the pause that parts the morning, the afternoon and the evening.
const mealBreak = 60

// continues reports whether period i goes on from the one before it.
func (t *Table) continues(i int) bool {
	a, b := t.Periods[i-1], t.Periods[i]
	numbered := len(a.Slot.Periods) > 0 && len(b.Slot.Periods) > 0 && b.Slot.Periods[0] == a.Slot.Periods[0]+1
	timed := a.Slot.PeriodText() == "" && b.Slot.PeriodText() == "" && a.End == b.Start
	return (numbered || timed) && b.Start-a.End < mealBreak
}

// blocks divides one of the table's days.
func (t *Table) blocks(day schedule.Weekday) (blocks []Block) {
	for i := range t.Periods {
		differs := func(p *Person) bool { return t.Free(p, day, i) != t.Free(p, day, i-1) }
		if i == 0 || !t.continues(i) || slices.ContainsFunc(t.People, differs) {
			blocks = append(blocks, t.newBlock(day, i))
			continue
		}
		b, p := &blocks[len(blocks)-1], t.Periods[i]
		b.Last, b.Span.End, b.Estimated = i, p.End, b.Estimated || p.Estimated
		b.Slot.Periods = append(b.Slot.Periods, p.Slot.Periods...)
	}
	return blocks
}

func (t *Table) newBlock(day schedule.Weekday, period int) Block {
	p := t.Periods[period]
	b := Block{Day: day, First: period, Last: period, Span: p.Span, Estimated: p.Estimated,
		Slot: schedule.Slot{Periods: slices.Clone(p.Slot.Periods), PeriodName: p.Slot.PeriodName}}
	counted, total := t.Counted(), 0
	if len(counted) > 0 {
		b.Everyone = t.Weeks
	}
	for _, person := range counted {
		b.Everyone &= t.Free(person, day, period)
		total += t.Free(person, day, period).Len()
	}
	b.Groups = groupBy(counted, func(person *Person) notation.WeekSet { return t.Free(person, day, period) })
	b.Average = float64(total) / float64(t.Weeks.Len())
	return b
}

// groupBy sorts people into groups, those with the most weeks first.
func groupBy(people []*Person, weeksOf func(*Person) notation.WeekSet) (groups []Group) {
	for _, p := range people {
		weeks := weeksOf(p)
		i := slices.IndexFunc(groups, func(g Group) bool { return g.Weeks == weeks })
		if i < 0 {
			i, groups = len(groups), append(groups, Group{Weeks: weeks})
		}
		groups[i].People = append(groups[i].People, p)
	}
	slices.SortFunc(groups, func(a, b Group) int {
		return cmp.Or(cmp.Compare(b.Weeks.Len(), a.Weeks.Len()), cmp.Compare(a.Weeks, b.Weeks))
	})
	return groups
}

const (
	bestCount = 10
	// A weekend is mostly free, and would otherwise fill the list.
	bestAtWeekends   = 2
	bestForSomeWeeks = 3
)

// Best returns the blocks in which the most people are free, the best first.
// Unless one on a weekday always suits everyone, a few follow that do so in some weeks.
func (t *Table) Best() (best []Block) {
	var all []Block
	for _, day := range t.Days {
		// A day off is no time to meet.
		if t.offWeeks(day) != t.Weeks {
			all = append(all, t.blocks(day)...)
		}
	}
	weekend := func(b Block) int { return min(max(int(b.Day-schedule.Friday), 0), 1) }
	slices.SortStableFunc(all, func(a, b Block) int {
		return cmp.Or(cmp.Compare(b.Average, a.Average), cmp.Compare(b.Everyone.Len(), a.Everyone.Len()),
			cmp.Compare(weekend(a), weekend(b)), cmp.Compare(b.Last-b.First, a.Last-a.First))
	})
	weekends := 0
	var complete []Block
	for _, b := range all {
		if weekends += weekend(b); b.Average > 0 && len(best) < bestCount && (weekend(b) == 0 || weekends <= bestAtWeekends) {
			best = append(best, b)
		} else if b.Everyone != 0 && weekend(b) == 0 {
			complete = append(complete, b)
		}
	}
	slices.SortStableFunc(complete, func(a, b Block) int { return cmp.Compare(b.Everyone.Len(), a.Everyone.Len()) })
	if slices.ContainsFunc(best, func(b Block) bool { return b.Everyone == t.Weeks && weekend(b) == 0 }) {
		return best
	}
	return append(best, complete[:min(len(complete), bestForSomeWeeks)]...)
}

// offWeeks returns the weeks in which a weekday is a day off.
func (t *Table) offWeeks(day schedule.Weekday) (weeks notation.WeekSet) {
	for _, date := range t.daysOff {
		if date.Weekday() == day {
			weeks |= notation.WeeksOf(t.Term.WeekOf(date))
		}
	}
	return weeks & t.Weeks
}

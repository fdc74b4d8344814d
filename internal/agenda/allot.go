package agenda

import (
	"maps"
	"slices"
	"time"

	"kebiao/internal/entity"
	"kebiao/schedule"
)

// freeTime is what the planner may hand out.
type freeTime struct {
	// gaps are in order, and already keep the buffer from what is busy.
	gaps      []Gap
	buffer    time.Duration
	preferred schedule.Span
	// worked counts each day's minutes of tasks towards dailyLimit, unless that is zero.
	worked     map[schedule.Date]int
	dailyLimit int
}

// allot gives each task in turn the earliest time that suits it. Keeping to
// the preferred hours can cut up a gap that a task needs whole, so where
// something is left over it also tries without them.
func (f freeTime) allot(tasks []*entity.Task, scheduled map[string]int) Planned {
	anyTime := entity.DayPart("").Span()
	best, left := f.try(tasks, scheduled, f.preferred, anyTime)
	if left > 0 {
		if other, otherLeft := f.try(tasks, scheduled, anyTime); otherLeft < left {
			best = other
		}
	}
	slices.SortFunc(best.Blocks, func(a, b Block) int { return a.Start.Compare(b.Start) })
	return best
}

// try goes through the hours in order of preference, and also returns the minutes that it could not place.
func (f freeTime) try(tasks []*entity.Task, scheduled map[string]int, hours ...schedule.Span) (p Planned, left int) {
	f.gaps, f.worked = slices.Clone(f.gaps), maps.Clone(f.worked)
	p = Planned{Blocks: []Block{}, Unplaced: []Unplaced{}}
	for _, task := range tasks {
		remaining := task.DurationMinutes - scheduled[task.ID]
		for _, span := range hours {
			for i := 0; i < len(f.gaps) && remaining > 0; {
				block := f.blockIn(f.gaps[i], task, span, remaining)
				if block.Minutes <= 0 {
					i++
					continue
				}
				f.take(i, block)
				p.Blocks, remaining = append(p.Blocks, Block{TaskID: task.ID, Title: task.Title, Gap: block}), remaining-block.Minutes
			}
		}
		if remaining > 0 {
			p.Unplaced, left = append(p.Unplaced, Unplaced{task.ID, task.Title, remaining}), left+remaining
		}
	}
	return p, left
}

// blockIn returns the first block of a task that fits in a gap, which has no minutes if none does.
func (f freeTime) blockIn(gap Gap, task *entity.Task, hours schedule.Span, remaining int) Gap {
	zone := gap.Start.Location()
	gap = gap.within(gap.Date.At(hours.Start, zone), gap.Date.At(hours.End, zone)).within(task.Earliest, dueOf(task))
	room := gap.Minutes
	if f.dailyLimit > 0 {
		room = min(room, f.dailyLimit-f.worked[gap.Date])
	}
	return gap.within(gap.Start, gap.Start.Add(time.Duration(blockMinutes(task, remaining, room))*time.Minute))
}

// blockMinutes returns the longest block that fits the room and leaves a rest
// that can be split too. Only where no split keeps the bounds is the last block short.
func blockMinutes(task *entity.Task, remaining, room int) int {
	least, most := task.BlockMinutes()
	if !task.Splittable || remaining < least {
		least, most = remaining, remaining
	}
	divisible := func(minutes int) bool { return (minutes+most-1)/most*least <= minutes }
	for minutes := min(most, room, remaining); minutes >= least; minutes-- {
		if divisible(remaining-minutes) || !divisible(remaining) {
			return minutes
		}
	}
	return 0
}

// take removes a block and its buffers from the ith gap.
func (f *freeTime) take(i int, block Gap) {
	gap := f.gaps[i]
	rest := []Gap{gap.within(gap.Start, block.Start.Add(-f.buffer)), gap.within(block.End.Add(f.buffer), gap.End)}
	// A buffer may reach over midnight into the gaps beside this one.
	if i > 0 {
		f.gaps[i-1] = f.gaps[i-1].within(time.Time{}, block.Start.Add(-f.buffer))
	}
	if i+1 < len(f.gaps) {
		f.gaps[i+1] = f.gaps[i+1].within(block.End.Add(f.buffer), f.gaps[i+1].End)
	}
	f.gaps = slices.Replace(f.gaps, i, i+1, slices.DeleteFunc(rest, func(g Gap) bool { return g.Minutes <= 0 })...)
	f.worked[block.Date] += block.Minutes
}

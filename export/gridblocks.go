package export

import (
	"cmp"
	"slices"
)

// gridBlocks places one day's lessons on the rows.
func gridBlocks(rows []gridRow, lessons []gridLesson) []gridBlock {
	var placed []gridLesson
	for _, l := range lessons {
		runs := rowRuns(rows, l.slot)
		for _, run := range runs {
			l.Row, l.RowSpan = run.first, run.count
			l.When = when(len(runs) > 1 || run.count < len(l.slot.Periods) || !rows[run.first].isPeriodOf(l.slot), l.slot.PeriodText())
			placed = append(placed, l)
		}
	}
	slices.SortStableFunc(placed, func(a, b gridLesson) int { return cmp.Compare(a.Row, b.Row) })
	var blocks []gridBlock
	for _, b := range overlaps(placed) {
		blocks = append(blocks, b.divided()...)
	}
	for _, b := range blocks {
		// Lessons stacked in a tall cell would otherwise seem to take a row each.
		stacked := len(b.Lessons) > 1 && b.RowSpan > 1
		for i := range b.Lessons {
			l := &b.Lessons[i]
			ownRow := b.RowSpan == 1 && rows[b.Row].Label == "" && rows[b.Row].Time.String() == l.time
			l.When = joinKnown(" ", cmp.Or(l.When, when(stacked, l.slot.PeriodText())), when(!ownRow, l.time))
		}
	}
	return blocks
}

// overlaps gathers lessons, which are in order of their first rows, into the blocks that they cover together.
func overlaps(lessons []gridLesson) (blocks []gridBlock) {
	for _, l := range lessons {
		if n := len(blocks); n == 0 || l.Row >= blocks[n-1].Row+blocks[n-1].RowSpan {
			blocks = append(blocks, gridBlock{Row: l.Row})
		}
		b := &blocks[len(blocks)-1]
		b.RowSpan, b.Lessons = max(b.RowSpan, l.Row+l.RowSpan-b.Row), append(b.Lessons, l)
	}
	return blocks
}

// divided cuts a tall block where a lesson begins or ends, so that a short lesson stands
// beside its own periods and not somewhere in a long one. A single row would be too small a part.
func (b gridBlock) divided() []gridBlock {
	const fewestRows = 2
	end := b.Row + b.RowSpan
	for cut := b.Row + fewestRows; cut <= end-fewestRows; cut++ {
		if slices.ContainsFunc(b.Lessons, func(l gridLesson) bool { return l.Row == cut || l.Row+l.RowSpan == cut }) {
			return append([]gridBlock{b.part(b.Row, cut)}, b.part(cut, end).divided()...)
		}
	}
	return []gridBlock{b}
}

// part returns some rows of a block. A lesson that goes beyond them names its periods.
func (b gridBlock) part(from, to int) gridBlock {
	part := gridBlock{Row: from, RowSpan: to - from}
	for _, l := range b.Lessons {
		first, end := max(l.Row, from), min(l.Row+l.RowSpan, to)
		if first < end {
			l.When = cmp.Or(l.When, when(end-first < l.RowSpan, l.slot.PeriodText()))
			l.Row, l.RowSpan = first, end-first
			part.Lessons = append(part.Lessons, l)
		}
	}
	return part
}

package normalize

import (
	"cmp"
	"fmt"
	"slices"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/region"
	"kebiao/schedule"
)

// placeInDay settles a draft's periods and time. Periods in the cell override those of its row.
func (p *part) placeInDay(d *draft, e *region.Entry, l cell.Lesson) {
	own, row := p.periodsOf(l.Periods), p.periodsOf(e.At.Periods)
	time := l.Time
	renumbered := slices.ContainsFunc(p.Findings, func(f region.Finding) bool { return f.Kind == region.Renumbered })
	inRow := slices.ContainsFunc(own, func(period int) bool { return slices.Contains(row, period) })
	switch {
	case own != nil && (row == nil || inRow || e.At.Counted):
		d.Periods = own
	case own != nil && renumbered:
		d.Periods = row
	case own != nil:
		d.Periods = own
		d.doubt(codePeriodMismatch, "格内写的是第%s节，所在的行却是第%s节，已按格内的处理，请核对。", notation.Ranges(own), notation.Ranges(row))
	case e.At.Counted && time.End > 0:
	case row != nil:
		if d.Periods = row; e.At.Counted {
			d.certainty = 0.8
			p.countedRows(d.Source)
		}
	case time.End > 0 && e.At.Name == region.OtherTimes:
	default:
		d.PeriodName = e.At.Name
	}
	d.slotFromRow = p.Kind == region.Grid && own == nil && (time.End > 0 || row == nil && e.At.Time.End > 0)
	if time.Start == 0 && (row == nil || p.Kind != region.Grid) && (e.At.Name == "" || p.Kind != region.Grid) {
		time = e.At.Time
	}
	d.dayPart = cmp.Or(l.Part, e.At.Part)
	if time.Start > 0 && time.Start < 12*60 && (d.dayPart == "晚上" || d.dayPart == "下午" && time.Start < 7*60) {
		time.Start += 12 * 60
		if time.End > 0 && time.End < 12*60 {
			time.End += 12 * 60
		}
	}
	if d.dayPart == "" && d.Label() == "" && time.Start > 0 && time.Start < 7*60 && time.End-time.Start >= 90 {
		d.doubt(codeUnsurePeriods, "没有写是上午还是晚上，已按早上处理，请核对。")
	}
	d.Time = schedule.Span{Start: schedule.Clock(time.Start), End: schedule.Clock(time.End)}
	if d.startOnly = time.Start > 0 && time.End <= time.Start; d.startOnly {
		const usualLength = 45
		d.Time.End = min(d.Time.Start+usualLength, 24*60-1)
		d.Time.Start = min(d.Time.Start, d.Time.End-1)
		if d.Periods == nil {
			d.doubt(codeUnsurePeriods, "只写了开始时间，暂按上课%d分钟处理，请核对。", usualLength)
		}
	}
	if d.Label() == "" && (p.Kind != region.Prose || l.Part != "") {
		d.PeriodName = d.dayPart
	}
}

// takeLengths reads the 2节 in a grid's cells as a length, where that fits their rows and period 2 does not.
func (p *part) takeLengths() {
	lone, elsewhere, lengths := 0, 0, 0
	for _, e := range p.Entries {
		for _, l := range e.Lessons {
			own, row := l.Periods.List, e.At.Periods.List
			if len(own) > 1 || e.At.Periods.Blocks {
				return
			}
			if len(own) == 0 || len(row) == 0 {
				continue
			}
			if lone++; !slices.Contains(row, own[0]) {
				elsewhere++
			}
			if own[0] == len(row) {
				lengths++
			}
		}
	}
	if 2*min(elsewhere, lengths) <= lone {
		return
	}
	for i, e := range p.Entries {
		row := e.At.Periods.List
		// Entries with equal texts share their lessons.
		p.Entries[i].Lessons = slices.Clone(e.Lessons)
		for j, l := range e.Lessons {
			if len(l.Periods.List) == 1 && len(row) > 0 {
				p.Entries[i].Lessons[j].Periods, _ = notation.ParsePeriods(fmt.Sprintf("%d-%d", row[0], row[0]+l.Periods.List[0]-1))
			}
		}
	}
}

// countedRows says once that the periods were counted.
func (p *part) countedRows(at schedule.Source) {
	if !p.has(codeUnsurePeriods) {
		p.doubt(codeUnsurePeriods, at, "课表没有写节次，已按先后顺序从第1节起编号，请核对。")
	}
}

// periodsOf turns blocks into the periods that they hold.
func (p *part) periodsOf(periods notation.Periods) []int {
	if !periods.Blocks {
		return periods.List
	}
	var list []int
	for _, block := range periods.List {
		held := p.blocks[block]
		if held == nil {
			held = []int{min(2*block-1, notation.MaxPeriod-1), min(2*block, notation.MaxPeriod)}
			if !p.has(codeBlocks) {
				p.assume(codeBlocks, p.source(p.Pos, ""), "课表只写了大节，已按每个大节两小节编号：第一大节为第1-2节。")
			}
		}
		list = append(list, held...)
	}
	slices.Sort(list)
	return slices.Compact(list)
}

// findBlocks learns from the periods printed in the cells which periods each
// row holds, where rows count blocks, whether or not they say so.
func (p *part) findBlocks() map[int][]int {
	seen := map[int][][]int{}
	agree, beyond, labelled := 0, 0, false
	for _, e := range p.Entries {
		row := e.At.Periods
		labelled = labelled || row.Blocks
		for _, l := range e.Lessons {
			own := l.Periods.List
			if len(row.List) == 0 || own == nil || l.Periods.Blocks || e.At.Counted || len(row.List) != e.Covers {
				continue
			}
			if row.List[0] > 1 && own[0] >= 2*row.List[0]-1 {
				beyond++
			} else if row.List[0] > 1 {
				agree++
			}
			if len(row.List) == 1 && len(own) <= 3 {
				seen[row.List[0]] = append(seen[row.List[0]], own)
			}
		}
	}
	if len(seen) == 0 || !labelled && beyond <= agree {
		return nil
	}
	for i := range p.Entries {
		p.Entries[i].At.Periods.Blocks = true
	}
	for i := range p.Bells {
		p.Bells[i].Periods.Blocks = true
	}
	for i := range p.Rows {
		p.Rows[i].Periods.Blocks = true
	}
	blocks, next := map[int][]int{}, 1
	for block := 1; next < notation.MaxPeriod; block++ {
		first, last := notation.MaxPeriod, 0
		for _, own := range seen[block] {
			if own[0] >= next {
				first, last = min(first, own[0]), max(last, own[len(own)-1])
			}
		}
		if last == 0 || first == next+1 && last == first {
			first = next
		}
		for last = min(max(last, first+1), notation.MaxPeriod); first <= last; first++ {
			blocks[block] = append(blocks[block], first)
		}
		next = last + 1
	}
	return blocks
}

// numberThrough counts on from the morning where lessons say 下午第1节.
func (p *part) numberThrough() {
	const usualPerPart = 4
	last := 0
	for _, dayPart := range []string{"上午", "下午", "晚上"} {
		var drafts []*draft
		first := notation.MaxPeriod
		for _, d := range p.drafts {
			if d.dayPart == dayPart && len(d.Periods) > 0 && (d.row < 0 || len(p.Rows[d.row].Periods.List) == 0 || p.Rows[d.row].Part == "") {
				drafts, first = append(drafts, d), min(first, d.Periods[0])
			}
		}
		offset := 0
		if last > 0 && first < usualPerPart {
			offset = last
			p.review = slices.DeleteFunc(p.review, func(r schedule.ReviewItem) bool { return r.Code == codePeriodNumbering })
			p.assume(codePeriodNumbering, drafts[0].Source, renumberedMessage)
		}
		last += usualPerPart
		for _, d := range drafts {
			d.Periods = slices.Clone(d.Periods)
			for i := range d.Periods {
				d.Periods[i] = min(d.Periods[i]+offset, notation.MaxPeriod)
			}
			d.Periods = slices.Compact(d.Periods)
			last = max(last, d.Periods[len(d.Periods)-1])
		}
	}
}

const renumberedMessage = "下午或晚上的节次从第1节重新编号，已改为全天连续编号。"

// dayParts finds with which periods a grid's afternoon and evening begin.
func (p *part) dayParts() schedule.DayParts {
	parts := schedule.DayParts{Afternoon: p.AfterLunch}
	for _, row := range slices.Backward(p.Rows) {
		if list := p.periodsOf(row.Periods); len(list) > 0 && row.Part == "下午" {
			parts.Afternoon = list[0]
		} else if len(list) > 0 && row.Part == "晚上" {
			parts.Evening = list[0]
		}
	}
	return parts
}

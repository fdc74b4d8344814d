package export

import (
	"cmp"
	"slices"

	"kebiao/schedule"
)

// A gridRow is one period, or a stretch of the clock that no period covers.
type gridRow struct {
	// Label is 第1节 or 早读. A stretch of the clock is 其他 among periods, and otherwise has none.
	Label     string
	Time      schedule.Span
	Estimated bool
	// AfterPause marks the first row after lunch or supper, which gets a heavier line.
	AfterPause bool

	// slot is the row's one period, or else its time.
	slot                         schedule.Slot
	startEstimated, endEstimated bool
}

// Mark goes after the time, and says which part of it is an estimate.
func (r gridRow) Mark() string { return estimateMark(r.startEstimated, r.endEstimated) }

// mealPause is the shortest gap, in minutes, that parts the day.
const mealPause = 60

// gridRows gives every slot a row. It leaves out breaks, and the unused periods
// before period 1 and after the last lesson.
func gridRows(bells schedule.Bells, slots []schedule.Slot) []gridRow {
	var rows []gridRow
	for _, p := range bells.Periods {
		row := periodRow(p)
		if !p.Break || slices.ContainsFunc(slots, row.isPeriodOf) {
			rows = append(rows, row)
		}
	}
	// Short lessons go first, so that a long one spans their rows instead of swallowing them.
	slots = slices.Clone(slots)
	slices.SortStableFunc(slots, func(a, b schedule.Slot) int { return cmp.Compare(a.Time.End-a.Time.Start, b.Time.End-b.Time.Start) })
	for _, slot := range slots {
		if len(rowRuns(rows, slot)) > 0 {
			continue
		}
		at := slices.IndexFunc(rows, func(r gridRow) bool { return r.Time.Start > slot.Time.Start })
		if at < 0 {
			at = len(rows)
		}
		rows = slices.Insert(rows, at, gridRow{Time: slot.Time, slot: schedule.Slot{Time: slot.Time}})
	}
	first, end := len(rows), 0
	for _, slot := range slots {
		for _, run := range rowRuns(rows, slot) {
			first, end = min(first, run.first), max(end, run.first+run.count)
		}
	}
	if one := slices.IndexFunc(rows, func(r gridRow) bool { return slices.Contains(r.slot.Periods, 1) }); one >= 0 {
		first = min(first, one)
	}
	if end > 0 {
		rows = rows[first:end]
	}
	// Bare under a period that shows no time, a stretch would pass for that period's.
	hasPeriods := slices.ContainsFunc(rows, func(r gridRow) bool { return r.Label != "" })
	for i := range rows {
		rows[i].Label = cmp.Or(rows[i].Label, when(hasPeriods, "其他"))
		rows[i].AfterPause = i > 0 && rows[i].Time.Start-rows[i-1].Time.End >= mealPause
	}
	return rows
}

func periodRow(p schedule.Period) gridRow {
	row := gridRow{Label: p.Label(), Time: p.Span, Estimated: isEstimated(p), startEstimated: p.StartEstimated, endEstimated: p.EndEstimated,
		slot: schedule.Slot{PeriodName: p.Name}}
	if p.Name == "" {
		row.slot.Periods = []int{p.Number}
	}
	return row
}

func (r gridRow) isPeriodOf(slot schedule.Slot) bool {
	if len(slot.Periods) > 0 {
		return len(r.slot.Periods) > 0 && slices.Contains(slot.Periods, r.slot.Periods[0])
	}
	return slot.PeriodName != "" && slot.PeriodName == r.slot.PeriodName
}

// A rowRun is some adjacent rows.
type rowRun struct{ first, count int }

// rowRuns finds the rows of a slot's periods, or failing that, those that its time overlaps.
func rowRuns(rows []gridRow, slot schedule.Slot) []rowRun {
	byPeriod := slices.ContainsFunc(rows, func(r gridRow) bool { return r.isPeriodOf(slot) })
	var runs []rowRun
	for i, r := range rows {
		switch last := len(runs) - 1; {
		case byPeriod && !r.isPeriodOf(slot), !byPeriod && (r.Time.End <= slot.Time.Start || slot.Time.End <= r.Time.Start):
		case last >= 0 && (!byPeriod || runs[last].first+runs[last].count == i):
			runs[last].count = i + 1 - runs[last].first
		default:
			runs = append(runs, rowRun{i, 1})
		}
	}
	return runs
}

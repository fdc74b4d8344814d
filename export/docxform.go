package export

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/schedule"
)

// A formCell is a placeholder in a table that a school has drawn itself:
// {{周一 1}} or {{周三 3-4}} for lessons, {{时间 1}} for the bells.
type formCell struct {
	// day is zero for the bells.
	day  schedule.Weekday
	slot schedule.Slot
}

func parseFormCell(name string) (cell formCell, ok bool) {
	rest, isTime := strings.CutPrefix(name, "时间")
	if !isTime {
		folded := notation.Fold(name)
		day, n := notation.ScanWeekday(folded)
		if n == 0 {
			return cell, false
		}
		cell.day, rest = schedule.Weekday(day), string(folded[n:])
	}
	rest = strings.TrimSpace(rest)
	if periods, ok := notation.ParsePeriods(rest); ok {
		cell.slot.Periods = periods.List
		return cell, !periods.Blocks
	}
	cell.slot.PeriodName = rest
	return cell, rest != "" && !strings.ContainsFunc(rest, func(r rune) bool { return !notation.IsHan(r) && !notation.IsDigit(r) }) && notation.IsHan([]rune(rest)[0])
}

func (c formCell) rows(g weekGrid) (rows []int) {
	for i, row := range g.Rows {
		if row.isPeriodOf(c.slot) {
			rows = append(rows, i)
		}
	}
	return rows
}

func (c formCell) shows(g weekGrid, day schedule.Weekday, l gridLesson) bool {
	return day == c.day && slices.ContainsFunc(c.rows(g), func(row int) bool { return l.Row <= row && row < l.Row+l.RowSpan })
}

func (c formCell) text(g weekGrid, bells schedule.Bells) string {
	if c.day == 0 {
		return c.time(bells)
	}
	var texts []string
	rows := c.rows(g)
	eachLesson(g, func(day schedule.Weekday, l gridLesson) {
		if !c.shows(g, day, l) {
			return
		}
		if len(c.slot.Periods) > 1 && (l.Row != rows[0] || l.RowSpan != len(c.slot.Periods)) {
			l.When = cmp.Or(l.When, l.slot.Label())
		}
		texts = append(texts, joinKnown("\n", slices.Concat([]string{l.Name}, l.details(), []string{when(l.Doubtful, toConfirm)})...))
	})
	return strings.Join(texts, "\n\n")
}

// time is empty for periods that the bells lack or only estimate.
func (c formCell) time(bells schedule.Bells) string {
	periods := slices.DeleteFunc(slices.Clone(bells.Periods), func(p schedule.Period) bool { return !periodRow(p).isPeriodOf(c.slot) })
	if len(periods) < max(len(c.slot.Periods), 1) || periods[0].StartEstimated {
		return ""
	}
	last := periods[len(periods)-1]
	return periods[0].Start.String() + when(!last.EndEstimated, "-"+last.End.String())
}

func eachLesson(g weekGrid, visit func(schedule.Weekday, gridLesson)) {
	for _, day := range g.Days {
		for _, block := range day.Blocks {
			for _, l := range block.Lessons {
				visit(day.Day, l)
			}
		}
	}
}

// unshownLessons names the lessons of which some row is in none of the cells that a template names.
func unshownLessons(g weekGrid, placeholders []string) (unshown []string) {
	type place struct {
		day schedule.Weekday
		row int
	}
	shown := map[place]bool{}
	for _, name := range placeholders {
		if cell, ok := parseFormCell(name); ok {
			for _, row := range cell.rows(g) {
				shown[place{cell.day, row}] = true
			}
		}
	}
	eachLesson(g, func(day schedule.Weekday, l gridLesson) {
		for row := l.Row; row < l.Row+l.RowSpan; row++ {
			if !shown[place{day, row}] {
				unshown = append(unshown, joinKnown(" ", day.String(), l.slot.Label(), l.Name))
				return
			}
		}
	})
	return unshown
}

package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/internal/wording"
	"kebiao/schedule"
)

const (
	maxColumnWidth = 20
	// minColumnWidth is three Chinese characters. Where that does not fit, the days are listed instead.
	minColumnWidth = 6
	maxLabelWidth  = 8
	// maxCellMeetings bounds a cell, since a catalogue of courses has dozens in each.
	maxCellMeetings = 3
)

// A weekRow is a run of periods in which each day has the same meetings throughout.
type weekRow struct {
	slot  schedule.Slot
	start schedule.Clock
	days  [7][]*schedule.Meeting
}

func weekRows(s *schedule.Schedule) (rows []*weekRow) {
	var single []*weekRow
	for i := range s.Meetings {
		m := &s.Meetings[i]
		slots := []schedule.Slot{m.Slot}
		if len(m.Periods) > 0 {
			slots = nil
			for _, n := range m.Periods {
				slots = append(slots, schedule.Slot{Periods: []int{n}})
			}
		}
		for _, slot := range slots {
			at := slices.IndexFunc(single, func(r *weekRow) bool { return r.slot.Label() == slot.Label() })
			if at < 0 {
				extent, _ := s.Bells.Extent(slot)
				// A lesson with times of its own may be in periods that the bells lack.
				at, single = len(single), append(single, &weekRow{slot: slot, start: cmp.Or(extent.Start, m.Time.Start)})
			}
			cell := &single[at].days[m.Day-schedule.Monday]
			*cell = append(*cell, m)
		}
	}
	slices.SortStableFunc(single, func(a, b *weekRow) int {
		return cmp.Or(cmp.Compare(a.start, b.start), slices.Compare(a.slot.Periods, b.slot.Periods))
	})
	for _, row := range single {
		if n := len(rows); n > 0 && rows[n-1].continuesIn(row) {
			rows[n-1].slot.Periods = append(rows[n-1].slot.Periods, row.slot.Periods...)
		} else {
			rows = append(rows, row)
		}
	}
	return rows
}

func (r *weekRow) continuesIn(next *weekRow) bool {
	periods := r.slot.Periods
	return len(periods) > 0 && len(next.slot.Periods) > 0 && next.slot.Periods[0] == periods[len(periods)-1]+1 &&
		slices.EqualFunc(r.days[:], next.days[:], slices.Equal)
}

func (r *weekRow) label() string {
	if len(r.slot.Periods) > 0 {
		return notation.Ranges(r.slot.Periods)
	}
	return shorten(harmless(r.slot.PeriodName), maxLabelWidth)
}

// weekTable draws the week within the terminal's width. Its rules are ASCII,
// since Chinese consoles make box-drawing characters twice as wide.
func (c *console) weekTable(s *schedule.Schedule) (lines []string) {
	rows := weekRows(s)
	if len(rows) == 0 {
		return nil
	}
	days := shownDays(rows, s.Term.SundayFirst)
	labelWidth := len("08:00")
	for _, row := range rows {
		labelWidth = max(labelWidth, runewidth.StringWidth(row.label()))
	}
	// The last column of the screen stays free, or Windows consoles wrap.
	width := min((c.width-labelWidth-3)/len(days)-1, maxColumnWidth)
	if width < minColumnWidth {
		return c.weekList(rows, days)
	}
	rule := "+" + strings.Repeat("-", labelWidth) + strings.Repeat("+"+strings.Repeat("-", width), len(days)) + "+"
	addRow := func(label []string, cell func(schedule.Weekday) []string) {
		columns, height := [][]string{label}, len(label)
		for _, day := range days {
			columns = append(columns, cell(day))
			height = max(height, len(columns[len(columns)-1]))
		}
		for y := range height {
			line, columnWidth := "|", labelWidth
			for _, column := range columns {
				text := ""
				if y < len(column) {
					text = column[y]
				}
				line, columnWidth = line+runewidth.FillRight(text, columnWidth)+"|", width
			}
			lines = append(lines, line)
		}
		lines = append(lines, rule)
	}
	lines = []string{rule}
	addRow(nil, func(day schedule.Weekday) []string { return []string{wording.Weekday(day, c.language)} })
	for _, row := range rows {
		label := slices.DeleteFunc([]string{row.label(), row.start.String()}, func(text string) bool { return text == "" })
		addRow(label, func(day schedule.Weekday) []string { return c.cellLines(row.days[day-schedule.Monday], width) })
	}
	return lines
}

// shownDays is Monday to Friday, and the days of the weekend that have lessons.
func shownDays(rows []*weekRow, sundayFirst bool) (days []schedule.Weekday) {
	for day := schedule.Monday; day <= schedule.Sunday; day++ {
		used := slices.ContainsFunc(rows, func(r *weekRow) bool { return len(r.days[day-schedule.Monday]) > 0 })
		switch {
		case day == schedule.Sunday && used && sundayFirst:
			days = slices.Insert(days, 0, day)
		case day <= schedule.Friday || used:
			days = append(days, day)
		}
	}
	return days
}

func (c *console) cellLines(meetings []*schedule.Meeting, width int) (lines []string) {
	for i, m := range meetings {
		if i == maxCellMeetings {
			return append(lines, fmt.Sprintf("+%d", len(meetings)-i))
		}
		if name := harmless(m.Name); i == 0 || m.Name != meetings[i-1].Name {
			first := runewidth.Truncate(wrapWords(name, width)[0], width, "")
			lines = append(lines, first)
			if rest := strings.TrimSpace(name[len(first):]); rest != "" {
				lines = append(lines, shorten(rest, width))
			}
		}
		if weeks := c.wordWeeks(m.Weeks); weeks != "" {
			lines = append(lines, " "+shorten(weeks, width-1))
		}
		if m.Location != "" {
			lines = append(lines, " "+shortenStart(harmless(m.Location), width-1))
		}
	}
	return lines
}

func (c *console) wordWeeks(w schedule.Weeks) string {
	switch {
	case w.String() == "":
		return ""
	case c.language == message.Chinese:
		return w.Label()
	case w.List != nil:
		return c.word(message.InWeeks.With(notation.Ranges(w.List)))
	}
	var parts []string
	if w.From > 1 {
		parts = append(parts, c.word(message.FromWeek.With(w.From)))
	}
	switch w.Parity {
	case schedule.Odd:
		parts = append(parts, c.word(message.OddWeeks))
	case schedule.Even:
		parts = append(parts, c.word(message.EvenWeeks))
	}
	return strings.Join(parts, " ")
}

// weekList stands in for the table on a narrow terminal.
func (c *console) weekList(rows []*weekRow, days []schedule.Weekday) (lines []string) {
	for _, day := range days {
		var listed []*schedule.Meeting
		for _, row := range rows {
			for _, m := range row.days[day-schedule.Monday] {
				if !slices.Contains(listed, m) {
					listed = append(listed, m)
					text := strings.Join([]string{wording.Weekday(day, c.language), m.Label(), m.Name, m.Location}, " ")
					lines = append(lines, shorten(harmless(strings.TrimSpace(text)), c.width-1))
				}
			}
		}
	}
	return lines
}

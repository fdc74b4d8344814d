package export

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/export/internal/typeset"
	"kebiao/internal/workbook"
	"kebiao/schedule"
)

// This file lays out a schedule that has events or a lab rotation and no
// lessons. Its tables take the place of the grid.

// listingName says what such a schedule is.
func listingName(s *schedule.Schedule) string {
	switch {
	case len(s.Events) == 0 && len(s.Unscheduled) > 0:
		return "实验安排"
	case len(s.Events) == 0 || slices.ContainsFunc(s.Events, func(e schedule.Event) bool { return e.Kind != schedule.KindExam }):
		return "日程"
	}
	return "考试安排"
}

// listingSize is the size of the text, which has the page to itself.
const listingSize = 10.5

func (p printout) layOutListing(m typeset.Measure) printLayout {
	width := a4.Room().Width
	return printLayout{paper: a4, fits: true, blocks: slices.Concat(p.heading(m, width), sizedPassages(m, p.appendix, listingSize, width))}
}

func (c *picture) listing(s *schedule.Schedule) {
	const width = 640
	c.page.Width = width
	p := newPrintout(s)
	c.heading(p.title, p.facts)
	for _, part := range p.appendix {
		if len(part.Rows) > 0 {
			c.page.Height += 10
			list := c.measure.SetTable(c.measure.List(part.Head, part.Rows), listingSize, c.room().Width)
			c.page.Height += c.page.DrawTable(c.measure, list, cardMargin, c.page.Height)
		}
		c.write(bold(flush(when(part.lines != nil, part.Title), 1, typeset.TextInk)), listingSize, 10)
		for _, line := range part.lines {
			c.remark(line)
		}
	}
}

// listingSheets gives each table a sheet.
func listingSheets(book *workbook.Book, d document) {
	for _, t := range d.Extras {
		sheet := book.AddSheet(t.Title, columnWidths(t, nil)...)
		sheet.MinHeight = 22
		sheet.Text(sheet.Across(1), workbook.Title, d.Title)
		sheet.Row(2, workbook.Header, t.Head...)
		for i, cells := range t.Rows {
			sheet.Row(i+3, workbook.Style{}, cells...)
		}
		sheet.Freeze(2, 0)
		sheet.Filter(workbook.Area{Row: 2, Col: 1, Rows: len(t.Rows) + 1, Cols: len(t.Head)})
		for i, note := range d.Notes {
			sheet.Text(sheet.Across(len(t.Rows)+4+i), workbook.Note, "备注："+strings.TrimPrefix(note, "备注："))
		}
	}
}

// inOrderOfTime sorts events by day, and within a day by their start.
func inOrderOfTime(s *schedule.Schedule) []schedule.Event {
	return slices.SortedStableFunc(slices.Values(s.Events), func(a, b schedule.Event) int {
		first, _ := s.Bells.Extent(a.Slot)
		second, _ := s.Bells.Extent(b.Slot)
		return cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(first.Start, second.Start))
	})
}

// eventDay gives the printed week where the date would rest on an estimated start.
func eventDay(e *schedule.Event, term schedule.Term) string {
	if e.Week > 0 && term.Origin.Start == schedule.FromEstimate {
		return weekText(e.Week) + " " + e.Day.String()
	}
	return dayText(e.Date) + when(e.Until != 0, "至 "+dayText(e.Until))
}

func weekText(week int) string { return "第" + schedule.Weeks{List: []int{week}}.String() }

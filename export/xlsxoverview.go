package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"kebiao/internal/workbook"
	"kebiao/schedule"
)

// The overview has a title and a line of facts above its header, and a column of periods before the days.
const (
	overviewHeader = 3
	firstDayColumn = 2
)

// overviewSheet draws the grid, to be printed on one page.
func overviewSheet(book *workbook.Book, s *schedule.Schedule, d document) {
	g := d.Grid
	sheet := book.AddSheet("课表总览", overviewWidths(g)...)
	sheet.OnePage, sheet.Stretch = true, workbook.Area{Row: overviewHeader + 1, Rows: len(g.Rows)}
	sheet.Text(sheet.Across(1), workbook.Title, d.Title)
	sheet.Text(sheet.Across(2), workbook.Style{Font: workbook.Note.Font, Unruled: true}, strings.Join(d.Facts, "    "))
	sheet.Text(workbook.Cell(overviewHeader, 1), workbook.Header, g.Corner())
	for i, row := range g.Rows {
		sheet.Lines(workbook.Cell(overviewHeader+1+i, 1), workbook.Style{Fill: workbook.LightGrey, HeavyTop: row.AfterPause}, rowLines(row)...)
	}
	byType, size := hasTypes(s), nameSize(g)
	for i, day := range g.Days {
		col, next := firstDayColumn+i, 0
		sheet.Text(workbook.Cell(overviewHeader, col), workbook.Header, day.Day.String())
		// An empty block at the foot draws the empty cells after the last lesson.
		for _, b := range append(slices.Clip(day.Blocks), gridBlock{Row: len(g.Rows)}) {
			for ; next < b.Row; next++ {
				sheet.Text(workbook.Cell(overviewHeader+1+next, col), workbook.Style{HeavyTop: g.Rows[next].AfterPause}, "")
			}
			if next += b.RowSpan; b.RowSpan > 0 {
				sheet.Lines(workbook.Area{Row: overviewHeader + 1 + b.Row, Col: col, Rows: b.RowSpan},
					workbook.Style{Fill: blockFill(b, byType), HeavyTop: g.Rows[b.Row].AfterPause}, blockLines(b, byType, size)...)
			}
		}
	}
	for i, note := range overviewNotes(s, d) {
		sheet.Text(sheet.Across(overviewHeader+1+len(g.Rows)+i), workbook.Note, note)
	}
	sheet.Freeze(overviewHeader, 1)
}

func rowLines(row gridRow) []workbook.Line {
	strong, small := workbook.Font{Bold: true}, workbook.Font{Size: 8, Colour: workbook.DarkGrey}
	if row.Label == "" {
		return []workbook.Line{{Text: row.Time.String(), Font: strong}}
	}
	lines := []workbook.Line{{Text: row.Label, Font: strong}, {Text: row.Time.String(), Font: small}}
	if row.Estimated {
		lines = append(lines, workbook.Line{Text: row.Mark(), Font: small})
	}
	return lines
}

// overviewWidths shares the width of a page among the days. A day with no lessons gets less.
func overviewWidths(g weekGrid) []float64 {
	const periodWidth, pageWidth, emptyShare = 13, 140, 0.6
	widths, shares := []float64{periodWidth}, 0.0
	if slices.ContainsFunc(g.Rows, func(r gridRow) bool { return r.Estimated || r.Label == "" }) {
		widths[0] += 3
	}
	for _, day := range g.Days {
		share := 1.0
		if len(day.Blocks) == 0 {
			share = emptyShare
		}
		widths, shares = append(widths, share), shares+share
	}
	for i := 1; i < len(widths); i++ {
		widths[i] = float64(int(widths[i] * pageWidth / shares))
	}
	return widths
}

// blockFill colours a cell by type if the timetable gives types, and else by course. A cell of mixed colours is grey.
func blockFill(b gridBlock, byType bool) string {
	fills := make([]string, len(b.Lessons))
	for i, l := range b.Lessons {
		if fills[i] = l.Colour.Fill.Hex(); byType {
			fills[i] = typeFill(l.Meeting.Type)
		}
	}
	return cmp.Or(when(len(slices.Compact(fills)) == 1, fills[0]), workbook.LightGrey)
}

// nameSize is larger where all names are short, as a school's are, for reading from across a room.
func nameSize(g weekGrid) float64 {
	const shortName = 6
	for _, day := range g.Days {
		for _, b := range day.Blocks {
			if slices.ContainsFunc(b.Lessons, func(l gridLesson) bool { return utf8.RuneCountInString(l.Name) > shortName }) {
				return 11
			}
		}
	}
	return 14
}

func blockLines(b gridBlock, byType bool, size float64) []workbook.Line {
	const shortDetails = 10
	var lines []workbook.Line
	for i, l := range b.Lessons {
		small := workbook.Font{Size: 9}
		if i > 0 {
			lines = append(lines, workbook.Line{Font: small})
		}
		lines = append(lines, workbook.Line{Text: l.Name, Font: workbook.Font{Size: size, Bold: true, Colour: when(!byType, l.Colour.Ink.Hex())}})
		details := l.details()
		// Short details share a line where lessons share a cell, to keep the row low.
		if joined := strings.Join(details, " "); len(b.Lessons) > 1 && joined != "" && utf8.RuneCountInString(joined) <= shortDetails {
			details = []string{joined}
		}
		for _, detail := range details {
			lines = append(lines, workbook.Line{Text: detail, Font: small})
		}
		if l.Doubtful {
			lines = append(lines, workbook.Line{Text: "（" + toConfirm + "）", Font: workbook.Font{Size: 9, Colour: workbook.Amber}})
		}
	}
	return lines
}

// overviewNotes tell someone who sees only the printed page what it leaves out.
func overviewNotes(s *schedule.Schedule, d document) []string {
	var elsewhere []string
	for _, t := range d.Extras {
		elsewhere = append(elsewhere, t.Title)
	}
	if len(d.Bells) > 1 {
		elsewhere = append(elsewhere, "作息调整")
	}
	legend := joinKnown("",
		when(hasTypes(s), "浅蓝为必修，浅绿为选修。"),
		when(slices.ContainsFunc(d.Grid.Rows, func(r gridRow) bool { return r.Estimated }), "标有“估计”的时间不是课表上写的，请以学校的作息时间为准。"),
		when(len(elsewhere) > 0, strings.Join(elsewhere, "、")+"见“课程详情”。"),
		when(len(d.Doubts) > 0, fmt.Sprintf("有 %d 处疑问，见“待确认项”。", len(d.Doubts))))
	var notes []string
	for _, note := range d.Notes {
		notes = append(notes, "备注："+note)
	}
	if legend != "" {
		notes = slices.Insert(notes, 0, legend)
	}
	return notes
}

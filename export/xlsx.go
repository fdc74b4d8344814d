package export

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"kebiao/internal/workbook"
	"kebiao/schedule"
)

func writeExcel(w io.Writer, s *schedule.Schedule, opts Options) error {
	d := newDocument(s)
	book := workbook.New(d.Title, opts.Now)
	if d.Listing {
		listingSheets(book, d)
	} else {
		overviewSheet(book, s, d)
		detailSheet(book, d)
		statisticsSheet(book, s, d)
	}
	reviewSheet(book, s)
	return book.Write(w)
}

func typeFill(t schedule.CourseType) string {
	return map[schedule.CourseType]string{schedule.Required: workbook.LightBlue, schedule.Elective: workbook.LightGreen}[t]
}

// detailSheet lists the lessons, and below them whatever else the timetable holds.
func detailSheet(book *workbook.Book, d document) {
	list := lessonTable(d.Lessons)
	if len(list.Head) == 0 {
		list.Head = []string{"课程", "星期", "节次"}
	}
	others := d.Extras
	if len(d.Bells) > 1 {
		others = slices.Concat(others, d.Bells[1:])
	}
	sheet := book.AddSheet(list.Title, columnWidths(list, others)...)
	sheet.MinHeight = 22
	sheet.Row(1, workbook.Header, list.Head...)
	for i, cells := range list.Rows {
		style := workbook.Style{Fill: typeFill(d.Lessons[i].meeting.Type)}
		for col, text := range cells {
			at := workbook.Cell(i+2, col+1)
			if n, err := strconv.ParseFloat(text, 64); err == nil && slices.Contains([]string{"学分", "人数"}, list.Head[col]) {
				sheet.Number(at, style, n)
			} else {
				sheet.Text(at, style, text)
			}
		}
	}
	sheet.Freeze(1, 1)
	row := len(list.Rows) + 1
	sheet.Filter(workbook.Area{Row: 1, Col: 1, Rows: row, Cols: len(list.Head)})
	for _, t := range others {
		sheet.Text(sheet.Across(row+2), workbook.Heading, t.Title)
		sheet.Row(row+3, workbook.Header, t.Head...)
		row += 3
		for _, cells := range t.Rows {
			row++
			sheet.Row(row, workbook.Style{}, cells...)
		}
	}
}

// columnWidths fits the main table. The tables below it share its columns, and may widen them only so far.
func columnWidths(main table, below []table) []float64 {
	const narrowest, widest, widestForOthers, filterButton = 8, 34, 20, 3
	var widths []float64
	for i, t := range append([]table{main}, below...) {
		most := float64(widest)
		if i > 0 {
			most = widestForOthers
		}
		for col, head := range t.Head {
			if col == len(widths) {
				widths = append(widths, narrowest)
			}
			width := workbook.Fit(0, most, workbook.Header.Font, head) + filterButton
			for _, cells := range t.Rows {
				width = workbook.Fit(width, most, workbook.Font{}, cells[col])
			}
			widths[col] = max(widths[col], width)
		}
	}
	return widths
}

// reviewSheet numbers the doubts and the assumptions as the report does.
func reviewSheet(book *workbook.Book, s *schedule.Schedule) {
	sheet := book.AddSheet("待确认项", 7, 8, 62, 44)
	sheet.MinHeight = 22
	sheet.Row(1, workbook.Header, "序号", "类别", "请确认的事", "出处")
	sheet.Freeze(1, 0)
	if len(s.Review) == 0 {
		sheet.Text(sheet.Across(2), workbook.Style{}, "没有需要确认的内容。")
	}
	doubts := len(doubtsOf(s))
	for _, group := range reviewGroups(s, nil) {
		for _, item := range group.Items {
			row, isDoubt := item.Number+1, item.Number <= doubts
			sheet.Number(workbook.Cell(row, 1), workbook.Style{}, float64(item.Number))
			sheet.Text(workbook.Cell(row, 2), workbook.Style{Font: workbook.Font{Bold: isDoubt, Colour: when(isDoubt, workbook.Amber)}}, cmp.Or(when(isDoubt, "疑问"), "假设"))
			sheet.Text(workbook.Cell(row, 3), workbook.Style{Left: true}, item.Message)
			sheet.Text(workbook.Cell(row, 4), workbook.Style{Left: true}, strings.Join(item.Details.lines(), "\n"))
		}
	}
}

package export

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"kebiao/internal/workbook"
	"kebiao/schedule"
)

// A share is the load of one day, course or week.
type share struct {
	label string
	load
}

// statisticsSheet has the summary, and tables by day, week and course with charts beside them.
func statisticsSheet(book *workbook.Book, s *schedule.Schedule, d document) {
	const chartColumn = 6
	sheet := book.AddSheet("时间统计", 28, 10, 10, 10, 3, 82)
	sheet.OnePage = true
	sheet.Text(workbook.Cell(1, 1), workbook.Header, "项目")
	sheet.Text(workbook.Area{Row: 1, Col: 2, Cols: chartColumn - 1}, workbook.Header, "统计结果")
	sheet.Freeze(1, 0)
	for i, f := range d.Statistics {
		sheet.Text(workbook.Cell(i+2, 1), workbook.Style{Fill: workbook.LightGrey}, f.Label)
		sheet.Text(workbook.Area{Row: i + 2, Col: 2, Cols: chartColumn - 1}, workbook.Style{Left: true}, f.Value)
	}
	groups := weekGroups(s)
	if len(groups) == 0 {
		return
	}
	row := len(d.Statistics) + 3
	section := func(title, subject string, shares []share, charted bool) {
		sheet.Text(workbook.Area{Row: row, Col: 1, Cols: 4}, workbook.Heading, title)
		area := shareTable(sheet, row+1, subject, shares)
		if charted {
			sheet.Chart(workbook.Cell(area.Row, chartColumn), title, area)
			area.Rows = max(area.Rows, workbook.ChartRows)
		}
		row = area.Row + area.Rows + 1
	}
	byWeek, busiest := meetingsByWeek(s), busiestOf(groups).weeks[0]
	var days []share
	for _, day := range d.Grid.Days {
		meetings := slices.DeleteFunc(slices.Clone(byWeek[busiest]), func(m *schedule.Meeting) bool { return m.Day != day.Day })
		days = append(days, share{day.Day.String(), weekLoad(s, meetings)})
	}
	section("每天的课时"+when(len(groups) > 1, fmt.Sprintf("（课最多的第%d周）", busiest)), "统计日", days, true)
	if len(groups) > 1 {
		var weeks []share
		for week := 1; week <= slices.Max(slices.Collect(maps.Keys(byWeek))); week++ {
			weeks = append(weeks, share{fmt.Sprintf("第%d周", week), weekLoad(s, byWeek[week])})
		}
		section("各周的课时", "统计周", weeks, true)
	}
	section(fmt.Sprintf("各门课全学期的课时（共 %d 周%s）", s.Term.Weeks, when(s.Term.Origin.Weeks == schedule.FromEstimate, "，估计")), "统计课程", courseShares(s, byWeek), false)
}

// courseShares adds each course up over the term, the largest first.
func courseShares(s *schedule.Schedule, byWeek map[int][]*schedule.Meeting) []share {
	totals := map[string]load{}
	for _, meetings := range byWeek {
		byName := map[string][]*schedule.Meeting{}
		for _, m := range meetings {
			byName[m.Name] = append(byName[m.Name], m)
		}
		for name, own := range byName {
			l := weekLoad(s, own)
			totals[name] = load{periods: totals[name].periods + l.periods, minutes: totals[name].minutes + l.minutes}
		}
	}
	var shares []share
	for name, total := range totals {
		shares = append(shares, share{name, total})
	}
	slices.SortFunc(shares, func(a, b share) int { return cmp.Or(cmp.Compare(b.periods, a.periods), cmp.Compare(a.label, b.label)) })
	return shares
}

// shareTable writes a table from a row down, and returns its area.
func shareTable(sheet *workbook.Sheet, top int, subject string, shares []share) workbook.Area {
	total := 0
	for _, one := range shares {
		total += one.periods
	}
	sheet.Row(top, workbook.Header, subject, "课时", "分钟", "占比")
	for i, one := range shares {
		row := top + 1 + i
		sheet.Text(workbook.Cell(row, 1), workbook.Style{}, one.label)
		sheet.Number(workbook.Cell(row, 2), workbook.Style{}, float64(one.periods))
		sheet.Number(workbook.Cell(row, 3), workbook.Style{}, float64(one.minutes))
		sheet.Number(workbook.Cell(row, 4), workbook.Style{Format: "0.0%"}, float64(one.periods)/float64(total))
	}
	return workbook.Area{Row: top, Col: 1, Rows: len(shares) + 1, Cols: 4}
}

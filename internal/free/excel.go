package free

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"time"

	"kebiao/internal/workbook"
)

// fill returns the colour of a shade, from grey through ever deeper greens.
func fill(shade int) string {
	return [shades]string{workbook.LightGrey, "FFFFFF", "F1F8EC", "E2F1D8", "CBE6BB", "A9D794"}[shade]
}

const warningFill = "FFF2CC"

func writeExcel(t *Table, now time.Time) ([]byte, error) {
	v := t.view()
	book := workbook.New(v.Title, now)
	book.SetApplication(application)
	overviewSheet(book, v, len(t.Counted()))
	listSheet(book, "最佳时段", v, v.Best, 6, 18, 16, 20, 18, 70)
	t.personSheet(book, v)
	t.weekSheet(book, v)
	listSheet(book, "名单", v, v.people(), 18, 22, 34, 70)
	var b bytes.Buffer
	err := book.Write(&b)
	return b.Bytes(), err
}

// heading writes what tops every sheet, so that none is printed without the warning. It returns the next row.
func heading(s *workbook.Sheet, title string, v view) int {
	across := func(row int) workbook.Area {
		// Centred over all of a wide sheet, the warning would be off the screen.
		const columnsInView = 12
		area := s.Across(row)
		if s.Wide {
			area.Cols = min(area.Cols, columnsInView)
		}
		return area
	}
	s.Text(across(1), workbook.Title, title)
	s.Text(across(2), workbook.Style{Font: workbook.Font{Colour: workbook.DarkGrey}, Unruled: true}, v.Facts)
	if v.Warning == "" {
		return 3
	}
	s.Text(across(3), workbook.Style{Font: workbook.Font{Bold: true, Colour: workbook.Amber}, Fill: warningFill, Unruled: true}, v.Warning)
	return 4
}

func overviewSheet(book *workbook.Book, v view, people int) {
	const (
		labelWidth, narrowest, widest = 14, 22, 60
		// A row's height is bounded, so a period takes one more row for each so many people.
		peoplePerRow = 40
		mostOnA4     = 25
	)
	width, rowsPerPeriod := float64(min(narrowest+people/3, widest)), 1+people/peoplePerRow
	s := book.AddSheet("无课表", slices.Concat([]float64{labelWidth}, slices.Repeat([]float64{width}, len(v.Days)))...)
	s.OnePage, s.A3 = true, people > mostOnA4
	head := heading(s, v.Title, v)
	area := func(first, last, col int) workbook.Area {
		return workbook.Area{Row: head + 1 + first*rowsPerPeriod, Rows: (last - first + 1) * rowsPerPeriod, Col: col}
	}
	small := workbook.Font{Size: 9, Colour: workbook.DarkGrey}
	s.Text(workbook.Cell(head, 1), workbook.Header, "节次")
	for i, p := range v.Periods {
		lines := []workbook.Line{{Text: p.Label, Font: workbook.Font{Bold: true}}}
		if p.Time != "" {
			lines = append(lines, workbook.Line{Text: p.Time, Font: workbook.Font{Size: 8, Colour: workbook.DarkGrey}})
		}
		s.Lines(area(i, i, 1), workbook.Style{Fill: workbook.LightBlue, HeavyTop: p.AfterPause}, lines...)
	}
	for i, day := range v.Days {
		s.Text(workbook.Cell(head, i+2), workbook.Header, strings.TrimSpace(day.Name+" "+day.Date))
		for _, c := range day.Cells {
			var lines []workbook.Line
			if c.Count != "" {
				lines = append(lines, workbook.Line{Text: c.Count, Font: workbook.Font{Bold: true, Colour: workbook.Blue}})
			}
			if c.Always != nil {
				lines = append(lines, wrapNames(c.Always, workbook.Font{}, width))
			}
			for _, l := range c.Sometimes {
				lines = append(lines, wrapNames(slices.Concat([]string{"[" + l.Weeks + "]"}, l.Names), small, width))
			}
			listsNames := len(c.Always)+len(c.Sometimes) > 0
			style := workbook.Style{Fill: fill(c.Shade), Left: listsNames, Top: listsNames, HeavyTop: v.Periods[c.First].AfterPause}
			s.Lines(area(c.First, c.Last, i+2), style, lines...)
		}
	}
	for i, note := range slices.Concat([]string{v.Legend + "颜色越深，有空的人越多。"}, v.Notes) {
		s.Text(s.Across(head+1+len(v.Periods)*rowsPerPeriod+i), workbook.Note, note)
	}
	s.Stretch = area(0, len(v.Periods)-1, 1)
	s.Freeze(head, 1)
}

// wrapNames breaks a list between names. A spreadsheet would break it anywhere, in the middle of a name too.
func wrapNames(names []string, font workbook.Font, width float64) workbook.Line {
	lines := []string{names[0]}
	for _, name := range names[1:] {
		// One space would not show where one name ends and the next begins.
		if longer := lines[len(lines)-1] + "  " + name; workbook.Fit(0, width, font, longer) < width {
			lines[len(lines)-1] = longer
		} else {
			lines = append(lines, name)
		}
	}
	return workbook.Line{Text: strings.Join(lines, "\n"), Font: font}
}

// listSheet writes a listing whose last column is running text.
func listSheet(book *workbook.Book, name string, v view, l listing, widths ...float64) {
	s := book.AddSheet(name, widths...)
	head := heading(s, v.Title+"："+name, v)
	s.Row(head, workbook.Header, l.Head...)
	for i, row := range l.Rows {
		for col, text := range row {
			s.Text(workbook.Cell(head+1+i, col+1), workbook.Style{Left: col == len(row)-1}, text)
		}
	}
	s.Freeze(head, 0)
}

// personSheet has a row for each person, which a duty roster is filtered from.
func (t *Table) personSheet(book *workbook.Book, v view) {
	var cells []cell
	for _, day := range v.Days {
		cells = append(cells, day.Cells...)
	}
	people := slices.Concat(t.Counted(), t.Missing())
	nameWidth := workbook.Fit(10, 30, workbook.Font{Bold: true}, namesOf(people)...)
	s := book.AddSheet("按人查看", slices.Concat([]float64{nameWidth}, slices.Repeat([]float64{9.5}, len(cells)))...)
	s.Wide = true
	head := heading(s, v.Title+"：按人查看", v)
	s.Text(workbook.Cell(head, 1), workbook.Header, "姓名")
	for col, c := range cells {
		style := workbook.Header
		style.Size = 9
		s.Text(workbook.Cell(head, col+2), style, c.Day.String()+"\n"+c.Label+"\n")
	}
	for i, p := range people {
		s.Text(workbook.Cell(head+1+i, 1), workbook.Style{Font: workbook.Font{Bold: true}}, p.Name)
		for col, c := range cells {
			text, style := "", workbook.Style{Font: workbook.Font{Size: 8}}
			switch weeks := t.Free(p, c.Day, c.First); {
			case p.Standing != Counted:
				text, style.Fill = "未计入", warningFill
			case weeks == t.Weeks:
				text, style.Fill = "有空", fill(shades-1)
			case weeks == 0:
				text, style.Fill, style.Colour = "有课", fill(0), workbook.DarkGrey
			default:
				text, style.Fill = t.weeksText(weeks), fill(min(shadeOf(float64(weeks.Len()), t.Weeks.Len()), shades-2))
			}
			s.Text(workbook.Cell(head+1+i, col+2), style, text)
		}
	}
	s.Text(s.Across(head+len(people)+2), workbook.Note, "写有周次的格子，表示只在那几周有空。")
	s.Freeze(head, 1)
	s.Filter(workbook.Area{Row: head, Col: 1, Rows: len(people) + 1, Cols: len(cells) + 1})
}

// weekSheet counts the free people in each block of each week.
func (t *Table) weekSheet(book *workbook.Book, v view) {
	weeks, people := t.Weeks.List(), len(t.Counted())
	s := book.AddSheet("每周人数", slices.Concat([]float64{20, 18}, slices.Repeat([]float64{max(7, 30/float64(len(weeks)))}, len(weeks)))...)
	s.OnePage = true
	row := heading(s, v.Title+"：每周有空的人数", v)
	head := []string{"时段", "时间"}
	for _, week := range weeks {
		head = append(head, fmt.Sprintf("%d周", week))
	}
	s.Row(row, workbook.Header, head...)
	s.Freeze(row, 1)
	for _, day := range v.Days {
		for i, c := range day.Cells {
			row++
			s.Row(row, workbook.Style{Fill: workbook.LightBlue, HeavyTop: i == 0}, day.Name+" "+c.Label, c.Time)
			for col, week := range weeks {
				free := float64(c.freeIn(week))
				s.Number(workbook.Cell(row, col+3), workbook.Style{Fill: fill(shadeOf(free, people)), HeavyTop: i == 0}, free)
			}
		}
	}
}

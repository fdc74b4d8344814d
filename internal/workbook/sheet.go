package workbook

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"kebiao/internal/markup"
)

// A Sheet is one worksheet. It prints on A4, one page wide.
type Sheet struct {
	// OnePage also fits its length to one page.
	OnePage bool
	// A3 is for a page that would be too small to read on A4.
	A3 bool
	// Wide lets it run over several pages side by side, each with the frozen columns. Set it before Freeze.
	Wide bool
	// Stretch is the rows that grow to fill that page.
	Stretch Area
	// MinHeight is the least height of a row, in points.
	MinHeight float64

	book   *Book
	name   string
	widths []float64
	needs  []need
	charts []func() error
}

// An Area is a cell, or cells to merge. Zero spans count as 1.
type Area struct{ Row, Col, Rows, Cols int }

// Cell returns the area of one cell.
func Cell(row, col int) Area { return Area{Row: row, Col: col} }

func (a Area) lastRow() int { return a.Row + max(a.Rows, 1) - 1 }
func (a Area) lastCol() int { return a.Col + max(a.Cols, 1) - 1 }

func (s *Sheet) corners(a Area, absolute bool) (first, last string) {
	first, err := excelize.CoordinatesToCellName(a.Col, a.Row, absolute)
	s.book.check(err)
	last, err = excelize.CoordinatesToCellName(a.lastCol(), a.lastRow(), absolute)
	s.book.check(err)
	return first, last
}

// A Line is a paragraph of a cell, in a font of its own.
type Line struct {
	Text string
	Font
}

// Text writes text, which is never taken for a formula, a number or a date.
func (s *Sheet) Text(a Area, style Style, text string) {
	text = clean(text)
	switch cell := s.prepare(a, asText(style, text), Line{text, style.Font}); {
	case strings.Contains(text, "_x"):
		// The file format reads _x0041_ as A, and excelize keeps it literal only in rich text.
		s.book.check(s.book.file.SetCellRichText(s.name, cell, []excelize.RichTextRun{{Font: style.excel(), Text: text}}))
	case text != "":
		s.book.check(s.book.file.SetCellStr(s.name, cell, text))
	}
}

// Lines writes text whose lines differ in font.
func (s *Sheet) Lines(a Area, style Style, lines ...Line) {
	texts := make([]string, len(lines))
	var runs []excelize.RichTextRun
	for i, l := range lines {
		// Some programs drop a run that is only white space, so breaks go with the text before them.
		if len(runs) > 0 {
			runs[len(runs)-1].Text += "\n"
		}
		if texts[i] = markup.Plain(l.Text); texts[i] != "" {
			runs = append(runs, excelize.RichTextRun{Font: l.excel(), Text: texts[i]})
		}
	}
	whole := strings.Join(texts, "\n")
	if len(runs) == 0 || len(whole) > excelize.TotalCellChars {
		s.Text(a, style, whole)
		return
	}
	s.book.check(s.book.file.SetCellRichText(s.name, s.prepare(a, asText(style, whole), lines...), runs))
}

// asText keeps a cell from turning into a formula or a date when someone edits
// it. Older Excel shows a long text in that format as ####.
func asText(style Style, text string) Style {
	const longestShown = 255
	if style.Format = ""; len([]rune(text)) <= longestShown {
		style.Format = "@"
	}
	return style
}

// clean returns text that a cell can hold, and marks where it had to be cut.
func clean(text string) string {
	text = markup.Plain(text)
	if units := utf16.Encode([]rune(text)); len(units) > excelize.TotalCellChars {
		return string(utf16.Decode(units[:excelize.TotalCellChars-1])) + "…"
	}
	return text
}

// Number writes a number.
func (s *Sheet) Number(a Area, style Style, n float64) {
	s.book.check(s.book.file.SetCellFloat(s.name, s.prepare(a, style, Line{"0", style.Font}), n, -1, 64))
}

// Decimal writes a number with exactly these digits, as money needs.
func (s *Sheet) Decimal(a Area, style Style, digits string) {
	s.book.check(s.book.file.SetCellDefault(s.name, s.prepare(a, style, Line{"0", style.Font}), digits))
}

// Row writes texts side by side from the first column.
func (s *Sheet) Row(row int, style Style, texts ...string) {
	for i, text := range texts {
		s.Text(Cell(row, i+1), style, text)
	}
}

// Across returns the area of a whole row.
func (s *Sheet) Across(row int) Area { return Area{Row: row, Col: 1, Cols: len(s.widths)} }

// prepare merges and styles an area, notes the height that its lines need, and returns its first cell.
func (s *Sheet) prepare(a Area, style Style, lines ...Line) string {
	first, last := s.corners(a, false)
	if first != last {
		s.book.check(s.book.file.MergeCell(s.name, first, last))
	}
	s.book.check(s.book.file.SetCellStyle(s.name, first, last, s.book.styleID(style)))
	s.needs = append(s.needs, need{a.Row, a.lastRow(), heightOf(lines, s.widthOf(a))})
	return first
}

// Freeze keeps the first rows and columns in view. The last of those rows heads every printed page.
func (s *Sheet) Freeze(rows, cols int) {
	corner, _ := s.corners(Cell(rows+1, cols+1), false)
	pane := "bottomRight"
	if cols == 0 {
		pane = "bottomLeft"
	}
	s.book.check(s.book.file.SetPanes(s.name, &excelize.Panes{Freeze: true, XSplit: cols, YSplit: rows, TopLeftCell: corner, ActivePane: pane,
		Selection: []excelize.Selection{{SQRef: corner, ActiveCell: corner, Pane: pane}}}))
	titles := fmt.Sprintf("%s!$%d:$%d", s.quotedName(), rows, rows)
	if last, err := excelize.ColumnNumberToName(cols); s.Wide && err == nil {
		titles = fmt.Sprintf("%s!$A:$%s,%s", s.quotedName(), last, titles)
	}
	s.book.check(s.book.file.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Titles", Scope: s.name, RefersTo: titles}))
}

func (s *Sheet) quotedName() string { return "'" + strings.ReplaceAll(s.name, "'", "''") + "'" }

// Filter lets the user sort and filter a table whose first row is its header.
func (s *Sheet) Filter(a Area) {
	first, last := s.corners(a, false)
	s.book.check(s.book.file.AutoFilter(s.name, first+":"+last, nil))
}

// The size of a chart. It covers ChartRows rows that hold nothing.
const (
	ChartRows   = 15
	chartWidth  = 560
	chartHeight = 290
)

// Chart draws columns at a cell, for a table whose first row is its header,
// first column its categories and second column its values.
func (s *Sheet) Chart(at Area, title string, table Area) {
	reference := func(a Area) string {
		first, last := s.corners(a, true)
		return s.quotedName() + "!" + first + ":" + last
	}
	values := Area{Row: table.Row + 1, Col: table.Col + 1, Rows: table.Rows - 1}
	categories := Area{Row: table.Row + 1, Col: table.Col, Rows: table.Rows - 1}
	cell, _ := s.corners(at, false)
	labels := *Font{Size: 9, Colour: DarkGrey}.excel()
	chart := &excelize.Chart{Type: excelize.Col, VaryColors: new(false), GapWidth: new(uint(60)),
		Title:     excelize.ChartTitle{Paragraph: []excelize.RichTextRun{{Text: title, Font: Heading.excel()}}},
		Dimension: excelize.ChartDimension{Width: chartWidth, Height: chartHeight},
		Format:    excelize.GraphicOptions{AltText: title, PrintObject: new(true)},
		Legend:    excelize.ChartLegend{Position: "none"}, PlotArea: excelize.ChartPlotArea{ShowVal: true},
		XAxis: excelize.ChartAxis{Font: labels}, YAxis: excelize.ChartAxis{Font: labels, Minimum: new(0.0), None: true},
		Series: []excelize.ChartSeries{{Name: reference(Cell(table.Row, table.Col+1)), Categories: reference(categories), Values: reference(values),
			Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{Blue}}}}}
	s.charts = append(s.charts, func() error { return s.book.file.AddChart(s.name, cell, chart) })
}

func (s *Sheet) finish() {
	const a3, a4, portraitWidth, margin = 8, 9, 760, 0.4
	file, heights, width := s.book.file, s.rowHeights(), s.widthOf(s.Across(1))
	paper, orientation, pages := a4, "portrait", 0
	if s.A3 {
		paper = a3
	}
	if s.OnePage && width > sum(heights) || !s.OnePage && width > portraitWidth {
		orientation = "landscape"
	}
	if s.OnePage {
		pages = 1
	}
	across := 1
	if s.Wide {
		const shrunkLandscapeWidth = 1400
		across += int(width) / shrunkLandscapeWidth
	}
	if s.Stretch.Rows > 0 && orientation == "landscape" && s.Stretch.lastRow() <= len(heights) {
		const landscapeShape = 0.68
		stretch(heights[s.Stretch.Row-1:s.Stretch.lastRow()], width*landscapeShape-sum(heights))
	}
	for i, h := range heights {
		if h > 0 {
			s.book.check(file.SetRowHeight(s.name, i+1, h))
		}
	}
	// Excel would put a warning on each room called 101.
	first, last := s.corners(Area{Row: 1, Col: 1, Rows: len(heights), Cols: len(s.widths)}, false)
	s.book.check(file.AddIgnoredErrors(s.name, first+":"+last, excelize.IgnoredErrorsNumberStoredAsText))
	// A chart is anchored to the rows that it covers, so it waits for their heights.
	for _, add := range s.charts {
		s.book.check(add())
	}
	s.book.check(file.SetSheetProps(s.name, &excelize.SheetPropsOptions{FitToPage: new(true)}))
	s.book.check(file.SetPageLayout(s.name, &excelize.PageLayoutOptions{Size: &paper, Orientation: &orientation, FitToWidth: &across, FitToHeight: &pages}))
	s.book.check(file.SetPageMargins(s.name, &excelize.PageLayoutMarginsOptions{Left: new(margin), Right: new(margin), Top: new(margin), Bottom: new(margin),
		Header: new(0.0), Footer: new(0.0), Horizontally: new(true)}))
}

// Package sheetxml reads the XML spreadsheets of Excel 2003, which many
// systems export under the name .xls.
package sheetxml

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"kebiao/ingest/internal/content"
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/numfmt"
	"kebiao/ingest/internal/sheet"
	"kebiao/ingest/internal/xmltree"
)

// Read reads a workbook that is already decoded to UTF-8.
func Read(text string) (*document.Document, error) {
	if err := document.LimitCells(xmltree.Count(text, "Data")); err != nil {
		return nil, err
	}
	root, err := xmltree.Parse(text)
	if err != nil {
		return nil, err
	}
	if root.Name != "Workbook" {
		return nil, fmt.Errorf("%w: XML that is not a workbook", errors.ErrUnsupported)
	}
	book := &sheet.Book{From1904: root.Child("ExcelWorkbook", "Date1904") != nil}
	styles := readStyles(root.Child("Styles"))
	for n := range root.All("Worksheet") {
		options := n.Child("WorksheetOptions")
		if strings.HasSuffix(strings.TrimSpace(options.Child("Visible").Text()), "Hidden") {
			continue
		}
		out := book.AddSheet(n.Attr("Name"))
		out.Header(options.Child("PageSetup", "Header").Attr("Data"))
		out.Footer(options.Child("PageSetup", "Footer").Attr("Data"))
		if options.Child("DoNotDisplayZeros") != nil {
			out.HideZeros()
		}
		readTable(out, n.Child("Table"), styles)
		if err := book.Err(); err != nil {
			return nil, err
		}
	}
	return book.Document("sheetxml")
}

// styles are by ID.
type styles map[string]sheet.Style

// of returns the style that an element names, or otherwise.
func (s styles) of(n *xmltree.Node, attribute string, otherwise sheet.Style) sheet.Style {
	if style, ok := s[n.Attr(attribute)]; ok {
		return style
	}
	return otherwise
}

func readStyles(root *xmltree.Node) styles {
	all := styles{}
	for n := range root.All("Style") {
		style := all.of(n, "Parent", all["Default"])
		if font := n.Child("Font"); font != nil {
			style.Font = content.Font{Size: font.Float("Size", 10), Bold: font.Flag("Bold"), Struck: font.Flag("StrikeThrough")}
		}
		if format := n.Child("NumberFormat"); format != nil {
			style.Format = numfmt.Parse(formatCode(format.Attr("Format")))
		}
		if alignment := n.Child("Alignment"); alignment != nil {
			style.Across = alignment.Attr("Horizontal") == "CenterAcrossSelection"
		}
		if id := n.Attr("ID"); id != "" {
			all[id] = style
		}
	}
	return all
}

// formatCode expands the formats that are given by name.
func formatCode(format string) string {
	switch format {
	case "General Number", "Scientific", "Yes/No", "True/False", "On/Off":
		return "General"
	case "General Date":
		return "yyyy-m-d h:mm"
	case "Long Date", "Medium Date", "Short Date":
		return "yyyy-m-d"
	case "Long Time":
		return "h:mm:ss"
	case "Medium Time", "Short Time":
		return "h:mm"
	case "Fixed":
		return "0.00"
	case "Standard", "Currency", "Euro Currency":
		return "#,##0.00"
	case "Percent":
		return "0.00%"
	}
	return format
}

// extent returns the first and last index of a row, a column or a cell that
// comes after the given one, unless it has an index of its own.
func extent(n *xmltree.Node, previous int, spanAttribute string) (first, last int) {
	first = max(0, n.Int("Index", min(previous, sheet.MaxRows)+2)-1)
	return first, first + max(0, n.Int(spanAttribute, 0))
}

func readTable(out *sheet.Sheet, table *xmltree.Node, styles styles) {
	tableStyle := styles.of(table, "StyleID", styles["Default"])
	columnStyles := map[int]sheet.Style{}
	first, last := 0, -1
	for column := range table.All("Column") {
		first, last = extent(column, last, "Span")
		out.Cols.Set(first, last, -1, column.Flag("Hidden"))
		if style, ok := styles[column.Attr("StyleID")]; ok {
			const lastColumn = 255
			for col := first; col <= min(last, lastColumn); col++ {
				columnStyles[col] = style
			}
		}
	}
	last = -1
	for row := range table.All("Row") {
		first, last = extent(row, last, "Span")
		out.Rows.Set(first, last, -1, row.Flag("Hidden"))
		at, end := sheet.Ref{Row: first}, sheet.Ref{Col: -1}
		for cell := range row.All("Cell") {
			at.Col, end.Col = extent(cell, end.Col, "MergeAcross")
			end.Row = at.Row + max(0, cell.Int("MergeDown", 0))
			style, ok := columnStyles[at.Col]
			if !ok {
				style = tableStyle
			}
			readValue(out, at, styles.of(cell, "StyleID", styles.of(row, "StyleID", style)), cell.Child("Data"))
			out.Merge(at, end)
			out.Comment(at, richText(cell.Child("Comment", "Data"), content.Font{})...)
		}
	}
}

func readValue(out *sheet.Sheet, at sheet.Ref, style sheet.Style, data *xmltree.Node) {
	value := strings.TrimSpace(data.Text())
	number, err := strconv.ParseFloat(value, 64)
	switch kind := data.Attr("Type"); {
	case kind == "Number" && err == nil:
		out.Number(at, style, number)
	case kind == "Boolean" && err == nil:
		out.Bool(at, style, number != 0)
	case kind == "DateTime":
		out.Date(at, style, value)
	default:
		out.Text(at, style, richText(data, style.Font)...)
	}
}

// richText reads text that may have HTML's inline elements in it.
func richText(parent *xmltree.Node, font content.Font) []document.Run {
	var runs []document.Run
	for _, n := range parent.Nodes() {
		inner := font
		switch strings.ToLower(n.Name) {
		case "":
			runs = append(runs, font.Run(n.Text()))
		case "br":
			runs = append(runs, font.Run("\n"))
		case "b":
			inner.Bold = true
		case "s":
			inner.Struck = true
		case "font":
			inner.Size = n.Float("Size", font.Size)
		}
		runs = append(runs, richText(n, inner)...)
	}
	return runs
}

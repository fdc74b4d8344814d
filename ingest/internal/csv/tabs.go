package csv

import (
	"slices"
	"strings"
)

// Tabbed reads tab-separated lines, the first of which is the file's line given.
// It reports false unless their columns are clear.
func Tabbed(text string, line int) (records []Record, ok bool) {
	return arrangeTabbed(split(text, "\t", line))
}

// arrangeTabbed turns tab-separated lines into rows. A spreadsheet writes each
// row whole; a browser leaves line breaks in cells unquoted and omits the cells
// that another spans; a person leaves off empty cells, or presses Tab until the
// text lines up.
func arrangeTabbed(records []Record) ([]Record, bool) {
	width, narrowest, tabbed := 0, maxFields, 0
	for _, r := range records {
		if len(r.Fields) > 1 {
			width, narrowest = max(width, len(r.Fields)), min(narrowest, len(r.Fields))
			tabbed++
		}
	}
	if tabbed < 2 {
		return nil, false
	}
	if rows, ok := rebuildRows(records, width); ok {
		return rows, true
	}
	if narrowest == width {
		return records, true
	}
	if rows, ok := dropPadding(records); ok {
		return rows, true
	}
	restoreSpannedFirstCells(records, width)

	// Short rows are safe only if what they lack is at their end. One that ends in
	// an empty cell was not trimmed, and a line with no tab may be part of a cell.
	var short, loose, untrimmed int
	var labels []string
	started, pending := false, 0
	for i, r := range records {
		switch {
		case r.isBlank():
		case len(r.Fields) == 1:
			pending++
		case started:
			loose, pending, labels = loose+pending, 0, append(labels, r.Fields[0])
			if len(r.Fields) < width {
				short++
				if r.Fields[len(r.Fields)-1] == "" {
					untrimmed++
				}
			}
		default:
			started, pending = r.filled() > 2 || len(r.Fields) == width, 0
			// A short header that opens with one of a series has lost its corner.
			if started && len(r.Fields) < width && SameSeries(r.Fields[0], r.Fields[1]) {
				if len(r.Fields) < width-1 {
					return nil, false
				}
				records[i].Fields = append([]string{""}, r.Fields...)
			}
		}
	}
	return records, short == 0 || untrimmed == 0 && loose*4 <= tabbed && !breaksSeries(labels)
}

// breaksSeries reports whether labels start as numbers and mostly do not go on so,
// which shows that their lines are pieces of rows.
func breaksSeries(labels []string) bool {
	if !slices.Contains(skeleton(labels[0]), '0') {
		return false
	}
	others := 0
	for _, label := range labels {
		if label != "" && !SameSeries(labels[0], label) {
			others++
		}
	}
	return others*3 > len(labels)
}

// SameSeries reports whether two labels differ only in a number or in one
// character, as 第1节 and 第12节, or 周一 and 周二, do.
func SameSeries(a, b string) bool {
	// One label may be held against every row, and a long text is no label.
	const longest = 256
	if max(len(a), len(b)) > longest {
		return false
	}
	x, y := skeleton(a), skeleton(b)
	if len(x) != len(y) || len(x) == 0 {
		return false
	}
	differences := 0
	for i := range x {
		if x[i] != y[i] {
			differences++
		}
	}
	return differences == 0 && slices.Contains(x, '0') || differences == 1 && len(x) > 1 && x[0] == y[0]
}

// skeleton is a label with each number, in digits or characters, made 0.
func skeleton(label string) []rune {
	var runes []rune
	for _, r := range strings.TrimSpace(label) {
		if isDigit(r) || strings.ContainsRune("一二三四五六七八九十", r) {
			r = '0'
		}
		if r != '0' || len(runes) == 0 || runes[len(runes)-1] != '0' {
			runes = append(runes, r)
		}
	}
	return runes
}

// dropPadding reads runs of tabs as one, if that makes all rows equally long.
// A tab that opens only some of the rows is an empty cell, such as a corner.
func dropPadding(records []Record) ([]Record, bool) {
	rows, width, allIndented := slices.Clone(records), 0, false
	for i, r := range rows {
		if len(r.Fields) == 1 {
			continue
		}
		filled, indented := r.filled(), strings.TrimSpace(r.Fields[0]) == ""
		if width != 0 && (filled != width || indented != allIndented) {
			return nil, false
		}
		width, allIndented = filled, indented
		rows[i].Fields = slices.DeleteFunc(slices.Clone(r.Fields), func(f string) bool { return strings.TrimSpace(f) == "" })
	}
	return rows, width > 1
}

// restoreSpannedFirstCells moves a row right if it starts with what the row
// above has in its second column.
func restoreSpannedFirstCells(records []Record, width int) {
	for i := 1; i < len(records); i++ {
		above, r := records[i-1].Fields, &records[i]
		if len(above) == width && len(r.Fields) == width-1 && width > 2 &&
			SameSeries(r.Fields[0], above[1]) && !SameSeries(r.Fields[0], above[0]) {
			r.Fields, r.under = append([]string{""}, r.Fields...), true
		}
	}
}

// rebuildRows joins lines into rows of the given width, for cells whose line
// breaks are not quoted. It reports false unless every row comes out exactly,
// and at least one needed joining.
func rebuildRows(records []Record, width int) ([]Record, bool) {
	var rows, loose []Record
	var open bool
	var joins, tallest int
	// Loose lines between rows end the cell before or begin the cell after. The
	// first cells are taken to be as tall as the first one below the header.
	leading, headerAt := -1, -1
	for _, r := range records {
		if r.quoted {
			return nil, false
		}
		if len(r.Fields) == 1 {
			loose = append(loose, r)
			continue
		}
		switch {
		case open:
			row := &rows[len(rows)-1]
			if SameSeries(firstLine(row.Fields[0]), r.Fields[0]) && len(loose) == 0 && !strings.Contains(row.Fields[0], "\n") {
				return nil, false
			}
			tallest, joins = max(tallest, len(loose)+1), joins+1
			extendLast(row, append(loose, Record{Fields: r.Fields[:1]}))
			row.Fields = append(row.Fields, r.Fields[1:]...)
		case headerAt < 0:
			rows = append(rows, loose...)
			// A title may have a tab in it too.
			if len(r.Fields) == width || r.Fields[0] == "" || len(r.Fields) > 2 || !strings.ContainsAny(r.Fields[0], ":：") {
				headerAt = len(rows)
			}
			rows = append(rows, Record{Fields: slices.Clone(r.Fields), Line: r.Line})
		default:
			before := &rows[len(rows)-1]
			if leading < 0 {
				leading = max(len(loose)-strings.Count(before.Fields[width-2], "\n"), 0)
			}
			cut := max(len(loose)-leading, 0)
			extendLast(before, loose[:cut])
			row := Record{Fields: slices.Clone(r.Fields), Line: r.Line - len(loose[cut:])}
			row.Fields[0] = joinLoose(append(loose[cut:], r))
			rows = append(rows, row)
		}
		loose = nil
		filled := len(rows[len(rows)-1].Fields)
		if open = headerAt >= 0 && filled < width; filled > width {
			return nil, false
		}
	}
	if open || joins == 0 || headerAt < 0 || headerAt == len(rows)-1 || !firstCellsAgree(rows[headerAt+1:], joins+min(len(loose), 1)) {
		return nil, false
	}
	// What follows the table is not part of its last cell.
	last, cut := &rows[len(rows)-1], 0
	for strings.TrimSpace(last.Fields[width-1]) != "" && cut < min(len(loose), tallest) && !loose[cut].isBlank() {
		cut++
	}
	extendLast(last, loose[:cut])
	return append(rows, loose[cut:]...), true
}

// firstCellsAgree guards against short rows that add up to the width by chance:
// rebuilt rows start with labels of one series, or there are many of them.
func firstCellsAgree(body []Record, joins int) bool {
	for i := 1; i < len(body); i++ {
		if SameSeries(firstLine(body[i-1].Fields[0]), firstLine(body[i].Fields[0])) {
			return true
		}
	}
	return joins > len(body)
}

func firstLine(field string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(field), "\n")
	return line
}

func extendLast(row *Record, lines []Record) {
	if len(lines) > 0 {
		row.Fields[len(row.Fields)-1] += "\n" + joinLoose(lines)
	}
}

func joinLoose(lines []Record) string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.Fields[0]
	}
	return strings.Join(texts, "\n")
}

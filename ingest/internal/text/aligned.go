package text

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"kebiao/ingest/internal/csv"
	"kebiao/ingest/internal/document"
)

// A field is text with the columns that it covers in a fixed-width font.
type field struct {
	text        string
	left, right int
}

func runeWidth(r rune) int {
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// splitFields cuts a line at white space that is at least gap columns wide.
func splitFields(line string, gap int) []field {
	var fields []field
	column, start := 0, 0
	for i, r := range line {
		next := column + runeWidth(r)
		if !unicode.IsSpace(r) {
			if len(fields) == 0 || column-fields[len(fields)-1].right >= gap {
				fields, start = append(fields, field{left: column}), i
			}
			last := &fields[len(fields)-1]
			last.text, last.right = line[start:min(i+len(string(r)), len(line))], next
		}
		column = next
	}
	return fields
}

func texts(fields []field) []string {
	all := make([]string, len(fields))
	for i, f := range fields {
		all[i] = f.text
	}
	return all
}

const (
	minColumns = 3
	maxColumns = 200
	maxLine    = 4096
	// ruleCharacters draw a line between rows.
	ruleCharacters = "-=_—─━ \u3000"
)

// header returns the fields of a line that names columns, or nil.
func header(line string, gap int) []field {
	if len(line) > maxLine || strings.Contains(line, "\t") {
		return nil
	}
	fields := splitFields(line, gap)
	if len(fields) < minColumns || len(fields) > maxColumns || !csv.IsHeader(texts(fields)) {
		return nil
	}
	return fields
}

// alignedTable reads fields that stand under the names of a header line.
func alignedTable(lines []string, number int) (*document.Table, int) {
	head := header(lines[0], 2)
	if head == nil {
		return nil, 0
	}
	// Column 0 is for labels to the left of the first name.
	records, used := readRows(lines, number, append([]string{""}, texts(head)...), func(line string) []string {
		// Text may fill its column, and leave only one space before the next.
		if row := placeUnder(head, splitFields(line, 2)); row != nil {
			return row
		}
		if words := splitFields(line, 1); len(words) == len(head) {
			return placeUnder(head, words)
		}
		return nil
	})
	if records == nil {
		return nil, used
	}
	if !slices.ContainsFunc(records, func(r csv.Record) bool { return r.Fields[0] != "" }) {
		for i := range records {
			records[i].Fields = records[i].Fields[1:]
		}
	}
	return csv.Table(records), used
}

// placeUnder returns nil unless each field lines up with one name of its own:
// on the left, on the right or in the middle.
func placeUnder(head, fields []field) []string {
	row, col := make([]string, len(head)+1), 0
	near := func(a, b, tolerance int) bool { return max(a-b, b-a) <= tolerance }
	for i, f := range fields {
		if i == 0 && f.right < head[0].left {
			row[0] = f.text
			continue
		}
		for col < len(head) && head[col].right <= f.left {
			col++
		}
		if col == len(head) || col+1 < len(head) && f.right > head[col+1].left {
			return nil
		}
		h := head[col]
		if !near(h.left, f.left, 1) && !near(h.right, f.right, 1) && !near(h.left+h.right, f.left+f.right, 2) {
			return nil
		}
		col++
		row[col] = f.text
	}
	return row
}

// countedTable reads lines that have as many words as the header line above
// them, or one more if the header has no corner.
func countedTable(lines []string, number int) (*document.Table, int) {
	used := 0
	for _, gap := range []int{2, 1} {
		names := texts(header(lines[0], gap))
		if len(names) == 0 {
			continue
		}
		if csv.SameSeries(names[0], names[1]) && len(lines) > 1 && len(splitFields(lines[1], gap)) == len(names)+1 {
			names = append([]string{""}, names...)
		}
		records, n := readRows(lines, number, names, func(line string) []string {
			if row := texts(splitFields(line, gap)); len(row) == len(names) {
				return row
			}
			return nil
		})
		if records != nil && !startsLikeItsRows(records) {
			return csv.Table(records), n
		}
		used = max(used, n)
	}
	return nil, used
}

// startsLikeItsRows reports whether the supposed header is just the first line
// of a list.
func startsLikeItsRows(records []csv.Record) bool {
	for col, name := range records[0].Fields {
		if row := records[1].Fields; col < len(row) && csv.SameSeries(name, row[col]) {
			return true
		}
	}
	return false
}

// readRows reads the rows under a header line with parse, which returns nil for
// a line that does not fit. It returns no records if they are too few, or if the
// table goes on in lines that do not fit, since those would lose their header.
func readRows(lines []string, number int, names []string, parse func(string) []string) (records []csv.Record, used int) {
	records, used = []csv.Record{{Fields: names, Line: number}}, 1
	kept := 1
	for at := 1; at < len(lines) && at-used < 3; at++ {
		line := lines[at]
		unruled := strings.Trim(line, ruleCharacters)
		if unruled == "" {
			continue
		}
		if len(line) > maxLine || strings.Contains(line, "\t") {
			break
		}
		words, afterBlank := strings.Fields(line), isBlank(lines[at-1])
		row := parse(line)
		// A heading may stand in a rule: ---- 午休 ----.
		if len(words) == 3 && words[1] == unruled && len(words[0]) > 2 && len(words[2]) > 2 {
			words, row = words[1:2], nil
		}
		switch {
		case len(words) == 0:
		case strings.Contains(words[0], "：") && len(records) > 2, afterBlank && row == nil && len(words) > 1 && len(words) < len(names)-1:
			at = len(lines)
		case row != nil && (len(words) > 1 || !afterBlank && row[0] == "" && row[1] == ""):
			records = append(records, csv.Record{Fields: row, Line: number + at})
			kept, used = len(records), at+1
		case len(words) == 1 && !afterBlank:
			// A heading between rows, such as 下午, stays only if more rows follow.
			if row == nil {
				row = words
			}
			records = append(records, csv.Record{Fields: row, Line: number + at})
		case len(words) == 1:
			at = len(lines)
		default:
			return nil, at
		}
	}
	if kept < 3 {
		return nil, used
	}
	return records[:kept], used
}

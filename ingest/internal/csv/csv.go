// Package csv reads delimited text: CSV, TSV, and what is copied from a
// spreadsheet or from a table in a browser.
package csv

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"strings"

	"kebiao/ingest/internal/document"
)

// ErrNotDelimited means that the text does not clearly hold delimited values.
var ErrNotDelimited = errors.New("not delimited text")

// A Record is one row of fields.
type Record struct {
	Fields []string
	// Line is where the row starts in the file, from 1.
	Line int
	// quoted is set if a field was in quotes.
	quoted bool
	// under is set if the first field is missing because the one above spans it.
	under bool
}

// These bounds count empty lines and fields too. They allow for a spreadsheet
// that saves every one of its 1,048,576 rows.
const maxLines, maxFields = 1_100_000, 5_000_000

// CheckSize refuses text with too many lines or fields.
func CheckSize(text, delimiter string) error {
	return cmp.Or(
		document.Limit(strings.Count(text, "\n"), maxLines, "lines"),
		document.Limit(strings.Count(text, delimiter), maxFields, "fields"),
	)
}

// Read reads text, which has LF line ends, as one table. If named is set, the
// file's name says that it is CSV, and weaker evidence will do.
func Read(text string, named bool) (*document.Document, error) {
	delimiter, line := "", 1
	first, rest, _ := strings.Cut(text, "\n")
	if declared, ok := strings.CutPrefix(strings.Trim(first, `" `), "sep="); ok && len([]rune(declared)) == 1 {
		delimiter, text, line = declared, rest, 2
	} else if delimiter = sniff(text, named); delimiter == "" {
		return nil, ErrNotDelimited
	}
	if err := CheckSize(text, delimiter); err != nil {
		return nil, err
	}
	var records []Record
	cells := 0
	for r := range eachRecord(text, delimiter, line) {
		records, cells = append(records, r), cells+r.filled()
		if err := document.LimitCells(cells); err != nil {
			return nil, err
		}
	}
	if delimiter == "\t" && line == 1 {
		var ok bool
		if records, ok = arrangeTabbed(records); !ok {
			return nil, ErrNotDelimited
		}
	} else {
		rejoinNumberLists(records, delimiter)
	}
	blocks := []document.Block{{Table: Table(records)}}
	return &document.Document{Format: "csv", Sections: []document.Section{{Blocks: blocks}}}, nil
}

// Table makes a row of each record.
func Table(records []Record) *document.Table {
	t := &document.Table{Rows: len(records)}
	lastFirst := -1
	for row, r := range records {
		t.Cols = max(t.Cols, len(r.Fields))
		if !r.under {
			lastFirst = -1
		} else if lastFirst >= 0 {
			t.Cells[lastFirst].RowSpan++
		}
		for col, field := range r.Fields {
			if field = strings.TrimSpace(field); field == "" {
				continue
			}
			if col == 0 {
				lastFirst = len(t.Cells)
			}
			t.Cells = append(t.Cells, document.Cell{
				Row: row, Col: col, RowSpan: 1, ColSpan: 1, Lines: document.PlainLines(field), Pos: document.Pos{Line: r.Line},
			})
		}
	}
	return t
}

func (r Record) filled() (n int) {
	for _, field := range r.Fields {
		if strings.TrimSpace(field) != "" {
			n++
		}
	}
	return n
}

func split(text, delimiter string, line int) []Record {
	return slices.Collect(eachRecord(text, delimiter, line))
}

// eachRecord parses records. Unlike encoding/csv it keeps empty rows, and a stray
// quote is text instead of the start of a field that swallows the file.
func eachRecord(text, delimiter string, line int) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		for text != "" {
			r := Record{Line: line}
			for more := true; more; {
				field, rest, quoted := cutQuoted(text, delimiter)
				if !quoted {
					end := 0
					for end < len(text) && text[end] != '\n' && !strings.HasPrefix(text[end:], delimiter) {
						end++
					}
					field, rest = text[:end], text[end:]
				}
				r.Fields, r.quoted = append(r.Fields, field), r.quoted || quoted
				line += strings.Count(field, "\n")
				text, more = strings.CutPrefix(rest, delimiter)
			}
			if !yield(r) {
				return
			}
			text, line = strings.TrimPrefix(text, "\n"), line+1
		}
	}
}

// cutQuoted cuts a well-formed quoted field from the start of text.
func cutQuoted(text, delimiter string) (field, rest string, ok bool) {
	// Exporters write ="1-8" to stop Excel from seeing a date.
	body, ok := strings.CutPrefix(strings.TrimPrefix(strings.TrimLeft(text, " "), "="), `"`)
	if !ok {
		return "", "", false
	}
	for at := 0; ; at += 2 {
		next := strings.IndexByte(body[at:], '"')
		if next < 0 {
			return "", "", false
		}
		if at += next; strings.HasPrefix(body[at+1:], `"`) {
			continue
		}
		rest = strings.TrimLeft(body[at+1:], " ")
		if rest != "" && rest[0] != '\n' && !strings.HasPrefix(rest, delimiter) {
			return "", "", false
		}
		return strings.ReplaceAll(body[:at], `""`, `"`), rest, true
	}
}

// rejoinNumberLists mends rows that are too long because a list such as 1-3,5
// was typed without quotes, where there is only one way to do so.
func rejoinNumberLists(records []Record, delimiter string) {
	head := headerIndex(records)
	if head < 0 {
		return
	}
	width := len(records[head].Fields)
	for i := head + 1; i < len(records); i++ {
		fields := records[i].Fields
		if len(fields) <= width || len(fields) > 2*width || records[i].quoted || fields[len(fields)-1] == "" {
			continue
		}
		joined := []string{fields[0]}
		for j, field := range fields[1:] {
			if splitsNumbers(fields[j], field) {
				joined[len(joined)-1] += delimiter + field
			} else {
				joined = append(joined, field)
			}
		}
		if len(joined) == width {
			records[i].Fields = joined
		}
	}
}

func splitsNumbers(before, after string) bool {
	return before != "" && after != "" && isDigit(rune(before[len(before)-1])) && isDigit(rune(after[0]))
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

package wakeup

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"kebiao/internal/format/numbered"
	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

var header = []string{"课程名称", "星期", "开始节数", "结束节数", "老师", "地点", "周数"}

// none is what the app wants for a missing teacher or room.
const none = "无"

// WriteCSV writes the app's import sheet.
func WriteCSV(w io.Writer, t *numbered.Table) error {
	records := [][]string{header}
	for _, r := range t.Rows {
		var weeks []string
		for _, run := range runsOf(r.Weeks) {
			weeks = append(weeks, run.String())
		}
		records = append(records, []string{guard(r.Name), strconv.Itoa(int(r.Day)), strconv.Itoa(r.First), strconv.Itoa(r.Last),
			guard(cmp.Or(r.Teacher, none)), guard(cmp.Or(r.Room, none)), strings.Join(weeks, "、")})
	}
	// Without the mark, Excel takes the file for GBK. The app skips the row that holds it.
	b := bytes.NewBufferString("\uFEFF")
	writer := csv.NewWriter(b)
	writer.UseCRLF = true
	if err := writer.WriteAll(records); err != nil {
		return err
	}
	_, err := b.WriteTo(w)
	return err
}

// LooksLikeFormula reports whether the CSV puts an apostrophe before text, so
// that a spreadsheet does not run it. Text that would look guarded already is guarded again.
func LooksLikeFormula(text string) bool {
	return strings.IndexAny(strings.TrimLeftFunc(text, func(r rune) bool { return r == '\'' || unicode.IsSpace(r) }), "=+-@＝＋－＠") == 0
}

func guard(text string) string {
	if LooksLikeFormula(text) {
		return "'" + text
	}
	return text
}

func unguard(text string) string {
	if LooksLikeFormula(text) {
		return strings.TrimPrefix(text, "'")
	}
	return text
}

// openCSV returns a reader that has passed the app's heading, or nil if text
// has none near its top. A spreadsheet may have saved it with other separators.
func openCSV(text []byte) *csv.Reader {
	const titleRows = 8
	if !bytes.Contains(text[:min(len(text), 1024)], []byte(header[2])) {
		return nil
	}
	for _, separator := range ",;\t" {
		reader := csv.NewReader(bytes.NewReader(text))
		reader.Comma, reader.FieldsPerRecord = separator, -1
		for range titleRows {
			record, err := reader.Read()
			if record = trimmed(record); err == nil && slices.Equal(record, header) {
				return reader
			} else if err != nil || len(record) >= len(header) {
				break
			}
		}
	}
	return nil
}

// trimmed removes the space around fields, and the empty fields at the end.
func trimmed(record []string) []string {
	for i := range record {
		record[i] = strings.TrimSpace(record[i])
	}
	for len(record) > 0 && record[len(record)-1] == "" {
		record = record[:len(record)-1]
	}
	return record
}

// IsCSV reports whether text has exactly the app's columns.
func IsCSV(text []byte) bool { return openCSV(text) != nil }

// ReadCSV reads the app's import sheet.
func ReadCSV(text []byte) (*schedule.Schedule, error) {
	reader := openCSV(text)
	if reader == nil {
		return nil, message.AppCutOff.With()
	}
	var t numbered.Table
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return t.Schedule(), nil
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, message.AppBadQuote.With(bad.StartLine)
		} else if err != nil {
			return nil, err
		}
		if record = trimmed(record); len(record) > 0 && !slices.Equal(record, header) {
			line, _ := reader.FieldPos(0)
			t.Rows = append(t.Rows, csvRow(record, line))
		}
	}
}

func csvRow(record []string, line int) numbered.Row {
	r := numbered.Row{Source: schedule.Source{Line: line, Text: strings.Join(record, ",")}}
	record = append(record, make([]string, max(len(header)-len(record), 0))...)
	optional := func(text string) string {
		if text == none {
			return ""
		}
		return unguard(text)
	}
	r.Name, r.Teacher, r.Room = unguard(record[0]), optional(record[4]), optional(record[5])
	day, _ := notation.ParseWeekday(record[1])
	r.Day, r.First, r.Last = schedule.Weekday(day), periodNumber(record[2]), periodNumber(record[3])
	// Weeks typed with commas spill into further columns.
	if r.Weeks = parseWeeks(strings.Join(record[6:], "、")); r.Weeks == nil {
		r.Weeks, r.Unread = parseWeeks(record[6]), strings.Join(record[7:], ",")
	}
	return r
}

func periodNumber(text string) int {
	if periods, ok := notation.ParsePeriods(text); ok && len(periods.List) == 1 && !periods.Blocks {
		return periods.List[0]
	}
	return 0
}

// parseWeeks reads each item by itself, as the app does. It returns nil unless it can read them all.
func parseWeeks(text string) []int {
	var list []int
	for item := range strings.SplitSeq(text, "、") {
		weeks, ok := notation.ParseWeeks(item)
		if item != "" && (!ok || weeks.List == nil) {
			return nil
		}
		list = append(list, weeks.List...)
	}
	return list
}

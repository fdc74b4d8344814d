package notion

import (
	"encoding/json"
	"strings"
	"time"
	"unicode/utf16"

	"kebiao/internal/syncrow"
	"kebiao/schedule"
)

// keyColumn marks the rows that kebiao made.
const keyColumn = "kebiao_id"

// The types of column.
const (
	titleType  = "title"
	textType   = "rich_text"
	dateType   = "date"
	selectType = "select"
	numberType = "number"
	urlType    = "url"
)

const (
	// maxItemLength is Notion's limit for one item of text and for a URL, in UTF-16 units.
	maxItemLength = 2000
	// maxItems keeps a row whose every text is long within the 500 kB of a request.
	maxItems = 6
)

// A property is one cell. Only the field of its type counts.
type property struct {
	Type   string     `json:"type"`
	Title  []textItem `json:"title"`
	Text   []textItem `json:"rich_text"`
	Date   *dateRange `json:"date"`
	Select *option    `json:"select"`
	Number *float64   `json:"number"`
	URL    *string    `json:"url"`
}

type textItem struct {
	Text struct {
		Content string `json:"content"`
	} `json:"text"`
	// Plain comes only in replies, where it also covers mentions and equations.
	Plain string `json:"plain_text,omitempty"`
}

type dateRange struct {
	Start string `json:"start"`
	End   string `json:"end,omitempty"`
}

type option struct {
	Name string `json:"name"`
}

// properties are a row's cells by the names of their columns.
type properties map[string]property

// propertiesOf gives a row's cells, but for the title, whose column the table names.
func propertiesOf(row syncrow.Row, key string, zone *time.Location) properties {
	week, link := property{Type: numberType}, property{Type: urlType}
	if row.Week != 0 {
		week.Number = new(float64(row.Week))
	}
	if row.Link != "" && len(row.Link) <= maxItemLength {
		link.URL = &row.Link
	}
	kind := map[syncrow.Kind]string{syncrow.Lesson: "课程", syncrow.Practice: "实践", syncrow.Exam: "考试"}[row.Kind]
	return properties{
		"日期":      {Type: dateType, Date: dateOf(row, zone)},
		"类型":      {Type: selectType, Select: &option{kind}},
		"地点":      {Type: textType, Text: textItems(row.Location)},
		"教师":      {Type: textType, Text: textItems(row.Teacher)},
		"节次":      {Type: textType, Text: textItems(row.Periods)},
		"周次":      week,
		"说明":      {Type: textType, Text: textItems(row.Remarks)},
		"链接":      link,
		keyColumn: {Type: textType, Text: textItems(key)},
	}
}

func dateOf(row syncrow.Row, zone *time.Location) *dateRange {
	if row.Span == (schedule.Span{}) {
		days := &dateRange{Start: row.Date.String()}
		if row.Last != row.Date {
			days.End = row.Last.String()
		}
		return days
	}
	times := &dateRange{Start: row.Date.At(row.Span.Start, zone).Format(time.RFC3339)}
	if row.Span.End > row.Span.Start {
		times.End = row.Date.At(row.Span.End, zone).Format(time.RFC3339)
	}
	return times
}

// textItems cuts a text into items that Notion accepts. An ellipsis ends one that is too long even so.
func textItems(text string) []textItem {
	items := []textItem{}
	for rest := []rune(text); len(rest) > 0; {
		n := 0
		for units := 0; n < len(rest) && units+utf16.RuneLen(rest[n]) <= maxItemLength; n++ {
			units += utf16.RuneLen(rest[n])
		}
		if len(items) == maxItems-1 && n < len(rest) {
			rest = append(rest[:n-1], '…')
		}
		var item textItem
		item.Text.Content, rest = string(rest[:n]), rest[n:]
		items = append(items, item)
	}
	return items
}

// MarshalJSON writes only the field of the property's type, where null and [] clear the cell.
func (p property) MarshalJSON() ([]byte, error) {
	var value any
	switch p.Type {
	case titleType:
		value = p.Title
	case textType:
		value = p.Text
	case dateType:
		value = p.Date
	case selectType:
		value = p.Select
	case numberType:
		value = p.Number
	case urlType:
		value = p.URL
	}
	return json.Marshal(map[string]any{p.Type: value})
}

func (p property) text() string {
	var b strings.Builder
	for _, items := range [][]textItem{p.Title, p.Text} {
		for _, item := range items {
			if item.Plain != "" {
				b.WriteString(item.Plain)
			} else {
				b.WriteString(item.Text.Content)
			}
		}
	}
	return b.String()
}

func (p property) equal(q property) bool {
	if p.Date != nil && q.Date != nil {
		return sameMoment(p.Date.Start, q.Date.Start) && sameMoment(p.Date.End, q.Date.End)
	}
	return p.Date == q.Date && p.text() == q.text() && samePointee(p.Select, q.Select) && samePointee(p.Number, q.Number) && samePointee(p.URL, q.URL)
}

// sameMoment compares instants, since Notion answers in a spelling of its own.
func sameMoment(a, b string) bool {
	first, errA := time.Parse(time.RFC3339, a)
	second, errB := time.Parse(time.RFC3339, b)
	return a == b || errA == nil && errB == nil && first.Equal(second)
}

func samePointee[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }

// changedFrom keeps the cells that differ, since writing a date again may clear a reminder set by hand.
func (p properties) changedFrom(old properties) properties {
	changed := properties{}
	for name, cell := range p {
		if !cell.equal(old[name]) {
			changed[name] = cell
		}
	}
	return changed
}

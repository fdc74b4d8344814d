package schedule

import (
	"fmt"
	"strings"
)

// A ReviewItem is something that the user should confirm.
type ReviewItem struct {
	Kind ReviewKind `json:"kind"`
	// Code is a stable name for the kind of item, such as term-start.
	Code string `json:"code"`
	// Message is in Chinese.
	Message string `json:"message"`
	// Meeting is the ID of the meeting concerned, if there is one.
	Meeting string `json:"meeting,omitempty"`
	// Other is the second meeting of a clash.
	Other string `json:"other,omitempty"`
	// Dates are the days concerned, if any.
	Dates  []Date `json:"dates,omitempty"`
	Source Source `json:"source,omitzero"`
}

// Concerns reports whether the item is about the meeting with this ID.
func (r ReviewItem) Concerns(meeting string) bool {
	return meeting != "" && (r.Meeting == meeting || r.Other == meeting)
}

// A ReviewKind tells a default from a possible misreading.
type ReviewKind string

// The kinds of ReviewItem.
const (
	// Assumption is a default that kebiao supplied.
	Assumption ReviewKind = "assumption"
	// Doubt is something that kebiao may have misread.
	Doubt ReviewKind = "doubt"
)

// The codes of the items that [Schedule.Settle] derives anew on each call.
const (
	// CodeTermStart: the start is an estimate.
	CodeTermStart = "term-start"
	// CodeTermWeeks: the length is an estimate, and some meeting depends on it.
	CodeTermWeeks = "term-weeks"
	// CodeBells: some meeting has an estimated time.
	CodeBells = "bells"
	// CodeHolidays: lessons on Dates were dropped for statutory holidays.
	CodeHolidays = "holidays"
	// CodeMakeupDay: Dates are statutory working days with no mapping.
	CodeMakeupDay = "makeup-day"
	// CodeHolidayData: the term reaches a year whose holidays are not known.
	CodeHolidayData = "holiday-data"
	// CodeOutsideTerm: lessons were kept that fall outside the term.
	CodeOutsideTerm = "outside-term"
	// CodeClash: two meetings overlap.
	CodeClash = "clash"
	// CodeIdleException: an exception names a date on which its meeting has no lesson.
	CodeIdleException = "idle-exception"
)

// A Source is a place in the input and what is printed there. Numbers count from 1.
type Source struct {
	File  string `json:"file,omitempty"`
	Sheet string `json:"sheet,omitempty"`
	Page  int    `json:"page,omitempty"`
	Table int    `json:"table,omitempty"`
	Row   int    `json:"row,omitempty"`
	Col   int    `json:"col,omitempty"`
	Line  int    `json:"line,omitempty"`
	// Box is left, top, right and bottom as fractions of the upright page.
	Box  [4]float64 `json:"box,omitzero"`
	Text string     `json:"text,omitempty"`
}

// Place describes the position in Chinese, without the file's name.
func (s Source) Place() string {
	var parts []string
	add := func(format string, n int) {
		if n > 0 {
			parts = append(parts, fmt.Sprintf(format, n))
		}
	}
	add("第%d页", s.Page)
	if s.Sheet != "" {
		parts = append(parts, "工作表「"+s.Sheet+"」")
	} else {
		add("表格%d", s.Table)
	}
	add("第%d行", s.Row)
	if s.Row == 0 {
		add("第%d行", s.Line)
	}
	add("第%d列", s.Col)
	return strings.Join(parts, " ")
}

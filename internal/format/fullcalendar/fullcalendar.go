// Package fullcalendar reads and writes a JSON array of FullCalendar's event objects.
package fullcalendar

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"kebiao/internal/format/appfile"
	"kebiao/internal/format/calendar"
	"kebiao/schedule"
)

// An Event is one occurrence. Its times have no offset, so FullCalendar shows
// the school's clock whatever the browser's zone. End is exclusive.
type Event struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	Start   string `json:"start"`
	End     string `json:"end"`
	AllDay  bool   `json:"allDay"`
	Color   string `json:"color"`
	Details Props  `json:"extendedProps"`
}

// Props are the fields that FullCalendar passes on to a page's own code.
type Props struct {
	Teacher     string `json:"teacher,omitempty"`
	Location    string `json:"location,omitempty"`
	Type        string `json:"type,omitempty"`
	Period      string `json:"period,omitempty"`
	Weeks       string `json:"weeks,omitempty"`
	Description string `json:"description,omitempty"`
	Timezone    string `json:"timezone"`
}

const localTime = "2006-01-02T15:04:05"

// SetTimes places the event on a day or, with no span, on all of the days from first to last.
func (e *Event) SetTimes(first, last schedule.Date, span schedule.Span) {
	if e.AllDay = span == (schedule.Span{}); e.AllDay {
		e.Start, e.End = first.String(), (last + 1).String()
	} else {
		e.Start, e.End = first.At(span.Start, time.UTC).Format(localTime), first.At(span.End, time.UTC).Format(localTime)
	}
}

// Write writes the array that FullCalendar's events option takes.
func Write(w io.Writer, events []Event) error {
	return appfile.EncodeJSON(w, append([]Event{}, events...))
}

// Detect reports whether text is meant as an array of dated events.
func Detect(text []byte) bool { return appfile.HasKeys(text, "[", "title", "start") }

// Read returns the timetables in an array of dated events.
func Read(text []byte) ([]*schedule.Schedule, error) {
	var events []struct {
		Event
		// Pages often use numbers here.
		ID json.RawMessage `json:"id"`
	}
	if err := appfile.DecodeJSON(text, 1, &events); err != nil {
		return nil, err
	}
	var term schedule.Term
	if len(events) > 0 {
		term.Timezone = events[0].Details.Timezone
	}
	zone, err := term.Zone()
	if err != nil {
		return nil, err
	}
	c := calendar.Calendar{Timezone: zone.String()}
	for i, e := range events {
		entry := calendar.Entry{Title: strings.TrimSpace(e.Title), Location: e.Details.Location, Description: e.Details.Description,
			Own: bytes.Contains(e.ID, []byte(calendar.UIDSuffix)), Source: schedule.Source{Text: fmt.Sprintf("[%d] %s %s", i, e.Title, e.Start)}}
		if !entry.Own && e.Details.Teacher != "" {
			entry.Description = strings.TrimSpace("教师：" + e.Details.Teacher + "\n" + entry.Description)
		}
		var ok bool
		if entry.Start, ok = parseTime(e.Start, zone); !ok {
			c.Review = append(c.Review, appfile.Doubt("unplaced-text", entry.Source, fmt.Sprintf("「%s」的开始时间缺失或有误，没有排进课表。", e.Title)))
			continue
		}
		entry.AllDay = e.AllDay || len(e.Start) == len(time.DateOnly)
		if entry.End, _ = parseTime(e.End, zone); entry.AllDay && !entry.End.After(entry.Start) {
			entry.End = entry.Start.AddDate(0, 0, 1)
		}
		c.Entries = append(c.Entries, entry)
	}
	return c.Schedules()
}

func parseTime(text string, zone *time.Location) (time.Time, bool) {
	for _, layout := range []string{localTime, time.RFC3339, "2006-01-02T15:04", time.DateOnly} {
		if t, err := time.ParseInLocation(layout, strings.Replace(text, " ", "T", 1), zone); err == nil && t.Year() >= 1600 {
			return t.In(zone), true
		}
	}
	return time.Time{}, false
}

// Package ics reads iCalendar files. It expands their recurrences to entries,
// and package calendar finds the timetable in those. The writer is in package export.
package ics

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"kebiao/internal/format/appfile"
	"kebiao/internal/format/calendar"
	"kebiao/internal/message"
	"kebiao/schedule"
)

// These bound the work that a file can ask for.
const (
	// longestWalk is how many days of one rule are followed.
	longestWalk = 3660
	mostDays    = 5_000_000
	mostEntries = 50_000
)

type reader struct {
	calendar *component
	// home is the timetable's zone, which floating times are in.
	home  *time.Location
	zones map[string]zone
	// walked counts the days that rules have been tried on.
	walked int
	review []schedule.ReviewItem
}

// Read returns the timetables in a calendar: one, or one for each semester.
func Read(text []byte) ([]*schedule.Schedule, error) {
	c, err := readCalendar(text)
	if err != nil {
		return nil, err
	}
	return c.Schedules()
}

func readCalendar(text []byte) (*calendar.Calendar, error) {
	root, complete, err := parse(string(text))
	if err != nil {
		return nil, err
	}
	r := &reader{calendar: root, zones: map[string]zone{}}
	if !complete {
		r.doubt("omitted-content", schedule.Source{}, "文件没有正常结束，可能不完整。")
	}
	c := &calendar.Calendar{Name: cmp.Or(root.text("X-WR-CALNAME"), root.text("NAME")), Frame: readFrame(root)}
	if r.home = homeZone(root); r.home == nil && c.Frame != nil {
		r.home = locate(c.Frame.Term.Timezone)
	}
	assumed := r.home == nil
	if assumed {
		r.home = locate(schedule.DefaultTimezone)
	}
	events := r.events()
	c.Timezone, c.Entries = r.home.String(), r.entries(events)
	if r.walked > mostDays || len(c.Entries) > mostEntries {
		return nil, message.AppTooMany.With()
	}
	for _, e := range events {
		if assumed && !e.start.allDay && !e.start.instant().Equal(zoneOf(r.home)(e.start.wall)) {
			r.review = append(r.review, schedule.ReviewItem{Kind: schedule.Assumption, Code: "time-zone",
				Message: "日历没有写明上课地点的时区，时间已换算成北京时间。"})
			break
		}
	}
	c.Review = r.review
	return c, nil
}

func (r *reader) doubt(code string, source schedule.Source, text string) {
	r.review = append(r.review, appfile.Doubt(code, source, text))
}

// events reads the calendar's events, and reports what else it holds.
func (r *reader) events() []*event {
	var events []*event
	for _, line := range r.calendar.unread {
		r.doubt("unread-text", schedule.Source{Text: line}, "日历中有一行未能识别。")
	}
	for _, c := range r.calendar.children {
		source := schedule.Source{Line: c.line, Text: c.text("SUMMARY")}
		switch c.name {
		case "VTIMEZONE":
		case "VEVENT":
			if e := r.event(c); e != nil {
				events = append(events, e)
			} else {
				source.Text = strings.TrimSpace(source.Text + " " + c.text("DTSTART"))
				r.doubt("unplaced-text", source, fmt.Sprintf("「%s」的开始时间缺失或有误，没有排进课表。", c.text("SUMMARY")))
			}
		default:
			r.doubt("omitted-content", source, fmt.Sprintf("「%s」不是日程（%s），没有排进课表。", source.Text, c.name))
		}
	}
	return events
}

package ics

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	ical "github.com/arran4/golang-ical"

	"kebiao/internal/format/appfile"
	"kebiao/internal/format/calendar"
	"kebiao/schedule"
)

// An event is a VEVENT whose start could be read.
type event struct {
	*component
	// entry has all but the times.
	entry     calendar.Entry
	uid       string
	sequence  int
	cancelled bool
	start     moment
	// length is zero if the event has no end.
	length time.Duration
	// replaces is the instance of a series that this event stands for, if any.
	replaces *moment
	// onward is set if it changes the later instances too.
	onward bool
}

func (e *event) doubt(code, format string, args ...any) {
	// A long list of bad values says no more than its first few.
	const most = 5
	if len(e.entry.Review) < most {
		e.entry.Review = append(e.entry.Review, appfile.Doubt(code, e.entry.Source, "「"+e.entry.Title+"」"+fmt.Sprintf(format, args...)))
	}
}

// event returns nil if the start cannot be read.
func (r *reader) event(c *component) *event {
	title := c.text("SUMMARY")
	e := &event{component: c, uid: c.text("UID"),
		entry: calendar.Entry{Title: title, Location: c.text("LOCATION"), Description: c.text("DESCRIPTION"), Link: c.text("URL"),
			Source: schedule.Source{Line: c.line, Text: title}},
		cancelled: strings.EqualFold(c.text("STATUS"), "CANCELLED") || strings.EqualFold(r.calendar.text("METHOD"), "CANCEL")}
	e.entry.Own = strings.HasSuffix(e.uid, calendar.UIDSuffix)
	e.sequence, _ = strconv.Atoi(c.text("SEQUENCE"))
	id, start := c.first("RECURRENCE-ID"), c.first("DTSTART")
	if start == nil && e.cancelled {
		start = id
	}
	var ok bool
	if start == nil {
		return nil
	} else if e.start, ok = r.moment(e, start, start.Value, zoneOf(r.home)); !ok {
		return nil
	}
	if id != nil {
		if original, ok := r.moment(e, id, id.Value, e.start.zone); ok {
			e.replaces, e.onward = &original, strings.EqualFold(parameter(id, "RANGE"), "THISANDFUTURE")
		}
	}
	if p := c.first("DTEND"); p != nil {
		if end, ok := r.moment(e, p, p.Value, e.start.zone); ok && e.start.allDay {
			e.length = end.wall.Sub(e.start.wall)
		} else if ok {
			e.length = end.instant().Sub(e.start.instant())
		}
	} else if length, ok := parseDuration(c.text("DURATION")); ok {
		e.length = length
	}
	for _, line := range c.unread {
		e.doubt("unread-text", "中的「%s」未能识别。", line)
	}
	return e
}

// moment reads one value of a property. With no zone of its own it is in floating.
func (r *reader) moment(e *event, p *ical.BaseProperty, value string, floating zone) (moment, bool) {
	in := floating
	if name := parameter(p, "TZID"); name != "" {
		if in = r.zone(name); in == nil {
			in = zoneOf(r.home)
			if p.IANAToken == "DTSTART" {
				e.doubt("time-zone", "的时区 %s 无法识别，暂按 %s 处理。", name, r.home)
			}
		}
	}
	m, ok := parseMoment(value, in)
	if !ok {
		e.doubt("unread-text", "中的「%s:%s」未能识别。", p.IANAToken, value)
	}
	return m, ok
}

// at returns the event's entry for one of its starts.
func (e *event) at(start moment, length time.Duration, home *time.Location) calendar.Entry {
	entry := e.entry
	entry.AllDay, entry.Start = start.allDay, start.wall
	if start.allDay {
		entry.End = entry.Start.Add(cmp.Or(max(length, 0), 24*time.Hour))
	} else {
		entry.Start = start.instant().In(home)
		entry.End = entry.Start.Add(length)
	}
	return entry
}

package export

import (
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"time"

	ics "github.com/arran4/golang-ical"

	icsfile "kebiao/internal/format/ics"
	"kebiao/schedule"
)

const (
	icsDate      = "20060102"
	icsLocalTime = "20060102T150405"
	icsUTCTime   = icsLocalTime + "Z"
	// sequenceEpoch is 2020-01-01. Seconds since then rise with each export,
	// with no state kept, and fit an iCalendar integer until 2088.
	sequenceEpoch = 1577836800
)

func writeICS(w io.Writer, s *schedule.Schedule, opts Options) error {
	x, err := s.Expand()
	if err != nil {
		return err
	}
	entries := calendarEntries(s, x, opts.FlatICS)
	cal := ics.NewCalendar()
	cal.SetProductId("-//kebiao//kebiao//ZH")
	cal.SetCalscale("GREGORIAN")
	cal.SetXWRCalName(plainText(title(s)))
	frame, err := icsfile.Frame(s)
	if err != nil {
		return err
	}
	cal.CalendarProperties = append(cal.CalendarProperties,
		ics.CalendarProperty{BaseProperty: ics.BaseProperty{IANAToken: icsfile.FrameProperty, Value: plainText(frame)}})
	first, last := s.Term.Start, s.Term.Start
	for _, e := range entries {
		first, last = min(first, e.dates[0]), max(last, slices.Max(e.dates))
	}
	addTimezone(cal, x.Zone, first, last)
	for i, uid := range entryUIDs(s.Term, entries) {
		entries[i].fill(cal.AddEvent(uid), x.Zone, opts)
	}
	return cal.SerializeTo(w, ics.WithNewLineWindows)
}

func (e *entry) fill(event *ics.VEvent, zone *time.Location, opts Options) {
	event.SetDtStampTime(opts.Now)
	event.SetSequence(int(max(opts.Now.Unix()-sequenceEpoch, 0)))
	allDay := e.span == (schedule.Span{})
	if allDay {
		event.SetAllDayStartAt(e.dates[0].At(0, time.UTC))
		event.SetAllDayEndAt((slices.Max(e.dates) + 1).At(0, time.UTC))
		event.SetTimeTransparency(ics.TransparencyTransparent)
	} else {
		e.setTimes(event, zone)
	}
	event.SetSummary(plainText(e.summary))
	if e.location != "" {
		event.SetLocation(plainText(e.location))
	}
	if len(e.details) > 0 {
		event.SetDescription(e.description())
	}
	if address, err := url.Parse(e.link); err == nil && (address.Scheme == "https" || address.Scheme == "http") {
		event.SetURL(address.String())
	}
	e.addAlarms(event, opts.Alarm)
}

// setTimes writes wall-clock times itself, since the library's setters write UTC.
func (e *entry) setTimes(event *ics.VEvent, zone *time.Location) {
	add := func(property ics.ComponentProperty, d schedule.Date, c schedule.Clock) {
		event.AddProperty(property, d.At(c, time.UTC).Format(icsLocalTime), ics.WithTZID(zone.String()))
	}
	first, last := e.dates[0], e.dates[len(e.dates)-1]
	add(ics.ComponentPropertyDtStart, first, e.span.Start)
	// An end must be later than the start, and an event with none takes no time.
	if !e.span.IsInstant() {
		add(ics.ComponentPropertyDtEnd, first, e.span.End)
	}
	if first == last {
		return
	}
	step, interval := schedule.Date(14), ";INTERVAL=2"
	if slices.ContainsFunc(e.dates, func(d schedule.Date) bool { return (d-first)%step != 0 }) {
		step, interval = 7, ""
	}
	until := (last + 1).At(0, zone).Add(-time.Second).UTC().Format(icsUTCTime)
	day := strings.ToUpper(first.At(0, time.UTC).Weekday().String()[:2])
	event.AddRrule(fmt.Sprintf("FREQ=WEEKLY%s;UNTIL=%s;BYDAY=%s;WKST=MO", interval, until, day))
	for d := first; d < last; d += step {
		if _, held := slices.BinarySearch(e.dates, d); !held {
			add(ics.ComponentPropertyExdate, d, e.span.Start)
		}
	}
}

// Package icsoracle lets tests check a calendar against an iCalendar
// implementation that shares no code with kebiao: Python's recurring_ical_events.
package icsoracle

import (
	"bytes"
	"cmp"
	_ "embed" // for go:embed
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"kebiao/internal/testenv"
	"kebiao/schedule"
)

//go:embed expand.py
var script string

// An Occurrence is one appearance of an event in a calendar. Start and End are
// in UTC, as 2026-09-07T00:00:00Z, or are dates if it lasts all day. End is exclusive.
type Occurrence struct{ Start, End, Summary, Location string }

// python tries the system's interpreter first, since one on PATH may not see the distribution's packages.
var python = sync.OnceValue(func() string {
	for _, name := range []string{"/usr/bin/python3", "python3"} {
		if exec.Command(name, "-c", "import icalendar, recurring_ical_events").Run() == nil {
			return name
		}
	}
	return ""
})

// Expand returns the sorted occurrences of each calendar. Python is slow to
// start, so pass many calendars at once.
func Expand(t testing.TB, calendars ...string) [][]Occurrence {
	t.Helper()
	if python() == "" {
		testenv.Missing(t, "python3-recurring-ical-events")
	}
	input, err := json.Marshal(calendars)
	if err != nil {
		t.Fatal(err)
	}
	var stderr bytes.Buffer
	cmd := exec.Command(python(), "-c", script)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("expanding the calendars: %v\n%s", err, &stderr)
	}
	var expanded [][]Occurrence
	if err := json.Unmarshal(output, &expanded); err != nil || len(expanded) != len(calendars) {
		t.Fatalf("got %d of %d calendars: %v", len(expanded), len(calendars), err)
	}
	for _, list := range expanded {
		slices.SortFunc(list, compare)
	}
	return expanded
}

func compare(a, b Occurrence) int {
	return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End), cmp.Compare(a.Summary, b.Summary), cmp.Compare(a.Location, b.Location))
}

// Want returns the sorted occurrences that a calendar of the settled schedule must hold.
func Want(t testing.TB, s *schedule.Schedule) []Occurrence {
	t.Helper()
	x, err := s.Expand()
	if err != nil {
		t.Fatal(err)
	}
	var want []Occurrence
	add := func(first, last schedule.Date, spans []schedule.Span, summary, location string) {
		utc := func(c schedule.Clock) string { return first.At(c, x.Zone).UTC().Format(time.RFC3339) }
		for _, span := range spans {
			want = append(want, Occurrence{utc(span.Start), utc(span.End), summary, location})
		}
		if len(spans) == 0 {
			want = append(want, Occurrence{first.String(), (last + 1).String(), summary, location})
		}
	}
	for _, l := range x.Lessons {
		location := l.Location
		if campus := l.Meeting.Campus; !strings.Contains(location, campus) {
			location = strings.TrimSuffix(campus+" "+location, " ")
		}
		add(l.Date, l.Date, l.Spans, l.Meeting.Name, location)
	}
	for _, p := range x.Practices {
		add(p.First, p.Last, nil, p.Course.Name, p.Course.Location)
	}
	for _, e := range x.Events {
		add(e.Event.Date, e.Event.LastDay(), e.Spans, e.Event.Caption(), e.Event.Location)
	}
	slices.SortFunc(want, compare)
	return want
}

package export_test

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"kebiao/export"
	"kebiao/internal/format/fullcalendar"
	"kebiao/internal/format/ics"
	"kebiao/internal/icsoracle"
	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

// A calendarRoute is one way for a timetable to leave as a calendar and come back.
type calendarRoute struct {
	format string
	opts   export.Options
	// throughApp loses the term's own property, as a calendar app's export does.
	throughApp bool
}

func calendarRoutes() []calendarRoute {
	return []calendarRoute{{"ics", options(), false}, {"ics", flat(), false}, {"ics", options(), true}, {"fullcalendar", options(), false}}
}

func (r calendarRoute) String() string {
	return fmt.Sprintf("%s, flat %t, through an app %t", r.format, r.opts.FlatICS, r.throughApp)
}

func (r calendarRoute) travel(t *testing.T, s *schedule.Schedule) *schedule.Schedule {
	t.Helper()
	text, read := render(t, s, r.format, r.opts), ics.Read
	if r.throughApp {
		text = regexp.MustCompile(ics.FrameProperty+".*\n").ReplaceAllString(unfold(text), "")
	}
	if r.format == "fullcalendar" {
		read = fullcalendar.Read
	}
	back, err := read([]byte(text))
	if err != nil || len(back) != 1 {
		t.Fatalf("%s: %d timetables, %v", r, len(back), err)
	}
	scheduletest.CheckSound(t, back[0])
	return back[0]
}

func TestCalendarsReadBack(t *testing.T) {
	for seed := range uint64(40) {
		s := scheduletest.Random(t, seed)
		for _, route := range calendarRoutes() {
			back := route.travel(t, s)
			diff := scheduletest.Diff(withoutCampus(t, back, true), withoutCampus(t, s, true))
			// Without the term, a practice may come back day by day.
			if route.format == "ics" && !route.throughApp {
				diff += scheduletest.Diff(slices.Compact(icsoracle.Want(t, back)), slices.Compact(icsoracle.Want(t, s)))
			}
			if diff != "" {
				t.Fatalf("seed %d, %s:\n%s", seed, route, diff)
			}
		}
	}
}

func weeklyRules(s *schedule.Schedule) []string {
	var rules []string
	for _, m := range s.Meetings {
		rules = append(rules, fmt.Sprintf("%s %s %s %s %s %s %s", m.Name, m.Day, m.Label(), m.Time, m.Weeks, m.Teacher, m.Location))
	}
	return rules
}

func TestCalendarsKeepTheRules(t *testing.T) {
	for seed := range uint64(20) {
		s := scheduletest.Weekly(t, seed)
		for _, route := range calendarRoutes() {
			back := route.travel(t, s)
			if diff := scheduletest.Diff(weeklyRules(back), weeklyRules(s)); diff != "" || back.Term.Start != s.Term.Start || len(back.Review) > 0 {
				t.Fatalf("seed %d, %s: start %s, review %v\n%s", seed, route, back.Term.Start, back.Review, diff)
			}
		}
	}
}

func TestOwnCalendarKeepsTheTerm(t *testing.T) {
	s := parse(t, `"meta":{"semester":"2026年秋季学期","owner":"林岚"},"courses":[
		{"name":"甲","day":"周二","period":"3-6节","weeks":"1-16周","teacher":"张明","location":"A101","type":"required","credits":2.5,"note":"带书\n带笔"},
		{"id":"m","name":"乙","day":"周四","period":"早读","weeks":"双周"}],
		"unscheduled":[{"name":"军训","weeks":"17-18周","whole_weeks":true}],"events":[{"title":"口试","kind":"exam","date":"2026-12-01","period":"1-2节"}],
		"review":[{"kind":"doubt","code":"c","meeting":"m","message":"看不清"}]`)
	s.Term.Origin.Start = schedule.FromEstimate
	s.Term.Calendar = map[schedule.Date]schedule.Date{schedule.NewDate(2026, 10, 10): schedule.NewDate(2026, 10, 6), schedule.NewDate(2026, 10, 6): 0}
	back := calendarRoutes()[0].travel(t, s)
	if !reflect.DeepEqual(back.Term, s.Term) || !reflect.DeepEqual(back.Bells, s.Bells) {
		t.Errorf("got %+v\nwant %+v", back.Term, s.Term)
	}
	if got, want := render(t, back, "md", options()), render(t, s, "md", options()); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestCalendarsKeepHostileText(t *testing.T) {
	for _, text := range append(scheduletest.HostileTexts(), `a\nb`, "甲\nEND:VEVENT", "课程@A101") {
		s := scheduletest.Weekly(t, 1)
		s.Meta.Owner, s.Meetings[0].Name, s.Meetings[1].Teacher, s.Meetings[2].Location = text, text, text, text
		for _, route := range calendarRoutes() {
			back := route.travel(t, s)
			if diff := scheduletest.Diff(scheduletest.Lessons(t, back), scheduletest.Lessons(t, s)); diff != "" || route.format == "ics" && back.Meta.Owner != text {
				t.Errorf("%s, %q: owner %q\n%s", route, text, back.Meta.Owner, diff)
			}
		}
		if strings.Contains(render(t, s, "fullcalendar", options()), "<") {
			t.Errorf("%q could end a script element", text)
		}
	}
}

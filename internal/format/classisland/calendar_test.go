package classisland_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"kebiao/export"
	"kebiao/internal/icsoracle"
	"kebiao/internal/scheduletest"
	"kebiao/internal/scheduletest/corpus"
	"kebiao/internal/testenv"
	"kebiao/schedule"
)

func write(t testing.TB, s *schedule.Schedule, name string, booking export.Booking) []byte {
	t.Helper()
	format, _ := export.Lookup(name)
	var b bytes.Buffer
	if err := format.Write(&b, s, export.Options{Booking: booking}); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

// random gives every other schedule a school's weeks, which have no end.
func random(t testing.TB, seed uint64) *schedule.Schedule {
	s := scheduletest.Random(t, seed)
	for i := range s.Meetings {
		if m := &s.Meetings[i]; seed%2 == 0 && len(m.Dates) == 0 {
			m.Weeks.List = nil
		}
	}
	return s
}

func bookings() []export.Booking {
	return []export.Booking{"", export.WeeklyBooking, export.DatedBooking}
}

func TestEveryDateShowsWhatTheCalendarHolds(t *testing.T) {
	var schedules []*schedule.Schedule
	for seed := range uint64(40) {
		schedules = append(schedules, random(t, seed))
	}
	compareWithCalendars(t, schedules)
}

func compareWithCalendars(t *testing.T, schedules []*schedule.Schedule) {
	t.Helper()
	var calendars []string
	for _, s := range schedules {
		calendars = append(calendars, string(write(t, s, "ics", "")))
	}
	for i, occurrences := range icsoracle.Expand(t, calendars...) {
		s := schedules[i]
		events := eventsByDate(t, s, occurrences)
		first := min(s.Term.Start, s.Term.DateOf(1, schedule.Sunday))
		for d := range schedule.Date(7 * s.Term.Weeks) {
			if date := (first + d).String(); events[date] == nil {
				events[date] = []event{}
			}
		}
		for _, booking := range bookings() {
			screen := load(t, write(t, s, "classisland", booking), first.String())
			_, homeRoom, _ := strings.Cut(screen.Name, " · @")
			for date, held := range events {
				if fault := disagreement(screen.lessons(day(t, date)), held, homeRoom); fault != "" {
					t.Fatalf("schedule %d, booking %q, %s: %s", i, booking, date, fault)
				}
			}
		}
	}
}

type event struct{ start, end, name, location string }

func eventsByDate(t *testing.T, s *schedule.Schedule, occurrences []icsoracle.Occurrence) map[string][]event {
	t.Helper()
	zone, err := s.Term.Zone()
	if err != nil {
		t.Fatal(err)
	}
	events := map[string][]event{}
	for _, o := range occurrences {
		start, allDay := time.Parse(time.RFC3339, o.Start)
		if end, _ := time.Parse(time.RFC3339, o.End); allDay == nil {
			date := start.In(zone).Format(time.DateOnly)
			events[date] = append(events[date], event{start.In(zone).Format("15:04"), end.In(zone).Format("15:04"), oneLine(o.Summary), oneLine(o.Location)})
		}
	}
	return events
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// disagreement checks that each period shows just the events that are on, and
// that each event is shown from its start to its end, but for breaks.
func disagreement(periods []shown, events []event, homeRoom string) string {
	// The screen may leave out the campus, and may put the classes in front.
	shows := func(label string, e event) bool {
		name, room, named := strings.Cut(label, " @")
		if !named {
			room = homeRoom
		}
		_, offCampus, _ := strings.Cut(e.location, " ")
		ends := func(location string) bool { return location != "" && strings.HasSuffix(" "+room, " "+location) }
		return name == e.name && (room == e.location || ends(e.location) || ends(offCampus) || room == "" && offCampus == "" && strings.Contains(e.location, "校区"))
	}
	for _, p := range periods {
		for label := range strings.SplitSeq(p.Name, " ｜ ") {
			if !slices.ContainsFunc(events, func(e event) bool { return shows(label, e) && e.start <= p.start && p.end <= e.end }) {
				return fmt.Sprintf("%v is not among %v", p, events)
			}
		}
	}
	for _, e := range events {
		own := slices.DeleteFunc(slices.Clone(periods), func(p shown) bool {
			return p.start < e.start || p.end > e.end || !slices.ContainsFunc(strings.Split(p.Name, " ｜ "), func(label string) bool { return shows(label, e) })
		})
		whole := len(own) > 0 && own[0].start == e.start && own[len(own)-1].end == e.end
		for i := 1; i < len(own); i++ {
			from, _ := time.Parse("15:04", own[i-1].end)
			until, _ := time.Parse("15:04", own[i].start)
			whole = whole && until.Sub(from) < time.Hour
		}
		if !whole {
			return fmt.Sprintf("%v is not shown in full by %v", e, periods)
		}
	}
	return ""
}

func portableSchema(t *testing.T) func(file []byte) error {
	t.Helper()
	parse := func(data []byte) any {
		document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		return document
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("profile.json", parse(testenv.Shared(t, "formats/classisland-profile.schema.json"))); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("profile.json#/$defs/portableProfile")
	return func(file []byte) error { return schema.Validate(parse(file)) }
}

func TestProfilesArePortable(t *testing.T) {
	validate := portableSchema(t)
	if validate(testenv.Shared(t, "formats/samples/classisland-2.x-real.json")) == nil {
		t.Error("the schema accepts a profile that 1.x cannot load")
	}
	schedules := []*schedule.Schedule{scheduletest.Parse(t, `"courses":[]`)}
	for seed := range uint64(15) {
		schedules = append(schedules, random(t, seed))
	}
	for i, s := range schedules {
		for _, booking := range bookings()[1:] {
			if err := validate(write(t, s, "classisland", booking)); err != nil {
				t.Fatalf("schedule %d, %s: %v", i, booking, err)
			}
		}
	}
}

func TestRealTimetables(t *testing.T) {
	validate := portableSchema(t)
	var schedules []*schedule.Schedule
	for _, c := range corpus.Timetables(t) {
		schedules = append(schedules, c.Schedule)
		for _, booking := range bookings()[1:] {
			if err := validate(write(t, c.Schedule, "classisland", booking)); err != nil {
				t.Errorf("%s, %s: %v", c.Name, booking, err)
			}
		}
	}
	compareWithCalendars(t, schedules)
}

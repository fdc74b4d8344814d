package export_test

import (
	"strings"
	"testing"

	"kebiao/internal/scheduletest"
	"kebiao/internal/scheduletest/corpus"
	"kebiao/schedule"
)

func TestRealTimetablesReadBack(t *testing.T) {
	for _, c := range corpus.Timetables(t) {
		t.Run(c.Name, func(t *testing.T) {
			eachDocumentFormat(t, func(t *testing.T, format string) { expectReadBack(t, c.Schedule, format) })
			for format := range phoneReaders {
				keepTimes := !strings.Contains(appNotes(t, c.Schedule, format), "a wrong time")
				expectSameByTheClock(t, format, throughPhoneApp(t, c.Schedule, format), c.Schedule, keepTimes)
			}
			for _, route := range calendarRoutes() {
				expectSameByTheClock(t, route.String(), route.travel(t, c.Schedule), c.Schedule, true)
			}
		})
	}
}

// expectSameByTheClock allows for an app that numbers the periods its own way, and has the campus in the room.
func expectSameByTheClock(t *testing.T, route string, got, want *schedule.Schedule, keepTimes bool) {
	t.Helper()
	campuses := map[string]bool{}
	for _, m := range want.Meetings {
		campuses[m.Campus] = true
	}
	lessons := func(s *schedule.Schedule) []scheduletest.Lesson {
		return scheduletest.Edited(withoutCampus(t, s, keepTimes), func(l *scheduletest.Lesson) {
			if campus, room, _ := strings.Cut(l.Location, " "); campuses[campus] {
				l.Location = room
			}
		})
	}
	if diff := scheduletest.Diff(lessons(got), lessons(want)); diff != "" {
		t.Errorf("%s:\n%s", route, brief(diff))
	}
}

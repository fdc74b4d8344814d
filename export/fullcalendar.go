package export

import (
	"io"
	"slices"
	"strings"

	"kebiao/internal/format/fullcalendar"
	"kebiao/schedule"
)

// writeFullCalendar writes each lesson by its date, since FullCalendar needs a plugin for any rule with gaps.
func writeFullCalendar(w io.Writer, s *schedule.Schedule, _ Options) error {
	x, err := s.Expand()
	if err != nil {
		return err
	}
	entries, colours := calendarEntries(s, x, true), coursePalette(s)
	events := make([]fullcalendar.Event, len(entries))
	for i, uid := range entryUIDs(s.Term, entries) {
		e := entries[i]
		events[i] = fullcalendar.Event{ID: uid, Title: plainText(e.summary), Color: "#" + colours.of(e.summary).solid(),
			Details: fullcalendar.Props{Teacher: e.detail("教师"), Location: plainText(e.location), Type: e.detail("类型"),
				Period: e.detail("节次"), Weeks: e.detail("周次"), Description: e.description(), Timezone: x.Zone.String()}}
		events[i].SetTimes(e.dates[0], slices.Max(e.dates), e.span)
	}
	slices.SortStableFunc(events, func(a, b fullcalendar.Event) int { return strings.Compare(a.Start, b.Start) })
	return fullcalendar.Write(w, events)
}

func (e *entry) detail(label string) string {
	if i := slices.IndexFunc(e.details, func(f fact) bool { return f.Label == label }); i >= 0 {
		return plainText(e.details[i].Value)
	}
	return ""
}

// calendarNotes names the courses that a calendar has no date for.
func calendarNotes(s *schedule.Schedule, _ Options) []Note {
	return unscheduledLost(slices.DeleteFunc(slices.Clone(s.Unscheduled), func(u schedule.Unscheduled) bool { return u.WholeWeeks && len(u.Weeks.List) > 0 }))
}

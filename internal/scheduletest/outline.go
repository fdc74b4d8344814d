package scheduletest

import (
	"fmt"
	"slices"
	"strings"

	"kebiao/schedule"
)

// Outline puts what a reader found on one line: the start, each meeting, each
// course with no slot, each event, and the review's codes. Whatever is unknown is left out.
func Outline(s *schedule.Schedule) string {
	var items []string
	add := func(parts ...string) {
		if words := strings.Fields(strings.Join(parts, " ")); len(words) > 0 {
			items = append(items, strings.Join(words, " "))
		}
	}
	when := func(slot schedule.Slot) string {
		if extent, _ := s.Bells.Extent(slot); extent != (schedule.Span{}) {
			return slot.PeriodText() + " " + extent.String()
		}
		return slot.PeriodText()
	}
	if s.Term.Start != 0 {
		add(s.Term.Start.String(), strings.TrimPrefix(s.Term.Timezone, schedule.DefaultTimezone))
	}
	for _, m := range s.Meetings {
		parts := []string{m.Name, m.Day.String(), when(m.Slot), m.Weeks.Label(), m.Location, m.Teacher, m.Note}
		for _, topic := range m.Topics {
			parts = append(parts, fmt.Sprint(topic.Week, "=", topic.Title))
		}
		add(parts...)
	}
	for _, u := range s.Unscheduled {
		add(u.Name, strings.TrimPrefix(u.Weeks.Label(), schedule.Weeks{}.Label()))
	}
	for _, e := range s.Events {
		until := ""
		if e.Until != 0 {
			until = ".." + e.Until.String()
		}
		add(e.Date.String(), until, when(e.Slot), e.Title, e.Kind, e.Note)
	}
	var codes []string
	for _, r := range s.Review {
		codes = append(codes, r.Code)
	}
	add(slices.Compact(slices.Sorted(slices.Values(codes)))...)
	return strings.Join(items, " / ")
}

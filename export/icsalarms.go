package export

import (
	"fmt"
	"time"

	ics "github.com/arran4/golang-ical"

	"kebiao/schedule"
)

// addAlarms adds the entry's reminders. The most useful comes first, since Outlook keeps only one.
func (e *entry) addAlarms(event *ics.VEvent, lead time.Duration) {
	if lead <= 0 {
		return
	}
	var triggers []string
	allDay := e.span == (schedule.Span{})
	for _, days := range daysAhead(e.kind) {
		if allDay {
			// At 09:00 and not at midnight.
			triggers = append(triggers, fmt.Sprintf("-PT%dH", 24*days-9))
		} else {
			triggers = append(triggers, fmt.Sprintf("-P%dD", days))
		}
	}
	if !allDay && e.kind != schedule.KindExam {
		// Phones keep reminders in whole minutes.
		triggers = append(triggers, fmt.Sprintf("-PT%dM", (lead+time.Minute-1)/time.Minute))
	}
	for _, trigger := range triggers {
		alarm := event.AddAlarm()
		alarm.SetAction(ics.ActionDisplay)
		alarm.SetDescription(plainText(e.summary))
		alarm.SetTrigger(trigger)
	}
}

// daysAhead lists the early warnings of what must be prepared for.
func daysAhead(kind string) []int {
	switch kind {
	case schedule.KindExam:
		return []int{1, 3, 7}
	case schedule.KindDeadline:
		return []int{1}
	}
	return nil
}

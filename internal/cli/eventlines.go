package cli

import (
	"slices"
	"strings"

	"kebiao/internal/message"
	"kebiao/schedule"
)

// showEvents lists the events that were read, for checking at a glance.
func (c *console) showEvents(s *schedule.Schedule) {
	const most = 20
	events := slices.SortedStableFunc(slices.Values(s.Events), func(a, b schedule.Event) int { return int(a.Date - b.Date) })
	for _, e := range events[:min(len(events), most)] {
		days := e.Date.String()
		if e.Until != 0 {
			days += ".." + e.Until.String()
		}
		c.wrapped("  ", strings.Join(strings.Fields(strings.Join([]string{days, e.Label(), e.Caption(), e.Location}, " ")), " "))
	}
	if len(events) > most {
		c.wrapped("  ", c.word(message.MoreItems.With(len(events)-most)))
	}
}

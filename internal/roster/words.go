package roster

import (
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// Weeks words a set of weeks: 第5周, 1-8,10周, 1-15周(单).
type Weeks notation.WeekSet

// In implements [message.Localized].
func (w Weeks) In(l message.Language) string {
	set := notation.WeekSet(w)
	runs := set.Runs(message.WordOdd.In(l), message.WordEven.In(l))
	if set.Len() == 1 {
		return message.WordWeek.With(runs).In(l)
	}
	// Timetables print the mark of a lone run after 周.
	if run, mark, marked := strings.Cut(runs, "("); marked && !strings.Contains(runs, ",") {
		return message.WordWeeks.With(run).In(l) + map[message.Language]string{message.English: " "}[l] + "(" + mark
	}
	return message.WordWeeks.With(runs).In(l)
}

// When words a part of the week: 周一 1-2节. Its day may be zero.
type When struct {
	Day  schedule.Weekday
	Slot schedule.Slot
}

// In implements [message.Localized].
func (w When) In(l message.Language) string {
	text := w.Slot.Label()
	switch periods := w.Slot.Periods; {
	case len(periods) == 1:
		text = message.WordPeriod.With(notation.Ranges(periods)).In(l)
	case len(periods) > 1:
		text = message.WordPeriods.With(notation.Ranges(periods)).In(l)
	}
	if w.Day != 0 {
		text = strings.Fields(message.Weekdays.In(l))[w.Day-schedule.Monday] + " " + text
	}
	return strings.TrimSpace(text)
}

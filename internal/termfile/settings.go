// Package termfile reads and writes what timetables leave out, as commented
// YAML that a class can share. Its parsers also serve the flags that say the same.
package termfile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// Settings are facts about a term. A zero field says nothing.
type Settings struct {
	// Start is the day as given: any day of week 1, or the Sunday before it.
	Start       schedule.Date
	Weeks       int
	SundayFirst *bool
	Holidays    schedule.Holidays
	Off         []schedule.Date
	// Makeups maps a day to the one whose lessons it takes over.
	Makeups map[schedule.Date]schedule.Date
	Bells   schedule.Bells
	// BellReview is what was assumed or doubted in reading Bells.
	BellReview []schedule.ReviewItem
	// Rooms maps the start of a printed room to its full name.
	Rooms map[string]string
}

// Updated returns the settings with the start, the length and the bells of answers, where it has them.
func (s Settings) Updated(answers Settings) Settings {
	s.Start, s.Weeks = cmp.Or(answers.Start, s.Start), cmp.Or(answers.Weeks, s.Weeks)
	if len(answers.Bells.Periods) > 0 {
		s.Bells, s.BellReview = answers.Bells, answers.BellReview
	}
	return s
}

// maxDaysOff bounds one range of days off, and so catches a mistyped year.
const maxDaysOff = 200

// ParseDate reads a date with its year.
func ParseDate(text string) (schedule.Date, error) {
	d, err := schedule.ParseDate(strings.TrimSpace(text))
	if err != nil {
		return 0, message.NotDate.With(text)
	}
	return d, nil
}

// ParseWeek reads the number of a week or the length of a term.
func ParseWeek(text string) (int, error) {
	week, err := strconv.Atoi(strings.Trim(notation.Folded(text), " 第周"))
	if err != nil || week < 1 || week > notation.MaxWeek {
		return 0, message.NotWeek.With(text, notation.MaxWeek)
	}
	return week, nil
}

// AddOff adds the days of DATE or DATE..DATE.
func (s *Settings) AddOff(text string) error {
	from, until, isRange := strings.Cut(text, "..")
	if !isRange {
		until = from
	}
	first, err := ParseDate(from)
	if err != nil {
		return err
	}
	last, err := ParseDate(until)
	if err != nil {
		return err
	}
	if last < first || last-first >= maxDaysOff {
		return message.BadRange.With(text, maxDaysOff)
	}
	for d := first; d <= last; d++ {
		if s.Makeups[d] != 0 {
			return message.OffAndMakeup.With(d)
		}
		s.Off = append(s.Off, d)
	}
	return nil
}

// AddMakeup has the first day take over the lessons of the second.
func (s *Settings) AddMakeup(dayText, followsText string) error {
	day, err := ParseDate(dayText)
	if err != nil {
		return err
	}
	follows, err := ParseDate(followsText)
	if err != nil {
		return err
	}
	switch earlier := s.Makeups[day]; {
	case day == follows:
		return message.MakeupOfItself.With(day)
	case earlier != 0 && earlier != follows:
		return message.MakeupTwice.With(day, earlier, follows)
	case slices.Contains(s.Off, day):
		return message.OffAndMakeup.With(day)
	}
	if s.Makeups == nil {
		s.Makeups = map[schedule.Date]schedule.Date{}
	}
	s.Makeups[day] = follows
	return nil
}

// OffRuns returns the days off in order, as runs of days that follow each other.
func (s Settings) OffRuns() (runs [][]schedule.Date) {
	for off := slices.Compact(slices.Sorted(slices.Values(s.Off))); len(off) > 0; {
		n := 1
		for n < min(len(off), maxDaysOff) && off[n] == off[n-1]+1 {
			n++
		}
		runs, off = append(runs, off[:n]), off[n:]
	}
	return runs
}

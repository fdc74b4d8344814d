package editor

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// A Form is a lesson as it is typed.
type Form struct {
	Name     string `json:"name"`
	Teacher  string `json:"teacher"`
	Location string `json:"location"`
	// Day and Weeks are for a meeting, and Date is for one of its lessons.
	Day   int    `json:"day"`
	Weeks string `json:"weeks"`
	Date  string `json:"date"`
	// Start and End may stand for Periods, or override their bells.
	Periods string `json:"periods"`
	Start   string `json:"start"`
	End     string `json:"end"`
	Note    string `json:"note"`
}

func formOf(m *schedule.Meeting) Form {
	f := Form{Name: oneLine(m.Name), Teacher: oneLine(m.Teacher), Location: oneLine(m.Location), Day: int(m.Day), Note: oneLine(m.Note)}
	if f.Weeks = m.Weeks.Label(); m.Weeks.String() == "" {
		f.Weeks = ""
	} else if m.Weeks.List != nil && !strings.HasSuffix(f.Weeks, ")") {
		f.Weeks = notation.Ranges(m.Weeks.List)
	}
	return f.at(m.Slot)
}

func formOfLesson(l *schedule.Lesson) Form {
	f := Form{Name: oneLine(l.Meeting.Name), Teacher: oneLine(l.Teacher), Location: oneLine(l.Location), Date: l.Date.String()}
	if l.Exception != nil {
		f.Note = oneLine(l.Exception.Note)
	}
	return f.at(l.Slot)
}

func (f Form) at(slot schedule.Slot) Form {
	if f.Periods = slot.PeriodName; len(slot.Periods) > 0 {
		f.Periods = notation.Ranges(slot.Periods)
	}
	if slot.Time != (schedule.Span{}) {
		f.Start, f.End = slot.Time.Start.String(), slot.Time.End.String()
	}
	return f
}

// oneLine is text as a field can hold it.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// The bounds on a field, in characters.
const (
	longestName = 200
	longestNote = 2000
)

// tidy trims the fields, and checks the ones that are free text.
func (f *Form) tidy() error {
	var faults []error
	for _, field := range []struct {
		name    string
		text    *string
		longest int
	}{
		{"name", &f.Name, longestName}, {"teacher", &f.Teacher, longestName}, {"location", &f.Location, longestName}, {"note", &f.Note, longestNote},
		{"weeks", &f.Weeks, longestName}, {"periods", &f.Periods, longestName}, {"start", &f.Start, longestName}, {"end", &f.End, longestName},
	} {
		if *field.text = oneLine(*field.text); utf8.RuneCountInString(*field.text) > field.longest {
			faults = append(faults, inField(field.name, message.EditTooLong.With(field.longest)))
		}
	}
	if f.Name == "" {
		faults = append(faults, inField("name", message.EditNoName.With()))
	}
	return errors.Join(faults...)
}

func (f Form) slot(bells schedule.Bells, former schedule.Slot) (slot schedule.Slot, err error) {
	periods, numbered := notation.ParsePeriods(f.Periods)
	switch {
	case f.Periods == "" && f.Start == "" && f.End == "":
		return slot, inField("periods", message.EditNoSlot.With())
	case numbered && !periods.Blocks:
		slot.Periods = periods.List
	case f.Periods == "" || f.Periods == former.PeriodName || slices.ContainsFunc(bells.Periods, func(p schedule.Period) bool { return p.Name == f.Periods }):
		slot.PeriodName = f.Periods
	default:
		return slot, inField("periods", message.EditBadPeriods.With(notation.MaxPeriod))
	}
	if f.Start != "" || f.End != "" {
		slot.Time, err = parseSpan(f.Start, f.End, "start", "end")
	}
	// Times that were left alone belong to the former periods, and would keep the lesson there.
	if was, is := former.PeriodText(), slot.PeriodText(); was != "" && is != "" && was != is && slot.Time == former.Time {
		slot.Time = schedule.Span{}
	}
	return slot, err
}

// parseSpan reads two times, and names the field of the one that is at fault.
func parseSpan(start, end, startField, endField string) (schedule.Span, error) {
	from, fromErr := parseClock(start)
	until, untilErr := parseClock(end)
	if fromErr == nil && untilErr == nil && until <= from {
		untilErr = message.EditEndsFirst.With()
	}
	return schedule.Span{Start: from, End: until}, errors.Join(inField(startField, fromErr), inField(endField, untilErr))
}

// parseClock also takes 0800 and 800, since a phone's number pad has no colon.
func parseClock(text string) (schedule.Clock, error) {
	text = strings.TrimSpace(notation.Folded(text))
	if n := len(text); (n == 3 || n == 4) && !strings.ContainsFunc(text, func(r rune) bool { return !notation.IsDigit(r) }) {
		text = text[:n-2] + ":" + text[n-2:]
	}
	minutes, ok := notation.ParseClock(text)
	if !ok || schedule.Clock(minutes) >= day {
		return 0, message.EditBadClock.With()
	}
	return schedule.Clock(minutes), nil
}

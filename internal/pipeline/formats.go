package pipeline

import (
	"slices"

	"kebiao/internal/format/classisland"
	"kebiao/internal/format/cses"
	"kebiao/internal/format/fullcalendar"
	"kebiao/internal/format/ics"
	"kebiao/internal/format/kedazi"
	"kebiao/internal/format/shiguang"
	"kebiao/internal/format/wakeup"
	"kebiao/normalize"
	"kebiao/schedule"
)

// A scheduleFormat is a kind of file that already holds a schedule, and so passes normalize by.
type scheduleFormat struct {
	// name is the format's name among the outputs.
	name string
	// detect and decode take the file as UTF-8.
	detect func(text []byte) bool
	decode decoder
}

// A decoder reads one format. near is a day in or near the term.
type decoder func(text []byte, near schedule.Date) ([]*schedule.Schedule, error)

// scheduleFormats lists them in the order in which they are tried.
func scheduleFormats() []scheduleFormat {
	return []scheduleFormat{
		{"classisland", classisland.Detect, classisland.Decode},
		{"cses", cses.Detect, cses.Decode},
		{"ics", ics.Detect, decodeAll(ics.Read)},
		{kedazi.Format, kedazi.Detect, decodeOne(kedazi.Read)},
		{"fullcalendar", fullcalendar.Detect, decodeAll(fullcalendar.Read)},
		{"wakeup", wakeup.IsBackup, decodeOne(wakeup.ReadBackup)},
		{"csv", wakeup.IsCSV, decodeOne(wakeup.ReadCSV)},
		{"shiguang", shiguang.Detect, decodeOne(shiguang.Read)},
	}
}

// decodeAll adapts a reader that needs no day near the term.
func decodeAll(read func([]byte) ([]*schedule.Schedule, error)) decoder {
	return func(text []byte, _ schedule.Date) ([]*schedule.Schedule, error) { return read(text) }
}

// decodeOne adapts the reader of a format that holds one timetable.
func decodeOne(read func([]byte) (*schedule.Schedule, error)) decoder {
	return func(text []byte, _ schedule.Date) ([]*schedule.Schedule, error) {
		s, err := read(text)
		return []*schedule.Schedule{s}, err
	}
}

func detectScheduleFormat(text []byte) (scheduleFormat, bool) {
	for _, format := range scheduleFormats() {
		if format.detect(text) {
			return format, true
		}
	}
	return scheduleFormat{}, false
}

func (f scheduleFormat) read(text []byte, near schedule.Date) ([]*schedule.Schedule, error) {
	schedules, err := f.decode(text, near)
	if err != nil {
		return nil, &FormatError{Format: f.name, Err: err}
	}
	schedules = slices.DeleteFunc(schedules, isEmpty)
	if len(schedules) == 0 {
		return nil, normalize.ErrNoLessons
	}
	for _, s := range schedules {
		s.Meta.SourceFormat = f.name
	}
	return schedules, nil
}

// isEmpty spares a file that is kept whole, which may hold settings alone.
func isEmpty(s *schedule.Schedule) bool {
	return len(s.Meetings)+len(s.Unscheduled)+len(s.Events) == 0 && s.Original == nil
}

// A FormatError is a fault in a file of another timetable app.
type FormatError struct {
	Format string
	Err    error
}

func (e *FormatError) Error() string { return "not a valid " + e.Format + " file: " + e.Err.Error() }

func (e *FormatError) Unwrap() error { return e.Err }

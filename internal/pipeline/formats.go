package pipeline

import (
	"slices"

	"kebiao/normalize"
	"kebiao/schedule"
)

// A scheduleFormat is a kind of file that already holds a schedule, and so passes normalize by.
type scheduleFormat struct {
	// name is the format's name among the outputs.
	name string
	// detect and decode take the file as UTF-8. near is a day in or near the term.
	detect func(text []byte) bool
	decode func(text []byte, near schedule.Date) ([]*schedule.Schedule, error)
}

func scheduleFormats() []scheduleFormat { return slices.Concat(screenReaders(), appReaders()) }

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

func isEmpty(s *schedule.Schedule) bool { return len(s.Meetings)+len(s.Unscheduled)+len(s.Events) == 0 }

// A FormatError is a fault in a file of another timetable app.
type FormatError struct {
	Format string
	Err    error
}

func (e *FormatError) Error() string { return "not a valid " + e.Format + " file: " + e.Err.Error() }

func (e *FormatError) Unwrap() error { return e.Err }

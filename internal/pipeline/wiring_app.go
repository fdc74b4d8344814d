package pipeline

import (
	"kebiao/internal/format/fullcalendar"
	"kebiao/internal/format/ics"
	"kebiao/internal/format/shiguang"
	"kebiao/internal/format/wakeup"
	"kebiao/schedule"
)

func appReaders() []scheduleFormat {
	return []scheduleFormat{
		{name: "ics", detect: ics.Detect, decode: decodeAll(ics.Read)},
		{name: "fullcalendar", detect: fullcalendar.Detect, decode: decodeAll(fullcalendar.Read)},
		{name: "wakeup", detect: wakeup.IsBackup, decode: decodeOne(wakeup.ReadBackup)},
		{name: "csv", detect: wakeup.IsCSV, decode: decodeOne(wakeup.ReadCSV)},
		{name: "shiguang", detect: shiguang.Detect, decode: decodeOne(shiguang.Read)},
	}
}

// decodeAll adapts a reader that needs no day near the term.
func decodeAll(read func([]byte) ([]*schedule.Schedule, error)) func([]byte, schedule.Date) ([]*schedule.Schedule, error) {
	return func(text []byte, _ schedule.Date) ([]*schedule.Schedule, error) { return read(text) }
}

// decodeOne adapts the reader of a format that holds one timetable.
func decodeOne(read func([]byte) (*schedule.Schedule, error)) func([]byte, schedule.Date) ([]*schedule.Schedule, error) {
	return func(text []byte, _ schedule.Date) ([]*schedule.Schedule, error) {
		s, err := read(text)
		return []*schedule.Schedule{s}, err
	}
}

package pipeline

import (
	"kebiao/internal/format/shiguang"
	"kebiao/internal/format/wakeup"
	"kebiao/schedule"
)

func appReaders() []scheduleFormat {
	return []scheduleFormat{
		{name: "wakeup", detect: wakeup.IsBackup, decode: decodeOne(wakeup.ReadBackup)},
		{name: "csv", detect: wakeup.IsCSV, decode: decodeOne(wakeup.ReadCSV)},
		{name: "shiguang", detect: shiguang.Detect, decode: decodeOne(shiguang.Read)},
	}
}

// decodeOne adapts the reader of a format that holds one timetable.
func decodeOne(read func([]byte) (*schedule.Schedule, error)) func([]byte, schedule.Date) ([]*schedule.Schedule, error) {
	return func(text []byte, _ schedule.Date) ([]*schedule.Schedule, error) {
		s, err := read(text)
		return []*schedule.Schedule{s}, err
	}
}

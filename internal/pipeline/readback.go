package pipeline

import (
	"bytes"

	"kebiao/export"
	"kebiao/schedule"
)

// ReadBack returns what is left of a settled schedule once it is written in an app's format and read again.
// What the format does not say of the term is left open.
func ReadBack(s *schedule.Schedule, format export.Format) (*schedule.Schedule, error) {
	var file bytes.Buffer
	if err := format.Write(&file, s, export.Options{}); err != nil {
		return nil, err
	}
	source, err := Read(Input{Name: format.FileName("课程表"), Data: file.Bytes()}, ReadOptions{Near: s.Term.Start})
	if err != nil {
		return nil, err
	}
	err = Terms{Today: s.Term.Start}.Open(source.Timetables[0])
	return source.Timetables[0].Schedule, err
}

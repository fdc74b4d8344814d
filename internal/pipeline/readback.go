package pipeline

import (
	"fmt"

	"kebiao/export"
	"kebiao/schedule"
)

// ReadBack returns what is left of a settled schedule once it is written in an app's format and read again.
// What the format does not say of the term is left open.
func ReadBack(s *schedule.Schedule, format export.Format) (*schedule.Schedule, error) {
	data, out := new(Writer).Render(s, format)
	if out.Err != nil {
		return nil, out.Err
	}
	source, err := Read(Input{Name: format.FileName(defaultStem), Data: data}, ReadOptions{Near: s.Term.Start})
	if err != nil {
		return nil, err
	}
	if len(source.Timetables) != 1 {
		return nil, fmt.Errorf("%s gives back %d timetables for one", format.Name, len(source.Timetables))
	}
	err = Terms{Today: s.Term.Start}.Open(source.Timetables[0])
	return source.Timetables[0].Schedule, err
}

package pipeline

import "kebiao/schedule"

// Saved returns a source for a [Writer] whose one timetable is a settled schedule from the database at path.
func Saved(path, name string, s *schedule.Schedule) *Source {
	return &Source{Path: path, Stem: stemOf(name, false), Timetables: []*Timetable{{Schedule: s, read: s}}}
}

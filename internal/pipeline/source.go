package pipeline

import (
	"io"
	"slices"

	"kebiao/export"
	"kebiao/schedule"
)

// A Source is the timetables of one input.
type Source struct {
	// Path is that of the input.
	Path string
	// Stem is what the outputs are named after.
	Stem       string
	Timetables []*Timetable
	// Preview is nil unless it was asked for and the input is a document.
	Preview *Preview

	extension, checksum string
	// combined is set for what was merged or regrouped from other sources.
	isData, combined bool
}

// IsData reports whether the input is one of kebiao's data files.
func (s *Source) IsData() bool { return s.isData }

// A Timetable is one owner's part of a Source.
type Timetable struct {
	// Label tells it from the source's other timetables. It is empty if there are none.
	Label string
	// Edited names the hand-edited data file that it was read from in place of its source, if any.
	Edited string

	// These are set by [Terms.Settle]. Saved tells which of the answers saved for Semester were used.
	Schedule         *schedule.Schedule
	Semester         string
	Estimated, Saved TermFacts

	// read is the schedule as the input gives it, kept so that it can be settled
	// anew. While it is parked on a shelf, the fields below stand in for it.
	read *schedule.Schedule
	// crops show the cells in doubt, if they were read from a picture.
	crops  []export.Crop
	parked *io.SectionReader

	owner owner
	// namedSemester is empty if the input names none, and assumedSemester may then be set.
	namedSemester, assumedSemester string
	lessons                        uint64
	// twin numbers the timetables of a source whose IDs would otherwise be equal.
	twin int
	// stem is set by [NameOutputs] where the usual one is taken.
	stem string
}

// TermFacts marks some of the things that the user may be asked.
type TermFacts struct{ Start, Weeks, Bells bool }

type owner struct{ person, grade, class string }

func (o owner) name() string {
	return schedule.Meta{Owner: o.person, Grade: o.grade, Class: o.class}.Whose()
}

func newTimetable(label string, read *schedule.Schedule) *Timetable {
	return &Timetable{Label: label, read: read, owner: owner{read.Meta.Owner, read.Meta.Grade, read.Meta.Class},
		namedSemester: NamedSemester(read), lessons: digestLessons(read)}
}

// TimetablesOf lists the timetables of all the sources.
func TimetablesOf(sources []*Source) (all []*Timetable) {
	for _, s := range sources {
		all = append(all, s.Timetables...)
	}
	return all
}

// estimatesOf returns the estimates that an answer would replace.
func estimatesOf(s *schedule.Schedule) TermFacts {
	has := func(code string) bool {
		return slices.ContainsFunc(s.Review, func(r schedule.ReviewItem) bool { return r.Code == code })
	}
	// Where some times are printed, they outrank any answer, and only --bells can correct the rest.
	return TermFacts{has(schedule.CodeTermStart), has(schedule.CodeTermWeeks), s.Term.Origin.Bells == schedule.FromEstimate && has(schedule.CodeBells)}
}

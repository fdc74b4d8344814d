package editor

import (
	"maps"

	"kebiao/schedule"
)

// Share returns as much of an edit to another timetable as holds for this one too: what is
// about the term, if the semester is the same and this one is not known to differ.
func (t Timetable) Share(e Edit, other Timetable) (shared Edit, found bool) {
	mine, theirs := t.Term.Origin, other.Term.Origin
	switch {
	case t.Semester() != other.Semester():
	case e.Term != nil:
		f := t.shareTerm(*e.Term, other.Term)
		return Edit{Term: &f}, f != TermForm{}
	case e.Bells != nil && e.Bells.Table > 0:
		return e, t.ringsWith(other)
	case e.Bells != nil:
		return e, yields(mine.Bells, theirs.Bells, t.ringsWith(other))
	}
	return Edit{}, false
}

func (t Timetable) shareTerm(f TermForm, other schedule.Term) TermForm {
	mine, theirs := t.Term.Origin, other.Origin
	if sameStart := t.Term.Start == other.Start; !yields(mine.Start, theirs.Start, sameStart) {
		// A term that begins on another day is another school's.
		if !sameStart || f.CurrentWeek != "" || f.Start != "" && f.Start != other.Start.String() {
			return TermForm{}
		}
		f.Start = ""
	}
	if !yields(mine.Weeks, theirs.Weeks, t.Term.Weeks == other.Weeks) {
		f.Weeks = ""
	}
	// The form replaces all the days, and so would drop those that only this timetable has.
	if t.Term.Holidays != other.Holidays || len(t.Term.Calendar) > 0 && !maps.Equal(t.Term.Calendar, other.Calendar) {
		f.Calendar = nil
	}
	return f
}

// yields reports whether a fact follows a correction to the same fact of another timetable.
// A guess that happened to agree with a file is no reason to overrule that file.
func yields(mine, theirs schedule.Origin, agreed bool) bool {
	switch mine {
	case schedule.FromDocument:
		return agreed && theirs == schedule.FromDocument
	case schedule.FromFlag, schedule.FromTermFile:
		return agreed
	}
	return true
}

package pipeline

import (
	"maps"
	"slices"

	"kebiao/internal/atomicfile"
	"kebiao/internal/termfile"
	"kebiao/schedule"
)

// SaveTermFile writes the term file of a timetable. With none, it holds only what was given.
func (t Terms) SaveTermFile(path string, timetable *Timetable) error {
	if timetable == nil {
		timetable, t.Saved = &Timetable{read: &schedule.Schedule{}}, nil
	}
	if err := t.Open(timetable); err != nil {
		return err
	}
	return atomicfile.Write(atomicfile.File{Path: path, Data: t.TermFile(timetable)})
}

// TermFile returns the term of a settled timetable as a term file, in which estimates are only comments.
func (t Terms) TermFile(timetable *Timetable) []byte {
	s := timetable.Schedule
	term := s.Term
	facts := termfile.Settings{Start: term.Start, Weeks: term.Weeks, SundayFirst: &term.SundayFirst, Holidays: term.Holidays,
		Makeups: map[schedule.Date]schedule.Date{}, Bells: s.Bells, BellReview: s.Review, Rooms: t.File.Rooms}
	var guesses termfile.Guesses
	if term.Origin.Start == schedule.FromEstimate {
		guesses.Start, facts.Start = term.Start, 0
	}
	// The last week that one timetable names is not the length of everyone's term.
	if term.Origin.Weeks == schedule.FromEstimate || term.Origin.Weeks == schedule.FromDocument && !lastsWholeTerm(s) {
		guesses.Weeks, facts.Weeks = term.Weeks, 0
	}
	madeUp := slices.Collect(maps.Values(term.Calendar))
	for day, follows := range term.Calendar {
		switch {
		case follows != 0 && follows != day:
			facts.Makeups[day] = follows
		case follows == 0 && (!slices.Contains(madeUp, day) || slices.Contains(t.Flags.Off, day) || slices.Contains(t.File.Off, day)):
			facts.Off = append(facts.Off, day)
		}
	}
	return termfile.Write(facts, guesses)
}

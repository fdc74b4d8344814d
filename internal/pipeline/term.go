package pipeline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"kebiao/export"
	"kebiao/internal/format/rules"
	"kebiao/internal/notation"
	"kebiao/internal/termfile"
	"kebiao/schedule"
)

// Terms is what is known about the term beside the timetables themselves. The
// order of rank is Flags, File, the timetable, Saved, and last an estimate.
type Terms struct {
	Today schedule.Date
	// CurrentWeek, if set, is the week that Today is in. It ranks as a flag.
	CurrentWeek int
	Flags, File termfile.Settings
	// Saved, if set, returns the answers once given for a semester.
	Saved func(semester string) termfile.Settings
}

// Near returns a day in or near the term, for [ReadOptions].
func (t Terms) Near() schedule.Date {
	if start := cmp.Or(t.Flags.Start, t.File.Start); start != 0 && t.CurrentWeek == 0 {
		return start + notation.IntoTerm
	}
	return t.Today
}

// WeekOne returns the Monday of the week that a given start means: its own, or for a Sunday the next.
func WeekOne(start schedule.Date) schedule.Date { return (start + 1).Monday() }

// StartFromWeek returns the start of a term in whose given week today lies.
func StartFromWeek(term schedule.Term, today schedule.Date, week int) schedule.Date {
	term.Start = today.Monday()
	return term.Start + schedule.Date(7*(term.WeekOf(today)-week))
}

// givenStart returns the start that the flags or the term file give, or zero.
func (t Terms) givenStart() schedule.Date {
	if t.CurrentWeek != 0 {
		return StartFromWeek(schedule.Term{}, t.Today, t.CurrentWeek)
	}
	return cmp.Or(t.Flags.Start, t.File.Start)
}

// Settle sets the Schedule of each timetable. It starts afresh from what was
// read, so it may be called again once more is known.
func (t Terms) Settle(source *Source) error {
	used := nameSet{}
	for _, timetable := range source.Timetables {
		timetable.Schedule, timetable.twin = nil, 0
		if err := t.Open(timetable); err != nil {
			return err
		}
		// Timetables that name no owner would share their calendar events' UIDs.
		if id := timetable.Schedule.Term.ID; used.claim(id) != id {
			timetable.Schedule, timetable.twin = nil, len(used)
			if err := t.Open(timetable); err != nil {
				return err
			}
		}
	}
	return nil
}

// Open gives a Schedule back to a timetable that was closed or parked, settled with what is known by now.
func (t Terms) Open(timetable *Timetable) (err error) {
	defer Catch(&err)
	if timetable.Schedule != nil {
		return nil
	}
	if err := timetable.unpark(); err != nil {
		return err
	}
	err = t.settle(timetable, timetable.read.Term.ID)
	if err == nil && timetable.twin > 0 {
		err = t.settle(timetable, fmt.Sprintf("%s-%d", timetable.Schedule.Term.ID, timetable.twin))
	}
	if err != nil {
		timetable.Schedule = nil
		return fmt.Errorf("placing the lessons: %w", err)
	}
	timetable.Estimated = estimatesOf(timetable.Schedule)
	return nil
}

func (t Terms) settle(timetable *Timetable, termID string) error {
	s := timetable.read.Clone()
	timetable.Schedule, s.Term.ID = s, termID
	apply(s, t.File, schedule.FromTermFile)
	apply(s, t.Flags, schedule.FromFlag)
	t.applyDays(&s.Term)
	if t.CurrentWeek != 0 {
		s.Term.Start, s.Term.Origin.Start = StartFromWeek(s.Term, t.Today, t.CurrentWeek), schedule.FromFlag
	}
	if s.Term.Start == 0 {
		s.Term.Start, s.Term.Origin.Start = s.EstimateStart(t.Today), schedule.FromEstimate
	}
	rules.KeepDates(s, timetable.read.Term)
	timetable.Semester = cmp.Or(timetable.assumedSemester, SemesterOf(s, s.Term.Start))
	if t.Saved != nil {
		used := applySaved(s, t.Saved(timetable.Semester))
		timetable.Saved = TermFacts{used.Start != 0, used.Weeks != 0, used.Bells.Periods != nil}
	}
	return s.Settle()
}

// Revise returns a copy of a schedule that is settled with what is known by now.
func (t Terms) Revise(s *schedule.Schedule) (*schedule.Schedule, error) {
	timetable := &Timetable{read: s}
	err := t.Open(timetable)
	return timetable.Schedule, err
}

func apply(s *schedule.Schedule, given termfile.Settings, origin schedule.Origin) {
	term := &s.Term
	if given.Start != 0 {
		term.Start, term.Origin.Start = WeekOne(given.Start), origin
	}
	if given.Weeks != 0 {
		term.Weeks, term.Origin.Weeks = given.Weeks, origin
	}
	if given.SundayFirst != nil {
		term.SundayFirst = *given.SundayFirst
	}
	term.Holidays = cmp.Or(given.Holidays, term.Holidays)
	replaceBells(s, given, origin)
}

// applySaved uses saved answers only in place of estimates, and returns those that it used.
func applySaved(s *schedule.Schedule, saved termfile.Settings) (wanted termfile.Settings) {
	if s.Term.Origin.Start == schedule.FromEstimate {
		wanted.Start = saved.Start
	}
	if (s.Term.Weeks == 0 || s.Term.Origin.Weeks == schedule.FromEstimate) && lastsWholeTerm(s) {
		wanted.Weeks = saved.Weeks
	}
	if completes(saved.Bells, s) {
		wanted.Bells, wanted.BellReview = saved.Bells, saved.BellReview
	}
	switches, review := s.Bells.Switches, slices.Clone(s.Review)
	apply(s, wanted, schedule.FromSaved)
	// Switches from any other origin outrank the saved ones.
	if len(switches) > 0 {
		s.Bells.Switches, s.Review = switches, review
	}
	return wanted
}

// lastsWholeTerm reports whether some meeting goes on for as long as the term does.
func lastsWholeTerm(s *schedule.Schedule) bool {
	return slices.ContainsFunc(s.Meetings, func(m schedule.Meeting) bool { return m.OpenEnded() })
}

// applyDays enters the days off and the make-up days in the term's calendar.
func (t Terms) applyDays(term *schedule.Term) {
	days := map[schedule.Date]schedule.Date{}
	for _, given := range []termfile.Settings{t.File, t.Flags} {
		for _, day := range given.Off {
			days[day] = 0
		}
		maps.Copy(days, given.Makeups)
	}
	if len(days) > 0 && term.Calendar == nil {
		term.Calendar = map[schedule.Date]schedule.Date{}
	}
	// When a make-up day is corrected, the day that it used to follow gets its lessons back.
	for day, follows := range days {
		if former := term.Calendar[day]; former != 0 && follows != 0 && term.Calendar[former] == 0 {
			delete(term.Calendar, former)
		}
	}
	maps.Copy(term.Calendar, days)
	for _, follows := range days {
		if _, mapped := term.Calendar[follows]; follows != 0 && !mapped {
			term.Calendar[follows] = 0
		}
	}
}

// Unsure reports whether s has a doubt, or an estimate that one of the formats depends on.
func Unsure(s *schedule.Schedule, formats []export.Format) bool {
	dated, timed := Needs(formats)
	return slices.ContainsFunc(s.Review, func(r schedule.ReviewItem) bool {
		switch r.Code {
		case schedule.CodeTermStart, schedule.CodeTermWeeks:
			return dated
		case schedule.CodeBells, termfile.CodeBellSeason:
			return timed
		}
		return r.Kind == schedule.Doubt
	})
}

// Needs reports whether any of the formats has dates, and whether any has times.
func Needs(formats []export.Format) (dated, timed bool) {
	for _, f := range formats {
		dated, timed = dated || f.Dated, timed || f.Timed
	}
	return dated, timed
}

// StrayDays returns the days in the flags that lie in none of the
// terms, and so are probably mistyped. A run of days off counts as one.
func (t Terms) StrayDays(terms []schedule.Term) (stray []schedule.Date) {
	inTerm := func(day schedule.Date) bool {
		return len(terms) == 0 || slices.ContainsFunc(terms, func(term schedule.Term) bool {
			// The weekend before week 1 may be worked in place of one of its days.
			return day >= term.Start-2 && term.WeekOf(day) <= term.Weeks
		})
	}
	for _, run := range t.Flags.OffRuns() {
		if !slices.ContainsFunc(run, inTerm) {
			stray = append(stray, run[0])
		}
	}
	for day, follows := range t.Flags.Makeups {
		stray = append(stray, slices.DeleteFunc([]schedule.Date{day, follows}, inTerm)...)
	}
	slices.Sort(stray)
	return stray
}

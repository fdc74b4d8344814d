package editor

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"

	"kebiao/internal/pipeline"
	"kebiao/internal/roster"
	"kebiao/internal/termfile"
	"kebiao/schedule"
)

// A TermForm states facts about the term. A field that is left out stays as it is.
type TermForm struct {
	// Start is any day of week 1. CurrentWeek, the week that today is in, outranks it.
	Start       string    `json:"start,omitempty"`
	CurrentWeek string    `json:"currentWeek,omitempty"`
	Weeks       string    `json:"weeks,omitempty"`
	Calendar    *Calendar `json:"calendar,omitempty"`
}

// A Calendar is the days on which the weekly rules do not hold.
type Calendar struct {
	SkipHolidays bool         `json:"skipHolidays"`
	Days         []SpecialDay `json:"days"`
}

// A SpecialDay has no lessons, or those of the day that it Follows. With neither it is still undecided.
type SpecialDay struct {
	Date    string `json:"date"`
	Off     bool   `json:"off"`
	Follows string `json:"follows"`
}

// A TermView is what is known about the term, and how well.
type TermView struct {
	Start schedule.Date `json:"start"`
	Weeks int           `json:"weeks"`
	// CurrentWeek is the week that today is in, or 0 outside the term.
	CurrentWeek int `json:"currentWeek"`
	// LastWeek is past Weeks where lessons are.
	LastWeek int      `json:"lastWeek"`
	Calendar Calendar `json:"calendar"`
	// Estimated marks the facts to ask for, and Recalled those that were given on an earlier occasion.
	Estimated Facts `json:"estimated"`
	Recalled  Facts `json:"recalled"`
}

// Facts marks some of the things that timetables leave out.
type Facts struct {
	Start bool `json:"start"`
	Weeks bool `json:"weeks"`
	Bells bool `json:"bells"`
}

func (t Timetable) estimates() Facts {
	return Facts{t.hasItem(schedule.CodeTermStart), t.hasItem(schedule.CodeTermWeeks), t.hasItem(schedule.CodeBells)}
}

func (t Timetable) termView(x *schedule.Expansion, today schedule.Date) TermView {
	term, origin := t.Term, t.Term.Origin
	v := TermView{Start: term.Start, Weeks: term.Weeks, LastWeek: term.Weeks, Estimated: t.estimates(),
		Recalled: Facts{origin.Start == schedule.FromSaved, origin.Weeks == schedule.FromSaved, origin.Bells == schedule.FromSaved},
		Calendar: Calendar{SkipHolidays: term.Holidays == schedule.MainlandHolidays}}
	if n := len(x.Lessons); n > 0 {
		v.LastWeek = min(max(v.LastWeek, term.WeekOf(x.Lessons[n-1].Date)), lastWeekShown)
	}
	if week := term.WeekOf(today); week >= 1 && week <= v.LastWeek {
		v.CurrentWeek = week
	}
	followed := slices.Collect(maps.Values(term.Calendar))
	for date, follows := range term.Calendar {
		if follows != 0 {
			v.Calendar.Days = append(v.Calendar.Days, SpecialDay{Date: date.String(), Follows: follows.String()})
		} else if !slices.Contains(followed, date) {
			v.Calendar.Days = append(v.Calendar.Days, SpecialDay{Date: date.String(), Off: true})
		}
	}
	for _, date := range t.datesOf(schedule.CodeMakeupDay) {
		v.Calendar.Days = append(v.Calendar.Days, SpecialDay{Date: date.String()})
	}
	slices.SortFunc(v.Calendar.Days, func(a, b SpecialDay) int { return cmp.Compare(a.Date, b.Date) })
	return v
}

// setTerm ranks the form as the command line ranks its flags.
func (t *Timetable) setTerm(f TermForm, today schedule.Date) error {
	terms := pipeline.Terms{Today: today}
	var faults []error
	read := func(field, text string, parse func(string) error) {
		if text != "" {
			faults = append(faults, inField(field, parse(text)))
		}
	}
	read("start", f.Start, func(text string) (err error) { terms.Flags.Start, err = termfile.ParseDate(text); return err })
	read("currentWeek", f.CurrentWeek, func(text string) (err error) { terms.CurrentWeek, err = termfile.ParseWeek(text); return err })
	read("weeks", f.Weeks, func(text string) (err error) { terms.Flags.Weeks, err = termfile.ParseWeek(text); return err })
	if f.Calendar != nil {
		t.Term.Calendar = nil
		faults = append(faults, f.Calendar.enter(&terms.Flags))
	}
	if err := errors.Join(faults...); err != nil {
		return err
	}
	revised, err := terms.Revise(t.Schedule)
	if err != nil {
		return err
	}
	if !roster.OnlyDates(t.Schedule) {
		shiftExceptions(revised, revised.Term.Start-t.Term.Start)
	}
	t.Schedule = revised
	return nil
}

func (c *Calendar) enter(settings *termfile.Settings) error {
	if settings.Holidays = schedule.NoHolidays; c.SkipHolidays {
		settings.Holidays = schedule.MainlandHolidays
	}
	var faults []error
	for i, d := range c.Days {
		if field := "day-" + strconv.Itoa(i); d.Off {
			faults = append(faults, inField(field, settings.AddOff(d.Date)))
		} else if d.Follows != "" {
			faults = append(faults, inField(field, settings.AddMakeup(d.Date, d.Follows)))
		}
	}
	return errors.Join(faults...)
}

// shiftExceptions keeps a change with its teaching week when the start is corrected, since it was made to that week.
func shiftExceptions(s *schedule.Schedule, days schedule.Date) {
	for i := range s.Exceptions {
		e := &s.Exceptions[i]
		if slices.ContainsFunc(s.Meetings, func(m schedule.Meeting) bool { return m.ID == e.Meeting && len(m.Dates) == 0 }) {
			if e.Date += days; e.MoveTo != 0 {
				e.MoveTo += days
			}
		}
	}
}

// Answers returns what the user has stated about the term, to be offered for its other timetables.
func (t Timetable) Answers() (answers termfile.Settings) {
	origin := t.Term.Origin
	if origin.Start == schedule.FromFlag {
		answers.Start = t.Term.Start
	}
	if origin.Weeks == schedule.FromFlag {
		answers.Weeks = t.Term.Weeks
	}
	if origin.Bells == schedule.FromFlag {
		answers.Bells = t.Bells
		answers.Bells.Periods = slices.DeleteFunc(slices.Clone(t.Bells.Periods), func(p schedule.Period) bool { return p.StartEstimated || p.EndEstimated })
	}
	return answers
}

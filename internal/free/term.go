package free

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/internal/pipeline"
	"kebiao/internal/roster"
	"kebiao/schedule"
)

// A member is a person whose lessons are placed in the table.
type member struct {
	*Person
	// schedule is the person's own, with its estimates replaced by what the others know.
	schedule *schedule.Schedule
	// sharesBells is set if the person's periods are the table's.
	sharesBells bool
}

// Semester names the semester that the person's timetable is for.
func (p *Person) Semester() string {
	return cmp.Or(p.Schedule.Meta.Semester, pipeline.NamedSemester(p.Schedule))
}

func usualSemester(people []*Person, near schedule.Date) string {
	var named []string
	for _, p := range people {
		named = append(named, pipeline.NamedSemester(p.Schedule))
	}
	return pipeline.CommonSemester(named, near)
}

// winner returns the choice with the most votes, and of several the greatest.
func winner[T cmp.Ordered](votes map[T]int) (best T) {
	for _, choice := range slices.Sorted(maps.Keys(votes)) {
		if votes[choice] >= votes[best] {
			best = choice
		}
	}
	return best
}

// usualTerm returns the term of most people, among those who have the best evidence for its start.
func usualTerm(people []*Person) schedule.Term {
	evidence := func(s *schedule.Schedule) int {
		switch {
		case roster.KnowsStart(s):
			return 3
		case roster.OnlyDates(s):
			return 2
		case pipeline.NamedSemester(s) != "":
			return 1
		}
		return 0
	}
	best := 0
	for _, p := range people {
		best = max(best, evidence(p.Schedule))
	}
	votes, terms := map[schedule.Date]int{}, map[schedule.Date]schedule.Term{}
	for _, p := range slices.Backward(people) {
		if term := p.Schedule.Term; evidence(p.Schedule) == best {
			// Negated, since of tied starts the earliest leaves no lesson before week 1.
			votes[-term.Start]++
			terms[-term.Start] = term
		}
	}
	term := terms[winner(votes)]
	if best < 3 {
		term.Origin.Start = schedule.FromEstimate
	}
	return term
}

// shareTerm settles the table's term and weeks, and puts everyone's lessons on its calendar.
func (t *Table) shareTerm(during schedule.Weeks) ([]*member, error) {
	t.Term = usualTerm(t.Counted())
	t.Term.Weeks = 0
	var members []*member
	for _, p := range t.Counted() {
		start := t.Term.Start
		if roster.KnowsStart(p.Schedule) {
			start = p.Schedule.Term.Start
		}
		s, err := roster.Restart(p.Schedule, start)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.File, err)
		}
		members = append(members, &member{Person: p, schedule: s})
		last := min(t.Term.WeekOf(s.Term.DateOf(s.Term.Weeks, schedule.Monday)), notation.MaxWeek)
		if last > t.Term.Weeks || last == t.Term.Weeks && s.Term.Origin.Weeks != schedule.FromEstimate {
			t.Term.Weeks, t.Term.Origin.Weeks = last, s.Term.Origin.Weeks
		}
	}
	t.Weeks = notation.WeeksOf(during.In(t.Term.Weeks)...) & notation.WeeksThrough(t.Term.Weeks)
	if t.Weeks == 0 {
		return nil, message.FreeOutsideTerm.With(t.Term.Weeks)
	}
	for _, m := range members {
		// Lessons that name no weeks must not stop at a guessed end while the table goes on.
		if own := &m.schedule.Term; own.Origin.Weeks == schedule.FromEstimate {
			own.Weeks = max(own.Weeks, own.WeekOf(t.Term.DateOf(t.Term.Weeks, schedule.Monday)))
		}
	}
	return members, nil
}

// dropQuietWeeks ends a crowd's table where nearly everyone's lessons have
// ended, unless the user gave the term's length. All would be free in the weeks
// after that, and every time of the week would seem a good one.
func (t *Table) dropQuietWeeks(members []*member) {
	if origin := t.Term.Origin.Weeks; len(members) <= crowd || origin == schedule.FromFlag || origin == schedule.FromTermFile {
		return
	}
	for _, week := range slices.Backward(t.Weeks.List()) {
		idle := slices.DeleteFunc(slices.Clone(members), func(m *member) bool { return m.active.Has(week) })
		if 4*len(idle) > 3*len(members) {
			continue
		}
		if quiet := t.Weeks &^ notation.WeeksThrough(week); quiet != 0 {
			t.Weeks &^= quiet
			t.Notes = append(t.Notes, Note{Code: "quiet-weeks", Text: message.FreeQuietWeeks.With(roster.Weeks(quiet))})
		}
		return
	}
}

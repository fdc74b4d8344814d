package pipeline

import (
	"cmp"
	"maps"
	"slices"

	"kebiao/internal/notation"
	"kebiao/schedule"
)

// SemesterOf returns the key under which answers about a term with this start are saved.
func SemesterOf(s *schedule.Schedule, start schedule.Date) string {
	return s.SemesterKey(start + notation.IntoTerm)
}

// NamedSemester returns the semester that a schedule is known to be for, by its title or its start, or else "".
func NamedSemester(s *schedule.Schedule) string {
	if _, _, end := notation.FindSemester(notation.Fold(s.Meta.Semester)); end == 0 && !hasStart(s) {
		return ""
	}
	return SemesterOf(s, s.Term.Start)
}

// CommonSemester returns the semester that a set of timetables is for, given
// the one that each names, or "" for each that names none.
func CommonSemester(named []string, today schedule.Date) string {
	present := new(schedule.Schedule).SemesterKey(today)
	votes := tally(named)
	unnamed := votes[""]
	delete(votes, "")
	winner := mostVoted(votes, present)
	// One old file among many that name no semester is the odd one. One for the coming semester is not.
	if winner == "" || winner < present && unnamed > 2*votes[winner] {
		return present
	}
	return winner
}

func tally(semesters []string) map[string]int {
	votes := map[string]int{}
	for _, semester := range semesters {
		votes[semester]++
	}
	return votes
}

// mostVoted gives a tie to the favourite, and else to the later semester.
func mostVoted(votes map[string]int, favourite string) (winner string) {
	for _, semester := range slices.Sorted(maps.Keys(votes)) {
		if votes[semester] > votes[winner] || votes[semester] == votes[winner] && winner != favourite {
			winner = semester
		}
	}
	return winner
}

// UsualSemester returns the semester of a start that was given, or else the one that the sources have in common.
func (t Terms) UsualSemester(sources []*Source) string {
	if start := t.givenStart(); start != 0 {
		return SemesterOf(&schedule.Schedule{}, start)
	}
	// A master sheet is one file, and has one vote.
	var named []string
	for _, source := range sources {
		var own []string
		for _, timetable := range source.Timetables {
			own = append(own, cmp.Or(timetable.namedSemester, timetable.assumedSemester))
		}
		slices.Sort(own)
		named = append(named, slices.Compact(own)...)
	}
	return CommonSemester(named, t.Today)
}

// MainGroup returns the timetables that one set of answers serves: those of
// the semester that most were settled in, then the others that name none.
func (t Terms) MainGroup(all []*Timetable) []*Timetable {
	var semesters []string
	for _, timetable := range all {
		semesters = append(semesters, timetable.Semester)
	}
	main := mostVoted(tally(semesters), new(schedule.Schedule).SemesterKey(t.Today))
	var named, unnamed, others []*Timetable
	for _, timetable := range all {
		switch {
		case timetable.Semester == main && timetable.namedSemester != "":
			named = append(named, timetable)
		case timetable.Semester == main:
			unnamed = append(unnamed, timetable)
		case timetable.namedSemester == "":
			others = append(others, timetable)
		}
	}
	return slices.Concat(named, unnamed, others)
}

// AssumeSemester makes a timetable that names no semester take the answers for this one, once it is opened anew.
func (t *Timetable) AssumeSemester(semester string) {
	if t.namedSemester == "" {
		t.assumedSemester = semester
	}
}

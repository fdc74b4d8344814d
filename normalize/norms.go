package normalize

import (
	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/lexicon"
	"strings"
)

// norms are what most lessons of a part have, so that one without it stands out.
type norms struct {
	named, weeks, rooms, teachers, codes bool
	// noTeachers is set where hardly any lesson has one.
	noTeachers bool
	// abbreviates is set where many names have one character.
	abbreviates bool
	// peopleAsNames is set where most names are those of people, as in a rota.
	peopleAsNames bool
	// peopleInRooms is set where the lessons have no teachers, and their rooms begin with several different names.
	peopleInRooms bool
	// codeShapes holds the shapes of the codes that stand beside a room, and so are surely none.
	codeShapes map[string]bool
	// names counts the lessons of each name.
	names map[string]int
}

func (p *part) norms() norms {
	names, codeShapes, lessons := map[string]int{}, map[string]bool{}, 0
	for _, e := range p.Entries {
		for i := range e.Lessons {
			names[e.Lessons[i].Name]++
			if lessons++; e.Lessons[i].Room != "" && e.Lessons[i].Code != "" {
				codeShapes[shapeOf(e.Lessons[i].Code)] = true
			}
		}
	}
	share := func(has func(*cell.Lesson) bool) float64 {
		n := 0
		for _, e := range p.Entries {
			for i := range e.Lessons {
				if has(&e.Lessons[i]) {
					n++
				}
			}
		}
		return float64(n) / float64(max(lessons, 1))
	}
	teachers, surnames := share(func(l *cell.Lesson) bool { return l.Teachers != nil }), map[string]bool{}
	peopleInRooms := teachers == 0 && share(func(l *cell.Lesson) bool {
		name := lexicon.LeadingPerson(l.Room)
		if name != "" {
			surnames[name[:len("王")]] = true
		}
		return name != ""
	}) >= 0.7
	return norms{
		named:       5*names[""] < lessons,
		weeks:       share(func(l *cell.Lesson) bool { return l.Weeks.List != nil }) >= 0.7,
		rooms:       share(func(l *cell.Lesson) bool { return l.Room != "" }) >= 0.5,
		codes:       share(func(l *cell.Lesson) bool { return l.Code != "" }) >= 0.5,
		abbreviates: share(func(l *cell.Lesson) bool { return len(l.Name) == len("语") }) >= 0.5,
		peopleAsNames: teachers == 0 && share(func(l *cell.Lesson) bool {
			return !l.NameLabelled && len(l.Name) > len("王") && lexicon.AsPerson(l.Name) >= lexicon.Likely && lexicon.AsCourse(l.Name) < lexicon.Likely
		}) >= 0.7,
		teachers: teachers >= 0.5, noTeachers: teachers <= 0.25, peopleInRooms: peopleInRooms && len(surnames) > 2, names: names, codeShapes: codeShapes,
	}
}

// shapeOf reduces a code to its digits' places, after any letters: MATH1001.06 and CS1002.01 are both 0000.00.
func shapeOf(code string) string {
	return strings.Map(func(r rune) rune {
		if notation.IsDigit(r) {
			return '0'
		}
		return r
	}, strings.TrimLeftFunc(code, notation.IsLatin))
}

package normalize

// norms are what most lessons of a part have, so that one without it stands out.
type norms struct {
	named, weeks, rooms, teachers, codes bool
	// noTeachers is set where hardly any lesson has one.
	noTeachers bool
	// abbreviates is set where many names have one character.
	abbreviates bool
	// names counts the lessons of each name.
	names map[string]int
}

func (p *part) norms() norms {
	lessons, weeks, rooms, teachers, codes, short, names := 0, 0, 0, 0, 0, 0, map[string]int{}
	for _, e := range p.Entries {
		for _, l := range e.Lessons {
			lessons++
			names[l.Name]++
			if l.Teachers != nil {
				teachers++
			}
			if l.Weeks.List != nil {
				weeks++
			}
			if l.Room != "" {
				rooms++
			}
			if l.Code != "" {
				codes++
			}
			if len(l.Name) == len("语") {
				short++
			}
		}
	}
	return norms{named: 5*names[""] < lessons, weeks: 10*weeks >= 7*lessons, rooms: 2*rooms >= lessons, teachers: 2*teachers >= lessons,
		noTeachers: 4*teachers <= lessons, codes: 2*codes >= lessons, abbreviates: 2*short >= lessons, names: names}
}

package pipeline

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/notation"
)

// Name returns what the timetable is called: its label, or else its owner, who may be unknown.
func (t *Timetable) Name() string {
	if t.Label != "" {
		return t.Label
	}
	return t.owner.name()
}

// namesOf lists what the timetables are called.
func namesOf(timetables []*Timetable) message.List {
	var names message.List
	for _, t := range timetables {
		if name := t.Name(); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// Keep drops all timetables but those of the owners. Each must name just one
// owner, in full or in part, or else a file; the error lists the candidates.
func Keep(sources []*Source, owners []string) error {
	kept := map[*Timetable]bool{}
	for _, owner := range owners {
		found, inputs := find(sources, owner)
		names, all := namesOf(found), namesOf(TimetablesOf(sources))
		switch {
		// One owner may have a timetable in each of several inputs.
		case len(found) > 0 && len(found) == inputs && (inputs == 1 || len(names) == inputs && len(slices.Compact(slices.Clone(names))) == 1):
		case len(found) > 0:
			return message.OwnerAmbiguous.With(owner, candidates(sources, found))
		case len(all) == 0:
			return message.OwnerUnnamed.With(owner)
		default:
			return message.OwnerNotFound.With(owner, all)
		}
		for _, t := range found {
			kept[t] = true
		}
	}
	for _, s := range sources {
		s.Timetables = slices.DeleteFunc(s.Timetables, func(t *Timetable) bool { return len(owners) > 0 && !kept[t] })
	}
	return nil
}

// candidates names the timetables, by their files where they name no owner.
func candidates(sources []*Source, found []*Timetable) (names message.List) {
	for _, s := range sources {
		for _, t := range s.Timetables {
			if slices.Contains(found, t) {
				names = append(names, cmp.Or(t.Name(), s.Stem))
			}
		}
	}
	return names
}

// KeepForMerging applies [Keep] to the sources that hold the timetables of several owners, and leaves the others whole.
func KeepForMerging(sources []*Source, owners []string) error {
	shared := slices.DeleteFunc(slices.Clone(sources), func(s *Source) bool {
		var names []string
		for _, t := range s.Timetables {
			names = appendNew(names, t.owner.name())
		}
		return len(names) <= 1
	})
	if len(shared) == 0 {
		return Keep(sources, owners)
	}
	if len(owners) == 0 {
		return message.MergeWhich.With(namesOf(shared[0].Timetables))
	}
	return Keep(shared, owners)
}

// find returns the timetables that match most closely, and the number of sources that hold them.
func find(sources []*Source, owner string) (found []*Timetable, inputs int) {
	want := notation.NameKey(owner)
	if want == "" {
		return nil, 0
	}
	spellings := func(_ *Source, t *Timetable) []string {
		return []string{t.Label, t.owner.person, t.owner.class, t.owner.grade + t.owner.class}
	}
	fileName := func(s *Source, t *Timetable) []string {
		if t.Label != "" || len(sources) == 1 {
			return nil
		}
		return []string{s.Stem}
	}
	equals := func(name string) bool { return notation.NameKey(name) == want }
	holds := func(name string) bool { return holdsWord(notation.NameKey(name), want) }
	for _, try := range []struct {
		names func(*Source, *Timetable) []string
		fits  func(string) bool
	}{{spellings, equals}, {fileName, equals}, {spellings, holds}, {fileName, holds}} {
		for _, s := range sources {
			before := len(found)
			for _, t := range s.Timetables {
				if slices.ContainsFunc(try.names(s, t), try.fits) {
					found = append(found, t)
				}
			}
			inputs += min(len(found)-before, 1)
		}
		if len(found) > 0 {
			break
		}
	}
	return found, inputs
}

// holdsWord is strings.Contains without cutting a number, so that 1班 is not found in 11班.
func holdsWord(name, part string) bool {
	cuts := func(at int) bool {
		return at > 0 && at < len(name) && notation.IsDigit(rune(name[at-1])) && notation.IsDigit(rune(name[at]))
	}
	for at := range name {
		if strings.HasPrefix(name[at:], part) && !cuts(at) && !cuts(at+len(part)) {
			return true
		}
	}
	return false
}

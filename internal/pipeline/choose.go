package pipeline

import (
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
	return t.read.Meta.Whose()
}

// Names lists what the timetables are called.
func Names(timetables []*Timetable) message.List {
	var names message.List
	for _, t := range timetables {
		if name := t.Name(); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// Keep drops all timetables but those of the owners. Each owner must name just
// one, in full or in part; the error lists the candidates.
func (s *Source) Keep(owners []string) error {
	var kept []*Timetable
	for _, owner := range owners {
		switch found := s.find(owner); {
		case len(found) == 1:
			kept = append(kept, found[0])
		case len(found) > 1:
			return message.OwnerAmbiguous.With(owner, Names(found))
		case len(Names(s.Timetables)) == 0:
			return message.OwnerUnnamed.With(owner)
		default:
			return message.OwnerNotFound.With(owner, Names(s.Timetables))
		}
	}
	if len(owners) > 0 {
		s.Timetables = slices.DeleteFunc(s.Timetables, func(t *Timetable) bool { return !slices.Contains(kept, t) })
	}
	return nil
}

// find returns the timetables that match most closely.
func (s *Source) find(owner string) []*Timetable {
	want := plainName(owner)
	if want == "" {
		return nil
	}
	spellings := func(t *Timetable) []string {
		m := t.read.Meta
		return []string{plainName(t.Label), plainName(m.Owner), plainName(m.Class), plainName(m.Grade + m.Class)}
	}
	for _, matches := range []func(*Timetable) bool{
		func(t *Timetable) bool { return slices.Contains(spellings(t), want) },
		func(t *Timetable) bool {
			return slices.ContainsFunc(spellings(t), func(name string) bool { return holdsWord(name, want) })
		},
	} {
		found := slices.DeleteFunc(slices.Clone(s.Timetables), func(t *Timetable) bool { return !matches(t) })
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// plainName drops the differences that do not change a name: width, case, spaces and brackets.
func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" ()[]", r) {
			return -1
		}
		return r
	}, strings.ToLower(string(notation.Fold(name))))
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

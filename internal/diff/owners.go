package diff

import (
	"slices"

	"kebiao/internal/message"
	"kebiao/internal/roster"
)

// A Report is what changed between two sets of timetables.
type Report struct {
	// Timetables are those that both sets have.
	Timetables []Comparison
	// OnlyOld and OnlyNew name the others.
	OnlyOld, OnlyNew []string
}

// Same reports whether nothing changed.
func (r Report) Same() bool {
	return len(r.OnlyOld)+len(r.OnlyNew) == 0 && !slices.ContainsFunc(r.Timetables, func(c Comparison) bool { return len(c.Changes) > 0 })
}

type named struct {
	*roster.Entry
	name string
}

func withNames(entries []roster.Entry) (list []named) {
	for i, name := range roster.Names(entries) {
		list = append(list, named{&entries[i], name})
	}
	return list
}

// Compare pairs timetables by their owners and compares each pair. Two lone
// timetables are a pair whatever they are called, and a lone one is looked for
// among many. Entries that failed are passed over, with their partners.
func Compare(before, after []roster.Entry) (r Report, err error) {
	olds, news := withNames(before), withNames(after)
	pairs, removed, added := pairUp(olds, news,
		func(a, b named) bool { return sameName(a.name, b.name) },
		func(a, b named) bool { return owner(a) != "" && owner(a) == owner(b) },
		func(a, b named) bool {
			return a.Label == "" && b.Label == "" && a.Base() == b.Base() && (owner(a) == "" || owner(b) == "")
		},
		func(named, named) bool { return len(olds) == 1 && len(news) == 1 })
	if len(pairs) == 0 {
		return r, message.DiffNoPair.With(namesOf(olds), namesOf(news))
	}
	slices.SortStableFunc(pairs, func(a, b [2]named) int { return slices.Index(news, a[1]) - slices.Index(news, b[1]) })
	for _, p := range pairs {
		if p[0].Schedule == nil || p[1].Schedule == nil {
			continue
		}
		result, err := Timetables(*p[0].Entry, *p[1].Entry)
		if err != nil {
			return r, err
		}
		result.Name = p[1].name
		r.Timetables = append(r.Timetables, result)
	}
	// One class's own file says nothing of the other classes in a master sheet.
	if len(before) > 1 && len(after) > 1 {
		failed := func(n named) bool { return n.Schedule == nil }
		r.OnlyOld, r.OnlyNew = namesOf(slices.DeleteFunc(removed, failed)), namesOf(slices.DeleteFunc(added, failed))
	}
	return r, nil
}

// owner returns the key of the printed owner, which is empty if there is none.
func owner(n named) string {
	if n.Schedule == nil {
		return ""
	}
	return nameKey(n.Schedule.Meta.Whose())
}

func namesOf(list []named) (names message.List) {
	for _, n := range list {
		names = append(names, n.name)
	}
	return names
}

package entity

import (
	"slices"

	"kebiao/internal/message"
)

// Find returns the entity of a type with this ID or else, if it alone has it, this whole title.
func Find[T Entity](b *Book, reference string) (found T, fault *Fault) {
	if e, ok := Get[T](b, reference); ok {
		return e, nil
	}
	titled := slices.DeleteFunc(All[T](b), func(e T) bool { return e.Base().Title != reference })
	return Only(titled, reference)
}

// Only returns the one entity that a reference matched, and else a fault with the candidates.
func Only[T Entity](matches []T, reference string) (found T, fault *Fault) {
	switch len(matches) {
	case 0:
		return found, Faulty("", message.NoSuchEntity.With(reference))
	case 1:
		return matches[0], nil
	}
	fault = &Fault{}
	var names message.List
	for _, e := range matches {
		c := e.Base()
		fault.Candidates = append(fault.Candidates, Candidate{ID: c.ID, Kind: c.Kind, Title: c.Title, TermID: TermIDOf(e), Enabled: c.Enabled})
		names = append(names, c.Title+" ("+c.ID+")")
	}
	fault.Reason = message.AmbiguousTitle.With(reference, names)
	return found, fault
}

// referred returns the entity whose ID a field holds.
func referred[T Entity](b *Book, field, id string) (T, *Fault) {
	e, ok := Get[T](b, id)
	switch {
	case id == "":
		return e, Missing(field)
	case !ok:
		return e, Faulty(field, message.NoSuchID.With(id))
	}
	return e, nil
}

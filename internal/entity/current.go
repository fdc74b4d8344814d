package entity

import (
	"cmp"
	"slices"
	"time"

	"kebiao/schedule"
)

// TermOn returns the enabled term that a day lies in, the chosen one before others, or nil.
func (b *Book) TermOn(day schedule.Date) (found *Term) {
	for _, t := range All[*Term](b) {
		if t.Enabled && t.Contains(day) && (found == nil || t.ID == b.Chosen) {
			found = t
		}
	}
	return found
}

// CurrentTerm returns the term that a command means where none is named: the
// chosen one, else today's, else the nearest. It is nil if none is enabled.
func (b *Book) CurrentTerm(today schedule.Date) *Term {
	if t, ok := Get[*Term](b, b.Chosen); ok && t.Enabled {
		return t
	}
	terms := slices.DeleteFunc(All[*Term](b), func(t *Term) bool { return !t.Enabled })
	if len(terms) == 0 {
		return nil
	}
	distance := func(t *Term) schedule.Date { return max(t.First()-today, today-t.EndDate, 0) }
	return slices.MinFunc(terms, func(a, b *Term) int { return cmp.Compare(distance(a), distance(b)) })
}

// Zone returns that of the term which is current on a day, or else China's.
func (b *Book) Zone(today schedule.Date) *time.Location {
	return cmp.Or(b.CurrentTerm(today), NewTerm()).Zone()
}

// Choose makes a term the current one. It returns the terms that it disabled
// because they overlap, as a classmate's timetable would.
func (b *Book) Choose(id string) (disabled []*Term) {
	chosen, _ := Get[*Term](b, id)
	b.Chosen = id
	for _, t := range All[*Term](b) {
		if wanted := t == chosen || t.Enabled && !t.rivals(chosen); wanted != t.Enabled {
			t = Copy(t)
			t.Enabled = wanted
			b.Put(t)
			if !wanted {
				disabled = append(disabled, t)
			}
		}
	}
	return disabled
}

// rivals reports whether two terms share more than half of the shorter. An
// estimated length may reach a little into the term that follows.
func (t *Term) rivals(other *Term) bool {
	shared := min(t.EndDate, other.EndDate) - max(t.First(), other.First())
	return 2*shared >= min(t.EndDate-t.First(), other.EndDate-other.First())
}

package agenda

import (
	"cmp"
	"crypto/rand"
	"slices"
	"strings"

	"kebiao/internal/entity"
)

// identify gives the edition's entities and rules the IDs of the saved ones that they are.
func (d *Draft) identify(next *edition, base edition, readTermID string) {
	renamed, claimed := map[string]string{readTermID: next.TermID}, map[string]bool{}
	courses := slices.DeleteFunc(entity.All[*entity.Course](d.Book), func(c *entity.Course) bool { return c.TermID != next.TermID })
	identifyAll(d, next.Courses, renamed, claimed, func(read *entity.Course) []*entity.Course {
		return slices.Concat(matches(courses, func(c *entity.Course) bool { return c.ID == read.ID }),
			matches(base.Courses, func(c *entity.Course) bool { return c.Title == read.Title }),
			matches(courses, func(c *entity.Course) bool { return c.Title == read.Title }))
	})
	events := entity.All[*entity.Event](d.Book)
	// Those that kept their day are matched first, so that one of two exams with one title can move.
	moved := slices.DeleteFunc(slices.Clone(next.Events), func(read *entity.Event) bool {
		same := matches(slices.Concat(base.Events, events), func(e *entity.Event) bool {
			return !claimed[e.ID] && (e.ID == read.ID || e.Title == read.Title && e.Day(d.Book) == read.Day(d.Book))
		})
		if len(same) > 0 {
			read.ID, claimed[same[0].ID] = same[0].ID, true
		}
		return len(same) > 0
	})
	identifyAll(d, moved, renamed, claimed, func(read *entity.Event) []*entity.Event {
		return append(matches(base.Events, func(e *entity.Event) bool { return e.Title == read.Title }), d.earlierDates(read)...)
	})
	for _, c := range next.Courses {
		entity.Repoint(c, renamed)
		if saved, ok := entity.Get[*entity.Course](d.Book, c.ID); ok {
			term, _ := entity.Get[*entity.Term](d.Book, next.TermID)
			identifyRules(term, c, withID(base.Courses, c.ID), saved)
		}
	}
	for _, e := range next.Exceptions {
		entity.Repoint(e, renamed)
	}
	for _, e := range next.Events {
		entity.Repoint(e, renamed)
	}
}

func matches[T any](list []T, is func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(e T) bool { return !is(e) })
}

// identifyAll gives each entity the ID of its first candidate that no other has
// claimed. One with none keeps its own, unless something else is saved under that.
func identifyAll[T entity.Entity](d *Draft, all []T, renamed map[string]string, claimed map[string]bool, candidates func(T) []T) {
	for _, e := range all {
		read := e.Base().ID
		if free := matches(candidates(e), func(c T) bool { return !claimed[c.Base().ID] }); len(free) > 0 {
			e.Base().ID = free[0].Base().ID
		} else if _, taken := entity.Get[entity.Entity](d.Book, read); taken || claimed[read] {
			e.Base().ID = entity.NewID(e.Base().Kind)
		}
		renamed[read], claimed[e.Base().ID] = e.Base().ID, true
	}
}

// identifyRules gives the rules that were read the IDs of those that they continue.
// A file derives an ID from the day and the periods, which the halves of a
// term may share, so it takes the weeks to tell which rule is which.
func identifyRules(term *entity.Term, read, base, saved *entity.Course) {
	base = cmp.Or(base, &entity.Course{})
	ids := make([]string, len(read.Rules))
	claim := func(candidates []entity.Rule, continues func(r, old *entity.Rule) bool) {
		for i := range read.Rules {
			for j := range candidates {
				if old := &candidates[j]; ids[i] == "" && continues(&read.Rules[i], old) && !slices.Contains(ids, old.ID) {
					ids[i] = old.ID
				}
			}
		}
	}
	sameTime := func(r, old *entity.Rule) bool { return r.Label() == old.Label() && r.Group == old.Group }
	sameWeeks := func(r, old *entity.Rule) bool {
		return sameTime(r, old) && slices.Equal(r.WeeksIn(term), old.WeeksIn(term))
	}
	overlaps := func(r, old *entity.Rule) bool {
		return sameTime(r, old) && slices.ContainsFunc(r.WeeksIn(term), func(week int) bool { return slices.Contains(old.WeeksIn(term), week) })
	}
	sameID := func(r, old *entity.Rule) bool { return r.ID == old.ID }
	movedByHand := func(r, old *entity.Rule) bool { return sameID(r, old) && !sameTime(r, old) }
	unchanged := func(r, old *entity.Rule) bool { return sameID(r, old) && sameWeeks(r, old) }

	for _, continues := range []func(r, old *entity.Rule) bool{movedByHand, unchanged, sameWeeks, overlaps, sameTime} {
		claim(base.Rules, continues)
	}
	others := matches(saved.Rules, func(r entity.Rule) bool { return base.RuleIndex(r.ID) < 0 })
	for _, continues := range []func(r, old *entity.Rule) bool{movedByHand, unchanged, sameWeeks, overlaps} {
		claim(others, continues)
	}
	for i := range read.Rules {
		r := &read.Rules[i]
		inUse := saved.RuleIndex(r.ID) >= 0 || base.RuleIndex(r.ID) >= 0
		if ids[i] == "" && inUse {
			ids[i] = strings.ToLower(rand.Text())
		}
		r.ID = cmp.Or(ids[i], r.ID)
	}
}

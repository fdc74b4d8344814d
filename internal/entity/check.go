package entity

import (
	"cmp"
	"slices"

	"kebiao/internal/message"
)

// Check finds the first fault among the entities that were put and those that
// depend on one that was put or deleted. It warns of what is valid but
// probably not meant.
func (b *Book) Check() (warnings []message.Localized, fault *Fault) {
	all := All[Entity](b)
	// What others refer to is checked first, so that they can rely on it.
	kinds := Kind("").Values()
	slices.SortStableFunc(all, func(x, y Entity) int {
		return cmp.Compare(slices.Index(kinds, string(x.Base().Kind)), slices.Index(kinds, string(y.Base().Kind)))
	})
	affected := map[string]bool{}
	for _, e := range all {
		changed := b.changedFor(e)
		if changed == "" {
			continue
		}
		if fault := cmp.Or(b.checkKind(e), e.Base().checkCommon(), e.check(b)); fault != nil {
			fault.Entity, fault.Changed = e, changed
			return nil, fault
		}
		if course, ok := e.(*Course); ok {
			warnings = append(warnings, b.weeksPastTerm(course)...)
		} else if exception, ok := e.(*Exception); ok {
			affected[exception.parents(b)[1]] = true
		}
	}
	for _, term := range All[*Term](b) {
		if affected[term.ID] && fault == nil {
			var idle []message.Localized
			idle, fault = b.checkIdleExceptions(term)
			warnings = append(warnings, idle...)
		}
	}
	return warnings, cmp.Or(fault, b.checkSources(all))
}

// changedFor returns the ID of the entity or of a parent of it, if one of them was touched.
func (b *Book) changedFor(e Entity) string {
	for _, id := range append([]string{e.Base().ID}, e.parents(b)...) {
		if _, touched := b.touched[id]; touched {
			return id
		}
	}
	return ""
}

func (b *Book) checkKind(e Entity) *Fault {
	if before := b.touched[e.Base().ID]; before != nil && before.Base().Kind != e.Base().Kind {
		return Faulty("id", message.IDOfOtherKind.With(e.Base().ID, before.Base().Kind))
	}
	return nil
}

func (b *Book) checkSources(all []Entity) *Fault {
	owners := map[Source]Entity{}
	for _, e := range all {
		source := e.Base().Source
		if other := owners[source]; other != nil && source != (Source{}) {
			if _, touched := b.touched[e.Base().ID]; !touched {
				e, other = other, e
			}
			return &Fault{Entity: e, Changed: e.Base().ID, Field: "source", Reason: message.SourceTaken.With(other.Base().ID)}
		}
		owners[source] = e
	}
	return nil
}

func (b *Book) weeksPastTerm(c *Course) (warnings []message.Localized) {
	term, _ := Get[*Term](b, c.TermID)
	last := term.Weeks().Weeks
	if slices.ContainsFunc(c.Rules, func(r Rule) bool { return len(r.Weeks) > 0 && slices.Max(r.Weeks) > last }) {
		return []message.Localized{message.WeeksPastTerm.With(c.Title, last)}
	}
	return nil
}

// checkIdleExceptions refuses an exception that was just written, or whose
// rules were, and finds no lesson. One that a change of the term leaves idle
// is only a warning, or a day off could not be entered over a change of room.
func (b *Book) checkIdleExceptions(term *Term) (warnings []message.Localized, fault *Fault) {
	idle, err := b.IdleExceptions(term)
	if err != nil {
		return nil, &Fault{Entity: term, Changed: term.ID, Reason: message.CannotExpand.With(err)}
	}
	for _, e := range idle {
		course, _ := Get[*Course](b, e.CourseID)
		_, written := b.touched[e.ID]
		before, _ := b.touched[course.ID].(*Course)
		if written || before != nil && !slices.EqualFunc(before.Rules, course.Rules, sameDays) {
			return nil, &Fault{Entity: e, Changed: b.changedFor(e), Field: "originalDate", Reason: message.NoLessonThen.With(course.Title, e.RuleIndex, e.OriginalDate)}
		}
		warnings = append(warnings, message.ExceptionIdle.With(course.Title, e.OriginalDate))
	}
	return warnings, nil
}

func sameDays(a, b Rule) bool {
	return a.Weekday == b.Weekday && a.Repeat == b.Repeat && a.FromWeek == b.FromWeek && slices.Equal(a.Weeks, b.Weeks) && slices.Equal(a.Dates, b.Dates)
}

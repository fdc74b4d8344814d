package entity

import (
	"cmp"
	"encoding/json"
	"slices"

	"kebiao/internal/message"
)

// Check finds the first fault among the entities that were put and those that
// depend on one that was put or deleted. It warns of what is valid but
// probably not meant.
func (b *Book) Check() ([]message.Localized, *Fault) {
	if b.checked == nil {
		warnings, fault := b.check()
		b.checked = &verdict{warnings, fault}
	}
	return b.checked.warnings, b.checked.fault
}

type verdict struct {
	warnings []message.Localized
	fault    *Fault
}

func (b *Book) check() (warnings []message.Localized, fault *Fault) {
	all := All[Entity](b)
	// What others refer to is checked first, so that they can rely on it.
	kinds := Kind("").Values()
	slices.SortStableFunc(all, func(x, y Entity) int {
		return cmp.Compare(slices.Index(kinds, string(x.Base().Kind)), slices.Index(kinds, string(y.Base().Kind)))
	})
	if fault := cmp.Or(b.checkSize(), b.CheckReadable()); fault != nil {
		return nil, fault
	}
	affected := map[string]bool{}
	for _, e := range all {
		if !slices.ContainsFunc(b.Lineage(e), b.isTouched) {
			continue
		}
		if fault := cmp.Or(b.checkKind(e), e.Base().checkCommon(), e.check(b)); fault != nil {
			fault.Entity = e
			return nil, fault
		}
		switch e := e.(type) {
		case *Course:
			warnings = append(warnings, b.weeksPastTerm(e)...)
		case *Exception:
			term := b.termOfException(e)
			affected[term.ID] = true
			warnings = append(warnings, b.movedFarAway(e, term)...)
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

// Lineage returns the ID of an entity, and then those of all whose change may make it invalid.
func (b *Book) Lineage(e Entity) []string { return append([]string{e.Base().ID}, e.parents(b)...) }

func (b *Book) isTouched(id string) bool {
	_, touched := b.touched[id]
	return touched
}

// CheckReadable refuses a value that was worked out, such as a date past the
// year 2199, and could be written but never read: the book would not load again.
func (b *Book) CheckReadable() *Fault {
	for _, edit := range b.Edits() {
		e := edit.After
		if e == nil || e == edit.Before {
			continue
		}
		if err := json.Unmarshal(encode(e), New(e.Base().Kind)); err != nil {
			_, fault := FieldsOf(e).Decode()
			fault = cmp.Or(fault, Faulty("", message.About.With(e.Base().Kind, err)))
			fault.Entity = e
			return fault
		}
	}
	return nil
}

// maxTermRules keeps the lessons that a query expands within memory.
const maxTermRules = 10000

func (b *Book) checkSize() *Fault {
	rules := map[string]int{}
	// Those that were written are counted last, so that one of them is at fault.
	for _, written := range []bool{false, true} {
		for _, c := range All[*Course](b) {
			if b.isTouched(c.ID) != written {
				continue
			}
			rules[c.TermID] += len(c.Rules)
			if written && rules[c.TermID] > maxTermRules {
				return &Fault{Entity: c, Field: "rules", Reason: message.TermTooLarge.With(maxTermRules)}
			}
		}
	}
	return nil
}

func (b *Book) termOfException(e *Exception) *Term {
	course, _ := Get[*Course](b, e.CourseID)
	term, _ := Get[*Term](b, course.TermID)
	return term
}

// movedFarAway catches a mistyped year.
func (b *Book) movedFarAway(e *Exception, term *Term) []message.Localized {
	day, _ := e.Time(term.Zone())
	if day == 0 || term.isNear(day) || !e.Enabled || !b.isTouched(e.ID) {
		return nil
	}
	return []message.Localized{message.About.With(e.Title, message.OutsideTerm.With(day, term.First(), term.EndDate))}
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
			if !b.isTouched(e.Base().ID) {
				e, other = other, e
			}
			return &Fault{Entity: e, Field: "source", Reason: message.SourceTaken.With(other.Base().ID)}
		}
		owners[source] = e
	}
	return nil
}

func (b *Book) weeksPastTerm(c *Course) (warnings []message.Localized) {
	term, _ := Get[*Term](b, c.TermID)
	if c.Outlasts(term) {
		return []message.Localized{message.WeeksPastTerm.With(c.Title, term.Weeks().Weeks)}
	}
	return nil
}

// checkIdleExceptions refuses an exception that was just written, or whose
// rules were, and finds no lesson. One that a change of the term leaves idle
// is only a warning, or a day off could not be entered over a change of room.
func (b *Book) checkIdleExceptions(term *Term) (warnings []message.Localized, fault *Fault) {
	idle, err := b.IdleExceptions(term)
	if err != nil {
		return nil, &Fault{Entity: term, Reason: message.CannotExpand.With(err)}
	}
	for _, e := range idle {
		course, _ := Get[*Course](b, e.CourseID)
		_, written := b.touched[e.ID]
		before, _ := b.touched[course.ID].(*Course)
		if written || before != nil && !slices.EqualFunc(before.Rules, course.Rules, sameDays) {
			return nil, &Fault{Entity: e, Field: "originalDate", Reason: message.NoLessonThen.With(course.Title, e.RuleIndex, e.OriginalDate)}
		}
		warnings = append(warnings, message.ExceptionIdle.With(course.Title, e.OriginalDate))
	}
	return warnings, nil
}

func sameDays(a, b Rule) bool {
	return a.Weekday == b.Weekday && a.Repeat == b.Repeat && a.FromWeek == b.FromWeek && slices.Equal(a.Weeks, b.Weeks) && slices.Equal(a.Dates, b.Dates)
}

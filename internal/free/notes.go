package free

import (
	"slices"

	"kebiao/internal/message"
	"kebiao/internal/roster"
	"kebiao/schedule"
)

// A Note is something that a reader of the table should know.
type Note struct {
	// Code is a stable name for scripts.
	Code string
	Text message.Localized
	// Estimate is set if a wrong guess could show someone as free who is not.
	Estimate bool
}

// maxNamed bounds the names in a note.
const maxNamed = 5

func (t *Table) noteAssumptions(members []*member) {
	note := func(code string, estimate bool, text message.Localized) {
		t.Notes = append(t.Notes, Note{code, text, estimate})
	}
	// about makes a note that names the members of whom something holds, if there are any.
	about := func(code string, estimate bool, text message.Text, holds func(*member) bool) {
		var names message.List
		for _, m := range members {
			if holds(m) {
				names = append(names, m.Name)
			}
		}
		if len(names) > maxNamed {
			note(code, estimate, text.With(message.FreeAndOthers.With(names[:maxNamed], len(names))))
		} else if len(names) > 0 {
			note(code, estimate, text.With(names))
		}
	}
	byClock := slices.ContainsFunc(members, (*member).goesByClock)
	if slices.ContainsFunc(t.Periods, func(p Period) bool { return p.Estimated }) {
		text := message.FreeBellsEstimated
		if byClock {
			text = message.FreeBellsMatter
		}
		note(schedule.CodeBells, byClock, text)
	}
	about("other-bells", false, message.FreeOtherBells, func(m *member) bool { return !m.sharesBells })
	if slices.ContainsFunc(members, func(m *member) bool { return len(printed(m.schedule.Bells)) > 0 }) {
		about("borrowed-bells", byClock, message.FreeBorrowedBells, func(m *member) bool {
			return m.schedule.Term.Origin.Bells == schedule.FromEstimate && len(m.schedule.Bells.Periods) > 0
		})
	}
	if slices.ContainsFunc(members, func(m *member) bool { return m.sharesBells && len(m.schedule.Bells.Switches) > 0 }) {
		note("bell-switches", false, message.FreeBellSwitches)
	}
	about("other-start", false, message.FreeOtherStart, func(m *member) bool { return m.schedule.Term.Start != t.Term.Start })
	if t.Term.Origin.Start == schedule.FromEstimate && slices.ContainsFunc(members, (*member).goesByDate) {
		note(schedule.CodeTermStart, true, message.FreeStartMatters.With(t.Term.Start))
	}
	if t.Term.Origin.Weeks == schedule.FromEstimate {
		note(schedule.CodeTermWeeks, false, message.ReviewWeeks.With(t.Term.Weeks))
	}
	about("practice", false, message.FreePractice, func(m *member) bool {
		return slices.ContainsFunc(m.schedule.Unscheduled, fillsWeeks)
	})
	about("unscheduled", false, message.FreeUnscheduled, func(m *member) bool {
		return slices.ContainsFunc(m.schedule.Unscheduled, func(u schedule.Unscheduled) bool { return !fillsWeeks(u) })
	})
	about("trusted", false, message.FreeTrusted, func(m *member) bool { return m.Standing == Counted && len(m.Doubts) > 0 })
	for _, p := range t.People {
		if p.Standing == Duplicate {
			note(string(Duplicate), false, message.FreeDuplicate.With(p.Base(), p.SameAs.Base(), p.Name))
		}
	}
}

func fillsWeeks(u schedule.Unscheduled) bool { return u.WholeWeeks && len(u.Weeks.List) > 0 }

// goesByClock reports whether any of the member's lessons is placed by its time rather than its periods.
func (m *member) goesByClock() bool {
	return !m.sharesBells || slices.ContainsFunc(m.schedule.Meetings, func(l schedule.Meeting) bool { return l.Time != schedule.Span{} })
}

// goesByDate reports whether the start of term decides the week of anything that the member has.
func (m *member) goesByDate() bool {
	s := m.schedule
	return roster.OnlyDates(m.Schedule) || len(s.Events)+len(s.Exceptions) > 0 ||
		slices.ContainsFunc(s.Meetings, func(l schedule.Meeting) bool { return len(l.Dates) > 0 })
}

package cell

import (
	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// Fields says which kinds of field a text has.
type Fields struct {
	Day, Date, Weeks, Words bool
	// Timed is set by periods or a clock time, and Slot also by 上午 or 下午.
	Timed, Slot bool
	// Course is set by a word that is labelled as a course or looks like one.
	Course bool
	// Leads is set where the text begins with a word and a colon, and that word is no label, room or person.
	Leads bool
}

// SaysWhen reports whether the text has a weekday, a time of day or weeks.
func (m Fields) SaysWhen() bool { return m.Day || m.Slot || m.Weeks }

// Scan finds the fields of a text without reading it into lessons.
func Scan(text string) (m Fields) {
	t := Plain(text)
	for i, a := range lex(t, Prose) {
		switch a.role {
		case lexicon.Day:
			m.Day = true
		case lexicon.Date:
			m.Date = true
		case lexicon.Periods, lexicon.Time, lexicon.StartTime:
			m.Timed, m.Slot = true, true
		case partOfDay:
			m.Slot = true
		case lexicon.Weeks, lexicon.Parity:
			m.Weeks = true
		case lexicon.NoRole, lexicon.Name:
			m.Words = m.Words || !a.numbers
			if m.Course || a.numbers {
				continue
			}
			word := string(t.folded[a.start:a.end])
			m.Course = max(a.role, a.labelled) == lexicon.Name || lexicon.AsCourse(word) >= lexicon.Likely && lexicon.AsPlace(word) < lexicon.Likely
			if i == 0 && !m.Course && !a.afterLabel && a.end-a.start > 2 && t.at(a.end) == ':' {
				m.Leads = notation.IsHan(t.folded[a.start]) && max(lexicon.AsPlace(word), lexicon.AsPerson(word)) < lexicon.Likely
			}
		}
	}
	return m
}

package region

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/lexicon"
)

// A sequence is days that only list their subjects in order: 周一：语文 数学
// 英语, or a numbered list under each day.
type sequence struct {
	region        *Region
	day, period   int
	days, courses int
	// numbered is set while the items carry their own numbers.
	numbered bool
}

// readSequences returns nil unless the run is such lists.
func readSequences(run []proseLine) *Region {
	s := sequence{region: &Region{Kind: Prose, Pos: run[0].Pos}}
	timed := 0
	for _, line := range run {
		text := []rune(strings.TrimLeftFunc(line.Text, func(r rune) bool { return lexicon.IsMark(r) || strings.ContainsRune(" 【[=—#*~", r) }))
		if len(text) == 0 {
			continue
		}
		day, n := notation.ScanWeekday(notation.Fold(string(text)))
		switch {
		case line.Timed || line.Weeks && !alternates(line.Text) || startsWithRange(strings.TrimLeft(string(text[n:]), " :：")):
			if timed++; line.Course {
				s.region.Findings = append(s.region.Findings, Finding{Unplaced, line.Pos, line.Text})
			}
		case n > 0:
			s.day, s.period, s.days = day, 0, s.days+1
			s.read(line, string(text[n:]))
		case line.Day || lexicon.IsProse(line.Text):
			s.day = 0
		case s.numbered && !notation.IsDigit(notation.FoldRune(text[0])) && !line.label.slotted() && !line.label.isBreak:
			// The numbered list has ended.
			s.day = 0
		default:
			s.read(line, string(text))
		}
	}
	if s.days < 2 || timed > s.days/2 || s.courses < 2*s.days || 2*s.courses < len(s.region.Entries) {
		return nil
	}
	return s.region
}

// alternates reports whether a line's only weeks are those of a pair of subjects: 美术(单)/书法(双).
func alternates(text string) bool {
	return lexicon.Words("(单) (单周)").Within(notation.Folded(text)) && lexicon.NamesSubject(text) &&
		!slices.ContainsFunc(notation.Mentioned(text).Weeks, func(w notation.Weeks) bool { return !w.IsParity() })
}

func (s *sequence) read(line proseLine, text string) {
	var last *cell.Text
	number := 0
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t\n,、;:|。→】]", notation.FoldRune(r)) }) {
		if printed, rest := cutNumber(word); printed > 0 && printed <= notation.MaxPeriod {
			word, number = rest, printed
			// Numbers that begin again with no new day are another list.
			if number <= s.period {
				s.day = 0
			}
		}
		folded := notation.Folded(word)
		if l := readLabel(word); s.day == 0 || strings.Trim(word, "-=—#*~") == "" || l.isBreak || l.slotted() || s.period == notation.MaxPeriod {
			continue
		}
		course := lexicon.AsCourse(folded) >= lexicon.Likely
		detail := lexicon.AsPerson(folded) >= lexicon.Likely || lexicon.AsPlace(folded) >= lexicon.Likely || folded[0] == '('
		if last != nil && number == 0 && !course && detail {
			last.AddString(word, lexicon.NoRole)
			continue
		}
		if course {
			s.courses++
		}
		s.period, s.numbered = max(s.period+1, number), number > 0
		e := newEntry(cell.Grid, Coordinates{Days: []int{s.day}, Periods: notation.Periods{List: []int{s.period}}, Counted: number == 0})
		e.mark(line.Pos)
		e.Text.AddString(word, lexicon.NoRole)
		s.region.Entries, last, number = append(s.region.Entries, e), e.Text, 0
	}
}

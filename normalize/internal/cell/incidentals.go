package cell

import (
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// This file recognizes what says nothing of when or where: counts and codes.

// quantities are the units after a number that make it a field of its own.
var quantities = [...]struct {
	unit string
	role lexicon.Role
}{
	{"节/周", lexicon.Ignored}, {"节/单周", lexicon.Parity}, {"节/双周", lexicon.Parity}, {"学时/周", lexicon.WeeklyHours},
	{"学分", lexicon.Credits}, {"学时", lexicon.Ignored}, {"课时", lexicon.Ignored}, {"人", lexicon.Size},
}

// quantity reads 3学分, 45人, 2节/周, 共2周 and a decimal on its own.
func (l *lexer) quantity(i, limit int) (atom, bool) {
	start := i
	total := l.folded[i] == '共'
	if total {
		start++
	}
	end, decimal := start, false
	for notation.IsDigit(l.at(end)) && (end == start || l.glyphs[end].before < unsureSeam) || (l.at(end) == '.' && end > start && notation.IsDigit(l.at(end+1)) || l.isDecimalComma(end) && l.at(end+2) == '学') && !decimal {
		decimal = decimal || !notation.IsDigit(l.at(end))
		end++
	}
	if end == start || end > limit || end-start > 4 || !l.startsWord(i) && !total {
		return atom{}, false
	}
	if l.at(i-1) == ':' && l.at(i-2) == '班' && (end == limit || l.glyphs[end].before >= wrapSeam) {
		return atom{start: i, end: end, role: lexicon.Size}, true
	}
	if l.at(end) == ' ' && l.at(end+1) == '学' && l.at(end+2) == '分' && l.at(end+3) != ':' && end+3 <= limit && !l.hanAt(end+3) {
		return atom{start: i, end: end + len([]rune(" 学分")), role: lexicon.Credits}, true
	}
	rest := string(l.folded[end:min(limit, end+5)])
	if total && strings.HasPrefix(rest, "周") {
		return atom{start: i, end: end + 1, role: lexicon.Ignored}, true
	}
	for _, q := range quantities {
		a := atom{start: i, end: end + len([]rune(q.unit)), role: q.role}
		if strings.HasPrefix(rest, q.unit) && !l.hanAt(a.end) {
			if q.role == lexicon.Parity {
				a.when.weeks, _ = notation.ParseWeeks(strings.TrimPrefix(q.unit, "节/"))
			}
			return a, true
		}
	}
	half := decimal && l.at(end-2) == '.' && (l.at(end-1) == '0' || l.at(end-1) == '5') && l.expect == lexicon.NoRole
	return atom{start: i, end: end, role: lexicon.Credits}, half && (end == limit || l.glyphs[end].before >= wrapSeam || strings.ContainsRune(" )]/,;", l.at(end)))
}

// weeklyCount reads 每周2节, which is not period 2.
func (l *lexer) weeklyCount(i, limit int) (atom, bool) {
	ok := i+4 <= limit && l.folded[i] == '每' && l.folded[i+1] == '周' && strings.ContainsRune("123456两", l.folded[i+2]) && l.folded[i+3] == '节'
	return atom{start: i, end: i + 4, role: lexicon.Ignored}, ok
}

// isDecimalComma reports whether the comma at i is that of 2,5 or 3,0, as some locales write credits.
func (t *Text) isDecimalComma(i int) bool {
	if t.at(i+1) != '0' && t.at(i+1) != '5' || t.raw[i] != ',' || !notation.IsDigit(t.at(i-1)) || isAlphanumeric(t.at(i-2)) {
		return false
	}
	return i+2 == len(t.raw) || t.glyphs[i+2].before >= unsureSeam || !strings.ContainsRune("0123456789-,周节", t.at(i+2))
}

// sectionCode reads a teaching class that is numbered by its semester: (2026-2027-1)-1100231-02.
func (l *lexer) sectionCode(i, limit int) (atom, bool) {
	const semester = len("(2026-2027-1)")
	if l.folded[i] != '(' || l.at(i+semester-1) != ')' || l.at(i+semester) != '-' || !lexicon.IsYears(string(l.folded[i+1:i+10])) {
		return atom{}, false
	}
	end := i + semester
	for end < limit && (isAlphanumeric(l.folded[end]) || l.folded[end] == '-') && l.glyphs[end].before < unsureSeam {
		end++
	}
	return atom{start: i, end: end, role: lexicon.Code}, end > i+semester
}

// code reads a course's code or section number, and a note of a change such as (调0123).
func (l *lexer) code(i, limit int) (atom, bool) {
	first := l.folded[i]
	change := strings.ContainsRune("调停补换", first) && notation.Closer(l.at(i-1)) != 0
	if !isAlphanumeric(first) && first != '_' && !change || l.pending.labelled == lexicon.Room {
		return atom{}, false
	}
	end, run, longest := i+1, 0, 0
	if notation.IsDigit(first) {
		run, longest = 1, 1
	}
	for ; end < limit && (isAlphanumeric(l.folded[end]) || strings.ContainsRune(".-_", l.folded[end]) && isAlphanumeric(l.at(end+1))); end++ {
		// A wrapped code goes on only inside its brackets, or with digits that can be nothing else.
		if l.glyphs[end].before >= wrapSeam && !l.closesAfter(end) && !l.finishesNumber(end) {
			break
		}
		if run++; !notation.IsDigit(l.folded[end]) {
			run = 0
		}
		longest = max(longest, run)
	}
	end = l.beforeLatinName(i, end)
	bracketed := notation.Closer(l.at(i-1)) != 0 && isCloser(l.at(end))
	switch {
	case change || first == '_':
		return atom{start: i, end: end, role: lexicon.Ignored}, longest == end-i-1 && longest > 1 && (change || !notation.IsDigit(l.at(i-1)) || longest != len("101"))
	case longest >= 6 && (l.startsWord(i) || !l.hanAt(end) && lexicon.AsPlace(string(l.folded[l.word:i])) < lexicon.Likely):
		return atom{start: i, end: end, role: lexicon.Code}, !strings.ContainsRune("级班", l.at(end)) && l.at(i-1) != '议'
	case bracketed && first == '0' && longest == end-i && l.glyphs[i-1].before == noSeam && l.pending.before == bracketJoint:
		return atom{start: i, end: end, role: lexicon.Ignored}, true
	}
	// A lone O or P that ends a line flags a rescheduled lesson.
	flag := end == i+1 && (end == limit || l.glyphs[end].before >= wrapSeam) && (first == 'O' || first == 'P') && l.startsWord(i) && l.glyphs[i].before < wrapSeam
	return atom{start: i, end: end, role: lexicon.Ignored}, flag
}

// beforeLatinName ends a code before the letters that begin the name glued to it: 20310042Linux系统.
func (t *Text) beforeLatinName(start, end int) int {
	letters := end
	for letters > start && notation.IsLatin(t.folded[letters-1]) {
		letters--
	}
	word := string(t.folded[letters:end])
	glued := t.hanAt(end) && (len(word) > 1 || word == "C") || word == "C" && strings.ContainsRune("+#", t.at(end))
	if letters > start && (glued || len(word) > 2 && word != strings.ToUpper(word)) {
		return letters
	}
	return end
}

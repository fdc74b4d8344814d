package cell

import (
	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"slices"
	"strings"
)

// This file recognizes numbers that have no unit.

// expected reads the bare value that a label or a weekday makes clear.
func (l *lexer) expected(i, limit int) (atom, bool) {
	if !l.startsWord(i) {
		return atom{}, false
	}
	limit = l.numberLimit(i, limit)
	text, a, n := l.folded[i:limit], atom{start: i, role: l.expect}, 0
	if last := len(l.atoms) - 1; last >= 0 && l.pending.before < lineJoint && l.mode != Grid && a.role != lexicon.Weeks &&
		(l.atoms[last].role == lexicon.Day || l.atoms[last].role == partOfDay) && !notation.IsHan(text[0]) {
		// After a weekday, 3-4 are periods; 1-16 are too many for that.
		a.role = lexicon.Periods
		if a.when.periods, n = notation.ScanBarePeriods(text); len(a.when.periods.List) > 8 {
			n = 0
		}
	} else {
		switch l.expect {
		case lexicon.Weeks, lexicon.Parity:
			if a.when.weeks, n = notation.ScanWeekBits(text); n == 0 {
				a.when.weeks, n = notation.ScanBareWeeks(text)
			}
			a.role = weeksRole(a.when.weeks)
		case lexicon.Periods:
			a.when.periods, n = notation.ScanBarePeriods(text)
		case lexicon.Date:
			a.when.date, n = notation.ScanShortDate(text)
		case lexicon.Day:
			if day, ok := notation.ParseWeekday(string(text[:1])); ok {
				a.when.days, n = []int{day}, 1
			}
		}
	}
	a.end = i + n
	if n == 0 || a.end < limit && !isCloser(text[n-1]) && l.goesOnAsWord(a.end) {
		return atom{}, false
	}
	if l.glyphs[i].field == lexicon.NoRole && l.expect != lexicon.When {
		l.expect = lexicon.NoRole
	}
	return a, true
}

// numberLimit ends a number at a line that begins with something other than its unit: 14⏎班级管理, 16↩Linear.
func (t *Text) numberLimit(i, limit int) int {
	for j := i + 1; j < limit; j++ {
		r, before := t.folded[j], t.glyphs[j].before
		word := notation.IsLatin(r) || notation.IsHan(r) && !strings.ContainsRune("周节单双", r)
		if before == unsureSeam && (word || notation.IsDigit(r)) || before == wrapSeam && word && notation.IsDigit(t.folded[j-1]) && !strings.ContainsRune("至到月日大小", r) {
			return j
		}
	}
	return limit
}

// goesOnAsWord reports whether the number that ends at i is only the start of a word: 3D, 2教, 4#301.
func (t *Text) goesOnAsWord(i int) bool {
	r := t.folded[i]
	return r == '#' || t.glyphs[i].before < wrapSeam && (isAlphanumeric(r) || notation.IsHan(r) || r == '-')
}

// bareNumbers reads 1-16, [2,4,6] or 3: the decoder decides what they are.
func (l *lexer) bareNumbers(i, limit int) (atom, bool) {
	first := l.folded[i]
	listed := first == '[' || first == '{'
	if !listed && (!notation.IsDigit(first) || !l.startsWord(i)) {
		return atom{}, false
	}
	// "1-2 1-16" is two fields.
	for j, last := i+1, l.numberAt(i); j < limit && !listed; j++ {
		if notation.IsDigit(l.folded[j]) && !notation.IsDigit(l.folded[j-1]) {
			if l.folded[j-1] == ' ' && notation.IsDigit(l.at(j-2)) && (l.mode == Prose || l.numberAt(j) <= last || j == i+2 && l.beginsMarkedRange(j, limit)) {
				limit = j - 1
			}
			last = l.numberAt(j)
		}
		if l.folded[j] == '/' || l.folded[j] == ';' || l.folded[j] == ' ' && l.beginsOtherNumbers(j+1) {
			limit = j
		}
	}
	if !listed && l.endsWordAbove(i) {
		limit = i + 1
	}
	a, n := atom{start: i, numbers: true}, 0
	a.when.weeks, n = notation.ScanBareWeeks(l.folded[i:limit])
	a.end = i + n
	if n == 0 || !listed && a.end < limit && l.goesOnAsWord(a.end) {
		return atom{}, false
	}
	// [02] numbers a section of the course.
	if listed && l.at(i+1) == '0' && (len(a.when.weeks.List) == 1 || isCloser(l.at(i+3))) {
		return atom{}, false
	}
	a.when.periods, _ = notation.ParsePeriods(string(l.folded[i:a.end]))
	return a, true
}

func (t *Text) beginsMarkedRange(i, limit int) bool {
	weeks, n := notation.ScanWeeks(t.folded[i:limit])
	return n > 0 && len(weeks.List) > 2 && (t.at(i+1) == '-' || t.at(i+2) == '-')
}

// beginsOtherNumbers reports whether numbers with marks of their own begin at i: 第3周, [1-8] or 双[2-16].
func (t *Text) beginsOtherNumbers(i int) bool {
	if strings.ContainsRune("单双", t.at(i)) {
		i++
	}
	return t.at(i) == '第' || notation.Closer(t.at(i)) != 0 && !strings.ContainsRune("单双", t.at(i+1))
}

// periodsBeforeWeeks returns the length of bare periods that the grammar of weeks would take in, where periods
// are due: after a day or in their column. They are the 3-4 of "3-4(单)", or all of "(6-8)".
func (l *lexer) periodsBeforeWeeks(i, limit int) int {
	const mostPeriods = 5
	if l.mode == Grid || !l.followsDay() && (l.expect != lexicon.Periods || !l.startsWord(i)) {
		return 0
	}
	text := l.folded[i:limit]
	if end := slices.Index(text[:min(len(text), len("(10-12)"))], ')') + 1; text[0] == '(' && end > 0 && l.at(i+end) != '周' {
		if periods, n := notation.ScanBarePeriods(text[:end]); n == end && len(periods.List) <= mostPeriods {
			return n
		}
	}
	return notation.PeriodsBeforeParity(text)
}

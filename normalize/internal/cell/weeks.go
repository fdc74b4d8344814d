package cell

import (
	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"slices"
)

// This file recognizes weeks and parities where their grammar alone would go wrong.

// parityOfPeriods returns the length of the (单) in "5-6节(单) 1-16周", which belongs to what it is glued to.
func (l *lexer) parityOfPeriods(i, limit int) int {
	if l.folded[i] != '(' || !l.follows(lexicon.Periods, looseJoint) {
		return 0
	}
	n := slices.Index(l.folded[i:min(limit, i+4)], ')') + 1
	if weeks, length := notation.ScanWeeks(l.folded[i : i+n]); length == 0 || weeks.Parity == notation.AnyParity || l.at(i+n) != ' ' {
		return 0
	}
	return n
}

// scanWeeks also tries the printed line alone, since in "6 周⏎何明" the 周 would seem to begin a name.
func (l *lexer) scanWeeks(i, limit int) (notation.Weeks, int) {
	weeks, n := notation.ScanWeeks(l.folded[i:limit])
	// Nor does a 周 that begins the next line, and a word there, belong to weeks that are whole without it.
	if last := i + n - 1; n > 1 && l.folded[last] == '周' && l.glyphs[last].before >= wrapSeam && l.hanAt(last+1) {
		if line, length := notation.ScanWeeks(l.folded[i:last]); length == n-1 {
			return line, length
		}
	}
	for end := i + n + 1; end < limit && end < i+n+40; end++ {
		if l.glyphs[end].before == unsureSeam && l.folded[end-1] == '周' {
			if line, length := notation.ScanWeeks(l.folded[i:end]); length > n {
				return line, length
			}
			break
		}
	}
	return weeks, n
}

// isBareParity reports whether 单 or 双 stands at i as a word, or at the end of a course's name.
func (l *lexer) isBareParity(i, limit int) bool {
	next := l.at(i + 1)
	switch {
	case l.folded[i] != '单' && l.folded[i] != '双' || next == '/':
		return false
	case i+1 < limit && (notation.IsHan(next) || isAlphanumeric(next) || l.glyphs[i+1].before >= wrapSeam):
		return false
	case l.follows(lexicon.Periods, looseJoint):
		return true
	case !l.startsWord(i):
		word := string(l.folded[l.word:i])
		return lexicon.EndsCourse(word) || lexicon.AsPlace(word) >= lexicon.Likely
	}
	// Both are surnames too, and a short name is often padded: 单  明.
	given := i + 1
	for given < limit && l.folded[given] == ' ' {
		given++
	}
	padded := given < limit && l.hanAt(given) && !l.hanAt(given+1) && lexicon.AsCourse(string(l.folded[given])) < lexicon.Likely && !l.spacedOn(given+1)
	return l.glyphs[i].before != wrapSeam && !padded
}

// spacedOn reports whether spaces at i lead on to one more single character.
func (t *Text) spacedOn(i int) bool {
	next := i
	for t.at(next) == ' ' {
		next++
	}
	return next > i && t.hanAt(next) && !t.hanAt(next+1)
}

// exception reads when a lesson is not held. A date that limits it is kept as a remark.
func (l *lexer) exception(i, limit int) (atom, bool) {
	const longest = 24
	limit = min(limit, i+longest)
	// Most weeks are followed by no such word, and need not be read twice.
	if !l.startsWord(i) || notation.Closer(l.folded[i]) != 0 || !slices.ContainsFunc(l.folded[i:limit], notation.MayLimit) {
		return atom{}, false
	}
	// The phrase must end where a word does, which it may at any wrap.
	for end := limit; end > i; end-- {
		if end < limit && l.glyphs[end].before < wrapSeam {
			continue
		}
		if n := notation.ScanDateLimit(l.folded[i:end]); n > 0 {
			return atom{start: i, end: i + n, role: lexicon.Note}, true
		}
		if weeks, n := notation.ScanSkipped(l.folded[i:end]); n > 0 {
			return atom{start: i, end: i + n, role: lexicon.Skipped, when: when{weeks: weeks}}, true
		}
	}
	return atom{}, false
}

// examWeek reads the 第9周考试 that follows a lesson's own weeks.
func (l *lexer) examWeek(i, limit int) (atom, bool) {
	if !l.follows(lexicon.Weeks, lineJoint) {
		return atom{}, false
	}
	weeks, n := notation.ScanWeeks(l.folded[i:limit])
	word := lexicon.Words("考试 考查 考核 期末考试 结课考试").Prefix(string(l.folded[i+n : min(limit, i+n+4)]))
	return atom{start: i, end: i + n + len(word)/len("字"), role: lexicon.Ignored}, len(weeks.List) == 1 && word != "" && l.hanAt(i+n)
}

package cell

import (
	"slices"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// This file reads when a lesson is not held.

const (
	exceptLeads lexicon.Words = "除去 除了 除 不含 不包括 无"
	exceptTails lexicon.Words = "除外 不上课 不上 无课 没课 停课 停上 放假 休息 停 休"
)

// wordAt returns the length of the word of a list that stands at i and ends there.
func (t *Text) wordAt(i, limit int, words lexicon.Words) int {
	if i >= limit || !t.hanAt(i) {
		return 0
	}
	n := len(words.Prefix(string(t.folded[i:min(limit, i+4)]))) / len("字")
	if t.hanAt(i + n) {
		return 0
	}
	return n
}

// exception reads 除第8周, 第8周停课 and 双周无课. A date with such a word, or with 起, is kept as a remark.
func (l *lexer) exception(i, limit int) (atom, bool) {
	if !l.startsWord(i) || notation.Closer(l.folded[i]) != 0 {
		return atom{}, false
	}
	start := i
	if notation.IsHan(l.folded[i]) {
		start += len(exceptLeads.Prefix(string(l.folded[i:min(limit, i+3)]))) / len("字")
	}
	if _, n := notation.ScanDate(l.folded[start:limit]); n > 0 {
		tail := l.wordAt(start+n, limit, exceptTails+" 起 开始上课 开始")
		return atom{start: i, end: start + n + tail, role: lexicon.Note}, tail > 0 || start > i
	}
	// Most weeks are followed by none of these words, and need not be read twice.
	if start == i && !slices.ContainsFunc(l.folded[i:min(limit, i+16)], func(r rune) bool {
		return r == '除' || r == '不' || r == '无' || r == '没' || r == '停' || r == '放' || r == '休'
	}) {
		return atom{}, false
	}
	a, n := atom{start: i, role: lexicon.Skipped}, 0
	a.when.weeks, n = notation.ScanWeeks(l.folded[start:limit])
	words := exceptTails
	if start > i {
		words += " 以外 外"
	}
	tail := l.wordAt(start+n, limit, words)
	a.end = start + n + tail
	w := a.when.weeks
	return a, n > 0 && (tail > 0 || start > i && l.folded[i] != '无' || start > i && len(w.List) == 1) && (w.List != nil && len(w.List) <= 4 || w.Parity != notation.AnyParity)
}

// without returns the weeks that are left of some when others are skipped.
func without(weeks, skipped notation.Weeks) notation.Weeks {
	switch {
	case skipped.List == nil:
		return weeks.Restrict(notation.Odd + notation.Even - skipped.Parity)
	case weeks.List == nil:
		// An open set cannot leave a week out.
		weeks.Unsure = true
		return weeks
	}
	left := slices.DeleteFunc(slices.Clone(weeks.List), func(week int) bool { return slices.Contains(skipped.List, week) })
	if weeks.Unsure = weeks.Unsure || len(left) == 0; len(left) > 0 {
		weeks.List = left
	}
	return weeks
}

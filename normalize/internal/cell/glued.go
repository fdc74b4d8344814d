package cell

import (
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// This file decides whose a number is, where nothing or only a wrap parts it from the word before.

// standsAlone tells weeks and periods from the end of the word before them:
// the 2 in "英语2,1-16周", or the numerals in 二十四节气.
func (l *lexer) standsAlone(start, end int) bool {
	first := l.folded[start]
	if first == '双' && l.at(start-1) == '单' {
		return false
	}
	if _, day := notation.ScanWeekday(l.folded[end:]); first == '每' && day > 0 {
		return true
	}
	if strings.ContainsRune(hanNumerals+"前后全每春夏秋冬", first) {
		return l.startsWord(start) && (!l.hanAt(end) || len(l.labels) > 0 && l.labels[0].start == end || len(l.atoms) > 0 && l.atoms[len(l.atoms)-1].role == lexicon.Day ||
			l.mode == Prose && l.at(end-1) == '节' && end-start > 2 && !strings.ContainsRune("气日假奏", l.at(end)))
	}
	// In 论文写作⏎周明 and 教2-12⏎周明 the 周 begins a name.
	if last := l.glyphs[end-1]; last.before >= wrapSeam && l.folded[end-1] == '周' && l.hanAt(end) && l.glyphs[end].before == noSeam && first != '第' && end-start > 1 && !strings.ContainsRune("单双", l.at(end-2)) {
		return false
	}
	if !notation.IsDigit(first) {
		return true
	}
	if l.startsWord(start) {
		return !l.endsWordAbove(start)
	}
	if l.at(start-1) == '-' || l.at(start-1) == '.' {
		return false
	}
	i := start + 1
	for ; notation.IsDigit(l.at(i)); i++ {
		if l.glyphs[i].before >= wrapSeam {
			return false
		}
	}
	if !strings.ContainsRune(",、", l.at(i)) {
		return l.at(i) != ' ' && l.at(i) != ';'
	}
	// Where this comma parts the fields, the number ends the word: 语音室3，9-18周，王明.
	if l.partsFields(l.raw[i]) || l.raw[i] == '，' && strings.ContainsAny(string([]rune{l.at(i + 2), l.at(i + 3)}), "-至") {
		return false
	}
	// A list goes upwards, and would not print 2,3-8 for 2-8.
	number, next := l.numberAt(start), l.numberAt(i+1)
	return next > number+1 || next > number && l.at(i+2) != '-' && l.at(i+3) != '-'
}

// endsWordAbove reports whether a digit after a wrap stands before the mark that parts the fields, and has none before it: 机房↩2；3-18周；王明.
func (t *Text) endsWordAbove(i int) bool {
	mark := t.at(i + 1)
	if t.glyphs[i].before != wrapSeam || mark != ';' && mark != ',' || !t.partsFields(t.raw[i+1]) {
		return false
	}
	// Commas also part a list of weeks, so the word must have one before it too, and be one that may have a number.
	start := i
	for start > i-longestField && notation.IsHan(t.at(start-1)) {
		start--
	}
	word := string(t.folded[start:i])
	return mark == ';' || start > 0 && start < i && t.raw[start-1] == t.raw[i+1] && (lexicon.AsPlace(word) >= lexicon.Likely || lexicon.EndsCourse(word))
}

// partsFields reports whether a comma stands anywhere between two things that are not numbers.
func (t *Text) partsFields(comma rune) bool {
	for i, r := range t.raw[:min(len(t.raw), 4*longestToken)] {
		if r == comma && !notation.IsDigit(t.at(i+1)) && !notation.IsDigit(t.at(i-1)) && (t.at(i-1) == '周' || t.at(i-1) == '节' || comma == '，') {
			return true
		}
	}
	return false
}

// finishesNumber reports whether the digits after a wrap belong to the number or the letter above,
// since no weeks or periods could begin with them: 40↩2 3-14周, 10↩4,2,6周.
func (t *Text) finishesNumber(i int) bool {
	loneLetter := notation.IsLatin(t.at(i-1)) && strings.ContainsRune(" /,;@([", t.at(i-2))
	if t.glyphs[i].before != wrapSeam || !notation.IsDigit(t.at(i-1)) && !loneLetter || !notation.IsDigit(t.at(i)) {
		return false
	}
	start, end := i, i
	for notation.IsDigit(t.at(start-1)) && i-start < 5 {
		start--
	}
	for notation.IsDigit(t.at(end)) && end-i < 12 && (end == i || t.glyphs[end].before < unsureSeam) {
		end++
	}
	// Three or four digits are a whole room's number; more are part of a code.
	if i-start > 2 && i-start < 5 && end-start > 4 {
		return false
	}
	if t.at(end) == ',' {
		return t.at(i) == '0' || !notation.IsDigit(t.at(end+1)) || t.numberAt(end+1) <= t.numberAt(i) || t.partsFields(t.raw[end])
	}
	if end == len(t.folded) || t.glyphs[end].before >= unsureSeam {
		return true
	}
	endsField := strings.ContainsRune(" /;|@", t.at(end)) || notation.Closer(t.at(end)) != 0 || lexicon.IsMark(t.at(end))
	return endsField && !strings.ContainsRune("周节单双", t.at(end+1))
}

func (t *Text) numberAt(i int) (value int) {
	for ; notation.IsDigit(t.at(i)) && value < 1000; i++ {
		value = value*10 + int(t.at(i)-'0')
	}
	return value
}

// numbersWord reports whether a bracket at i only numbers the word before it,
// and so begins no list of weeks or periods: 体育(2),1-16周, 英语(1)每周 or 俄语(2) 3节.
func (l *lexer) numbersWord(i int) bool {
	glued := !l.startsWord(i) || l.glyphs[i].before == wrapSeam || l.glyphs[i].before == unsureSeam
	return glued && l.folded[i] == '(' && l.at(i+2) == ')' && (strings.ContainsRune(",;、.+每/", l.at(i+3)) || l.at(i+3) == ' ' && notation.IsDigit(l.at(i+4)))
}

package cell

import (
	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"slices"
	"strings"
)

// This file recognizes days and the parts of one.

// partOfDay is the role of 上午, 下午 and 晚上.
const partOfDay = lexicon.When

// dayPart reads 下午 and the like, 全天, and 早 or 晚 alone.
func dayPart(text []rune) (part string, n int) {
	switch part, n = notation.ScanDayPart(text); {
	case n > 0 && notation.IsHan(text[0]):
		return part, n
	case len(text) > 1 && text[0] == '全' && text[1] == '天':
		return "全天", 2
	case text[0] == '早':
		return "上午", 1
	case text[0] == '晚':
		return "晚上", 1
	}
	return "", 0
}

func (l *lexer) weekdays(i, limit int) ([]int, int) {
	text := l.folded[i:limit]
	days, n := notation.ScanWeekdays(text)
	// A wrap may stand for the space between two English days.
	if n == 0 && l.expect == lexicon.Day {
		if wrap := slices.IndexFunc(l.glyphs[i+1:min(limit, i+10)], func(g glyph) bool { return g.before >= wrapSeam }); wrap >= 0 {
			days, n = notation.ScanWeekdays(text[:wrap+1])
		}
	}
	if text[0] == '每' && i+1 < limit && l.mode != Grid {
		if days, n := l.weekdays(i+1, limit); n > 1 {
			return days, n + 1
		}
	}
	if n == 0 && l.expect == lexicon.When && notation.IsHan(text[0]) && l.startsWord(i) {
		if bare, length := notation.ScanBareWeekdays(text); len(bare) > 1 && l.at(i+length) == ' ' {
			return bare, length
		}
	}
	if n == 0 {
		// Some systems print the day as one character before the periods: 三[1-2节].
		day, ok := notation.ParseWeekday(string(text[:1]))
		rest := text[1:]
		if len(rest) > 0 && (rest[0] == ' ' || rest[0] == ')' && l.at(i-1) == '(' && l.expect == lexicon.When) {
			rest = rest[1:]
		}
		// Others print it as a digit: ":3(6,7)".
		afterColon := l.at(i-1) == ':' || l.at(i-1) == ' ' && l.at(i-2) == ':'
		digit := l.at(i+1) == '(' && (l.expect == lexicon.When || afterColon && (l.mode != Grid || l.at(i-2) == ' ' && l.follows(lexicon.Weeks, colonJoint)))
		if !ok || !notation.IsHan(text[0]) && !digit || !l.startsWord(i) || len(rest) == 0 || notation.IsHan(rest[0]) {
			return nil, 0
		}
		if _, periods := notation.ScanPeriods(rest); periods > 0 {
			return []int{day}, 1
		}
		// 一(1-2) is a day and its periods, where 一(1) and 一(1-2)班 are classes.
		periods, n := notation.ScanBarePeriods(rest)
		if n > 0 && (l.expect == lexicon.When || digit || l.mode != Grid && text[1] == '(' && len(periods.List) > 1 && !l.hanAt(i+1+n)) {
			return []int{day}, 1
		}
		return nil, 0
	}
	next := l.at(i + n)
	switch {
	case notation.IsLatin(text[0]) && (l.mode == Grid && !notation.IsDigit(l.at(i+n+1)) || !l.startsWord(i)):
		return nil, 0
	case !l.hanAt(i+n) || strings.ContainsRune("第上下晚早全单双"+hanNumerals, next):
		return days, n
	}
	// 周天明 is a person.
	if l.mode == Grid || !l.hanAt(i+n+1) && text[0] == '周' {
		return nil, 0
	}
	return days, n
}

// laterInMonth reads the 18 and the 25日 of 10月11、18、25日.
func (l *lexer) laterInMonth(i, limit int) (notation.Date, int) {
	if !l.follows(lexicon.Date, commaJoint) || l.pending.before != commaJoint {
		return notation.Date{}, 0
	}
	return notation.ScanLaterDay(l.folded[i:limit], l.atoms[len(l.atoms)-1].when.date)
}

// dateOfWeekday reads the short date in 周一(10.27) or 10/27 周一, where it cannot be periods or weeks.
func (l *lexer) dateOfWeekday(i, limit int) (notation.Date, int) {
	text := l.folded[i:limit]
	if l.mode == Grid || !l.startsWord(i) || l.expect != lexicon.NoRole && l.expect != lexicon.When {
		return notation.Date{}, 0
	}
	if l.followsDay() {
		// (9.10) is the date only if the periods come after it.
		date, n := notation.ScanAsideDate(text)
		if _, periods := notation.ScanPeriods(text[n:]); date.MayBePeriods() && periods == 0 {
			return notation.Date{}, 0
		}
		return date, n
	}
	date, n := notation.ScanShortDate(text)
	if n == 0 || slices.Contains(text[:n], '-') || date.MayBePeriods() && date.Month < 9 || i > 0 && l.pending.before < lineJoint {
		return notation.Date{}, 0
	}
	rest := text[notation.SkipSpaces(text, n):]
	if notation.At(rest, 0) == '(' {
		rest = rest[1:]
	}
	if _, weekday := notation.ScanWeekday(rest); weekday == 0 {
		return notation.Date{}, 0
	}
	return date, n
}

// listedDate reads one of 11/8、11/15、11/22.
func (l *lexer) listedDate(i, limit int) (notation.Date, int) {
	slashed := func(text []rune) (notation.Date, int) {
		date, n := notation.ScanShortDate(text)
		if n == 0 || !slices.Contains(text[:n], '/') || strings.ContainsRune("周节/-", notation.At(text, n)) {
			return notation.Date{}, 0
		}
		return date, n
	}
	text := l.folded[i:limit]
	date, n := slashed(text)
	if n == 0 || !l.startsWord(i) || l.expect != lexicon.NoRole && l.expect != lexicon.When {
		return notation.Date{}, 0
	}
	if l.follows(lexicon.Date, commaJoint) && l.pending.before == commaJoint {
		return date, n
	}
	if notation.At(text, n) == '、' {
		if next, more := slashed(text[n+1:]); more > 0 && (!date.MayBePeriods() || !next.MayBePeriods()) {
			return date, n
		}
	}
	return notation.Date{}, 0
}

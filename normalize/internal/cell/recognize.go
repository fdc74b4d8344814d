package cell

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// longestToken bounds the look-ahead, so that reading stays linear.
const longestToken = 160

const hanNumerals = "一二三四五六七八九十"

// recognize reads the field that a grammar finds at i, if any.
func (l *lexer) recognize(i int) (atom, bool) {
	r := l.folded[i]
	continues := l.glyphs[i].before < wrapSeam && (notation.IsDigit(r) && notation.IsDigit(l.at(i-1)) || notation.IsLatin(r) && isAlphanumeric(l.at(i-1)))
	if continues || l.word >= 0 && l.finishesNumber(i) || !notation.MayBegin(r) && !strings.ContainsRune("共调停补换_主讲授除无不", r) {
		return atom{}, false
	}
	limit := l.limit(i, i+longestToken)
	for _, read := range [...]func(int, int) (atom, bool){l.verb, l.examLine, l.quantity, l.weeklyCount, l.exception, l.marked, l.expected, l.code, l.bareNumbers} {
		if a, ok := read(i, limit); ok {
			return a, true
		}
	}
	return atom{}, false
}

// startsWord reports whether nothing is glued to the front of i.
func (l *lexer) startsWord(i int) bool { return l.word < 0 || l.word == i }

func (l *lexer) followsDay() bool { return l.follows(lexicon.Day, spaceJoint) }

// hanAt reports whether a Chinese character at i goes on with the word before it.
func (t *Text) hanAt(i int) bool { return notation.IsHan(t.at(i)) && t.glyphs[i].before < wrapSeam }

// marked reads what carries its own mark: weeks, periods, weekdays, times and dates.
func (l *lexer) marked(i, limit int) (atom, bool) {
	text := l.folded[i:limit]
	a := atom{start: i}
	found := func(role lexicon.Role, n int) (atom, bool) {
		a.role, a.end = role, i+n
		return a, true
	}
	if l.numbersWord(i) {
		return atom{}, false
	}
	var n int
	if a.when.time, n = notation.ScanTimeRange(text); n > 0 && (l.at(i-1) != '(' || !l.hanAt(i-2) || !lexicon.IsYears(string(text[:n]))) {
		return found(lexicon.Time, n)
	}
	if a.when.date, n = l.laterInMonth(i, limit); n > 0 {
		return found(lexicon.Date, n)
	}
	if n = l.parityOfPeriods(i, limit); n > 0 {
		a.when.weeks, _ = notation.ScanWeeks(text[:n])
		return found(lexicon.Parity, n)
	}
	if a.when.date, n = notation.ScanDate(text); n > 0 {
		if n+1 < len(text) && strings.ContainsRune("-至到", text[n]) {
			if until, more := notation.ScanDate(text[n+1:]); more > 0 {
				a.when.until, n = until, n+1+more
			}
		}
		return found(lexicon.Date, n)
	}
	if a.when.time.Start, n = notation.ScanClock(text); n > 0 && (slices.Contains(text[:n], ':') || slices.Contains(text[:n], '点') && l.followsDay()) {
		if l.expect == lexicon.EndTime {
			return found(lexicon.EndTime, n)
		}
		return found(lexicon.StartTime, n)
	}
	if a.when.days, n = l.weekdays(i, limit); n > 0 {
		return found(lexicon.Day, n)
	}
	if l.followsDay() && l.mode != Grid {
		if n = notation.PeriodsBeforeParity(text); n > 0 {
			a.when.periods, _ = notation.ScanBarePeriods(text[:n])
			return found(lexicon.Periods, n)
		}
	}
	if a.when.weeks, n = l.scanWeeks(i, limit); n > 0 && l.standsAlone(i, i+n) {
		// Where a parity is the only mark, the list may go on without one: 1-7单,10.
		if bare, more := notation.ScanBareWeeks(text); more > n && a.when.weeks.List != nil && !slices.Contains(text[:n], '周') && l.at(i+more) != '-' && !l.hanAt(i+more) {
			a.when.weeks, n = bare, more
		}
		return found(weeksRole(a.when.weeks), n)
	}
	if l.isBareParity(i, limit) {
		a.when.weeks, _ = notation.ScanBareWeeks(text[:1])
		return found(lexicon.Parity, 1)
	}
	if a.when.periods, n = notation.ScanPeriods(text); n > 0 && l.standsAlone(i, i+n) {
		return found(lexicon.Periods, n)
	}
	if part, n := dayPart(text); n > 0 && l.startsWord(i) {
		if _, periods := notation.ScanBarePeriods(text[n:]); (periods > 0 || l.mode != Grid && !l.hanAt(i+n)) && (n > 1 || l.followsDay()) {
			a.when.time = part
			return found(partOfDay, n)
		}
	}
	return atom{}, false
}

// follows reports whether the last atom has a role, and no stronger joint than this stands after it.
func (l *lexer) follows(role lexicon.Role, strongest joint) bool {
	return l.word < 0 && len(l.atoms) > 0 && l.atoms[len(l.atoms)-1].role == role && l.pending.before <= strongest
}

// laterInMonth reads the 18 and the 25日 of 10月11、18、25日.
func (l *lexer) laterInMonth(i, limit int) (notation.Date, int) {
	if !l.follows(lexicon.Date, commaJoint) || l.pending.before != commaJoint {
		return notation.Date{}, 0
	}
	return notation.ScanLaterDay(l.folded[i:limit], l.atoms[len(l.atoms)-1].when.date)
}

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
	case !l.startsWord(i):
		return lexicon.EndsCourse(string(l.folded[l.word:i]))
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

// numbersWord reports whether a bracket at i only numbers the word before it,
// and so begins no list of weeks or periods: 体育(2),1-16周, 英语(1)每周 or 俄语(2) 3节.
func (l *lexer) numbersWord(i int) bool {
	glued := !l.startsWord(i) || l.glyphs[i].before == wrapSeam || l.glyphs[i].before == unsureSeam
	return glued && l.folded[i] == '(' && l.at(i+2) == ')' && (strings.ContainsRune(",;、.+每/", l.at(i+3)) || l.at(i+3) == ' ' && notation.IsDigit(l.at(i+4)))
}

// partOfDay is the role of 上午, 下午 and 晚上.
const partOfDay = lexicon.When

func dayPart(text []rune) (notation.TimeRange, int) {
	if len(text) >= 2 {
		switch string(text[:2]) {
		case "上午", "早上", "全天":
			return notation.TimeRange{Start: 8 * 60}, 2
		case "下午":
			return notation.TimeRange{Start: 14 * 60}, 2
		case "晚上", "晚间":
			return notation.TimeRange{Start: 19 * 60}, 2
		}
	}
	switch text[0] {
	case '早':
		return notation.TimeRange{Start: 8 * 60}, 1
	case '晚':
		return notation.TimeRange{Start: 19 * 60}, 1
	}
	return notation.TimeRange{}, 0
}

func (l *lexer) weekdays(i, limit int) ([]int, int) {
	text := l.folded[i:limit]
	days, n := notation.ScanWeekdays(text)
	// A wrap may stand for the space between two English days.
	if n == 0 && l.expect == lexicon.Day {
		if wrap := slices.IndexFunc(l.glyphs[i+1:min(limit, i+10)], func(g glyph) bool { return g.before == wrapSeam }); wrap >= 0 {
			days, n = notation.ScanWeekdays(text[:wrap+1])
		}
	}
	if text[0] == '每' && i+1 < limit && l.mode != Grid {
		if days, n := l.weekdays(i+1, limit); n > 1 {
			return days, n + 1
		}
	}
	if n == 0 {
		// Some systems print the day as one character before the periods: 三[1-2节].
		day, ok := notation.ParseWeekday(string(text[:1]))
		rest := text[1:]
		if len(rest) > 0 && rest[0] == ' ' {
			rest = rest[1:]
		}
		// Others print it as a digit: ":3(6,7)".
		afterColon := l.at(i-1) == ':' || l.at(i-1) == ' ' && l.at(i-2) == ':'
		digit := l.at(i+1) == '(' && (l.expect == lexicon.When || afterColon && l.mode != Grid)
		if !ok || !notation.IsHan(text[0]) && !digit || !l.startsWord(i) || len(rest) == 0 || notation.IsHan(rest[0]) {
			return nil, 0
		}
		if _, periods := notation.ScanPeriods(rest); periods > 0 {
			return []int{day}, 1
		}
		if _, periods := notation.ScanBarePeriods(rest); periods > 0 && (l.expect == lexicon.When || digit) {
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
			a.when.weeks, n = notation.ScanBareWeeks(text)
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
	if listed && len(a.when.weeks.List) == 1 && l.at(i+1) == '0' {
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

// examLine reads a line of a grid's cell that gives a date and a time after
// the lesson's weeks: that is when the course is examined.
func (l *lexer) examLine(i, limit int) (atom, bool) {
	if l.mode != Grid || l.glyphs[i].before < unsureSeam || !slices.ContainsFunc(l.atoms, func(a atom) bool { return len(a.when.weeks.List) > 1 }) {
		return atom{}, false
	}
	dated := false
	for j := i; j < min(limit, i+30); j++ {
		if _, n := notation.ScanDate(l.folded[j:limit]); n > 0 && j < i+10 {
			dated = true
		}
		if _, n := notation.ScanTimeRange(l.folded[j:limit]); n > 0 && dated {
			return atom{start: i, end: limit, role: lexicon.Exam}, true
		}
	}
	return atom{}, false
}

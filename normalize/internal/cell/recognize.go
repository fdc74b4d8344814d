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
	for _, read := range [...]func(int, int) (atom, bool){l.verb, l.examLine, l.quantity, l.weeklyCount, l.exception, l.examWeek, l.sectionCode, l.marked, l.expected, l.code, l.bareNumbers} {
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
	if a.when.date, n = l.listedDate(i, limit); n > 0 {
		return found(lexicon.Date, n)
	}
	if a.when.date, n = l.dateOfWeekday(i, limit); n > 0 {
		return found(lexicon.Date, n)
	}
	if a.when.time.Start, n = notation.ScanMorningSlang(text); n > 0 && l.mode != Grid {
		return found(lexicon.StartTime, n)
	}
	if n = l.parityOfPeriods(i, limit); n > 0 {
		a.when.weeks, _ = notation.ScanWeeks(text[:n])
		return found(lexicon.Parity, n)
	}
	a.when.date, n = notation.ScanDate(text)
	// Glued to a word, two short dates may be the number of something.
	if first, last, length := notation.ScanDateRange(text); length > 0 && (n > 0 || text[length-1] > '9' || l.startsWord(i)) {
		a.when.date, a.when.until, n = first, last, length
	}
	if n > 0 {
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
	if n = l.periodsBeforeWeeks(i, limit); n > 0 {
		a.when.periods, _ = notation.ScanBarePeriods(text[:n])
		return found(lexicon.Periods, n)
	}
	if a.when.weeks, n = l.scanWeeks(i, limit); n > 0 && l.standsAlone(i, i+n) {
		// Where a parity is the only mark, the list may go on without one: 1-7单,10.
		if bare, more := notation.ScanBareWeeks(text); more > n && a.when.weeks.List != nil && !slices.Contains(text[:n], '周') && (i+more == limit || l.at(i+more) != '-' && !l.hanAt(i+more)) {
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
	if a.when.part, n = dayPart(text); n > 0 && l.startsWord(i) {
		if _, periods := notation.ScanBarePeriods(text[n:]); (periods > 0 || l.mode != Grid && !l.hanAt(i+n)) && (n > 1 || l.followsDay()) {
			return found(partOfDay, n)
		}
	}
	return atom{}, false
}

// follows reports whether the last atom has a role, and no stronger joint than this stands after it.
func (l *lexer) follows(role lexicon.Role, strongest joint) bool {
	return l.word < 0 && len(l.atoms) > 0 && l.atoms[len(l.atoms)-1].role == role && l.pending.before <= strongest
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

package dated

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// A When is what some text says of an event's day and time. What it does not say is zero.
type When struct {
	// Dates may lack their year. Until is the last day of a run that begins with the only date.
	Dates []notation.Date
	Until notation.Date
	// Ambiguous is set by 1/12/2027, which may be in January or in December.
	Ambiguous bool
	// Spread is set where Start belongs to the first day of a run, and End to the last.
	Spread bool
	// Month is a month that is named apart from its days.
	Month     int
	Week, Day int
	// Part is 上午, 下午 or 晚上, and Session the number of 第2场.
	Part    string
	Session int
	// Start and End are minutes since midnight. End is 0 where only one time is given.
	Start, End int
	// Length is in minutes.
	Length     int
	Periods    notation.Periods
	PeriodName string
	// Weekly is set by a set of weeks, which only lessons have.
	Weekly bool
	// Due is set by 前 after the time, and Pending by 待定.
	Due, Pending bool
	// Midnight is set by a lone 0:00, which begins its day though it often means the end.
	Midnight bool
}

const (
	dayParts   words = "上午 下午 晚上 中午 早上 傍晚 晚间 全天"
	noon             = 12 * 60
	lastMinute       = 24*60 - 1
)

// HasDay reports whether the day is known.
func (w When) HasDay() bool { return w.Dates != nil || w.Week > 0 && w.Day > 0 }

func (w When) hasTime() bool {
	return w.Start > 0 || w.Periods.List != nil || w.PeriodName != "" || w.Midnight
}

func (w When) placesInDay() bool { return w.hasTime() || w.Part != "" || w.Session > 0 }

func (w When) isZero() bool {
	return w.Dates == nil && w.Month+w.Week+w.Day+w.Length == 0 && !w.placesInDay() && !w.Weekly && !w.Pending
}

// over returns w with its gaps filled from other.
func (w When) over(other When) When {
	if w.Dates == nil {
		w.Dates, w.Until, w.Spread, w.Ambiguous = other.Dates, other.Until, other.Spread, other.Ambiguous
	} else if other.Dates != nil {
		// The other's weekday belongs to the other's date.
		other.Day, other.Month = 0, cmp.Or(other.Dates[0].Month, other.Month)
	}
	if w.Start == 0 {
		w.Start, w.End = other.Start, other.End
	} else if w.End == 0 && w.Start == other.Start {
		w.End = other.End
	}
	if w.Periods.List == nil {
		w.Periods = other.Periods
	}
	w.Month, w.Week, w.Day = cmp.Or(w.Month, other.Month), cmp.Or(w.Week, other.Week), cmp.Or(w.Day, other.Day)
	w.Part, w.Session, w.Length = cmp.Or(w.Part, other.Part), cmp.Or(w.Session, other.Session), cmp.Or(w.Length, other.Length)
	w.PeriodName, w.Midnight = cmp.Or(w.PeriodName, other.PeriodName), w.Midnight || other.Midnight
	w.Weekly, w.Due, w.Pending = w.Weekly || other.Weekly, w.Due || other.Due, w.Pending || other.Pending
	return w
}

// repeats reports whether next says again what w has said, and so begins another event.
func (w When) repeats(next When) bool {
	return next.Dates != nil && w.Dates != nil || next.Week > 0 && w.Week > 0 || next.Day > 0 && w.Day > 0 && next.Day != w.Day ||
		next.Start > 0 && w.Start > 0 || next.Part != "" && w.Part != "" || next.Session > 0 && w.Session > 0 ||
		next.Periods.List != nil && w.Periods.List != nil || w.Pending && next.Dates != nil
}

// isOtherDay reports whether both give a date, and not the same one.
func (w When) isOtherDay(other When) bool {
	if w.Dates == nil || other.Dates == nil {
		return false
	}
	a, b := w.Dates[0], other.Dates[0]
	return a.Day != b.Day || a.Month != b.Month && a.Month != 0 && b.Month != 0
}

// through makes w last until end, which is the second half of a range.
func (w When) through(end When) When {
	if len(end.Dates) == 1 && len(w.Dates) == 1 && end.Dates[0] != w.Dates[0] {
		w.Until, w.Spread = end.Dates[0], true
	}
	if w.End = cmp.Or(end.End, end.Start, w.End); w.Start == 0 {
		w.Start, w.End = w.End, 0
	}
	if w.Periods.List != nil && end.Periods.List != nil {
		for next := slices.Max(w.Periods.List) + 1; next <= slices.Max(end.Periods.List); next++ {
			w.Periods.List = append(slices.Clip(w.Periods.List), next)
		}
	}
	return w
}

// times returns the start and the end, which are equal for an instant and zero if no time is given.
func (w When) times() (start, end int) {
	start, end = w.Start, w.End
	if start == 0 {
		return 0, 0
	}
	if late := w.Part == "下午" || w.Part == "晚上" || w.Part == "傍晚" || w.Part == "晚间"; late && start < noon {
		start += noon
	}
	if end > 0 && end <= start && end < noon && !w.Spread {
		end += noon
	}
	return start, min(cmp.Or(end, start+w.Length), lastMinute)
}

// scanWhen reads one piece of a When from the start of folded text.
func scanWhen(text []rune, known bool) (w When, n int) {
	if _, date, _ := scanYearLast(text); date > 0 {
		return scanDays(text, true)
	}
	if w, n = scanTime(text); n > 0 {
		return w, n
	}
	if w, n = scanDays(text, known); n > 0 {
		day, end := bracketedWeekday(text, n)
		w.Day = cmp.Or(w.Day, day)
		return w, end
	}
	if day, n := notation.ScanWeekday(text); n > 0 && !notation.IsLatin(at(text, n)) {
		return When{Day: day}, n
	}
	if weeks, n := notation.ScanWeeks(text); n > 0 && strings.ContainsAny(string(text[:n]), "周wW") && prefixLength(text[n:], "年 岁") == 0 {
		if len(weeks.List) != 1 {
			return When{Weekly: true}, n
		}
		// In 18周周三 each has its own 周, and in 第18周三 they share one.
		if day, width := notation.ScanWeekday(text[n-1:]); width > 0 {
			return When{Week: weeks.List[0], Day: day}, n - 1 + width
		}
		return When{Week: weeks.List[0]}, n
	}
	if n = prefixLength(text, dayParts); n > 0 {
		return When{Part: string(text[:n])}, n
	}
	if periods, n := notation.ScanPeriods(text); n > 0 {
		return When{Periods: periods}, n
	}
	if n = prefixLength(text, pendingWords); n > 0 && string(text[:n]) != "随堂" {
		return When{Pending: true}, n
	}
	return scanCounted(text, known)
}

// scanCounted reads 第2场, 120分钟, 1.5小时 and 9月.
func scanCounted(text []rune, known bool) (When, int) {
	from := prefixLength(text, "第 共")
	value, n := number(text[from:])
	if end := from + n; n > 0 {
		switch rest := text[skipSpaces(text, end):]; {
		case at(text, 0) == '第' && prefixLength(rest, "场 单元") > 0 && known || at(text, 0) == '第' && at(rest, 0) == '场':
			return When{Session: value}, len(text) - len(rest) + prefixLength(rest, "场次 场 单元")
		case prefixLength(rest, "分钟 min") > 0:
			return When{Length: value}, len(text) - len(rest) + prefixLength(rest, "分钟 minutes mins min")
		case prefixLength(rest, ".5小时 个半小时") > 0:
			return When{Length: 60*value + 30}, len(text) - len(rest) + 4
		case prefixLength(rest, "小时 个小时") > 0:
			return When{Length: 60 * value}, len(text) - len(rest) + prefixLength(rest, "小时 个小时")
		case value <= 12 && known && (string(rest) == "月" || string(rest) == "月份"):
			return When{Month: value}, len(text)
		}
	}
	return When{}, 0
}

// scanTime reads a time of day or a range of them.
func scanTime(text []rune) (When, int) {
	if n := prefixLength(text, "24:00:00 24:00 24点 24时 晚上12点 晚上12:00 晚12点 晚24点 晚24:00"); n > 0 {
		return When{Start: lastMinute}, n
	}
	if spoken, lengths := inDigits(text); lengths != nil {
		w, n := scanTime(spoken)
		return w, lengths[n]
	}
	start, n := notation.ScanClock(text)
	if r, width := notation.ScanTimeRange(text); width > 0 && start != 0 == (n > 0) && (n > 0 || !looksLikeDays(text[:width])) {
		return When{Start: r.Start, End: r.End}, width + prefixLength(text[width:], "整")
	}
	switch {
	case n == 0 || prefixLength(text[n:], "间 段 期 要求") > 0:
		return When{}, 0
	case start == 0:
		return When{Midnight: true}, n
	case start < 5*60:
		start += noon
	}
	return When{Start: start}, n + prefixLength(text[n:], "整")
}

// inDigits rewrites 上午八点半到十点 in digits. lengths maps each length of the result to that of
// the text that it stands for, and is nil unless the text begins with such a time.
func inDigits(text []rune) (rewritten []rune, lengths []int) {
	hourAt := func(i int) (hour, n int) {
		if hour, n = number(text[i:]); at(text, i) == '两' {
			hour, n = 2, 1
		}
		if notation.IsDigit(at(text, i)) || at(text, i+n) != '点' && (at(text, i-1) != '点' || hour%5 != 0) {
			return 0, 0
		}
		return hour, n
	}
	part := prefixLength(text, dayParts)
	// 一点 alone is mostly "a little".
	if hour, n := hourAt(part); n == 0 || part == 0 && hour <= 3 {
		return nil, nil
	}
	lengths = []int{0}
	for i := 0; i < len(text); {
		hour, n := hourAt(i)
		digits := []rune(strconv.Itoa(hour))
		if n == 0 {
			digits, n = text[i:i+1], 1
		}
		for i += n; len(digits) > 0; digits = digits[1:] {
			rewritten, lengths = append(rewritten, digits[0]), append(lengths, i)
		}
	}
	return rewritten, lengths
}

// looksLikeDays tells 1.10-1.15 from 8.30-10.30.
func looksLikeDays(text []rune) bool {
	first, n := notation.ScanShortDate(text)
	last, _ := notation.ScanShortDate(text[min(n+1, len(text)):])
	return n > 0 && last.Day > 0 && (last.Month == first.Month || last.Month == first.Month+1 && last.Day < first.Day)
}

// A mention is a piece of a When and its place in the text.
type mention struct {
	When
	from, to int
}

// mentions finds the pieces of Whens in folded text.
func mentions(text []rune, known bool) (found []mention) {
	for i := 0; i < len(text); i++ {
		r, before := text[i], at(text, i-1)
		inWord := notation.IsLatin(before) || notation.IsDigit(before) || (before == '-' || before == '.') && notation.IsLatin(at(text, i-2))
		if r == ' ' || notation.Closer(r) != 0 || r < 0x80 && inWord && (len(found) == 0 || found[len(found)-1].to != i) {
			continue
		}
		if !notation.MayBegin(r) && !strings.ContainsRune("元共待另未暂", r) {
			continue
		}
		w, n := scanWhen(text[i:min(i+120, len(text))], known || i == 0 && opensList(text))
		if n == 0 {
			// The rest of a date that does not exist is no date of its own.
			for notation.IsDigit(r) && i+1 < len(text) && (notation.IsDigit(text[i+1]) || strings.ContainsRune("月/-", text[i+1])) {
				i++
			}
			continue
		}
		m := mention{w, i, i + n}
		if due := skipSpaces(text, m.to); prefixLength(text[due:], "前沿 前端 前往 前台") == 0 && (w.Dates != nil || w.hasTime() || w.Day+w.Week > 0) {
			if width := prefixLength(text[due:], "之前 以前 前"); width > 0 {
				m.Due, m.to = true, due+width
			}
		}
		found, i = append(found, m), m.to-1
	}
	return joinRanges(text, found)
}

// opensList reports whether a line begins with a short date that stands alone: 12.20 交作业.
func opensList(text []rune) bool {
	_, n := notation.ScanShortDate(text)
	return n > 0 && n < len(text) && text[n] != '.'
}

// joinRanges joins 1月12日 9:00 至 1月12日 11:00 and 9:00-24:00.
func joinRanges(text []rune, found []mention) (joined []mention) {
	between := func(a, b mention) string { return strings.TrimSpace(string(text[a.to:b.from])) }
	for i := 0; i < len(found); i++ {
		m, last := found[i], len(joined)-1
		if last < 0 || joined[last].Start == 0 && !joined[last].Midnight || joined[last].End > 0 || !words("- -- 至 到").Has(between(joined[last], m)) {
			joined = append(joined, m)
			continue
		}
		end := m.When
		for ; end.Start == 0 && i+1 < len(found) && strings.Trim(between(found[i], found[i+1]), "()") == "" && !end.repeats(found[i+1].When); i++ {
			end = end.over(found[i+1].When)
		}
		joined[last].to, joined[last].End, joined[last].Midnight = found[i].to, end.Start, false
		for j := last - 1; j >= 0 && end.Dates != nil; j-- {
			if joined[j].Dates != nil {
				joined[j].When = joined[j].through(When{Dates: end.Dates})
				break
			}
		}
	}
	return joined
}

// WhenIn gathers what a line of text says of days and times.
func WhenIn(text string) (w When) {
	if len(text) <= longestLine {
		for _, m := range mentions(notation.Fold(text), false) {
			w = w.over(m.When)
		}
	}
	return w
}

// readWhen reads a field that says when, and returns the text that it did not understand.
func readWhen(printed string) (w When, rest string) {
	printed = closeUp(printed)
	raw, from := []rune(printed), 0
	var pieces []string
	keep := func(to int) {
		if piece := strings.Trim(string(raw[from:to]), " \n\t　()（）[]【】,，;；、:：/-—~～|T"); piece != "" {
			pieces = append(pieces, piece)
		}
	}
	for _, m := range mentions(notation.Fold(printed), true) {
		if !w.repeats(m.When) {
			keep(m.from)
			w, from = w.over(m.When), m.to
		}
	}
	keep(len(raw))
	rest = strings.Join(pieces, " ")
	// What begins with a digit is a time that was not understood.
	if name := lexicon.Reduce(rest); (lexicon.IsPeriodName(name) || lexicon.IsBreak(name)) && !notation.IsDigit(rune(name[0])) {
		w.PeriodName, rest = rest, ""
	}
	return w, rest
}

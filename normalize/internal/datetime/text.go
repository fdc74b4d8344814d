package datetime

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// words are matched against folded text.
type words = lexicon.Words

// LongestLine keeps a whole book on one line from being searched.
const LongestLine = 4000

// PendingWords say that the time is not yet fixed.
const PendingWords words = "待定 另行通知 另行安排 另定 待通知 未安排 未排 暂无 未定 随堂 自行安排 tba tbd"

// In gathers what a line of text says of days and times.
func In(text string) (w When) {
	if len(text) <= LongestLine {
		for _, m := range Find(notation.Fold(text), false) {
			w = w.Over(m.When)
		}
	}
	return w
}

// Read reads a field that says when, and returns the text that it did not understand.
func Read(printed string) (w When, rest string) {
	printed = CloseUp(printed)
	raw, from := []rune(printed), 0
	var pieces []string
	keep := func(to int) {
		if piece := strings.Trim(string(raw[from:to]), " \n\t　()（）[]【】,，;；、:：/-—~～|T"); piece != "" {
			pieces = append(pieces, piece)
		}
	}
	for _, m := range Find(notation.Fold(printed), true) {
		if !w.Repeats(m.When) {
			keep(m.From)
			w, from = w.Over(m.When), m.To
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

// A Mention is a piece of a When and its place in the text.
type Mention struct {
	When
	From, To int
}

// Find finds the pieces of Whens in folded text.
func Find(text []rune, known bool) (found []Mention) {
	for i := 0; i < len(text); i++ {
		r, before := text[i], notation.At(text, i-1)
		inWord := notation.IsLatin(before) || notation.IsDigit(before) || (before == '-' || before == '.') && notation.IsLatin(notation.At(text, i-2))
		if r == ' ' || notation.Closer(r) != 0 || r < 0x80 && inWord && (len(found) == 0 || found[len(found)-1].To != i) {
			continue
		}
		if !notation.MayBegin(r) && !strings.ContainsRune("元共待另未暂即", r) {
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
		m := Mention{w, i, i + n}
		if due := notation.SkipSpaces(text, m.To); words("前沿 前端 前往 前台").Scan(text[due:]) == 0 && (w.Dates != nil || w.HasTime() || w.Day+w.Week > 0) {
			if width := words("之前 以前 前").Scan(text[due:]); width > 0 {
				m.Due, m.To = true, due+width
			}
		}
		found, i = append(found, m), m.To-1
	}
	return joinRanges(text, found)
}

// opensList reports whether a line begins with a short date that stands alone: 12.20 交作业.
func opensList(text []rune) bool {
	_, n := notation.ScanShortDate(text)
	return n > 0 && n < len(text) && text[n] != '.'
}

// joinRanges joins 1月12日 9:00 至 1月12日 11:00 and 9:00-24:00.
func joinRanges(text []rune, found []Mention) (joined []Mention) {
	between := func(a, b Mention) string { return strings.TrimSpace(string(text[a.To:b.From])) }
	for i := 0; i < len(found); i++ {
		m, last := found[i], len(joined)-1
		if last < 0 || joined[last].Start == 0 && !joined[last].Midnight || joined[last].End > 0 || !words("- -- 至 到").Has(between(joined[last], m)) {
			joined = append(joined, m)
			continue
		}
		end := m.When
		for ; end.Start == 0 && i+1 < len(found) && strings.Trim(between(found[i], found[i+1]), "()") == "" && !end.Repeats(found[i+1].When); i++ {
			end = end.Over(found[i+1].When)
		}
		joined[last].To, joined[last].End, joined[last].Midnight = found[i].To, end.Start, false
		for j := last - 1; j >= 0 && end.Dates != nil; j-- {
			if joined[j].Dates != nil {
				joined[j].When = joined[j].Through(When{Dates: end.Dates})
				break
			}
		}
	}
	return joined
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
	if day, n := notation.ScanWeekday(text); n > 0 && !notation.IsLatin(notation.At(text, n)) {
		return When{Day: day}, n
	}
	if weeks, n := notation.ScanWeeks(text); n > 0 && strings.ContainsAny(string(text[:n]), "周wW") && words("年 岁").Scan(text[n:]) == 0 {
		if len(weeks.List) != 1 {
			return When{Weekly: true}, n
		}
		// In 18周周三 each has its own 周, and in 第18周三 they share one.
		if day, width := notation.ScanWeekday(text[n-1:]); width > 0 {
			return When{Week: weeks.List[0], Day: day}, n - 1 + width
		}
		return When{Week: weeks.List[0]}, n
	}
	if n = dayParts.Scan(text); n > 0 {
		return When{Part: string(text[:n])}, n
	}
	if periods, n := notation.ScanPeriods(text); n > 0 {
		return When{Periods: periods}, n
	}
	if n = PendingWords.Scan(text); n > 0 && string(text[:n]) != "随堂" {
		return When{Pending: true}, n
	}
	if n = words("即日起至 即日起到 即日至").Scan(text); n > 0 {
		return When{Due: true}, n
	}
	return scanCounted(text, known)
}

// scanCounted reads 第2场, 120分钟, 1.5小时 and 9月.
func scanCounted(text []rune, known bool) (When, int) {
	from := words("第 共").Scan(text)
	value, n := notation.ScanNumber(text[from:])
	if end := from + n; n > 0 {
		switch rest := text[notation.SkipSpaces(text, end):]; {
		case notation.At(text, 0) == '第' && words("场 单元").Scan(rest) > 0 && known || notation.At(text, 0) == '第' && notation.At(rest, 0) == '场':
			return When{Session: value}, len(text) - len(rest) + words("场次 场 单元").Scan(rest)
		case words("分钟 min").Scan(rest) > 0:
			return When{Length: value}, len(text) - len(rest) + words("分钟 minutes mins min").Scan(rest)
		case words(".5小时 个半小时").Scan(rest) > 0:
			return When{Length: 60*value + 30}, len(text) - len(rest) + 4
		case words("小时 个小时").Scan(rest) > 0:
			return When{Length: 60 * value}, len(text) - len(rest) + words("小时 个小时").Scan(rest)
		case value <= 12 && known && (string(rest) == "月" || string(rest) == "月份"):
			return When{Month: value}, len(text)
		}
	}
	return When{}, 0
}

// CloseUp takes the spaces out of 语 文.
func CloseUp(text string) string {
	pieces := strings.Fields(text)
	if !slices.ContainsFunc(pieces, func(p string) bool { return len([]rune(p)) > 1 || !notation.IsHan([]rune(p)[0]) }) {
		return strings.Join(pieces, "")
	}
	return text
}

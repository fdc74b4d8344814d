package dated

import (
	"cmp"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"kebiao/internal/notation"
)

// number reads digits, or a Chinese number below a hundred.
func number(text []rune) (value, n int) {
	for ; n < len(text) && notation.IsDigit(text[n]) && n < 9; n++ {
		value = 10*value + int(text[n]-'0')
	}
	if n > 0 {
		return value, n
	}
	for ; n < min(len(text), 3); n++ {
		digit := strings.IndexRune("一二三四五六七八九", text[n])/len("一") + 1
		switch {
		case text[n] == '十' && value < 10:
			value = 10 * max(value, 1)
		case strings.ContainsRune("一二三四五六七八九", text[n]) && value%10 == 0:
			value += digit
		default:
			return value, n
		}
	}
	return value, n
}

func at(text []rune, i int) rune {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

func skipSpaces(text []rune, i int) int {
	for at(text, i) == ' ' {
		i++
	}
	return i
}

// prefixLength returns how many runes one of the words takes at the start of text.
func prefixLength(text []rune, list words) int {
	if len(text) == 0 || !strings.ContainsRune(string(list), unicode.ToLower(text[0])) {
		return 0
	}
	return utf8.RuneCountInString(list.Prefix(strings.ToLower(string(text[:min(len(text), 12)]))))
}

func exists(d notation.Date) bool {
	t := time.Date(d.Year, time.Month(d.Month), d.Day, 0, 0, 0, 0, time.UTC)
	return int(t.Month()) == d.Month && t.Day() == d.Day
}

// scanDay reads a date. Its month is 0 for 12日. If known, the text is sure to say
// when something is, so that 1.12 and a spreadsheet's 46399 will do.
func scanDay(text []rune, known bool) (notation.Date, int) {
	if d, n := notation.ScanDate(text); n > 0 {
		return d, n
	}
	if d, n, _ := scanYearLast(text); n > 0 {
		return d, n
	}
	if d, n := scanEnglishDay(text); n > 0 {
		return d, n
	}
	first, n := number(text)
	if at(text, 0) == '元' {
		first, n = 1, 1
	}
	switch next := at(text, n); {
	case n == 0:
	case next == '月':
		day, width := number(text[n+1:])
		if d := (notation.Date{Month: first, Day: day}); exists(d) {
			return d, n + 1 + width + prefixLength(text[n+1+width:], "日 号")
		}
	case n == 8 && (known || !notation.IsLatin(next)):
		if d, ok := notation.ParseDate(string(text[:n])); ok {
			return d, n
		}
	case n == 5 && known:
		if d, ok := notation.ParseSerialDate(string(text[:n])); ok {
			return d, n
		}
	case first >= 1 && first <= 31 && (next == '日' || next == '号' && known && prefixLength(text[n+1:], "楼 座 馆 教 考 机") == 0):
		return notation.Date{Day: first}, n + 1
	case n <= 2:
		return scanShortDay(text, known)
	}
	return notation.Date{}, 0
}

// scanShortDay reads 1/12, 1.12 and 01-12.
func scanShortDay(text []rune, known bool) (notation.Date, int) {
	d, n := notation.ScanShortDate(text)
	if n == 0 {
		return d, 0
	}
	rest := text[skipSpaces(text, n):]
	if prefixLength(rest, "节 大节 小节 : 点 小时 分 学分 % . 班 号楼") > 0 {
		return d, 0
	}
	if at(rest, 0) == '(' || at(rest, 0) == ')' {
		rest = rest[skipSpaces(rest, 1):]
	}
	_, weekday := notation.ScanWeekday(rest)
	_, clock := notation.ScanClock(rest)
	if at(text, n) == '周' && weekday == 0 || !known && weekday+clock+prefixLength(rest, dayParts+" 前 截止 日") == 0 {
		return d, 0
	}
	return d, n + prefixLength(text[n:], "日 号")
}

// scanYearLast reads 1/13/2027 and 13.01.2027. Where either number may be the month, it takes the first.
func scanYearLast(text []rune) (d notation.Date, n int, ambiguous bool) {
	var values [3]int
	mark := rune(0)
	for i := range values {
		value, width := number(text[n:])
		if width == 0 || !notation.IsDigit(text[n]) || i < 2 && width > 2 || i == 2 && (width != 4 || value/100 != 20) && (width != 2 || mark != '/') {
			return d, 0, false
		}
		if values[i], n = value, n+width; i < 2 {
			if mark = cmp.Or(mark, at(text, n)); at(text, n) != mark || !strings.ContainsRune("/.-", mark) {
				return d, 0, false
			}
			n++
		}
	}
	d = notation.Date{Year: 2000 + values[2]%100, Month: values[0], Day: values[1]}
	if d.Month > 12 && values[2] > 99 {
		d.Month, d.Day = d.Day, d.Month
	}
	if !exists(d) {
		return d, 0, false
	}
	return d, n, values[0] <= 12 && values[1] <= 12 && values[0] != values[1]
}

// scanEnglishDay reads Jan 12, 2027 and 12 January 2027.
func scanEnglishDay(text []rune) (notation.Date, int) {
	var d notation.Date
	day := func(i int) int {
		value, n := number(text[i:])
		if n == 0 || n > 2 || at(text, i+n) == ':' {
			return i
		}
		d.Day = value
		return i + n + prefixLength(text[i+n:], "st nd rd th")
	}
	from := day(0)
	if d.Day > 0 && (at(text, from) == ' ' || at(text, from) == '-') {
		from++
	}
	end := from
	for notation.IsLatin(at(text, end)) {
		end++
	}
	for m := time.January; m <= time.December && end-from >= 3; m++ {
		if strings.HasPrefix(strings.ToLower(m.String()), strings.ToLower(string(text[from:end]))) {
			d.Month = int(m)
		}
	}
	if d.Month == 0 {
		return d, 0
	}
	if d.Day == 0 {
		end = day(skipSpaces(text, end+prefixLength(text[end:], ".")))
	}
	from = skipSpaces(text, end+prefixLength(text[end:], ", -"))
	if year, n := number(text[from:]); n == 4 && year/100 == 20 {
		d.Year, end = year, from+n
	}
	if !exists(d) {
		return d, 0
	}
	return d, end
}

// scanDays reads a date, a run of days such as 1月12-14日, or a list such as 1月12、13日.
func scanDays(text []rune, known bool) (w When, n int) {
	first, n := scanDay(text, known)
	if n == 0 {
		return w, 0
	}
	w.Dates = []notation.Date{first}
	_, _, w.Ambiguous = scanYearLast(text)
	for len(w.Dates) < 31 {
		day, after := bracketedWeekday(text, n)
		from := skipSpaces(text, after)
		joint := prefixLength(text[from:], "-- - 至 到")
		isRun := joint > 0
		if !isRun {
			joint = prefixLength(text[from:], "、 和 及")
		}
		from = skipSpaces(text, from+joint)
		next, width := scanDay(text[from:], first.Year == 0 && !strings.ContainsRune(string(text[:n]), '月'))
		if value, digits := number(text[from:]); width == 0 && value >= 1 && value <= 31 && digits <= 2 &&
			(from+digits == len(text) || strings.ContainsRune("、号 )", text[from+digits])) {
			next, width = notation.Date{Day: value}, digits+prefixLength(text[from+digits:], "号")
		}
		if joint == 0 || width == 0 {
			break
		}
		if next.Month == 0 {
			next.Month = w.Dates[len(w.Dates)-1].Month
		}
		if next.Month != 0 && !exists(next) {
			break
		}
		if len(w.Dates) == 1 {
			w.Day = day
		}
		if _, n = bracketedWeekday(text, from+width); isRun {
			w.Until = next
			break
		}
		w.Dates = append(w.Dates, next)
	}
	return w, n
}

// bracketedWeekday reads (周一) at i, and returns where it ends.
func bracketedWeekday(text []rune, i int) (day, end int) {
	open := skipSpaces(text, i)
	if at(text, open) != '(' {
		return 0, i
	}
	for n := 2; n <= 4; n++ {
		if at(text, open+n) == ')' {
			inner := string(text[open+1 : open+n])
			if _, err := strconv.Atoi(inner); err != nil {
				if day, ok := notation.ParseWeekday(inner); ok {
					return day, open + n + 1
				}
			}
		}
	}
	return 0, i
}

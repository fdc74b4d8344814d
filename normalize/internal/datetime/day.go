package datetime

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"kebiao/internal/notation"
)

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
	first, n := notation.ScanNumber(text)
	if notation.At(text, 0) == '元' {
		first, n = 1, 1
	}
	switch next := notation.At(text, n); {
	case n == 0:
	case next == '月':
		day, width := notation.ScanNumber(text[n+1:])
		if d := (notation.Date{Month: first, Day: day}); d.Valid() {
			return d, n + 1 + width + words("日 号").Scan(text[n+1+width:])
		}
	case n == 8 && (known || !notation.IsLatin(next)):
		if d, ok := notation.ParseDate(string(text[:n])); ok {
			return d, n
		}
	case n == 5 && known:
		if d, ok := notation.ParseSerialDate(string(text[:n])); ok {
			return d, n
		}
	case first >= 1 && first <= 31 && (next == '日' || next == '号' && known && words("楼 座 馆 教 考 机").Scan(text[n+1:]) == 0):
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
	rest := text[notation.SkipSpaces(text, n):]
	if words("节 大节 小节 : 点 小时 分 学分 % . 班 号楼").Scan(rest) > 0 {
		return d, 0
	}
	if notation.At(rest, 0) == '(' || notation.At(rest, 0) == ')' {
		rest = rest[notation.SkipSpaces(rest, 1):]
	}
	_, weekday := notation.ScanWeekday(rest)
	_, clock := notation.ScanClock(rest)
	if notation.At(text, n) == '周' && weekday == 0 || !known && weekday+clock+(dayParts+" 前 截止 日").Scan(rest) == 0 {
		return d, 0
	}
	return d, n + words("日 号").Scan(text[n:])
}

// scanYearLast reads 1/13/2027 and 13.01.2027. Where either number may be the month, it takes the first.
func scanYearLast(text []rune) (d notation.Date, n int, ambiguous bool) {
	var values [3]int
	mark := rune(0)
	for i := range values {
		value, width := notation.ScanNumber(text[n:])
		if width == 0 || !notation.IsDigit(text[n]) || i < 2 && width > 2 || i == 2 && (width != 4 || value/100 != 20) && (width != 2 || mark != '/') {
			return d, 0, false
		}
		if values[i], n = value, n+width; i < 2 {
			if mark = cmp.Or(mark, notation.At(text, n)); notation.At(text, n) != mark || !strings.ContainsRune("/.-", mark) {
				return d, 0, false
			}
			n++
		}
	}
	d = notation.Date{Year: 2000 + values[2]%100, Month: values[0], Day: values[1]}
	if d.Month > 12 && values[2] > 99 {
		d.Month, d.Day = d.Day, d.Month
	}
	if !d.Valid() {
		return d, 0, false
	}
	return d, n, values[0] <= 12 && values[1] <= 12 && values[0] != values[1]
}

// scanEnglishDay reads Jan 12, 2027 and 12 January 2027.
func scanEnglishDay(text []rune) (notation.Date, int) {
	var d notation.Date
	day := func(i int) int {
		value, n := notation.ScanNumber(text[i:])
		if n == 0 || n > 2 || notation.At(text, i+n) == ':' {
			return i
		}
		d.Day = value
		return i + n + words("st nd rd th").Scan(text[i+n:])
	}
	from := day(0)
	if d.Day > 0 && (notation.At(text, from) == ' ' || notation.At(text, from) == '-') {
		from++
	}
	end := from
	for notation.IsLatin(notation.At(text, end)) {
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
		end = day(notation.SkipSpaces(text, end+words(".").Scan(text[end:])))
	}
	from = notation.SkipSpaces(text, end+words(", -").Scan(text[end:]))
	if year, n := notation.ScanNumber(text[from:]); n == 4 && year/100 == 20 {
		d.Year, end = year, from+n
	}
	if !d.Valid() {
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
		from := notation.SkipSpaces(text, after)
		joint := words("-- - 至 到").Scan(text[from:])
		isRun := joint > 0
		if !isRun {
			joint = words("、 和 及").Scan(text[from:])
		}
		from = notation.SkipSpaces(text, from+joint)
		next, width := scanDay(text[from:], first.Year == 0 && !strings.ContainsRune(string(text[:n]), '月'))
		if value, digits := notation.ScanNumber(text[from:]); width == 0 && value >= 1 && value <= 31 && digits <= 2 &&
			(from+digits == len(text) || strings.ContainsRune("、号 )", text[from+digits])) {
			next, width = notation.Date{Day: value}, digits+words("号").Scan(text[from+digits:])
		}
		if joint == 0 || width == 0 {
			break
		}
		if next.Month == 0 {
			next.Month = w.Dates[len(w.Dates)-1].Month
		}
		if next.Month != 0 && !next.Valid() {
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
	open := notation.SkipSpaces(text, i)
	if notation.At(text, open) != '(' {
		return 0, i
	}
	for n := 2; n <= 4; n++ {
		if notation.At(text, open+n) == ')' {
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

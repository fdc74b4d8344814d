package datetime

import (
	"slices"
	"strconv"

	"kebiao/internal/notation"
)

// notTimes go on from a 时 or a 点 that ends no time of day.
const notTimes words = "间 段 期 要求"

// scanTime reads a time of day or a range of them.
func scanTime(text []rune) (When, int) {
	if n := words("24:00:00 24:00 24点 24时 晚上12点 晚上12:00 晚12点 晚24点 晚24:00").Scan(text); n > 0 {
		return When{Start: lastMinute}, n
	}
	if spoken, lengths := inDigits(text); lengths != nil {
		w, n := scanTime(spoken)
		return w, lengths[n]
	}
	if at := bareHourEnd(text); at > 0 {
		const minutes = ":00"
		if w, n := scanTime(slices.Concat(text[:at], []rune(minutes), text[at:])); w.End > 0 {
			return w, n - len(minutes)
		}
	}
	start, n := notation.ScanClock(text)
	hour, _ := notation.ScanNumber(text[dayParts.Scan(text):])
	if r, width := notation.ScanTimeRange(text); width > 0 && start != 0 == (n > 0) && (n > 0 || !looksLikeDays(text[:width])) {
		return When{Start: r.Start, End: r.End, TwelveHour: hour < 12 && r.Start > noon}, width + words("整").Scan(text[width:])
	}
	switch {
	case n == 0 || notTimes.Scan(text[n:]) > 0:
		return When{}, 0
	case start == 0:
		return When{Midnight: true}, n
	case start >= 60 && start < 5*60:
		start += noon
	}
	if quarter := words("一刻 三刻").Scan(text[n:]); quarter > 0 && start%60 == 0 {
		quarters, _ := notation.ScanNumber(text[n:])
		start, n = start+15*quarters, n+quarter
	}
	return When{Start: start, TwelveHour: hour < 12 && start > noon}, n + words("整").Scan(text[n:])
}

// bareHourEnd returns where the 9 of 上午9-11点 or the 2 of 2-4 pm ends, or 0.
func bareHourEnd(text []rune) int {
	from := dayParts.Scan(text)
	_, n := notation.ScanNumber(text[from:])
	end := from + n
	dash := words("- 至 到").Scan(text[end:])
	if n == 0 || n > 2 || dash == 0 {
		return 0
	}
	rest := text[end+dash:]
	if _, n = notation.ScanClock(rest); n == 0 || slices.Contains(rest[:n], ':') || !notation.IsDigit(rest[0]) || notTimes.Scan(rest[n:]) > 0 {
		return 0
	}
	return end
}

// inDigits rewrites 上午八点半到十点 in digits. lengths maps each length of the result to that of
// the text that it stands for, and is nil unless the text begins with such a time.
func inDigits(text []rune) (rewritten []rune, lengths []int) {
	hourAt := func(i int) (hour, n int) {
		if hour, n = notation.ScanNumber(text[i:]); notation.At(text, i) == '两' {
			hour, n = 2, 1
		}
		if notation.IsDigit(notation.At(text, i)) || notation.At(text, i+n) != '点' && (notation.At(text, i-1) != '点' || hour%5 != 0) {
			return 0, 0
		}
		return hour, n
	}
	part := dayParts.Scan(text)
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

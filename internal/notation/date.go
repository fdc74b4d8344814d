package notation

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Date is a calendar day as printed. Year is 0 where the text gives none.
type Date struct{ Year, Month, Day int }

// ScanDate reads 2026-09-07, 2026/9/7, 2026.9.7, 2026年9月7日 or 9月7日.
func ScanDate(text []rune) (Date, int) {
	c := cursor{text: text}
	var d Date
	first, width := c.digits()
	switch {
	case width == 4 && first >= 1900 && first < 2200 && c.takeSpaced("-", "/", ".", "年"):
		d.Year = first
		c.spaces()
		if d.Month, width = c.digits(); width > 2 || !c.takeSpaced("-", "/", ".", "月") {
			return Date{}, 0
		}
	case width <= 2 && c.takeSpaced("月"):
		d.Month = first
	default:
		return Date{}, 0
	}
	c.spaces()
	if d.Day, width = c.digits(); width > 2 || !d.Valid() {
		return Date{}, 0
	}
	c.takeSpaced("日", "号")
	return d, c.at
}

// ScanDateRange reads 9月7日至12月21日, 11月7日-8日, 2026.9.12-9.13, and 9.12-10.31 where that can be no weeks and no periods.
func ScanDateRange(text []rune) (first, last Date, n int) {
	first, n = ScanDate(text)
	short := n == 0
	if short {
		first, n = ScanShortDate(text)
	}
	slashed := slices.Contains(text[:n], '/')
	if !short && At(text, n) == ' ' {
		n++
	}
	if n == 0 || !strings.ContainsRune("-至到", At(text, n)) || short && slices.Contains(text[:n], '-') {
		return Date{}, Date{}, 0
	}
	if !short && At(text, n+1) == ' ' {
		n++
	}
	rest := text[n+1:]
	last, more := ScanDate(rest)
	if more == 0 {
		if last, more = ScanShortDate(rest); slices.Contains(rest[:more], '-') {
			more = 0
		}
	}
	if more == 0 && !short {
		last, more = ScanLaterDay(rest, first)
	}
	// 1.3-5.7 may be weeks, and 1.2-3.4 periods.
	countsUp := (!slashed || first.MayBePeriods() && last.MayBePeriods()) && first.Month < first.Day && first.Day < last.Month && last.Month < last.Day
	if more == 0 || short && countsUp || IsDigit(rest[more-1]) && strings.ContainsRune("周节:.", At(rest, more)) {
		return Date{}, Date{}, 0
	}
	if last.Year == 0 && first.Year != 0 {
		if last.Year = first.Year; last.Month < first.Month {
			last.Year++
		}
	}
	return first, last, n + 1 + more
}

// ScanLaterDay reads the next of a list of days in the month of a date. The list must end with 日 or 号.
func ScanLaterDay(text []rune, before Date) (Date, int) {
	c, d := cursor{text: text}, before
	if d.Day, _ = c.digits(); d.Day <= before.Day || !d.Valid() {
		return Date{}, 0
	}
	rest := c
	for rest.take("、", ",") {
		rest.digits()
	}
	if !rest.take("日", "号") {
		return Date{}, 0
	}
	c.take("日", "号")
	return d, c.at
}

// ScanShortDate reads 9/7, 09-07 or 9.7, for text that is known to hold a date.
func ScanShortDate(text []rune) (Date, int) {
	c := cursor{text: text}
	var d Date
	if d.Month, _ = c.digits(); !c.take("/", "-", ".") {
		return Date{}, 0
	}
	if d.Day, _ = c.digits(); !d.Valid() {
		return Date{}, 0
	}
	// With a year after them, the first number is as likely the day.
	if rest := c; rest.take("/", "-", ".") {
		if _, width := rest.digits(); width == 4 {
			return Date{}, 0
		}
	}
	return d, c.at
}

// MayBePeriods reports whether a short date's numbers follow on, as those of two periods do: 3.4.
func (d Date) MayBePeriods() bool { return d.Day == d.Month+1 }

// ScanAsideDate reads (10.9) or (10/9) after a weekday.
func ScanAsideDate(text []rune) (Date, int) {
	if At(text, 0) != '(' {
		return Date{}, 0
	}
	d, n := ScanShortDate(text[1:])
	if n == 0 || At(text, n+1) != ')' || slices.Contains(text[:n], '-') || At(text, n+2) == '节' {
		return Date{}, 0
	}
	return d, n + len("()")
}

// ParseDate reads a field that holds a date: what ScanDate reads, or 20260907.
func ParseDate(text string) (Date, bool) {
	return whole(text, func(folded []rune) (Date, int) {
		c := cursor{text: folded}
		if value, width := c.digits(); width == 8 {
			if d := (Date{value / 10000, value / 100 % 100, value % 100}); d.Year >= 1900 && d.Year < 2200 && d.Valid() {
				return d, width
			}
		}
		return ScanDate(folded)
	})
}

// ParseSerialDate reads the number that a spreadsheet keeps for a date of this century: 46272 is 2026-09-07.
func ParseSerialDate(text string) (Date, bool) {
	const first, last = 36526, 73050
	days, err := strconv.Atoi(text)
	if err != nil || days < first || days > last {
		return Date{}, false
	}
	year, month, day := time.Date(1899, time.December, 30+days, 0, 0, 0, 0, time.UTC).Date()
	return Date{year, int(month), day}, true
}

// Valid reports whether there is such a day.
func (d Date) Valid() bool {
	// Year 0 is a leap year, so a date with no year may be 29 February.
	t := time.Date(d.Year, time.Month(d.Month), d.Day, 0, 0, 0, 0, time.UTC)
	return int(t.Month()) == d.Month && t.Day() == d.Day
}

// HasYearLast reports whether text holds a date such as 07/09/2026, which is in July or in September as the country has it.
func HasYearLast(text string) bool {
	isSeparator := func(r rune) bool { return r == '/' || r == '.' || r == '-' }
	for word := range strings.FieldsFuncSeq(Folded(text), func(r rune) bool { return !IsDigit(r) && !isSeparator(r) }) {
		if parts := strings.FieldsFunc(word, isSeparator); len(parts) == 3 && len(parts[0]) <= 2 && len(parts[1]) <= 2 && len(parts[2]) == 4 && strings.HasPrefix(parts[2], "20") {
			return true
		}
	}
	return false
}

package notation

import (
	"slices"
	"strings"
)

// Mentions is what a sentence says of time, wherever in it that stands.
type Mentions struct {
	// Weeks leaves out 每周, which limits nothing.
	Weeks   []Weeks
	Days    []int
	Periods []int
	Date    bool
	Clock   bool
}

// Mentioned finds the times in a sentence. Each must carry its own mark, so bare numbers do not count.
func Mentioned(sentence string) (m Mentions) {
	const longest = 60
	text := Fold(sentence)
	for i := 0; i < len(text); i++ {
		inWord := i > 0 && (IsDigit(text[i]) && IsDigit(text[i-1]) || IsLatin(text[i]) && IsLatin(text[i-1]))
		if MayBegin(text[i]) && !inWord {
			i += max(m.take(text[i:min(i+longest, len(text))])-1, 0)
		}
	}
	return m
}

// take notes the time that text begins with, and returns its length.
func (m *Mentions) take(text []rune) int {
	if _, n := ScanDate(text); n > 0 {
		m.Date = true
		return n
	}
	if _, n := ScanClock(text); n > 0 && (slices.Contains(text[:n], ':') || slices.Contains(text[:n], '点')) {
		m.Clock = true
		return n
	}
	if days, n := ScanWeekdays(text); n > 0 {
		m.Days = append(m.Days, days...)
		return n
	}
	if weeks, n := ScanWeeks(text); weeks.IsLimited() && strings.ContainsAny(string(text[:n]), "周wW") {
		m.Weeks = append(m.Weeks, weeks)
		return n
	}
	periods, n := ScanPeriods(text)
	m.Periods = append(m.Periods, periods.List...)
	return n
}

package region

import (
	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// promoteAnnotatedDays reads 周六(补课) as a day, in a line of other days.
func (s *sheet) promoteAnnotatedDays() {
	const fewestDays, longestNote = 3, 8
	for _, v := range []view{{s, 0}, {s, 1}} {
		lines := map[int][]*box{}
		for _, b := range s.boxes {
			if l := b.label; len(l.Days) == 1 && l.Periods.List == nil && l.clocks == nil && utf8.RuneCountInString(l.rest) <= longestNote {
				lines[v.top(b)] = append(lines[v.top(b)], b)
			}
		}
		for _, line := range lines {
			days := map[int]bool{}
			for _, b := range line {
				days[b.label.Days[0]] = true
			}
			// A lesson may begin with its day too, but has a course after it.
			if len(days) < fewestDays || slices.ContainsFunc(line, func(b *box) bool { return !isDayLabel(b.label) && !b.isAnnotatedDay() }) {
				continue
			}
			for _, b := range line {
				if !isDayLabel(b.label) {
					b.label = b.label.withoutNote()
					b.label.Room = b.roomOfDay()
				}
			}
		}
	}
}

func (b *box) isAnnotatedDay() bool {
	_, n := notation.ScanWeekday(notation.Fold(lexicon.Squeeze(b.text)))
	rest := b.label.rest
	return b.roomOfDay() != "" || n > 0 && lexicon.KnownField(rest) != lexicon.When && lexicon.AsCourse(rest) < lexicon.Likely && !strings.ContainsFunc(rest, notation.IsDigit) && lexicon.AsPerson(rest) < lexicon.Likely
}

func (l *label) withoutNote() *label {
	day := &label{Coordinates: l.Coordinates}
	// Which weeks are the long ones is not printed.
	if day.Name = ""; lexicon.Words("大周 小周 隔").Within(l.rest) {
		day.Weeks = &notation.Weeks{Unsure: true}
	}
	return day
}

// roomOfDay returns the room in 周一(A101), or nothing.
func (b *box) roomOfDay() string {
	text := []rune(b.plain)
	_, n := notation.ScanWeekday(text)
	if n == 0 || n+2 >= len(text) || text[n] != '(' || text[len(text)-1] != ')' || lexicon.AsPlace(string(text[n+1:len(text)-1])) < lexicon.Likely {
		return ""
	}
	return string(text[n+1 : len(text)-1])
}

// promoteDaysOfMonth reads 周一⏎21, 周二⏎22 and so on as weekdays, where the numbers count on with the days.
func (s *sheet) promoteDaysOfMonth() {
	const fewestDays = 3
	v := view{sheet: s}
	for row := range v.rows() {
		var line []*box
		var days []int
		last := 0
		for _, b := range v.starting(row, 0, v.cols()) {
			day, date := b.dayAndDate()
			if day == 0 {
				continue
			}
			if n := len(days); n > 0 && (day != days[n-1]%7+1 || date != last+1 && (date != 1 || last < 28)) {
				line = nil
				break
			}
			line, days, last = append(line, b), append(days, day), date
		}
		for i, b := range line {
			if len(line) >= fewestDays {
				b.label = dayLabel(days[i])
			}
		}
	}
}

// dayAndDate reads a weekday and a day of the month, either first. The weekday is 0 for any other text.
func (b *box) dayAndDate() (day, date int) {
	first, last := strings.IndexFunc(b.plain, notation.IsDigit), strings.LastIndexFunc(b.plain, notation.IsDigit)
	if len(b.plain) > len("星期一(21日)") || first < 0 || last-first > 1 {
		return 0, 0
	}
	date, _ = strconv.Atoi(b.plain[first : last+1])
	weekday := b.plain[:first] + strings.TrimPrefix(strings.TrimPrefix(b.plain[last+1:], "日"), "号")
	day, _ = notation.ParseWeekday(strings.Trim(weekday, "()"))
	return day, date
}

// promoteAsideDates reads the (9.10) of 周四(9.10) as a date, where the day before or after it has one.
func (s *sheet) promoteAsideDates() {
	v := view{sheet: s}
	isDated := func(b *box) bool { return b != nil && isDayLabel(b.label) && b.label.Dates != nil }
	for _, b := range s.boxes {
		if !isDayLabel(b.label) || b.label.Periods.List == nil || !isDated(v.at(v.top(b), v.left(b)-1)) && !isDated(v.at(v.top(b), v.right(b))) {
			continue
		}
		if date, n := notation.ScanAsideDate([]rune(b.plain[max(strings.IndexByte(b.plain, '('), 0):])); n > 0 {
			b.label = &label{Coordinates: Coordinates{Days: b.label.Days, Dates: []notation.Date{date}}}
		}
	}
}

package region

import (
	"slices"
	"strings"
	"unicode/utf8"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// promoteByHeads reads 3 as a week and 9/8 as a date below the headers that say so.
// It takes a header for the days beside them, since in a grid's corner 周次 may mean the weekdays.
func (s *sheet) promoteByHeads() {
	for _, v := range []view{{s, 0}, {s, 1}} {
		for _, head := range s.boxes {
			role := head.label.field
			if role != lexicon.Weeks && role != lexicon.Date || !v.besideDays(head) {
				continue
			}
			for _, b := range v.turned().across(v.left(head), v.bottom(head), v.rows()) {
				if v.left(b) != v.left(head) || v.right(b) != v.right(head) || !b.promote(role) && b.label.rest != "" {
					break
				}
			}
		}
	}
}

// promote relabels a box as weeks or a date, and reports whether it could.
func (b *box) promote(role lexicon.Role) bool {
	if weeks, ok := notation.ParseWeeks(b.text); ok && role == lexicon.Weeks {
		b.label = &label{Coordinates: Coordinates{Weeks: &weeks}}
		return true
	}
	if date, n := notation.ScanShortDate(notation.Fold(b.text)); n == utf8.RuneCountInString(b.text) && role == lexicon.Date {
		b.label = &label{Coordinates: Coordinates{Dates: []notation.Date{date}}}
		return true
	}
	return false
}

func (v view) besideDays(head *box) bool {
	return slices.ContainsFunc(v.across(v.top(head), max(v.left(head)-2, 0), v.right(head)+2), func(b *box) bool {
		return b != head && (b.label.field == lexicon.Day || b.label.field == lexicon.Date)
	})
}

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
				}
			}
		}
	}
}

func (b *box) isAnnotatedDay() bool {
	_, n := notation.ScanWeekday(notation.Fold(lexicon.Squeeze(b.text)))
	rest := b.label.rest
	return n > 0 && lexicon.AsCourse(rest) < lexicon.Likely && !strings.ContainsFunc(rest, notation.IsDigit) && lexicon.AsPerson(rest) < lexicon.Likely
}

func (l *label) withoutNote() *label {
	day := &label{Coordinates: l.Coordinates}
	// Which weeks are the long ones is not printed.
	if day.Name = ""; lexicon.Words("大周 小周 隔").Within(l.rest) {
		day.Weeks = &notation.Weeks{Unsure: true}
	}
	return day
}

// promoteAfterPeriods reads what can only be days beside the header of the periods: 周一至周四
// in the headers after it, and 一, 二 down a column headed 星期.
func (s *sheet) promoteAfterPeriods() {
	v := view{sheet: s}
	for _, head := range s.boxes {
		if !head.label.namesSlots() {
			continue
		}
		heads := v.starting(v.top(head), v.right(head), v.cols())
		if len(heads) > 1 && !slices.ContainsFunc(heads, func(b *box) bool { return b.label.Days == nil || b.label.rest != "" || b.label.HasSlot() }) {
			for _, b := range heads {
				b.label = &label{Coordinates: b.label.Coordinates, isShared: true}
			}
		}
		days := v.at(v.top(head), v.left(head)-1)
		if days == nil || days.label.field != lexicon.Day || (lane{boxes: heads}).count(func(l *label) bool { return l.Owner != "" || l.Grade != "" }) < 2 {
			continue
		}
		for _, b := range v.turned().across(v.left(days), v.bottom(days), v.rows()) {
			if day, ok := bareDay(b); ok {
				b.label = &label{Coordinates: Coordinates{Days: []int{day}}}
			}
		}
	}
}

// promoteClasses reads 会计2401 and 会计2402 as classes where they follow the header of
// the periods. Elsewhere such a text may as well be a room.
func (s *sheet) promoteClasses() {
	upright := view{sheet: s}
	for _, head := range s.boxes {
		if !head.label.namesSlots() {
			continue
		}
		heads := upright.starting(upright.top(head), upright.right(head), upright.cols())
		isOther := func(b *box) bool { return !lexicon.IsNumberedClass(notation.Folded(b.text)) }
		if len(heads) < 2 || slices.ContainsFunc(heads, isOther) {
			continue
		}
		for _, b := range heads {
			b.label = &label{Coordinates: Coordinates{Owner: b.text}, rest: b.label.rest}
		}
	}
}

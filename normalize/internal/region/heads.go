package region

import (
	"fmt"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"slices"
	"strconv"
	"unicode/utf8"
)

// Alone, 3 may be a week, a day or a period, and 会计2401 a class or a room. Such labels
// are promoted to the one reading that their header, or the rest of their line, allows.

// A reading returns the label that a box is if it is of one kind, or nil if it cannot be.
type reading func(*box) *label

func asWeeks(b *box) *label {
	if weeks, ok := notation.ParseWeeks(b.text); ok {
		return &label{Coordinates: Coordinates{Weeks: &weeks}}
	}
	return nil
}

func asDate(b *box) *label {
	if date, n := notation.ScanShortDate(notation.Fold(b.text)); n == utf8.RuneCountInString(b.text) {
		return &label{Coordinates: Coordinates{Dates: []notation.Date{date}}}
	}
	return nil
}

// asMangledPeriods undoes the date that a spreadsheet makes of 3-4.
func asMangledPeriods(b *box) *label {
	if d := b.label.Dates; b.givesDate() && b.label.Days == nil && d[0].Day > d[0].Month && d[0].Day <= d[0].Month+3 {
		return readLabel(fmt.Sprintf("%d-%d", d[0].Month, d[0].Day))
	}
	return nil
}

func asDay(b *box) *label {
	if day, ok := notation.ParseWeekday(b.firstLine()); ok {
		return dayLabel(day)
	}
	return nil
}

func asWordDay(b *box) *label {
	if b.label.Days == nil && !b.hasDigit() {
		return asDay(b)
	}
	return nil
}

func dayLabel(day int) *label { return &label{Coordinates: Coordinates{Days: []int{day}}} }

// asSharedDays reads 周一至周四 as the header of a column that those days share.
func asSharedDays(b *box) *label {
	if l := b.label; l.Days != nil && l.rest == "" && !l.HasSlot() {
		return &label{Coordinates: l.Coordinates, isShared: true}
	}
	return nil
}

func asClass(b *box) *label {
	if lexicon.IsNumberedClass(notation.Folded(b.text)) {
		return &label{Coordinates: Coordinates{Owner: b.text}, rest: b.label.rest}
	}
	return nil
}

// asClassDigits reads 701 as class 1 of grade 7.
func asClassDigits(b *box) *label {
	if n, err := strconv.Atoi(b.plain); err == nil && n > 100 && n < 10000 {
		return &label{Coordinates: Coordinates{Owner: b.text}, rest: b.plain}
	}
	return nil
}

func asClassNumber(b *box) *label {
	if l := b.label; l.bare && l.numbered() && len(l.Periods.List) == 1 {
		return readLabel(fmt.Sprintf("%d班", l.Periods.List[0]))
	}
	return nil
}

// promote relabels a line of boxes if all of them allow the reading, and reports whether they do.
func promote(line []*box, read reading) bool {
	if slices.ContainsFunc(line, func(b *box) bool { return read(b) == nil }) {
		return false
	}
	for _, b := range line {
		b.label = read(b)
	}
	return true
}

// promoteByHeads reads the labels below a header of weeks, dates or days, and those after the header of the periods.
func (s *sheet) promoteByHeads() {
	upright := view{sheet: s}
	for _, head := range s.boxes {
		if head.label.namesSlots() {
			upright.promoteBeside(head)
		}
		if head.label.field == lexicon.Periods {
			upright.promoteBelow(head, asMangledPeriods)
		}
		// In a grid's corner 周次 may mean the weekdays, so those must have a header of their own.
		for _, v := range []view{upright, upright.turned()} {
			switch field := head.label.field; {
			case field == lexicon.Weeks && v.besideDays(head):
				v.promoteBelow(head, asWeeks)
			case field == lexicon.Date && v.besideDays(head):
				v.promoteBelow(head, asDate)
			case field == lexicon.Day && v.besideDates(head):
				v.promoteBelow(head, asWordDay)
			}
		}
	}
}

// promoteBeside reads the headers after that of the periods as days or as classes. If they are classes, a column of days may come first.
func (v view) promoteBeside(head *box) {
	after := lane{boxes: v.starting(v.top(head), v.right(head), v.cols())}
	if len(after.boxes) < 2 {
		return
	}
	if grades := after.count(func(l *label) bool { return l.Grade != "" }); promote(after.boxes, asSharedDays) || grades == len(after.boxes) {
		// With the periods at the side, numbers under each day or grade count classes.
		numbers := v.starting(v.top(head)+1, v.right(head), v.cols())
		if side := v.at(v.top(head)+2, v.left(head)); len(numbers) > len(after.boxes) && v.bottom(head) == v.top(head)+2 && side != nil && side.label.numbered() && (!side.label.bare || grades > 0) {
			promote(numbers, asClassNumber)
		}
	}
	promote(after.boxes, asClass)
	days := v.at(v.top(head), v.left(head)-1)
	if days == nil || days.label.field != lexicon.Day {
		return
	}
	promote(after.boxes, asClassDigits)
	if after.count(func(l *label) bool { return l.Owner != "" || l.Grade != "" }) > 1 {
		for _, b := range v.below(days, v.rows()) {
			promote([]*box{b}, asDay)
		}
	}
}

// promoteBelow reads the boxes under a header, down to the first with other words.
func (v view) promoteBelow(head *box, read reading) {
	for _, b := range v.below(head, v.rows()) {
		if v.left(b) != v.left(head) || v.right(b) != v.right(head) || !promote([]*box{b}, read) && b.label.rest != "" {
			return
		}
	}
}

func (v view) besideDays(head *box) bool {
	return slices.ContainsFunc(v.across(v.top(head), max(v.left(head)-2, 0), v.right(head)+2), func(b *box) bool {
		return b != head && (b.label.field == lexicon.Day || b.label.field == lexicon.Date)
	})
}

// besideDates reports whether the column before or after a header's holds dates, in a grid whose other headers are times of day.
func (v view) besideDates(head *box) bool {
	heads := v.across(v.top(head), 0, v.cols())
	return slices.ContainsFunc(heads, func(b *box) bool {
		return b.label.field == lexicon.Date && (v.right(b) == v.left(head) || v.left(b) == v.right(head))
	}) && slices.ContainsFunc(heads, func(b *box) bool { return b.label.slotted() })
}

// promoteHours reads 9-10, 10-11, 11-12 as hours of the day: periods would not share their ends.
func (s *sheet) promoteHours() {
	for _, v := range []view{{s, 0}, {s, 1}} {
		lines := map[int][]*box{}
		for _, b := range s.boxes {
			if b.label.bare && b.label.rest == "" && len(b.label.Periods.List) > 1 && b.label.Days == nil && b.label.clocks == nil {
				lines[v.left(b)] = append(lines[v.left(b)], b)
			}
		}
		for _, line := range lines {
			if areHours(line) {
				promote(line, asHours)
			}
		}
	}
}

func areHours(line []*box) bool {
	const earliest = 6
	shared := 0
	for i := 1; i < len(line); i++ {
		if before := line[i-1].label.Periods.List; before[len(before)-1] == line[i].label.Periods.List[0] {
			shared++
		}
	}
	return line[0].label.Periods.List[0] >= earliest && shared > 1 && 2*shared >= len(line)
}

func asHours(b *box) *label {
	hours := b.label.Periods.List
	return readLabel(fmt.Sprintf("%d:00-%d:00", hours[0], hours[len(hours)-1]))
}

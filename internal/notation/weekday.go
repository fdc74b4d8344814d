package notation

import (
	"slices"
	"strings"
)

var englishDays = [7][]string{
	{"monday", "mon"}, {"tuesday", "tues", "tue"}, {"wednesday", "wed"}, {"thursday", "thurs", "thur", "thu"},
	{"friday", "fri"}, {"saturday", "sat"}, {"sunday", "sun"},
}

// ScanWeekday reads 周一, 星期1, 礼拜天 or Mon as 1 (Monday) to 7.
func ScanWeekday(text []rune) (day, n int) {
	c := cursor{text: text}
	if IsLatin(c.peek(0)) {
		for i, names := range englishDays {
			if c.takeWord(names...) {
				c.take(".")
				return i + 1, c.at
			}
		}
		return 0, 0
	}
	long := c.take("星期", "礼拜")
	if !long && !c.take("周") {
		return 0, 0
	}
	day = dayCharacter(c.peek(0))
	// 周1 is a day, but not in 周1-16 or 周12.
	if IsDigit(c.peek(0)) && (IsDigit(c.peek(1)) || !long && strings.ContainsRune("-,节周", c.peek(1))) || day == 0 {
		return 0, 0
	}
	return day, c.at + 1
}

func dayCharacter(r rune) int {
	switch {
	case r == '日' || r == '天':
		return 7
	case r >= '1' && r <= '7':
		return int(r - '0')
	}
	return slices.Index([]rune("一二三四五六七"), r) + 1
}

// ScanWeekdays reads one weekday or several: 周一、三, 周一至周五, Mon/Wed.
func ScanWeekdays(text []rune) ([]int, int) {
	first, n := ScanWeekday(text)
	if n == 0 {
		return scanShortWeekdays(text)
	}
	c := cursor{text: text, at: n}
	days := c.daysRunTogether(first)
	for {
		try, last := c, days[len(days)-1]
		through := try.takeDash()
		if !through {
			try.takeSpaced("、", ",", "/", "和", "&", "及")
		}
		parted := try.at > c.at
		if parted {
			try.spaces()
		}
		next, n := ScanWeekday(text[try.at:])
		if n == 0 && parted && IsHan(try.peek(0)) && !try.startsPeriods() {
			next, n = dayCharacter(try.peek(0)), 1
			if after := try.peek(1); IsHan(after) && !strings.ContainsRune("第上下晚", after) {
				next = 0
			}
		}
		if n == 0 || next <= last {
			return days, c.at
		}
		if through {
			days = append(days, between(last+1, next-1)...)
		}
		days, c.at = append(days, next), try.at+n
	}
}

// daysRunTogether reads the 三五 of 周一三五, if they end a word and are no periods.
func (c *cursor) daysRunTogether(first int) []int {
	days, try := []int{first}, *c
	for IsHan(try.peek(0)) && dayCharacter(try.peek(0)) > days[len(days)-1] {
		days = append(days, dayCharacter(try.peek(0)))
		try.at++
	}
	// 周一三(2)班 and 周二三101 have a class and a room.
	next := try.peek(0)
	if len(days) == 1 || next != 0 && !strings.ContainsRune(" \t\n:,、第上下晚", next) && len(days) < 3 || c.startsPeriods() {
		return days[:1]
	}
	*c = try
	return days
}

func (c *cursor) startsPeriods() bool {
	_, n := ScanPeriods(c.text[c.at:])
	return n > 0
}

// ParseWeekday reads a field that is known to hold a weekday, so that 一 and 1 will do.
func ParseWeekday(text string) (int, bool) {
	return whole(text, func(folded []rune) (int, int) {
		if len(folded) == 1 && dayCharacter(folded[0]) > 0 {
			return dayCharacter(folded[0]), 1
		}
		return ScanWeekday(folded)
	})
}

// ScanDayInitial reads M, Tu, R and the like. T and S are the first such day after last.
func ScanDayInitial(text []rune, last int) (day, n int) {
	if len(text) > 1 {
		if day = slices.Index([]string{"Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"}, string(text[:2])); day >= 0 {
			return day + 1, 2
		}
	}
	const initials = "MTWTFSS"
	switch {
	case len(text) == 0:
		return 0, 0
	case text[0] == 'R':
		return 4, 1
	}
	for i := range initials {
		if day = (last+i)%7 + 1; rune(initials[day-1]) == text[0] {
			return day, 1
		}
	}
	return 0, 0
}

// scanDayInitials reads MWF or TuTh, whose days must be in their order.
func scanDayInitials(text []rune) (days []int, end int) {
	for last := 0; end < len(text) && IsLatin(text[end]); {
		day, n := ScanDayInitial(text[end:], last)
		if day <= last {
			return nil, 0
		}
		days, last, end = append(days, day), day, end+n
	}
	return days, end
}

// ScanBareWeekdays reads days in their order, in text that is known to hold some: MWF, 一三五 or 1,3.
func ScanBareWeekdays(text []rune) (days []int, n int) {
	if len(text) == 0 || IsLatin(text[0]) {
		return scanDayInitials(text)
	}
	c := cursor{text: text}
	for last := 0; dayCharacter(c.peek(0)) > last && IsDigit(c.peek(0)) == IsDigit(text[0]) && (!IsDigit(c.peek(0)) || !IsDigit(c.peek(1))); c.take(",", "、", "/") {
		last = dayCharacter(c.peek(0))
		c.at++
		days, n = append(days, last), c.at
	}
	return days, n
}

// ParseWeekdays reads a field of such days.
func ParseWeekdays(text string) ([]int, bool) { return whole(text, ScanBareWeekdays) }

// scanShortWeekdays reads initials in running text. Since We and F are other things too, a time must follow, and one letter will not do.
func scanShortWeekdays(text []rune) ([]int, int) {
	days, end := scanDayInitials(text)
	c := cursor{text: text, at: end}
	c.spaces()
	if _, timed := c.clock(false); !timed || end < 2 {
		return nil, 0
	}
	return days, end
}

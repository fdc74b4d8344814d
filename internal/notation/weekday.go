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
	days, c := []int{first}, cursor{text: text, at: n}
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

// scanShortWeekdays reads Mo or TuTh. Since We and Th are words too, a time must follow.
func scanShortWeekdays(text []rune) ([]int, int) {
	var days []int
	c := cursor{text: text}
	for IsLatin(c.peek(0)) && IsLatin(c.peek(1)) {
		day := slices.Index([]string{"Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"}, string(text[c.at:c.at+2]))
		if day < 0 {
			return nil, 0
		}
		days, c.at = append(days, day+1), c.at+2
	}
	end := c.at
	c.spaces()
	if _, timed := c.clock(false); !timed || days == nil {
		return nil, 0
	}
	return days, end
}

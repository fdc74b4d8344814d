package notation

import "strings"

// A TimeRange is a stretch of one day, in minutes since midnight.
type TimeRange struct{ Start, End int }

const noon = 12 * 60

// ScanDayPart reads a word for a part of the day, and returns it as 上午, 中午, 下午 or 晚上.
func ScanDayPart(text []rune) (part string, n int) {
	c := cursor{text: text}
	part = c.dayPart()
	return part, c.at
}

func (c *cursor) dayPart() string {
	switch {
	case c.take("上午", "早上", "早晨") || c.takeWord("morning", "am"):
		return "上午"
	case c.take("中午"):
		return "中午"
	case c.take("下午") || c.takeWord("afternoon", "pm"):
		return "下午"
	case c.take("晚上", "晚间", "夜间", "傍晚") || c.takeWord("evening"):
		return "晚上"
	}
	return ""
}

// ScanClock reads 8:00, 08:00:00, 8点30分, 下午2:30 or 2:30 pm as minutes since midnight.
func ScanClock(text []rune) (minutes, n int) {
	c := cursor{text: text}
	minutes, ok := c.clock(false)
	if !ok {
		return 0, 0
	}
	return minutes, c.at
}

// ParseClock reads a field that holds one time of day.
func ParseClock(text string) (int, bool) { return whole(text, ScanClock) }

// clock reads a time. If loose, 8.00 and 0800 will do.
func (c *cursor) clock(loose bool) (int, bool) {
	late := false
	if IsHan(c.peek(0)) {
		part := c.dayPart()
		late = part == "下午" || part == "晚上" || part == "" && c.take("晚")
	}
	if c.at > 0 {
		c.spaces()
	}
	hour, width := c.digits()
	minute := 0
	switch {
	case loose && width == 4:
		hour, minute = hour/100, hour%100
	case width == 0 || width > 2:
		return 0, false
	case c.takeSpaced(":") || loose && c.take("."):
		c.spaces()
		if minute, width = c.digits(); width != 2 {
			return 0, false
		}
		if c.peek(0) == ':' && IsDigit(c.peek(1)) && IsDigit(c.peek(2)) && !IsDigit(c.peek(3)) {
			c.at += len(":00")
		}
	case c.namesHalfDay():
	case c.take("点", "时"):
		if minute, _ = c.digits(); c.take("半") {
			minute = 30
		}
		c.take("分")
	default:
		return 0, false
	}
	try := *c
	try.spaces()
	if c.keepIf(try.takeWord("pm", "p.m."), &try) {
		late = true
	} else {
		c.keepIf(try.takeWord("am", "a.m."), &try)
	}
	if late && hour < 12 {
		hour += 12
	}
	return hour*60 + minute, hour < 24 && minute < 60
}

// namesHalfDay reports whether am or pm follows, after which an hour needs no minutes.
func (c *cursor) namesHalfDay() bool {
	try := *c
	try.spaces()
	return try.takeWord("am", "pm")
}

// ScanTimeRange reads 8:00-8:45. Lessons are not held before five in the
// morning, so 2:00-2:45 is in the afternoon.
func ScanTimeRange(text []rune) (TimeRange, int) {
	for _, loose := range []bool{false, true} {
		c := cursor{text: text}
		start, ok := c.clock(loose)
		if !ok {
			continue
		}
		dashed := c.takeDash() || c.takeSpaced("|", "/")
		for dashed && c.take("-") {
			continue
		}
		c.spaces()
		end, ok := c.clock(loose)
		if start < 5*60 {
			start += noon
		}
		// In 6:30-8:30 pm both are late.
		if IsLatin(c.peek(-1)) && start < noon && start+noon < end {
			start += noon
		}
		if end <= start && end < noon {
			end += noon
		}
		// Room numbers and codes look like loose times, which must therefore be plausible.
		plausible := dashed && start%5 == 0 && end%5 == 0 && end-start >= 20 && end-start <= 240 && !IsDigit(c.peek(0))
		if ok && end > start && (plausible || !loose && (dashed || end-start <= 300)) {
			return TimeRange{start, end}, c.at
		}
	}
	return TimeRange{}, 0
}

// ParseTimeRange reads a field that holds a start and an end.
func ParseTimeRange(text string) (TimeRange, bool) { return whole(text, ScanTimeRange) }

// ScanMorningSlang reads 早八 and 早十, the students' names for the lessons at eight and at ten.
func ScanMorningSlang(text []rune) (minutes, n int) {
	if At(text, 0) != '早' || strings.ContainsRune("节点时一二", At(text, 2)) {
		return 0, 0
	}
	switch At(text, 1) {
	case '八':
		return 8 * 60, 2
	case '十':
		return 10 * 60, 2
	}
	return 0, 0
}

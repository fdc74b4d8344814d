package numfmt

import (
	"fmt"
	"math"
	"strings"
	"time"
)

const (
	secondsPerDay = 24 * 60 * 60
	lastSerial    = 2958465 // 31 December 9999
)

// moment prints a serial date under a section that has date or time tokens.
func (s section) moment(v float64, from1904 bool) string {
	if v < 0 || v > lastSerial {
		return plain(v)
	}
	total := int64(math.Round(v * secondsPerDay))
	days, seconds := int(total/secondsPerDay), total%secondsPerDay
	day := time.Date(1899, 12, 30+days, 0, 0, 0, 0, time.UTC)
	if from1904 {
		day = time.Date(1904, 1, 1+days, 0, 0, 0, 0, time.UTC)
	}
	dayOfWeek := day.Weekday()
	if !from1904 && days < 61 {
		// Excel counts a 29 February 1900. Its weekdays before then are off
		// by one too, and people rely on that to show 2 as 星期一.
		day = day.AddDate(0, 0, 1)
	}
	hasClock := s.has(clock)
	hasDate := s.has(date) || s.has(month) && !hasClock
	if !hasDate && !hasClock {
		return s.weekdayAlone(dayOfWeek)
	}
	var parts []string
	if hasDate && (days > 0 || !hasClock) {
		parts = append(parts, day.Format(time.DateOnly))
	}
	if s.has(weekday) {
		parts = append(parts, "星期"+chineseWeekday(dayOfWeek))
	}
	if s.elapsed {
		seconds = total
	}
	if hasClock {
		parts = append(parts, s.clock(seconds))
	}
	return strings.Join(parts, " ")
}

func (s section) clock(seconds int64) string {
	out := fmt.Sprintf("%02d:%02d", seconds/3600, seconds/60%60)
	for _, t := range s.tokens {
		if t.kind == clock && strings.EqualFold(t.text[:1], "s") && seconds%60 != 0 {
			return fmt.Sprintf("%s:%02d", out, seconds%60)
		}
	}
	return out
}

func chineseWeekday(d time.Weekday) string { return string([]rune("日一二三四五六")[d]) }

func (s section) weekdayAlone(d time.Weekday) string {
	var b strings.Builder
	for _, t := range s.tokens {
		english := strings.EqualFold(t.text, "ddd") || strings.EqualFold(t.text, "dddd")
		switch short := len(t.text) == 3; {
		case t.kind != weekday:
			b.WriteString(t.text)
		case english && !s.chinese && short:
			b.WriteString(d.String()[:3])
		case english && !s.chinese:
			b.WriteString(d.String())
		case english && short:
			b.WriteString("周" + chineseWeekday(d))
		case short:
			b.WriteString(chineseWeekday(d))
		default:
			b.WriteString("星期" + chineseWeekday(d))
		}
	}
	return b.String()
}

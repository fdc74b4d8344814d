package normalize

import (
	"fmt"
	"strings"

	"kebiao/internal/notation"
	"kebiao/schedule"
)

// Schools that change their bells keep summer time between the May and October holidays.
var (
	usualSummer = schedule.Season{From: 501, Until: 930}
	usualWinter = schedule.Season{From: 1001, Until: 430}
)

// A variant is what the heading over some bell times says.
type variant struct {
	dates          []notation.Date
	days           []schedule.Weekday
	summer, winter bool
}

func readVariant(text string) variant {
	folded := notation.Fold(text)
	v := variant{summer: strings.Contains(text, "夏"), winter: strings.Contains(text, "冬")}
	for i := 0; i < len(folded); i++ {
		date, n := notation.ScanDate(folded[i:])
		if n == 0 && i > 0 && !notation.IsDigit(folded[i-1]) && (v.summer || v.winter) {
			date, n = notation.ScanShortDate(folded[i:])
		}
		if n > 0 {
			v.dates, i = append(v.dates, date), i+n-1
		} else if days, n := notation.ScanWeekdays(folded[i:]); n > 0 {
			for _, day := range days {
				v.days = append(v.days, schedule.Weekday(day))
			}
			i += n - 1
		}
	}
	return v
}

// usualness ranks variants for the place of the main table.
func usualness(text string) int {
	switch v := readVariant(text); {
	case v.summer:
		return -1
	case strings.Contains(text, "其他") || strings.Contains(text, "其余"):
		return 9
	case strings.Contains(text, "春秋"):
		return 1
	default:
		return len(v.days)
	}
}

// switchesFor says when the times under a heading hold. Assumed is what had to be guessed, if anything.
func switchesFor(heading string, periods []schedule.Period) (switches []schedule.BellSwitch, assumed string) {
	v := readVariant(heading)
	s := schedule.BellSwitch{Name: heading, Days: v.days, Periods: periods}
	switch {
	case len(v.dates) > 1:
		s.Season = schedule.Season{From: v.dates[0].Month*100 + v.dates[0].Day, Until: v.dates[1].Month*100 + v.dates[1].Day}
	case v.summer || v.winter || strings.ContainsAny(heading, "春秋月"):
		if s.Season = usualSummer; !v.summer && (v.winter || strings.Contains(heading, "秋")) {
			s.Season = usualWinter
		}
		if len(v.dates) == 1 {
			s.Season.From = v.dates[0].Month*100 + v.dates[0].Day
		}
		assumed = fmt.Sprintf("作息表没有写全「%s」的起止日期，暂按每年%d月%d日至%d月%d日处理。请用 --save-term 导出学期文件后更正。",
			heading, s.Season.From/100, s.Season.From%100, s.Season.Until/100, s.Season.Until%100)
	case v.days == nil:
		for building := range strings.FieldsFuncSeq(heading, func(r rune) bool { return strings.ContainsRune("、，,/及和", r) }) {
			s.Building = strings.TrimSuffix(strings.TrimSuffix(building, "时间"), "上课")
			switches = append(switches, s)
		}
		return switches, ""
	}
	return []schedule.BellSwitch{s}, assumed
}

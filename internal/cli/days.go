package cli

import (
	"strings"

	"kebiao/internal/notation"
	"kebiao/internal/termfile"
	"kebiao/schedule"
)

// parseDay reads a date, or a day as people name it from today: 明天, 下周三 or 9月15日.
func parseDay(text string, today schedule.Date) (schedule.Date, error) {
	offsets := map[string]schedule.Date{"前天": -2, "yesterday": -1, "昨天": -1, "today": 0, "今天": 0, "tomorrow": 1, "明天": 1, "后天": 2}
	if offset, ok := offsets[strings.ToLower(text)]; ok {
		return today + offset, nil
	}
	if day, ok := parseWeekday(text, today); ok {
		return day, nil
	}
	if printed, ok := notation.ParseDate(text); ok && printed.Year == 0 {
		if day, ok := withinHalfAYear(printed, today); ok {
			return day, nil
		}
	}
	return termfile.ParseDate(text)
}

// parseWeekday takes a bare weekday for the next one, which may be today. 上, 本 and 下 name a week from Monday.
func parseWeekday(text string, today schedule.Date) (schedule.Date, bool) {
	if weekday, ok := notation.ParseWeekday(text); ok {
		return today + schedule.Date((weekday-int(today.Weekday())+7)%7), true
	}
	for prefix, weeks := range map[string]int{"上": -1, "本": 0, "这": 0, "下": 1} {
		if weekday, ok := notation.ParseWeekday(strings.TrimPrefix(text, prefix)); ok {
			return today.Monday() + schedule.Date(7*weeks+weekday-1), true
		}
	}
	return 0, false
}

// withinHalfAYear gives a month and a day the year that puts them nearest to today.
func withinHalfAYear(printed notation.Date, today schedule.Date) (schedule.Date, bool) {
	const halfAYear = 183
	year, _, _ := today.Civil()
	for _, y := range []int{year + 1, year, year - 1} {
		day := schedule.NewDate(y, printed.Month, printed.Day)
		// 2月29日 of another year than a leap year would pass for 1 March.
		if _, month, _ := day.Civil(); month == printed.Month && max(day-today, today-day) <= halfAYear {
			return day, true
		}
	}
	return 0, false
}

// parseMoment reads a day that a time may follow, as in 2026-09-14T07:30. With none, the clock is usual.
func parseMoment(text string, today schedule.Date, usual schedule.Clock) (day schedule.Date, clock schedule.Clock, err error) {
	clock = usual
	if at := strings.LastIndexAny(text, "T "); at > 0 && clock.UnmarshalText([]byte(text[at+1:])) == nil {
		text = text[:at]
	}
	day, err = parseDay(strings.TrimSpace(text), today)
	return day, clock, err
}

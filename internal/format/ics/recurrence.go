package ics

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"kebiao/schedule"
)

// A recurrence is an RRULE that repeats by the day or less often. It is walked
// between two dates only, so that a rule which never matches cannot stall.
type recurrence struct {
	frequency       string
	interval, count int
	// until is as written, since its meaning depends on the event's zone.
	until     string
	weekStart schedule.Weekday
	days      []nthWeekday
	// Month days and positions count from the end if they are negative.
	months, monthDays, positions []int
}

// An nthWeekday with n zero is every such weekday.
type nthWeekday struct {
	n   int
	day schedule.Weekday
}

func weekdayOf(code string) schedule.Weekday {
	return schedule.Weekday(1 + slices.Index([]string{"MO", "TU", "WE", "TH", "FR", "SA", "SU"}, code))
}

// parseRecurrence reports false for a rule that is malformed or has a part that it cannot follow.
func parseRecurrence(text string, start schedule.Clock) (r recurrence, ok bool) {
	r, ok = recurrence{interval: 1, weekStart: schedule.Monday}, true
	number := func(text string, low, high int) int {
		n, err := strconv.Atoi(text)
		ok = ok && err == nil && n >= low && n <= high
		return n
	}
	numbers := func(text string, low, high int) (list []int) {
		for item := range strings.SplitSeq(text, ",") {
			list = append(list, number(item, low, high))
		}
		return slices.Compact(slices.Sorted(slices.Values(list)))
	}
	for part := range strings.SplitSeq(strings.ToUpper(strings.Join(strings.Fields(strings.ReplaceAll(text, `\`, "")), "")), ";") {
		switch name, value, _ := strings.Cut(part, "="); name {
		case "":
		case "FREQ":
			r.frequency = value
		case "INTERVAL":
			r.interval = number(value, 1, 1000)
		case "COUNT":
			r.count = number(value, 1, 1<<30)
		case "UNTIL":
			r.until = value
		case "WKST":
			r.weekStart = weekdayOf(value)
		case "BYMONTH":
			r.months = numbers(value, 1, 12)
		case "BYMONTHDAY":
			r.monthDays = numbers(value, -31, 31)
		case "BYSETPOS":
			r.positions = numbers(value, -366, 366)
		case "BYHOUR":
			number(value, int(start)/60, int(start)/60)
		case "BYMINUTE":
			number(value, int(start)%60, int(start)%60)
		case "BYSECOND":
			number(value, 0, 59)
		case "BYDAY":
			for item := range strings.SplitSeq(value, ",") {
				cut := max(len(item)-2, 0)
				d := nthWeekday{day: weekdayOf(item[cut:])}
				if cut > 0 {
					d.n = number(item[:cut], -53, 53)
				}
				if ok = ok && d.day != 0; ok && !slices.Contains(r.days, d) {
					r.days = append(r.days, d)
				}
			}
		default:
			ok = false
		}
	}
	return r, ok && r.weekStart != 0 && slices.Contains([]string{"DAILY", "WEEKLY", "MONTHLY", "YEARLY"}, r.frequency)
}

func (r recurrence) isEndless() bool { return r.count == 0 && r.until == "" }

// period returns the first day of the nth day, week, month or year from that of start, and the first day after it.
func (r recurrence) period(start schedule.Date, n int) (from, until schedule.Date) {
	year, month, _ := start.Civil()
	switch r.frequency {
	case "WEEKLY":
		from = start - schedule.Date((start.Weekday()-r.weekStart+7)%7) + schedule.Date(7*n)
		return from, from + 7
	case "MONTHLY":
		return schedule.NewDate(year, month+n, 1), schedule.NewDate(year, month+n+1, 1)
	case "YEARLY":
		return schedule.NewDate(year+n, 1, 1), schedule.NewDate(year+n+1, 1, 1)
	}
	return start + schedule.Date(n), start + schedule.Date(n+1)
}

// dates yields the rule's days from start to last, whatever its UNTIL.
func (r recurrence) dates(start, last schedule.Date) iter.Seq[schedule.Date] {
	return func(yield func(schedule.Date) bool) {
		found := 0
		for n := 0; ; n += r.interval {
			from, until := r.period(start, n)
			if from > last {
				return
			}
			for _, d := range r.within(from, until, start) {
				if d < start {
					continue
				}
				if found++; d > last || !yield(d) || found == r.count {
					return
				}
			}
		}
	}
}

// within lists the rule's days in one of its periods.
func (r recurrence) within(from, until, start schedule.Date) []schedule.Date {
	var matching, picked []schedule.Date
	for d := from; d < until; d++ {
		if r.matches(d, start) {
			matching = append(matching, d)
		}
	}
	for i, d := range matching {
		if r.positions == nil || slices.Contains(r.positions, i+1) || slices.Contains(r.positions, i-len(matching)) {
			picked = append(picked, d)
		}
	}
	return picked
}

func (r recurrence) matches(d, start schedule.Date) bool {
	year, month, day := d.Civil()
	if r.months != nil && !slices.Contains(r.months, month) {
		return false
	}
	if r.days == nil && r.monthDays == nil {
		_, startMonth, startDay := start.Civil()
		switch r.frequency {
		case "WEEKLY":
			return d.Weekday() == start.Weekday()
		case "MONTHLY":
			return day == startDay
		case "YEARLY":
			return day == startDay && (r.months != nil || month == startMonth)
		}
		return true
	}
	from, until := d-schedule.Date(day-1), schedule.NewDate(year, month+1, 1)
	if r.monthDays != nil && !slices.Contains(r.monthDays, day) && !slices.Contains(r.monthDays, int(d-until)) {
		return false
	}
	if r.frequency == "YEARLY" && r.months == nil {
		from, until = schedule.NewDate(year, 1, 1), schedule.NewDate(year+1, 1, 1)
	}
	counted := r.frequency == "MONTHLY" || r.frequency == "YEARLY"
	return r.days == nil || slices.ContainsFunc(r.days, func(w nthWeekday) bool {
		return w.day == d.Weekday() && (w.n == 0 || !counted || w.n == int(d-from)/7+1 || -w.n == int(until-1-d)/7+1)
	})
}

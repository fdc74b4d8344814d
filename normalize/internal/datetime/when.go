// Package datetime finds what running text says of days and times. It joins the
// grammars of [notation], and adds the looser forms of notices: 1.12, 两点半, 12-14日.
package datetime

import (
	"cmp"
	"slices"

	"kebiao/internal/notation"
)

// A When is what some text says of an event's day and time. What it does not say is zero.
type When struct {
	// Dates may lack their year. Until is the last day of a run that begins with the only date.
	Dates []notation.Date
	Until notation.Date
	// Ambiguous is set by 1/12/2027, which may be in January or in December.
	Ambiguous bool
	// Spread is set where Start belongs to the first day of a run, and End to the last.
	Spread bool
	// Month is a month that is named apart from its days.
	Month     int
	Week, Day int
	// Part is 上午, 下午 or 晚上, and Session the number of 第2场.
	Part    string
	Session int
	// Start and End are minutes since midnight. End is 0 where only one time is given.
	Start, End int
	// TwelveHour is set where Start is after noon and was printed as 2:30.
	TwelveHour bool
	// Length is in minutes.
	Length     int
	Periods    notation.Periods
	PeriodName string
	// Weekly is set by a set of weeks, which only lessons have.
	Weekly bool
	// Due is set by 前 after the time, and Pending by 待定.
	Due, Pending bool
	// Midnight is set by a lone 0:00, which begins its day though it often means the end.
	Midnight bool
}

const (
	dayParts   words = "上午 下午 晚上 中午 早上 傍晚 晚间 全天"
	noon             = 12 * 60
	lastMinute       = 24*60 - 1
)

// HasDay reports whether the day is known.
func (w When) HasDay() bool { return w.Dates != nil || w.Week > 0 && w.Day > 0 }

// OnlyDay returns the date, or zero if there are several or none.
func (w When) OnlyDay() notation.Date {
	if len(w.Dates) != 1 || w.Until.Day != 0 {
		return notation.Date{}
	}
	return w.Dates[0]
}

// HasTime reports whether a time of day or a period is given.
func (w When) HasTime() bool {
	return w.Start > 0 || w.Periods.List != nil || w.PeriodName != "" || w.Midnight
}

// PlacesInDay is HasTime, for which 上午 or 第2场 will also do.
func (w When) PlacesInDay() bool { return w.HasTime() || w.Part != "" || w.Session > 0 }

// IsZero reports whether nothing is said.
func (w When) IsZero() bool {
	return w.Dates == nil && w.Month+w.Week+w.Day+w.Length == 0 && !w.PlacesInDay() && !w.Weekly && !w.Pending
}

// Over returns w with its gaps filled from other.
func (w When) Over(other When) When {
	if w.Dates == nil {
		w.Dates, w.Until, w.Spread, w.Ambiguous = other.Dates, other.Until, other.Spread, other.Ambiguous
	} else if other.Dates != nil {
		// The other's weekday belongs to the other's date.
		other.Day, other.Month = 0, cmp.Or(other.Dates[0].Month, other.Month)
	}
	if w.Start == 0 {
		w.Start, w.End, w.TwelveHour = other.Start, other.End, other.TwelveHour
	} else if w.End == 0 && w.Start == other.Start {
		w.End = other.End
	}
	if w.Periods.List == nil {
		w.Periods = other.Periods
	}
	w.Month, w.Week, w.Day = cmp.Or(w.Month, other.Month), cmp.Or(w.Week, other.Week), cmp.Or(w.Day, other.Day)
	w.Part, w.Session, w.Length = cmp.Or(w.Part, other.Part), cmp.Or(w.Session, other.Session), cmp.Or(w.Length, other.Length)
	w.PeriodName, w.Midnight = cmp.Or(w.PeriodName, other.PeriodName), w.Midnight || other.Midnight
	w.Weekly, w.Due, w.Pending = w.Weekly || other.Weekly, w.Due || other.Due, w.Pending || other.Pending
	return w
}

// Repeats reports whether next says again what w has said, and so begins another event.
func (w When) Repeats(next When) bool {
	return next.Dates != nil && w.Dates != nil || next.Week > 0 && w.Week > 0 || next.Day > 0 && w.Day > 0 && next.Day != w.Day ||
		next.Start > 0 && w.Start > 0 || next.Part != "" && w.Part != "" || next.Session > 0 && w.Session > 0 ||
		next.Periods.List != nil && w.Periods.List != nil || w.Pending && next.Dates != nil
}

// IsOtherDay reports whether both give a date, and not the same one.
func (w When) IsOtherDay(other When) bool {
	if w.Dates == nil || other.Dates == nil {
		return false
	}
	a, b := w.Dates[0], other.Dates[0]
	return a.Day != b.Day || a.Month != b.Month && a.Month != 0 && b.Month != 0
}

// Through makes w last until end, which is the second half of a range.
func (w When) Through(end When) When {
	if len(end.Dates) == 1 && len(w.Dates) == 1 && end.Dates[0] != w.Dates[0] {
		w.Until, w.Spread = end.Dates[0], true
	}
	if w.End = cmp.Or(end.End, end.Start, w.End); w.Start == 0 {
		w.Start, w.End = w.End, 0
	}
	if w.Periods.List != nil && end.Periods.List != nil {
		for next := slices.Max(w.Periods.List) + 1; next <= slices.Max(end.Periods.List); next++ {
			w.Periods.List = append(slices.Clip(w.Periods.List), next)
		}
	}
	return w
}

// MayBeLater reports whether w's time may be in the evening, as the 7:00 that follows 3:00 on one day is.
func (w When) MayBeLater(before When) bool {
	start, _ := w.Minutes()
	earlier, _ := before.Minutes()
	onTwelveHours := before.TwelveHour || before.Start < earlier
	sameDay := w.HasDay() && !w.IsOtherDay(before) && w.Week == before.Week && (w.Dates != nil || w.Day == before.Day)
	return onTwelveHours && w.Part == "" && start >= 60 && start < 10*60 && (start < 6*60 || sameDay && start+noon > earlier)
}

// FallsIn reports whether w's time is in a part of the day. Any time is in the part with no name.
func (w When) FallsIn(part string) bool {
	const evening = 18 * 60
	switch start, _ := w.Minutes(); part {
	case "":
		return true
	case "上午":
		return start < noon
	case "下午":
		return start >= noon && start < evening
	default:
		return part == "晚上" && start >= evening
	}
}

// Minutes returns the start and the end, which are equal for an instant and zero if no time is given.
func (w When) Minutes() (start, end int) {
	start, end = w.Start, w.End
	if start == 0 {
		return 0, 0
	}
	if late := w.Part == "下午" || w.Part == "晚上" || w.Part == "傍晚" || w.Part == "晚间"; late && start < noon {
		start += noon
	}
	if end > 0 && end <= start && end < noon && !w.Spread {
		end += noon
	}
	return start, min(cmp.Or(end, start+w.Length), lastMinute)
}

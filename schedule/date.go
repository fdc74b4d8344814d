package schedule

import (
	"fmt"
	"time"

	"kebiao/internal/notation"
)

// A Date is a calendar day, counted so that adding n moves it n days on. Zero means none.
type Date int32

// unixEpoch is the Date of 1970-01-01; 0001-01-01, a Monday, is 1.
const (
	unixEpoch  = 719163
	daySeconds = 24 * 60 * 60
)

// NewDate returns the given day.
func NewDate(year, month, day int) Date {
	return Date(time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Unix()/daySeconds + unixEpoch)
}

// DateOf returns the day that t falls on in its own zone.
func DateOf(t time.Time) Date { return NewDate(t.Year(), int(t.Month()), t.Day()) }

// ParseDate reads 2026-09-07, 2026/9/7, 2026.9.7, 20260907 or 2026年9月7日.
func ParseDate(text string) (Date, error) {
	d, ok := notation.ParseDate(text)
	if !ok || d.Year == 0 {
		return 0, fmt.Errorf("%q is not a date like 2026-09-07", text)
	}
	return NewDate(d.Year, d.Month, d.Day), nil
}

// At returns the moment at which the clock shows c on this day in zone.
func (d Date) At(c Clock, zone *time.Location) time.Time {
	return time.Date(1, 1, int(d), 0, int(c), 0, 0, zone)
}

// Civil returns the year, the month and the day of the month.
func (d Date) Civil() (year, month, day int) {
	y, m, dd := d.At(0, time.UTC).Date()
	return y, int(m), dd
}

// Weekday returns the day of the week.
func (d Date) Weekday() Weekday { return Weekday((d+6)%7 + 1) }

// Monday returns the Monday on or before d.
func (d Date) Monday() Date { return d - Date(d.Weekday()-Monday) }

// String returns the form 2026-09-07.
func (d Date) String() string { return d.At(0, time.UTC).Format(time.DateOnly) }

// MarshalText implements encoding.TextMarshaler.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText accepts what ParseDate does.
func (d *Date) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDate(string(text))
	return err
}

// A Weekday runs from Monday, 1, to Sunday, 7.
type Weekday int

// The weekdays.
const (
	Monday Weekday = iota + 1
	Tuesday
	Wednesday
	Thursday
	Friday
	Saturday
	Sunday
)

// String returns 周一 to 周日.
func (w Weekday) String() string {
	if w < Monday || w > Sunday {
		return ""
	}
	return "周" + string([]rune("一二三四五六日")[w-1])
}

// MarshalText implements encoding.TextMarshaler.
func (w Weekday) MarshalText() ([]byte, error) { return []byte(w.String()), nil }

// UnmarshalText accepts 周一, 星期一, Monday and 1.
func (w *Weekday) UnmarshalText(text []byte) error {
	day, ok := notation.ParseWeekday(string(text))
	if !ok {
		return fmt.Errorf("%q is not a weekday like 周一", text)
	}
	*w = Weekday(day)
	return nil
}

// A Clock is a time of day in minutes since midnight.
type Clock int

// String returns the form 08:00.
func (c Clock) String() string { return fmt.Sprintf("%02d:%02d", int(c)/60, int(c)%60) }

// MarshalText implements encoding.TextMarshaler.
func (c Clock) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText accepts 08:00 and 8：00.
func (c *Clock) UnmarshalText(text []byte) error {
	minutes, ok := notation.ParseClock(string(text))
	if !ok {
		return fmt.Errorf("%q is not a time like 08:00", text)
	}
	*c = Clock(minutes)
	return nil
}

// A Span is a stretch of one day. The zero value means none.
type Span struct{ Start, End Clock }

// String returns the form 08:00-08:45, or 23:59 for an instant.
func (s Span) String() string {
	if s.IsInstant() {
		return s.Start.String()
	}
	return s.Start.String() + "-" + s.End.String()
}

// IsInstant reports whether the span is a time of day with no length.
func (s Span) IsInstant() bool { return s.Start == s.End && s.Start != 0 }

// Overlaps reports whether two spans share some time. Those that only meet do not.
func (s Span) Overlaps(other Span) bool { return s.Start < other.End && other.Start < s.End }

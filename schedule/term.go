package schedule

import (
	"fmt"
	"time"
)

// DefaultTimezone is the zone of a term that names none.
const DefaultTimezone = "Asia/Shanghai"

// A Term places teaching weeks on the calendar.
type Term struct {
	// ID differs between semesters and owners, and is kept when Start is corrected.
	ID string
	// Start is the Monday of week 1, also where weeks begin on Sunday.
	Start       Date
	Weeks       int
	SundayFirst bool
	// Timezone is an IANA name.
	Timezone string
	Holidays Holidays
	// Calendar maps a real date to the teaching date whose lessons it has, or
	// to zero for a day off. It outranks Holidays.
	Calendar map[Date]Date
	Origin   Origins
}

// Holidays names a set of statutory days off.
type Holidays string

// The sets of holidays.
const (
	MainlandHolidays Holidays = "cn"
	NoHolidays       Holidays = "none"
)

// Origins says where the facts that most timetables omit came from.
type Origins struct {
	Start Origin `json:"start,omitempty"`
	Weeks Origin `json:"weeks,omitempty"`
	Bells Origin `json:"bells,omitempty"`
}

// An Origin is the source of a fact.
type Origin string

// The origins, from the highest rank to the lowest.
const (
	FromFlag     Origin = "flag"
	FromTermFile Origin = "term-file"
	FromDocument Origin = "document"
	FromSaved    Origin = "saved"
	FromEstimate Origin = "estimate"
)

// DateOf returns the date of a weekday in a teaching week.
func (t Term) DateOf(week int, day Weekday) Date {
	offset := int(day - Monday)
	if t.SundayFirst && day == Sunday {
		offset = -1
	}
	return t.Start + Date((week-1)*7+offset)
}

// WeekOf returns the teaching week that d falls in, which is below 1 before the term.
func (t Term) WeekOf(d Date) int {
	if t.SundayFirst {
		d++
	}
	return int(d.Monday()-t.Start)/7 + 1
}

// Zone returns the term's time zone.
func (t Term) Zone() (*time.Location, error) {
	// China has kept one offset since 1991, which saves loading the zone database.
	if t.Timezone == "" || t.Timezone == DefaultTimezone {
		return time.FixedZone(DefaultTimezone, 8*60*60), nil
	}
	zone, err := time.LoadLocation(t.Timezone)
	if err != nil || t.Timezone == "Local" {
		return nil, fmt.Errorf("unknown time zone %q", t.Timezone)
	}
	return zone, nil
}

// heldOn returns the real dates on which a teaching date's lessons are held.
func (t Term) heldOn(teaching Date, takers map[Date][]Date) []Date {
	_, mapped := t.Calendar[teaching]
	if mapped || t.Holidays == MainlandHolidays && statutoryDay(teaching).off {
		return takers[teaching]
	}
	return append([]Date{teaching}, takers[teaching]...)
}

// takers inverts Calendar.
func (t Term) takers() map[Date][]Date {
	takers := map[Date][]Date{}
	for actual, teaching := range t.Calendar {
		takers[teaching] = append(takers[teaching], actual)
	}
	return takers
}

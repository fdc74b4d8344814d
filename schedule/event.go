package schedule

import (
	"cmp"
	"slices"
	"strings"
)

// An Event happens once, such as an exam. With a zero Slot it lasts all day.
// A Time that ends as it starts is an instant, as a deadline or a moment is.
type Event struct {
	ID, Title string
	// Kind is one of the kinds below, or free text.
	Kind string
	Date Date
	// Until is the last day of an all-day event that lasts for several.
	Until Date
	// Week and Day are set where the event is given by teaching week.
	// [Schedule.Settle] then derives Date, so that it follows a corrected start.
	Week int
	Day  Weekday
	Slot
	Location, Seat, Note string
	// Link is the address of something that goes with the event, such as revision notes.
	Link   string
	Source Source
}

// The kinds of Event that kebiao treats specially.
const (
	KindExam     = "exam"
	KindDeadline = "deadline"
	KindMoment   = "moment"
)

var eventKinds = [...][2]string{{KindExam, "考试"}, {KindDeadline, "截止"}, {KindMoment, "提醒"}}

// KindName returns the kind in Chinese.
func (e *Event) KindName() string {
	for _, kind := range eventKinds {
		if kind[0] == e.Kind {
			return kind[1]
		}
	}
	return e.Kind
}

// EventKind is the inverse of [Event.KindName].
func EventKind(name string) string {
	for _, kind := range eventKinds {
		if kind[1] == name {
			return kind[0]
		}
	}
	return name
}

// Caption returns the title, marked where it would not tell an exam or a deadline from a lesson.
func (e *Event) Caption() string {
	says := func(words ...string) bool {
		for _, word := range words {
			if strings.Contains(strings.ToLower(e.Title), word) {
				return true
			}
		}
		return false
	}
	if e.Kind == KindExam && !says("考试", "补考", "缓考", "月考", "测验", "exam") || e.Kind == KindDeadline && !says("截止", "ddl", "deadline", "due") {
		return e.Title + "（" + e.KindName() + "）"
	}
	return e.Title
}

// LastDay returns the day on which the event ends.
func (e *Event) LastDay() Date { return cmp.Or(e.Until, e.Date) }

// IsOn reports whether d is one of the event's days.
func (e *Event) IsOn(d Date) bool { return e.Date <= d && d <= e.LastDay() }

// IsListing reports whether the schedule holds events or a lab rotation, and no timetable.
func (s *Schedule) IsListing() bool {
	return len(s.Meetings) == 0 && (len(s.Events)+len(s.Unscheduled) > 0 || s.Original != nil) &&
		!slices.ContainsFunc(s.Unscheduled, func(u Unscheduled) bool { return u.Topics == nil })
}

// CountsWeeks reports whether any date depends on the term's start.
func (s *Schedule) CountsWeeks() bool {
	return !s.IsListing() || slices.ContainsFunc(s.Events, func(e Event) bool { return e.Week > 0 })
}

// firstEventDate returns the earliest printed date of an event, or zero.
func (s *Schedule) firstEventDate() (first Date) {
	for _, e := range s.Events {
		if e.Week == 0 && (first == 0 || e.Date < first) {
			first = e.Date
		}
	}
	return first
}

func (s *Schedule) deriveEventDates() {
	for i := range s.Events {
		if e := &s.Events[i]; e.Week > 0 {
			e.Date = s.Term.DateOf(e.Week, e.Day)
		}
	}
}

// when names the event's day in terms that a corrected start leaves alone.
func (e *Event) when() string {
	if e.Week > 0 {
		return Weeks{List: []int{e.Week}}.String() + e.Day.String()
	}
	return e.Date.String()
}

// Package rules turns dated lessons back into a schedule's weekly meetings.
// It is the inverse of [schedule.Schedule.Expand], for formats that list dates.
package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/schedule"
)

// A Lesson is one holding of a course.
type Lesson struct {
	// Meeting says what is held and where; its ID, Day, Weeks and Dates are
	// ignored. Its Slot has the periods, the real time, or both.
	schedule.Meeting
	Date schedule.Date
	// PrintedWeeks, if set, are the weeks that the source names. They are
	// adopted if they give the same lessons, which restores those on holidays.
	PrintedWeeks *schedule.Weeks
	// Dated keeps the lesson on its date whatever the term's start. Endless
	// marks a series with no end, which then lasts as long as the term does.
	Dated, Endless bool
	// Review holds items to attach to the lesson's meeting.
	Review []schedule.ReviewItem
}

// Derive adds to s the meetings that expand to exactly these lessons. Equal
// lessons count once.
//
// It keeps what s says of the term and the bells. With no start, the first
// lesson's week becomes week 1 (see [KeepDates]). With no bells, it infers them
// from the lessons that have both periods and times. Unless s names a set of
// holidays it gets none, since the dates already leave them out.
func Derive(s *schedule.Schedule, lessons []Lesson) {
	if s.Term.Holidays == "" {
		s.Term.Holidays = schedule.NoHolidays
	}
	if len(lessons) == 0 {
		return
	}
	held := gather(lessons)
	if s.Term.Start == 0 {
		AssumeStart(s, held[0].Date)
	}
	s.Term.Start = s.Term.Start.Monday()
	estimateLength(&s.Term, held)
	if len(s.Bells.Periods) == 0 {
		s.Bells.Periods = inferBells(held)
	}
	held = fitSlots(s.Bells, held)
	meetings, review := group(s, held)
	if !expandsTo(s, meetings, held) {
		// The lessons contradict the term's days off, and the lessons are right.
		s.Term.Holidays, s.Term.Calendar = schedule.NoHolidays, nil
		meetings, review = group(s, held)
	}
	s.Meetings, s.Review = append(s.Meetings, meetings...), append(s.Review, review...)
}

// A holding is a lesson with all its spans: two, where it is parted by lunch.
type holding struct {
	Lesson
	spans []schedule.Span
}

// identity is equal for the lessons that one meeting can hold.
func (l *Lesson) identity() string {
	return strings.Join(append([]string{l.Name, l.CourseID, l.Code, string(l.Type), string(l.Assessment), fmt.Sprint(l.Credits, int(l.Time.Start), int(l.Time.End)),
		l.PeriodText(), l.Teacher, l.Assistant, l.Campus, l.Location, l.Note}, l.Classes...), "\x00")
}

// gather joins the parts of each lesson, and sorts by date.
func gather(lessons []Lesson) []holding {
	type key struct {
		date     schedule.Date
		identity string
	}
	var held []holding
	found := map[key]int{}
	for _, l := range lessons {
		span := l.Time
		if l.PeriodText() != "" {
			l.Time = schedule.Span{}
		}
		k := key{l.Date, l.identity()}
		i, seen := found[k]
		if !seen {
			i, found[k] = len(held), len(held)
			held = append(held, holding{Lesson: l})
		} else {
			held[i].Review, held[i].Topics = slices.Concat(held[i].Review, l.Review), slices.Concat(held[i].Topics, l.Topics)
		}
		if h := &held[i]; span != (schedule.Span{}) && !slices.Contains(h.spans, span) {
			h.spans = append(h.spans, span)
			slices.SortFunc(h.spans, func(a, b schedule.Span) int { return int(a.Start - b.Start) })
		}
	}
	slices.SortStableFunc(held, func(a, b holding) int { return int(a.Date - b.Date) })
	return held
}

// heldDays maps each teaching date of a term to the real dates that have its lessons.
type heldDays map[schedule.Date][]schedule.Date

func daysOf(term schedule.Term) heldDays {
	probe := schedule.Schedule{Term: term}
	probe.Term.Weeks, probe.Term.Timezone = notation.MaxWeek, ""
	for day := schedule.Monday; day <= schedule.Sunday; day++ {
		probe.Meetings = append(probe.Meetings, schedule.Meeting{Day: day, Slot: schedule.Slot{Time: schedule.Span{End: 1}}})
	}
	days := heldDays{}
	if x, err := probe.Expand(); err == nil {
		for _, l := range x.Lessons {
			days[l.Teaching] = append(days[l.Teaching], l.Date)
		}
	}
	return days
}

// group makes one meeting of the equal lessons of each weekday. Lessons that no
// teaching week accounts for keep their dates.
func group(s *schedule.Schedule, held []holding) (meetings []schedule.Meeting, review []schedule.ReviewItem) {
	type key struct {
		identity string
		day      schedule.Weekday
		dated    bool
	}
	days, teachingOf := daysOf(s.Term), map[schedule.Date]schedule.Date{}
	for teaching, dates := range days {
		for _, d := range dates {
			teachingOf[d] = teaching
		}
	}
	identities, datesOf := make([]string, len(held)), map[string]map[schedule.Date]bool{}
	for i := range held {
		identities[i] = held[i].identity()
		if datesOf[identities[i]] == nil {
			datesOf[identities[i]] = map[schedule.Date]bool{}
		}
		datesOf[identities[i]][held[i].Date] = true
	}
	found, printed, endless, noted := map[key]int{}, map[int]*schedule.Weeks{}, map[int]bool{}, map[[2]string]bool{}
	for i, h := range held {
		teaching := teachingOf[h.Date]
		dated := h.Dated || teaching == 0 || slices.ContainsFunc(days[teaching], func(d schedule.Date) bool { return !datesOf[identities[i]][d] })
		if dated {
			teaching = h.Date
		}
		k := key{identities[i], teaching.Weekday(), dated}
		at, seen := found[k]
		if !seen {
			m := h.Meeting
			m.ID, m.Day, m.Weeks, m.Dates, m.Topics = schedule.DraftID(len(s.Meetings)+len(meetings)), k.day, schedule.Weeks{}, nil, nil
			at, found[k], meetings = len(meetings), len(meetings), append(meetings, m)
			printed[at], endless[at] = h.PrintedWeeks, h.Endless
		}
		m, week := &meetings[at], s.Term.WeekOf(teaching)
		if dated {
			m.Dates = append(m.Dates, teaching)
		} else {
			m.Weeks.List = append(m.Weeks.List, week)
		}
		for _, topic := range h.Topics {
			if topic.Week = week; week >= 1 && week <= notation.MaxWeek && !slices.Contains(m.Topics, topic) {
				m.Topics = append(m.Topics, topic)
			}
		}
		for _, item := range h.Review {
			if said := [2]string{m.ID, item.Message}; !noted[said] {
				item.Meeting, noted[said] = m.ID, true
				review = append(review, item)
			}
		}
	}
	for i := range meetings {
		m := &meetings[i]
		slices.Sort(m.Weeks.List)
		m.Weeks.List = slices.Compact(m.Weeks.List)
		if len(m.Dates) == 0 {
			m.Weeks = plainestWeeks(s.Term, days, m, printed[i], endless[i])
		}
	}
	return meetings, review
}

// plainestWeeks returns the printed set, or an open one, if it gives the same lessons as the meeting's list.
func plainestWeeks(term schedule.Term, days heldDays, m *schedule.Meeting, printed *schedule.Weeks, endless bool) schedule.Weeks {
	var choices []schedule.Weeks
	if printed != nil {
		choices = append(choices, *printed)
	}
	if first := m.Weeks.List[0]; endless {
		choices = append(choices, schedule.Weeks{From: first}, schedule.Weeks{From: first, Parity: schedule.Odd}, schedule.Weeks{From: first, Parity: schedule.Even})
	}
	isOff := func(week int) bool { return len(days[term.DateOf(week, m.Day)]) == 0 }
	for _, weeks := range choices {
		if slices.Equal(slices.DeleteFunc(slices.Clone(weeks.In(term.Weeks)), isOff), m.Weeks.List) {
			return weeks
		}
	}
	return m.Weeks
}

// expandsTo reports whether the meetings give the lessons' dates and times under the term and bells of s.
func expandsTo(s *schedule.Schedule, meetings []schedule.Meeting, held []holding) bool {
	if s.Term.Holidays == schedule.NoHolidays && len(s.Term.Calendar) == 0 {
		return true
	}
	key := func(name string, date schedule.Date, spans []schedule.Span) string {
		return fmt.Sprint(name, date, spans)
	}
	want, got := map[string]bool{}, map[string]bool{}
	for _, h := range held {
		want[key(h.Name, h.Date, h.spans)] = true
	}
	x, err := (&schedule.Schedule{Term: s.Term, Bells: s.Bells, Meetings: meetings}).Expand()
	if err != nil {
		return false
	}
	for _, l := range x.Lessons {
		got[key(l.Meeting.Name, l.Date, l.Spans)] = true
	}
	return maps.Equal(got, want)
}

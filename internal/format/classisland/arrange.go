package classisland

import (
	"fmt"
	"slices"

	"kebiao/internal/format/dayplan"
	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// A Mode is a way to hold the lessons.
type Mode string

// The modes.
const (
	// Automatic is Weekly unless some lesson has a range of weeks.
	Automatic Mode = ""
	// Weekly has plans that come round by rule, and books only the dates that differ from them.
	Weekly Mode = "weekly"
	// Dated books every date that has lessons.
	Dated Mode = "dated"
)

// An arrangement is the plans of a profile, and the dates on which they are booked.
type arrangement struct {
	schedule *schedule.Schedule
	term     *dayplan.Term
	mode     Mode
	// plans begins with those that come round by rule, of which there are weekly.
	plans    []dayplan.Plan
	weekly   int
	bookings []bookedPlan
}

type bookedPlan struct {
	date schedule.Date
	plan int
}

func arrange(s *schedule.Schedule, mode Mode) (*arrangement, error) {
	term, err := dayplan.Lay(s)
	if err != nil {
		return nil, err
	}
	if mode == Automatic {
		mode = suitedMode(s)
	}
	a := &arrangement{schedule: s, term: term, mode: mode}
	switch mode {
	case Dated:
	case Weekly:
		week, err := term.UsualWeek()
		if err != nil {
			return nil, err
		}
		a.plans = week.Plans(func(m *schedule.Meeting, parity schedule.Parity) (string, bool) {
			return "", isUsual(m, parity, s.Term.Weeks)
		})
		a.weekly = len(a.plans)
	default:
		return nil, fmt.Errorf("a ClassIsland profile is %s or %s, not %q", Weekly, Dated, mode)
	}
	for _, date := range term.Dates() {
		// A lesson outside the term is booked even if the rule gives it, since the rule ends there when it is read back.
		outside := date < dayplan.FirstDay(s.Term) || date > dayplan.LastDay(s.Term)
		if day := term.Days[date]; outside || !day.Equal(a.byRule(date)) {
			a.bookings = append(a.bookings, bookedPlan{date, a.planFor(date, day)})
		}
	}
	return a, nil
}

// suitedMode lets single dated lessons stand beside weekly plans, as exams do.
func suitedMode(s *schedule.Schedule) Mode {
	mode := Dated
	for _, m := range s.Meetings {
		if len(m.Dates) > 0 {
			continue
		}
		if m.Weeks.List != nil {
			return Dated
		}
		mode = Weekly
	}
	return mode
}

// isUsual reports whether a meeting belongs in the weekly plans of one parity:
// it has no last week, or it is held in most of those weeks.
func isUsual(m *schedule.Meeting, parity schedule.Parity, termWeeks int) bool {
	if m.Weeks.List == nil {
		return len(m.Dates) == 0 && (m.Weeks.Parity == schedule.AnyParity || m.Weeks.Parity == parity)
	}
	// A plain range must not come out as an odd-week lesson for having one odd week more.
	if slices.ContainsFunc(m.Weeks.List, schedule.Odd.Admits) && slices.ContainsFunc(m.Weeks.List, schedule.Even.Admits) {
		parity = schedule.AnyParity
	}
	weeks := schedule.Weeks{Parity: parity}.In(termWeeks)
	held := slices.DeleteFunc(slices.Clone(weeks), func(week int) bool { return !slices.Contains(m.Weeks.List, week) })
	return 2*len(held) > len(weeks)
}

// byRule returns what the app shows on a date of the term that is not booked.
func (a *arrangement) byRule(date schedule.Date) dayplan.Day {
	week := a.schedule.Term.WeekOf(date)
	for _, p := range a.plans[:a.weekly] {
		if p.Weekday == date.Weekday() && p.Parity.Admits(week) {
			return p.Day
		}
	}
	return nil
}

// planFor finds or adds the plan to book. A make-up day takes the weekly plan
// that it follows, so that an edit in the app reaches both.
func (a *arrangement) planFor(date schedule.Date, day dayplan.Day) int {
	for i, p := range a.plans {
		if p.Day.Equal(day) && (i < a.weekly || p.Weekday == date.Weekday() || len(day) == 0) {
			return i
		}
	}
	a.plans = append(a.plans, dayplan.Plan{Weekday: date.Weekday(), Day: day})
	return len(a.plans) - 1
}

const dayOffName = "放假"

// planName says when a plan is used.
func (a *arrangement) planName(i int) string {
	p := a.plans[i]
	if i < a.weekly {
		return p.Name()
	}
	if len(p.Day) == 0 {
		return dayOffName
	}
	var first schedule.Date
	var weeks []int
	for _, b := range a.bookings {
		if b.plan == i {
			if weeks = append(weeks, a.schedule.Term.WeekOf(b.date)); first == 0 {
				first = b.date
			}
		}
	}
	_, month, day := first.Civil()
	switch {
	case len(weeks) == 1:
		return fmt.Sprintf("%s（%d月%d日）", p.Weekday, month, day)
	case weeks[0] < 1:
		return fmt.Sprintf("%s（%d月%d日等）", p.Weekday, month, day)
	}
	return fmt.Sprintf("%s（第%s周）", p.Weekday, notation.Ranges(weeks))
}

// Notes says what the profile of a settled schedule leaves out, and what its user must know.
func Notes(s *schedule.Schedule, mode Mode) []dayplan.Note {
	a, err := arrange(s, mode)
	if err != nil {
		return nil
	}
	var notes []dayplan.Note
	switch n := len(a.bookings); {
	case a.mode == Weekly && n == 0:
		notes = append(notes, dayplan.Note{Text: message.IslandWeekly})
	case a.mode == Weekly:
		notes = append(notes, dayplan.Note{Text: message.IslandWeeklyBooked.With(n, a.bookings[n-1].date)})
	case n > 0:
		notes = append(notes, dayplan.Note{Text: message.IslandDated.With(a.bookings[0].date, a.bookings[n-1].date)})
	}
	return slices.Concat(notes, dayplan.ParityNote(a.plans[:a.weekly], s.Term), a.term.Losses())
}

// Loading says how to get a profile into the app.
func Loading() []dayplan.Note {
	return []dayplan.Note{{Text: message.IslandCopy}, {Text: message.IslandSelect}, {Text: message.IslandManyScreens}}
}

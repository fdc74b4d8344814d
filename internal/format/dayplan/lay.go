package dayplan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"kebiao/internal/format/appfile"
	"kebiao/schedule"
)

// A Term is a settled schedule as a screen shows it, date by date.
type Term struct {
	// Days holds each date that has a lesson or an event with a time.
	Days map[schedule.Date]Day

	schedule  *schedule.Schedule
	expansion *schedule.Expansion
	// A campus or a class is shown only where it tells lessons apart.
	showCampus, showClasses bool
}

// Lay works out every day of a settled schedule.
func Lay(s *schedule.Schedule) (*Term, error) {
	x, err := s.Expand()
	if err != nil {
		return nil, err
	}
	t := &Term{Days: map[schedule.Date]Day{}, schedule: s, expansion: x, showClasses: s.Meta.Teaching}
	for _, m := range s.Meetings {
		t.showCampus = t.showCampus || m.Campus != s.Meetings[0].Campus
		t.showClasses = t.showClasses || s.Meta.Owner != "" && m.Location == s.Meta.Owner
	}
	dated := map[schedule.Date][]placed{}
	for i := range x.Lessons {
		l := &x.Lessons[i]
		dated[l.Date] = append(dated[l.Date], t.place(l)...)
	}
	for _, timed := range x.Events {
		e := timed.Event
		for _, span := range timed.Spans {
			if !span.IsInstant() {
				dated[e.Date] = append(dated[e.Date], placed{span, Lesson{Name: nameOf(e.Title), Room: OneLine(e.Location)}})
			}
		}
	}
	for date, lessons := range dated {
		t.Days[date] = arrange(lessons)
	}
	return t, nil
}

func nameOf(text string) string { return cmp.Or(OneLine(text), appfile.Unnamed) }

// place returns a lesson period by period, so that a screen rings for the breaks within it.
func (t *Term) place(l *schedule.Lesson) []placed {
	m := l.Meeting
	var where []string
	if t.showClasses {
		where = append(where, strings.Join(m.Classes, "、"))
	}
	if t.showCampus && !strings.Contains(l.Location, m.Campus) {
		where = append(where, m.Campus)
	}
	lesson := Lesson{Name: nameOf(m.Name), Teacher: OneLine(l.Teacher), Room: OneLine(strings.Join(append(where, l.Location), " "))}
	var periods []placed
	for _, span := range t.schedule.PeriodTimes(l) {
		periods = append(periods, placed{span, lesson})
	}
	return periods
}

// FirstDay returns the day on which week 1 begins.
func FirstDay(term schedule.Term) schedule.Date {
	return min(term.Start, term.DateOf(1, schedule.Sunday))
}

// LastDay returns the day on which the last week ends.
func LastDay(term schedule.Term) schedule.Date { return FirstDay(term) + schedule.Date(7*term.Weeks-1) }

// Dates lists, in order, every date of the term and those beyond it that have lessons.
func (t *Term) Dates() []schedule.Date {
	dates := slices.Collect(maps.Keys(t.Days))
	for d := FirstDay(t.schedule.Term); d <= LastDay(t.schedule.Term); d++ {
		dates = append(dates, d)
	}
	slices.Sort(dates)
	return slices.Compact(dates)
}

// A Week is every meeting as it is held when nothing interferes.
type Week map[schedule.Weekday][]usual

type usual struct {
	meeting *schedule.Meeting
	periods []placed
}

// UsualWeek returns the meetings under the bells that ring in most weeks, and of equals the later.
func (t *Term) UsualWeek() (Week, error) {
	s := t.schedule
	plain := schedule.Schedule{Bells: s.Bells, Meetings: slices.Clone(s.Meetings),
		Term: schedule.Term{Start: s.Term.Start, Weeks: s.Term.Weeks, SundayFirst: s.Term.SundayFirst}}
	original := map[*schedule.Meeting]*schedule.Meeting{}
	for i := range plain.Meetings {
		m := &plain.Meetings[i]
		m.Weeks, m.Dates, m.Topics, original[m] = schedule.Weeks{}, nil, nil, &s.Meetings[i]
	}
	x, err := plain.Expand()
	if err != nil {
		return nil, err
	}
	bells := make([][]byte, s.Term.Weeks+1)
	for i := range x.Lessons {
		l := &x.Lessons[i]
		for _, span := range s.PeriodTimes(l) {
			bells[l.Week] = fmt.Appendf(bells[l.Week], "%d-%d ", int(span.Start), int(span.End))
		}
	}
	count, best := map[string]int{}, 0
	for w := 1; w <= s.Term.Weeks; w++ {
		if count[string(bells[w])]++; count[string(bells[w])] >= count[string(bells[best])] {
			best = w
		}
	}
	week := Week{}
	for i := range x.Lessons {
		if l := &x.Lessons[i]; l.Week == best {
			week[l.Meeting.Day] = append(week[l.Meeting.Day], usual{original[l.Meeting], t.place(l)})
		}
	}
	return week, nil
}

// Day returns a weekday with the meetings that choose holds, each under the [Lesson.Weeks] that it gives.
func (w Week) Day(day schedule.Weekday, choose func(*schedule.Meeting) (weeks string, held bool)) Day {
	var lessons []placed
	for _, u := range w[day] {
		if weeks, held := choose(u.meeting); held {
			for _, p := range u.periods {
				p.Weeks = weeks
				lessons = append(lessons, p)
			}
		}
	}
	return arrange(lessons)
}

// A Plan is a day that comes round every week, or every other week.
type Plan struct {
	Weekday schedule.Weekday
	Parity  schedule.Parity
	Day     Day
}

// Name returns 周一 or 周一（单周）.
func (p Plan) Name() string {
	if p.Parity == schedule.AnyParity {
		return p.Weekday.String()
	}
	return fmt.Sprintf("%s（%s）", p.Weekday, schedule.Weeks{Parity: p.Parity})
}

// Plans returns for each weekday one plan for all weeks, or else one for each
// parity. A day without lessons gets none.
func (w Week) Plans(choose func(*schedule.Meeting, schedule.Parity) (weeks string, held bool)) []Plan {
	var plans []Plan
	for day := schedule.Monday; day <= schedule.Sunday; day++ {
		in := func(parity schedule.Parity) Plan {
			return Plan{day, parity, w.Day(day, func(m *schedule.Meeting) (string, bool) { return choose(m, parity) })}
		}
		if odd, even := in(schedule.Odd), in(schedule.Even); odd.Day.Equal(even.Day) {
			plans = append(plans, Plan{day, schedule.AnyParity, odd.Day})
		} else {
			plans = append(plans, odd, even)
		}
	}
	return slices.DeleteFunc(plans, func(p Plan) bool { return len(p.Day) == 0 })
}

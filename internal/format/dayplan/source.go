package dayplan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"kebiao/internal/format/appfile"
	"kebiao/internal/format/rules"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// The codes of the review items that reading a screen's file may raise.
const (
	// CodeRotation: the lessons follow a cycle other than one or two weeks, whose start the file does not give.
	CodeRotation = "rotation"
	// CodeUnusedPlans: plans that no day uses were left out.
	CodeUnusedPlans = "unused-plans"
	// CodeUnsurePlan: a day's plan could not be read in full, or apps disagree about it.
	CodeUnsurePlan = "unsure-plan"
	// CodePeriodNumbering: the periods are numbered in order of time, which may not be as the school does.
	CodePeriodNumbering = "period-numbering"
)

// rotationWeeks is how far a long cycle is written out in a term of unknown length.
const rotationWeeks = 20

// A Source is what a screen's file holds.
type Source struct {
	Meta schedule.Meta
	// Term is as much as the file says about it, which is usually nothing.
	Term schedule.Term
	// Weekly returns the plan of a day in any week from 1 on. It is nil if the file only books dates.
	Weekly func(week int, day schedule.Weekday) Day
	// Booked are the dates with a plan of their own. An empty one is a day off.
	Booked map[schedule.Date]Day
	Review []schedule.ReviewItem
}

// Schedule returns the lessons as a schedule that is not yet settled.
func (src Source) Schedule() *schedule.Schedule {
	s := &schedule.Schedule{Meta: src.Meta, Term: src.Term, Review: slices.Clone(src.Review)}
	if src.Weekly == nil {
		src.addDated(s)
	} else {
		r := reading{Source: src, s: s, index: map[weeklyBlock]int{}}
		r.addWeekly()
		r.addBookings()
	}
	s.Review = append(s.Review, schedule.ReviewItem{Kind: schedule.Assumption, Code: CodePeriodNumbering,
		Message: "文件只有上下课时间，没有节次，节次是按时间先后编的号。"})
	appfile.Rate(s)
	return s
}

func (src Source) addDated(s *schedule.Schedule) {
	s.Bells.Periods = numberPeriods(slices.Collect(maps.Values(src.Booked)))
	var lessons []rules.Lesson
	for _, date := range slices.Sorted(maps.Keys(src.Booked)) {
		for _, b := range blocksOf(src.Booked[date], s.Bells.Periods) {
			m := b.meeting(s.Bells.Periods)
			m.Time = b.Span
			lessons = append(lessons, rules.Lesson{Meeting: m, Date: date})
		}
	}
	rules.Derive(s, lessons)
}

type weeklyBlock struct {
	day schedule.Weekday
	block
}

// A reading turns weekly plans into meetings, and their bookings into the changes to those.
type reading struct {
	Source
	s *schedule.Schedule
	// weekly is in step with the first of s.Meetings, and index finds a place in it.
	weekly []weeklyBlock
	index  map[weeklyBlock]int
}

func (r *reading) addWeekly() {
	var days []Day
	for week := 1; week <= rotationWeeks; week++ {
		for day := schedule.Monday; day <= schedule.Sunday; day++ {
			days = append(days, r.Weekly(week, day))
		}
	}
	table := numberPeriods(days)
	r.s.Bells.Periods = table
	var weeks [][]int
	for day := schedule.Monday; day <= schedule.Sunday; day++ {
		for week := 1; week <= notation.MaxWeek; week++ {
			for _, b := range blocksOf(r.Weekly(week, day), table) {
				key := weeklyBlock{day, b}
				if _, known := r.index[key]; !known {
					r.index[key], r.weekly, weeks = len(weeks), append(r.weekly, key), append(weeks, nil)
				}
				weeks[r.index[key]] = append(weeks[r.index[key]], week)
			}
		}
	}
	length, rotates := cmp.Or(r.Term.Weeks, rotationWeeks), false
	for i, w := range r.weekly {
		m := w.meeting(table)
		m.ID, m.Day, m.Weeks = schedule.DraftID(i), w.day, ruleFor(weeks[i])
		if m.Weeks.List != nil && w.Weeks == "" {
			// A cycle longer than the term still keeps its first lesson.
			m.Weeks.List, rotates = slices.DeleteFunc(weeks[i], func(week int) bool { return week > max(length, m.Weeks.List[0]) }), true
		}
		r.s.Meetings = append(r.s.Meetings, m)
	}
	if rotates {
		r.s.Review = append(r.s.Review, schedule.ReviewItem{Kind: schedule.Assumption, Code: CodeRotation,
			Message: fmt.Sprintf("课表按多周或多天轮换，文件没有写明从哪天轮起，暂从第1周周一起排到第%d周。", length)})
	}
}

// ruleFor returns the open rule that gives these of all possible weeks, or else the list.
func ruleFor(weeks []int) schedule.Weeks {
	for _, from := range []int{0, weeks[0]} {
		for _, parity := range []schedule.Parity{schedule.AnyParity, schedule.Odd, schedule.Even} {
			if rule := (schedule.Weeks{Parity: parity, From: from}); slices.Equal(rule.In(notation.MaxWeek), weeks) {
				return rule
			}
		}
	}
	return schedule.Weeks{List: slices.Clone(weeks)}
}

package attend

import (
	"cmp"
	"slices"

	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/schedule"
)

// A Week is the plan for the lessons of one teaching week that are still to come.
type Week struct {
	Number int           `json:"week"`
	From   schedule.Date `json:"from"`
	To     schedule.Date `json:"to"`
	// Wanted is the profile's number less the lessons of this week that were missed already.
	Wanted  int      `json:"wanted"`
	Miss    []Lesson `json:"canMiss"`
	Partial []Lesson `json:"attendInPart"`
	Attend  []Lesson `json:"mustAttend"`
}

// A Lesson is a lesson or an exam in a plan.
type Lesson struct {
	// CourseID is empty for an exam that is an event.
	CourseID string `json:"courseId,omitempty"`
	Title    string `json:"title"`
	When
	Reason string `json:"reason"`
	// Doubts are what may have been misread in its file.
	Doubts []string `json:"doubts,omitempty"`
}

// A choice is a lesson while the plan is made.
type choice struct {
	*entity.Occurrence
	course *Course
	week   int
	// bar is why it cannot be freed, if anything. partial says that only a part of it can be.
	bar            message.Localized
	partial, freed bool
}

func (p *planner) plan(profile Profile, courses []Course) []Week {
	weeks, grid := p.weeks(profile), p.Term.Weeks()
	a := allotment{left: map[*Course]int{}}
	byID := map[string]*Course{}
	for i := range courses {
		c := &courses[i]
		byID[c.ID], a.left[c] = c, *cmp.Or(c.Allowed, new(0))-c.Absences
	}
	for _, o := range slices.Concat(p.lessons, p.exams) {
		week := slices.IndexFunc(weeks, func(w Week) bool { return w.Number == grid.WeekOf(o.Date) })
		if _, end := o.Bounds(); week >= 0 && o.Kind == entity.EventKind && !end.Before(p.now) {
			a.choices = append(a.choices, &choice{Occurrence: o, week: week, bar: message.DutyExam})
		} else if week >= 0 && o.Kind == entity.CourseKind && p.isToCome(o) {
			c := &choice{Occurrence: o, course: byID[o.EntityID], week: week}
			c.bar, c.partial = p.judge(o, c.course, profile)
			a.choices = append(a.choices, c)
		}
	}
	a.fill(weeks)
	slices.SortStableFunc(a.choices, func(x, y *choice) int {
		return cmp.Or(cmp.Compare(x.Date, y.Date), cmp.Compare(whenOf(x.Occurrence).Time, whenOf(y.Occurrence).Time))
	})
	for _, c := range a.choices {
		p.place(c, &weeks[c.week], a.left[c.course])
	}
	return weeks
}

// weeks begins with the first that has a lesson to come, and ends with the last at the latest.
func (p *planner) weeks(profile Profile) []Week {
	weeks, grid := []Week{}, p.Term.Weeks()
	first := slices.IndexFunc(p.lessons, p.isToCome)
	if first < 0 {
		return weeks
	}
	last := grid.WeekOf(p.lessons[len(p.lessons)-1].Date)
	for n := grid.WeekOf(p.lessons[first].Date); n <= last && len(weeks) < profile.Weeks; n++ {
		w := Week{Number: n, From: p.Term.LastOfWeek(n-1) + 1, To: p.Term.LastOfWeek(n), Wanted: *cmp.Or(profile.FreePerWeek, new(0)),
			Miss: []Lesson{}, Partial: []Lesson{}, Attend: []Lesson{}}
		for _, r := range p.records {
			for _, call := range r.Log {
				if call.Me != Present && grid.WeekOf(call.Date) == n {
					w.Wanted = max(w.Wanted-1, 0)
				}
			}
		}
		weeks = append(weeks, w)
	}
	return weeks
}

// judge says why a lesson cannot be freed, or whether only a part of it can.
func (p *planner) judge(o *entity.Occurrence, c *Course, profile Profile) (bar message.Localized, partial bool) {
	switch duty := p.duty(o); {
	case duty != nil:
		return duty, false
	case c.Allowed != nil && c.Absences >= *c.Allowed:
		return message.DutyAtAllowance.With(c.Absences, *c.Allowed), false
	case c.Risk.Level == Unknown:
		return message.RiskNoData, false
	case c.Allowed == nil:
		return message.DutyNoAllowance, false
	case !c.Risk.Level.Above(profile.MaxRisk):
		return nil, false
	case profile.Partial != nil && *profile.Partial && c.Timing == AtStart && c.Strictness != Strict && c.Method != ByQuiz:
		return nil, true
	}
	return c.Risk, false
}

func (p *planner) place(c *choice, w *Week, left int) {
	group, why := &w.Attend, c.bar
	switch {
	case c.bar != nil:
	case c.freed && c.partial:
		group, why = &w.Partial, message.PlanAfterRoll
	case c.freed:
		group, why = &w.Miss, c.course.Risk
	case left == 0:
		why = message.PlanAllowanceSpent
	default:
		why = message.PlanEnoughFreed
	}
	lesson := Lesson{Title: c.Title, When: whenOf(c.Occurrence), Reason: why.In(p.language), Doubts: c.Doubts}
	if c.course != nil {
		lesson.CourseID = c.course.ID
	}
	*group = append(*group, lesson)
}

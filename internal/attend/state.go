package attend

import (
	"cmp"
	"slices"

	"kebiao/internal/agenda"
	"kebiao/internal/entity"
	"kebiao/schedule"
)

// A State is what is known, what is still to be asked, and the plan that follows.
type State struct {
	Term    string       `json:"term"`
	Profile ProfileState `json:"profile"`
	Courses []Course     `json:"courses"`
	Weeks   []Week       `json:"plan"`
	// Warnings say what the plan rests on, and what it lacks.
	Warnings []string `json:"warnings,omitempty"`

	// studied are the entities of Courses. A replayed State lacks them.
	studied []*entity.Course
}

// Course returns the one that a person names by its ID, its title or a part of that.
func (s State) Course(name string) (Course, error) {
	course, err := agenda.Named(s.studied, name)
	if err != nil {
		return Course{}, err
	}
	return s.Courses[slices.Index(s.studied, course)], nil
}

// A ProfileState is the profile with its defaults.
type ProfileState struct {
	Profile
	// MustAttend are titles.
	MustAttend []string `json:"mustAttend"`
}

// A Course is what is known of one course.
type Course struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Habits have the allowance and the class size also where the profile or the timetable gives them.
	Habits
	Absences int                       `json:"absences"`
	Exams    map[schedule.Date]Verdict `json:"exams,omitempty"`
	Risk     Risk                      `json:"risk"`
	Log      []Call                    `json:"log,omitempty"`
	// Plannable is unset where every lesson to come must be attended, whatever the risk.
	Plannable bool `json:"plannable"`
	// Unreported are the lessons of the last two weeks that the log lacks.
	Unreported []When `json:"unreported,omitempty"`
	// Missing names the fields without which a plannable course is never freed.
	Missing []string `json:"missing,omitempty"`
	Asked   bool     `json:"-"`
}

// When is the start of a lesson.
type When struct {
	Date schedule.Date  `json:"date"`
	Time schedule.Clock `json:"time"`
}

func whenOf(o *entity.Occurrence) When {
	start, _ := o.Bounds()
	return When{o.Date, schedule.Clock(start.Hour()*60 + start.Minute())}
}

func (p *planner) state() State {
	s := State{Term: p.Term.Title, Profile: ProfileState{p.profile, []string{}}, Courses: []Course{}, studied: p.Courses}
	s.Profile.Weeks, s.Profile.MaxRisk = cmp.Or(p.profile.Weeks, usualWeeks), cmp.Or(p.profile.MaxRisk, MediumRisk)
	for _, c := range p.Courses {
		if s.Courses = append(s.Courses, p.describe(c)); p.records[c.ID].MustAttend {
			s.Profile.MustAttend = append(s.Profile.MustAttend, c.Title)
		}
	}
	s.Weeks = p.plan(s.Profile.Profile, s.Courses)
	for _, warning := range p.warnings(s) {
		s.Warnings = append(s.Warnings, warning.In(p.language))
	}
	return s
}

func (p *planner) describe(course *entity.Course) Course {
	r := p.records[course.ID]
	c := Course{ID: course.ID, Title: course.Title, Habits: r.Habits, Absences: r.absences(), Exams: r.Exams, Log: r.Log, Asked: r.Asked}
	c.Allowed = cmp.Or(c.Allowed, p.profile.Allowed)
	for _, rule := range course.Rules {
		c.ClassSize = cmp.Or(c.ClassSize, rule.ClassSize)
	}
	c.Risk = estimate(c.Habits, r.Log, p.today, p.language)
	for _, o := range p.lessonsOf(course) {
		if o.Start.Before(p.now) && o.Date >= p.today-recentDays && r.callAt(o) < 0 {
			c.Unreported = append(c.Unreported, whenOf(o))
		}
		c.Plannable = c.Plannable || p.isToCome(o) && p.duty(o) == nil
	}
	if c.Plannable && c.Risk.Level == Unknown {
		c.Missing = append(c.Missing, "frequency")
	}
	if c.Plannable && c.Allowed == nil {
		c.Missing = append(c.Missing, "allowed")
	}
	return c
}

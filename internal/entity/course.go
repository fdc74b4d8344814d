package entity

import (
	"cmp"
	"slices"

	"kebiao/internal/message"
	"kebiao/schedule"
)

// A Course is a class that the user takes or might take, or a weekly activity.
type Course struct {
	Common
	TermID     string              `json:"termId"`
	Category   Category            `json:"category" jsonschema:"默认 academic；个人的周期活动填 activity"`
	Status     Selection           `json:"status,omitempty" jsonschema:"选课状态，与 enabled 无关；省略表示未知"`
	Code       string              `json:"code,omitempty"`
	Type       schedule.CourseType `json:"type,omitempty" jsonschema:"required 或 elective"`
	Assessment schedule.Assessment `json:"assessment,omitempty" jsonschema:"exam、assessment 或 practice"`
	Credits    *float64            `json:"credits,omitempty" jsonschema:"省略表示未知，0 表示确实为零"`
	Hours      Hours               `json:"hours,omitzero"`
	Teacher    string              `json:"teacher,omitempty" jsonschema:"用于自己没有写明教师的规则"`
	Location   string              `json:"location,omitempty" jsonschema:"用于自己没有写明地点的规则"`
	Group      string              `json:"group,omitempty" jsonschema:"本人所在的实验分组"`
	Rules      []Rule              `json:"rules" jsonschema:"上课规则。材料没写时间就留空，不要编造"`
	Untimed    []Untimed           `json:"untimed,omitempty" jsonschema:"文件里没有星期和节次的部分，如整周实习"`

	ScheduleStatus ScheduleStatus `json:"scheduleStatus,omitempty" jsonschema:"scheduled、partial 必须有 rules；unknown（未录入）、tbd（待通知）必须没有"`
	ScheduleSource ScheduleSource `json:"scheduleSource,omitzero"`
	ExpectedTiming ExpectedTiming `json:"expectedTiming,omitzero" jsonschema:"缺失部分的预期时间，不产生占用"`
	Acknowledge    Acknowledge    `json:"acknowledge,omitzero" jsonschema:"已知时间不完整，until 之前不必再解释"`
}

// A Category tells courses from the user's own weekly activities.
type Category string

// The categories.
const (
	Academic Category = "academic"
	Activity Category = "activity"
)

// Values implements [Enum].
func (Category) Values() []string { return []string{"academic", "activity"} }

// A Selection says whether the user got a course.
type Selection string

// Selected is the one Selection whose lessons are held.
const Selected Selection = "selected"

// Values implements [Enum].
func (Selection) Values() []string {
	return []string{"candidate", "selected", "not_selected", "dropped"}
}

// Hours are a course's class hours. Nil means unknown.
type Hours struct {
	Total    *float64 `json:"total,omitempty"`
	Theory   *float64 `json:"theory,omitempty"`
	Practice *float64 `json:"practice,omitempty"`
}

// Untimed is a part of a course that a file lists with no weekday and period.
type Untimed struct {
	Weeks      string           `json:"weeks,omitempty" jsonschema:"如 17-18周"`
	WholeWeeks bool             `json:"wholeWeeks,omitempty"`
	Teacher    string           `json:"teacher,omitempty"`
	Location   string           `json:"location,omitempty"`
	Notes      string           `json:"notes,omitempty"`
	Topics     []schedule.Topic `json:"topics,omitempty"`
}

// Taken reports whether the course is neither disabled nor known not to be selected.
func (c *Course) Taken() bool { return c.Enabled && (c.Status == "" || c.Status == Selected) }

// Outlasts reports whether the course names weeks after the last of a term.
func (c *Course) Outlasts(term *Term) bool {
	last := term.Weeks().Weeks
	return slices.ContainsFunc(c.Rules, func(r Rule) bool { return len(r.Weeks) > 0 && slices.Max(r.Weeks) > last })
}

func (c *Course) complete(b *Book) {
	c.Category = cmp.Or(c.Category, Academic)
	if c.Rules == nil {
		c.Rules = []Rule{}
	}
	if before, ok := Get[*Course](b, c.ID); ok {
		c.inheritRuleIDs(before)
	}
	c.completeRules()
}

func (c *Course) parents(*Book) []string { return []string{c.TermID} }

func (c *Course) check(b *Book) *Fault {
	term, fault := referred[*Term](b, "termId", c.TermID)
	if fault != nil {
		return fault
	}
	fault = cmp.Or(among("type", c.Type, schedule.Required, schedule.Elective),
		among("assessment", c.Assessment, schedule.ByExam, schedule.ByCoursework, schedule.ByPractice),
		c.checkAmounts(), c.checkRules(term), c.checkTiming())
	for i, u := range c.Untimed {
		if _, err := schedule.ParseWeeks(u.Weeks); err != nil {
			fault = cmp.Or(fault, Faulty(Element("untimed", i)+".weeks", message.NotWeekSet.With(u.Weeks)))
		}
	}
	return fault
}

func (c *Course) checkAmounts() *Fault {
	if c.Category == Activity {
		return cmp.Or(refuse(c.Status != "", "status", message.NotForActivity), refuse(c.Credits != nil, "credits", message.NotForActivity),
			refuse(c.Hours != Hours{}, "hours", message.NotForActivity))
	}
	const most, rounding = 100000, 1e-9
	total, theory, practice := orZero(c.Hours.Total), orZero(c.Hours.Theory), orZero(c.Hours.Practice)
	return cmp.Or(Within("credits", orZero(c.Credits), 0, most), Within("hours.total", total, 0, most),
		Within("hours.theory", theory, 0, most), Within("hours.practice", practice, 0, most),
		refuse(c.Hours.Total != nil && theory+practice > total+rounding, "hours", message.HoursExceedTotal))
}

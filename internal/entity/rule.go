package entity

import (
	"cmp"
	"slices"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// A Rule is one weekly meeting of a course.
type Rule struct {
	ID       string          `json:"id,omitempty" jsonschema:"自动生成。修改规则时保留它，日历里的事件才会更新而不是重复"`
	Weekday  int             `json:"weekday" jsonschema:"1 是周一，7 是周日"`
	Weeks    []int           `json:"weeks,omitempty" jsonschema:"明确的教学周集合。weeks、repeat、dates 三选一"`
	Repeat   Repeat          `json:"repeat,omitempty" jsonschema:"每周、单周或双周，直到学期结束"`
	FromWeek int             `json:"fromWeek,omitempty" jsonschema:"repeat 从第几周开始"`
	Dates    []schedule.Date `json:"dates,omitempty" jsonschema:"确定的上课日期，不受节假日影响"`
	ClassTime
	Location    string                `json:"location,omitempty"`
	Teacher     string                `json:"teacher,omitempty"`
	Notes       string                `json:"notes,omitempty"`
	Campus      string                `json:"campus,omitempty"`
	Assistant   string                `json:"assistant,omitempty"`
	Classes     []string              `json:"classes,omitempty"`
	ClassSize   int                   `json:"classSize,omitempty"`
	WeeklyHours float64               `json:"weeklyHours,omitempty"`
	LocationRaw string                `json:"locationRaw,omitempty" jsonschema:"文件里印的地点简称"`
	Group       string                `json:"group,omitempty" jsonschema:"只有这个实验分组上的课"`
	Topics      []schedule.Topic      `json:"topics,omitempty" jsonschema:"各周（各分组）的实验内容、地点和教师"`
	Review      []schedule.ReviewItem `json:"review,omitempty" jsonschema:"导入时可能读错的地方，核对后可清空"`
}

// ClassTime is the part of a day that a rule takes.
type ClassTime struct {
	Periods    []int           `json:"periods,omitempty" jsonschema:"节次，如 [1,2]；不连续的请拆成多条规则。也可改填 start 和 end"`
	PeriodName string          `json:"periodName,omitempty" jsonschema:"没有编号的节次，如“早读”"`
	Start      *schedule.Clock `json:"start,omitempty"`
	End        *schedule.Clock `json:"end,omitempty"`
}

// Slot converts the time.
func (t ClassTime) Slot() schedule.Slot {
	return schedule.Slot{Periods: t.Periods, PeriodName: t.PeriodName, Time: schedule.Span{Start: orZero(t.Start), End: orZero(t.End)}}
}

func classTimeOf(slot schedule.Slot) ClassTime {
	t := ClassTime{Periods: slot.Periods, PeriodName: slot.PeriodName}
	if slot.Time != (schedule.Span{}) {
		t.Start, t.End = &slot.Time.Start, &slot.Time.End
	}
	return t
}

// Repeat makes a rule last as long as its term does.
type Repeat string

// Values implements [Enum]. Their order is that of [schedule.Parity].
func (Repeat) Values() []string { return []string{"every", "odd", "even"} }

func (r *Rule) weeks() schedule.Weeks {
	if r.Repeat == "" {
		return schedule.Weeks{List: r.Weeks}
	}
	return schedule.Weeks{Parity: schedule.Parity(slices.Index(r.Repeat.Values(), string(r.Repeat))), From: r.FromWeek}
}

// setDays is the inverse of weeks.
func (r *Rule) setDays(m *schedule.Meeting) {
	r.Weeks, r.Repeat, r.FromWeek, r.Dates = nil, "", 0, nil
	switch {
	case len(m.Dates) > 0:
		r.Dates = m.Dates
	case m.Weeks.List != nil:
		r.Weeks = m.Weeks.List
	default:
		r.Repeat, r.FromWeek = Repeat(r.Repeat.Values()[m.Weeks.Parity]), m.Weeks.From
	}
}

func (r *Rule) isFor(c *Course) bool { return schedule.Topic{Group: r.Group}.IsFor(c.Group) }

// WeeksIn lists the teaching weeks in which the rule is held.
func (r *Rule) WeeksIn(term *Term) []int {
	weeks := term.Weeks()
	var set notation.WeekSet
	for _, d := range r.Dates {
		set |= notation.WeeksOf(weeks.WeekOf(d))
	}
	if len(r.Dates) == 0 {
		set = notation.WeeksOf(r.weeks().In(weeks.Weeks)...)
	}
	return set.List()
}

// Label says when the rule is held, as timetables print it.
func (r *Rule) Label() string { return schedule.Weekday(r.Weekday).String() + r.Slot().Label() }

// RuleIndex returns the place of the rule with this ID, or -1.
func (c *Course) RuleIndex(id string) int {
	return slices.IndexFunc(c.Rules, func(r Rule) bool { return r.ID == id })
}

// inheritRuleIDs gives each rule with no ID that of an earlier one at the same
// time that no rule has yet, so that a calendar updates its events.
func (c *Course) inheritRuleIDs(earlier *Course) {
	for i := range c.Rules {
		for _, old := range earlier.Rules {
			if r := &c.Rules[i]; r.ID == "" && r.Label() == old.Label() && c.RuleIndex(old.ID) < 0 {
				r.ID = old.ID
				break
			}
		}
	}
}

func (c *Course) completeRules() {
	used := map[string]bool{}
	for _, r := range c.Rules {
		used[r.ID] = true
	}
	for i := range c.Rules {
		r := &c.Rules[i]
		r.Weeks = slices.Compact(slices.Sorted(slices.Values(r.Weeks)))
		r.Dates = slices.Compact(slices.Sorted(slices.Values(r.Dates)))
		if r.ID == "" {
			for r.ID = digest(c.ID, r.Label()); used[r.ID]; {
				r.ID = digest(r.ID)
			}
			used[r.ID] = true
		}
	}
}

// maxRules keeps one course from costing more than a whole school.
const maxRules = 1000

func (c *Course) checkRules(term *Term) *Fault {
	if len(c.Rules) > maxRules {
		return Faulty("rules", message.FieldTooMany.With(maxRules))
	}
	used := map[string]bool{}
	for i := range c.Rules {
		r := &c.Rules[i]
		if fault := cmp.Or(refuse(used[r.ID], "id", message.FieldRepeated), r.checkDays(), r.checkTime(term), checkReview("review", r.Review)); fault != nil {
			return fault.Under(Element("rules", i))
		}
		used[r.ID] = true
	}
	return nil
}

func (r *Rule) checkDays() *Fault {
	fault := cmp.Or(Within("weekday", r.Weekday, 1, 7),
		refuse(countTrue(len(r.Weeks) > 0, r.Repeat != "", len(r.Dates) > 0) != 1, "weeks", message.WeeksRepeatOrDates),
		refuse(r.FromWeek != 0 && r.Repeat == "", "repeat", message.FieldMissing),
		checkNumbers("weeks", r.Weeks, 1, notation.MaxWeek), Within("fromWeek", r.FromWeek, 0, notation.MaxWeek))
	for _, d := range r.Dates {
		if int(d.Weekday()) != r.Weekday {
			fault = cmp.Or(fault, Faulty("dates", message.OtherWeekday.With(d)))
		}
	}
	for i, topic := range r.Topics {
		fault = cmp.Or(fault, Within(Element("topics", i)+".week", topic.Week, 1, notation.MaxWeek))
	}
	return fault
}

func (r *Rule) checkTime(term *Term) *Fault {
	order := checkNumbers("periods", r.Periods, 0, notation.MaxPeriod)
	switch {
	case r.Start != nil || r.End != nil:
		return cmp.Or(order, checkSpan(r.Start, r.End))
	case len(r.Periods) == 0 && r.PeriodName == "":
		return Faulty("periods", message.PeriodsOrTimes.With())
	}
	return cmp.Or(order, term.checkAlwaysRung(r.Slot()))
}

func countTrue(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}

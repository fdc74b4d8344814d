package entity

import (
	"cmp"
	"time"

	"kebiao/internal/message"
)

// A Task is work with no fixed time. The planner gives it blocks, which are events.
type Task struct {
	Common
	DurationMinutes int       `json:"durationMinutes,omitempty" jsonschema:"共需多少分钟；只登记截止日期时可省略"`
	Earliest        time.Time `json:"earliest,omitzero"`
	Deadline        time.Time `json:"deadline,omitzero"`
	Priority        int       `json:"priority,omitempty" jsonschema:"期限相同时，数字大的先安排"`
	Splittable      bool      `json:"splittable" jsonschema:"默认 true"`
	MinBlockMinutes int       `json:"minBlockMinutes,omitempty" jsonschema:"默认 30"`
	MaxBlockMinutes int       `json:"maxBlockMinutes,omitempty" jsonschema:"默认 120"`
	Completed       bool      `json:"completed,omitempty"`
	CourseID        string    `json:"courseId,omitempty"`
}

// BlockMinutes returns the least and the most that one block may last.
func (t *Task) BlockMinutes() (least, most int) {
	const usualLeast, usualMost = 30, 120
	most = cmp.Or(t.MaxBlockMinutes, max(usualMost, t.MinBlockMinutes))
	return cmp.Or(t.MinBlockMinutes, min(usualLeast, most)), most
}

func (*Task) complete(*Book) {}

func (t *Task) parents(*Book) []string { return []string{t.CourseID} }

func (t *Task) check(b *Book) (course *Fault) {
	if t.CourseID != "" {
		_, course = referred[*Course](b, "courseId", t.CourseID)
	}
	least, most := t.BlockMinutes()
	return cmp.Or(course, Within("durationMinutes", t.DurationMinutes, 0, maxEventDays*int(dayEnd)),
		Within("maxBlockMinutes", most, 1, int(dayEnd)), Within("minBlockMinutes", least, 1, most),
		refuse(!t.Deadline.IsZero() && !t.Deadline.After(t.Earliest), "deadline", message.EndBeforeStart))
}

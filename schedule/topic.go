package schedule

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
)

// A Topic is what one week of a meeting is about, for all or for one lab
// group. Its location and teacher, if set, replace the meeting's.
type Topic struct {
	Week int `json:"week,omitempty"`
	// Date is set where a day is printed in place of the week. [Schedule.Settle] then derives Week.
	Date     Date   `json:"date,omitzero"`
	Group    string `json:"group,omitempty"`
	Title    string `json:"title,omitempty"`
	Location string `json:"location,omitempty"`
	Teacher  string `json:"teacher,omitempty"`
}

// IsFor reports whether the topic concerns a lab group, of which 1, 1组 and
// 第一组 are spellings. Every topic concerns an unknown group.
func (t Topic) IsFor(group string) bool {
	return group == "" || t.Group == "" || notation.GroupKey(t.Group) == notation.GroupKey(group)
}

// UnnamedLab is the name of a rotation whose table names no course.
const UnnamedLab = "实验"

// MatchCourse returns the one of names that a rotation's name stands for: the
// same, else the only one that holds it or that it holds. It is empty if there is no such name.
func MatchCourse(rotation string, names []string) string {
	want := notation.NameKey(rotation)
	var partial []string
	for _, name := range names {
		key := notation.NameKey(name)
		if key == want {
			return name
		}
		if (strings.Contains(key, want) || strings.Contains(want, key)) && !slices.Contains(partial, name) {
			partial = append(partial, name)
		}
	}
	// 大学物理实验 is the lab of 大学物理, and not that course.
	if len(partial) > 1 {
		partial = slices.DeleteFunc(partial, func(name string) bool { return !strings.Contains(name, UnnamedLab) })
	}
	if len(partial) != 1 {
		return ""
	}
	return partial[0]
}

// AddTopics gives a rotation to the meetings of the course that it names, on one weekday if day is set.
// It returns how many meetings took it.
func (s *Schedule) AddTopics(course string, day Weekday, topics []Topic) (taken int) {
	names := make([]string, len(s.Meetings))
	for i := range s.Meetings {
		names[i] = s.Meetings[i].Name
	}
	name := MatchCourse(course, names)
	for i := range s.Meetings {
		m := &s.Meetings[i]
		if m.Name != name || day != 0 && m.Day != day {
			continue
		}
		for _, t := range topics {
			if !slices.Contains(m.Topics, t) {
				m.Topics = append(slices.Clip(m.Topics), t)
			}
		}
		taken++
	}
	return taken
}

func (s *Schedule) deriveTopicWeeks() {
	derive := func(topics *[]Topic) {
		if !slices.ContainsFunc(*topics, func(t Topic) bool { return t.Date != 0 }) {
			return
		}
		// Copies of a schedule share their topics.
		*topics = slices.Clone(*topics)
		for i, t := range *topics {
			if t.Date != 0 {
				(*topics)[i].Week = max(s.Term.WeekOf(t.Date), 0)
			}
		}
	}
	for i := range s.Meetings {
		derive(&s.Meetings[i].Topics)
	}
	for i := range s.Unscheduled {
		derive(&s.Unscheduled[i].Topics)
	}
}

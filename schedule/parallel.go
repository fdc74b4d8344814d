package schedule

import (
	"cmp"
	"slices"
	"strings"
)

// joinParallel makes one lesson of those that are held together: the parallel
// groups of a course, and a week's topic that was postponed into another week.
// The lessons are in order of time.
func joinParallel(lessons []Lesson) []Lesson {
	if !slices.ContainsFunc(lessons, func(l Lesson) bool { return l.Meeting.Group != "" || l.isPostponedTopic() }) {
		return lessons
	}
	joined := lessons[:0]
	for _, l := range lessons {
		at := len(joined) - 1
		for at >= 0 && joined[at].Date == l.Date && !joined[at].sharesWith(&l) {
			at--
		}
		if at < 0 || joined[at].Date != l.Date {
			joined = append(joined, l)
		} else {
			joined[at].absorb(l)
		}
	}
	return joined
}

func (l *Lesson) isPostponedTopic() bool { return l.Date != l.Original && len(l.Topics) > 0 }

func (l *Lesson) sharesWith(other *Lesson) bool {
	a, b := l.Meeting, other.Meeting
	if a.CourseID != b.CourseID || !slices.Equal(l.Spans, other.Spans) {
		return false
	}
	return a == b && (l.isPostponedTopic() || other.isPostponedTopic()) || a.Group != "" && b.Group != "" && a.Group != b.Group
}

// absorb keeps the identity of the lesson that was not moved.
func (l *Lesson) absorb(other Lesson) {
	topics := slices.Concat(l.ownTopics(), other.ownTopics())
	join := func(list, more string) string {
		if more == "" || slices.Contains(strings.Split(list, "、"), more) {
			return list
		}
		return strings.TrimPrefix(list+"、"+more, "、")
	}
	if l.Date != l.Original {
		*l, other = other, *l
	}
	if l.Meeting == other.Meeting && len(l.Topics) == 0 && l.Exception == nil {
		// The week had no topic of its own, so its room and teacher were only the defaults.
		l.Location, l.Teacher = "", ""
	}
	l.Topics, l.Location, l.Teacher = topics, join(l.Location, other.Location), join(l.Teacher, other.Teacher)
}

// ownTopics gives the lesson's topics what tells them from another group's.
func (l *Lesson) ownTopics() []Topic {
	switch {
	case len(l.Topics) > 1 || l.Meeting.Group == "" && len(l.Topics) == 0:
		return l.Topics
	case len(l.Topics) == 0:
		return []Topic{{Week: l.Week, Group: l.Meeting.Group, Location: l.Location, Teacher: l.Teacher}}
	}
	t := l.Topics[0]
	t.Group, t.Location, t.Teacher = cmp.Or(t.Group, l.Meeting.Group), l.Location, l.Teacher
	return []Topic{t}
}

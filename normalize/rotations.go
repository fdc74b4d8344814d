package normalize

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/heading"
	"kebiao/normalize/internal/rotation"
	"kebiao/schedule"
)

// addRotations gives each rotation to the course that it names. One that
// finds none stays a course of its own, to be joined to a timetable later.
func addRotations(schedules []*schedule.Schedule, tables []*rotation.Table, opts Options, near schedule.Date) {
	for _, t := range tables {
		at := sourceAt(opts.File, t.Pos, t.Titles[0])
		var when datetime.When
		var facts heading.Facts
		for _, title := range t.Titles {
			if w := datetime.In(title); when.Day == 0 && !namesOtherDay(title, w.Day) {
				when = w
			}
			facts = facts.Over(heading.Read(title))
		}
		near = cmp.Or(dayInSemester(facts.Semester), near)
		for _, course := range coursesOf(t, opts, near) {
			course.Source = at
			takers := slices.DeleteFunc(slices.Clone(schedules), func(s *schedule.Schedule) bool {
				return s.AddTopics(course.Name, schedule.Weekday(when.Day), course.Topics) == 0
			})
			if len(takers) == 0 {
				takers = schedules[:1]
				addLoneRotation(takers[0], course, when)
				takers[0].Meta.Semester = cmp.Or(takers[0].Meta.Semester, facts.Semester)
			}
			for _, s := range takers {
				s.Review = append(s.Review, rotationDoubts(t, opts.File)...)
			}
			t.Faults = rotation.Faults{}
		}
	}
}

// namesOtherDay reports whether a title has a second weekday, as where each group has its own.
func namesOtherDay(title string, day int) bool {
	return slices.ContainsFunc(datetime.Find(notation.Fold(title), false), func(m datetime.Mention) bool { return m.Day != 0 && m.Day != day })
}

// coursesOf sorts a table's turns by course.
func coursesOf(t *rotation.Table, opts Options, near schedule.Date) (courses []schedule.Unscheduled) {
	for _, turn := range t.Turns {
		i := slices.IndexFunc(courses, func(u schedule.Unscheduled) bool { return u.Name == turn.Course })
		if i < 0 {
			i, courses = len(courses), append(courses, schedule.Unscheduled{Course: schedule.Course{Name: turn.Course}})
		}
		topic := schedule.Topic{Week: turn.Week, Group: turn.Group, Title: turn.Topic, Location: cleanRoom(turn.Room, opts.RoomAliases), Teacher: turn.Teacher}
		if topic.Week != 0 {
			courses[i].Topics = append(courses[i].Topics, topic)
			continue
		}
		// A run of days is a turn in each of its weeks.
		first := nearest(turn.Date, near)
		last := min(max(first, lastOfRun(turn.Until, first)), first+7*notation.MaxWeek)
		for topic.Date = first; topic.Date <= last; topic.Date += 7 {
			courses[i].Topics = append(courses[i].Topics, topic)
		}
	}
	return courses
}

// addLoneRotation makes a meeting of a rotation whose title says when it is held.
func addLoneRotation(s *schedule.Schedule, course schedule.Unscheduled, when datetime.When) {
	var weeks notation.WeekSet
	for _, topic := range course.Topics {
		weeks |= notation.WeeksOf(topic.Week)
	}
	if weeks != 0 {
		course.Weeks.List = weeks.List()
	}
	slot := schedule.Slot{Periods: when.Periods.List}
	if when.End > when.Start {
		slot.Time = schedule.Span{Start: schedule.Clock(when.Start), End: schedule.Clock(when.End)}
	}
	if when.Day > 0 && slot.Label() != "" && weeks != 0 && !when.Periods.Blocks {
		s.Meetings = append(s.Meetings, schedule.Meeting{Course: course.Course, Day: schedule.Weekday(when.Day), Slot: slot, Weeks: course.Weeks, Topics: course.Topics, Source: course.Source})
		return
	}
	if i := slices.IndexFunc(s.Unscheduled, func(u schedule.Unscheduled) bool { return u.Name == course.Name }); i >= 0 {
		u := &s.Unscheduled[i]
		if u.Topics = append(u.Topics, course.Topics...); weeks != 0 {
			u.Weeks.List = union(u.Weeks.List, course.Weeks.List)
		}
		return
	}
	if s.Unscheduled = append(s.Unscheduled, course); len(s.Meetings) > 0 {
		s.Review = append(s.Review, item(schedule.Doubt, codeUnplacedText, course.Source, "轮换表「%s」对不上课表里的课，已单独列出，请核对。", course.Name))
	}
}

func rotationDoubts(t *rotation.Table, file string) (review []schedule.ReviewItem) {
	for _, cell := range t.Unread {
		review = append(review, item(schedule.Doubt, codeUnplacedText, sourceAt(file, cell.Pos, cell.Printed), "没有读懂轮换表里这一项的周次或组别，没有采用，请核对。"))
	}
	for _, cell := range t.Unsure {
		if at := sourceAt(file, cell.Pos, cell.Printed); cell.Struck != "" {
			review = append(review, item(schedule.Doubt, codeStruckText, at, "「%s」带删除线，没有采用，请核对。", cell.Struck))
		} else {
			review = append(review, item(schedule.Doubt, codeUnsureText, at, "没有把握认准「%s」，请对照原图核对轮换表。", strings.Join(cell.Unsure, "」「")))
		}
	}
	if cell := t.Suspension; cell != nil {
		review = append(review, item(schedule.Doubt, codeUnreadText, sourceAt(file, cell.Pos, cell.Printed), "轮换表里写着停课的周次仍排着课，只在内容里注明了停课，请核对。"))
	}
	if t.Unexplained != nil {
		review = append(review, item(schedule.Doubt, codeUnreadText, sourceAt(file, t.Pos, ""), "轮换表里的「%s」在说明里没有对应的实验，已照原样保留，请核对。", strings.Join(t.Unexplained, "」「")))
	}
	return review
}

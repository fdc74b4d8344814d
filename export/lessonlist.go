package export

import (
	"slices"
	"strings"

	"kebiao/schedule"
)

// A listedLesson is one meeting in words. What is not known is empty.
type listedLesson struct {
	Name, Code, Day, Periods string
	// Time is by the main bells, unless the lesson has one of its own.
	Time string
	// Weeks is empty where Dates is not.
	Weeks, Dates                    string
	Teacher, Assistant              string
	Campus, Location, Classes       string
	Type, Assessment, Credits, Size string
	Note                            string
	// Doubt points to the numbered doubts that concern the lesson.
	Doubt string

	meeting *schedule.Meeting
}

// listLessons lists the meetings in the order of the week.
func listLessons(s *schedule.Schedule) []listedLesson {
	doubts := doubtsOf(s)
	var list []listedLesson
	for _, m := range inWeekOrder(s) {
		extent, estimated := s.Bells.Extent(m.Slot)
		l := listedLesson{meeting: m, Name: m.Name, Code: m.Code, Day: m.Day.String(), Periods: m.PeriodText(),
			Time: extent.String() + when(estimated, estimatedMark), Weeks: when(len(m.Dates) == 0, m.Weeks.Label()),
			Teacher: m.Teacher, Assistant: m.Assistant, Campus: m.Campus, Location: m.Location, Classes: strings.Join(m.Classes, "、"),
			Type: typeName(m.Type), Assessment: assessmentName(m.Assessment), Credits: decimal(m.Credits), Size: decimal(float64(m.ClassSize)), Note: m.Note,
			Doubt: doubtReference(doubts, func(r schedule.ReviewItem) bool { return r.Concerns(m.ID) })}
		for _, d := range m.Dates {
			l.Dates = joinKnown("、", l.Dates, d.String())
		}
		list = append(list, l)
	}
	return list
}

// lessonTable has a row for each lesson, and a column for each field that any has.
func lessonTable(lessons []listedLesson) table {
	t := table{Title: "课程详情", Head: []string{"课程", "课程代码", "星期", "节次", "时间", "周次", "日期", "教师", "助教", "校区", "地点", "班级",
		"类型", "考核", "学分", "人数", "备注", toConfirm}}
	// The grid gives the bells, so the time is listed only where a lesson has its own.
	for _, l := range lessons {
		t.add(l.Name, l.Code, l.Day, l.Periods, when(l.meeting.Time != (schedule.Span{}), l.Time), l.Weeks, l.Dates, l.Teacher, l.Assistant, l.Campus,
			l.Location, l.Classes, l.Type, l.Assessment, l.Credits, l.Size, l.Note, l.Doubt)
	}
	return t.trimmed()
}

func hasTypes(s *schedule.Schedule) bool {
	return slices.ContainsFunc(s.Meetings, func(m schedule.Meeting) bool { return m.Type != "" })
}

// Package schedule is kebiao's canonical timetable: the model, its JSON, and
// the only code that turns weekly rules into dated lessons.
//
// A Schedule comes from package normalize or from [ReadJSON]. Give it a start,
// call [Schedule.Settle] to fill in the rest, then [Schedule.Expand].
package schedule

import (
	"maps"
	"slices"
	"strings"
	"time"
)

// A Schedule is one owner's timetable for one term. An empty string or a zero
// number means unknown.
type Schedule struct {
	Meta  Meta
	Term  Term
	Bells Bells
	// Meetings are the weekly rules. Those of one course share a CourseID.
	Meetings    []Meeting
	Unscheduled []Unscheduled
	Exceptions  []Exception
	Events      []Event
	Review      []ReviewItem
	// Original is the file that was read, for a format that can be given back without loss. It is not part of the JSON.
	Original []byte
}

// Clone returns a copy that can be given another term, more or fewer items, and be settled, all without changing s.
// The lists within its items, such as a meeting's weeks, are shared.
func (s *Schedule) Clone() *Schedule {
	c := *s
	c.Term.Calendar = maps.Clone(s.Term.Calendar)
	c.Meetings, c.Unscheduled = slices.Clone(s.Meetings), slices.Clone(s.Unscheduled)
	c.Exceptions, c.Events, c.Review = slices.Clone(s.Exceptions), slices.Clone(s.Events), slices.Clone(s.Review)
	return &c
}

// Meta says whose timetable this is and where it came from.
type Meta struct {
	Semester, Grade, Major string
	// Class and Owner are as printed. Owner is a person or a room.
	Class, Owner string
	// Teaching is set where Owner is the teacher of the lessons.
	Teaching bool
	// Group is the owner's lab group, which picks among parallel topics.
	Group         string
	TotalStudents int
	// Notes are remarks printed for the whole timetable.
	Notes      []string
	SourceFile string
	// SourceFormat and SourceEncoding say how the file was read.
	SourceFormat, SourceEncoding string
	// Layout is how the lessons were arranged: grid, list or text.
	Layout      string
	ExtractedAt time.Time
	// Confidence runs from 0 to 1 and reflects the evidence for the reading.
	Confidence float64
}

// Whose names the owner or else the class, or is empty.
func (m Meta) Whose() string {
	if m.Owner != "" {
		return m.Owner
	}
	// 1班 alone does not tell the grades of a school apart.
	if m.Class != "" && strings.Trim(m.Class, "0123456789一二三四五六七八九十()（）班") == "" && !strings.ContainsAny(m.Class[1:], "(（") {
		return m.Grade + m.Class
	}
	return m.Class
}

// A Course is what all meetings of one subject have in common.
type Course struct {
	CourseID   string
	Name, Code string
	Type       CourseType
	Assessment Assessment
	Credits    float64
}

// A CourseType says whether a course must be taken.
type CourseType string

// The course types.
const (
	Required CourseType = "required"
	Elective CourseType = "elective"
)

// An Assessment is how a course is marked.
type Assessment string

// The assessments: 考试, 考查 and 实践.
const (
	ByExam       Assessment = "exam"
	ByCoursework Assessment = "assessment"
	ByPractice   Assessment = "practice"
)

// A Meeting is one weekly rule of a course.
type Meeting struct {
	Course
	// ID is kept when the room, the teacher, the bells or the start change.
	// [Schedule.Settle] derives it if it is empty or a [DraftID].
	ID  string
	Day Weekday
	Slot
	Weeks Weeks
	// Dates, if any, are the days printed for the meeting. Weeks then follows
	// from them, and neither holidays nor make-up days apply.
	Dates []Date
	// Teacher joins several names with 、.
	Teacher, Assistant string
	// Classes are the classes that attend.
	Classes []string
	// Location is the cleaned form of LocationRaw, which is as printed.
	Campus, Location, LocationRaw string
	Note                          string
	ClassSize                     int
	// WeeklyHours is the course's printed number of periods a week.
	WeeklyHours float64
	// Group is set where the meeting is one lab group's alone.
	Group  string
	Topics []Topic
	Source Source
}

// OpenEnded reports whether the meeting names no last week, and so lasts as long as the term does.
func (m *Meeting) OpenEnded() bool { return m.Weeks.List == nil && len(m.Dates) == 0 }

// Unscheduled is a course with no weekday and period.
type Unscheduled struct {
	Course
	Teacher, Location, Note string
	Weeks                   Weeks
	// WholeWeeks marks practice that fills its weeks, such as 军训.
	WholeWeeks bool
	// Topics are those of a rotation table that was read apart from its timetable.
	Topics []Topic
	Source Source
}

// An Exception changes or cancels one lesson. Fields left zero stay as they were.
type Exception struct {
	Meeting string
	// Date is the day on which the lesson would have been held.
	Date      Date
	Cancelled bool
	MoveTo    Date
	Slot
	Location, Teacher, Note string
}

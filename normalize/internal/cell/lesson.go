package cell

import (
	"slices"

	"kebiao/internal/notation"
	"kebiao/schedule"
)

// A Lesson is what a text says about one meeting of a course. What it does not say is zero.
type Lesson struct {
	Name, Code string
	Teachers   []string
	Assistant  string
	// Room is without its campus. RoomRaw is as printed.
	Room, RoomRaw, Campus string
	Classes               []string
	Type                  schedule.CourseType
	Assessment            schedule.Assessment
	Credits, WeeklyHours  float64
	Size                  int
	Topic, Group          string
	Notes                 []string

	Weeks notation.Weeks
	// NamesWeeks tells 每周 from no weeks at all.
	NamesWeeks bool
	Days       []int
	// Until is set where the lesson is held each week from Date on.
	Date, Until notation.Date
	Periods     notation.Periods
	// Time has no End where only a start is printed.
	Time notation.TimeRange
	// Part is 上午, 中午, 下午, 晚上 or 全天.
	Part string

	// NameLabelled and ClassesLabelled are set where a label or a header gives those fields their roles.
	NameLabelled, ClassesLabelled bool
	// NotHeld is set for an exam or a cancellation that is printed like a lesson.
	NotHeld bool
	// Remarks are the notes that a label or a header calls so.
	Remarks []string
	// Strays are the pieces of text that were given no role but that of a note.
	Strays []string
	// Unsure are the fields whose text does not look like what it was taken for.
	Unsure []string
	// Contested is set where the text has another reading, nearly as good, with another name, room or time.
	Contested bool
	// TimeFirst is set where the day or the periods come before the name, and so may govern the next lesson too.
	TimeFirst bool
	// Printed is the lesson's part of the text, which begins at Offset.
	Printed string
	Offset  int

	skipped []notation.Weeks
}

// isAlsoElsewhere reports whether another meeting of the course has, in some week, the same time and another room.
func (l *Lesson) isAlsoElsewhere(other Lesson) bool {
	sameTime := slices.Equal(l.Days, other.Days) && slices.Equal(l.Periods.List, other.Periods.List) && l.Time == other.Time && l.Date == other.Date && l.Part == other.Part
	return sameTime && l.Room != other.Room &&
		slices.ContainsFunc(slices.Concat(l.Weeks.List, other.Weeks.List), func(week int) bool { return l.Weeks.Has(week) && other.Weeks.Has(week) })
}

// HasSlot reports whether the lesson says at what time of day it is.
func (l *Lesson) HasSlot() bool { return len(l.Periods.List) > 0 || l.Time.Start > 0 || l.Part != "" }

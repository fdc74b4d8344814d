package export

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"kebiao/internal/format/appfile"
	"kebiao/schedule"
)

// A column is one field of the lessons in a day's table.
type column struct {
	head  string
	value func(*schedule.Meeting) string
	// words are those by which a doubt's code names this field.
	words []string
	// unset is what an empty value means, if it means anything.
	unset string
}

// An audience says which fields of a lesson the timetable's owner needs to see.
type audience struct {
	// teaches is set if the owner gives every lesson.
	teaches           bool
	classes, campuses bool
}

func audienceOf(s *schedule.Schedule) audience {
	meta := s.Meta
	onlyOwner := func(field func(m schedule.Meeting) string) bool {
		return meta.Owner != "" && !slices.ContainsFunc(s.Meetings, func(m schedule.Meeting) bool { return field(m) != "" && field(m) != meta.Owner })
	}
	return audience{teaches: meta.Teaching && onlyOwner(func(m schedule.Meeting) string { return m.Teacher }),
		// To a student the other classes in the room are clutter; to a teacher, or on a room's door, they are the point.
		classes:  meta.Teaching || onlyOwner(func(m schedule.Meeting) string { return m.Location }),
		campuses: appfile.CommonCampus(s) == ""}
}

func lessonColumns(s *schedule.Schedule) []column {
	a := audienceOf(s)
	return []column{
		{head: "时间", words: []string{"period", "periods", "time", "day"}, value: func(m *schedule.Meeting) string { return slotText(m.Slot) }},
		{head: "课程", words: []string{"name"}, value: func(m *schedule.Meeting) string { return m.Name }},
		{head: "班级", words: []string{"class", "classes"}, value: func(m *schedule.Meeting) string { return when(a.classes, strings.Join(m.Classes, "、")) }},
		{head: "教师", words: []string{"teacher"}, value: func(m *schedule.Meeting) string { return when(!a.teaches, m.Teacher) }},
		{head: "助教", value: func(m *schedule.Meeting) string { return m.Assistant }},
		{head: "校区", value: func(m *schedule.Meeting) string { return when(a.campuses, m.Campus) }},
		{head: "地点", words: []string{"room", "location"}, value: func(m *schedule.Meeting) string { return m.Location }},
		{head: "类型", value: func(m *schedule.Meeting) string { return typeName(m.Type) }},
		{head: "考核", value: func(m *schedule.Meeting) string { return assessmentName(m.Assessment) }},
		{head: "学分", value: func(m *schedule.Meeting) string { return decimal(m.Credits) }},
		{head: "周次", words: []string{"week", "weeks", "parity"}, unset: "每周", value: func(m *schedule.Meeting) string {
			return when(isLimited(m), weeksText(m))
		}},
	}
}

// nearlyAll reports whether so many of a lesson's fellows have a field that its absence is suspect.
func nearlyAll(have, others int) bool { return have >= 3 && have*5 >= others*4 }

// cell returns a lesson's value, marked if it is in doubt or should be there and is not.
func (c column) cell(m *schedule.Meeting, expected bool, doubts []schedule.ReviewItem) string {
	value := c.value(m)
	suspect := value == "" && expected || slices.ContainsFunc(doubts, func(r schedule.ReviewItem) bool {
		return r.Concerns(m.ID) && slices.ContainsFunc(strings.Split(r.Code, "-"), func(word string) bool { return slices.Contains(c.words, word) })
	})
	value = cmp.Or(value, c.unset)
	switch {
	case suspect && value == "":
		return toConfirm
	case suspect:
		return value + "（" + toConfirm + "）"
	}
	return value
}

// dayTables returns a table for each day that has lessons.
func dayTables(s *schedule.Schedule, doubts []schedule.ReviewItem) []table {
	meetings := inWeekOrder(s)
	var head []string
	rows := make([][]string, len(meetings))
	for _, c := range lessonColumns(s) {
		have := 0
		for _, m := range meetings {
			if c.value(m) != "" {
				have++
			}
		}
		if have == 0 {
			continue
		}
		head = append(head, c.head)
		for i, m := range meetings {
			rows[i] = append(rows[i], c.cell(m, nearlyAll(have, len(meetings)-1), doubts))
		}
	}
	var days []table
	for i, m := range meetings {
		if i == 0 || m.Day != meetings[i-1].Day {
			days = append(days, table{Title: m.Day.String(), Head: slices.Concat(head, []string{"备注"})})
		}
		remark := joinKnown("；", m.Note, doubtReference(doubts, func(r schedule.ReviewItem) bool { return r.Concerns(m.ID) }))
		days[len(days)-1].add(append(rows[i], remark)...)
	}
	for i := range days {
		days[i] = days[i].trimmed()
	}
	return days
}

func inWeekOrder(s *schedule.Schedule) []*schedule.Meeting {
	meetings := make([]*schedule.Meeting, len(s.Meetings))
	for i := range s.Meetings {
		meetings[i] = &s.Meetings[i]
	}
	slices.SortStableFunc(meetings, func(a, b *schedule.Meeting) int {
		first, _ := s.Bells.Extent(a.Slot)
		second, _ := s.Bells.Extent(b.Slot)
		return cmp.Or(cmp.Compare(s.Term.DateOf(1, a.Day), s.Term.DateOf(1, b.Day)), cmp.Compare(first.Start, second.Start),
			slices.Compare(a.Weeks.In(s.Term.Weeks), b.Weeks.In(s.Term.Weeks)))
	})
	return meetings
}

// doubtReference points to the numbered doubts that concern a row.
func doubtReference(doubts []schedule.ReviewItem, concerns func(schedule.ReviewItem) bool) string {
	var numbers []string
	for i, r := range doubts {
		if concerns(r) {
			numbers = append(numbers, strconv.Itoa(i+1))
		}
	}
	return when(len(numbers) > 0, "见"+toConfirm+"第"+strings.Join(numbers, "、")+"项")
}

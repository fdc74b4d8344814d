package layoutgen

import (
	"fmt"
	"slices"
	"strings"
)

// A column is one field of a list. Those of the course are the same in all its rows.
type column struct {
	head     string
	value    func(Lesson) string
	ofCourse bool
}

func (g *generator) timeColumns() []column {
	day := column{g.choose("day-head", "星期", "上课星期", "周几"), func(l Lesson) string {
		if g.chance("day-as-digit", 15) {
			return fmt.Sprint(l.Day)
		}
		return g.dayName(l.Day, true)
	}, false}
	periods := column{g.choose("periods-head", "节次", "上课节次", "课节"), func(l Lesson) string {
		if g.chance("bare-periods", 50) {
			return span(l.First, l.Last, "-")
		}
		return g.periodsInText(l.First, l.Last)
	}, false}
	weeks := column{g.choose("weeks-head", "周次", "上课周次", "起止周", "教学周"), func(l Lesson) string { return g.weeks(l, true) }, false}
	room := column{g.choose("room-head", "地点", "教室", "上课地点", "上课教室"), func(l Lesson) string { return l.Room }, false}
	when := func(l Lesson) string {
		return g.dayName(l.Day, false) + g.choose("after-day", "", " ") + g.periodsInText(l.First, l.Last)
	}
	all := func(l Lesson) string {
		if g.chance("weeks-first", 50) {
			return strings.TrimSpace(g.weeks(l, false) + " " + when(l))
		}
		return strings.TrimSpace(when(l) + " " + g.weeks(l, false))
	}
	switch g.choose("time-columns", "apart", "apart", "ends", "day-periods", "when", "when-where") {
	case "ends":
		return []column{day, {"开始节次", func(l Lesson) string { return fmt.Sprint(l.First) }, false}, {"结束节次", func(l Lesson) string { return fmt.Sprint(l.Last) }, false}, weeks, room}
	case "day-periods":
		return []column{{"上课时间", when, false}, weeks, room}
	case "when":
		return []column{{"上课时间", all, false}, room}
	case "when-where":
		return []column{{g.choose("when-where-head", "时间地点", "上课时间、地点", "上课安排"), func(l Lesson) string { return strings.TrimSpace(all(l) + " " + l.Room) }, false}}
	}
	return []column{day, periods, weeks, room}
}

func (g *generator) columns() []column {
	course := []column{
		{g.choose("name-head", "课程名称", "课程", "科目", "课程名"), func(l Lesson) string { return l.Name }, true},
		{g.choose("teacher-head", "教师", "任课教师", "授课老师", "主讲教师"), g.teachers, true},
	}
	if g.university && g.chance("more-columns", 50) {
		course = append(course, column{"学分", func(l Lesson) string { return fmt.Sprint(l.credits) }, true},
			column{"课程性质", func(l Lesson) string { return []string{"必修", "选修"}[l.credits%2] }, true},
			column{"开课学院", func(Lesson) string { return "基础学院" }, true})
		course = slices.Insert(course, 0, column{"课程代码", func(l Lesson) string { return l.code }, true})
	}
	if g.choose("sorted", "by-time", "by-course") == "by-time" {
		times := g.timeColumns()
		return slices.Concat(times[:max(1, len(times)-2)], course, times[max(1, len(times)-2):])
	}
	return slices.Concat(course, g.timeColumns())
}

// list prints a row for each meeting, or for each course.
func (g *generator) list(timetable Timetable) []block {
	columns, t := g.columns(), &table{}
	lessons := slices.Clone(timetable.Lessons)
	byCourse := g.is("sorted", "by-course")
	if byCourse {
		slices.SortStableFunc(lessons, func(a, b Lesson) int { return strings.Compare(a.Name, b.Name) })
	}
	rowEach := byCourse && g.is("time-columns", "when", "when-where") && g.chance("row-a-course", 60)
	for col, c := range columns {
		t.put(0, col, c.head)
		row := 1
		for rest := lessons; len(rest) > 0; {
			n := 1
			for n < len(rest) && (byCourse && c.ofCourse || rowEach) && rest[n].Name == rest[0].Name || n < len(rest) && !byCourse && col == 0 && c.head == g.chosen["day-head"] && rest[n].Day == rest[0].Day {
				n++
			}
			if rowEach {
				t.put(row, col, g.together(c, rest[:n]))
				row++
			} else {
				g.label(t, row, col, n, 1, c.value(rest[0]))
				row += n
			}
			rest = rest[n:]
		}
	}
	return []block{{table: t}}
}

// together prints one column of all of a course's meetings in one cell.
func (g *generator) together(c column, meetings []Lesson) string {
	if c.ofCourse || c.value(meetings[0]) == "" {
		return c.value(meetings[0])
	}
	var values []string
	for _, l := range meetings {
		values = append(values, c.value(l))
	}
	return strings.Join(values, g.choose("between-meetings", "\n", ";", "；\n"))
}

// headings prints a line for each lesson, under its weekday or beginning with it.
func (g *generator) headings(timetable Timetable) (blocks []block) {
	headed := g.chance("day-headings", 70)
	periodsFirst := g.chance("periods-first", 75)
	for i, l := range timetable.Lessons {
		if headed && (i == 0 || timetable.Lessons[i-1].Day != l.Day) {
			blocks = append(blocks, block{text: fmt.Sprintf(g.choose("day-heading", "%s", "%s", "%s：", "【%s】"), g.dayName(l.Day, false))})
		}
		text := g.lessonText(l, !periodsFirst, true)
		if periodsFirst {
			text = g.periodsInText(l.First, l.Last) + g.choose("after-periods", " ", " ", "：", "  ") + text
		}
		if !headed {
			text = g.dayName(l.Day, false) + " " + text
		}
		blocks = append(blocks, block{text: g.choose("bullet", "", "", "", "- ", "• ") + text})
	}
	return blocks
}

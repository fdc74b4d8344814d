package layoutgen

import (
	"fmt"
	"slices"
)

// drawDay settles the days of the week and the periods of a day.
func (g *generator) drawDay() {
	g.days, g.periods = pick(g, []int{5, 5, 6, 7, 7}), 6+g.IntN(3)
	if g.university {
		g.periods = pick(g, []int{8, 10, 10, 12})
	}
	length, clock := pick(g, []int{40, 45, 45, 50}), 8*60+10*g.IntN(3)
	for period := 1; period <= g.periods; period++ {
		switch period {
		case 3:
			clock += 10
		case 5:
			clock = 14*60 + 30*g.IntN(2)
		case 9:
			clock = 19 * 60
		}
		g.bells, clock = append(g.bells, [2]int{clock, clock + length}), clock+length+10
	}
}

func partOfDay(period int) string { return [...]string{"上午", "下午", "晚上"}[(period-1)/4] }

// inBlocks reports whether every lesson fills pairs of periods, so that a row may stand for a pair.
func (g *generator) inBlocks() bool { return g.university && g.chance("blocks", 65) }

func (g *generator) drawTimetables(n int) []Timetable {
	timetables := make([]Timetable, n)
	for i := range timetables {
		t := &timetables[i]
		if t.Owner = g.className(i + 1); n == 1 && g.university && g.chance("personal", 60) {
			t.Owner = g.person()
		}
		if courses := g.drawCourses(); g.university {
			t.Lessons = g.spreadThin(courses)
		} else {
			t.Lessons = g.fillWeek(courses)
		}
	}
	return timetables
}

func (g *generator) drawCourses() []Lesson {
	teachers, rooms := g.chance("teachers", 55), g.chance("has-rooms", 15)
	if g.university {
		teachers, rooms = !g.chance("no-teachers", 10), !g.chance("no-rooms", 5)
	}
	gaps := g.chance("missing-fields", 35)
	var courses []Lesson
	for _, name := range g.courseNames(6 + g.IntN(6)) {
		c := Lesson{Name: name, code: fmt.Sprint(10000000 + g.IntN(9000000)), credits: 1 + g.IntN(4)}
		if g.university {
			c.class = g.className(1 + g.IntN(3))
		}
		if teachers && (!gaps || g.IntN(8) > 0) {
			if c.Teachers = []string{g.person()}; g.university && g.IntN(10) == 0 {
				c.Teachers = append(c.Teachers, g.person())
			}
		}
		if rooms && (!gaps || g.IntN(8) > 0) {
			c.Room = g.room()
		}
		courses = append(courses, c)
	}
	return courses
}

// fillWeek gives nearly every period of a school week a subject.
func (g *generator) fillWeek(subjects []Lesson) (lessons []Lesson) {
	alternates := g.chance("odd-and-even", 25)
	for day := 1; day <= 5; day++ {
		for period := 1; period <= g.periods; period++ {
			i := min(g.IntN(len(subjects)), g.IntN(len(subjects)))
			l := subjects[i]
			l.Day, l.First, l.Last = day, period, period
			switch n := g.IntN(100); {
			case n < 6 && period > 4:
				continue
			case n < 12 && period%2 == 1 && period < g.periods:
				l.Last, period = period+1, period+1
			case n < 18 && alternates:
				other := subjects[(i+1+g.IntN(len(subjects)-1))%len(subjects)]
				other.Day, other.First, other.Last, other.Weeks = day, period, period, []Run{{Parity: 1}}
				l.Weeks, lessons = []Run{{Parity: 2}}, append(lessons, other)
			}
			lessons = append(lessons, l)
		}
	}
	return lessons
}

// spreadThin gives each course a meeting or two, some of them sharing their periods in different weeks.
func (g *generator) spreadThin(courses []Lesson) (lessons []Lesson) {
	for _, course := range slices.Concat(courses, courses[:len(courses)/2]) {
		for range 10 {
			l := course
			l.Day, l.First, l.Weeks = 1+g.IntN(min(g.days, 5+g.IntN(3))), 1+2*g.IntN(g.periods/2), g.drawWeeks()
			l.Last = l.First + 1
			switch n := g.IntN(10); {
			case n == 0 && l.First%4 == 1 && l.First+3 <= g.periods:
				l.Last += 2
			case n < 3 && !g.inBlocks() && l.First%4 == 1 && l.First+2 <= g.periods:
				l.Last++
			case n == 3 && !g.inBlocks():
				l.Last--
			}
			if len(lessons) > 0 && g.IntN(4) == 0 {
				other := pick(g, lessons)
				l.Day, l.First, l.Last = other.Day, other.First, other.Last
			}
			if !slices.ContainsFunc(lessons, l.collides) {
				lessons = append(lessons, l)
				break
			}
		}
	}
	slices.SortStableFunc(lessons, func(a, b Lesson) int { return 100*(a.Day-b.Day) + a.First - b.First })
	return lessons
}

// collides reports whether two lessons could not share a cell or keep apart.
func (l Lesson) collides(other Lesson) bool {
	if l.Day != other.Day || l.Last < other.First || other.Last < l.First {
		return false
	}
	theirs := other.WeekList(20)
	return l.First != other.First || l.Last != other.Last || l.Name == other.Name ||
		slices.ContainsFunc(l.WeekList(20), func(week int) bool { return slices.Contains(theirs, week) })
}

func (g *generator) drawWeeks() []Run {
	from, to := 1+g.IntN(3), 14+g.IntN(5)
	switch g.IntN(12) {
	case 0:
		return []Run{{from | 1, to - 1 | 1, 1}}
	case 1:
		return []Run{{2, to &^ 1, 2}}
	case 2, 3:
		return []Run{{from, 8, 0}}
	case 4, 5:
		return []Run{{9 + g.IntN(3), to, 0}}
	case 6:
		return []Run{{from, 4, 0}, {6 + g.IntN(3), to, 0}}
	case 7:
		week := 2 + g.IntN(14)
		return [][]Run{{{week, week, 0}}, {{week, week, 0}, {week + 2, week + 2, 0}}, {{1, 7, 1}, {10, to, 0}}}[g.IntN(3)]
	}
	return []Run{{from, to, 0}}
}

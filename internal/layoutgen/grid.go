package layoutgen

import "slices"

// slots returns the first and last period of each row of a grid.
func (g *generator) slots() (slots [][2]int) {
	step := 1
	if g.inBlocks() && g.chance("block-rows", 70) {
		step = 2
	}
	for first := 1; first <= g.periods; first += step {
		slots = append(slots, [2]int{first, first + step - 1})
	}
	return slots
}

// fillDay puts a day's lessons into column col. Rows holds the row of each slot.
func (g *generator) fillDay(t *table, lessons []Lesson, day, col int, slots [][2]int, rows []int) {
	withPeriods := g.university && g.chance("periods-in-cell", 35)
	for i := 0; i < len(slots); i++ {
		here := slices.DeleteFunc(slices.Clone(lessons), func(l Lesson) bool { return l.Day != day || l.First > slots[i][1] || l.Last < slots[i][0] })
		first := i
		for len(here) > 0 && i+1 < len(slots) && slots[i+1][0] <= here[0].Last && (g.merges() || withPeriods && g.chance("first-row-only", 50)) {
			i++
		}
		if g.merges() {
			t.merge(rows[first], col, i-first+1, 1, g.cellText(here, withPeriods))
		} else {
			t.put(rows[first], col, g.cellText(here, withPeriods))
		}
	}
}

// grid prints a timetable with the weekdays across the top, or down the side.
func (g *generator) grid(timetable Timetable, transposed bool) []block {
	slots, t := g.slots(), &table{}
	times := g.choose("bells", "none", "none", "in-label", "lane", "lane-first", "lane-last")
	g.printsBells = times != "none"
	lanes := map[string][]string{"lane": {"节次", "时间"}, "lane-first": {"时间", "节次"}}[times]
	if lanes == nil {
		lanes = []string{"节次"}
	}
	if g.chance("parts-of-day", 45) {
		lanes = slices.Insert(lanes, 0, "时段")
	}
	days := []int{1, 2, 3, 4, 5, 6, 7}[:g.days]
	if g.days == 7 && g.chance("sunday-first", 15) {
		days = []int{7, 1, 2, 3, 4, 5, 6}
	}
	g.corner(t, lanes)
	rows := g.sideLabels(t, slots, lanes, transposed)
	for i, day := range days {
		t.put(0, len(lanes)+i, g.dayName(day, true))
		g.fillDay(t, timetable.Lessons, day, len(lanes)+i, slots, rows)
	}
	if last := t.cols; times == "lane-last" {
		t.put(0, last, "时间")
		for i, s := range slots {
			t.put(rows[i], last, g.times(s[0], s[1]))
		}
	}
	if transposed {
		t = t.transposed()
	}
	return []block{{table: t}}
}

func (g *generator) corner(t *table, lanes []string) {
	switch text := g.choose("corner", "names", "names", "", "节次/星期", "时间", "星期\n节次"); {
	case text == "names":
		for col, name := range lanes {
			t.put(0, col, name)
		}
	case g.merges():
		t.merge(0, 0, 1, len(lanes), text)
	default:
		t.put(0, 0, text)
	}
}

// sideLabels puts the labels of the slots, and the lunch break, and returns the row of each slot.
func (g *generator) sideLabels(t *table, slots [][2]int, lanes []string, transposed bool) (rows []int) {
	row := 1
	for i, s := range slots {
		if s[0] == 5 && !transposed && g.chance("lunch-row", 30) {
			g.label(t, row, 0, 1, len(lanes)+g.days, g.choose("lunch", "午休", "午  休", "中午休息", "午餐、午休"))
			row++
		}
		for col, lane := range lanes {
			switch label := g.periodLabel(s[0], s[1]); {
			case lane == "时间":
				t.put(row, col, g.times(s[0], s[1]))
			case lane == "节次" && g.is("bells", "in-label"):
				t.put(row, col, label+"\n"+g.times(s[0], s[1]))
			case lane == "节次":
				t.put(row, col, label)
			case s[0]%4 == 1:
				g.label(t, row, col, min(4/(s[1]-s[0]+1), len(slots)-i), 1, partOfDay(s[0]))
			}
		}
		rows, row = append(rows, row), row+1
	}
	return rows
}

// master prints several timetables in one table: classes along one side, and days and periods along the other.
func (g *generator) master(timetables []Timetable) []block {
	slots, t := g.slots(), &table{}
	if g.chance("corner-names-owners", 50) {
		g.label(t, 0, 0, 1, 2, "班级")
	} else {
		t.put(0, 0, "星期")
		t.put(0, 1, "节次")
	}
	for day := 1; day <= g.days; day++ {
		var rows []int
		for i, s := range slots {
			rows = append(rows, 1+(day-1)*len(slots)+i)
			t.put(rows[i], 1, g.periodLabel(s[0], s[1]))
		}
		g.label(t, rows[0], 0, len(slots), 1, g.dayName(day, true))
		for i, timetable := range timetables {
			g.fillDay(t, timetable.Lessons, day, 2+i, slots, rows)
		}
	}
	for i, timetable := range timetables {
		t.put(0, 2+i, timetable.Owner)
	}
	if g.chance("classes-down", 60) {
		t = t.transposed()
	}
	return []block{{table: t}}
}

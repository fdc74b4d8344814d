package normalize_test

import (
	"fmt"
	"strings"
	"testing"

	"kebiao/normalize"
)

// Cells are read side by side, and a number with no unit makes the reader look up words late.
// If two workers shared a glossary, the race detector would see it here, and a user would see a crash.
func TestWorkersShareNoGlossary(t *testing.T) {
	courses := []string{"数据结构", "高等数学", "线性代数", "大学物理", "大学英语", "概率论", "体育"}
	for grid := range 100 {
		var drawing strings.Builder
		drawing.WriteString("|节次|星期一|星期二|星期三|星期四|星期五|\n")
		for cell := range 60 {
			if cell%5 == 0 {
				fmt.Fprintf(&drawing, "|%d|", cell/5+1)
			}
			stray := ""
			if cell%6 == 0 {
				stray = " 2"
			}
			fmt.Fprintf(&drawing, "%s⏎%d-%d周%s⏎A%d|", courses[(grid+cell)%len(courses)], cell%7+1, cell%9+9, stray, 100+grid+cell)
			if cell%5 == 4 {
				drawing.WriteString("\n")
			}
		}
		schedules, err := normalize.Timetables(sketch(drawing.String()), options)
		if err != nil || len(schedules) != 1 || len(schedules[0].Meetings) != 60 {
			t.Fatalf("grid %d: %d timetables, %v", grid, len(schedules), err)
		}
	}
}

package layout

import (
	"strconv"
	"strings"
	"testing"
)

// A merge is a cell of a printed sheet, with its first and last rows.
type merge struct {
	col, first, last int
	text             string
}

var merges = []merge{
	{1, 0, 1, "语文\n甲楼"}, {2, 0, 0, "数学"}, {3, 0, 2, "英语\n丙楼"},
	{1, 2, 5, "实验\n乙楼"}, {2, 3, 4, "体育"}, {3, 4, 5, "美术\n丁楼"},
}

// printSheet draws the merges with no borders, row by row. The text of each stands at a
// share of the room that it leaves: 0 is the top and 1 the bottom.
func printSheet(share float64) *canvas {
	edges := []float64{120, 140, 160, 180, 220, 260, 280}
	c := new(canvas)
	put := func(m merge) {
		room := edges[m.last+1] - edges[m.first] - 12*float64(1+strings.Count(m.text, "\n"))
		c.text(100+70*float64(m.col), edges[m.first]+1+share*room, m.text)
	}
	for col, head := range []string{"节次", "周一", "周二", "周三"} {
		c.text(100+70*float64(col), 100, head)
	}
	for row := range len(edges) - 1 {
		put(merge{0, row, row, strconv.Itoa(row + 1)})
		for _, m := range merges {
			if m.first == row {
				put(m)
			}
		}
	}
	return c
}

func spans(t *testing.T, c *canvas) map[string][2]int {
	t.Helper()
	found := map[string][2]int{}
	for _, cell := range read(t, c)[0].Table.Cells {
		found[cell.Text()] = [2]int{cell.Row - 1, cell.Row + cell.RowSpan - 2}
	}
	return found
}

func TestDrawingOrderShowsMergesWithoutBorders(t *testing.T) {
	for name, share := range map[string]float64{"centred": 0.5, "at the bottom": 1} {
		found := spans(t, printSheet(share))
		for _, m := range merges {
			if got := found[m.text]; got != [2]int{m.first, m.last} {
				t.Errorf("%s: %q has rows %v, want %d to %d", name, m.text, got, m.first, m.last)
			}
		}
	}
}

func TestLinesDrawnAcrossThePageShowNoMerges(t *testing.T) {
	c := new(canvas)
	for i, row := range []string{
		"节次|周一|周二", "",
		"|语文|数学", "1|甲楼|乙楼", "",
		"|英语|体育", "2|丙楼|操场", "",
		"|美术|音乐", "3|丁楼|戊楼",
	} {
		for col, text := range strings.Split(row, "|") {
			c.text(100+70*float64(col), 100+12*float64(i), text)
		}
	}
	found := spans(t, c)
	for row, text := range []string{"语文\n甲楼", "英语\n丙楼", "美术\n丁楼"} {
		if got, ok := found[text]; !ok || got != [2]int{row, row} {
			t.Errorf("%q is not alone in row %d: %v", text, row, found)
		}
	}
}

func TestCellOfAnEarlierPassIsNotMergedUpwards(t *testing.T) {
	c := new(canvas).grid(100, bare, "节次|周一|周二|周三|时间", "1||||", "2||||", "3|班会|||", "4||||")
	for row, cells := range [][]string{{"语文\n甲楼", "数学\n乙楼"}, {"英语\n丙楼", "体育\n操场"}, nil, nil} {
		top := 142 + 40*float64(row)
		for i, text := range cells {
			c.text(243+70*float64(i), top, text)
		}
		c.text(383, top, strconv.Itoa(8+row)+":00")
	}
	if got := spans(t, c)["班会"]; got != [2]int{2, 2} {
		t.Errorf("班会 has rows %v", got)
	}
}

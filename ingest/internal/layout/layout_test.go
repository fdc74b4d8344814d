package layout

import (
	"slices"
	"strings"
	"testing"

	"kebiao/ingest/internal/document"
)

// A canvas builds a page of 600 by 800 with text of size 10.
type canvas struct {
	Page
	order int
}

// text writes lines 12 apart from a top left corner. A line that starts with * is bold.
func (c *canvas) text(left, top float64, text string) *canvas {
	for i, l := range strings.Split(text, "\n") {
		l, bold := strings.CutPrefix(l, "*")
		x, y := left, top+12*float64(i)
		for j, r := range l {
			width := 10.0
			if r < 0x80 {
				width = 5
			}
			c.Glyphs = append(c.Glyphs, Glyph{Box: Box{x, y, x + width, y + 10}, Text: string(r), Size: 10, Bold: bold, Starts: j == 0})
			x += width
		}
	}
	return c
}

func (c *canvas) rule(b Box) *canvas {
	c.order++
	c.Rules = append(c.Rules, Rule{b, c.order})
	return c
}

func (c *canvas) fill(b Box) *canvas {
	c.order++
	c.Fills = append(c.Fills, Fill{b, Color{200, 200, uint8(c.order)}, c.order})
	return c
}

func (c *canvas) frame(b Box) *canvas {
	for _, side := range b.Sides() {
		c.rule(side)
	}
	return c
}

// slot returns a box of the test grid, which starts at x 100 with slots of 70 by 40.
func slot(top float64, row, col, rows int) Box {
	left := 100 + 70*float64(col)
	return Box{left, top + 40*float64(row), left + 70, top + 40*float64(row+rows)}
}

// grid writes rows of cells parted by |, each after decorating its box. A cell
// of ^ continues the one above.
func (c *canvas) grid(top float64, decorate func(*canvas, Box) *canvas, rows ...string) *canvas {
	for r, row := range rows {
		for col, text := range strings.Split(row, "|") {
			if text == "^" {
				continue
			}
			span := 1
			for r+span < len(rows) && strings.Split(rows[r+span], "|")[col] == "^" {
				span++
			}
			b := slot(top, r, col, span)
			decorate(c, b).text(b.Left+3, b.Top+2, text)
		}
	}
	return c
}

func bare(c *canvas, _ Box) *canvas { return c }

var framed = (*canvas).frame

func ruled(top float64, rows ...string) *canvas { return new(canvas).grid(top, framed, rows...) }

func read(t *testing.T, canvases ...*canvas) []document.Block {
	t.Helper()
	var pages []Page
	for i, c := range canvases {
		c.Number, c.Width, c.Height = i+1, 600, 800
		pages = append(pages, c.Page)
	}
	blocks, err := Blocks(pages)
	if err != nil {
		t.Fatal(err)
	}
	return blocks
}

// dump prints blocks with the cells of a table parted by semicolons.
func dump(blocks []document.Block) string {
	printed := document.Dump(&document.Document{Sections: []document.Section{{Blocks: blocks}}})
	return strings.TrimSpace(strings.ReplaceAll(printed, "\n  ", "; "))
}

func want(t *testing.T, wanted string, canvases ...*canvas) {
	t.Helper()
	if got := dump(read(t, canvases...)); got != wanted {
		t.Errorf("got:\n%s\nwant:\n%s", got, wanted)
	}
}

var week = []string{"节次|周一|周二|周三", "1|语文\n甲|数学|", "2|^||英语", "3|体育|音乐|美术"}

const weekDump = "table 4x4; 0,0 节次; 0,1 周一; 0,2 周二; 0,3 周三; 1,0 1; 1,1+2x1 语文⏎甲; 1,2 数学; " +
	"2,0 2; 2,3 英语; 3,0 3; 3,1 体育; 3,2 音乐; 3,3 美术"

func TestWaysToShowCells(t *testing.T) {
	for name, decorate := range map[string]func(*canvas, Box) *canvas{
		"frames":          framed,
		"double lines":    func(c *canvas, b Box) *canvas { return c.frame(b.Inset(1)) },
		"separate frames": func(c *canvas, b Box) *canvas { return c.frame(b.Inset(3.8)) },
		"fills":           func(c *canvas, b Box) *canvas { return c.fill(b.Inset(1)) },
		"horizontals":     func(c *canvas, b Box) *canvas { return c.rule(b.Sides()[1]) },
		"dashes": func(c *canvas, b Box) *canvas {
			for d := 0.0; d < 80; d += 5 {
				c.rule(Box{b.Left + d, b.Bottom, b.Left + d + 2, b.Bottom}.Intersect(b))
				c.rule(Box{b.Right, b.Top + d, b.Right, b.Top + d + 2}.Intersect(b))
			}
			return c
		},
		"no outer border": func(c *canvas, b Box) *canvas {
			if b.Top > 100 {
				c.rule(b.Sides()[0])
			}
			if b.Left > 100 {
				c.rule(b.Sides()[2])
			}
			return c
		},
		"verticals in the heading only": func(c *canvas, b Box) *canvas {
			if b.Top == 100 {
				return c.frame(b)
			}
			return c.rule(b.Sides()[1]).rule(Box{100, 100, 100, 260}).rule(Box{380, 100, 380, 260})
		},
		"heading without walls or underline": func(c *canvas, b Box) *canvas {
			if b.Top == 100 {
				return c.rule(b.Sides()[0]).rule(Box{100, 100, 100, 140})
			}
			return c.rule(b.Sides()[1]).rule(b.Sides()[2]).rule(b.Sides()[3])
		},
		"cards alone": func(c *canvas, b Box) *canvas {
			if b.Height() > 40 {
				c.fill(b.Inset(1))
			}
			return c
		},
	} {
		t.Run(name, func(t *testing.T) { want(t, weekDump, new(canvas).grid(100, decorate, week...)) })
	}
}

func TestCardHidesRule(t *testing.T) {
	rows := []string{week[0], week[1], "2|||英语", week[3]}
	want(t, weekDump, ruled(100, rows...).fill(slot(100, 1, 1, 2).Inset(2)))
	// Under the rules, the same card hides nothing.
	want(t, strings.Replace(weekDump, "+2x1", "", 1), new(canvas).fill(slot(100, 1, 1, 2).Inset(2)).grid(100, framed, rows...))
}

func TestCardsSideBySide(t *testing.T) {
	c := ruled(100, "节次|周一", "1|").fill(Box{171, 141, 204, 179}).fill(Box{206, 141, 239, 179})
	want(t, "table 2x2; 0,0 节次; 0,1 周一; 1,0 1; 1,1 语文⏎单周¶数学⏎双周", c.text(173, 143, "语文\n单周").text(208, 143, "数学\n双周"))
}

func TestLabelsOutsideTheRules(t *testing.T) {
	want(t, weekDump, new(canvas).grid(100, func(c *canvas, b Box) *canvas {
		if b.Top > 100 && b.Left > 100 {
			c.frame(b)
		}
		return c
	}, week...))
}

func TestUnruledTable(t *testing.T) {
	c := new(canvas).text(100, 60, "姓名：林岚").text(240, 60, "班级：1班").text(100, 280, "备注：第十七周和第十八周是实践周")
	c.grid(100, bare, "|周一|周二|周三|", "1|语文\n甲|数学||8:00", "2|||英语|9:00", "3||||")
	want(t, "text 姓名：林岚  ¦班级：1班\ntable 4x5; 0,1 周一; 0,2 周二; 0,3 周三; 1,0 1; 1,1 语文⏎甲; 1,2 数学; 1,4 8:00; "+
		"2,0 2; 2,3 英语; 2,4 9:00; 3,0 3\ntext 备注：第十七周和第十八周是实践周", c)
}

func TestLinesThatAlignByChanceAreNoTable(t *testing.T) {
	c := (&canvas{}).text(50, 100, "第1节\n第2节\n第3节\n第4节\n【周二】\n第1节\n第2节").
		text(90, 100, "语文\n数学\n英语\n物理").text(90, 160, "音乐\n美术")
	for _, b := range read(t, c) {
		if b.Table != nil && slices.ContainsFunc(b.Table.Cells, func(c document.Cell) bool { return strings.Contains(c.Text(), "周二") }) {
			t.Error("the heading of a day is inside a table")
		}
	}
}

func TestUnruledLessonOverTightRows(t *testing.T) {
	c := new(canvas).text(100, 100, "节次").text(170, 100, "周一").text(240, 100, "周二").text(310, 100, "周三")
	c.text(100, 112, "1\n2\n3\n4").text(170, 112, "语文\n数学").text(240, 126, "物理\n单周").text(310, 148, "体育")
	want(t, "table 5x4; 0,0 节次; 0,1 周一; 0,2 周二; 0,3 周三; 1,0 1; 1,1 语文; 2,0 2; 2,1 数学; 2,2+2x1 物理⏎单周; 3,0 3; 4,0 4; 4,3 体育", c)
}

func TestTablesSideBySide(t *testing.T) {
	c := ruled(100, "甲|乙", "丙|丁").text(100, 85, "一班").text(310, 85, "二班")
	c.frame(slot(100, 0, 3, 2)).frame(slot(100, 0, 4, 2)).text(313, 102, "戊")
	want(t, "text 一班\ntable 2x2; 0,0 甲; 0,1 乙; 1,0 丙; 1,1 丁\ntext 二班\ntable 1x2; 0,0 戊", c)
}

func TestTextAtWalls(t *testing.T) {
	want(t, "table 2x2; 0,0 中国近现代史纲要与实践; 1,0 一二三四五六7; 1,1 八", ruled(100, "中国近现代史纲要与实践|", "一二三四五六7|八"))
}

func TestBreaks(t *testing.T) {
	for text, dump := range map[string]string{
		"马克思主义基\n本原理":        "马克思主义基↩本原理",
		"高等数学\n张明":           "高等数学⏎张明",
		"高等数学\nB20501":       "高等数学↩B20501",
		"Linear \nAlgebra":   "Linear ↩Algebra",
		"大学体育一\n）":           "大学体育一↩）",
		"*马克思主义基\n张明":        "*马克思主义基*⏎张明",
		"语文\n甲\n\n数学\n乙":     "语文⏎甲¶数学⏎乙",
		"马克思主义基\n\n数学\n乙\n丙": "马克思主义基¶数学⏎乙⏎丙",
	} {
		want(t, "table 2x2; 0,0 1; 0,1+2x1 "+dump+"; 1,0 2", ruled(100, "1|"+text, "2|^"))
	}
}

func TestParagraphWrapsAtTheMargin(t *testing.T) {
	full := strings.Repeat("注", 50)
	want(t, "text "+full+"↩完\ntext 另起", new(canvas).text(50, 100, full+"\n完\n另起"))
}

package layout

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const heading = "节次|周一|周二|周三"

const headingDump = "0,0 节次; 0,1 周一; 0,2 周二; 0,3 周三; "

func TestRepeatedHeadingAndRunningText(t *testing.T) {
	first := ruled(600, heading, "1|语文||").text(250, 30, "课程表").text(280, 770, "第1页")
	second := ruled(60, heading, "2||数学|").text(250, 30, "课程表").text(280, 770, "第2页")
	want(t, "aside 课程表\ntable 3x4; "+headingDump+"1,0 1; 1,1 语文; 2,0 2; 2,2 数学\naside 第1页\naside 课程表\naside 第2页", first, second)
}

func TestRowCutByPageBreak(t *testing.T) {
	want(t, "table 3x3; 0,0 午别; 0,1 节次; 0,2 周一; 1,0+2x1 上午; 1,1 1; 1,2 马克思主义基↩本原理; 2,1 2; 2,2 数学",
		ruled(680, "午别|节次|周一", "上午|1|马克思主义基"), ruled(40, "||本原理", "^|2|数学"))
}

func TestBannerAfterPageBreakIsItsOwnRow(t *testing.T) {
	second := ruled(80, "2|数学|").frame(slot(40, 0, 0, 1)).frame(Box{170, 40, 310, 80}).text(230, 50, "午休")
	want(t, "table 4x3; 0,0 节次; 0,1 周一; 0,2 周二; 1,0+2x1 1; 1,1 语文; 2,1+1x2 午休; 3,0 2; 3,1 数学",
		ruled(680, "节次|周一|周二", "1|语文|"), second)
}

func TestLabelCutByPageBreak(t *testing.T) {
	want(t, "table 4x2; 0,0 1⏎甲; 1,0 2⏎乙; 1,1 语文⏎张明; 2,0 3⏎丙; 3,0 4⏎丁",
		ruled(680, "1\n甲|", "2|语文"), ruled(40, "乙|张明", "3\n丙|", "4\n丁|"))
}

func TestSpanningCellCutBetweenRows(t *testing.T) {
	upper := func() *canvas { return ruled(680, "节次|周一", "1|*语文\n单周\n教A1") }
	want(t, "table 3x2; 0,0 节次; 0,1 周一; 1,0 1; 1,1+2x1 *语文*⏎单周⏎教A1⏎张明; 2,0 2", upper(), ruled(40, "2|张明"))
	want(t, "table 3x2; 0,0 节次; 0,1 周一; 1,0 1; 1,1 *语文*⏎单周⏎教A1; 2,0 2; 2,1 *数学*", upper(), ruled(40, "2|*数学"))
}

func TestCellDrawnOnBothPages(t *testing.T) {
	first, second := ruled(680, "节次|周一", "1|语文"), ruled(40, "2|语文")
	second.Glyphs[1].ShiftY = 1
	want(t, "table 3x2; 0,0 节次; 0,1 周一; 1,0 1; 1,1+2x1 语文; 2,0 2", first, second)
}

func TestOneTableOnEachPage(t *testing.T) {
	one, two := "table 3x4; "+headingDump+"1,0 1; 1,1 语文; 2,0 2", "table 3x4; "+headingDump+"1,0 1; 1,1 数学; 2,0 2"
	page := func(subject string) *canvas { return ruled(100, heading, "1|"+subject+"||", "2|||") }
	want(t, "text 高一1班\n"+one+"\ntext 高一2班\n"+two, page("语文").text(200, 50, "高一1班"), page("数学").text(200, 50, "高一2班"))
	want(t, one+"\n"+two, page("语文"), page("数学"))
	titled := func(title string) *canvas { return page("语文").frame(Box{100, 70, 380, 100}).text(200, 80, title) }
	if blocks := read(t, titled("高一1班"), titled("高一2班")); len(blocks) != 2 {
		t.Errorf("tables with their titles inside make %d blocks", len(blocks))
	}
}

func TestUnruledTableContinues(t *testing.T) {
	const dump = "table 4x4; " + headingDump + "1,0 1; 1,1 语文; 2,0 2; 2,2 数学; 3,0 3; 3,3 英语"
	first := func() *canvas { return new(canvas).grid(660, bare, heading, "1|语文||", "2||数学|") }
	want(t, dump, first(), new(canvas).grid(60, bare, "3|||英语"))
	want(t, dump, first(), new(canvas).grid(60, bare, heading, "3|||英语"))
}

func TestColumnsContinueOnTheNextPage(t *testing.T) {
	blocks := read(t, ruled(100, "节次|一|二|三|四|五", "1|||||", "2|||||", "3|||||"), ruled(100, "六|日", "|", "|", "|自习"))
	last := blocks[0].Table.Cells[len(blocks[0].Table.Cells)-1]
	if len(blocks) != 1 || last.Row != 3 || last.Col != 7 || last.Text() != "自习" || last.Pos.Page != 2 {
		t.Errorf("%d blocks, last cell %+v", len(blocks), last)
	}
}

// Whatever the rules and fills, each character comes out once and cells do not overlap.
func TestNoTextIsLost(t *testing.T) {
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 1))
		var canvases []*canvas
		var written, found []rune
		for range 1 + random.IntN(3) {
			c, top, ruling := new(canvas), []float64{40, 560}[random.IntN(2)], random.Float64()*1.5-0.2
			for i := range 25 {
				b := slot(top, i/5, i%5, 1)
				for _, side := range b.Sides() {
					if random.Float64() < ruling {
						c.rule(side)
					}
				}
				if random.IntN(8) == 0 {
					c.fill(slot(top, i/5, i%5, 1+random.IntN(2)).Inset(float64(random.IntN(5))))
				}
				for range random.IntN(3) {
					start := len(written)
					for range 1 + random.IntN(4) {
						written = append(written, rune(0x4E00+len(written)))
					}
					c.text(b.Left+float64(random.IntN(4)*random.IntN(12)), b.Top+float64(random.IntN(3)*12), string(written[start:]))
				}
			}
			canvases = append(canvases, c)
		}
		for _, b := range read(t, canvases...) {
			if b.Table == nil {
				found = append(found, []rune(b.Paragraph.Text())...)
				continue
			}
			taken := make([]bool, b.Table.Rows*b.Table.Cols)
			for _, c := range b.Table.Cells {
				found = append(found, []rune(c.Text())...)
				for i := range c.RowSpan * c.ColSpan {
					at := (c.Row+i/c.ColSpan)*b.Table.Cols + c.Col + i%c.ColSpan
					if taken[at] {
						t.Fatalf("seed %d: cells overlap", seed)
					}
					taken[at] = true
				}
			}
		}
		found = slices.DeleteFunc(found, func(r rune) bool { return strings.ContainsRune(" \n", r) })
		if slices.Sort(found); !slices.Equal(found, written) {
			t.Fatalf("seed %d: wrote %d characters, found %d", seed, len(written), len(found))
		}
	}
}

func TestLabelsLeftBlankDoNotJoinAcrossPages(t *testing.T) {
	want(t, "table 5x3; 0,0 星期; 0,1 节次; 0,2 课程; 1,0 周一; 1,1 1; 1,2 语文; 2,1 2; 2,2 数学; 3,1 3; 3,2 英语; 4,0 周二; 4,1 1; 4,2 音乐",
		ruled(600, "星期|节次|课程", "周一|1|语文", "|2|数学", "|3|英语"), ruled(40, "周二|1|音乐"))
}

func TestWholeLabelsBeginRowsAcrossPages(t *testing.T) {
	want(t, "table 5x3; 0,0 班级; 0,1 周一; 1,1 1; 1,2 2; 2,0 一班; 2,1 语文; 3,0 二班; 3,2 数学; 4,0 三班; 4,1 英语",
		ruled(600, "班级|周一|", "|1|2", "一班|语文|", "二班||数学"), ruled(40, "三班|英语|"))
}

func TestCellEndsWithItsDayAtAPageBreak(t *testing.T) {
	want(t, "table 7x3; 0,0 星期; 0,1 节次; 0,2 课程; 1,0+2x1 周一; 1,1 1; 1,2 语文; 2,1 2; 2,2 数学; 3,0+2x1 周二; 3,1 1; 3,2 英语; 4,1 2; 4,2 *物理*⏎王明⏎东楼; 5,0+2x1 周三; 5,1 1; 5,2 /; 6,1 2; 6,2 音乐",
		ruled(560, "星期|节次|课程", "周一|1|语文", "^|2|数学", "周二|1|英语", "^|2|*物理\n王明\n东楼"), ruled(40, "周三|1|/", "^|2|音乐"))
}

func TestColumnsContinueAfterAllTheRows(t *testing.T) {
	blocks := read(t,
		ruled(600, "节次|一|二|三|四|五", "1|||||", "2|||||", "3|||||"), ruled(40, "4|||||", "5|||||"),
		ruled(600, "六|日", "|", "|", "|自习"), ruled(40, "|", "|班会"))
	last := blocks[0].Table.Cells[len(blocks[0].Table.Cells)-1]
	if len(blocks) != 1 || last.Row != 5 || last.Col != 7 || last.Text() != "班会" || last.Pos.Page != 4 {
		t.Errorf("%d blocks, last cell %+v", len(blocks), last)
	}
}

func TestRowLikeAnEarlierOneIsNoHeading(t *testing.T) {
	blocks := read(t, ruled(560, "星期|节次|1班", "周一|1|", "|2|", "|3|", "周二|1|语文"), ruled(40, "|2|", "|3|数学", "周三|1|"))
	if len(blocks) != 1 || blocks[0].Table.Rows != 8 {
		t.Errorf("%d blocks, the first of %d rows", len(blocks), blocks[0].Table.Rows)
	}
	if blocks := read(t, ruled(640, "星期|节次|1班|2班", "周一|1|无|无", "|2|无|无"), ruled(40, "|3|语文|", "|2|无|无", "|4||")); len(blocks) != 1 {
		t.Errorf("a short row and then a row of free periods make %d blocks", len(blocks))
	}
}

func TestMarkOfAFreePeriodContinuesNoCell(t *testing.T) {
	want(t, "table 3x2; 0,0 节次; 0,1 周一; 1,0 1; 1,1 *语文*⏎单周⏎教A1; 2,0 2; 2,1 无", ruled(680, "节次|周一", "1|*语文\n单周\n教A1"), ruled(40, "2|无"))
}

func TestTitlesRepeatedAtAnotherHeight(t *testing.T) {
	blocks := read(t, ruled(680, heading, "1|语文||").text(250, 640, "课程表"), ruled(140, heading, "2||数学|").text(250, 100, "课程表"))
	if len(blocks) != 3 || blocks[1].Table.Rows != 3 {
		t.Errorf("got %s", dump(blocks))
	}
}

func TestPageBreakBelowTheHeading(t *testing.T) {
	times := ruled(680, "|1|2|3|4", "|8:00|9:00|10:00|11:00")
	if got := dump(read(t, times, ruled(40, "周一|语文|||", "周二||数学||"))); !strings.Contains(got, "2,0 周一; 2,1 语文") {
		t.Errorf("after a row of times: %s", got)
	}
	if got := dump(read(t, ruled(720, "|第1节|第2节|第3节|第4节"), ruled(40, "周一|语文|||", "周二||数学||"))); !strings.Contains(got, "1,0 周一; 1,1 语文") {
		t.Errorf("after the first row: %s", got)
	}
	periods := ruled(680, "时间|8:00|9:00|10:00|11:00", "|第1节|第2节|第3节|第4节")
	if got := dump(read(t, periods, ruled(40, "周一|语文|||", "周二||数学||"))); !strings.Contains(got, "2,0 周一; 2,1 语文") {
		t.Errorf("after a row of periods: %s", got)
	}
	monday := ruled(640, "|8:00|9:00", "|1|2", "周一||语文")
	if got := dump(read(t, monday, ruled(40, "周二|数学|", "周三|英语|"))); !strings.Contains(got, "2,0 周一; 2,2 语文; 3,0 周二") {
		t.Errorf("after a blank corner: %s", got)
	}
}

func TestTablesWithOneHeadingAreNotStrips(t *testing.T) {
	if blocks := read(t, ruled(100, "甲|乙|丙|丁|戊|己", "一|||||", "二|||||", "三|||||", "a|b|c|||"), ruled(100, "甲|乙|丙|丁|戊", "四||||", "五||||", "六||||", "a|b|c||")); len(blocks) != 2 {
		t.Errorf("got %s", dump(blocks))
	}
}

func TestStripsWithSeveralTablesOnAPage(t *testing.T) {
	rows := []string{"节次|一|二|三|四|五", "1|||||", "2|||||", "3|||||"}
	blocks := read(t, ruled(100, rows...).grid(400, framed, rows...), ruled(100, "六|日", "|", "|", "|自习").grid(400, framed, "六|日", "美术|", "|", "|"))
	if got := dump(blocks); len(blocks) != 2 || !strings.Contains(got, "3,7 自习") || !strings.Contains(got, "1,6 美术") {
		t.Errorf("got %s", got)
	}
}

func TestShortStripOfOneColumn(t *testing.T) {
	blocks := read(t, ruled(600, "节次|一|二|三|四|五", "1|||||", "2|||||", "3|||||"), ruled(40, "4|||||", "5|||||"), ruled(600, "六", "", "", ""), ruled(40, "", "美术"))
	if got := dump(blocks); len(blocks) != 1 || !strings.Contains(got, "5,6 美术") {
		t.Errorf("got %s", got)
	}
}

func TestUnruledColumnsContinueOnTheNextPage(t *testing.T) {
	first := new(canvas).grid(100, bare, "节次|周一|周二|周三|周四", "1|语文|数学|英语|物理", "2|数学|语文|物理|英语")
	blocks := read(t, first, new(canvas).grid(100, bare, "周五|周六", "化学|自习", "生物|美术"))
	last := blocks[0].Table.Cells[len(blocks[0].Table.Cells)-1]
	if len(blocks) != 1 || last.Row != 2 || last.Col != 6 || last.Text() != "美术" || last.Pos.Page != 2 || last.Pos.Box[0] > 0.3 {
		t.Errorf("%d blocks, last cell %+v", len(blocks), last)
	}
}

func TestUnruledSpansAndShading(t *testing.T) {
	page := new(canvas).fill(Box{100, 140, 170, 260}).grid(100, bare, heading, "1|语文|数学|英语", "2|数学|语文|", "3|英语|物理|").text(313, 202, "自习")
	if got := dump(read(t, page)); !strings.Contains(got, "2,0 2; 2,1 数学; 2,2 语文; 2,3+2x1 自习; 3,0 3") {
		t.Errorf("got %s", got)
	}
}

func TestOverprintedCells(t *testing.T) {
	page := ruled(100, heading, "1|语文课|数学课|英语课")
	for col := range 3 {
		page.text(174+70*float64(col), 144, "王小明")
	}
	pages := []Page{page.Page, ruled(100, heading, "1|语文|数学|英语").Page}
	if _, err := Blocks(pages); err != nil || pages[0].Overprinted != 3.0/8 || pages[1].Overprinted != 0 {
		t.Errorf("shares %v and %v, error %v", pages[0].Overprinted, pages[1].Overprinted, err)
	}
}

func TestTwinLabelsAreTwoRows(t *testing.T) {
	first := ruled(680, "午别|节次|周一", "上午|1节\n08:10-09:00|语文")
	if got := dump(read(t, first, ruled(40, "|2节\n09:10-10:00|数学", "下午|3节\n14:00-14:50|英语"))); !strings.Contains(got, "1,2 语文; 2,1 2节") {
		t.Errorf("got %s", got)
	}
}

func TestBlankOuterLabelBeginsARowAfterTheFirst(t *testing.T) {
	want(t, "table 6x3; 0,0 午别; 0,2 周一; 1,0 上午; 1,1 1; 1,2 无; 2,1 2; 2,2 语文; 3,0 下午; 3,1 3; 4,1 4; 5,0 晚上; 5,1 5",
		ruled(680, "午别||周一", "上午|1|无"), ruled(40, "|2|语文", "下午|3|", "|4|", "晚上|5|"))
}

func TestPeriodsBeginRowsThoughABreakHasNone(t *testing.T) {
	first := ruled(520, "午别|节次|周一", "上午|1|语文", "|2|", "午休||", "下午|3|", "|4|", "晚上|5|")
	if got := dump(read(t, first, ruled(40, "|6|数学"))); !strings.Contains(got, "6,1 5; 7,1 6; 7,2 数学") {
		t.Errorf("got %s", got)
	}
}

func TestRowWithNoLabelIsNotTheStartOfTheNext(t *testing.T) {
	first := ruled(560, "代码|课程|教师|时间", "101|民法|王明|周一", "|||周二", "102|刑法|李华|周三", "|||周四")
	if got := dump(read(t, first, ruled(40, "103|商法|赵岭|周五"))); !strings.Contains(got, "4,3 周四; 5,0 103") {
		t.Errorf("got %s", got)
	}
}

func TestOneTallRowOnTheLastPage(t *testing.T) {
	last := new(canvas)
	for col, text := range []string{"周五", "甲乙", "丙丁", "戊己"} {
		cell := slot(40, 0, col, 1)
		last.frame(Box{cell.Left, cell.Top, cell.Right, cell.Top + 90})
		for line := range 6 {
			if col > 0 || line < 2 {
				last.text(cell.Left+5, cell.Top+4+14*float64(line), text)
			}
		}
	}
	if got := dump(read(t, ruled(640, "星期|1|2|3", "周三|语文||", "周四||数学|"), last)); !strings.HasPrefix(got, "table 4x4") {
		t.Errorf("got %s", got)
	}
}

func TestRowOfTimesContinuesNoCell(t *testing.T) {
	first := ruled(680, "星期|1|2|3|4", "周五|*语文\n单周\n教A1|||")
	if got := dump(read(t, first, ruled(40, "时间|8:00|9:00|10:00|11:00"))); !strings.Contains(got, "2,1 8:00") {
		t.Errorf("got %s", got)
	}
}

func TestListsWithTheSameColumnsAreNotStrips(t *testing.T) {
	first := ruled(100, "民法|周一|1|甲楼|单|必修", "刑法|周二|2|乙楼|双|选修", "商法|周三|3|甲楼|单|必修", "宪法|周四|4|乙楼|双|选修")
	second := new(canvas)
	for row, text := range []string{"税法|周二|3|乙楼|双|必修", "物权|周一|4|甲楼|单|选修", "债法|周四|1|乙楼|双|必修", "海商|周三|2|甲楼|单|选修"} {
		for col, word := range strings.Split(text, "|") {
			cell := Box{100 + 60*float64(col), 100 + 40*float64(row), 160 + 60*float64(col), 140 + 40*float64(row)}
			second.frame(cell).text(cell.Left+5, cell.Top+10, word)
		}
	}
	if got := dump(read(t, first, second)); strings.Contains(got, "table 4x12") {
		t.Errorf("got %s", got)
	}
}

func TestMarkThatANeighbourHasContinuesNoFullLine(t *testing.T) {
	want(t, "table 3x3; 0,0 节次; 0,1 周一; 0,2 周二; 1,0 1; 1,1 *语文*⏎单周⏎东区多功能厅; 2,0 2; 2,1 无; 2,2 无",
		ruled(680, "节次|周一|周二", "1|*语文\n单周\n东区多功能厅|"), ruled(40, "2|无|无"))
}

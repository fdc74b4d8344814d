package pdf

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"kebiao/ingest/internal/document"
)

var update = flag.Bool("update", false, "rewrite the sample timetable")

const samplePath = "../../../testdata/课程表.pdf"

// The sample's grid, in points from the bottom left of an A4 page on its side.
const (
	sampleLeft, samplePeriodLeft, sampleDayLeft, sampleDayWidth = 36.0, 64.0, 127.0, 97.0
	sampleTop, sampleHeadingHeight, sampleRowHeight             = 510.0, 24.0, 42.0
)

var sampleBells = []string{
	"08:00-08:45", "08:55-09:40", "10:00-10:45", "10:55-11:40", "14:00-14:45",
	"14:55-15:40", "16:00-16:45", "16:55-17:40", "19:00-19:45", "19:55-20:40",
}

type sampleLesson struct{ name, weeks, room, teacher string }

// sampleCells are two periods long. Every name is invented.
var sampleCells = []struct {
	day, period int
	color       string
	lessons     []sampleLesson
}{
	{0, 1, ".87 .93 1", []sampleLesson{{"高等数学A(一)", "1-16周", "教A301", "张明远"}}},
	{0, 5, ".89 .96 .88", []sampleLesson{{"程序设计基础", "1-16周", "教B205", "陈思齐"}}},
	{1, 3, "1 .94 .85", []sampleLesson{{"大学英语(一)", "1-16周", "外语楼402", "李若华"}}},
	{1, 7, ".88 .96 .96", []sampleLesson{{"体育(一)", "2-16周", "东区体育馆", "赵一鸣"}}},
	{2, 1, ".94 .9 .98", []sampleLesson{{"线性代数", "1-8周,10-13周", "教A108", "王书宁"}}},
	{2, 3, ".87 .93 1", []sampleLesson{{"高等数学A(一)", "1-16周", "教A301", "张明远"}}},
	{2, 9, "1 .91 .91", []sampleLesson{{"毛泽东思想和中国特色社会主义理论体系概论", "1-12周", "教C101", "周雅琴"}}},
	{3, 1, "1 .94 .85", []sampleLesson{{"大学英语(一)", "1-15周(单)", "外语楼402", "李若华"}}},
	{3, 5, ".89 .96 .88", []sampleLesson{{"程序设计实验", "2-16周(双)", "实验楼306", "陈思齐,孙嘉禾"}}},
	{4, 3, "1 .98 .84", []sampleLesson{{"计算机导论", "1-8周", "教B102", "吴承泽"}, {"形势与政策", "9-12周", "教C101", "何静宜"}}},
}

type sampleCanvas struct{ strings.Builder }

func textWidth(text string, size float64) (width float64) {
	for _, r := range text {
		switch {
		case r >= 0x80:
			width += size
		case r < '0' || r == ':':
			width += 0.33 * size
		case r <= '9':
			width += 0.53 * size
		default:
			width += 0.66 * size
		}
	}
	return width
}

func (c *sampleCanvas) text(x, y, size float64, bold bool, text string) {
	mode := 0
	if bold {
		mode = 2
	}
	fmt.Fprintf(c, "BT .1 g .1 G %.2f w %d Tr /F %g Tf %.2f %.2f Td %s Tj ET\n", size/36, mode, size, x, y, ucs2(text))
}

func (c *sampleCanvas) centred(x, y, size float64, bold bool, text string) {
	c.text(x-textWidth(text, size)/2, y, size, bold, text)
}

func (c *sampleCanvas) box(left, top, width, height float64, color string) {
	fmt.Fprintf(c, "%s rg .5 .56 .64 RG .6 w %g %g %g %g re B\n", color, left, top-height, width, height)
}

// wrapped sets text in a day's column and returns the next baseline.
func (c *sampleCanvas) wrapped(left, y, size float64, bold bool, text string) float64 {
	const padding, pitch = 4, 12
	for runes := []rune(text); len(runes) > 0; y -= pitch {
		n := len(runes)
		for textWidth(string(runes[:n]), size) > sampleDayWidth-2*padding {
			n--
		}
		c.text(left+padding, y, size, bold, string(runes[:n]))
		runes = runes[n:]
	}
	return y
}

func samplePDF() []byte {
	const heading, label, white = ".84 .89 .95", ".96 .97 .99", "1 1 1"
	rowTop := func(period int) float64 { return sampleTop - sampleHeadingHeight - float64(period-1)*sampleRowHeight }
	var c sampleCanvas
	c.centred(421, 548, 19, true, "2026-2027学年第1学期学生课程表")
	for i, field := range []string{"姓名：林知夏", "学号：2026010218", "专业：计算机科学与技术", "班级：计科2601班"} {
		c.text([]float64{sampleLeft, 230, 450, 720}[i], 520, 10.5, false, field)
	}
	c.box(sampleLeft, sampleTop, sampleDayLeft-sampleLeft, sampleHeadingHeight, heading)
	c.centred((sampleLeft+sampleDayLeft)/2, sampleTop-16, 11, true, "节次")
	for i, part := range []string{"上午", "下午", "晚上"} {
		top, height := rowTop(1+4*i), sampleRowHeight*float64(min(4, len(sampleBells)-4*i))
		c.box(sampleLeft, top, samplePeriodLeft-sampleLeft, height, label)
		c.centred((sampleLeft+samplePeriodLeft)/2, top-height/2-3, 10, false, part)
	}
	for i, bell := range sampleBells {
		c.box(samplePeriodLeft, rowTop(i+1), sampleDayLeft-samplePeriodLeft, sampleRowHeight, label)
		c.centred((samplePeriodLeft+sampleDayLeft)/2, rowTop(i+1)-18, 10, false, fmt.Sprintf("第%d节", i+1))
		c.centred((samplePeriodLeft+sampleDayLeft)/2, rowTop(i+1)-31, 8.5, false, bell)
	}
	for day, name := range []rune("一二三四五六日") {
		left := sampleDayLeft + float64(day)*sampleDayWidth
		c.box(left, sampleTop, sampleDayWidth, sampleHeadingHeight, heading)
		c.centred(left+sampleDayWidth/2, sampleTop-16, 11, true, "星期"+string(name))
		for i := range sampleBells {
			c.box(left, rowTop(i+1), sampleDayWidth, sampleRowHeight, white)
		}
	}
	for _, cell := range sampleCells {
		left, y := sampleDayLeft+float64(cell.day)*sampleDayWidth, rowTop(cell.period)-12
		c.box(left, rowTop(cell.period), sampleDayWidth, 2*sampleRowHeight, cell.color)
		for _, l := range cell.lessons {
			y = c.wrapped(left, y, 9.5, true, l.name)
			y = c.wrapped(left, y, 8.5, false, fmt.Sprintf("(%d-%d节)%s", cell.period, cell.period+1, l.weeks))
			y = c.wrapped(left, y, 8.5, false, l.room+" "+l.teacher) - 7
		}
	}
	c.text(sampleLeft, rowTop(len(sampleBells)+1)-18, 10, false, "实践课程：军事技能(共2周)/17-18周")
	// These are the widths of textWidth.
	font := strings.Replace(songFont, "/W[1 95 500]", "/W[1 16 330 17 26 530 27 27 330 28 95 660]", 1)
	return draft{font: font, attributes: "/MediaBox[0 0 842 595]", pages: []string{c.String()}}.bytes()
}

func TestSampleIsCurrent(t *testing.T) {
	if *update {
		if err := os.WriteFile(samplePath, samplePDF(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	committed, err := os.ReadFile(samplePath)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(committed, samplePDF()) {
		t.Error("the sample differs from its generator; run this test with -update")
	}
}

func TestSampleIsRead(t *testing.T) {
	doc, err := Read(samplePDF(), nil)
	if err != nil {
		t.Fatal(err)
	}
	dump := document.Dump(doc)
	for _, want := range []string{
		"heading1 *2026-2027学年第1学期学生课程表*",
		"text 姓名：林知夏  ¦学号：2026010218  ¦专业：计算机科学与技术  ¦班级：计科2601班",
		"table 11x9",
		"  1,0+4x1 上午",
		"  1,1 第1节⏎08:00-08:45",
		"  3,6+2x1 *计算机导论*⏎(3-4节)1-8周⏎教B102 吴承泽¶*形势与政策*⏎(3-4节)9-12周⏎教C101 何静宜",
		"  9,4+2x1 *毛泽东思想和中国特*↩*色社会主义理论体系*↩*概论*⏎(9-10节)1-12周⏎教C101 周雅琴",
		"text 实践课程：军事技能(共2周)/17-18周",
	} {
		if !strings.Contains(dump, want+"\n") {
			t.Errorf("no line %q in:\n%s", want, dump)
		}
	}
}

func BenchmarkReadSample(b *testing.B) {
	data := samplePDF()
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Read(data, nil); err != nil {
			b.Fatal(err)
		}
	}
}

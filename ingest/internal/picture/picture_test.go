package picture_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"slices"
	"strings"
	"testing"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/ocr"
	"kebiao/ingest/internal/ocr/ppocr"
	"kebiao/ingest/internal/picture"
	"kebiao/ingest/internal/picture/picturetest"
	"kebiao/ingest/internal/picture/raster"
	"kebiao/internal/scantest"
	"kebiao/normalize"
	"kebiao/schedule"
)

func engine(t testing.TB) ocr.Engine {
	t.Helper()
	scantest.NeedOCR(t)
	e, err := ppocr.Installed()
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// expect reads a picture, and compares its lessons and then its doubts, a line each.
func expect(t *testing.T, e ocr.Engine, data []byte, want ...string) *schedule.Schedule {
	t.Helper()
	doc, err := picture.Read(data, e)
	if err != nil {
		t.Fatal(err)
	}
	found, err := normalize.Timetables(doc, normalize.Options{Near: schedule.NewDate(2026, 9, 1)})
	if err != nil || len(found) != 1 {
		t.Fatalf("%d timetables, %v, in\n%s", len(found), err, document.Dump(doc))
	}
	var got []string
	for _, m := range found[0].Meetings {
		weeks := ""
		if m.Weeks.List != nil {
			weeks = m.Weeks.Label()
		}
		got = append(got, strings.Join(strings.Fields(fmt.Sprintln(m.Day, m.Label(), m.Name, weeks, m.LocationRaw)), " "))
	}
	for _, r := range found[0].Review {
		if r.Kind == schedule.Doubt {
			got = append(got, fmt.Sprintf("%s in row %d", r.Code, r.Source.Row))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s\nfrom\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"), document.Dump(doc))
	}
	return found[0]
}

func TestCardsGiveThePeriods(t *testing.T) {
	bare, named := strings.Fields("一 二 三 四 五"), strings.Fields("周一 周二 周三 周四 周五")
	cards := []card{{1, 1, 2, "线性代数⏎@一教201"}, {1, 3, 4, "大学英语II⏎@B2-305"}, {2, 1, 3, "有机化学⏎@实验楼⏎114"}, {5, 5, 8, "金工实习⏎@三教102"}}
	for name, a := range map[string]app{
		"bare days":           {ground: "#ffffff", ink: "#333333", card: "#e57373", cardInk: "#ffffff", days: bare, gap: 2},
		"dark":                {ground: "#121212", ink: "#dddddd", card: "#2d3f5f", cardInk: "#eeeeee", days: bare, gap: 2},
		"pale with lunch":     {ground: "#ffffff", ink: "#333333", card: "#fdf3e3", cardInk: "#a86f1c", days: named, gap: 2, lunch: true},
		"one colour, no gaps": {ground: "#f5f6fa", ink: "#333333", card: "#5c8df0", cardInk: "#ffffff", days: named},
	} {
		t.Run(name, func(t *testing.T) {
			a.cards = cards
			s := expect(t, engine(t), picturetest.JPEG(t, a.draw(t), 75),
				"周一 1-2节 线性代数 一教201", "周一 3-4节 大学英语II B2-305", "周二 1-3节 有机化学 实验楼114", "周五 5-8节 金工实习 三教102")
			if s.Term.Start != schedule.NewDate(2026, 9, 7) {
				t.Errorf("week 7 begins on 19 October, but the term on %s", s.Term.Start)
			}
			if !slices.ContainsFunc(s.Review, func(r schedule.ReviewItem) bool { return r.Code == "one-week-view" }) {
				t.Errorf("nothing says that the week is taken to repeat: %v", s.Review)
			}
		})
	}
}

func TestWeeksThatWrapAtTheirDash(t *testing.T) {
	a := app{ground: "#ffffff", ink: "#333333", card: "#7e57c2", cardInk: "#ffffff", days: strings.Fields("周一 周二 周三 周四 周五"), gap: 1,
		cards: []card{{2, 1, 2, "经济法⏎@文楼2(1-⏎16)"}, {3, 3, 4, "统计学⏎@文楼32(3⏎-12)"}}}
	expect(t, engine(t), scantest.PNG(t, a.draw(t)), "周二 1-2节 经济法 1-16周 文楼2", "周三 3-4节 统计学 3-12周 文楼32")
}

func TestTiles(t *testing.T) {
	row := func(text string) []string { return strings.Split(text, "|") }
	drawn := tiles(t, row("|星期一|星期二|星期三"), row("一|语　文|数　学|"), row("二||英　语|体　育"), row("午　休"), row("三|美　术||音　乐"))
	expect(t, engine(t), scantest.PNG(t, drawn), "周一 1节 语文", "周一 3节 美术", "周二 1节 数学", "周二 2节 英语", "周三 2节 体育", "周三 3节 音乐")
}

func TestNumeralsAboveDaysArePeriods(t *testing.T) {
	drawn := scantest.Table(t, "|一|二|三|四", "星期一|语文|||数学", "星期二||英语||", "星期三|||体育|")
	expect(t, engine(t), scantest.PNG(t, drawn), "周一 1节 语文", "周一 4节 数学", "周二 2节 英语", "周三 3节 体育")
}

func TestHowAPictureWasTaken(t *testing.T) {
	table := scantest.Table(t, scantest.Timetable()...)
	long := image.NewRGBA(image.Rect(0, 0, table.Rect.Dx(), 6000))
	draw.Draw(long, long.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(long, table.Rect.Add(image.Pt(0, 5500)), table, image.Point{}, draw.Src)
	transparent := image.NewNRGBA(table.Rect)
	for i := 3; i < len(table.Pix); i += 4 {
		transparent.Pix[i] = 255 - table.Pix[i-1]
	}
	for name, data := range map[string][]byte{
		"sideways":    scantest.PNG(t, raster.Orient(table, raster.TurnLeft)),
		"upside down": scantest.PNG(t, raster.Orient(table, raster.HalfTurn)),
		"photo":       picturetest.JPEG(t, picturetest.Shade(picturetest.Tilt(raster.Scale(table, 1.5), -6, 0.12)), 70),
		"long":        scantest.PNG(t, long),
		"transparent": scantest.PNG(t, transparent),
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, engine(t), data, "周一 1节 语文", "周二 1节 数学", "周三 2节 英语")
		})
	}
}

func TestPagesOfATIFF(t *testing.T) {
	first, second := scantest.Table(t, scantest.Timetable()...), scantest.Table(t, scantest.Timetable()[0], "第3节|体育||", "第4节||美术|")
	expect(t, engine(t), picturetest.TIFF(first, second), "周一 1节 语文", "周一 3节 体育", "周二 1节 数学", "周二 4节 美术", "周三 2节 英语")
}

// A misreader passes what an engine reads through a change.
type misreader struct {
	ocr.Engine
	change func(read string, text ocr.Text) ocr.Text
}

func (m misreader) Recognize(lines []*image.RGBA) ([]ocr.Text, error) {
	texts, err := m.Engine.Recognize(lines)
	for i, text := range texts {
		var read []rune
		for _, c := range text {
			read = append(read, c.Rune)
		}
		texts[i] = m.change(string(read), text)
	}
	return texts, err
}

func TestMisreadings(t *testing.T) {
	data := scantest.PNG(t, scantest.Table(t, "节次|星期一|星期二|星期三", "第1节|物理 1-8周||", "第2节||化学 12-16周|生物 3-9周"))
	physics, others := "周一 1节 物理 1-8周", []string{"周二 2节 化学 12-16周", "周三 2节 生物 3-9周"}
	one := func(text ocr.Text) int { return slices.IndexFunc(text, func(c ocr.Char) bool { return c.Rune == '1' }) }
	t.Run("l-8周 is weeks 1 to 8, with a doubt", func(t *testing.T) {
		expect(t, misreader{engine(t), func(read string, text ocr.Text) ocr.Text {
			if strings.Contains(read, "1-8") {
				text[one(text)].Rune = 'l'
			}
			return text
		}}, data, physics, others[0], others[1], "unsure-text in row 2")
	})
	t.Run("a skipped digit is doubted", func(t *testing.T) {
		expect(t, misreader{engine(t), func(read string, text ocr.Text) ocr.Text {
			if strings.Contains(read, "12-") {
				return slices.Delete(text, one(text), one(text)+1)
			}
			return text
		}}, data, physics, "周二 2节 化学 2-16周", others[1], "unsure-text in row 3")
	})
}

func TestOddPicturesHoldNoText(t *testing.T) {
	for name, odd := range map[string]image.Image{
		"a pixel": image.NewGray(image.Rect(0, 0, 1, 1)), "a thread": image.NewGray(image.Rect(0, 0, 3000, 2)),
		"grain": picturetest.Shade(picturetest.NewCanvas(t, 300, 200, "#ffffff").RGBA),
	} {
		doc, err := picture.Read(scantest.PNG(t, odd), engine(t))
		if err != nil || len(doc.Sections[0].Blocks) > 0 {
			t.Errorf("%s gives %v, %v", name, doc, err)
		}
	}
}

func TestRefusedFromTheHeader(t *testing.T) {
	gif := func(size string) []byte { return []byte("GIF89a" + size + "\x00\x00\x00") }
	whole := scantest.PNG(t, image.NewGray(image.Rect(0, 0, 50, 50)))
	for _, c := range []struct {
		data []byte
		want error
	}{{gif("\xff\xff\xff\xff"), document.ErrTooLarge}, {gif("\x00\x00\x00\x00"), document.ErrDamaged}, {bytes.Clone(whole[:20]), document.ErrDamaged}, {whole, nil}} {
		if err := picture.Check(c.data); !errors.Is(err, c.want) {
			t.Errorf("%q gives %v, want %v", c.data[:10], err, c.want)
		}
	}
}

func BenchmarkScreenshot(b *testing.B) {
	a := app{ground: "#ffffff", ink: "#333333", card: "#e57373", cardInk: "#ffffff", days: strings.Fields("一 二 三 四 五"), gap: 2}
	for i := range 15 {
		a.cards = append(a.cards, card{1 + i%5, 1 + i/5*2, 2 + i/5*2, fmt.Sprintf("线性代数⏎@一教%d", 201+i)})
	}
	data, e := picturetest.JPEG(b, a.draw(b), 85), engine(b)
	for b.Loop() {
		if _, err := picture.Read(data, e); err != nil {
			b.Fatal(err)
		}
	}
}

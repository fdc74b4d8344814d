package pipeline

import (
	"bytes"
	"errors"
	"image"
	"os"
	"slices"
	"strings"
	"testing"

	"codeberg.org/go-pdf/fpdf"
	"github.com/xuri/excelize/v2"

	"kebiao/ingest"
	"kebiao/internal/home"
	"kebiao/internal/message"
	"kebiao/internal/scantest"
	"kebiao/schedule"
)

const modelsAnswer = `{"lessons": [{"course": "书法", "day": "周五", "periods": "3节"}]}`

// workbookWith holds a picture, under a timetable of its own if it has rows.
func workbookWith(t *testing.T, picture []byte, rows ...string) []byte {
	t.Helper()
	f := excelize.NewFile()
	err := f.AddPictureFromBytes("Sheet1", "A9", &excelize.Picture{Extension: ".png", File: picture})
	for i, row := range rows {
		cells := strings.Split(row, "|")
		err = errors.Join(err, f.SetSheetRow("Sheet1", "A"+string(rune('1'+i)), &cells))
	}
	var file bytes.Buffer
	if err := errors.Join(err, f.Write(&file)); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func scanOf(t *testing.T, picture []byte) []byte {
	t.Helper()
	scan, png := fpdf.New("L", "mm", "A5", ""), fpdf.ImageOptions{ImageType: "png"}
	scan.AddPage()
	scan.RegisterImageOptionsReader("scan", png, bytes.NewReader(picture))
	scan.ImageOptions("scan", 10, 10, 120, 0, false, png, 0, "")
	var file bytes.Buffer
	if err := scan.Output(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestWhatReadsAPicture(t *testing.T) {
	scantest.NeedOCR(t)
	timetable := scantest.PNG(t, scantest.Table(t, scantest.Timetable()...))
	menu := scantest.PNG(t, scantest.Table(t, "今日菜单|价格", "米饭|两元", "面条|八元"))
	beside := workbookWith(t, menu, "节次|星期一|星期二|星期三", "第1节|物理||", "第2节||化学|")
	const pictured = "语文 数学 英语"
	for _, c := range []struct {
		name     string
		data     []byte
		engine   Engine
		fallback bool
		// want is the courses, or empty for a failure.
		want string
		sent int
	}{
		{"picture", timetable, "", false, pictured, 0},
		{"picture in a workbook", workbookWith(t, timetable), "", false, pictured, 0},
		{"scan", scanOf(t, timetable), "", false, pictured, 0},
		{"read well, with a fallback", timetable, "", true, pictured, 0},
		{"read badly", menu, "", false, "", 0},
		{"read badly, with a fallback", menu, "", true, "书法", 1},
		{"read badly by a chosen engine", menu, PPOCR, true, "", 0},
		{"beside a timetable", beside, "", true, "物理 化学", 0},
		{"vision", timetable, Vision, false, "书法", 1},
		{"vision for a scan", scanOf(t, timetable), Vision, false, "书法", 1},
		{"vision for text", []byte("高数 周一 1-2节 1-16周"), Vision, false, "高数", 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			service, folder := scantest.NewService(t, scantest.Answer(modelsAnswer, "stop")), t.TempDir()
			told := 0
			p := Pictures{Engine: c.engine, Home: home.Find(func(string) string { return folder }), Notify: func(m message.Localized) {
				told += strings.Count(m.In(message.English), "sending")
			}}
			if err := os.WriteFile(p.Home.SettingsPath(), service.Settings(c.fallback), 0o600); err != nil {
				t.Fatal(err)
			}
			source, err := Read(Input{Name: "课表", Data: c.data}, ReadOptions{Pictures: p})
			var courses []string
			if err == nil {
				s := source.Timetables[0].read
				for _, m := range s.Meetings {
					courses = append(courses, m.Name)
				}
				if slices.ContainsFunc(s.Review, func(r schedule.ReviewItem) bool { return r.Code == CodeVision }) != (c.sent > 0) {
					t.Errorf("the review is %v", s.Review)
				}
			}
			if got := strings.Join(courses, " "); got != c.want || service.Requests() != c.sent || told != c.sent {
				t.Errorf("got %q and %v, with %d sent and %d announced", got, err, service.Requests(), told)
			}
		})
	}
}

func TestBellsFromAPicture(t *testing.T) {
	scantest.NeedOCR(t)
	picture := scantest.PNG(t, scantest.Table(t, "节次|时间", "第1节|8:10-8:55", "第2节|9:05-9:50", "第3节|10:10-10:55"))
	if bells, _, err := ReadBells(Input{Data: picture}, 0); err != nil || len(bells.Periods) != 3 || bells.Periods[1].String() != "09:05-09:50" {
		t.Errorf("got %v, %v", bells.Periods, err)
	}
}

func TestAFailedFallbackKeepsTheLocalReading(t *testing.T) {
	service, folder := scantest.NewService(t, scantest.Answer(modelsAnswer, "length")), t.TempDir()
	var told string
	p := Pictures{Home: home.Find(func(string) string { return folder }), Notify: func(m message.Localized) { told = m.In(message.English) }}
	if err := os.WriteFile(p.Home.SettingsPath(), service.Settings(true), 0o600); err != nil {
		t.Fatal(err)
	}
	got := fallBack(Input{}, p, func(ocr *ingest.OCR) reading[string] {
		_, err := ocr.Transcribe(image.NewGray(image.Rect(0, 0, 20, 20)))
		return reading[string]{err: err}
	}, reading[string]{result: "local"})
	if got.result != "local" || got.err != nil || !strings.Contains(told, "not used: the model's answer was cut off") {
		t.Errorf("got %+v, and was told %q", got, told)
	}
}

func TestWasReadBadly(t *testing.T) {
	for want, confidences := range map[bool][]float64{true: {0.99, 0.99, 0.6, 0.6}, false: {0, 0, 0.99, 0.99, 0.3}} {
		table := new(ingest.Table)
		for _, confidence := range confidences {
			table.Cells = append(table.Cells, ingest.Cell{Lines: []ingest.Line{{Runs: []ingest.Run{{Text: "语文", Confidence: confidence}}}}})
		}
		if wasReadBadly(&ingest.Document{Sections: []ingest.Section{{Blocks: []ingest.Block{{Table: table}}}}}, nil) != want {
			t.Errorf("%v: want %t", confidences, want)
		}
	}
	if wasReadBadly(nil, ingest.ErrNoEngine) {
		t.Error("a missing engine would send the picture away")
	}
}

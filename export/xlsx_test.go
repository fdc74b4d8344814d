package export_test

import (
	"archive/zip"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"kebiao/internal/browsertest"
	"kebiao/internal/scheduletest"
	"kebiao/internal/testenv"
	"kebiao/schedule"
)

// A book is a written workbook, opened again.
type book struct {
	*excelize.File
	t   *testing.T
	raw string
}

func openBook(t *testing.T, s *schedule.Schedule) book {
	t.Helper()
	raw := render(t, s, "xlsx", options())
	file, err := excelize.OpenReader(strings.NewReader(raw))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	return book{file, t, raw}
}

func (b book) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// text returns a sheet with | between its cells.
func (b book) text(sheet string) string {
	rows, err := b.GetRows(sheet)
	b.check(err)
	text := ""
	for _, row := range rows {
		text += "|" + strings.Join(row, "|") + "|\n"
	}
	return text
}

func (b book) style(sheet, cell string) *excelize.Style {
	id, err := b.GetCellStyle(sheet, cell)
	b.check(err)
	style, err := b.GetStyle(id)
	b.check(err)
	return style
}

func (b book) fill(sheet, cell string) string {
	return strings.Join(b.style(sheet, cell).Fill.Color, "")
}

// parts joins the files of the package whose names begin with prefix.
func (b book) parts(prefix string) string {
	archive, err := zip.NewReader(strings.NewReader(b.raw), int64(len(b.raw)))
	b.check(err)
	var all strings.Builder
	for _, f := range archive.File {
		if strings.HasPrefix(f.Name, prefix) {
			r, err := f.Open()
			b.check(err)
			_, err = io.Copy(&all, r)
			b.check(err)
		}
	}
	return all.String()
}

func TestWorkbookHasFourSheetsWithFrozenBlueHeaders(t *testing.T) {
	for _, s := range []*schedule.Schedule{sample(t, "student"), parse(t, `"courses":[]`)} {
		b := openBook(t, s)
		if got := strings.Join(b.GetSheetList(), " "); got != "课表总览 课程详情 时间统计 待确认项" {
			t.Fatalf("the sheets are %s", got)
		}
		for i, sheet := range b.GetSheetList() {
			panes, err := b.GetPanes(sheet)
			b.check(err)
			header := []string{"A3", "A1", "A1", "A1"}[i]
			font := b.style(sheet, header).Font
			if !panes.Freeze || panes.YSplit != int(header[1]-'0') || b.fill(sheet, header) != "2F5597" || !font.Bold || font.Color != "FFFFFF" {
				t.Errorf("%s: panes %+v, fill %s, font %+v", sheet, panes, b.fill(sheet, header), font)
			}
		}
	}
}

func TestWorkbookContent(t *testing.T) {
	b := openBook(t, sample(t, "student"))
	expect(t, b.text("课表总览"), "|节次|周一|周二|周三|周四|周五|\n", "|第1节\n08:00-08:45|体育\n1-16周\n王五|高等数学A(1)\n1-16周\n南校区 教学楼A-301\n张明、李华|",
		"19:00-19:45\n（估计）", "季祺\n（待确认）", "有 2 处疑问", "备注：实验课请穿实验服。")
	expect(t, b.text("课程详情"), "|C++程序设计|周一|3-6节|1-8周|周岩|何苗|—|机房2|—|必修|考查|3.5|自带电脑|", "军事技能", "停课", "高等数学期末考试", "冬季作息")
	// Week 1 has 2+4 periods on Monday, and 高等数学 has 16 weeks of one meeting and 8 of another.
	expect(t, b.text("时间统计"), "|周一|6|270|50.0%|", "|周三|0|0|0.0%|", "|第16周|4|180|", "|高等数学A(1)|48|2160|")
	expect(t, b.text("待确认项"), "|1|疑问|「电影赏析」的周次", "第7行 第5列", "|3|假设|")
	expect(t, b.parts("xl/charts/"), "barChart", "!$A$13:$A$17", "$B$14:$B$18")

	merged, err := b.GetMergeCells("课表总览")
	b.check(err)
	if !slices.ContainsFunc(merged, func(m excelize.MergeCell) bool { return m.GetStartAxis() == "B6" && m.GetEndAxis() == "B9" }) {
		t.Errorf("periods 3 to 6 are not merged: %q", merged)
	}
	for _, c := range [][3]string{{"课表总览", "B4", "DDEBF7"}, {"课表总览", "E12", "E2EFDA"}, {"课表总览", "D4", ""}, {"课程详情", "C2", "DDEBF7"}, {"课程详情", "A6", "E2EFDA"}} {
		if got := b.fill(c[0], c[1]); got != c[2] {
			t.Errorf("%s %s is filled with %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestCoursesWithNoTypeHaveAColourEach(t *testing.T) {
	b := openBook(t, sample(t, "school"))
	if chinese := b.fill("课表总览", "B4"); chinese != b.fill("课表总览", "D4") || chinese == b.fill("课表总览", "C4") {
		t.Error("语文 and 英语 do not each have their own colour")
	}
}

func TestWorkbookKeepsText(t *testing.T) {
	for _, text := range append(scheduletest.HostileTexts(), "1-8", "NaN", `=HYPERLINK("a")`) {
		s := withText(t, text)
		s.Meetings[0].Teacher, s.Meetings[0].Location = text, text
		b := openBook(t, s)
		expect(t, b.text("课表总览"), "|"+text+" 课程表", "|"+text+"\n1周\n"+text+"\n"+text+"|")
		expect(t, b.text("课程详情"), "|"+text+"|周一|1节|1周|"+text+"|"+text+"|")
		expect(t, b.text("时间统计"), "|"+text+"|1|45|")
		expect(t, b.text("待确认项"), "|疑问|"+text+"|")
		expect(t, b.parts("xl/worksheets/"), "<sheetData>", "!<f>", "!<f ")
	}
}

func TestOverviewPrintsOnOnePage(t *testing.T) {
	if testing.Short() {
		t.Skip("LibreOffice is too slow for -short")
	}
	office, toText := testenv.Program(t, "soffice"), testenv.Program(t, "pdftotext")
	folder, s := t.TempDir(), sample(t, "crowded")
	path := filepath.Join(folder, "book.xlsx")
	if err := os.WriteFile(path, []byte(render(t, s, "xlsx", options())), 0o600); err != nil {
		t.Fatal(err)
	}
	profile := "-env:UserInstallation=" + browsertest.FileURL(filepath.Join(folder, "profile"))
	if out, err := exec.Command(office, profile, "--headless", "--convert-to", "pdf", "--outdir", folder, path).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	out, err := exec.Command(toText, "-raw", "-enc", "UTF-8", filepath.Join(folder, "book.pdf"), "-").Output()
	if err != nil {
		t.Fatal(err)
	}
	first, rest, _ := strings.Cut(string(out), "\f")
	first = strings.Join(strings.Fields(first), "")
	for _, m := range s.Meetings {
		expect(t, first, strings.ReplaceAll(m.Name, " ", ""), m.Weeks.Label()+m.Location+strings.ReplaceAll(m.Teacher, " ", ""))
	}
	expect(t, first, "第12节", "浅蓝为必修")
	if !strings.HasPrefix(rest, "课程") {
		t.Errorf("the second page begins %.20q", rest)
	}
}

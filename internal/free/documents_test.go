package free

import (
	"bytes"
	"fmt"
	"html"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"kebiao/internal/browsertest"
	"kebiao/internal/message"
	"kebiao/internal/roster"
	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

// society invents people from several majors, each with two electives of their own. Two cannot be counted.
func society(t testing.TB, size, majors int) *Table {
	random := rand.New(rand.NewPCG(7, 0))
	surnames, given := []rune("林季沈何顾叶唐许苏陆程夏方宋江"), []string{"岚", "子祺", "青禾", "夕", "言蹊", "一舟", "宁", "知远", "若水", "安然", "望舒", "星野", "明", "嘉树"}
	var slots []string
	for _, day := range []string{"周一", "周二", "周三", "周四", "周五"} {
		for _, periods := range []string{"1-2节", "3-4节", "5-6节", "7-8节", "9-10节"} {
			slots = append(slots, day+" "+periods)
		}
	}
	weeks := []string{"1-16周", "1-16周", "1-16周", "1-16周", "1-8周", "9-16周", "1-15周(单)", "2-16周(双)", "1-12周"}
	lesson := func(slot int) string {
		return fmt.Sprint("课", slot, " ", slots[slot], " ", weeks[random.IntN(len(weeks))])
	}
	required, open := make([][]string, majors), make([][]int, majors)
	for major := range majors {
		order := random.Perm(len(slots))
		for _, slot := range order[:12] {
			required[major] = append(required[major], lesson(slot))
		}
		open[major] = order[12:]
	}
	var entries []roster.Entry
	for i := range size {
		major := i % majors
		lessons := slices.Clone(required[major])
		for _, n := range random.Perm(len(open[major]))[:2] {
			lessons = append(lessons, lesson(open[major][n]))
		}
		if i%9 == 0 {
			lessons = append(lessons, "辅修 周六 1-4节 3-18周")
		}
		e := person(t, string(surnames[i%len(surnames)])+given[i%len(given)], usual, lessons...)
		e.Schedule.Meta.Semester = "2026-2027学年第1学期"
		entries = append(entries, e)
	}
	entries[2].Schedule.Review = []schedule.ReviewItem{{Kind: schedule.Doubt, Message: "「l-8周」可能是 1-8周，请核对。", Source: schedule.Source{Page: 1, Row: 3}}}
	entries[3].Schedule, entries[3].Failure = nil, message.CauseEncrypted
	return compute(t, Options{Title: "青年志愿者协会无课表"}, entries...)
}

// render also leaves the document in the folder that KEBIAO_SCREENSHOTS names, for a person to look at.
func render(t testing.TB, table *Table, name string) []byte {
	t.Helper()
	format := Formats()[slices.IndexFunc(Formats(), func(f Format) bool { return "."+f.Name == filepath.Ext(name) })]
	data, err := format.Render(table, time.Time{})
	if folder := os.Getenv("KEBIAO_SCREENSHOTS"); err == nil && folder != "" {
		err = os.WriteFile(filepath.Join(folder, name), data, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func openWorkbook(t *testing.T, data []byte) *excelize.File {
	t.Helper()
	file, err := excelize.OpenReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	return file
}

func pair(t *testing.T) *Table {
	return compute(t, Options{}, person(t, "林岚", usual, "高数 周一 1-2节 1-8周", "英语 周一 3-4节 1-16周"), person(t, "季祺", usual, "物理 周一 3-4节 1-15周(单)"))
}

func TestWorkbook(t *testing.T) {
	file := openWorkbook(t, render(t, pair(t), "free-2.xlsx"))
	for place, want := range map[string]string{
		"无课表!B3": "周一", "无课表!A4": "第1节\n08:00-08:45", "无课表!B4": "1 人每周有空\n季祺\n[9-16周]  林岚", "无课表!B6": "[双周]  季祺", "无课表!B8": "2 人每周有空\n林岚  季祺",
		"最佳时段!B4": "周一 5-8节", "按人查看!B4": "9-16周", "按人查看!C4": "有课", "按人查看!B5": "有空", "每周人数!C4": "1", "每周人数!K4": "2", "名单!C5": "季祺.pdf",
	} {
		sheet, cell, _ := strings.Cut(place, "!")
		if got, _ := file.GetCellValue(sheet, cell); got != want {
			t.Errorf("%s holds %q, want %q", place, got, want)
		}
	}
}

func TestNoRowOfACrowdIsCutOff(t *testing.T) {
	for _, c := range []struct{ size, majors int }{{45, 1}, {45, 7}, {120, 20}} {
		file := openWorkbook(t, render(t, society(t, c.size, c.majors), fmt.Sprintf("free-%d-%d.xlsx", c.size, c.majors)))
		for _, sheet := range file.GetSheetList() {
			rows, _ := file.GetRows(sheet)
			for row := range rows {
				if height, _ := file.GetRowHeight(sheet, row+1); height >= excelize.MaxRowHeight {
					t.Errorf("%v: row %d of %s is at the limit of its height", c, row+1, sheet)
				}
			}
			if !strings.Contains(rows[2][0], "2 人未计入") {
				t.Errorf("%s lacks the warning", sheet)
			}
		}
	}
}

func TestACrowdsEmptyWeeksAreSaidOnce(t *testing.T) {
	table := society(t, 45, 7)
	if text := string(render(t, table, "free-45.md")); table.Weeks.Len() != 16 || !strings.Contains(text, "17-18周只有少数人有课") {
		t.Errorf("the table covers %v", table.Weeks.List())
	}
	var entries []roster.Entry
	for _, p := range table.People {
		entries = append(entries, p.Entry)
	}
	v := compute(t, Options{During: schedule.Weeks{List: []int{15, 16, 17, 18}}}, entries...).view()
	if !strings.HasPrefix(v.Notes[0], "17-18周整周没有课，格内不再一一列出：季子祺、") {
		t.Errorf("the first note is %q", v.Notes[0])
	}
	for _, c := range v.Days[0].Cells {
		if slices.ContainsFunc(c.Sometimes, func(l line) bool { return strings.Contains(l.Weeks, "18") && slices.Contains(l.Names, "季子祺") }) {
			t.Errorf("%s repeats the note", c.Label)
		}
	}
}

func hostile(t *testing.T) (*Table, []string) {
	var entries []roster.Entry
	var want []string
	for i, text := range append(scheduletest.HostileTexts(), "</script><img src=x onerror=alert(1)>", "[a](b) *c*") {
		e := person(t, fmt.Sprint(i), usual, "甲 周一 1节 1周", "乙 周二 1节 2周")
		e.Schedule.Meta.Owner, e.Schedule.Meta.Semester = text, "<b>|=1"
		e.Schedule.Review = []schedule.ReviewItem{{Kind: schedule.Doubt, Message: text}}
		entries, want = append(entries, e), append(want, strings.ReplaceAll(text, "\n", " "))
	}
	entries = append(entries, roster.Entry{File: "<i>|.pdf", Failure: message.WithDetail.With("=1+1", "<script>")})
	return compute(t, Options{Trust: true, Title: "=<u>题"}, entries...), want
}

func TestHostileNamesStayText(t *testing.T) {
	table, want := hostile(t)
	file := openWorkbook(t, render(t, table, "hostile.xlsx"))
	for i, name := range want {
		cell := fmt.Sprint("A", i+5)
		got, _ := file.GetCellValue("按人查看", cell)
		if kind, _ := file.GetCellType("按人查看", cell); got != name || kind != excelize.CellTypeSharedString {
			t.Errorf("%q is %q in the workbook, of type %d", name, got, kind)
		}
	}
	var page strings.Builder
	if err := goldmark.New(goldmark.WithExtensions(extension.Table)).Convert(render(t, table, "hostile.md"), &page); err != nil {
		t.Fatal(err)
	}
	for _, name := range want {
		if !strings.Contains(html.UnescapeString(page.String()), "<td>"+name+"</td>\n<td>已计入</td>") {
			t.Errorf("%q has no row of its own in Markdown", name)
		}
	}
}

func TestOnlyAnUneditedDocumentMayBeReplaced(t *testing.T) {
	for _, format := range Formats() {
		data := render(t, pair(t), "free-2."+format.Name)
		edited := bytes.Replace(data, []byte("林岚"), []byte("何夕"), 1)
		if format.Name == "xlsx" {
			file := openWorkbook(t, data)
			if err := file.SetAppProps(&excelize.AppProperties{Application: "Microsoft Excel"}); err != nil {
				t.Fatal(err)
			}
			saved, err := file.WriteToBuffer()
			if err != nil {
				t.Fatal(err)
			}
			edited = saved.Bytes()
		}
		if !IsUnedited(data) || IsUnedited(edited) || IsUnedited(nil) {
			t.Errorf("%s: as written %v, once edited %v", format.Name, IsUnedited(data), IsUnedited(edited))
		}
	}
}

func TestPage(t *testing.T) {
	browser := browsertest.Start(t)
	t.Run("narrowing", func(t *testing.T) {
		tab := browser.NewTab(t, browsertest.Desktop)
		tab.Show(string(render(t, pair(t), "free-2.html")))
		tab.Screenshot("free-2")
		for _, c := range []struct {
			week, person int
			want         string
		}{{0, 0, "1 人每周有空 季祺 9-16周 林岚"}, {8, 0, "1 人 季祺"}, {9, 0, "2 人 林岚、季祺"}, {8, 1, "有课"}, {0, 1, "9-16周有空"}, {0, 2, "有空"}, {0, 0, "1 人每周有空 季祺 9-16周 林岚"}} {
			got := browsertest.Eval[string](tab, fmt.Sprintf(`week.selectedIndex = %d; person.selectedIndex = %d;
				week.dispatchEvent(new Event("change", {bubbles: true})); document.querySelector(".cell").innerText`, c.week, c.person))
			if got = strings.Join(strings.Fields(got), " "); got != c.want {
				t.Errorf("week %d, person %d: the first cell shows %q, want %q", c.week, c.person, got, c.want)
			}
		}
	})
	t.Run("hostile", func(t *testing.T) {
		table, want := hostile(t)
		tab := browser.NewTab(t, browsertest.Phone)
		tab.Show(string(render(t, table, "hostile.html")))
		if got := browsertest.Eval[[]string](tab, `[...person.options].slice(1).map(o => o.text)`); !slices.Equal(got, want) {
			t.Errorf("the names are %q", got)
		}
		if n := browsertest.Eval[int](tab, `week.selectedIndex = 1; controls.dispatchEvent(new Event("change")); document.querySelectorAll("script, img, u, i").length`); n != 2 {
			t.Errorf("there are %d scripts and foreign elements, want the page's own 2", n)
		}
	})
	page := string(render(t, society(t, 45, 7), "free-45.html"))
	for name, screen := range map[string]browsertest.Screen{"desktop": browsertest.Desktop, "phone": browsertest.Phone} {
		t.Run(name, func(t *testing.T) {
			tab := browser.NewTab(t, screen)
			tab.Emulate("screen", screen.Touch)
			tab.Show(page)
			tab.Screenshot("free-45-" + name)
			if width := browsertest.Eval[int64](tab, `document.documentElement.scrollWidth`); width > screen.Width {
				t.Errorf("the page is %d wide", width)
			}
			if clipped := browsertest.Eval[[]string](tab, `[...document.querySelectorAll(".cell, .period, td")]
				.filter(e => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1).map(e => e.innerText)`); len(clipped) > 0 {
				t.Errorf("text runs out of its cell: %q", clipped)
			}
		})
	}
}

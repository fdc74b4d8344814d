package web

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"kebiao/internal/browsertest"
	"kebiao/internal/message"
	"kebiao/internal/scantest"
)

func TestInTheBrowser(t *testing.T) {
	type setting struct {
		name     string
		screen   browsertest.Screen
		language message.Language
	}
	settings := []setting{{"desktop-zh", browsertest.Desktop, message.Chinese}, {"phone-en", browsertest.Phone, message.English}}
	if browsertest.WantsScreenshots() {
		settings = append(settings, setting{"desktop-en", browsertest.Desktop, message.English}, setting{"phone-zh", browsertest.Phone, message.Chinese})
	}
	browser := browsertest.Start(t)
	stories := []struct {
		name, token string
		tell        func(visit)
		// only names the one setting that a story gets, to keep the run short, unless screenshots are wanted.
		only string
	}{
		{name: "pdf", tell: aPDFIsMovedAbout},
		{name: "screenshot", tell: func(v visit) { aScreenshotIsCorrected(v, browser) }},
		{name: "batch", tell: aBatchBecomesAZip, only: "desktop-zh"},
		{name: "saved", tell: theSavedTimetableIsFollowed, only: "phone-en"},
		{name: "keyboard", tell: pastedTextIsEditedByKeyboard, only: "desktop-zh"},
		{name: "exams", tell: anExamListIsChecked, only: "phone-en"},
		{name: "haste", tell: nothingIsLostInHaste, only: "desktop-zh"},
		{name: "mishaps", tell: mishapsAreExplained, only: "desktop-zh"},
		{name: "token", tell: theTokenIsAskedFor, only: "phone-en", token: "an-invented-long-token"},
	}
	for _, s := range settings {
		for _, story := range stories {
			if story.only != "" && story.only != s.name && !browsertest.WantsScreenshots() {
				continue
			}
			t.Run(s.name+"/"+story.name, func(t *testing.T) {
				v := visit{site: startSite(t, s.language, t.TempDir(), story.token), name: s.name}
				v.Tab = browser.NewTab(t, s.screen)
				v.Do(chromedp.Navigate(v.url))
				v.Expect(css(".dropzone, .gate"))
				story.tell(v)
			})
		}
	}
}

func aPDFIsMovedAbout(v visit) {
	scantest.NeedOCR(v.t) // Drawing the page needs the same installation.
	v.look("start")
	v.DropFiles(samples + "课程表.pdf")
	v.Expect(css(".page img"))
	v.Expect(find(".shared .periods", "3-4"))
	v.look("review")

	// Two clicks: confirm the first day, and download.
	v.Click(css("#set-dates"))
	v.ExpectNo(css("#ask-dates"))
	wantFirst(v.t, v.downloadCalendar(), "程序设计基础", "2026-09-07 14:00-15:40 教学楼B-205")
	v.ExpectNo(css("dialog .warnings"))
	v.look("downloaded")
	v.submit()

	v.pick("程序设计基础")
	v.Expect(css(".frame.marked"))
	v.drag(1, 5, 5, 7)
	v.expectAt("程序设计基础", 5, 7, 8)
	v.showRows(7, 8)
	v.Drag(v.Centre(css(".selected .stretch")), v.slot(5, 7))
	v.expectAt("程序设计基础", 5, 7, 7)
	browsertest.Await[bool](v.Tab, `((mark, pane) => mark.top >= pane.top && mark.bottom <= pane.bottom && mark.left >= pane.left && mark.right <= pane.right)(
		...[".frame.marked", ".scroller"].map((selector) => document.querySelector(selector).getBoundingClientRect()))`)
	v.look("moved")

	v.Choose(css("#week"), "2")
	v.Expect(css(".scope"))
	v.drag(5, 7, 6, 3)
	v.expectAt("程序设计基础", 6, 3, 3)
	v.look("one-week")

	v.Choose(css("#week"), "0")
	v.ExpectNo(css(".scope"))
	v.showRows(1, 1)
	v.Drag(v.Reach(css(".chip")), v.slot(7, 1))
	v.ExpectNo(css(".chip"))
	v.Expect(css(".card.selected"))
	v.Click(css("#delete"))
	v.ExpectNo(css(".card.selected"))

	// The work and its history outlast a reload.
	v.reload()
	v.expectAt("程序设计基础", 5, 7, 7)
	v.Click(css("#undo"))
	v.expectAt("", 7, 1, 2)
	wantFirst(v.t, v.downloadCalendar(), "程序设计基础",
		"2026-09-11 16:00-16:45 教学楼B-205", "2026-09-19 10:00-10:45 教学楼B-205", "2026-10-09 16:00-16:45 教学楼B-205")

	v.Click(css("#phone"))
	v.Expect(css("#show-code"))
	v.look("phone-consent")
	v.Click(css("#show-code"))
	address := browsertest.Await[string](v.Tab, `document.querySelector("#phone-address")?.textContent`)
	_, offered := v.fetch(http.MethodGet, address, nil)
	wantFirst(v.t, offered, "程序设计基础", "2026-09-11 16:00-16:45 教学楼B-205")
	v.look("phone-code")
	v.submit()

	v.Click(css("#term"))
	v.Choose(css(".special-day select"), "follows")
	v.Choose(css(".special-day input:nth-of-type(2)"), "2026-10-06")
	v.look("term")
	v.submit()
	v.Choose(css("#week"), "5")
	v.Expect(css(".day-head .tag"))
	v.look("holidays")
	v.Click(css("#formats"))
	v.Expect(css("#format-md"))
	v.look("formats")
	if name, content := v.Download(css("#format-md")); name != "课程表.md" || !bytes.Contains(content, []byte("程序设计基础")) {
		v.t.Errorf("%s holds %s", name, content)
	}
}

func aScreenshotIsCorrected(v visit, browser *browsertest.Browser) {
	scantest.NeedOCR(v.t)
	portal := browser.NewTab(v.t, browsertest.Screen{Width: 720, Height: 400})
	portal.Show(string(readFile(v.t, "testdata/portal.html")))
	screenshot := filepath.Join(v.t.TempDir(), "截图.png")
	if err := os.WriteFile(screenshot, browsertest.Run(portal, chromedp.CaptureScreenshot()), 0o600); err != nil {
		v.t.Fatal(err)
	}
	v.ToFront()
	v.DropFiles(screenshot)
	v.Expect(css(".progress, .review"))
	v.look("reading")
	v.Expect(css(".frame.doubtful"))
	v.look("questions")

	v.Type(field("currentWeek"), "3")
	v.Click(css("#set-dates"))
	v.ExpectNo(css("#ask-dates"))

	v.Click(css("#ask-bells"))
	v.Type(field("start-3"), "0900")
	v.Click(css("#save-bells"))
	v.Expect(css(`[name="start-3"][aria-invalid]`))
	v.look("bells")
	v.Type(field("start-3"), "1005")
	v.Click(css("#save-bells"))
	v.ExpectNo(css("#bells-form, #ask-bells"))

	v.Click(css("#step-through"))
	v.Expect(find(".card.selected.doubtful", "大学物理"))
	v.Expect(css(".frame.marked"))
	v.look("doubt")
	v.Click(css("#fix"))
	v.Type(inDialog("weeks"), "abc")
	v.Click(css("dialog .primary"))
	v.Expect(css(`dialog [name="weeks"][aria-invalid]`))
	v.look("form")
	v.Type(inDialog("weeks"), "2-3")
	v.submit()
	v.ExpectNo(css(".doubtful, .notice"))

	v.pick("高等数学")
	v.drag(1, 1, 4, 1)
	v.expectAt("高等数学", 4, 1, 2)
	calendar := v.downloadCalendar()
	wantFirst(v.t, calendar, "高等数学", "2026-09-03 08:00-09:40 教学楼A-301")
	if got, want := lessonsIn(v.t, calendar, "大学物理"), []string{"2026-09-08 10:05-11:40 理科楼210", "2026-09-15 10:05-11:40 理科楼210"}; !slices.Equal(got, want) {
		v.t.Errorf("the corrected lesson is at %q, want %q", got, want)
	}
}

func aBatchBecomesAZip(v visit) {
	folder := v.t.TempDir()
	for name, content := range map[string][]byte{"总课表.xlsx": readFile(v.t, samples+"总课表.xlsx"), "坏文件.pdf": []byte("%PDF-1.7 cut off"), ".hidden": nil} {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
			v.t.Fatal(err)
		}
	}
	v.DropFiles(folder, samples+"作息时间表.csv")
	v.Expect(css(".tile"))
	v.ExpectNo(css(".progress"))
	v.reload()
	v.Expect(find(".failure", "坏文件.pdf"))
	v.ExpectNo(find(".failure", "hidden"))
	classes := browsertest.Await[int](v.Tab, `document.querySelectorAll(".tile").length`)
	v.look("list")

	v.Click(css("#free"))
	v.Expect(css("#format-md"))
	v.look("free-formats")
	if _, table := v.Download(css("#format-md")); !bytes.Contains(table, []byte("坏文件")) {
		v.t.Errorf("the 无课表 does not name the file that failed:\n%s", table)
	}
	v.Expect(css("dialog .warnings"))
	v.look("free")
	v.submit()
	v.Click(css(".failure button"))
	v.ExpectNo(css(".failure"))

	v.Click(css(".tile:last-child a"))
	v.Choose(field("start"), "2026-08-31")
	v.Click(css("#set-dates"))
	v.ExpectNo(css("#ask-dates"))
	v.Click(css(".card"))
	v.Expect(css(".source-table .marked"))
	v.look("table")
	v.Click(css("#back"))
	v.Click(css(".tile:last-child input"))
	v.Expect(find("#zip", fmt.Sprint(classes-1)))
	v.Click(css("#zip"))
	_, packed := v.Download(css("#format-ics"))
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil || len(archive.File) != 2*(classes-1) {
		v.t.Fatalf("the zip of %d calendars and their reports: %v", classes-1, err)
	}
	if first := unpacked(v.t, archive.File[0]); !bytes.Contains(first, []byte(":20260831T101000")) {
		v.t.Errorf("another class did not get the start and the bells:\n%s", first)
	}
	v.submit()
	v.Click(css("#clear"))
	v.Click(css("#agree"))
	v.Expect(css(".welcome"))
	kept := browsertest.Eval[int](v.Tab, `new Promise((resolve) => { indexedDB.open("kebiao").onsuccess = ({ target }) => {
		target.result.transaction("records").objectStore("records").count().onsuccess = ({ target }) => resolve(target.result); }; })`)
	if kept != 1 {
		v.t.Errorf("after clearing, the browser holds %d records beside the empty list", kept-1)
	}
}

func theSavedTimetableIsFollowed(v visit) {
	v.Click(css("#to-saved"))
	v.ExpectNo(css(".dropzone"))
	v.look("nothing-saved")
	v.Click(css("#screen .primary"))
	v.Click(css("#sample"))
	v.Click(css("#set-dates"))
	v.ExpectNo(css("#ask-dates"))
	v.Click(css("#save"))
	v.Expect(css("#agree"))
	v.look("save")
	v.submit()

	v.Click(css("#subscribe"))
	address := browsertest.Await[string](v.Tab, `document.querySelector("#subscription")?.value`)
	v.look("subscribe")
	v.Click(css("#done"))
	v.ExpectNo(css("dialog"))

	v.Click(css("#edit-saved"))
	v.Choose(css("#week"), "2")
	v.Expect(css(".scope"))
	v.pick("程序设计基础")
	v.look("editing-saved")
	v.Click(css("#edit"))
	v.Choose(inDialog("date"), "2026-09-19")
	v.Type(inDialog("location"), "机房3")
	v.submit()
	v.Click(css("#save"))
	v.Expect(find("dialog .lines", "程序设计基础"))
	v.look("save-changes")
	v.submit()
	_, calendar := v.fetch(http.MethodGet, address, nil)
	wantFirst(v.t, calendar, "程序设计基础", "2026-09-07 14:00-15:40 教学楼B-205", "2026-09-19 14:00-15:40 机房3")

	v.Click(css("#span-week"))
	for _, state := range []string{"finished", "running", "upcoming"} {
		v.Expect(css(".hours .item." + state))
	}
	v.Expect(find(".item.postponed", "程序设计基础"))
	v.look("week")
	v.Click(css(".item.postponed"))
	v.Expect(find(".details", "机房3"))
	v.look("details")
	v.Click(css("dialog header button"))
	v.ExpectNo(css("dialog"))
	v.Click(css("#span-month"))
	v.Expect(css(".month .item"))
	v.look("month")
	v.Click(css("#span-day"))
	v.Expect(css(".day-list .running"))
	v.look("day")
	v.Type(css("#search"), "机房3")
	v.Expect(css("#next-match"))
	v.look("search")
	v.Click(css("#next-match"))
	v.Expect(find(".day-list .postponed", "程序设计基础"))
}

func pastedTextIsEditedByKeyboard(v visit) {
	const name = `<img src=x onerror=alert(1)>`
	v.Click(css("#paste"))
	v.Type(inDialog("text"), string(readFile(v.t, samples+"群消息.txt")))
	v.look("paste")
	v.submit()
	v.Expect(card("高等数学"))
	press := func(keys string, modifiers ...chromedp.Modifier) {
		v.Do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
	}
	for tabs := 0; !browsertest.Eval[bool](v.Tab, `document.activeElement.matches(".card")`); tabs++ {
		if press(kb.Tab); tabs > 40 {
			v.t.Fatal("Tab never reaches a lesson")
		}
	}
	press(kb.Enter)
	v.Expect(find(".sheet .marked", "高等数学"))
	v.look("text")
	press(kb.ArrowRight+kb.ArrowDown+kb.ArrowDown, kb.ModifierShift)
	press("+")
	v.expectAt("高等数学", 2, 3, 5)
	press("z", kb.ModifierCtrl)
	v.expectAt("高等数学", 2, 3, 4)
	press(kb.Enter)
	v.Type(inDialog("name"), name)
	press(kb.Enter)
	v.ExpectNo(css("dialog"))
	v.Expect(find(".card:focus", name))
	press(kb.Delete)
	v.ExpectNo(card(name))
	v.Expect(css(".card:focus"))

	v.Click(css("#add"))
	v.Type(inDialog("name"), "书法")
	v.Type(inDialog("periods"), "2")
	v.Choose(inDialog("day"), "5")
	v.submit()
	v.expectAt("书法", 5, 2, 2)

	// Two clashes are stepped through: one is accepted, and the other mended.
	for _, day := range []string{"1", "3"} {
		v.Click(css("#add"))
		v.Type(inDialog("name"), "讲座"+day)
		v.Type(inDialog("periods"), "4-5")
		v.Choose(inDialog("day"), day)
		v.submit()
	}
	v.Click(css("#step-through"))
	v.Click(css("#next-doubt"))
	v.Expect(find(".stepping", "讲座3"))
	v.look("clash")
	v.Click(css("#confirm"))
	v.Expect(find(".stepping", "讲座1"))
	v.Click(css("#fix"))
	v.Choose(inDialog("day"), "4")
	v.submit()
	v.ExpectNo(css(".doubt, .doubtful"))

	was := browsertest.Eval[string](v.Tab, `document.querySelector(".day-head").textContent`)
	v.Click(css("#language"))
	v.ExpectNo(find(".day-head", was))

	// A table that is copied from a page is read from its markup, which keeps the merged cell.
	browsertest.Eval[bool](v.Tab, `(() => {
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", "no timetable");
		clipboardData.setData("text/html", "<table><tr><td>节次<td>星期一<td>星期二<td>星期三<tr><td>第1节<td rowspan=2>生物<td>地理<td>历史<tr><td>第2节<td>语文<td>数学</table>");
		return document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
	})()`)
	v.expectAt("生物", 1, 1, 2)
}

func anExamListIsChecked(v visit) {
	v.DropFiles(v.folderOf(map[string]string{"考试安排.csv": "课程,考试时间,地点,座位号\n大学英语,2027-01-14 14:00-16:00,外语楼402,8\n高等数学,2027-01-12 09:00-11:00,教A301,27\n体育,待定,,\n"}))
	v.Click(find(".week li:first-child .event", "27"))
	v.Expect(find(".sheet .marked", "高等数学"))
	v.ExpectNo(css(".board, #ask-dates, #ask-bells"))
	v.look("exams")
	v.Click(css("#step-through"))
	v.Expect(find(".stepping", "体育"))
	v.ExpectNo(css("#fix"))
	if calendar := v.downloadCalendar(); !bytes.Contains(calendar, []byte(":20270112T090000")) {
		v.t.Errorf("the exam is not in\n%s", calendar)
	}
	v.submit()
	v.Click(css("#save"))
	v.submit()
	v.Type(css("#search"), "高等数学")
	v.Click(css("#next-match"))
	v.Expect(find(".item", "高等数学"))
}

func nothingIsLostInHaste(v visit) {
	// Four people's files have one name, and only one can be read.
	v.DropFiles(v.folderOf(map[string]string{"甲/课表.txt": "收到", "一组/乙/课表.txt": "好的", "二组/乙/课表.txt": "好的", "丙/课表.txt": "周一 1-2节 高等数学 1-16周\n周三 3-4节 线性代数 1-16周\n"}))
	v.Expect(card("高等数学"))
	v.Expect(find(".failure", "甲/课表.txt"))
	v.Expect(find(".failure", "乙/课表.txt"))
	v.Expect(css(".failure:nth-child(3)"))
	v.Expect(find("h1", "丙"))

	v.Choose(field("start"), "2026-08-31")
	v.Click(css("#calendar"))
	v.Expect(css(`[name="start"]:focus`))
	v.ExpectNo(css("dialog"))
	v.look("unconfirmed")
	v.Click(css("#set-dates"))
	v.ExpectNo(css("#ask-dates"))

	// The download is asked for while a move is still on its way.
	browsertest.Eval[bool](v.Tab, `addEventListener("click", () => document.querySelector(".card")
		.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", shiftKey: true })), { capture: true, once: true }), true`)
	wantFirst(v.t, v.downloadCalendar(), "高等数学", "2026-09-01 08:00-09:40")
}

func mishapsAreExplained(v visit) {
	const lessons = "周一 1-2节 高等数学 1-16周 教A301\n周三 3-4节 线性代数 1-16周 教B202\n"
	files := v.folderOf(map[string]string{"课表.txt": lessons, "新课表.txt": lessons, "坏文件.pdf": "%PDF-1.7 cut off"})
	v.HoldFiles(filepath.Join(files, "课表.txt"))
	v.Expect(css("body.dropping"))
	v.look("dropping")
	v.DropFiles(filepath.Join(files, "课表.txt"))
	v.Choose(field("start"), "2026-09-07")
	v.Click(css("#set-dates"))
	v.ExpectNo(css("#ask-dates"))

	v.Choose(css("#week"), "2")
	v.Expect(css(".scope"))
	v.pick("线性代数")
	v.Click(css("#delete"))
	v.Expect(find(".card.absent", "线性代数"))
	v.look("cancelled")

	v.Click(css("#save"))
	v.Expect(css("dialog .warnings"))
	v.look("save-warning")
	database := filepath.Join(v.folder, "kebiao.db")
	if err := cmp.Or(os.Remove(database), os.Mkdir(database, 0o700)); err != nil {
		v.t.Fatal(err)
	}
	v.Click(css("#agree"))
	v.Expect(find("dialog .fault", "kebiao.db"))
	v.look("save-refused")
	if err := os.Remove(database); err != nil {
		v.t.Fatal(err)
	}
	v.Click(css("#retry"))
	v.Click(css("#agree"))
	v.Expect(css("#subscribe"))

	v.DropFiles(filepath.Join(files, "新课表.txt"))
	v.Expect(css(".recalled"))
	v.look("recalled")
	v.Click(css("#back"))
	v.DropFiles(filepath.Join(files, "坏文件.pdf"))
	v.Expect(css(".failure"))
	browsertest.Eval[bool](v.Tab, `document.querySelector(".failure summary")?.click(), true`)
	v.look("failure")
	v.Click(css("#clear"))
	v.Expect(css("#agree"))
	v.look("clear")
	v.Click(css("dialog header button"))
	v.Click(css(".failure button"))
	v.ExpectNo(css(".failure"))

	v.Click(css(".tile a"))
	v.pick("高等数学")
	v.Tolerate("ERR_CONNECTION_REFUSED")
	v.stop()
	v.Click(css("#delete"))
	v.Expect(css(".toast.trouble"))
	v.Expect(card("高等数学"))
	v.look("server-gone")
	v.Click(css(".toast button"))
	v.Click(css("#calendar"))
	v.Expect(css("dialog .fault"))
	v.look("server-gone-download")
}

func theTokenIsAskedFor(v visit) {
	v.Tolerate("401")
	v.Type(field("token"), "wrong")
	v.Click(css(".gate button"))
	v.Expect(css(".fault"))
	v.look("token")
	v.Type(field("token"), v.token)
	v.Click(css(".gate button"))
	v.Expect(css(".dropzone"))
	v.reload()
	v.Expect(css(".dropzone"))
}

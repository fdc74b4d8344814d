package export_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/ledongthuc/pdf"

	"kebiao/internal/browsertest"
	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

// A webPage is a timetable open in Chromium.
type webPage struct {
	*browsertest.Tab
	t *testing.T
}

// wednesdayOfWeek3 is in the term of every sample.
const wednesdayOfWeek3 = "2026-09-23T10:00:00+08:00"

func openPage(t *testing.T, b *browsertest.Browser, screen browsertest.Screen, s *schedule.Schedule, now string) webPage {
	t.Helper()
	at, err := time.Parse(time.RFC3339, now)
	if err != nil {
		t.Fatal(err)
	}
	p := webPage{b.NewTab(t, screen), t}
	p.Show(strings.Replace(render(t, s, "html", options()), "<title>", fmt.Sprintf("<script>Date.now = () => %d</script><title>", at.UnixMilli()), 1))
	return p
}

// texts returns the text of the matching elements that are displayed.
func (p webPage) texts(selector string) []string {
	p.t.Helper()
	return browsertest.Eval[[]string](p.Tab, fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent)`, selector))
}

func (p webPage) text(selector string) string {
	p.t.Helper()
	return strings.Join(p.texts(selector), " ")
}

func (p webPage) expectText(selector, want string) {
	p.t.Helper()
	if got := p.text(selector); got != want {
		p.t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

func (p webPage) click(selector string) { p.t.Helper(); p.Do(chromedp.Click(chromedp.CSS(selector))) }

func (p webPage) week() string { return browsertest.Eval[string](p.Tab, `week.value`) }

func (p webPage) chooseWeek(value string) {
	browsertest.Eval[bool](p.Tab, `week.value = "`+value+`", week.dispatchEvent(new Event("change"))`)
}

// expectTidy looks for sideways scrolling, text that leaves its box, and boxes that overlap.
func (p webPage) expectTidy(screen browsertest.Screen) {
	p.t.Helper()
	faults := browsertest.Eval[[]string](p.Tab, fmt.Sprintf(`(() => {
		document.querySelectorAll("details").forEach(d => d.open = true);
		const faults = document.documentElement.scrollWidth > %d ? ["the page scrolls sideways"] : [];
		const boxes = [...document.querySelectorAll("h1, .card, .period, .day h2, .controls button, select, #search, .types span")].filter(e => e.checkVisibility());
		boxes.forEach((e, i) => {
			if (e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 2) faults.push("clipped: " + e.textContent);
			const a = e.getBoundingClientRect();
			for (const other of boxes.slice(0, i)) {
				const b = other.getBoundingClientRect();
				if (a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom) faults.push(e.textContent + " overlaps " + other.textContent);
			}
		});
		document.querySelectorAll("details").forEach(d => d.open = false);
		return faults;
	})()`, screen.Width))
	if len(faults) > 0 {
		p.t.Errorf("week %s: %.60q", p.week(), faults)
	}
}

func TestWebPage(t *testing.T) {
	b := browsertest.Start(t)
	for name, test := range map[string]func(*testing.T, *browsertest.Browser){
		"layout": testLayout, "current week": testCurrentWeek, "weeks": testWeeksFollowTheExpansion, "filter": testFilterAndSearch,
		"pointer and keys": testDetailsByPointerAndKeys, "touch": testPhone, "colours": testColours, "print": testPrint, "text": testPageKeepsText,
	} {
		t.Run(name, func(t *testing.T) { test(t, b) })
	}
}

func testLayout(t *testing.T, b *browsertest.Browser) {
	for _, name := range []string{"crowded", "school", "student"} {
		p := openPage(t, b, browsertest.Desktop, sample(t, name), wednesdayOfWeek3)
		for _, screen := range []browsertest.Screen{browsertest.Desktop, {Width: 720, Height: 1000}, browsertest.Phone} {
			p.Do(chromedp.EmulateViewport(screen.Width, screen.Height))
			for _, week := range []string{"term", "4"} {
				p.chooseWeek(week)
				p.expectTidy(screen)
				p.Screenshot(fmt.Sprint(name, "-", screen.Width, "-", week))
			}
			layout := browsertest.Eval[string](p.Tab, `getComputedStyle(document.querySelector(".board")).display`)
			if (layout == "grid") == (screen == browsertest.Phone) {
				t.Errorf("the board is a %s at %d pixels", layout, screen.Width)
			}
		}
		if fetched := browsertest.Eval[int](p.Tab, `performance.getEntriesByType("resource").length`); fetched > 0 {
			t.Errorf("the page fetched %d files", fetched)
		}
	}
}

func testCurrentWeek(t *testing.T, b *browsertest.Browser) {
	s := sample(t, "student")
	// It is already Monday at the school while it is Sunday in Greenwich.
	p := openPage(t, b, browsertest.Desktop, s, "2026-09-27T16:30:00Z")
	p.expectText(".today h2 small", "9月28日")
	expect(t, p.text(".warning"), "开学日期（9月7日）是估计的", "有 2 处可能读错")
	expect(t, p.text(`[data-date="2026-10-01"] > *`), "法定假日", "!电影赏析")
	p.click("#next")
	expect(t, p.text(`[data-date="2026-10-10"] > *`), "补10月6日（周二）的课", "高等数学")
	expect(t, p.text(".period"), "第5节14:00-14:45")
	p.click("#now")
	p.click("#previous")
	if week := p.week(); week != "3" {
		t.Errorf("the week before this one is %s", week)
	}
	expect(t, p.text(".period"), "第5节14:30-15:15")

	p.click("#now")
	browsertest.Eval[bool](p.Tab, `Date.now = () => Date.parse("2026-12-26T08:00+08:00"), document.dispatchEvent(new Event("visibilitychange"))`)
	p.expectText(".today .card h3", "高等数学期末考试")

	if p = openPage(t, b, browsertest.Desktop, s, "2027-03-01T08:00:00Z"); p.week() != "term" || len(p.texts(".card")) != len(s.Meetings) {
		t.Errorf("after the term, week %s is shown", p.week())
	}
	s.Term.SundayFirst = true
	if p = openPage(t, b, browsertest.Desktop, s, "2026-09-27T08:00:00+08:00"); p.week() != "4" {
		t.Errorf("a Sunday that begins week 4 is in week %s", p.week())
	}
}

// Stepping through the weeks must show every lesson of the expansion, on its date and from its start.
func testWeeksFollowTheExpansion(t *testing.T, b *browsertest.Browser) {
	type shown struct{ Date, Start, Name string }
	p := webPage{b.NewTab(t, browsertest.Desktop), t}
	for seed := range uint64(8) {
		s := scheduletest.Random(t, seed)
		s.Events = nil
		p.Show(render(t, s, "html", options()))
		p.chooseWeek("term")
		p.expectTidy(browsertest.Desktop)
		got := browsertest.Eval[[]shown](p.Tab, `(() => {
			const shown = [];
			while (!next.disabled) {
				next.click();
				for (const card of document.querySelectorAll(".card")) {
					shown.push({Date: card.closest(".day").dataset.date, Start: card.dataset.time.slice(0, 5), Name: card.querySelector("h3").textContent});
				}
			}
			return shown;
		})()`)
		lessons := scheduletest.Lessons(t, s)
		x, _ := s.Expand()
		for _, l := range x.Lessons {
			if want := (shown{l.Date.String(), l.Extent().Start.String(), l.Meeting.Name}); !slices.Contains(got, want) {
				t.Errorf("seed %d: %q is not shown", seed, want)
			}
		}
		for _, card := range got {
			if !slices.ContainsFunc(lessons, func(l scheduletest.Lesson) bool {
				return l.Date.String() == card.Date && l.Name == card.Name && l.Span.Start.String() <= card.Start && card.Start < l.Span.End.String()
			}) {
				t.Errorf("seed %d: %q is shown but not held", seed, card)
			}
		}
	}
}

func testFilterAndSearch(t *testing.T, b *browsertest.Browser) {
	p := openPage(t, b, browsertest.Desktop, sample(t, "crowded"), wednesdayOfWeek3)
	p.click(`input[value="选修"] + span`)
	p.expectText(".card h3", "西方音乐史与名作赏析")
	expect(t, p.text("#status"), "显示 1 项")
	p.chooseWeek("13")
	p.expectText(".card h3", "大学生职业生涯规划 人工智能导论")
	p.click(`input[value=""] + span`)
	p.expectText("#status", "")
	p.Do(chromedp.SendKeys(chromedp.CSS("#search"), "ｂ204"))
	p.expectText(".card h3", "大学物理实验")
	p.Do(chromedp.KeyEvent(strings.Repeat(kb.Backspace, 4) + "宋远 118"))
	p.expectText(".card h3", "大学物理B 大学物理B")
}

const firstCard, secondCard = ".day:nth-of-type(1) .card", ".day:nth-of-type(2) .card"

func (p webPage) hover(selector string) {
	at := browsertest.Eval[[2]float64](p.Tab, fmt.Sprintf(`(r => [r.x + 9, r.y + 9])(document.querySelector(%q).getBoundingClientRect())`, selector))
	p.Do(chromedp.MouseEvent("mouseMoved", at[0], at[1]))
}

func (p webPage) expectDetailsInView() {
	p.t.Helper()
	if !browsertest.Eval[bool](p.Tab, `(r => r.width > 0 && r.left >= 0 && r.top >= 0 && r.right <= innerWidth && r.bottom <= innerHeight + 1)(details.getBoundingClientRect())`) {
		p.t.Error("the details are not inside the window")
	}
}

func testDetailsByPointerAndKeys(t *testing.T, b *browsertest.Browser) {
	p := openPage(t, b, browsertest.Desktop, sample(t, "student"), wednesdayOfWeek3)
	p.expectText("#details", "")
	p.hover(secondCard)
	expect(t, p.text("#details dd"), "周二 08:00-09:40", "南校区 教学楼A-301", "张明、李华", "1-16周", "必修", "考试")
	p.expectDetailsInView()
	p.Screenshot("hover")
	p.hover("h1")
	p.expectText("#details", "")

	p.click(firstCard)
	p.hover(secondCard)
	p.expectText("#details h3", "体育")
	p.click("h1")
	p.expectText("#details", "")

	p.Do(chromedp.Focus(chromedp.CSS("#print")), chromedp.KeyEvent(kb.Tab+kb.Tab))
	p.expectText("#details h3", "C++程序设计")
	p.Do(chromedp.KeyEvent(kb.Tab + kb.Tab + kb.Tab))
	expect(t, p.text("#details"), "电影赏析", "l-8周")
	p.expectDetailsInView()
	p.Do(chromedp.KeyEvent(kb.Escape))
	p.expectText("#details", "")
}

func testPhone(t *testing.T, b *browsertest.Browser) {
	p := openPage(t, b, browsertest.Phone, sample(t, "crowded"), wednesdayOfWeek3)
	p.expectTidy(browsertest.Phone)
	tap := func(selector string) { p.Do(chromedp.Tap(chromedp.CSS(selector))) }
	tap(firstCard)
	p.Do(chromedp.WaitVisible(chromedp.CSS("#details.pinned")))
	expect(t, p.text("#details"), "高等数学A(1)", "第一教学楼A301")
	p.expectDetailsInView()
	p.Screenshot("tap")
	tap("h1")
	p.expectText("#details", "")
	tap("#days .today")
	browsertest.Run(p.Tab, chromedp.Poll[bool](`(top => top >= 40 && top < 80)(document.querySelector(".day.today").getBoundingClientRect().top)`))
}

// contrasts measures text against its background by the WCAG's formula, and the brightness of the page.
const contrasts = `(() => {
	const luminance = colour => colour.match(/[\d.]+/g).slice(0, 3).map(c => c / 255).map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
		.reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0);
	const behind = e => !e ? 1 : getComputedStyle(e).backgroundColor == "rgba(0, 0, 0, 0)" ? behind(e.parentElement) : luminance(getComputedStyle(e).backgroundColor);
	const ratios = [...document.querySelectorAll("h1, h2, h3, p, small, td, th, span, select")].map(e => {
		const [a, b] = [luminance(getComputedStyle(e).color) + 0.05, behind(e) + 0.05];
		return Math.max(a / b, b / a);
	});
	return {Least: Math.min(...ratios), Page: behind(document.body)};
})()`

func testColours(t *testing.T, b *browsertest.Browser) {
	p := openPage(t, b, browsertest.Desktop, sample(t, "crowded"), wednesdayOfWeek3)
	p.chooseWeek("term")
	for _, c := range []struct {
		medium           string
		prefersDark, dim bool
	}{{"screen", false, false}, {"screen", true, true}, {"print", true, false}} {
		p.Emulate(c.medium, c.prefersDark)
		p.Screenshot(fmt.Sprint(c.medium, "-dark-", c.prefersDark))
		if got := browsertest.Eval[struct{ Least, Page float64 }](p.Tab, contrasts); got.Least < 4.5 || (got.Page < 0.1) != c.dim {
			t.Errorf("%+v: %+v", c, got)
		}
		counts := browsertest.Eval[[3]int](p.Tab, `[c => c.firstChild.textContent, c => getComputedStyle(c).backgroundColor,
			c => c.firstChild.textContent + getComputedStyle(c).backgroundColor].map(key => new Set([...document.querySelectorAll(".card")].map(key)).size)`)
		if counts[0] != counts[1] || counts[0] != counts[2] {
			t.Errorf("%+v: courses, colours and pairs of them number %v", c, counts)
		}
	}
}

func testPrint(t *testing.T, b *browsertest.Browser) {
	s := sample(t, "crowded")
	s.Unscheduled = nil
	for _, screen := range []browsertest.Screen{browsertest.Desktop, browsertest.Phone} {
		p := openPage(t, b, screen, s, wednesdayOfWeek3)
		p.chooseWeek("term")
		printed := browsertest.Run(p.Tab, chromedp.PrintToPDF(chromedp.PDFPreferCSSPageSize()))
		file, err := pdf.NewReader(bytes.NewReader(printed), int64(len(printed)))
		if err != nil {
			t.Fatal(err)
		}
		if n := file.NumPage(); n != 1 {
			t.Errorf("from %d pixels, the grid takes %d pages", screen.Width, n)
		}
		p.expectTidy(screen)
		p.Emulate("print", false)
		p.expectText("button, select", "")
		expect(t, p.text(".period"), "第12节")
	}
}

func testPageKeepsText(t *testing.T, b *browsertest.Browser) {
	texts := append(scheduletest.HostileTexts(), `"><img src=x onerror=console.error(1)>`, "</template></script></style><!--", "' onfocus='console.error(1)", strings.Repeat("W", 200))
	all := strings.Join(texts, " ")
	s := withText(t, all)
	s.Meetings = nil
	for i, text := range texts {
		s.Meetings = append(s.Meetings, schedule.Meeting{Course: schedule.Course{Name: text}, Day: schedule.Monday, Slot: schedule.Slot{Periods: []int{i + 1}},
			Teacher: text, Location: text, Note: text})
	}
	s.Meetings[0].Slot = schedule.Slot{PeriodName: `早"><b>`}
	s.Events = []schedule.Event{{Title: all, Date: schedule.NewDate(2026, 9, 22)}}
	for _, screen := range []browsertest.Screen{browsertest.Desktop, browsertest.Phone} {
		p := openPage(t, b, screen, s, wednesdayOfWeek3)
		p.expectTidy(screen)
		p.expectText("h1", all+" 课程表")
		p.expectText(".day h2 em", all)
		got := browsertest.Eval[[]string](p.Tab, `[...document.querySelectorAll(".card")].map(card => (card.click(), details.querySelector("h3").textContent))`)
		if !slices.Equal(got, texts) || !slices.Equal(p.texts(".card h3"), texts) {
			t.Errorf("the details name %q", got)
		}
		// One script is the page's own, and the other sets the clock.
		if n := browsertest.Eval[int](p.Tab, `document.querySelectorAll("script, img, [onfocus]").length`); n != 2 {
			t.Errorf("%d elements could run code", n)
		}
	}
}

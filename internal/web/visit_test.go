package web

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"

	"kebiao/internal/browsertest"
	"kebiao/internal/format/ics"
)

// A visit is a user at the page.
type visit struct {
	*browsertest.Tab
	*site
	name string
}

var find = browsertest.Find

func css(selector string) browsertest.Element { return find(selector, "") }

func card(name string) browsertest.Element { return find(".card", name) }

func field(name string) browsertest.Element { return css(fmt.Sprintf(`[name="%s"]`, name)) }

// inDialog picks a form's field in the open dialog.
func inDialog(name string) browsertest.Element { return css(fmt.Sprintf(`dialog [name="%s"]`, name)) }

// look checks what must hold of every state, and saves it in both colour schemes if screenshots are wanted.
func (v visit) look(state string) {
	v.t.Helper()
	faults := browsertest.Eval[[]string](v.Tab, `[
		document.documentElement.scrollWidth > document.documentElement.clientWidth && "the page scrolls sideways",
		...[...document.querySelectorAll("dialog")].map((d) => d.scrollWidth > d.clientWidth && "the dialog scrolls sideways"),
		...[...document.querySelectorAll(".card > :not(.stretch)")]
			.map((e) => e.getBoundingClientRect().bottom > Math.max(e.parentElement.getBoundingClientRect().bottom, 0) && "out of its card: " + e.textContent),
		/undefined|NaN|\[object|%[sd]/.exec(document.body.innerText)?.[0],
		...[...document.querySelectorAll("button, a, input:not([hidden]), select, textarea")]
			.filter((e) => !(e.ariaLabel || e.title || e.labels?.length || e.matches("a, button") && e.innerText.trim()))
			.map((e) => "no label: " + e.outerHTML),
	].filter(Boolean)`)
	for _, fault := range faults {
		v.t.Errorf("%s: %s", state, fault)
	}
	if browsertest.WantsScreenshots() {
		v.Emulate("screen", true)
		v.ScreenshotWindow(v.name + "-dark-" + state)
		v.Emulate("screen", false)
		v.ScreenshotWindow(v.name + "-light-" + state)
	}
}

func (v visit) reload() {
	v.t.Helper()
	v.Do(chromedp.Reload())
}

func (v visit) submit() {
	v.t.Helper()
	v.Click(css("dialog .primary"))
	v.ExpectNo(css("dialog"))
}

// slot returns the middle of a cell of the board. Monday and the first row are 1.
func (v visit) slot(day, row int) browsertest.Point {
	v.t.Helper()
	head := func(class string, n int) browsertest.Point {
		return v.Centre(browsertest.Element(fmt.Sprintf(`document.querySelectorAll(".board .%s")[%d]`, class, n-1)))
	}
	return browsertest.Point{X: head("day-head", day).X, Y: head("row-head", row).Y}
}

// pick selects a card, as a finger must before it can drag.
func (v visit) pick(name string) {
	v.t.Helper()
	v.Click(card(name))
	v.Expect(find(".card.selected", name))
}

// showRows scrolls two rows of the board to the upper middle of the window, clear of the bars that float over it.
func (v visit) showRows(a, b int) {
	v.t.Helper()
	browsertest.Eval[bool](v.Tab, fmt.Sprintf(`scrollBy(0, %f - 0.42 * innerHeight), true`, (v.slot(1, a).Y+v.slot(1, b).Y)/2))
}

func (v visit) drag(fromDay, fromRow, toDay, toRow int) {
	v.t.Helper()
	v.showRows(fromRow, toRow)
	v.Drag(v.slot(fromDay, fromRow), v.slot(toDay, toRow))
}

// expectAt waits for a card to take some rows of a day.
func (v visit) expectAt(name string, day, first, last int) {
	v.t.Helper()
	v.Expect(find(fmt.Sprintf(`.stack[style*="grid-area: %d / %d / %d"] .card`, first+1, day+1, last+2), name))
}

// folderOf makes a folder with these files.
func (v visit) folderOf(files map[string]string) string {
	v.t.Helper()
	content, folder := fstest.MapFS{}, v.t.TempDir()
	for name, text := range files {
		content[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(folder, content); err != nil {
		v.t.Fatal(err)
	}
	return folder
}

func (v visit) downloadCalendar() []byte {
	v.t.Helper()
	name, calendar := v.Download(css("#calendar"))
	if filepath.Ext(name) != ".ics" {
		v.t.Errorf("the calendar is called %s", name)
	}
	v.Expect(css("dialog .file-name"))
	return calendar
}

// lessonsIn lists a course's lessons in a calendar, as date, time and room.
func lessonsIn(t *testing.T, calendar []byte, course string) (lessons []string) {
	t.Helper()
	read, err := ics.Read(calendar)
	if err == nil {
		err = read[0].Settle()
	}
	if err != nil {
		t.Fatal(err)
	}
	x, err := read[0].Expand()
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range x.Lessons {
		if l.Meeting.Name == course {
			lessons = append(lessons, strings.TrimSpace(fmt.Sprint(l.Date, " ", l.Extent(), " ", l.Location)))
		}
	}
	return lessons
}

func wantFirst(t *testing.T, calendar []byte, course string, want ...string) {
	t.Helper()
	if got := lessonsIn(t, calendar, course); len(got) < len(want) || !slices.Equal(got[:len(want)], want) {
		t.Errorf("%s is at %q, want it to begin %q", course, got, want)
	}
}

func unpacked(t *testing.T, file *zip.File) []byte {
	t.Helper()
	var content bytes.Buffer
	r, err := file.Open()
	if err == nil {
		_, err = content.ReadFrom(r)
	}
	if err != nil {
		t.Fatal(err)
	}
	return content.Bytes()
}

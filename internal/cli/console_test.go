package cli

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mattn/go-runewidth"
	"github.com/xuri/excelize/v2"

	"kebiao/ingest"
	"kebiao/internal/home"
	"kebiao/internal/message"
	"kebiao/schedule"
)

const oneLesson = `{"schedule": {"courses": [{"name": "语文", "day": "周一", "period": "1节"}]}}`

// testConsole returns a console in a new folder that holds the files, and all that it prints.
func testConsole(t *testing.T, typed string, files ...string) (*console, *bytes.Buffer) {
	t.Helper()
	settings, printed := t.TempDir(), &bytes.Buffer{}
	t.Chdir(t.TempDir())
	for _, name := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(oneLesson), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return &console{stdin: bufio.NewReader(strings.NewReader(typed)), stdout: printed, stderr: printed,
		home: home.Find(func(string) string { return settings }), now: time.Date(2026, 9, 1, 10, 0, 0, 0, time.UTC)}, printed
}

func TestAShortcutFromExplorer(t *testing.T) {
	for _, test := range []struct{ args, typed, says string }{
		{"--to ics 下载/课表.json", "\n\n\n", "课表.ics"}, {"convert gone.pdf", "", "no such file"},
	} {
		c, printed := testConsole(t, test.typed+"kx", "下载/课表.json")
		c.fromExplorer, c.interactive, c.width = true, true, usualWidth
		c.run("", strings.Fields(test.args))
		if text := printed.String(); !strings.Contains(text, test.says) || !strings.HasSuffix(text, "close this window.\n") {
			t.Errorf("%q prints\n%s", test.args, text)
		}
		if left, _ := c.stdin.ReadString(0); left != "x" {
			t.Errorf("%q leaves %q unread, so it did not wait for one key", test.args, left)
		}
		if test.typed != "" && !exists("下载/课表.ics") {
			t.Error("the calendar is not beside the input")
		}
	}
}

func TestAFolderDroppedOnAShortcutIsAskedAboutAndGetsAFolderBesideIt(t *testing.T) {
	c, printed := testConsole(t, "ics\n2026/8/31\n16\n\nk", "下载/全班/甲.json", "下载/全班/乙.json")
	c.fromExplorer, c.interactive, c.width = true, true, usualWidth
	c.run("", []string{"convert", filepath.FromSlash("下载/全班")})
	for _, name := range []string{"甲", "乙"} {
		if calendar, err := os.ReadFile("下载/全班-转换结果/" + name + ".ics"); !bytes.Contains(calendar, []byte(":20260831T080000")) {
			t.Errorf("%s does not begin on the typed day: %v\n%s", name, err, printed)
		}
	}
}

func TestManyNoticesDoNotHideAnEstimate(t *testing.T) {
	c, printed := testConsole(t, "", "b.json", "c.json", "d.json")
	var items []string
	for i := range maxNotices + 2 {
		items = append(items, fmt.Sprintf(`{"kind": "assumption", "code": "code-%d"}`, i))
	}
	noisy := strings.Replace(oneLesson, `"courses"`, `"term": {"start": "2026-09-07"}, "review": [`+strings.Join(items, ",")+`], "courses"`, 1)
	if err := os.WriteFile("a.json", []byte(noisy), 0o666); err != nil {
		t.Fatal(err)
	}
	c.run("", []string{"a.json", "b.json", "c.json", "d.json"})
	for _, want := range []string{"kebiao: b.json and 2 others: the first day of term", "kebiao: a.json: something was assumed (code-0)", "and 2 more"} {
		if !strings.Contains(printed.String(), want) {
			t.Errorf("%q is not in\n%s", want, printed)
		}
	}
}

func TestAHugeFileIsRefused(t *testing.T) {
	c, printed := testConsole(t, "", "huge.pdf")
	if err := os.Truncate("huge.pdf", ingest.MaxFileBytes+1); err != nil {
		t.Fatal(err)
	}
	if status := c.run("", []string{"huge.pdf"}); status != statusFailed || !strings.Contains(printed.String(), "huge.pdf: the file is too large") {
		t.Errorf("status %d: %s", status, printed)
	}
}

func TestAWorkbookWithAPasswordIsRefused(t *testing.T) {
	c, printed := testConsole(t, "")
	if err := excelize.NewFile().SaveAs("locked.xlsx", excelize.Options{Password: "invented"}); err != nil {
		t.Fatal(err)
	}
	status := c.run("", []string{"locked.xlsx", "-o", "out/"})
	if status != statusFailed || exists("out") || !strings.Contains(printed.String(), "locked.xlsx: the file is protected by a password") {
		t.Errorf("status %d: %s", status, printed)
	}
}

func TestTheWeekFitsTheTerminal(t *testing.T) {
	s := &schedule.Schedule{Term: schedule.Term{Start: schedule.NewDate(2026, 9, 7)}}
	for i := range 35 {
		s.Meetings = append(s.Meetings, schedule.Meeting{Day: schedule.Weekday(i%7 + 1), Slot: schedule.Slot{Periods: []int{1, 2}},
			Course:   schedule.Course{Name: fmt.Sprint(" 很长的\x1b[2J\r\n课程\u202e名称 😀 with Latin words ", i)},
			Location: "东校区\t第三教学楼\u009b301", Weeks: schedule.Weeks{From: 3, Parity: schedule.Odd}})
	}
	s.Meetings[0].Slot = schedule.Slot{PeriodName: "很长的\a早读名称"}
	if err := s.Settle(); err != nil {
		t.Fatal(err)
	}
	for width := 24; width < 200; width += 7 {
		c := &console{width: width, language: message.Language(width % 2)}
		lines := c.weekTable(s)
		if !strings.Contains(strings.Join(lines, ""), "很长") {
			t.Fatalf("at width %d no lesson shows", width)
		}
		for _, line := range lines {
			shown := runewidth.StringWidth(line)
			if shown >= width || lines[0][0] == '+' && shown != len(lines[0]) || strings.ContainsAny(line, "\x1b\r\n\t\a\u009b\u202e") {
				t.Fatalf("at width %d: %q", width, line)
			}
		}
	}
}

func TestWrappingKeepsPathsAndPunctuationWhole(t *testing.T) {
	got := wrapWords("a.pdf：请核对这一处，再修改 /很长的文件夹/学期文件.yaml 即可。", 12)
	if want := []string{"a.pdf：请核", "对这一处，再", "修改", "/很长的文件夹/学期文件.yaml", "即可。"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

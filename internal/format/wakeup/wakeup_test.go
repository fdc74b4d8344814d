package wakeup_test

import (
	"errors"
	"strings"
	"testing"

	"kebiao/internal/format/wakeup"
	"kebiao/internal/message"
	"kebiao/internal/scheduletest"
	"kebiao/internal/testenv"
	"kebiao/schedule"
)

const (
	heading = "课程名称,星期,开始节数,结束节数,老师,地点,周数\n"
	backup  = `{"courseLen":45,"id":2,"name":"默认"}
[{"node":1,"startTime":"08:00","endTime":"08:45"},{"node":2,"startTime":"08:55","endTime":"09:40"},{"node":3,"startTime":"00:00","endTime":"00:45"}]
{"tableName":"我的课程表","startDate":"2026-9-6","sundayFirst":true,"maxWeek":20,"nodes":3}
[{"id":0,"courseName":"数学"},{"id":7,"courseName":"网课"}]
[{"id":0,"day":7,"startNode":1,"step":2,"startWeek":2,"endWeek":7,"type":1,"room":"A101","teacher":null}]
`
)

func outline(t *testing.T, read func([]byte) (*schedule.Schedule, error), text string) string {
	t.Helper()
	s, err := read([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return scheduletest.Outline(s)
}

func TestSamples(t *testing.T) {
	for name, c := range map[string]struct {
		detect func([]byte) bool
		read   func([]byte) (*schedule.Schedule, error)
		want   string
	}{
		"csv": {wakeup.IsCSV, wakeup.ReadCSV,
			"高等数学 周三 1-2节 1-8周 A101 教师01 / 大学物理 周五 3-4节 1,3,5,7,10,12,14,16周 B203 教师02 / 形势与政策 周日 1-2节 3,9,12周"},
		"wakeup_schedule": {wakeup.IsBackup, wakeup.ReadBackup,
			"2026-09-07 / 高等数学 周三 1-2节 08:00-09:40 1-8周 A101 教师01 / 大学物理 周五 3-4节 10:00-11:40 1,3,5,7,10,12,14,16周 B203 教师02"},
	} {
		text := strings.TrimPrefix(string(testenv.Shared(t, "formats/samples/wakeup-example."+name)), "\uFEFF")
		if got := outline(t, c.read, text); got != c.want || !c.detect([]byte(text)) {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestBackups(t *testing.T) {
	const lesson = "2026-09-07 / 数学 周日 1-2节 08:00-09:40 3-7周(单) A101 / 网课"
	for _, c := range []struct{ old, replacement, want string }{
		{"", "", lesson},
		{",", ",\r\n  ", lesson},
		{`"2026-9-6"`, `"2026-09-07"`, lesson},
		{`"type":1`, `"type":0,"ownTime":true,"startTime":"8:10","endTime":"09:00"`, "2026-09-07 / 数学 周日 1-2节 08:10-09:00 2-7周 A101 / 网课"},
		{`"type":1`, `"type":1,"ownTime":true,"startTime":"稍后"`, lesson + " / unread-text"},
		{`"startNode":1`, `"startNode":2`, "2026-09-07 / 数学 周日 2-3节 3-7周(单) A101 / 网课"},
		{`"day":7`, `"day":8`, "2026-09-07 / 数学 3-7周(单) / 网课 / unplaced-text"},
		{`"step":2`, `"step":2000000000`, "2026-09-07 / 数学 3-7周(单) / 网课 / unplaced-text"},
		{`"endWeek":7`, `"endWeek":2000000000`, "2026-09-07 / 数学 周日 1-2节 08:00-09:40 3-59周(单) A101 / 网课 / unsure-weeks"},
		{`{"id":0,"courseName":"数学"},`, "", strings.Replace(lesson, "数学", "未命名课程", 1) + " / no-name"},
	} {
		if got := outline(t, wakeup.ReadBackup, strings.ReplaceAll(backup, c.old, c.replacement)); got != c.want {
			t.Errorf("with %s:\n got %s\nwant %s", c.replacement, got, c.want)
		}
	}
}

func TestCSVRows(t *testing.T) {
	for text, want := range map[string]string{
		heading + "数学,一,1,2,无,无,1月8日、10-12双\n\n,,,,,,\n":                  "数学 周一 1-2节 1-8,10,12周",
		heading + "数学,1,1,2,张明,A1,1-3,5\n":                                "数学 周一 1-2节 1-3,5周 A1 张明",
		heading + "数学,1,1,2,张明,A1,1-3,带书\n":                               "数学 周一 1-2节 1-3周 A1 张明 / unread-text",
		heading + "数学,1,1,2,张明,A1,1-3\n数学,1,1,2,张明,A1,待定\n英语,2\n":         "数学 周一 1-2节 1-3周 A1 张明 / 数学 / 英语 / unplaced-text",
		heading + "数学,1,4,3,张明,A1,1-3\n":                                  "数学 1-3周 / unplaced-text",
		strings.ReplaceAll(heading+"'=1,1,1,1,'t Hooft,A1,2\n", ",", ";"): "=1 周一 1节 2周 A1 't Hooft",
	} {
		if got := outline(t, wakeup.ReadCSV, text); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
	if wakeup.IsCSV([]byte(strings.Replace(heading, "老师,地点", "地点,老师", 1))) {
		t.Error("other columns were taken for the app's")
	}
}

func TestDamagedFiles(t *testing.T) {
	cutOff, _, _ := strings.Cut(backup, `[{"id"`)
	for _, c := range []struct {
		read func([]byte) (*schedule.Schedule, error)
		text string
		want *message.Phrase
	}{
		{wakeup.ReadBackup, cutOff, message.AppCutOff.With()},
		{wakeup.ReadBackup, backup[:len(backup)-20], message.AppBadJSON.With(5)},
		{wakeup.ReadBackup, backup + backup, message.AppExtraText.With(5)},
		{wakeup.ReadBackup, strings.Replace(backup, "20,", `"many",`, 1), message.AppBadValue.With(3, "maxWeek")},
		{wakeup.ReadBackup, strings.Replace(backup, "9-6", "19-6", 1), message.AppBadStart.With("2026-19-6")},
		{wakeup.ReadCSV, heading + "\"数学,1,1,2,无,无,1\n英语,2,1,2,无,无,1\n", message.AppBadQuote.With(2)},
	} {
		if _, err := c.read([]byte(c.text)); !errors.Is(err, c.want) || err.Error() != c.want.Error() {
			t.Errorf("got %v, want %v", err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(backup))
	f.Add([]byte(heading + "数学,1,1,2,张明,A1,1-7单、10\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, read := range []func([]byte) (*schedule.Schedule, error){wakeup.ReadBackup, wakeup.ReadCSV} {
			if s, err := read(data); err == nil {
				scheduletest.CheckSound(t, s)
			}
		}
	})
}

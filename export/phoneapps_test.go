package export_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"kebiao/export"
	"kebiao/internal/format/shiguang"
	"kebiao/internal/format/wakeup"
	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

var phoneReaders = map[string]func([]byte) (*schedule.Schedule, error){"wakeup": wakeup.ReadBackup, "csv": wakeup.ReadCSV, "shiguang": shiguang.Read}

// throughPhoneApp writes s and reads it back. The weeks already leave the holidays out.
func throughPhoneApp(t *testing.T, s *schedule.Schedule, format string) *schedule.Schedule {
	t.Helper()
	back, err := phoneReaders[format]([]byte(strings.TrimPrefix(render(t, s, format, options()), "\uFEFF")))
	if err != nil {
		t.Fatal(err)
	}
	if len(back.Review) > 0 {
		t.Errorf("%s reads back with %v", format, back.Review)
	}
	back.Term.Holidays = schedule.NoHolidays
	if format == "csv" {
		settings := throughPhoneApp(t, s, "wakeup")
		back.Term, back.Bells = settings.Term, settings.Bells
	}
	return back
}

func appNotes(t *testing.T, s *schedule.Schedule, name string) string {
	t.Helper()
	render(t, s, name, options())
	format, _ := export.Lookup(name)
	var b strings.Builder
	for _, note := range format.Notes(s, options()) {
		fmt.Fprintf(&b, "loss=%t %s\n", note.Loss, note.English)
		if note.Chinese == "" {
			t.Errorf("%q has no Chinese", note.English)
		}
	}
	return b.String()
}

// withoutCampus lists lessons as any app can hold them: by the clock, in a room that may name its campus.
func withoutCampus(t *testing.T, s *schedule.Schedule, keepTimes bool) []scheduletest.Lesson {
	t.Helper()
	return scheduletest.Edited(scheduletest.Lessons(t, s), func(l *scheduletest.Lesson) {
		l.Periods, l.Location = "", strings.TrimSpace(strings.TrimPrefix(l.Location, "南校区"))
		if !keepTimes {
			l.Span = schedule.Span{}
		}
	})
}

func TestPhoneAppsKeepTheLessons(t *testing.T) {
	for format := range phoneReaders {
		for seed := range uint64(80) {
			plain := scheduletest.Weekly(t, seed)
			if diff := scheduletest.Diff(scheduletest.Lessons(t, throughPhoneApp(t, plain, format)), scheduletest.Lessons(t, plain)); diff != "" {
				t.Fatalf("%s, weekly seed %d:\n%s", format, seed, diff)
			}
			s := scheduletest.Random(t, seed)
			keepTimes := !strings.Contains(appNotes(t, s, format), "a wrong time")
			if diff := scheduletest.Diff(withoutCampus(t, throughPhoneApp(t, s, format), keepTimes), withoutCampus(t, s, keepTimes)); diff != "" {
				t.Fatalf("%s, seed %d:\n%s", format, seed, diff)
			}
		}
	}
}

func TestPhoneAppsKeepHostileText(t *testing.T) {
	for format := range phoneReaders {
		for _, text := range scheduletest.HostileTexts() {
			s := scheduletest.Weekly(t, 1)
			s.Meta.Owner, s.Meetings[0].Name, s.Meetings[1].Teacher, s.Meetings[2].Location = text, text, text, text
			if diff := scheduletest.Diff(scheduletest.Lessons(t, throughPhoneApp(t, s, format)), scheduletest.Lessons(t, s)); diff != "" {
				t.Errorf("%s, %q:\n%s", format, text, diff)
			}
		}
	}
}

func TestWakeUpBackupObeysTheApp(t *testing.T) {
	for seed := range uint64(80) {
		lines := strings.Split(render(t, scheduletest.Random(t, seed), "wakeup", options()), "\n")
		if len(lines) != 5 || !strings.HasPrefix(lines[0], "{") {
			t.Fatalf("seed %d: %d lines", seed, len(lines))
		}
		type key struct{ ID, Day, StartNode, StartWeek, Type int }
		var file struct {
			Nodes    []struct{ Node int }
			Table    struct{ Nodes, MaxWeek int }
			Courses  []struct{ Color string }
			Meetings []struct {
				key
				Step, EndWeek int
			}
		}
		if err := json.Unmarshal(fmt.Appendf(nil, `{"Nodes":%s,"Table":%s,"Courses":%s,"Meetings":%s}`, lines[1], lines[2], lines[3], lines[4]), &file); err != nil {
			t.Fatal(err)
		}
		if len(file.Nodes) != 60 || file.Nodes[59].Node != 60 {
			t.Errorf("seed %d: periods %v", seed, file.Nodes)
		}
		seen := map[key]bool{}
		for _, m := range file.Meetings {
			if seen[m.key] || len(file.Courses[m.ID].Color) != len("#aarrggbb") || m.StartNode < 1 || m.StartNode+m.Step-1 > file.Table.Nodes || m.EndWeek > file.Table.MaxWeek {
				t.Errorf("seed %d: bad meeting %+v", seed, m)
			}
			seen[m.key] = true
		}
	}
}

func TestWakeUpCSVObeysTheApp(t *testing.T) {
	weeks := regexp.MustCompile(`^(\d+(-\d+[单双]?)?(、|$))+$`)
	for seed, text := range slices.Repeat(append(scheduletest.HostileTexts(), " =1", "\t=1", "＝1"), 3) {
		s := scheduletest.Random(t, uint64(seed))
		s.Meetings[0].Name, s.Meetings[0].Teacher, s.Meetings[1].Location = text, text, text
		records, err := csv.NewReader(strings.NewReader(render(t, s, "csv", options()))).ReadAll()
		if err != nil || strings.Join(records[0], ",") != "\uFEFF课程名称,星期,开始节数,结束节数,老师,地点,周数" {
			t.Fatalf("seed %d: %q, %v", seed, records, err)
		}
		for _, record := range records[1:] {
			unsafe := func(field string) bool {
				return field == "" || strings.IndexAny(strings.TrimSpace(field), "=+-@＝") == 0
			}
			if !weeks.MatchString(record[6]) || slices.ContainsFunc(record, unsafe) {
				t.Errorf("seed %d: bad row %q", seed, record)
			}
		}
	}
}

func TestShiguangObeysTheApp(t *testing.T) {
	for seed := range uint64(80) {
		var file struct {
			TimeSlots []struct {
				Number             int
				StartTime, EndTime string
			}
		}
		if err := json.Unmarshal([]byte(render(t, scheduletest.Random(t, seed), "shiguang", options())), &file); err != nil || len(file.TimeSlots) == 0 {
			t.Fatalf("seed %d: %v", seed, err)
		}
		previous := ""
		for i, slot := range file.TimeSlots {
			if slot.Number != i+1 || len(slot.StartTime) != 5 || slot.StartTime < previous || slot.EndTime <= slot.StartTime {
				t.Errorf("seed %d: bad slots %v", seed, file.TimeSlots)
			}
			previous = slot.EndTime
		}
	}
	s := scheduletest.Weekly(t, 0)
	s.Meetings[0].Note, s.Meetings[0].Credits = "带计算器", 2
	expect(t, render(t, s, "shiguang", options()), "!ustom", "!remark", "!credit", "!combo", "!alias", `!"id"`)
}

func TestDaysOffBecomeWeeks(t *testing.T) {
	s := parse(t, `"courses":[{"name":"甲","day":"周二","period":"3-6节","weeks":"1-8周"},{"name":"乙","day":"周三","period":"1节","weeks":"1,3,7,9,11,12周","teacher":"张明"}]`)
	s.Term.Calendar = map[schedule.Date]schedule.Date{schedule.NewDate(2026, 10, 10): schedule.NewDate(2026, 10, 6)}
	expect(t, render(t, s, "csv", options()), "甲,2,3,4,无,无,1-4、6-8\r\n甲,2,5,6,无,无,1-4、6-8\r\n乙,3,1,1,张明,无,1、3、7-11单、12\r\n甲,6,3,4,无,无,5\r\n")
}

func TestPhoneAppsSayWhatTheyLose(t *testing.T) {
	plain := scheduletest.Weekly(t, 0)
	if notes := appNotes(t, plain, "wakeup") + appNotes(t, plain, "shiguang"); notes != "" {
		t.Errorf("a plain timetable has notes:\n%s", notes)
	}
	s := parse(t, `"time_layout":{"periods":[{"start":"08:00","end":"08:45"},{"start":"08:55","end":"09:40"}]},"courses":[
		{"name":"=语文","day":"周一","period":"早读","note":"背诵"},
		{"name":"实验","day":"周日","period":"1节","weeks":"1-4周","topics":[{"week":2,"title":"单摆"}]},
		{"name":"讲座","day":"周四","start":"08:20","end":"09:20"},
		{"name":"远期","day":"周一","period":"1节","dates":["2029-09-03"]}],
		"unscheduled":[{"name":"军训"}],"events":[{"title":"期末考试","date":"2026-12-01"}]`)
	s.Term.SundayFirst, s.Term.Origin.Start = true, schedule.FromEstimate
	for format := range phoneReaders {
		expect(t, appNotes(t, s, format), "loss=true exams and other single events are left out: 期末考试", "period are left out: 军训",
			"topics of these courses are left out: 实验", "and are left out: 远期", "the numbers differ", "counts from 2026-08-31", "Sunday's lessons", "again with --start")
	}
	expect(t, appNotes(t, s, "wakeup"), "WakeUp ignore: 讲座", "!remarks")
	expect(t, appNotes(t, s, "shiguang"), "reject the file: 讲座", "remarks on these courses are left out: =语文")
	expect(t, appNotes(t, s, "csv"), "Monday to 2026-08-31", "2=08:00-08:45", "wrong time for them: 讲座", "before it: =语文")
}

func TestLessonsByTheClockGetPeriods(t *testing.T) {
	s := parse(t, `"courses":[{"name":"甲","day":"周一","start":"09:00","end":"09:50","weeks":"1周"},
		{"name":"乙","day":"周二","start":"09:00","end":"10:20","weeks":"1周"},{"name":"丙","day":"周三","start":"13:00","end":"15:00","weeks":"1周"}]`)
	expect(t, render(t, s, "csv", options()), "甲,1,1,1,", "乙,2,1,2,", "丙,3,3,3,")
	expect(t, appNotes(t, s, "csv"), "1=09:00-09:50, 2=09:50-10:20, 3=13:00-15:00", "!wrong time", "!numbers differ")
}

func TestPhoneAppsSayThatACommonCampusIsLeftOut(t *testing.T) {
	s := scheduletest.Weekly(t, 0)
	for i := range s.Meetings {
		s.Meetings[i].Campus = "南湖校区"
	}
	if notes := appNotes(t, s, "wakeup"); !strings.Contains(notes, "南湖校区") {
		t.Errorf("the notes are %q", notes)
	}
}

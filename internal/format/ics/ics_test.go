package ics_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"kebiao/internal/format/ics"
	"kebiao/internal/message"
	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

func readAll(t *testing.T, text string) []*schedule.Schedule {
	t.Helper()
	schedules, err := ics.Read([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range schedules {
		if s.Term.Start == 0 {
			s.Term.Start = schedule.NewDate(2026, 9, 7)
		}
		if err := s.Settle(); err != nil {
			t.Fatal(err)
		}
	}
	return schedules
}

// calendarOf takes events whose lines are parted by " ¦ ".
func calendarOf(events ...string) string {
	text := "BEGIN:VCALENDAR\r\n"
	for _, e := range events {
		text += "BEGIN:VEVENT\r\n" + strings.ReplaceAll(e, " ¦ ", "\r\n") + "\r\nEND:VEVENT\r\n"
	}
	return text + "END:VCALENDAR\r\n"
}

const (
	monday = "UID:1 ¦ SUMMARY:数学 ¦ DTSTART;TZID=Asia/Shanghai:20260907T080000 ¦ DTEND;TZID=Asia/Shanghai:20260907T094000"
	weekly = monday + " ¦ RRULE:FREQ=WEEKLY;COUNT=6"
	maths  = "2026-09-07 / 数学 周一 08:00-09:40 "
)

var cases = []struct {
	name   string
	events []string
	want   string
}{
	{"dates stand on statutory holidays", []string{weekly}, maths + "1-6周 / week-numbers"},
	{"periods, room and teacher on three lines", []string{weekly + ` ¦ LOCATION:A101 张明 ¦ DESCRIPTION:第1 - 2节\nA101\n张明`},
		"2026-09-07 / 数学 周一 1-2节 08:00-09:40 1-6周 A101 张明 / week-numbers"},
	{"labels on one line, and weeks that fix the start", []string{weekly + ` ¦ DESCRIPTION:任课教师: 张明\; 教室：A101，周次：3-8 | 带计算器`},
		"2026-08-24 / 数学 周一 08:00-09:40 3-8周 A101 张明 带计算器"},
	{"weeks that allow two starts", []string{weekly + ` ¦ DESCRIPTION:3-9周 星期一 第1-2节`}, "2026-08-24 / 数学 周一 1-2节 08:00-09:40 3-8周 / week-numbers"},
	{"an entry that marks a week", []string{weekly, "SUMMARY:第2周 ¦ DTSTART;VALUE=DATE:20260907"}, "2026-08-31 / 数学 周一 08:00-09:40 2-7周 / 2026-09-07 第2周"},
	{"the room in the title", []string{strings.Replace(weekly, "数学", "数学@A101", 1)}, maths + "1-6周 A101 / week-numbers"},
	{"one UID for single lessons with topics", []string{monday + " ¦ DESCRIPTION:极限", strings.ReplaceAll(monday, "0907", "0921") + " ¦ SEQUENCE:1 ¦ DESCRIPTION:导数"},
		maths + "1,3周 1=极限 3=导数 / week-numbers"},
	{"a later revision", []string{weekly + " ¦ SEQUENCE:2 ¦ LOCATION:B2", weekly + " ¦ LOCATION:A1"}, maths + "1-6周 B2 / week-numbers"},
	{"floating times", []string{strings.ReplaceAll(weekly, ";TZID=Asia/Shanghai", "")}, maths + "1-6周 / week-numbers"},
	{"UTC on the day before", []string{"SUMMARY:早读 ¦ DTSTART:20260906T233000Z ¦ DURATION:PT30M ¦ RRULE:FREQ=WEEKLY;BYDAY=SU;COUNT=2"},
		"2026-09-07 / 早读 周一 07:30-08:00 1-2周 / time-zone week-numbers"},
	{"a Windows zone", []string{strings.ReplaceAll(weekly, "Asia/Shanghai", `"Eastern Standard Time"`)}, "2026-09-07 America/New_York / 数学 周一 08:00-09:40 1-6周 / week-numbers"},
	{"an unknown zone", []string{strings.ReplaceAll(weekly, "Asia/Shanghai", "Nowhere")}, maths + "1-6周 / time-zone week-numbers"},
	{"exclusions by day, in UTC and in a list", []string{weekly + " ¦ EXDATE;VALUE=DATE:20260914 ¦ EXDATE:20260928T000000Z,20261005T000000Z"}, maths + "1,3,6周 / week-numbers"},
	{"an exclusion at the wrong hour", []string{weekly + " ¦ EXDATE:20260914T000000"}, maths + "1-6周 / recurrence week-numbers"},
	{"an end given as a day", []string{monday + " ¦ rrule:freq=weekly;until=20260921"}, maths + "1-3周 / week-numbers"},
	{"no end", []string{monday + " ¦ RRULE:FREQ=WEEKLY;INTERVAL=2"}, maths + "单周 / no-end term-weeks week-numbers"},
	{"an end in another age", []string{monday + " ¦ RRULE:FREQ=WEEKLY;UNTIL=20991231T000000Z"}, maths + "每周 / no-end term-weeks week-numbers"},
	{"a rule that is not followed", []string{monday + " ¦ RRULE:FREQ=HOURLY;COUNT=3"}, "2026-09-07 / 2026-09-07 08:00-09:40 数学 / recurrence"},
	{"a rule that never matches", []string{monday + " ¦ RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30;COUNT=2"}, "2026-09-07 / 2026-09-07 08:00-09:40 数学 / no-end recurrence"},
	{"a start off the rule", []string{weekly + ";BYDAY=WE"}, maths + "1周 / 数学 周三 08:00-09:40 1-6周 / recurrence week-numbers"},
	{"an extra period", []string{weekly + " ¦ RDATE;VALUE=PERIOD:20260912T060000Z/PT1H"}, maths + "1-6周 / 数学 周六 14:00-15:00 1周 / week-numbers"},
	{"a cancelled lesson", []string{weekly, "UID:1 ¦ RECURRENCE-ID:20260914T000000Z ¦ STATUS:CANCELLED"}, maths + "1,3-6周 / week-numbers"},
	{"a cancelled series", []string{weekly + " ¦ STATUS:CANCELLED"}, "2026-09-07 / cancelled"},
	{"a change from one lesson on", []string{weekly, "UID:1 ¦ SUMMARY:数学 ¦ RECURRENCE-ID;RANGE=THISANDFUTURE:20260928T000000Z ¦ DTSTART:20260929T020000Z ¦ DURATION:PT1H"},
		maths + "1-3周 / 数学 周二 10:00-11:00 4-6周 / week-numbers"},
	{"a change without its series", []string{monday + " ¦ RECURRENCE-ID:20260831T000000Z ¦ DESCRIPTION:教师：张明"}, maths + "1周 张明 / week-numbers"},
	{"entries that are no lessons", []string{weekly, "SUMMARY:数学期末考试 ¦ DESCRIPTION:教师：张明 ¦ DTSTART:20261020T090000 ¦ DURATION:PT2H",
		"SUMMARY:运动会 ¦ DTSTART;VALUE=DATE:20261022 ¦ DTEND;VALUE=DATE:20261024", "SUMMARY:观星 ¦ DTSTART:20261030T220000 ¦ DTEND:20261031T010000"},
		maths + "1-6周 / 2026-10-20 09:00-11:00 数学期末考试 exam 教师：张明 / 2026-10-22 ..2026-10-23 运动会 / 2026-10-30 22:00-23:59 观星 / 2026-10-31 00:00-01:00 观星 / week-numbers"},
	{"no title and no end", []string{"DTSTART:20260907T080000 ¦ RRULE:FREQ=WEEKLY;COUNT=2"}, "2026-09-07 / 未命名课程 周一 08:00-08:45 1-2周 / no-duration no-name week-numbers"},
	{"no start", []string{weekly, "SUMMARY:英语 ¦ DTSTART:20261340T080000"}, maths + "1-6周 / unplaced-text week-numbers"},
	{"line breaks left unescaped", []string{weekly + " ¦ DESCRIPTION:第1-2节 ¦ 教师:张明 ¦ LOCATION:A1 ¦ 东区"}, "2026-09-07 / 数学 周一 1-2节 08:00-09:40 1-6周 A1 张明 / unread-text week-numbers"},
	{"an alarm's text is not the event's", []string{weekly + " ¦ BEGIN:VALARM ¦ DESCRIPTION:提醒 ¦ DURATION:PT5M ¦ END:VALARM"}, maths + "1-6周 / week-numbers"},
}

func TestCalendarsOfOtherApps(t *testing.T) {
	for _, c := range cases {
		if got := scheduletest.Outline(readAll(t, calendarOf(c.events...))[0]); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestEachSemesterIsATimetable(t *testing.T) {
	got := readAll(t, calendarOf(weekly, strings.ReplaceAll(weekly, "20260907", "20270308"), "SUMMARY:春游 ¦ DTSTART:20270401"))
	if len(got) != 2 || got[1].Meta.Semester != "2026-2027-2" || scheduletest.Outline(got[0]) != maths+"1-6周 / week-numbers" ||
		scheduletest.Outline(got[1]) != "2027-03-08 / 数学 周一 08:00-09:40 1-6周 / 2027-04-01 春游 / week-numbers" {
		t.Errorf("got %d timetables, the last %s", len(got), scheduletest.Outline(got[len(got)-1]))
	}
}

func TestDamagedCalendars(t *testing.T) {
	whole := calendarOf(weekly, weekly)
	for text, want := range map[string]error{
		whole[:len(whole)/3]:                            message.AppCutOff.With(),
		strings.Replace(whole, "END:VEVENT\r\n", "", 1): message.AppUnmatched.With(0),
		calendarOf(slices.Repeat([]string{monday + " ¦ RRULE:FREQ=DAILY;COUNT=3000"}, 20)...): message.AppTooMany.With(),
	} {
		if _, err := ics.Read([]byte(text)); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	for _, text := range []string{strings.TrimSuffix(whole, "END:VCALENDAR\r\n"), strings.Replace(whole, "VEVENT", "VTODO", 2)} {
		if got := scheduletest.Outline(readAll(t, text)[0]); got != maths+"1-6周 / omitted-content week-numbers" {
			t.Errorf("got %s", got)
		}
	}
}

func TestLineEndingsAndFolds(t *testing.T) {
	whole := calendarOf(weekly)
	cut := strings.Replace(whole, "数", "数"[:1]+"\r\n "+"数"[1:], 1)
	for _, text := range []string{strings.ReplaceAll(whole, "\r\n", "\n"), strings.ReplaceAll(whole, "\r\n", "\r\r\n"), "\r\n" + whole + whole,
		strings.Replace(whole, "COUNT", "CO\r\n\tUNT", 1), string(ics.MendFolds([]byte(cut)))} {
		if got := scheduletest.Outline(readAll(t, text)[0]); !ics.Detect([]byte(text)) || !utf8.ValidString(text) || got != maths+"1-6周 / week-numbers" {
			t.Errorf("%q gives %s", text, got)
		}
	}
	if gbk := strings.Replace(whole, "数学", "\xca\xfd\r\n \xb0\xa7", 1); string(ics.MendFolds([]byte(gbk))) != gbk {
		t.Error("a calendar in GBK was changed")
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range cases {
		f.Add([]byte(calendarOf(c.events...)))
	}
	f.Add([]byte(randomCalendar(1)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if schedules, err := ics.Read(ics.MendFolds(data)); err == nil {
			scheduletest.CheckSound(t, schedules...)
		}
	})
}

package export_test

import (
	"fmt"
	"log"
	"strings"

	"kebiao/export"
	"kebiao/schedule"
)

func Example() {
	s := &schedule.Schedule{
		Term: schedule.Term{Start: schedule.NewDate(2026, 9, 7), Weeks: 16},
		Meetings: []schedule.Meeting{{Course: schedule.Course{Name: "高等数学"}, Day: schedule.Wednesday,
			Slot: schedule.Slot{Periods: []int{1, 2}}, Weeks: schedule.Weeks{Parity: schedule.Odd}}},
	}
	if err := s.Settle(); err != nil {
		log.Fatal(err)
	}
	format, _ := export.Lookup("ics")
	var calendar strings.Builder
	if err := format.Write(&calendar, s, export.Options{Alarm: export.DefaultAlarm}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(format.FileName("课程表"))
	for line := range strings.SplitSeq(calendar.String(), "\r\n") {
		if strings.Contains(line, "TZID=") || strings.HasPrefix(line, "RRULE") {
			fmt.Println(line)
		}
	}
	// Output:
	// 课程表.ics
	// DTSTART;TZID=Asia/Shanghai:20260909T080000
	// DTEND;TZID=Asia/Shanghai:20260909T094000
	// RRULE:FREQ=WEEKLY;INTERVAL=2;UNTIL=20261216T155959Z;BYDAY=WE;WKST=MO
	// EXDATE;TZID=Asia/Shanghai:20261007T080000
}

package icsoracle

import (
	"strings"
	"testing"

	"kebiao/internal/scheduletest"
)

func TestExpandObeysTheFilesOwnZone(t *testing.T) {
	calendar := strings.Join(strings.Fields(`BEGIN:VCALENDAR VERSION:2.0 PRODID:test
		BEGIN:VTIMEZONE TZID:Asia/Shanghai BEGIN:STANDARD DTSTART:19700101T000000 TZOFFSETFROM:+0800 TZOFFSETTO:+0800 END:STANDARD END:VTIMEZONE
		BEGIN:VEVENT UID:1 SUMMARY:甲 LOCATION:A\,B DTSTART;TZID=Asia/Shanghai:20260907T073000 DTEND;TZID=Asia/Shanghai:20260907T090000
		RRULE:FREQ=WEEKLY;COUNT=2 EXDATE;TZID=Asia/Shanghai:20260907T073000 END:VEVENT END:VCALENDAR`), "\r\n")
	got := Expand(t, calendar, strings.ReplaceAll(calendar, "+0800", "+0700"))
	want := []Occurrence{{"2026-09-13T23:30:00Z", "2026-09-14T01:00:00Z", "甲", "A,B"}}
	if diff := scheduletest.Diff(got[0], want); diff != "" {
		t.Error(diff)
	}
	if diff := scheduletest.Diff(got[1], want); !strings.Contains(diff, "missing") || !strings.Contains(diff, `extra   {"2026-09-14T00:30:00Z"`) {
		t.Errorf("a wrong VTIMEZONE gave %q", diff)
	}
}

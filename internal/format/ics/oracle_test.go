package ics_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"kebiao/internal/icsoracle"
	"kebiao/internal/scheduletest"
)

// The second zone has a name that only its definition explains.
const zoneDefinitions = `BEGIN:VTIMEZONE TZID:Asia/Shanghai BEGIN:STANDARD DTSTART:19700101T000000 TZOFFSETFROM:+0800 TZOFFSETTO:+0800 END:STANDARD END:VTIMEZONE
BEGIN:VTIMEZONE TZID:Campus
BEGIN:STANDARD DTSTART:19701025T030000 TZOFFSETFROM:+0700 TZOFFSETTO:+0600 RRULE:FREQ=YEARLY;BYMONTH=10;BYDAY=-1SU END:STANDARD
BEGIN:DAYLIGHT DTSTART:19700329T020000 TZOFFSETFROM:+0600 TZOFFSETTO:+0700 RRULE:FREQ=YEARLY;BYMONTH=3;BYDAY=-1SU END:DAYLIGHT END:VTIMEZONE
BEGIN:VTIMEZONE TZID:America/New_York
BEGIN:STANDARD DTSTART:20071104T020000 TZOFFSETFROM:-0400 TZOFFSETTO:-0500 RRULE:FREQ=YEARLY;BYMONTH=11;BYDAY=1SU END:STANDARD
BEGIN:DAYLIGHT DTSTART:20070311T020000 TZOFFSETFROM:-0500 TZOFFSETTO:-0400 RRULE:FREQ=YEARLY;BYMONTH=3;BYDAY=2SU END:DAYLIGHT END:VTIMEZONE`

// randomCalendar writes events as other programs do, in one zone or in UTC.
func randomCalendar(seed uint64) string {
	g := rand.New(rand.NewPCG(seed, 0))
	pick := func(choices ...string) string { return choices[g.IntN(len(choices))] }
	zone := pick("Asia/Shanghai", "Campus", "America/New_York", "")
	stamp := func(t time.Time) string {
		if zone == "" {
			return t.Add(-8 * time.Hour).Format(":20060102T150405Z")
		}
		return ";TZID=" + zone + t.Format(":20060102T150405")
	}
	lines := []string{"BEGIN:VCALENDAR VERSION:2.0 PRODID:test"}
	for definition := range strings.SplitAfterSeq(zoneDefinitions, "END:VTIMEZONE") {
		if strings.Contains(definition, "TZID:"+zone+" ") || strings.Contains(definition, "TZID:"+zone+"\n") {
			lines = append(lines, definition)
		}
	}
	for i := range 5 {
		start := time.Date(2026, 9, 7+g.IntN(30), 8+g.IntN(9), 5*g.IntN(12), 0, 0, time.UTC)
		length := time.Duration(45+g.IntN(100)) * time.Minute
		weeksOn := func(n int) time.Time { return start.AddDate(0, 0, 7*n) }
		day := strings.ToUpper(start.Weekday().String()[:2])
		rule := pick("WEEKLY", "WEEKLY", "WEEKLY;INTERVAL=2", "WEEKLY;BYDAY=WE,FR,"+day, "WEEKLY;INTERVAL=2;WKST=SU;BYDAY=SU,TU,"+day,
			"WEEKLY;INTERVAL=3;BYDAY=SU,"+day, "DAILY", "DAILY;INTERVAL=3", "DAILY;BYDAY=MO,"+day, "MONTHLY", "MONTHLY;BYDAY=2TU,-1FR",
			"MONTHLY;BYMONTHDAY=1,15,-1", "MONTHLY;BYDAY=MO,TU,WE;BYSETPOS=1,-2", "YEARLY;BYMONTH=10,11;BYDAY=3TH", "YEARLY;BYDAY=-9MO", "WEEKLY;BYMONTH=9,11")
		end := pick(fmt.Sprint("COUNT=", 1+g.IntN(6)), "UNTIL="+weeksOn(3+g.IntN(14)).Add(-time.Duration(g.IntN(10))*time.Hour).Format("20060102T150405Z"))
		head := fmt.Sprintf("BEGIN:VEVENT UID:%d SUMMARY:课程%d", i, i)
		lines = append(lines, head, "LOCATION:A101 DTSTART"+stamp(start), pick("DTEND"+stamp(start.Add(length)), fmt.Sprintf("DURATION:PT%.0fM", length.Minutes())),
			"RRULE:FREQ="+rule+";"+end, pick("", "EXDATE"+stamp(weeksOn(2*g.IntN(2)))), pick("", "", "RDATE"+stamp(start.AddDate(0, 0, -3).Add(time.Hour))), "END:VEVENT")
		if rule == "WEEKLY" && strings.HasPrefix(end, "UNTIL") {
			moved := weeksOn(1).Add(49 * time.Hour)
			lines = append(lines, head, "LOCATION:B202 RECURRENCE-ID"+stamp(weeksOn(1)), "DTSTART"+stamp(moved), "DTEND"+stamp(moved.Add(time.Hour)), "END:VEVENT")
		}
	}
	lines = append(lines, "BEGIN:VEVENT UID:day SUMMARY:值日 DTSTART;VALUE=DATE:20260910 DTEND;VALUE=DATE:20260911",
		pick("", "RRULE:FREQ=WEEKLY;UNTIL=20261008 EXDATE;VALUE=DATE:20260917"), "END:VEVENT END:VCALENDAR")
	return strings.Join(strings.Fields(strings.Join(lines, " ")), "\r\n")
}

func TestAnotherImplementationReadsTheSame(t *testing.T) {
	var calendars []string
	for seed := range uint64(120) {
		calendars = append(calendars, randomCalendar(seed))
	}
	for _, feature := range []string{"RECURRENCE-ID;TZID=Campus", "RDATE:", "EXDATE;TZID=America", "BYSETPOS", "DURATION", "WKST=SU", "-9MO"} {
		if !strings.Contains(strings.Join(calendars, ""), feature) {
			t.Errorf("no seed has %s", feature)
		}
	}
	for seed, want := range icsoracle.Expand(t, calendars...) {
		var got []icsoracle.Occurrence
		for _, s := range readAll(t, calendars[seed]) {
			got = append(got, icsoracle.Want(t, s)...)
		}
		if diff := scheduletest.Diff(got, want); diff != "" {
			t.Fatalf("seed %d:\n%s\n%s", seed, diff, calendars[seed])
		}
	}
}

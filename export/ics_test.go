package export_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"kebiao/export"
	"kebiao/internal/icsoracle"
	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

func unfold(calendar string) string { return strings.ReplaceAll(calendar, "\r\n ", "") }

func values(calendar, property string) []string {
	var list []string
	for line := range strings.SplitSeq(unfold(calendar), "\r\n") {
		if value, ok := strings.CutPrefix(line, property+":"); ok {
			list = append(list, value)
		}
	}
	return list
}

// eventsNamed returns the unfolded events with this summary.
func eventsNamed(calendar, summary string) []string {
	return slices.DeleteFunc(strings.Split(unfold(calendar), "BEGIN:VEVENT"), func(event string) bool {
		return !strings.Contains(event, "\r\nSUMMARY:"+summary+"\r\n")
	})
}

func checkSyntax(t *testing.T, calendar string) {
	t.Helper()
	lines := strings.Split(calendar, "\r\n")
	for i, line := range lines {
		if len(line) > 75 || !utf8.ValidString(line) || strings.ContainsAny(line, "\r\n") || (line == "") != (i == len(lines)-1) {
			t.Errorf("bad line %q", line)
		}
	}
	uids := values(calendar, "UID")
	if len(slices.Compact(slices.Sorted(slices.Values(uids)))) != strings.Count(calendar, "\r\nBEGIN:VEVENT") {
		t.Errorf("UIDs repeat: %v", uids)
	}
	expect(t, calendar, "!RDATE", "!RECURRENCE-ID")
}

func TestAnotherImplementationSeesTheSameLessons(t *testing.T) {
	const seeds = 60
	var calendars []string
	for seed := range uint64(seeds) {
		s := scheduletest.Random(t, seed)
		compact, single := render(t, s, "ics", options()), render(t, s, "ics", flat())
		checkSyntax(t, compact)
		checkSyntax(t, single)
		expect(t, single, "!RRULE", "!EXDATE")
		calendars = append(calendars, compact, single)
	}
	all := unfold(strings.Join(calendars, ""))
	for _, feature := range []string{"EXDATE", "INTERVAL=2", "BYDAY=SU", "T073000", "调休：", "调课：", "内容：", "VALUE=DATE", "BEGIN:DAYLIGHT", "TZOFFSETTO:+0545"} {
		if !strings.Contains(all, feature) {
			t.Errorf("no seed has %s", feature)
		}
	}
	for i, got := range icsoracle.Expand(t, calendars...) {
		if diff := scheduletest.Diff(got, icsoracle.Want(t, scheduletest.Random(t, uint64(i/2)))); diff != "" {
			t.Errorf("seed %d, flat %t:\n%s", i/2, i%2 == 1, diff)
		}
	}
}

func TestMachineInNewYork(t *testing.T) {
	newYork, err := time.LoadLocation("America/New_York")
	if err != nil {
		t.Fatal(err)
	}
	local := time.Local
	t.Cleanup(func() { time.Local = local })
	time.Local = newYork
	opts := options()
	opts.Now = opts.Now.In(newYork)
	s := parse(t, `"courses":[{"name":"甲","day":"周一","period":"1节","weeks":"1周"}]`)
	expect(t, render(t, s, "ics", opts), "DTSTART;TZID=Asia/Shanghai:20260907T080000", "DTSTAMP:20260901T023000Z", "END:VTIMEZONE\r\nBEGIN:VEVENT", "!RRULE")

	s.Term.Timezone = "America/New_York"
	expect(t, render(t, s, "ics", opts), "DTSTART;TZID=America/New_York:20260907T080000",
		"BEGIN:DAYLIGHT\r\nDTSTART:20260308T020000\r\nTZOFFSETFROM:-0500\r\nTZOFFSETTO:-0400\r\nTZNAME:EDT",
		"BEGIN:STANDARD\r\nDTSTART:20261101T020000\r\nTZOFFSETFROM:-0400\r\nTZOFFSETTO:-0500\r\nTZNAME:EST")
}

func TestAlternateWeeks(t *testing.T) {
	s := parse(t, `"courses":[{"name":"甲","day":"周三","start":"07:30","end":"09:00","weeks":"1-15周(单)"}]`)
	expect(t, render(t, s, "ics", options()), "DTEND;TZID=Asia/Shanghai:20260909T090000\r\n"+
		"RRULE:FREQ=WEEKLY;INTERVAL=2;UNTIL=20261216T155959Z;BYDAY=WE;WKST=MO\r\nEXDATE;TZID=Asia/Shanghai:20261007T073000\r\nSUMMARY")
}

// uidSample has a series that begins on a holiday, a lesson in two spans, a bell
// switch, a make-up day, an exception, printed dates, a practice and an exam.
func uidSample(t *testing.T) *schedule.Schedule {
	s := sample(t, "student")
	more := parse(t, `"courses":[{"id":"late","name":"晚开","day":"周四","period":"1节","weeks":"4-9周"},
		{"id":"dated","name":"讲座","day":"周三","period":"1节","dates":["2026-09-16","2026-10-14"]}]`)
	s.Meetings = append(s.Meetings, more.Meetings...)
	return s
}

func TestCorrectionsKeepTheUIDs(t *testing.T) {
	for name, correct := range map[string]func(*schedule.Schedule){
		"room":          func(s *schedule.Schedule) { s.Meetings[0].Location, s.Meetings[5].Location = "B202", "实验楼105" },
		"earlier start": func(s *schedule.Schedule) { s.Term.Start -= 7 },
		"later start":   func(s *schedule.Schedule) { s.Term.Start += 7 },
		"bells": func(s *schedule.Schedule) {
			for i := range s.Bells.Periods {
				s.Bells.Periods[i].Start += 5
			}
		},
	} {
		for _, opts := range []export.Options{options(), flat()} {
			before, after := uidSample(t), uidSample(t)
			if opts.FlatICS {
				// A lesson that a holiday drops has no event of its own to compare.
				before.Term.Holidays, after.Term.Holidays = schedule.NoHolidays, schedule.NoHolidays
				before.Exceptions, after.Exceptions = before.Exceptions[:1], after.Exceptions[:1]
			}
			correct(after)
			first, second := render(t, before, "ics", opts), render(t, after, "ics", opts)
			if first == second || !slices.Equal(slices.Sorted(slices.Values(values(first, "UID"))), slices.Sorted(slices.Values(values(second, "UID")))) {
				t.Errorf("%s, flat %t: want another calendar with the same UIDs", name, opts.FlatICS)
			}
		}
	}
}

func TestFlatUIDsFollowTheTeachingWeek(t *testing.T) {
	uids := func(shift schedule.Date) map[int]string {
		s := parse(t, `"courses":[{"name":"甲","day":"周四","period":"1节","weeks":"1-8周"}]`)
		s.Term.Start += shift
		byWeek := map[int]string{}
		for _, event := range eventsNamed(render(t, s, "ics", flat()), "甲") {
			_, rest, _ := strings.Cut(event, "本次是第")
			byWeek[int(rest[0]-'0')] = values(event, "UID")[0]
		}
		return byWeek
	}
	before, after := uids(0), uids(-7)
	for week := 1; week <= 8; week++ {
		// National Day takes week 4 from the one and week 5 from the other.
		if (before[week] == "") != (week == 4) || (after[week] == "") != (week == 5) || week != 4 && week != 5 && before[week] != after[week] {
			t.Errorf("week %d: %q, then %q", week, before[week], after[week])
		}
	}
}

func TestUIDsDifferBetweenTermsAndOwners(t *testing.T) {
	base := values(render(t, uidSample(t), "ics", options()), "UID")
	otherTerm, otherOwner := uidSample(t), uidSample(t)
	otherTerm.Meta.Semester, otherOwner.Meta.Owner = "2027年春季学期", "何苗"
	for _, s := range []*schedule.Schedule{otherTerm, otherOwner} {
		if slices.ContainsFunc(values(render(t, s, "ics", options()), "UID"), func(uid string) bool { return slices.Contains(base, uid) }) {
			t.Errorf("%+v shares a UID", s.Meta)
		}
	}
}

func TestSequenceRises(t *testing.T) {
	last := int64(-1)
	for _, later := range []time.Duration{0, time.Second, 50 * 365 * 24 * time.Hour} {
		opts := options()
		opts.Now = opts.Now.Add(later)
		sequence, err := strconv.ParseInt(values(render(t, sample(t, "teacher"), "ics", opts), "SEQUENCE")[0], 10, 32)
		if err != nil || sequence <= last {
			t.Errorf("after %s: %d follows %d (%v)", later, sequence, last, err)
		}
		last = sequence
	}
}

func TestAlarms(t *testing.T) {
	for lead, want := range map[time.Duration]string{0: "!VALARM", 30 * time.Second: "TRIGGER:-PT1M", 90 * time.Minute: "TRIGGER:-PT90M"} {
		calendar := render(t, sample(t, "student"), "ics", export.Options{Alarm: lead})
		expect(t, eventsNamed(calendar, "体育")[0], want, "!TRANSPARENT")
		expect(t, eventsNamed(calendar, "军事技能")[0], "DTSTART;VALUE=DATE:20261228", "DTEND;VALUE=DATE:20270111", "TRANSP:TRANSPARENT", "!VALARM")
	}
}

func TestEventsSayWhatTheyRestOn(t *testing.T) {
	s := parse(t, `"time_layout":{"periods":[{"start":"08:00","end":"08:45"}]},"courses":[
		{"name":"确定","day":"周一","period":"1节","weeks":"1-2周"},
		{"name":"每周","day":"周二","period":"1节"},
		{"id":"m","name":"晚课","day":"周三","period":"9节","weeks":"1-2周"},
		{"name":"定日","day":"周四","period":"1节","dates":["2026-09-17"]}],
		"unscheduled":[{"name":"实习","weeks":"3周","whole_weeks":true,"source":{"row":9}}],
		"review":[{"kind":"doubt","code":"c","meeting":"m","message":"看不清"},{"kind":"doubt","code":"c","source":{"row":9},"message":"也许整周"}]`)
	calendar := render(t, s, "ics", options())
	expect(t, eventsNamed(calendar, "确定")[0], "!估计", "!待确认")
	expect(t, eventsNamed(calendar, "每周")[0], "注意：学期长度（18周）是估计的")
	expect(t, eventsNamed(calendar, "晚课")[0], "注意：上下课时间是估计的", "待确认：看不清", "!也许整周")
	expect(t, eventsNamed(calendar, "实习")[0], "待确认：也许整周", "!估计")

	s.Term.Origin.Start = schedule.FromEstimate
	calendar = render(t, s, "ics", options())
	expect(t, eventsNamed(calendar, "确定")[0], "开学日期（9月7日）是估计的")
	expect(t, eventsNamed(calendar, "实习")[0], "开学日期")
	expect(t, eventsNamed(calendar, "定日")[0], "!估计")
}

func TestTextCannotBreakTheCalendar(t *testing.T) {
	s := parse(t, `"courses":[{"name":"甲","day":"周一","period":"1节","weeks":"1周"}]`)
	text := "a\\n,b;c\r\nEND:VEVENT\rd\x00\x1b\xff"
	s.Meta.Owner, s.Meetings[0].Name, s.Meetings[0].Location, s.Meetings[0].Note = text, text, text, text
	calendar := render(t, s, "ics", options())
	checkSyntax(t, calendar)
	for _, prefix := range []string{"X-WR-CALNAME:", "SUMMARY:", "LOCATION:", "DESCRIPTION:", "备注："} {
		expect(t, unfold(calendar), fmt.Sprint(prefix, `a\\n\,b\;c\nEND:VEVENT\nd`, "\uFFFD"))
	}
}

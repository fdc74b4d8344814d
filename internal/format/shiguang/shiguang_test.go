package shiguang_test

import (
	"strings"
	"testing"

	"kebiao/internal/format/shiguang"
	"kebiao/internal/scheduletest"
	"kebiao/internal/testenv"
	"kebiao/schedule"
)

// newer has the keys of the app's later versions.
const newer = `{"courses":[
 {"id":"a","name":"数学","teacher":"张明","position":"A101","day":1,"startSection":1,"endSection":1,"weeks":[6,1,1],"color":3,"credit":"2.5","remark":"带书"},
 {"name":"讲座","teacher":"","position":"","day":7,"startSection":null,"endSection":null,"weeks":[2],"isCustomTime":true,"customStartTime":"19:00","customEndTime":"20:30"}],
 "timeSlots":[{"number":1,"startTime":"08:00","endTime":"08:45","alias":null}],
 "config":{"semesterStartDate":"2026-09-06","semesterTotalWeeks":20,"firstDayOfWeek":7},
 "comboSchedule":{"name":"冬夏","publicSchedules":[{"name":"冬季","startDate":"2026-10-08","endDate":"2027-04-30","timeSlots":[{"number":1,"startTime":"08:30","endTime":"09:15"}]}]}}`

func read(t *testing.T, text string) *schedule.Schedule {
	t.Helper()
	s, err := shiguang.Read([]byte(text))
	if err != nil || !shiguang.Detect([]byte(text)) {
		t.Fatalf("not read: %v", err)
	}
	return s
}

func TestSample(t *testing.T) {
	const want = "2026-09-07 / 高等数学 周三 1-2节 08:00-09:40 1-8周 A101 教师01 / 大学物理 周五 3-4节 10:00-11:40 1,3,5,7,10,12,14,16周 B203 教师02"
	if got := scheduletest.Outline(read(t, string(testenv.Shared(t, "formats/samples/shiguang-example.json")))); got != want {
		t.Errorf("got %s", got)
	}
}

func TestNewerKeys(t *testing.T) {
	for _, text := range []string{newer, strings.NewReplacer("2026-10-08", "10-08", "2027-04-30", "04-30").Replace(newer)} {
		s := read(t, text)
		var got []string
		for _, l := range scheduletest.Lessons(t, s) {
			got = append(got, l.Date.String()+" "+l.Span.String()+" "+l.Name)
		}
		want := []string{"2026-09-07 08:00-08:45 数学", "2026-09-13 19:00-20:30 讲座", "2026-10-12 08:30-09:15 数学"}
		if diff := scheduletest.Diff(got, want); diff != "" || s.Meetings[0].Credits != 2.5 || s.Meetings[0].Note != "带书" {
			t.Errorf("%s%+v", diff, s.Meetings[0])
		}
	}
}

func TestFaultsAreReported(t *testing.T) {
	for _, c := range []struct{ old, replacement, want string }{
		{"2027-04-30", "春天", "unread-text"},
		{"[2]", "[]", "unplaced-text"},
		{"[2]", "[0,2]", "unsure-weeks"},
		{`"08:45","alias":null}`, `"08:45"},{"number":2,"startTime":"07:00","endTime":"07:45"}`, "bell-order"},
	} {
		if got := scheduletest.Outline(read(t, strings.Replace(newer, c.old, c.replacement, 1))); !strings.HasSuffix(got, " / "+c.want) {
			t.Errorf("with %s: got %s", c.replacement, got)
		}
	}
	for text, want := range map[string]string{newer[:200]: "line 3", strings.Replace(newer, "[2]", `"2"`, 1): "line 3, courses.weeks"} {
		if _, err := shiguang.Read([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(newer))
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := shiguang.Read(data); err == nil {
			scheduletest.CheckSound(t, s)
		}
	})
}

package cses_test

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"kebiao/internal/format/cses"
	"kebiao/internal/format/dayplan"
	"kebiao/internal/message"
	"kebiao/internal/scheduletest"
	"kebiao/internal/testenv"
	"kebiao/schedule"
)

func write(t testing.TB, s *schedule.Schedule) string {
	t.Helper()
	var b bytes.Buffer
	if err := cses.Encode(&b, s); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func read(t *testing.T, file string) *schedule.Schedule {
	t.Helper()
	schedules, err := cses.Decode([]byte(file), 0)
	if err != nil || !cses.Detect([]byte(file)) {
		t.Fatalf("not read: %v\n%s", err, file)
	}
	schedules[0].Term.Start = schedule.NewDate(2026, 9, 7)
	return schedules[0]
}

func expectRules(t *testing.T, s *schedule.Schedule, want ...string) {
	t.Helper()
	if diff := scheduletest.Diff(scheduletest.Rules(t, s), want); diff != "" {
		t.Error(diff)
	}
}

func losses(s *schedule.Schedule) string {
	var texts []string
	for _, note := range cses.Notes(s) {
		if note.Loss {
			texts = append(texts, note.Text.In(message.English))
		}
	}
	return strings.Join(texts, "\n")
}

const school = `"courses":[{"name":"语文","teacher":"林岚","location":"101","day":"周三","period":"3节"},
	{"name":"音乐","day":"周三","period":"1节","weeks":"单周"},{"name":"语文","teacher":"林岚","location":"礼堂","day":"周日","period":"1节"}]`

func TestEachScheduleIsAWholeDay(t *testing.T) {
	const want = `version: 1
subjects:
  - name: "音乐"
    simplified_name: "音"
  - name: "语文 @101"
    simplified_name: "语"
    teacher: "林岚"
    room: "101"
  - name: "语文 @礼堂"
    simplified_name: "语2"
    teacher: "林岚"
    room: "礼堂"
schedules:
  - name: "周三（单周）"
    enable_day: 3
    weeks: odd
    classes:
      - subject: "音乐"
        start_time: "08:00:00"
        end_time: "08:45:00"
      - subject: "语文 @101"
        start_time: "10:00:00"
        end_time: "10:45:00"
  - name: "周三（双周）"
    enable_day: 3
    weeks: even
    classes:
      - subject: "语文 @101"
        start_time: "10:00:00"
        end_time: "10:45:00"
  - name: "周日"
    enable_day: 7
    weeks: all
    classes:
      - subject: "语文 @礼堂"
        start_time: "08:00:00"
        end_time: "08:45:00"
`
	s := scheduletest.Parse(t, school)
	if got := write(t, s); got != want || losses(s) != "" {
		t.Errorf("got:\n%s%s", got, losses(s))
	}
	if got := write(t, scheduletest.Parse(t, `"courses":[]`)); got != "version: 1\nsubjects: []\nschedules: []\n" {
		t.Errorf("got:\n%s", got)
	}
}

func TestLossesAreSaid(t *testing.T) {
	s := scheduletest.Parse(t, `"term":{"holidays":"cn"},"courses":[{"name":"高等数学","day":"周一","period":"1节","weeks":"1-8周"},
		{"name":"线性代数","day":"周一","period":"1节","weeks":"9-16周"},{"name":"体育","day":"周四","period":"1节","weeks":"1-15周(单)"}],
		"events":[{"title":"期中考试","date":"2026-11-05","period":"3节"}],"unscheduled":[{"name":"军训"}]`)
	got := losses(s) + write(t, s)
	for _, want := range []string{"names: 高等数学, 线性代数.", "2 (2026-10-05, 2026-11-05)", "left out: 军训", `"线性代数（第9-16周） ｜ 高等数学（第1-8周）"`, `"体育"`} {
		if !strings.Contains(got, want) {
			t.Errorf("expected %q of:\n%s", want, got)
		}
	}
}

// A random schedule may come back with other lessons only on as many dates of the term as the notes admit.
func TestWriteThenReadKeepsTheLessons(t *testing.T) {
	for seed := range uint64(60) {
		s := scheduletest.Weekly(t, seed)
		edit := func(*scheduletest.Lesson) {}
		if seed%2 == 1 {
			s, edit = scheduletest.Random(t, seed), func(l *scheduletest.Lesson) {
				l.Name, l.Teacher, l.Location = dayplan.OneLine(l.Name), "", dayplan.OneLine(l.Location)
			}
			for i := range s.Meetings {
				s.Meetings[i].Campus = ""
			}
		}
		back := read(t, write(t, s))
		back.Term.Start, back.Term.Weeks, back.Term.SundayFirst, back.Term.Holidays = s.Term.Start, s.Term.Weeks, s.Term.SundayFirst, schedule.NoHolidays
		got, want := scheduletest.Taught(t, back, 0, edit), scheduletest.Taught(t, s, 0, edit)
		wrong := map[schedule.Date]bool{}
		for _, l := range slices.Concat(got, want) {
			if s.Term.WeekOf(l.Date) <= s.Term.Weeks && slices.Contains(got, l) != slices.Contains(want, l) {
				wrong[l.Date] = true
			}
		}
		admitted := 0
		if _, count, ok := strings.Cut(losses(s), "gets wrong: "); ok {
			_, _ = fmt.Sscan(count, &admitted)
		}
		if len(wrong) > admitted || seed%2 == 0 && admitted > 0 {
			t.Errorf("seed %d: %d dates differ, and %d are admitted:\n%s", seed, len(wrong), admitted, scheduletest.Diff(got, want))
		}
	}
}

func hostile(t *testing.T) (*schedule.Schedule, []string) {
	s, texts := scheduletest.Parse(t, `"courses":[]`), append(scheduletest.HostileTexts(), "no", "null", "10:00:00", "1e3", "*a", "a: b # c", "体育（1）", "实习（2周）")
	for i, text := range texts {
		s.Meetings = append(s.Meetings, schedule.Meeting{Course: schedule.Course{Name: text}, Teacher: text, Location: text, Day: schedule.Monday,
			Slot: schedule.Slot{Time: schedule.Span{Start: schedule.Clock(600 + 30*i), End: schedule.Clock(620 + 30*i)}}})
		texts[i] = strings.ReplaceAll(text, "\n", " ")
	}
	return s, texts
}

func TestHostileTextStaysText(t *testing.T) {
	s, texts := hostile(t)
	if !slices.EqualFunc(read(t, write(t, s)).Meetings, texts, func(m schedule.Meeting, text string) bool {
		return m.Name == text && m.Teacher == text && m.Location == text && m.Weeks.String() == ""
	}) {
		t.Errorf("read back otherwise:\n%s", write(t, s))
	}
}

// PyYAML, which Class Widgets uses, follows YAML 1.1.
func TestPyYAMLSeesText(t *testing.T) {
	const script = `import sys, yaml
file = yaml.safe_load(sys.stdin.buffer)
rooms = {s["name"]: s["room"] for s in file["subjects"]}
for c in file["schedules"][0]["classes"]:
    sys.stdout.buffer.write((c["start_time"][-3:] + rooms[c["subject"]] + "\n").encode())`
	if exec.Command("/usr/bin/python3", "-c", "import yaml").Run() != nil {
		testenv.Missing(t, "python3-yaml")
	}
	s, texts := hostile(t)
	cmd := exec.Command("/usr/bin/python3", "-c", script)
	cmd.Stdin = strings.NewReader(write(t, s))
	if got, err := cmd.CombinedOutput(); err != nil || string(got) != ":00"+strings.Join(texts, "\n:00")+"\n" {
		t.Errorf("%v:\n%s", err, got)
	}
}

func TestOneCourseWithTwoTeachersInOneRoom(t *testing.T) {
	s := scheduletest.Parse(t, `"courses":[{"name":"英语","teacher":"林岚","location":"101","day":"周一","period":"1节","weeks":"第3周起"},
		{"name":"英语","teacher":"周岩","location":"101","day":"周二","period":"1节","weeks":"第3周起"}]`)
	expectRules(t, read(t, write(t, s)), "周一 1节 08:00-08:45 第3周起 英语 林岚 101", "周二 1节 08:00-08:45 第3周起 英语 周岩 101")
}

func schedules(days ...string) string {
	return "version: 1\nsubjects: [{name: 语文, room: 101}]\nschedules:\n- {" + strings.Join(days, "}\n- {") + "}\n"
}

const (
	chinese = "classes: [{subject: 语文, start_time: 08:00:00, end_time: 08:45:00}]"
	maths   = "classes: [{subject: 数学, start_time: '9:00', end_time: '9:45'}]"
)

func cycle(spans, days string) string {
	return strings.Replace(schedules("enable_day: "+days+", "+chinese), "version: 1", "version: 2\nconfiguration: {name: 高一1班课表, cycle: {spans: ["+spans+"]}}", 1)
}

func TestFilesOfOtherWriters(t *testing.T) {
	const week = "{activity: work, count: 5}, {activity: rest, count: 2}"
	for _, c := range []struct {
		name, file, code string
		want             []string
	}{
		{"loose values", schedules("enable_day: 0, "+chinese, "enable_day: mon, weeks: Even, "+maths), "", []string{"周日 1节 08:00-08:45 语文 101", "周一 2节 09:00-09:45 双周 数学"}},
		{"all beside odd", schedules("enable_day: 1, weeks: all, "+chinese, "enable_day: 1, weeks: odd, "+maths), dayplan.CodeUnsurePlan,
			[]string{"周一 1节 08:00-08:45 语文 101", "周一 2节 09:00-09:45 单周 数学"}},
		{"old line ends", strings.ReplaceAll(schedules("enable_day: 1, "+chinese), "\n", "\r"), "", []string{"周一 1节 08:00-08:45 语文 101"}},
		{"JSON", `{"schedules":[{"enable_day":2,"classes":[{"subject":"语文","start_time":"08:00:00","end_time":"08:45:00"}]}]}`, "", []string{"周二 1节 08:00-08:45 语文"}},
		{"a fortnight", cycle(week+", "+week, "[1, 6, 7]"), "", []string{"周一 1节 08:00-08:45 语文 101", "周二 1节 08:00-08:45 双周 语文 101"}},
		{"three weeks", cycle(week+", "+week+", "+week, "11"), dayplan.CodeRotation, []string{"周一 1节 08:00-08:45 3,6,9,12,15,18周 语文 101"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := read(t, c.file)
			if len(s.Review) > 1 != (c.code != "") || c.code != "" && s.Review[0].Code != c.code {
				t.Errorf("got %v, want %q", s.Review, c.code)
			}
			expectRules(t, s, c.want...)
		})
	}
}

func TestCycleOfTenDays(t *testing.T) {
	s := read(t, cycle("{activity: work, count: 8}, {activity: rest, count: 2}", "[2]"))
	s.Term.Holidays = schedule.NoHolidays
	lessons := scheduletest.Lessons(t, s)
	for i, l := range lessons {
		if l.Date != s.Term.Start+1+schedule.Date(10*i) {
			t.Errorf("lesson %d is on %s", i, l.Date)
		}
	}
	if len(lessons) != 14 || s.Meta.Class != "高一1班" {
		t.Errorf("got %d lessons of %q", len(lessons), s.Meta.Class)
	}
}

func TestExamplesOfTheSpecification(t *testing.T) {
	both := []string{"周一 1节 08:00-09:00 数学 教师01 101", "周一 2节 09:00-10:00 语文 教师02 102", "周二 1节 08:00-09:00 物理 教师04 104", "周二 2节 09:00-10:00 英语 教师03 103"}
	expectRules(t, read(t, string(testenv.Shared(t, "formats/samples/cses-v1.yaml"))), both...)
	expectRules(t, read(t, string(testenv.Shared(t, "formats/samples/cses-v2.yaml"))),
		append(both, "周六 1节 08:00-09:00 单周 物理 教师04 104", "周六 2节 09:00-10:00 单周 英语 教师03 103")...)
}

func damagedFiles() map[string]string {
	return map[string]string{
		"line 3: ":                               "version: 1\nsubjects:\n  - name: \"语",
		"line 2: the value `语文` is of":           "version: 1\nsubjects: 语文",
		`schedules[0] 甲: enable_day: "8" is not`: schedules("name: 甲, enable_day: 8"),
		`enable_day: "" is not`:                  schedules("enable_day: [1, 2]"),
		`"1-8" is not one of all`:                schedules("enable_day: 1, weeks: 1-8"),
		`语文: "08:00:00-36000" is`:                schedules("enable_day: 1, " + strings.Replace(chinese, "08:45:00", "36000", 1)),
		"and a later end":                        schedules("enable_day: 1, " + strings.Replace(chinese, "08:45", "07:45", 1)),
		"at least one working day":               cycle("", "[1]"),
		"at most 420 days":                       cycle("{activity: work, count: 999999999999}", "[1]"),
		"not a number from 1 to 5":               cycle("{activity: work, count: 5}", "[6]"),
	}
}

func TestDamagedFilesSayWhy(t *testing.T) {
	for want, file := range damagedFiles() {
		if _, err := cses.Decode([]byte(file), 0); !cses.Detect([]byte(file)) || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := cses.Decode([]byte("version: 3\nschedules: {}"), 0); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("got %v", err)
	}
	for _, other := range []string{"version: 1\nstart: 2026-09-07", "subjects: maths, physics\nMonday 8:00 maths", `{"version":1,"schedule":{}}`} {
		if cses.Detect([]byte(other)) {
			t.Errorf("%q is taken for CSES", other)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, file := range damagedFiles() {
		f.Add([]byte(file))
	}
	f.Add([]byte(schedules("enable_day: 1, "+chinese, "enable_day: 1, weeks: odd, "+strings.Replace(maths, "数学", "甲（第1-8周） ｜ 乙", 1))))
	f.Add([]byte(cycle("{activity: work, count: 3}", "[1, 2]")))
	f.Fuzz(func(t *testing.T, file []byte) {
		if schedules, err := cses.Decode(file, 0); err == nil {
			scheduletest.CheckSound(t, schedules[0])
		}
	})
}

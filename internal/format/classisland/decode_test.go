package classisland_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"kebiao/export"
	"kebiao/internal/format/classisland"
	"kebiao/internal/format/dayplan"
	"kebiao/internal/scheduletest"
	"kebiao/internal/testenv"
	"kebiao/schedule"
)

// read gives a profile that names no term one of 16 weeks from 2026-09-07.
func read(t *testing.T, file string) *schedule.Schedule {
	t.Helper()
	schedules, err := classisland.Decode([]byte(file), 0)
	if err != nil || !classisland.Detect([]byte(file)) {
		t.Fatalf("not read: %v", err)
	}
	s := schedules[0]
	if s.Term.Start == 0 {
		s.Term.Start, s.Term.Weeks = schedule.NewDate(2026, 9, 7), 16
	}
	return s
}

func readBack(t *testing.T, s *schedule.Schedule, booking export.Booking) *schedule.Schedule {
	t.Helper()
	return read(t, string(write(t, s, "classisland", booking)))
}

func expectRules(t *testing.T, s *schedule.Schedule, want ...string) {
	t.Helper()
	if diff := scheduletest.Diff(scheduletest.Rules(t, s), want); diff != "" {
		t.Error(diff)
	}
}

func reviewOf(s *schedule.Schedule, code string) string {
	var messages []string
	for _, item := range s.Review {
		if item.Code == code {
			messages = append(messages, item.Message)
		}
	}
	return strings.Join(messages, "\n")
}

func onOneLine(l *scheduletest.Lesson) {
	l.Name, l.Teacher, l.Location = oneLine(l.Name), oneLine(l.Teacher), oneLine(l.Location)
}

func TestWriteThenReadKeepsTheLessons(t *testing.T) {
	for seed := range uint64(48) {
		s, edit := random(t, seed), func(l *scheduletest.Lesson) {
			onOneLine(l)
			// Parallel groups in one room come back as one lesson with all their teachers.
			l.Teacher = ""
		}
		if seed%4 == 3 {
			s, edit = scheduletest.Weekly(t, seed), onOneLine
		}
		for i := range s.Meetings {
			s.Meetings[i].Campus = ""
		}
		// Of a dated lesson with a time of its own that is just that of some periods, the periods come back, with their breaks.
		for booking, bridge := range map[export.Booking]schedule.Clock{export.WeeklyBooking: 0, export.DatedBooking: 59} {
			want := scheduletest.Taught(t, s, bridge, edit)
			back := readBack(t, s, booking)
			if diff := scheduletest.Diff(scheduletest.Taught(t, back, bridge, edit), want) + reviewOf(back, schedule.CodeIdleException); diff != "" {
				t.Errorf("seed %d, %s:\n%s", seed, booking, diff)
			}
		}
	}
}

func TestOwnProfileReadsBackAsRules(t *testing.T) {
	s := scheduletest.Parse(t, school+`,"meta":{"class":"高一1班","semester":"2026年秋季学期"},"term":{"holidays":"cn","origin":{"weeks":"estimate"}},
		"time_layout":{"switches":[{"until":"2026-10-12","periods":[{"number":3,"start":"15:00","end":"15:45"}]}]}`)
	file := write(t, s, "classisland", "")
	back := read(t, string(file))
	expectRules(t, back, "周一 1-2节 08:00-09:40 语文 林岚", "周一 3节 14:30-15:15 体育", "周三 1节 08:00-08:45 单周 音乐", "周三 1节 08:00-08:45 双周 美术", "周日 3节 14:30-15:15 自习")
	equal(t, len(back.Exceptions), 0)
	equal(t, len(back.Term.Calendar), 4)
	equal(t, scheduletest.Diff(scheduletest.Taught(t, back, 0, onOneLine), scheduletest.Taught(t, s, 0, onOneLine)), "")
	equal(t, fmt.Sprint(back.Meta.Class, back.Meta.Semester, back.Term.Start, back.Term.Weeks), "高一1班2026年秋季学期2026-09-07 16")
	equal(t, back.Term.Origin, schedule.Origins{Start: schedule.FromDocument, Weeks: schedule.FromEstimate, Bells: schedule.FromDocument})
	if n := len(back.Bells.Switches); n != 1 {
		t.Errorf("got %d switches: %v", n, back.Bells.Switches)
	}

	nextTerm, err := classisland.Decode(file, schedule.NewDate(2027, 3, 10))
	if err != nil || nextTerm[0].Term.Origin.Start != schedule.FromEstimate {
		t.Errorf("the start of a term that is over is taken for certain (%v)", err)
	}
}

func TestHostileTextStaysText(t *testing.T) {
	changed := map[string]string{"甲 @乙": "甲 ＠乙", "甲 ｜ 乙": "甲 | 乙", "甲\x00\x1b乙": "甲 乙", "第一行\n第二行": "第一行 第二行"}
	for _, text := range append(scheduletest.HostileTexts(), "甲 @乙", "甲 ｜ 乙", "甲\x00\x1b乙", "甲 · @乙", `"ClassPlans":`) {
		s := scheduletest.Parse(t, school)
		s.Meta.Owner, s.Meetings = text, s.Meetings[:1]
		s.Meetings[0].Name, s.Meetings[0].Teacher, s.Meetings[0].Location = text, text, text
		want, ok := changed[text]
		if !ok {
			want = strings.Replace(text, " @", " ＠", 1)
		}
		show(t, s, "").expect(t, "2026-09-07", fmt.Sprintf("08:00-08:45 %[1]s @%[1]s, 08:55-09:40 %[1]s @%[1]s", want))
		expectRules(t, readBack(t, s, ""), fmt.Sprintf("周一 1-2节 08:00-09:40 %[1]s %[1]s %[1]s", want))
		if classisland.Detect(write(t, s, "json", "")) {
			t.Errorf("a data file with %q is taken for a profile", text)
		}
	}
}

// profile has the layout L of two periods, the subjects a, b and c, and more keys that may replace those.
func profile(plans, more string) string {
	return `{"TimeLayouts":{"L":{"Layouts":[{"StartTime":"08:00:00","EndTime":"08:45:00"},{"StartTime":"08:45:00","EndTime":"08:55:00","TimeType":1},
		{"StartTime":"08:55:00","EndTime":"08:55:00","TimeType":2},{"StartSecond":"","EndSecond":"","StartTime":"08:55:00","EndTime":"09:40:00"}]}},
		"Subjects":{"a":{"Name":"语文"},"b":{"Name":"数学"},"c":{"Name":"英语"}},"ClassPlans":{` + plans + `}` + more + `}`
}

// planOf is a plan that has a subject for each letter, and is named after its id.
func planOf(id, subjects, more string) string {
	var classes []string
	for _, subject := range subjects {
		classes = append(classes, fmt.Sprintf(`{"SubjectId":%q}`, strings.Trim(string(subject), " ")))
	}
	return fmt.Sprintf(`%q:{"Name":%[1]q,"TimeLayoutId":"l","TimeRule":{"WeekDay":1},"Classes":[%s]%s}`, id, strings.Join(classes, ","), more)
}

func TestPlansAreChosenAsTheAppDoes(t *testing.T) {
	const first, second = "周一 1节 08:00-08:45 ", "周一 2节 08:55-09:40 "
	const global = `,"AssociatedGroup":"00000000-0000-0000-0000-000000000000"`
	for _, c := range []struct {
		name, plans, more string
		want              []string
		code, message     string
	}{
		{"the first match wins", planOf("z", "a", "") + "," + planOf("y", "bb", ""), "", []string{first + "语文"}, dayplan.CodeUnusedPlans, "y"},
		{"a disabled plan", planOf("p", "a", `,"IsEnabled":false`) + "," + planOf("q", " b", ""), "", []string{second + "数学"}, dayplan.CodeUnusedPlans, "p"},
		{"the selected group, then the global", planOf("p", "a", "") + "," + planOf("q", "b", global) + "," +
			planOf("r", "c", `,"AssociatedGroup":"G","TimeRule":{"WeekCountDiv":1}`), `,"SelectedClassPlanGroupId":"g"`,
			[]string{first + "单周 英语", first + "双周 数学"}, dayplan.CodeUnusedPlans, "p"},
		{"three weeks in turn", planOf("p", "a", `,"TimeRule":{"WeekDay":0,"WeekCountDiv":2,"WeekCountDivTotal":3}`), "",
			[]string{"周日 1节 08:00-08:45 2,5,8,11,14,17,20周 语文"}, dayplan.CodeRotation, "第20周"},
		{"a period switched off", planOf("p", "", `,"Classes":[{"SubjectId":"a","IsEnabled":false},{"SubjectId":"B"},{"SubjectId":"c"}]`), "", []string{second + "数学"}, "", ""},
		{"times of 1.x, out of order, with a default subject", planOf("p", "a", `,"TimeLayoutId":"M"`), `,"TimeLayouts":{"M":{"Layouts":[
			{"StartSecond":"2024-10-17T08:55:00.1234567+08:00","EndSecond":"2024-10-17T09:40:00+08:00","StartTime":"00:00:00","EndTime":"00:00:00","DefaultClassId":"c"},
			{"StartSecond":"2024-10-17T00:00:00Z","EndSecond":"2024-10-17T00:45:00Z","DefaultClassId":"b"}]}}`, []string{first + "数学", second + "语文"}, "", ""},
		{"overlays switched off", planOf("p", "a", "") + "," + planOf("q", "b", `,"IsOverlay":true`), `,"OrderedSchedules":{"2026-09-14T00:00:00":{"ClassPlanId":"q"}}`,
			[]string{first + "语文"}, dayplan.CodeUnusedPlans, "q"},
		{"a plan picked for a day", planOf("p", "a", "") + "," + planOf("q", "ab", `,"IsEnabled":false`), `,"TempClassPlanId":"q","TempClassPlanSetupTime":"2026-09-14T07:10:00+08:00"`,
			[]string{first + "语文", second + "[2026-09-14] 数学"}, "", ""},
		{"a lost subject", planOf("p", "ax", ""), "", []string{first + "语文"}, dayplan.CodeUnsurePlan, "找不到科目"},
		{"a lost plan", planOf("p", "a", ""), `,"OrderedSchedules":{"2026-09-14T00:00:00":{"ClassPlanId":"x"}}`, []string{first + "语文"}, dayplan.CodeUnsurePlan, "2026-09-14"},
		{"a rule of a later version", planOf("p", "b", `,"TimeRule":{"Type":1}`) + "," + planOf("q", "a", ""), "", []string{first + "语文"}, dayplan.CodeUnsurePlan, "「p」"},
		{"a rule with an end", planOf("p", "a", `,"TimeRule":{"RestrictsEnableRange":true}`), "", []string{first + "语文"}, dayplan.CodeUnsurePlan, "整个学期"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := read(t, profile(c.plans, c.more))
			expectRules(t, s, c.want...)
			if got := reviewOf(s, c.code); !strings.Contains(got, c.message) {
				t.Errorf("%s says %q", c.code, got)
			}
			equal(t, s.Meta.Confidence < 1, c.code == dayplan.CodeUnsurePlan)
		})
	}
}

func TestBookedDatesAreRightWhateverTheStart(t *testing.T) {
	file := profile(planOf("odd", "ab", `,"TimeRule":{"WeekCountDiv":1}`)+","+planOf("even", "ac", `,"TimeRule":{"WeekCountDiv":2}`),
		`,"OrderedSchedules":{"2026-09-21T00:00:00+08:00":{"ClassPlanId":"odd"}}`)
	for _, start := range []schedule.Date{schedule.NewDate(2026, 9, 7), schedule.NewDate(2026, 9, 14)} {
		s, names := read(t, file), ""
		s.Term.Start = start
		for _, l := range scheduletest.Lessons(t, s) {
			if l.Date == schedule.NewDate(2026, 9, 21) {
				names += l.Name
			}
		}
		equal(t, names, "语文数学")
	}
}

func TestProfilesThatTheAppSaved(t *testing.T) {
	for name, want := range map[string][]string{
		"1.x-real":      {"周一 早读 07:00-08:00 早读", "周一 3节 10:18-11:00 双周 心理", "周一 3节 10:18-11:00 单周 班会", "周五 6-7节 14:08-15:45 校本课程", "周五 9节 18:00-19:40 晚自习"},
		"2.x-real":      {"周一 1-2节 08:00-09:40 数学 教师02", "周二 3节 09:50-10:30 地理 教师08", "周二 3节 09:50-10:30 [2026-04-28] 生物 教师07"},
		"dated-example": {"周三 1-2节 08:00-09:40 1-2,4周 高等数学 教师01", "周六 1-2节 08:00-09:40 3周 高等数学 教师01"},
	} {
		rules := scheduletest.Rules(t, read(t, string(testenv.Shared(t, "formats/samples/classisland-"+name+".json"))))
		for _, rule := range want {
			if !slices.Contains(rules, rule) {
				t.Errorf("%s lacks %q: %q", name, rule, rules)
			}
		}
	}
}

func damagedProfiles() map[string]string {
	whole := profile(planOf("p", "a", ""), "")
	return map[string]string{
		"cut off in line 3":                   whole[:len(whole)-9],
		"broken or cut off in line 3":         strings.Replace(whole, `"语文"`, `"语文",`, 1),
		"broken or cut off in line 1":         "// a comment\n" + whole,
		"must be objects":                     `{"ClassPlans":[]}`,
		"Name has a value of the wrong":       `{"Name":1,"ClassPlans":{}}`,
		"p.TimeRule.WeekDay has a value":      profile(planOf("p", "a", `,"TimeRule":{"WeekDay":"1"}`), ""),
		`"明天" is not a date`:                  profile("", `,"OrderedSchedules":{"明天":{}}`),
		"has no time layout":                  profile(planOf("p", "a", `,"TimeLayoutId":"x"`), ""),
		"1.x profile is copied into 2.x":      strings.NewReplacer("08:00:00", "00:00:00", "08:45:00", "00:00:00").Replace(whole),
		"deletes bookings once they are past": profile(planOf("p", "a", `,"IsEnabled":false`), ""),
	}
}

func TestDamagedProfilesSayWhy(t *testing.T) {
	for want, file := range damagedProfiles() {
		if _, err := classisland.Decode([]byte(file), 0); !classisland.Detect([]byte(file)) || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := classisland.Decode([]byte(profile("", `,"ScheduleType":1`)), 0); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, file := range damagedProfiles() {
		f.Add([]byte(file))
	}
	f.Add([]byte(profile(planOf("p", "ab", `,"TimeRule":{"WeekCountDiv":1,"WeekCountDivTotal":3}`),
		`,"Name":"2026-09-06开学 · 共4周 · @101","OrderedSchedules":{"2026-09-14T00:00:00":{"ClassPlanId":"p"}}`)))
	f.Add([]byte(profile(planOf("p", "ab", `,"IsEnabled":false`), `,"OrderedSchedules":{"2026-09-14":{"ClassPlanId":"p"}}`)))
	f.Fuzz(func(t *testing.T, file []byte) {
		if schedules, err := classisland.Decode(file, 0); err == nil {
			scheduletest.CheckSound(t, schedules[0])
		}
	})
}

func BenchmarkWriteThenRead(b *testing.B) {
	s := scheduletest.Weekly(b, 1)
	for _, booking := range bookings()[1:] {
		file := write(b, s, "classisland", booking)
		b.Run("write/"+string(booking), func(b *testing.B) {
			for b.Loop() {
				write(b, s, "classisland", booking)
			}
		})
		b.Run("read/"+string(booking), func(b *testing.B) {
			for b.Loop() {
				if _, err := classisland.Decode(file, 0); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestLongLessonByTheClockIsNoPeriod(t *testing.T) {
	s := scheduletest.Sketch(t, scheduletest.UsualBells, "实训 周一 13:50-17:50 1-16周", "讲座 周三 5-6节 2周")
	byTheClock := func(s *schedule.Schedule) []scheduletest.Lesson {
		return scheduletest.Edited(scheduletest.Lessons(t, s), func(l *scheduletest.Lesson) { l.Periods = "" })
	}
	want := byTheClock(s)
	if diff := scheduletest.Diff(byTheClock(readBack(t, s, "")), want); diff != "" {
		t.Error(diff)
	}
}

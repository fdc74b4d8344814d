package export_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"kebiao/internal/scheduletest"
	"kebiao/internal/scheduletest/corpus"
	"kebiao/schedule"
)

// eachDocumentFormat runs a test for the formats that are read back like any other timetable.
func eachDocumentFormat(t *testing.T, test func(t *testing.T, format string)) {
	for _, format := range []string{"md", "xlsx", "html"} {
		t.Run(format, func(t *testing.T) { test(t, format) })
	}
	eachPrintFormat(t, test)
}

// distinctLessons lists each lesson once, since a reader joins exact repeats.
func distinctLessons(t *testing.T, s *schedule.Schedule, format string) []scheduletest.Lesson {
	t.Helper()
	lessons := scheduletest.Lessons(t, s)
	if format == "pdf" || format == "docx" {
		lessons = printedLessons(t, s)
	}
	return scheduletest.Edited(lessons, func(l *scheduletest.Lesson) {
		// A teacher's own timetable names the teacher once, in its heading.
		if s.Meta.Teaching && l.Teacher == s.Meta.Owner {
			l.Teacher = ""
		}
	})
}

// printedLessons lists each period by itself, since a printed grid does not tell
// a double lesson from two single ones. Estimated times are not printed.
func printedLessons(t *testing.T, s *schedule.Schedule) (lessons []scheduletest.Lesson) {
	t.Helper()
	x := scheduletest.Expand(t, s)
	for i, l := range x.Lessons {
		lesson := scheduletest.Lesson{Date: l.Date, Name: l.Meeting.Name, Teacher: l.Teacher, Location: l.Location}
		if l.Slot.Time != (schedule.Span{}) {
			lesson.Span = l.Slot.Time
			lessons = append(lessons, lesson)
			continue
		}
		for j, span := range s.PeriodTimes(&x.Lessons[i]) {
			slot := l.Slot
			if len(slot.Periods) > 0 {
				slot.Periods = slot.Periods[j : j+1]
			}
			lesson.Periods, lesson.Span = slot.PeriodText(), span
			if _, estimated := s.Bells.Extent(slot); estimated {
				lesson.Span = schedule.Span{}
			}
			lessons = append(lessons, lesson)
		}
	}
	return lessons
}

func misreadings(s *schedule.Schedule) []schedule.ReviewItem {
	return slices.DeleteFunc(slices.Clone(s.Review), func(r schedule.ReviewItem) bool { return r.Kind != schedule.Doubt || r.Code == schedule.CodeClash })
}

// expectReadBack writes s and reads it again. That must give the same lessons,
// once each, with the same doubts and no new ones.
func expectReadBack(t *testing.T, s *schedule.Schedule, format string) {
	t.Helper()
	data := []byte(render(t, s, format, options()))
	all, err := corpus.Read("课表."+format, data, s.Term.Start)
	if err != nil || len(all) != 1 {
		t.Fatalf("read %d timetables: %v", len(all), err)
	}
	got := all[0]
	if diff := scheduletest.Diff(distinctLessons(t, got, format), distinctLessons(t, s, format)); diff != "" {
		t.Errorf("the lessons differ:\n%s", brief(diff))
	}
	if len(got.Meetings) > len(s.Meetings) {
		t.Errorf("%d meetings became %d", len(s.Meetings), len(got.Meetings))
	}
	names := func(s *schedule.Schedule) (names []string) {
		for _, u := range s.Unscheduled {
			names = append(names, fmt.Sprint(u.Name, " ", u.Weeks.String(), " ", u.Teacher, " @", u.Location, u.WholeWeeks && u.Weeks.List != nil))
		}
		return slices.Compact(slices.Sorted(slices.Values(names)))
	}
	if diff := scheduletest.Diff(names(got), names(s)); diff != "" {
		t.Errorf("the courses with no time differ:\n%s", diff)
	}
	if got.Meta.Whose() != s.Meta.Whose() {
		t.Errorf("the owner %q became %q", s.Meta.Whose(), got.Meta.Whose())
	}
	if len(got.Events) != len(s.Events) {
		t.Errorf("%d events became %d", len(s.Events), len(got.Events))
	}
	estimated := func(s *schedule.Schedule) bool {
		return slices.ContainsFunc(s.Review, func(r schedule.ReviewItem) bool { return r.Code == schedule.CodeBells })
	}
	if estimated(got) != estimated(s) {
		t.Errorf("the times are estimates: %t, and were: %t", estimated(got), estimated(s))
	}
	for _, r := range misreadings(got) {
		if r.Code != "carried-doubt" && r.Code != schedule.CodeIdleException {
			t.Errorf("doubt %s: %s %q", r.Code, r.Message, r.Source.Text)
		}
	}
	if len(misreadings(got)) != len(misreadings(s)) {
		t.Errorf("%d doubts became %d", len(misreadings(s)), len(misreadings(got)))
	}
}

func TestSamplesReadBack(t *testing.T) {
	eachDocumentFormat(t, func(t *testing.T, format string) {
		for _, name := range []string{"crowded", "school", "teacher", "student"} {
			t.Run(name, func(t *testing.T) { expectReadBack(t, sample(t, name), format) })
		}
	})
}

func TestAnOddNameIsReadBackOrDoubted(t *testing.T) {
	eachDocumentFormat(t, func(t *testing.T, format string) {
		for _, name := range []string{"=1+1", "<script>alert(1)</script>", "a|b"} {
			s := scheduletest.Sketch(t, scheduletest.UsualBells, name+" 周一 1节", "语文 周二 1节", "数学 周三 1节")
			all, err := corpus.Read("课表."+format, []byte(render(t, s, format, options())), s.Term.Start)
			if err != nil {
				t.Fatal(err)
			}
			if got := all[0]; got.Meetings[0].Name != name && len(misreadings(got)) == 0 {
				t.Errorf("%s was lost in silence: %s", name, scheduletest.Outline(got))
			}
		}
	})
}

func TestWeeklySchedulesReadBack(t *testing.T) {
	eachDocumentFormat(t, func(t *testing.T, format string) {
		for seed := range uint64(10) {
			t.Run(fmt.Sprint("weekly", seed), func(t *testing.T) { expectReadBack(t, scheduletest.Weekly(t, seed), format) })
		}
	})
}

// awkward returns a random schedule, whose lessons overlap and leave the periods,
// with names that wrap and that could pass for one another's fields.
func awkward(t *testing.T, seed uint64) *schedule.Schedule {
	s, random := scheduletest.Random(t, seed), rand.New(rand.NewPCG(seed, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	names := []string{"毛泽东思想和中国特色社会主义理论体系概论", "Introduction to Signals and Systems", "高等数学A(1)", "C++程序设计", "体育（羽毛球）", "周易与中国传统文化"}
	s.Meta.Owner, s.Term.Timezone, s.Review = "林岚", "", nil
	for i := range s.Meetings {
		m := &s.Meetings[i]
		m.Name, m.Campus = names[(i+int(seed))%len(names)], ""
		m.Teacher = pick("张明", "欧阳文静、李华、王芳", "Emily Carter", "")
		m.Location = pick("东楼201", "第三教学楼阶梯教室105", "A101", "体育馆", "线上", "")
		for j := range m.Topics {
			m.Topics[j].Title = pick("单摆", "示波器的使用")
		}
	}
	for i := range s.Unscheduled {
		s.Unscheduled[i].Name, s.Unscheduled[i].Location = "军事技能", "操场"
	}
	for i := range s.Events {
		s.Events[i].Title = "期末考试"
	}
	for i := range s.Exceptions {
		s.Exceptions[i].Location = pick("", "线上")
	}
	return s
}

func TestAwkwardSchedulesReadBack(t *testing.T) {
	eachDocumentFormat(t, func(t *testing.T, format string) {
		for seed := range uint64(30) {
			t.Run(fmt.Sprint("awkward", seed), func(t *testing.T) { expectReadBack(t, awkward(t, seed), format) })
		}
	})
}

// brief keeps the first few extra and missing lessons of a difference.
func brief(diff string) string {
	kept, counts := "", map[byte]int{}
	for line := range strings.Lines(diff) {
		if counts[line[0]]++; counts[line[0]] <= 2 {
			kept += line
		}
	}
	return kept
}

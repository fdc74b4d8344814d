package diff

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"kebiao/internal/format/rules"
	"kebiao/internal/message"
	"kebiao/internal/roster"
	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

const usual = scheduletest.UsualBells

// sketch takes lessons parted by semicolons.
func sketch(t *testing.T, format, bells, lessons string, edits ...func(*schedule.Schedule)) roster.Entry {
	t.Helper()
	s := scheduletest.Sketch(t, bells, strings.Split(lessons, ";")...)
	s.Meta.SourceFormat, s.Meta.Layout = format, "grid"
	for _, edit := range edits {
		edit(s)
	}
	if err := s.Settle(); err != nil {
		t.Fatal(err)
	}
	return roster.Entry{File: "课表." + format, Schedule: s, IsData: format == "json"}
}

func told(t *testing.T, l message.Language, before, after roster.Entry) (changes []string, skipped []Aspect) {
	t.Helper()
	result, err := Timetables(before, after)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range result.Changes {
		changes = append(changes, c.In(l))
	}
	return changes, result.Skipped
}

func expect(t *testing.T, before, after roster.Entry, skipped []Aspect, want ...string) {
	t.Helper()
	got, gotSkipped := told(t, message.Chinese, before, after)
	if !slices.Equal(got, want) || !slices.Equal(gotSkipped, skipped) {
		t.Errorf("got\n%s\nwithout %v, want\n%s\nwithout %v", strings.Join(got, "\n"), gotSkipped, strings.Join(want, "\n"), skipped)
	}
}

func TestChangesToLessons(t *testing.T) {
	for _, c := range []struct{ before, after, chinese, english string }{
		{"甲 周一 1-2节 1-8周", "甲 周一 1-2节 1-8周;乙 周三 3节 1-15周(单) A101 林岚",
			"乙：新增，周三 第3节（1-15周(单)，A101，林岚）", "乙: added, Wed period 3 (weeks 1-15 (odd), A101, 林岚)"},
		{"甲 周一 1节;甲 周二 1节", "甲 周一 1节", "甲：取消，原为周二 第1节（每周）", "甲: removed, was Tue period 1 (every week)"},
		{"甲 周一 1-2节 1-8周", "甲 周四 5-6节 1-8周", "甲：从周一 1-2节调到周四 5-6节", "甲: moved from Mon periods 1-2 to Thu periods 5-6"},
		{"甲 周一 1-2节 1-8周", "甲 周一 1-3节 1-8周", "甲：从周一 1-2节调到周一 1-3节", ""},
		{"甲 周一 1-3节 1-8周", "甲 周一 1,3节 1-8周", "甲：从周一 1-3节调到周一 1,3节", ""},
		{"甲 周一 1节 1-8周", "甲 周二 1节 9-16周", "甲：从周一 第1节（1-8周）调到周二 第1节（9-16周）", ""},
		{"甲 周一 1节 1-8周", "甲 周一 1节 1-4,6-8周;甲 周六 3节 5周", "甲（第5周）：从周一 第1节调到周六 第3节", "甲 (week 5): moved from Mon period 1 to Sat period 3"},
		{"甲 周一 1节 1-8周", "甲 周一 1节 1-7周;甲 周六 3节 9周", "甲：从周一 第1节（第8周）调到周六 第3节（第9周）", ""},
		{"甲 周一 1节 1-8周", "甲 周二 1节 1-4周;甲 周三 1节 5-8周", "甲（1-4周）：从周一 第1节调到周二 第1节|甲（5-8周）：从周一 第1节调到周三 第1节", ""},
		{"甲 周一 1节;甲 周四 1节", "甲 周二 1节;甲 周五 1节", "甲：从周一 第1节调到周二 第1节|甲：从周四 第1节调到周五 第1节", ""},
		{"甲 周一 1节;乙 周一 2节", "乙 周一 1节;甲 周一 2节", "甲：从周一 第1节调到周一 第2节|乙：从周一 第2节调到周一 第1节", ""},
		{"甲 周一 1节 1-8周 A101", "甲 周二 1节 1-8周 B202", "甲：从周一 第1节调到周二 第1节|甲（周二 第1节）：地点由 A101 改为 B202", ""},
		{"甲 周一 1节 1-8周", "甲 周一 1节 2-9周", "甲（周一 第1节）：周次由1-8周改为2-9周（增加第9周，去掉第1周）",
			"甲 (Mon period 1): now weeks 2-9 instead of weeks 1-8 (adds week 9, drops week 1)"},
		{"甲 周一 1节 单周", "甲 周一 1节 双周", "甲（周一 第1节）：周次由单周改为双周", "甲 (Mon period 1): now even weeks instead of odd weeks"},
		// Thursday of week 4 is a holiday, but the timetable itself has changed.
		{"甲 周四 1节 1-8周", "甲 周四 1节 1-3,5-8周", "甲（周四 第1节）：周次由1-8周改为1-3,5-8周（去掉第4周）", ""},
		{"甲 周一 1节 1-8周 A101", "甲 周一 1节 1-4周 A101;甲 周一 1节 5-8周 线上", "甲（周一 第1节，5-8周）：地点由 A101 改为 线上",
			"甲 (Mon period 1, weeks 5-8): room changed from A101 to 线上"},
		{"甲 周一 1-4节 1-8周 A101", "甲 周一 1-2节 1-8周 A101;甲 周一 3-4节 1-8周 B202", "甲（周一 3-4节）：地点由 A101 改为 B202", ""},
		{"甲 周一 1节 1-8周", "甲 周一 1节 1-8周 A101", "甲（周一 第1节）：地点由 （无） 改为 A101", ""},
		{"甲 周一 1节 - - 林岚;甲 周二 1节 - - 林岚", "甲 周一 1节 - - 季祺;甲 周二 1节 - - 季祺", "甲：教师由 林岚 改为 季祺", "甲: teacher changed from 林岚 to 季祺"},
		{"甲 周一 1节 1-2周 A101;甲 周一 1节 1-2周 B202", "甲 周一 1节 1-2周 B202", "甲：取消，原为周一 第1节（1-2周，A101）", ""},
		{"高等数学 周一 1节", "高等数学A 周一 1节", "高等数学A：课程名称原为 高等数学", "高等数学A: renamed from 高等数学"},
		{"美术 周一 1节", "音乐 周一 1节", "美术：取消，原为周一 第1节（每周）|音乐：新增，周一 第1节（每周）", ""},
		{"甲 周一 18:00-19:00", "甲 周一 18:30-19:30", "甲：从周一 18:00-19:00调到周一 18:30-19:30", ""},

		{"甲 周一 1-2节 1-8周", "甲 周一 1节 1-8周;甲 周一 2节 1-4周;甲 周一 2节 5-8周;甲 周一 2节 5周", "", ""},
		{"英语(A) 周一 1节 - 教A-101 林岚、季祺", "英语（ａ） 周一 1节 - 教a101 季祺,林岚", "", ""},
		{"甲 周一 3-6节", "甲 周一 10:00-11:40;甲 周一 14:00-14:45;甲 周一 14:55-15:40", "", ""},
	} {
		before, after := sketch(t, "pdf", usual, c.before), sketch(t, "pdf", usual, c.after)
		for l, want := range map[message.Language]string{message.Chinese: c.chinese, message.English: c.english} {
			if got, _ := told(t, l, before, after); strings.Join(got, "|") != want && (want != "" || l == message.Chinese) {
				t.Errorf("%s to %s:\n got %q\nwant %s", c.before, c.after, got, want)
			}
		}
	}
}

func guessStart(s *schedule.Schedule) {
	s.Term.Start, s.Term.Origin.Start = s.Term.Start-7, schedule.FromEstimate
}

func TestChangesToTheTerm(t *testing.T) {
	const lessons = "甲 周一 1-2节;乙 周二 3节 1-4周"
	day := schedule.NewDate(2026, 10, 10)
	before := sketch(t, "json", usual, lessons, func(s *schedule.Schedule) { s.Meta.Semester, s.Term.Weeks = "2026年秋季学期", 16 })
	after := sketch(t, "json", "8:10-8:55,9:05-9:50,10:00-10:45", lessons, func(s *schedule.Schedule) {
		s.Meta.Semester, s.Term.Weeks, s.Term.Start = "2026-2027学年第1学期", 18, s.Term.Start+7
		s.Term.Calendar = map[schedule.Date]schedule.Date{day: day + 3, day + 3: 0, day - 4: 0}
		s.Meetings[1].Time = schedule.Span{Start: 10*60 + 20, End: 11 * 60}
	})
	expect(t, before, after, nil, "第1周周一由 2026-09-07 改为 2026-09-14，各周的课随之移动", "学期由 16 周改为 18 周",
		"2026-10-10：由照常上课改为上 2026-10-13 的课", "2026-10-13：由照常上课改为停课",
		"第1节：时间由 08:00-08:45 改为 08:10-08:55", "第2节：时间由 08:55-09:40 改为 09:05-09:50", "乙（周二 第3节）：时间由 10:00-10:45 改为 10:20-11:00")
	expect(t, before, sketch(t, "json", usual, lessons, func(s *schedule.Schedule) { s.Meta.Semester, s.Term.Weeks = "2027年春季学期", 16 }), nil,
		"学期由 2026年秋季学期 改为 2027年春季学期")
}

func TestEstimatesAreNoChanges(t *testing.T) {
	const otherBells = "7:40-8:20,8:30-9:10,9:20-10:00,10:10-10:50,11:00-11:40"
	known := sketch(t, "pdf", otherBells, "甲 周一 1-2节 1-16周;甲 周四 4-5节 1-15周(单)")
	expect(t, sketch(t, "pdf", "", "甲 周一 1-2节;甲 周四 4-5节 单周", guessStart), known, []Aspect{AspectLength, AspectTimes, AspectStart})

	guessed := sketch(t, "pdf", "", "甲 周一 3-6节 1-4周")
	expect(t, guessed, sketch(t, "xlsx", "", "甲 周一 9:50-11:25 1-4周;甲 周一 13:30-15:05 1-4周"), []Aspect{AspectTimes})
	expect(t, guessed, sketch(t, "xlsx", "", "甲 周一 19:00-21:00 1-4周"), nil, "甲：从周一 3-6节调到周一 19:00-21:00")
}

func TestOtherNumbersForTheSameTimeAreNoChange(t *testing.T) {
	expect(t, sketch(t, "pdf", usual, "甲 周一 1-2节;乙 周一 3-4节"), sketch(t, "xlsx", "8:00-9:40,10:00-11:40", "甲 周一 1节;乙 周一 2节"), nil)
}

func TestWhatAFormatLacksIsNotCompared(t *testing.T) {
	rich := sketch(t, "json", usual, "甲 周一 1节 1-8周 A101 林岚", func(s *schedule.Schedule) {
		s.Unscheduled = []schedule.Unscheduled{{Course: schedule.Course{Name: "网课"}}}
		s.Events = []schedule.Event{{Title: "考试", Date: s.Term.Start}}
		s.Exceptions = []schedule.Exception{{Meeting: s.Meetings[0].ID, Date: s.Term.Start, Cancelled: true}}
	})
	expect(t, rich, sketch(t, "docx", usual, "甲 周一 1节 1-8周"), []Aspect{AspectRooms, AspectTeachers, AspectExceptions, AspectUnscheduled, AspectEvents})
	expect(t, rich, sketch(t, "json", usual, "甲 周一 1节 1-8周 - 林岚"), nil, "甲（周一 第1节）：周次由2-8周改为1-8周（增加第1周）",
		"甲（周一 第1节）：地点由 A101 改为 （无）", "网课：取消，原为未排时间", "考试：取消，原为2026-09-07")
}

func TestEventsAndCoursesWithNoTime(t *testing.T) {
	version := func(lessons string, week int, room string, others ...schedule.Unscheduled) roster.Entry {
		return sketch(t, "pdf", usual, lessons, func(s *schedule.Schedule) {
			s.Unscheduled = append(slices.Clone(others), schedule.Unscheduled{Course: schedule.Course{Name: "军训"}, Weeks: schedule.Weeks{List: []int{week}}})
			s.Events = []schedule.Event{{Title: "期末考试", Date: s.Term.DateOf(week, schedule.Friday), Slot: schedule.Slot{Periods: []int{1, 2}}, Location: room}}
		})
	}
	expect(t, version("甲 周一 1节 1周", 17, "A101", schedule.Unscheduled{Course: schedule.Course{Name: "乙"}}), version("甲 周一 1节 1周;乙 周二 1节 1周", 18, "B202"), nil,
		"乙：新增，周二 第1节（第1周）", "军训：周次由第17周改为第18周",
		"期末考试：从2027-01-01 1-2节调到2027-01-08 1-2节", "期末考试（2027-01-08 1-2节）：地点由 A101 改为 B202")
}

func TestATeachersClassesAreCompared(t *testing.T) {
	version := func(teaching bool, class string) roster.Entry {
		return sketch(t, "xls", usual, "甲 周一 1节", func(s *schedule.Schedule) { s.Meta.Teaching, s.Meetings[0].Classes = teaching, []string{class} })
	}
	expect(t, version(true, "1班"), version(true, "2班"), nil, "甲（周一 第1节）：班级由 1班 改为 2班")
	expect(t, version(false, "1班"), version(false, "2班"), nil)
}

// Another program's calendar has no week numbers, and none of the lessons that holidays take.
func TestACalendarIsComparedByDate(t *testing.T) {
	calendar := func(lessons string) roster.Entry {
		return sketch(t, "ics", "", lessons, func(s *schedule.Schedule) {
			s.Term.Start, s.Term.Holidays = s.Term.Start+14, schedule.NoHolidays
			s.Review = []schedule.ReviewItem{{Kind: schedule.Assumption, Code: rules.CodeWeekNumbers}}
		})
	}
	const printed = "甲 周四 1-2节 3-8周"
	expect(t, sketch(t, "pdf", usual, printed), calendar("甲 周四 8:00-9:40 1,3-6周"), []Aspect{AspectStart})
	expect(t, sketch(t, "pdf", usual, printed), calendar("甲 周四 8:00-9:40 1-6周"), []Aspect{AspectStart})
	expect(t, sketch(t, "pdf", usual, printed, guessStart), calendar("甲 周四 8:00-9:40 1,3-6周"), nil)
	if got, _ := told(t, message.Chinese, sketch(t, "pdf", usual, printed), calendar("甲 周四 8:00-9:40 1,3-5周")); len(got) != 1 || !strings.HasSuffix(got[0], "（去掉第8周）") {
		t.Errorf("with the last lesson gone: %q", got)
	}
}

func TestTimetablesArePairedByOwner(t *testing.T) {
	class := func(name, lessons string) roster.Entry {
		e := sketch(t, "xlsx", usual, lessons, func(s *schedule.Schedule) { s.Meta.Class = name })
		e.Label = name
		return e
	}
	lines := func(before, after []roster.Entry) string {
		report, err := Compare(before, after)
		if err != nil {
			t.Fatal(err)
		}
		return strings.Join(report.Lines(message.English), "\n")
	}
	old := []roster.Entry{class("高一(1)班", "甲 周一 1节"), class("高一2班", "甲 周二 1节"), class("高一3班", "甲 周三 1节")}
	next := []roster.Entry{class("高一4班", "甲 周三 1节"), class("高一2班", "甲 周五 1节"), class("高一1班", "甲 周一 1节")}
	want := "高一2班: 1 change\n  ~ 甲: moved from Tue period 1 to Fri period 1\n\nNo changes: 高一1班\nOnly in the old: 高一3班\nOnly in the new: 高一4班"
	if got := lines(old, next); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	own := next[2]
	own.Label = ""
	if got := lines(old, []roster.Entry{own}); got != "No changes." {
		t.Errorf("one class against the master sheet:\n%s", got)
	}
	if _, err := Compare(old, next[:1]); !errors.Is(err, message.DiffNoPair.With()) {
		t.Errorf("with no owner in both: %v", err)
	}
}

func TestAnEventsLastDayAndSeatAreCompared(t *testing.T) {
	version := func(format string, days schedule.Date, seat string) roster.Entry {
		return sketch(t, format, usual, "甲 周一 1节 1周", func(s *schedule.Schedule) {
			s.Events = []schedule.Event{{Title: "运动会", Date: s.Term.Start, Until: s.Term.Start + days}, {Title: "期末考试", Date: s.Term.Start + 4, Seat: seat}}
		})
	}
	expect(t, version("pdf", 1, "12"), version("pdf", 2, "31"), nil,
		"运动会：从2026-09-07..2026-09-08调到2026-09-07..2026-09-09", "期末考试（2026-09-11）：座位由 12 改为 31")
	expect(t, version("pdf", 1, "12"), version("docx", 1, ""), nil)
}

func TestTopicsAreCompared(t *testing.T) {
	rotation := func(titles ...string) (topics []schedule.Topic) {
		for i, title := range titles {
			topics = append(topics, schedule.Topic{Week: i + 1, Group: "1组", Title: title})
		}
		return topics
	}
	inLessons := func(titles ...string) roster.Entry {
		return sketch(t, "pdf", usual, "物理实验 周一 1-2节 1-3周", func(s *schedule.Schedule) { s.Meetings[0].Topics = rotation(titles...) })
	}
	expect(t, inLessons("单摆", "示波器", "光栅"), inLessons("单摆", "电桥", "光栅"), nil, "物理实验（周一 1-2节，第2周）：内容由 1组 示波器 改为 1组 电桥")
	alone := func(titles ...string) roster.Entry {
		return sketch(t, "pdf", usual, "甲 周一 1节 1-3周", func(s *schedule.Schedule) {
			s.Unscheduled = []schedule.Unscheduled{{Course: schedule.Course{Name: "物理实验"}, Topics: rotation(titles...)}}
		})
	}
	expect(t, alone("单摆", "示波器", "光栅"), alone("单摆", "电桥"), nil,
		"物理实验（第2周）：内容由 1组 示波器 改为 1组 电桥", "物理实验（第3周）：内容由 1组 光栅 改为 （无）")
}

func TestKeepingLessonsOnHolidaysIsAChange(t *testing.T) {
	version := func(format string, holidays schedule.Holidays) roster.Entry {
		return sketch(t, format, usual, "甲 周四 1节 1-4周", func(s *schedule.Schedule) { s.Term.Holidays = holidays })
	}
	expect(t, version("json", schedule.MainlandHolidays), version("json", schedule.NoHolidays), nil, "2026-10-01：由停课改为照常上课")
	expect(t, version("pdf", schedule.MainlandHolidays), version("json", schedule.NoHolidays), nil)
}

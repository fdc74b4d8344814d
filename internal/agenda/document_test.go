package agenda

import (
	"slices"
	"strings"
	"testing"

	"kebiao/internal/entity"
	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

const (
	maths   = "高数 周一 1-2节 1-16周 A101 周明"
	maths2  = "高数 周三 3-4节 1-16周 A101 周明"
	english = "英语 周二 3-4节 1-16周 B202 李芳"
	physics = "物理 周四 5-6节 1-16周 C303 王强"
)

func cancelLesson(course string, day schedule.Date) func(*Draft) error {
	return func(d *Draft) error {
		lesson, err := FindLesson(d.Book, LessonName{Course: course, Date: day})
		if err == nil {
			e := ExceptionTo(d.Book, lesson)
			e.Cancelled = true
			d.Put(e)
		}
		return err
	}
}

func TestImportingAgainChangesNothing(t *testing.T) {
	for seed := range uint64(12) {
		d := newDesk(t)
		first := d.importAs("", scheduletest.Random(t, seed))
		again := d.importAs("", scheduletest.Random(t, seed))
		if again.Revision != first.Revision || len(again.Differences) > 0 || again.NewTerm {
			t.Errorf("seed %d: the second import gave %+v and %+v", seed, again, again.Imported)
		}
		if diff := scheduletest.Diff(scheduletest.Lessons(t, again.Saved), scheduletest.Lessons(t, scheduletest.Random(t, seed))); diff != "" {
			t.Errorf("seed %d: %s", seed, diff)
		}
	}
}

func TestNewEditionKeepsWhatTheUserChanged(t *testing.T) {
	d := newDesk(t)
	d.importAs("", d.file("课表.pdf", maths, maths2, english, physics))
	d.mutate(`{"op":"enable","target":"物理","enabled":false},{"op":"patch","target":"英语","changes":{"title":"大学英语","location":"语音室","credits":2}}`)
	d.change(cancelLesson("高数", weekTwo+2))
	receipt := d.importAs("", d.file("课表 (1).pdf", maths2, "高数 周五 1-2节 1-16周 A109 周明", "英语 周二 3-4节 1-12周 B202 李芳", "物理 周四 5-6节 1-16周 C304 王强"))
	d.wantWeek("周二 10:00 大学英语 语音室", "周五 08:00 高数 A109")
	if all := strings.Join(receipt.Differences, "\n"); !slices.Equal(receipt.Replaces, []string{"课表.pdf"}) || !strings.Contains(all, "A109") || !strings.Contains(all, "13-16") {
		t.Errorf("it replaces %q, with the differences\n%s", receipt.Replaces, all)
	}
	// The school's own change outranks the user's earlier one.
	d.importAs("", d.file("课表 (2).pdf", maths2, "英语 周二 3-4节 1-12周 B209 李芳", physics))
	d.wantWeek("周二 10:00 大学英语 B209")
}

func TestDroppedCourseIsDisabledUntilItReturns(t *testing.T) {
	d := newDesk(t)
	d.importAs("", d.file("a", maths, english, physics))
	for range 2 {
		d.importAs("", d.file("b", maths, english))
		d.wantWeek("周一 08:00 高数 A101", "周二 10:00 英语 B202")
	}
	d.importAs("", d.file("c", maths, english, physics))
	d.wantWeek("周一 08:00 高数 A101", "周二 10:00 英语 B202", "周四 14:00 物理 C303")
}

func TestChangeToALessonThatIsGoneIsSetAside(t *testing.T) {
	d := newDesk(t)
	d.importAs("", d.file("a", maths, maths2, english))
	d.change(cancelLesson("高数", weekTwo))
	if receipt := d.importAs("", d.file("a", maths2, english)); len(receipt.Warnings) != 1 || !strings.Contains(receipt.Warnings[0], "2026-09-14") {
		t.Errorf("the warnings are %q", receipt.Warnings)
	}
	d.wantWeek("周二 10:00 英语 B202", "周三 10:00 高数 A101")
}

func TestAnotherFileOfTheTermIsAdded(t *testing.T) {
	d := newDesk(t)
	d.importAs("", d.file("实验.xlsx", "物理 周五 7-8节 1-16周 实验楼"))
	d.importAs("", d.file("课表.pdf", maths, english, physics))
	d.wantWeek("周一 08:00 高数 A101", "周二 10:00 英语 B202", "周四 14:00 物理 C303", "周五 16:00 物理 实验楼")
	d.importAs("", d.file("课表.pdf", maths, english))
	d.wantWeek("周一 08:00 高数 A101", "周二 10:00 英语 B202", "周五 16:00 物理 实验楼")
	d.importAs(AddMode, d.file("下半页.png", maths2, english))
	d.wantWeek("周一 08:00 高数 A101", "周二 10:00 英语 B202", "周三 10:00 高数 A101", "周五 16:00 物理 实验楼")
	d.importAs(ReplaceMode, d.file("转专业.pdf", "化学 周一 1-2节 1-16周 D1"))
	d.wantWeek("周一 08:00 化学 D1")
}

func TestWhatWasGivenHoldsAgainstEstimates(t *testing.T) {
	d := newDesk(t)
	estimated := func() *schedule.Schedule {
		s := scheduletest.Sketch(t, "", "高数 周一 1-2节 2周 A101", "晚课 周一 9节 2周")
		s.Term.Start, s.Term.Origin.Start = schedule.NewDate(2026, 8, 31), schedule.FromEstimate
		return s
	}
	given := scheduletest.Sketch(t, "8:30-9:15,9:25-10:10", "高数 周一 1-2节 2周 A101")
	given.Term.Origin = schedule.Origins{Start: schedule.FromFlag, Bells: schedule.FromFlag}
	given.Term.Holidays = schedule.NoHolidays
	d.importAs("", given)
	receipt := d.importAs("", estimated())
	lessons := d.ask(Query{}).Agenda
	if len(lessons) != 2 || lessons[0].Start.Format("01-02 15:04") != "09-14 08:30" || lessons[0].EstimatedDate || lessons[0].EstimatedTime || !lessons[1].EstimatedTime {
		t.Fatalf("the lessons are %+v", lessons)
	}
	if receipt.Saved.Term.Holidays != schedule.NoHolidays || slices.ContainsFunc(receipt.Review, func(r schedule.ReviewItem) bool { return r.Code == schedule.CodeTermStart }) {
		t.Errorf("the term is %+v, to be reviewed for %+v", receipt.Saved.Term, receipt.Review)
	}
	printed := estimated()
	printed.Term.Origin.Start = schedule.FromDocument
	if warnings := d.importAs("", printed).Warnings; len(warnings) != 1 || !strings.Contains(warnings[0], "2026-08-31") {
		t.Errorf("a file with another start gave the warnings %q", warnings)
	}
}

func TestTermsAreToldApartByOwnerAndSemester(t *testing.T) {
	d := newDesk(t)
	of := func(owner string, lessons ...string) *schedule.Schedule {
		s := d.file(owner, lessons...)
		s.Meta.Owner = owner
		return s
	}
	mine := d.importAs("", of("林岚", maths, english))
	if screenshot := d.importAs("", of("", maths, english)); screenshot.TermID != mine.TermID {
		t.Errorf("a file with no owner went into %q", screenshot.TermTitle)
	}
	spring := of("林岚", physics)
	spring.Term.Start = schedule.NewDate(2027, 3, 1)
	if next := d.importAs("", spring); !next.NewTerm || next.Warnings != nil {
		t.Errorf("the next semester gave %+v", next)
	}
	d.wantWeek("周一 08:00 高数 A101", "周二 10:00 英语 B202")
	if friend := d.importAs("", of("陈默", physics)); len(friend.Warnings) != 1 {
		t.Errorf("a friend's timetable gave %+v", friend)
	}
	d.wantWeek("周四 14:00 物理 C303")
	d.change(func(draft *Draft) error { draft.Choose(mine.TermID); return nil })
	d.wantWeek("周一 08:00 高数 A101", "周二 10:00 英语 B202")
}

func TestAClassmatesFileCanBeKeptApart(t *testing.T) {
	d := newDesk(t)
	mine := d.importAs("", d.file("截图.png", maths, english))
	if theirs := d.importAs(NewMode, d.file("截图.png", maths, physics)); !theirs.NewTerm || theirs.TermID == mine.TermID || theirs.Replaces != nil {
		t.Fatalf("got %+v", theirs.Imported)
	}
	d.wantWeek("周一 08:00 高数 A101", "周四 14:00 物理 C303")
	d.importAs("", d.file("截图.png", maths, physics, maths2))
	d.change(func(draft *Draft) error { draft.Choose(mine.TermID); return nil })
	d.wantWeek("周一 08:00 高数 A101", "周二 10:00 英语 B202")
}

func TestDoubtsStayWithTheirLessons(t *testing.T) {
	d := newDesk(t)
	s := d.file("照片.jpg", maths, english)
	s.Review = []schedule.ReviewItem{{Kind: schedule.Doubt, Code: "ocr", Message: "字迹模糊", Meeting: s.Meetings[1].ID}, {Kind: schedule.Doubt, Code: "unread-text", Message: "有一格没读懂"}}
	d.importAs("", s)
	answer := d.ask(Query{})
	if answer.Agenda[0].Doubts != nil || !slices.Equal(answer.Agenda[1].Doubts, []string{"字迹模糊"}) || answer.Coverage.Assumptions[0].Code != "unread-text" {
		t.Errorf("got %+v and %+v", answer.Agenda[1], answer.Coverage)
	}
	d.importAs("", d.file("课表.pdf", maths, english))
	if answer := d.ask(Query{Range: Range{To: weekTwo + 5}}); answer.Agenda[1].Doubts != nil || answer.Coverage.Assumptions != nil {
		t.Errorf("a clear file left %+v and %+v", answer.Agenda[1], answer.Coverage)
	}
}

func TestRulesKeepTheirCalendarIdentity(t *testing.T) {
	d := newDesk(t)
	before := d.importAs("", d.file("a", maths)).Saved.Meetings[0].ID
	d.mutate(`{"op":"patch","target":"高数","changes":{"rules":[{"weekday":5,"periods":[1],"weeks":[2]},{"weekday":1,"periods":[1,2],"weeks":[2,3]}]}}`)
	book, err := d.Book(t.Context())
	d.check(err)
	if rules := entity.All[*entity.Course](book)[0].Rules; rules[1].ID != before || rules[0].ID == before {
		t.Errorf("the rule was %s, and the rules are %+v", before, rules)
	}
}

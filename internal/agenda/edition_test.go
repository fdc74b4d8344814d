package agenda

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"kebiao/internal/entity"
	"kebiao/internal/format/rules"
	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

func (d desk) saved() *schedule.Schedule {
	d.Helper()
	s, _, err := d.Schedule(d.Context(), "")
	d.check(err)
	return s
}

// wantDays compares the days and times of a course's lessons, such as "09-14 08:00".
func (d desk) wantDays(course string, want ...string) {
	d.Helper()
	var got []string
	for _, o := range d.ask(Query{Range: Range{From: weekTwo - 21, To: weekTwo + 90}, Filter: Filter{Search: course}}).Agenda {
		got = append(got, o.Start.Format("01-02 15:04"))
	}
	if !slices.Equal(got, want) {
		d.Fatalf("%s is held on %q, want %q", course, got, want)
	}
}

func (d desk) changeTerm(edit func(*Draft, *entity.Term)) {
	d.Helper()
	d.change(func(draft *Draft) error {
		term := entity.Copy(draft.CurrentTerm(weekTwo))
		edit(draft, term)
		draft.Put(term)
		return nil
	})
}

// calendar returns a timetable as read from another app's file, which knows dates and takes its first week for week 1.
func (d desk) calendar(first schedule.Date, lessons ...string) *schedule.Schedule {
	s := d.file("日历.ics", lessons...)
	s.Meta.SourceFormat, s.Term.Holidays = "ics", schedule.NoHolidays
	rules.AssumeStart(s, first)
	return s
}

// asDataFile passes a schedule through its JSON, with some text replaced.
func (d desk) asDataFile(s *schedule.Schedule, replacements ...string) *schedule.Schedule {
	d.Helper()
	d.check(s.Settle())
	var data bytes.Buffer
	d.check(schedule.WriteJSON(&data, s))
	read, err := schedule.ReadJSON([]byte(strings.NewReplacer(replacements...).Replace(data.String())))
	d.check(err)
	return read
}

func wantMention(t *testing.T, lines []string, text string) {
	t.Helper()
	if !strings.Contains(strings.Join(lines, "\n"), text) {
		t.Errorf("nothing says %q in %q", text, lines)
	}
}

func TestAnotherFileTakesNoWeeksAway(t *testing.T) {
	d := newDesk(t)
	d.importAs("", d.file("课表.pdf", "物理 周一 1-2节 1-2周 C303", maths2, english))
	for range 2 {
		d.importAs("", d.file("实验.xlsx", "物理 周一 1-2节 3周 实验楼", "化学 周五 1-2节 1周", "电工 周五 3-4节 1周"))
		d.wantDays("物理", "09-07 08:00", "09-14 08:00", "09-21 08:00")
		d.wantDays("实验楼", "09-21 08:00")
	}
	d.importAs(AddMode, d.file("本周.png", "物理 周一 1-2节 2周 C303"))
	d.wantDays("物理", "09-07 08:00", "09-14 08:00", "09-21 08:00")
}

func TestChangeFollowsItsLessonIntoANewEdition(t *testing.T) {
	for name, lessons := range map[string][]string{
		"split":         {"高数 周一 1-2节 1周 A101", "高数 周一 1-2节 2-3周 A102"},
		"other periods": {"高数 周一 1-2节 1周 A101", "高数 周一 1-2节 3周 A101", "高数 周一 3-4节 2周 A101"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			d.importAs("", d.file("a", "高数 周一 1-2节 1-3周 A101", english))
			d.change(cancelLesson("高数", weekTwo))
			if warnings := d.importAs("", d.file("a", append(lessons, english)...)).Warnings; warnings != nil {
				t.Errorf("the warnings are %q", warnings)
			}
			d.wantDays("高数", "09-07 08:00", "09-21 08:00")
		})
	}
}

func TestRulesAtOneTimeAreToldApartByTheirWeeks(t *testing.T) {
	d := newDesk(t)
	d.importAs("", d.file("a", "高数 周一 1-2节 1周 A101", "高数 周一 1-2节 2-3周 A102"))
	later := d.saved().Meetings[1].ID
	if got := d.importAs("", d.file("a", "高数 周一 1-2节 2-3周 A102")).Saved.Meetings; len(got) != 1 || got[0].ID != later {
		t.Errorf("the rule was %s, and the meetings are %+v", later, got)
	}
}

func TestNameThatWasCorrectedInTheDataFileIsTaken(t *testing.T) {
	d := newDesk(t)
	d.importAs("", d.file("a", maths, english))
	d.importAs("", d.asDataFile(d.file("a", maths, english), "高数", "高等数学"))
	d.wantWeek("周一 08:00 高等数学 A101", "周二 10:00 英语 B202")
}

func TestExportThatComesBackIsNotTheSchoolsWord(t *testing.T) {
	for _, asData := range []bool{true, false} {
		d := newDesk(t)
		term := d.importAs("", d.file("a", maths, english)).TermID
		d.mutate(fmt.Sprintf(`{"op":"put","entity":{"kind":"event","title":"体检","start":"2026-09-17T14:00:00+08:00","end":"2026-09-17T15:00:00+08:00"}},
			{"op":"put","entity":{"kind":"course","title":"例会","category":"activity","termId":%q,"rules":[{"weekday":3,"periods":[1],"weeks":[2]}]}}`, term))
		want := []string{"周一 08:00 高数 A101", "周二 10:00 英语 B202", "周三 08:00 例会", "周四 14:00 体检"}
		if asData {
			d.mutate(`{"op":"patch","target":"高数","changes":{"location":"报告厅"}},{"op":"put","entity":{"kind":"task","title":"登记","deadline":"2026-09-18T12:00:00+08:00"}}`)
			if again := d.importAs("", d.asDataFile(d.saved())); len(again.Results) > 0 || again.Warnings != nil {
				t.Errorf("the export as it was gave %+v", again)
			}
			d.importAs("", d.asDataFile(d.saved(), "B202", "B209", "体检", "复查"))
			want = []string{"周一 08:00 高数 报告厅", "周二 10:00 英语 B209", "周三 08:00 例会", "周四 14:00 复查"}
		} else {
			other := d.saved()
			other.Meta.SourceFormat = "xlsx"
			d.importAs("", other)
		}
		d.importAs("", d.file("a", maths, english))
		d.wantWeek(want...)
	}
}

func TestCalendarKeepsItsDatesAndItsHolidaysToItself(t *testing.T) {
	for _, origin := range []schedule.Origin{schedule.FromFlag, schedule.FromDocument, schedule.FromEstimate} {
		d := newDesk(t)
		own := d.file("课表.pdf", "高数 周一 1-2节 3-6周", english, physics)
		own.Term.Origin.Start = origin
		d.importAs("", own)
		labs := d.calendar(weekTwo+7, "电工 周一 3-4节 1-3周")
		labs.Term.Calendar = map[schedule.Date]schedule.Date{weekTwo + 14: 0}
		if slices.ContainsFunc(d.importAs("", labs).Review, entity.IsAboutWeekNumbers) {
			t.Error("the calendar's own first week is still spoken of")
		}
		d.wantDays("高数", "09-21 08:00", "09-28 08:00", "10-12 08:00")
		d.wantDays("电工", "09-21 10:00", "10-05 10:00")
	}
}

func TestNumberingTheWeeksOfACalendarMovesNoLesson(t *testing.T) {
	for name, correct := range map[string]func(desk){
		"command": func(d desk) { d.changeTerm(func(draft *Draft, t *entity.Term) { draft.MoveStart(t, weekTwo-7) }) },
		"patch": func(d desk) {
			d.mutate(fmt.Sprintf(`{"op":"patch","target":%q,"changes":{"weekOne":"2026-09-07"}}`, d.saved().Term.ID))
		},
		"file": func(d desk) { d.importAs("", d.file("课表.pdf", maths, english)) },
		"estimate": func(d desk) {
			s := d.file("课表.pdf", maths, english)
			s.Term.Origin.Start = schedule.FromEstimate
			if !slices.ContainsFunc(d.importAs("", s).Review, func(r schedule.ReviewItem) bool { return r.Code == schedule.CodeTermStart }) {
				d.Error("the calendar's first week passes for the start of term")
			}
			d.changeTerm(func(draft *Draft, t *entity.Term) { draft.MoveStart(t, weekTwo-7) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			d.importAs("", d.calendar(weekTwo, "电工 周三 3-4节 1-2周"))
			correct(d)
			d.wantDays("电工", "09-16 10:00", "09-23 10:00")
			if start := d.saved().Term.Start; start != weekTwo-7 {
				t.Errorf("the term starts on %s", start)
			}
		})
	}
}

func TestChangesAreShownWhateverTheFormat(t *testing.T) {
	d := newDesk(t)
	d.importAs("", d.calendar(weekTwo-7, "高数 周一 1-2节 4-5周", english))
	// The school's file skips the holidays, which the calendar did not mention.
	wantMention(t, d.importAs("", d.file("课表.pdf", "高数 周一 1-2节 4-5周", english)).Differences, "holidays")
	d.wantDays("高数", "09-28 08:00")

	d = newDesk(t)
	d.importAs("", d.file("课表.pdf", maths, "英语 周二 3-4节 1-16周 B202 李芳"))
	app := d.file("课表.csv", "高数 周一 1-2节 1-16周", "英语 周二 3-4节 1-16周")
	app.Meta.SourceFormat = "cses"
	wantMention(t, d.importAs("", app).Differences, "A101")
}

func TestEachFileAnswersForItsOwnDoubts(t *testing.T) {
	d := newDesk(t)
	doubtful := func(doubt string, lessons ...string) *schedule.Schedule {
		s := d.file(lessons[0], lessons...)
		s.Review = []schedule.ReviewItem{{Kind: schedule.Doubt, Code: "unread-text", Message: doubt}}
		return s
	}
	want := func(doubts ...string) {
		t.Helper()
		var got []string
		for _, item := range d.ask(Query{Views: []View{ConfigView}}).Config[0].Review {
			got = append(got, item.Message)
		}
		if !slices.Equal(got, doubts) {
			t.Fatalf("the doubts are %q, want %q", got, doubts)
		}
	}
	d.importAs("", doubtful("甲", maths, english))
	d.importAs("", doubtful("乙", physics))
	want("甲", "乙")
	d.importAs("", d.file("b", maths, english))
	want("乙")
	d.changeTerm(func(_ *Draft, term *entity.Term) { term.Review = nil })
	d.importAs("", doubtful("乙", physics))
	want()
}

func TestBellsOfAnotherFile(t *testing.T) {
	d := newDesk(t)
	d.importAs("", scheduletest.Sketch(t, "8:30-9:15,9:25-10:10,10:30-11:15", "高数 周一 1节 2周"))
	labs := scheduletest.Sketch(t, "", "电工 周二 7节 2周")
	labs.Bells.Periods = []schedule.Period{{Number: 7, Span: schedule.Span{Start: 16 * 60, End: 17 * 60}}}
	d.importAs("", labs)
	d.wantWeek("周一 08:30 高数", "周二 16:00 电工")

	d.changeTerm(func(_ *Draft, term *entity.Term) { term.Origin.Bells = schedule.FromFlag })
	wantMention(t, d.importAs("", scheduletest.Sketch(t, "8:40-9:25", "高数 周一 1节 2周")).Warnings, "08:40-09:25")
	d.wantWeek("周一 08:30 高数", "周二 16:00 电工")
}

func TestFileBringsItsZoneAndItsFirstWeekday(t *testing.T) {
	d := newDesk(t)
	d.importAs("", d.file("a", maths))
	s := d.file("a", maths)
	s.Term.SundayFirst, s.Term.Timezone = true, "Asia/Tokyo"
	d.importAs("", s)
	if term := d.importAs("", d.file("a", maths)).Saved.Term; term.Weeks != 16 || !term.SundayFirst || term.Timezone != "Asia/Tokyo" {
		t.Errorf("the term is %+v", term)
	}
}

func TestTermThatWasCutShortStaysSo(t *testing.T) {
	d := newDesk(t)
	d.importAs("", d.file("a", maths))
	d.changeTerm(func(_ *Draft, term *entity.Term) {
		term.EndDate, term.Origin.Weeks = term.LastOfWeek(2), schedule.FromFlag
	})
	wantMention(t, d.importAs("", d.file("a", maths)).Warnings, "left out")
	d.wantDays("高数", "09-07 08:00", "09-14 08:00")
}

func TestWhatWasDeletedIsImportedAnew(t *testing.T) {
	d := newDesk(t)
	file := func() *schedule.Schedule {
		s := d.file("a", maths, english)
		s.Review = []schedule.ReviewItem{{Kind: schedule.Doubt, Code: "unread-text", Message: "甲"}}
		return s
	}
	term := d.importAs("", file()).TermID
	d.mutate(`{"op":"delete","target":"英语"}`)
	wantMention(t, d.importAs("", file()).Differences, "英语")
	d.mutate(fmt.Sprintf(`{"op":"delete","targets":["英语","高数",%q]}`, term))
	if again := d.importAs("", file()); !again.NewTerm || d.ask(Query{}).Coverage.Assumptions[0].Code != "unread-text" {
		t.Errorf("got %+v", again.Imported)
	}
	d.wantWeek("周一 08:00 高数 A101", "周二 10:00 英语 B202")
}

func TestReturningExceptionGivesWayToTheUsers(t *testing.T) {
	d := newDesk(t)
	withRoom := func() *schedule.Schedule {
		s := d.file("a", maths, english)
		s.Exceptions = []schedule.Exception{{Meeting: s.Meetings[0].ID, Date: weekTwo, Location: "报告厅"}}
		return s
	}
	d.importAs("", withRoom())
	d.importAs("", d.file("a", maths, english))
	d.change(cancelLesson("高数", weekTwo))
	d.change(cancelLesson("英语", weekTwo+1))
	d.importAs("", withRoom())
	d.wantWeek()
}

func TestRequestsThatWouldExhaustTheServerAreRefused(t *testing.T) {
	d := newDesk(t)
	term := d.importAs("", d.file("a", maths)).TermID
	repeated := func(text string, n int) string { return strings.TrimSuffix(strings.Repeat(text+",", n), ",") }
	var rules []string
	for i := range 1000 {
		rules = append(rules, fmt.Sprintf(`{"id":"%d","weekday":1,"periods":[1],"repeat":"every"}`, i))
	}
	for field, operations := range map[string]string{
		"targets": repeated(`{"op":"enable","enabled":true,"targets":[`+repeated(`"高数"`, 3000)+`]}`, 2),
		"periods": fmt.Sprintf(`{"op":"set_timetable","target":%q,"name":"x","periods":[%s]}`, term, repeated(`{"name":"休","break":true,"start":"12:00","end":"13:00"}`, 101)),
		"rules":   repeated(fmt.Sprintf(`{"op":"put","entity":{"kind":"course","title":"多","termId":%q,"rules":[%s]}}`, term, strings.Join(rules, ",")), 10),
	} {
		var m Mutation
		d.check(entity.Unmarshal([]byte(`{"operations":[`+operations+`]}`), &m).Err())
		if _, err := d.Mutate(t.Context(), m); err == nil || !strings.Contains(err.Error(), field+": ") {
			t.Errorf("too many %s gave %v", field, err)
		}
	}
	if fault := entity.Unmarshal([]byte(`{"ids":[`+repeated(`"x"`, 5001)+`]}`), &Query{}); fault == nil || fault.Field != "ids" {
		t.Errorf("too many ids gave %v", fault)
	}
}

func TestEstimatesStayEstimatesUntilAFileStatesThem(t *testing.T) {
	d := newDesk(t)
	allTerm := func(bells string, weeks int) *schedule.Schedule {
		s := scheduletest.Sketch(t, bells, maths, english)
		s.Meetings[0].Weeks, s.Term.Weeks = schedule.Weeks{}, weeks
		return s
	}
	d.importAs("", allTerm("", 0))
	term := d.importAs("", scheduletest.Sketch(t, "", "电工 周四 14:00-16:00 3-6周")).Saved.Term
	if term.Weeks != 18 || term.Origin.Weeks != schedule.FromEstimate || term.Origin.Bells != schedule.FromEstimate {
		t.Errorf("after a file that says nothing of them, the term is %+v", term)
	}
	if term := d.importAs("", allTerm("", 16)).Saved.Term; term.Weeks != 16 || term.Origin.Weeks != schedule.FromDocument {
		t.Errorf("after a file of 16 weeks, the term is %+v", term)
	}

	given := allTerm("8:30-9:15,9:25-10:10", 16)
	given.Term.Origin.Bells = schedule.FromFlag
	d.importAs("", given)
	d.importAs("", allTerm("8:30-9:15,9:25-10:10,10:45-11:30,11:35-12:20", 16))
	d.wantWeek("周一 08:30 高数 A101", "周二 10:45 英语 B202")
}

func TestCorrectedMakeupDayGivesItsLessonsBack(t *testing.T) {
	d := newDesk(t)
	for _, follows := range []schedule.Date{weekTwo, weekTwo + 1} {
		s := d.file("a", maths, english)
		s.Term.Calendar = map[schedule.Date]schedule.Date{weekTwo + 5: follows, follows: 0}
		d.importAs("", s)
	}
	d.wantWeek("周一 08:00 高数 A101", "周六 10:00 英语 B202")
}

// Whatever editions came before, the last one's lessons are the term's.
func TestLastEditionDecides(t *testing.T) {
	for seed := range uint64(10) {
		random, d := rand.New(rand.NewPCG(seed, 0)), newDesk(t)
		pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
		for edition := range 5 {
			lessons := []string{english}
			for range random.IntN(6) {
				lessons = append(lessons, strings.Join([]string{pick("高数", "物理"), pick("周一", "周三"), pick("1-2节", "3-4节"),
					pick("1-2周", "2-3周", "3周", "1-3周"), pick("A1", "A2", "-"), pick("周明", "-")}, " "))
			}
			want := d.file("a", lessons...)
			d.check(want.Settle())
			if diff := scheduletest.Diff(scheduletest.Lessons(t, d.importAs("", d.file("a", lessons...)).Saved), scheduletest.Lessons(t, want)); diff != "" {
				t.Fatalf("seed %d, edition %d, %q: %s", seed, edition, lessons, diff)
			}
		}
	}
}

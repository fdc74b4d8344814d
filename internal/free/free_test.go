package free

import (
	"errors"
	"fmt"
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

func person(t testing.TB, name, bells string, lessons ...string) roster.Entry {
	t.Helper()
	return roster.Entry{File: name + ".pdf", Schedule: scheduletest.Sketch(t, bells, lessons...)}
}

func compute(t testing.TB, opts Options, entries ...roster.Entry) *Table {
	t.Helper()
	for _, e := range entries {
		if e.Schedule != nil {
			if err := e.Schedule.Settle(); err != nil {
				t.Fatal(err)
			}
		}
	}
	table, err := Compute(entries, opts)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// expectBusy checks all the times at which the nth person is not free.
func expectBusy(t *testing.T, table *Table, n int, want string) {
	t.Helper()
	var busy []string
	for _, day := range table.Days {
		for i, p := range table.Periods {
			if weeks := table.Weeks &^ table.Free(table.People[n], day, i); weeks != 0 {
				busy = append(busy, fmt.Sprintf("%s%s:%s", day, p.Slot.Label(), weeks.Runs("单", "双")))
			}
		}
	}
	if got := strings.Join(busy, " "); got != want {
		t.Errorf("%s is busy at\n%s, want\n%s", table.People[n].Name, got, want)
	}
}

func expectNotes(t *testing.T, table *Table, want ...string) {
	t.Helper()
	var codes []string
	for _, note := range table.Notes {
		codes = append(codes, note.Code)
	}
	if !slices.Equal(codes, want) {
		t.Errorf("the notes are %q, want %q", codes, want)
	}
}

func TestFreeWeeks(t *testing.T) {
	table := compute(t, Options{},
		person(t, "林岚", usual, "高数 周一 1-2节 1-8周", "英语 周四 3节 1-16周"),
		person(t, "季祺", usual, "物理 周一 2节 1-15周(单)"))
	// Thursday of week 4 is a holiday, which frees nobody.
	expectBusy(t, table, 0, "周一1节:1-8 周一2节:1-8 周四3节:1-16")
	expectBusy(t, table, 1, "周一2节:1-15(单)")
	expectNotes(t, table)
	if len(table.Days) != 5 || !table.IsSure() {
		t.Errorf("days %v, sure %v", table.Days, table.IsSure())
	}
}

func TestOtherBellsAreComparedByTheClock(t *testing.T) {
	table := compute(t, Options{},
		person(t, "沈青", "8:30-10:00,10:50-12:20,12:30-13:20", "甲 周一 1节 1-4周", "乙 周二 2节 1-4周", "丙 周三 3节 1-4周"),
		person(t, "林岚", usual, "丁 周一 1节 1-4周"),
		person(t, "季祺", "8:00-8:45,8:55-9:40", "戊 周五 9:40-10:01 2周"),
		person(t, "何夕", "", "己 周一 5节 1-4周"))
	expectBusy(t, table, 0, "周一1节:1-4 周一2节:1-4 周二4节:1-4 周三12:30-13:20:1-4")
	expectBusy(t, table, 2, "周五3节:2")
	expectBusy(t, table, 3, "周一5节:1-4")
	expectNotes(t, table, "other-bells", "borrowed-bells")
}

func TestEstimatedBellsGoByPeriod(t *testing.T) {
	// Estimated, period 5 is in the afternoon; in this school it is before lunch.
	fiveInTheMorning := "8:00-8:40,8:50-9:30,9:40-10:20,10:30-11:10,11:20-12:00,14:00-14:40"
	table := compute(t, Options{}, person(t, "林岚", "", "甲 周一 5节 1周", "乙 周二 7节 1周"), person(t, "季祺", fiveInTheMorning, "丙 周一 1节 1周"))
	expectBusy(t, table, 0, "周一5节:1 周二7节:1")

	table = compute(t, Options{}, person(t, "林岚", "", "甲 周一 1节 1周"))
	if len(table.Periods) != 8 || !table.IsSure() {
		t.Errorf("with no bells there are %d periods, and sure is %v", len(table.Periods), table.IsSure())
	}
	if compute(t, Options{}, person(t, "林岚", "", "甲 周一 1节 1周"), person(t, "季祺", "", "乙 周一 9:00-9:30 1周")).IsSure() {
		t.Error("a clock time against estimated bells is sure")
	}
}

func TestTimetablesWithOnlyTimesGetHours(t *testing.T) {
	table := compute(t, Options{}, person(t, "林岚", "", "甲 周一 8:30-9:10 1周", "乙 周六 19:00-20:30 1周"))
	expectBusy(t, table, 0, "周一08:00-09:00:1 周一09:00-10:00:1 周六19:00-20:30:1")
}

func TestWinterBellsDoNotSpillIntoOtherPeriods(t *testing.T) {
	e := person(t, "林岚", usual, "甲 周一 7节 1-8周")
	early := slices.Clone(e.Schedule.Bells.Periods[4:8])
	for i := range early {
		early[i].Start, early[i].End = early[i].Start-30, early[i].End-30
	}
	e.Schedule.Bells.Switches = []schedule.BellSwitch{{From: schedule.NewDate(2026, 10, 1), Periods: early}}
	table := compute(t, Options{}, e, person(t, "季祺", "", "乙 周二 15:30-15:50 1-8周"))
	expectBusy(t, table, 0, "周一7节:1-8")
	expectBusy(t, table, 1, "周二6节:1-4 周二7节:5-8")
}

func TestPracticeExamsAndChangedLessonsCount(t *testing.T) {
	e := person(t, "林岚", "8:00-8:45", "甲 周二 1节 2-6周")
	s := e.Schedule
	s.Unscheduled = []schedule.Unscheduled{{Course: schedule.Course{Name: "军训"}, Weeks: schedule.Weeks{List: []int{1}}, WholeWeeks: true},
		{Course: schedule.Course{Name: "网课"}}}
	s.Events = []schedule.Event{{Title: "考试", Date: s.Term.DateOf(6, schedule.Friday), Slot: schedule.Slot{Periods: []int{1}}}}
	s.Exceptions = []schedule.Exception{{Meeting: schedule.DraftID(0), Date: s.Term.DateOf(3, schedule.Tuesday), MoveTo: s.Term.DateOf(3, schedule.Wednesday)}}
	s.Term.Calendar = map[schedule.Date]schedule.Date{schedule.NewDate(2026, 10, 10): schedule.NewDate(2026, 10, 6)}
	table := compute(t, Options{}, e)
	expectBusy(t, table, 0, "周一1节:1 周二1节:1-2,4-6 周三1节:1,3 周四1节:1 周五1节:1,6 周六1节:1,5")
	expectNotes(t, table, "practice", "unscheduled")
}

func TestTermsAreAligned(t *testing.T) {
	later, guessed, dated := person(t, "沈青", usual, "甲 周一 1节 1-2周"), person(t, "何夕", usual, "乙 周一 1节"), person(t, "顾言", usual, "丙 周一 1节 1-2周")
	later.Schedule.Term.Start += 7
	guessed.Schedule.Term.Start, guessed.Schedule.Term.Origin.Start = schedule.NewDate(2027, 3, 1), schedule.FromEstimate
	dated.Schedule.Term.Start += 21
	dated.Schedule.Review = []schedule.ReviewItem{{Kind: schedule.Assumption, Code: rules.CodeWeekNumbers}}
	table := compute(t, Options{}, later, guessed, dated, person(t, "林岚", usual, "丁 周一 1节 20周"))
	expectBusy(t, table, 0, "周一1节:2-3")
	expectBusy(t, table, 1, "周一1节:1-20")
	expectBusy(t, table, 2, "周一1节:4-5")
	expectNotes(t, table, "other-start")
}

func TestWhoIsNotCounted(t *testing.T) {
	entries := func() []roster.Entry {
		var list []roster.Entry
		for _, name := range []string{"林岚", "林岚(1)", "季祺", "沈青", "何夕", "顾言", "叶舟"} {
			e := person(t, name, usual, "甲 周一 1节 1-2周")
			e.Schedule.Meta.Semester = "2026-2027学年第1学期"
			list = append(list, e)
		}
		list[0].Schedule.Meta.Owner, list[1].Schedule.Meta.Owner = "林岚", "林岚"
		list[3].Schedule.Review = []schedule.ReviewItem{{Kind: schedule.Doubt, Code: "unread-text", Message: "没读懂。"}}
		list[4].Schedule.Meta.Semester = "2025-2026学年第2学期"
		list[5].Schedule.Review = []schedule.ReviewItem{{Kind: schedule.Assumption, Code: codeOneWeekView}}
		list[6].Schedule.Meetings = nil
		return append(list, roster.Entry{File: "唐宁的课表.pdf", Failure: message.CauseDamaged})
	}
	standings := func(table *Table) (list []string) {
		for _, p := range table.People {
			list = append(list, p.Name+" "+string(p.Standing))
		}
		return list
	}
	table := compute(t, Options{}, entries()...)
	want := []string{"林岚 counted", "林岚 duplicate", "季祺 counted", "沈青 doubtful", "何夕 other-semester", "顾言 doubtful", "叶舟 doubtful", "唐宁 failed"}
	if got := standings(table); !slices.Equal(got, want) || table.IsSure() {
		t.Errorf("got %q, want %q", got, want)
	}
	for _, slot := range table.Summary(message.English).Slots {
		for _, group := range slot.Free {
			if !slices.Equal(group.Names, []string{"林岚", "季祺"}) {
				t.Fatalf("free on %s %s: %q", slot.Day, slot.Period, group.Names)
			}
		}
	}
	if warning := table.view().Warning; !strings.Contains(warning, "5 人未计入，不能当作有空：沈青、何夕、顾言、叶舟、唐宁") {
		t.Errorf("the warning is %q", warning)
	}
	if got := names(compute(t, Options{Trust: true}, entries()...).Missing()); got != "何夕、唐宁" {
		t.Errorf("with trust, %s are missing", got)
	}
	if _, err := Compute(entries()[7:], Options{}); !errors.Is(err, ErrNobody) {
		t.Errorf("with only a failed file: %v", err)
	}
}

func TestTwoVersionsOfOnePersonAreInDoubt(t *testing.T) {
	version := func(class, lesson string) roster.Entry {
		e := person(t, lesson, usual, lesson)
		e.Schedule.Meta.Owner, e.Schedule.Meta.Class = "林岚", class
		return e
	}
	table := compute(t, Options{}, version("1班", "甲 周一 1节"), version("1班", "甲 周二 1节"), version("2班", "甲 周三 1节"))
	if counted := table.Counted(); len(counted) != 1 || counted[0] != table.People[2] || table.People[0].Doubts[0].Code != CodeVersions {
		t.Errorf("%s are counted", names(counted))
	}
}

func TestACopyHasTheSameExamsAndPractice(t *testing.T) {
	version := func(file string, practice int) roster.Entry {
		e := person(t, file, usual, "甲 周一 1节")
		s := e.Schedule
		s.Meta.Owner = "林岚"
		s.Unscheduled = []schedule.Unscheduled{{Course: schedule.Course{Name: "实习"}, WholeWeeks: true, Weeks: schedule.Weeks{List: []int{practice}}}}
		s.Events = []schedule.Event{{Title: "考试", Date: s.Term.Start, Source: schedule.Source{File: e.File}}}
		return e
	}
	if second := compute(t, Options{}, version("a", 3), version("b", 3)).People[1]; second.Standing != Duplicate {
		t.Errorf("the same file under another name is %s", second.Standing)
	}
	if second := compute(t, Options{}, version("a", 3), version("a", 4)).People[1]; second.Standing != Doubtful {
		t.Errorf("a version with other weeks of practice is %s", second.Standing)
	}
}

func TestATieOfSemestersGoesToThePresent(t *testing.T) {
	autumn, spring := person(t, "林岚", usual, "甲 周一 1节"), person(t, "季祺", usual, "甲 周一 1节")
	autumn.Schedule.Meta.Semester, spring.Schedule.Meta.Semester = "2026年秋季学期", "2027年春季学期"
	if got := names(compute(t, Options{Near: schedule.NewDate(2026, 10, 20)}, autumn, spring).Counted()); got != "林岚" {
		t.Errorf("%s is counted", got)
	}
}

func TestAnOldFileAmongManyThatNameNoSemesterIsNotCounted(t *testing.T) {
	var entries []roster.Entry
	for _, name := range []string{"林岚", "季祺", "沈青", "何夕"} {
		e := person(t, name, usual, "甲 周一 1节")
		e.Schedule.Meta.Semester, e.Schedule.Term.Origin.Start = "", schedule.FromEstimate
		entries = append(entries, e)
	}
	entries[0].Schedule.Meta.Semester = "2025年秋季学期"
	if got := names(compute(t, Options{Near: schedule.NewDate(2026, 10, 20)}, entries...).Missing()); got != "林岚" {
		t.Errorf("%q is missing", got)
	}
}

func TestBest(t *testing.T) {
	const bells = "8:00-8:45,8:55-9:40,14:00-14:45"
	var full []string
	for _, day := range []string{"周一", "周二", "周三", "周四", "周五"} {
		full = append(full, "甲 "+day+" 1-3节 1-8周")
	}
	entries := []roster.Entry{person(t, "林岚", bells, full[1], full[2], full[3][:len(full[3])-len("1-8周")]+"1-4周"), person(t, "季祺", bells, full[1], full[4])}
	best := func(opts Options) string {
		var rows []string
		for _, row := range compute(t, opts, entries...).bestListing().Rows {
			rows = append(rows, strings.Join(slices.Delete(row, 2, 3)[1:], "|"))
		}
		return strings.Join(rows[:4], "\n")
	}
	if got, want := best(Options{}), "周一 1-2节|2|1-8周|—\n周一 第3节|2|1-8周|—\n周四 1-2节|1-2（平均 1.5）|5-8周|1-4周：林岚\n周四 第3节|1-2（平均 1.5）|5-8周|1-4周：林岚"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	// Monday to Wednesday of week 5 are holidays.
	if got := best(Options{During: schedule.Weeks{List: []int{5}}}); !strings.HasPrefix(got, "周四 1-2节|2|第5周") || strings.Contains(got, "周一") {
		t.Errorf("in week 5:\n%s", got)
	}
	if _, err := Compute(entries, Options{During: schedule.Weeks{List: []int{9}}}); !errors.Is(err, message.FreeOutsideTerm.With(0)) {
		t.Errorf("week 9 of 8: %v", err)
	}
}

func TestBestAlsoOffersTimesThatSuitEveryoneInSomeWeeks(t *testing.T) {
	const bells = "8:00-8:45,14:00-14:45,19:00-19:45"
	var always []string
	for _, day := range []string{"周一", "周二", "周三", "周四"} {
		always = append(always, "甲 "+day+" 1-3节 1-8周")
	}
	const shared = "乙 周五 1-3节 1-7周"
	best := compute(t, Options{}, person(t, "林岚", bells, append(always, shared)...), person(t, "季祺", bells, shared)).Best()
	if last := best[len(best)-1]; len(best) != bestCount+3 || last.Day != schedule.Friday || !slices.Equal(last.Everyone.List(), []int{8}) {
		t.Errorf("there are %d, the last %+v", len(best), last)
	}
}

// The people of each group differ in bells, zone, make-up days and the first day of their week.
func TestNobodyIsFreeDuringALesson(t *testing.T) {
	checked := 0
	for seed := range uint64(30) {
		var entries []roster.Entry
		for i := range uint64(4) {
			s := scheduletest.Random(t, seed*4+i)
			if len(entries) > 0 {
				shared := entries[0].Schedule.Term
				s.Term.Start, s.Term.Calendar = shared.Start+schedule.Date(i/3*7), shared.Calendar
			}
			// With switches the table's own times vary, which has a test of its own.
			s.Term.Origin.Start, s.Bells.Switches = schedule.FromFlag, nil
			entries = append(entries, roster.Entry{File: fmt.Sprint(i), Schedule: s})
		}
		table := compute(t, Options{Trust: true}, entries...)
		for _, p := range table.Counted() {
			checked += checkLessons(t, table, p, seed)
		}
	}
	if checked < 1500 {
		t.Errorf("only %d overlaps were checked", checked)
	}
}

func checkLessons(t *testing.T, table *Table, p *Person, seed uint64) (checked int) {
	t.Helper()
	x, err := p.Schedule.Expand()
	zone, zoneErr := table.Term.Zone()
	if err != nil || zoneErr != nil {
		t.Fatal(err, zoneErr)
	}
	for _, l := range x.Lessons {
		for _, span := range l.Spans {
			start, end := l.Date.At(span.Start, x.Zone).In(zone), l.Date.At(span.End, x.Zone)
			date, shown := schedule.DateOf(start), false
			week := table.Term.WeekOf(date)
			if !table.Weeks.Has(week) {
				continue
			}
			if !slices.Contains(table.Days, date.Weekday()) {
				t.Fatalf("seed %d: %s has a lesson on %s, and the table lacks that weekday", seed, p.Name, date)
			}
			for i, period := range table.Periods {
				free := table.Free(p, date.Weekday(), i).Has(week)
				shown = shown || !free
				if !l.EstimatedTime && date.At(period.Start, zone).Before(end) && start.Before(date.At(period.End, zone)) {
					if checked++; free {
						t.Fatalf("seed %d: %s is free on %s at %s, during %s", seed, p.Name, date, period.Span, span)
					}
				}
			}
			if !shown && !l.EstimatedTime {
				t.Fatalf("seed %d: the lesson of %s on %s at %s is nowhere in the table", seed, p.Name, date, span)
			}
		}
	}
	return checked
}

package schedule_test

import (
	"fmt"
	"testing"
	"time"

	"kebiao/schedule"
)

func TestOneNamedWeek(t *testing.T) {
	wantLessons(t, autumn(meeting("安全教育", schedule.Tuesday, "6周", 3, 4)), "10-13 安全教育 10:00-11:40")
}

func TestParityFollowsTheTermsLength(t *testing.T) {
	s := autumn(meeting("甲", schedule.Monday, "双周", 1))
	s.Term.Weeks = 6
	wantLessons(t, s, "09-14 甲 08:00-08:45", "09-28 甲 08:00-08:45", "10-12 甲 08:00-08:45")
	wantNoReview(t, s, schedule.CodeTermWeeks)
}

func TestEachMeetingKeepsItsRoom(t *testing.T) {
	s := autumn(meeting("历史", schedule.Monday, "1-2周", 1), meeting("历史", schedule.Monday, "3-4周", 1))
	s.Meetings[0].Location, s.Meetings[1].Location = "A101", "线上"
	wantLessons(t, s, "09-07 历史 08:00-08:45 A101", "09-14 历史 08:00-08:45 A101", "09-21 历史 08:00-08:45 线上", "09-28 历史 08:00-08:45 线上")
}

func TestSpans(t *testing.T) {
	wantLessons(t, autumn(meeting("甲", schedule.Monday, "1周", 3, 4, 5, 6)), "09-07 甲 10:00-11:40 14:00-15:40")
	wantLessons(t, autumn(meeting("甲", schedule.Monday, "1周", 1, 3)), "09-07 甲 08:00-08:45 10:00-10:45")
	s := autumn(meeting("甲", schedule.Monday, "1周", 1, 2))
	s.Meetings[0].Time = span("07:30-09:00")
	wantLessons(t, s, "09-07 甲 07:30-09:00")
}

func TestNamedPeriodsDoNotRenumber(t *testing.T) {
	s := autumn(meeting("语文", schedule.Monday, "1周"), meeting("数学", schedule.Monday, "1周", 4),
		meeting("书法", schedule.Monday, "1周"), meeting("英语", schedule.Monday, "1周", 5))
	s.Meetings[0].PeriodName, s.Meetings[2].PeriodName = "早读", "午间"
	s.Bells.Periods = append(s.Bells.Periods, schedule.Period{Name: "早读", Span: span("07:20-07:45")}, schedule.Period{Name: "午间", Span: span("12:30-13:00")})
	wantLessons(t, edited(t, s), "09-07 语文 07:20-07:45", "09-07 数学 10:55-11:40", "09-07 书法 12:30-13:00", "09-07 英语 14:00-14:45")
}

func TestSundayFirst(t *testing.T) {
	s := autumn(meeting("甲", schedule.Sunday, "第2周", 1))
	wantLessons(t, s, "09-20 甲 08:00-08:45")
	s.Term.SundayFirst = true
	wantLessons(t, s, "09-13 甲 08:00-08:45")
	for date, want := range map[string]int{"08-29": -1, "09-05": 0, "09-06": 1, "09-12": 1, "09-13": 2} {
		if got := s.Term.WeekOf(day(date)); got != want {
			t.Errorf("%s is in week %d, want %d", date, got, want)
		}
	}
}

func TestMakeUpDay(t *testing.T) {
	for _, holidays := range []schedule.Holidays{schedule.MainlandHolidays, schedule.NoHolidays} {
		s := autumn(meeting("甲", schedule.Tuesday, "4-6周", 1), meeting("乙", schedule.Saturday, "5周", 2))
		s.Term.Holidays, s.Term.Calendar = holidays, map[schedule.Date]schedule.Date{day("10-10"): day("10-06"), day("10-06"): 0}
		wantLessons(t, s, "09-29 甲 08:00-08:45", "10-10 甲 08:00-08:45", "10-13 甲 08:00-08:45")
		if l := must(s.Expand()).Lessons[1]; l.Week != 5 || l.Teaching != day("10-06") {
			t.Errorf("the make-up lesson is %+v", l)
		}
		for _, r := range reviews(s, schedule.CodeMakeupDay) {
			if r.Dates[0] == day("10-10") {
				t.Errorf("a mapped day is still asked about: %s", r.Message)
			}
		}
	}
}

func TestUnmappedWorkingDayIsNamedAndNotFilled(t *testing.T) {
	s := autumn(meeting("甲", schedule.Tuesday, "2-3周", 1))
	s.Term.Start = day("09-28")
	wantLessons(t, s, "10-13 甲 08:00-08:45")
	wantReview(t, s, schedule.CodeMakeupDay, "2026-10-10", "--makeup")
	wantReview(t, s, schedule.CodeHolidays, "国庆节", "10月6日", "--no-holidays")
}

func TestWorkingSundayThatOpensTheTerm(t *testing.T) {
	s := autumn(meeting("甲", schedule.Tuesday, "1周", 1))
	s.Term.Start, s.Term.SundayFirst = day("09-21"), true
	wantReview(t, settled(t, s), schedule.CodeMakeupDay, "2026-09-20")
}

func TestHolidays(t *testing.T) {
	s := autumn(meeting("甲", schedule.Thursday, "4周", 1))
	wantLessons(t, s)
	s.Term.Holidays = schedule.NoHolidays
	wantLessons(t, s, "10-01 甲 08:00-08:45")
	wantNoReview(t, s, schedule.CodeHolidays, schedule.CodeMakeupDay)

	s.Term.Holidays, s.Term.Calendar = schedule.MainlandHolidays, map[schedule.Date]schedule.Date{day("10-01"): day("10-01")}
	wantLessons(t, s, "10-01 甲 08:00-08:45")

	s.Term.Start = schedule.NewDate(2090, 9, 4)
	wantReview(t, settled(t, s), schedule.CodeHolidayData, "2090", "--off")
}

func TestZoneIgnoresTheMachine(t *testing.T) {
	local := time.Local
	t.Cleanup(func() { time.Local = local })
	time.Local = must(time.LoadLocation("America/New_York"))
	s := settled(t, autumn(meeting("甲", schedule.Monday, "1周", 1)))
	for zone, want := range map[string]string{"": "2026-09-07T08:00:00+08:00", "Europe/London": "2026-09-07T08:00:00+01:00"} {
		s.Term.Timezone = zone
		x := must(s.Expand())
		if got := x.Lessons[0].Date.At(x.Lessons[0].Extent().Start, x.Zone).Format(time.RFC3339); got != want {
			t.Errorf("zone %q: got %s, want %s", zone, got, want)
		}
	}
}

func TestExceptions(t *testing.T) {
	s := autumn(meeting("甲", schedule.Thursday, "1-5周", 1))
	id := schedule.DraftID(0)
	s.Meetings[0].ID, s.Meetings[0].Location = id, "A101"
	s.Exceptions = []schedule.Exception{
		{Meeting: id, Date: day("09-10"), Cancelled: true},
		{Meeting: id, Date: day("09-17"), Location: "B202", Teacher: "代课"},
		{Meeting: id, Date: day("09-24"), MoveTo: day("09-22"), Slot: schedule.Slot{Periods: []int{7, 8}}},
		{Meeting: id, Date: day("10-01"), MoveTo: day("10-09")},
	}
	wantLessons(t, s, "09-17 甲 08:00-08:45 B202", "09-22 甲 16:00-17:40 A101", "10-08 甲 08:00-08:45 A101", "10-09 甲 08:00-08:45 A101")
	lessons := must(s.Expand()).Lessons
	if lessons[0].Teacher != "代课" || lessons[1].Original != day("09-24") || lessons[1].Week != 3 || lessons[2].Exception != nil {
		t.Errorf("got %+v", lessons)
	}
	wantNoReview(t, s, schedule.CodeHolidays, schedule.CodeIdleException)
}

func TestExceptionThatMatchesNoLessonIsReported(t *testing.T) {
	s := autumn(meeting("甲", schedule.Thursday, "1周", 1))
	s.Meetings[0].ID = "m"
	s.Exceptions = []schedule.Exception{{Meeting: "m", Date: day("09-11"), Cancelled: true}}
	wantLessons(t, s, "09-10 甲 08:00-08:45")
	wantReview(t, s, schedule.CodeIdleException, "甲", "2026-09-11")
	s.Exceptions[0].Date = day("09-10")
	wantLessons(t, s)
	wantNoReview(t, s, schedule.CodeIdleException)
}

func TestTopicsAndGroups(t *testing.T) {
	s := autumn(meeting("实验", schedule.Monday, "1-3周", 1))
	s.Meetings[0].Location = "实验楼"
	s.Meetings[0].Topics = []schedule.Topic{{Week: 1, Title: "绪论", Location: "礼堂"},
		{Week: 2, Group: "A", Title: "单摆", Location: "101"}, {Week: 2, Group: "B", Title: "电桥", Location: "102", Teacher: "周岩"}}
	wantLessons(t, s, "09-07 实验 08:00-08:45 礼堂", "09-14 实验 08:00-08:45 实验楼", "09-21 实验 08:00-08:45 实验楼")
	if topics := must(s.Expand()).Lessons[1].Topics; len(topics) != 2 {
		t.Errorf("with no group, want both topics, got %v", topics)
	}
	s.Meta.Group = "B"
	wantLessons(t, s, "09-07 实验 08:00-08:45 礼堂", "09-14 实验 08:00-08:45 102", "09-21 实验 08:00-08:45 实验楼")
	if l := must(s.Expand()).Lessons[1]; len(l.Topics) != 1 || l.Teacher != "周岩" {
		t.Errorf("got %+v", l)
	}
}

func TestDatedMeetings(t *testing.T) {
	s := autumn(meeting("物理实验", schedule.Thursday, "", 5, 6, 7, 8))
	s.Meetings[0].Dates = []schedule.Date{day("10-01"), day("09-17")}
	for start, weeks := range map[string]string{"09-07": "2,4周", "08-31": "3,5周"} {
		s.Term.Start = day(start)
		wantLessons(t, s, "09-17 物理实验 14:00-17:40", "10-01 物理实验 14:00-17:40")
		if got := s.Meetings[0].Weeks.String(); got != weeks {
			t.Errorf("from %s: weeks are %s, want %s", start, got, weeks)
		}
	}
	s.Term.Calendar = map[schedule.Date]schedule.Date{day("10-01"): 0, day("10-10"): day("10-01"), day("09-17"): 0}
	wantLessons(t, s, "10-10 物理实验 14:00-17:40")
}

func TestDatesFarFromTheTermSurviveTheDataFile(t *testing.T) {
	s := autumn(meeting("甲", schedule.Thursday, "", 1))
	s.Meetings[0].Dates = []schedule.Date{day("09-03"), day("09-17"), schedule.NewDate(2028, 9, 14)}
	s = edited(t, s)
	wantLessons(t, s, "09-03 甲 08:00-08:45", "09-17 甲 08:00-08:45", "09-14 甲 08:00-08:45")
	wantReview(t, s, schedule.CodeOutsideTerm)
}

func TestPracticesAndEvents(t *testing.T) {
	s := autumn()
	s.Unscheduled = []schedule.Unscheduled{{Course: schedule.Course{Name: "军训"}, Weeks: must(schedule.ParseWeeks("1-2,6周")), WholeWeeks: true},
		{Course: schedule.Course{Name: "网课"}, Weeks: must(schedule.ParseWeeks("1-8周"))}}
	s.Events = []schedule.Event{{Title: "考试", Date: day("12-30"), Slot: schedule.Slot{Periods: []int{9}}}, {Title: "运动会", Date: day("10-16")}}
	x := must(settled(t, s).Expand())
	got := ""
	for _, p := range x.Practices {
		got += fmt.Sprintln(p.Course.Name, p.Week, p.First, p.Last)
	}
	for _, e := range x.Events {
		got += fmt.Sprintln(e.Event.Title, e.Spans, e.EstimatedTime)
	}
	if want := "军训 1 2026-09-07 2026-09-20\n军训 6 2026-10-12 2026-10-18\n考试 [19:00-19:45] true\n运动会 [] false\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	wantReview(t, s, schedule.CodeBells, "9节 19:00-19:45")
}

package schedule_test

import (
	"slices"
	"testing"

	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

func TestClashes(t *testing.T) {
	s := autumn(meeting("甲", schedule.Monday, "1-4单", 1), meeting("乙", schedule.Monday, "1-4双", 1))
	wantLessons(t, s, "09-07 甲 08:00-08:45", "09-14 乙 08:00-08:45", "09-21 甲 08:00-08:45", "09-28 乙 08:00-08:45")
	wantNoReview(t, s, schedule.CodeClash)

	s.Meetings = append(s.Meetings, meeting("丙", schedule.Monday, "3周", 1))
	clash := wantReview(t, settled(t, s), schedule.CodeClash, "第3周", "甲", "丙")
	if clash.Kind != schedule.Doubt || !clash.Concerns(s.Meetings[0].ID) || clash.Concerns(s.Meetings[1].ID) || !clash.Concerns(s.Meetings[2].ID) {
		t.Errorf("got %+v", clash)
	}
	s.Meetings[2].Periods = []int{2}
	wantNoReview(t, settled(t, s), schedule.CodeClash)
}

func TestWhatIsNoClash(t *testing.T) {
	s := autumn(meeting("甲", schedule.Monday, "1周", 3, 4, 5, 6), meeting("午间", schedule.Monday, "1周"),
		meeting("体育", schedule.Tuesday, "1周", 1), meeting("体育", schedule.Tuesday, "1周", 1),
		meeting("估计", schedule.Friday, "1周", 9), meeting("讲座", schedule.Friday, "1周"))
	s.Meetings[1].Time, s.Meetings[5].Time = span("12:00-13:00"), span("19:00-20:00")
	wantNoReview(t, settled(t, s), schedule.CodeClash)
}

func TestClashIsReportedOnceWhicheverLessonComesFirst(t *testing.T) {
	s := autumn(meeting("甲", schedule.Monday, "1-2周", 1), meeting("乙", schedule.Monday, "1-2周"))
	s.Meetings[1].Time = span("08:10-09:00")
	s.Bells.Switches = []schedule.BellSwitch{{From: day("09-14"), Periods: periods(1, "08:20-09:05")}}
	wantReview(t, settled(t, s), schedule.CodeClash, "第1-2周")
}

func TestTermLength(t *testing.T) {
	s := settled(t, autumn(meeting("甲", schedule.Monday, "1-12周", 1)))
	if s.Term.Weeks != 12 || s.Term.Origin.Weeks != schedule.FromDocument {
		t.Errorf("named weeks: got %+v", s.Term)
	}
	s = settled(t, autumn(meeting("甲", schedule.Monday, "1-12周", 1), meeting("乙", schedule.Monday, "单周", 2)))
	wantReview(t, s, schedule.CodeTermWeeks, "18", "--weeks")

	s = autumn(meeting("甲", schedule.Monday, "3周", 1))
	s.Term.Weeks = 2
	wantLessons(t, s, "09-21 甲 08:00-08:45")
	wantReview(t, s, schedule.CodeOutsideTerm, "--weeks")
}

func TestSettleErrors(t *testing.T) {
	for want, spoil := range map[string]func(*schedule.Schedule){
		"the term has no start":                   func(s *schedule.Schedule) { s.Term.Start = 0 },
		`unknown time zone "Mars/Base"`:           func(s *schedule.Schedule) { s.Term.Timezone = "Mars/Base" },
		"甲: neither a period nor a time is given": func(s *schedule.Schedule) { s.Meetings[0].Periods = nil },
		"甲: it has no weekday":                    func(s *schedule.Schedule) { s.Meetings[0].Day = 0 },
		"甲: it has no weeks":                      func(s *schedule.Schedule) { s.Meetings[0].Weeks.List = []int{} },
	} {
		s := autumn(meeting("甲", schedule.Monday, "1周", 1))
		spoil(s)
		if err := s.Settle(); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSettleTwiceChangesNothing(t *testing.T) {
	for seed := range uint64(100) {
		s := scheduletest.Random(t, seed)
		if once := jsonOf(t, s); once != jsonOf(t, settled(t, s)) {
			t.Errorf("seed %d", seed)
		}
	}
}

func TestEstimateStart(t *testing.T) {
	for _, c := range []struct{ semester, today, dated, want string }{
		{"2026-2027学年第一学期", "2025-01-01", "", "2026-09-07"},
		{"2026年春季学期", "2026-12-01", "", "2026-03-02"},
		{"2024-2025-2", "2026-12-01", "", "2025-02-17"},
		{"", "2026-08-20", "", "2026-09-07"},
		{"", "2027-01-05", "", "2026-09-07"},
		{"", "2026-02-01", "", "2026-03-02"},
		{"", "2020-04-01", "2026-09-17", "2026-09-07"},
		{"2026年秋季学期", "2026-08-01", "2026-08-27", "2026-08-24"},
	} {
		s := &schedule.Schedule{Meta: schedule.Meta{Semester: c.semester}}
		if c.dated != "" {
			s.Meetings = []schedule.Meeting{{Dates: []schedule.Date{must(schedule.ParseDate(c.dated))}}}
		}
		if got := s.EstimateStart(must(schedule.ParseDate(c.today))).String(); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func idsAfter(t *testing.T, change func(*schedule.Schedule)) []string {
	t.Helper()
	s := autumn(meeting("甲", schedule.Monday, "1-8周", 1), meeting("甲", schedule.Monday, "9-16周", 1), meeting("甲", schedule.Friday, "单周", 1))
	change(s)
	settled(t, s)
	ids := []string{s.Term.ID, s.Meetings[0].CourseID, s.Meetings[0].ID, s.Meetings[1].ID, s.Meetings[2].ID}
	if len(slices.Compact(slices.Sorted(slices.Values(ids)))) != len(ids) || s.Meetings[2].CourseID != ids[1] {
		t.Errorf("IDs are not distinct: %v", ids)
	}
	return ids
}

func TestIDs(t *testing.T) {
	base := idsAfter(t, func(*schedule.Schedule) {})
	for name, correct := range map[string]func(*schedule.Schedule){
		"room":    func(s *schedule.Schedule) { s.Meetings[0].Location = "B202" },
		"teacher": func(s *schedule.Schedule) { s.Meetings[0].Teacher = "周岩" },
		"start":   func(s *schedule.Schedule) { s.Term.Start -= 14 },
		"bells":   func(s *schedule.Schedule) { s.Bells = schedule.Bells{} },
	} {
		if got := idsAfter(t, correct); !slices.Equal(got, base) {
			t.Errorf("correcting the %s changed the IDs", name)
		}
	}
	for name, other := range map[string]func(*schedule.Schedule){
		"semester": func(s *schedule.Schedule) { s.Term.Start = day("03-02") },
		"owner":    func(s *schedule.Schedule) { s.Meta.Owner = "林岚" },
		"class":    func(s *schedule.Schedule) { s.Meta.Class = "2班" },
		"major":    func(s *schedule.Schedule) { s.Meta.Major = "数学" },
	} {
		if slices.ContainsFunc(idsAfter(t, other), func(id string) bool { return slices.Contains(base, id) }) {
			t.Errorf("another %s shares an ID", name)
		}
	}
}

func TestIDsAreKeptAndCopiesGetTheirOwn(t *testing.T) {
	s := autumn(meeting("甲", schedule.Monday, "1周", 1))
	s.Meetings[0].ID = schedule.DraftID(7)
	s.Review = []schedule.ReviewItem{{Kind: schedule.Doubt, Code: "unread-text", Meeting: schedule.DraftID(7)}}
	s.Events = []schedule.Event{{Title: "考试", Date: day("12-30")}}
	s = edited(t, s)
	id, eventID := s.Meetings[0].ID, s.Events[0].ID
	if id == schedule.DraftID(7) || !wantReview(t, s, "unread-text").Concerns(id) {
		t.Errorf("the draft ID was not replaced everywhere: %s, %+v", id, s.Review)
	}
	s.Meetings, s.Events = append(s.Meetings, s.Meetings[0]), append(s.Events, s.Events[0])
	s = edited(t, s, `"name": "甲"`, `"name": "改名"`, `"周一"`, `"周二"`)
	if s.Meetings[0].ID != id || s.Meetings[1].ID == id || s.Events[0].ID != eventID || s.Events[1].ID == eventID {
		t.Errorf("meetings %s %s, events %s %s", s.Meetings[0].ID, s.Meetings[1].ID, s.Events[0].ID, s.Events[1].ID)
	}
}

func TestWeeksLabel(t *testing.T) {
	for text, want := range map[string]string{"": "每周", "双周": "双周", "1-3,6-7周": "1-3,6-7周", "5-9周": "5-9周",
		"1-5周(单),8周": "1,3,5,8周", "1-16周(单)": "1-15周(单)", "2,4,6周": "2-6周(双)", "第9周起": "第9周起"} {
		if got := must(schedule.ParseWeeks(text)).Label(); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

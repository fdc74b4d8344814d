package pipeline

import (
	"fmt"
	"slices"
	"testing"

	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

func merged(t *testing.T, parts ...*schedule.Schedule) *schedule.Schedule {
	t.Helper()
	source, err := autumn().Merge([]*Source{settled(t, autumn(), parts...)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return source.Timetables[0].Schedule
}

func expanded(t *testing.T, s *schedule.Schedule) *schedule.Expansion {
	t.Helper()
	x, err := s.Expand()
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func TestMergedPracticeKeepsItsDates(t *testing.T) {
	later := scheduletest.Sketch(t, "", "乙 周二 1节 2周")
	later.Term.Start += 14
	later.Unscheduled = []schedule.Unscheduled{{Course: schedule.Course{Name: "实习"}, WholeWeeks: true, Weeks: schedule.Weeks{List: []int{1}}}}
	x := expanded(t, merged(t, scheduletest.Sketch(t, "", "甲 周一 1节 1-8周"), later))
	var runs []string
	for _, p := range x.Practices {
		runs = append(runs, fmt.Sprintln(p.Course.Name, p.First, p.Last))
	}
	for _, e := range x.Events {
		runs = append(runs, fmt.Sprintln(e.Event.Title, e.Event.Date, e.Event.LastDay()))
	}
	if !slices.Equal(runs, []string{"实习 2026-09-21 2026-09-27\n"}) {
		t.Errorf("the practice is %q", runs)
	}
}

func TestMergingLosesNothingOfAnEvent(t *testing.T) {
	day := schedule.NewDate(2026, 10, 15)
	with := func(events ...schedule.Event) *schedule.Schedule {
		s := scheduletest.Sketch(t, "", "甲 周一 1节 1-8周")
		s.Events = events
		return s
	}
	whole := merged(t, with(schedule.Event{Title: "运动会", Date: day}, schedule.Event{Title: "考试", Date: day}),
		with(schedule.Event{Title: "运动会", Date: day, Until: day + 2}, schedule.Event{Title: "考试", Date: day, Kind: schedule.KindExam, Note: "开卷"}))
	var got []string
	for _, e := range whole.Events {
		got = append(got, fmt.Sprintf("%s/%s/%s/%s", e.Title, e.LastDay(), e.Kind, e.Note))
	}
	if want := []string{"运动会/2026-10-15//", "考试/2026-10-15/exam/开卷", "运动会/2026-10-17//"}; !slices.Equal(got, want) {
		t.Errorf("the events are %q, want %q", got, want)
	}
}

func TestAGuestTeachesOnTheDateOfTheTopic(t *testing.T) {
	class := scheduletest.Sketch(t, "", "物理实验 周三 1-2节 1-8周 - 林岚")
	// A rotation may print the Monday of the week.
	class.Meetings[0].Topics = []schedule.Topic{{Date: schedule.NewDate(2026, 9, 14), Title: "单摆", Teacher: "季祺"}}
	source, err := autumn().ByTeacher([]*Source{settled(t, autumn(), class)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	guest := source.Timetables[slices.IndexFunc(source.Timetables, func(t *Timetable) bool { return t.Label == "季祺" })]
	var got []string
	for _, l := range expanded(t, guest.Schedule).Lessons {
		got = append(got, fmt.Sprint(l.Date, len(l.Topics)))
	}
	if !slices.Equal(got, []string{"2026-09-16 1"}) {
		t.Errorf("the guest's lessons and their numbers of topics are %q", got)
	}
}

package agenda

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"kebiao/export"
	"kebiao/internal/entity"
	"kebiao/internal/pipeline"
	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

// richFile has much that the apps' formats have no place for.
func (d desk) richFile() *schedule.Schedule {
	s := d.file("课表.pdf", maths, "英语 周二 7-8节 1-16周 B202 李芳", physics, "晨读 周三 早读 1-16周 A101")
	s.Bells.Periods = slices.Insert(s.Bells.Periods, 0, schedule.Period{Name: "早读", Span: schedule.Span{Start: 7 * 60, End: 7*60 + 30}})
	s.Meta.Class = "三年级2班"
	for i := range s.Meetings {
		s.Meetings[i].Campus, s.Meetings[i].Code = "南湖校区", "K1"
	}
	s.Unscheduled = []schedule.Unscheduled{{Course: schedule.Course{Name: "金工实习"}, Weeks: schedule.Weeks{List: []int{17}}, WholeWeeks: true}}
	s.Events = []schedule.Event{{Title: "高数期中", Kind: entity.ExamCategory, Date: weekTwo + 40, Slot: schedule.Slot{Time: schedule.Span{Start: 9 * 60, End: 11 * 60}}}}
	return s
}

// throughApp passes a schedule through an app's format, with some text replaced.
func (d desk) throughApp(name string, s *schedule.Schedule, replacements ...string) *schedule.Schedule {
	d.Helper()
	format, _ := export.Lookup(name)
	var data bytes.Buffer
	d.check(format.Write(&data, s, export.Options{}))
	edited := strings.NewReplacer(replacements...).Replace(data.String())
	source, err := pipeline.Read(pipeline.Input{Name: format.FileName("导出"), Data: []byte(edited)}, pipeline.ReadOptions{Near: weekTwo})
	d.check(err)
	d.check(pipeline.Terms{Today: weekTwo}.Open(source.Timetables[0]))
	return source.Timetables[0].Schedule
}

func TestAppFileThatComesBackChangesOnlyWhatWasEdited(t *testing.T) {
	for _, format := range []string{"classisland", "cses", "wakeup", "shiguang", "csv"} {
		t.Run(format, func(t *testing.T) {
			d := newDesk(t)
			d.importAs("", d.richFile())
			d.mutate(`{"op":"patch","target":"物理","changes":{"location":"报告厅"}}`)
			d.change(cancelLesson("英语", weekTwo+8))
			if again := d.importAs("", d.throughApp(format, d.saved())); again.NewTerm || len(again.Differences) > 0 || again.Warnings != nil {
				t.Fatalf("the export as it was gave %q and %q, in the term %s", again.Differences, again.Warnings, again.TermTitle)
			}
			edited := d.importAs("", d.throughApp(format, d.saved(), "B202", "B209"))
			if len(edited.Differences) != 1 || !strings.Contains(edited.Differences[0], "B209") {
				t.Errorf("a new room gave %q", edited.Differences)
			}
			d.wantWeek("周一 08:00 高数 A101", "周二 16:00 英语 B209", "周三 07:00 晨读 A101", "周四 14:00 物理 报告厅")
			// The user's own room did not pass for the school's.
			if again := d.importAs("", d.richFile()); len(again.Differences) != 1 || !strings.Contains(again.Differences[0], "B202") {
				t.Errorf("the school's file then gave %q", again.Differences)
			}
		})
	}
}

func TestLessonsThatWereMovedAddedAndRemovedInAnApp(t *testing.T) {
	for _, format := range []string{"classisland", "wakeup"} {
		t.Run(format, func(t *testing.T) {
			d := newDesk(t)
			d.importAs("", d.richFile())
			want := d.richFile()
			want.Meetings[1].Day, want.Meetings[1].Periods = schedule.Friday, []int{9, 10}
			want.Meetings[2].Name = "化学"
			d.check(want.Settle())
			got := d.importAs("", d.throughApp(format, want)).Saved
			if diff := scheduletest.Diff(scheduletest.Lessons(t, got), scheduletest.Lessons(t, want)); diff != "" || len(got.Unscheduled) != 1 || len(got.Events) != 1 {
				t.Errorf("%s, with %+v and %+v", diff, got.Unscheduled, got.Events)
			}
		})
	}
}

func TestRandomTermsSurviveTheirOwnExports(t *testing.T) {
	for seed := range uint64(4) {
		d := newDesk(t)
		d.importAs("", scheduletest.Random(t, seed))
		for _, format := range []string{"classisland", "wakeup"} {
			if again := d.importAs("", d.throughApp(format, d.saved())); again.NewTerm || len(again.Differences) > 0 {
				t.Errorf("seed %d, %s: %q in the term %s", seed, format, again.Differences, again.TermTitle)
			}
		}
	}
}

func TestAnotherScreensFileDoesNotRenumberThePeriods(t *testing.T) {
	d := newDesk(t)
	d.importAs("", d.file("课表.pdf", maths))
	labs := d.file("实验.xlsx", "电工 周五 7-8节 1-16周")
	d.check(labs.Settle())
	d.importAs("", d.throughApp("classisland", labs))
	d.wantWeek("周一 08:00 高数 A101", "周五 16:00 电工")
}

func TestDaysThatWereChangedInAnApp(t *testing.T) {
	tuesday := schedule.NewDate(2026, 10, 6)
	for name, edit := range map[string]func(*schedule.Schedule){
		"a day off":   func(s *schedule.Schedule) { s.Term.Calendar[weekTwo] = 0 },
		"fewer weeks": func(s *schedule.Schedule) { s.Meetings[1].Weeks = schedule.Weeks{List: []int{2, 3, 4, 5, 6}} },
		"winter bells": func(s *schedule.Schedule) {
			s.Bells.Switches = []schedule.BellSwitch{{From: tuesday + 50, Periods: []schedule.Period{{Number: 1, Span: schedule.Span{Start: 7*60 + 50, End: 8*60 + 35}}}}}
		},
	} {
		for _, format := range []string{"classisland", "wakeup"} {
			d := newDesk(t)
			file := func() *schedule.Schedule {
				s := d.file("课表.pdf", "高数 周一 1节", "英语 周二 2节", "物理 周三 3节", "化学 周四 4节")
				s.Term.Calendar = map[schedule.Date]schedule.Date{tuesday + 4: tuesday, tuesday: 0}
				return s
			}
			d.importAs("", file())
			want := file()
			edit(want)
			d.check(want.Settle())
			got := d.importAs("", d.throughApp(format, want)).Saved
			byTheClock := func(s *schedule.Schedule) []scheduletest.Lesson {
				return scheduletest.Edited(scheduletest.Lessons(t, s), func(l *scheduletest.Lesson) { l.Periods = "" })
			}
			if diff := scheduletest.Diff(byTheClock(got), byTheClock(want)); diff != "" {
				t.Errorf("%s in %s:\n%s", name, format, diff)
			}
		}
	}
}

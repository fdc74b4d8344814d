package classisland_test

import (
	"bytes"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"kebiao/export"
	"kebiao/internal/pipeline"
	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

const (
	bells = `"time_layout":{"periods":[{"start":"08:00","end":"08:45"},{"start":"08:55","end":"09:40"},
		{"type":"break","label":"午休","start":"11:20","end":"14:00"},{"start":"14:30","end":"15:15"}]},`
	schoolCourses = `"courses":[{"id":"a","name":"语文","teacher":"林岚","day":"周一","period":"1-2节"},{"name":"体育","day":"周一","period":"3节"},
		{"name":"音乐","day":"周三","period":"1节","weeks":"单周"},{"name":"美术","day":"周三","period":"1节","weeks":"双周"},
		{"name":"自习","day":"周日","period":"3节"}]`
	school = bells + schoolCourses
	monday = "08:00-08:45 语文, 08:55-09:40 语文, 14:30-15:15 体育"
)

func show(t *testing.T, s *schedule.Schedule, booking export.Booking) *screen {
	t.Helper()
	return load(t, write(t, s, "classisland", booking), "2026-09-07")
}

func (s *screen) planNames() string {
	var names []string
	for _, id := range s.planOrder {
		names = append(names, s.ClassPlans[id].Name)
	}
	return strings.Join(names, " ")
}

func (s *screen) bookedDates() string {
	return strings.ReplaceAll(strings.Join(slices.Sorted(maps.Keys(s.OrderedSchedules)), " "), "T00:00:00", "")
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

// expectNotes takes a part of each note, which begins with "lost: " for a loss.
func expectNotes(t *testing.T, s *schedule.Schedule, parts ...string) {
	t.Helper()
	format, _ := export.Lookup("classisland")
	notes := format.Notes(s, export.Options{})
	if !slices.EqualFunc(notes, parts, func(n export.Note, part string) bool {
		part, loss := strings.CutPrefix(part, "lost: ")
		return n.Loss == loss && strings.Contains(n.English, part) && strings.Contains(n.Chinese, part)
	}) {
		t.Errorf("got %v, want %q", notes, parts)
	}
}

func TestSchoolHasWeeklyPlansThatNeverRunOut(t *testing.T) {
	s := scheduletest.Parse(t, school)
	screen := show(t, s, "")
	equal(t, screen.planNames(), "周一 周三（单周） 周三（双周） 周日")
	equal(t, screen.bookedDates(), "")
	equal(t, len(screen.TimeLayouts), 3)
	screen.expect(t, "2027-09-06", monday)
	screen.expect(t, "2026-09-09", "08:00-08:45 音乐")
	screen.expect(t, "2026-09-16", "08:00-08:45 美术")
	screen.expect(t, "2026-09-13", "14:30-15:15 自习")
	expectNotes(t, s, "", "2026-09-07")

	first := screen.lessons(day(t, "2026-09-07"))
	equal(t, first[0].screenSubject, screenSubject{Name: "语文", Initial: "语", TeacherName: "林岚"})
	equal(t, first[2].IsOutDoor, true)
	items := screen.TimeLayouts[screen.plan(day(t, "2026-09-07")).TimeLayoutID].Layouts
	equal(t, items[1].BreakName+"|"+items[3].BreakName, "|午休")

	s.Term.SundayFirst, s.Term.Origin.Start = true, schedule.FromEstimate
	format, _ := export.Lookup("classisland")
	if note := format.Notes(s, export.Options{})[1]; !strings.Contains(note.Chinese, "2026-09-06（估计）") {
		t.Errorf("got %v", note)
	}
}

func TestOnlyTheDatesThatDifferAreBooked(t *testing.T) {
	s := scheduletest.Parse(t, school+`,"term":{"holidays":"cn","calendar":{"2026-10-10":"2026-10-05","2026-10-05":null}},
		"exceptions":[{"meeting":"a","date":"2026-10-12","cancelled":true}],
		"events":[{"title":"期中考试","date":"2026-11-05","start":"09:00","end":"11:00"}]`)
	screen := show(t, s, "")
	equal(t, screen.bookedDates(), "2026-09-27 2026-10-04 2026-10-05 2026-10-07 2026-10-10 2026-10-12 2026-11-05")
	equal(t, screen.planNames(), "周一 周三（单周） 周三（双周） 周日 放假 周一（10月12日） 周四（11月5日）")
	screen.expect(t, "2026-10-05", "")
	screen.expect(t, "2026-10-12", "14:30-15:15 体育")
	screen.expect(t, "2026-11-05", "09:00-11:00 期中考试")
	screen.expect(t, "2026-11-12", "")
	equal(t, screen.plan(day(t, "2026-10-10")).Name, "周一")
	expectNotes(t, s, "2026-11-05", "2026-09-07")
}

func TestWeeklyPlansTakeTheBellsOfMostWeeks(t *testing.T) {
	s := scheduletest.Parse(t, school+`,"time_layout":{"switches":[{"from":"2026-09-21","periods":[{"number":3,"start":"14:00","end":"14:45"}]}]}`)
	screen := show(t, s, "")
	equal(t, screen.bookedDates(), "2026-09-07 2026-09-13 2026-09-14 2026-09-20")
	screen.expect(t, "2026-09-14", monday)
	screen.expect(t, "2027-03-07", "14:00-14:45 自习")
}

func TestWeekRangesAreBookedByDate(t *testing.T) {
	s := scheduletest.Parse(t, bells+`"courses":[{"name":"高等数学","location":"A301","day":"周一","period":"1节","weeks":"1-9周"},
		{"name":"大学物理","day":"周一","period":"3节","weeks":"2-3周"}]`)
	dated := show(t, s, "")
	equal(t, dated.planNames(), "周一（第1,4-9周） 周一（第2-3周）")
	equal(t, len(dated.OrderedSchedules), 9)
	dated.expect(t, "2026-09-14", "08:00-08:45 高等数学 @A301, 14:30-15:15 大学物理")
	dated.expect(t, "2027-03-01", "")
	expectNotes(t, s, "2026-11-02")

	weekly := show(t, s, export.WeeklyBooking)
	equal(t, weekly.planNames(), "周一 放假 周一（第2-3周）")
	weekly.expect(t, "2026-11-09", "")
	weekly.expect(t, "2027-03-01", "08:00-08:45 高等数学 @A301")

	show(t, scheduletest.Parse(t, school), export.DatedBooking).expect(t, "2027-03-01", "")
	format, _ := export.Lookup("classisland")
	if err := format.Write(io.Discard, s, export.Options{Booking: "daily"}); err == nil || !strings.Contains(err.Error(), "daily") {
		t.Errorf("got %v", err)
	}
}

func TestWhatCannotBeHeldIsSaid(t *testing.T) {
	s := scheduletest.Parse(t, bells+`"courses":[{"name":"合唱","teacher":"林岚","day":"周一","period":"1节","topics":[{"week":1,"title":"发声"}]},
		{"name":"篮球","day":"周一","start":"08:30","end":"09:00"},
		{"name":"英语","teacher":"周岩","day":"周二","period":"1节"},{"name":"英语","teacher":"何苗","day":"周二","period":"1节"}],
		"unscheduled":[{"name":"军训"}],"events":[{"title":"运动会","date":"2026-10-20"}]`)
	screen := show(t, s, "")
	screen.expect(t, "2026-09-07", "08:00-08:30 合唱, 08:30-08:45 合唱 ｜ 篮球, 08:45-09:00 篮球")
	equal(t, screen.lessons(day(t, "2026-09-07"))[1].Initial, "合/篮")
	equal(t, screen.lessons(day(t, "2026-09-08"))[0].TeacherName, "何苗、周岩")
	expectNotes(t, s, "", "lost: 合唱 ｜ 篮球", "lost: 运动会", "lost: 合唱")
}

func TestRoomsAndClassesShowWhereTheyMatter(t *testing.T) {
	s := scheduletest.Parse(t, school)
	for i := range s.Meetings {
		s.Meetings[i].Location, s.Meetings[i].Campus, s.Meetings[i].Classes = "101", "东校区", []string{"高一1班"}
	}
	s.Meetings[1].Location = "操场"
	show(t, s, "").expect(t, "2026-09-07", monday+" @操场")
	equal(t, readBack(t, s, "").Meetings[0].Location, "101")

	s.Meta.Teaching, s.Meetings[0].Campus = true, "西校区"
	show(t, s, "").expect(t, "2026-09-13", "14:30-15:15 自习 @高一1班 东校区 101")
}

func TestCorrectionsKeepTheGUIDs(t *testing.T) {
	guids := func(fields string, booking export.Booking) []string {
		s := show(t, scheduletest.Parse(t, fields), booking)
		return slices.Concat([]string{s.ID}, s.planOrder, slices.Sorted(maps.Keys(s.Subjects)), slices.Sorted(maps.Keys(s.TimeLayouts)))
	}
	corrected := strings.NewReplacer("08:00", "08:05", `"teacher":"林岚"`, `"teacher":"周岩","location":"A1"`).Replace(school) + `,"term":{"start":"2026-08-31"}`
	for _, booking := range bookings() {
		before := guids(school, booking)
		equal(t, scheduletest.Diff(guids(corrected, booking), before), "")
		if slices.ContainsFunc(guids(school+`,"meta":{"class":"2班"}`, booking), func(id string) bool { return slices.Contains(before, id) }) {
			t.Error("another class shares a GUID")
		}
	}
	for seed := range uint64(10) {
		equal(t, bytes.Equal(write(t, random(t, seed), "classisland", ""), write(t, random(t, seed), "classisland", "")), true)
	}
}

func TestDocumentsNeedNoHelp(t *testing.T) {
	for _, c := range []struct{ name, table, monday string }{
		{"a merged title", `<tr><td colspan="2">高一1班课程表<tr><td>节次<td>周一<tr><td>1<td>语文`, "08:00-08:45 语文"},
		{"times out of order", `<tr><td>时间<td>周一<td>周二<tr><td>10:00-10:45<td>英语<td>化学<tr><td>08:00-08:45<td>语文<td>物理<tr><td>09:00-09:45<td>数学<td>生物`,
			"08:00-08:45 语文, 09:00-09:45 数学, 10:00-10:45 英语"},
	} {
		t.Run(c.name, func(t *testing.T) {
			source, err := pipeline.Read(pipeline.Input{Name: "课表.html", Data: []byte("<html><table>" + c.table + "</table>")}, pipeline.ReadOptions{})
			if err == nil {
				err = pipeline.Terms{Today: schedule.NewDate(2026, 9, 1)}.Settle(source)
			}
			if err != nil {
				t.Fatal(err)
			}
			show(t, source.Timetables[0].Schedule, "").expect(t, "2026-09-07", c.monday)
		})
	}
}

func TestCommonCampusAndLessonsThatRunTogetherAreSaid(t *testing.T) {
	s := scheduletest.Sketch(t, "", "自习 周一 19:00-20:00 - A101", "自习 周一 20:10-21:00 - A101")
	s.Meetings[0].Campus, s.Meetings[1].Campus = "南湖校区", "南湖校区"
	scheduletest.Expand(t, s)
	expectNotes(t, s, "", "南湖校区", "自习")
}

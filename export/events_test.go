package export_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"kebiao/export"
	"kebiao/internal/pipeline"
	"kebiao/schedule"
)

func onlyEvents(t *testing.T) *schedule.Schedule {
	return parse(t, `"events":[
		{"title":"高等数学","kind":"exam","date":"2027-01-12","start":"09:00","end":"11:00","location":"A101","seat":"17","link":"https://example.org/a,b?c=1"},
		{"title":"大学英语","kind":"exam","date":"2027-01-13","note":"上午"},
		{"title":"实验报告","kind":"deadline","date":"2027-01-14","start":"23:59","end":"23:59"},
		{"title":"给导师打电话","kind":"moment","date":"2027-01-15","start":"10:00"},
		{"title":"寒假","date":"2027-01-18","until":"2027-02-21"}]`)
}

func TestEventsHaveTheirOwnAlarms(t *testing.T) {
	calendar := render(t, onlyEvents(t), "ics", export.Options{Alarm: export.DefaultAlarm})
	expect(t, eventsNamed(calendar, "高等数学（考试）")[0], "TRIGGER:-P1D", "TRIGGER:-P3D", "TRIGGER:-P7D", "!PT15M", "URL:https://example.org/a,b?c=1", "座位：17")
	expect(t, eventsNamed(calendar, "大学英语（考试）")[0], "TRIGGER:-PT15H", "TRIGGER:-PT63H", "TRIGGER:-PT159H")
	expect(t, eventsNamed(calendar, "实验报告（截止）")[0], "T235900", "!DTEND", "TRIGGER:-P1D", "TRIGGER:-PT15M")
	expect(t, eventsNamed(calendar, "给导师打电话")[0], "!DTEND", "!TRIGGER:-P1D", "TRIGGER:-PT15M")
	expect(t, eventsNamed(calendar, "寒假")[0], "DTEND;VALUE=DATE:20270222", "!VALARM")
	expect(t, render(t, onlyEvents(t), "ics", export.Options{}), "!VALARM")
}

func TestAListOfEventsReadsBack(t *testing.T) {
	describe := func(s *schedule.Schedule) (lines []string) {
		for _, e := range s.Events {
			lines = append(lines, fmt.Sprintln(e.Title, e.Kind, e.Date, e.LastDay(), e.Label(), e.Location, e.Seat, e.Note, e.Link))
		}
		return slices.Sorted(slices.Values(lines))
	}
	s := onlyEvents(t)
	for _, format := range []string{"json", "ics", "fullcalendar", "md", "html", "xlsx", "docx"} {
		source, err := pipeline.Read(pipeline.Input{Data: []byte(render(t, s, format, export.Options{}))}, pipeline.ReadOptions{})
		if err == nil {
			err = pipeline.Terms{Today: s.Term.Start}.Settle(source)
		}
		if err != nil {
			t.Fatalf("%s: %v", format, err)
		}
		back := source.Timetables[0].Schedule
		if got, want := describe(back), describe(s); !slices.Equal(got, want) || len(back.Review) > 0 {
			t.Errorf("%s gave\n%s%v\nwant\n%s", format, strings.Join(got, ""), back.Review, strings.Join(want, ""))
		}
	}
}

func TestAListOfEventsShowsNoEmptyTimetable(t *testing.T) {
	for _, format := range []string{"md", "html"} {
		expect(t, render(t, onlyEvents(t), format, export.Options{}), "日程", "高等数学", "!课程表", "!统计信息", `!class="board"`)
	}
}

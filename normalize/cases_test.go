package normalize_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"kebiao/ingest"
	"kebiao/normalize"
	"kebiao/schedule"
)

var update = flag.Bool("update", false, "rewrite the expected results in testdata; read the diff before keeping it")

var options = normalize.Options{File: "课表", Near: schedule.NewDate(2026, 9, 1), RoomAliases: map[string]string{"逸": "逸夫楼"}}

// TestCases runs testdata/*.txtar. A case is an input, a line "=>", and what
// must be read from it. A case named with an extension goes through ingest;
// any other is a sketch.
func TestCases(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for i, file := range archive.Files {
			t.Run(filepath.Base(path)+"/"+file.Name, func(t *testing.T) {
				input, want, _ := strings.Cut(string(file.Data), "=>\n")
				got := describe(t, file.Name, input)
				archive.Files[i].Data = []byte(input + "=>\n" + got + "\n")
				if got != strings.TrimSuffix(want, "\n") && got != want && !*update {
					t.Errorf("input:\n%sgot:\n%swant:\n%s", input, got, want)
				}
			})
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func describe(t *testing.T, name, input string) string {
	doc := sketch(input)
	if filepath.Ext(name) != "" {
		var err error
		if doc, err = ingest.Read([]byte(input), ingest.Options{Name: name}); err != nil {
			t.Fatal(err)
		}
	}
	var b strings.Builder
	if strings.HasPrefix(name, "bells:") {
		bells, review, err := normalize.Bells(doc, options)
		if err != nil {
			return "error: " + err.Error() + "\n"
		}
		describeBells(&b, bells, true)
		describeReview(&b, review)
		return b.String()
	}
	schedules, err := normalize.Timetables(doc, options)
	if err != nil {
		return "error: " + err.Error() + "\n"
	}
	for _, s := range schedules {
		describeSchedule(&b, s)
	}
	return b.String()
}

// fields prints the pairs whose values are not zero.
func fields(pairs ...any) string {
	var b strings.Builder
	for i := 0; i < len(pairs); i += 2 {
		if value := fmt.Sprint(pairs[i+1]); value != "" && value != "0" && pairs[i+1] != schedule.Date(0) && value != "[]" && value != "false" {
			fmt.Fprintf(&b, " %s%s", pairs[i], value)
		}
	}
	return b.String()
}

func describeSchedule(b *strings.Builder, s *schedule.Schedule) {
	m := s.Meta
	fmt.Fprintln(b, "timetable"+fields("semester=", m.Semester, "grade=", m.Grade, "major=", m.Major, "class=", m.Class, "owner=", m.Owner,
		"teaching=", m.Teaching, "students=", m.TotalStudents, "notes=", m.Notes, "weeks=", s.Term.Weeks))
	if s.Term.Start != 0 {
		fmt.Fprintln(b, "start", s.Term.Start)
	}
	describeBells(b, s.Bells, false)
	for _, c := range s.Meetings {
		time := ""
		if c.Time != (schedule.Span{}) {
			time = c.Time.String()
		}
		fmt.Fprintln(b, c.Day.String()+fields("", c.PeriodText(), "", time, "", "「"+c.Name+"」", "", c.Weeks, "", c.Dates, "by=", c.Teacher, "at=", c.Location,
			"campus=", c.Campus, "classes=", c.Classes, "code=", c.Code, "", c.Type, "", c.Assessment, "credits=", c.Credits, "ta=", c.Assistant,
			"size=", c.ClassSize, "hours=", c.WeeklyHours, "topics=", describeTopics(c.Topics), "note=", c.Note))
	}
	for _, u := range s.Unscheduled {
		fmt.Fprintln(b, "unscheduled"+fields("", "「"+u.Name+"」", "", u.Weeks, "by=", u.Teacher, "at=", u.Location, "whole=", u.WholeWeeks, "topics=", describeTopics(u.Topics)))
	}
	describeAppendix(b, s)
	describeReview(b, s.Review)
}

func describeTopics(topics []schedule.Topic) (list []string) {
	for _, t := range topics {
		list = append(list, "{"+strings.TrimSpace(fields("", t.Week, "", t.Date, "", t.Group, "", t.Title, "at=", t.Location, "by=", t.Teacher))+"}")
	}
	return list
}

func describeAppendix(b *strings.Builder, s *schedule.Schedule) {
	for _, date := range slices.Sorted(maps.Keys(s.Term.Calendar)) {
		fmt.Fprintln(b, "calendar"+fields("", date, "follows=", s.Term.Calendar[date]))
	}
	for _, e := range s.Exceptions {
		fmt.Fprintln(b, "change"+fields("", e.Date, "cancelled=", e.Cancelled, "to=", e.MoveTo, "", e.Label(), "at=", e.Location, "by=", e.Teacher))
	}
	for _, e := range s.Events {
		fmt.Fprintln(b, "event"+fields("", e.Date, "until=", e.Until, "week=", e.Week, "", e.Day, "", e.Label(), "", "「"+e.Title+"」", "", e.Kind,
			"at=", e.Location, "seat=", e.Seat, "link=", e.Link, "note=", e.Note))
	}
}

// describeBells prints the periods with a printed edge, or all, marking estimates with a question mark.
func describeBells(b *strings.Builder, bells schedule.Bells, all bool) {
	list := func(periods []schedule.Period) (text string) {
		mark := map[bool]string{true: "?"}
		for _, p := range periods {
			if all || !p.StartEstimated || !p.EndEstimated {
				text += fmt.Sprintf(" %s %s%s-%s%s", strings.Trim(p.Label(), "第节"), p.Start, mark[p.StartEstimated], p.End, mark[p.EndEstimated])
			}
		}
		return text
	}
	if text := list(bells.Periods); text != "" {
		fmt.Fprintln(b, "bells"+text)
	}
	for _, w := range bells.Switches {
		season := ""
		if w.Season != (schedule.Season{}) {
			season = w.Season.String()
		}
		fmt.Fprintln(b, "switch"+fields("", season, "", w.Days, "", w.Building)+":"+list(w.Periods))
	}
}

func describeReview(b *strings.Builder, review []schedule.ReviewItem) {
	for _, r := range review {
		fmt.Fprintln(b, r.Kind, r.Code+fields("", strings.ReplaceAll(r.Source.Text, "\n", "⏎")))
	}
}

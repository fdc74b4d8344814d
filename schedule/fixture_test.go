package schedule_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"kebiao/internal/notation"
	"kebiao/schedule"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// day reads 09-07 as a day of 2026.
func day(text string) schedule.Date { return must(schedule.ParseDate("2026-" + text)) }

func span(text string) schedule.Span {
	r, ok := notation.ParseTimeRange(text)
	if !ok {
		panic(text)
	}
	return schedule.Span{Start: schedule.Clock(r.Start), End: schedule.Clock(r.End)}
}

// periods numbers the spans from first.
func periods(first int, spans ...string) []schedule.Period {
	var list []schedule.Period
	for i, text := range spans {
		list = append(list, schedule.Period{Number: first + i, Span: span(text)})
	}
	return list
}

func meeting(name string, weekday schedule.Weekday, weeks string, numbers ...int) schedule.Meeting {
	return schedule.Meeting{Course: schedule.Course{Name: name}, Day: weekday, Weeks: must(schedule.ParseWeeks(weeks)), Slot: schedule.Slot{Periods: numbers}}
}

// autumn is a term from 2026-09-07 with eight bells.
func autumn(meetings ...schedule.Meeting) *schedule.Schedule {
	return &schedule.Schedule{Term: schedule.Term{Start: day("09-07")}, Meetings: meetings, Bells: schedule.Bells{Periods: periods(1,
		"08:00-08:45", "08:55-09:40", "10:00-10:45", "10:55-11:40", "14:00-14:45", "14:55-15:40", "16:00-16:45", "16:55-17:40")}}
}

func settled(t *testing.T, s *schedule.Schedule) *schedule.Schedule {
	t.Helper()
	if err := s.Settle(); err != nil {
		t.Fatal(err)
	}
	return s
}

// wantLessons settles s and compares its lessons, written as "09-07 甲 08:00-08:45 room".
func wantLessons(t *testing.T, s *schedule.Schedule, want ...string) {
	t.Helper()
	var got []string
	for _, l := range must(settled(t, s).Expand()).Lessons {
		got = append(got, strings.TrimSpace(fmt.Sprintf("%s %s %s %s", l.Date.String()[5:], l.Meeting.Name, strings.Trim(fmt.Sprint(l.Spans), "[]"), l.Location)))
	}
	if !slices.Equal(got, want) {
		t.Errorf("lessons:\n got %q\nwant %q", got, want)
	}
}

func reviews(s *schedule.Schedule, code string) []schedule.ReviewItem {
	return slices.DeleteFunc(slices.Clone(s.Review), func(r schedule.ReviewItem) bool { return r.Code != code })
}

// wantReview checks that there is one item with the code, and that it mentions all the words.
func wantReview(t *testing.T, s *schedule.Schedule, code string, words ...string) schedule.ReviewItem {
	t.Helper()
	items := reviews(s, code)
	if len(items) != 1 {
		t.Fatalf("want one %s item, got %+v", code, s.Review)
	}
	for _, word := range words {
		if !strings.Contains(items[0].Message, word) {
			t.Errorf("%q lacks %q", items[0].Message, word)
		}
	}
	return items[0]
}

func wantNoReview(t *testing.T, s *schedule.Schedule, codes ...string) {
	t.Helper()
	for _, code := range codes {
		if items := reviews(s, code); len(items) > 0 {
			t.Errorf("unwanted %+v", items)
		}
	}
}

func jsonOf(t *testing.T, s *schedule.Schedule) string {
	t.Helper()
	var b bytes.Buffer
	if err := schedule.WriteJSON(&b, s); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// edited settles s, writes it, replaces the first of each old text with the new, and reads it back.
func edited(t *testing.T, s *schedule.Schedule, oldNew ...string) *schedule.Schedule {
	t.Helper()
	text := jsonOf(t, settled(t, s))
	for pair := range slices.Chunk(oldNew, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("%s is not in\n%s", pair[0], text)
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	back, err := schedule.ReadJSON([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return settled(t, back)
}

// Package scheduletest makes seeded random schedules and compares the lessons of two schedules.
package scheduletest

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"kebiao/schedule"
)

// A Lesson is one span of a dated lesson. Blank the fields that a format does not hold before comparing.
type Lesson struct {
	Date schedule.Date
	Span schedule.Span
	// Periods is the whole lesson's, as 1-2节.
	Periods                 string
	Name, Teacher, Location string
}

// Expand settles a schedule, which must have a start, and expands it.
func Expand(t testing.TB, s *schedule.Schedule) *schedule.Expansion {
	t.Helper()
	if err := s.Settle(); err != nil {
		t.Fatal(err)
	}
	x, err := s.Expand()
	if err != nil {
		t.Fatal(err)
	}
	return x
}

// Lessons settles a schedule, which must have a start, and lists its lessons in order of time.
func Lessons(t testing.TB, s *schedule.Schedule) []Lesson {
	t.Helper()
	x := Expand(t, s)
	var lessons []Lesson
	for _, l := range x.Lessons {
		for _, span := range l.Spans {
			lessons = append(lessons, Lesson{l.Date, span, l.Slot.PeriodText(), l.Meeting.Name, l.Teacher, l.Location})
		}
	}
	return lessons
}

// Edited returns the lessons as edit leaves them, with equal ones listed once.
func Edited(lessons []Lesson, edit func(*Lesson)) []Lesson {
	var edited []Lesson
	seen := map[Lesson]bool{}
	for _, l := range lessons {
		if edit(&l); !seen[l] {
			edited, seen[l] = append(edited, l), true
		}
	}
	return edited
}

// Diff lists what one list has and the other lacks, whatever their order. It is empty if they agree.
func Diff[T comparable](got, want []T) string {
	surplus := map[T]int{}
	for _, item := range got {
		surplus[item]++
	}
	for _, item := range want {
		surplus[item]--
	}
	var b strings.Builder
	for _, item := range slices.Concat(got, want) {
		if n := surplus[item]; n > 0 {
			fmt.Fprintf(&b, "extra   %q\n", any(item))
			surplus[item]--
		} else if n < 0 {
			fmt.Fprintf(&b, "missing %q\n", any(item))
			surplus[item]++
		}
	}
	return b.String()
}

// CheckSound fails unless what a reader returned can be settled, and saved as a data file that loads again.
func CheckSound(t testing.TB, schedules ...*schedule.Schedule) {
	t.Helper()
	for _, s := range schedules {
		s.Term.Start = cmp.Or(s.Term.Start, schedule.NewDate(2026, 9, 7))
		var data bytes.Buffer
		if err := cmp.Or(s.Settle(), schedule.WriteJSON(&data, s)); err != nil {
			t.Fatal(err)
		}
		if _, err := schedule.ReadJSON(data.Bytes()); err != nil {
			t.Fatalf("%v\n%s", err, &data)
		}
	}
}

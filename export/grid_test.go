package export

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

// sketch gives the rows, and then each block as its day, its rows from 1 and its lessons.
func sketch(g weekGrid) string {
	var parts []string
	for _, row := range g.Rows {
		parts = append(parts, when(row.AfterPause, "/ ")+row.slot.Label())
	}
	for _, day := range g.Days {
		for _, b := range day.Blocks {
			parts = append(parts, fmt.Sprintf("| %s %d-%d", day.Day, b.Row+1, b.Row+b.RowSpan))
			for _, l := range b.Lessons {
				parts = append(parts, l.Name+when(l.When != "", "("+l.When+")"))
			}
		}
	}
	return strings.Join(parts, " ")
}

func TestGridLayout(t *testing.T) {
	const bells = `[{"label":"早读","start":"07:20","end":"07:50"},{"number":1,"start":"08:00","end":"08:45"},{"number":2,"start":"09:00","end":"09:45"},
		{"type":"break","label":"午休","start":"12:00","end":"13:30"},{"number":3,"start":"14:00","end":"14:45"},{"number":4,"start":"15:00","end":"15:45"}]`
	for _, c := range []struct{ lessons, want string }{
		{`"period":"2-3节"`, "1节 2节 / 3节 | 周一 2-3 a"},
		{`"period":"早读"`, "早读 | 周一 1-1 a"},
		{`"period":"1节";"period":"1节"`, "1节 | 周一 1-1 a b"},
		{`"period":"1-2节";"period":"2-3节";"period":"4节"`, "1节 2节 / 3节 4节 | 周一 1-3 a(1-2节) b(2-3节) | 周一 4-4 c"},
		{`"period":"1-6节";"period":"1-2节";"period":"3-4节"`,
			"1节 2节 / 3节 4节 5节 6节 | 周一 1-2 a(1-6节) b(1-2节) | 周一 3-4 a(1-6节) c(3-4节) | 周一 5-6 a(1-6节)"},
		{`"period":"1,3节"`, "1节 2节 / 3节 | 周一 1-1 a(1,3节) | 周一 3-3 a(1,3节)"},
		{`"period":"2-3节";"period":"午休"`, "1节 2节 / 午休 3节 | 周一 2-2 a(2-3节) | 周一 3-3 b | 周一 4-4 a(2-3节)"},
		{`"start":"08:30","end":"09:30"`, "1节 2节 | 周一 1-2 a(08:30-09:30)"},
		{`"period":"1节","start":"08:10","end":"08:55"`, "1节 | 周一 1-1 a(08:10-08:55)"},
		{`"start":"10:00","end":"11:00";"period":"3节"`, "1节 2节 10:00-11:00 / 3节 | 周一 3-3 a(10:00-11:00) | 周一 4-4 b"},
	} {
		var courses []string
		for i, fields := range strings.Split(c.lessons, ";") {
			courses = append(courses, fmt.Sprintf(`{"name":"%c","day":"周一",%s}`, 'a'+i, fields))
		}
		s, err := schedule.ReadJSON([]byte(`{"schedule":{"term":{"start":"2026-09-07"},"time_layout":{"periods":` + bells + `},"courses":[` + strings.Join(courses, ",") + `]}}`))
		if err == nil {
			err = s.Settle()
		}
		if err != nil {
			t.Fatal(err)
		}
		if got := sketch(termGrid(s)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.lessons, got, c.want)
		}
	}
}

func TestEveryMeetingIsInTheGridAndBlocksNeverOverlap(t *testing.T) {
	for seed := range uint64(100) {
		s := scheduletest.Random(t, seed)
		g := termGrid(s)
		var placed []*schedule.Meeting
		for _, day := range g.Days {
			free := 0
			for _, b := range day.Blocks {
				if b.Row < free || b.RowSpan < 1 || b.Row+b.RowSpan > len(g.Rows) {
					t.Errorf("seed %d: %s", seed, sketch(g))
				}
				free = b.Row + b.RowSpan
				for _, l := range b.Lessons {
					if l.Meeting.Day == day.Day && l.Row >= b.Row && l.Row+l.RowSpan <= free {
						placed = append(placed, l.Meeting)
					}
				}
			}
		}
		for i := range s.Meetings {
			if !slices.Contains(placed, &s.Meetings[i]) {
				t.Errorf("seed %d: meeting %d is not in %s", seed, i, sketch(g))
			}
		}
	}
}

func TestColoursDiffer(t *testing.T) {
	fills := map[rgb]bool{}
	for n := range 60 {
		if fills[nthColour(n).Fill] = true; len(fills) != n+1 {
			t.Fatalf("colour %d is a repeat", n)
		}
	}
}

package cli

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"kebiao/internal/icsoracle"
	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

func TestTheSamplePDFBecomesACalendar(t *testing.T) {
	sample, err := filepath.Abs("../../testdata/课程表.pdf")
	if err != nil {
		t.Fatal(err)
	}
	c, printed := testConsole(t, "")
	if status := c.run("", []string{"convert", sample, "--to", "ics", "--start", "2026-09-07"}); status != statusDone {
		t.Fatalf("status %d: %s", status, printed)
	}
	read := func(name string) []byte {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	s, err := schedule.ReadJSON(read("Data-课程表.json"))
	if err != nil {
		t.Fatal(err)
	}
	for _, item := range s.Review {
		if item.Kind == schedule.Doubt {
			t.Errorf("a doubt: %s", item.Message)
		}
	}
	got := icsoracle.Expand(t, string(read("课程表.ics")))[0]
	first := icsoracle.Occurrence{Start: "2026-09-07T00:00:00Z", End: "2026-09-07T01:40:00Z", Summary: "高等数学A(一)", Location: "教学楼A-301"}
	if !slices.Contains(got, first) {
		t.Errorf("the calendar lacks %v", first)
	}
	if diff := scheduletest.Diff(got, icsoracle.Want(t, s)); diff != "" || len(got) < 100 {
		t.Errorf("the calendar has %d lessons, and differs from the data file:\n%s", len(got), diff)
	}
}

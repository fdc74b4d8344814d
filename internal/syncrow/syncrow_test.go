package syncrow

import (
	"slices"
	"strings"
	"testing"

	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

func rowsOf(t *testing.T, s *schedule.Schedule) (rows []Row, keys []string) {
	t.Helper()
	if err := s.Settle(); err != nil {
		t.Fatal(err)
	}
	rows, _, err := Of(s)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows {
		keys = append(keys, row.Key)
	}
	return rows, keys
}

func TestEverythingHasOneRowAndItsOwnKey(t *testing.T) {
	for seed := range uint64(40) {
		s := scheduletest.Random(t, seed)
		x := scheduletest.Expand(t, s)
		_, keys := rowsOf(t, s)
		slices.Sort(keys)
		if got, want := len(slices.Compact(keys)), len(x.Lessons)+len(x.Practices)+len(x.Events); got != want {
			t.Errorf("seed %d: %d keys for %d rows", seed, got, want)
		}
	}
}

func TestKeysOutlastCorrections(t *testing.T) {
	s := scheduletest.Sketch(t, scheduletest.UsualBells, "高数 周一 1-2节 1-3周 A101 张明")
	_, before := rowsOf(t, s)
	s.Term.Start -= 7
	s.Meetings[0].Location = "B202"
	if _, after := rowsOf(t, s); len(before) != 3 || !slices.Equal(before, after) {
		t.Errorf("the keys %q became %q", before, after)
	}
}

func TestRemarksTellWhatARowRestsOn(t *testing.T) {
	s := scheduletest.Sketch(t, "", "实训 周二 3-6节 5周")
	s.Term.Origin.Start = schedule.FromEstimate
	s.Term.Calendar = map[schedule.Date]schedule.Date{schedule.NewDate(2026, 10, 10): schedule.NewDate(2026, 10, 6), schedule.NewDate(2026, 10, 6): 0}
	rows, _ := rowsOf(t, s)
	if len(rows) != 1 || rows[0].Date.String() != "2026-10-10" || !rows[0].Estimated {
		t.Fatalf("the rows are %+v", rows)
	}
	for _, want := range []string{"分段上课", "补 2026-10-06（周二）的课", "开学日期是估计的", "上下课时间是估计的"} {
		if !strings.Contains(rows[0].Remarks, want) {
			t.Errorf("%q lacks %s", rows[0].Remarks, want)
		}
	}
}

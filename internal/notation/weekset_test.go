package notation

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestWeekSetRuns(t *testing.T) {
	for want, weeks := range map[string][]int{
		"": {0, MaxWeek + 1}, "1-3,5": {1, 2, 3, 5}, "1,3,5": {1, 3, 5}, "2-8(双)": {2, 4, 6, 8},
		"1-7(单),9-12": {1, 3, 5, 7, 9, 10, 11, 12}, "1-2,4-10(双),60": {1, 2, 4, 6, 8, 10, 60},
	} {
		if got := WeeksOf(weeks...).Runs("单", "双"); got != want {
			t.Errorf("%v gives %q, want %q", weeks, got, want)
		}
	}
	if text, _ := json.Marshal([]WeekSet{0, WeeksThrough(2)}); string(text) != "[[],[1,2]]" {
		t.Errorf("as JSON: %s", text)
	}
}

func TestWeekSetRunsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 500 {
		set := (WeekSet(random.Uint64()&random.Uint64()&random.Uint64()) | 0xaaaa<<random.IntN(8)) & WeeksThrough(24)
		if read, _ := ParseWeeks(set.Runs("单", "双")); !slices.Equal(read.List, set.List()) {
			t.Fatalf("%v is printed as %s, which reads as %v", set.List(), set.Runs("单", "双"), read.List)
		}
	}
}

package normalize_test

import (
	"slices"
	"strings"
	"testing"

	"kebiao/normalize"
	"kebiao/schedule"
)

func TestAssumedYearIsTheOneThatIsUsed(t *testing.T) {
	// 11-08 is a Monday in 2027, not in the nearer 2026.
	doc := sketch("第10周\n|节次|周一 11/08|周二 11/09\n|1|语文|数学\n")
	read, err := normalize.Timetables(doc, normalize.Options{Near: schedule.NewDate(2026, 12, 25)})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := read[0].Term.Start, schedule.NewDate(2027, 9, 6); got != want {
		t.Errorf("the term starts on %s, want %s", got, want)
	}
	if !slices.ContainsFunc(read[0].Review, func(r schedule.ReviewItem) bool { return strings.Contains(r.Message, "2027-11-08") }) {
		t.Errorf("no item names the year that was used: %+v", read[0].Review)
	}
}

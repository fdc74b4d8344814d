package notation_test

import (
	"fmt"
	"testing"

	"kebiao/internal/notation"
)

func TestMentioned(t *testing.T) {
	for sentence, want := range map[string]string{
		"民法从第9周开始":       "{[{[] 0 9 false}] [] [] false false}",
		"周一、三第3-4节在操场":   "{[] [1 3] [3 4] false false}",
		"10月10日下午2:30补课": "{[] [] [] true true}",
		"每周共 3 次，见A101":  "{[] [] [] false false}",
	} {
		if got := fmt.Sprint(notation.Mentioned(sentence)); got != want {
			t.Errorf("%s: got %s, want %s", sentence, got, want)
		}
	}
}

func weeksOf(t *testing.T, text string) notation.Weeks {
	t.Helper()
	weeks, ok := notation.ParseWeeks(text)
	if !ok {
		t.Fatalf("%s is no weeks", text)
	}
	return weeks
}

func TestWeeksUnderOthers(t *testing.T) {
	for _, c := range [][3]string{
		{"3-6周", "1-16周", "3-6周"}, {"3-6周", "单周", "3,5周"}, {"双周", "1-6周", "2,4,6周"}, {"第5周起", "1-6周", "5-6周"}, {"单周", "第5周起", "第5周起(单)"},
	} {
		if got, want := weeksOf(t, c[0]).Under(weeksOf(t, c[1])), weeksOf(t, c[2]); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s under %s: got %v, want %v", c[0], c[1], got, want)
		}
	}
}

func TestSkippedWeeks(t *testing.T) {
	for text, want := range map[string]string{"除第3周": "1-2,4周", "第1-2周停课": "3-4周", "双周无课": "1,3周", "除单周以外": "2,4周"} {
		skipped, n := notation.ScanSkipped(notation.Fold(text))
		if got := weeksOf(t, "1-4周").Without(skipped); n != len([]rune(text)) || fmt.Sprint(got) != fmt.Sprint(weeksOf(t, want)) {
			t.Errorf("%s: took %d and left %v, want %s", text, n, got, want)
		}
	}
	for _, text := range []string{"第3周", "无1-16周", "第3周休闲体育"} {
		if _, n := notation.ScanSkipped(notation.Fold(text)); n > 0 {
			t.Errorf("%s skips no weeks", text)
		}
	}
	if !weeksOf(t, "单周").Without(weeksOf(t, "第3周")).Unsure {
		t.Error("an open set cannot leave a week out, and must say so")
	}
}

func TestBareWeekdays(t *testing.T) {
	for text, want := range map[string]string{"MWF": "[1 3 5]", "TR": "[2 4]", "TTh": "[2 4]", "MTWTF": "[1 2 3 4 5]", "SaSu": "[6 7]", "一三五": "[1 3 5]", "2,4": "[2 4]", "12": "[]", "FM": "[]", "Math": "[]"} {
		if days, _ := notation.ParseWeekdays(text); fmt.Sprint(days) != want {
			t.Errorf("%s: got %v, want %s", text, days, want)
		}
	}
}

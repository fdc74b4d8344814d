package notation

import (
	"fmt"
	"slices"
	"testing"
)

func describeWeeks(w Weeks) string {
	text := Ranges(w.List) + [...]string{Odd: "odd", Even: "even"}[w.Parity]
	if w.From > 0 {
		text += fmt.Sprintf("from%d", w.From)
	}
	if w.Unsure {
		text += "?"
	}
	return text
}

func TestParseWeeks(t *testing.T) {
	for want, spellings := range map[string][]string{
		"1-3,6-7": {"1-3,6-7周", "1-3周,6-7周", "[1-3，6-7]周", "第1-3周；第6-7周", "1~3、6~7(周)", "1-3 6-7", "1-3,6-7([周])",
			"1.2.3.6.7周", "1-7周(除第4-5周)", "1-7周(4-5周停课)", "11100110000", "Weeks 1-3, 6-7", "{第1-3,6-7周}"},
		"5-9":     {"5-9周", "第5－9周", "第５—９週", "第五至九周", "第5周-第9周", "5周~9周", "5-9[周]", "5-9周上", "5-9每周", "5-9周(全)", "第 5 - 9 周", "5-9周(单双周)"},
		"1,3,5,8": {"1-5周(单),8周", "1-5单,8", "单1-5,8", "[1-5(单),8]周"},
		"1,3,5": {"1-5单周", "1-6(单周)", "1-6[单周]", "1-5(单)周", "1-5周 单周", "单周1-6", "{第1-6周|单周}", "[1-6]单周",
			"1-5週(單)", "1-6 odd", "1-6周（单周上）", "1-6周,单周"},
		"2,4,8,10":  {"[2-4,8-10]双周", "2-4,8-10(双周)", "2-4双,8-10双", "2-4周(雙),8-10周(雙)"},
		"1-4,6,8":   {"1-4,6-8双周"},
		"1-3,7,9?":  {"1-3,7-9单周"},
		"1-8":       {"1月8日", "2026-01-08", "2026/1/8", "前八周", "0-8周"},
		"9-16?":     {"后八周", "下半学期"},
		"6":         {"6周", "第6周", "第六周", "6", "6-6周"},
		"odd":       {"单周", "(单)", "【单】", "单", "Odd weeks"},
		"even":      {"双周", "雙週", "[双周]"},
		"":          {"每周", "全周", "全学期"},
		"from9":     {"第9周起", "从第9周开始"},
		"oddfrom9":  {"第9周起(单周)"},
		"10-12,20":  {"第十至十二周,第二十周"},
		"2?":        {"2周(单)"},
		"1-2,15-16": {"15-16,1-2周"},
	} {
		for _, text := range spellings {
			if w, ok := ParseWeeks(text); !ok || describeWeeks(w) != want {
				t.Errorf("ParseWeeks(%q) = %q, %v; want %q", text, describeWeeks(w), ok, want)
			}
		}
	}
	for _, text := range []string{"", "周", "9-5周", "1-99周", "A101", "1-2节", "单片机", "0周"} {
		if w, ok := ParseWeeks(text); ok {
			t.Errorf("ParseWeeks(%q) = %q, want a refusal", text, describeWeeks(w))
		}
	}
}

func TestScanWeeksStopsAtItsNeighbours(t *testing.T) {
	for text, want := range map[string]string{
		"1-8周,3-4节":      "1-8周",
		"6周 周二":          "6周",
		"1-16周三教101":     "1-16周",
		"1-16周单片机实验室":    "1-16周",
		"1-16周上海路校区":     "1-16周",
		"1-8周(3-4节)":     "1-8周",
		"[1-8]周明德楼":      "[1-8]周",
		"[1-8]周一教12":     "[1-8]周",
		"1-8周 周明":        "1-8周",
		"1-8周,301":       "1-8周",
		"1-8(周)[01-02节]": "1-8(周)",
		"2周三 1-2节":       "",
		"12 周明":          "",
		"(单)301":         "(单)",
		"双语教学":           "",
		"1-8":            "",
	} {
		if _, n := ScanWeeks(Fold(text)); string([]rune(text)[:n]) != want {
			t.Errorf("ScanWeeks(%q) took %q, want %q", text, string([]rune(text)[:n]), want)
		}
	}
}

func FuzzGrammars(f *testing.F) {
	for _, seed := range []string{"1-5周(单),8周", "[01-02节]", "周一至周五", "8:00-9:40", "2026年9月7日", "2026-2027学年第一学期"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		folded := Fold(text)
		if w, n := ScanBareWeeks(folded); n > len(folded) || !slices.IsSorted(w.List) || slices.ContainsFunc(w.List, func(n int) bool { return n < 1 || n > MaxWeek }) {
			t.Errorf("weeks %v, took %d of %d", w, n, len(folded))
		}
		if p, n := ScanBarePeriods(folded); n > len(folded) || n > 0 && (len(p.List) == 0 || slices.Max(p.List) > MaxPeriod) {
			t.Errorf("periods %v, took %d of %d", p, n, len(folded))
		}
		if r, n := ScanTimeRange(folded); n > 0 && (r.End <= r.Start || r.End >= 24*60) {
			t.Errorf("time range %v", r)
		}
		if days, n := ScanWeekdays(folded); n > len(folded) || !slices.IsSorted(days) {
			t.Errorf("weekdays %v, took %d of %d", days, n, len(folded))
		}
		if _, start, end := FindSemester(folded); start > end || end > len(folded) {
			t.Errorf("semester at %d to %d of %d", start, end, len(folded))
		}
	})
}

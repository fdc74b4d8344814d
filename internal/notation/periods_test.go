package notation

import "testing"

func TestParsePeriods(t *testing.T) {
	for want, spellings := range map[string][]string{
		"1-2": {"1-2节", "第1,2节", "[01-02节]", "[01-02]节", "(1~2节)", "第一二节", "一、二", "第1节-第2节", "0102", "01、02小节",
			"第1－2節", "1月2日", "1/2节", "Period 1-2", "第[1-2]节", "(1-2)", "第1节,第2节"},
		"1-4":    {"[01-02-03-04节]", "1234节", "第一节~第四节", "1至4节"},
		"3-4":    {"34节", "三四节"},
		"9-10":   {"910节", "第九十节", "0910"},
		"9-11":   {"91011节", "第九、十、十一节"},
		"12":     {"第12节", "第十二节", "12"},
		"3":      {"第三节课", "第3课时", "P3", "3rd", "第 3 节", "三"},
		"0":      {"第0节"},
		"1-2,5":  {"1-2,5节"},
		"2block": {"第二大节"},
	} {
		for _, text := range spellings {
			p, ok := ParsePeriods(text)
			got := Ranges(p.List)
			if p.Blocks {
				got += "block"
			}
			if !ok || got != want {
				t.Errorf("ParsePeriods(%q) = %q, %v; want %q", text, got, ok, want)
			}
		}
	}
	for _, text := range []string{"", "节", "4-2节", "1-99节", "1-2周", "301", "8:00", "早读"} {
		if p, ok := ParsePeriods(text); ok {
			t.Errorf("ParsePeriods(%q) = %v, want a refusal", text, p)
		}
	}
}

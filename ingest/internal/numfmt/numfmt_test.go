package numfmt

import "testing"

const monday = 46272 // 7 September 2026

func TestNumber(t *testing.T) {
	for _, c := range []struct {
		code  string
		value float64
		want  string
	}{
		{"General", 3, "3"},
		{"General", 0.1 + 0.2 + 1e-16, "0.3"},
		{"General", 202600010001, "202600010001"},
		{"", -2.5, "-2.5"},
		{"@", 301, "301"},
		{`0_ `, 3, "3"},
		{`0.00_);[Red]\(0.00\)`, -1.005, "(1.01)"},
		{"0", 2.5, "3"},
		{"000", 7, "007"},
		{"#,##0.0#", 1234567.5, "1,234,567.5"},
		{"0%", 0.35, "35%"},
		{`"第"0"节"`, 3, "第3节"},
		{`第#周`, 12, "第12周"},
		{`"A"0\-00`, 301, "A3-01"},
		{`00":"00`, 805, "08:05"},
		{`G/通用格式"班"`, 4, "4班"},
		{`0;-0;;@`, 0, ""},
		{`;;;`, 5, ""},
		{`[=1]"单";[=2]"双";0`, 2, "双"},
		{`[<=1]"单";[=2]"双";0`, 3, "3"},
		{`# ?/?`, 0.75, "3/4"},
		{`0.00E+00`, 1500, "1500"},
		{`[DBNum1][$-804]General`, 12, "十二"},
		{`[DBNum1]"第"General"节"`, 105, "第一百零五节"},
		{`[DBNum1]"星期"0`, 3, "星期三"},
		{`[DBNum2]General`, 20, "贰拾"},
		{`m"月"d"日";@`, monday, "2026-09-07"},
		{`[$-F800]dddd\,\ mmmm\ dd\,\ yyyy`, monday, "2026-09-07 星期一"},
		{`YYYY/MM/DD HH:MM`, monday + 1.0/3, "2026-09-07 08:00"},
		{`m/d h:mm`, 1.0 / 3, "08:00"},
		{`mmm`, monday, "2026-09-07"},
		{`yyyy-m-d`, 1, "1900-01-01"},
		{`yyyy-m-d`, 61, "1900-03-01"},
		{`yyyy-m-d`, 20260907, "20260907"},
		{`h:mm AM/PM`, 0.58333333, "14:00"},
		{`上午/下午h"时"mm"分"`, monday + 0.5, "12:00"},
		{`h:mm:ss`, 0.5 + 30.0/86400, "12:00:30"},
		{`[h]:mm`, 1.5, "36:00"},
		{`[$-804]aaaa;@`, monday, "星期一"},
		{`aaaa`, 2, "星期一"},
		{`"周"aaa`, monday + 6, "周日"},
		{`[$-804]ddd`, monday, "周一"},
		{`dddd`, monday, "Monday"},
	} {
		if got := Parse(c.code).Number(c.value, false); got != c.want {
			t.Errorf("%v as %s = %q, want %q", c.value, c.code, got, c.want)
		}
	}
}

func TestBuiltinFormats(t *testing.T) {
	var table Table
	for want, ids := range map[string][]int{
		"2026-09-07":       {14, 17, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58},
		"12:00":            {18, 20, 21, 32, 33, 34, 35, 55, 56},
		"2026-09-07 12:00": {22},
	} {
		for _, id := range ids {
			if got := table.Format(id).Number(monday+0.5-1462, true); got != want {
				t.Errorf("format %d gives %q, want %q", id, got, want)
			}
		}
	}
}

func TestBuiltinFractions(t *testing.T) {
	var table Table
	for _, id := range []int{12, 13} {
		if got := table.Format(id).Number(0.75, false); got != "3/4" {
			t.Errorf("format %d gives %q", id, got)
		}
	}
}

func FuzzFormat(f *testing.F) {
	f.Add(`[DBNum1]"第"0.0#"节";[<3]yyyy aaa h:mm;# ?/?;@`, 2.5)
	f.Fuzz(func(t *testing.T, code string, v float64) {
		if got := Parse(code).Number(v, false); len(got) > 1<<18 {
			t.Errorf("%d bytes of output", len(got))
		}
	})
}

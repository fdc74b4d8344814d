package cli

import (
	"testing"

	"kebiao/schedule"
)

func TestDaysAsPeopleNameThem(t *testing.T) {
	friday := schedule.NewDate(2026, 12, 25)
	for text, want := range map[string]string{
		"Tomorrow": "2026-12-26", "后天": "2026-12-27", "前天": "2026-12-23", "2026/9/7": "2026-09-07",
		"周五": "2026-12-25", "星期三": "2026-12-30", "mon": "2026-12-28",
		"本周三": "2026-12-23", "上周日": "2026-12-20", "下周五": "2027-01-01",
		"９月１５号": "2026-09-15", "1月5日": "2027-01-05",
		"2月29日": "", "下下周三": "", "3-12": "", "": "",
	} {
		got, err := parseDay(text, friday)
		if (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%q gave %v and %v, want %q", text, got, err, want)
		}
	}
}

package notation

import "testing"

func TestScanWeekdays(t *testing.T) {
	for text, want := range map[string]string{
		"周一": "1", "星期天": "7", "禮拜六": "6", "週三": "3", "星期4": "4", "Thursday": "4", "FRI": "5",
		"周一、三、五": "1,3,5", "周一至周五": "1-5", "Mon/Wed": "1,3", "周一,三、四节": "1", "周二,三教101": "2",
		"周一 一二节": "1", "周1-16": "", "周明": "", "Monet": "",
	} {
		if days, _ := ScanWeekdays(Fold(text)); Ranges(days) != want {
			t.Errorf("ScanWeekdays(%q) = %v, want %s", text, days, want)
		}
	}
}

func TestParseTimeRange(t *testing.T) {
	want := TimeRange{14 * 60, 14*60 + 45}
	for _, text := range []string{"14:00-14:45", "14：00～14：45", "2:00-2:45", "下午2:00—2:45", "2:00 pm - 2:45 PM",
		"14:00:00-14:45:00", "14:00 14:45", "14.00-14.45", "1400-1445", "14点至14点45分", "14:00---14:45"} {
		if got, ok := ParseTimeRange(text); !ok || got != want {
			t.Errorf("ParseTimeRange(%q) = %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"14:45-14:00", "25:00-26:00", "1203-1204", "2026-2027", "1-2", "14:00"} {
		if got, ok := ParseTimeRange(text); ok {
			t.Errorf("ParseTimeRange(%q) = %v, want a refusal", text, got)
		}
	}
}

func TestParseDate(t *testing.T) {
	for _, text := range []string{"2026-09-07", "2026/9/7", "2026.9.7", "2026年9月7日", "20260907", "２０２６－９－７"} {
		if got, ok := ParseDate(text); !ok || got != (Date{2026, 9, 7}) {
			t.Errorf("ParseDate(%q) = %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"2026-02-30", "2026-2027-1", "01/02/2026", "9-7"} {
		if got, ok := ParseDate(text); ok {
			t.Errorf("ParseDate(%q) = %v, want a refusal", text, got)
		}
	}
}

func TestFindSemester(t *testing.T) {
	for text, want := range map[string]string{
		"某某大学2026-2027学年第一学期课表": "2026-2027-1", "2026-2027-2": "2026-2027-2", "2026年秋季学期": "2026-2027-1",
		"2027春": "2026-2027-2", "2026—2027学年春": "2026-2027-2", "115學年度第1學期": "2026-2027-1", "2026年上学期": "2025-2026-2",
		"2026学年下学期": "2026-2027-2", "26-27学年第2学期": "2026-2027-2", "2026 Fall": "2026-2027-1",
		"2024级1班": "", "2026-01-02": "", "2026年1月": "",
	} {
		s, _, end := FindSemester(Fold(text))
		if (end > 0) != (want != "") || end > 0 && s.String() != want {
			t.Errorf("FindSemester(%q) = %v, want %q", text, s, want)
		}
	}
}

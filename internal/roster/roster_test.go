package roster

import (
	"slices"
	"testing"

	"kebiao/schedule"
)

func file(path, owner, class string) Entry {
	return Entry{File: path, Schedule: &schedule.Schedule{Meta: schedule.Meta{Owner: owner, Class: class}}}
}

func TestANameIsTakenFromTheFile(t *testing.T) {
	for path, want := range map[string]string{
		"林岚.pdf": "林岚", "林岚的课表.xlsx": "林岚", "林岚(2026-2027-1)课表.pdf": "林岚", `C:\课表\2026010203_林岚_课程表 - 副本 (2).xls`: "林岚",
		"宣传部-林岚.png": "林岚", "2026010203林岚.pdf": "林岚", "Data-林岚.json": "林岚", "林岚.cses.yaml": "林岚", "林岚2026年秋季学期课表.docx": "林岚",
		"全班.zip/Lin_Lan timetable.pdf": "Lin Lan", "高一1班课表.xlsx": "高一1班", "林岚/课表.pdf": "林岚", "2026010203.pdf": "2026010203", "课表.pdf": "课表",
		"新课表.pdf": "新课表", "林岚的新课表.pdf": "林岚", "林新课表.pdf": "林新",
	} {
		if got := Names([]Entry{{File: path}})[0]; got != want {
			t.Errorf("%s is named %q, want %q", path, got, want)
		}
	}
}

func TestNames(t *testing.T) {
	for _, c := range []struct {
		about   string
		entries []Entry
		want    []string
	}{
		{"the printed owner outranks the file", []Entry{file("季祺.pdf", "林岚", "")}, []string{"林岚"}},
		{"a label outranks both", []Entry{{File: "总课表.xlsx", Label: "高一1班"}}, []string{"高一1班"}},
		{"a shared class names nobody", []Entry{file("a/lin.pdf", "", "计科1班"), file("a/ji.pdf", "", "计科1班")}, []string{"lin", "ji"}},
		{"a class of its own does, unless the file names a person", []Entry{file("x.pdf", "", "计科1班"), file("季祺.pdf", "", "计科2班")}, []string{"计科1班", "季祺"}},
		{"a shared folder names nobody", []Entry{file("全班/260101.pdf", "", ""), file("全班/260102.pdf", "", "")}, []string{"260101", "260102"}},
		{"namesakes by class", []Entry{file("1.pdf", "林岚", "1班"), file("2.pdf", "林岚", "2班")}, []string{"林岚（1班）", "林岚（2班）"}},
		{"namesakes by folder", []Entry{file("甲/林岚.pdf", "", ""), file("乙/林岚.pdf", "", "")}, []string{"林岚（甲）", "林岚（乙）"}},
		{"namesakes by file", []Entry{file("林岚.pdf", "", ""), file("林岚(1).pdf", "", "")}, []string{"林岚（林岚.pdf）", "林岚（林岚(1).pdf）"}},
		{"namesakes by number", []Entry{file("a.pdf", "林\n岚", ""), file("a.pdf", "林岚", "")}, []string{"林 岚（1）", "林岚（2）"}},
	} {
		if got := Names(c.entries); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.about, got, c.want)
		}
	}
}

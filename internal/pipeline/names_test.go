package pipeline

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kebiao/schedule"
)

// sourceOf is what Read makes of a file that holds the schedules.
func sourceOf(path string, schedules ...*schedule.Schedule) *Source {
	extension := filepath.Ext(path)
	source := &Source{Path: path, Stem: stemOf(strings.TrimSuffix(filepath.Base(path), extension), false), extension: extension, checksum: path}
	for i, label := range labels(schedules) {
		source.Timetables = append(source.Timetables, newTimetable(label, schedules[i]))
	}
	return source
}

func ofClass(grade, class string) *schedule.Schedule {
	return &schedule.Schedule{Meta: schedule.Meta{Grade: grade, Class: class},
		Meetings: []schedule.Meeting{{Course: schedule.Course{Name: "语文"}, Day: schedule.Monday, Slot: schedule.Slot{Periods: []int{1}}}}}
}

func TestStemsAreLegalOnWindows(t *testing.T) {
	for name, want := range map[string]string{
		`a<b>:"c/d\e|f?g*`: "a_b___c_d_e_f_g_", "课表 .": "课表", "..": "课程表", "": "课程表", "a\x00\u202eb\nc": "a__b c",
		"con": "_con", "NUL.old": "_NUL.old", "COM1": "_COM1", "COM10": "COM10", "Data-x": "Data-x",
		strings.Repeat("课", 99): strings.Repeat("课", 40),
	} {
		if got := stemOf(name, false); got != want {
			t.Errorf("%q becomes %q, want %q", name, got, want)
		}
	}
	if got := stemOf("Data-课程表", true); got != "课程表" {
		t.Errorf("a data file's outputs are named %q", got)
	}
}

func TestLabelsAreUnique(t *testing.T) {
	onSheet := func(sheet string) *schedule.Schedule {
		s := ofClass("", "3班")
		s.Meetings[0].Source.Sheet = sheet
		return s
	}
	got := labels([]*schedule.Schedule{ofClass("高一", "1班"), ofClass("高二", "1班"), ofClass("高一", "2班"), onSheet("单周"), onSheet("双周"),
		ofClass("", "A/b"), ofClass("", "a:B"), ofClass("", ""), ofClass("", "")})
	if want := []string{"高一1班", "高二1班", "高一2班", "单周-3班", "双周-3班", "A_b-6", "a_B-7", "8", "9"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEqualNamesAreToldApartInAnyOrder(t *testing.T) {
	inputs := []struct{ path, class, want string }{
		{"/a/课表.pdf", "1班", "课表-1班-2"}, {"/z/课表-1班.pdf", "", "课表-1班"}, {"/b/课表.pdf", "2班", "课表-b"},
		{"/c/课表.xls", "2班", "课表-xls"}, {"/c/课表.pdf", "", "课表-c-pdf"},
		{"/x/d/T.pdf", "", "T"}, {"/y/d/t.pdf", "", "t-2"},
	}
	for range 2 * len(inputs) {
		inputs = append(inputs[1:], inputs[0])
		inputs[0], inputs[2] = inputs[2], inputs[0]
		var sources []*Source
		for _, in := range inputs {
			sources = append(sources, sourceOf(in.path, ofClass("", in.class)))
		}
		NameOutputs(sources)
		for i, in := range inputs {
			if sources[i].Stem != in.want {
				t.Fatalf("%s is named %s, want %s", in.path, sources[i].Stem, in.want)
			}
		}
	}
}

func TestKeep(t *testing.T) {
	for owners, want := range map[string]string{
		"高二1班": "高二1班", "11班": "高一11班", "高一（１１）班": "高一11班", "实验": "实验班", "实验班,高一1班": "高一1班 实验班",
		"1班": `"1班" fits several timetables: 高一1班, 高二1班`, "2班": `no timetable is for "2班"; there are: 高一1班, 高二1班, 高一11班, 高一12班, 实验班`,
	} {
		source := sourceOf("/t.xls", ofClass("高一", "1班"), ofClass("高二", "1班"), ofClass("高一", "11班"), ofClass("高一", "12班"), ofClass("", "实验班"))
		err := Keep([]*Source{source}, strings.Split(owners, ","))
		got := strings.Join(namesOf(source.Timetables), " ")
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", owners, got, want)
		}
	}
}

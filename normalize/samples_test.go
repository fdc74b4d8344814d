package normalize_test

import (
	"os"
	"testing"

	"kebiao/ingest"
	"kebiao/normalize"
	"kebiao/schedule"
)

// TestSamples reads the files that the documents offer to try.
func TestSamples(t *testing.T) {
	for name, want := range map[string]struct{ timetables, meetings int }{
		"课程表.pdf": {1, 11}, "总课表.xlsx": {3, 30}, "我的课表.html": {1, 5}, "选课结果.csv": {1, 4}, "班级课表.md": {1, 21}, "群消息.txt": {1, 4},
	} {
		t.Run(name, func(t *testing.T) {
			data, err := os.ReadFile("../testdata/" + name)
			if err != nil {
				t.Fatal(err)
			}
			doc, err := ingest.Read(data, ingest.Options{Name: name})
			if err != nil {
				t.Fatal(err)
			}
			read, err := normalize.Timetables(doc, normalize.Options{})
			if err != nil || len(read) != want.timetables {
				t.Fatalf("got %d timetables and error %v, want %d", len(read), err, want.timetables)
			}
			for _, s := range read {
				if len(s.Meetings) != want.meetings {
					t.Errorf("got %d meetings, want %d", len(s.Meetings), want.meetings)
				}
				for _, r := range s.Review {
					if r.Kind == schedule.Doubt {
						t.Errorf("doubt: %s", r.Message)
					}
				}
			}
		})
	}
}

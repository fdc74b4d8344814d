package export_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"kebiao/export"
	"kebiao/internal/scheduletest"
	"kebiao/internal/testenv"
	"kebiao/schedule"
)

func TestGolden(t *testing.T) {
	for _, name := range []string{"student.md", "student.ics", "student.report.md", "teacher.md", "teacher.report.md"} {
		source, format, _ := strings.Cut(name, ".")
		got, path := render(t, sample(t, source), format, options()), filepath.Join("testdata", name)
		if *update {
			t.Errorf("rewrote %s (error: %v)", path, os.WriteFile(path, []byte(got), 0o644))
		} else if want, err := os.ReadFile(path); err != nil || got != string(want) {
			t.Errorf("%s differs (%v); run with -update and read the diff. Got:\n%s", path, err, got)
		}
	}
}

func TestFormats(t *testing.T) {
	for name, want := range map[string]string{"md": "课程表.md", "ics": "课程表.ics", "json": "Data-课程表.json"} {
		if f, ok := export.Lookup(name); !ok || f.FileName("课程表") != want {
			t.Errorf("%s: got %s, want %s", name, f.FileName("课程表"), want)
		}
	}
	if f, ok := export.Lookup("doc"); ok || f.Write(io.Discard, &schedule.Schedule{}, options()) == nil {
		t.Error("an unknown format was accepted")
	}
}

func TestWritersAreRepeatableAndChangeNothing(t *testing.T) {
	for seed := range uint64(30) {
		s := scheduletest.Random(t, seed)
		for _, name := range []string{"md", "ics", "json", "report.md"} {
			if render(t, s, name, options()) != render(t, scheduletest.Random(t, seed), name, options()) {
				t.Errorf("seed %d: %s differs between runs", seed, name)
			}
		}
		if !reflect.DeepEqual(s, scheduletest.Random(t, seed)) {
			t.Errorf("seed %d: the schedule was changed", seed)
		}
	}
}

func TestEmptySchedule(t *testing.T) {
	s := parse(t, `"courses":[]`)
	expect(t, render(t, s, "md", options()), "# 课程表", "0 门", "!|", "!NaN")
	expect(t, render(t, s, "ics", options()), "END:VTIMEZONE\r\nEND:VCALENDAR")
	expect(t, render(t, s, "report.md", options()), "没有需要确认的内容", "!处理概况")
}

func TestWriteErrorsAreReturned(t *testing.T) {
	s := scheduletest.Random(t, 1)
	reader, closed := io.Pipe()
	reader.Close()
	for _, f := range export.Formats() {
		t.Run(f.Name, func(t *testing.T) {
			if err := f.Write(closed, s, options()); errors.Is(err, export.ErrNoFont) {
				testenv.Missing(t, "a Chinese font")
			} else if !errors.Is(err, io.ErrClosedPipe) {
				t.Errorf("got %v", err)
			}
		})
	}
	if err := export.WriteReport(closed, s, export.ReportOptions{}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("report: got %v", err)
	}
}

package export_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kebiao/export"
	"kebiao/schedule"
)

var update = flag.Bool("update", false, "rewrite the golden files, and fail so that it cannot be left on")

func options() export.Options {
	return export.Options{Now: time.Date(2026, 9, 1, 2, 30, 0, 0, time.UTC), Alarm: export.DefaultAlarm}
}

func flat() export.Options {
	opts := options()
	opts.FlatICS = true
	return opts
}

// parse reads the fields of a "schedule" object. The term starts on 2026-09-07 unless they say otherwise.
func parse(t *testing.T, fields string) *schedule.Schedule {
	t.Helper()
	s, err := schedule.ReadJSON([]byte(`{"schedule":{"term":{"start":"2026-09-07"},` + fields + `}}`))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func sample(t *testing.T, name string) *schedule.Schedule {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name+".json"))
	if err != nil {
		t.Fatal(err)
	}
	s, err := schedule.ReadJSON(data)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// render settles s and writes it in a format, or as "report.md".
func render(t *testing.T, s *schedule.Schedule, name string, opts export.Options) string {
	t.Helper()
	if err := s.Settle(); err != nil {
		t.Fatal(err)
	}
	var b strings.Builder
	var err error
	if name == "report.md" {
		err = export.WriteReport(&b, s, export.ReportOptions{Files: []export.ReportFile{{Name: "课程表.ics"}, {Name: "Data-课程表.json"}}})
	} else {
		format, _ := export.Lookup(name)
		err = format.Write(&b, s, opts)
	}
	if err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// expect checks that text holds each part, and none of those that begin with "!".
func expect(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if unwanted, negated := strings.CutPrefix(part, "!"); strings.Contains(text, unwanted) == negated {
			t.Errorf("expected %q of:\n%s", part, text)
		}
	}
}

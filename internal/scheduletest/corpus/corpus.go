// Package corpus gives tests the real timetables that may lie beside the checkout.
package corpus

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"kebiao/ingest"
	"kebiao/internal/testenv"
	"kebiao/normalize"
	"kebiao/schedule"
)

// A Timetable is the first one in a file of the corpus, settled.
type Timetable struct {
	Name string
	*schedule.Schedule
}

// Timetables reads every file that needs no recognizer. It skips the test if there is no corpus.
func Timetables(t testing.TB) []Timetable {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(testenv.SharedPath(t, "corpus"), "*", "input.*"))
	var timetables []Timetable
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		// How well they are read is scored elsewhere.
		if all, err := Read(filepath.Base(path), data, schedule.NewDate(2026, 9, 7)); err == nil {
			timetables = append(timetables, Timetable{filepath.Base(filepath.Dir(path)), all[0]})
		}
	}
	if 2*len(timetables) <= len(paths) {
		t.Fatalf("only %d of %d files could be read", len(timetables), len(paths))
	}
	return timetables
}

// Read reads and settles a document's timetables. Those that print no start get the given one.
func Read(name string, data []byte, start schedule.Date) ([]*schedule.Schedule, error) {
	doc, err := ingest.Read(data, ingest.Options{Name: name})
	if err != nil {
		return nil, err
	}
	all, err := normalize.Timetables(doc, normalize.Options{File: name, Near: start})
	for _, s := range all {
		s.Term.Start = cmp.Or(s.Term.Start, start)
		err = cmp.Or(err, s.Settle())
	}
	return all, err
}

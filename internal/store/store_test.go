package store

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"kebiao/internal/message"
)

const counters Collection[int] = "counter"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openAt(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func openNew(t *testing.T) *Store {
	return openAt(t, filepath.Join(t.TempDir(), "新 文件夹", "课表 #1 100%.sqlite"))
}

func increment(tx *Tx) (int, error) {
	n, _, err := counters.Get(tx, "n")
	return n + 1, errors.Join(err, counters.Put(tx, "n", n+1))
}

func stored(t *testing.T, s *Store) (values []int) {
	t.Helper()
	if err := s.View(t.Context(), func(tx *Tx) (err error) { values, err = counters.All(tx); return err }); err != nil {
		t.Fatal(err)
	}
	return values
}

func TestWritesLastAcrossOpenings(t *testing.T) {
	s := openNew(t)
	must(Write(t.Context(), s, Request{}, increment))
	s.Close()
	if got := stored(t, openAt(t, s.Path())); !slices.Equal(got, []int{1}) {
		t.Errorf("got %v", got)
	}
	if files := must(os.ReadDir(filepath.Dir(s.Path()))); len(files) != 1 || files[0].Name() != filepath.Base(s.Path()) {
		t.Errorf("the folder holds %v", files)
	}
}

func TestFailedWriteKeepsNothing(t *testing.T) {
	s, broken := openNew(t), errors.New("broken")
	_, err := Write(t.Context(), s, Request{ID: "a"}, func(tx *Tx) (int, error) { return must(increment(tx)), broken })
	if !errors.Is(err, broken) || stored(t, s) != nil {
		t.Fatalf("got %v and %v", err, stored(t, s))
	}
	if retry := must(Write(t.Context(), s, Request{ID: "a"}, increment)); retry.Replayed || retry.Revision != 1 {
		t.Errorf("the retry gave %+v", retry)
	}
}

func TestRequestsHappenOnce(t *testing.T) {
	s := openNew(t)
	request := func(parameters string, dry bool) (Outcome[int], error) {
		return Write(t.Context(), s, Request{ID: "a", Parameters: json.RawMessage(parameters), ExpectedRevision: new(int64(0)), DryRun: dry}, increment)
	}
	for i, c := range []struct {
		parameters string
		want       Outcome[int]
	}{
		{`{"other":0}`, Outcome[int]{Result: 1, DryRun: true}},
		{`{"x":1,"y":2}`, Outcome[int]{Result: 1, Revision: 1}},
		{`{"y":2, "x":1}`, Outcome[int]{Result: 1, Revision: 1, Replayed: true}},
	} {
		if got := must(request(c.parameters, c.want.DryRun)); got != c.want {
			t.Errorf("call %d gave %+v, want %+v", i, got, c.want)
		}
	}
	if _, err := request(`{"x":2}`, false); !errors.Is(err, message.RequestReused.With("")) {
		t.Errorf("other parameters gave %v", err)
	}
	if _, err := Write(t.Context(), s, Request{ExpectedRevision: new(int64(0))}, increment); !errors.Is(err, message.StaleRevision.With(0, 0)) {
		t.Errorf("an old revision gave %v", err)
	}
}

func TestLogHoldsNetChanges(t *testing.T) {
	s := openNew(t)
	for _, change := range []func(*Tx) error{
		func(tx *Tx) error { return errors.Join(counters.Put(tx, "n", 1), counters.Put(tx, "n", 2)) },
		func(tx *Tx) error { return errors.Join(counters.Put(tx, "n", 3), counters.Put(tx, "n", 2)) },
		func(tx *Tx) error { return Collection[int]("other").Put(tx, "n", 1) },
		func(tx *Tx) error { return counters.Delete(tx, "n") },
	} {
		must(0, s.Update(t.Context(), Request{Action: "count"}, change))
	}
	for q, want := range map[*LogQuery]string{
		{Limit: 9}:            "2: 1 count n >2, 3 count n 2>",
		{Limit: 9, Since: 1}:  "1: 3 count n 2>",
		{Limit: 1, Offset: 1}: "2: 3 count n 2>",
	} {
		q.Collections = []string{string(counters)}
		must(0, s.View(t.Context(), func(tx *Tx) error {
			page, total, err := tx.Log(*q)
			var lines []string
			for _, r := range page {
				for _, c := range r.Changes {
					lines = append(lines, fmt.Sprintf("%d %s %s %s>%s", r.Number, r.Action, c.ID, c.Before, c.After))
				}
			}
			if got := fmt.Sprintf("%d: %s", total, strings.Join(lines, ", ")); got != want {
				t.Errorf("%+v gave %q, want %q", *q, got, want)
			}
			return err
		}))
	}
}

func TestWritersAtOnceLoseNoUpdate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	var writers sync.WaitGroup
	for range 4 {
		writers.Go(func() {
			s := openAt(t, path)
			for range 10 {
				if _, err := Write(t.Context(), s, Request{}, increment); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	if got := stored(t, openAt(t, path)); !slices.Equal(got, []int{40}) {
		t.Errorf("got %v", got)
	}
}

func folderContent(folder string) (content []byte) {
	for _, entry := range must(os.ReadDir(folder)) {
		content = append(append(content, entry.Name()...), must(os.ReadFile(filepath.Join(folder, entry.Name())))...)
	}
	return content
}

func TestOthersFilesAreRefusedUntouched(t *testing.T) {
	for name, c := range map[string]struct {
		make func(path string)
		want error
	}{
		"text": {func(path string) { must(0, os.WriteFile(path, []byte("日记"), 0o600)) }, message.StoreForeign.With()},
		"another program's, with a log still to apply": {func(path string) {
			live := t.TempDir()
			db := must(sql.Open("sqlite", filepath.Join(live, "db")))
			defer db.Close()
			must(db.Exec("PRAGMA journal_mode = wal; CREATE TABLE diary (line)"))
			must(0, os.CopyFS(filepath.Dir(path), os.DirFS(live)))
		}, message.StoreForeign.With()},
		"newer": {func(path string) {
			must(open(t.Context(), path, append(migrations(), "CREATE TABLE future (x)"))).Close()
		}, message.StoreNewer.With(0, 0)},
	} {
		path := filepath.Join(t.TempDir(), "db")
		c.make(path)
		before := folderContent(filepath.Dir(path))
		if _, err := Open(t.Context(), path); !errors.Is(err, c.want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v", name, err)
		}
		if !bytes.Equal(before, folderContent(filepath.Dir(path))) {
			t.Errorf("%s: the folder changed", name)
		}
	}
}

func TestUpgradeKeepsABackupAndStopsOlderPrograms(t *testing.T) {
	older := openNew(t)
	must(Write(t.Context(), older, Request{}, increment))
	if _, err := open(t.Context(), older.Path(), append(migrations(), "DELETE FROM records", "nonsense")); err == nil || stored(t, older) == nil {
		t.Fatalf("a failed upgrade gave %v and left %v", err, stored(t, older))
	}
	newer := must(open(t.Context(), older.Path(), append(migrations(), "UPDATE records SET body = '7'")))
	defer newer.Close()
	backup := openAt(t, fmt.Sprintf("%s.v%d.bak", older.Path(), older.version))
	if got := slices.Concat(stored(t, backup), stored(t, newer)); !slices.Equal(got, []int{1, 7}) {
		t.Errorf("the backup and the upgraded file hold %v", got)
	}
	if _, err := Write(t.Context(), older, Request{}, increment); !errors.Is(err, message.StoreNewer.With(0, 0)) {
		t.Errorf("the older program got %v", err)
	}
}

func TestMigrationsAreNumberedInOrder(t *testing.T) {
	for i, name := range must(fs.Glob(migrationFiles, "migrations/*")) {
		if !strings.HasPrefix(name, fmt.Sprintf("migrations/%03d_", i+1)) {
			t.Errorf("%s is step %d", name, i+1)
		}
	}
}

package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"kebiao/internal/message"
)

const ledgerEntries Collection[int] = "ledger.entry"

func night(day int) time.Time { return time.Date(2026, 9, day, 22, 0, 0, 0, time.UTC) }

func addEntry(t *testing.T, s *Store, id string) {
	t.Helper()
	must(0, s.Update(t.Context(), Request{}, func(tx *Tx) error { return ledgerEntries.Put(tx, id, 1) }))
}

func checkEntriesAreGuarded(t *testing.T, s *Store) {
	t.Helper()
	for _, statement := range []string{
		"UPDATE records SET body = '2' WHERE collection = 'ledger.entry'",
		"UPDATE records SET collection = 'other' WHERE collection = 'ledger.entry'",
		"UPDATE OR REPLACE records SET position = (SELECT min(position) FROM records WHERE collection = 'ledger.entry') WHERE id = 'n'",
		"DELETE FROM records",
		"REPLACE INTO records (collection, id, body) VALUES ('ledger.entry', 'first', '2')",
		"REPLACE INTO records SELECT position, 'other', id, body FROM records WHERE collection = 'ledger.entry'",
	} {
		if _, err := s.db.Exec(statement); err == nil || !strings.Contains(err.Error(), "a ledger entry cannot be") {
			t.Errorf("%s gave %v", statement, err)
		}
	}
}

func TestTheDatabaseGuardsLedgerEntries(t *testing.T) {
	s := openNew(t)
	addEntry(t, s, "first")
	must(Write(t.Context(), s, Request{}, increment))
	checkEntriesAreGuarded(t, s)
}

func TestSevenBackupsAreKept(t *testing.T) {
	s := openNew(t)
	own := filepath.Join(backupFolder(s.Path()), filepath.Base(s.Path())+".mine.bak")
	must(0, s.Backup(t.Context(), own))
	for day := 1; day <= 9; day++ {
		must(Write(t.Context(), s, Request{}, increment))
		must(s.Rotate(t.Context(), night(day)))
	}
	// Nights with nothing new push out no history.
	for day := 9; day <= 20; day++ {
		must(s.Rotate(t.Context(), night(day)))
	}
	var held []int
	for _, snapshot := range must(Snapshots(s.Path())) {
		held = append(held, stored(t, openAt(t, snapshot.Path))...)
	}
	if !slices.Equal(held, []int{9, 8, 7, 6, 5, 4, 3}) {
		t.Errorf("the backups hold %v", held)
	}
	must(os.Stat(own))
}

func TestRestoringUnderAnOpenStore(t *testing.T) {
	s := openNew(t)
	addEntry(t, s, "first")
	must(Write(t.Context(), s, Request{ID: "kept"}, increment))
	backup := must(s.Rotate(t.Context(), night(1)))
	addEntry(t, s, "second")
	must(Write(t.Context(), s, Request{ID: "undone"}, increment))

	restored := must(Restore(t.Context(), s.Path(), backup.Path, night(2)))
	if got := stored(t, s); !slices.Equal(got, []int{1}) || restored.Revision != 5 {
		t.Errorf("got %v at revision %d", got, restored.Revision)
	}
	checkEntriesAreGuarded(t, s)
	must(0, s.View(t.Context(), func(tx *Tx) error {
		page, total, err := tx.Log(LogQuery{Collections: []string{string(counters), string(ledgerEntries)}, Limit: 9})
		var changes []string
		for _, c := range page[len(page)-1].Changes {
			changes = append(changes, fmt.Sprintf("%s %s>%s", c.ID, c.Before, c.After))
		}
		if slices.Sort(changes); total != 5 || !slices.Equal(changes, []string{"n 2>1", "second 1>"}) {
			t.Errorf("the log has %d revisions, the last with %q", total, changes)
		}
		return err
	}))
	if _, err := Write(t.Context(), s, Request{ExpectedRevision: &backup.Revision}, increment); !errors.Is(err, message.StaleRevision.With(0, 0)) {
		t.Errorf("the backup's revision gave %v", err)
	}
	if kept, undone := must(Write(t.Context(), s, Request{ID: "kept"}, increment)), must(Write(t.Context(), s, Request{ID: "undone"}, increment)); !kept.Replayed || undone.Replayed {
		t.Errorf("the retries gave %+v and %+v", kept, undone)
	}

	must(Restore(t.Context(), s.Path(), restored.Replaced, night(2)))
	must(0, s.View(t.Context(), func(tx *Tx) error {
		if got := must(ledgerEntries.All(tx)); len(got) != 2 {
			t.Errorf("undoing it left the entries %v", got)
		}
		return nil
	}))
}

func TestRestoringForgetsNoDelivery(t *testing.T) {
	s, backup := soundStore(t)
	must(s.db.Exec("INSERT INTO deliveries (id, channel, kind, title, due, state, attempts, at, next_try, error) VALUES ('a', '', '', '', 0, '', 0, 0, 0, '')"))
	must(Restore(t.Context(), s.Path(), backup.Path, night(2)))
	var id string
	if err := s.db.QueryRow("SELECT id FROM deliveries").Scan(&id); err != nil {
		t.Error(err)
	}
}

func TestWritesDuringRestoringShareNoRevision(t *testing.T) {
	s := openNew(t)
	must(Write(t.Context(), s, Request{}, increment))
	backup := filepath.Join(t.TempDir(), "backup")
	must(0, s.Backup(t.Context(), backup))
	var written, restored []int64
	var writer sync.WaitGroup
	writer.Go(func() {
		for range 20 {
			written = append(written, must(Write(t.Context(), s, Request{}, increment)).Revision)
		}
	})
	for range 3 {
		restored = append(restored, must(Restore(t.Context(), s.Path(), backup, night(1))).Revision)
	}
	writer.Wait()
	if all := slices.Compact(slices.Sorted(slices.Values(append(written, restored...)))); len(all) != 23 || all[22] != 24 {
		t.Errorf("the revisions are %v", all)
	}
}

func TestTheOldestBackupCanBeRestored(t *testing.T) {
	s := openNew(t)
	for day := 1; day <= keptBackups; day++ {
		must(Write(t.Context(), s, Request{}, increment))
		must(s.Rotate(t.Context(), night(day)))
	}
	must(Restore(t.Context(), s.Path(), must(Snapshots(s.Path()))[keptBackups-1].Path, night(8)))
	if got, kept := stored(t, s), must(Snapshots(s.Path())); !slices.Equal(got, []int{1}) || len(kept) != keptBackups {
		t.Errorf("got %v and %d backups", got, len(kept))
	}
}

func TestAnOlderBackupIsUpgradedInACopy(t *testing.T) {
	older := must(open(t.Context(), filepath.Join(t.TempDir(), "older"), migrations()[:1]))
	must(Write(t.Context(), older, Request{}, increment))
	addEntry(t, older, "first")
	older.Close()
	before, s := folderContent(filepath.Dir(older.Path())), openNew(t)
	must(Restore(t.Context(), s.Path(), older.Path(), night(1)))
	if got := stored(t, s); !slices.Equal(got, []int{1}) || !bytes.Equal(before, folderContent(filepath.Dir(older.Path()))) {
		t.Errorf("got %v, or the backup changed", got)
	}
	checkEntriesAreGuarded(t, s)
}

// damages are what becomes of files, given a sound one.
func damages() map[string]func([]byte) []byte {
	const page = 4096
	return map[string]func([]byte) []byte{
		"emptied":   func([]byte) []byte { return nil },
		"cut short": func(data []byte) []byte { return data[:len(data)/2] },
		"no header": func(data []byte) []byte { return append(make([]byte, page), data[page:]...) },
		"lost page": func(data []byte) []byte { return slices.Concat(data[:page], make([]byte, page), data[2*page:]) },
		"garbled":   func(data []byte) []byte { return bytes.ReplaceAll(data, []byte(`"sound"`), []byte(`"sound{`)) },
	}
}

func soundStore(t *testing.T) (s *Store, backup Snapshot) {
	s = openNew(t)
	must(Write(t.Context(), s, Request{}, increment))
	must(0, s.Update(t.Context(), Request{}, func(tx *Tx) error { return Collection[string]("word").Put(tx, "w", "sound") }))
	return s, must(s.Rotate(t.Context(), night(1)))
}

func TestABadBackupChangesNothing(t *testing.T) {
	s, backup := soundStore(t)
	must(Write(t.Context(), s, Request{}, increment))
	folder := t.TempDir()
	paths := []string{filepath.Join(folder, "missing"), filepath.Join(folder, "newer"), folder, s.Path()}
	must(open(t.Context(), paths[1], append(migrations(), "CREATE TABLE future (x)"))).Close()
	for name, damage := range damages() {
		paths = append(paths, filepath.Join(folder, name))
		must(0, os.WriteFile(filepath.Join(folder, name), damage(must(os.ReadFile(backup.Path))), 0o600))
	}
	for _, path := range paths {
		if _, err := Restore(t.Context(), s.Path(), path, night(2)); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s gave %v", path, err)
		}
	}
	if got, kept := stored(t, s), must(Snapshots(s.Path())); !slices.Equal(got, []int{2}) || len(kept) != 1 {
		t.Errorf("got %v and %d backups", got, len(kept))
	}
}

func TestRestoringOverADamagedDatabase(t *testing.T) {
	for name, damage := range damages() {
		s, backup := soundStore(t)
		last := must(Write(t.Context(), s, Request{}, increment)).Revision
		must(0, s.Close())
		damaged := damage(must(os.ReadFile(s.Path())))
		must(0, os.WriteFile(s.Path(), damaged, 0o600))
		restored, err := Restore(t.Context(), s.Path(), backup.Path, night(2))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := stored(t, openAt(t, s.Path())); !slices.Equal(got, []int{1}) || restored.Revision <= last {
			t.Errorf("%s: got %v at revision %d", name, got, restored.Revision)
		}
		if aside, _ := os.ReadFile(restored.Replaced); !bytes.Equal(aside, damaged) {
			t.Errorf("%s: the damaged file was not kept", name)
		}
	}
}

func TestRestoringLeavesAnotherProgramsFile(t *testing.T) {
	_, backup := soundStore(t)
	diary := filepath.Join(t.TempDir(), "diary")
	must(0, os.WriteFile(diary, []byte("日记"), 0o600))
	if _, err := Restore(t.Context(), diary, backup.Path, night(2)); !errors.Is(err, message.StoreForeign.With()) || string(must(os.ReadFile(diary))) != "日记" {
		t.Errorf("got %v", err)
	}
}

func TestADamagedDatabaseIsNotBackedUp(t *testing.T) {
	s, _ := soundStore(t)
	must(s.db.Exec("UPDATE records SET body = '{'"))
	if _, err := s.Rotate(t.Context(), night(2)); !isDamage(err) || len(must(Snapshots(s.Path()))) != 1 {
		t.Errorf("got %v", err)
	}
}

package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"
)

// keptBackups is how many backups [Store.Rotate] keeps.
const keptBackups = 7

// A Snapshot is a backup in the folder beside the database.
type Snapshot struct {
	Path     string    `json:"path"`
	Made     time.Time `json:"made"`
	Revision int64     `json:"revision"`
}

func backupFolder(database string) string { return filepath.Join(filepath.Dir(database), "backups") }

// Snapshots lists a database's backups, the newest first. The database need not be readable.
func Snapshots(database string) ([]Snapshot, error) {
	files, err := os.ReadDir(backupFolder(database))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	// Other databases and the user's own copies may share the folder.
	own := regexp.MustCompile(`^` + regexp.QuoteMeta(filepath.Base(database)) + `\.\d{4}-\d\d-\d\d\.r(\d{1,18})\.bak$`)
	all := []Snapshot{}
	for _, file := range files {
		name := own.FindStringSubmatch(file.Name())
		if info, err := file.Info(); err == nil && name != nil {
			revision, _ := strconv.ParseInt(name[1], 10, 64)
			all = append(all, Snapshot{filepath.Join(backupFolder(database), file.Name()), info.ModTime(), revision})
		}
	}
	slices.SortFunc(all, func(a, b Snapshot) int {
		return cmp.Or(b.Made.Compare(a.Made), cmp.Compare(b.Revision, a.Revision), cmp.Compare(b.Path, a.Path))
	})
	return all, nil
}

// Rotate makes a backup, named by the day and the revision, and keeps [keptBackups] in all.
func (s *Store) Rotate(ctx context.Context, now time.Time) (made Snapshot, err error) {
	// The write only holds the revision still.
	err = s.Update(ctx, Request{DryRun: true}, func(tx *Tx) error {
		made, err = s.snapshot(tx, now)
		return err
	})
	if err != nil {
		return made, err
	}
	return made, prune(s.path, made)
}

// snapshot refuses a damaged database, whose copies would in time push out the sound ones.
func (s *Store) snapshot(tx *Tx, now time.Time) (Snapshot, error) {
	if err := tx.checkSound(); err != nil {
		return Snapshot{}, err
	}
	name := fmt.Sprintf("%s.%s.r%d.bak", filepath.Base(s.path), now.Format(time.DateOnly), tx.base)
	made := Snapshot{filepath.Join(backupFolder(s.path), name), time.Now(), tx.base}
	return made, s.Backup(tx.ctx, made.Path)
}

// prune first removes the backups whose revision a newer one has too, and then the oldest.
// It spares the one just made, which a clock that was set back would take for the oldest.
func prune(database string, made Snapshot) error {
	all, err := Snapshots(database)
	var distinct, repeats []Snapshot
	seen := map[int64]bool{made.Revision: true}
	for _, s := range all {
		if !seen[s.Revision] {
			distinct, seen[s.Revision] = append(distinct, s), true
		} else if s.Path != made.Path {
			repeats = append(repeats, s)
		}
	}
	others := slices.Concat(distinct, repeats)
	for _, old := range others[min(len(others), keptBackups-1):] {
		if failure := os.Remove(old.Path); !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, failure)
		}
	}
	return err
}

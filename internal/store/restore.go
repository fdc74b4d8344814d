package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"kebiao/internal/message"
)

// Restored is what [Restore] did.
type Restored struct {
	Revision int64 `json:"revision"`
	// Replaced is the file that holds the database as it was, if there was anything in it.
	Replaced string `json:"replaced,omitempty"`
}

// lostRevisions is skipped where the database's last revision is unknown, since it was deleted or damaged.
const lostRevisions = 1_000_000

// Restore gives a database the contents of a backup, which it checks first and
// leaves unchanged. It is one more write, with a new revision, so programs that
// have the database open carry on. One that is too damaged for that is set aside.
func Restore(ctx context.Context, database, backup string, now time.Time) (Restored, error) {
	folder, err := os.MkdirTemp("", "kebiao-restore-")
	if err != nil {
		return Restored{}, err
	}
	defer os.RemoveAll(folder)
	source := filepath.Join(folder, "backup")
	highest, err := prepare(ctx, backup, source)
	if err != nil {
		return Restored{}, &Error{backup, err}
	}
	others, err := Snapshots(database)
	if err != nil {
		return Restored{}, err
	}
	for _, other := range others {
		highest = max(highest, other.Revision)
	}
	restored, err := restoreInto(ctx, database, source, highest, now)
	// A file that is not kebiao's now was so once if it has backups.
	if isDamage(err) || errors.Is(err, message.StoreForeign.With()) && len(others) > 0 {
		aside, failure := setAside(database, now)
		if failure != nil {
			return Restored{}, &Error{database, failure}
		}
		restored, err = restoreInto(ctx, database, source, highest, now)
		restored.Replaced = aside
	}
	return restored, err
}

// prepare copies a backup, brings the copy up to date, checks it, and returns its revision.
func prepare(ctx context.Context, backup, copied string) (revision int64, err error) {
	if err := copyUnused(backup, copied); err != nil {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err
		}
		return 0, err
	}
	s, err := Open(ctx, copied)
	if err == nil {
		defer s.Close()
		err = s.View(ctx, func(tx *Tx) error {
			revision = tx.base
			return tx.checkSound()
		})
	}
	if errors.Is(err, message.StoreForeign.With()) {
		return 0, message.BackupForeign.With()
	} else if ofCopy, ok := errors.AsType[*Error](err); ok {
		return 0, ofCopy.Err
	}
	return revision, err
}

func copyUnused(from, to string) error {
	absolute, err := filepath.Abs(from)
	if err != nil {
		return err
	}
	claims.Lock()
	defer claims.Unlock()
	if claims.count[absolute] > 0 {
		return message.BackupInUse.With()
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	size, err := io.Copy(target, source)
	if err = errors.Join(err, target.Close()); err == nil && size == 0 {
		// Opening would make an empty database of it.
		return message.BackupForeign.With()
	}
	return err
}

// checkSound reads every page and every record.
func (tx *Tx) checkSound() error {
	var verdict string
	err := tx.each(func(rows *sql.Rows) error { return rows.Scan(&verdict) }, "PRAGMA main.integrity_check(1)")
	if err == nil && verdict == "ok" {
		err = tx.each(func(rows *sql.Rows) error { return rows.Scan(&verdict) },
			"SELECT collection || ' ' || id FROM main.records WHERE NOT json_valid(body) LIMIT 1")
	}
	if err == nil && verdict != "ok" {
		return tx.store.failure(message.StoreDamaged.With(verdict))
	}
	return err
}

func isDamage(err error) bool {
	const primary = 0xff
	cause, ok := errors.AsType[*sqlite.Error](err)
	return ok && (cause.Code()&primary == sqlite3.SQLITE_CORRUPT || cause.Code()&primary == sqlite3.SQLITE_NOTADB) ||
		errors.Is(err, message.StoreDamaged.With(""))
}

// setAside renames a database with its journal, which would otherwise be played into the next one.
func setAside(database string, now time.Time) (string, error) {
	aside, err := os.CreateTemp(filepath.Dir(database), filepath.Base(database)+".damaged-"+now.Format(time.DateOnly)+"-*")
	if err != nil {
		return "", err
	}
	if err := errors.Join(aside.Close(), os.Rename(database, aside.Name())); err != nil {
		return "", errors.Join(err, os.Remove(aside.Name()))
	}
	if err := os.Rename(database+"-journal", aside.Name()+"-journal"); !errors.Is(err, fs.ErrNotExist) {
		return aside.Name(), err
	}
	return aside.Name(), nil
}

// restoreInto is told the highest revision that any backup has.
func restoreInto(ctx context.Context, database, source string, highest int64, now time.Time) (Restored, error) {
	s, err := Open(ctx, database)
	if err != nil {
		return Restored{}, err
	}
	// Closing also detaches the source.
	defer s.Close()
	tx, err := s.begin(ctx, false)
	if err != nil {
		return Restored{}, err
	}
	defer tx.abandon()
	var previous Snapshot
	if tx.base > 0 {
		if previous, err = s.snapshot(tx, now); err != nil {
			return Restored{}, err
		}
	}
	revision := tx.base + 1
	if tx.base < highest {
		revision = highest + lostRevisions
	}
	if err := tx.takeOver(source, revision, now); err != nil {
		return Restored{}, err
	}
	if err := tx.sql.Commit(); err != nil {
		return Restored{}, s.failure(err)
	}
	if previous.Path != "" {
		// The restoring is done, and the next backup will prune again.
		_ = prune(s.path, previous)
	}
	return Restored{revision, previous.Path}, nil
}

// takeOver replaces each table's rows by the source's, and logs how the records changed.
func (tx *Tx) takeOver(source string, revision int64, now time.Time) error {
	if err := tx.exec("ATTACH ? AS source", source); err != nil {
		return err
	}
	var before, rows, after []string
	err := tx.each(func(row *sql.Rows) error {
		var kind, name, definition string
		if err := row.Scan(&kind, &name, &definition); err != nil {
			return err
		}
		quoted := `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
		copyRows := fmt.Sprintf("INSERT OR IGNORE INTO main.%s SELECT * FROM source.%[1]s", quoted)
		switch {
		case kind == "trigger":
			// The ledger's triggers forbid just this, and are back before anyone can see them gone.
			before, after = append(before, "DROP TRIGGER main."+quoted), append(after, definition)
		case name == "revisions" || name == "changes":
			// The log is what happened to this database. One that has none takes the backup's.
			if tx.base == 0 {
				rows = append(rows, copyRows)
			}
		case name == "deliveries":
			// A reminder that was sent stays sent.
			rows = append(rows, copyRows)
		default:
			rows = append(rows, "DELETE FROM main."+quoted, copyRows)
		}
		return nil
	}, "SELECT type, name, sql FROM main.sqlite_schema WHERE type IN ('table', 'trigger') AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\' ORDER BY rowid")
	if err != nil {
		return err
	}
	if err := tx.logRestoring(revision, now); err != nil {
		return err
	}
	for _, statements := range [][]string{{"PRAGMA defer_foreign_keys = on"}, before, rows, after} {
		for _, statement := range statements {
			if err := tx.exec(statement); err != nil {
				return err
			}
		}
	}
	return nil
}

func (tx *Tx) logRestoring(revision int64, now time.Time) error {
	err := tx.exec("INSERT INTO main.revisions VALUES (?, ?, 'restore', '')", revision, now.Format(time.RFC3339))
	if err != nil || tx.base == 0 {
		return err
	}
	return tx.exec(`INSERT INTO main.changes SELECT ?, collection, id, was.body, becomes.body
		FROM main.records was FULL JOIN source.records becomes USING (collection, id) WHERE was.body IS NOT becomes.body`, revision)
}

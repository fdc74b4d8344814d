// Package store is the SQLite file that holds what the user keeps. It knows
// nothing of timetables: other packages declare a [Collection] of their own
// type, read it in [Store.View] and change it in [Write].
package store

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // The driver.

	"kebiao/internal/message"
)

// A Store is an open database. Any number of goroutines and processes may use one file at once.
type Store struct {
	db   *sql.DB
	path string
	// version is the format that this program writes.
	version int
	// writing queues this process's writers, which SQLite would make sleep and retry.
	writing chan struct{}
}

// An Error is a failure of the database file itself.
type Error struct {
	Path string
	Err  error
}

func (e *Error) Error() string { return e.In(message.English) }
func (e *Error) Unwrap() error { return e.Err }

// In names the file and the cause.
func (e *Error) In(l message.Language) string { return message.StoreFailed.With(e.Path, e.Err).In(l) }

// Open opens a database, creating it or bringing it up to date if need be.
// One that another program or a newer kebiao made is refused untouched.
func Open(ctx context.Context, path string) (*Store, error) { return open(ctx, path, migrations()) }

func open(ctx context.Context, path string, steps []string) (*Store, error) {
	absolute, err := filepath.Abs(path)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(absolute), 0o700)
	}
	if err == nil {
		err = claim(absolute, len(steps))
	}
	if err != nil {
		return nil, &Error{path, err}
	}
	s := &Store{path: absolute, version: len(steps), writing: make(chan struct{}, 1)}
	if s.db, err = sql.Open("sqlite", dataSource(absolute)); err != nil {
		release(absolute)
		return nil, s.failure(err)
	}
	if err := s.migrate(ctx, steps); err != nil {
		return nil, errors.Join(s.failure(err), s.Close())
	}
	return s, nil
}

// dataSource keeps the rollback journal, so that the database at rest is one
// file that is safe to copy, also in a synchronised or a network folder.
func dataSource(path string) string {
	path = filepath.ToSlash(path)
	if !strings.HasPrefix(path, "/") {
		path = "/" + path
	}
	options := url.Values{"_txlock": {"immediate"}, "_pragma": {"busy_timeout(30000)", "synchronous(extra)", "foreign_keys(on)"}}
	return (&url.URL{Scheme: "file", Path: path, RawQuery: options.Encode()}).String()
}

// Path returns the file.
func (s *Store) Path() string { return s.path }

// Close ends the use of the file.
func (s *Store) Close() error {
	defer release(s.path)
	return s.db.Close()
}

func (s *Store) failure(err error) error {
	if err == nil {
		return nil
	}
	return &Error{s.path, err}
}

// View calls read on one consistent state of the database.
func (s *Store) View(ctx context.Context, read func(*Tx) error) error {
	tx, err := s.begin(ctx, true)
	if err != nil {
		return err
	}
	defer tx.abandon()
	return read(tx)
}

// Backup writes a copy of the database to path, replacing any file there.
func (s *Store) Backup(ctx context.Context, path string) error {
	if err := s.copyTo(ctx, path); err != nil {
		return &Error{path, err}
	}
	return nil
}

func (s *Store) copyTo(ctx context.Context, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".kebiao-backup-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = s.db.ExecContext(ctx, "VACUUM INTO ?", draft.Name())
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
)

// Each file takes the database from one format to the next. A file that has
// been released is never changed.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

func migrations() []string {
	// Embedded files cannot fail to be read.
	names, _ := fs.Glob(migrationFiles, "migrations/*.sql")
	steps := make([]string, len(names))
	for i, name := range names {
		step, _ := migrationFiles.ReadFile(name)
		steps[i] = string(step)
	}
	return steps
}

type rowQuerier interface {
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// formatOf returns the database's format, and an error if that is too new.
func (s *Store) formatOf(ctx context.Context, db rowQuerier) (version int, err error) {
	if err := db.QueryRowContext(ctx, "PRAGMA user_version").Scan(&version); err != nil {
		return 0, err
	}
	return version, checkVersion(version, s.version)
}

// migrate applies the missing steps in one transaction, after copying the file as it was.
func (s *Store) migrate(ctx context.Context, steps []string) error {
	if version, err := s.formatOf(ctx, s.db); err != nil || version == len(steps) {
		return err
	}
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	// Another process may have been first.
	version, err := s.formatOf(ctx, tx)
	if err != nil || version == len(steps) {
		return err
	}
	if version > 0 {
		if err := s.copyTo(ctx, fmt.Sprintf("%s.v%d.bak", s.path, version)); err != nil {
			return fmt.Errorf("backup before upgrading: %w", err)
		}
	}
	for i := version; i < len(steps); i++ {
		if _, err := tx.ExecContext(ctx, steps[i]); err != nil {
			return fmt.Errorf("upgrade to format %d: %w", i+1, err)
		}
	}
	if _, err := tx.ExecContext(ctx, fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(steps))); err != nil {
		return err
	}
	return tx.Commit()
}

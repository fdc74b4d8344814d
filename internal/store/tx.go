package store

import (
	"context"
	"database/sql"
)

// A Tx is one transaction. It is valid only during the call that was given it.
type Tx struct {
	ctx   context.Context
	store *Store
	sql   *sql.Tx
	// base is the revision that the transaction found.
	base int64
	// changes holds one entry for each record written, and changed finds it.
	changes []Change
	changed map[recordKey]int
	// discarded is set where nothing will be kept.
	readOnly, discarded bool
}

type recordKey struct{ collection, id string }

func (s *Store) begin(ctx context.Context, readOnly bool) (*Tx, error) {
	inner, err := s.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: readOnly})
	if err != nil {
		return nil, s.failure(err)
	}
	tx := &Tx{ctx: ctx, store: s, sql: inner, readOnly: readOnly, changed: map[recordKey]int{}}
	// A newer kebiao may upgrade the file under a server that is still running.
	if _, err = s.formatOf(ctx, inner); err == nil {
		err = inner.QueryRowContext(ctx, "SELECT coalesce(max(revision), 0) FROM revisions").Scan(&tx.base)
	}
	if err != nil {
		tx.abandon()
		return nil, s.failure(err)
	}
	return tx, nil
}

// abandon does nothing after a commit.
func (tx *Tx) abandon() { _ = tx.sql.Rollback() }

// SQL is for a package with tables of its own, whose changes have no revision and are not audited.
func (tx *Tx) SQL() *sql.Tx { return tx.sql }

// Discard turns a write into a dry run.
func (tx *Tx) Discard() { tx.discarded = true }

// Revision returns the revision that the database has if the transaction ends now.
func (tx *Tx) Revision() int64 {
	if tx.discarded || len(tx.Changes()) == 0 {
		return tx.base
	}
	return tx.base + 1
}

func (tx *Tx) exec(query string, args ...any) error {
	_, err := tx.sql.ExecContext(tx.ctx, query, args...)
	return tx.store.failure(err)
}

// each calls scan for each row of a query.
func (tx *Tx) each(scan func(*sql.Rows) error, query string, args ...any) error {
	rows, err := tx.sql.QueryContext(tx.ctx, query, args...)
	if err != nil {
		return tx.store.failure(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return tx.store.failure(err)
		}
	}
	return tx.store.failure(rows.Err())
}

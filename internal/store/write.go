package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"encoding/json"
	"time"

	"kebiao/internal/message"
)

// A Request describes one write.
type Request struct {
	// Action names the write in the audit log.
	Action string
	Now    time.Time
	// ID, if set, makes the write happen once: a repeat returns the first
	// result. Parameters, as JSON, tell a repeat from a mistaken reuse of the ID.
	ID         string
	Parameters any
	// ExpectedRevision, if set, refuses the write where the database has another revision.
	ExpectedRevision *int64
	// DryRun keeps nothing, not even the ID.
	DryRun bool
}

// An Outcome is what became of a write.
type Outcome[T any] struct {
	Result T
	// Revision is the database's after the write. A write that changes nothing makes no new one.
	Revision         int64
	DryRun, Replayed bool
}

// Write calls change in a transaction that no other write overlaps, and keeps
// all that it did or, on an error, nothing. Once it returns, the change is on disk.
func Write[T any](ctx context.Context, s *Store, r Request, change func(*Tx) (T, error)) (Outcome[T], error) {
	var none Outcome[T]
	select {
	case s.writing <- struct{}{}:
		defer func() { <-s.writing }()
	case <-ctx.Done():
		return none, ctx.Err()
	}
	tx, err := s.begin(ctx, false)
	if err != nil {
		return none, err
	}
	defer tx.abandon()
	tx.discarded = r.DryRun
	if earlier, err := replay[T](tx, r); err != nil || earlier.Replayed {
		return earlier, err
	}
	if r.ExpectedRevision != nil && *r.ExpectedRevision != tx.base {
		return none, message.StaleRevision.With(*r.ExpectedRevision, tx.base)
	}
	result, err := change(tx)
	if err != nil {
		return none, err
	}
	outcome := Outcome[T]{Result: result, Revision: tx.Revision(), DryRun: tx.discarded}
	if tx.discarded {
		return outcome, nil
	}
	if err := tx.audit(r); err != nil {
		return none, err
	}
	if err := remember(tx, r, outcome); err != nil {
		return none, err
	}
	if err := tx.sql.Commit(); err != nil {
		return none, s.failure(err)
	}
	return outcome, nil
}

// Update is [Write] for a change that has no result.
func (s *Store) Update(ctx context.Context, r Request, change func(*Tx) error) error {
	_, err := Write(ctx, s, r, func(tx *Tx) (struct{}, error) { return struct{}{}, change(tx) })
	return err
}

func replay[T any](tx *Tx, r Request) (earlier Outcome[T], err error) {
	if r.ID == "" || r.DryRun {
		return earlier, nil
	}
	var known string
	var result []byte
	err = tx.each(func(rows *sql.Rows) error { return rows.Scan(&known, &earlier.Revision, &result) },
		"SELECT fingerprint, revision, result FROM requests WHERE id = ?", r.ID)
	if err != nil || known == "" {
		return earlier, err
	}
	fingerprint, err := r.fingerprint()
	if err != nil {
		return earlier, err
	}
	if fingerprint != known {
		return earlier, message.RequestReused.With(r.ID)
	}
	earlier.Replayed = true
	return earlier, json.Unmarshal(result, &earlier.Result)
}

func remember[T any](tx *Tx, r Request, outcome Outcome[T]) error {
	if r.ID == "" {
		return nil
	}
	fingerprint, err := r.fingerprint()
	if err != nil {
		return err
	}
	result, err := json.Marshal(outcome.Result)
	if err != nil {
		return err
	}
	return tx.exec("INSERT INTO requests VALUES (?, ?, ?, ?)", r.ID, fingerprint, outcome.Revision, string(result))
}

// fingerprint passes the parameters through untyped JSON, which sorts their
// keys: a client that retries may spell the same request differently.
func (r Request) fingerprint() (string, error) {
	spelt, err := json.Marshal(r.Parameters)
	if err != nil {
		return "", err
	}
	var untyped any
	decoder := json.NewDecoder(bytes.NewReader(spelt))
	decoder.UseNumber()
	if err := decoder.Decode(&untyped); err != nil {
		return "", err
	}
	sorted, err := json.Marshal(untyped)
	sum := sha256.Sum256(append([]byte(r.Action+"\x00"), sorted...))
	return hex.EncodeToString(sum[:]), err
}

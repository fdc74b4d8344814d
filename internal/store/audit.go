package store

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"time"
)

// A Change is one record before and after a write. Nil means that it did not exist.
type Change struct {
	Collection, ID string
	Before, After  json.RawMessage
}

// A Revision is one write in the audit log.
type Revision struct {
	Number            int64
	At                time.Time
	Action, RequestID string
	Changes           []Change
}

// Changes returns what the transaction has changed so far.
func (tx *Tx) Changes() (changes []Change) {
	for _, c := range tx.changes {
		if !bytes.Equal(c.Before, c.After) {
			changes = append(changes, c)
		}
	}
	return changes
}

func (tx *Tx) audit(r Request) error {
	changes := tx.Changes()
	if len(changes) == 0 {
		return nil
	}
	revision := tx.base + 1
	if err := tx.exec("INSERT INTO revisions VALUES (?, ?, ?, ?)", revision, r.Now.Format(time.RFC3339), r.Action, r.ID); err != nil {
		return err
	}
	for _, c := range changes {
		if err := tx.exec("INSERT INTO changes VALUES (?, ?, ?, nullif(?, ''), nullif(?, ''))",
			revision, c.Collection, c.ID, string(c.Before), string(c.After)); err != nil {
			return err
		}
	}
	return nil
}

// A LogQuery picks a page of the revisions after Since that changed one of the collections.
type LogQuery struct {
	Collections   []string
	Since         int64
	Offset, Limit int
}

// Log returns revisions in rising order, each with its changes to the
// collections, and how many there are on all pages.
func (tx *Tx) Log(q LogQuery) (page []Revision, total int, err error) {
	names, err := json.Marshal(q.Collections)
	if err != nil {
		return nil, 0, err
	}
	const wanted = "collection IN (SELECT value FROM json_each(?1))"
	const matching = "FROM revisions r WHERE revision > ?2 AND EXISTS (SELECT 1 FROM changes WHERE revision = r.revision AND " + wanted + ")"
	err = tx.each(func(rows *sql.Rows) error { return rows.Scan(&total) }, "SELECT count(*) "+matching, string(names), q.Since)
	if err != nil {
		return nil, 0, err
	}
	err = tx.each(func(rows *sql.Rows) error {
		var r Revision
		var c Change
		var at string
		if err := rows.Scan(&r.Number, &at, &r.Action, &r.RequestID, &c.Collection, &c.ID, (*[]byte)(&c.Before), (*[]byte)(&c.After)); err != nil {
			return err
		}
		if len(page) == 0 || page[len(page)-1].Number != r.Number {
			if err := r.At.UnmarshalText([]byte(at)); err != nil {
				return err
			}
			page = append(page, r)
		}
		page[len(page)-1].Changes = append(page[len(page)-1].Changes, c)
		return nil
	}, "SELECT revision, at, action, request_id, collection, id, before, after FROM (SELECT * "+matching+
		" ORDER BY revision LIMIT ?3 OFFSET ?4) JOIN changes USING (revision) WHERE "+wanted+" ORDER BY revision, changes.rowid",
		string(names), q.Since, q.Limit, q.Offset)
	return page, total, err
}

package store

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
)

// A Collection names a set of values that are stored as JSON, each under an id.
// Every change to one is audited. Its name and its JSON are part of the format.
type Collection[T any] string

// All returns the values in the order in which they were first written.
func (c Collection[T]) All(tx *Tx) (values []T, err error) {
	err = tx.each(func(rows *sql.Rows) error {
		var id string
		var body sql.RawBytes
		if err := rows.Scan(&id, &body); err != nil {
			return err
		}
		value, err := c.decode(id, body)
		values = append(values, value)
		return err
	}, "SELECT id, body FROM records WHERE collection = ? ORDER BY position", string(c))
	return values, err
}

// Get returns one value, which is zero if there is none.
func (c Collection[T]) Get(tx *Tx, id string) (value T, found bool, err error) {
	body, err := tx.record(recordKey{string(c), id})
	if err != nil || body == nil {
		return value, false, err
	}
	value, err = c.decode(id, body)
	return value, true, tx.store.failure(err)
}

func (c Collection[T]) decode(id string, body []byte) (value T, err error) {
	if err := json.Unmarshal(body, &value); err != nil {
		return value, fmt.Errorf("%s %q is damaged: %w", c, id, err)
	}
	return value, nil
}

// Put adds or replaces a value. Writing what is there already is no change.
func (c Collection[T]) Put(tx *Tx, id string, value T) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return tx.setRecord(recordKey{string(c), id}, body)
}

// Delete removes a value, if there is one.
func (c Collection[T]) Delete(tx *Tx, id string) error {
	return tx.setRecord(recordKey{string(c), id}, nil)
}

func (tx *Tx) record(key recordKey) (body []byte, err error) {
	err = tx.each(func(rows *sql.Rows) error { return rows.Scan(&body) },
		"SELECT body FROM records WHERE collection = ? AND id = ?", key.collection, key.id)
	return body, err
}

// setRecord deletes where body is nil.
func (tx *Tx) setRecord(key recordKey, body []byte) error {
	if tx.readOnly {
		return errors.New("a view cannot write")
	}
	before, err := tx.record(key)
	if err != nil || bytes.Equal(before, body) {
		return err
	}
	if i, again := tx.changed[key]; again {
		tx.changes[i].After = body
	} else {
		tx.changed[key] = len(tx.changes)
		tx.changes = append(tx.changes, Change{Collection: key.collection, ID: key.id, Before: before, After: body})
	}
	if body == nil {
		return tx.exec("DELETE FROM records WHERE collection = ? AND id = ?", key.collection, key.id)
	}
	return tx.exec("INSERT INTO records (collection, id, body) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET body = excluded.body",
		key.collection, key.id, string(body))
}

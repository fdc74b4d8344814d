// Package brieftest makes the store that the tests of briefings and reminders read.
package brieftest

import (
	"encoding/json"
	"path/filepath"
	"testing"
	"time"

	"kebiao/internal/entity"
	"kebiao/internal/reminder"
	"kebiao/internal/store"
)

// Term begins on 2026-09-07. National Day has 10-01 to 10-07 off, and 10-10 takes the lessons of 10-06.
const Term = `{"kind":"term","id":"autumn","title":"2026年秋季学期","weekOne":"2026-09-07","endDate":"2026-12-27","holidays":"cn",
	"calendar":{"2026-10-10":"2026-10-06"},
	"periods":[{"number":1,"start":"08:00","end":"08:45"},{"number":2,"start":"08:55","end":"09:40"},
		{"number":3,"start":"11:20","end":"12:05"},{"number":4,"start":"14:00","end":"14:45"}]}`

// Maths is on Tuesdays from 08:00 to 09:40.
const Maths = `{"kind":"course","id":"maths","termId":"autumn","title":"高等数学","location":"A101","teacher":"张明",
	"rules":[{"weekday":2,"weeks":[1,2,3,4,5,6],"periods":[1,2]}]}`

// At returns a time in China, written as "09-07 06:40", on a machine that is set to New York.
func At(t testing.TB, text string) time.Time {
	t.Helper()
	moment, err := time.Parse("2006-01-02 15:04 -07", "2026-"+text+" +08")
	check(t, err)
	return moment.In(time.FixedZone("New York", -4*60*60))
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// NewStore returns a store with the entities, each given as JSON.
func NewStore(t testing.TB, entities ...string) *store.Store {
	t.Helper()
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "kebiao.db"))
	check(t, err)
	t.Cleanup(func() { check(t, db.Close()) })
	Put(t, db, entities...)
	return db
}

// Put adds or replaces entities.
func Put(t testing.TB, db *store.Store, entities ...string) {
	t.Helper()
	check(t, db.Update(t.Context(), store.Request{Action: "test"}, func(tx *store.Tx) error {
		book, err := entity.Load(tx)
		check(t, err)
		for _, text := range entities {
			var fields entity.Fields
			check(t, json.Unmarshal([]byte(text), &fields))
			e, fault := fields.Decode()
			if fault != nil {
				return fault
			}
			book.Put(e)
		}
		if _, fault := book.Check(); fault != nil {
			return fault
		}
		return book.Save(tx)
	}))
}

// Set saves the rules, given as JSON.
func Set(t testing.TB, db *store.Store, rules string) {
	t.Helper()
	settings, err := reminder.Parse([]byte(rules))
	check(t, err)
	check(t, db.Update(t.Context(), store.Request{Action: "test"}, func(tx *store.Tx) error { return reminder.Save(tx, settings) }))
}

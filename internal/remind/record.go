package remind

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"kebiao/internal/deliver"
	"kebiao/internal/store"
)

// A State is what became of a delivery.
type State string

// The states. Empty is a briefing that had nothing to say, and Pending is what a dry run would send.
const (
	Sending State = "sending"
	Sent    State = "sent"
	Failed  State = "failed"
	Empty   State = "empty"
	Pending State = "pending"
)

// A Delivery is one notice on one channel. The record keeps no body.
type Delivery struct {
	deliver.Notice
	Channel  string    `json:"channel"`
	State    State     `json:"state"`
	Attempts int       `json:"attempts"`
	At       time.Time `json:"at"`
	Error    string    `json:"error,omitempty"`
}

const (
	// lease is how long a run has to write and send a notice before it is taken to have died.
	lease = 5 * time.Minute
	// kept is how long the record of a delivery lasts.
	kept = 30 * 24 * time.Hour
)

// pauseAfter lets the next run try again at first. The pause then grows, since
// a channel that reports a failure may have delivered all the same.
func pauseAfter(attempts int) time.Duration {
	const quickAttempts, mostDoublings = 3, 6
	if attempts < quickAttempts {
		return 0
	}
	return time.Minute << min(attempts-quickAttempts+1, mostDoublings)
}

// owed reports whether a delivery is to be attempted now, and how many attempts there have been.
func owed(tx *store.Tx, d Delivery) (yes bool, attempts int, err error) {
	var state State
	var nextTry int64
	err = tx.SQL().QueryRow("SELECT state, attempts, next_try FROM deliveries WHERE id = ? AND channel = ?", d.ID, d.Channel).Scan(&state, &attempts, &nextTry)
	if errors.Is(err, sql.ErrNoRows) {
		return true, 0, nil
	}
	return (state == Sending || state == Failed) && nextTry <= d.At.Unix(), attempts, err
}

func put(tx *store.Tx, d Delivery, pause time.Duration) error {
	_, err := tx.SQL().Exec("INSERT OR REPLACE INTO deliveries (id, channel, kind, title, due, state, attempts, at, next_try, error) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
		d.ID, d.Channel, d.Kind, d.Title, d.Due.Unix(), string(d.State), d.Attempts, d.At.Unix(), d.At.Add(pause).Unix(), d.Error)
	return err
}

// claim makes a delivery this run's, unless it is settled or another run has it.
// A dry run only looks. Most runs find nothing owed, and so write nothing.
func (r *Runner) claim(ctx context.Context, d *Delivery) (claimed bool, err error) {
	look := func(tx *store.Tx) (err error) {
		claimed, d.Attempts, err = owed(tx, *d)
		return err
	}
	if err := r.Store.View(ctx, look); err != nil || !claimed || r.DryRun {
		return claimed, err
	}
	err = r.Store.Update(ctx, store.Request{Action: action, Now: d.At}, func(tx *store.Tx) error {
		if err := look(tx); err != nil || !claimed {
			return err
		}
		d.State, d.Attempts = Sending, d.Attempts+1
		return put(tx, *d, lease)
	})
	return claimed, err
}

// settle records the outcome, even of an interrupted run, and forgets old deliveries.
func (r *Runner) settle(ctx context.Context, d Delivery) error {
	return r.Store.Update(context.WithoutCancel(ctx), store.Request{Action: action, Now: d.At}, func(tx *store.Tx) error {
		if err := put(tx, d, pauseAfter(d.Attempts)); err != nil || r.Rehearsal {
			return err
		}
		_, err := tx.SQL().Exec("DELETE FROM deliveries WHERE at < ?", d.At.Add(-kept).Unix())
		return err
	})
}

// Recent returns the latest deliveries up to now, newest first.
func Recent(ctx context.Context, db *store.Store, now time.Time, limit int) (recent []Delivery, err error) {
	err = db.View(ctx, func(tx *store.Tx) error {
		rows, err := tx.SQL().Query("SELECT id, channel, kind, title, due, state, attempts, at, error FROM deliveries WHERE at <= ? ORDER BY at DESC, rowid DESC LIMIT ?", now.Unix(), limit)
		if err != nil {
			return err
		}
		defer rows.Close()
		for rows.Next() {
			var d Delivery
			var due, at int64
			if err := rows.Scan(&d.ID, &d.Channel, &d.Kind, &d.Title, &due, &d.State, &d.Attempts, &at, &d.Error); err != nil {
				return err
			}
			d.Due, d.At = time.Unix(due, 0).In(now.Location()), time.Unix(at, 0).In(now.Location())
			recent = append(recent, d)
		}
		return rows.Err()
	})
	return recent, err
}

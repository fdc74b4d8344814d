package remind

import (
	"context"
	"errors"
	"slices"
	"time"

	"kebiao/internal/entity"
	"kebiao/internal/store"
)

// closed holds the IDs of the events that a run marked done, as against those that the user did.
const closed store.Collection[string] = "closed"

// markOver marks the moments and the spans that are over as done. It takes the
// mark back from one that has been moved ahead since, such as a postponed exam.
func (r *Runner) markOver(ctx context.Context) error {
	now := r.Now()
	var wrong []*entity.Event
	err := r.Store.View(ctx, func(tx *store.Tx) (err error) {
		wrong, err = wronglyMarked(tx, r.Book, now)
		return err
	})
	if len(wrong) == 0 || err != nil {
		return err
	}
	return r.Store.Update(ctx, store.Request{Action: action, Now: now}, func(tx *store.Tx) error {
		// The user may have changed one since the run began.
		book, err := entity.Load(tx)
		if err != nil {
			return err
		}
		wrong, err := wronglyMarked(tx, book, now)
		for _, e := range wrong {
			if e = entity.Copy(e); e.Status == entity.Done {
				e.Status, err = entity.Pending, errors.Join(err, closed.Delete(tx, e.ID))
			} else {
				e.Status, err = entity.Done, errors.Join(err, closed.Put(tx, e.ID, e.ID))
			}
			book.Put(e)
		}
		r.Book = book
		return errors.Join(err, book.Save(tx))
	})
}

// wronglyMarked leaves out deadlines and the blocks of tasks, since only the user
// knows whether the work was done, and events whose time is an estimate.
func wronglyMarked(tx *store.Tx, book *entity.Book, now time.Time) (wrong []*entity.Event, err error) {
	ours, err := closed.All(tx)
	if err != nil {
		return nil, err
	}
	for _, e := range entity.All[*entity.Event](book) {
		done := e.Status == entity.Done
		if !book.Active(e) || done && !slices.Contains(ours, e.ID) {
			continue
		}
		o, err := book.EventOccurrence(e)
		if err != nil {
			return nil, err
		}
		_, end := o.Bounds()
		over, certain := !now.Before(end.Add(grace)), e.Type != entity.DeadlineEvent && e.TaskID == "" && !o.EstimatedDate && !o.EstimatedTime
		if done && !over || !done && over && certain {
			wrong = append(wrong, e)
		}
	}
	return wrong, nil
}

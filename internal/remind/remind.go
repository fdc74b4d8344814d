// Package remind delivers what is due. A scheduler runs it every minute, and runs may overlap.
package remind

import (
	"cmp"
	"context"
	"time"

	"kebiao/internal/brief"
	"kebiao/internal/deliver"
	"kebiao/internal/entity"
	"kebiao/internal/store"
	"kebiao/internal/wording"
)

// action names the runner's writes in the audit log.
const action = "remind"

// A Runner makes one run.
type Runner struct {
	*brief.Writer
	Channels []deliver.Channel
	// Now is asked before each delivery, since the machine may sleep in the middle of a run.
	Now func() time.Time
	// DryRun sends nothing and records nothing.
	DryRun bool
	// Rehearsal marks a run whose clock is not the real one. Its deliveries do not
	// stand in for the real ones, and it marks nothing done.
	Rehearsal bool
}

// Run sends each due reminder on each channel that has not had it, and returns those
// attempts. A channel's failure is in its delivery, and holds up no other.
func (r *Runner) Run(ctx context.Context) (attempts []Delivery, err error) {
	calls, dueErr := r.due(r.Now())
	for _, c := range calls {
		for _, channel := range r.Channels {
			d, attempted, err := r.attempt(ctx, &c, channel)
			if attempted {
				attempts = append(attempts, d)
			}
			if err != nil {
				return attempts, err
			}
		}
	}
	if dueErr != nil || r.DryRun || r.Rehearsal {
		return attempts, dueErr
	}
	return attempts, r.markOver(ctx)
}

func (r *Runner) attempt(ctx context.Context, c *call, channel deliver.Channel) (d Delivery, attempted bool, err error) {
	if c.slot != nil {
		c.Title = r.Title(*c.slot)
	}
	d = Delivery{Notice: c.Notice, Channel: channel.Name(), At: r.Now().In(r.Zone).Truncate(time.Second)}
	if !d.At.Before(c.stale) {
		return d, false, nil
	}
	if claimed, err := r.claim(ctx, &d); !claimed || err != nil {
		return d, false, err
	}
	if c.slot != nil {
		c.Body, c.slot = r.Write(ctx, *c.slot, d.At).Body(), nil
	}
	switch d.Body = c.Body; {
	case d.Body == "":
		d.State = Empty
	case r.DryRun:
		d.State = Pending
	default:
		d.State = Sent
		if err := channel.Send(ctx, d.Notice); err != nil {
			d.State, d.Error = Failed, wording.ReasonOf(err).In(r.Language)
		}
	}
	if r.DryRun {
		return d, true, nil
	}
	return d, true, r.settle(ctx, d)
}

// markOver marks the moments and the spans that are over as done.
func (r *Runner) markOver(ctx context.Context) error {
	now := r.Now()
	if over, err := overEvents(r.Book, now); len(over) == 0 || err != nil {
		return err
	}
	return r.Store.Update(ctx, store.Request{Action: action, Now: now}, func(tx *store.Tx) error {
		// The user may have moved one since the run began.
		book, err := entity.Load(tx)
		if err != nil {
			return err
		}
		over, err := overEvents(book, now)
		for _, e := range over {
			e = entity.Copy(e)
			e.Status = entity.Done
			book.Put(e)
		}
		return cmp.Or(err, book.Save(tx))
	})
}

// overEvents leaves out deadlines and the blocks of tasks, since only the user knows
// whether the work was done, and events whose time is an estimate.
func overEvents(book *entity.Book, now time.Time) (over []*entity.Event, err error) {
	for _, e := range entity.All[*entity.Event](book) {
		if !book.Active(e) || e.Status == entity.Done || e.Type == entity.DeadlineEvent || e.TaskID != "" {
			continue
		}
		o, err := book.EventOccurrence(e)
		if err != nil {
			return nil, err
		}
		if _, end := o.Bounds(); !now.Before(end.Add(grace)) && !o.EstimatedDate && !o.EstimatedTime {
			over = append(over, e)
		}
	}
	return over, nil
}

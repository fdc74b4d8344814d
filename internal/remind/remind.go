// Package remind delivers what is due. A scheduler runs it every minute, and runs may overlap.
package remind

import (
	"cmp"
	"context"
	"time"

	"kebiao/internal/brief"
	"kebiao/internal/deliver"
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
	var markErr error
	if !r.DryRun && !r.Rehearsal {
		markErr = r.markOver(ctx)
	}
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
	return attempts, cmp.Or(dueErr, markErr)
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

package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"kebiao/internal/message"
	"kebiao/internal/wording"
)

// The exit statuses.
const (
	statusDone   = 0
	statusFailed = 1
	statusUsage  = 2
	statusUnsure = 3
	// statusInterrupted is what shells report for Ctrl-C.
	statusInterrupted = 130
)

// errUnsure is the failure of --strict.
var errUnsure = errors.New("there are doubts or estimates")

var errInterrupted = errors.New("interrupted")

func interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
}

func orInterrupted(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		return errInterrupted
	}
	return err
}

// A usageError is a fault in the command line rather than in an input.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// A reportedError has been shown already, and only decides the status.
type reportedError struct{ error }

func (e reportedError) Unwrap() error { return e.error }

// statusOf maps an error, which may join those of several inputs, to the exit status.
func statusOf(err error) int {
	switch _, usage := errors.AsType[usageError](err); {
	case err == nil:
		return statusDone
	case errors.Is(err, errInterrupted):
		return statusInterrupted
	case usage:
		return statusUsage
	case errors.Is(err, errUnsure):
		return statusUnsure
	}
	return statusFailed
}

func (c *console) reportError(err error, command *cobra.Command) {
	if _, reported := errors.AsType[reportedError](err); err == nil || reported {
		return
	}
	f := explain(err)
	if statusOf(err) == statusUsage && f.Hint == nil {
		f.Hint = message.SeeHelp.With(command.CommandPath())
	}
	c.reportFailure(f)
}

func (c *console) reportFailure(f wording.Failure) {
	c.say(f.Cause)
	if f.Hint != nil {
		fmt.Fprintln(c.stderr, "       ", c.word(f.Hint))
	}
}

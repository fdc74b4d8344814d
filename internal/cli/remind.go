package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"kebiao/internal/agenda"
	"kebiao/internal/brief"
	"kebiao/internal/deliver"
	"kebiao/internal/home"
	"kebiao/internal/message"
	"kebiao/internal/remind"
)

// lastRunFile is in the home.
const lastRunFile = "remind-last-run.json"

var errUndelivered = errors.New("a delivery failed")

func newRemindCommand(c *console) *cobra.Command {
	return c.parentCommand("remind", message.RemindShort, message.RemindNotes,
		newRemindInstallCommand(c), newRemindUninstallCommand(c), newRemindStatusCommand(c), newRemindRunCommand(c), newRemindTestCommand(c),
		newRemindSetCommand(c), newRemindBriefingCommand(c), newRemindDeliveryCommand(c), newRemindWebhookCommand(c), newRemindWeatherCommand(c))
}

func newRemindRunCommand(c *console) *cobra.Command {
	var saved storeFlags
	var dryRun, asJSON bool
	command := c.leafCommand("remind run", "", message.RemindRunShort, message.RemindRunNotes, wantArgs(0, 0), func([]string) error {
		attempts, err := c.runReminders(saved, dryRun)
		if !dryRun && saved.day == 0 {
			c.noteRun(err)
		} else if err == nil && len(attempts) == 0 && !asJSON {
			c.say(message.RemindNothingDue)
		}
		return cmp.Or(err, c.presentDeliveries(attempts, asJSON))
	})
	flags := c.flagsOf(command)
	flags.toggle("dry-run", message.FlagRemindDryRun, &dryRun)
	flags.toggle("json", message.FlagResultJSON, &asJSON)
	saved.declare(c, flags)
	// Task Scheduler can set no variables for its command.
	flags.value("home", "", message.FlagRemindHome, nil, func(folder string) error {
		c.home = home.Find(func(string) string { return folder })
		return nil
	})
	flags.value("lang", "", message.FlagRemindLanguage, cobra.NoFileCompletions, func(tag string) error {
		c.language = message.Detect(func(string) string { return tag })
		return nil
	})
	return command
}

func (c *console) runReminders(saved storeFlags, dryRun bool) (attempts []remind.Delivery, err error) {
	err = c.withBriefings(saved, func(ctx context.Context, s *agenda.Service, w *brief.Writer, local remind.Local) (err error) {
		if local.Channels() == nil {
			return message.RemindNoChannel.With()
		}
		ctx, stop := interruptible(ctx)
		defer stop()
		w.Preview = dryRun
		runner := remind.Runner{Writer: w, Channels: local.Channels(), Now: s.Now, DryRun: dryRun, Rehearsal: saved.day != 0}
		attempts, err = runner.Run(ctx)
		return orInterrupted(ctx, err)
	})
	return attempts, err
}

func (c *console) noteRun(failure error) {
	last := remind.LastRun{At: c.now}
	if failure != nil {
		last.Error = c.word(explain(failure).Cause)
	}
	path, err := c.home.Path(lastRunFile)
	if err == nil {
		err = last.Write(path)
	}
	if err != nil {
		c.say(explain(err).Cause)
	}
}

// presentDeliveries prints nothing if there was nothing to do, as suits a command that runs every minute.
func (c *console) presentDeliveries(attempts []remind.Delivery, asJSON bool) (err error) {
	for _, d := range attempts {
		switch {
		case d.State == remind.Failed:
			c.say(deliveryLine(d))
			err = reportedError{errUndelivered}
		case asJSON:
		case d.State == remind.Pending:
			fmt.Fprintf(c.stdout, "%s\n  %s\n", c.word(deliveryLine(d)), strings.ReplaceAll(d.Body, "\n", "\n  "))
		default:
			fmt.Fprintln(c.stdout, c.word(deliveryLine(d)))
		}
	}
	if asJSON {
		return errors.Join(err, c.printJSON(append([]remind.Delivery{}, attempts...)))
	}
	return err
}

func deliveryLine(d remind.Delivery) message.Localized {
	channel := map[string]message.Localized{"desktop": message.RemindDesktop, "command": message.RemindCommand, "webhook": verbatim("webhook")}[d.Channel]
	if d.State == remind.Failed {
		return message.RemindFailed.With(channel, d.Title, d.Error)
	}
	return map[remind.State]message.Text{
		remind.Sent: message.RemindSent, remind.Sending: message.RemindSending, remind.Empty: message.RemindEmpty, remind.Pending: message.RemindPending,
	}[d.State].With(channel, d.Title)
}

func newRemindTestCommand(c *console) *cobra.Command {
	return c.leafCommand("remind test", "", message.RemindTestShort, verbatim(""), wantArgs(0, 0), func([]string) error {
		local, _, err := c.localReminders()
		if err != nil {
			return err
		} else if local.Channels() == nil {
			return message.RemindNoChannel.With()
		}
		notice := deliver.Notice{ID: strings.ToLower(rand.Text()), Kind: "test", Due: c.now, Title: c.word(message.RemindTestTitle), Body: c.word(message.RemindTestBody)}
		var attempts []remind.Delivery
		for _, channel := range local.Channels() {
			d := remind.Delivery{Notice: notice, Channel: channel.Name(), State: remind.Sent}
			if err := channel.Send(context.Background(), notice); err != nil {
				d.State, d.Error = remind.Failed, c.word(explain(err).Cause)
			}
			attempts = append(attempts, d)
		}
		return c.presentDeliveries(attempts, false)
	})
}

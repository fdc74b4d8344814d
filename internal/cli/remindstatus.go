package cli

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"kebiao/internal/agenda"
	"kebiao/internal/brief"
	"kebiao/internal/deliver"
	"kebiao/internal/message"
	"kebiao/internal/remind"
	"kebiao/internal/reminder"
)

// A schedulerStatus says whether reminders are set to come, and whether they do.
type schedulerStatus struct {
	// Name is the scheduler that has the entry, or else the one that would get it.
	Name      string         `json:"name"`
	Installed bool           `json:"installed"`
	Command   string         `json:"command,omitempty"`
	LastRun   remind.LastRun `json:"last_run,omitzero"`
	Error     string         `json:"error,omitempty"`
}

func (c *console) schedulerStatus() (status schedulerStatus) {
	if path, err := c.home.Path(lastRunFile); err == nil {
		status.LastRun = remind.ReadLastRun(path)
	}
	_, found, failure := schedulerFlags{}.find()
	for _, s := range found {
		entry, err := s.Status()
		if entry.Installed {
			return schedulerStatus{s.Name(), true, entry.Command, status.LastRun, ""}
		}
		status.Name, failure = cmp.Or(status.Name, s.Name()), cmp.Or(failure, err)
	}
	if failure != nil {
		status.Error = c.word(explain(failure).Cause)
	}
	return status
}

// finding calls nothing broken that may only be new: an entry has a minute to run for the first time.
func (s schedulerStatus) finding(now time.Time) finding {
	switch last := s.LastRun.At.In(now.Location()).Format("2006-01-02 15:04"); {
	case s.Error != "":
		return finding{unused, verbatim(s.Error), nil}
	case !s.Installed:
		return finding{unused, message.RemindAvailable.With(s.Name), message.RemindHintInstall}
	case s.LastRun.At.IsZero():
		return finding{healthy, message.RemindNeverRun.With(s.Name), message.RemindHintNotRunning}
	case s.LastRun.Overdue(now):
		return finding{broken, message.RemindLastRun.With(s.Name, last), message.RemindHintNotRunning}
	case s.LastRun.Error != "":
		return finding{broken, message.RemindLastRun.With(s.Name, last), verbatim(s.LastRun.Error)}
	default:
		return finding{healthy, message.RemindLastRun.With(s.Name, last), nil}
	}
}

func (c *console) checkScheduler() finding { return c.schedulerStatus().finding(c.now) }

func checkAgent() finding {
	path, err := exec.LookPath("openclaw")
	if err != nil {
		return finding{unused, message.DoctorNoAgent, nil}
	}
	return finding{healthy, verbatim(path), message.DoctorHintAgent}
}

// A remindStatus is all that remind status shows. Of the webhook it has only the host.
type remindStatus struct {
	Scheduler  schedulerStatus   `json:"scheduler"`
	Channels   []string          `json:"channels"`
	Command    *deliver.Command  `json:"command,omitempty"`
	Webhook    string            `json:"webhook,omitempty"`
	Weather    *deliver.Command  `json:"weather,omitempty"`
	Timezone   string            `json:"timezone"`
	Reminder   reminder.Settings `json:"reminder"`
	Deliveries []remind.Delivery `json:"deliveries"`
}

func newRemindStatusCommand(c *console) *cobra.Command {
	const shownDeliveries = 8
	var saved storeFlags
	var asJSON bool
	command := c.leafCommand("remind status", "", message.RemindStatusShort, verbatim(""), wantArgs(0, 0), func([]string) error {
		return c.withBriefings(saved, func(ctx context.Context, s *agenda.Service, w *brief.Writer, local remind.Local) error {
			recent, err := remind.Recent(ctx, s.Store, s.Now(), shownDeliveries)
			if err != nil {
				return err
			}
			status := remindStatus{Scheduler: c.schedulerStatus(), Channels: []string{}, Command: local.Command, Weather: local.Weather,
				Timezone: w.Zone.String(), Reminder: w.Settings, Deliveries: append([]remind.Delivery{}, recent...)}
			for _, channel := range local.Channels() {
				status.Channels = append(status.Channels, channel.Name())
			}
			if local.Webhook != nil {
				status.Webhook = local.Webhook.Host()
			}
			if asJSON {
				return c.printJSON(status)
			}
			c.printRemindStatus(status, local)
			return nil
		})
	})
	flags := c.flagsOf(command)
	flags.toggle("json", message.FlagResultJSON, &asJSON)
	saved.declare(c, flags)
	return command
}

func (c *console) printRemindStatus(status remindStatus, local remind.Local) {
	found := status.Scheduler.finding(c.now)
	entry := []string{c.word(found.detail)}
	if status.Scheduler.Installed {
		entry = append(entry, harmless(status.Scheduler.Command))
	}
	if found.hint != nil {
		entry = append(entry, c.word(found.hint))
	}
	c.printBlock(message.DoctorScheduler, entry...)
	c.printLocal(local)
	c.printBriefings(status.Reminder)
	c.printAdvance(status.Reminder.Advance)
	var lines []string
	for _, d := range status.Deliveries {
		lines = append(lines, d.At.Format("01-02 15:04  ")+c.word(deliveryLine(d)))
	}
	c.printBlock(message.RemindHeadRecent, lines...)
}

func (c *console) printBlock(heading message.Localized, lines ...string) {
	fmt.Fprintf(c.stdout, "%s\n  %s\n", c.word(heading), strings.ReplaceAll(cmp.Or(strings.Join(lines, "\n"), c.word(message.RemindNone)), "\n", "\n  "))
}

func (c *console) printLocal(local remind.Local) {
	var channels, weather []string
	for _, channel := range local.Channels() {
		var line message.Localized = message.RemindDesktop
		switch channel := channel.(type) {
		case *deliver.Command:
			line = message.About.With(message.RemindCommand, strings.Join(channel.Words, " "))
		case *deliver.Webhook:
			line = message.About.With("webhook", channel.Host())
		}
		channels = append(channels, c.word(line))
	}
	if local.Weather != nil {
		weather = append(weather, harmless(strings.Join(local.Weather.Words, " ")))
	}
	c.printBlock(message.RemindHeadChannels, channels...)
	c.printBlock(message.RemindHeadWeather, weather...)
}

func (c *console) printBriefings(settings reminder.Settings) {
	var rows [][2]string
	for _, b := range settings.Briefings {
		rows = append(rows, [2]string{harmless(b.Time.String() + "  " + b.ID), c.word(message.About.With(brief.Label(b, c.language), message.List(b.Modules)))})
	}
	c.printBlock(message.RemindHeadBriefings, twoColumns(rows))
}

func (c *console) printAdvance(a reminder.Advance) {
	count := func(n reminder.Count) message.Localized {
		if n == reminder.All {
			return message.RemindInAll
		}
		return message.RemindInLast.With(int(n))
	}
	var lessons message.Localized = message.RemindRuleLessons.With(a.LessonLead(), a.ExamLead())
	if a.LessonLead() == 0 {
		lessons = message.RemindRuleNoLessons
	}
	moments := message.RemindRuleMomentsQuiet
	if a.Moment.Heartbeat {
		moments = message.RemindRuleMoments
	}
	c.printBlock(message.RemindHeadRules, c.word(lessons), c.word(message.RemindRuleEvents.With(count(a.Event.Briefings))),
		c.word(moments.With(count(a.Moment.Briefings))), c.word(message.RemindRuleDeadlines.With(count(a.Deadline.Briefings), a.Deadline.UrgentDays)))
}

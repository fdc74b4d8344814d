package cli

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/cobra"

	"kebiao/internal/agenda"
	"kebiao/internal/brief"
	"kebiao/internal/deliver"
	"kebiao/internal/message"
	"kebiao/internal/remind"
	"kebiao/internal/reminder"
	"kebiao/internal/store"
)

// editRules changes the saved rules, and returns them.
func (c *console) editRules(saved storeFlags, change func(*reminder.Settings) error) (rules reminder.Settings, err error) {
	err = c.withService(saved, func(ctx context.Context, s *agenda.Service) error {
		return s.Store.Update(ctx, store.Request{Action: "remind set", Now: s.Now()}, func(tx *store.Tx) (err error) {
			if rules, _, err = reminder.Load(tx); err != nil {
				return err
			}
			if err := cmp.Or(change(&rules), rules.Check()); err != nil {
				return usageError{err}
			}
			return reminder.Save(tx, rules)
		})
	})
	return rules, err
}

// editLocal changes this machine's commands and webhook, and shows them.
func (c *console) editLocal(change func(*remind.Local) error) error {
	local, path, err := c.localReminders()
	if err != nil {
		return err
	}
	if err := change(&local); err != nil {
		return usageError{err}
	}
	if err := local.Write(path); err != nil {
		return err
	}
	c.printLocal(local)
	return nil
}

func newRemindSetCommand(c *console) *cobra.Command {
	var saved storeFlags
	var changes []func(*reminder.Advance)
	var desktop *bool
	command := c.leafCommand("remind set", "", message.RemindSetShort, verbatim(""), wantArgs(0, 0), func([]string) error {
		if changes != nil {
			rules, err := c.editRules(saved, func(s *reminder.Settings) error {
				for _, change := range changes {
					change(&s.Advance)
				}
				return nil
			})
			if err != nil {
				return err
			}
			c.printAdvance(rules.Advance)
		} else if desktop == nil {
			return usageError{message.RemindSetWhat.With()}
		}
		if desktop == nil {
			return nil
		}
		return c.editLocal(func(l *remind.Local) error { l.Desktop = desktop; return nil })
	})
	flags := c.flagsOf(command)
	number := func(name string, help message.Text, set func(*reminder.Advance, int)) {
		flags.value(name, "", help, cobra.NoFileCompletions, func(text string) error {
			n, err := parseInt(text)
			changes = append(changes, func(a *reminder.Advance) { set(a, n) })
			return err
		})
	}
	count := func(name string, help message.Text, set func(*reminder.Advance, reminder.Count)) {
		flags.value(name, "", help, cobra.NoFileCompletions, func(text string) error {
			n, err := reminder.ParseCount(text)
			changes = append(changes, func(a *reminder.Advance) { set(a, n) })
			return err
		})
	}
	number("lesson-minutes", message.FlagLessonMinutes, func(a *reminder.Advance, n int) { a.LessonMinutes = &n })
	count("event-briefings", message.FlagEventBriefings, func(a *reminder.Advance, n reminder.Count) { a.Event.Briefings = n })
	count("moment-briefings", message.FlagMomentBriefings, func(a *reminder.Advance, n reminder.Count) { a.Moment.Briefings = n })
	count("ddl-briefings", message.FlagDeadlineBriefings, func(a *reminder.Advance, n reminder.Count) { a.Deadline.Briefings = n })
	number("urgent-days", message.FlagUrgentDays, func(a *reminder.Advance, n int) { a.Deadline.UrgentDays = n })
	flags.choice("moment-reminder", message.FlagMomentReminder, func(on bool) {
		changes = append(changes, func(a *reminder.Advance) { a.Moment.Heartbeat = on })
	})
	flags.choice("desktop", message.FlagDesktop, func(on bool) { desktop = &on })
	saved.declareDB(flags)
	return command
}

func newRemindBriefingCommand(c *console) *cobra.Command {
	var saved storeFlags
	var remove bool
	given := reminder.Briefing{Time: reminder.NoTime}
	command := c.leafCommand("remind briefing", "ID", message.RemindBriefingShort, message.RemindBriefingNotes.With(message.List(brief.Modules())), wantArgs(1, 1), func(args []string) error {
		given.ID = args[0]
		rules, err := c.editRules(saved, func(s *reminder.Settings) error {
			if remove {
				return s.Remove(given.ID)
			}
			return s.Set(given)
		})
		if err == nil {
			c.printBriefings(rules)
		}
		return err
	})
	command.Example = "kebiao remind briefing morning --time 07:00\nkebiao remind briefing study --time 20:30 --label 晚自习 --modules ddl,courses_tomorrow"
	flags := c.flagsOf(command)
	flags.value("time", "", message.FlagBriefingTime, cobra.NoFileCompletions, func(text string) error { return given.Time.UnmarshalText([]byte(text)) })
	flags.text("label", message.FlagBriefingLabel, &given.Label)
	flags.value("modules", "", message.FlagBriefingModules, cobra.FixedCompletions(brief.Modules(), cobra.ShellCompDirectiveNoFileComp), eachOf(func(name string) error {
		if !slices.Contains(brief.Modules(), name) {
			return message.NotOneOf.With(name, message.List(brief.Modules()))
		} else if !slices.Contains(given.Modules, name) {
			given.Modules = append(given.Modules, name)
		}
		return nil
	}))
	flags.toggle("remove", message.FlagRemindRemove, &remove)
	saved.declareDB(flags)
	return command
}

// localCommand returns a command that sets something from its arguments, or with --remove calls set with none.
func (c *console) localCommand(path, arguments string, short, notes message.Localized, most int, set func(*remind.Local, []string) error) *cobra.Command {
	var remove bool
	valid := func(command *cobra.Command, args []string) error {
		if remove {
			return wantArgs(0, 0)(command, args)
		}
		return wantArgs(1, most)(command, args)
	}
	command := c.leafCommand(path, arguments, short, notes, valid, func(args []string) error {
		return c.editLocal(func(l *remind.Local) error { return set(l, args) })
	})
	c.flagsOf(command).toggle("remove", message.FlagRemindRemove, &remove)
	return command
}

func (c *console) programCommand(path string, short, notes message.Text, target func(*remind.Local) **deliver.Command) *cobra.Command {
	command := c.localCommand(path, c.word(message.RemindProgram), short, notes, -1, func(l *remind.Local, words []string) (err error) {
		if *target(l) = nil; len(words) > 0 {
			*target(l), err = deliver.NewCommand(words)
		}
		return err
	})
	// The flags after the program's name are the program's.
	command.Flags().SetInterspersed(false)
	return command
}

func newRemindDeliveryCommand(c *console) *cobra.Command {
	return c.programCommand("remind command", message.RemindCommandShort, message.RemindCommandNotes, func(l *remind.Local) **deliver.Command { return &l.Command })
}

func newRemindWeatherCommand(c *console) *cobra.Command {
	return c.programCommand("remind weather", message.RemindWeatherShort, message.RemindWeatherNotes, func(l *remind.Local) **deliver.Command { return &l.Weather })
}

func newRemindWebhookCommand(c *console) *cobra.Command {
	var format string
	command := c.localCommand("remind webhook", "URL", message.RemindWebhookShort, verbatim(""), 1, func(l *remind.Local, args []string) error {
		if l.Webhook = nil; len(args) == 0 {
			return nil
		}
		l.Webhook = &deliver.Webhook{URL: args[0], Format: format}
		return l.Webhook.Check()
	})
	oneOf(c.flagsOf(command), "format", message.FlagWebhookFormat, &format, deliver.WebhookFormats()...)
	return command
}

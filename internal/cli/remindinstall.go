package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"kebiao/internal/agenda"
	"kebiao/internal/brief"
	"kebiao/internal/message"
	"kebiao/internal/remind"
	"kebiao/internal/scheduler"
)

// schedulerFlags are the flags that install and uninstall share.
type schedulerFlags struct {
	name   string
	dryRun bool
}

func (f *schedulerFlags) declare(flags flagSet) {
	flags.toggle("dry-run", message.FlagSchedulerDryRun, &f.dryRun)
	oneOf(flags, "scheduler", message.FlagScheduler, &f.name, scheduler.Names()...)
}

// find returns the system's schedulers, or the one that was named.
func (f schedulerFlags) find() (scheduler.System, []scheduler.Scheduler, error) {
	system, err := scheduler.ThisSystem()
	if err != nil {
		return system, nil, err
	}
	found := slices.DeleteFunc(system.Schedulers(), func(s scheduler.Scheduler) bool { return f.name != "" && s.Name() != f.name })
	switch {
	case len(found) > 0:
	case f.name != "":
		err = message.RemindNoSuchScheduler.With(f.name)
	default:
		err = message.RemindNoScheduler.With()
	}
	return system, found, err
}

func newRemindInstallCommand(c *console) *cobra.Command {
	var opts schedulerFlags
	var saved storeFlags
	command := c.leafCommand("remind install", "", message.RemindInstallShort, message.RemindInstallNotes, wantArgs(0, 0), func([]string) error {
		system, found, err := opts.find()
		if err != nil {
			return err
		}
		job, err := c.scheduledCommand(saved)
		if err != nil {
			return err
		}
		plan, err := scheduler.Install(found[0], job)
		if err != nil {
			return err
		} else if opts.dryRun {
			c.printPlan(plan)
			return nil
		}
		// What cannot be read now would fail every minute, unseen.
		return c.withBriefings(saved, func(context.Context, *agenda.Service, *brief.Writer, remind.Local) error {
			if err := system.Apply(plan); err != nil {
				return err
			}
			c.say(message.RemindInstalled.With(found[0].Name()))
			c.note("remind install " + found[0].Name())
			return nil
		})
	})
	flags := c.flagsOf(command)
	opts.declare(flags)
	saved.declareDB(flags)
	return command
}

// scheduledCommand spells out all that kebiao takes from the environment, which a scheduler does not pass on.
func (c *console) scheduledCommand(saved storeFlags) ([]string, error) {
	program, programErr := os.Executable()
	folder, folderErr := c.home.Path("")
	database, databaseErr := saved.path(c)
	// A package manager's link outlasts the version that it points to.
	if link, err := exec.LookPath(filepath.Base(program)); err == nil {
		if target, _ := filepath.EvalSymlinks(link); target == program {
			program = absolute(link)
		}
	}
	language := map[message.Language]string{message.English: "en", message.Chinese: "zh"}[c.language]
	return []string{program, "remind", "run", "--home", absolute(folder), "--db", absolute(database), "--lang", language}, cmp.Or(programErr, folderErr, databaseErr)
}

func newRemindUninstallCommand(c *console) *cobra.Command {
	var opts schedulerFlags
	command := c.leafCommand("remind uninstall", "", message.RemindUninstallShort, verbatim(""), wantArgs(0, 0), func([]string) error {
		system, found, failure := opts.find()
		installed := false
		for _, s := range found {
			plan, err := scheduler.Uninstall(s)
			if err != nil || plan == nil {
				failure = errors.Join(failure, err)
				continue
			}
			if installed = true; opts.dryRun {
				c.printPlan(plan)
			} else if err := system.Apply(plan); err != nil {
				failure = errors.Join(failure, err)
			} else {
				c.say(message.RemindUninstalled.With(s.Name()))
				c.note("remind uninstall " + s.Name())
			}
		}
		if !installed && failure == nil {
			c.say(message.RemindWasNotInstalled)
		}
		return failure
	})
	opts.declare(c.flagsOf(command))
	return command
}

func (c *console) printPlan(plan scheduler.Plan) {
	for _, step := range plan {
		heading := message.RemindStepRun.With(step.Command())
		switch {
		case step.Write != "":
			heading = message.RemindStepWrite.With(step.Write)
		case step.Remove != "":
			heading = message.RemindStepRemove.With(step.Remove)
		case step.Text != "":
			heading = message.RemindStepRunWith.With(step.Command())
		}
		fmt.Fprintln(c.stdout, c.word(heading))
		for line := range strings.Lines(step.Text) {
			fmt.Fprintln(c.stdout, strings.TrimRight("    "+harmless(line), " "))
		}
	}
}

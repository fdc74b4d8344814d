// Package cli is kebiao's command line. Data goes to stdout and messages to stderr.
package cli

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"kebiao/internal/message"
)

// Main runs the command line of this process and returns its exit status.
func Main(version string) int {
	postponeCollector()
	return systemConsole().run(version, os.Args[1:])
}

func (c *console) run(version string, args []string) int {
	// Cobra would otherwise refuse to run when started from Windows Explorer.
	cobra.MousetrapHelpText = ""
	cobra.EnableCommandSorting = false
	root := newRootCommand(c, version)
	// The other commands' flags would take a twentieth of one file's conversion to declare.
	if len(args) > 0 && args[0] == "convert" {
		root.AddCommand(newConvertCommand(c))
	} else {
		addCommands(c, root, version)
	}
	command := root
	opensPage := c.fromExplorer && onlyFiles(root, args)
	if opensPage {
		args = append([]string{serveCommand}, args...)
	}
	args, err := implyConvert(root, args)
	if err == nil {
		root.SetArgs(args)
		command, err = root.ExecuteC()
	}
	c.reportError(err, command)
	if c.fromExplorer && (!opensPage || err != nil) {
		c.waitForKey()
	}
	return statusOf(err)
}

func newRootCommand(c *console, version string) *cobra.Command {
	root := &cobra.Command{
		Use:               "kebiao",
		Long:              message.RootAbout.In(c.language),
		Annotations:       c.helpParts(message.RootUsage, message.RootNotes),
		Version:           version,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		// Files are completed beside the commands.
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
	}
	root.SetOut(c.stdout)
	root.SetErr(c.stderr)
	root.PersistentFlags().BoolP("help", "h", false, message.FlagHelp.In(c.language))
	root.Flags().Bool("version", false, message.FlagVersion.In(c.language))
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{wordFlagError(err)} })
	root.SetHelpFunc(func(command *cobra.Command, _ []string) { c.printHelp(command) })
	return root
}

func addCommands(c *console, root *cobra.Command, version string) {
	help := newHelpCommand(c)
	for _, group := range []struct {
		heading  message.Text
		commands []*cobra.Command
	}{
		{message.HeadTimetables, []*cobra.Command{newConvertCommand(c), newServeCommand(c), newFreeCommand(c), newDiffCommand(c)}},
		{message.HeadSaved, []*cobra.Command{newImportCommand(c), newAgendaCommand(c), newNextCommand(c), newLessonCommand(c), newEventCommand(c), newTermCommand(c),
			newPlanCommand(c), newExportCommand(c), newMCPCommand(c, version)}},
		{message.HeadReminders, []*cobra.Command{newBriefCommand(c), newRemindCommand(c), newSyncCommand(c)}},
		{message.HeadStudent, []*cobra.Command{newLedgerCommand(c), newAttendCommand(c), newGradeCommand(c)}},
		{message.HeadTools, []*cobra.Command{newTemplateCommand(c), newSetupCommand(c), newDoctorCommand(c), newCompletionCommand(c), help}},
	} {
		heading := group.heading.In(c.language)
		root.AddGroup(&cobra.Group{ID: heading})
		for _, command := range group.commands {
			command.GroupID = heading
			root.AddCommand(command)
		}
	}
	root.SetHelpCommand(help)
}

// implyConvert makes kebiao FILE... mean kebiao convert FILE....
func implyConvert(root *cobra.Command, args []string) ([]string, error) {
	if len(args) == 0 {
		// Cobra takes nil to mean the process's own arguments.
		return []string{}, nil
	}
	first := args[0]
	if first == cobra.ShellCompRequestCmd || first == cobra.ShellCompNoDescRequestCmd {
		// The last word is still being typed, and a first one may yet become a command.
		if len(args) > 2 && !isCommand(root, args[1]) {
			return slices.Concat(args[:1], []string{"convert"}, args[1:]), nil
		}
		return args, nil
	}
	if isCommand(root, first) || slices.Contains([]string{"-h", "--help", "--version"}, first) {
		return args, nil
	}
	if _, err := os.Stat(first); err != nil && first != "" && !strings.ContainsAny(first, `-./\`) {
		root.SuggestionsMinimumDistance = 2
		if similar := root.SuggestionsFor(first); len(similar) > 0 {
			return args, usageError{message.UnknownCommand.With(first, message.List(similar))}
		}
	}
	return append([]string{"convert"}, args...), nil
}

// onlyFiles tells a double click or a drop on the program from a shortcut that has a command or flags.
func onlyFiles(root *cobra.Command, args []string) bool {
	return len(args) == 0 || !isCommand(root, args[0]) && !slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") })
}

func isCommand(root *cobra.Command, name string) bool {
	return slices.ContainsFunc(root.Commands(), func(command *cobra.Command) bool { return command.Name() == name })
}

// wordFlagError replaces pflag's English.
func wordFlagError(err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if unknown.GetSpecifiedShortnames() != "" {
			return message.UnknownFlag.With("-" + unknown.GetSpecifiedShortnames())
		}
		return message.UnknownFlag.With("--" + unknown.GetSpecifiedName())
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return message.FlagNeedsValue.With(bare.GetFlag().Name)
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		if reason, ok := errors.AsType[*message.Phrase](err); ok {
			return message.BadFlag.With(invalid.GetFlag().Name, reason)
		}
		return message.BadFlagValue.With(invalid.GetFlag().Name, invalid.GetValue())
	}
	if syntax, ok := errors.AsType[*pflag.InvalidSyntaxError](err); ok {
		return message.UnknownFlag.With(syntax.GetSpecifiedFlag())
	}
	return err
}

package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"kebiao/internal/message"
)

// The annotations that hold the parts of a command's help for which cobra has no field.
const (
	usagePart = "usage"
	notesPart = "notes"
)

func (c *console) helpParts(usage, notes message.Localized) map[string]string {
	return map[string]string{usagePart: usage.In(c.language), notesPart: notes.In(c.language)}
}

func newHelpCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use:         "help",
		Short:       message.HelpShort.In(c.language),
		Annotations: c.helpParts(message.HelpUsage, verbatim("")),
		ValidArgsFunction: func(help *cobra.Command, _ []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
			for _, command := range shownCommands(help.Root()) {
				names = append(names, command.Name())
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(help *cobra.Command, args []string) error {
			command, rest, err := help.Root().Find(args)
			if err != nil || len(rest) > 0 {
				return usageError{message.UnknownTopic.With(strings.Join(args, " "))}
			}
			c.printHelp(command)
			return nil
		},
	}
}

func shownCommands(parent *cobra.Command) (shown []*cobra.Command) {
	for _, command := range parent.Commands() {
		if !command.Hidden {
			shown = append(shown, command)
		}
	}
	return shown
}

// printHelp stands in for cobra's template, whose headings are English and
// whose columns are measured in bytes.
func (c *console) printHelp(command *cobra.Command) {
	about := command.Long
	if about == "" {
		about = command.Short
	}
	fmt.Fprintln(c.stdout, about)
	section := func(heading, body string) {
		if body != "" {
			fmt.Fprintf(c.stdout, "\n%s\n  %s\n", heading, strings.ReplaceAll(body, "\n", "\n  "))
		}
	}
	section(c.word(message.HeadUsage), command.Annotations[usagePart])
	var headings []string
	rows := map[string][][2]string{}
	list := func(heading string, row [2]string) {
		if rows[heading] = append(rows[heading], row); len(rows[heading]) == 1 {
			headings = append(headings, heading)
		}
	}
	for _, sub := range shownCommands(command) {
		list(sub.GroupID, [2]string{sub.Name(), sub.Short})
	}
	listFlag := func(f *pflag.Flag) {
		heading := c.word(message.HeadFlags)
		if own := f.Annotations[flagHeading]; own != nil {
			heading = own[0]
		}
		list(heading, describeFlag(f))
	}
	command.LocalFlags().VisitAll(listFlag)
	command.InheritedFlags().VisitAll(listFlag)
	for _, heading := range headings {
		section(heading, twoColumns(rows[heading]))
	}
	section(c.word(message.HeadExamples), command.Example)
	if notes := command.Annotations[notesPart]; notes != "" {
		fmt.Fprintf(c.stdout, "\n%s\n", notes)
	}
}

func describeFlag(f *pflag.Flag) [2]string {
	name := "--" + f.Name
	if f.Shorthand != "" {
		name = "-" + f.Shorthand + ", " + name
	}
	if value := f.Annotations[valueName]; value != nil {
		name += " " + value[0]
	}
	return [2]string{name, f.Usage}
}

package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"kebiao/internal/message"
)

// A verb is a subcommand such as "term off".
type verb struct {
	name         string
	short, usage message.Localized
	least, most  int
}

// addVerb adds a subcommand that takes --db and --date, and returns its flags for more.
func (c *console) addVerb(parent *cobra.Command, v verb, store *storeFlags, run func(args []string) error) flagSet {
	heading := c.word(message.HeadVerbs)
	if !parent.ContainsGroup(heading) {
		parent.AddGroup(&cobra.Group{ID: heading})
	}
	command := &cobra.Command{Use: v.name, GroupID: heading, Short: v.short.In(c.language), Annotations: c.helpParts(v.usage, verbatim("")),
		Args: wantArgs(v.least, v.most), RunE: func(_ *cobra.Command, args []string) error { return run(args) }}
	parent.AddCommand(command)
	flags := c.flagsOf(command)
	store.declare(c, flags.under(message.HeadStoreFlags))
	return flags
}

// onlyVerbs is the Args of a command whose arguments must be a subcommand.
func onlyVerbs(command *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names message.List
	for _, sub := range shownCommands(command) {
		names = append(names, sub.Name())
	}
	return usageError{message.NotOneOf.With(strings.Join(args, " "), names)}
}

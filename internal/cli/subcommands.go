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

// parentCommand returns a command that only holds others, and alone prints its help.
func (c *console) parentCommand(name string, short, notes message.Localized, children ...*cobra.Command) *cobra.Command {
	parent := &cobra.Command{Use: name, Short: short.In(c.language), Annotations: c.helpParts(message.ParentUsage.With(name), notes),
		Args: onlyVerbs, Run: func(command *cobra.Command, _ []string) { c.printHelp(command) }}
	heading := c.word(message.HeadVerbs)
	parent.AddGroup(&cobra.Group{ID: heading})
	for _, child := range children {
		child.GroupID = heading
		parent.AddCommand(child)
	}
	return parent
}

// leafCommand returns the subcommand at a path such as "sync db". Unlike a verb it need not use the store.
func (c *console) leafCommand(path, arguments string, short, notes message.Localized, valid cobra.PositionalArgs, run func(args []string) error) *cobra.Command {
	return &cobra.Command{Use: path[strings.LastIndex(path, " ")+1:], Short: short.In(c.language),
		Annotations: c.helpParts(message.LeafUsage.With(strings.TrimSpace(path+" "+arguments)), notes),
		Args:        valid, ValidArgsFunction: cobra.NoFileCompletions, RunE: func(_ *cobra.Command, args []string) error { return run(args) }}
}

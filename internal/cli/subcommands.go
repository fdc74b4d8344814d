package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"kebiao/internal/message"
)

// parentCommand returns a command that only holds others, and alone prints its help.
func (c *console) parentCommand(name string, short, notes message.Localized, children ...*cobra.Command) *cobra.Command {
	parent := c.verbsCommand(name, short, message.ParentUsage.With(name), verbatim(""), notes)
	for _, child := range children {
		c.addChild(parent, child)
	}
	return parent
}

// wantArgs refuses another number of arguments in the user's language. A negative most is no limit.
func wantArgs(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			usage, _, _ := strings.Cut(command.Annotations[usagePart], "\n")
			return usageError{message.WrongArguments.With(usage)}
		}
		return nil
	}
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

func (c *console) addChild(parent, child *cobra.Command) {
	child.GroupID = c.word(message.HeadVerbs)
	if !parent.ContainsGroup(child.GroupID) {
		parent.AddGroup(&cobra.Group{ID: child.GroupID})
	}
	parent.AddCommand(child)
}

// leafCommand returns the subcommand at a path such as "sync db".
func (c *console) leafCommand(path, arguments string, short, notes message.Localized, valid cobra.PositionalArgs, run func(args []string) error) *cobra.Command {
	return &cobra.Command{Use: path[strings.LastIndex(path, " ")+1:], Short: short.In(c.language),
		Annotations: c.helpParts(message.LeafUsage.With(strings.TrimSpace(path+" "+arguments)), notes),
		Args:        valid, ValidArgsFunction: cobra.NoFileCompletions, RunE: func(_ *cobra.Command, args []string) error { return run(args) }}
}

// verbsCommand returns a command that is to hold verbs, and alone prints its help.
func (c *console) verbsCommand(name string, short, usage, examples, notes message.Localized) *cobra.Command {
	return &cobra.Command{Use: name, Short: short.In(c.language), Example: examples.In(c.language), Annotations: c.helpParts(usage, notes),
		Args: onlyVerbs, RunE: func(command *cobra.Command, _ []string) error { return command.Help() }}
}

// A verb is a leaf command that uses the store and has a usage of its own, such as "term off".
type verb struct {
	name         string
	short, usage message.Localized
	least, most  int
}

// addVerb adds a leaf command that takes --db and --date, and returns its flags for more.
func (c *console) addVerb(parent *cobra.Command, v verb, store *storeFlags, run func(args []string) error) flagSet {
	command := c.leafCommand(v.name, "", v.short, verbatim(""), wantArgs(v.least, v.most), run)
	// Some verbs take a file.
	command.Annotations[usagePart], command.ValidArgsFunction = v.usage.In(c.language), nil
	c.addChild(parent, command)
	flags := c.flagsOf(command)
	store.declare(c, flags.under(message.HeadStoreFlags))
	return flags
}

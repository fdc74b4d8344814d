package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"kebiao/internal/message"
)

// The annotations that place a flag in the help.
const (
	valueName   = "value"
	flagHeading = "heading"
)

// A flagSet declares a command's flags in the user's language.
type flagSet struct {
	command  *cobra.Command
	language message.Language
	// heading is nil for the flags that the help lists under no special one.
	heading []string
}

func (c *console) flagsOf(command *cobra.Command) flagSet {
	command.Flags().SortFlags = false
	return flagSet{command: command, language: c.language}
}

// under returns a set whose flags the help lists under a heading.
func (s flagSet) under(heading message.Text) flagSet {
	s.heading = []string{heading.In(s.language)}
	return s
}

func (s flagSet) annotate(name string, value ...string) {
	s.command.Flags().Lookup(name).Annotations = map[string][]string{flagHeading: s.heading, valueName: value}
}

// parser lets a function be a flag, so that a bad value is refused as it is read.
type parser func(string) error

func (p parser) Set(text string) error { return p(text) }
func (parser) String() string          { return "" }

// Type ends in Array so that the shell offers the flag again after one use.
func (parser) Type() string { return "stringArray" }

// value declares a flag that takes a value. complete may be nil for a file's name.
func (s flagSet) value(name, shorthand string, help message.Localized, complete cobra.CompletionFunc, set func(string) error) {
	placeholder, usage, _ := strings.Cut(help.In(s.language), " ")
	s.command.Flags().VarP(parser(set), name, shorthand, usage)
	s.annotate(name, strings.Trim(placeholder, "`"))
	if complete != nil {
		// This fails only for a flag that is missing or has a function already.
		_ = s.command.RegisterFlagCompletionFunc(name, complete)
	}
}

func (s flagSet) toggle(name string, help message.Localized, target *bool) {
	s.command.Flags().BoolVar(target, name, false, help.In(s.language))
	s.annotate(name)
}

// choice declares a toggle whose absence differs from --name=false, which overrules a term file.
func (s flagSet) choice(name string, help message.Localized, set func(bool)) {
	s.command.Flags().BoolFunc(name, help.In(s.language), func(text string) error {
		on, err := strconv.ParseBool(text)
		set(on)
		return err
	})
	s.annotate(name)
}

// number declares a flag that takes a whole number from 1 on.
func (s flagSet) number(name string, help message.Localized, most int, target *int) {
	s.value(name, "", help, cobra.NoFileCompletions, into(target, wholeNumber(1, most)))
}

// oneOf declares a flag that takes one of a few words.
func oneOf[T ~string](flags flagSet, name string, help message.Localized, target *T, choices ...T) {
	var words message.List
	for _, choice := range choices {
		words = append(words, string(choice))
	}
	flags.value(name, "", help, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp), func(text string) error {
		if *target = T(strings.ToLower(text)); !slices.Contains(choices, *target) {
			return message.NotOneOf.With(text, words)
		}
		return nil
	})
}

// text declares a flag that takes any words.
func (s flagSet) text(name string, help message.Localized, target *string) {
	s.value(name, "", help, cobra.NoFileCompletions, into(target, nonEmpty))
}

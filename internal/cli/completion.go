package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"kebiao/internal/message"
)

func newCompletionCommand(c *console) *cobra.Command {
	shells := []string{"bash", "zsh", "fish", "powershell"}
	return &cobra.Command{
		Use:         "completion",
		Short:       message.CompletionShort.In(c.language),
		Annotations: c.helpParts(verbatim("kebiao completion "+strings.Join(shells, "|")), verbatim("")),
		Example: "source <(kebiao completion bash)\nsource <(kebiao completion zsh)\nkebiao completion fish | source\n" +
			"kebiao completion powershell | Out-String | Invoke-Expression",
		ValidArgs: shells,
		RunE: func(command *cobra.Command, args []string) error {
			switch root := command.Root(); strings.Join(args, " ") {
			case "bash":
				return root.GenBashCompletionV2(c.stdout, true)
			case "zsh":
				return root.GenZshCompletion(c.stdout)
			case "fish":
				return root.GenFishCompletion(c.stdout, true)
			case "powershell":
				return root.GenPowerShellCompletionWithDesc(c.stdout)
			}
			return usageError{message.NeedShell.With(message.List(shells))}
		},
	}
}

// completeFormats offers the formats that a list for --to does not yet have.
func completeFormats(_ *cobra.Command, _ []string, typed string) (offers []cobra.Completion, _ cobra.ShellCompDirective) {
	done := typed[:strings.LastIndex(typed, ",")+1]
	names := formatNames()
	if done == "" {
		names = append(names, allFormats)
	}
	for _, name := range names {
		if strings.HasPrefix(done+name, typed) && !slices.Contains(strings.Split(done, ","), name) {
			offers = append(offers, done+name)
		}
	}
	return offers, cobra.ShellCompDirectiveNoFileComp
}

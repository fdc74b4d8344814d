package cli

import "github.com/spf13/cobra"

func compareCommands(c *console) []*cobra.Command {
	return []*cobra.Command{newFreeCommand(c), newDiffCommand(c)}
}

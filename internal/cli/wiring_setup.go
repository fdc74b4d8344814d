package cli

import "github.com/spf13/cobra"

func setupCommands(c *console) []*cobra.Command { return []*cobra.Command{newSetupCommand(c)} }

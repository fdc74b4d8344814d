package cli

import "github.com/spf13/cobra"

func doctorCommands(*console) []*cobra.Command { return nil }

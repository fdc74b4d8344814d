package cli

import "github.com/spf13/cobra"

func compareCommands(*console) []*cobra.Command { return nil }

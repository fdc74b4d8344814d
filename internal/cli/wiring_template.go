package cli

import "github.com/spf13/cobra"

func templateCommands(*console) []*cobra.Command { return nil }

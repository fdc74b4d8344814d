package cli

import "github.com/spf13/cobra"

func templateCommands(c *console) []*cobra.Command { return []*cobra.Command{newTemplateCommand(c)} }

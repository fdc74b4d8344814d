package cli

import "github.com/spf13/cobra"

func doctorCommands(c *console) []*cobra.Command { return []*cobra.Command{newDoctorCommand(c)} }

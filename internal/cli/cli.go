// Package cli is kebiao's command line.
package cli

import (
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"kebiao/export"
	"kebiao/internal/pipeline"
	"kebiao/schedule"
)

// Main runs the command line and returns the exit status.
func Main(version string) int {
	var to, out string
	convert := &cobra.Command{Use: "convert FILE", Args: cobra.ExactArgs(1), RunE: func(_ *cobra.Command, args []string) error {
		format, ok := export.Lookup(to)
		if !ok {
			return fmt.Errorf("unknown format %q", to)
		}
		in, err := pipeline.Load(args[0])
		if err != nil {
			return err
		}
		terms := pipeline.Terms{Today: schedule.DateOf(time.Now())}
		source, err := pipeline.Read(in, pipeline.ReadOptions{Now: time.Now(), Near: terms.Near()})
		if err != nil {
			return err
		}
		if err := terms.Settle(source); err != nil {
			return err
		}
		writer := pipeline.Writer{Formats: []export.Format{format}, Inputs: args}
		_, err = writer.WriteFolder(out, source)
		return err
	}}
	convert.Flags().StringVar(&to, "to", "md", "format")
	convert.Flags().StringVarP(&out, "output", "o", ".", "folder")
	root := &cobra.Command{Use: "kebiao", Version: version, SilenceUsage: true}
	root.AddCommand(convert)
	root.SetOut(os.Stdout)
	if root.Execute() != nil {
		return 1
	}
	return 0
}

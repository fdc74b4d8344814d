package export

import (
	"errors"
	"io"

	"kebiao/schedule"
)

func writeMarkdown(io.Writer, *schedule.Schedule, Options) error { return errors.ErrUnsupported }

func writeICS(io.Writer, *schedule.Schedule, Options) error { return errors.ErrUnsupported }

// WriteReport writes the processing report. files are the names written beside it.
func WriteReport(_ io.Writer, _ *schedule.Schedule, _ []string) error { return errors.ErrUnsupported }

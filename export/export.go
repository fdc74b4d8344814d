// Package export writes a schedule in the formats that people and their apps
// read, and the report that goes with them.
//
// Find a [Format] with [Lookup] and call [Format.Write]. Every writer takes a
// schedule that has been settled, and leaves it unchanged.
package export

import (
	"fmt"
	"io"
	"time"

	"kebiao/schedule"
)

// Options are the choices that writers take. Each format ignores those that mean nothing to it.
type Options struct {
	// Now stamps the output, and zero means the present. A calendar with a
	// later stamp supersedes one with an earlier.
	Now time.Time
	// Alarm is how long before a lesson to remind, and zero means not at all.
	Alarm time.Duration
	// FlatICS writes one event for each span of each lesson, with no recurrence.
	FlatICS bool
}

// DefaultAlarm is the usual value for [Options.Alarm].
const DefaultAlarm = 15 * time.Minute

// A Format is one kind of output.
type Format struct {
	// Name is what a user types to choose it.
	Name string
	// Dated is set if the output depends on the term's start and length.
	Dated bool
	// Timed is set if the output shows clock times.
	Timed bool

	prefix, suffix string
	write          func(io.Writer, *schedule.Schedule, Options) error
}

// Formats lists every format.
func Formats() []Format {
	return []Format{
		{Name: "md", Timed: true, suffix: ".md", write: writeMarkdown},
		{Name: "ics", Dated: true, Timed: true, suffix: ".ics", write: writeICS},
		// The data file marks its own estimates, so it is right whatever they turn out to be.
		{Name: "json", prefix: "Data-", suffix: ".json", write: writeJSON},
	}
}

// Lookup returns the format with this name.
func Lookup(name string) (Format, bool) {
	for _, f := range Formats() {
		if f.Name == name {
			return f, true
		}
	}
	return Format{}, false
}

// FileName returns the name of the file for a source whose name, without its extension, is stem.
func (f Format) FileName(stem string) string { return f.prefix + stem + f.suffix }

// Write writes a settled schedule in this format.
func (f Format) Write(w io.Writer, s *schedule.Schedule, opts Options) error {
	if f.write == nil {
		return fmt.Errorf("unknown format %q", f.Name)
	}
	if opts.Now.IsZero() {
		opts.Now = time.Now()
	}
	return f.write(w, s, opts)
}

func writeJSON(w io.Writer, s *schedule.Schedule, _ Options) error { return schedule.WriteJSON(w, s) }

package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"kebiao/export"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
)

const (
	// standardStream stands for stdin among the inputs and for stdout after -o.
	standardStream = pipeline.StdinName
	allFormats     = "all"
	defaultFormat  = "md"
	calendarFormat = "ics"
)

// A destination is the value of -o.
type destination string

// isSingle reports whether it takes one format of one timetable, being a file or stdout.
func (d destination) isSingle() bool {
	path := string(d)
	if info, err := os.Stat(path); err == nil && info.IsDir() && path != standardStream {
		return false
	}
	return path == standardStream || filepath.Ext(path) != "" && !strings.HasSuffix(path, `\`)
}

// format returns the format whose own file names end as this one does. The longest ending wins.
func (d destination) format() (best export.Format, ok bool) {
	longest := 0
	for _, f := range export.Formats() {
		_, ending, _ := strings.Cut(f.FileName("*"), "*")
		if strings.HasSuffix(strings.ToLower(string(d)), ending) && len(ending) > longest {
			best, longest = f, len(ending)
		}
	}
	return best, longest > 0
}

func formatNames() (names message.List) {
	for _, f := range export.Formats() {
		names = append(names, f.Name)
	}
	return names
}

// A formatList holds each format once, in the order asked for.
type formatList []export.Format

func (l *formatList) add(name string) error {
	formats := export.Formats()
	if !strings.EqualFold(name, allFormats) {
		f, ok := export.Lookup(strings.ToLower(strings.TrimPrefix(name, ".")))
		if !ok {
			return message.NotOneOf.With(name, append(formatNames(), allFormats))
		}
		formats = []export.Format{f}
	}
	for _, f := range formats {
		if !l.has(f.Name) {
			*l = append(*l, f)
		}
	}
	return nil
}

// formatsNamed is for the names that are constants here.
func formatsNamed(name string) formatList {
	f, _ := export.Lookup(name)
	return formatList{f}
}

func (l formatList) has(name string) bool {
	return slices.ContainsFunc(l, func(f export.Format) bool { return f.Name == name })
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

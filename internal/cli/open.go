package cli

import (
	"path/filepath"
	"slices"

	"kebiao/internal/desktop"
)

// openOutput serves --open.
func (v *conversion) openOutput() {
	if !v.opts.open || slices.Contains(v.faults, errInterrupted) {
		return
	}
	path := v.firstMade[calendarFormat]
	for _, format := range v.opts.formats {
		if path == "" {
			path = v.firstMade[format.Name]
		}
	}
	if path == "" {
		return
	}
	// Nobody wants a whole class's lessons imported into their own calendar.
	if v.written > 1 {
		path = filepath.Dir(path)
	}
	if err := desktop.Open(path); err != nil {
		v.faults = append(v.faults, err)
	}
}

package remind

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"time"
)

// A LastRun is the trace of the scheduler's latest run, whose output nobody sees. It is
// a file, since the store may be the very thing that fails.
type LastRun struct {
	At    time.Time `json:"at"`
	Error string    `json:"error,omitempty"`
}

// ReadLastRun returns the zero value if there is no readable trace.
func ReadLastRun(path string) (last LastRun) {
	if data, err := os.ReadFile(path); err == nil {
		_ = json.Unmarshal(data, &last)
	}
	return last
}

// Write leaves the trace. It is renewed every minute, and so is not worth flushing to the disk.
func (l LastRun) Write(path string) error {
	data, err := json.Marshal(l)
	if err = cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}

// Overdue reports whether a scheduler that works would have run again by now.
func (l LastRun) Overdue(now time.Time) bool { return now.Sub(l.At) > 2*lease }

package assets

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

// workPattern begins the name of a folder for unfinished files with the id of the process that fills it.
const workPattern = ".unfinished-%d-"

// newWorkFolder makes a folder for unfinished files, and removes those of runs that were killed.
func newWorkFolder(parent string) (string, error) {
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return "", cannotWrite(parent, err)
	}
	// What cannot be listed or removed only takes up room.
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		var process int
		if _, err := fmt.Sscanf(entry.Name(), workPattern, &process); err == nil && !running(process) {
			_ = os.RemoveAll(filepath.Join(parent, entry.Name()))
		}
	}
	work, err := os.MkdirTemp(parent, fmt.Sprintf(workPattern, os.Getpid()))
	if err != nil {
		return "", cannotWrite(parent, err)
	}
	return work, nil
}

func running(id int) bool {
	// Windows fails here for a process that has ended, and other systems at the signal, which has no effect.
	process, err := os.FindProcess(id)
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }()
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

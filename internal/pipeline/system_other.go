//go:build !windows

package pipeline

import (
	"io/fs"
	"os"
)

// createVanishing opens a temporary file that is gone once closed, however the process ends.
func createVanishing() (*os.File, error) {
	file, err := os.CreateTemp("", "kebiao-*.tmp")
	if err == nil {
		os.Remove(file.Name())
	}
	return file, err
}

func hasHiddenAttribute(fs.DirEntry) bool { return false }

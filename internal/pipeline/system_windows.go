package pipeline

import (
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/windows"
)

// createVanishing opens a temporary file that is gone once closed, however the process ends.
func createVanishing() (*os.File, error) {
	path := filepath.Join(os.TempDir(), "kebiao-"+rand.Text()+".tmp")
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}

// hasHiddenAttribute leaves the system attribute aside, since Windows also sets it on folders that have an icon.
func hasHiddenAttribute(entry fs.DirEntry) bool {
	info, err := entry.Info()
	if err != nil {
		return false
	}
	data, ok := info.Sys().(*syscall.Win32FileAttributeData)
	return ok && data.FileAttributes&syscall.FILE_ATTRIBUTE_HIDDEN != 0
}

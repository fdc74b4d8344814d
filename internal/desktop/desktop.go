// Package desktop hands a file, a folder or an address to the program that the system has for it.
package desktop

import (
	"errors"
	"path/filepath"
	"strings"
)

// An Error is the failure to open a path.
type Error struct {
	Path string
	Err  error
}

func (e *Error) Error() string { return "opening " + e.Path + ": " + e.Err.Error() }

// Open does what a double click does, and does not wait for the program to end.
// The system goes by the extension, so that must never come from a stranger.
func Open(path string) error {
	// An absolute path cannot be taken for a flag or an address.
	absolute, err := filepath.Abs(path)
	if err == nil {
		err = open(absolute)
	}
	if err != nil {
		return &Error{path, err}
	}
	return nil
}

// Browse opens an http address in the user's browser.
func Browse(address string) error {
	if !strings.HasPrefix(address, "http://") {
		return &Error{address, errors.ErrUnsupported}
	}
	if err := open(address); err != nil {
		return &Error{address, err}
	}
	return nil
}

package atomicfile

import (
	"errors"
	"io/fs"
)

// A Cause is a reason for a failed write that its user can do something about.
type Cause int

// The causes.
const (
	OtherCause Cause = iota
	DiskFull
	// NotWritable is a read-only disk, folder or file.
	NotWritable
	// InUse is a file that another program, such as Excel, holds open.
	InUse
)

// CauseOf sorts the error of a write, on any system.
func CauseOf(err error) Cause {
	switch {
	case isFull(err):
		return DiskFull
	case isInUse(err):
		return InUse
	case isReadOnly(err) || errors.Is(err, fs.ErrPermission):
		return NotWritable
	}
	return OtherCause
}

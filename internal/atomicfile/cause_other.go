//go:build !windows

package atomicfile

import (
	"errors"
	"os"
	"syscall"
)

func isFull(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG)
}

func isReadOnly(err error) bool { return errors.Is(err, syscall.EROFS) }

func isInUse(err error) bool { return errors.Is(err, syscall.EBUSY) }

func rename(from, to string) error { return os.Rename(from, to) }

package atomicfile

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

func isFull(err error) bool {
	return errors.Is(err, windows.ERROR_DISK_FULL) || errors.Is(err, windows.ERROR_HANDLE_DISK_FULL) || errors.Is(err, windows.ERROR_DISK_QUOTA_EXCEEDED)
}

func isReadOnly(err error) bool { return errors.Is(err, windows.ERROR_WRITE_PROTECT) }

func isInUse(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_LOCK_VIOLATION) || errors.Is(err, windows.ERROR_USER_MAPPED_FILE)
}

// rename waits a moment for a virus scanner, which opens each new file briefly.
func rename(from, to string) error {
	err := os.Rename(from, to)
	for pause := 10 * time.Millisecond; pause < 200*time.Millisecond && (isInUse(err) || errors.Is(err, windows.ERROR_ACCESS_DENIED)); pause *= 2 {
		time.Sleep(pause)
		err = os.Rename(from, to)
	}
	// Replacing a file that is open gives "access denied". Opening it gives the true reason.
	if errors.Is(err, windows.ERROR_ACCESS_DENIED) {
		if name, nameErr := windows.UTF16PtrFromString(to); nameErr == nil {
			handle, openErr := windows.CreateFile(name, windows.GENERIC_WRITE, 0, nil, windows.OPEN_EXISTING, 0, 0)
			if openErr == nil {
				_ = windows.CloseHandle(handle)
			} else if isInUse(openErr) {
				return openErr
			}
		}
	}
	return err
}

package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"sync"

	"kebiao/internal/message"
)

// applicationID is "KEBI", which marks the file as kebiao's.
const applicationID = 0x4B454249

// The layout of SQLite's file header.
const (
	headerMagic     = "SQLite format 3\x00"
	headerSize      = 100
	versionOffset   = 60
	applicationMark = 68
)

// claims counts this process's open stores by file. Closing any descriptor of
// a file drops all of a process's POSIX locks on it, so the header of a file
// that is in use must not be read again.
var claims struct {
	sync.Mutex
	count map[string]int
}

func claim(path string, newest int) error {
	claims.Lock()
	defer claims.Unlock()
	if claims.count[path] == 0 {
		if err := checkHeader(path, newest); err != nil {
			return err
		}
	}
	if claims.count == nil {
		claims.count = map[string]int{}
	}
	claims.count[path]++
	return nil
}

func release(path string) {
	claims.Lock()
	defer claims.Unlock()
	claims.count[path]--
}

// checkHeader looks at the file without SQLite, which would recover or
// checkpoint another program's database merely by opening it. It creates a
// missing file, readable by its owner alone.
func checkHeader(path string, newest int) error {
	file, err := os.OpenFile(path, os.O_RDONLY|os.O_CREATE, 0o600)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	defer file.Close()
	header, err := io.ReadAll(io.LimitReader(file, headerSize))
	if err != nil || len(header) == 0 {
		return err
	}
	if len(header) < headerSize || !bytes.HasPrefix(header, []byte(headerMagic)) ||
		binary.BigEndian.Uint32(header[applicationMark:]) != applicationID {
		return message.StoreForeign.With()
	}
	return checkVersion(int(binary.BigEndian.Uint32(header[versionOffset:])), newest)
}

func checkVersion(version, newest int) error {
	if version > newest {
		return message.StoreNewer.With(version, newest)
	}
	return nil
}

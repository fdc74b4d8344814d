// Package ole reads the compound files that hold legacy Office documents, and
// the little-endian structures inside them.
package ole

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/richardlehane/mscfb"

	"kebiao/ingest/internal/document"
)

// A File is an open compound file. Only its top level is visible, so that an
// embedded workbook is never taken for the document.
type File struct {
	entries map[string]*mscfb.File
	size    int64
}

// Open reads the directory of a compound file.
func Open(data []byte) (*File, error) {
	r, err := mscfb.New(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", document.ErrDamaged, err)
	}
	f := &File{entries: map[string]*mscfb.File{}, size: int64(len(data))}
	for _, entry := range r.File {
		if len(entry.Path) == 0 {
			f.entries[strings.ToLower(entry.Name)] = entry
		}
	}
	return f, nil
}

// Has reports whether the file has a stream or storage of that name.
func (f *File) Has(name string) bool { return f.entries[strings.ToLower(name)] != nil }

// Stream returns the bytes of a stream. A stream can be read only once.
func (f *File) Stream(name string) ([]byte, error) {
	entry := f.entries[strings.ToLower(name)]
	if entry == nil {
		return nil, fmt.Errorf("%w: no %s stream", document.ErrDamaged, name)
	}
	if entry.Size > f.size {
		return nil, fmt.Errorf("%w: the %s stream is longer than the file", document.ErrDamaged, name)
	}
	data := make([]byte, entry.Size)
	if _, err := io.ReadFull(entry, data); err != nil {
		return nil, fmt.Errorf("%w: %s stream: %w", document.ErrDamaged, name, err)
	}
	return data, nil
}

// Package ingest reads a file into tables and text, each with its place in the
// source. It knows file formats and nothing of timetables; package normalize
// interprets the result.
//
// Call [Read]. It finds the format from the bytes: PDF, Excel (xlsx, xls, 2003
// XML), Word (docx, doc, XML), HTML, MHTML, CSV, Markdown or plain text, in
// UTF-8, UTF-16, GB18030 or Big5; and with [OCR], pictures and scans. It never
// uses the network.
package ingest

import (
	"fmt"
	"io/fs"

	"kebiao/ingest/internal/document"
)

// Options tell [Read] where the data came from. The zero value is fine.
type Options struct {
	// Name is the file's name. It only breaks ties between CSV, Markdown and
	// plain text.
	Name string
	// Siblings is the folder that holds the file, or nil. A saved web page may
	// keep its frames and style sheets there.
	Siblings fs.FS
	// OCR, if set, has pictures read, and malformed PDFs repaired. Both take
	// seconds rather than milliseconds, and need what kebiao setup installs.
	OCR *OCR
}

// Read returns the content of a file. An error wraps one of this package's Err
// values or [errors.ErrUnsupported]. Content that could not be read from an
// otherwise readable file is listed in the document's Omissions.
func Read(data []byte, opts Options) (doc *Document, err error) {
	if err := document.LimitBytes(len(data), MaxFileBytes, "in all"); err != nil {
		return nil, err
	}
	defer func() {
		if cause := recover(); cause != nil {
			doc, err = nil, fmt.Errorf("%w: %v", ErrDamaged, cause)
		}
	}()
	if doc, err = read(&input{Options: opts, data: data}); err != nil {
		return nil, err
	}
	return readQuoted(doc), nil
}

func read(in *input) (*Document, error) {
	for _, f := range formats {
		if f.matches(in) {
			return f.read(in)
		}
	}
	return readPlain(in)
}

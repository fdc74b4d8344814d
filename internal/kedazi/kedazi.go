// Package kedazi moves the files of 课搭子 into the store and out of it without
// loss. The store keeps each file as it was imported. An export writes that
// file again, with whatever has been changed in the store since.
package kedazi

import (
	"bytes"
	"encoding/json"

	"kebiao/internal/entity"
	format "kebiao/internal/format/kedazi"
	"kebiao/internal/message"
	"kebiao/internal/store"
)

// originals holds each courses.json under its term's ID, and schedule.json under its name.
const originals store.Collection[json.RawMessage] = "kedazi"

// A File is one exported file, and what it could not hold.
type File struct {
	Name   string
	Data   []byte
	Losses []message.Localized
}

// Export returns courses.json for a term, unless that is nil, and schedule.json with every event.
func Export(tx *store.Tx, book *entity.Book, term *entity.Term) (files []File, err error) {
	if term != nil {
		courses, err := exportCourses(tx, book, term)
		if err != nil {
			return nil, err
		}
		files = append(files, courses)
	}
	events, err := exportEvents(tx, book)
	return append(files, events), err
}

func indented(root format.Object) []byte {
	var b bytes.Buffer
	// What Encode returns is valid.
	_ = json.Indent(&b, format.Encode(root), "", "  ")
	return append(b.Bytes(), '\n')
}

func lossOf(text message.Text, names message.List) []message.Localized {
	if len(names) == 0 {
		return nil
	}
	return []message.Localized{text.With(names)}
}

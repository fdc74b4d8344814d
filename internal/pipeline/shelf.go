package pipeline

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"kebiao/export"
	"kebiao/schedule"
)

// shelfMemory is how much a Shelf keeps in memory before it opens a file.
const shelfMemory = 1 << 20

// A Shelf holds what a batch needs again later, so that memory does not grow
// with the batch. It uses a temporary file that ends with the process, and
// memory if that cannot be written. The zero value is ready, and safe for concurrent use.
type Shelf struct {
	mutex          sync.Mutex
	file           *os.File
	inMemory, size int64
}

// Put keeps data, which the caller must leave alone from then on.
func (s *Shelf) Put(data []byte) *io.SectionReader {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	length := int64(len(data))
	if s.inMemory+length > shelfMemory && s.store(data) {
		return io.NewSectionReader(s.file, s.size-length, length)
	}
	s.inMemory += length
	return io.NewSectionReader(bytes.NewReader(data), 0, length)
}

func (s *Shelf) store(data []byte) bool {
	var err error
	if s.file == nil {
		s.file, err = createVanishing()
	}
	if err == nil {
		_, err = s.file.WriteAt(data, s.size)
	}
	if err == nil {
		s.size += int64(len(data))
	}
	return err == nil
}

// Close gives up all that was put.
func (s *Shelf) Close() {
	if s.file != nil {
		s.file.Close()
	}
}

// Take returns what [Shelf.Put] kept.
func Take(kept *io.SectionReader) ([]byte, error) {
	data := make([]byte, kept.Size())
	_, err := io.ReadFull(io.NewSectionReader(kept, 0, kept.Size()), data)
	return data, err
}

// A spool is text that goes to a shelf as it grows.
type spool struct {
	pieces []*io.SectionReader
	rest   []byte
	size   int
}

func (s *spool) addLine(shelf *Shelf, line string) {
	const piece = 32 << 10
	s.rest, s.size = append(append(s.rest, line...), '\n'), s.size+len(line)+1
	if len(s.rest) > piece {
		s.pieces, s.rest = append(s.pieces, shelf.Put(s.rest)), nil
	}
}

func (s *spool) copyTo(b *bytes.Buffer) error {
	for _, piece := range s.pieces {
		data, err := Take(piece)
		if err != nil {
			return err
		}
		b.Write(data)
	}
	b.Write(s.rest)
	return nil
}

// parked is the bulk of a Timetable, as it lies on a shelf.
type parked struct {
	Read  *schedule.Schedule
	Crops []export.Crop
}

// Park moves the bulk of a timetable to the shelf, until [Terms.Open] is called.
func (s *Shelf) Park(t *Timetable) error {
	var b bytes.Buffer
	if err := gob.NewEncoder(&b).Encode(parked{Read: t.read, Crops: t.crops}); err != nil {
		return errors.Join(ErrInternal, err)
	}
	t.parked = s.Put(b.Bytes())
	t.Close()
	return nil
}

// Close drops the settled Schedule, and whatever else a shelf has a copy of.
func (t *Timetable) Close() {
	t.Schedule = nil
	if t.parked != nil {
		t.read, t.crops = nil, nil
	}
}

func (t *Timetable) unpark() error {
	if t.read != nil {
		return nil
	}
	var p parked
	data, err := Take(t.parked)
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(&p)
	}
	if err != nil {
		return fmt.Errorf("reading the temporary file: %w", err)
	}
	t.read, t.crops = p.Read, p.Crops
	return nil
}

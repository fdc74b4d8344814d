// Package pipeline joins the stages of a conversion for every front end. It
// prints nothing and asks nothing.
//
// A [Finder] lists what a command's arguments name, and [Load] or [NewInput]
// gives one [Input]. [Read] finds its timetables, [Terms.Settle] places them on
// the calendar, [NameOutputs] names them, and a [Writer] renders and stores the files.
package pipeline

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"kebiao/ingest"
	"kebiao/internal/format/ics"
	"kebiao/internal/termfile"
	"kebiao/normalize"
	"kebiao/schedule"
)

// Causes of failure, beside those of packages ingest and normalize.
var (
	ErrFolder   = errors.New("this is a folder")
	ErrDataFile = errors.New("the data file is not valid")
	ErrInternal = errors.New("internal error")
)

// An Input is the content of one file.
type Input struct {
	// Name is the file's name without its folder, and is empty for pasted text.
	Name string
	// Path tells the input from others: an absolute path, which may lead into
	// an archive, or an address. It is empty for pasted text.
	Path string
	// Siblings is the folder that holds the file, or nil.
	Siblings fs.FS
	Data     []byte
}

// Load reads a file.
func Load(path string) (Input, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return Input{}, err
	}
	file, err := os.Open(path)
	if err != nil {
		return Input{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return Input{}, err
	case info.IsDir():
		return Input{}, ErrFolder
	case info.Size() > ingest.MaxFileBytes:
		return Input{}, fileTooLarge()
	}
	// Unpacking a zip from Windows on another system leaves its names in GBK.
	in, err := readInput(utf8OrGBK(filepath.Base(path)), file, info.Size())
	in.Path, in.Siblings = absolute, os.DirFS(filepath.Dir(absolute))
	return in, err
}

func fileTooLarge() error {
	return fmt.Errorf("over %d MB in all: %w", ingest.MaxFileBytes>>20, ingest.ErrTooLarge)
}

// NewInput reads content that is no file on disk.
func NewInput(name string, r io.Reader) (Input, error) {
	data, err := io.ReadAll(io.LimitReader(r, ingest.MaxFileBytes+1))
	if err == nil && len(data) > ingest.MaxFileBytes {
		err = fileTooLarge()
	}
	return Input{Name: name, Data: data}, err
}

// readInput takes half the memory of NewInput, if the size is right.
func readInput(name string, r io.Reader, size int64) (Input, error) {
	data := make([]byte, size)
	n, err := io.ReadFull(r, data)
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, io.EOF) {
		return Input{}, err
	}
	rest, err := NewInput(name, r)
	return Input{Name: name, Data: append(data[:n], rest.Data...)}, err
}

// ReadOptions are the facts that an input does not hold.
type ReadOptions struct {
	// Now stamps each timetable.
	Now time.Time
	// Near is a day in or near the term.
	Near        schedule.Date
	RoomAliases map[string]string
	Pictures    Pictures
	// Preview asks for each source's Preview.
	Preview bool
}

// Read finds the timetables in an input.
func Read(in Input, opts ReadOptions) (source *Source, err error) {
	defer Catch(&err)
	source = &Source{Path: in.Path, extension: filepath.Ext(in.Name), checksum: checksum(in.Data)}
	var schedules []*schedule.Schedule
	var doc *ingest.Document
	var text []byte
	// Longer text is left for ingest to refuse.
	if len(in.Data) <= ingest.MaxTextBytes {
		text = asUTF8(ics.MendFolds(in.Data))
	}
	if inner, ok := unfence(text); ok {
		text, in.Data = inner, inner
	}
	if format, ok := detectScheduleFormat(text); ok {
		schedules, err = format.read(text, opts.Near)
	} else if isCanonicalJSON(text) {
		source.isData = true
		schedules, err = readData(text)
	} else {
		schedules, doc, err = readDocument(in, opts)
	}
	if err != nil {
		return nil, err
	}
	if opts.Preview && doc != nil {
		source.Preview = previewOf(doc, in.Data)
	}
	source.Stem = stemOf(strings.TrimSuffix(in.Name, source.extension), source.isData)
	for i, label := range labels(schedules) {
		s := schedules[i]
		s.Meta.SourceFile = cmp.Or(s.Meta.SourceFile, in.Name)
		if s.Meta.ExtractedAt.IsZero() {
			s.Meta.ExtractedAt = opts.Now.Truncate(time.Second)
		}
		t := newTimetable(label, s)
		t.crops, source.Timetables = cropsOf(doc, s), append(source.Timetables, t)
	}
	return source, nil
}

// ReadBells reads a 作息时间表. The review items say what was assumed in doing so.
func ReadBells(in Input, near schedule.Date) (bells schedule.Bells, review []schedule.ReviewItem, err error) {
	defer Catch(&err)
	if text := asUTF8(in.Data); isCanonicalJSON(text) {
		s, err := schedule.ReadJSON(text)
		if err != nil {
			return bells, nil, fmt.Errorf("%w: %w", ErrDataFile, err)
		}
		if s.Bells.Periods = printed(s.Bells.Periods); len(s.Bells.Periods) == 0 {
			return bells, nil, normalize.ErrNoBells
		}
		return s.Bells, withCode(s.Review, termfile.CodeBellSeason), nil
	}
	r := interpret(in, Pictures{}, func(doc *ingest.Document) (s schedule.Schedule, err error) {
		s.Bells, s.Review, err = normalize.Bells(doc, normalize.Options{File: in.Name, Near: near})
		return s, err
	})
	return r.result.Bells, r.result.Review, r.err
}

func (in Input) document(ocr *ingest.OCR) (*ingest.Document, error) {
	return ingest.Read(in.Data, ingest.Options{Name: in.Name, Siblings: in.Siblings, OCR: ocr})
}

func readDocument(in Input, opts ReadOptions) ([]*schedule.Schedule, *ingest.Document, error) {
	r := interpret(in, opts.Pictures, func(doc *ingest.Document) ([]*schedule.Schedule, error) {
		schedules, err := normalize.Timetables(doc, normalize.Options{File: in.Name, Near: opts.Near, RoomAliases: opts.RoomAliases})
		if err == nil && len(schedules) == 0 {
			err = normalize.ErrNoTimetable
		}
		return schedules, err
	})
	for _, s := range r.result {
		s.Review = append(s.Review, r.review...)
	}
	return r.result, r.doc, withSampleLine(r.err, r.doc)
}

func readData(text []byte) ([]*schedule.Schedule, error) {
	s, err := schedule.ReadJSON(text)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDataFile, err)
	}
	if isEmpty(s) {
		return nil, normalize.ErrNoLessons
	}
	return []*schedule.Schedule{s}, nil
}

// isCanonicalJSON reports whether text is meant as a data file. It does not
// parse it, so that a slip in editing gets the JSON reader's message.
func isCanonicalJSON(text []byte) bool {
	// A comment is an error in JSON, which is better said than read as a timetable.
	text = bytes.TrimSpace(text)
	return (bytes.HasPrefix(text, []byte("{")) || bytes.HasPrefix(text, []byte("//"))) && bytes.Contains(text, []byte(`"schedule"`))
}

// asUTF8 decodes a text file, which an editor on Windows may have saved as
// UTF-16 or GBK. It returns nil for a binary file.
func asUTF8(data []byte) []byte {
	isUTF16 := bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff"))
	if !isUTF16 && (bytes.IndexByte(data, 0) >= 0 || bytes.HasPrefix(data, []byte("%PDF"))) {
		return nil
	}
	if utf8.Valid(data) {
		return bytes.TrimPrefix(data, []byte("\ufeff"))
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(simplifiedchinese.GB18030.NewDecoder()), data)
	if err != nil {
		return nil
	}
	return text
}

// Catch is deferred to turn a panic into ErrInternal, so that one input cannot end the run.
func Catch(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%w: %v", ErrInternal, cause)
	}
}

func checksum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

// unfence returns what stands in a code fence that holds all of text, as in a copy from a chat.
// The fence's lines are left empty, so that the others keep their numbers.
func unfence(text []byte) ([]byte, bool) {
	fence := []byte("```")
	text = bytes.TrimRight(text, " \r\n")
	start := bytes.IndexByte(text, '\n')
	if start < 0 || !bytes.HasPrefix(text, fence) || !bytes.HasSuffix(text, fence) || bytes.Count(text, fence) != 2 {
		return nil, false
	}
	return text[start : len(text)-len(fence)], true
}

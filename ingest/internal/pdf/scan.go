package pdf

import (
	"bytes"
	"errors"
	"fmt"

	"kebiao/ingest/internal/document"
)

// An object is one indirect object, or a trailer, as it stands in the file.
type object struct {
	number, generation int
	body, stream       []byte
	// kind is the Type of a dictionary.
	kind []byte
	// hasRoot marks a trailer or a cross-reference stream that names the catalog.
	hasRoot bool
	// packed marks an object from an object stream.
	packed bool
	// length is the Length of a dictionary, if it is given directly.
	length int
}

const maxObjects = 250_000

func limitObjects(count int) error { return document.Limit(count, maxObjects, "PDF objects") }

var errCutOff = errors.New("the end of the PDF is missing")

// scan lists the objects of a file in the order in which they were written. It
// ignores the cross-reference table, whose offsets are often wrong: an update
// is always appended, so the last object of each number is the current one.
func scan(data []byte) ([]object, error) {
	start := bytes.Index(data, []byte("%PDF-"))
	if start < 0 {
		return nil, fmt.Errorf("no PDF header: %w", document.ErrDamaged)
	}
	var objects []object
	var before [2]token
	end := start
	for l := (lexer{data: data, pos: start}); ; {
		// Junk between objects must not open a string that swallows them.
		if l.skipSpace(); l.pos < len(data) && (data[l.pos] == '(' || data[l.pos] == '<') {
			l.pos++
			continue
		}
		t := l.next()
		if t.kind == tokenEnd {
			break
		}
		numbered := t.kind == tokenKeyword && bytes.HasPrefix(t.text, []byte("obj")) &&
			before[0].kind == tokenNumber && before[1].kind == tokenNumber
		if numbered || t.is(tokenKeyword, "trailer") {
			var o object
			if numbered {
				l.pos -= len(t.text) - len("obj")
				o.number, o.generation = int(before[0].number), int(before[1].number)
			}
			o.read(&l)
			objects, end = append(objects, o), l.pos
			if err := limitObjects(len(objects)); err != nil {
				return nil, err
			}
		}
		before[0], before[1] = before[1], t
	}
	if !bytes.Contains(data[end:], []byte("startxref")) && !bytes.Contains(data[end:], []byte("%%EOF")) {
		return nil, fmt.Errorf("%w: %w", errCutOff, document.ErrDamaged)
	}
	return objects, nil
}

// read takes the object's value, and its stream if one follows.
func (o *object) read(l *lexer) {
	l.skipSpace()
	start := l.pos
	var previous token
	for depth := 0; ; {
		at := l.pos
		t := l.next()
		if t.kind == tokenEnd || t.is(tokenKeyword, "endobj") {
			l.pos = at
			break
		}
		if depth == 1 {
			o.noteEntry(previous, t)
		}
		switch t.kind {
		case tokenOpen:
			depth++
		case tokenClose:
			depth--
		}
		if depth <= 0 {
			break
		}
		previous = t
	}
	o.body = l.data[start:l.pos]
	after := *l
	if after.skipSpace(); bytes.HasPrefix(l.data[after.pos:], []byte("stream")) {
		l.pos = after.pos + len("stream")
		o.readStream(l)
	}
}

func (o *object) noteEntry(key, value token) {
	switch {
	case key.is(tokenName, "Type"):
		o.kind = value.text
	case key.is(tokenName, "Root"):
		o.hasRoot = true
	case key.is(tokenName, "Length"):
		o.length = int(value.number)
	}
}

func (o *object) readStream(l *lexer) {
	rest := l.data[l.pos:]
	if padded := bytes.TrimLeft(rest, " "); len(padded) > 0 && isSpace(padded[0]) {
		rest = padded
	}
	rest = bytes.TrimPrefix(bytes.TrimPrefix(rest, []byte("\r")), []byte("\n"))
	keyword := []byte("endstream")
	if o.length >= 0 && o.length <= len(rest) && bytes.HasPrefix(bytes.TrimLeft(rest[o.length:], "\r\n "), keyword) {
		o.stream = rest[:o.length]
	} else {
		o.stream, _, _ = bytes.Cut(rest, keyword)
	}
	l.pos = len(l.data) - len(rest) + len(o.stream)
}

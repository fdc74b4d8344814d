// Package officeart lists the shapes in the drawings of legacy Office files,
// as specified in [MS-ODRAW].
package officeart

import (
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/ole"
)

const (
	recGroup      = 0xF003
	recShape      = 0xF004
	recIdentity   = 0xF00A
	recProperties = 0xF00B
	recAnchor     = 0xF010
	recClientData = 0xF011

	propPicture = 0x0104
	propWordArt = 0x00C0

	headerSize = 8
)

// A Shape is one object of a drawing.
type Shape struct {
	ID int
	// Outermost is the ID of the group that places the shape, or its own ID.
	Outermost int
	// Anchor is the host application's record of the place, or the group's.
	Anchor ole.Bytes
	// DataEnd is the offset in the drawing just past the mark that stands for
	// the host's own record of the shape, or 0.
	DataEnd int
	WordArt string
	Picture bool
}

// Size returns the length of the record that data starts with.
func Size(data ole.Bytes) int { return headerSize + len(data.Slice(headerSize, data.I32(4))) }

// Shapes returns the shapes in a sequence of records, in order.
func Shapes(data ole.Bytes) []Shape {
	var w walker
	w.walk(data, 0, 0, nil)
	return w.shapes
}

type walker struct{ shapes []Shape }

// walk visits the records in a container. Depth counts containers; group is
// the shape that places everything in this one, if any.
func (w *walker) walk(data ole.Bytes, offset, depth int, group *Shape) {
	for at := 0; data.Holds(at, headerSize) && depth < document.MaxDepth && len(w.shapes) < document.MaxCells; {
		record := data.Slice(at, Size(data.From(at)))
		switch body := record.From(headerSize); {
		case record.U16(2) == recShape:
			shape, leadsGroup := readShape(body, offset+at+headerSize)
			if group != nil {
				shape.Outermost, shape.Anchor = group.ID, group.Anchor
			} else if leadsGroup {
				group = &shape
			}
			w.shapes = append(w.shapes, shape)
		case record.U8(0)&0xF == 0xF, record.U16(2) == recGroup:
			w.walk(body, offset+at+headerSize, depth+1, group)
		}
		at += len(record)
	}
}

func readShape(data ole.Bytes, offset int) (s Shape, leadsGroup bool) {
	for at := 0; data.Holds(at, headerSize); {
		record := data.Slice(at, Size(data.From(at)))
		at += len(record)
		switch body := record.From(headerSize); record.U16(2) {
		case recIdentity:
			const isGroup, isWholeDrawing = 1, 4
			s.ID, s.Outermost = body.I32(0), body.I32(0)
			leadsGroup = body.U8(4)&(isGroup|isWholeDrawing) == isGroup
		case recProperties:
			s.readProperties(body, record.U16(0)>>4)
		case recAnchor:
			s.Anchor = body
		case recClientData:
			s.DataEnd = offset + at
		}
	}
	return s, leadsGroup
}

func (s *Shape) readProperties(data ole.Bytes, count int) {
	const entrySize, isComplex = 6, 0x8000
	extra := data.From(count * entrySize)
	for i := range min(count, len(data)/entrySize) {
		id, value := data.U16(i*entrySize), data.I32(i*entrySize+2)
		var long ole.Bytes
		if id&isComplex != 0 {
			long, extra = extra.Slice(0, value), extra.From(value)
		}
		switch id & 0x3FFF {
		case propPicture:
			s.Picture = true
		case propWordArt:
			s.WordArt = ole.Text(long.Units())
		}
	}
}

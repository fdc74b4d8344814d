package doc

import (
	"errors"
	"slices"
	"testing"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/officetest"
)

// A stretch is one piece of text. If it ends a paragraph, that has properties.
// A string is stored in UTF-16, and bytes as they are.
type stretch struct {
	text       any
	properties []byte
	change     int
}

// build lays out a document whose pieces are stored in reverse order.
func build(data []byte, stretches ...stretch) *file {
	pack := officetest.Pack
	const textStart, pageNumber = 1024, 3
	main := make([]byte, (pageNumber+1)*pageSize)
	page := main[pageNumber*pageSize:]
	count := len(stretches)
	page[pageSize-1] = byte(count)
	descriptors := make([][]byte, count)
	lengths := make([]int, count)
	offset, free := textStart, pageSize-2
	for i := range count {
		index := count - 1 - i
		s, stored := stretches[index], pack(stretches[index].text)
		descriptors[index], lengths[index] = pack(0, int32(offset), s.change), len(stored)/2
		if _, narrow := s.text.([]byte); narrow {
			descriptors[index], lengths[index] = pack(0, int32(2*offset|1<<30), s.change), len(stored)
		}
		copy(main[offset:], stored)
		copy(page[4*i:], pack(int32(offset), int32(offset+len(stored))))
		offset += len(stored)
		words := (len(s.properties) + 3) / 2
		free -= 2 + 2*words
		copy(page[free:], pack([]byte{0, byte(words)}, 0, s.properties))
		page[4*(count+1)+13*i] = byte(free / 2)
	}
	positions, length := pack(int32(0)), 0
	for _, n := range lengths {
		length += n
		positions = append(positions, pack(int32(length))...)
	}
	pieces := slices.Concat(positions, slices.Concat(descriptors...))
	pages := pack(int32(textStart), int32(offset), int32(pageNumber))
	const longs, directory = 62, 154
	copy(main[32:], pack(14))
	copy(main[longs:], pack(22, [3]int32{}, int32(length)))
	copy(main[directory-2:], pack(93))
	copy(main[directory+8*fibParagraphPages:], pack(int32(0), int32(len(pages))))
	copy(main[directory+8*fibPieces:], pack(int32(len(pages)), int32(5+len(pieces))))
	return &file{main: main, table: pack(pages, byte(2), int32(len(pieces)), pieces), data: data}
}

func TestPiecesAndFields(t *testing.T) {
	const bold, deleted = 0x0100 | 0x55<<1, 0x0100 | 0x41<<1
	d, err := build(nil,
		stretch{text: "几何", change: bold},
		stretch{text: "旧\r", change: deleted},
		stretch{text: []byte("\x13REF x\x141\x1e8\x15\x96\vA\r")},
	).read()
	officetest.Expect(t, d, err, "text *几何*¦1-8–⏎A")
}

// merged has one row defined in the data stream, and one built by changes.
func merged() *file {
	pack := officetest.Pack
	inTable := pack(sprmInTable, byte(1))
	rowEnd := pack(inTable, sprmRowEnd, byte(1))
	descriptor := func(flags int) []byte { return pack(flags, [18]byte{}) }
	definition := pack(byte(3), 0, 1000, 2000, 3000, descriptor(3<<5), descriptor(1), descriptor(2))
	stored := pack(rowEnd, sprmDefineRow, len(definition)+1, definition)
	return build(pack(len(stored), stored),
		stretch{text: "a\ab\a\a", properties: inTable},
		stretch{text: "\a", properties: pack(sprmIndirect, int32(0))},
		stretch{text: "\ac\ad\a", properties: inTable},
		stretch{text: "\a", properties: pack(rowEnd, sprmInsertCells, []byte{0, 3}, 1000, sprmMergeDown, []byte{2, 0, 1})},
		stretch{text: "end\r"},
	)
}

func TestRowProperties(t *testing.T) {
	d, err := merged().read()
	officetest.Expect(t, d, err, "table 2x3\n  0,0+2x1 a\n  0,1+1x2 b\n  1,1 c\n  1,2 d\ntext end")
}

func TestFaults(t *testing.T) {
	short := merged()
	short.main = short.main[:1030]
	if _, err := short.read(); !errors.Is(err, document.ErrDamaged) {
		t.Errorf("short stream: got %v", err)
	}
	deep := build(nil, stretch{text: "a\r", properties: officetest.Pack(sprmDepth, int32(1<<30))})
	if _, err := deep.read(); !errors.Is(err, document.ErrTooLarge) {
		t.Errorf("deep table: got %v", err)
	}
}

func FuzzStreams(f *testing.F) {
	seed := merged()
	f.Add([]byte(seed.main), []byte(seed.table), []byte(seed.data))
	f.Fuzz(func(t *testing.T, main, table, data []byte) {
		d, err := (&file{main: main, table: table, data: data}).read()
		officetest.Check(t, d, err)
	})
}

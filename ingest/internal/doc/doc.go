// Package doc reads the binary documents of Word 97 to 2003, as specified in
// [MS-DOC].
package doc

import (
	"errors"
	"fmt"
	"slices"

	"kebiao/ingest/internal/content"
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/flow"
	"kebiao/ingest/internal/ole"
)

// The structures that the file information block points to, by their index.
const (
	fibStyles         = 1
	fibFootnoteTexts  = 3
	fibCommentMarks   = 4
	fibCommentTexts   = 5
	fibSections       = 6
	fibMarginTexts    = 11
	fibCharacterPages = 12
	fibParagraphPages = 13
	fibFonts          = 15
	fibSettings       = 31
	fibPieces         = 33
	fibBodyAnchors    = 40
	fibMarginAnchors  = 41
	fibEndnoteTexts   = 47
	fibDrawings       = 50
	fibBoxTexts       = 56
	fibMarginBoxTexts = 58
	fibLists          = 73
	fibListOverrides  = 74
)

// The parts of the text, in the order in which they are stored.
const (
	partBody = iota
	partFootnotes
	partMargins
	partMacros
	partComments
	partEndnotes
	partBoxes
	partMarginBoxes
	partCount
)

// A file's first fault sticks in err, and ends the reading.
type file struct {
	main, table, data ole.Bytes
	directory         ole.Bytes
	// starts has the position in text of each part, and of their end.
	starts     [partCount + 1]int
	text       []uint16
	pieces     []piece
	characters formatting
	paragraphs formatting
	styles     []style
	lists      []*flow.List
	fonts      []string
	anchors    map[int]*anchor
	comments   map[int]span
	budget     content.Budget
	// work counts characters and property bytes, which a file can reuse.
	work    int
	nesting int
	err     error
}

// A span is a range of positions in the text.
type span struct{ from, to int }

func damaged(what string) error { return fmt.Errorf("%w: %s", document.ErrDamaged, what) }

// Read reads a .doc file.
func Read(data []byte) (*document.Document, error) {
	container, err := ole.Open(data)
	if err != nil {
		return nil, err
	}
	f := &file{}
	if f.main, err = container.Stream("WordDocument"); err != nil {
		return nil, err
	}
	const firstWord97, encrypted, secondTable = 0x00C0, 0x0100, 0x0200
	switch {
	case f.main.U8(1) != 0xA5:
		return nil, damaged("no Word header")
	case f.main.U16(10)&encrypted != 0:
		return nil, document.ErrEncrypted
	case f.main.U16(2) < firstWord97:
		return nil, fmt.Errorf("%w: a document of Word 95 or earlier", errors.ErrUnsupported)
	}
	name := "0Table"
	if f.main.U16(10)&secondTable != 0 {
		name = "1Table"
	}
	if f.table, err = container.Stream(name); err != nil {
		return nil, err
	}
	if container.Has("Data") {
		if f.data, err = container.Stream("Data"); err != nil {
			return nil, err
		}
	}
	return f.read()
}

func (f *file) read() (*document.Document, error) {
	longs := f.main.From(34 + 2*f.main.U16(32))
	pairs := longs.From(2 + 4*longs.U16(0))
	f.directory = pairs.Slice(2, 8*pairs.U16(0))
	for part := range partCount {
		f.starts[part+1] = f.starts[part] + max(0, min(longs.I32(2+4*(3+part)), document.MaxFileBytes))
	}
	if err := f.readText(); err != nil {
		return nil, err
	}
	f.characters = f.readFormatting(fibCharacterPages, characterEntry)
	f.paragraphs = f.readFormatting(fibParagraphPages, paragraphEntry)
	f.readStyles()
	f.readFonts()
	f.readLists()
	f.readComments()
	unanchored := f.readAnchors()

	blocks := f.readSections()
	for _, box := range unanchored {
		blocks = append(blocks, f.blocks(box)...)
	}
	for _, note := range slices.Concat(f.spans(fibFootnoteTexts, 0, partFootnotes), f.spans(fibEndnoteTexts, 0, partEndnotes)) {
		blocks = append(blocks, flow.Flatten(f.blocks(note), flow.Aside))
	}
	if f.err != nil {
		return nil, f.err
	}
	return flow.Document("doc", blocks)
}

func (f *file) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

// spend accounts for n steps of work, and reports whether to go on.
func (f *file) spend(n int) bool {
	if f.work += n + 1; f.work > document.MaxUnpackedBytes {
		f.fail(fmt.Errorf("%w: too much text or formatting", document.ErrTooLarge))
	}
	return f.err == nil
}

// structure returns one of the structures in the table stream.
func (f *file) structure(index int) ole.Bytes {
	return f.table.Slice(f.directory.I32(8*index), f.directory.I32(8*index+4))
}

// A plex is a list of positions, with an item for the range after each but the last.
type plex struct {
	data        ole.Bytes
	count, size int
}

func newPlex(data ole.Bytes, itemSize int) plex {
	return plex{data, max(0, len(data)-4) / (4 + itemSize), itemSize}
}

func (p plex) position(i int) int { return p.data.I32(4 * i) }

func (p plex) item(i int) ole.Bytes { return p.data.Slice(4*(p.count+1)+i*p.size, p.size) }

// spans returns the ranges into which a plex divides a part of the text.
func (f *file) spans(index, itemSize, part int) []span {
	p := newPlex(f.structure(index), itemSize)
	length := f.starts[part+1] - f.starts[part]
	within := func(i int) int { return f.starts[part] + max(0, min(p.position(i), length)) }
	spans := make([]span, min(p.count, document.MaxCells))
	for i := range spans {
		spans[i] = span{within(i), within(i + 1)}
	}
	return spans
}

func (f *file) readComments() {
	const markSize = 30
	marks, texts := newPlex(f.structure(fibCommentMarks), markSize), f.spans(fibCommentTexts, 0, partComments)
	f.comments = map[int]span{}
	for i := range min(marks.count, len(texts)) {
		f.comments[marks.position(i)] = texts[i]
	}
}

// readSections puts each section of the body between its headers and footers.
func (f *file) readSections() []flow.Block {
	const sectionSize, separators, perSection = 12, 6, 6
	const evenHeader, oddHeader, evenFooter, oddFooter, firstHeader, firstFooter = 0, 1, 2, 3, 4, 5
	sections := newPlex(f.structure(fibSections), sectionSize)
	texts := f.spans(fibMarginTexts, 0, partMargins)
	facingPages := f.structure(fibSettings).U8(0)&1 != 0
	var blocks []flow.Block
	from := 0
	for i := 0; from < f.starts[partBody+1] && f.spend(0); i++ {
		to := f.starts[partBody+1]
		if i+1 < sections.count {
			to = max(from, min(sections.position(i+1), to))
		}
		titlePage := false
		props := f.main.From(sections.item(i).I32(2))
		f.eachProperty(props.Slice(2, props.I16(0)), func(code int, operand ole.Bytes) {
			titlePage = titlePage || code == sprmTitlePage && operand.U8(0) != 0
		})
		margin := func(kind int, shown bool) {
			if at := separators + i*perSection + kind; shown && at < len(texts) {
				blocks = append(blocks, flow.Flatten(f.blocks(texts[at]), flow.Aside))
			}
		}
		margin(evenHeader, facingPages)
		margin(oddHeader, true)
		margin(firstHeader, titlePage)
		blocks = append(blocks, f.blocks(span{from, to})...)
		margin(evenFooter, facingPages)
		margin(oddFooter, true)
		margin(firstFooter, titlePage)
		from = to
	}
	return blocks
}

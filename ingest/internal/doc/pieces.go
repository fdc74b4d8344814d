package doc

import (
	"cmp"
	"slices"
	"sort"

	"golang.org/x/text/encoding/charmap"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/ole"
)

// A piece is a stretch of the text that is stored in one place.
type piece struct {
	span
	offset, width int
	// changes are the properties that a fast save applied to the whole piece.
	changes ole.Bytes
}

// readText joins the pieces.
func (f *file) readText() error {
	const propertyGroup, pieceTable, pieceSize, narrow = 1, 2, 8, 1 << 30
	data := f.structure(fibPieces)
	var groups []ole.Bytes
	for data.U8(0) == propertyGroup && len(groups) < 1<<15 {
		groups = append(groups, data.Slice(3, data.U16(1)))
		data = data.From(3 + data.U16(1))
	}
	if data.U8(0) != pieceTable {
		return damaged("no piece table")
	}
	table := newPlex(data.Slice(5, data.I32(1)), pieceSize)
	if err := document.LimitText(2 * table.position(table.count)); err != nil {
		return err
	}
	for i := range table.count {
		item := table.item(i)
		p := piece{span{table.position(i), table.position(i + 1)}, item.I32(2), 2, pieceChanges(item.U16(6), groups)}
		if p.offset&narrow != 0 {
			p.offset, p.width = p.offset&^narrow/2, 1
		}
		if p.from != len(f.text) || p.to < p.from || p.to > len(f.main) || !f.main.Holds(p.offset, (p.to-p.from)*p.width) {
			return damaged("the text lies outside the file")
		}
		stored := f.main.Slice(p.offset, (p.to-p.from)*p.width)
		if p.width == 2 {
			f.text = append(f.text, stored.Units()...)
		} else {
			for _, b := range stored {
				f.text = append(f.text, uint16(charmap.Windows1252.DecodeByte(b)))
			}
		}
		if p.to > p.from {
			f.pieces = append(f.pieces, p)
		}
	}
	if len(f.text) < f.starts[partBody+1] {
		return damaged("the text ends too soon")
	}
	paragraphs := 0
	for _, unit := range f.text {
		if unit == charParagraphEnd || unit == charCellEnd {
			paragraphs++
		}
	}
	return document.LimitCells(paragraphs)
}

// pieceChanges expands the short form in which a piece names its properties.
func pieceChanges(packed int, groups []ole.Bytes) ole.Bytes {
	if packed&1 != 0 {
		if i := packed >> 1; i < len(groups) {
			return groups[i]
		}
		return nil
	}
	if packed == 0 {
		return nil
	}
	code, ok := map[int]int{
		0x0C: sprmListLevel, 0x18: sprmInTable, 0x19: sprmRowEnd,
		0x41: sprmDeleted, 0x55: sprmBold, 0x57: sprmStruck, 0x5C: sprmHidden,
	}[packed>>1&0x7F]
	if !ok {
		return nil
	}
	return ole.Bytes{byte(code), byte(code >> 8), byte(packed >> 8)}
}

// locate returns the piece that holds a position, and its offset in the stream.
func (f *file) locate(position int) (piece, int) {
	p := f.pieces[sort.Search(len(f.pieces), func(i int) bool { return f.pieces[i].to > position })]
	return p, p.offset + (position-p.from)*p.width
}

// formatting gives the properties of ranges of the main stream, in order.
type formatting []formattedRange

type formattedRange struct {
	span
	properties ole.Bytes
}

// at returns the range that holds an offset, or one with no properties.
func (f formatting) at(offset int) formattedRange {
	i := sort.Search(len(f), func(i int) bool { return f[i].to > offset })
	if i == len(f) || f[i].from > offset {
		return formattedRange{span: span{offset, offset + 1}}
	}
	return f[i]
}

const pageSize = 512

func (f *file) readFormatting(index int, entry func(page, offsets ole.Bytes, i int) ole.Bytes) formatting {
	pages := newPlex(f.structure(index), 4)
	var ranges formatting
	for i := range min(pages.count, len(f.main)/pageSize) {
		offset := pages.item(i).I32(0) & 0x3FFFFF * pageSize
		if !f.main.Holds(offset, pageSize) {
			f.fail(damaged("the formatting lies outside the file"))
		}
		page := f.main.Slice(offset, pageSize)
		count := page.U8(pageSize - 1)
		if !f.spend(count * 40) {
			break
		}
		for j := range count {
			ranges = append(ranges, formattedRange{span{page.I32(4 * j), page.I32(4*j + 4)}, entry(page, page.From(4*count+4), j)})
		}
	}
	slices.SortStableFunc(ranges, func(a, b formattedRange) int { return cmp.Compare(a.to, b.to) })
	return ranges
}

func characterEntry(page, offsets ole.Bytes, i int) ole.Bytes {
	at := 2 * offsets.U8(i)
	if at == 0 {
		return nil
	}
	return page.Slice(at+1, page.U8(at))
}

// paragraphEntry returns the number of a style, followed by properties.
func paragraphEntry(page, offsets ole.Bytes, i int) ole.Bytes {
	const entrySize = 13
	switch at := 2 * offsets.U8(i*entrySize); {
	case at == 0:
		return nil
	case page.U8(at) == 0:
		return page.Slice(at+2, 2*page.U8(at+1))
	default:
		return page.Slice(at+1, 2*page.U8(at)-1)
	}
}

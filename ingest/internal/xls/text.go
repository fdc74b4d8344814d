package xls

import (
	"bytes"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"

	"kebiao/ingest/internal/content"
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/ole"
)

// A cursor reads across a record and its continuations.
type cursor struct {
	data ole.Bytes
	more []ole.Bytes
	// short is set once a read has run past the end.
	short bool
}

func (r record) cursor(offset int) *cursor { return &cursor{data: r.data.From(offset), more: r.more} }

// advance moves to the next continuation that has data, if this one is used up.
func (c *cursor) advance() bool {
	for len(c.data) == 0 && len(c.more) > 0 {
		c.data, c.more = c.more[0], c.more[1:]
	}
	return len(c.data) > 0
}

func (c *cursor) take(n int) ole.Bytes {
	var out ole.Bytes
	for len(out) < n && c.advance() {
		part := c.data.Slice(0, n-len(out))
		out, c.data = append(out, part...), c.data[len(part):]
	}
	c.short = c.short || len(out) < n
	return out
}

const (
	flagWide     = 1
	flagPhonetic = 4
	flagRich     = 8
)

// characters reads n characters. Each continuation says anew how wide they are.
func (c *cursor) characters(n, flags int) []uint16 {
	var units []uint16
	for len(units) < n && !c.short {
		width := 1 + flags&flagWide
		if len(c.data) < width {
			c.data = nil
			flags = c.take(1).U8(0)
			continue
		}
		part := c.take(min(n-len(units), len(c.data)/width) * width)
		if width == 2 {
			units = append(units, part.Units()...)
			continue
		}
		for _, b := range part {
			units = append(units, uint16(b))
		}
	}
	return units
}

// A richText is a string and the places where its font changes.
type richText struct {
	units   []uint16
	changes []fontChange
}

type fontChange struct{ at, font int }

func (t richText) String() string { return ole.Text(t.units) }

// fontChanges reads n entries of a size, which start with an index and a font.
func (c *cursor) fontChanges(n, size int) []fontChange {
	var changes []fontChange
	for range n {
		entry := c.take(size)
		if c.short {
			break
		}
		changes = append(changes, fontChange{entry.U16(0), entry.U16(2)})
	}
	return changes
}

// text reads a string whose length takes lengthSize bytes.
func (w *workbook) text(c *cursor, lengthSize int) richText {
	n := c.take(lengthSize).U16(0)
	if !w.unicode {
		return w.decode(c.take(n))
	}
	if n == 0 && !c.advance() {
		return richText{}
	}
	flags := c.take(1).U8(0)
	var changes, phonetic int
	if flags&flagRich != 0 {
		changes = c.take(2).U16(0)
	}
	if flags&flagPhonetic != 0 {
		phonetic = c.take(4).I32(0)
	}
	t := richText{units: c.characters(n, flags)}
	t.changes = c.fontChanges(changes, 4)
	c.take(phonetic)
	return t
}

// decode reads text of Excel 95, which is in the workbook's code page.
func (w *workbook) decode(data []byte) richText {
	var charset encoding.Encoding
	switch w.codePage {
	case 950:
		charset = traditionalchinese.Big5
	case 932:
		charset = japanese.ShiftJIS
	case 949:
		charset = korean.EUCKR
	case 936:
		charset = simplifiedchinese.GB18030
	default:
		// Exporters write UTF-8 or GBK under a Western code page, or none.
		charset = simplifiedchinese.GB18030
		// Some pairs of GBK pass for UTF-8, but only as two-byte characters.
		if utf8.Valid(data) && bytes.ContainsFunc(data, func(r rune) bool { return utf8.RuneLen(r) > 2 }) {
			charset = encoding.Nop
		}
	}
	decoded, _ := charset.NewDecoder().Bytes(data) // bad bytes become U+FFFD
	if w.codePage == 1252 && bytes.ContainsRune(decoded, utf8.RuneError) {
		decoded, _ = charmap.Windows1252.NewDecoder().Bytes(data)
	}
	return richText{units: utf16.Encode([]rune(string(decoded)))}
}

func (w *workbook) runs(t richText, font content.Font) []document.Run {
	var runs []document.Run
	start := 0
	for _, change := range t.changes {
		if change.at < start || change.at >= len(t.units) {
			continue
		}
		if change.at > start {
			runs = append(runs, font.Run(ole.Text(t.units[start:change.at])))
		}
		start, font = change.at, w.font(change.font)
	}
	return append(runs, font.Run(ole.Text(t.units[start:])))
}

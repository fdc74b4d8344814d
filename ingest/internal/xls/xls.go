// Package xls reads the binary workbooks of Excel 2 to 2003 (BIFF2 to
// BIFF8), as specified in [MS-XLS].
package xls

import (
	"cmp"
	"errors"
	"fmt"

	"kebiao/ingest/internal/content"
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/numfmt"
	"kebiao/ingest/internal/ole"
	"kebiao/ingest/internal/sheet"
)

// Values in a BOF record.
const (
	biff5           = 0x0500
	biff8           = 0x0600
	startsWorksheet = 0x0010
)

type workbook struct {
	stream ole.Bytes
	// walked counts the bytes visited, lest many sheets share the same ones.
	walked            int
	unicode, unlocked bool
	codePage          int
	book              sheet.Book
	sheets            []sheetEntry
	fonts             []content.Font
	formats           numfmt.Table
	xfs               []ole.Bytes
	strings           []richText
}

type sheetEntry struct {
	name    string
	offset  int
	isChart bool
}

// Read reads an .xls file: a compound file, or the bare records that small
// export scripts write.
func Read(data []byte) (*document.Document, error) {
	if ole.Bytes(data).U8(0) == recBOF&0xFF {
		return readStream(data)
	}
	f, err := ole.Open(data)
	if err != nil {
		return nil, err
	}
	name := "Workbook"
	if !f.Has(name) && f.Has("Book") {
		name = "Book"
	}
	stream, err := f.Stream(name)
	if err != nil {
		return nil, err
	}
	return readStream(stream)
}

func readStream(stream ole.Bytes) (*document.Document, error) {
	if isEarly(stream) {
		if stream.U16(6) != startsWorksheet {
			return nil, fmt.Errorf("%w: a workbook, chart or macro sheet of Excel 4 or older", errors.ErrUnsupported)
		}
		stream = modernize(stream)
	}
	w := &workbook{stream: stream, unicode: stream.U16(4) == biff8}
	if err := w.unlock(); err != nil {
		return nil, err
	}
	if err := w.walk(0, w.readGlobal); err != nil {
		return nil, err
	}
	if stream.U16(6) == startsWorksheet {
		w.sheets = []sheetEntry{{name: "Sheet1"}}
	}
	if err := w.checkSize(); err != nil {
		return nil, err
	}
	for _, entry := range w.sheets {
		ws := &worksheet{workbook: w, out: w.book.AddSheet(entry.name)}
		if entry.isChart {
			ws.out.Diagram(sheet.Ref{}, "")
		} else if err := w.walk(entry.offset, ws.read); err != nil {
			return nil, fmt.Errorf("sheet %s: %w", entry.name, err)
		}
		ws.placeObjects()
	}
	return w.book.Document("xls")
}

// unlock decrypts the stream if it has the default password. Only a mark of write protection may come before FILEPASS.
func (w *workbook) unlock() (err error) {
	rest := w.stream
	for range 3 {
		if rest = rest.From(4 + rest.U16(2)); rest.U16(0) == recFilePass && w.unicode {
			w.stream, err = decrypt(w.stream, rest.Slice(4, rest.U16(2)))
			w.unlocked = err == nil
			break
		}
	}
	return err
}

// checkSize counts the sheets and their values, which is much quicker than reading them.
func (w *workbook) checkSize() error {
	walked, cells := w.walked, 0
	count := func(r record) error {
		switch r.kind {
		case recLabelSST, recLabel, recRichLabel, recNumber, recRK, recBoolErr, recString:
			cells++
		case recMulRK:
			cells += len(r.data)/6 - 1
		}
		return nil
	}
	for _, entry := range w.sheets {
		if !entry.isChart && w.walk(entry.offset, count) != nil {
			break // The reading reports it.
		}
	}
	w.walked = walked
	return cmp.Or(document.Limit(len(w.sheets), document.MaxSheets, "sheets"), document.LimitCells(cells))
}

func (w *workbook) readGlobal(r record) error {
	switch r.kind {
	case recFilePass:
		if !w.unlocked {
			return document.ErrEncrypted
		}
	case recCodePage:
		w.codePage = r.data.U16(0)
	case recDate1904:
		w.book.From1904 = r.data.U16(0) != 0
	case recFont:
		const struck, semibold = 8, 600
		w.fonts = append(w.fonts, content.Font{
			Size:   float64(r.data.U16(0)) / 20,
			Struck: r.data.U8(2)&struck != 0,
			Bold:   r.data.U16(6) >= semibold,
		})
	case recFormat:
		w.formats.Define(r.data.U16(0), w.text(r.cursor(2), w.shortLength()).String())
	case recXF:
		w.xfs = append(w.xfs, r.data)
	case recBoundSheet:
		const isWorksheet, isChart = 0, 2
		if visible, kind := r.data.U8(4)&3 == 0, r.data.U8(5); visible && (kind == isWorksheet || kind == isChart) {
			w.sheets = append(w.sheets, sheetEntry{w.text(r.cursor(6), 1).String(), r.data.I32(0), kind == isChart})
		}
	case recSST:
		// Writers get the count of strings wrong, so the data decides.
		for c := r.cursor(8); c.advance(); {
			if t := w.text(c, 2); !c.short {
				w.strings = append(w.strings, t)
			}
			if len(w.strings) > document.MaxCells {
				break
			}
		}
	}
	return document.Limit(max(len(w.fonts), len(w.xfs), len(w.sheets), len(w.strings)), document.MaxCells, "strings, styles or sheets")
}

// shortLength is the size of the length of a format code or a header.
func (w *workbook) shortLength() int {
	if w.unicode {
		return 2
	}
	return 1
}

func (w *workbook) font(index int) content.Font {
	if index > 4 { // there is no font 4
		index--
	}
	if index >= len(w.fonts) {
		return content.Font{}
	}
	return w.fonts[index]
}

func (w *workbook) style(index int) sheet.Style {
	if index >= len(w.xfs) {
		return sheet.Style{}
	}
	const centredAcross = 6
	xf := w.xfs[index]
	return sheet.Style{Font: w.font(xf.U16(0)), Format: w.formats.Format(xf.U16(2)), Across: xf.U8(6)&7 == centredAcross}
}

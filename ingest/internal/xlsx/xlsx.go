// Package xlsx reads Excel workbooks in Office Open XML.
//
// Excelize opens the workbook and its styles. Worksheets are streamed here,
// because excelize gives a cell's style, rich text and merges only after it
// has allocated every row up to the last one that is formatted.
package xlsx

import (
	"bytes"
	"encoding/xml"
	"fmt"

	"github.com/xuri/excelize/v2"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/numfmt"
	"kebiao/ingest/internal/opc"
	"kebiao/ingest/internal/sheet"
	"kebiao/ingest/internal/xmltree"
)

const (
	maxDecodedPart  = 16 << 20
	usualStylesPart = "xl/styles.xml"
)

type workbook struct {
	pkg     *opc.Package
	book    sheet.Book
	styles  []sheet.Style
	strings []richText
}

// Read reads an .xlsx or .xlsm file.
func Read(data []byte) (*document.Document, error) { return ReadWith(data, nil) }

// ReadWith also reads the pictures that could hold a table, unless look is nil.
func ReadWith(data []byte, look document.Look) (*document.Document, error) {
	pkg, main, err := opc.OpenMain(data)
	if err != nil {
		return nil, err
	}
	links, err := pkg.Links(main)
	if err != nil {
		return nil, err
	}
	stylesPart := links.Part("styles", usualStylesPart)
	// Excelize expands these parts to many times their size.
	for _, part := range []string{main, stylesPart, usualStylesPart, "xl/calcChain.xml", "xl/theme/theme1.xml"} {
		if pkg.Size(part) > maxDecodedPart {
			return nil, fmt.Errorf("%w: %s", document.ErrTooLarge, part)
		}
	}
	f, err := open(data)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if err := loadStyles(f, pkg, stylesPart); err != nil {
		return nil, err
	}
	w := &workbook{pkg: pkg, styles: cellStyles(f)}
	if look != nil {
		if w.book.Look, err = pictureReader(pkg, look); err != nil {
			return nil, err
		}
	}
	w.book.From1904 = f.WorkBook.WorkbookPr != nil && f.WorkBook.WorkbookPr.Date1904
	if err := w.readStrings(links.Part("sharedStrings", "xl/sharedStrings.xml")); err != nil {
		return nil, err
	}
	for _, entry := range f.WorkBook.Sheets.Sheet {
		link := links.ByID(entry.ID)
		if entry.State == "hidden" || entry.State == "veryHidden" || link.Kind == "chartsheet" {
			continue
		}
		s := w.book.AddSheet(unescape(entry.Name))
		if !pkg.Has(link.Part) {
			s.Missing(entry.Name)
		} else if err := w.readSheet(s, link.Part); err != nil {
			return nil, err
		}
		if err := w.book.Err(); err != nil {
			return nil, err
		}
	}
	return w.book.Document("xlsx")
}

func open(data []byte) (f *excelize.File, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			f, err = nil, fmt.Errorf("%w: %v", document.ErrDamaged, fault)
		}
	}()
	// Equal limits keep excelize from writing temporary files.
	f, err = excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		UnzipSizeLimit:    document.MaxUnpackedBytes,
		UnzipXMLSizeLimit: document.MaxUnpackedBytes,
	})
	// The theme is read last, and a fault in it costs only colours.
	if err != nil && (f == nil || f.Theme == nil) {
		return nil, fmt.Errorf("%w: %w", document.ErrDamaged, err)
	}
	if f.WorkBook == nil || len(f.WorkBook.Sheets.Sheet) == 0 {
		return nil, fmt.Errorf("%w: the workbook lists no sheet", document.ErrDamaged)
	}
	return f, nil
}

// loadStyles reads a style sheet that excelize missed for its unusual name.
// Without it, dates would show as numbers.
func loadStyles(f *excelize.File, pkg *opc.Package, part string) error {
	if _, found := f.Pkg.Load(usualStylesPart); found || !pkg.Has(part) {
		return nil
	}
	data, err := pkg.Bytes(part)
	if err != nil {
		return err
	}
	if err := xml.Unmarshal(data, f.Styles); err != nil {
		return fmt.Errorf("%w: %s: %w", document.ErrDamaged, part, err)
	}
	return nil
}

// cellStyles reads the style sheet itself, since GetStyle ignores a workbook's
// own definitions of the built-in number formats.
func cellStyles(f *excelize.File) []sheet.Style {
	if f.Styles == nil || f.Styles.CellXfs == nil {
		return nil
	}
	var formats numfmt.Table
	if f.Styles.NumFmts != nil {
		for _, format := range f.Styles.NumFmts.NumFmt {
			formats.Define(format.NumFmtID, format.FormatCode)
		}
	}
	on := func(val *bool) bool { return val == nil || *val }
	styles := make([]sheet.Style, len(f.Styles.CellXfs.Xf))
	for i, xf := range f.Styles.CellXfs.Xf {
		s := &styles[i]
		s.Across = xf.Alignment != nil && xf.Alignment.Horizontal == "centerContinuous"
		if xf.NumFmtID != nil {
			s.Format = formats.Format(*xf.NumFmtID)
		}
		if id := xf.FontID; id != nil && f.Styles.Fonts != nil && *id >= 0 && *id < len(f.Styles.Fonts.Font) {
			font := f.Styles.Fonts.Font[*id]
			s.Font.Bold = font.B != nil && on(font.B.Val)
			s.Font.Struck = font.Strike != nil && on(font.Strike.Val)
			if font.Sz != nil && font.Sz.Val != nil {
				s.Font.Size = *font.Sz.Val
			}
		}
	}
	return styles
}

func (w *workbook) readStrings(part string) error {
	if !w.pkg.Has(part) {
		return nil
	}
	pieces := 0
	_, err := w.pkg.Stream(part, func(n *xmltree.Node) (bool, error) {
		if n.Name != "si" {
			return false, nil
		}
		text := readRichText(n)
		if pieces += max(1, len(text)); pieces > 2*document.MaxCells {
			return false, fmt.Errorf("%w: too many strings", document.ErrTooLarge)
		}
		w.strings = append(w.strings, text)
		return true, nil
	})
	return err
}

// Package xlsx reads Excel workbooks in Office Open XML.
//
// It does not open them with excelize, which unpacks every part into memory, and
// gives a cell's style, rich text and merges only after it has allocated every
// row up to the last one that is formatted.
package xlsx

import (
	"cmp"
	"fmt"

	"kebiao/ingest/internal/content"
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/numfmt"
	"kebiao/ingest/internal/opc"
	"kebiao/ingest/internal/sheet"
	"kebiao/ingest/internal/xmltree"
)

type workbook struct {
	pkg     *opc.Package
	book    sheet.Book
	styles  []sheet.Style
	strings []richText
}

// Read reads an .xlsx or .xlsm file and, unless look is nil, the pictures in it that could hold a table.
func Read(data []byte, look document.Look) (*document.Document, error) {
	pkg, main, err := opc.OpenMain(data)
	if err != nil {
		return nil, err
	}
	links, err := pkg.Links(main)
	if err != nil {
		return nil, err
	}
	root, err := pkg.XML(main)
	if err != nil {
		return nil, err
	}
	if root.Child("sheets", "sheet") == nil {
		return nil, fmt.Errorf("%w: the workbook lists no sheet", document.ErrDamaged)
	}
	names, parts := visibleSheets(root, links)
	stringsPart := links.Part("sharedStrings", "xl/sharedStrings.xml")
	if err := cmp.Or(
		document.Limit(len(parts), document.MaxSheets, "sheets"),
		document.LimitCells(pkg.Count(parts, "v", "is")),
		document.Limit(pkg.Count([]string{stringsPart}, "si"), document.MaxCells, "strings"),
	); err != nil {
		return nil, err
	}
	w := &workbook{pkg: pkg, book: sheet.Book{From1904: root.Child("workbookPr").Flag("date1904")}}
	if look != nil {
		if w.book.Look, err = pictureReader(pkg, look); err != nil {
			return nil, err
		}
	}
	if err := cmp.Or(w.readStyles(links.Part("styles", "xl/styles.xml")), w.readStrings(stringsPart)); err != nil {
		return nil, err
	}
	for i, part := range parts {
		s := w.book.AddSheet(names[i])
		if !pkg.Has(part) {
			s.Missing(names[i])
		} else if err := w.readSheet(s, part); err != nil {
			return nil, err
		}
		if err := w.book.Err(); err != nil {
			return nil, err
		}
	}
	return w.book.Document("xlsx")
}

func visibleSheets(root *xmltree.Node, links opc.Links) (names, parts []string) {
	for entry := range root.Child("sheets").All("sheet") {
		link := links.ByID(entry.Attr("id"))
		if state := entry.Attr("state"); state != "hidden" && state != "veryHidden" {
			names, parts = append(names, unescape(entry.Attr("name"))), append(parts, link.Part)
		}
	}
	return names, parts
}

func (w *workbook) readStyles(part string) error {
	if !w.pkg.Has(part) {
		return nil
	}
	root, err := w.pkg.XML(part)
	if err != nil {
		return err
	}
	var formats numfmt.Table
	for _, format := range root.Child("numFmts").Descendants("numFmt") {
		formats.Define(format.Int("numFmtId", 0), format.Attr("formatCode"))
	}
	var fonts []content.Font
	for _, font := range root.Child("fonts").Descendants("font") {
		fonts = append(fonts, readFont(font))
	}
	for _, xf := range root.Child("cellXfs").Descendants("xf") {
		style := sheet.Style{
			Format: formats.Format(xf.Int("numFmtId", 0)),
			Across: xf.Child("alignment").Attr("horizontal") == "centerContinuous",
		}
		if id := xf.Int("fontId", -1); id >= 0 && id < len(fonts) {
			style.Font = fonts[id]
		}
		w.styles = append(w.styles, style)
	}
	return nil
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
		w.strings, pieces = append(w.strings, text), pieces+max(1, len(text))
		return true, document.Limit(pieces, 4*document.MaxCells, "runs of text")
	})
	return err
}

// Package picture reads screenshots, photos and scanned pages.
package picture

import (
	"cmp"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/layout"
	"kebiao/ingest/internal/ocr"
	"kebiao/ingest/internal/picture/decode"
)

// Check reports, from the header alone, why a picture cannot be read. It spares
// starting an engine for a file that is damaged or absurdly large.
func Check(data []byte) error {
	_, err := decode.Check(data)
	pages := 0
	for range decode.Pages(data) {
		if pages++; err != nil || pages > maxPages {
			break
		}
	}
	return cmp.Or(err, document.Limit(pages, maxPages, "pages"))
}

// maxPages bounds a TIFF, whose pages take seconds each.
const maxPages = 200

// Read returns the content of a PNG, JPEG, WebP, BMP, GIF or TIFF file.
func Read(data []byte, engine ocr.Engine) (*document.Document, error) {
	doc := &document.Document{Format: "picture"}
	var pages []layout.Page
	number := 0
	for file := range decode.Pages(data) {
		number++
		if err := document.Limit(number, maxPages, "pages"); err != nil {
			return nil, err
		}
		pixels, err := decode.Picture(file)
		if err != nil && number > 1 {
			doc.Omissions = append(doc.Omissions, document.Omission{Kind: document.OmittedPart, Pos: document.Pos{Page: number}})
			continue
		} else if err != nil {
			return nil, err
		}
		page, err := Page(pixels, number, engine)
		if err != nil {
			return nil, err
		}
		pages = append(pages, page)
		document.KeepPicture(doc, number, page.Picture)
	}
	blocks, err := layout.Blocks(pages)
	if err != nil {
		return nil, err
	}
	doc.Sections = []document.Section{{Blocks: blocks}}
	return doc, nil
}

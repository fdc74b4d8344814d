// Package pdf reads the text and tables of a PDF that stores its text as text.
package pdf

import (
	"errors"
	"fmt"
	"slices"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/layout"
)

// Read returns the content of a PDF. Pages that are scanned, undecodable or
// damaged become Omissions; if nothing else is left, the error is
// document.ErrPicture or document.ErrDamaged.
func Read(data []byte) (doc *document.Document, err error) {
	if len(data) == 0 {
		return nil, document.ErrEmpty
	}
	err = guard(func() error {
		doc, err = read(data)
		return err
	})
	return doc, err
}

// guard turns a panic, which is how the library reports bad syntax, into an error.
func guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%.100v: %w", cause, document.ErrDamaged)
		}
	}()
	return work()
}

func read(data []byte) (*document.Document, error) {
	f, err := open(data)
	if err != nil {
		return nil, err
	}
	nodes, err := f.pages()
	if err != nil {
		return nil, err
	}
	doc := &document.Document{Format: "pdf", Title: f.title()}
	var pages []layout.Page
	var damage error
	glyphs := 0
	for i, node := range nodes {
		var p *painter
		err := guard(func() (err error) {
			p, err = f.draw(node)
			return err
		})
		if errors.Is(err, document.ErrTooLarge) {
			return nil, err
		}
		if err != nil {
			damage = fmt.Errorf("page %d: %w", i+1, err)
			doc.Omissions = append(doc.Omissions, document.Omission{Kind: document.OmittedPart, Pos: document.Pos{Page: i + 1}})
			continue
		}
		p.page.Number = i + 1
		omissions, lost := p.omissions()
		doc.Omissions = append(doc.Omissions, omissions...)
		if !lost {
			pages, glyphs = append(pages, p.page), glyphs+len(p.page.Glyphs)
		}
	}
	blocks, err := layout.Blocks(pages)
	if err != nil {
		return nil, err
	}
	// A scan often has a title, or a header and a footer, in real text.
	const captionGlyphs = 200
	pictured := slices.ContainsFunc(doc.Omissions, func(o document.Omission) bool { return o.Kind == document.OmittedPicture })
	hasTable := slices.ContainsFunc(blocks, func(b document.Block) bool { return b.Table != nil })
	switch {
	case len(blocks) == 0 && damage != nil:
		return nil, damage
	case len(blocks) == 0 && len(doc.Omissions) == 0:
		return nil, fmt.Errorf("the PDF's pages are blank: %w", document.ErrEmpty)
	case len(blocks) == 0, pictured && !hasTable && glyphs < captionGlyphs*len(doc.Omissions):
		return nil, fmt.Errorf("the PDF has no readable text: %w", document.ErrPicture)
	}
	doc.Sections = []document.Section{{Blocks: blocks}}
	return doc, nil
}

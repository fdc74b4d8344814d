// Package pdf reads the text and tables of a PDF. What is stored as text is
// read directly; the rest takes a [Fallback].
package pdf

import (
	"errors"
	"fmt"
	"slices"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/layout"
	"kebiao/ingest/internal/pdfium"
)

// Read returns the text of a PDF. With a nil fallback, pages that are scanned,
// undecodable or damaged become Omissions; if nothing else is left, the error is
// document.ErrPicture or document.ErrDamaged.
func Read(data []byte, fallback Fallback) (doc *document.Document, err error) {
	if len(data) == 0 {
		return nil, document.ErrEmpty
	}
	r := &reader{data: data, fallback: fallback, doc: &document.Document{Format: "pdf"}}
	defer r.closeViewer()
	err = guard(func() error {
		doc, err = r.read()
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

// A source is a file and the leaves of its page tree.
type source struct {
	*file
	nodes []pageNode
}

func openSource(data []byte) (s source, err error) {
	err = guard(func() (err error) {
		if s.file, err = open(data); err == nil {
			s.nodes, err = s.pages()
		}
		return err
	})
	return s, err
}

func (s source) paint(number int) (p *painter, err error) {
	err = guard(func() (err error) {
		if p, err = s.draw(s.nodes[number-1]); err == nil {
			p.page.Number = number
		}
		return err
	})
	return p, err
}

// A reader gathers the pages of one file.
type reader struct {
	data     []byte
	fallback Fallback
	viewer   *pdfium.File
	// rewritten is the file as PDFium understands it, once that has been needed.
	rewritten *source

	doc   *document.Document
	pages []layout.Page
	// transcribed is the content of pages that came without positions.
	transcribed []document.Block
	// rendered counts the pages that were read as pictures.
	rendered int
	damage   error
}

func (r *reader) read() (*document.Document, error) {
	s, err := openSource(r.data)
	if r.mayRepair(err) {
		// PDFium does not say what it drops.
		r.doc.Omissions = append(r.doc.Omissions, document.Omission{Kind: document.OmittedPart})
		r.damage = err
		s, err = r.repair(err)
	}
	if err != nil {
		return nil, err
	}
	r.doc.Title = s.title()
	for i := range s.nodes {
		if err := r.readPage(s, i+1); err != nil {
			return nil, err
		}
	}
	return r.finish()
}

func (r *reader) readPage(s source, number int) error {
	p, err := s.paint(number)
	if errors.Is(err, document.ErrTooLarge) {
		return err
	}
	if err != nil {
		r.damage = fmt.Errorf("page %d: %w", number, err)
		r.doc.Omissions = append(r.doc.Omissions, document.Omission{Kind: document.OmittedPart, Pos: document.Pos{Page: number}})
		if r.fallback == nil {
			return nil
		}
		if p, err = r.repairPage(s, number); p == nil {
			return err
		}
	}
	if p.swallowed {
		r.damage = fmt.Errorf("page %d: a string or a picture never ends: %w", number, document.ErrDamaged)
	}
	r.doc.Omissions = append(r.doc.Omissions, p.faults()...)
	omissions, lost := p.omissions()
	if part, ok := p.unread(omissions, lost); ok && r.mayRender() {
		if found, err := r.readRendered(number, p, part); found || err != nil {
			return err
		}
	}
	r.doc.Omissions = append(r.doc.Omissions, omissions...)
	if !lost {
		r.pages = append(r.pages, p.page)
	}
	return nil
}

func (r *reader) finish() (*document.Document, error) {
	glyphs := 0
	for _, page := range r.pages {
		glyphs += len(page.Glyphs)
	}
	blocks, err := layout.Blocks(r.pages)
	if err != nil {
		return nil, err
	}
	if err := r.checkOverprint(); err != nil {
		return nil, err
	}
	if r.transcribed != nil {
		blocks = append(blocks, r.transcribed...)
		slices.SortStableFunc(blocks, func(a, b document.Block) int { return firstPage(a) - firstPage(b) })
		document.NumberTables(blocks)
	}
	// A scan often has a title, or a header and a footer, in real text.
	const captionGlyphs = 200
	omissions := r.doc.Omissions
	pictured := slices.ContainsFunc(omissions, func(o document.Omission) bool { return o.Kind == document.OmittedPicture })
	hasTable := slices.ContainsFunc(blocks, func(b document.Block) bool { return b.Table != nil })
	switch {
	case len(blocks) == 0 && r.damage != nil:
		return nil, r.damage
	case len(blocks) == 0 && len(omissions) == 0:
		return nil, fmt.Errorf("the PDF's pages are blank: %w", document.ErrEmpty)
	case len(blocks) == 0, pictured && !hasTable && glyphs < captionGlyphs*len(omissions):
		return nil, fmt.Errorf("the PDF has no readable text: %w", document.ErrPicture)
	}
	r.doc.Sections = []document.Section{{Blocks: blocks}}
	return r.doc, nil
}

// checkOverprint refuses a file that is mostly illegible, and notes the first page of one that is so in part.
func (r *reader) checkOverprint() error {
	shares := make([]float64, len(r.pages))
	for i := range r.pages {
		shares[i] = r.pages[i].Overprinted
	}
	if i := slices.IndexFunc(shares, func(share float64) bool { return share >= 0.1 }); i >= 0 {
		r.doc.Omissions = append(r.doc.Omissions, document.Omission{Kind: document.OmittedOverprint, Pos: document.Pos{Page: r.pages[i].Number}})
	}
	if layout.Median(shares) > 0.5 {
		return document.ErrOverprinted
	}
	return nil
}

func firstPage(b document.Block) int {
	if b.Table == nil {
		return b.Paragraph.Pos.Page
	}
	if len(b.Table.Cells) == 0 {
		return 0
	}
	return b.Table.Cells[0].Pos.Page
}

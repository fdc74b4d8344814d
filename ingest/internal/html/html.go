// Package html reads web pages and fragments of them.
//
// A page goes through three steps: tree.go resolves its styles, grid.go finds
// what is laid out in rows and columns, and flow.go writes the blocks.
package html

import (
	"fmt"
	"io/fs"
	"strings"
	"unicode/utf8"

	"kebiao/ingest/internal/document"
)

// A Loader returns the text of the file that ref names in the file at base, and
// that file's own location. It reports false if there is no such file.
type Loader func(base, ref string) (text, location string, ok bool)

// A reader holds what a page shares with its frames.
type reader struct {
	load      Loader
	opened    map[string]bool
	omissions []document.Omission
	missing   []string
	pictures  int
	// The budgets count down, over the page and all its frames.
	bytesLeft, nodesLeft, stepsLeft int
	cells                           int
	err                             error
}

const (
	// maxNodes bounds the elements and texts.
	maxNodes = 2_000_000
	// maxSteps bounds the work of matching selectors and of placing cells.
	maxSteps = 100_000_000
	// maxFrameDepth bounds frames within frames.
	maxFrameDepth = 8
	// minContent is the number of characters below which a page with no table is
	// only a wrapper for its frames or its picture.
	minContent = 40
)

// Read reads a page. Its frames and style sheets come from siblings, the folder
// that holds it, which may be nil.
func Read(text string, siblings fs.FS) (*document.Document, error) {
	return ReadLinked(text, "", folderLoader(siblings))
}

// ReadLinked reads the page at location, with load supplying what it links to.
func ReadLinked(text, location string, load Loader) (*document.Document, error) {
	r := &reader{
		load: load, opened: map[string]bool{location: true},
		bytesLeft: document.MaxUnpackedBytes, nodesLeft: maxNodes, stepsLeft: maxSteps,
	}
	doc := &document.Document{Format: "html"}
	p := r.parse(text, location, 0)
	doc.Title = p.title
	if doc.Sections = r.worksheets(text, location); doc.Sections == nil {
		doc.Sections = []document.Section{{Blocks: p.blocks()}}
	}
	if r.err != nil {
		return nil, r.err
	}
	doc.Omissions = r.omissions

	switch size := contentSize(doc); {
	case size < minContent && len(r.missing) > 0:
		return nil, fmt.Errorf("%s: %w", strings.Join(r.missing[:min(len(r.missing), 3)], ", "), document.ErrMissingPart)
	case size == 0 && r.pictures > 0:
		return nil, fmt.Errorf("a web page that shows only pictures: %w", document.ErrPicture)
	case size == 0 && p.cutOff:
		return nil, fmt.Errorf("a web page: %w", document.ErrDamaged)
	case size == 0:
		return nil, fmt.Errorf("a web page with no text: %w", document.ErrEmpty)
	}
	return doc, nil
}

// contentSize counts characters, and takes any real table as enough of them.
func contentSize(doc *document.Document) int {
	size := 0
	for _, s := range doc.Sections {
		for _, b := range s.Blocks {
			if b.Paragraph != nil {
				size += utf8.RuneCountInString(allText(b.Paragraph.Lines))
				continue
			}
			if b.Table.Rows > 1 && b.Table.Cols > 1 {
				return minContent
			}
			for _, c := range b.Table.Cells {
				size += utf8.RuneCountInString(allText(c.Lines))
			}
		}
	}
	return size
}

// allText joins the text of lines, hidden or not.
func allText(lines []document.Line) string {
	var b strings.Builder
	for _, l := range lines {
		for _, r := range l.Runs {
			b.WriteString(r.Text)
		}
	}
	return b.String()
}

// spend takes n from a budget and reports whether the work may go on.
func (r *reader) spend(budget *int, n int) bool {
	if *budget -= n; *budget < 0 && r.err == nil {
		r.err = fmt.Errorf("a web page with too many elements, spans, style rules or links: %w", document.ErrTooLarge)
	}
	return r.err == nil
}

func (r *reader) omit(kind document.OmissionKind, detail string) {
	r.omissions = append(r.omissions, document.Omission{Kind: kind, Detail: detail})
}

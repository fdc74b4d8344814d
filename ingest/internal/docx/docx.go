// Package docx reads Word documents in Office Open XML, zipped or flat, and
// in the XML of Word 2003.
package docx

import (
	"errors"
	"fmt"
	"slices"

	"kebiao/ingest/internal/content"
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/flow"
	"kebiao/ingest/internal/opc"
	"kebiao/ingest/internal/xmltree"
)

// A reader's first fault sticks in err, and ends the walk.
type reader struct {
	pkg       *opc.Package
	look      document.Look
	links     opc.Links
	styles    styles
	lists     map[string]*flow.List
	comments  map[string]*xmltree.Node
	evenPages bool
	notes     []flow.Block
	omissions []document.Omission
	budget    content.Budget
	err       error
	// Neither a header nor a comment can hold another.
	inMargin, inComment bool
	// embedded is set for a document inside another.
	embedded    bool
	seenMargins map[string]bool
}

func newReader(pkg *opc.Package) *reader {
	return &reader{pkg: pkg, comments: map[string]*xmltree.Node{}, seenMargins: map[string]bool{}}
}

// Read reads a .docx or .docm file and, unless look is nil, the pictures in it that could hold a table.
func Read(data []byte, look document.Look) (*document.Document, error) {
	pkg, err := opc.Open(data)
	if err != nil {
		return nil, err
	}
	r := newReader(pkg)
	r.look = look
	return r.document(r.readPackage())
}

// ReadFlat reads a document that is one XML file, already decoded to UTF-8.
func ReadFlat(text string) (*document.Document, error) {
	if err := document.LimitCells(xmltree.Count(text, "tc", "p")); err != nil {
		return nil, err
	}
	root, err := xmltree.Parse(text)
	if err != nil {
		return nil, err
	}
	r := newReader(opc.Flat(root))
	switch root.Name {
	case "package":
		return r.document(r.readPackage())
	case "wordDocument":
		r.styles = readStyles(root.Child("styles"))
		return r.document(r.readBody(root.Child("body")))
	}
	return nil, fmt.Errorf("%w: XML that is not a Word document", errors.ErrUnsupported)
}

func (r *reader) document(blocks []flow.Block) (*document.Document, error) {
	if r.err != nil {
		return nil, r.err
	}
	return flow.Document("docx", blocks, r.omissions...)
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) readPackage() []flow.Block {
	main, err := r.pkg.Main()
	r.fail(err)
	if r.fail(document.LimitCells(r.pkg.Count([]string{main}, "tc", "p"))); r.err != nil {
		return nil
	}
	root, err := r.pkg.XML(main)
	r.fail(err)
	r.links, err = r.pkg.Links(main)
	r.fail(err)
	if r.err != nil {
		return nil
	}
	if root.Name != "document" {
		r.fail(fmt.Errorf("%w: an Office package that is not a Word document", errors.ErrUnsupported))
		return nil
	}
	related := func(kind string) *xmltree.Node { return r.part(r.links.Part(kind, "word/"+kind+".xml")) }
	r.styles = readStyles(related("styles"))
	r.lists = readLists(related("numbering"))
	r.evenPages = related("settings").Child("evenAndOddHeaders").On()
	for c := range related("comments").All("comment") {
		r.comments[c.Attr("id")] = c
	}
	blocks := r.readBody(root.Child("body"))
	for _, note := range slices.Concat(related("footnotes").Nodes(), related("endnotes").Nodes()) {
		blocks = append(blocks, flow.Flatten(r.blocks(note), flow.Aside))
	}
	return blocks
}

// part returns the root of a part, or nil if there is none.
func (r *reader) part(name string) *xmltree.Node {
	if r.err != nil || !r.pkg.Has(name) {
		return nil
	}
	root, err := r.pkg.XML(name)
	r.fail(err)
	return root
}

// readBody adds the footnotes that Word 2003 keeps inside the text.
func (r *reader) readBody(body *xmltree.Node) []flow.Block {
	blocks := r.blocks(body)
	return append(blocks, r.notes...)
}

// margins returns the headers or the footers that a section prints.
func (r *reader) margins(section *xmltree.Node, reference, inline string) []flow.Block {
	var blocks []flow.Block
	for _, n := range section.Children {
		if kind := n.Attr("type"); kind == "first" && !section.Child("titlePg").On() || kind == "even" && !r.evenPages {
			continue
		}
		switch n.Name {
		case reference:
			if part := r.links.ByID(n.Attr("id")).Part; !r.seenMargins[part] {
				r.seenMargins[part] = true
				blocks = append(blocks, flow.Flatten(r.blocks(r.part(part)), flow.Aside))
			}
		case inline:
			blocks = append(blocks, flow.Flatten(r.blocks(n), flow.Aside))
		}
	}
	return blocks
}

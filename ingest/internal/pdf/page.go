package pdf

import (
	"cmp"
	"fmt"
	"slices"

	lib "github.com/ledongthuc/pdf"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/layout"
)

// A pageNode is a node of the page tree with the attributes that it inherits.
type pageNode struct {
	value, resources, mediaBox, cropBox, rotate lib.Value
}

// maxBranches bounds the inner nodes of the page tree. Those that are written inside a
// shared array have no identity, and could be reached in countless ways.
const maxBranches = 10 * document.MaxPages

// pages lists the leaves of the page tree. A missing page has a null value.
func (f *file) pages() ([]pageNode, error) {
	var pages []pageNode
	seen, branches := map[int]bool{}, 0
	var walk func(v lib.Value, node pageNode, depth int) error
	walk = func(v lib.Value, node pageNode, depth int) error {
		if err := cmp.Or(document.LimitDepth(depth), document.Limit(len(pages)+1, document.MaxPages, "pages")); err != nil {
			return err
		}
		inherit := func(attribute *lib.Value, key string) {
			if own := v.Key(key); !own.IsNull() {
				*attribute = own
			}
		}
		node.value = v
		inherit(&node.resources, "Resources")
		inherit(&node.mediaBox, "MediaBox")
		inherit(&node.cropBox, "CropBox")
		inherit(&node.rotate, "Rotate")
		kids := v.Key("Kids")
		if kids.IsNull() {
			pages = append(pages, node)
			return nil
		}
		id := identity(v)
		if seen[id] {
			return fmt.Errorf("the PDF's page tree has a loop: %w", document.ErrDamaged)
		}
		seen[id] = id != 0
		if branches++; branches > maxBranches {
			return document.Limit(branches, maxBranches, "branches of the page tree")
		}
		for i := range kids.Len() {
			if err := walk(kids.Index(i), node, depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	err := walk(f.trailer.Key("Root").Key("Pages"), pageNode{}, 0)
	return pages, err
}

// draw interprets a page, turned so that most of its text is upright.
func (f *file) draw(node pageNode) (*painter, error) {
	if node.value.Kind() != lib.Dict {
		return nil, fmt.Errorf("a page is missing: %w", document.ErrDamaged)
	}
	contents := node.value.Key("Contents")
	if contents.IsNull() && slices.Contains(node.value.Keys(), "Contents") {
		return nil, fmt.Errorf("the content of a page is missing: %w", document.ErrDamaged)
	}
	var content []byte
	for _, part := range elements(contents) {
		data, err := f.stream(part)
		if err == nil {
			err = f.spend(len(data))
		}
		if err != nil {
			return nil, err
		}
		if content == nil {
			content = slices.Clip(data)
		} else {
			content = append(append(content, '\n'), data...)
		}
	}
	turns := int(node.rotate.Float64() / 90)
	p, err := f.drawTurned(node, content, turns)
	if most := slices.Index(p.directions[:], slices.Max(p.directions[:])); err == nil && most != 0 {
		p, err = f.drawTurned(node, content, turns-most)
		p.turns = most
	}
	p.erase()
	p.keepTurned()
	f.marks += p.marks()
	return p, err
}

// drawTurned interprets a page after some clockwise quarter turns.
func (f *file) drawTurned(node pageNode, content []byte, turns int) (*painter, error) {
	box := rectangle(node.mediaBox)
	if box.Area() <= 0 {
		box = layout.Box{Right: 612, Bottom: 842}
	}
	if crop := box.Intersect(rectangle(node.cropBox)); crop.Area() > 0 {
		box = crop
	}
	w, h := box.Width(), box.Height()
	ctm := matrix{1, 0, 0, -1, -box.Left, box.Bottom}
	for range turns & 3 {
		ctm, w, h = ctm.then(matrix{0, 1, -1, 0, h, 0}), h, w
	}
	initial := state{ctm: ctm, clip: layout.Box{Right: w, Bottom: h}, fillAlpha: 1, strokeAlpha: 1}
	initial.horizontalScale = 1
	p := &painter{file: f, state: initial, page: layout.Page{Width: w, Height: h}}
	p.page.Glyphs = make([]layout.Glyph, 0, min(len(content)/12, 4096))
	res := newResources(node.resources)
	err := p.run(content, res)
	annotations := node.value.Key("Annots")
	for i := 0; i < annotations.Len() && err == nil; i++ {
		p.state = initial
		err = p.drawAnnotation(annotations.Index(i), res)
	}
	return p, err
}

// drawAnnotation draws text that was typed onto the page or into a form field.
func (p *painter) drawAnnotation(v lib.Value, res *resources) error {
	const hidden = 2
	if kind := v.Key("Subtype").Name(); kind != "FreeText" && kind != "Widget" || v.Key("F").Int64()&hidden != 0 {
		return p.file.spend(0)
	}
	form := v.Key("AP").Key("N")
	from, to := matrixOf(form.Key("Matrix")).applyBox(rectangle(form.Key("BBox"))), rectangle(v.Key("Rect"))
	if from.Area() <= 0 {
		if to.Area() > 0 && p.file.holdsTypedText(v) {
			p.undrawn = append(p.undrawn, p.ctm.applyBox(to))
		}
		return p.file.spend(0)
	}
	fit := matrix{to.Width() / from.Width(), 0, 0, to.Height() / from.Height(), to.Left, to.Top}
	p.ctm = translation(-from.Left, -from.Top).then(fit).then(p.ctm)
	return p.drawForm(form, res)
}

// holdsTypedText reports whether a typed annotation or a form field is filled in.
func (f *file) holdsTypedText(annotation lib.Value) bool {
	if annotation.Key("Subtype").Name() == "FreeText" {
		return f.text(annotation, "Contents") != ""
	}
	return f.text(annotation, "V") != "" || f.text(annotation.Key("Parent"), "V") != ""
}

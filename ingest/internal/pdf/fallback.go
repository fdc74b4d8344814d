package pdf

import (
	"errors"
	"image"
	"image/draw"
	"math"
	"slices"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/layout"
	"kebiao/ingest/internal/pdfium"
)

// A Fallback lets the reader use PDFium, and reads the pages that PDFium draws.
type Fallback interface {
	// Preparing is called before PDFium's slow first start.
	Preparing()
	// Ready returns the reason why Recognize cannot work, if there is one.
	Ready() error
	// Recognize returns a page's content: with its positions, or else as blocks.
	Recognize(picture *image.RGBA, number int) (layout.Page, []document.Block, error)
}

const (
	// maxRendered bounds the pages that are read as pictures; the rest stay omissions.
	maxRendered = 100
	// A page is drawn at about 200 dpi, or finer to give a small picture partSide pixels.
	pageSide, partSide, mostSide = 2336, 1600, 4000
)

// mayRepair leaves out a file that is cut off: what is left of it may be out of date.
func (r *reader) mayRepair(err error) bool {
	return r.fallback != nil && errors.Is(err, document.ErrDamaged) && !errors.Is(err, errCutOff)
}

func (r *reader) mayRender() bool { return r.fallback != nil && r.rendered < maxRendered }

func (r *reader) openViewer() (err error) {
	if r.viewer == nil {
		r.viewer, err = pdfium.Open(r.data, r.fallback.Preparing)
	}
	return err
}

func (r *reader) closeViewer() {
	if r.viewer != nil {
		r.viewer.Close()
	}
}

// repair has PDFium write the file anew. If that is of no use, the error is the first fault.
func (r *reader) repair(fault error) (source, error) {
	if r.rewritten == nil {
		r.rewritten = new(source)
		var data []byte
		err := r.openViewer()
		if err == nil {
			data, err = r.viewer.Rewrite()
		}
		var s source
		if err == nil {
			s, err = openSource(data)
		}
		if err == nil {
			r.rewritten = &s
		} else if !errors.Is(err, document.ErrDamaged) {
			return source{}, err
		}
	}
	if len(r.rewritten.nodes) == 0 {
		return source{}, fault
	}
	return *r.rewritten, nil
}

// repairPage returns the page from the rewritten file. Failing that it returns
// nil, having read whatever PDFium can draw of it.
func (r *reader) repairPage(damaged source, number int) (*painter, error) {
	s, err := r.repair(document.ErrDamaged)
	if err != nil && !errors.Is(err, document.ErrDamaged) {
		return nil, err
	}
	if len(s.nodes) == len(damaged.nodes) {
		if p, err := s.paint(number); err == nil {
			return p, nil
		}
	}
	if r.viewer == nil || !r.mayRender() {
		return nil, nil
	}
	_, err = r.readRendered(number, nil, layout.Box{})
	return nil, err
}

// readRendered reads part of a page as a picture, and the rest from what is
// stored, which may be nil. It reports whether the picture held any text.
func (r *reader) readRendered(number int, stored *painter, part layout.Box) (found bool, err error) {
	if err := r.fallback.Ready(); err != nil {
		return false, err
	}
	r.rendered++
	rest, side := layout.Page{}, pageSide
	// A scan's header or footer is read with it, so that its table can run on to the next page.
	if stored != nil && stored.turns == 0 && part.Area() < 0.6*stored.whole().Area() {
		rest = outside(stored.page, part)
		enlarged := partSide * max(rest.Width, rest.Height) / max(part.Width(), part.Height(), 1)
		side = min(max(side, int(enlarged)), mostSide)
	}
	var picture *image.RGBA
	if err = r.openViewer(); err == nil {
		picture, err = r.viewer.Render(number, side)
	}
	if errors.Is(err, document.ErrDamaged) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	if len(rest.Glyphs) > 0 {
		keepOnly(picture, scaled(part, float64(picture.Rect.Dx())/rest.Width))
	}
	seen, blocks, err := r.fallback.Recognize(picture, number)
	if err != nil || len(seen.Glyphs)+len(seen.Tables)+len(blocks) == 0 {
		return false, err
	}
	if len(rest.Glyphs) == 0 {
		document.KeepPicture(r.doc, number, seen.Picture)
	}
	r.transcribed = append(r.transcribed, blocks...)
	r.pages = append(r.pages, combine(rest, seen)...)
	return true, nil
}

// outside returns the page less what lies in a box.
func outside(page layout.Page, box layout.Box) layout.Page {
	inside := func(b layout.Box) bool { return box.Contains(b.CenterX(), b.CenterY()) }
	page.Glyphs = slices.DeleteFunc(slices.Clone(page.Glyphs), func(g layout.Glyph) bool { return inside(g.Box) })
	page.Rules = slices.DeleteFunc(slices.Clone(page.Rules), func(r layout.Rule) bool { return inside(r.Box) })
	page.Fills = slices.DeleteFunc(slices.Clone(page.Fills), func(f layout.Fill) bool { return inside(f.Box) })
	return page
}

// keepOnly paints white all but a box.
func keepOnly(picture *image.RGBA, box layout.Box) {
	all, kept := picture.Rect, image.Rect(int(box.Left), int(box.Top), int(box.Right)+1, int(box.Bottom)+1)
	for _, margin := range []image.Rectangle{
		{all.Min, image.Pt(all.Max.X, kept.Min.Y)}, {image.Pt(all.Min.X, kept.Max.Y), all.Max},
		{all.Min, image.Pt(kept.Min.X, all.Max.Y)}, {image.Pt(kept.Max.X, all.Min.Y), all.Max},
	} {
		draw.Draw(picture, margin, image.White, image.Point{}, draw.Src)
	}
}

// combine puts stored and recognized content on one page. They stay apart if
// the picture had to be turned, since their positions then do not agree.
func combine(stored, seen layout.Page) []layout.Page {
	scale := seen.Width / stored.Width
	if len(stored.Glyphs) == 0 || len(seen.Glyphs)+len(seen.Tables) == 0 || math.Abs(stored.Height*scale/seen.Height-1) > 0.02 {
		return slices.DeleteFunc([]layout.Page{stored, seen}, func(p layout.Page) bool { return len(p.Glyphs)+len(p.Tables) == 0 })
	}
	// What was seen lies under no stored fill, such as the page's white.
	for i := range seen.Rules {
		seen.Rules[i].Order = math.MaxInt
	}
	for _, g := range stored.Glyphs {
		g.Box, g.Size, g.ShiftX, g.ShiftY = scaled(g.Box, scale), g.Size*scale, g.ShiftX*float32(scale), g.ShiftY*float32(scale)
		seen.Glyphs = append(seen.Glyphs, g)
	}
	for _, rule := range stored.Rules {
		rule.Box = scaled(rule.Box, scale)
		seen.Rules = append(seen.Rules, rule)
	}
	for _, fill := range stored.Fills {
		fill.Box = scaled(fill.Box, scale)
		seen.Fills = append(seen.Fills, fill)
	}
	return []layout.Page{seen}
}

func scaled(b layout.Box, scale float64) layout.Box {
	return matrix{scale, 0, 0, scale, 0, 0}.applyBox(b)
}

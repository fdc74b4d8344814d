// Package layout builds tables and paragraphs from positioned text, rules and
// fills. It knows no file format.
//
// Coordinates start at the top left of the upright page. Any unit will do:
// tolerances are measured in ems, the usual size of the page's text.
package layout

import (
	"image"
	"math"
	"slices"

	"kebiao/ingest/internal/document"
)

// A Page is what one page shows.
type Page struct {
	// Number counts from 1.
	Number        int
	Width, Height float64
	// Glyphs are in the order in which they were drawn or recognized.
	Glyphs []Glyph
	Rules  []Rule
	Fills  []Fill
	// Tables hold their own glyphs.
	Tables []Table
	// Picture is the whole page, if its text was recognized from one.
	Picture *image.RGBA
	// Overprinted is set by Blocks to the share of cells whose text lies on top of other text.
	Overprinted float64

	folds []fold
}

// A Glyph is a character, a space, or a word that is not to be split. Its box
// is one em high and as wide as its advance.
type Glyph struct {
	Box
	Text             string
	Size, Confidence float64
	// ShiftX and ShiftY lead from the centre of a clipped glyph back into the box
	// that clips it.
	ShiftX, ShiftY float32
	Bold           bool
	// Starts marks the first glyph of a separately drawn piece of text.
	Starts bool
	struck bool
	// order is the glyph's place among those of its page.
	order int32
}

// A Rule is a horizontal or vertical line.
type Rule struct {
	Box
	// Order ranks rules and fills: a higher one is painted over a lower one.
	Order int
}

// A Fill is a painted rectangle. A thin one counts as a rule.
type Fill struct {
	Box
	Color Color
	Order int
}

// A Color is red, green and blue.
type Color [3]uint8

// Pos returns the place of a box on the page.
func (p *Page) Pos(b Box) document.Pos {
	for _, f := range slices.Backward(p.folds) {
		if b.CenterX() > f.at {
			return f.page.Pos(Box{b.Left - f.shift, b.Top, b.Right - f.shift, b.Bottom})
		}
	}
	fraction := func(v, whole float64) float64 { return math.Round(min(max(v/whole, 0), 1)*1e4) / 1e4 }
	return document.Pos{Page: p.Number, Box: [4]float64{
		fraction(b.Left, p.Width), fraction(b.Top, p.Height), fraction(b.Right, p.Width), fraction(b.Bottom, p.Height),
	}}
}

// crop returns the part of the page's picture in a box, with a little around it, or nil.
func (p *Page) crop(b Box) image.Image {
	const margin = 3
	if p.Picture == nil {
		return nil
	}
	scale := float64(p.Picture.Rect.Dx()) / p.Width
	return p.Picture.SubImage(image.Rect(int(b.Left*scale), int(b.Top*scale), int(b.Right*scale), int(b.Bottom*scale)).Inset(-margin))
}

// UsualSize returns the median size of the glyphs, or 0 if there are none.
func UsualSize(glyphs []Glyph) float64 {
	sizes := make([]float64, 0, 256)
	for i := 0; i < len(glyphs); i += 1 + len(glyphs)/cap(sizes) {
		sizes = append(sizes, glyphs[i].Size)
	}
	return Median(sizes)
}

// Median sorts the values and returns the lower middle one, or 0.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[(len(values)-1)/2]
}

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }

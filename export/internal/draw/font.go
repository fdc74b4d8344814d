// Package draw turns typeset pages into PDF and PNG.
package draw

import (
	"maps"
	"math"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"kebiao/export/internal/typeset"
	"kebiao/internal/assets"
)

// em is the size of the square in which glyphs are measured.
const em = 1000

// A glyph is a character's shape, with y growing downwards from the baseline.
type glyph struct {
	advance int
	outline sfnt.Segments
	// missing marks the box that stands for a character that the font lacks.
	missing bool
}

type glyphKey struct {
	r    rune
	bold bool
}

// A Pen measures and draws in one font. It is for one goroutine.
type Pen struct {
	font   assets.Font
	buffer sfnt.Buffer
	glyphs map[glyphKey]glyph
}

// NewPen returns a pen for a font.
func NewPen(f assets.Font) *Pen { return &Pen{font: f, glyphs: map[glyphKey]glyph{}} }

// Measure returns the widths with which the pen draws.
func (p *Pen) Measure() typeset.Measure {
	return func(r rune, bold bool) float64 { return float64(p.glyph(r, bold).advance) / em }
}

// Missing lists the characters on the pages that the font lacks.
func (p *Pen) Missing(pages []*typeset.Page) []rune {
	missing := map[rune]bool{}
	for key := range charactersOf(pages) {
		if p.glyph(key.r, key.bold).missing {
			missing[key.r] = true
		}
	}
	return slices.Sorted(maps.Keys(missing))
}

func charactersOf(pages []*typeset.Page) map[glyphKey]bool {
	used := map[glyphKey]bool{}
	for _, page := range pages {
		for _, label := range page.Labels {
			for _, r := range label.Text {
				used[glyphKey{r, label.Bold}] = true
			}
		}
	}
	return used
}

// thickening is how much wider, in ems, a label's strokes are drawn for want of a bold face.
func (p *Pen) thickening(label typeset.Label) float64 {
	if label.Bold && p.font.Bold == p.font.Regular {
		return .035
	}
	return 0
}

func (p *Pen) face(bold bool) *assets.Face {
	if bold {
		return p.font.Bold
	}
	return p.font.Regular
}

func (p *Pen) glyph(r rune, bold bool) glyph {
	g, known := p.glyphs[glyphKey{r, bold}]
	if !known {
		if g = p.load(p.face(bold), r); g.missing && bold {
			g = p.glyph(r, false)
		}
		p.glyphs[glyphKey{r, bold}] = g
	}
	return g
}

func (p *Pen) load(face *assets.Face, r rune) glyph {
	index, err := face.GlyphIndex(&p.buffer, r)
	if err != nil || index == 0 {
		return missingGlyph()
	}
	advance, err := face.GlyphAdvance(&p.buffer, index, fixed.I(em), font.HintingNone)
	if err != nil {
		return missingGlyph()
	}
	outline, err := face.LoadGlyph(&p.buffer, index, fixed.I(em), nil)
	if err != nil {
		return missingGlyph()
	}
	return glyph{advance: min(max(advance.Round(), 0), math.MaxInt16), outline: slices.Clone(outline)}
}

// missingGlyph is an empty box, since some fonts draw nothing at all for what they lack.
func missingGlyph() glyph {
	g := glyph{advance: em, missing: true}
	for _, corners := range [][4]fixed.Point26_6{
		{fixed.P(130, 0), fixed.P(130, -740), fixed.P(870, -740), fixed.P(870, 0)},
		{fixed.P(190, -60), fixed.P(810, -60), fixed.P(810, -680), fixed.P(190, -680)},
	} {
		g.outline = append(g.outline, sfnt.Segment{Op: sfnt.SegmentOpMoveTo, Args: [3]fixed.Point26_6{corners[3]}})
		for _, corner := range corners {
			g.outline = append(g.outline, sfnt.Segment{Op: sfnt.SegmentOpLineTo, Args: [3]fixed.Point26_6{corner}})
		}
	}
	return g
}

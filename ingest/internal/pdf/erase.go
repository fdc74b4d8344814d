package pdf

import (
	"slices"

	"kebiao/ingest/internal/layout"
)

// An eraser is an opaque white box, and the number of glyphs drawn before it.
// PDF editors correct a text by painting one over it and typing again.
type eraser struct {
	layout.Box
	glyphs int
}

// noteEraser is called for each box that is filled.
func (p *painter) noteEraser(box layout.Box) {
	// In a form, the transparency of the whole group is not tracked.
	opaque := p.fillAlpha == 1 && !p.blended && len(p.active) == 0
	if opaque && p.color == (layout.Color{255, 255, 255}) && len(p.page.Glyphs) > 0 && len(p.points) <= 6 {
		p.erasers = append(p.erasers, eraser{box, len(p.page.Glyphs)})
	}
}

// erase removes the glyphs that were painted over.
func (p *painter) erase() {
	if len(p.erasers) == 0 {
		return
	}
	// Bands across the page keep each glyph's comparisons few.
	const bandCount, perBand = 128, 64
	var bands [bandCount][]eraser
	band := func(y float64) int { return min(max(int(y/p.page.Height*bandCount), 0), bandCount-1) }
	for _, e := range slices.Backward(p.erasers) {
		for i := band(e.Top); i <= band(e.Bottom); i++ {
			if len(bands[i]) < perBand {
				bands[i] = append(bands[i], e)
			}
		}
	}
	kept := p.page.Glyphs[:0]
	for i, g := range p.page.Glyphs {
		// Text that overflows its cell is kept, whatever the next cell paints over it.
		if g.ShiftX != 0 || g.ShiftY != 0 || !slices.ContainsFunc(bands[band(g.CenterY())], func(e eraser) bool {
			return e.glyphs > i && e.Intersect(g.Box).Area() > 0.8*g.Area()
		}) {
			kept = append(kept, g)
		}
	}
	p.page.Glyphs = kept
}

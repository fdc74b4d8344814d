package layout

import (
	"cmp"
	"slices"
	"strings"
)

// A piece is glyphs that were drawn one after another, close together on one
// baseline. It starts with a visible glyph; its box leaves out final spaces.
type piece struct {
	Box
	glyphs []Glyph
}

func newPiece(glyphs []Glyph) piece {
	p := piece{glyphs[0].Box, glyphs}
	for i := range glyphs {
		if !glyphs[i].blank() {
			p.Box = p.Union(glyphs[i].Box)
		}
	}
	return p
}

func (g *Glyph) blank() bool { return g.Text == " " }

// blur is how far a recognized glyph's box, which is that of its ink, may be from the true one.
func (g *Glyph) blur() float64 {
	if g.Confidence > 0 {
		return 0.25 * g.Size
	}
	return 0
}

// anchor returns the point that decides which cell the glyph is in.
func (g *Glyph) anchor() (x, y float64) {
	return g.CenterX() + float64(g.ShiftX), g.CenterY() + float64(g.ShiftY)
}

// overprints reports whether g repeats o in nearly the same place, to look bold.
func (g *Glyph) overprints(o *Glyph) bool {
	return g.Text == o.Text && near(g.Left, o.Left, min(0.15*g.Size, 0.4*g.Width())) && near(g.Top, o.Top, 0.15*g.Size)
}

// dropOverprints removes repeated neighbours in place.
func dropOverprints(glyphs []Glyph) []Glyph {
	n := 0
	for i := range glyphs {
		if n > 0 && glyphs[i].overprints(&glyphs[n-1]) {
			glyphs[n-1].Bold = true
			continue
		}
		glyphs[n] = glyphs[i]
		n++
	}
	return glyphs[:n]
}

func splitPieces(glyphs []Glyph) []piece {
	var pieces []piece
	for start := 0; start < len(glyphs); {
		if glyphs[start].blank() {
			start++
			continue
		}
		last, end := &glyphs[start], start+1
		for ; end < len(glyphs); end++ {
			g := &glyphs[end]
			gap, widest := g.Left-last.Right, 0.8*g.Size
			if g.Starts && !glyphs[end-1].blank() {
				widest = 0.3 * g.Size
			}
			if !near(g.Bottom, last.Bottom, 0.25*g.Size) || gap < -0.55*g.Size || g.Left < last.Left || gap > widest {
				break
			}
			if !g.blank() {
				last = g
			}
		}
		pieces, start = append(pieces, newPiece(glyphs[start:end])), end
	}
	return pieces
}

// A line is the pieces at one height, from left to right.
type line struct {
	piece
	pieces []piece
	// parted marks a line after a rule or at the start of a card.
	parted bool
	// resumed marks the first line after a page break.
	resumed bool
	// abreast marks the first line of a block that stands beside the one before,
	// and room is the width of such blocks.
	abreast bool
	room    float64
}

func (l *line) size() float64 { return max(l.glyphs[0].Size, l.lastGlyph().Size) }

func (p *piece) lastGlyph() *Glyph {
	i := len(p.glyphs) - 1
	for i > 0 && p.glyphs[i].blank() {
		i--
	}
	return &p.glyphs[i]
}

// text returns the characters without spaces, for comparing.
func (p *piece) text() string {
	var b strings.Builder
	for i := range p.glyphs {
		if !p.glyphs[i].blank() {
			b.WriteString(p.glyphs[i].Text)
		}
	}
	return b.String()
}

// groupLines sorts the pieces in place and groups them into lines.
func groupLines(pieces []piece) []line {
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(a.CenterY(), b.CenterY()) })
	var lines []line
	for len(pieces) > 0 {
		tallest, n := pieces[0].Box, 1
		for ; n < len(pieces); n++ {
			p := pieces[n].Box
			if tallest.Intersect(p).Height() < 0.6*min(tallest.Height(), p.Height()) {
				break
			}
			if p.Height() > tallest.Height() {
				tallest = p
			}
		}
		lines, pieces = append(lines, newLine(pieces[:n:n])), pieces[n:]
	}
	return lines
}

func newLine(pieces []piece) line {
	if len(pieces) == 1 {
		return line{piece: pieces[0], pieces: pieces}
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(a.Left, b.Left) })
	count, overlap := 0, false
	for i, p := range pieces {
		count += len(p.glyphs)
		overlap = overlap || i > 0 && p.Left < pieces[i-1].Right-0.1*p.Height()
	}
	glyphs := make([]Glyph, 0, count)
	for _, p := range pieces {
		glyphs = append(glyphs, p.glyphs...)
	}
	if overlap {
		slices.SortStableFunc(glyphs, func(a, b Glyph) int { return cmp.Compare(a.Left, b.Left) })
		glyphs = dropOverprints(glyphs)
	}
	return line{piece: newPiece(glyphs), pieces: pieces}
}

// fragments returns the boxes of the line's widely separated parts.
func (l *line) fragments() []Box {
	var boxes []Box
	for _, p := range l.pieces {
		if n := len(boxes) - 1; n >= 0 && p.Left-boxes[n].Right < 0.6*p.glyphs[0].Size {
			boxes[n] = boxes[n].Union(p.Box)
		} else {
			boxes = append(boxes, p.Box)
		}
	}
	return boxes
}

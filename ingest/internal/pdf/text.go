package pdf

import (
	"math"
	"slices"

	lib "github.com/ledongthuc/pdf"

	"kebiao/ingest/internal/layout"
)

// ascent is the share of the em above the baseline. Fonts' own figures vary too
// much to tell which glyphs share a line.
const ascent = 0.85

type textState struct {
	font                                *font
	size, charSpace, wordSpace, leading float64
	horizontalScale, rise               float64
	renderMode                          int
}

type textObject struct {
	textMatrix, lineMatrix matrix
	// fresh is set until the text object shows its first glyph.
	fresh bool
	spans []span
	// watermarks counts the open spans that are watermarks.
	watermarks int
}

// A span is an open marked-content sequence.
type span struct {
	firstGlyph int
	actualText string
	watermark  bool
}

// A turnedRun is text that does not run from left to right.
type turnedRun struct {
	layout.Glyph
	end             point
	clip            layout.Box
	diagonal, faint bool
}

func (p *painter) textOperator(op []byte, res *resources) bool {
	switch string(op) {
	case "BT":
		p.setLine(translation(0, 0))
		p.fresh = true
	case "Tf":
		if p.font = res.loaded[string(p.name())]; p.font == nil {
			name := string(p.scratch)
			p.font = p.file.font(res.fonts.Key(name))
			res.loaded[name] = p.font
		}
		p.size = p.number(1)
	case "Tm":
		p.setLine(p.matrix())
	case "TD":
		p.leading = -p.number(1)
		fallthrough
	case "Td":
		p.setLine(translation(p.number(0), p.number(1)).then(p.lineMatrix))
	case `"`:
		p.wordSpace, p.charSpace = p.number(0), p.number(1)
		p.operands = p.operands[min(2, len(p.operands)):]
		fallthrough
	case "T*", "'":
		p.setLine(translation(0, -p.leading).then(p.lineMatrix))
		fallthrough
	case "Tj", "TJ":
		p.showOperands()
	case "Tc":
		p.charSpace = p.number(0)
	case "Tw":
		p.wordSpace = p.number(0)
	case "Tz":
		p.horizontalScale = p.number(0) / 100
	case "TL":
		p.leading = p.number(0)
	case "Ts":
		p.rise = p.number(0)
	case "Tr":
		p.renderMode = int(p.number(0))
	case "BMC", "BDC":
		p.openSpan()
	case "EMC":
		p.closeSpan()
	default:
		return false
	}
	return true
}

func (p *painter) setLine(m matrix) { p.textMatrix, p.lineMatrix = m, m }

func (p *painter) showOperands() {
	if p.font == nil {
		p.font = p.file.font(lib.Value{})
	}
	for _, t := range p.operands {
		switch t.kind {
		case tokenNumber:
			p.advance(-t.number / 1000 * p.size)
		case tokenString, tokenHex:
			p.scratch = t.appendTo(p.scratch[:0])
			p.show(p.scratch)
		}
	}
}

func (p *painter) advance(distance float64) {
	if p.font.vertical {
		p.textMatrix[4], p.textMatrix[5] = p.textMatrix[4]+distance*p.textMatrix[2], p.textMatrix[5]+distance*p.textMatrix[3]
		return
	}
	distance *= p.horizontalScale
	p.textMatrix[4], p.textMatrix[5] = p.textMatrix[4]+distance*p.textMatrix[0], p.textMatrix[5]+distance*p.textMatrix[1]
}

func (p *painter) show(s []byte) {
	// m takes the em square to the page.
	m := matrix{p.size * p.horizontalScale, 0, 0, p.size, 0, 0}.then(p.textMatrix).then(p.ctm)
	unit := math.Hypot(m[0], m[1])
	size := math.Abs(m[0]*m[3]-m[1]*m[2]) / unit * p.font.height
	turns := math.Atan2(m[1], m[0]) / (math.Pi / 2)
	direction, diagonal := int(math.Round(turns))&3, math.Abs(turns-math.Round(turns)) > 0.08
	mode := p.renderMode & 3
	visible := mode != 3 && (mode != 0 || p.fillAlpha > 0.05) && p.watermarks == 0 && size > 0.1 && size < 1e5
	for len(s) > 0 && !p.full() {
		c, n := p.font.next(s)
		if visible && c.text != "" {
			origin := p.textMatrix.apply(0, p.rise)
			if p.font.vertical {
				origin = p.textMatrix.apply(-c.width*p.size/2, -ascent*p.size)
			}
			origin = p.ctm.apply(origin.x, origin.y)
			g := layout.Glyph{Text: c.text, Size: size, Bold: p.font.bold || mode == 2, Starts: p.fresh}
			if direction == 0 && !diagonal {
				g.Box = layout.Box{Left: origin.x, Top: origin.y - ascent*size, Right: origin.x + c.width*unit, Bottom: origin.y + (1-ascent)*size}
				p.addGlyph(g)
			} else {
				m[4], m[5] = origin.x, origin.y
				g.Box = m.applyBox(layout.Box{Top: (ascent - 1) * p.font.height, Right: c.width, Bottom: ascent * p.font.height})
				p.addTurned(g, origin, m.apply(c.width, 0), diagonal)
			}
			if p.fresh = false; !diagonal {
				p.directions[direction]++
			}
		}
		distance := c.width*p.size + p.charSpace
		if p.font.vertical {
			distance = p.charSpace - p.size
		}
		if n == 1 && s[0] == ' ' {
			distance += p.wordSpace
		}
		p.advance(distance)
		s = s[n:]
	}
}

func (p *painter) addGlyph(g layout.Glyph) {
	x, y := g.CenterX(), g.CenterY()
	if !(math.Abs(x) < 1e6 && math.Abs(y) < 1e6) || p.clip.Width() <= 0 || p.clip.Height() <= 0 {
		return
	}
	if !p.clip.Contains(x, y) {
		// A browser draws text near a page break on both pages and clips it, and a
		// spreadsheet program does so at the side. But the text that a cell clips
		// is nowhere else, and belongs to that cell.
		wholePage := p.clip.Width() > p.page.Width/2 && p.clip.Height() > 5*g.Size
		if wholePage && (y < p.clip.Top || y > p.clip.Bottom || x < 0 || x > p.page.Width) {
			return
		}
		inner := p.clip.Inset(min(g.Size/2, p.clip.Width()/2, p.clip.Height()/2))
		g.ShiftX = float32(min(max(x, inner.Left), inner.Right) - x)
		g.ShiftY = float32(min(max(y, inner.Top), inner.Bottom) - y)
	}
	p.page.Glyphs = append(p.page.Glyphs, g)
}

func (p *painter) addTurned(g layout.Glyph, origin, end point, diagonal bool) {
	if n := len(p.turned); n > 0 {
		last := &p.turned[n-1]
		if len(last.Text) < 200 && math.Hypot(origin.x-last.end.x, origin.y-last.end.y) < g.Size {
			last.Text, last.Box, last.end = last.Text+g.Text, last.Union(g.Box), end
			return
		}
	}
	faint := p.fillAlpha < 0.9 || slices.Max(p.color[:]) > 110
	p.turned = append(p.turned, turnedRun{g, end, p.clip, diagonal, faint})
}

// keepTurned adds each turned run to the page as one word, except watermarks:
// diagonal text that is faint, large or repeated.
func (p *painter) keepTurned() {
	if len(p.turned) == 0 {
		return
	}
	usual := layout.UsualSize(p.page.Glyphs)
	count := map[string]int{}
	for _, run := range p.turned {
		count[run.Text]++
	}
	for _, run := range p.turned {
		if !run.diagonal || !run.faint && run.Size < 1.3*usual && count[run.Text] == 1 {
			run.Starts, p.clip = true, run.clip
			p.addGlyph(run.Glyph)
		}
	}
}

func (p *painter) openSpan() {
	if len(p.spans) >= 1<<14 {
		return
	}
	s := span{firstGlyph: len(p.page.Glyphs)}
	for i, t := range p.operands {
		if t.is(tokenName, "ActualText") && i+1 < len(p.operands) {
			s.actualText = plainText(textString(p.operands[i+1].appendTo(nil)))
		}
		s.watermark = s.watermark || t.is(tokenName, "Watermark")
	}
	if s.watermark {
		p.watermarks++
	}
	p.spans = append(p.spans, s)
}

// closeSpan replaces the glyphs of a span with its ActualText, if they are on one line.
func (p *painter) closeSpan() {
	if len(p.spans) == 0 {
		return
	}
	s := p.spans[len(p.spans)-1]
	p.spans = p.spans[:len(p.spans)-1]
	if s.watermark {
		p.watermarks--
	}
	glyphs := p.page.Glyphs[s.firstGlyph:]
	if s.actualText == "" || len(glyphs) == 0 || len(glyphs) > 8 {
		return
	}
	if first, last := &glyphs[0], glyphs[len(glyphs)-1]; math.Abs(first.Bottom-last.Bottom) < first.Size/2 {
		first.Text, first.Right = s.actualText, max(first.Right, last.Right)
		p.page.Glyphs = p.page.Glyphs[:s.firstGlyph+1]
	}
}

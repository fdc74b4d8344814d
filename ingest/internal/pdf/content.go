package pdf

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"

	lib "github.com/ledongthuc/pdf"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/layout"
)

// The bounds on the glyphs, rules and fills of one file and of one page.
const maxMarks, maxPageMarks = 1_500_000, 250_000

// maxTokens bounds the time that content takes when it draws nothing.
const maxTokens = 15_000_000

type point struct{ x, y float64 }

type matrix [6]float64

func translation(x, y float64) matrix { return matrix{1, 0, 0, 1, x, y} }

// then returns the transformation that applies m and then n.
func (m matrix) then(n matrix) matrix {
	return matrix{
		m[0]*n[0] + m[1]*n[2], m[0]*n[1] + m[1]*n[3],
		m[2]*n[0] + m[3]*n[2], m[2]*n[1] + m[3]*n[3],
		m[4]*n[0] + m[5]*n[2] + n[4], m[4]*n[1] + m[5]*n[3] + n[5],
	}
}

func (m matrix) apply(x, y float64) point {
	return point{x*m[0] + y*m[2] + m[4], x*m[1] + y*m[3] + m[5]}
}

func (m matrix) applyBox(b layout.Box) layout.Box {
	return bounds(m.apply(b.Left, b.Top), m.apply(b.Right, b.Top), m.apply(b.Left, b.Bottom), m.apply(b.Right, b.Bottom))
}

func bounds(points ...point) layout.Box {
	b := layout.Box{Left: math.Inf(1), Top: math.Inf(1), Right: math.Inf(-1), Bottom: math.Inf(-1)}
	for _, p := range points {
		b = b.Union(layout.Box{Left: p.x, Top: p.y, Right: p.x, Bottom: p.y})
	}
	return b
}

func rectangle(v lib.Value) layout.Box {
	return bounds(point{v.Index(0).Float64(), v.Index(1).Float64()}, point{v.Index(2).Float64(), v.Index(3).Float64()})
}

func matrixOf(v lib.Value) matrix {
	m := translation(0, 0)
	for i := range min(v.Len(), len(m)) {
		m[i] = v.Index(i).Float64()
	}
	return m
}

// state is the part of the graphics state that q saves.
type state struct {
	ctm                    matrix
	clip                   layout.Box
	color                  layout.Color
	fillAlpha, strokeAlpha float64
	// blended is set once a blend mode, a mask or a shaped clip may let things show through.
	blended bool
	tinted  bool
	textState
}

// resources holds a resource dictionary's parts, since the library parses an
// object anew at each access.
type resources struct {
	fonts, xObjects, states lib.Value
	loaded                  map[string]*font
	transparencies          map[string]transparency
}

func newResources(v lib.Value) *resources {
	return &resources{v.Key("Font"), v.Key("XObject"), v.Key("ExtGState"), map[string]*font{}, map[string]transparency{}}
}

// transparency is what matters of an ExtGState dictionary.
type transparency struct{ fillAlpha, strokeAlpha, blendMode, softMask lib.Value }

// A painter interprets content streams and collects what they draw, in the
// coordinates of the upright page.
type painter struct {
	file *file
	page layout.Page
	state
	saved []state
	textObject
	path
	// operands is flat: an array is its elements between two brackets.
	operands []token
	scratch  []byte
	// active lists the forms being drawn.
	active []int

	// directions counts the glyphs by the quarter turn in which they run.
	directions [4]int
	turned     []turnedRun
	pictures   []layout.Box
	erasers    []eraser
	// undrawn holds the places of typed text that the file leaves to the viewer to draw.
	undrawn []layout.Box
	// swallowed is set if a string or an inline image that never ends took text with it.
	swallowed bool
	// outlines counts the shapes that look like letters.
	outlines int
	// turns counts the quarter turns to the left from the way in which a viewer shows the page.
	turns int
}

func (p *painter) run(content []byte, res *resources) error {
	l := lexer{data: content}
	p.operands = p.operands[:0]
	for t := l.next(); t.kind != tokenEnd; t = l.next() {
		if p.file.tokens++; p.file.tokens > maxTokens {
			return document.Limit(p.file.tokens, maxTokens, "drawing commands and operands")
		}
		if t.kind != tokenKeyword {
			if len(p.operands) < 1<<16 {
				p.operands = append(p.operands, t)
			}
			continue
		}
		switch string(t.text) {
		case "true", "false", "null":
			continue
		case "ID":
			if rest := content[l.pos:]; !skipInlineImage(&l) {
				p.noteSwallowed(rest)
			}
			p.picture()
		case "Do":
			if err := p.drawObject(res.xObjects.Key(string(p.name())), res); err != nil {
				return err
			}
		default:
			if !p.textOperator(t.text, res) && !p.pathOperator(t.text) {
				p.stateOperator(t.text, res)
			}
		}
		p.operands = p.operands[:0]
		if p.full() {
			return cmp.Or(
				document.Limit(p.marks()+len(p.points), maxPageMarks, "characters and lines on a page"),
				document.Limit(p.file.marks+p.marks()+len(p.points), maxMarks, "characters and lines"),
			)
		}
	}
	if n := len(p.operands); n > 0 {
		p.noteSwallowed(p.operands[n-1].text)
	}
	return nil
}

// noteSwallowed is given the end of a content stream that was not read as commands.
func (p *painter) noteSwallowed(rest []byte) {
	p.swallowed = p.swallowed || bytes.Contains(rest, []byte("Tj")) || bytes.Contains(rest, []byte("TJ"))
}

func (p *painter) marks() int {
	return len(p.page.Glyphs) + len(p.page.Rules) + len(p.page.Fills) + len(p.pictures) + len(p.turned)
}

func (p *painter) full() bool {
	return p.marks()+len(p.points) > min(maxPageMarks, maxMarks-p.file.marks)
}

// number returns operand i, or 0 if it is missing.
func (p *painter) number(i int) float64 {
	if i < len(p.operands) {
		return p.operands[i].number
	}
	return 0
}

// name returns the first operand as a name, valid until the next call.
func (p *painter) name() []byte {
	if len(p.operands) == 0 {
		return nil
	}
	p.scratch = p.operands[0].appendTo(p.scratch[:0])
	return p.scratch
}

func (p *painter) matrix() (m matrix) {
	for i := range m {
		m[i] = p.number(i)
	}
	return m
}

func (p *painter) stateOperator(op []byte, res *resources) {
	switch string(op) {
	case "q":
		if len(p.saved) < 1<<14 {
			p.saved = append(p.saved, p.state)
		}
	case "Q":
		if n := len(p.saved) - 1; n >= 0 {
			p.state, p.saved = p.saved[n], p.saved[:n]
		}
	case "cm":
		p.ctm = p.matrix().then(p.ctm)
	case "g", "rg", "k", "sc", "scn":
		p.tinted = p.tinted && op[0] == 's'
		p.setColor()
	case "cs":
		// In a space of one tint, 1 is full colour, not white.
		p.tinted = string(p.name()) != "DeviceGray"
	case "gs":
		p.setTransparency(res)
	}
}

func (p *painter) setTransparency(res *resources) {
	t, ok := res.transparencies[string(p.name())]
	if !ok {
		v := res.states.Key(string(p.scratch))
		t = transparency{v.Key("ca"), v.Key("CA"), v.Key("BM"), v.Key("SMask")}
		res.transparencies[string(p.scratch)] = t
	}
	if !t.fillAlpha.IsNull() {
		p.fillAlpha = t.fillAlpha.Float64()
	}
	if !t.strokeAlpha.IsNull() {
		p.strokeAlpha = t.strokeAlpha.Float64()
	}
	p.blended = p.blended || t.softMask.Kind() == lib.Dict || !t.blendMode.IsNull() && t.blendMode.Name() != "Normal"
}

// setColor tells the colour space from the number of operands, which is enough
// to tell colours apart.
func (p *painter) setColor() {
	for i := range p.color {
		level := 0.5
		switch n := len(p.operands); {
		case n == 1 && !p.tinted:
			level = p.number(0)
		case n == 3:
			level = p.number(i)
		case n == 4:
			level = (1 - p.number(i)) * (1 - p.number(3))
		}
		p.color[i] = uint8(255 * min(max(level, 0), 1))
	}
}

// skipInlineImage moves past the EI that ends the data, and reports whether there is
// one. The data may hold those letters too, so what follows must look like operators.
func skipInlineImage(l *lexer) bool {
	for {
		i := bytes.Index(l.data[l.pos:], []byte("EI"))
		if i < 0 {
			l.pos = len(l.data)
			return false
		}
		l.pos += i + 2
		after := l.data[l.pos:min(l.pos+10, len(l.data))]
		binary := slices.ContainsFunc(after, func(c byte) bool { return c > '~' || c < ' ' && (c == 0 || !isSpace(c)) })
		if len(after) == 0 || isSpace(after[0]) && !binary {
			return true
		}
	}
}

func (p *painter) picture() {
	box := p.ctm.applyBox(layout.Box{Right: 1, Bottom: 1}).Intersect(p.clip)
	switch thickness := min(box.Width(), box.Height()); {
	case thickness <= 0:
	case thickness < 2:
		// Some writers draw a rule by stretching a pixel.
		p.addRule(box)
	case box.Height() < maxLetterHeight && box.Height() > minLetterHeight:
		p.outlines++
	default:
		p.pictures = append(p.pictures, box)
	}
}

func (p *painter) drawObject(v lib.Value, res *resources) error {
	switch {
	case v.IsNull():
		return fmt.Errorf("a drawn object is missing: %w", document.ErrDamaged)
	case v.Key("Subtype").Name() == "Image":
		p.picture()
		return p.file.spend(0)
	}
	return p.drawForm(v, res)
}

func (p *painter) drawForm(form lib.Value, res *resources) error {
	id := identity(form)
	if slices.Contains(p.active, id) {
		return p.file.spend(0)
	}
	if err := document.LimitDepth(len(p.active) + 1); err != nil {
		return err
	}
	content, ok := p.file.forms[id]
	if !ok {
		var err error
		if content, err = p.file.stream(form); err != nil {
			return err
		}
		p.file.forms[id] = content
	}
	if err := p.file.spend(len(content)); err != nil {
		return err
	}
	if own := form.Key("Resources"); !own.IsNull() {
		res = newResources(own)
	}
	outer, saved := p.state, p.saved
	p.saved, p.active = nil, append(p.active, id)
	p.ctm = matrixOf(form.Key("Matrix")).then(p.ctm)
	if box := rectangle(form.Key("BBox")); box.Area() > 0 {
		p.clip = p.clip.Intersect(p.ctm.applyBox(box))
	}
	err := p.run(content, res)
	p.state, p.saved, p.active = outer, saved, p.active[:len(p.active)-1]
	return err
}

// spend counts a stream that is about to be interpreted. Forms that draw each
// other many times would otherwise make a small file take for ever.
func (f *file) spend(size int) error {
	const costOfLookup = 1024
	f.interpreted += size + costOfLookup
	return document.LimitBytes(f.interpreted, document.MaxUnpackedBytes, "of drawing commands")
}

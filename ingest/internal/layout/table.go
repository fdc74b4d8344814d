package layout

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"kebiao/ingest/internal/document"
)

type table struct {
	// xs are the column boundaries, and ys the row boundaries on the first page.
	xs, ys []float64
	rows   int
	// cells cover the whole table, sorted by row and column.
	cells []*cell
	box   Box
	em    float64
	// aligned is set if the table was found from the alignment of its text.
	aligned *alignment
}

type cell struct {
	row, col, rowSpan, colSpan int
	// box is on the page where the cell starts.
	box    Box
	page   *Page
	pieces []piece
	lines  []line
	// slack is the room below the last line.
	slack float64
	// openEnded marks a cell of the last row that has no rule below it.
	openEnded bool
	// card marks text that is parted from all around it.
	card bool
}

func (c *cell) text() string {
	var b strings.Builder
	for i := range c.lines {
		b.WriteString(c.lines[i].text())
	}
	return b.String()
}

// fill puts the pieces into the cells of a grid.
func (s *sheet) fill(g *grid, pieces []piece) *table {
	cells, owner := g.cells()
	for _, p := range pieces {
		for len(p.glyphs) > 0 {
			n := cutAtWall(g, owner, p)
			part := p
			if n < len(p.glyphs) {
				part = newPiece(p.glyphs[:n])
				p = newPiece(p.glyphs[n:])
			} else {
				p.glyphs = nil
			}
			c := home(g, owner, part)
			c.pieces = append(c.pieces, part)
		}
	}
	for _, c := range cells {
		c.page, c.lines = s.page, s.cellLines(c)
		if n := len(c.lines); n > 0 {
			c.slack = c.box.Bottom - c.lines[n-1].Bottom
		}
		c.openEnded = g.aligned == nil && c.row+c.rowSpan == g.rows() && g.openBelow[(g.rows()-1)*g.cols()+c.col]
	}
	return &table{xs: g.xs, ys: g.ys, rows: g.rows(), cells: cells, box: g.box(), em: s.em, aligned: g.aligned}
}

// cutAtWall returns how many glyphs of the piece belong to one cell. Text that
// runs through a wall without a gap is only overflowing.
func cutAtWall(g *grid, owner []*cell, p piece) int {
	previous := 0
	if Track(g.xs, p.Left) == Track(g.xs, p.Right) {
		return len(p.glyphs)
	}
	for i := 1; i < len(p.glyphs); i++ {
		a, b := &p.glyphs[previous], &p.glyphs[i]
		if b.blank() {
			continue
		}
		apart := b.Starts || b.Left-p.glyphs[i-1].Right > 0.1*b.Size || i > previous+2
		if apart && owner[g.slotAt(a.anchor())] != owner[g.slotAt(b.anchor())] {
			return i
		}
		previous = i
	}
	return len(p.glyphs)
}

// home returns the cell in which a piece starts, unless the piece is centred on
// another cell and overflows on both sides.
func home(g *grid, owner []*cell, p piece) *cell {
	x, y := p.glyphs[0].anchor()
	middle := owner[g.slotAt(p.CenterX(), y)]
	if p.glyphs[0].ShiftX == 0 && near(middle.box.CenterX(), p.CenterX(), 0.2*p.glyphs[0].Size) {
		return middle
	}
	return owner[g.slotAt(x, y)]
}

// cellLines orders the text of a cell. Cards inside it are read one by one.
func (s *sheet) cellLines(c *cell) []line {
	var lines []line
	for _, group := range s.groupByCard(c) {
		first := len(lines)
		if lines = append(lines, s.linesAbreast(group, c.box)...); len(lines) == first {
			lines = append(lines, groupLines(group)...)
		}
		if first > 0 {
			lines[first].parted = true
		}
	}
	for i := 1; i < len(lines); i++ {
		a, b := &lines[i-1], &lines[i]
		for _, rule := range between(s.ruling.horizontal, a.Bottom-0.1*s.em, b.Top+0.1*s.em) {
			underline := near(rule.from, a.Left, 0.3*s.em) && near(rule.to, a.Right, 0.6*s.em) && rule.at < a.Bottom+0.15*s.em
			inside := rule.at < c.box.Bottom-0.5*s.em && rule.at > c.box.Top+0.5*s.em
			if inside && !underline && coverage([]segment{rule}, c.box.Left, c.box.Right) > 0.6*c.box.Width() {
				b.parted = true
			}
		}
	}
	return lines
}

func (s *sheet) groupByCard(c *cell) [][]piece {
	if len(c.pieces) < 2 {
		return [][]piece{c.pieces}[:len(c.pieces)]
	}
	var groups [][]piece
	rest := c.pieces
	for _, card := range s.cardsIn(c.box) {
		var inside, outside []piece
		for _, p := range rest {
			if card.holds(p.Box) {
				inside = append(inside, p)
			} else {
				outside = append(outside, p)
			}
		}
		if len(inside) > 0 {
			groups, rest = append(groups, inside), outside
		}
	}
	if len(groups) < 2 {
		return [][]piece{c.pieces}
	}
	if len(rest) > 0 {
		groups = append(groups, rest)
	}
	slices.SortStableFunc(groups, func(a, b []piece) int {
		if near(a[0].Top, b[0].Top, s.em) {
			return cmp.Compare(a[0].Left, b[0].Left)
		}
		return cmp.Compare(a[0].Top, b[0].Top)
	})
	return groups
}

// A typesetting is what a whole table shows of how its text is set.
type typesetting struct {
	padding, pitch float64
	// widest is the longest line that fits in the cells of each width.
	widest map[int]float64
}

func (t *table) typesetting() typesetting {
	// Centred text hides the padding; half an em is what word processors use.
	ts := typesetting{padding: 0.55 * t.em, pitch: 1.3, widest: map[int]float64{}}
	var pitches []float64
	for _, c := range t.cells {
		longest := 0.0
		for i := range c.lines {
			l := &c.lines[i]
			if l.Width() <= c.box.Width() {
				longest = max(longest, l.Width())
			}
			if i > 0 && !l.parted && !l.resumed && !l.abreast {
				pitches = append(pitches, pitchBetween(&c.lines[i-1], l))
			}
		}
		if longest > 0 {
			key := int(math.Round(c.box.Width()))
			ts.widest[key] = max(ts.widest[key], longest)
			if len(c.lines) > 1 {
				ts.padding = min(ts.padding, (c.box.Width()-longest)/2)
			}
		}
	}
	if len(pitches) >= 3 {
		slices.Sort(pitches)
		ts.pitch = min(max(pitches[len(pitches)/3], 1), 2.2)
	}
	return ts
}

func (ts typesetting) measure(c *cell) measure {
	padding := ts.padding
	if len(c.lines) > 1 {
		inset, ragged := c.lines[0].Left-c.box.Left, false
		for i := range c.lines {
			l := &c.lines[i]
			if !near(l.Left, c.lines[0].Left, 0.05*l.size()+l.glyphs[0].blur()) {
				inset = 0
			}
			ragged = ragged || !near(l.Width(), c.lines[0].Width(), 0.3*l.size())
		}
		// Text set flush left shows its own padding.
		if ragged && inset > 0 && inset < 2*c.lines[0].size() {
			padding = inset
		}
	}
	return measure{max(c.box.Width()-2*padding, ts.widest[int(math.Round(c.box.Width()))]), ts.pitch}
}

// convert returns the table as the document's table of the given number.
func (t *table) convert(number int) *document.Table {
	out := &document.Table{Rows: t.rows, Cols: len(t.xs) - 1, Cells: make([]document.Cell, 0, len(t.cells))}
	ts := t.typesetting()
	for _, c := range t.cells {
		if len(c.lines) == 0 && c.rowSpan == 1 && c.colSpan == 1 {
			continue
		}
		pos := c.page.Pos(c.box)
		pos.Table, pos.Row, pos.Col = number, c.row+1, c.col+1
		lines := ts.measure(c).convert(c.lines)
		if c.card && len(lines) > 0 {
			lines[0].Break = document.Gap
		}
		out.Cells = append(out.Cells, document.Cell{
			Row: c.row, Col: c.col, RowSpan: c.rowSpan, ColSpan: c.colSpan,
			Lines: lines, Pos: pos, Picture: c.page.crop(c.box),
		})
	}
	return out
}

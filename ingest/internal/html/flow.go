package html

import (
	"slices"

	"kebiao/ingest/internal/document"
)

// A flow writes elements in order: as blocks, or as the lines of one cell.
type flow struct {
	lineWriter
	inCell  bool
	heading int
	pieces  []piece
}

// A piece is a block with the grid that it came from, if it is a table.
type piece struct {
	document.Block
	grid *grid
}

func (p *page) blocks() []document.Block {
	p.findGrids(p.root, nil)
	if p.err != nil {
		return nil
	}
	var f flow
	f.element(p.root, "")
	return joinTables(f.pieces)
}

func (f *flow) element(n *node, label string) {
	if !n.taken || f.inCell {
		f.content(n, label)
	}
}

func (f *flow) content(n *node, label string) {
	switch {
	case n.tag == "":
		f.write(n, label)
		return
	case n.tag == "br":
		f.breakLine(n.hidden)
		return
	case n.tag == "hr":
		f.endBlock()
		f.addGap(n.hidden)
		return
	case n.grid != nil && !f.inCell:
		f.endBlock()
		f.table(n.grid)
		return
	}

	own, tooltip := n.annotation()
	if own != "" && tooltip == "" && !n.hasText && !n.breaksLast {
		if !n.hidden {
			f.iconLabel = own
		}
		return
	}
	// Outside a cell, a label on a large box names a region and not a field.
	if own != "" && (f.inCell || !n.multiline) {
		label = own
	}
	// An empty hidden box must not split the line that it stands in.
	block := n.block && (n.hasText || !n.hidden)
	if f.inCell && n.isShortCell() {
		block, f.space = false, " "
	}
	f.edge(n, block)
	outer := f.heading
	if len(n.tag) == 2 && n.tag[0] == 'h' && n.tag[1] >= '1' && n.tag[1] <= '6' {
		f.heading = int(n.tag[1] - '0')
	}
	f.sequence(n.children, label)
	if tooltip != "" {
		f.tooltips = append(f.tooltips, tooltip)
	}
	f.edge(n, block)
	if block {
		f.iconLabel = ""
	}
	f.heading = outer
}

func (f *flow) edge(n *node, block bool) {
	if block {
		f.endBlock()
	}
	f.sharp = f.sharp || !n.soft
}

// sequence writes siblings, with a gap between those that are cards.
func (f *flow) sequence(nodes []*node, label string) {
	var previous, previousShown *node
	for _, n := range nodes {
		if n.hasText {
			if areCards(previous, n) || !n.hidden && areCards(previousShown, n) {
				f.endBlock()
				f.addGap(n.hidden)
			}
			if previous = n; !n.hidden {
				previousShown = n
			}
		}
		f.element(n, label)
	}
}

// areCards reports whether two neighbours are separate boxes, and not a title
// and its details or the lines of one text.
func areCards(a, b *node) bool {
	if a == nil || a.tag == "" || b.tag == "" {
		return false
	}
	if a.tag == "table" && b.tag == "table" {
		return true
	}
	if a.tag == "td" || a.tag == "th" {
		return a.multiline && b.multiline
	}
	alike := a.tag == b.tag && (a.tag == "li" || a.tag == "a" || len(a.classes) > 0 && len(b.classes) > 0 && a.classes[0] == b.classes[0] && !a.soft)
	if a.multiline && b.multiline {
		return alike || a.block && b.block
	}
	// Classes that differ after the first may name the fields of one card.
	return alike && a.block && (a.multiline || b.multiline) && (a.tag == "li" || slices.Equal(a.classes, b.classes))
}

func (f *flow) endBlock() {
	if f.inCell {
		f.endLine()
		return
	}
	if lines := f.take(); len(lines) > 0 {
		f.pieces = append(f.pieces, piece{Block: document.Block{Paragraph: &document.Paragraph{Lines: lines, Heading: f.heading}}})
	}
}

func (f *flow) boxes(nodes []*node) {
	for _, n := range nodes {
		f.content(n, "")
		f.endBlock()
	}
}

// table writes a grid. Cells that only serve to place another table on the page
// are unwrapped, and the rows around them stay tables.
func (f *flow) table(g *grid) {
	f.boxes(g.captions)
	if g.isDense() {
		var data, wrappers []slot
		for _, s := range g.slots {
			if s.largest().isFull() && s.colSpan*2 > g.cols && !g.overlapping {
				wrappers = append(wrappers, s)
			} else {
				data = append(data, s)
			}
		}
		f.cells(g, data, false)
		f.unwrap(wrappers)
		return
	}
	start := 0
	for at := 0; at < len(g.slots); {
		end := at
		for end < len(g.slots) && g.slots[end].row == g.slots[at].row {
			end++
		}
		if slices.ContainsFunc(g.slots[at:end], g.wraps) {
			f.cells(g, g.slots[start:at], true)
			f.unwrap(g.slots[at:end])
			start = end
		}
		at = end
	}
	f.cells(g, g.slots[start:], true)
}

func (f *flow) unwrap(slots []slot) {
	for _, s := range slots {
		f.boxes(s.nodes)
	}
}

// cells writes some of a grid's slots as a table. With ownRows, that table has
// only the rows in which they start.
func (f *flow) cells(g *grid, slots []slot, ownRows bool) {
	if len(slots) < 2 {
		f.unwrap(slots)
		return
	}
	t := &document.Table{Rows: g.rows, Cols: g.cols}
	top, bottom := 0, g.rows
	if ownRows && len(slots) < len(g.slots) {
		top, bottom = slots[0].row, slots[len(slots)-1].row+1
		t.Rows = bottom - top
	}
	hasText := false
	for _, s := range slots {
		c := document.Cell{Row: s.row - top, Col: s.col, RowSpan: min(s.rowSpan, bottom-s.row), ColSpan: s.colSpan, Lines: s.lines()}
		if len(c.Lines) > 0 || c.RowSpan > 1 || c.ColSpan > 1 {
			t.Cells = append(t.Cells, c)
		}
		hasText = hasText || len(c.Lines) > 0
	}
	if hasText {
		f.pieces = append(f.pieces, piece{document.Block{Table: t}, g})
	}
}

func (s slot) lines() []document.Line {
	cell := flow{inCell: true}
	for _, n := range s.nodes {
		cell.addGap(false)
		cell.element(n, "")
	}
	lines := cell.take()
	// The gap before the first line, and before the first one shown, parts nothing.
	for i := range lines {
		if shown := lines[i].Text() != ""; i == 0 || shown {
			lines[i].Break = document.Typed
			if shown {
				break
			}
		}
	}
	return lines
}

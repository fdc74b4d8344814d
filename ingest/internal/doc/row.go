package doc

import (
	"slices"

	"kebiao/ingest/internal/flow"
	"kebiao/ingest/internal/ole"
)

// A rowLayout is the geometry that the mark at the end of a row carries.
type rowLayout struct {
	left  int
	float flow.Float
	cells []cellLayout
}

type cellLayout struct {
	width        int
	down, across flow.Merge
}

const maxRowCells = 255

func (r *rowLayout) apply(code int, operand ole.Bytes) {
	first := min(operand.U8(0), len(r.cells))
	end := max(first, min(operand.U8(1), len(r.cells)))
	switch code {
	case sprmFloatAnchor:
		r.float.Anchor = [4]flow.Anchor{0: flow.TopMargin, 1: flow.PageEdge}[operand.U8(0)>>4&3]
	case sprmFloatBelow:
		r.float.Below = operand.I16(0)
	case sprmDefineRow:
		r.define(operand)
	case sprmInsertCells:
		count := min(operand.U8(1), maxRowCells-len(r.cells))
		r.cells = slices.Insert(r.cells, first, slices.Repeat([]cellLayout{{width: operand.I16(2)}}, count)...)
	case sprmDeleteCells:
		r.cells = slices.Delete(r.cells, first, end)
	case sprmCellWidths:
		for i := first; i < end; i++ {
			r.cells[i].width = operand.I16(2)
		}
	case sprmMergeCells:
		for i, part := first, flow.Starts; i < end; i, part = i+1, flow.Continues {
			r.cells[i].across = part
		}
	case sprmSplitCells:
		for i := first; i < end; i++ {
			r.cells[i].across = flow.Unmerged
		}
	case sprmMergeDown:
		if first < len(r.cells) {
			r.cells[first].down = mergeDown(operand.U8(1))
		}
	}
}

func (r *rowLayout) define(operand ole.Bytes) {
	const descriptorSize = 20
	count := operand.U8(0)
	edges, descriptors := operand.From(1), operand.From(3+2*count)
	r.left, r.cells = edges.I16(0), make([]cellLayout, count)
	// Writers disagree on which of two bits marks the first cell of a
	// horizontal merge, so the first marked cell of the row decides.
	starts := 0
	for i := range r.cells {
		flags := descriptors.U16(i * descriptorSize)
		c := cellLayout{width: edges.I16(2*i+2) - edges.I16(2*i), down: mergeDown(flags >> 5)}
		switch across := flags & 3; {
		case across == 0:
		case starts == 0, across == starts:
			starts, c.across = across, flow.Starts
		default:
			c.across = flow.Continues
		}
		r.cells[i] = c
	}
}

func mergeDown(bits int) flow.Merge {
	return [4]flow.Merge{1: flow.Continues, 2: flow.Starts, 3: flow.Starts}[bits&3]
}

// arrange gives the contents of a row's cells their edges and merges.
func (r *rowLayout) arrange(contents [][]flow.Block) []flow.Cell {
	const usualWidth = 1000
	cells := make([]flow.Cell, len(contents))
	left := r.left
	for i, blocks := range contents {
		layout := cellLayout{width: usualWidth}
		if i < len(r.cells) {
			layout = r.cells[i]
		}
		cells[i] = flow.Cell{Left: left, Right: left + layout.width, Blocks: blocks, Down: layout.down, Across: layout.across}
		left += layout.width
	}
	return cells
}

package html

import (
	"slices"

	"kebiao/ingest/internal/document"
)

// joinTables undoes what scrolling widgets do to a table: they put the header
// in a table of its own, and copy the columns that stay in view.
func joinTables(pieces []piece) []document.Block {
	var joined []piece
	// open is set while the last table is a header, or is made of single rows.
	open := false
	for _, next := range pieces {
		if open && next.Table != nil && appendBody(joined[len(joined)-1].Table, next) {
			open = next.Table.Rows == 1
			continue
		}
		joined = append(joined, next)
		open = next.Table != nil && isHeader(next)
	}

	var blocks []document.Block
	for _, next := range joined {
		if last := len(blocks) - 1; last < 0 || next.Table == nil || blocks[last].Table == nil ||
			!isPinned(next.grid.owner) || !absorbCopy(blocks[last].Table, next.Table) {
			blocks = append(blocks, next.Block)
		}
	}
	return blocks
}

func isHeader(p piece) bool {
	t := p.Table
	return p.grid.headRows == t.Rows || t.Rows == 1 && t.Cols >= 4 && len(t.Cells) >= t.Cols-1
}

func appendBody(head *document.Table, body piece) bool {
	t := body.Table
	// A header may end in an empty cell that stands over the scroll bar.
	overScrollBar := head.Cols == t.Cols+1 && !slices.ContainsFunc(head.Cells, func(c document.Cell) bool {
		return c.Col+c.ColSpan > t.Cols && (c.Col < t.Cols || len(c.Lines) > 0)
	})
	if body.grid.headRows > 0 || head.Cols != t.Cols && !overScrollBar {
		return false
	}
	if overScrollBar {
		head.Cells = slices.DeleteFunc(head.Cells, func(c document.Cell) bool { return c.Col == t.Cols })
	}
	for _, c := range t.Cells {
		c.Row += head.Rows
		head.Cells = append(head.Cells, c)
	}
	head.Rows, head.Cols = head.Rows+t.Rows, t.Cols
	return true
}

var pinnedClass = pattern(`(?i)fixed|frozen|clone|sticky|pinned`)

// isPinned reports whether a table sits in a box that stays in view.
func isPinned(n *node) bool {
	for range 5 {
		if n == nil {
			break
		}
		if pinnedClass().MatchString(n.attr("class")) || n.is("aria-hidden", "true") {
			return true
		}
		n = n.parent
	}
	return false
}

// absorbCopy reports whether part only repeats the first or the last columns of
// whole. Where whole hides a cell that the copy shows, it takes the copy's.
func absorbCopy(whole, part *document.Table) bool {
	if part.Rows > whole.Rows || part.Cols > whole.Cols {
		return false
	}
	find := func(c document.Cell, shift int) (int, bool) {
		return slices.BinarySearchFunc(whole.Cells, c, func(a, b document.Cell) int {
			return (a.Row-b.Row)*whole.Cols + a.Col - b.Col - shift
		})
	}
	for _, shift := range []int{0, whole.Cols - part.Cols} {
		differs := slices.ContainsFunc(part.Cells, func(c document.Cell) bool {
			at, found := find(c, shift)
			return len(c.Lines) > 0 && (!found || allText(whole.Cells[at].Lines) != allText(c.Lines))
		})
		if differs {
			continue
		}
		for _, c := range part.Cells {
			if at, found := find(c, shift); found && c.Text() != "" && whole.Cells[at].Text() == "" {
				whole.Cells[at].Lines = c.Lines
			}
		}
		return true
	}
	return false
}

package docx

import (
	"cmp"
	"slices"

	"kebiao/ingest/internal/flow"
	"kebiao/ingest/internal/xmltree"
)

const (
	// usualWidth stands in for a width that the file does not give.
	usualWidth = 1000
	maxWidth   = 1 << 16
	maxSpan    = 1 << 10
)

// parts returns the rows of a table or the cells of a row, looking through
// the content controls and tracked changes around them.
func parts(parent *xmltree.Node, name string) []*xmltree.Node {
	return slices.DeleteFunc(parent.Descendants(name), func(n *xmltree.Node) bool {
		return slices.ContainsFunc(n.Child("trPr").Nodes(), removed) || n.Child("tcPr", "cellDel") != nil
	})
}

func span(n *xmltree.Node, least int) int { return max(least, min(n.Int("val", least), maxSpan)) }

func (s *story) table(n *xmltree.Node) {
	s.endParagraph(nil)
	rows := parts(n, "tr")
	grid := readGrid(n.Child("tblGrid"))
	byWidth := needsWidths(rows)
	table := &flow.Table{Float: readFloat(n.Child("tblPr", "tblpPr"))}
	for _, row := range rows {
		var cells []flow.Cell
		col := span(row.Child("trPr", "gridBefore"), 0)
		left := grid.edge(col)
		for _, tc := range parts(row, "tc") {
			if s.fail(s.budget.Spend()); s.err != nil {
				return
			}
			props := tc.Child("tcPr")
			col += span(props.Child("gridSpan"), 1)
			right := grid.edge(col)
			if byWidth {
				right = left + cellWidth(tc)
			}
			cells = append(cells, flow.Cell{
				Left: left, Right: right, Blocks: s.reader.blocks(tc),
				Down:   merge(cmp.Or(props.Child("vMerge"), props.Child("vmerge"))),
				Across: merge(cmp.Or(props.Child("hMerge"), props.Child("hmerge"))),
			})
			left = right
		}
		if len(cells) > 0 {
			table.Rows = append(table.Rows, cells)
		}
	}
	s.blocks = append(s.blocks, flow.Block{Table: table})
}

func readFloat(n *xmltree.Node) flow.Float {
	float := flow.Float{Below: n.Int("tblpY", 0), Anchor: flow.TopMargin}
	switch n.Attr("vertAnchor") {
	case "text":
		float.Anchor = flow.NextParagraph
	case "page":
		float.Anchor = flow.PageEdge
	}
	return float
}

func merge(n *xmltree.Node) flow.Merge {
	switch {
	case n == nil:
		return flow.Unmerged
	case n.Attr("val") == "restart":
		return flow.Starts
	}
	return flow.Continues
}

// A grid is the positions of a table's column edges.
type grid []int

func readGrid(n *xmltree.Node) grid {
	g := grid{0}
	for col := range n.All("gridCol") {
		width := col.Int("w", 0)
		if width <= 0 || width > maxWidth {
			width = usualWidth
		}
		g = append(g, g[len(g)-1]+width)
	}
	return g
}

func (g grid) edge(col int) int {
	last := min(col, len(g)-1)
	return g[last] + (col-last)*usualWidth
}

// cellWidth returns the width that a cell asks for, or 0.
func cellWidth(tc *xmltree.Node) int {
	w := tc.Child("tcPr", "tcW")
	if unit := w.Attr("type"); unit == "auto" || unit == "nil" {
		return 0
	}
	return max(0, min(w.Int("w", 0), maxWidth))
}

// needsWidths reports whether the writer ignored the grid: rows differ in
// their number of cells, and only the cells' widths say how they line up.
func needsWidths(rows []*xmltree.Node) bool {
	counts := map[int]bool{}
	for _, row := range rows {
		if row.Child("trPr", "gridBefore") != nil || row.Child("trPr", "gridAfter") != nil {
			return false
		}
		cells := parts(row, "tc")
		for _, tc := range cells {
			if cellWidth(tc) == 0 || span(tc.Child("tcPr", "gridSpan"), 1) > 1 {
				return false
			}
		}
		counts[len(cells)] = true
	}
	return len(counts) > 1
}

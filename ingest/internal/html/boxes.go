package html

import "slices"

// minSeries is how many boxes in a row make a series rather than a card's fields.
const minSeries = 5

// boxGrid finds a grid that is built without table markup, or returns nil.
func (p *page) boxGrid(n, strip *node) *grid {
	items := n.parts()
	if len(items) < 2 {
		return nil
	}
	header := headerCells(strip)
	g := p.styledGrid(n, items)
	if g == nil {
		g = p.positionedGrid(items)
	}
	if g == nil {
		g = p.repeatedGrid(n, header)
	}
	if g == nil {
		return nil
	}
	if g.cols < 3 {
		return nil
	}
	if g.takesHeader(header) {
		g.addHeader(header)
		for _, cell := range header {
			cell.taken = true
		}
	}
	if g.rows < 2 {
		return nil
	}
	return g
}

// parts returns the boxes that n lays out, or nil if it has text of its own.
func (n *node) parts() []*node {
	var parts []*node
	for _, child := range n.children {
		switch {
		case child.tag == "" && child.hasText:
			return nil
		case child.tag == "", child.undisplayed, child.tag == "br", child.tag == "input" && !child.hasText:
		case child.css.get("display", "") == "contents":
			parts = append(parts, child.parts()...)
		default:
			parts = append(parts, child)
		}
	}
	return parts
}

// series is like parts, but sees through a wrapper around all of them, or around
// all but the first, which is then a label.
func (n *node) series() []*node {
	parts := n.parts()
	if len(parts) == 0 || len(parts) > 2 {
		return parts
	}
	wrapper := parts[len(parts)-1]
	inner := wrapper.parts()
	for len(inner) == 1 {
		wrapper, inner = inner[0], inner[0].parts()
	}
	if len(inner) >= minSeries || len(inner) > 1 && (wrapper.tag == "ul" || wrapper.tag == "ol") {
		return append(parts[:len(parts)-1], inner...)
	}
	return parts
}

// headerCells returns the boxes of a strip of short labels, or nil.
func headerCells(strip *node) []*node {
	if strip == nil || strip.largest != nil {
		return nil
	}
	if cells := strip.series(); len(cells) >= minSeries && areLabels(cells) && !cells[1].taken {
		return cells
	}
	return nil
}

// areLabels reports whether all the boxes hold a short text. The first may be an
// empty corner.
func areLabels(cells []*node) bool {
	const maxLabel = 36
	return !slices.ContainsFunc(cells[1:], func(c *node) bool { return !c.hasText || len(c.excerpt(maxLabel+1)) > maxLabel })
}

// takesHeader reports whether the labels stand over the grid's columns, with or
// without one for its first column.
func (g *grid) takesHeader(header []*node) bool {
	if g.headless == nil || len(header) == 0 {
		return false
	}
	return len(header) == g.cols || len(header) == g.cols-1 && header[0].hasText && areLabels(g.headless)
}

func (g *grid) addHeader(header []*node) {
	slots := make([]slot, 0, len(header)+len(g.slots))
	for i, cell := range header {
		slots = append(slots, slot{col: g.cols - len(header) + i, rowSpan: 1, colSpan: 1, nodes: []*node{cell}})
	}
	for _, s := range g.slots {
		s.row++
		slots = append(slots, s)
	}
	g.slots, g.rows, g.headRows = slots, g.rows+1, 1
}

var (
	columnClass = pattern(`(?i)col|day`)
	rowClass    = pattern(`(?i)row|line|\btr\b`)
)

// repeatedGrid finds rows or columns that repeat.
func (p *page) repeatedGrid(n *node, header []*node) *grid {
	groups, parts := n.series(), n.parts()
	if len(parts) == 2 && header != nil && len(parts[0].parts()) == len(header) && len(parts[1].parts()) == len(header) && !sideBySide(n, parts[0]) {
		groups = parts
	}
	if len(groups) < 2 || len(groups) == 2 && header == nil {
		return nil
	}
	// Two parts may be a header and a body of columns, which is found further down.
	if len(parts) == 2 && len(groups) > 2 && headerCells(parts[0]) != nil && !sideBySide(n, parts[0]) {
		return nil
	}
	if g := p.columnGrid(groups); g != nil {
		return g
	}
	cells := make([][]*node, len(groups))
	even := true
	for i, group := range groups {
		cells[i] = group.series()
		even = even && len(cells[i]) == len(cells[0])
	}
	fits := func(count int) bool { return header != nil && (len(header) == count || len(header) == count-1) }
	last := groups[len(groups)-1]
	namedRows := rowClass().MatchString(last.attr("class"))
	namedColumns := !namedRows && columnClass().MatchString(last.attr("class")) || last.stacksChildren()
	switch {
	case !even && fits(len(groups)) && namedColumns:
		// Which period a card is in cannot be told, but which column can.
		return evenGrid([][]*node{groups}, false)
	case !even:
		return spacedRows(groups, cells, fits)
	case len(cells[0]) < 3:
		return nil
	case fits(len(groups)) && (namedColumns || !fits(len(cells[0])) && !namedRows):
		return evenGrid(cells, true)
	case fits(len(cells[0])) && (namedRows || !fits(len(groups))):
		return evenGrid(cells, false)
	case len(groups) < 3 || !hasAxis(cells):
		return nil
	}
	g := evenGrid(cells, namedColumns)
	g.headless = nil
	return g
}

var axisClass = pattern(`(?i)col|left|side|axis|time|period|section`)

// sideBySide reports whether first stands to the left of its sibling.
func sideBySide(n, first *node) bool {
	return n.css.get("display", "") == "flex" && !n.stacksChildren() || first.stacksChildren() || axisClass().MatchString(first.attr("class"))
}

// hasAxis tells a grid from a list of cards that have the same fields: it opens
// with labels, and either they hold no digit or the rest is unevenly filled.
func hasAxis(cells [][]*node) bool {
	if !areLabels(cells[0]) {
		return false
	}
	if !slices.ContainsFunc(cells[0], func(c *node) bool { return digit().MatchString(c.excerpt(maxLabelBytes)) }) {
		return true
	}
	return slices.ContainsFunc(cells, func(group []*node) bool {
		return slices.ContainsFunc(group, func(c *node) bool { return !c.hasText && c.block || c.multiline })
	}) && len(cells[0]) >= minSeries-1 && slices.ContainsFunc(cells[1:], func(group []*node) bool { return !sameFilling(group, cells[0]) })
}

var digit = pattern(`[0-9]`)

func sameFilling(a, b []*node) bool {
	return slices.EqualFunc(a, b, func(x, y *node) bool { return x.hasText == y.hasText && x.multiline == y.multiline })
}

// spacedRows finds equal rows with a few banners, such as a lunch break, among them.
func spacedRows(groups []*node, cells [][]*node, fitsHeader func(int) bool) *grid {
	width, banners := 0, 0
	for _, row := range cells {
		width = max(width, len(row))
	}
	var full [][]*node
	for i, row := range cells {
		switch {
		case len(row) == width:
			full = append(full, row)
		case groups[i].multiline || len(row) > 1:
			return nil
		default:
			banners++
		}
	}
	if width < minSeries || len(full) < 3 || banners >= len(full) || !fitsHeader(width) && !hasAxis(full) {
		return nil
	}
	g := &grid{rows: len(groups), cols: width}
	for r, row := range cells {
		if len(row) < width {
			g.slots = append(g.slots, slot{row: r, rowSpan: 1, colSpan: width, nodes: groups[r : r+1]})
			continue
		}
		g.headless = append(g.headless, row[0])
		for c := range row {
			g.slots = append(g.slots, slot{row: r, col: c, rowSpan: 1, colSpan: 1, nodes: row[c : c+1]})
		}
	}
	return g
}

func evenGrid(groups [][]*node, areColumns bool) *grid {
	g := &grid{rows: len(groups), cols: len(groups[0])}
	if areColumns {
		g.rows, g.cols = g.cols, g.rows
	}
	for r := range g.rows {
		for c := range g.cols {
			group, item := r, c
			if areColumns {
				group, item = c, r
			}
			g.slots = append(g.slots, slot{row: r, col: c, rowSpan: 1, colSpan: 1, nodes: groups[group][item : item+1]})
		}
	}
	g.markHeadless()
	return g
}

// markHeadless lets the grid take a header from the strip before it.
func (g *grid) markHeadless() {
	g.headless = []*node{{}}
	for _, s := range g.slots {
		if s.col == 0 {
			g.headless = append(g.headless, s.nodes[0])
		}
	}
}

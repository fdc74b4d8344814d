package html

import (
	"slices"
	"strconv"
	"strings"
)

// An extent is a stretch along one axis, in any unit.
type extent struct{ from, to float64 }

// A placed box is one whose style says where it is.
type placed struct {
	*node
	x, y extent
}

const (
	maxPlaced = 5000
	// maxOverlap bounds the boxes in one slot, and the slots that a box is cut into.
	maxOverlap = 8
)

// styledGrid reads a CSS grid.
func (p *page) styledGrid(n *node, items []*node) *grid {
	cols := countTracks(n.css.get("grid-template-columns", ""))
	if len(items) > maxPlaced || strings.Contains(n.css.get("grid-auto-flow", ""), "column") || cols > 0 && cols < minSeries-1 {
		return nil
	}
	type area struct{ row, rows, col, cols int }
	areas, taken := make([]area, len(items)), map[[2]int]bool{}
	cover := func(a area, visit func(key [2]int)) {
		for i := 0; i < a.rows*a.cols && p.spend(&p.stepsLeft, 50); i++ {
			visit([2]int{a.row + i/a.cols, a.col + i%a.cols})
		}
	}
	for i, item := range items {
		a := &areas[i]
		var rowOK, colOK bool
		a.row, a.rows, rowOK = item.gridLines("row", 0)
		a.col, a.cols, colOK = item.gridLines("column", cols)
		switch {
		case !rowOK || !colOK:
			if item.hasText {
				return nil
			}
			a.rows = 0
		case a.row > 0 && a.col > 0:
			cover(*a, func(key [2]int) { taken[key] = true })
		case cols == 0 && item.hasText, a.row > 0 && item.hasText:
			return nil
		}
	}

	var boxes []placed
	cursor := area{row: 1, col: 1}
	for i, a := range areas {
		if a.rows == 0 || cols == 0 && (a.row == 0 || a.col == 0) {
			continue
		}
		if a.row == 0 || a.col == 0 {
			wanted := a.col
			for free := false; !free && p.spend(&p.stepsLeft, 1); cursor.col++ {
				if cursor.col > cols {
					cursor.row, cursor.col = cursor.row+1, 1
				}
				a.row, a.col = cursor.row, cursor.col
				if free = a.col == min(wanted, cols) || wanted == 0 && a.col+min(a.cols, cols)-1 <= cols; free {
					cover(a, func(key [2]int) { free = free && !taken[key] })
				}
			}
			cover(a, func(key [2]int) { taken[key] = true })
		}
		boxes = append(boxes, placed{items[i], span(a.col, a.cols), span(a.row, a.rows)})
	}
	if len(boxes) == 0 || p.err != nil {
		return nil
	}
	g := p.arrange(boxes, trackStarts(boxes, cols, func(b placed) extent { return b.x }), trackStarts(boxes, 0, func(b placed) extent { return b.y }))
	if g != nil && g.rows == 1 {
		return nil
	}
	if g != nil && cols > 0 {
		g.markHeadless()
	}
	return g
}

func span(start, count int) extent { return extent{float64(start), float64(start + count)} }

// trackStarts keeps every track of a CSS grid, also the empty ones.
func trackStarts(boxes []placed, declared int, axis func(placed) extent) bands {
	for _, b := range boxes {
		declared = max(declared, int(axis(b).to)-1)
	}
	starts := make([]float64, declared)
	for i := range starts {
		starts[i] = float64(i + 1)
	}
	return bands{starts, 0.5}
}

var (
	repeatedTracks = pattern(`repeat\(\s*(\w[\w-]*)\s*,((?:[^()]|\([^()]*\))*)\)`)
	trackDetail    = pattern(`\([^()]*\)|\[[^\[\]]*\]`)
)

// countTracks counts the columns of a template. It is 0 if they are not fixed.
func countTracks(template string) int {
	if template == "" || strings.Contains(template, "auto-fi") {
		return 0
	}
	count := func(tracks string) int { return len(strings.Fields(trackDetail().ReplaceAllString(tracks, ""))) }
	total := count(repeatedTracks().ReplaceAllString(template, " "))
	for _, repeat := range repeatedTracks().FindAllStringSubmatch(template, -1) {
		total += leadingNumber(repeat[1]) * count(repeat[2])
	}
	if total > maxColumns || strings.Contains(template, "var(") {
		return 0
	}
	return total
}

// gridLines returns where an item starts on an axis, or 0 if it flows, and how
// many tracks it covers. It reports false for lines that are named or computed.
func (n *node) gridLines(axis string, tracks int) (start, count int, ok bool) {
	area := append(strings.Split(n.css.get("grid-area", ""), "/"), "", "", "")
	if axis == "column" {
		area = area[1:]
	}
	from, to, _ := strings.Cut(n.css.get("grid-"+axis, area[0]+"/"+area[2]), "/")
	var lines [2]int
	count = 1
	for i, text := range []string{n.css.get("grid-"+axis+"-start", from), n.css.get("grid-"+axis+"-end", to)} {
		text, spans := strings.CutPrefix(strings.TrimSpace(text), "span")
		number, err := strconv.Atoi(strings.TrimSpace(text))
		if number < 0 && tracks > 0 {
			number += tracks + 2
		}
		switch {
		case text == "" || text == "auto":
		case err != nil || number < 1 || number > maxColumns:
			return 0, 0, false
		case spans:
			count = number
		default:
			lines[i] = number
		}
	}
	if lines[0] > 0 && lines[1] > 0 {
		return min(lines[0], lines[1]), max(lines[1]-lines[0], lines[0]-lines[1], 1), true
	}
	if lines[1] > 0 {
		return lines[1] - count, count, lines[1] > count
	}
	return lines[0], count, true
}

// A ruler reads lengths along one axis, and refuses a mix of units.
type ruler struct{ unit string }

func (r *ruler) read(n *node, property string) (float64, bool) {
	value, unit, ok := quantity(n.css.get(property, ""))
	if ok && value != 0 && r.unit == "" {
		r.unit = unit
	}
	return value, ok && (value == 0 || unit == r.unit)
}

func (r *ruler) extent(n *node, start, size string) (extent, bool) {
	from, hasStart := r.read(n, start)
	length, hasSize := r.read(n, size)
	return extent{from, from + length}, hasStart && hasSize && length > 0
}

// positionedGrid reads boxes that all have coordinates. Their top row must name
// every column, or nothing would show which columns are empty.
func (p *page) positionedGrid(items []*node) *grid {
	var boxes []placed
	var across, down ruler
	for _, item := range items {
		if !item.hasText {
			continue
		}
		y, hasY := down.extent(item, "top", "height")
		x, hasX := across.extent(item, "left", "width")
		if !hasX && item.css.get("width", "") == "" {
			x.from, hasX = across.read(item, "left")
			x.to = x.from
		}
		if !hasY || !hasX {
			return nil
		}
		boxes = append(boxes, placed{item, x, y})
	}
	g := p.arrange(boxes, findBands(boxes, func(b placed) extent { return b.x }), findBands(boxes, func(b placed) extent { return b.y }))
	if g == nil {
		return nil
	}
	named, labels := 0, []*node{{}}
	for _, s := range g.slots {
		if s.row == 0 && s.col > 0 {
			named, labels = named+s.colSpan, append(labels, s.nodes...)
		}
	}
	if named < g.cols-1 || !areLabels(labels) {
		return nil
	}
	return g
}

// columnGrid reads columns whose boxes have known heights or offsets. The first
// must be an axis of labels.
func (p *page) columnGrid(columns []*node) *grid {
	if len(columns) < minSeries-1 {
		return nil
	}
	// Each column may be a heading above the box that holds its cards.
	var heads []*node
	bodies := columns
	if !slices.ContainsFunc(columns, func(c *node) bool {
		parts := c.parts()
		return len(parts) != 2 || parts[0].css.get("top", "") != "" || parts[1].css.get("top", "") != "" || parts[1].hasText && parts[1].parts() == nil
	}) {
		bodies = nil
		for _, column := range columns {
			parts := column.parts()
			heads, bodies = append(heads, parts[0]), append(bodies, parts[1])
		}
	}
	if axis := bodies[0].parts(); len(axis) < 3 || !areLabels(axis) {
		return nil
	}
	var boxes []placed
	var down ruler
	uneven := false
	for i, body := range bodies {
		stacked, ok := down.stack(body)
		if !ok {
			return nil
		}
		for _, b := range stacked {
			b.x = span(i+1, 1)
			boxes = append(boxes, b)
		}
		uneven = uneven || len(stacked) != len(bodies[0].parts())
	}
	// Rows of equal boxes have heights too, and are read by counting.
	if !uneven {
		return nil
	}
	g := p.arrange(boxes, trackStarts(nil, len(columns), nil), findBands(boxes, func(b placed) extent { return b.y }))
	if g != nil && heads != nil {
		g.addHeader(heads)
	} else if g != nil {
		g.markHeadless()
	}
	return g
}

// stack finds how far down a column each of its boxes is.
func (r *ruler) stack(column *node) (boxes []placed, ok bool) {
	items := column.parts()
	if items == nil {
		return nil, !column.hasText
	}
	next, known := 0.0, true
	for _, item := range items {
		y, ok := r.extent(item, "top", "height")
		if item.css.get("top", "") == "" {
			var height float64
			height, ok = r.read(item, "height")
			margin, spaced := r.read(item, "margin-top")
			known = known && ok && (spaced || item.css.get("margin-top", "") == "")
			y, ok = extent{next + margin, next + margin + height}, known && height > 0
			next = y.to
		}
		if ok {
			boxes = append(boxes, placed{node: item, y: y})
		} else if item.hasText {
			return nil, false
		}
	}
	return boxes, true
}

// bands are the rows or the columns that boxes fall into.
type bands struct {
	starts    []float64
	tolerance float64
}

func findBands(boxes []placed, axis func(placed) extent) bands {
	var starts, sizes []float64
	for _, b := range boxes {
		if e := axis(b); b.hasText {
			starts, sizes = append(starts, e.from), append(sizes, e.to-e.from)
		}
	}
	if len(starts) == 0 {
		return bands{}
	}
	slices.Sort(starts)
	// Cards are inset from their slot by a margin, but by much less than their size.
	found := bands{tolerance: max(slices.Min(sizes)/3, 0.01)}
	for _, start := range starts {
		if len(found.starts) == 0 || start-found.starts[len(found.starts)-1] > found.tolerance {
			found.starts = append(found.starts, start)
		}
	}
	return found
}

// covered returns the first band of an extent and the one after its last.
func (b bands) covered(e extent) (first, end int) {
	first, _ = slices.BinarySearch(b.starts, e.from-b.tolerance)
	end, _ = slices.BinarySearch(b.starts, e.to-b.tolerance)
	first = min(first, len(b.starts)-1)
	return first, max(end, first+1)
}

// arrange makes slots of boxes. Where boxes overlap in part, each stretch gets a
// slot with all that cover it, so that none seems longer than it is.
func (p *page) arrange(boxes []placed, cols, rows bands) *grid {
	g := &grid{rows: len(rows.starts), cols: len(cols.starts)}
	if g.area() == 0 || g.area() > 20*maxPlaced || !p.spend(&p.stepsLeft, 20*g.area()) {
		return nil
	}
	cover := make([][]*node, g.area())
	for _, b := range boxes {
		left, right := cols.covered(b.x)
		top, bottom := rows.covered(b.y)
		for r := top; r < bottom && b.hasText; r++ {
			for at := r*g.cols + left; at < r*g.cols+right; at++ {
				if cover[at] = append(cover[at], b.node); len(cover[at]) > maxOverlap {
					return nil
				}
			}
		}
	}
	uses := map[*node]int{}
	for at, nodes := range cover {
		if nodes == nil {
			continue
		}
		s := slot{row: at / g.cols, col: at % g.cols, colSpan: 1, nodes: nodes}
		differs := func(other []*node) bool { return !slices.Equal(other, nodes) }
		for s.col+s.colSpan < g.cols && !differs(cover[at+s.colSpan]) {
			s.colSpan++
		}
		for ; at < len(cover) && !slices.ContainsFunc(cover[at:at+s.colSpan], differs); at += g.cols {
			clear(cover[at : at+s.colSpan])
			s.rowSpan++
		}
		for _, n := range nodes {
			if uses[n]++; uses[n] > maxOverlap {
				return nil
			}
			g.overlapping = g.overlapping || uses[n] > 1
		}
		g.slots = append(g.slots, s)
	}
	return g
}

package layout

import (
	"cmp"
	"slices"
)

// An alignment is the heading of a table without vertical rules.
type alignment struct {
	heads []Box
	text  string
	// xs are the column boundaries, once they are known.
	xs []float64
}

func (s *sheet) addUnruled() {
	lines := groupLines(slices.Clone(s.loose))
	// Page headers and footers often line up with the columns by chance.
	isRunning := func(l *line) bool { return s.isPageNumber(l) || s.margin(l.Box) < 0.03 && len(l.fragments()) <= 3 }
	if len(lines) == 0 {
		return
	}
	s.topLine = lines[0].text()
	if isRunning(&lines[0]) || s.topLine == s.previousTopLine && len(lines[0].fragments()) == 1 {
		lines = lines[1:]
	}
	if n := len(lines) - 1; n > 0 && isRunning(&lines[n]) {
		lines = lines[:n]
	}
	if g, n := s.continuedGrid(lines); g != nil {
		s.add(g)
		lines = lines[n:]
	}
	for _, g := range s.unruledGrids(lines) {
		s.add(g)
	}
}

// continuedGrid returns the rest of the table that ended the page before, with
// its number of lines. A part alone may be too short or sparse to show its columns.
func (s *sheet) continuedGrid(lines []line) (*grid, int) {
	if s.carried == nil || len(lines) == 0 || slices.ContainsFunc(s.tables, func(t *table) bool { return t.box.Top < lines[0].Top }) {
		return nil, 0
	}
	a := s.carried.aligned
	skipped := 0
	switch at := slices.IndexFunc(lines[:min(5, len(lines))], func(l line) bool { return l.text() == a.text }); {
	case at == 0 && slices.EqualFunc(lines[0].fragments(), a.heads, func(p, q Box) bool { return near(p.Left, q.Left, s.em) }):
	case at >= 0 || straddles(&lines[0], a.heads) || isFieldLine(&lines[0]):
		return nil, 0
	case len(lines) > 4 && !slices.ContainsFunc(lines, func(l line) bool { return l.Right > s.carried.box.CenterX() }):
		// These are further columns, not further rows.
		return nil, 0
	default:
		// A line of no height stands in for the heading.
		top := lines[0].Top - 0.7*s.em
		heading := piece{Box{a.xs[0], top, a.xs[len(a.xs)-1], top}, []Glyph{{Size: s.em}}}
		lines, skipped = append([]line{{piece: heading}}, lines...), 1
	}
	n := s.tableLength(lines, a)
	if n < 2 {
		return nil, 0
	}
	return s.alignedGrid(lines[:n], a), n - skipped
}

// unruledGrids finds tables from the alignment of text. Each starts at a line
// of several separate headings and runs on while the lines keep to its columns.
func (s *sheet) unruledGrids(lines []line) []*grid {
	var grids []*grid
	for i, failures := 0, 0; i < len(lines) && failures < 200; i++ {
		heads := lines[i].fragments()
		if len(heads) < 2 || isFieldLine(&lines[i]) {
			continue
		}
		a := &alignment{heads: heads, text: lines[i].text()}
		n := s.tableLength(lines[i:], a)
		if g := s.alignedGrid(lines[i:i+n], a); g != nil {
			grids = append(grids, g)
			i += n - 1
		} else {
			failures++
		}
	}
	return grids
}

// straddles reports whether some piece of the line lies under two headings.
func straddles(l *line, heads []Box) bool {
	for _, p := range l.pieces {
		i, _ := slices.BinarySearchFunc(heads, p.Left, func(h Box, x float64) int { return cmp.Compare(h.Right, x) })
		if i+1 < len(heads) && p.Right > heads[i+1].Left {
			return true
		}
	}
	return false
}

// tableLength returns how many lines belong to the table that the first one heads.
func (s *sheet) tableLength(lines []line, a *alignment) int {
	n, strays, label := 1, 0, a.heads[0]
	for i := 1; i < len(lines) && strays < 3; i++ {
		l := &lines[i]
		gap := Box{lines[0].Left, lines[i-1].Bottom, lines[0].Right, l.Top}
		fragments := l.fragments()
		if gap.Height() > 12*s.em || len(fragments) == len(a.heads) && l.text() == a.text ||
			slices.ContainsFunc(s.tables, func(t *table) bool { return t.box.Intersect(gap).Area() > 0 }) {
			break
		}
		// A line with far more parts is the real heading of a table.
		if len(fragments) > len(a.heads)+2 && (i < 4 || len(a.heads) < 4) {
			break
		}
		lone := len(fragments) == 1
		if straddles(l, a.heads) || lone && l.size() > 1.2*max(lines[0].size(), s.em) {
			strays++
			continue
		}
		// A lone line is in the table if it continues a cell, labels an empty row, or
		// has more rows after it.
		labels := near(l.Width(), label.Width(), 1.2*s.em) && (near(l.Left, label.Left, 0.1*s.em) || near(l.CenterX(), label.CenterX(), 0.1*s.em))
		continues := gap.Height() < 0.8*l.size() && (l.Left > label.Right || l.Right < a.heads[1].Left)
		if !lone || n == i && (labels || continues || s.ruledBelow(l) && l.Left > label.Right) {
			n, strays = i+1, 0
			if fragments[0].Left < a.heads[0].Right {
				label = fragments[0]
			}
		}
	}
	return n
}

// ruledBelow reports whether a long rule follows soon after the line.
func (s *sheet) ruledBelow(l *line) bool {
	return coverage(between(s.ruling.horizontal, l.Bottom, l.Bottom+4*s.em), 0, s.page.Width) > s.page.Width/3
}

// isList reports whether lines in two parts only line up where their first parts
// happen to be equally long: some run across the gap, or are headings of one part.
func isList(lines []line, heads []Box) bool {
	return slices.ContainsFunc(lines, func(l line) bool {
		return straddles(&l, heads) || l.Left < heads[0].Right && len(l.fragments()) == 1
	})
}

// alignedGrid returns the grid of a heading and the lines below it, or nil if
// they are too few to be sure.
func (s *sheet) alignedGrid(lines []line, a *alignment) *grid {
	var body []piece
	box, rowLike := lines[0].Box, 0
	for i := range lines {
		box = box.Union(lines[i].Box)
		if i == 0 || !straddles(&lines[i], a.heads) {
			body = append(body, lines[i].pieces...)
			if len(lines[i].fragments()) > 1 {
				rowLike++
			}
		}
	}
	continued := a.xs != nil
	if !continued {
		if a.xs = s.columnBoundaries(body, a.heads, box); rowLike < 2 || rowLike < 4 && len(a.xs) <= 4 || len(a.xs) == 3 && isList(lines, a.heads) {
			return nil
		}
	}
	xs := slices.Clone(a.xs)
	xs[0], xs[len(xs)-1] = min(xs[0], box.Left), max(xs[len(xs)-1], box.Right)
	columns := make([][]piece, len(xs)-1)
	for _, p := range body[len(lines[0].pieces):] {
		col := Track(xs, p.CenterX())
		columns[col] = append(columns[col], p)
	}
	rows := s.newRowFinder(columns, lines[0].Box, box)
	ys := rows.boundaries(continued)
	if len(lines[0].pieces) == 0 {
		ys = ys[1:]
	}
	g := newGrid(xs, ys)
	if g == nil {
		return nil
	}
	g.aligned = a
	rows.openSpans(g)
	rows.spanByOrder(g)
	for i := range lines {
		if straddles(&lines[i], a.heads) {
			for _, p := range lines[i].pieces {
				g.openUnder(Box{p.Left, p.CenterY(), p.Right, p.CenterY()}, 0)
			}
		}
	}
	return g
}

package layout

import (
	"cmp"
	"slices"
)

func (s *sheet) addUnruled() {
	for _, g := range s.unruledGrids(slices.Clone(s.loose)) {
		s.add(g)
	}
}

// unruledGrids finds tables from the alignment of text. Each starts at a line
// of several separate headings and runs on while the lines keep to its columns.
func (s *sheet) unruledGrids(pieces []piece) []*grid {
	lines := groupLines(pieces)
	var grids []*grid
	for i, failures := 0, 0; i < len(lines) && failures < 200; i++ {
		heads := lines[i].fragments()
		if len(heads) < 2 || isFieldLine(&lines[i]) {
			continue
		}
		n := s.tableLength(lines[i:], heads)
		if g := s.alignedGrid(lines[i:i+n], heads); g != nil {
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
func (s *sheet) tableLength(lines []line, heads []Box) int {
	heading := lines[0].text()
	n, strays := 1, 0
	for i := 1; i < len(lines) && strays < 3; i++ {
		l, previous := &lines[i], &lines[i-1]
		gap := Box{lines[0].Left, previous.Bottom, lines[0].Right, l.Top}
		fragments := len(l.fragments())
		if gap.Height() > 12*s.em || fragments == len(heads) && l.text() == heading ||
			slices.ContainsFunc(s.tables, func(t *table) bool { return t.box.Intersect(gap).Area() > 0 }) {
			break
		}
		if i == 1 && fragments > len(heads)+2 {
			return 1
		}
		larger := l.size() > 1.2*max(lines[0].size(), s.em)
		margin := l.Top > 0.93*s.page.Height && gap.Height() > 1.5*s.em
		if straddles(l, heads) || larger && fragments == 1 || margin {
			strays++
			continue
		}
		// A lone line is part of the table if it continues a cell, or if more rows follow.
		continues := n == i && (gap.Height() < 0.8*l.size() || s.ruledBelow(l) || l.Right < heads[1].Left && gap.Height() < 6*s.em)
		if fragments > 1 || continues {
			n, strays = i+1, 0
		}
	}
	return n
}

// ruledBelow reports whether a long rule follows soon after the line.
func (s *sheet) ruledBelow(l *line) bool {
	return coverage(between(s.ruling.horizontal, l.Bottom, l.Bottom+4*s.em), 0, s.page.Width) > s.page.Width/3
}

func (s *sheet) alignedGrid(lines []line, heads []Box) *grid {
	var body []piece
	box, rowLike := lines[0].Box, 0
	for i := range lines {
		box = box.Union(lines[i].Box)
		if !straddles(&lines[i], heads) {
			body = append(body, lines[i].pieces...)
			if len(lines[i].fragments()) > 1 {
				rowLike++
			}
		}
	}
	if rowLike < 2 || rowLike < 4 && len(heads) < 4 {
		return nil
	}
	xs := s.columnBoundaries(body, heads, box)
	columns := make([][]piece, len(xs)-1)
	for _, p := range body[len(lines[0].pieces):] {
		col := track(xs, p.CenterX())
		columns[col] = append(columns[col], p)
	}
	rows := s.newRowFinder(columns, lines[0].Box, box)
	g := newGrid(xs, rows.boundaries())
	if g == nil || g.rows() < 2 {
		return nil
	}
	g.unruled = true
	rows.openSpans(g)
	for i := range lines {
		if straddles(&lines[i], heads) {
			for _, p := range lines[i].pieces {
				g.openUnder(Box{p.Left, p.CenterY(), p.Right, p.CenterY()}, 0)
			}
		}
	}
	return g
}

// A gutter is a range of x with a constant number of pieces across it.
type gutter struct {
	from, to  float64
	crossings int
}

func gutters(pieces []piece) []gutter {
	type event struct {
		x    float64
		step int
	}
	events := make([]event, 0, 2*len(pieces))
	for _, p := range pieces {
		events = append(events, event{p.Left, 1}, event{p.Right, -1})
	}
	slices.SortFunc(events, func(a, b event) int { return cmp.Compare(a.x, b.x) })
	var list []gutter
	crossings := 0
	for i, e := range events[:len(events)-1] {
		if crossings += e.step; events[i+1].x > e.x {
			list = append(list, gutter{e.x, events[i+1].x, crossings})
		}
	}
	return list
}

// columnBoundaries puts a boundary in the clearest place between each two
// headings, and in each clear gutter before the first, where row labels stand.
func (s *sheet) columnBoundaries(body []piece, heads []Box, box Box) []float64 {
	xs := []float64{box.Left - 0.3*s.em}
	all := gutters(body)
	for ; len(all) > 0 && all[0].from < heads[0].Right; all = all[1:] {
		if g := all[0]; g.crossings == 0 && g.to-g.from > 0.6*s.em && g.to <= heads[0].Left {
			xs = append(xs, (g.from+g.to)/2)
		}
	}
	for i, head := range heads[1:] {
		best := gutter{heads[i].Right, head.Left, len(body) + 1}
		for ; len(all) > 0 && all[0].from < head.Left; all = all[1:] {
			g := all[0]
			if g.from >= heads[i].Right && (g.crossings < best.crossings || g.crossings == best.crossings && g.to-g.from > best.to-best.from) {
				best = g
			}
		}
		x := min(max((heads[i].CenterX()+head.CenterX())/2, best.from), best.to)
		flushLeft := slices.ContainsFunc(body, func(p piece) bool {
			return near(p.Left, head.Left, 0.03*s.em) && !near(p.Right, head.Right, 0.3*s.em)
		})
		if flushLeft || x == best.to {
			x = max(best.to-0.3*s.em, (best.from+best.to)/2)
		} else if x == best.from {
			x = min(best.from+0.3*s.em, (best.from+best.to)/2)
		}
		xs = append(xs, x)
	}
	// Nothing shows where the last column ends, so it is taken to be like its neighbour.
	last := len(xs) - 1
	return append(xs, max(box.Right+0.3*s.em, min(2*xs[last]-xs[last-1], box.Right+3*s.em)))
}

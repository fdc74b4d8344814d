package layout

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"
)

// A sheet is one page while its tables are being found.
type sheet struct {
	page   *Page
	em     float64
	ruling ruling
	// cards are the fills and frames that hold text, sorted by their tops.
	cards []Fill
	// tiles are all fills and frames that could be cells, with text or without.
	tiles []Box
	// loose is the text that no table has taken yet, sorted from the top.
	loose  []piece
	tables []*table
	// carried is the unruled table that ended the page before, if any.
	carried *table
	// ruledBefore is the last ruled table of the page before, if any.
	ruledBefore *table
	// topLine and previousTopLine are the first loose text of this page and the one before.
	topLine, previousTopLine string
}

func analyze(p *Page, previous *sheet) *sheet {
	s := &sheet{page: p, em: UsualSize(p.allGlyphs()), previousTopLine: previous.topLine}
	for i := range p.Glyphs {
		p.Glyphs[i].order = int32(i)
	}
	s.loose = splitPieces(dropOverprints(p.Glyphs))
	for _, t := range previous.tables {
		if t.aligned != nil && t.box.Bottom > 0.75*previous.page.Height {
			s.carried = t
		}
		if t.aligned == nil && (s.ruledBefore == nil || t.box.Bottom > s.ruledBefore.box.Bottom) {
			s.ruledBefore = t
		}
	}
	for _, t := range p.Tables {
		s.addGiven(t)
	}
	if len(s.loose) == 0 {
		return s
	}
	slices.SortStableFunc(s.loose, func(a, b piece) int { return cmp.Compare(a.anchorY(), b.anchorY()) })
	var areas []Fill
	s.ruling, areas = findRuling(p, s.em)
	markStruck(s.loose, s.ruling.horizontal)
	var grids []*grid
	var frames []Fill
	for _, network := range s.ruling.networks(0.35 * s.em) {
		switch g := ruledGrid(network, s.em); {
		case g == nil:
		case g.cols() > 1 || g.rows() > 3 && g.box().Width() < p.Width/2 || previous.hasColumn(g):
			grids = append(grids, g)
		case g.rows() == 1:
			frames = append(frames, Fill{Box: g.box(), Order: math.MaxInt})
		}
	}
	s.findCards(areas, frames)
	for _, g := range outermost(grids) {
		s.addRuled(g)
	}
	s.addTiled()
	s.addUnruled()
	return s
}

// hasColumn reports whether a table of the sheet is a single column as wide as g, which g may go on with.
func (s *sheet) hasColumn(g *grid) bool {
	return slices.ContainsFunc(s.tables, func(t *table) bool { return len(t.xs) == 2 && near(t.box.Width(), g.box().Width(), t.em/2) })
}

func (p *piece) anchorY() float64 { return p.CenterY() + float64(p.glyphs[0].ShiftY) }

// band returns the range of the loose pieces at the height of a box.
func (s *sheet) band(b Box) (first, end int) {
	first = sort.Search(len(s.loose), func(i int) bool { return s.loose[i].anchorY() >= b.Top })
	end = sort.Search(len(s.loose), func(i int) bool { return s.loose[i].anchorY() > b.Bottom })
	return first, max(first, end)
}

func (p *piece) in(b Box) bool {
	x, _ := p.glyphs[0].anchor()
	return x >= b.Left && x <= b.Right || p.CenterX() >= b.Left && p.CenterX() <= b.Right
}

// within returns a copy of the loose pieces in a box.
func (s *sheet) within(b Box) []piece {
	var inside []piece
	first, end := s.band(b)
	for _, p := range s.loose[first:end] {
		if p.in(b) {
			inside = append(inside, p)
		}
	}
	return inside
}

// add makes a table of the loose text in a grid.
func (s *sheet) add(g *grid) {
	box := g.box()
	pieces := s.within(box)
	if len(pieces) == 0 {
		return
	}
	first, end := s.band(box)
	kept := slices.DeleteFunc(s.loose[first:end], func(p piece) bool { return p.in(box) })
	s.loose = slices.Delete(s.loose, first+len(kept), end)
	s.tables = append(s.tables, s.fill(g, pieces))
}

// outermost drops the grids that are only part of a cell of another. A large
// grid inside another stays, and comes first: the outer one is a page frame.
func outermost(grids []*grid) []*grid {
	slices.SortStableFunc(grids, func(a, b *grid) int { return cmp.Compare(a.box().Area(), b.box().Area()) })
	const maxGrids = 1000
	grids = grids[max(0, len(grids)-maxGrids):]
	var kept []*grid
	for i, g := range grids {
		if !slices.ContainsFunc(grids[i+1:], func(outer *grid) bool {
			return outer.box().holds(g.box()) && g.rows()*g.cols() < outer.rows()*outer.cols()
		}) {
			kept = append(kept, g)
		}
	}
	return kept
}

func (s *sheet) addRuled(g *grid) {
	pieces := s.within(g.box())
	// A frame with a rule or two leaves the real structure to the alignment, unless it is the last rows of a ruled table.
	goesOn := s.ruledBefore != nil && g.cols() > 2 && slices.EqualFunc(s.ruledBefore.xs, g.xs, func(a, b float64) bool { return near(a, b, s.em/2) })
	if !goesOn && (g.cols() <= 2 || g.rows() <= 2) {
		if s.carried != nil && len(s.carried.xs) == len(g.xs) {
			return
		}
		for _, aligned := range s.unruledGrids(groupLines(slices.Clone(pieces))) {
			moreColumns := g.cols() <= 2 && aligned.cols() >= 4
			moreRows := g.rows() <= 2 && aligned.rows() >= 5 && aligned.cols() >= g.cols() && (g.cols() <= 2 || linesInFirstColumn(g, pieces) >= 4)
			if (moreColumns || moreRows) && aligned.box().Height() > g.box().Height()/2 {
				return
			}
		}
	}
	closeUnruledWalls(g, pieces)
	s.takeInOverhang(g)
	s.add(s.withOuterLabels(g))
}

// linesInFirstColumn tells rows that each have a label from the lines of one tall row.
func linesInFirstColumn(g *grid, pieces []piece) int {
	return len(groupLines(slices.DeleteFunc(slices.Clone(pieces), func(p piece) bool { return p.CenterX() > g.xs[1] })))
}

// takeInOverhang stretches the last row over text that runs on below a cell left
// open, as browsers leave one at a page break.
func (s *sheet) takeInOverhang(g *grid) {
	open := g.openBelow[(g.rows()-1)*g.cols():]
	if !slices.Contains(open, false) || !slices.Contains(open, true) {
		return
	}
	box := g.box()
	for _, l := range groupLines(s.within(Box{box.Left, box.Bottom, box.Right, s.page.Height})) {
		if l.Top-g.ys[g.rows()] > s.em || columnsUsed(g.xs, l.pieces) == 0 ||
			slices.ContainsFunc(l.pieces, func(p piece) bool { return !open[Track(g.xs, p.CenterX())] }) {
			return
		}
		g.ys[g.rows()] = l.Bottom
	}
}

// closeUnruledWalls divides a wide cell whose text keeps to the columns: some
// tables draw their vertical rules in the heading only.
func closeUnruledWalls(g *grid, pieces []piece) {
	if !slices.Contains(g.openRight, true) {
		return
	}
	cells, owner := g.cells()
	for _, p := range pieces {
		if c := owner[g.slotAt(p.glyphs[0].anchor())]; c.colSpan > 2 {
			c.pieces = append(c.pieces, p)
		}
	}
	for _, c := range cells {
		if c.rowSpan > 1 || columnsUsed(g.xs, c.pieces) < max(2, c.colSpan/4+1) {
			continue
		}
		// One word may be spread over a whole row, a character at a time.
		if !slices.ContainsFunc(c.pieces, func(p piece) bool { return p.Width() > 1.5*p.Height() }) && len(c.pieces) < c.colSpan {
			continue
		}
		clear(g.openRight[c.row*g.cols()+c.col:][:c.colSpan-1])
		for _, p := range c.pieces {
			g.openUnder(Box{p.Left, c.box.CenterY(), p.Right, c.box.CenterY()}, 0.1*p.Height())
		}
	}
}

// columnsUsed counts the columns that hold a piece. It is 0 if more than a
// few pieces cross a boundary.
func columnsUsed(xs []float64, pieces []piece) int {
	var used []int
	for _, p := range pieces {
		col := Track(xs, p.Left+0.1*p.Height())
		if col == Track(xs, p.Right-0.1*p.Height()) {
			used = append(used, col)
		}
	}
	if 5*len(used) < 4*len(pieces) {
		return 0
	}
	slices.Sort(used)
	return len(slices.Compact(used))
}

// withOuterLabels extends a grid over headings that stand outside its rules.
func (s *sheet) withOuterLabels(g *grid) *grid {
	box := g.box()
	left, top := box.Left, box.Top
	// A grid whose first row is full already has its heading.
	hasHeading := 4*columnsUsed(g.xs, s.within(Box{box.Left, box.Top, box.Right, g.ys[1]})) > 3*g.cols()
	above := groupLines(s.within(Box{box.Left, box.Top - 4*s.em, box.Right, box.Top}))
	for i := len(above) - 1; i >= 0; i-- {
		used := columnsUsed(g.xs, above[i].pieces)
		if used < max(3, g.cols()-2) || hasHeading && used < max(5, g.cols()-1) || isFieldLine(&above[i]) {
			break
		}
		top = above[i].Top
	}
	beside := s.within(Box{box.Left - 8*s.em, box.Top, box.Left - 0.1*s.em, box.Bottom})
	labelled := map[int]bool{}
	outermost := left
	for _, p := range beside {
		if p.Right < box.Left {
			labelled[Track(g.ys, p.CenterY())], outermost = true, min(outermost, p.Left)
		}
	}
	if len(labelled) >= max(3, g.rows()*2/3) && !s.ruledBeside(box) {
		left = outermost - 0.3*s.em
	}
	return g.grow(left, top)
}

// ruledBeside reports whether another ruled table ends just left of the box.
func (s *sheet) ruledBeside(b Box) bool {
	return coverage(between(s.ruling.vertical, b.Left-8*s.em, b.Left-s.em), b.Top, b.Bottom) > b.Height()/2
}

// isFieldLine reports whether a line is a row of "name: value" fields.
func isFieldLine(l *line) bool {
	fields, afterDigit := 0, false
	for i := range l.glyphs {
		text := l.glyphs[i].Text
		if strings.ContainsAny(text, ":：") && !afterDigit && !strings.ContainsAny(text[:1], "0123456789") {
			fields++
		}
		afterDigit = text >= "0" && text <= "9"
	}
	return fields > 0 && 2*fields >= len(l.fragments())
}

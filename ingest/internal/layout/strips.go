package layout

import (
	"math"
	"slices"
)

// A fold is where a page goes on with what was printed on a later one.
type fold struct {
	// at is the x from which the later page shows, moved right by shift.
	at, shift float64
	page      *Page
}

// unfold moves to the right of each page the columns that did not fit across it, where
// no rules tie them into tables. The page that gives them up is left empty.
func unfold(pages []Page) {
	for i := 0; i+1 < len(pages); {
		left := &pages[i]
		for i++; i < len(pages) && left.takeColumns(&pages[i]); {
			i++
		}
	}
}

func (p *Page) isPlainText() bool {
	return len(p.Rules) == 0 && len(p.Tables) == 0 && p.Picture == nil && len(p.Glyphs) > 0
}

// rowLines returns the lines from the first to the last that has several parts.
func (p *Page) rowLines(parts int) []line {
	lines := groupLines(splitPieces(p.Glyphs))
	isRow := func(l line) bool { return len(l.fragments()) >= parts }
	first := slices.IndexFunc(lines, isRow)
	if first < 0 {
		return nil
	}
	for !isRow(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return lines[first:]
}

// takeColumns moves the rows of next beside the page's own, if they begin and end
// at the same heights under a shorter heading, which shares no word with the page's.
func (p *Page) takeColumns(next *Page) bool {
	if !p.isPlainText() || !next.isPlainText() {
		return false
	}
	mine, theirs := p.rowLines(3), next.rowLines(2)
	if len(mine) < 2 || len(theirs) < 2 || len(theirs[0].fragments()) >= len(mine[0].fragments()) {
		return false
	}
	em := mine[0].size()
	level := func(a, b line) bool { return near(a.Bottom, b.Bottom, 0.1*em) }
	shared := slices.ContainsFunc(theirs[0].pieces, func(a piece) bool {
		return slices.ContainsFunc(mine[0].pieces, func(b piece) bool { return a.text() == b.text() })
	})
	if shared || !level(mine[0], theirs[0]) || !level(mine[len(mine)-1], theirs[len(theirs)-1]) {
		return false
	}
	right, left := 0.0, math.Inf(1)
	for i := range mine {
		right = max(right, mine[i].Right)
	}
	for i := range theirs {
		left = min(left, theirs[i].Left)
	}
	if right < 0.6*p.Width {
		return false
	}
	shift := right + 3*em - left
	for i := range theirs {
		for _, g := range theirs[i].glyphs {
			g.Left, g.Right = g.Left+shift, g.Right+shift
			p.Glyphs = append(p.Glyphs, g)
		}
	}
	rows := Box{0, theirs[0].Top, math.Inf(1), theirs[len(theirs)-1].Bottom}
	next.Glyphs = slices.DeleteFunc(next.Glyphs, func(g Glyph) bool { return rows.Contains(g.CenterX(), g.CenterY()) })
	p.folds = append(p.folds, fold{right + em, shift, next})
	return true
}

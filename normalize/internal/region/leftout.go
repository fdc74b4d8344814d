package region

import (
	"slices"

	"kebiao/ingest"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/heading"
	"kebiao/normalize/internal/lexicon"
)

// findLeftOut reports the lessons that border on a grid and were given no place in it.
func (g *grid) findLeftOut(h header, last, end int) {
	var near []*box
	for row := last; row < end; row++ {
		// A label at the side shows that the row is something else, unless that label is a day.
		side, cells := g.starting(row, 0, g.from), g.starting(row, g.from, g.to)
		if len(side) == 0 || g.down == 1 {
			near = append(near, slices.DeleteFunc(slices.Clone(cells), func(b *box) bool { return g.spansWeek(b) || g.isBanner(b) })...)
		} else if len(side) == 1 && side[0].label.Days != nil && !g.hasDay(side[0].label.Days[0]) {
			near = append(near, cells...)
		}
		// On a printed page, a cell may have come apart into a row for each line.
		if len(side) > 0 || len(cells) == 0 || g.down == 1 || !printed(cells[0].source.Pos) {
			break
		}
	}
	for _, col := range []int{g.from - 1, g.to} {
		if head := g.at(h.row, col); head != nil && g.top(head) == h.row && !isDayLabel(head.label) && resemblesDay(head) && (col == g.to || head.label.Days != nil) {
			near = append(near, g.turned().starting(col, h.bottom, last)...)
		}
	}
	for _, b := range near {
		first := lexicon.Squeeze(notation.Folded(ingest.Cell{Lines: b.lines[:1]}.Text()))
		taught := lexicon.AsCourse(first) == lexicon.Certain || printed(b.source.Pos) && lexicon.AsPlace(first) == lexicon.Certain
		if b.label.field == lexicon.NoRole && taught && !lexicon.IsProse(first) {
			g.region.take(b)
			g.region.Findings = append(g.region.Findings, Finding{Unplaced, b.source.Pos, b.text})
		}
	}
}

// findEnclosed reports the courses that lie within a printed grid, past its first column of labels, and that no region took.
func (s *sheet) findEnclosed(r *Region) {
	upright := view{sheet: s}
	for row := r.top; row < r.bottom && r.Kind == Grid; row++ {
		for _, b := range upright.starting(row, r.left+1, r.right) {
			if !printed(b.source.Pos) || !namesCourse(b.label) || b.to[1]-b.from[1] != 1 || b.label.isBreak {
				continue
			}
			inKey := slices.ContainsFunc(upright.turned().across(b.from[1], r.top, min(row, r.top+3)), func(head *box) bool { return head.label.field == lexicon.Name })
			if !inKey && heading.Read(b.text) == (heading.Facts{}) {
				r.take(b)
				r.Findings = append(r.Findings, Finding{Unplaced, b.source.Pos, b.text})
			}
		}
	}
}

func (g *grid) hasDay(day int) bool {
	return slices.ContainsFunc(g.columns.bands, func(s *band) bool { return slices.Contains(s.Days, day) })
}

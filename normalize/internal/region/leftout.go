package region

import (
	"slices"

	"kebiao/ingest"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// findLeftOut reports the lessons that border on a grid and were given no place in it.
func (g *grid) findLeftOut(h header, last, end int) {
	var near []*box
	if last < end {
		// A label at the side shows that the row is something else, unless that label is a day.
		side := g.starting(last, 0, g.from)
		if len(side) == 0 || g.down == 1 {
			near = slices.DeleteFunc(g.starting(last, g.from, g.to), func(b *box) bool { return g.spansWeek(b) || g.isBanner(b) })
		} else if len(side) == 1 && side[0].label.Days != nil && !g.hasDay(side[0].label.Days[0]) {
			near = g.starting(last, g.from, g.to)
		}
	}
	for _, col := range []int{g.from - 1, g.to} {
		if head := g.at(h.row, col); head != nil && g.top(head) == h.row && !isDayLabel(head.label) && resemblesDay(head) && (col == g.to || head.label.Days != nil) {
			near = append(near, g.turned().starting(col, h.bottom, last)...)
		}
	}
	for _, b := range near {
		first := lexicon.Squeeze(notation.Folded(ingest.Cell{Lines: b.lines[:1]}.Text()))
		if b.label.field == lexicon.NoRole && lexicon.AsCourse(first) == lexicon.Certain && !lexicon.IsProse(first) {
			g.region.take(b)
			g.region.Findings = append(g.region.Findings, Finding{Unplaced, b.source.Pos, b.text})
		}
	}
}

func (g *grid) hasDay(day int) bool {
	return slices.ContainsFunc(g.columns.bands, func(s *band) bool { return slices.Contains(s.Days, day) })
}

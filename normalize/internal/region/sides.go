package region

import (
	"slices"
	"strings"

	"kebiao/normalize/internal/lexicon"
)

// sideRoles are the fields that a column beside a grid's lessons, or a row below them, may give them all.
var sideRoles = []lexicon.Role{lexicon.Room, lexicon.Weeks, lexicon.Parity, lexicon.Note}

// findSides looks for the headers of such columns and rows.
func (g *grid) findSides(h header, last, end int) {
	isHead := func(b *box) bool { return b != nil && slices.Contains(sideRoles, lexicon.KnownField(b.label.rest)) }
	for _, col := range []int{g.from - 1, g.to, g.to + 1} {
		head := g.at(h.row, col)
		if !isHead(head) && col >= g.to {
			break
		}
		if isHead(head) && len(g.turned().starting(col, h.bottom, last)) > 0 {
			g.sideColumns = append(g.sideColumns, head)
		}
	}
	for row := last; row < end; row++ {
		head := g.at(row, g.from-1)
		// Down the side of a sheet, one week follows another under the same header.
		if g.down == 1 && !isHead(head) {
			head = g.at(row, 0)
		}
		// Only a table of dates has a teacher for each day.
		teaches := head != nil && lexicon.KnownField(head.label.rest) == lexicon.Teacher && g.columns.bands[0].Dates != nil
		if !isHead(head) && !teaches || head.used || g.down == 0 && len(g.starting(row, g.from, g.to)) < 2 {
			break
		}
		g.sideRows = append(g.sideRows, head)
	}
}

// takeSides gives a lesson's coordinates the room, the teacher and the weeks that stand in its row or column.
func (g *grid) takeSides(at *Coordinates, lesson *box) {
	take := func(head, b *box) {
		switch {
		case b == nil || b.isBlank():
			return
		case head.label.field == lexicon.Room:
			at.Room = strings.Join(strings.Fields(b.text), " ")
		case head.label.field == lexicon.Teacher:
			at.Teacher = strings.Join(lexicon.People(b.text), "、")
		case b.givesWeeks() || head.label.field == lexicon.Weeks && promote([]*box{b}, asWeeks):
			*at = at.with(Coordinates{Weeks: b.label.Weeks})
		default:
			return
		}
		g.region.take(b)
	}
	for _, head := range g.sideColumns {
		take(head, g.at(g.top(lesson), g.left(head)))
	}
	for _, head := range g.sideRows {
		take(head, g.at(g.top(head), g.left(lesson)))
	}
}

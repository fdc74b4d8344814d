package region

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/ingest"
)

// joinContinued makes one table of a grid and the tables that go on with it
// under no header of their own, as where the afternoon follows a line that says 午休.
func joinContinued(blocks []ingest.Block) []ingest.Block {
	var joined []ingest.Block
	open := -1
	for _, b := range blocks {
		switch {
		case b.Paragraph != nil:
			if l := readLabel(b.Paragraph.Text()); !b.Paragraph.Aside && !l.isBreak && !l.slotted() && l.Name == "" && strings.Trim(l.plain, "第共页0123456789/-,") != "" {
				open = -1
			}
		case open >= 0 && continues(joined[open].Table, b.Table):
			joined[open].Table = stack(joined[open].Table, b.Table)
			continue
		default:
			open = len(joined)
		}
		joined = append(joined, b)
	}
	return joined
}

// continues reports whether lower starts straight in with a row of lessons, under a label of a kind that the grid above has at its side.
func continues(upper, lower *ingest.Table) bool {
	const labelColumns, headerRows = 2, 5
	if lower.Cols <= labelColumns || max(upper.Cols-lower.Cols, lower.Cols-upper.Cols) > 1 {
		return false
	}
	side, lessons := noLane, 0
	for _, c := range lower.Cells {
		if c.Row > 1 {
			break
		}
		switch l := readLabel(c.Text()); {
		case c.Col < labelColumns && (l.slotted() || l.Owner != "" || isDayLabel(l)) && (c.Col == 0 || l.Days == nil):
			side = cmp.Or(side, l.laneKind())
		case l.Days != nil && l.rest == "" || l.laneKind() == fieldLane:
			return false
		case l.laneKind() == noLane && l.rest != "":
			lessons++
		}
	}
	// Under a class or a day, only a table of the same width is more of the grid.
	if side == noLane || lessons == 0 || upper.Cols != lower.Cols && (side != slotLane || lower.Cols <= labelColumns+1) {
		return false
	}
	days, alike := 0, side == slotLane
	for _, c := range upper.Cells {
		if c.Row < headerRows || c.Col < labelColumns {
			l := readLabel(c.Text())
			if alike = alike || c.Col < labelColumns && c.Row > 0 && l.laneKind() == side; isDayLabel(l) {
				days++
			}
		}
	}
	return alike && days > 1
}

// stack puts one table below another. Their last columns line up, since it is a column of labels that one may lack.
func stack(upper, lower *ingest.Table) *ingest.Table {
	t := &ingest.Table{Rows: upper.Rows + lower.Rows, Cols: max(upper.Cols, lower.Cols), Cells: slices.Concat(upper.Cells, lower.Cells)}
	for i := range t.Cells {
		if c := &t.Cells[i]; i < len(upper.Cells) {
			c.Col += t.Cols - upper.Cols
		} else {
			c.Row, c.Col = c.Row+upper.Rows, c.Col+t.Cols-lower.Cols
		}
	}
	return t
}

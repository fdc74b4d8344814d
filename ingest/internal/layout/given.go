package layout

// A Table is one whose cells the reader has found for itself, as it must where
// cards stand in for rules.
type Table struct {
	// Xs and Ys are the boundaries of the columns and rows.
	Xs, Ys []float64
	// Cells never share a slot.
	Cells []Cell
}

// A Cell is the text of some slots of a Table, in a box of its own.
type Cell struct {
	Row, Col, RowSpan, ColSpan int
	Box
	Glyphs []Glyph
}

// addGiven sets the text of a table that needs no finding.
func (s *sheet) addGiven(given Table) {
	g := newGrid(given.Xs, given.Ys)
	if g == nil {
		return
	}
	for _, c := range given.Cells {
		for r := c.Row; r < c.Row+c.RowSpan; r++ {
			for k := c.Col; k < c.Col+c.ColSpan; k++ {
				g.openRight[r*g.cols()+k], g.openBelow[r*g.cols()+k] = k+1 < c.Col+c.ColSpan, r+1 < c.Row+c.RowSpan
			}
		}
	}
	cells, owner := g.cells()
	for _, c := range cells {
		c.page = s.page
	}
	for _, c := range given.Cells {
		own := owner[c.Row*g.cols()+c.Col]
		own.box, own.lines, own.card = c.Box, groupLines(splitPieces(c.Glyphs)), true
	}
	s.tables = append(s.tables, &table{xs: g.xs, ys: g.ys, rows: g.rows(), cells: cells, box: g.box(), em: s.em})
}

// allGlyphs returns the page's glyphs with those of its given tables.
func (p *Page) allGlyphs() []Glyph {
	all := p.Glyphs[:len(p.Glyphs):len(p.Glyphs)]
	for _, t := range p.Tables {
		for _, c := range t.Cells {
			all = append(all, c.Glyphs...)
		}
	}
	return all
}

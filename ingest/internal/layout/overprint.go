package layout

// overprinted returns the share of cells whose lines lie on top of one another, as where a
// sheet's rows are too low for their text. Nobody can tell which row such a line belongs to.
func (s *sheet) overprinted() float64 {
	const fewest = 3
	filled, blotted := 0, 0
	for _, t := range s.tables {
		for _, c := range t.cells {
			if len(c.pieces) > 0 {
				filled++
			}
			if overlaps(c.pieces) {
				blotted++
			}
		}
	}
	if s.page.Picture != nil || blotted < fewest {
		return 0
	}
	return float64(blotted) / float64(filled)
}

// overlaps reports whether one of a cell's first pieces covers much of another that differs from it.
func overlaps(pieces []piece) bool {
	pieces = pieces[:min(len(pieces), 8)]
	for i := range pieces {
		for j := range i {
			a, b := &pieces[i], &pieces[j]
			common := a.Intersect(b.Box)
			if common.Height() > 0.5*min(a.Height(), b.Height()) && common.Width() > 1.2*a.Height() && a.text() != b.text() {
				return true
			}
		}
	}
	return false
}

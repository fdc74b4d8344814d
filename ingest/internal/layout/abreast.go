package layout

import "slices"

// linesAbreast orders the text of a box that holds two blocks side by side
// with no rule between them, such as a name centred beside its details. It
// returns nil for any other text.
func (s *sheet) linesAbreast(pieces []piece, box Box) []line {
	if len(pieces) < 3 {
		return nil
	}
	for _, g := range gutters(pieces) {
		if g.crossings > 0 || g.to-g.from < 0.3*s.em {
			continue
		}
		left := groupLines(slices.DeleteFunc(slices.Clone(pieces), func(p piece) bool { return p.Left >= g.to }))
		right := groupLines(slices.DeleteFunc(slices.Clone(pieces), func(p piece) bool { return p.Left < g.to }))
		if !standAbreast(left, right) {
			continue
		}
		for i := range left {
			left[i].room = g.to - left[0].Left - 0.3*s.em
		}
		for i := range right {
			right[i].room = box.Right - g.to - 0.3*s.em
		}
		right[0].abreast = true
		return append(left, right...)
	}
	return nil
}

// standAbreast tells two blocks from one with a gap in its lines: they are set
// on different baselines, or the shorter one alone is bold.
func standAbreast(left, right []line) bool {
	if len(right) < 2 || left[0].Top > right[len(right)-1].Bottom || left[len(left)-1].Bottom < right[0].Top ||
		slices.ContainsFunc(right, func(l line) bool { return !near(l.Left, right[0].Left, 0.5*l.size()) }) {
		return false
	}
	level := slices.ContainsFunc(right, func(l line) bool { return near(l.Bottom, left[0].Bottom, 0.2*l.size()) })
	return !level || len(left) < len(right) && left[0].glyphs[0].Bold && !right[0].glyphs[0].Bold
}

package layout

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A seam is the place where a table meets its continuation.
type seam struct {
	// above and below hold the cell on each side, for each column.
	above, below []*cell
	// key is the column that labels each row.
	key    int
	labels []labelColumn
	// cutsRow is set if the page break runs through a row, not between two.
	cutsRow bool
	// afterHeading is set if only the table's heading is above the page break.
	afterHeading bool
	// closed is set if the table draws a rule below the cells that end at the seam.
	closed bool
	typesetting
}

// A labelColumn is what the cells of a leading column look like away from the seam.
type labelColumn struct {
	// lines and spans have an entry for each cell with text.
	lines, spans []float64
	empty        int
}

// leavesBlanks reports whether the column has empty cells where another would merge.
func (l labelColumn) leavesBlanks() bool {
	return l.empty > 0 && !slices.ContainsFunc(l.spans, func(span float64) bool { return span > 1 })
}

func (t *table) seamWith(next *table) *seam {
	cols := len(t.xs) - 1
	s := &seam{above: make([]*cell, cols), below: make([]*cell, cols)}
	// The last pages are enough to judge by, and keep a long table quick.
	recent := *t
	recent.cells = t.cells[max(0, len(t.cells)-2000):]
	s.typesetting = recent.typesetting()
	labels := make([]labelColumn, min(cols, 3))
	note := func(c *cell, side []*cell, onSeam bool) {
		switch {
		case onSeam:
			for k := range c.colSpan {
				side[min(c.col+k, cols-1)] = c
			}
		case c.col >= len(labels) || c.colSpan > 1:
		case len(c.lines) == 0:
			// The corner above the first label is often blank.
			labels[c.col].empty += min(len(labels[c.col].lines), 1)
		default:
			l := &labels[c.col]
			l.lines, l.spans = append(l.lines, float64(len(c.lines))), append(l.spans, float64(c.rowSpan))
		}
	}
	for i, c := range t.cells {
		if onSeam := c.row+c.rowSpan == t.rows; onSeam || i >= len(t.cells)-len(recent.cells) {
			note(c, s.above, onSeam)
			s.closed = s.closed || onSeam && !c.openEnded
		}
	}
	for _, c := range next.cells {
		note(c, s.below, c.row == 0)
	}
	for col, l := range labels {
		key := labels[s.key]
		if 4*len(l.lines) > 5*len(key.lines) && 4*l.empty <= len(l.lines) || key.leavesBlanks() && l.empty == 0 && len(l.lines) >= len(key.lines) {
			s.key = col
		}
		// A whole label on each side begins two rows, whatever the next columns hold.
		if a, b := s.above[col], s.below[col]; a != nil && b != nil && a.rowSpan+b.rowSpan == 2 && len(l.lines) > 0 && l.empty <= 1 && Median(l.spans) == 1 &&
			float64(min(len(a.lines), len(b.lines))) >= Median(l.lines) && a.text() != b.text() {
			if key.leavesBlanks() {
				s.key = col
			}
			break
		}
	}
	s.labels = labels
	s.afterHeading = s.endsWithHeading(t.rows)
	s.cutsRow = !s.afterHeading && !s.partsTwinLabels() && s.runsThroughRow(labels[s.key])
	return s
}

// runsThroughRow reports whether the rows on both sides share one label.
func (s *seam) runsThroughRow(label labelColumn) bool {
	upper, lower := s.above[s.key], s.below[s.key]
	if upper == nil || lower == nil || upper.colSpan != lower.colSpan || len(label.lines) == 0 {
		return false
	}
	// A banner across the columns is a row of its own, with a label or without.
	for col, c := range s.below {
		if c != nil && s.above[col] != nil && len(c.lines) > 0 && c.colSpan > s.above[col].colSpan {
			return false
		}
	}
	if upper.rowSpan+lower.rowSpan == int(Median(label.spans)) {
		return false
	}
	a, b := len(upper.lines), len(lower.lines)
	usual := Median(label.lines)
	split := a > 0 && b > 0 && float64(a+b) == usual && label.lines[len(label.lines)/4] == usual
	return upper.rowSpan == 1 && a == 0 && !label.beginsRow(upper, lower) || lower.rowSpan == 1 && b == 0 || split
}

// beginsRow reports whether a label below a blank cell, which had room for it, heads a row of its own: other rows
// have no label either, or it is in the middle of its cell. The label of a row that is cut would be nearer the cut.
func (l labelColumn) beginsRow(upper, lower *cell) bool {
	if len(lower.lines) == 0 || lower.rowSpan > 1 {
		return false
	}
	first, last := lower.lines[0], lower.lines[len(lower.lines)-1]
	above, below, margin := first.Top-lower.box.Top, lower.box.Bottom-last.Bottom, first.size()/2
	centred := near(above, below, margin) && (above > margin || upper.box.Height() >= lower.box.Height()-margin)
	return upper.box.Height() > last.Bottom-first.Top && (centred || l.leavesBlanks())
}

// partsTwinLabels reports whether the cells on both sides of the seam in the second column
// have several lines of the same lengths, as two labels do and the halves of one do not.
func (s *seam) partsTwinLabels() bool {
	if len(s.above) < 3 || s.above[1] == nil || s.below[1] == nil {
		return false
	}
	upper, lower := s.above[1].lines, s.below[1].lines
	return len(upper) > 1 && !near(upper[0].Width(), upper[1].Width(), upper[0].size()) &&
		slices.EqualFunc(upper, lower, func(a, b line) bool { return near(a.Width(), b.Width(), 0.1*a.size()) })
}

// endsWithHeading reports whether the few rows above the seam end with one that is
// filled alike: the very first, or one of numbers such as periods, times or dates.
func (s *seam) endsWithHeading(rows int) bool {
	return rows <= 3 && filledAlike(s.above[s.key+1:], rows > 1)
}

// filledAlike reports whether all the cells of a row have texts of about one length, and if asked, numbers.
func filledAlike(cells []*cell, numbers bool) bool {
	return len(cells) > 3 && !slices.ContainsFunc(cells, func(c *cell) bool {
		if c == nil || len(c.lines) == 0 || c.rowSpan > 1 {
			return true
		}
		text := c.text()
		return numbers && !beginsWithNumber(text) || !near(float64(len(text)), float64(len(cells[0].text())), 3)
	})
}

func beginsWithNumber(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, "第(（["))
	return strings.ContainsRune("0123456789一二三四五六七八九十", first)
}

// continues reports whether two cells of the same columns are one.
func (s *seam) continues(upper, lower *cell) bool {
	a, b := len(upper.lines), len(lower.lines)
	switch {
	case s.afterHeading:
		return false
	case s.cutsRow, redrawnLines(upper, lower) > 0:
		return true
	case s.closed && upper.openEnded:
		return upper.slack < 0 || !startsAfresh(upper, lower)
	case upper.col <= s.key:
		return (a == 0 || b == 0) && !s.labels[upper.col].leavesBlanks()
	case a == 0 || b == 0 || s.partsGroups() || filledAlike(s.below[s.key+1:], true):
		return false
	}
	// What is left is a cell over several rows, cut between two of them. Its text
	// must have run out of room, and must not start afresh below.
	first, last, resumed := &upper.lines[0], &upper.lines[a-1], &lower.lines[0]
	if upper.slack > 1.6*last.size() || resumed.Top-lower.box.Top > 1.2*last.size() {
		return false
	}
	if !sameStyle(&first.glyphs[0], &resumed.glyphs[0]) {
		// A lone character, such as a dash, marks a free period unless the line above had no room for it and no neighbour has it.
		if b == 1 && utf8.RuneCountInString(lower.text()) == 1 && (!s.measure(upper).wraps(last, resumed) || s.hasTwinBelow(lower)) {
			return false
		}
		return a == 1 && first.glyphs[0].Bold || sameStyle(last.lastGlyph(), &resumed.glyphs[0])
	}
	return !startsAfresh(upper, lower) && a > 1 && s.measure(upper).wraps(last, resumed) && unclosed(upper.text())
}

func (s *seam) hasTwinBelow(lower *cell) bool {
	return slices.ContainsFunc(s.below, func(c *cell) bool { return c != nil && c != lower && c.text() == lower.text() })
}

// partsGroups reports whether an outer label, such as a day, ends above the seam and another begins below it.
func (s *seam) partsGroups() bool {
	upper, lower := s.above[0], s.below[0]
	return s.key > 0 && upper != nil && lower != nil && len(upper.lines) > 0 && len(lower.lines) > 0 && upper.text() != lower.text()
}

// startsAfresh reports whether the lower text opens in the style that the upper
// one has only for its title.
func startsAfresh(upper, lower *cell) bool {
	if len(upper.lines) == 0 || len(lower.lines) == 0 {
		return false
	}
	title := &upper.lines[0].glyphs[0]
	return sameStyle(title, &lower.lines[0].glyphs[0]) && !sameStyle(title, upper.lines[len(upper.lines)-1].lastGlyph())
}

// redrawnLines counts the lines that are on both sides of the seam. Spreadsheet
// programs draw a cut cell whole on each page, and clip it.
func redrawnLines(upper, lower *cell) int {
	clipped := func(l line) bool { return l.glyphs[0].ShiftY != 0 }
	if !slices.ContainsFunc(upper.lines, clipped) && !slices.ContainsFunc(lower.lines, clipped) {
		return 0
	}
	for n := min(len(upper.lines), len(lower.lines), 100); n > 0; n-- {
		if slices.EqualFunc(upper.lines[len(upper.lines)-n:], lower.lines[:n], func(a, b line) bool { return a.text() == b.text() }) {
			return n
		}
	}
	return 0
}

// unclosed reports whether the text stops inside brackets or after a separator.
func unclosed(text string) bool {
	depth, last := 0, ' '
	for _, last = range text {
		if strings.ContainsRune("(（[【", last) {
			depth++
		} else if strings.ContainsRune(")）]】", last) {
			depth--
		}
	}
	return depth > 0 || strings.ContainsRune("-/:：,，、", last)
}

// clearFor deals with a cell below a cut row whose columns differ from those
// above. It reports whether the cell is still to be added.
func (s *seam) clearFor(lower *cell, offset int) bool {
	if upper := s.above[lower.col]; upper != nil && len(lower.lines) > 0 {
		span := upper.rowSpan
		upper.absorb(lower, offset)
		upper.rowSpan, lower.lines = span, nil
	}
	lower.row, lower.rowSpan = 1, lower.rowSpan-1
	return lower.rowSpan > 0
}

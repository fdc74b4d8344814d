package layout

import (
	"math"
	"slices"
	"sort"
	"strconv"
)

// A rowFinder divides the columns of an unruled table into rows.
type rowFinder struct {
	*sheet
	heading, box Box
	// columns holds the lines of each column below the heading.
	columns [][]line
	// leading is the usual gap between the lines of one cell.
	leading float64
	// ruled is set if horizontal rules divide the rows.
	ruled bool
	// padded is set if there is more room between rows than between lines.
	padded bool
}

func (s *sheet) newRowFinder(columns [][]piece, heading, box Box) *rowFinder {
	f := &rowFinder{sheet: s, heading: heading, box: box, leading: 0.7 * s.em}
	var gaps []float64
	for _, pieces := range columns {
		lines := groupLines(pieces)
		f.columns = append(f.columns, lines)
		for i := 1; i < len(lines); i++ {
			if gap := lines[i].Top - lines[i-1].Bottom; gap < f.leading {
				gaps = append(gaps, max(gap, 0))
			}
		}
	}
	if slices.Sort(gaps); len(gaps) > 0 {
		f.leading = gaps[len(gaps)/4]
	}
	return f
}

// tight reports whether a gap is no more than that between lines of one cell.
func (f *rowFinder) tight(gap float64) bool { return gap < f.leading+0.13*f.em }

// boundaries uses the horizontal rules if they divide most rows. Otherwise each
// label of the leading column makes a row. A continued table may start with the
// rest of a row, which has no label.
func (f *rowFinder) boundaries(continued bool) []float64 {
	ys := []float64{f.box.Top - 0.1*f.em}
	bottom := f.box.Bottom + 0.1*f.em
	labels := f.labels()
	if len(labels) == 0 {
		return append(ys, f.heading.Bottom+0.05*f.em, bottom)
	}
	f.padded = !f.tight(f.firstGap())
	for i, label := range labels[1:] {
		f.padded = f.padded && !f.tight(label.Top-labels[i].Bottom)
	}
	rules := f.rules()
	if f.ruled = len(rules) >= 2 && 5*len(rules) >= 2*len(labels); f.ruled {
		if rules[0] > labels[0].Top {
			ys = append(ys, f.heading.Bottom+0.05*f.em)
		}
		return append(append(ys, rules...), bottom)
	}
	ys = append(ys, f.heading.Bottom+0.05*f.em)
	if first := f.heading.Bottom + f.firstGap(); continued && first < labels[0].Top-f.em {
		y := f.cut(Box{Bottom: first + f.em/2}, labels[0])
		if crossed, _ := f.clearance(y); crossed == 0 || !f.padded {
			ys = append(ys, y)
		}
	}
	atTop := 0
	for _, label := range labels[1:] {
		if crossed, _ := f.clearance(label.Top - 0.01*f.em); crossed == 0 {
			atTop++
		}
	}
	for i, label := range labels[1:] {
		y := label.Top - 0.01*f.em
		if atTop < len(labels)-1 {
			y = f.cut(labels[i], label)
		}
		ys = append(ys, max(y, ys[len(ys)-1]+0.01*f.em))
	}
	return append(ys, max(bottom, ys[len(ys)-1]+0.01*f.em))
}

// rules returns the heights of the long rules inside the table.
func (f *rowFinder) rules() []float64 {
	inside := between(f.ruling.horizontal, f.heading.Bottom-0.1*f.em, f.box.Bottom-0.5*f.em)
	var ys []float64
	if len(inside) == 0 {
		return nil
	}
	for _, b := range boundaries(inside, math.Inf(1), math.Inf(-1), f.em) {
		covered := 0.0
		for i := range b.segments {
			covered += coverage(b.segments[i:i+1], f.box.Left, f.box.Right)
		}
		// Cards may hide most of a rule, but not where it passes the labels.
		if covered > f.box.Width()/2 || covered > f.box.Width()/8 && coverage(b.segments, f.box.Left-0.2*f.em, f.box.Left) > 0.19*f.em {
			ys = append(ys, b.at)
		}
	}
	return ys
}

// labels returns the box of each row's label, from whichever of the first two
// columns has more of them: the first may hold only the parts of the day.
func (f *rowFinder) labels() []Box {
	first := f.groupLabels(f.columns[0])
	widerThan := func(col int, ems float64) bool {
		return slices.ContainsFunc(f.columns[col], func(l line) bool { return l.Width() > ems*f.em })
	}
	if len(f.columns) < 3 || len(first) == 0 && f.carried != nil {
		return first
	}
	second := f.groupLabels(f.columns[1])
	// Labels come in one style, whereas lessons have a title and details.
	uniform := !slices.ContainsFunc(f.columns[1], func(l line) bool { return l.glyphs[0].Bold != f.columns[1][0].glyphs[0].Bold })
	sparse := len(first) <= 3 && len(second) >= 2*len(first) || len(second) >= 4*len(first)
	if len(first) == 0 || sparse && uniform && !widerThan(0, 3.2) && !widerThan(1, 9) {
		return second
	}
	return first
}

// groupLabels joins tight lines into one label, unless rows are set that tightly too.
func (f *rowFinder) groupLabels(lines []line) []Box {
	var single, grouped []Box
	count, longest := 0, 0
	for i := range lines {
		single = append(single, lines[i].Box)
		if i > 0 && f.tight(lines[i].Top-lines[i-1].Bottom) && !countsOn(&lines[i-1], &lines[i]) {
			grouped[len(grouped)-1] = grouped[len(grouped)-1].Union(lines[i].Box)
			count++
		} else {
			grouped, count = append(grouped, lines[i].Box), 1
		}
		longest = max(longest, count)
	}
	if longest > 4 || f.tight(f.firstGap()) && (len(grouped) < 2 || 2*len(grouped) > len(single)) {
		return single
	}
	return grouped
}

// countsOn reports whether two lines are consecutive numbers.
func countsOn(a, b *line) bool {
	n, err := strconv.Atoi(a.text())
	return err == nil && b.text() == strconv.Itoa(n+1)
}

// firstGap returns the room between the heading and the first row.
func (f *rowFinder) firstGap() float64 {
	gap := math.Inf(1)
	for _, lines := range f.columns {
		if len(lines) > 0 {
			gap = min(gap, lines[0].Top-f.heading.Bottom)
		}
	}
	return gap
}

// gapAt returns the free range around y in one column. It is empty if y is
// in a line, further than the margin from its edges.
func gapAt(lines []line, y, margin float64) (from, to float64) {
	from, to = math.Inf(-1), math.Inf(1)
	i := sort.Search(len(lines), func(i int) bool { return lines[i].Bottom-margin > y })
	if i > 0 {
		from = lines[i-1].Bottom
	}
	if i < len(lines) {
		if to = lines[i].Top; to+margin < y {
			return y, y
		}
	}
	return from, to
}

// clearance returns how many columns have text running on across y, and the
// height of the gap that the others share there.
func (f *rowFinder) clearance(y float64) (crossed int, gap float64) {
	top, bottom := math.Inf(-1), math.Inf(1)
	for _, lines := range f.columns {
		from, to := gapAt(lines, y, 0)
		if f.tight(to - from) {
			crossed++
		}
		if to > from {
			top, bottom = max(top, from), min(bottom, to)
		}
	}
	return crossed, bottom - top
}

// cut returns the best boundary between two labels: the edge of a card, or else
// the clearest gap. Of equal gaps it takes the lowest, as text starts at the top.
func (f *rowFinder) cut(above, below Box) float64 {
	for _, card := range f.cards {
		for _, y := range [2]float64{card.Top, card.Bottom} {
			if y > above.Bottom && y < below.Top && card.Left < f.box.Right && card.Right > f.box.Left {
				return y
			}
		}
	}
	best := (above.Bottom + below.Top) / 2
	fewest, widest := f.clearance(best)
	for _, lines := range f.columns {
		first := sort.Search(len(lines), func(i int) bool { return lines[i].Top > above.Bottom })
		for i := first; i < len(lines) && lines[i].Top <= below.Top+0.1*f.em; i++ {
			y := lines[i].Top - 0.01*f.em
			crossed, gap := f.clearance(y)
			lower := near(gap, widest, 0.05*f.em) && y > best && f.tight(gap)
			if f.tight(gap) && f.tight(widest) && !f.padded {
				crossed = fewest
			}
			if crossed < fewest || crossed == fewest && (gap > widest+0.05*f.em || lower) {
				best, fewest, widest = y, crossed, gap
			}
		}
	}
	return best
}

// standsBetween reports whether the two rows that meet at y have but one line, which is level with neither label.
func standsBetween(lines []line, labels []Box, y float64) bool {
	below := sort.Search(len(labels), func(i int) bool { return labels[i].CenterY() > y })
	if below == 0 || below == len(labels) {
		return false
	}
	upper, lower := labels[below-1], labels[below]
	first := sort.Search(len(lines), func(i int) bool { return lines[i].Bottom > upper.Top })
	alone := first < len(lines) && (first+1 == len(lines) || lines[first+1].Top > lower.Bottom)
	return alone && min(lines[first].Bottom-upper.Bottom, lower.Top-lines[first].Top) > 0.35*lines[first].size()
}

// openSpans opens the walls that a card or a cell's text runs across.
func (f *rowFinder) openSpans(g *grid) {
	// Where rows are as tight as lines, text runs on only if it is out of step with the labels.
	labels := f.labels()
	inStep := func(top float64) bool {
		i := sort.Search(len(labels), func(i int) bool { return labels[i].Top > top-0.15*f.em })
		return i < len(labels) && labels[i].Top < top+0.15*f.em
	}
	// Where nearly every line is level with a label, one that is not is centred in a cell of two rows.
	body := slices.Concat(f.columns[1:]...)
	count := len(body)
	steady := 5*len(slices.DeleteFunc(body, func(l line) bool { return inStep(l.Top) })) <= count
	for r := Track(g.ys, f.heading.Bottom+0.1*f.em); r+1 < g.rows(); r++ {
		y := g.ys[r+1]
		for c, lines := range f.columns {
			from, to := gapAt(lines, y, 0.3*f.em)
			open := f.tight(to-from) && (f.padded || from == y || !inStep(to))
			open = open || steady && standsBetween(lines, labels, y)
			if f.ruled {
				open = coverage(between(f.ruling.horizontal, y-0.6*f.em, y+0.6*f.em), g.xs[c], g.xs[c+1]) < 0.4*(g.xs[c+1]-g.xs[c])
			}
			g.openBelow[r*g.cols()+c] = open
		}
	}
	for _, card := range f.cards {
		// Shading behind the column of labels joins no rows.
		if len(labels) > 1 && card.holds(labels[0]) && card.holds(labels[1]) {
			continue
		}
		// Columns are only estimates, so a card spans rows but not columns.
		if x := card.CenterX(); card.Width() < 1.5*(g.xs[Track(g.xs, x)+1]-g.xs[Track(g.xs, x)]) {
			g.openUnder(Box{x, card.Top + 0.7*f.em, x, min(card.Bottom-0.7*f.em, g.box().Bottom)}, 0)
		}
	}
}

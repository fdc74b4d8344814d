package typeset

import "slices"

// The sizes of a grid's text.
const (
	// Smallest is the least that can be read on paper.
	Smallest = 6.5
	// Legible is the least that can be read with ease.
	Legible = 8.0
	// comfortable is what a grid does not go below just to keep its lines whole.
	comfortable = 10.0
	largest     = 16.0
	sizeStep    = .5
)

// Fit sets a grid at the largest size at which it fits a box and most of its
// lines stay whole. If none does, it returns the grid at the smallest size.
func (m Measure) Fit(grid Table, width, height float64) (best SetTable, fits bool) {
	best, fits = m.shrink(grid, width, height)
	if fits && best.Size >= comfortable {
		return best, true
	}
	// Even columns look best, and are given up only for legibility.
	if uneven, ok := m.shrink(m.byLoad(grid), width, height); uneven.Size > best.Size+sizeStep || !fits && (ok || uneven.Height() < best.Height()) {
		return uneven, ok
	}
	return best, fits
}

func (m Measure) shrink(grid Table, width, height float64) (SetTable, bool) {
	for size := largest; ; size -= sizeStep {
		if size > comfortable && !m.MostlyWhole(grid, size, width) {
			continue
		}
		if set := m.SetTable(grid, size, width); set.Height() <= height || size <= Smallest {
			return set, set.Height() <= height
		}
	}
}

// MostlyWhole reports whether, at a size, few of the paragraphs in the columns that share the width need a second line.
func (m Measure) MostlyWhole(grid Table, size, width float64) bool {
	widths, padding := columnWidths(grid.Columns, size, width), SetTable{Table: grid, Size: size}.Padding()
	var all, broken int
	for _, c := range grid.Cells {
		if c.Row == 0 || grid.Columns[c.Col].Share == 0 {
			continue
		}
		for _, panel := range c.Panels {
			for _, p := range panel.Paragraphs {
				if all++; m.Width(p.Text, p.Bold)*p.Scale*size > widths[c.Col]-2*padding {
					broken++
				}
			}
		}
	}
	return broken*12 <= all
}

// byLoad widens the columns whose cells hold the most text for their height.
func (m Measure) byLoad(grid Table) Table {
	loads := make([]float64, len(grid.Columns))
	for _, c := range grid.Cells {
		load := 0.0
		for _, panel := range c.Panels {
			for _, p := range panel.Paragraphs {
				load += m.Width(p.Text, p.Bold) * p.Scale
			}
		}
		loads[c.Col] = max(loads[c.Col], load/float64(c.RowSpan))
	}
	grid.Columns = slices.Clone(grid.Columns)
	for i := range grid.Columns {
		grid.Columns[i].Share *= 1 + 2*loads[i]/slices.Max(loads)
	}
	return grid
}

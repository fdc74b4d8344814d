package typeset

import (
	"cmp"
	"slices"
)

// A Table is a grid whose cells may span rows. Its first row is the heading.
type Table struct {
	Columns []Column
	Rows    []Row
	// Cells cover the grid and never overlap.
	Cells []Cell
	// Tiled draws each panel as a rounded tile, in place of rules.
	Tiled bool
}

// A Column takes Ems, and then its Share of what all the columns' Ems leave.
type Column struct{ Ems, Share float64 }

// A Row is at least Ems high.
type Row struct {
	Ems float64
	// Parted puts a heavier rule above the row.
	Parted bool
}

// A Cell holds panels, one above the other.
type Cell struct {
	Row, Col, RowSpan int
	Panels            []Panel
}

// A Panel is paragraphs on one fill.
type Panel struct {
	Fill       Colour
	Paragraphs []Paragraph
}

// A SetTable is a table whose measures are settled.
type SetTable struct {
	Table
	Size            float64
	Widths, Heights []float64
	// Panels has the panels of each of the table's cells.
	Panels [][]SetPanel
}

// A SetPanel is a panel broken into lines.
type SetPanel struct {
	Fill       Colour
	Paragraphs []SetParagraph
}

// Padding returns the least room between a panel's edge and its text.
func (t SetTable) Padding() float64 {
	if t.Tiled {
		return .5 * t.Size
	}
	return .3 * t.Size
}

// TextHeight returns the height of the panel's lines.
func (p SetPanel) TextHeight() (height float64) {
	for _, paragraph := range p.Paragraphs {
		height += paragraph.Height()
	}
	return height
}

func sum(lengths []float64) (total float64) {
	for _, length := range lengths {
		total += length
	}
	return total
}

// Height returns the height of all the rows.
func (t SetTable) Height() float64 { return sum(t.Heights) }

// CellHeight returns the height of the rows that a cell spans.
func (t SetTable) CellHeight(c Cell) float64 { return sum(t.Heights[c.Row : c.Row+c.RowSpan]) }

// PanelHeights shares the height of the cell with this index among its panels.
func (t SetTable) PanelHeights(cell int) []float64 {
	heights := t.leastHeights(cell)
	level(heights, t.CellHeight(t.Cells[cell]))
	return heights
}

func (t SetTable) leastHeights(cell int) []float64 {
	heights := make([]float64, len(t.Panels[cell]))
	for i, p := range t.Panels[cell] {
		heights[i] = p.TextHeight() + 2*t.Padding()
	}
	return heights
}

// SetTable sets a table at a size, with rows as low and as even as its text allows.
func (m Measure) SetTable(table Table, size, width float64) SetTable {
	t := SetTable{Table: table, Size: size, Widths: columnWidths(table.Columns, size, width), Panels: make([][]SetPanel, len(table.Cells))}
	for _, row := range t.Rows {
		t.Heights = append(t.Heights, row.Ems*size)
	}
	order := make([]int, len(t.Cells))
	for i, c := range t.Cells {
		order[i] = i
		for _, panel := range c.Panels {
			set := SetPanel{Fill: panel.Fill}
			for _, p := range panel.Paragraphs {
				set.Paragraphs = append(set.Paragraphs, m.Set(p, size, t.Widths[c.Col]-2*t.Padding()))
			}
			t.Panels[i] = append(t.Panels[i], set)
		}
	}
	// A tall cell may find its room in what the short ones beside it need anyway.
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(t.Cells[a].RowSpan, t.Cells[b].RowSpan) })
	for _, i := range order {
		c := t.Cells[i]
		level(t.Heights[c.Row:c.Row+c.RowSpan], sum(t.leastHeights(i)))
	}
	return t
}

func columnWidths(columns []Column, size, width float64) []float64 {
	var fixed, shares float64
	for _, c := range columns {
		fixed, shares = fixed+c.Ems*size, shares+c.Share
	}
	widths := make([]float64, len(columns))
	for i, c := range columns {
		if fixed >= width || shares == 0 {
			widths[i] = width * c.Ems * size / fixed
		} else {
			widths[i] = c.Ems*size + (width-fixed)*c.Share/shares
		}
	}
	return widths
}

// level raises the lowest of the heights until they add up to at least total.
func level(heights []float64, total float64) {
	sorted := slices.Sorted(slices.Values(heights))
	for n := len(sorted); n > 0; n-- {
		if floor := total / float64(n); floor >= sorted[n-1] {
			for i := range heights {
				heights[i] = max(heights[i], floor)
			}
			return
		}
		total -= sorted[n-1]
	}
}

// Stretch makes the rows under the heading taller to fill a height, though not so tall as to look empty.
func (t SetTable) Stretch(height float64) {
	const loftiest = 5.5 // ems
	body := t.Heights[1:]
	level(body, min(height-t.Heights[0], float64(len(body))*loftiest*t.Size))
}

// bands parts the rows under the heading wherever no cell spans the boundary, and returns each band's end.
func (t SetTable) bands() (ends []int) {
	for end := 2; end <= len(t.Rows); end++ {
		if !slices.ContainsFunc(t.Cells, func(c Cell) bool { return c.Row < end && end < c.Row+c.RowSpan }) {
			ends = append(ends, end)
		}
	}
	return ends
}

// The colours that all tables share.
var (
	HeadFill  = Colour{0x1F, 0x4E, 0x9E}
	LabelFill = Colour{0xF3, 0xF5, 0xF8}
	RuleInk   = Colour{0x9A, 0xA3, 0xB0}
	TextInk   = Colour{0x1F, 0x29, 0x37}
	FaintInk  = Colour{0x55, 0x5F, 0x6E}
	White     = Colour{0xFF, 0xFF, 0xFF}
)

// List makes a table of plain rows, with columns as wide as their text deserves.
func (m Measure) List(head []string, rows [][]string) Table {
	const padding, modest = 1, 9 // ems
	t := Table{Columns: make([]Column, len(head)), Rows: make([]Row, 1+len(rows))}
	for row, texts := range slices.Concat([][]string{head}, rows) {
		for col, text := range texts {
			panel := Panel{Paragraphs: []Paragraph{{Text: text, Scale: 1, Bold: row == 0, Ink: TextInk}}}
			if row == 0 {
				panel.Fill = LabelFill
			}
			t.Cells = append(t.Cells, Cell{Row: row, Col: col, RowSpan: 1, Panels: []Panel{panel}})
			c, wanted := &t.Columns[col], m.Width(Clean(text), row == 0)+padding
			c.Ems, c.Share = max(c.Ems, min(wanted, modest)), max(c.Share, min(wanted, 6*modest))
		}
	}
	return t
}

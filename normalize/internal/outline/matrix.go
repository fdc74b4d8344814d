package outline

import (
	"slices"
	"strings"
)

// A Matrix holds the cell that covers each place, or nil. Its rows are equally long.
type Matrix [][]*Text

func newMatrix(rows, cols int) Matrix {
	m, places := make(Matrix, rows), make([]*Text, rows*cols)
	for i := range m {
		m[i] = places[i*cols : (i+1)*cols]
	}
	return m
}

// Transposed turns the columns into rows, and leaves out the empty ones.
func (m Matrix) Transposed() Matrix {
	t := newMatrix(len(m[0]), len(m))
	for i, row := range m {
		for j, cell := range row {
			t[j][i] = cell
		}
	}
	return slices.DeleteFunc(t, func(row []*Text) bool { return len(Distinct(row)) == 0 })
}

// Panels parts tables that stand side by side at the empty columns between them.
func (m Matrix) Panels() (panels []Matrix) {
	from := 0
	for col := 0; col <= len(m[0]); col++ {
		if col < len(m[0]) && slices.ContainsFunc(m, func(row []*Text) bool { return row[col] != nil }) {
			continue
		}
		var panel Matrix
		for _, row := range m {
			if len(Distinct(row[from:col])) > 0 {
				panel = append(panel, row[from:col])
			}
		}
		if from = col + 1; panel != nil {
			panels = append(panels, panel)
		}
	}
	return panels
}

// Take marks every cell as read.
func (m Matrix) Take() {
	for _, row := range m {
		for _, cell := range Distinct(row) {
			cell.Taken = true
		}
	}
}

// Distinct returns each cell of a row once.
func Distinct(row []*Text) (cells []*Text) {
	for i, cell := range row {
		if cell != nil && (i == 0 || cell != row[i-1]) {
			cells = append(cells, cell)
		}
	}
	return cells
}

// Quote joins the cells of a row.
func Quote(row []*Text) string {
	var texts []string
	for _, cell := range Distinct(row) {
		texts = append(texts, strings.Fields(cell.Printed+" "+cell.Struck)...)
	}
	return strings.Join(texts, " ")
}

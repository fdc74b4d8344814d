package export

import (
	"cmp"
	"slices"
)

// A table is plain text in rows, for a writer to escape and draw.
type table struct {
	Title string
	Head  []string
	Rows  [][]string
}

func (t *table) add(cells ...string) { t.Rows = append(t.Rows, cells) }

// trimmed leaves out the columns in which no row has anything, and puts a dash in the other empty cells.
func (t table) trimmed() table {
	kept := table{Title: t.Title, Rows: make([][]string, len(t.Rows))}
	for col, head := range t.Head {
		if !slices.ContainsFunc(t.Rows, func(row []string) bool { return row[col] != "" }) {
			continue
		}
		kept.Head = append(kept.Head, head)
		for i, row := range t.Rows {
			kept.Rows[i] = append(kept.Rows[i], cmp.Or(row[col], "—"))
		}
	}
	return kept
}

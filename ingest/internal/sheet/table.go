package sheet

import (
	"maps"
	"slices"
	"strings"

	"kebiao/ingest/internal/document"
)

// maxOverhang is how far a merge may reach beyond the last text. One that
// goes further was made by selecting whole rows or columns.
const maxOverhang = 64

func (c *cell) covers(at Ref) bool {
	return c != nil && at.Row >= c.first.Row && at.Row <= c.last.Row && at.Col >= c.first.Col && at.Col <= c.last.Col
}

func (c *cell) text() string { return document.Cell{Lines: c.lines}.Text() }

func (c *cell) empty() bool { return len(c.lines) == 0 && len(c.comments) == 0 }

// table returns the sheet's cells, or nil if none has text.
func (s *Sheet) table() *document.Table {
	cells := slices.SortedFunc(maps.Values(s.cells), func(a, b *cell) int { return a.first.compare(b.first) })
	for _, c := range cells {
		if c.zero && s.hideZeros {
			c.lines = nil
		}
	}
	cells = clip(s.separate(cells))
	if len(cells) == 0 {
		return nil
	}
	hiddenRows, hiddenCols := s.Rows.hidden(), s.Cols.hidden()
	t := &document.Table{Cells: make([]document.Cell, 0, len(cells))}
	for _, c := range cells {
		if hiddenRows.cover(c.first.Row, c.last.Row) || hiddenCols.cover(c.first.Col, c.last.Col) {
			for _, line := range c.lines {
				for i := range line.Runs {
					line.Runs[i].Hidden = true
				}
			}
		}
		pos := s.pos(c.first)
		pos.Table = 1
		t.Cells = append(t.Cells, document.Cell{
			Row: c.first.Row, Col: c.first.Col,
			RowSpan: c.last.Row - c.first.Row + 1, ColSpan: c.last.Col - c.first.Col + 1,
			Lines: c.lines, Comment: strings.Join(c.comments, "\n"), Pos: pos,
		})
		t.Rows, t.Cols = max(t.Rows, c.last.Row+1), max(t.Cols, c.last.Col+1)
	}
	return t
}

// separate drops the cells that merges cover, and shrinks merges that
// overlap. The cells come, and stay, in reading order.
func (s *Sheet) separate(cells []*cell) []*cell {
	var kept []*cell
	cols := 0
	for _, c := range cells {
		cols = max(cols, c.last.Col+1)
	}
	latest := make([]*cell, cols) // the last merge to take each column
	for _, c := range cells {
		if over := latest[c.first.Col]; over.covers(c.first) && !over.yieldTo(c) {
			over.comments = append(over.comments, c.comments...)
			continue
		}
		if !s.book.step(c.last.Col - c.first.Col) {
			return nil
		}
		for col := c.first.Col; col <= c.last.Col && c.first != c.last; col++ {
			if latest[col].covers(Ref{c.first.Row, col}) {
				c.last.Col = col - 1
			} else {
				latest[col] = c
			}
		}
		kept = append(kept, c)
	}
	return kept
}

// yieldTo shrinks c so as to uncover later, if that is a merge with text of
// its own: exporters write such overlaps when two lessons clash.
func (c *cell) yieldTo(later *cell) bool {
	if later.first == later.last || len(later.lines) == 0 || later.text() == c.text() {
		return false
	}
	if later.first.Row > c.first.Row {
		c.last.Row = later.first.Row - 1
	} else {
		c.last.Col = later.first.Col - 1
	}
	return true
}

// clip confines merges to the part of the sheet that has text.
func clip(cells []*cell) []*cell {
	lastText := Ref{-1, -1}
	for _, c := range cells {
		if !c.empty() {
			lastText = Ref{max(lastText.Row, c.first.Row), max(lastText.Col, c.first.Col)}
		}
	}
	end := lastText
	for _, c := range cells {
		if !c.empty() && c.last.Row <= lastText.Row+maxOverhang {
			end.Row = max(end.Row, c.last.Row)
		}
		if !c.empty() && c.last.Col <= lastText.Col+maxOverhang {
			end.Col = max(end.Col, c.last.Col)
		}
	}
	return slices.DeleteFunc(cells, func(c *cell) bool {
		c.last = Ref{min(c.last.Row, end.Row), min(c.last.Col, end.Col)}
		return c.first.Row > end.Row || c.first.Col > end.Col || c.empty() && c.first == c.last
	})
}

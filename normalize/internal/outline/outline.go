// Package outline lays a document out as lines and bands of table rows, for the
// readers that take their part of it before the rest is searched for lessons.
package outline

import (
	"slices"
	"strings"

	"kebiao/ingest"
	"kebiao/internal/notation"
)

// A Text is a line or a cell that is not blank.
type Text struct {
	// Printed has a line break only where one was typed. It leaves out what is struck.
	Printed, Struck string
	// Unsure is what a recognizer was not sure of.
	Unsure []string
	Pos    ingest.Pos
	// Taken marks text that has been read, and that [Rest] leaves out.
	Taken bool

	// lines are those of the document that it stands for.
	lines []ingest.Line
	// NoLabel remembers that the text was tried as a label, which is costly and is asked of each cell many times.
	NoLabel bool
}

// String returns the printed text, which is empty for nil.
func (t *Text) String() string {
	if t == nil {
		return ""
	}
	return t.Printed
}

// An Item is a line or a band.
type Item struct {
	// Line is a line of a paragraph, or a row that holds only one cell.
	Line *Text
	// Band is a run of rows with no gap, each with several cells.
	Band Matrix
	// Sheet names the section, and Table is the table that the item lies in, if any.
	Sheet string
	Table *ingest.Table
}

// mostPlaces bounds the matrix of one table.
const mostPlaces = 1 << 20

// Items returns the document's items in order, without its headers and footers.
func Items(doc *ingest.Document) (items []Item) {
	for _, section := range doc.Sections {
		first := len(items)
		for _, block := range section.Blocks {
			if p := block.Paragraph; p == nil {
				items = appendTable(items, block.Table)
			} else if !p.Aside {
				items = appendLines(items, p.Lines, p.Pos, nil)
			}
		}
		for i := first; i < len(items); i++ {
			items[i].Sheet = section.Name
		}
	}
	return items
}

func appendLines(items []Item, lines []ingest.Line, pos ingest.Pos, table *ingest.Table) []Item {
	for from := 0; from < len(lines); {
		to := from + 1
		for to < len(lines) && lines[to].Break == ingest.Wrapped && !beginsItem(lines[to].Text()) {
			to++
		}
		if t := newText(lines[from:to], pos); t != nil {
			items = append(items, Item{Line: t, Table: table})
		}
		if pos.Line > 0 && table == nil {
			pos.Line += to - from
		}
		from = to
	}
	return items
}

// beginsItem reports whether a line begins with a number such as 2. or 2、, and so does not go on from a full one.
func beginsItem(text string) bool {
	rest := strings.TrimLeftFunc(text, notation.IsDigit)
	return rest != text && (strings.HasPrefix(rest, "、") || strings.HasPrefix(rest, ". "))
}

func appendTable(items []Item, table *ingest.Table) []Item {
	var band Matrix
	endBand := func() {
		if band != nil {
			items, band = append(items, Item{Band: band, Table: table}), nil
		}
	}
	var above *Text
	for _, row := range matrixOf(table) {
		switch cells := Distinct(row); {
		case len(cells) == 0:
			endBand()
		case len(cells) > 1:
			band = append(band, row)
		case cells[0] != above && (band == nil || !slices.Contains(band[len(band)-1], cells[0])):
			endBand()
			items, above = appendLines(items, cells[0].lines, cells[0].Pos, table), cells[0]
		}
	}
	endBand()
	return items
}

func matrixOf(table *ingest.Table) Matrix {
	texts, rows, cols := make([]*Text, len(table.Cells)), 0, 0
	for i, c := range table.Cells {
		if texts[i] = newText(c.Lines, c.Pos); texts[i] != nil {
			rows, cols = max(rows, c.Row+1), max(cols, c.Col+1)
		}
	}
	if rows*cols > mostPlaces {
		return nil
	}
	m := newMatrix(rows, cols)
	for i, c := range table.Cells {
		for row := c.Row; texts[i] != nil && row < min(c.Row+c.RowSpan, rows); row++ {
			for col := c.Col; col < min(c.Col+c.ColSpan, cols); col++ {
				m[row][col] = texts[i]
			}
		}
	}
	return m
}

func newText(lines []ingest.Line, pos ingest.Pos) *Text {
	const sure = 0.8
	t := Text{Pos: pos, lines: lines}
	var b strings.Builder
	for i, l := range lines {
		if i > 0 && l.Break != ingest.Wrapped {
			b.WriteByte('\n')
		} else if i > 0 && wrapHidesSpace(lines[i-1].Text(), l.Text()) {
			b.WriteByte(' ')
		}
		for _, run := range l.Runs {
			switch {
			case run.Hidden:
			case run.Struck:
				t.Struck += run.Text
			default:
				b.WriteString(run.Text)
				if run.Confidence > 0 && run.Confidence < sure {
					t.Unsure = append(t.Unsure, run.Text)
				}
			}
		}
	}
	if t.Printed = strings.TrimSpace(b.String()); t.Printed == "" && strings.TrimSpace(t.Struck) == "" {
		return nil
	}
	return &t
}

// wrapHidesSpace reports whether a line wrapped between two words, or between a date and a time.
func wrapHidesSpace(before, after string) bool {
	a, b := notation.Fold(before), notation.Fold(after)
	if len(a) < 2 || len(b) == 0 {
		return false
	}
	last, previous := a[len(a)-1], a[len(a)-2]
	_, clock := notation.ScanClock(b)
	return notation.IsLatin(last) && notation.IsLatin(b[0]) || clock > 0 && notation.IsDigit(last) && (notation.IsDigit(previous) || previous == '/' || previous == '.')
}

// Rest returns the document without the text that was taken from its items.
func Rest(doc *ingest.Document, items []Item) *ingest.Document {
	taken := map[*ingest.Line]bool{}
	note := func(t *Text) {
		for i := 0; t != nil && t.Taken && i < len(t.lines); i++ {
			taken[&t.lines[i]] = true
		}
	}
	for _, it := range items {
		note(it.Line)
		for _, row := range it.Band {
			for _, t := range row {
				note(t)
			}
		}
	}
	if len(taken) == 0 {
		return doc
	}
	rest := *doc
	rest.Sections = slices.Clone(doc.Sections)
	for i, section := range doc.Sections {
		rest.Sections[i].Blocks = nil
		for _, block := range section.Blocks {
			if block, ok := blockWithout(block, taken); ok {
				rest.Sections[i].Blocks = append(rest.Sections[i].Blocks, block)
			}
		}
	}
	return &rest
}

// blockWithout reports whether any text is left.
func blockWithout(block ingest.Block, taken map[*ingest.Line]bool) (_ ingest.Block, left bool) {
	without := func(lines []ingest.Line) (kept []ingest.Line) {
		for i := range lines {
			if !taken[&lines[i]] {
				kept, left = append(kept, lines[i]), true
			}
		}
		return kept
	}
	if block.Paragraph != nil {
		p := *block.Paragraph
		p.Lines = without(p.Lines)
		return ingest.Block{Paragraph: &p}, left
	}
	table := *block.Table
	table.Cells = nil
	for _, c := range block.Table.Cells {
		had := len(c.Lines)
		if c.Lines = without(c.Lines); had == 0 || len(c.Lines) > 0 {
			table.Cells = append(table.Cells, c)
		}
	}
	return ingest.Block{Table: &table}, left
}

// Mentions reports whether any text of the document passes a test. It spares laying out most timetables.
func Mentions(doc *ingest.Document, test func(string) bool) bool {
	in := func(lines []ingest.Line) bool {
		return slices.ContainsFunc(lines, func(l ingest.Line) bool {
			return slices.ContainsFunc(l.Runs, func(r ingest.Run) bool { return test(r.Text) })
		})
	}
	for _, section := range doc.Sections {
		for _, block := range section.Blocks {
			if block.Paragraph != nil && in(block.Paragraph.Lines) ||
				block.Table != nil && slices.ContainsFunc(block.Table.Cells, func(c ingest.Cell) bool { return in(c.Lines) }) {
				return true
			}
		}
	}
	return false
}

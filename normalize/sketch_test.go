package normalize_test

import (
	"slices"
	"strings"

	"kebiao/ingest"
)

// sketch builds a document from a compact drawing. Lines that begin with |
// are rows of a table, in which < and ^ merge a cell with the one to the left
// or above. "# name" begins a sheet, and any other line is a paragraph. In
// text, ⏎ is a typed break, ↩ a wrap and ¶ a gap; a line in *stars* is bold,
// in ~tildes~ struck, after ¿ unsure and in {braces} hidden. A sketch with a wrap is taken as printed.
func sketch(drawing string) *ingest.Document {
	doc := &ingest.Document{Format: "sketch", Sections: []ingest.Section{{}}}
	var pos ingest.Pos
	if strings.Contains(drawing, "↩") {
		pos = ingest.Pos{Page: 1, Box: [4]float64{0, 0, 1, 1}}
	}
	var table *ingest.Table
	for line := range strings.Lines(drawing) {
		line = strings.TrimSuffix(line, "\n")
		section := &doc.Sections[len(doc.Sections)-1]
		if row, ok := strings.CutPrefix(line, "|"); ok {
			if table == nil {
				table = &ingest.Table{}
				section.Blocks = append(section.Blocks, ingest.Block{Table: table})
			}
			sketchRow(table, strings.Split(row, "|"), pos)
			continue
		}
		table = nil
		if name, ok := strings.CutPrefix(line, "# "); ok {
			pos.Sheet, doc.Sections = name, append(doc.Sections, ingest.Section{Name: name})
		} else if line != "" {
			section.Blocks = append(section.Blocks, ingest.Block{Paragraph: &ingest.Paragraph{Lines: sketchLines(line), Pos: pos}})
		}
	}
	return doc
}

func sketchRow(table *ingest.Table, cells []string, pos ingest.Pos) {
	row := table.Rows
	table.Rows, table.Cols = row+1, max(table.Cols, len(cells))
	covering := func(row, col int) *ingest.Cell {
		i := slices.IndexFunc(table.Cells, func(c ingest.Cell) bool {
			return c.Row <= row && row < c.Row+c.RowSpan && c.Col <= col && col < c.Col+c.ColSpan
		})
		if i < 0 {
			return &ingest.Cell{}
		}
		return &table.Cells[i]
	}
	for col, text := range cells {
		switch text {
		case "<":
			c := covering(row, col-1)
			c.ColSpan = max(c.ColSpan, col-c.Col+1)
		case "^":
			c := covering(row-1, col)
			c.RowSpan = row - c.Row + 1
		default:
			pos.Row, pos.Col = row+1, col+1
			table.Cells = append(table.Cells, ingest.Cell{Row: row, Col: col, RowSpan: 1, ColSpan: 1, Lines: sketchLines(text), Pos: pos})
		}
	}
}

func sketchLines(text string) (lines []ingest.Line) {
	breaks := map[string]ingest.Break{"⏎": ingest.Typed, "↩": ingest.Wrapped, "¶": ingest.Gap}
	before := ingest.Typed
	for text != "" {
		line, next := text, ingest.Typed
		text = ""
		if i := strings.IndexAny(line, "⏎↩¶"); i >= 0 {
			mark := string([]rune(line[i:])[0])
			line, text, next = line[:i], line[i+len(mark):], breaks[mark]
		}
		run := ingest.Run{Text: line}
		if rest, unsure := strings.CutPrefix(line, "¿"); unsure {
			run = ingest.Run{Text: rest, Confidence: 0.5}
		}
		for marks, style := range map[string]*bool{"**": &run.Bold, "~~": &run.Struck, "{}": &run.Hidden} {
			if len(line) > 2 && line[0] == marks[0] && line[len(line)-1] == marks[1] && !strings.Contains(line, "第") {
				run.Text, *style = line[1:len(line)-1], true
			}
		}
		if strings.TrimSpace(run.Text) != "" {
			lines = append(lines, ingest.Line{Runs: []ingest.Run{run}, Break: before})
		}
		before = next
	}
	return lines
}

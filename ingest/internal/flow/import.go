package flow

import (
	"kebiao/ingest/internal/content"
	"kebiao/ingest/internal/document"
)

// Import returns what another reader found as blocks, and charges the budget
// for them. The caller checks the budget.
func Import(d *document.Document, budget *content.Budget) []Block {
	var blocks []Block
	runs := func(lines []document.Line) (runs []document.Run) {
		for _, line := range lines {
			if line.Break == document.Gap {
				runs = append(runs, document.Run{Text: "\n"})
			}
			runs = append(append(runs, line.Runs...), document.Run{Text: "\n"})
		}
		_ = budget.Spend(runs...)
		return runs
	}
	for _, s := range d.Sections {
		for _, b := range s.Blocks {
			if b.Table == nil {
				blocks = append(blocks, Block{Runs: runs(b.Paragraph.Lines), Heading: b.Paragraph.Heading})
				continue
			}
			// The runs stand in for the table if it lands inside a cell.
			block := Block{imported: b.Table}
			for _, c := range b.Table.Cells {
				block.Runs = append(block.Runs, runs(c.Lines)...)
			}
			blocks = append(blocks, block)
		}
	}
	return blocks
}

func (b *builder) addImported(t *document.Table) {
	b.tables++
	for i, c := range t.Cells {
		t.Cells[i].Pos = document.Pos{Table: b.tables, Row: c.Row + 1, Col: c.Col + 1}
	}
	b.blocks = append(b.blocks, document.Block{Table: t})
}

package document

// A Look returns the content of a picture inside a document. It returns no
// blocks and no error for a picture that it cannot read.
type Look func(picture []byte) ([]Block, error)

// NumberTables numbers anew tables that came from several readers, and counts them.
func NumberTables(blocks []Block) (number int) {
	for _, b := range blocks {
		if b.Table != nil {
			number++
			for i := range b.Table.Cells {
				b.Table.Cells[i].Pos.Table = number
			}
		}
	}
	return number
}

// OnPage sets the page of each paragraph and cell, and returns the blocks.
func OnPage(blocks []Block, page int) []Block {
	for _, b := range blocks {
		if b.Table == nil {
			b.Paragraph.Pos.Page = page
			continue
		}
		for i := range b.Table.Cells {
			b.Table.Cells[i].Pos.Page = page
		}
	}
	return blocks
}

// Package flow builds a document from what a word-processor reader finds, so
// that every Word format gives the same result.
package flow

import (
	"slices"
	"strings"

	"kebiao/ingest/internal/content"
	"kebiao/ingest/internal/document"
)

// A Block is a table, a picture, or else a paragraph.
type Block struct {
	Table   *Table
	Picture *Picture
	Runs    []document.Run
	Heading int
	Role    Role
	// BreaksPage is set if a new page starts in or after the paragraph.
	BreaksPage bool
	imported   *document.Table
}

// A Role says how a paragraph relates to the text around it.
type Role uint8

// The kinds of Role.
const (
	Body Role = iota
	// Boundary has no text. It marks where a text box starts or ends.
	Boundary
	// Aside is a page header, a footer or a footnote.
	Aside
	// Comment is a remark on the paragraph or cell that holds it.
	Comment
)

// A Picture has its size in points, and its Content if that has been read.
type Picture struct {
	Width, Height float64
	Content       []document.Block
}

// Boxed returns the blocks of a text box, set off from their neighbours.
func Boxed(blocks []Block) []Block {
	return slices.Concat([]Block{{Role: Boundary}}, blocks, []Block{{Role: Boundary}})
}

// Flatten returns the text of blocks as one paragraph with a role.
func Flatten(blocks []Block, role Role) Block { return Block{Runs: flatten(blocks), Role: role} }

// flatten gives each paragraph a line. Each row of a table follows a blank
// line, as it usually holds one lesson, and so does each cell of a single row.
func flatten(blocks []Block) []document.Run {
	var runs []document.Run
	newline := document.Run{Text: "\n"}
	for _, b := range blocks {
		switch {
		case b.Table != nil:
			for _, row := range b.Table.Rows {
				runs = append(runs, newline)
				for _, c := range row {
					if inner := flatten(c.Blocks); len(content.Lines(inner)) > 0 {
						runs = append(runs, inner...)
						if len(b.Table.Rows) == 1 {
							runs = append(runs, newline)
						}
					}
				}
			}
			runs = append(runs, newline)
		case b.Picture == nil && b.Role != Comment:
			runs = append(append(runs, b.Runs...), newline)
		}
	}
	return runs
}

type builder struct {
	blocks     []document.Block
	omissions  []document.Omission
	tables     int
	hasPicture bool
	// pictured is the content of pictures, which waits for the end of the table that holds them.
	pictured []document.Block
}

// Document returns the blocks as a document of the named format. Omissions
// are those that the reader itself met.
func Document(format string, blocks []Block, omissions ...document.Omission) (*document.Document, error) {
	b := &builder{omissions: omissions}
	b.add(sinkFloats(blocks))
	return content.Finish(&document.Document{
		Format:    format,
		Sections:  []document.Section{{Blocks: b.blocks}},
		Omissions: b.omissions,
	}, b.hasPicture)
}

func (b *builder) add(blocks []Block) {
	for _, block := range blocks {
		switch {
		case block.Table != nil:
			b.addTable(block.Table)
		case block.imported != nil:
			b.addImported(block.imported)
		case block.Picture != nil:
			b.addPicture(*block.Picture, document.Pos{})
			b.addPictured()
		default:
			b.addParagraph(block)
		}
	}
}

func (b *builder) addParagraph(block Block) {
	p := &document.Paragraph{Lines: content.Lines(block.Runs), Heading: block.Heading, Aside: block.Role != Body}
	if len(p.Lines) > 0 {
		b.blocks = append(b.blocks, document.Block{Paragraph: p})
	}
}

func (b *builder) addPicture(p Picture, pos document.Pos) {
	b.hasPicture = true
	b.pictured = append(b.pictured, p.Content...)
	if p.Content == nil && content.BigPicture(p.Width, p.Height) {
		b.omissions = append(b.omissions, document.Omission{Kind: document.OmittedPicture, Pos: pos})
	}
}

func (b *builder) addPictured() {
	if b.pictured != nil {
		b.blocks, b.pictured = append(b.blocks, b.pictured...), nil
		b.tables = document.NumberTables(b.blocks)
	}
}

func (b *builder) addTable(t *Table) {
	if t.isWrapper() {
		for _, row := range t.Rows {
			for _, c := range row {
				b.add(c.Blocks)
			}
		}
		return
	}
	placed, cols := t.place()
	if len(placed) == 0 {
		return
	}
	b.tables++
	out := &document.Table{Rows: len(t.Rows), Cols: cols}
	var after []Block
	for _, p := range placed {
		c := p.Cell
		c.Pos = document.Pos{Table: b.tables, Row: c.Row + 1, Col: c.Col + 1}
		var own []Block
		for _, block := range p.blocks {
			if block.Table != nil && block.Table.isLarge() {
				after = append(after, block)
			} else {
				own = append(own, block)
			}
		}
		c.Lines = content.Lines(flatten(own))
		c.Comment = strings.Join(b.attachments(own, c.Pos), "\n")
		out.Cells = append(out.Cells, c)
	}
	b.blocks = append(b.blocks, document.Block{Table: out})
	b.addPictured()
	b.add(after)
}

// attachments notes the pictures in a cell and returns its comments.
func (b *builder) attachments(blocks []Block, pos document.Pos) (comments []string) {
	for _, block := range blocks {
		switch {
		case block.Table != nil:
			for _, row := range block.Table.Rows {
				for _, c := range row {
					comments = append(comments, b.attachments(c.Blocks, pos)...)
				}
			}
		case block.Picture != nil:
			b.addPicture(*block.Picture, pos)
		case block.Role == Comment:
			comments = append(comments, content.Plain(block.Runs))
		}
	}
	return comments
}

package doc

import (
	"slices"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/flow"
	"kebiao/ingest/internal/ole"
)

// The characters that stand for something other than text.
const (
	charPicture        = 0x01
	charComment        = 0x05
	charCellEnd        = 0x07
	charShape          = 0x08
	charPageBreak      = 0x0C
	charParagraphEnd   = 0x0D
	charColumnBreak    = 0x0E
	charFieldBegin     = 0x13
	charFieldSeparator = 0x14
	charFieldEnd       = 0x15
	charNoBreakHyphen  = 0x1E
)

// A story is one flow of text: a section, a header, a note or a text box.
type story struct {
	*file
	fields flow.Fields
	// levels has the story itself, then each table that is open.
	levels []level
	// The open paragraph, and the boxes, pictures and comments anchored in it.
	runs     []document.Run
	anchored []flow.Block
}

// A level is a table being read: its finished rows, the finished cells of the
// open row, and the blocks of the open cell.
type level struct {
	float  flow.Float
	rows   [][]flow.Cell
	cells  [][]flow.Block
	blocks []flow.Block
}

func (f *file) blocks(text span) []flow.Block {
	text.to = min(text.to, len(f.text))
	f.nesting++
	f.fail(document.LimitDepth(f.nesting))
	defer func() { f.nesting-- }()
	s := &story{file: f, levels: make([]level, 1)}
	for at := text.from; at < text.to && f.spend(1); at++ {
		if c := f.text[at]; c == charParagraphEnd || c == charCellEnd || at == text.to-1 {
			s.paragraph(span{text.from, at + 1})
			text.from = at + 1
		}
	}
	s.setDepth(0)
	if len(s.runs) > 0 {
		s.add(flow.Block{Runs: s.runs})
	}
	s.add(s.anchored...)
	return s.levels[0].blocks
}

func (s *story) add(blocks ...flow.Block) {
	top := &s.levels[len(s.levels)-1]
	top.blocks = append(top.blocks, blocks...)
}

// setDepth opens or closes tables. What a closed table left unfinished is kept.
func (s *story) setDepth(depth int) {
	if err := document.LimitDepth(depth); err != nil {
		s.fail(err)
		return
	}
	for len(s.levels) <= depth {
		s.levels = append(s.levels, level{})
	}
	for len(s.levels) > max(depth, 0)+1 {
		top := s.levels[len(s.levels)-1]
		s.levels = s.levels[:len(s.levels)-1]
		if len(top.cells) > 0 {
			top.rows = append(top.rows, (&rowLayout{}).arrange(top.cells))
		}
		s.add(flow.Block{Table: &flow.Table{Rows: top.rows, Float: top.float}})
		s.add(top.blocks...)
	}
}

// paragraph reads a span that ends with a paragraph, cell or row mark.
func (s *story) paragraph(text span) {
	p := s.paragraphAt(text.to - 1)
	s.setDepth(p.depth)
	var mark character
	for at := text.from; at < text.to && s.err == nil; {
		var end int
		mark, end = s.characterAt(at, p.base)
		end = min(end, text.to)
		if !mark.deleted {
			s.stretch(span{at, end}, mark)
		}
		at = end
	}
	top := &s.levels[len(s.levels)-1]
	if p.rowEnd {
		if !mark.deleted && len(top.cells) > 0 {
			top.rows, top.float = append(top.rows, p.row.arrange(top.cells)), p.row.float
		}
		top.cells = nil
		return
	}
	// A paragraph whose mark was deleted runs on into the next.
	if mark.deleted && !p.cellEnd {
		return
	}
	if p.list >= 1 && p.list <= len(s.lists) {
		s.runs = flow.Labelled(s.lists[p.list-1].Next(p.level), mark.font, s.runs)
	}
	s.fail(s.budget.Spend(s.runs...))
	breaksPage := p.newPage || slices.Contains(s.text[text.from:text.to], charPageBreak)
	s.add(flow.Block{Runs: s.runs, Heading: p.heading, BreaksPage: breaksPage})
	s.add(s.anchored...)
	s.runs, s.anchored, s.fields = nil, nil, s.fields.AfterParagraph()
	if p.cellEnd && p.depth > 0 {
		top.cells, top.blocks = append(top.cells, top.blocks), nil
	}
}

// characterAt returns the properties at a position, and where they end.
func (f *file) characterAt(position int, base character) (c character, end int) {
	piece, offset := f.locate(position)
	stored := f.characters.at(offset)
	c = f.applyCharacter(f.applyCharacter(base, stored.properties), piece.changes)
	return c, min(piece.to, position+(stored.to-offset+piece.width-1)/piece.width)
}

// stretch reads characters that share their properties.
func (s *story) stretch(text span, c character) {
	var units []uint16
	for at := text.from; at < text.to; at++ {
		switch unit := s.text[at]; {
		case unit == charFieldBegin:
			s.fields.Begin()
		case unit == charFieldSeparator:
			s.fields.Separate()
		case unit == charFieldEnd:
			s.fields.End()
		case s.fields.InInstruction(), unit == charParagraphEnd:
		case unit == charPageBreak, unit == charColumnBreak:
			units = append(units, '\n')
		case unit == charNoBreakHyphen:
			units = append(units, '-')
		case unit == '(' && c.symbol != "":
			units = append(units, uint16([]rune(c.symbol)[0]))
		case unit >= ' ', unit == '\t', unit == '\v', unit == '\n':
			units = append(units, unit)
		default:
			s.anchor(at, c)
		}
	}
	if len(units) > 0 && s.spend(32) {
		s.runs = append(s.runs, c.font.Run(ole.Text(units)))
	}
}

// anchor adds what a special character stands for.
func (s *story) anchor(at int, c character) {
	switch unit := s.text[at]; {
	case unit == charComment:
		if text, ok := s.comments[at]; ok {
			delete(s.comments, at)
			s.anchored = append(s.anchored, flow.Flatten(s.blocks(text), flow.Comment))
		}
	case unit == charShape:
		s.anchored = append(s.anchored, s.floating(at)...)
	case unit == charPicture && c.picture > 0 && !c.formData:
		// A picture right after a shape only keeps room for it in the line.
		if (at == 0 || s.text[at-1] != charShape) && s.spend(64) {
			s.anchored = append(s.anchored, flow.Block{Picture: s.inlinePicture(c.picture - 1)})
		}
	}
}

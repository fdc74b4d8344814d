package doc

import (
	"kebiao/ingest/internal/content"
	"kebiao/ingest/internal/flow"
	"kebiao/ingest/internal/ole"
)

// Property codes, which the specification calls sprms.
const (
	sprmDeleted        = 0x0800
	sprmFormData       = 0x0806
	sprmBold           = 0x0835
	sprmStruck         = 0x0837
	sprmHidden         = 0x083C
	sprmDoubleStruck   = 0x2A53
	sprmCharacterStyle = 0x4A30
	sprmSize           = 0x4A43
	sprmPicture        = 0x6A03
	sprmSymbol         = 0x6A09

	sprmNewPage       = 0x2407
	sprmInTable       = 0x2416
	sprmRowEnd        = 0x2417
	sprmInnerCellEnd  = 0x244B
	sprmInnerRowEnd   = 0x244C
	sprmListLevel     = 0x260A
	sprmOutlineLevel  = 0x2640
	sprmList          = 0x460B
	sprmTableIndirect = 0x646B
	sprmOldIndirect   = 0x6645
	sprmIndirect      = 0x6646
	sprmDepth         = 0x6649
	sprmDepthChange   = 0x664A
	sprmTabs          = 0xC615

	sprmTitlePage = 0x300A

	sprmFloatAnchor = 0x360D
	sprmFloatBelow  = 0x940F
	sprmDeleteCells = 0x5622
	sprmMergeCells  = 0x5624
	sprmSplitCells  = 0x5625
	sprmInsertCells = 0x7621
	sprmCellWidths  = 0x7623
	sprmDefineRow   = 0xD608
	sprmMergeDown   = 0xD62B
)

// eachProperty visits a list of properties, and the lists in the data stream
// that it points to when they are too long for a page.
func (f *file) eachProperty(list ole.Bytes, visit func(code int, operand ole.Bytes)) {
	const mostIndirections = 8
	indirections := 0
	var each func(ole.Bytes)
	each = func(list ole.Bytes) {
		for len(list) > 2 && f.spend(2) {
			code, rest := list.U16(0), list[2:]
			prefix, size := operandSize(code, rest)
			operand := rest.Slice(prefix, size)
			list = rest.From(prefix + size)
			if code != sprmIndirect && code != sprmOldIndirect && code != sprmTableIndirect {
				visit(code, operand)
			} else if indirections++; indirections <= mostIndirections {
				stored := f.data.From(operand.I32(0))
				each(stored.Slice(2, stored.U16(0)))
			}
		}
	}
	each(list)
}

// operandSize returns the sizes of an operand's length field and of its body.
func operandSize(code int, data ole.Bytes) (prefix, size int) {
	const variable = 6
	switch {
	case code == sprmDefineRow:
		return 2, max(0, data.U16(0)-1)
	case code == sprmTabs && data.U8(0) == 255:
		removed := 1 + 4*data.U8(1)
		return 1, removed + 1 + 3*data.U8(1+removed)
	case code>>13 == variable:
		return 1, data.U8(0)
	}
	return 0, [8]int{1, 1, 2, 4, 2, 2, 0, 3}[code>>13]
}

type character struct {
	font              content.Font
	struck, twice     bool
	deleted, formData bool
	picture           int // the offset in the data stream, plus 1
	symbol            string
}

// applyCharacter changes c, in which a switch can be relative to the style.
func (f *file) applyCharacter(c character, list ole.Bytes) character {
	style := c
	f.eachProperty(list, func(code int, operand ole.Bytes) {
		toggle := func(inStyle bool) bool {
			const relative = 0x80
			return operand.U8(0)&1 != 0 != (inStyle && operand.U8(0)&relative != 0)
		}
		switch code {
		case sprmCharacterStyle:
			for _, s := range f.styleChain(operand.U16(0)) {
				c = f.applyStyleCharacter(c, s)
			}
			style = c
		case sprmBold:
			c.font.Bold = toggle(style.font.Bold)
		case sprmHidden:
			c.font.Hidden = toggle(style.font.Hidden)
		case sprmStruck:
			c.struck = toggle(style.struck)
		case sprmDoubleStruck:
			c.twice = toggle(style.twice)
		case sprmSize:
			c.font.Size = float64(operand.U16(0)) / 2
		case sprmDeleted:
			c.deleted = toggle(false)
		case sprmFormData:
			c.formData = toggle(false)
		case sprmPicture:
			c.picture = operand.I32(0) + 1
		case sprmSymbol:
			font := ""
			if i := operand.U16(0); i < len(f.fonts) {
				font = f.fonts[i]
			}
			c.symbol = flow.Symbol(font, rune(operand.U16(2)))
		}
	})
	c.font.Struck = c.struck || c.twice
	return c
}

// applyStyleCharacter applies a style's font, in which no style can be named.
func (f *file) applyStyleCharacter(c character, s style) character {
	styles := f.styles
	f.styles = nil
	c = f.applyCharacter(c, s.character)
	f.styles = styles
	return c
}

type paragraph struct {
	// base is the look of characters that have no properties of their own.
	base            character
	heading         int
	list, level     int
	depth           int // of tables
	cellEnd, rowEnd bool
	newPage         bool
	row             rowLayout
}

// paragraphAt returns the properties of the paragraph whose mark is at a position.
func (f *file) paragraphAt(mark int) paragraph {
	piece, offset := f.locate(mark)
	entry := f.paragraphs.at(offset).properties
	p := paragraph{base: character{font: content.Font{Size: 10}}}
	for _, s := range f.styleChain(entry.U16(0)) {
		p.base = f.applyStyleCharacter(p.base, s)
		if s.builtin >= 1 && s.builtin <= flow.Levels {
			p.heading = s.builtin
		}
		f.eachProperty(s.paragraph, p.apply)
	}
	f.eachProperty(entry.From(2), p.apply)
	f.eachProperty(piece.changes, p.apply)
	if f.text[mark] == charCellEnd {
		p.cellEnd, p.depth = true, max(p.depth, 1)
	}
	p.rowEnd = p.rowEnd && p.depth > 0
	return p
}

func (p *paragraph) apply(code int, operand ole.Bytes) {
	on := operand.U8(0) != 0
	switch code {
	case sprmInTable:
		if on {
			p.depth = max(p.depth, 1)
		} else {
			p.depth = 0
		}
	case sprmNewPage:
		p.newPage = on
	case sprmDepth:
		p.depth = operand.I32(0)
	case sprmDepthChange:
		p.depth += operand.I32(0)
	case sprmInnerCellEnd:
		p.cellEnd = on
	case sprmRowEnd, sprmInnerRowEnd:
		p.rowEnd = p.rowEnd || on
	case sprmOutlineLevel:
		if p.heading = operand.U8(0) + 1; p.heading > flow.Levels {
			p.heading = 0
		}
	case sprmList:
		p.list = max(operand.I16(0), -operand.I16(0))
	case sprmListLevel:
		p.level = operand.U8(0)
	default:
		p.row.apply(code, operand)
	}
}

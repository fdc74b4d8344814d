package word

import (
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strings"

	"kebiao/export/internal/typeset"
)

// A writer writes WordprocessingML. Lines get exact heights, so that a table
// fitted to the page stays on it whatever font Word ends up with.
type writer struct {
	strings.Builder
	// font is the markup that names the font, or nothing for the document's own.
	font string
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(w, format, args...) }

func twips(points float64) int { return int(points * twipsPerPoint) }

func hex(c typeset.Colour) string { return fmt.Sprintf("%02X%02X%02X", c.R, c.G, c.B) }

func textMarkup(text string) string {
	var b strings.Builder
	for i, line := range strings.Split(text, "\n") {
		if i > 0 {
			b.WriteString("<w:br/>")
		}
		b.WriteString(`<w:t xml:space="preserve">`)
		// A strings.Builder takes every write.
		_ = xml.EscapeText(&b, []byte(line))
		b.WriteString("</w:t>")
	}
	return b.String()
}

// blocksMarkup always ends in a paragraph, as the body and every cell must.
func blocksMarkup(blocks []typeset.Block, font string) string {
	w := writer{font: font}
	for i, b := range blocks {
		if b.Table == nil {
			w.paragraph(b.Paragraph, spacing{before: b.Above, keepWithNext: b.Heads})
			continue
		}
		if i > 0 {
			w.gap(b.Above, spacing{keepWithNext: blocks[i-1].Heads})
		}
		w.table(*b.Table)
	}
	if len(blocks) == 0 || blocks[len(blocks)-1].Table != nil {
		w.gap(1, spacing{})
	}
	return w.String()
}

// A spacing is how a paragraph stands among the others.
type spacing struct {
	before, indent float64
	keepWithNext   bool
	fill           typeset.Colour
}

func (w *writer) openParagraph(lineHeight float64, s spacing) {
	w.WriteString("<w:p><w:pPr>")
	if s.keepWithNext {
		w.WriteString("<w:keepNext/>")
	}
	w.shading(s.fill)
	w.WriteString(`<w:overflowPunct w:val="0"/><w:autoSpaceDE w:val="0"/><w:autoSpaceDN w:val="0"/><w:snapToGrid w:val="0"/>`)
	w.printf(`<w:spacing w:before="%d" w:after="0" w:line="%d" w:lineRule="exact"/>`, twips(s.before), max(twips(lineHeight), twipsPerPoint))
	w.printf(`<w:ind w:left="%d" w:right="%[1]d" w:firstLineChars="0" w:firstLine="0"/>`, twips(s.indent))
}

func (w *writer) shading(fill typeset.Colour) {
	if fill != (typeset.Colour{}) {
		w.printf(`<w:shd w:val="clear" w:color="auto" w:fill="%s"/>`, hex(fill))
	}
}

// gap writes an empty paragraph.
func (w *writer) gap(height float64, s spacing) {
	w.openParagraph(height, s)
	w.WriteString("</w:pPr></w:p>")
}

func (w *writer) paragraph(p typeset.SetParagraph, s spacing) {
	w.openParagraph(p.Size*typeset.Leading, s)
	alignment, weight := "left", ""
	if p.Centred {
		alignment = "center"
	}
	if p.Bold {
		weight = "<w:b/>"
	}
	w.printf(`<w:jc w:val="%s"/></w:pPr><w:r><w:rPr>%s%s<w:color w:val="%s"/><w:sz w:val="%d"/></w:rPr>%s</w:r></w:p>`,
		alignment, w.font, weight, hex(p.Ink), int(math.Floor(2*p.Size)), textMarkup(p.Text))
}

func (w *writer) border(side string, weight float64, ink typeset.Colour) {
	const eighthsPerPoint = 8
	w.printf(`<w:%s w:val="single" w:sz="%d" w:space="0" w:color="%s"/>`, side, int(weight*eighthsPerPoint), hex(ink))
}

func (w *writer) table(t typeset.SetTable) {
	width := 0
	for _, column := range t.Widths {
		width += twips(column)
	}
	w.printf(`<w:tbl><w:tblPr><w:tblW w:w="%d" w:type="dxa"/><w:jc w:val="center"/><w:tblBorders>`, width)
	for _, side := range []string{"top", "left", "bottom", "right", "insideH", "insideV"} {
		w.border(side, typeset.ThinRule, typeset.RuleInk)
	}
	w.WriteString(`</w:tblBorders><w:tblLayout w:type="fixed"/>`)
	w.printf(`<w:tblCellMar><w:left w:w="%d" w:type="dxa"/><w:right w:w="%[1]d" w:type="dxa"/></w:tblCellMar></w:tblPr><w:tblGrid>`, twips(t.Padding()))
	for _, column := range t.Widths {
		w.printf(`<w:gridCol w:w="%d"/>`, twips(column))
	}
	w.WriteString("</w:tblGrid>")
	cells := make([]int, len(t.Widths))
	starting := make([][]int, len(t.Rows))
	for i, c := range t.Cells {
		starting[c.Row] = append(starting[c.Row], i)
	}
	for row, height := range t.Heights {
		for _, i := range starting[row] {
			cells[t.Cells[i].Col] = i
		}
		// Word adds a row's rule to its height.
		w.printf(`<w:tr><w:trPr><w:cantSplit/><w:trHeight w:val="%d" w:hRule="atLeast"/>`, twips(height-typeset.ThinRule))
		if row == 0 {
			w.WriteString("<w:tblHeader/>")
		}
		w.WriteString("</w:trPr>")
		for _, i := range cells {
			w.cell(t, i, row)
		}
		w.WriteString("</w:tr>")
	}
	w.WriteString("</w:tbl>")
}

// cell writes the part of a cell that lies in a row.
func (w *writer) cell(t typeset.SetTable, index, row int) {
	c, panels := t.Cells[index], t.Panels[index]
	w.printf(`<w:tc><w:tcPr><w:tcW w:w="%d" w:type="dxa"/>`, twips(t.Widths[c.Col]))
	if row > c.Row {
		w.WriteString("<w:vMerge/>")
	} else if c.RowSpan > 1 {
		w.WriteString(`<w:vMerge w:val="restart"/>`)
	}
	if row == c.Row && t.Rows[row].Parted {
		w.WriteString("<w:tcBorders>")
		w.border("top", typeset.HeavyRule, typeset.FaintInk)
		w.WriteString("</w:tcBorders>")
	}
	oneFill := len(panels) > 0 && !slices.ContainsFunc(panels, func(p typeset.SetPanel) bool { return p.Fill != panels[0].Fill })
	if oneFill {
		w.shading(panels[0].Fill)
	}
	w.WriteString(`<w:vAlign w:val="center"/></w:tcPr>`)
	switch {
	case row > c.Row || len(panels) == 0 || len(panels[0].Paragraphs) == 0:
		// The line is as high as text, for whoever types in the cell.
		w.gap(t.Size*typeset.Leading, spacing{})
	case len(panels) == 1:
		for _, p := range panels[0].Paragraphs {
			w.paragraph(p, spacing{})
		}
	default:
		w.sharedCell(t, index)
	}
	w.WriteString("</w:tc>")
}

// sharedCell gives each panel its own fill, as shaded paragraphs between blank ones.
func (w *writer) sharedCell(t typeset.SetTable, index int) {
	for i, height := range t.PanelHeights(index) {
		panel := t.Panels[index][i]
		shaded, rest := spacing{fill: panel.Fill, indent: -t.Padding()}, (height-panel.TextHeight())/2-typeset.ThinRule
		w.gap(rest, shaded)
		for _, p := range panel.Paragraphs {
			w.paragraph(p, shaded)
		}
		w.gap(rest, shaded)
	}
}

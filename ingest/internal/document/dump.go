package document

import (
	"fmt"
	"strings"
)

// Dump prints what a reader found, a line for each paragraph and cell, for
// tests to compare. Breaks show as ⏎ (typed), ↩ (wrapped) and ¶ (gap); runs
// are parted by ¦ and show as *bold*, ~struck~, {hidden} and ‹label›text.
func Dump(d *Document) string {
	var b strings.Builder
	for _, s := range d.Sections {
		if s.Name != "" {
			fmt.Fprintf(&b, "sheet %s\n", s.Name)
		}
		for _, block := range s.Blocks {
			if block.Table != nil {
				dumpTable(&b, block.Table)
			} else {
				dumpParagraph(&b, block.Paragraph)
			}
		}
	}
	for _, o := range d.Omissions {
		fmt.Fprintf(&b, "omitted %d page %d %s\n", o.Kind, o.Pos.Page, o.Detail)
	}
	return b.String()
}

func dumpParagraph(b *strings.Builder, p *Paragraph) {
	kind := "text"
	switch {
	case p.Aside:
		kind = "aside"
	case p.Heading > 0:
		kind = fmt.Sprintf("heading%d", p.Heading)
	}
	fmt.Fprintf(b, "%s %s\n", kind, dumpLines(p.Lines))
}

func dumpTable(b *strings.Builder, t *Table) {
	fmt.Fprintf(b, "table %dx%d\n", t.Rows, t.Cols)
	for _, c := range t.Cells {
		if len(c.Lines) == 0 && c.RowSpan == 1 && c.ColSpan == 1 {
			continue
		}
		fmt.Fprintf(b, "  %d,%d", c.Row, c.Col)
		if c.RowSpan > 1 || c.ColSpan > 1 {
			fmt.Fprintf(b, "+%dx%d", c.RowSpan, c.ColSpan)
		}
		if len(c.Lines) > 0 {
			b.WriteString(" " + dumpLines(c.Lines))
		}
		if c.Comment != "" {
			b.WriteString(" // " + c.Comment)
		}
		b.WriteByte('\n')
	}
}

func dumpLines(lines []Line) string {
	var b strings.Builder
	for i, l := range lines {
		if i > 0 {
			b.WriteString([]string{Typed: "⏎", Wrapped: "↩", Gap: "¶"}[l.Break])
		}
		for j, r := range l.Runs {
			if j > 0 {
				b.WriteString("¦")
			}
			b.WriteString(dumpRun(r))
		}
	}
	return b.String()
}

func dumpRun(r Run) string {
	text := r.Text
	if r.Label != "" {
		text = "‹" + r.Label + "›" + text
	}
	if r.Bold {
		text = "*" + text + "*"
	}
	if r.Struck {
		text = "~" + text + "~"
	}
	if r.Hidden {
		text = "{" + text + "}"
	}
	return text
}

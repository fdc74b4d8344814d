// Package content holds the rules that all Office readers share: how styled
// text becomes lines, how much a file may hold, and what counts as empty.
package content

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"kebiao/ingest/internal/document"
)

// A Font is the part of a text style that the document model keeps.
type Font struct {
	Size                 float64
	Bold, Struck, Hidden bool
}

// Run returns text in the font.
func (f Font) Run(text string) document.Run {
	return document.Run{Text: text, Size: f.Size, Bold: f.Bold, Struck: f.Struck, Hidden: f.Hidden}
}

// Lines splits runs into lines. It first joins neighbours of one style, since
// editors cut runs wherever typing paused, and drops control characters.
func Lines(runs []document.Run) []document.Line {
	var joined []document.Run
	for i := 0; i < len(runs); {
		style := withoutText(runs[i])
		var text strings.Builder
		for ; i < len(runs) && (runs[i].Text == "" || withoutText(runs[i]) == style); i++ {
			text.WriteString(runs[i].Text)
		}
		style.Text = strings.Map(printable, text.String())
		joined = append(joined, style)
	}
	return document.SplitRuns(joined)
}

func withoutText(r document.Run) document.Run {
	r.Text = ""
	return r
}

func printable(r rune) rune {
	switch {
	case r == '\v', r == '\u2028', r == '\u2029':
		return '\n'
	case r < ' ' && r != '\t' && r != '\n' && r != '\r', r == '\uFEFF':
		return -1
	}
	return r
}

// Plain returns the visible text of runs, with no blank lines.
func Plain(runs []document.Run) string {
	return strings.TrimSpace(document.Cell{Lines: Lines(runs)}.Text())
}

// A Budget counts what one file has produced. A small file can name the same
// long string many times, so the size of the input is no bound.
type Budget struct{ cells, bytes int }

// runBytes is about what a Run or a Line takes in memory besides its text.
const runBytes = 64

// Spend accounts for one cell, paragraph or range, with its text.
func (b *Budget) Spend(runs ...document.Run) error {
	b.cells++
	for _, r := range runs {
		b.bytes += len(r.Text) + runBytes*(1+strings.Count(r.Text, "\n")+strings.Count(r.Text, "\r"))
		if b.bytes > document.MaxUnpackedBytes {
			break
		}
	}
	return b.Err()
}

// Err reports whether the budget is overspent.
func (b *Budget) Err() error {
	return cmp.Or(document.LimitCells(b.cells), document.LimitBytes(b.bytes, document.MaxUnpackedBytes, "of text"))
}

// EMUsPerPoint converts the unit in which Office measures drawings.
const EMUsPerPoint = 12700

// BigPicture reports whether a picture of that size in points could hold a
// table, unlike a logo, a banner or a stamp.
func BigPicture(width, height float64) bool {
	return min(width, height) >= 90 && width*height >= 200*150
}

// Finish returns d, or the reason why there is nothing in it to read.
func Finish(d *document.Document, hasPicture bool) (*document.Document, error) {
	hasAside := false
	for _, s := range d.Sections {
		for _, b := range s.Blocks {
			switch {
			case b.Table != nil:
				if slices.ContainsFunc(b.Table.Cells, func(c document.Cell) bool { return len(c.Lines) > 0 }) {
					return d, nil
				}
			case b.Paragraph.Aside:
				hasAside = true
			default:
				return d, nil
			}
		}
	}
	for _, o := range d.Omissions {
		if o.Kind == document.OmittedPart {
			return nil, fmt.Errorf("%w: %s", document.ErrDamaged, o.Detail)
		}
	}
	switch {
	case hasPicture:
		return nil, fmt.Errorf("%w: it holds a picture and no text", document.ErrPicture)
	case slices.ContainsFunc(d.Omissions, func(o document.Omission) bool { return o.Kind == document.OmittedDiagram }):
		return nil, fmt.Errorf("%w: it holds only a chart or SmartArt", errors.ErrUnsupported)
	case hasAside:
		return d, nil
	}
	return nil, fmt.Errorf("%w: it holds no text", document.ErrEmpty)
}

// Package appendix takes out of a document what accompanies a timetable and
// would otherwise be misread as lessons: statistics, items to confirm, marks on
// values, and the tables of changes, topics, days off and other bells.
package appendix

import (
	"slices"
	"strings"

	"kebiao/ingest"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// An Appendix is what was taken out.
type Appendix struct {
	Tables []Table
	// Doubts are the items that the document itself lists to confirm.
	Doubts []Quote
	// Marked are the values that carried a mark such as （待确认）.
	Marked []Quote
	// Estimates says which edges of a printed time are marked as estimated.
	Estimates map[notation.TimeRange]Edges
	// SundayFirst and NoHolidays are set where the document says so.
	SundayFirst, NoHolidays bool
}

// A Quote is some text and its place.
type Quote struct {
	Pos  ingest.Pos
	Text string
}

// Edges names the start and the end of a time.
type Edges struct{ Start, End bool }

// Split returns a copy of doc without its appendix. The tables stay in unless withTables is set.
func Split(doc *ingest.Document, withTables bool) (*ingest.Document, *Appendix) {
	a, body := &Appendix{Estimates: map[notation.TimeRange]Edges{}}, *doc
	body.Sections = nil
	for _, section := range doc.Sections {
		blocks := section.Blocks
		if len(doc.Sections) > 1 && a.takeSheet(section) {
			// Its charts go with it.
			body.Omissions = slices.DeleteFunc(slices.Clone(body.Omissions), func(o ingest.Omission) bool { return o.Pos.Sheet == section.Name })
			continue
		}
		if blocks = a.takeMarks(a.takeChapters(blocks)); withTables {
			blocks = a.takeTables(blocks)
		}
		body.Sections = append(body.Sections, ingest.Section{Name: section.Name, Blocks: blocks})
	}
	return &body, a
}

type words = lexicon.Words

// plain reduces a title or a header for comparing.
func plain(text string) string {
	return strings.TrimSuffix(lexicon.Squeeze(notation.Folded(text)), ":")
}

// rowsOf returns the cells that hold text, by the row in which they begin.
func rowsOf(t *ingest.Table) (rows [][]ingest.Cell) {
	for _, c := range t.Cells {
		if !slices.ContainsFunc(c.Lines, func(l ingest.Line) bool { return strings.TrimSpace(l.Text()) != "" }) {
			continue
		}
		if n := len(rows); n == 0 || rows[n-1][0].Row != c.Row {
			rows = append(rows, nil)
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], c)
	}
	return rows
}

// unwrapped joins lines, with a break only where one was typed.
func unwrapped(lines []ingest.Line) string {
	var b strings.Builder
	for i, l := range lines {
		if i > 0 && l.Break != ingest.Wrapped {
			b.WriteByte('\n')
		}
		b.WriteString(l.Text())
	}
	return strings.TrimSpace(b.String())
}

func quoteRow(cells []ingest.Cell) Quote {
	texts := make([]string, len(cells))
	for i, c := range cells {
		texts[i] = unwrapped(c.Lines)
	}
	return Quote{cells[0].Pos, strings.Join(texts, " ")}
}

// withLines returns the block of a paragraph with other lines, or none if there are none.
func withLines(p *ingest.Paragraph, lines []ingest.Line) []ingest.Block {
	if len(lines) == 0 {
		return nil
	}
	copied := *p
	copied.Lines = lines
	return []ingest.Block{{Paragraph: &copied}}
}

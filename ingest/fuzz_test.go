package ingest

import (
	"strings"
	"testing"

	"kebiao/ingest/internal/charset"
	"kebiao/ingest/internal/csv"
	"kebiao/ingest/internal/html"
	"kebiao/ingest/internal/markdown"
	"kebiao/ingest/internal/mhtml"
	"kebiao/ingest/internal/text"
)

// The targets call the readers directly, since Read would hide their panics.

// FuzzFormats covers the finding of the format, and what is done after a reader.
func FuzzFormats(f *testing.F) {
	for _, s := range samples {
		f.Add([]byte(s.data), s.name)
	}
	f.Fuzz(func(t *testing.T, data []byte, name string) {
		if doc, err := read(&input{Options: Options{Name: name}, data: data}); err == nil && (doc.Format == "" || len(doc.Sections) == 0) {
			t.Fatalf("no error and no document: %+v", doc)
		}
	})
}

func FuzzHTML(f *testing.F) {
	fuzzText(f, func(s string) (*Document, error) { return html.Read(s, nil) })
}

func FuzzMHTML(f *testing.F) {
	fuzzText(f, func(s string) (*Document, error) { return mhtml.Read([]byte(s)) })
}

func FuzzCSV(f *testing.F) {
	fuzzText(f, func(s string) (*Document, error) { return csv.Read(s, len(s)%2 == 0) })
}

func FuzzMarkdown(f *testing.F) { fuzzText(f, markdown.Read) }

func FuzzText(f *testing.F) { fuzzText(f, text.Read) }

func fuzzText(f *testing.F, read func(string) (*Document, error)) {
	for _, s := range samples {
		f.Add([]byte(s.data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		doc, err := read(charset.Decode(data, "").Content)
		if err != nil {
			return
		}
		for _, section := range doc.Sections {
			for _, block := range section.Blocks {
				if block.Table != nil {
					checkTable(t, block.Table)
				} else {
					checkLines(t, block.Paragraph.Lines)
				}
			}
		}
	})
}

func checkTable(t *testing.T, table *Table) {
	covered, previous := map[[2]int]bool{}, -1
	for _, c := range table.Cells {
		place := c.Row*table.Cols + c.Col
		if place <= previous || c.Col < 0 || c.RowSpan < 1 || c.ColSpan < 1 || c.Row+c.RowSpan > table.Rows || c.Col+c.ColSpan > table.Cols {
			t.Fatalf("cell out of place in %dx%d: %+v", table.Rows, table.Cols, c)
		}
		previous = place
		for i := range c.RowSpan * c.ColSpan {
			key := [2]int{c.Row + i/c.ColSpan, c.Col + i%c.ColSpan}
			if covered[key] {
				t.Fatalf("cells overlap at %v", key)
			}
			covered[key] = true
		}
		checkLines(t, c.Lines)
	}
}

func checkLines(t *testing.T, lines []Line) {
	for _, line := range lines {
		var all string
		for _, run := range line.Runs {
			all += run.Text
		}
		if strings.TrimSpace(all) == "" || strings.Contains(all, "\n") {
			t.Fatalf("line is blank or broken: %q", all)
		}
	}
}

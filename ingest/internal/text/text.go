// Package text reads plain text: a paragraph for each line, and a table where
// lines are clearly drawn or aligned as one.
package text

import (
	"cmp"
	"strings"
	"unicode"

	"kebiao/ingest/internal/csv"
	"kebiao/ingest/internal/document"
)

// Read reads text that has LF line ends.
func Read(text string) (*document.Document, error) {
	if err := CheckSize(text); err != nil {
		return nil, err
	}
	return &document.Document{Format: "text", Sections: []document.Section{{Blocks: Blocks(text, 1)}}}, nil
}

// CheckSize refuses text with more lines or cells than a document may hold. Any
// word may turn out to be a cell.
func CheckSize(text string) error {
	words := 0
	for range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(bars, r) }) {
		if words++; words > document.MaxCells {
			break
		}
	}
	return cmp.Or(document.LimitCells(words), csv.CheckSize(text, "\t"), csv.CheckSize(text, "|"))
}

// A finder looks for a table at the start of lines, the first of which has the
// given number. It returns how many lines it dealt with, also when they turn out
// to be no table, so that no line is examined over and over.
type finder func(lines []string, number int) (t *document.Table, used int)

// Blocks reads a stretch of text that starts at the file's line firstLine.
func Blocks(text string, firstLine int) []document.Block {
	var blocks []document.Block
	lines := strings.Split(text, "\n")
	finders := []finder{drawnTable, tabbedTable, alignedTable, countedTable}
	triedUntil := make([]int, len(finders))
	for at := 0; at < len(lines); {
		if isBlank(lines[at]) {
			at++
			continue
		}
		block, used := paragraph(lines, at, firstLine), 1
		for i, find := range finders {
			if at < triedUntil[i] {
				continue
			}
			t, n := find(lines[at:], firstLine+at)
			if triedUntil[i] = at + n; t != nil {
				block, used = document.Block{Table: t}, n
				break
			}
		}
		blocks, at = append(blocks, block), at+used
	}
	return blocks
}

func paragraph(lines []string, at, firstLine int) document.Block {
	line := document.Line{Runs: []document.Run{{Text: lines[at]}}}
	if at > 0 && isBlank(lines[at-1]) {
		line.Break = document.Gap
	}
	return document.Block{Paragraph: &document.Paragraph{Lines: []document.Line{line}, Pos: document.Pos{Line: firstLine + at}}}
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

// tabbedTable takes a header line and those below it, up to the last one with a
// tab before a blank line.
func tabbedTable(lines []string, number int) (*document.Table, int) {
	if !strings.Contains(lines[0], "\t") || !csv.IsHeader(strings.Split(lines[0], "\t")) {
		return nil, 0
	}
	end := 0
	for i, line := range lines {
		if strings.Contains(line, "\t") {
			end = i + 1
		} else if isBlank(line) {
			break
		}
	}
	records, ok := csv.Tabbed(strings.Join(lines[:end], "\n"), number)
	// A first row that breaks off is the start of cells with blank lines in them.
	if !ok || len(records) == 2 && len(records[1].Fields) < len(records[0].Fields) && strings.Contains(strings.Join(lines[end:min(end+12, len(lines))], ""), "\t") {
		return nil, end
	}
	return csv.Table(records), end
}

package region

import (
	"slices"
	"strings"

	"kebiao/ingest"
)

// tabulate makes a table of paragraphs that were lined up under their weekdays with tabs or spaces.
func tabulate(blocks []ingest.Block) []ingest.Block {
	var result []ingest.Block
	for len(blocks) > 0 {
		table, used := tableAt(blocks)
		if table == nil {
			result, blocks = append(result, blocks[0]), blocks[1:]
			continue
		}
		result, blocks = append(result, ingest.Block{Table: table}), blocks[used:]
	}
	return result
}

// tableAt returns the table that the first block heads, and how many blocks it takes.
func tableAt(blocks []ingest.Block) (*ingest.Table, int) {
	const fewestDays, labelColumns = 3, 2
	header := wordsOf(blocks[0])
	first := slices.IndexFunc(header, func(word string) bool { return len(header) >= fewestDays && isDayLabel(readLabel(word)) })
	if first < 0 || first > labelColumns || len(header)-first < fewestDays || slices.ContainsFunc(header[first:], func(word string) bool { return !isDayLabel(readLabel(word)) }) {
		return nil, 0
	}
	days, filled := len(header)-first, 0
	t := &ingest.Table{Cols: labelColumns + days}
	for _, b := range blocks {
		words, start := wordsOf(b), 0
		switch extra := len(words) - days; {
		case t.Rows == 0:
			start = labelColumns - first
		case extra > 0 && extra <= labelColumns && readLabel(words[extra-1]).laneKind() == slotLane:
			start, filled = labelColumns-extra, filled+1
		case len(words) != 1 || readLabel(words[0]).laneKind() != slotLane:
			words = nil
		}
		if words == nil {
			break
		}
		for i, word := range words {
			t.Cells = append(t.Cells, ingest.Cell{Row: t.Rows, Col: start + i, RowSpan: 1, ColSpan: 1, Pos: b.Paragraph.Pos, Lines: []ingest.Line{{Runs: []ingest.Run{{Text: word}}}}})
		}
		t.Rows++
	}
	// A row that does not fit would be lost among the others.
	if filled < 2 || t.Rows < len(blocks) && len(wordsOf(blocks[t.Rows])) > 1 && readLabel(wordsOf(blocks[t.Rows])[0]).slotted() {
		return nil, 0
	}
	return t, t.Rows
}

func wordsOf(b ingest.Block) []string {
	if b.Paragraph == nil || len(b.Paragraph.Lines) != 1 {
		return nil
	}
	text := b.Paragraph.Text()
	if strings.Contains(text, "\t") {
		return strings.Split(text, "\t")
	}
	return strings.Fields(text)
}

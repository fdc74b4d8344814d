package text

import (
	"slices"
	"strings"
	"unicode/utf8"

	"kebiao/ingest/internal/document"
)

const (
	bars      = "|│┃║｜"
	junctions = "┌┬┐├┼┤└┴┘┏┳┓┣╋┫┗┻┛╔╦╗╠╬╣╚╩╝╭╮╰╯╞╪╡╒╤╕╘╧╛╟╫╢┠┨┯┷┝┿┥┡╇┩"
	strokes   = "-=─━═—:"
)

// A drawnLine is a line of a box-drawn table, cut at its upright strokes.
type drawnLine struct {
	// edges holds the display column of each upright stroke, and parts what lies
	// between them.
	edges []int
	parts []string
	// ruled is set if the line has a level stroke that meets an upright one.
	ruled bool
}

func cutDrawn(line string) drawnLine {
	var d drawnLine
	column, start := 0, 0
	for i, r := range line {
		after := line[i+utf8.RuneLen(r):]
		joint := strings.ContainsRune(junctions, r) || r == '+' &&
			(strings.HasPrefix(after, "--") || strings.HasPrefix(after, "==") || strings.HasSuffix(line[:i], "--") || strings.HasSuffix(line[:i], "=="))
		if joint || strings.ContainsRune(bars, r) {
			if len(d.edges) > 0 {
				d.parts = append(d.parts, line[start:i])
			} else if !isBlank(line[:i]) {
				return drawnLine{}
			}
			d.edges, d.ruled, start = append(d.edges, column), d.ruled || joint, len(line)-len(after)
		}
		column += runeWidth(r)
	}
	if len(d.edges) > 0 && !isBlank(line[start:]) {
		d.edges, d.parts = append(d.edges, column), append(d.parts, line[start:])
	}
	return d
}

// IsRule reports whether a line is a level rule of a box-drawn table.
func IsRule(line string) bool {
	line = strings.TrimSpace(line)
	first, _ := utf8.DecodeRuneInString(line)
	if first != '+' && !strings.ContainsRune(junctions, first) || len(line) > maxLine {
		return false
	}
	return slices.ContainsFunc(cutDrawn(strings.ToValidUTF8(line, "")).parts, isStroke)
}

func isStroke(part string) bool { return part != "" && strings.Trim(part, strokes) == "" }

// drawnTable reads a table drawn with +--+ or ┌─┬─┐.
func drawnTable(lines []string, number int) (*document.Table, int) {
	var drawn []drawnLine
	var ruler []int
	for _, line := range lines {
		if len(line) > maxLine {
			break
		}
		d := cutDrawn(strings.ToValidUTF8(line, "\uFFFD"))
		if len(d.parts) == 0 {
			break
		}
		if drawn = append(drawn, d); len(d.edges) > len(ruler) {
			ruler = d.edges
		}
	}
	if len(drawn) < 2 || len(ruler) < 3 {
		return nil, len(drawn)
	}
	return fillDrawn(drawn, ruler, number), len(drawn)
}

// fillDrawn returns nil if a line's strokes do not fall on the ruler's.
func fillDrawn(drawn []drawnLine, ruler []int, number int) *document.Table {
	t := &document.Table{Cols: len(ruler) - 1}
	var contents [][]string
	// open holds, for each column, the cell that no rule has closed yet, or -1.
	open := slices.Repeat([]int{-1}, t.Cols)
	lineIsRow := rulesBetween(drawn) < 2 && !hasOneTallRow(drawn)
	rowEnded := true
	for i, d := range drawn {
		cols := snap(d.edges, ruler)
		if cols == nil {
			return nil
		}
		if !d.ruled && (rowEnded || lineIsRow) {
			t.Rows++
		}
		rowEnded = d.ruled
		for j, part := range d.parts {
			col, span := cols[j], cols[j+1]-cols[j]
			if d.ruled && isStroke(part) {
				for c := col; c < col+span; c++ {
					open[c] = -1
				}
				continue
			}
			at := open[col]
			if at < 0 || lineIsRow {
				if d.ruled && isBlank(part) {
					continue
				}
				if d.ruled || !lineIsRow && slices.Max(open[col:col+span]) >= 0 {
					return nil
				}
				at = len(t.Cells)
				t.Cells = append(t.Cells, document.Cell{Row: t.Rows - 1, Col: col, ColSpan: span, Pos: document.Pos{Line: number + i}})
				contents = append(contents, nil)
				for c := col; c < col+span; c++ {
					open[c] = at
				}
			}
			if t.Cells[at].Col != col || t.Cells[at].ColSpan != span {
				return nil
			}
			t.Cells[at].RowSpan = t.Rows - t.Cells[at].Row
			if !d.ruled || !isBlank(part) {
				contents[at] = append(contents[at], strings.TrimSpace(part))
			}
		}
	}
	for i := range t.Cells {
		t.Cells[i].Lines = document.PlainLines(strings.Join(contents[i], "\n"))
	}
	if t.Rows == 0 {
		return nil
	}
	slices.SortStableFunc(t.Cells, func(a, b document.Cell) int { return (a.Row-b.Row)*t.Cols + a.Col - b.Col })
	return t
}

// rulesBetween counts the rules that have text above and below. With only one,
// under the header, each line is a row.
func rulesBetween(drawn []drawnLine) int {
	rules := 0
	for _, d := range drawn[1 : len(drawn)-1] {
		if d.ruled {
			rules++
		}
	}
	return rules
}

// hasOneTallRow reports whether the body is one row of several lines: only its
// first line has a label.
func hasOneTallRow(drawn []drawnLine) bool {
	at := slices.IndexFunc(drawn[1:], func(d drawnLine) bool { return d.ruled }) + 1
	if at == 0 || at+2 >= len(drawn) {
		return false
	}
	return !slices.ContainsFunc(drawn[at+2:], func(d drawnLine) bool { return !d.ruled && !isBlank(d.parts[0]) })
}

// snap returns the index on the ruler of each edge. A line with all its edges
// needs no measuring, which matters because few programs pad Chinese correctly.
func snap(edges, ruler []int) []int {
	const tolerance = 2
	cols := make([]int, len(edges))
	next := 0
	for i, edge := range edges {
		switch {
		case len(edges) == len(ruler), i == 0:
		case len(edges) == 2:
			next = len(ruler) - 1
		default:
			for next < len(ruler) && ruler[next] < edge-tolerance {
				next++
			}
			if next == len(ruler) || ruler[next] > edge+tolerance {
				return nil
			}
		}
		cols[i] = next
		next++
	}
	return cols
}

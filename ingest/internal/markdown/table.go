package markdown

import (
	"strings"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/text"
)

// bare returns a line without the quote marks and space around it. A row typed
// wholly with full-width pipes gets plain ones.
func bare(line string) string {
	line = strings.TrimSpace(strings.TrimLeft(line, "> \t"))
	if strings.HasPrefix(line, "｜") && !strings.Contains(line, "|") {
		return strings.ReplaceAll(line, "｜", "|")
	}
	return line
}

func isDelimiterRow(line string) bool {
	return strings.Contains(line, "|") && strings.ContainsAny(line, "-—") && strings.Trim(line, "|+-—:： \t") == ""
}

// startsTable reports whether lines open with a header and a delimiter row, or
// with two rows that are fenced by pipes.
func startsTable(lines []string) bool {
	if len(lines) < 2 {
		return false
	}
	first, second := bare(lines[0]), bare(lines[1])
	if !strings.Contains(first, "|") || text.IsRule(second) {
		return false
	}
	// Text copied from a chat often has a blank line after every row.
	if second == "" && len(lines) > 2 && first[0] == '|' {
		second = bare(lines[2])
	}
	fenced := func(line string) bool { return strings.HasPrefix(line, "|") && strings.Count(line, "|") > 2 }
	return isDelimiterRow(second) || fenced(first) && fenced(second)
}

func (r *reader) pipeTable(lines []string, number int) int {
	t := &document.Table{}
	used, delimited := 0, false
	for at, line := range lines {
		line = bare(line)
		if line == "" && at == used {
			continue
		}
		if !strings.Contains(line, "|") || at > 0 && strings.HasPrefix(line, "# ") {
			break
		}
		// After a blank line, the table goes on only with a row that is no header.
		if at > used && (line[0] != '|' || t.Rows > 1 && startsDelimited(lines[at:]) || at > 2 && len(splitRow(line)) != t.Cols) {
			break
		}
		used = at + 1
		// A later row of dashes is a row of free periods, unless its dashes are long.
		if isDelimiterRow(line) && (!delimited && t.Rows == 1 || strings.Contains(line, "---")) {
			delimited = true
			continue
		}
		cells, pos := splitRow(line), document.Pos{Line: number + at}
		for col, source := range cells {
			if content := r.cell(source, pos); len(content) > 0 {
				t.Cells = append(t.Cells, document.Cell{Row: t.Rows, Col: col, RowSpan: 1, ColSpan: 1, Lines: content, Pos: pos})
			}
		}
		t.Rows, t.Cols = t.Rows+1, max(t.Cols, len(cells))
	}
	if len(t.Cells) > 0 {
		r.blocks = append(r.blocks, document.Block{Table: t})
	}
	return max(used, 1)
}

func startsDelimited(lines []string) bool {
	for _, line := range lines[1:min(len(lines), 3)] {
		if line = bare(line); line != "" {
			return isDelimiterRow(line) && (strings.Contains(line, "--") || strings.Contains(line, ":"))
		}
	}
	return false
}

// splitRow cuts a row at the pipes that are not escaped.
func splitRow(line string) []string {
	var cells []string
	line = strings.TrimPrefix(line, "|")
	start := 0
	for i := 0; i <= len(line); i++ {
		if i < len(line)-1 && line[i] == '\\' {
			i++
		} else if i < len(line) && line[i] == '|' || i == len(line) && start < i {
			cells, start = append(cells, strings.ReplaceAll(line[start:i], `\|`, "|")), i+1
		}
	}
	return cells
}

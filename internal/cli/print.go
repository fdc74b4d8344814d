package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/mattn/go-runewidth"
)

// This file prints data, as columns or as JSON.

// printColumns aligns all but the last cell of each line, so that a line of one cell is a heading.
func (c *console) printColumns(lines [][]string) {
	var widths []int
	for _, cells := range lines {
		for i := range cells {
			cells[i] = harmless(cells[i])
			if i == len(widths) {
				widths = append(widths, 0)
			}
			if i < len(cells)-1 {
				widths[i] = max(widths[i], runewidth.StringWidth(cells[i]))
			}
		}
	}
	for _, cells := range lines {
		var line strings.Builder
		for i, cell := range cells {
			if i == 0 || widths[i] > 0 || cell != "" {
				line.WriteString(runewidth.FillRight(cell, widths[i]) + "  ")
			}
		}
		fmt.Fprintln(c.stdout, strings.TrimRight(line.String(), " "))
	}
}

func (c *console) printIndented(lines [][]string) {
	for _, cells := range lines {
		cells[0] = "  " + cells[0]
	}
	c.printColumns(lines)
}

func twoColumns(rows [][2]string) string {
	width := 0
	for _, row := range rows {
		width = max(width, runewidth.StringWidth(row[0]))
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = runewidth.FillRight(row[0], width+2) + row[1]
	}
	return strings.Join(lines, "\n")
}

func encodeIndented(value any, prefix string) ([]byte, error) {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, "  ")
	err := encoder.Encode(value)
	return bytes.TrimSpace(b.Bytes()), err
}

func (c *console) printJSON(value any) error {
	data, err := encodeIndented(value, "")
	if err == nil {
		_, err = c.stdout.Write(append(data, '\n'))
	}
	return err
}

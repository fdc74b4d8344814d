package workbook

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"

	"kebiao/internal/markup"
)

// The font is the reader's, so all measures are estimates, and err on the roomy side.
const (
	// digitPoints is the unit of a column's width.
	digitPoints = 5.25
	sidePadding = 7
	endPadding  = 6
	leading     = 1.5
)

// ems returns the width of a character in units of the font's size.
func ems(r rune) float64 {
	switch {
	case r > unicode.MaxLatin1 || strings.ContainsRune("MWmw@%", r):
		return 1.02
	case unicode.IsUpper(r) || strings.ContainsRune("&+<=>~#", r):
		return 0.76
	case strings.ContainsRune(" .,:;()[]ijl|!'-/", r):
		return 0.42
	}
	return 0.62
}

func pointsOf(text string, f Font) float64 {
	width := 0.0
	for _, r := range text {
		width += ems(r) * f.size()
	}
	if f.Bold {
		width *= 1.04
	}
	return width
}

// Fit returns the width of a column, from least to most, that holds the longest line of the texts.
func Fit(least, most float64, f Font, texts ...string) float64 {
	for _, text := range texts {
		for line := range strings.Lines(text) {
			least = max(least, math.Ceil((pointsOf(strings.TrimSpace(line), f)+sidePadding)/digitPoints))
		}
	}
	return min(least, most)
}

func (s *Sheet) widthOf(a Area) float64 {
	const usualWidth = 9
	width := 0.0
	for col := a.Col; col <= a.lastCol(); col++ {
		if col >= 1 && col <= len(s.widths) {
			width += s.widths[col-1] * digitPoints
		} else {
			width += usualWidth * digitPoints
		}
	}
	return width
}

func heightOf(lines []Line, width float64) float64 {
	height := float64(endPadding)
	for _, l := range lines {
		for paragraph := range strings.SplitSeq(markup.Plain(l.Text), "\n") {
			height += float64(wrappedLines(paragraph, l.Font, width-sidePadding)) * l.size() * leading
		}
	}
	return height
}

// wrappedLines counts the lines of a paragraph. A Latin word moves to the next line whole.
func wrappedLines(paragraph string, f Font, width float64) int {
	lines, used, word := 1, 0.0, 0.0
	for _, r := range paragraph {
		advance := pointsOf(string(r), f)
		if r == ' ' || r > unicode.MaxLatin1 {
			word = 0
		}
		if used+advance > width && used > 0 {
			if word == used {
				word = 0
			}
			lines, used = lines+1, word
		}
		if used += advance; r != ' ' && r <= unicode.MaxLatin1 {
			word += advance
		}
	}
	return lines
}

// A need is the height that some rows must have together.
type need struct {
	first, last int
	height      float64
}

// rowHeights meets the needs, those of fewest rows first. A row with no cells has height zero.
func (s *Sheet) rowHeights() []float64 {
	slices.SortStableFunc(s.needs, func(a, b need) int { return cmp.Compare(a.last-a.first, b.last-b.first) })
	var heights []float64
	for _, n := range s.needs {
		if n.first < 1 || n.last > excelize.TotalRows {
			continue // Reported when the cell was written.
		}
		heights = append(heights, make([]float64, max(n.last-len(heights), 0))...)
		rows, missing := heights[n.first-1:n.last], n.height
		for i := range rows {
			rows[i] = max(rows[i], s.MinHeight)
			missing -= rows[i]
		}
		for i := range rows {
			rows[i] = min(math.Ceil(rows[i]+max(missing, 0)/float64(len(rows))), excelize.MaxRowHeight)
		}
	}
	return heights
}

func sum(heights []float64) (total float64) {
	for _, h := range heights {
		total += h
	}
	return total
}

// stretch shares spare height among the lowest rows, which evens them out.
func stretch(heights []float64, spare float64) {
	const tallest = 70
	for ; spare >= 1 && slices.Min(heights) < tallest; spare-- {
		heights[slices.Index(heights, slices.Min(heights))]++
	}
}

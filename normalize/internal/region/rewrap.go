package region

import (
	"slices"
	"strings"

	"kebiao/ingest"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// Text that was copied out of a PDF, or converted from one, has a typed break
// wherever the page wrapped. Breaks that no author would type give that away,
// and show how wide a full line is.

// A wrapping is the width from which a line counts as full, or 0 in text that is not wrapped.
type wrapping int

// wrappingOf examines the typed breaks in some runs of lines.
func wrappingOf(texts [][]ingest.Line) wrapping {
	var widths []int
	breaks := 0
	for _, lines := range texts {
		for i := 1; i < len(lines); i++ {
			if lines[i].Break != ingest.Typed {
				continue
			}
			if breaks++; tornAt(lines[i-1].Text(), lines[i].Text()) {
				widths = append(widths, width(lines[i-1].Text()))
			}
		}
	}
	if len(widths) < 2 || 25*len(widths) < breaks {
		return 0
	}
	slices.Sort(widths)
	return wrapping(max(widths[len(widths)/4]*4/5, 1))
}

// tornAt reports whether a break falls where no field can end: before closing
// punctuation, after an opening bracket, or inside a label.
func tornAt(line, next string) bool {
	before, after := notation.Fold(strings.TrimSpace(line)), notation.Fold(strings.TrimSpace(next))
	if len(before) < 5 || len(after) == 0 {
		return false
	}
	if strings.ContainsRune(":)]}、,;", after[0]) || after[0] == '/' && slices.Contains(before, '/') || strings.ContainsRune("([{", before[len(before)-1]) {
		return true
	}
	colon := slices.Index(after[:min(len(after), 8)], ':')
	for n := 1; colon > 0 && n <= min(len(before), 7); n++ {
		if lexicon.KnownField(string(before[len(before)-n:])+string(after[:colon])) != lexicon.NoRole {
			// The whole label must stand as a word: 实验⏎教师: is a name, then a label.
			return lexicon.KnownField(string(after[:colon])) == lexicon.NoRole || n < len(before) && strings.ContainsRune("/ ,;", before[len(before)-n-1])
		}
	}
	return false
}

// width counts a Chinese character as two columns.
func width(text string) (columns int) {
	for _, r := range strings.TrimSpace(text) {
		if columns++; r > 0x2000 {
			columns++
		}
	}
	return columns
}

// wraps reports whether the typed break between two lines is only wrapping.
func (w wrapping) wraps(line, next ingest.Line) bool {
	if w == 0 || next.Break != ingest.Typed {
		return false
	}
	return tornAt(line.Text(), next.Text()) || width(line.Text()) >= int(w) && !beginsEntry(next.Text())
}

// beginsEntry reports whether a line begins with a weekday or with periods that stand apart.
func beginsEntry(line string) bool {
	text := append(notation.Fold(strings.TrimSpace(line)), ' ')
	_, day := notation.ScanWeekday(text)
	periods, n := notation.ScanBarePeriods(text)
	return day > 0 && notation.IsHan(text[0]) || n > 0 && (text[n] == ' ' || text[n] == ':') && (len(periods.List) > 1 || slices.Contains(text[:n], '节'))
}

// rewrap returns the lines with the breaks that are only wrapping marked as such.
func (w wrapping) rewrap(lines []ingest.Line) []ingest.Line {
	if w == 0 {
		return lines
	}
	marked := slices.Clone(lines)
	for i := 1; i < len(lines); i++ {
		if w.wraps(lines[i-1], lines[i]) {
			marked[i].Break = ingest.Wrapped
		}
	}
	return marked
}

// rejoinParagraphs makes one paragraph of those that are the wrapped lines of one.
func rejoinParagraphs(blocks []ingest.Block) []ingest.Block {
	var lines []ingest.Line
	for _, b := range blocks {
		if b.Paragraph != nil {
			lines = append(lines, b.Paragraph.Lines...)
		}
	}
	w := wrappingOf([][]ingest.Line{lines})
	if w == 0 {
		return blocks
	}
	var joined []ingest.Block
	var last *ingest.Paragraph
	for _, b := range blocks {
		if b.Paragraph == nil || len(b.Paragraph.Lines) == 0 {
			joined, last = append(joined, b), nil
			continue
		}
		p := *b.Paragraph
		p.Lines = w.rewrap(p.Lines)
		if last != nil && !last.Aside && !p.Aside && w.wraps(last.Lines[len(last.Lines)-1], p.Lines[0]) {
			p.Lines[0].Break = ingest.Wrapped
			last.Lines = append(last.Lines, p.Lines...)
			continue
		}
		joined, last = append(joined, ingest.Block{Paragraph: &p}), &p
	}
	return joined
}

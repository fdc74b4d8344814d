package layoutgen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Text is set in a font that viewers supply, at size 10, with half-width ASCII.
const (
	em, pitch, padding, margin = 10.0, 13.0, 3.0, 30.0
	pageHeight                 = 842.0
)

// A typesetter draws pages from the top down.
type typesetter struct {
	*generator
	pages []*strings.Builder
	// lowest is the greatest y on any page.
	y, lowest, width float64
}

func textWidth(text string) (width float64) {
	for _, r := range plain(text) {
		if width += em; r < 0x80 {
			width -= em / 2
		}
	}
	return width
}

// wrap breaks text into lines of a width: anywhere, or only where a word processor would.
func (s *typesetter) wrap(text string, width float64) (lines []string) {
	anywhere := s.chance("wrap-anywhere", 40)
	inWord := func(r rune) bool { return r < 0x80 && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
	for line := range strings.SplitSeq(text, "\n") {
		mark := strings.Repeat(boldMark, strings.Count(line, boldMark))
		rest := []rune(plain(line))
		for textWidth(string(rest)) > width {
			n := 1
			for textWidth(string(rest[:n+1])) <= width {
				n++
			}
			for at := n; at > 0; at-- {
				latinWord := unicode.IsLetter(rest[at-1]) && inWord(rest[at-1]) && unicode.IsLetter(rest[at]) && inWord(rest[at])
				if !latinWord && (anywhere || !inWord(rest[at-1]) || !inWord(rest[at])) {
					n = at
					break
				}
			}
			lines, rest = append(lines, mark+strings.TrimRight(string(rest[:n]), " ")), []rune(strings.TrimLeft(string(rest[n:]), " "))
		}
		lines = append(lines, mark+string(rest))
	}
	return lines
}

func (s *typesetter) show(x, top float64, line string) {
	font, page := "F", s.pages[len(s.pages)-1]
	if strings.HasPrefix(line, boldMark) {
		font = "B"
	}
	fmt.Fprintf(page, "BT /%s %g Tf %g %g Td <", font, em, x, pageHeight-top-em)
	for _, r := range plain(line) {
		fmt.Fprintf(page, "%04X", r)
	}
	page.WriteString("> Tj ET\n")
}

// makeRoom begins a page unless some height fits on this one.
func (s *typesetter) makeRoom(height float64) {
	if len(s.pages) == 0 || s.y+height > pageHeight-margin && s.y > margin {
		s.pages, s.y = append(s.pages, &strings.Builder{}), margin
	}
}

func (s *typesetter) table(t *table) {
	characters, _ := strconv.Atoi(s.choose("column-width", "7", "8", "10", "12", "16", "24"))
	xs := []float64{margin}
	for col := range t.cols {
		widest := em
		for _, c := range t.cells {
			for line := range strings.SplitSeq(c.text, "\n") {
				if c.col <= col && col < c.col+c.colSpan {
					widest = max(widest, min(textWidth(line)/float64(c.colSpan)+em, float64(characters)*em))
				}
			}
		}
		xs = append(xs, xs[col]+widest+2*padding)
	}
	s.width = max(s.width, xs[t.cols]+margin)
	lines := func(c cell) []string { return s.wrap(c.text, xs[c.col+c.colSpan]-xs[c.col]-2*padding) }
	heights, joined := make([]float64, t.rows), make([]bool, t.rows+1)
	for _, c := range t.cells {
		for row := c.row; row < c.row+c.rowSpan; row++ {
			heights[row] = max(heights[row], pitch+2*padding, (pitch*float64(len(lines(c)))+2*padding)/float64(c.rowSpan))
			joined[row] = joined[row] || row > c.row || row == 1
		}
	}
	sum := func(from, to int) (total float64) {
		for _, h := range heights[from:to] {
			total += h
		}
		return total
	}
	for row, cells := range t.matrix() {
		if !joined[row] {
			s.makeRoom(sum(row, row+1+slices.Index(joined[row+1:], false)))
		}
		for col, c := range cells {
			if c.row == row && c.col == col {
				s.cell(lines(c), xs[col], xs[col+c.colSpan]-xs[col], sum(row, row+c.rowSpan))
			}
		}
		s.y += heights[row]
		s.lowest = max(s.lowest, s.y)
	}
	s.y += em
}

func (s *typesetter) cell(lines []string, left, width, height float64) {
	fmt.Fprintf(s.pages[len(s.pages)-1], "%g %g %g %g re S\n", left, pageHeight-s.y-height, width, height)
	top := s.y + padding
	if s.chance("middle", 60) {
		top = s.y + (height-pitch*float64(len(lines)))/2
	}
	for i, line := range lines {
		x := left + padding
		if s.chance("centred", 55) {
			x = left + (width-textWidth(line))/2
		}
		s.show(x, top+pitch*float64(i), line)
	}
}

func (g *generator) pdf(blocks []block) []byte {
	s := &typesetter{generator: g, width: 595}
	for _, b := range blocks {
		if b.table != nil {
			s.table(b.table)
			continue
		}
		for _, line := range s.wrap(b.text, 595-2*margin) {
			s.makeRoom(pitch)
			s.show(margin, s.y, line)
			s.y += pitch + 4
		}
	}
	font := func(name string) string {
		return "<</Type/Font/Subtype/Type0/BaseFont/" + name + "/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/" + name +
			"/W[1 95 500]/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 4>>/FontDescriptor<</Type/FontDescriptor/FontName/" + name + "/Flags 6>>>>]>>"
	}
	objects, kids := []string{"<</Type/Catalog/Pages 2 0 R>>", "", font("STSong-Light"), font("STSong-Light,Bold")}, ""
	for _, page := range s.pages {
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		objects = append(objects, fmt.Sprintf("<</Type/Page/Parent 2 0 R/Contents %d 0 R>>", len(objects)+2), fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", page.Len(), page))
	}
	// A run of merged rows that is taller than a page lengthens the paper.
	objects[1] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d/MediaBox[0 %g %g %g]/Resources<</Font<</F 3 0 R/B 4 0 R>>>>>>", kids, len(s.pages), min(0, pageHeight-s.lowest-margin), s.width, pageHeight)
	out, xref := []byte("%PDF-1.4\n"), fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, o := range objects {
		xref += fmt.Sprintf("%010d 00000 n \n", len(out))
		out = fmt.Appendf(out, "%d 0 obj\n%s\nendobj\n", i+1, o)
	}
	return fmt.Appendf(out, "%strailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", xref, len(objects)+1, len(out))
}

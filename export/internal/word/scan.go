package word

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"kebiao/export/internal/typeset"
)

// A span is a stretch of bytes.
type span struct{ start, end int }

// A paragraph is a w:p element, as a span of its part.
type paragraph struct {
	span
	texts   []text
	holders []holder
	// font is the markup that names the font of the paragraph's text, if it has any.
	font string
	// furnished marks a paragraph that holds a picture or a break, and endsSection one that holds a page's set-up.
	furnished, endsSection bool
	room                   Room
}

// A text is a w:t element.
type text struct {
	span
	content string
}

// A holder is a placeholder, as a span of the paragraph's joined texts.
type holder struct {
	span
	name  string
	block bool
}

// A Room is the space, in points, that a placeholder's paragraph has.
type Room struct {
	// Width is that of the page's text, or of the cell that holds the paragraph.
	Width float64
	// Height is what the paragraphs of the body leave of one page, at a guess.
	Height float64
}

// A Chinese keyboard types full-width braces and stops unless it is switched over.
var placeholder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[{｛]{2}[\s\p{Zs}]*[.。．]?([^{}｛｝]*)[}｝]{2}`)
})

func (p *paragraph) holdsBlocks() bool {
	return slices.ContainsFunc(p.holders, func(h holder) bool { return h.block })
}

func (p *paragraph) joined() string {
	var b strings.Builder
	for _, t := range p.texts {
		b.WriteString(t.content)
	}
	return b.String()
}

// A scanner reads one part. Word cuts typed text into runs at every edit and
// spelling mark, so placeholders are looked for in a paragraph's joined text.
type scanner struct {
	data []byte
	survey
	// open holds several paragraphs where a text box stands in one.
	open, found []paragraph
	// cells holds the width of each cell that is open.
	cells []float64
	// placed counts the found paragraphs whose section has ended.
	placed int
	page   page
	// lineHeight is that of the tallest text or picture in the open paragraph.
	lineHeight float64
}

// A page is the set-up of a section, and the height that its paragraphs take.
type page struct{ width, height, marginsAcross, marginsDown, taken float64 }

// Word's own defaults on A4.
func defaultPage() page { return page{width: 595, height: 842, marginsAcross: 180, marginsDown: 144} }

const (
	twipsPerPoint, emusPerPoint = 20, 12700
	// usualSize is Word's for Chinese, whose fonts are set with much room between the lines.
	usualSize, leading = 10.5, 1.75
)

// A survey is what must be known before a part is scanned.
type survey struct {
	// styleSizes gives the font size of the styles that have one.
	styleSizes map[string]float64
	isBlock    func(name string) bool
}

// styleSizes reads the styles part. Sizes only serve a guess, so a fault in it costs nothing.
func styleSizes(data []byte) map[string]float64 {
	var styles struct {
		List []struct {
			ID   string `xml:"styleId,attr"`
			Size struct {
				HalfPoints uint8 `xml:"val,attr"`
			} `xml:"rPr>sz"`
		} `xml:"style"`
	}
	_ = xml.Unmarshal(data, &styles)
	sizes := map[string]float64{}
	for _, style := range styles.List {
		sizes[style.ID] = float64(style.Size.HalfPoints) / 2
	}
	return sizes
}

func scan(data []byte, known survey) ([]paragraph, error) {
	s := scanner{data: data, survey: known, page: defaultPage()}
	decoder := xml.NewDecoder(bytes.NewReader(data))
	// inline is set just inside a picture that stands in its line.
	for inline := false; ; {
		start := int(decoder.InputOffset())
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			s.endSection()
			return s.found, nil
		} else if err != nil {
			return nil, err
		}
		switch element := token.(type) {
		case xml.StartElement:
			if element.Name.Local == "extent" && inline {
				s.lineHeight = max(s.lineHeight, number(element, "cy")/emusPerPoint)
			}
			if inline = element.Name.Local == "inline"; !bytes.HasPrefix(data[start:], []byte("<w:")) {
				continue
			}
			if element.Name.Local != "t" || len(s.open) == 0 {
				s.start(element, span{start, int(decoder.InputOffset())})
				continue
			}
			var content string
			if err := decoder.DecodeElement(&content, &element); err != nil {
				return nil, err
			}
			s.current().texts = append(s.current().texts, text{span{start, int(decoder.InputOffset())}, content})
		case xml.EndElement:
			if strings.Contains(element.Name.Space, "wordprocessingml") {
				s.end(element.Name.Local, int(decoder.InputOffset()))
			}
		}
	}
}

// current returns the innermost open paragraph, or one that is thrown away.
func (s *scanner) current() *paragraph {
	if len(s.open) == 0 {
		return &paragraph{}
	}
	return &s.open[len(s.open)-1]
}

func attribute(element xml.StartElement, name string) string {
	if i := slices.IndexFunc(element.Attr, func(a xml.Attr) bool { return a.Name.Local == name }); i >= 0 {
		return element.Attr[i].Value
	}
	return ""
}

// number returns a whole attribute's size, or 0.
func number(element xml.StartElement, name string) float64 {
	n, _ := strconv.ParseInt(attribute(element, name), 10, 32)
	return float64(max(n, -n))
}

func (s *scanner) start(element xml.StartElement, tag span) {
	points := func(name string) float64 { return number(element, name) / twipsPerPoint }
	switch p := s.current(); element.Name.Local {
	case "p":
		s.open = append(s.open, paragraph{span: tag})
	case "rFonts":
		if markup := string(s.data[tag.start:tag.end]); len(p.texts) == 0 && strings.HasSuffix(markup, "/>") {
			p.font = markup
		}
	case "sz":
		s.lineHeight = max(s.lineHeight, leading*number(element, "val")/2)
	case "pStyle":
		s.lineHeight = max(s.lineHeight, leading*s.styleSizes[attribute(element, "val")])
	case "drawing", "pict", "object", "br", "pageBreakBefore":
		p.furnished = true
	case "sectPr":
		p.endsSection = true
	case "tc":
		s.cells = append(s.cells, 0)
	case "tcW":
		const cellMargins = 11
		if len(s.cells) > 0 && attribute(element, "type") == "dxa" {
			s.cells[len(s.cells)-1] = max(points("w")-cellMargins, 0)
		}
	case "pgSz":
		s.page.width, s.page.height = points("w"), points("h")
	case "pgMar":
		s.page.marginsAcross, s.page.marginsDown = points("left")+points("right"), points("top")+points("bottom")
	}
}

func (s *scanner) end(name string, offset int) {
	switch {
	case name == "tc" && len(s.cells) > 0:
		s.cells = s.cells[:len(s.cells)-1]
	case name == "p" && len(s.open) > 0:
		p := *s.current()
		p.end, s.open = offset, s.open[:len(s.open)-1]
		joined := p.joined()
		for _, match := range placeholder().FindAllStringSubmatchIndex(joined, -1) {
			name := strings.TrimSpace(joined[match[2]:match[3]])
			p.holders = append(p.holders, holder{span{match[0], match[1]}, name, s.isBlock(name)})
		}
		if len(s.cells) > 0 {
			p.room.Width = s.cells[len(s.cells)-1]
		}
		if len(p.holders) > 0 {
			s.found = append(s.found, p)
		}
		if len(s.open) == 0 {
			if len(s.cells) == 0 && !p.holdsBlocks() {
				s.page.taken += max(s.lineHeight, leading*usualSize)
			}
			s.lineHeight = 0
		}
		if p.endsSection {
			s.endSection()
		}
	}
}

func (s *scanner) endSection() {
	const least = 10 * typeset.Smallest
	for i := s.placed; i < len(s.found); i++ {
		room := &s.found[i].room
		if room.Width == 0 {
			room.Width = s.page.width - s.page.marginsAcross
		}
		whole := s.page.height - s.page.marginsDown
		// After much other text, the grid will stand on a later page.
		room.Width, room.Height = max(room.Width, least), max(whole-s.page.taken, whole/2, least)
	}
	s.placed, s.page = len(s.found), defaultPage()
}

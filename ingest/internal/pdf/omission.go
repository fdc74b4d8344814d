package pdf

import (
	"strings"
	"unicode/utf8"

	chinese "kebiao/ingest/internal/charset"
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/layout"
)

// omissions lists what the page shows that is not readable text. If that is most
// of the page, the little that is readable would mislead, and lost is set.
func (p *painter) omissions() (list []document.Omission, lost bool) {
	omit := func(kind document.OmissionKind, box layout.Box) {
		list = append(list, document.Omission{Kind: kind, Pos: p.page.Pos(box)})
	}
	readable, unknown, unknownBox := 0, 0, bounds()
	for i := range p.page.Glyphs {
		switch g := &p.page.Glyphs[i]; {
		case strings.Contains(g.Text, undecoded):
			unknown, unknownBox = unknown+1, unknownBox.Union(g.Box)
		case g.Text != " ":
			readable++
		}
	}
	garbled := p.isGarbled()
	if garbled {
		omit(document.OmittedText, p.whole())
	} else if unknown > 0 {
		omit(document.OmittedText, unknownBox)
	}
	// A few letter-like shapes are a logo or icons.
	const manyOutlines = 60
	outlined := p.outlines >= manyOutlines && 4*p.outlines > readable || p.outlines > 0 && readable == 0
	if outlined {
		omit(document.OmittedPicture, p.whole())
	} else if box, ok := p.largePicture(); ok {
		omit(document.OmittedPicture, box)
	}
	return list, garbled || 2*unknown > readable || outlined && p.outlines > readable
}

// faults lists what the page holds and does not draw, which a rendering may lack too.
func (p *painter) faults() (list []document.Omission) {
	if len(p.undrawn) > 0 {
		list = append(list, document.Omission{Kind: document.OmittedText, Pos: p.page.Pos(p.undrawn[0])})
	}
	if p.swallowed {
		list = append(list, document.Omission{Kind: document.OmittedPart, Pos: document.Pos{Page: p.page.Number}})
	}
	return list
}

func (p *painter) whole() layout.Box { return layout.Box{Right: p.page.Width, Bottom: p.page.Height} }

// isGarbled reports whether the page's fonts name the wrong characters: the
// text is then a jumble of symbols or of rare characters.
func (p *painter) isGarbled() bool {
	const enoughGlyphs = 40
	var all, odd, everyday int
	var others []rune
	for i := range p.page.Glyphs {
		switch r, _ := utf8.DecodeRuneInString(p.page.Glyphs[i].Text); {
		case r == ' ' || r == utf8.RuneError:
			continue
		case r < utf8.RuneSelf:
			if strings.ContainsRune("!\"#$%&'<>?@\\^`{}", r) {
				odd++
			}
		case chinese.IsFrequent(r):
			everyday++
		default:
			others = append(others, r)
		}
		all++
	}
	// Nearly every page is cleared here, before the set of common characters is built.
	if all < enoughGlyphs || 20*everyday > all {
		return false
	}
	for _, r := range others {
		if !chinese.IsCommon(r) {
			odd++
		}
	}
	return 4*odd > all
}

// picturedArea returns the box of the pictures that are more than icons, and
// the area that they cover. A scan may come in strips.
func (p *painter) picturedArea() (box layout.Box, area float64) {
	box = bounds()
	for _, picture := range p.pictures {
		if picture.Area() > p.whole().Area()/100 {
			box, area = box.Union(picture), area+picture.Area()
		}
	}
	return box, area
}

// largePicture returns the box of the pictures, if they could hold a table and
// are not just the background of text.
func (p *painter) largePicture() (layout.Box, bool) {
	page := p.whole()
	box, area := p.picturedArea()
	if area < page.Area()/10 {
		return box, len(p.page.Glyphs) == 0 && area > 0
	}
	body := box.Intersect(page.Inset(min(page.Width(), page.Height()) / 10))
	covering := 0
	for i := range p.page.Glyphs {
		if g := &p.page.Glyphs[i]; body.Contains(g.CenterX(), g.CenterY()) {
			covering++
		}
	}
	return box, covering < 30
}

// unread returns the part of the page that only a rendering can show.
func (p *painter) unread(omissions []document.Omission, lost bool) (layout.Box, bool) {
	unknown := 0
	for i := range p.page.Glyphs {
		if strings.Contains(p.page.Glyphs[i].Text, undecoded) {
			unknown++
		}
	}
	// A few unknown glyphs are icons or rare characters, which recognition would miss too.
	if lost || unknown >= 8 && 10*unknown > len(p.page.Glyphs) {
		return p.whole(), true
	}
	for _, o := range omissions {
		if box := o.Pos.Box; o.Kind == document.OmittedPicture {
			w, h := p.page.Width, p.page.Height
			return layout.Box{Left: box[0] * w, Top: box[1] * h, Right: box[2] * w, Bottom: box[3] * h}, true
		}
	}
	// Text on a picture, with no table drawn, may be typed into a picture of a blank timetable.
	_, area := p.picturedArea()
	return p.whole(), area > p.whole().Area()/4 && len(p.page.Rules)+len(p.page.Fills) < 4
}

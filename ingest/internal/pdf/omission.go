package pdf

import (
	"strings"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/layout"
)

// omissions lists what the page shows that is not readable text. If that is most
// of the page, the little that is readable would mislead, and lost is set.
func (p *painter) omissions() (list []document.Omission, lost bool) {
	omit := func(kind document.OmissionKind, box layout.Box, detail string) {
		list = append(list, document.Omission{Kind: kind, Pos: p.page.Pos(box), Detail: detail})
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
	if unknown > 0 {
		omit(document.OmittedText, unknownBox, "")
	}
	// A few letter-like shapes are a logo or icons.
	const manyOutlines = 60
	outlined := p.outlines >= manyOutlines && 4*p.outlines > readable || p.outlines > 0 && readable == 0
	if outlined {
		omit(document.OmittedPicture, layout.Box{Right: p.page.Width, Bottom: p.page.Height}, "")
	} else if box, ok := p.largePicture(); ok {
		omit(document.OmittedPicture, box, "")
	}
	return list, 2*unknown > readable || outlined && p.outlines > readable
}

// largePicture returns the box of the pictures, if they could hold a table and
// are not just the background of text. A scan may come in strips.
func (p *painter) largePicture() (layout.Box, bool) {
	page := layout.Box{Right: p.page.Width, Bottom: p.page.Height}
	box, area := bounds(), 0.0
	for _, picture := range p.pictures {
		if picture.Area() > page.Area()/100 {
			box, area = box.Union(picture), area+picture.Area()
		}
	}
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

package picture

import (
	"math"
	"slices"

	"kebiao/ingest/internal/layout"
	"kebiao/ingest/internal/picture/correct"
	"kebiao/ingest/internal/picture/edges"
	"kebiao/ingest/internal/picture/lines"
	"kebiao/ingest/internal/picture/raster"
	"kebiao/ingest/internal/picture/week"
)

// compose fills a page with a picture's text and what divides it.
func compose(page *layout.Page, text []*lines.Line, found *edges.Map, planes raster.Planes) {
	text = withoutChrome(text, page)
	correct.Lines(text)
	em := lines.UsualSize(text)
	frame := week.Find(text, found, planes)
	table, ok := frame.Table()
	page.Glyphs = lines.Glyphs(frame.Text(), em)
	if ok {
		page.Tables = append(page.Tables, table)
	}
	for _, s := range found.Level {
		if !underlines(s, text, found, em) {
			page.Rules = append(page.Rules, layout.Rule{Box: layout.Box{Left: s.From, Top: s.At, Right: s.To, Bottom: s.At}})
		}
	}
	for _, s := range found.Upright {
		page.Rules = append(page.Rules, layout.Rule{Box: layout.Box{Left: s.At, Top: s.From, Right: s.At, Bottom: s.To}})
	}
}

// underlines reports whether a segment belongs to a line of text, as a link's underline does.
func underlines(s edges.Segment, text []*lines.Line, found *edges.Map, em float64) bool {
	meetsWall := func(x float64) bool { return edges.Cover(found.Upright, x-0.2*em, x+0.2*em, s.At-em, s.At+em) > 0.4 }
	return slices.ContainsFunc(text, func(l *lines.Line) bool {
		return math.Abs(s.At-l.CenterY()) < l.Height()/2+0.35*em && s.From > l.Left-0.7*em && s.To < l.Right+0.7*em
	}) && (!meetsWall(s.From) || !meetsWall(s.To))
}

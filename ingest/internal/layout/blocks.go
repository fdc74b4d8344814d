package layout

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"kebiao/ingest/internal/document"
)

// A block is a table, or else a paragraph, of one page.
type block struct {
	table *table
	lines []line
	box   Box
	// order is the box by which the block is sorted: a caption takes its table's.
	order Box
	// repeated marks a paragraph that a neighbouring page has in the same place.
	repeated, aside bool
}

// Blocks returns the tables and paragraphs of the pages in reading order. It
// may change the pages' glyphs.
func Blocks(pages []Page) ([]document.Block, error) {
	sheets := make([]*sheet, len(pages))
	content := make([][]block, len(pages))
	cells := 0
	previous := &sheet{}
	unfold(pages)
	for i := range pages {
		sheets[i] = analyze(&pages[i], previous)
		content[i], previous = sheets[i].blocks(), sheets[i]
		pages[i].Overprinted = sheets[i].overprinted()
		for _, t := range sheets[i].tables {
			cells += len(t.cells)
		}
		if err := document.LimitCells(cells); err != nil {
			return nil, err
		}
	}
	markRunning(sheets, content)
	joinPages(sheets, content)
	var out []document.Block
	tables := 0
	for i, s := range sheets {
		for _, b := range content[i] {
			if b.table != nil {
				tables++
				out = append(out, document.Block{Table: b.table.convert(tables)})
				continue
			}
			p := &document.Paragraph{Lines: measure{pitch: 2}.convert(b.lines), Aside: b.aside, Pos: s.page.Pos(b.box)}
			if !b.aside && b.lines[0].size() > 1.3*s.em {
				p.Heading = 1
			}
			out = append(out, document.Block{Paragraph: p})
		}
	}
	return out, nil
}

// blocks returns the page's tables and remaining text in reading order.
func (s *sheet) blocks() []block {
	var blocks []block
	right := 0.0
	for _, t := range s.tables {
		right = max(right, t.box.Right)
	}
	for _, p := range s.loose {
		right = max(right, p.Right)
	}
	for _, t := range s.tables {
		// Tables side by side are read from the left, each after its own caption.
		order, alone := t.box, true
		for _, other := range s.tables {
			if other != t && other.box.Intersect(t.box).Height() > t.box.Height()/2 && other.box.Intersect(t.box).Width() < 0 {
				order.Top, alone = min(order.Top, other.box.Top), false
			}
		}
		if !alone {
			blocks = append(blocks, s.takeCaption(t, order)...)
		}
		blocks = append(blocks, block{table: t, box: t.box, order: order})
	}
	first := len(blocks)
	for _, l := range groupLines(s.loose) {
		if n := len(blocks) - 1; n >= first && s.runsOn(&blocks[n].lines[len(blocks[n].lines)-1], &l, right) {
			blocks[n].lines, blocks[n].box = append(blocks[n].lines, l), blocks[n].box.Union(l.Box)
		} else {
			blocks = append(blocks, block{lines: []line{l}, box: l.Box, order: l.Box})
		}
	}
	slices.SortStableFunc(blocks, func(a, b block) int {
		return cmp.Or(cmp.Compare(a.order.Top, b.order.Top), cmp.Compare(a.order.Left, b.order.Left))
	})
	return blocks
}

func (s *sheet) takeCaption(t *table, order Box) []block {
	above := Box{t.box.Left - s.em, t.box.Top - 4*s.em, t.box.Right + s.em, t.box.Top}
	var pieces []piece
	s.loose = slices.DeleteFunc(s.loose, func(p piece) bool {
		inside := above.holds(p.Box) && p.Left > above.Left && p.Right < above.Right
		if inside {
			pieces = append(pieces, p)
		}
		return inside
	})
	var blocks []block
	for _, l := range groupLines(pieces) {
		blocks = append(blocks, block{lines: []line{l}, box: l.Box, order: order})
	}
	return blocks
}

// runsOn reports whether a reaches the right margin and wraps into b.
func (s *sheet) runsOn(a, b *line, right float64) bool {
	margin := max(right, s.page.Width-max(a.Left, 0.15*s.page.Width))
	return a.Width() > s.page.Width/2 && b.Left < a.Left+2.5*a.size() && pitchBetween(a, b) < 2.2 &&
		len(a.fragments()) <= 2 && len(b.fragments()) == 1 && measure{width: margin - a.Left}.wraps(a, b)
}

var pageNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)第\d+(/\d+)?[页頁]|page\d+|^[-—–]?\d{1,3}[-—–]?$|^\d{0,3}/\d{0,3}$|^(https?|file)://`)
})

// markRunning finds page numbers, and the headers and footers that repeat.
func markRunning(sheets []*sheet, content [][]block) {
	type placed struct {
		text string
		top  int
	}
	key := func(b *block) placed { return placed{b.lines[0].text(), int(math.Round(b.box.Top / 4))} }
	// The titles of a table may be repeated over its next part at another height.
	pagesWith, tablesUnder := map[placed]int{}, map[string]int{}
	titles := make([]int, len(content))
	for i := range content {
		titles[i] = slices.IndexFunc(content[i], func(b block) bool { return b.table != nil })
		for j := range content[i] {
			if b := &content[i][j]; b.table == nil {
				if pagesWith[key(b)]++; j < titles[i] {
					tablesUnder[key(b).text]++
				}
			}
		}
	}
	for i, s := range sheets {
		for j := range content[i] {
			b := &content[i][j]
			if b.table != nil {
				continue
			}
			b.repeated = pagesWith[key(b)] > 1
			outermost := j == 0 || j == len(content[i])-1
			b.aside = outermost && s.isPageNumber(&b.lines[0]) ||
				b.repeated && s.margin(b.box) < 0.09 && b.lines[0].size() < 1.2*s.em
			b.repeated = b.repeated || j < titles[i] && tablesUnder[key(b).text] > 1
		}
	}
}

// margin returns the distance of a box from the top or bottom, in page heights.
func (s *sheet) margin(b Box) float64 { return min(b.Top, s.page.Height-b.Bottom) / s.page.Height }

// isPageNumber reports whether a line near the edge holds a page number, or the
// address that a browser prints there.
func (s *sheet) isPageNumber(l *line) bool {
	if s.margin(l.Box) > 0.14 || len(l.fragments()) > 3 {
		return false
	}
	return pageNumber().MatchString(l.text()) || slices.ContainsFunc(l.pieces, func(p piece) bool {
		text := p.text()
		return strings.Trim(text, "0123456789") != "" && pageNumber().MatchString(text)
	})
}

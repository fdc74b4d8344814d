package typeset

import "fmt"

// A Block is a paragraph or a table in the flow of a document.
type Block struct {
	// Above is the room before the block.
	Above     float64
	Paragraph SetParagraph
	// Table, if set, stands in place of the paragraph.
	Table *SetTable
	// Heads keeps the block on one page with the start of the next.
	Heads bool
}

// Height returns the room that blocks take on an endless page.
func Height(blocks []Block) (height float64) {
	for _, b := range blocks {
		if height += b.Above + b.Paragraph.Height(); b.Table != nil {
			height += b.Table.Height()
		}
	}
	return height
}

// opening returns the height of the part of a block that cannot be divided.
func (b Block) opening() float64 {
	if b.Table == nil {
		return b.Above + b.Paragraph.Height()
	}
	if ends := b.Table.bands(); len(ends) > 0 {
		return b.Above + sum(b.Table.Heights[:ends[0]])
	}
	return b.Above + b.Table.Height()
}

// Paper is the size of a page and its margin.
type Paper struct{ Width, Height, Margin float64 }

// Room returns the part within the margins.
func (p Paper) Room() Box { return Box{Width: p.Width, Height: p.Height}.Inset(p.Margin) }

// Turned returns the paper on its other side.
func (p Paper) Turned() Paper { return Paper{p.Height, p.Width, p.Margin} }

// A flow is pages being filled.
type flow struct {
	Measure
	paper Paper
	pages []*Page
	y     float64
}

// Paginate lays blocks on as many pages as they need, repeating a table's
// heading. A page is lengthened for what cannot be divided, so nothing is cut off.
func (m Measure) Paginate(blocks []Block, paper Paper) []*Page {
	f := &flow{Measure: m, paper: paper}
	f.turnPage()
	for i, b := range blocks {
		if i == 0 || !blocks[i-1].Heads {
			needed := b.opening()
			for next := i + 1; next < len(blocks) && blocks[next-1].Heads; next++ {
				needed += blocks[next].opening()
			}
			if !f.fits(needed) && !f.atTop() {
				f.turnPage()
			}
		}
		if !f.atTop() {
			f.y += b.Above
		}
		if b.Table != nil {
			f.table(*b.Table)
		} else {
			f.advance(f.page().Write(m, b.Paragraph, f.rest()))
		}
	}
	if len(f.pages) > 1 {
		f.number()
	}
	return f.pages
}

func (f *flow) page() *Page { return f.pages[len(f.pages)-1] }

func (f *flow) atTop() bool { return f.y == f.paper.Margin }

func (f *flow) rest() Box { return Box{X: f.paper.Margin, Y: f.y, Width: f.paper.Room().Width} }

// tolerance keeps a rounding error from costing a page.
const tolerance = .01

func (f *flow) fits(height float64) bool {
	return f.y+height <= f.paper.Height-f.paper.Margin+tolerance
}

func (f *flow) turnPage() {
	f.pages, f.y = append(f.pages, &Page{Width: f.paper.Width, Height: f.paper.Height}), f.paper.Margin
}

func (f *flow) advance(height float64) {
	if f.y += height; !f.fits(0) {
		f.page().Height = f.y + f.paper.Margin
	}
}

func (f *flow) table(t SetTable) {
	draw := func(first, end int) { f.advance(f.page().drawRows(f.Measure, t, first, end, f.paper.Margin, f.y)) }
	first, last := 0, 1
	for _, end := range t.bands() {
		if last > 1 && !f.fits(sum(t.Heights[first:end])) {
			draw(first, last)
			f.turnPage()
			draw(0, 1)
			first = last
		}
		last = end
	}
	draw(first, last)
}

func (f *flow) number() {
	const size = 8
	for i, page := range f.pages {
		foot := Box{Y: page.Height - f.paper.Margin + size/2, Width: page.Width}
		text := Paragraph{Text: fmt.Sprintf("第%d页 共%d页", i+1, len(f.pages)), Scale: 1, Centred: true, Ink: FaintInk}
		page.Write(f.Measure, f.Set(text, size, foot.Width), foot)
	}
}

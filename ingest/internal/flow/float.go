package flow

import "slices"

// A Float is the place of a table that was dragged out of the flow of text.
// The zero Float leaves the table where it is stored.
type Float struct {
	// Below is the distance from the anchor, in twentieths of a point.
	Below  int
	Anchor Anchor
}

// An Anchor is what a Float is measured from.
type Anchor uint8

// The kinds of Anchor.
const (
	NextParagraph Anchor = iota
	TopMargin
	PageEdge
)

// Word's defaults for Chinese documents, in twentieths of a point.
const (
	usualMargin     = 1440
	usualLineHeight = 312
	usualPageHeight = 16838
)

// height estimates the room that a block takes on the page.
func (b Block) height() int {
	switch {
	case b.Table != nil, b.imported != nil:
		return usualPageHeight
	case b.Role != Body, b.Picture != nil:
		return 0
	}
	height := usualLineHeight
	for _, r := range b.Runs {
		height = max(height, int(min(r.Size, 1000)*20*1.3))
	}
	return height
}

// sinkFloats moves each floating table after the paragraphs that show above
// it. Word stores such a table first, so that its title would otherwise seem
// to belong to the next one.
func sinkFloats(blocks []Block) []Block {
	blocks = slices.Clone(blocks)
	used := 0 // of the page
	for i := 0; i < len(blocks); i++ {
		if t := blocks[i].Table; t != nil && t.Float.Below > 0 {
			room := min(t.Float.Below, usualPageHeight) - [...]int{TopMargin: used, PageEdge: used + usualMargin}[t.Float.Anchor]
			for ; i+1 < len(blocks) && !blocks[i+1].BreaksPage && blocks[i+1].Table == nil && blocks[i+1].height() <= room; i++ {
				room -= blocks[i+1].height()
				blocks[i], blocks[i+1] = blocks[i+1], blocks[i]
			}
		}
		used = min(used+blocks[i].height(), usualPageHeight)
		if blocks[i].BreaksPage {
			used = 0
			if weight(blocks[i:i+1]) > 0 {
				used = blocks[i].height()
			}
		}
	}
	return blocks
}

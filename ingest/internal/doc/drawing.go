package doc

import (
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/flow"
	"kebiao/ingest/internal/officeart"
)

const twipsPerPoint = 20

// An anchor is what floats with one character of the text.
type anchor struct {
	boxes   []span
	wordArt []string
	picture *flow.Picture
}

// readAnchors ties shapes to positions, and returns the text boxes of the
// body that it could not place.
func (f *file) readAnchors() (unanchored []span) {
	byID := map[int]*anchor{}
	sizes := map[int]*flow.Picture{}
	f.anchors = map[int]*anchor{}
	for _, source := range [][2]int{{fibBodyAnchors, partBody}, {fibMarginAnchors, partMargins}} {
		const anchorSize = 26
		places := newPlex(f.structure(source[0]), anchorSize)
		for i := range min(places.count, document.MaxCells) {
			item, a := places.item(i), &anchor{}
			f.anchors[f.starts[source[1]]+places.position(i)], byID[item.I32(0)] = a, a
			sizes[item.I32(0)] = &flow.Picture{
				Width:  float64(item.I32(12)-item.I32(4)) / twipsPerPoint,
				Height: float64(item.I32(16)-item.I32(8)) / twipsPerPoint,
			}
		}
	}
	for _, shape := range f.shapes() {
		a := byID[shape.Outermost]
		if a == nil {
			continue
		}
		byID[shape.ID] = a
		if shape.Picture {
			a.picture = sizes[shape.Outermost]
		}
		if shape.WordArt != "" {
			a.wordArt = append(a.wordArt, shape.WordArt)
		}
	}
	for _, source := range [][2]int{{fibBoxTexts, partBoxes}, {fibMarginBoxTexts, partMarginBoxes}} {
		const boxSize = 22
		boxes, texts := newPlex(f.structure(source[0]), boxSize), f.spans(source[0], boxSize, source[1])
		// The last entry is a spare, and so are those marked as reusable.
		for i := range len(texts) - 1 {
			switch a := byID[boxes.item(i).I32(14)]; {
			case boxes.item(i).U16(8) != 0:
			case a != nil:
				a.boxes = append(a.boxes, texts[i])
			case source[1] == partBoxes:
				unanchored = append(unanchored, texts[i])
			}
		}
	}
	return unanchored
}

// shapes lists the shapes of the body's drawing and of the headers'. Each
// drawing follows a byte that says which it is.
func (f *file) shapes() []officeart.Shape {
	var shapes []officeart.Shape
	data := f.structure(fibDrawings)
	for range 2 {
		data = data.From(officeart.Size(data) + 1)
		shapes = append(shapes, officeart.Shapes(data.Slice(0, officeart.Size(data)))...)
	}
	return shapes
}

// floating returns the content that is anchored at a position, once.
func (f *file) floating(position int) []flow.Block {
	a := f.anchors[position]
	if a == nil {
		return nil
	}
	delete(f.anchors, position)
	var blocks []flow.Block
	for _, box := range a.boxes {
		blocks = append(blocks, flow.Boxed(f.blocks(box))...)
	}
	for _, text := range a.wordArt {
		blocks = append(blocks, flow.Boxed([]flow.Block{{Runs: []document.Run{{Text: text}}}})...)
	}
	if a.picture != nil {
		blocks = append(blocks, flow.Block{Picture: a.picture})
	}
	return blocks
}

// inlinePicture returns the size of the picture at an offset of the data stream.
func (f *file) inlinePicture(offset int) *flow.Picture {
	header := f.data.From(offset)
	scaled := func(size, thousandths int) float64 {
		return float64(header.I16(size)) * float64(header.U16(thousandths)) / 1000 / twipsPerPoint
	}
	return &flow.Picture{Width: scaled(28, 32), Height: scaled(30, 34)}
}

package xls

import (
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/officeart"
	"kebiao/ingest/internal/ole"
	"kebiao/ingest/internal/sheet"
)

const (
	objectChart   = 0x05
	objectPicture = 0x08
	objectComment = 0x19
)

// An object is a shape, a picture or a comment.
type object struct {
	kind, id int
	// drawn is how much of the drawing came before it, which ties it to a shape.
	drawn int
	text  richText
}

func (ws *worksheet) readObject(r record) error {
	if err := document.Limit(len(ws.objects), document.MaxCells, "shapes"); err != nil {
		return err
	}
	at := sheet.Ref{Row: r.data.U16(0), Col: r.data.U16(2)}
	// Excel continues a long drawing after whichever record came last.
	moreDrawing := r.more
	switch {
	case r.kind == recDrawing:
		ws.drawing = append(ws.drawing, r.data...)
	case r.kind == recObject:
		ws.objects = append(ws.objects, object{kind: r.data.U16(4), id: r.data.U16(6), drawn: len(ws.drawing)})
	case r.kind == recTextObject && len(ws.objects) > 0:
		c := &cursor{more: r.more}
		text := &ws.objects[len(ws.objects)-1].text
		if length := r.data.U16(10); length > 0 {
			text.units = c.characters(length, 0)
			text.changes = c.fontChanges(r.data.U16(12)/8, 8)
		}
		moreDrawing = c.more
	case r.kind == recNote && !ws.unicode:
		ws.out.Comment(at, document.Run{Text: ws.text(r.cursor(4), 2).String()})
	case r.kind == recNote:
		if ws.notes == nil {
			ws.notes = map[int]sheet.Ref{}
		}
		ws.notes[r.data.U16(6)] = at
	}
	for _, part := range moreDrawing {
		ws.drawing = append(ws.drawing, part...)
	}
	return nil
}

func (ws *worksheet) placeObjects() {
	shapes := map[int]officeart.Shape{}
	for _, shape := range officeart.Shapes(ws.drawing) {
		shapes[shape.DataEnd] = shape
	}
	for _, o := range ws.objects {
		shape := shapes[o.drawn]
		from, _ := corners(shape.Anchor)
		runs := ws.runs(o.text, ws.font(0))
		switch {
		case o.kind == objectComment:
			if at, ok := ws.notes[o.id]; ok {
				ws.out.Comment(at, runs...)
			}
		case o.kind == objectChart:
			ws.out.Diagram(from, "")
		case o.kind == objectPicture:
			ws.placePicture(shape.Anchor)
		case len(o.text.units) > 0:
			ws.out.TextBox(from, runs...)
		case shape.WordArt != "":
			ws.out.TextBox(from, document.Run{Text: shape.WordArt})
		}
	}
}

// placePicture measures an anchor, whose corners lie some 1024ths of a column
// and 256ths of a row into their cells.
func (ws *worksheet) placePicture(anchor ole.Bytes) {
	inset := func(at sheet.Ref, offset int) (x, y float64) {
		width, height := ws.out.Extent(at, sheet.Ref{Row: at.Row + 1, Col: at.Col + 1})
		return width * float64(anchor.U16(offset)) / 1024, height * float64(anchor.U16(offset+4)) / 256
	}
	from, to := corners(anchor)
	width, height := ws.out.Extent(from, to)
	left, top := inset(from, 4)
	right, bottom := inset(to, 12)
	ws.out.Picture(from, width-left+right, height-top+bottom, "")
}

func corners(anchor ole.Bytes) (from, to sheet.Ref) {
	return sheet.Ref{Row: anchor.U16(6), Col: anchor.U16(2)}, sheet.Ref{Row: anchor.U16(14), Col: anchor.U16(10)}
}

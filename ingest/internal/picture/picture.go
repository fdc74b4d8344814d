// Package picture reads screenshots, photos and scanned pages.
package picture

import (
	"image"
	"math"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/layout"
	"kebiao/ingest/internal/ocr"
	"kebiao/ingest/internal/picture/decode"
)

// Check reports, from the header alone, why a picture cannot be read. It spares
// starting an engine for a file that is damaged or absurdly large.
func Check(data []byte) error {
	_, err := decode.Check(data)
	return err
}

// Read returns the content of a PNG, JPEG, WebP, BMP, GIF or TIFF file.
func Read(data []byte, engine ocr.Engine) (*document.Document, error) {
	pixels, err := decode.Picture(data)
	if err != nil {
		return nil, err
	}
	page, err := Page(pixels, 1, engine)
	if err != nil {
		return nil, err
	}
	blocks, err := layout.Blocks([]layout.Page{page})
	if err != nil {
		return nil, err
	}
	return &document.Document{Format: "picture", Sections: []document.Section{{Blocks: blocks}}}, nil
}

// Page returns what one picture shows, for [layout.Blocks] to join with the other
// pages of its file. It has no glyphs if the picture holds no text.
func Page(picture image.Image, number int, engine ocr.Engine) (layout.Page, error) {
	pixels := decode.Flatten(picture)
	page := layout.Page{Number: number, Width: float64(pixels.Rect.Dx()), Height: float64(pixels.Rect.Dy())}
	quads, err := engine.Detect(pixels)
	if err != nil {
		return page, err
	}
	var lines []*image.RGBA
	for _, q := range quads {
		box := image.Rect(int(q[0].X), int(q[0].Y), int(q[2].X), int(q[2].Y)).Intersect(pixels.Rect)
		if !box.Empty() {
			line := image.NewRGBA(image.Rectangle{Max: box.Size()})
			for y := range box.Dy() {
				copy(line.Pix[y*line.Stride:][:line.Stride], pixels.Pix[pixels.PixOffset(box.Min.X, box.Min.Y+y):])
			}
			lines = append(lines, line)
			page.Glyphs = append(page.Glyphs, layout.Glyph{
				Box:  layout.Box{Left: q[0].X, Top: q[0].Y, Right: q[2].X, Bottom: q[2].Y},
				Size: math.Abs(q[2].Y - q[0].Y), Confidence: 1, Starts: true,
			})
		}
	}
	texts, err := engine.Recognize(lines)
	for i, text := range texts {
		for _, c := range text {
			page.Glyphs[i].Text += string(c.Rune)
			page.Glyphs[i].Confidence = min(page.Glyphs[i].Confidence, c.Confidence)
		}
	}
	return page, err
}

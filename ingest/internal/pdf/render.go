package pdf

import (
	"image"

	"kebiao/ingest/internal/pdfium"
)

// Render draws a page as a viewer shows it, and says by how many quarter turns
// to the left the reader turns it.
func Render(data []byte, number, longSide int) (picture *image.RGBA, leftTurns int, err error) {
	viewer, err := pdfium.Open(data, func() {})
	if err != nil {
		return nil, 0, err
	}
	defer viewer.Close()
	if picture, err = viewer.Render(number, min(max(longSide, 1), mostSide)); err != nil {
		return nil, 0, err
	}
	if s, err := openSource(data); err == nil {
		if p, err := s.paint(number); err == nil {
			leftTurns = p.turns
		}
	}
	return picture, leftTurns, nil
}

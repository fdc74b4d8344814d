package ppocr

import (
	"fmt"
	"image"
	"math"

	"kebiao/ingest/internal/ocr"
	"kebiao/internal/onnx"
)

const (
	// stride divides each side of the detector's input.
	stride = 32
	// longestSide bounds the detector's memory. A caller that wants more detail cuts tiles.
	longestSide = 2048
)

// Detect returns the lines of text in a picture.
func (e *Engine) Detect(picture *image.RGBA) ([]ocr.Quad, error) {
	bounds := picture.Bounds()
	if bounds.Empty() {
		return nil, nil
	}
	size := detectionSize(bounds.Size())
	in := resample(picture, size)
	e.detecting.Lock()
	defer e.detecting.Unlock()
	var quads []ocr.Quad
	err := e.detector.Run(in.tensor(), func(out onnx.Tensor) error {
		if len(out.Data) != size.X*size.Y {
			return fmt.Errorf("the detection model gave the shape %v", out.Shape)
		}
		quads = textMap{size, out.Data}.lines()
		return nil
	})
	scaleX, scaleY := float64(bounds.Dx())/float64(size.X), float64(bounds.Dy())/float64(size.Y)
	for i := range quads {
		for j, p := range quads[i] {
			quads[i][j] = ocr.Point{
				X: float64(bounds.Min.X) + min(max(p.X*scaleX, 0), float64(bounds.Dx())),
				Y: float64(bounds.Min.Y) + min(max(p.Y*scaleY, 0), float64(bounds.Dy())),
			}
		}
	}
	return quads, err
}

func detectionSize(size image.Point) image.Point {
	scale := min(1, longestSide/float64(max(size.X, size.Y)))
	fit := func(side int) int { return max(1, int(math.Round(float64(side)*scale/stride))) * stride }
	return image.Pt(fit(size.X), fit(size.Y))
}

// Package lines finds and reads the lines of text in a straightened picture.
//
// The engine says roughly where text is. The pixels say exactly: its boxes are
// cut at rules and colour edges and drawn in to their ink, and ink that it
// passed over, such as a lone digit, is read as well.
package lines

import (
	"image"
	"math"

	"kebiao/ingest/internal/ocr"
	"kebiao/ingest/internal/picture/raster"
)

// A Survey is what the pixels alone show of a picture's text.
type Survey struct {
	// Em is the rough height of the usual character, or 0 if nothing looks like one.
	Em float64
	// Extent encloses everything that might be text.
	Extent image.Rectangle
}

// Look surveys a picture by its brightness.
func Look(luma raster.Plane) Survey {
	const contrast, smallest, largest = 36, 7, 200
	var s Survey
	var weights [largest]int
	total := 0
	for _, b := range raster.Blobs(raster.Outline(luma, contrast), 0) {
		if size := min(b.Dx(), b.Dy()); size >= smallest {
			s.Extent = s.Extent.Union(b)
			// Small characters run together into words, and big boxes are cells.
			if size < largest {
				weights[size] += min(size, 24)
				total += min(size, 24)
			}
		}
	}
	for size, sum := 0, 0; total > 0 && 5*sum < 3*total; size++ {
		sum, s.Em = sum+weights[size], float64(size)
	}
	return s
}

// Bounds on detection, whose time and memory grow with the pixels.
const (
	detectedEm   = 15
	tilePixels   = 1_000_000
	tileWidth    = 2000
	totalPixels  = 12_000_000
	fewestPixels = 250_000
)

// Detect returns the engine's boxes around the text, working in tiles at the
// smallest scale that shows it.
func Detect(picture *image.RGBA, survey Survey, engine ocr.Engine) ([]image.Rectangle, error) {
	area := survey.Extent.Inset(-int(2 * survey.Em)).Intersect(picture.Rect)
	if survey.Em == 0 || area.Empty() {
		area, survey.Em = picture.Rect, detectedEm
	}
	pixels := float64(area.Dx() * area.Dy())
	scale := min(max(detectedEm/survey.Em, math.Sqrt(fewestPixels/pixels)), 1.5, math.Sqrt(totalPixels/pixels))
	w, h := float64(area.Dx())*scale, float64(area.Dy())*scale
	across := int(math.Ceil(w / tileWidth))
	down := int(math.Ceil(w / float64(across) * h / tilePixels))
	var boxes []image.Rectangle
	for i := range across * down {
		col, row := i%across, i/across
		own := image.Rect(area.Dx()*col/across, area.Dy()*row/down, area.Dx()*(col+1)/across, area.Dy()*(row+1)/down).Add(area.Min)
		found, err := detectIn(picture, own, own.Inset(-int(1.5*detectedEm/scale)).Intersect(area), scale, engine)
		if err != nil {
			return nil, err
		}
		boxes = append(boxes, found...)
	}
	return boxes, nil
}

// detectIn returns the boxes in a tile, without those that are wholly in its neighbours' parts.
func detectIn(picture *image.RGBA, own, tile image.Rectangle, scale float64, engine ocr.Engine) ([]image.Rectangle, error) {
	// The detectors work in blocks of 32 pixels.
	side := func(n int) int { return 32 * max(1, int(math.Round(float64(n)*scale/32))) }
	w, h := side(tile.Dx()), side(tile.Dy())
	quads, err := engine.Detect(raster.Resize(picture, tile, w, h))
	var boxes []image.Rectangle
	for _, q := range quads {
		var box image.Rectangle
		for _, p := range q {
			x, y := int(p.X*float64(tile.Dx())/float64(w)), int(p.Y*float64(tile.Dy())/float64(h))
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
		if box = box.Add(tile.Min).Intersect(picture.Rect); box.Inset(min(box.Dx(), box.Dy()) / 3).Overlaps(own) {
			boxes = append(boxes, box)
		}
	}
	return boxes, err
}

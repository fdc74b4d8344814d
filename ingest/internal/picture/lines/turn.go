package lines

import (
	"image"
	"slices"

	"kebiao/ingest/internal/ocr"
	"kebiao/ingest/internal/picture/raster"
)

// Facing returns what must be done to a picture to set its text upright, and how
// legible that is then, from 0 to 1. It reads a few lines each way round that their shapes allow.
func Facing(picture *image.RGBA, boxes []image.Rectangle, engine ocr.Engine) (raster.Orientation, float64, error) {
	var level, standing []image.Rectangle
	for _, b := range boxes {
		if 2*b.Dx() > 3*b.Dy() {
			level = append(level, b)
		} else if 2*b.Dy() > 3*b.Dx() {
			standing = append(standing, b)
		}
	}
	ways := []raster.Orientation{raster.Upright, raster.HalfTurn}
	if 2*len(standing) > len(level) {
		ways = []raster.Orientation{raster.TurnRight, raster.TurnLeft, raster.Upright, raster.HalfTurn}
	}
	best, highest := raster.Upright, 0.5
	for _, way := range ways {
		candidates := level
		if way == raster.TurnRight || way == raster.TurnLeft {
			candidates = standing
		}
		if 4*len(candidates) < len(level)+len(standing) {
			continue
		}
		score, err := legibility(picture, candidates, way, engine)
		if err != nil {
			return best, 0, err
		}
		if score > highest {
			best, highest = way, score
		}
		if score > 0.95 {
			break
		}
	}
	return best, highest, nil
}

// legibility returns the confidence with which some short lines are read one way round.
func legibility(picture *image.RGBA, boxes []image.Rectangle, way raster.Orientation, engine ocr.Engine) (float64, error) {
	const samples, bestShape = 5, 3.5
	shape := func(b image.Rectangle) float64 { return float64(max(b.Dx(), b.Dy())) / float64(min(b.Dx(), b.Dy())) }
	misfit := func(b image.Rectangle) int { return int(max(shape(b)/bestShape, bestShape/shape(b)) * 2) }
	boxes = slices.Clone(boxes)
	slices.SortStableFunc(boxes, func(a, b image.Rectangle) int { return misfit(a) - misfit(b) })
	boxes = boxes[:min(len(boxes), 4*samples)]
	var crops []*image.RGBA
	for i := 0; i < len(boxes); i += (len(boxes) + samples - 1) / samples {
		b := boxes[i]
		side := min(b.Dx(), b.Dy())
		crops = append(crops, raster.Orient(raster.Resize(picture, b, b.Dx()*cropHeight/side, b.Dy()*cropHeight/side), way))
	}
	if len(crops) == 0 {
		return 0, nil
	}
	texts, err := engine.Recognize(crops)
	sum := 0.0
	for _, text := range texts {
		sum += mean(text)
	}
	return sum / float64(len(crops)), err
}

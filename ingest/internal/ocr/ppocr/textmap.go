package ppocr

import (
	"cmp"
	"image"
	"math"
	"slices"

	"kebiao/ingest/internal/ocr"
)

// The detector marks the core of each line, shrunk so that neighbours stay apart.
const (
	textLevel   = 0.3
	leastMean   = 0.5
	leastPixels = 12
	leastSide   = 3
	// regrowth times a core's area over its perimeter is the margin that was shrunk away.
	regrowth = 1.6
	// A core whose sides are within roundRatio shows no direction.
	roundRatio = 1.5
)

// A textMap is the likelihood that each pixel is in the core of a line.
type textMap struct {
	size   image.Point
	values []float32
}

// lines returns a rectangle for each line, in the order of their top edges.
func (m textMap) lines() []ocr.Quad {
	var quads []ocr.Quad
	unvisited := m.mask()
	for start := range unvisited {
		if !unvisited[start] {
			continue
		}
		core := m.flood(unvisited, start)
		if len(core) < leastPixels || m.mean(core) < leastMean {
			continue
		}
		if box := enclose(core); min(box.width, box.height) >= leastSide {
			quads = append(quads, box.grown())
		}
	}
	return quads
}

// mask marks the likely pixels and those to their right and below, which closes thin gaps.
func (m textMap) mask() []bool {
	mask := make([]bool, len(m.values))
	for i, value := range m.values {
		if value <= textLevel {
			continue
		}
		x, y := i%m.size.X, i/m.size.X
		right, below := min(x+1, m.size.X-1), min(y+1, m.size.Y-1)*m.size.X
		mask[i], mask[y*m.size.X+right], mask[below+x], mask[below+right] = true, true, true, true
	}
	return mask
}

// flood takes the pixels that are connected to start out of the mask.
func (m textMap) flood(mask []bool, start int) []image.Point {
	mask[start] = false
	found := []image.Point{{start % m.size.X, start / m.size.X}}
	for next := 0; next < len(found); next++ {
		p := found[next]
		for y := max(p.Y-1, 0); y <= min(p.Y+1, m.size.Y-1); y++ {
			for x := max(p.X-1, 0); x <= min(p.X+1, m.size.X-1); x++ {
				if mask[y*m.size.X+x] {
					mask[y*m.size.X+x] = false
					found = append(found, image.Pt(x, y))
				}
			}
		}
	}
	return found
}

func (m textMap) mean(pixels []image.Point) float64 {
	var sum float64
	for _, p := range pixels {
		sum += float64(m.values[p.Y*m.size.X+p.X])
	}
	return sum / float64(len(pixels))
}

// A rectangle is turned about its centre by at most 45 degrees.
type rectangle struct {
	centre        ocr.Point
	width, height float64
	angle         float64
}

// enclose returns the smallest rectangle around the pixels' centres.
func enclose(pixels []image.Point) rectangle {
	corners := convexHull(pixels)
	upright := encloseAt(corners, 0)
	best := upright
	for i, p := range corners {
		edge := corners[(i+1)%len(corners)].Sub(p)
		box := encloseAt(corners, math.Remainder(math.Atan2(float64(edge.Y), float64(edge.X)), math.Pi/2))
		if box.width*box.height < best.width*best.height {
			best = box
		}
	}
	if max(best.width, best.height) < roundRatio*min(best.width, best.height) {
		return upright
	}
	return best
}

func encloseAt(points []image.Point, angle float64) rectangle {
	sin, cos := math.Sincos(angle)
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, p := range points {
		x, y := float64(p.X)*cos+float64(p.Y)*sin, float64(p.Y)*cos-float64(p.X)*sin
		left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
	}
	x, y := (left+right)/2, (top+bottom)/2
	return rectangle{ocr.Point{X: x*cos - y*sin, Y: x*sin + y*cos}, right - left, bottom - top, angle}
}

func (r rectangle) grown() ocr.Quad {
	margin := regrowth * r.width * r.height / (2 * (r.width + r.height))
	sin, cos := math.Sincos(r.angle)
	corner := func(across, down float64) ocr.Point {
		x, y := across*(r.width/2+margin), down*(r.height/2+margin)
		return ocr.Point{X: r.centre.X + x*cos - y*sin, Y: r.centre.Y + x*sin + y*cos}
	}
	return ocr.Quad{corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)}
}

// convexHull is Andrew's monotone chain. It reorders points, of which there are at least two.
func convexHull(points []image.Point) []image.Point {
	slices.SortFunc(points, func(a, b image.Point) int { return cmp.Or(a.X-b.X, a.Y-b.Y) })
	half := func() []image.Point {
		var chain []image.Point
		for _, p := range points {
			for n := len(chain); n >= 2; n-- {
				a, b := chain[n-1].Sub(chain[n-2]), p.Sub(chain[n-2])
				if a.X*b.Y > a.Y*b.X {
					break
				}
				chain = chain[:n-1]
			}
			chain = append(chain, p)
		}
		return chain[:len(chain)-1]
	}
	lower := half()
	slices.Reverse(points)
	return append(lower, half()...)
}

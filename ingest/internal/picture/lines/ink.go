package lines

import (
	"image"

	"kebiao/ingest/internal/picture/raster"
)

// An ink is how far each pixel of a box is from the ground towards the colour
// of the text, from 0 to 255. It is the same for any colours.
type ink struct {
	raster.Plane
	box image.Rectangle
	// contrast is the distance between the two colours.
	contrast int
}

// solid is the ink from which a pixel counts as part of a stroke.
const solid = 100

// inkIn measures a box. The ground's colour is taken from its rim, where bold
// text cannot outweigh it.
func inkIn(planes raster.Planes, box image.Rectangle) ink {
	k := ink{Plane: raster.NewPlane(box.Dx(), box.Dy()), box: box}
	var ground, reach [3]int
	for c, plane := range planes {
		var all, rim histogram
		for y := box.Min.Y; y < box.Max.Y; y++ {
			row := plane.Row(y)[box.Min.X:box.Max.X]
			for _, v := range row {
				all.add(v, 1)
				if y == box.Min.Y || y == box.Max.Y-1 {
					rim.add(v, 1+k.H/2)
				} else {
					rim.add(v, 1)
				}
			}
		}
		ground[c] = rim.quantile(0.5)
		share := min(0.02, float64(k.H)/float64(2*all.total))
		if low, high := all.quantile(share)-ground[c], all.quantile(1-share)-ground[c]; -low > high {
			reach[c] = low
		} else {
			reach[c] = high
		}
	}
	// Compression blurs colour more than brightness, so colour is the last resort.
	c := 0
	for other := 1; other < len(reach); other++ {
		if abs(reach[other]) > 3*abs(reach[0]) && abs(reach[other]) > abs(reach[c]) {
			c = other
		}
	}
	if k.contrast = abs(reach[c]); k.contrast == 0 {
		return k
	}
	var levels [256]uint8
	for v := range levels {
		levels[v] = uint8(min(max((v-ground[c])*255/reach[c], 0), 255))
	}
	for y := range k.H {
		out := k.Row(y)
		for x, v := range planes[c].Row(box.Min.Y + y)[box.Min.X:box.Max.X] {
			out[x] = levels[v]
		}
	}
	return k
}

// clearCorners wipes the ink that spreads from a corner along the sides. It is
// the ground outside a rounded card, and would be read as a bracket.
func (k ink) clearCorners(em float64) {
	for _, corner := range []image.Point{{0, 0}, {k.W - 1, 0}, {0, k.H - 1}, {k.W - 1, k.H - 1}} {
		for pending := []image.Point{corner}; len(pending) > 0; {
			p := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			dx, dy := float64(abs(p.X-corner.X)), float64(abs(p.Y-corner.Y))
			if p.In(k.Bounds()) && k.Row(p.Y)[p.X] >= solid && min(dx, dy) < 0.25*em && max(dx, dy) < 1.2*em {
				k.Row(p.Y)[p.X] = 0
				pending = append(pending, image.Pt(p.X-1, p.Y), image.Pt(p.X+1, p.Y), image.Pt(p.X, p.Y-1), image.Pt(p.X, p.Y+1))
			}
		}
	}
}

func abs(n int) int { return max(n, -n) }

type histogram struct {
	counts [256]int
	total  int
}

func (h *histogram) add(v uint8, weight int) {
	h.counts[v] += weight
	h.total += weight
}

func (h *histogram) quantile(share float64) int {
	sum := 0
	for v, n := range h.counts {
		if sum += n; float64(sum) > share*float64(h.total) {
			return v
		}
	}
	return 255
}

// profiles counts the solid pixels in each row and each column of a part of the box.
func (k ink) profiles(part image.Rectangle) (rows, columns []int) {
	part = part.Sub(k.box.Min)
	rows, columns = make([]int, part.Dy()), make([]int, part.Dx())
	for y := range rows {
		for x, v := range k.Row(part.Min.Y + y)[part.Min.X:part.Max.X] {
			if v >= solid {
				rows[y]++
				columns[x]++
			}
		}
	}
	return rows, columns
}

// A span is a range of rows or columns.
type span struct{ from, to int }

func (s span) length() int { return s.to - s.from }

// spans returns the stretches in which a profile is above zero, bridging gaps up to a width.
func spans(profile []int, gap int) []span {
	var list []span
	for i, n := range profile {
		switch last := len(list) - 1; {
		case n <= 0:
		case last >= 0 && i-list[last].to <= gap:
			list[last].to = i + 1
		default:
			list = append(list, span{i, i + 1})
		}
	}
	return list
}

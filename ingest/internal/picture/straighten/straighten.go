// Package straighten undoes the skew and the perspective of a photo or a scan.
//
// Rules and lines of text are parallel on the paper, so in the picture they
// point at one place. The search is for the place from which their edges pile
// up most sharply, once across and once down.
package straighten

import (
	"image"
	"math"

	"kebiao/ingest/internal/picture/raster"
)

// A fan is the lines (y + slope·x) / (1 + spread·x) = constant, where x and y
// run from the picture's centre and its longer half is 1.
type fan struct{ slope, spread float64 }

type point struct{ x, y float32 }

// A cloud is the edges that run roughly one way. Unit is the pixels in a length of 1.
type cloud struct {
	points []point
	unit   float64
}

const (
	steepest  = 0.6
	widest    = 0.3
	maxPoints = 24_000
)

// edgesAcross returns the crests of the edges that are nearer level than upright.
func edgesAcross(luma raster.Plane) cloud {
	const contrast = 14
	c := cloud{unit: float64(max(luma.W, luma.H)) / 2}
	change := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	for y := 2; y < luma.H-2; y++ {
		far, above, row, below, beyond := luma.Row(y-2), luma.Row(y-1), luma.Row(y), luma.Row(y+1), luma.Row(y+2)
		for x := 1; x < luma.W-1; x++ {
			if d := change(above[x], below[x]); d >= contrast && d > change(row[x-1], row[x+1]) && d > change(far[x], row[x]) && d >= change(row[x], beyond[x]) {
				c.points = append(c.points, point{float32(float64(x-luma.W/2) / c.unit), float32(float64(y-luma.H/2) / c.unit)})
			}
		}
	}
	return c.thinned(maxPoints)
}

func (c cloud) thinned(most int) cloud {
	if len(c.points) <= most {
		return c
	}
	kept := make([]point, most)
	for i := range kept {
		kept[i] = c.points[i*len(c.points)/most]
	}
	return cloud{kept, c.unit}
}

// sharpness measures how well the edges line up along a fan, in bins of some pixels.
func (c cloud) sharpness(f fan, bin float64) float64 {
	const reach = (1 + 2*steepest) / (1 - 2*widest)
	scale := float32(c.unit / bin)
	counts := make([]float32, int(2*reach*scale)+3)
	slope, spread := float32(f.slope), float32(f.spread)
	for _, p := range c.points {
		at := ((p.y+slope*p.x)/(1+spread*p.x) + reach) * scale
		i := int(at)
		// A spline, since whole bins would favour the pixels' own rows.
		part := at - float32(i)
		before, after := (1-part)*(1-part)/2, part*part/2
		counts[i] += before
		counts[i+1] += 1 - before - after
		counts[i+2] += after
	}
	sum := 0.0
	for i := 2; i < len(counts); i++ {
		d := float64(counts[i] - counts[i-2])
		sum += d * d
	}
	return sum
}

// best searches a grid of fans around a centre, with so many steps to each side.
func (c cloud) best(centre, step fan, slopes, spreads int, bin float64) fan {
	best, sharpest := centre, c.sharpness(centre, bin)
	for i := -slopes; i <= slopes; i++ {
		for j := -spreads; j <= spreads; j++ {
			f := fan{centre.slope + float64(i)*step.slope, centre.spread + float64(j)*step.spread}
			if s := c.sharpness(f, bin); s > sharpest {
				best, sharpest = f, s
			}
		}
	}
	return best
}

// refine closes in on the sharpest fan near one. A step of no spread keeps the lines parallel.
func (c cloud) refine(f, step fan) fan {
	for _, bin := range []float64{2, 1, 1, 1, 1} {
		step = fan{step.slope / 2, step.spread / 2}
		f = c.best(f, step, 1, int(math.Ceil(step.spread)), bin)
	}
	return f
}

// search returns the fan that the edges follow, or the expected one unless that is clearly worse.
func (c cloud) search(expected fan, slopeRange, gain float64) fan {
	step, few := fan{0.015, 0.03}, c.thinned(maxPoints/6)
	parallel := c.refine(few.best(expected, step, int(slopeRange/step.slope), 0, 3), fan{slope: step.slope})
	fanned := c.refine(few.best(parallel, step, 8, int(widest/step.spread), 3), step)
	best, sharpest := expected, c.sharpness(expected, 1)
	for _, f := range []fan{parallel, fanned} {
		if s := c.sharpness(f, 1); s > gain*sharpest {
			best, sharpest = f, s
		}
	}
	return best
}

// isLevel reports whether the edges keep to the pixels' rows, as in a screenshot.
func (c cloud) isLevel() bool {
	level := c.sharpness(fan{}, 1)
	const nudge = 0.004
	return level > 1.5*max(c.sharpness(fan{nudge, 0}, 1), c.sharpness(fan{-nudge, 0}, 1))
}

// Picture returns the picture with its lines level and upright, enlarged by
// zoom, or the picture itself if they already are. Luma is its brightness at
// any size; about a million pixels is enough.
func Picture(src *image.RGBA, luma raster.Plane, zoom float64) *image.RGBA {
	const fewestPoints = 200
	across, down := edgesAcross(luma), edgesAcross(luma.Transposed())
	if min(len(across.points), len(down.points)) < fewestPoints || across.isLevel() && down.isLevel() {
		return src
	}
	// The direction that shows more clearly leads: text alone has lines but hardly columns.
	rows, columns := across.search(fan{}, steepest, 1.08), down.search(fan{}, steepest, 1.08)
	if across.sharpness(rows, 1) >= down.sharpness(columns, 1) {
		columns = down.search(fan{slope: -rows.slope}, 0.2, 1.3)
	} else {
		rows = across.search(fan{slope: -columns.slope}, 0.2, 1.3)
	}
	if rows == (fan{}) && columns == (fan{}) {
		return src
	}
	return warp(src, rows, columns, zoom)
}

func warp(src *image.RGBA, rows, columns fan, zoom float64) *image.RGBA {
	w, h := float64(src.Rect.Dx()), float64(src.Rect.Dy())
	unit := max(w, h) / 2
	// The columns of this projection are the two vanishing points and the centre.
	a, b, c, d := rows.slope, rows.spread, columns.slope, columns.spread
	left, top, right, bottom := 0.0, 0.0, 0.0, 0.0
	for _, corner := range [][2]float64{{-w, -h}, {w, -h}, {w, h}, {-w, h}} {
		x, y := corner[0]/2/unit, corner[1]/2/unit
		depth := max(1-a*c+b*(x+c*y)+d*(y+a*x), 0.55)
		u, v := (x+c*y)/depth, (y+a*x)/depth
		left, top, right, bottom = min(left, u), min(top, v), max(right, u), max(bottom, v)
	}
	step := 1 / (unit * zoom * math.Hypot(1, a))
	depth := [3]float64{-b * step, -d * step, 1 - b*left - d*top}
	x := [3]float64{step, -c * step, left - c*top}
	y := [3]float64{-a * step, step, top - a*left}
	toSource := raster.Projection{2: depth}
	for i := range depth {
		toSource[0][i], toSource[1][i] = unit*x[i]+w/2*depth[i], unit*y[i]+h/2*depth[i]
	}
	return raster.Warp(src, toSource, int((right-left)/step)+1, int((bottom-top)/step)+1, [4]byte(src.Pix))
}

package edges

import "kebiao/ingest/internal/picture/raster"

// A run is a stretch of one row of pixels across which the colour changes.
type run struct {
	at, from, to int
	contrast     float64
}

// A tracer finds level runs. For upright ones it is given transposed planes.
type tracer struct {
	planes raster.Planes
	// textSizes holds the height of the line of text around each pixel, or 0.
	textSizes     raster.Plane
	em, threshold float64
	// shortestInText is the length, in heights of the text, above which a run is no stroke.
	shortestInText float64
}

// maxRuns bounds the work on a picture that is all texture.
const maxRuns = 60_000

// window is the pixels over which changes are summed, to lift a faint line out of noise.
const window = 5

func (t *tracer) runs() []run {
	var runs []run
	changes := make([]int16, t.planes[0].W)
	for y := 1; y < t.planes[0].H-1 && len(runs) < maxRuns; y++ {
		t.measure(y, changes)
		var dashes []run
		for _, r := range t.stretches(y, changes) {
			if float64(r.to-r.from) >= t.em {
				if t.isLine(r) {
					runs = append(runs, r)
				}
				continue
			}
			if n := len(dashes); n > 0 && float64(r.from-dashes[n-1].to) > 0.6*t.em {
				runs, dashes = t.appendDashed(runs, dashes), dashes[:0]
			}
			if t.textSizes.Row(y)[(r.from+r.to)/2] == 0 {
				dashes = append(dashes, r)
			}
		}
		runs = t.appendDashed(runs, dashes)
	}
	return runs
}

// measure fills in the change across each pixel of a row, summed over the
// window, in whichever plane changes most.
func (t *tracer) measure(y int, changes []int16) {
	clear(changes)
	for _, plane := range t.planes {
		above, below := plane.Row(y-1), plane.Row(y+1)
		sum := int16(0)
		for x := range above {
			if sum += int16(below[x]) - int16(above[x]); x >= window {
				sum -= int16(below[x-window]) - int16(above[x-window])
			}
			if at := x - window/2; sum != 0 && at >= 0 && max(sum, -sum) > max(changes[at], -changes[at]) {
				changes[at] = sum
			}
		}
	}
}

// stretches returns where a row's changes pass the threshold with one sign.
func (t *tracer) stretches(y int, changes []int16) []run {
	var list []run
	least := int16(t.threshold * window)
	for x := 0; x < len(changes); {
		sign, from, sum := int16(1), x, 0
		if changes[x] < 0 {
			sign = -1
		}
		for ; x < len(changes) && sign*changes[x] >= least; x++ {
			sum += int(sign * changes[x])
		}
		if x == from {
			x++
		} else if x-from > 2 {
			list = append(list, run{y, from, x, float64(sum) / float64(window*(x-from))})
		}
	}
	return list
}

// isLine tells a line from the edge of some text, which is uneven along its length.
func (t *tracer) isLine(r run) bool {
	inText, size := 0, 0
	for _, s := range t.textSizes.Row(r.at)[r.from:r.to] {
		if s > 0 {
			inText, size = inText+1, max(size, int(s))
		}
	}
	length := r.to - r.from
	if 2*inText > length && float64(length-window) < t.shortestInText*max(float64(size), 1.3*t.em) {
		return false
	}
	uneven, allowed := 0, uint8(min(max(t.threshold, 0.35*r.contrast)+2, 255))
	above, below := t.planes[0].Row(r.at-1), t.planes[0].Row(r.at+1)
	for x := r.from + window/2; x < r.to-window/2-2; x++ {
		if max(above[x], above[x+2])-min(above[x], above[x+2]) > allowed || max(below[x], below[x+2])-min(below[x], below[x+2]) > allowed {
			uneven++
		}
	}
	return 6*uneven < length || inText == 0 && float64(length) > 3*t.em && t.standsClear(r)
}

// appendDashed adds a row of dashes as one run, if it is long and nothing lies close beside it.
func (t *tracer) appendDashed(runs, dashes []run) []run {
	if len(dashes) < 4 {
		return runs
	}
	whole, drawn := run{at: dashes[0].at, from: dashes[0].from, to: dashes[len(dashes)-1].to}, 0
	for _, d := range dashes {
		whole.contrast, drawn = whole.contrast+d.contrast/float64(len(dashes)), drawn+d.to-d.from
	}
	if length := whole.to - whole.from; float64(length) < 2.5*t.em || 3*drawn < length || !t.standsClear(whole) {
		return runs
	}
	return append(runs, whole)
}

// standsClear reports whether the ground is plain on both sides of a run.
func (t *tracer) standsClear(r run) bool {
	luma, away := t.planes[0], max(4, int(0.2*t.em))
	busy, allowed := 0, uint8(min(max(t.threshold, 0.5*r.contrast), 255))
	for _, y := range [2]int{max(r.at-away, 0), min(r.at+away, luma.H-1)} {
		row := luma.Row(y)
		for x := r.from; x < r.to-2; x++ {
			if max(row[x], row[x+2])-min(row[x], row[x+2]) > allowed {
				busy++
			}
		}
	}
	return 10*busy < r.to-r.from
}

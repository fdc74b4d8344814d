// Package edges finds the level and upright lines of a picture: rules however
// faint or dashed, and the places where one colour ends and another begins.
package edges

import (
	"cmp"
	"image"
	"slices"

	"kebiao/ingest/internal/picture/raster"
)

// A Segment is a stretch of line. For a level one, At is its y and From and To
// are x; for an upright one it is the other way round.
type Segment struct {
	At, From, To float64
	// Contrast is the change across it, from 0 to 255.
	Contrast float64
}

// Length is the distance between the segment's ends.
func (s Segment) Length() float64 { return s.To - s.From }

// Overlap returns how much of a range the segment covers.
func (s Segment) Overlap(from, to float64) float64 { return max(0, min(s.To, to)-max(s.From, from)) }

// The bits of Map.Marks.
const (
	LevelMark uint8 = 1 << iota
	UprightMark
)

// A Map is the lines of one picture, each kind sorted by At.
type Map struct {
	Level, Upright []Segment
	// Marks says for each pixel which kinds of line it is part of.
	Marks raster.Plane
	// Noise is the usual change between neighbouring pixels of plain ground.
	Noise float64
}

// Grainy reports whether the picture is as noisy as a photo or a scan.
func (m *Map) Grainy() bool { return m.Noise > 0.8 }

// Find returns the lines of a picture whose text is em pixels high, and lies
// within the given boxes.
func Find(planes raster.Planes, text []image.Rectangle, em float64) *Map {
	sizes := raster.NewPlane(planes[0].W, planes[0].H)
	for _, box := range text {
		sizes.Fill(box, uint8(min(box.Dx(), box.Dy(), 255)))
	}
	m := &Map{Marks: raster.NewPlane(sizes.W, sizes.H), Noise: noise(planes[0], sizes)}
	var runs [2][]run
	raster.Each(2, func(direction int) {
		t := tracer{planes: planes, textSizes: sizes, em: em, threshold: 4 + 3*m.Noise, shortestInText: 1.5}
		if direction == 1 {
			t.planes = raster.Planes{planes[0].Transposed(), planes[1].Transposed(), planes[2].Transposed()}
			t.textSizes, t.shortestInText = sizes.Transposed(), 0.9
		}
		if runs[direction] = t.runs(); m.Grainy() {
			runs[direction] = append(runs[direction], t.faintRuns(m.Noise)...)
			slices.SortStableFunc(runs[direction], func(a, b run) int { return a.at - b.at })
		}
	})
	level, upright := link(runs[0], em), link(runs[1], em)
	level, upright = attached(level, upright, em), attached(upright, level, em)
	for _, l := range level {
		m.Level = append(m.Level, l.Segment)
		for _, r := range l.runs {
			for x := r.from; x < r.to; x++ {
				m.Marks.Pix[r.at*sizes.W+x] |= LevelMark
			}
		}
	}
	for _, l := range upright {
		m.Upright = append(m.Upright, l.Segment)
		for _, r := range l.runs {
			for y := r.from; y < r.to; y++ {
				m.Marks.Pix[y*sizes.W+r.at] |= UprightMark
			}
		}
	}
	return m
}

// noise returns the mean change between neighbours outside text, leaving out real edges.
func noise(luma, text raster.Plane) float64 {
	const edge = 8
	sum, count := 0, 1
	for i := 0; i+2*luma.W < len(luma.Pix); i += 7 {
		a, b := luma.Pix[i], luma.Pix[i+2*luma.W]
		if d := int(max(a, b) - min(a, b)); text.Pix[i] == 0 && d < edge {
			sum, count = sum+d, count+1
		}
	}
	return float64(sum) / float64(count)
}

// A line is a segment with the runs that make it.
type line struct {
	Segment
	runs []run
}

// link joins runs into lines: the two sides of a rule, the parts between
// crossings, and the steps of a line that is not quite straight.
func link(runs []run, em float64) []line {
	near, gap := max(2, int(0.15*em)), max(5, int(0.4*em))
	var sets raster.Sets
	first := 0
	for i, r := range runs {
		sets.Add()
		for runs[first].at < r.at-near {
			first++
		}
		for j := first; j < i; j++ {
			if runs[j].from <= r.to+gap && r.from <= runs[j].to+gap {
				sets.Join(i, j)
			}
		}
	}
	groups := make([][]run, len(runs))
	for i, r := range runs {
		groups[sets.Root(i)] = append(groups[sets.Root(i)], r)
	}
	var lines []line
	for _, group := range groups {
		if group == nil {
			continue
		}
		l, weight := line{Segment{From: float64(group[0].from)}, group}, 0.0
		for _, r := range group {
			w := float64(r.to-r.from) * r.contrast
			l.At, weight = l.At+w*(float64(r.at)+0.5), weight+w
			l.From, l.To, l.Contrast = min(l.From, float64(r.from)), max(l.To, float64(r.to)), max(l.Contrast, r.contrast)
		}
		// Anything thicker is a texture.
		if l.At /= weight; float64(group[len(group)-1].at-group[0].at) < max(12, em)+0.03*l.Length() {
			lines = append(lines, l)
		}
	}
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(a.At, b.At) })
	return lines
}

// attached drops the short lines that do not run from one crossing line to
// another: they are strokes of text or of icons.
func attached(lines, crossing []line, em float64) []line {
	var kept []line
	for _, l := range lines {
		meets := func(end float64) bool {
			return slices.ContainsFunc(crossing, func(c line) bool {
				return c.At > end-0.6*em && c.At < end+0.6*em && c.From < l.At+0.6*em && c.To > l.At-0.6*em && c.Length() > 2*em
			})
		}
		if l.Length() >= 2.2*em || meets(l.From) && meets(l.To) {
			kept = append(kept, l)
		}
	}
	return kept
}

// Cover returns the share of a range that segments cover, of those that lie between two places.
func Cover(segments []Segment, low, high, from, to float64) float64 {
	first, _ := slices.BinarySearchFunc(segments, low, func(s Segment, at float64) int { return cmp.Compare(s.At, at) })
	var touching []Segment
	for _, s := range segments[first:] {
		if s.At > high {
			break
		}
		if s.Overlap(from, to) > 0 {
			touching = append(touching, s)
		}
	}
	slices.SortFunc(touching, func(a, b Segment) int { return cmp.Compare(a.From, b.From) })
	covered, reached := 0.0, from
	for _, s := range touching {
		covered, reached = covered+s.Overlap(reached, to), max(reached, s.To)
	}
	return covered / max(to-from, 1)
}

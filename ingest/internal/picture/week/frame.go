package week

import (
	"math"
	"slices"

	"kebiao/ingest/internal/layout"
	"kebiao/ingest/internal/picture/edges"
	"kebiao/ingest/internal/picture/lines"
	"kebiao/ingest/internal/picture/raster"
)

// A Frame is the text of a picture with the labels of its week, if it shows one.
type Frame struct {
	text   []*lines.Line
	edges  *edges.Map
	planes raster.Planes
	em     float64
	days   []day
	// head encloses the days and their dates.
	head   layout.Box
	labels []label
	// glosses say again, below a label, which periods it means.
	glosses []*lines.Line
	// xs are the boundaries of the days' columns, and ys those of the labels' rows.
	xs, ys []float64
}

// Find looks for one week with its days across the top, and mends its labels.
func Find(text []*lines.Line, found *edges.Map, planes raster.Planes) *Frame {
	f := &Frame{text: splitDays(text), edges: found, planes: planes, em: lines.UsualSize(text)}
	rows := headers(f.text)
	if daysRunDown(f.text) {
		// Then 一 to 七 across the top are periods.
		rows = slices.DeleteFunc(rows, func(row []day) bool { return row[0].bare })
	}
	for _, f.days = range rows {
		f.mendDays()
		f.mendDates()
	}
	if len(rows) == 1 {
		f.findColumns()
		f.findLabels()
	}
	return f
}

// Text returns the picture's lines, but for those that Table has taken.
func (f *Frame) Text() []*lines.Line { return f.text }

func (f *Frame) drop(unwanted func(*lines.Line) bool) { f.text = slices.DeleteFunc(f.text, unwanted) }

// strongest returns the place between two others where segments cover most of a range.
func (f *Frame) strongest(segments []edges.Segment, low, high, from, to float64) (at, cover float64) {
	for _, s := range segments {
		if s.At > low && s.At < high {
			if c := edges.Cover(segments, s.At-0.25*f.em, s.At+0.25*f.em, from, to); c > cover && s.Overlap(from, to) > 0 {
				at, cover = s.At, c
			}
		}
	}
	return at, cover
}

func (f *Frame) findColumns() {
	f.xs = make([]float64, len(f.days)+1)
	depth := float64(f.planes[0].H) - f.head.Bottom
	for i, d := range f.days[1:] {
		at, cover := f.strongest(f.edges.Upright, f.days[i].Right, d.Left, f.head.Bottom, f.head.Bottom+depth)
		if f.xs[i+1] = at; cover*depth < 3*f.em {
			f.xs[i+1] = (f.days[i].CenterX() + d.CenterX()) / 2
		}
	}
	n := len(f.days)
	f.xs[0] = min(f.xs[1]-min(2*(f.xs[1]-f.days[0].CenterX()), 1.15*f.widestColumn()), f.days[0].Left)
	f.xs[n] = max(2*f.days[n-1].CenterX()-f.xs[n-1], f.xs[n-1]+f.dayPitch()*0.9)
}

func (f *Frame) widestColumn() float64 {
	widest := 0.0
	for i := 2; i < len(f.days); i++ {
		widest = max(widest, f.xs[i]-f.xs[i-1])
	}
	return widest
}

// daysRuled reports whether rules part the weekdays.
func (f *Frame) daysRuled() bool {
	ruled := 0
	for i, d := range f.days[1:] {
		// The sides of rounded tiles stop short of their bottoms.
		below, found := nearest(f.edges.Level, d.Bottom, f.labels[0].Top, d.Left, d.Right)
		if edges.Cover(f.edges.Upright, f.days[i].Right, d.Left, d.Top, d.Bottom) > 0.8 &&
			(!found || edges.Cover(f.edges.Upright, f.days[i].Right, d.Left, below.At-0.3*f.em, below.At) > 0.4) {
			ruled++
		}
	}
	return 4*ruled >= 3*(len(f.days)-1)
}

// labelsRuled reports whether rules part the periods.
func (f *Frame) labelsRuled() bool {
	ruled := 0
	for i, l := range f.labels[1:] {
		if edges.Cover(f.edges.Level, f.labels[i].Bottom, l.Top, l.Left, l.Right) > 0.8 {
			ruled++
		}
	}
	return 4*ruled >= 3*(len(f.labels)-1)
}

// labelGroups returns each label with the times that go with it. A time belongs
// to the label above it, unless the first label shows that times stand above.
func (f *Frame) labelGroups() [][]*lines.Line {
	groups := make([][]*lines.Line, len(f.labels))
	for i, l := range f.labels {
		groups[i] = []*lines.Line{l.Line}
	}
	first, last, pitch := f.labels[0], f.labels[len(f.labels)-1], f.rowPitch()
	var clocks []*lines.Line
	lead := 0.0
	for _, l := range f.text {
		if (isClock(l) || slices.Contains(f.glosses, l)) && l.CenterX() < f.xs[0] && l.Right > first.Left-8*f.em && l.Top > f.head.Bottom && l.Top < last.Bottom+0.8*pitch &&
			!slices.ContainsFunc(f.labels, func(o label) bool { return o.Line == l }) {
			clocks, lead = append(clocks, l), max(lead, first.CenterY()-l.CenterY())
		}
	}
	for _, l := range clocks {
		row := 0
		for row+1 < len(f.labels) && l.CenterY() > f.labels[row+1].CenterY()-min(lead, pitch/2)-0.4*f.em {
			row++
		}
		groups[row] = append(groups[row], l)
	}
	return groups
}

func boxOf(text []*lines.Line) layout.Box {
	box := text[0].Box
	for _, l := range text {
		box = box.Union(l.Box)
	}
	return box
}

// findRows puts a boundary between each two labels: on the rule or the cards'
// edges there, or else as far above the label as those are elsewhere.
func (f *Frame) findRows(groups [][]*lines.Line) {
	n := len(groups)
	f.ys = make([]float64, n+1)
	boxes, seen := make([]layout.Box, n), make([]bool, n+1)
	for i, group := range groups {
		boxes[i] = boxOf(group)
	}
	var leads []float64
	right := f.xs[len(f.days)]
	for i := 1; i < n; i++ {
		at, cover := f.strongest(f.edges.Level, boxes[i-1].Bottom, boxes[i].Top, boxes[i].Left, right)
		if f.ys[i], seen[i] = at, cover > 0.6/float64(len(f.days)+1); seen[i] {
			leads = append(leads, (boxes[i].Top-at)/(boxes[i].Top-boxes[i-1].Bottom))
		}
	}
	lead := layout.Median(leads)
	if len(leads) == 0 {
		lead = f.leadWithoutEdges(boxes)
	}
	for i := 1; i < n; i++ {
		if !seen[i] {
			f.ys[i] = boxes[i].Top - lead*(boxes[i].Top-boxes[i-1].Bottom)
		}
		f.ys[i] = max(f.ys[i], f.ys[i-1]+1)
	}
	room := f.rowPitch() - boxes[n-1].Height()
	f.ys[0] = min(max(f.head.Bottom+1, boxes[0].Top-max(room*lead, f.ys[1]-boxes[0].Bottom)), f.ys[1]-1)
	f.ys[n] = max(boxes[n-1].Bottom+max(room*(1-lead), boxes[n-1].Top-f.ys[n-1]), f.ys[n-1]+1)
	for _, i := range [2]int{0, n} {
		low, high := max(f.head.Bottom, f.ys[0]-0.4*f.rowPitch()), boxes[0].Top
		if i == n {
			low, high = boxes[n-1].Bottom, f.ys[n]+0.3*f.rowPitch()
		}
		if at, cover := f.strongest(f.edges.Level, low, high, boxes[0].Left, right); cover > 0.5 && math.Abs(at-f.ys[i]) < 0.4*f.rowPitch() && (i == 0) == (at < f.ys[1]) {
			f.ys[i] = at
		}
	}
}

// leadWithoutEdges returns the share of the gap between labels that belongs to
// the lower one: a half if they are centred in their rows, and little if text
// starts level with them and runs on below.
func (f *Frame) leadWithoutEdges(boxes []layout.Box) float64 {
	above, below := 0, 0
	for _, l := range f.text {
		if l.CenterX() < f.xs[0] || l.Top < f.head.Bottom {
			continue
		}
		if l.CenterY() < boxes[0].Top {
			above++
		} else if l.CenterY() > boxes[0].Bottom && l.CenterY() < boxes[1].Top {
			below++
		}
	}
	if above == 0 && below > 1 {
		return math.Min(0.5, 0.4*f.em/(boxes[1].Top-boxes[0].Bottom))
	}
	return 0.5
}

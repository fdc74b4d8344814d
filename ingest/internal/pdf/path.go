package pdf

import (
	"math"

	"kebiao/ingest/internal/layout"
)

// The heights between which a shape or a picture may be lettering.
const minLetterHeight, maxLetterHeight = 3, 36

// path is the path under construction. A curve is kept as its end point.
type path struct {
	points []pathPoint
	// start is the index of the current subpath's first point.
	start    int
	clipping bool
}

type pathPoint struct {
	point
	// verb is how the point is reached: m (move), l (line) or c (curve).
	verb byte
}

func (p *painter) pathOperator(op []byte) bool {
	switch string(op) {
	case "m", "l":
		p.addPoint(op[0], p.number(0), p.number(1))
	case "c":
		p.addPoint('c', p.number(4), p.number(5))
	case "v", "y":
		p.addPoint('c', p.number(2), p.number(3))
	case "re":
		x, y, w, h := p.number(0), p.number(1), p.number(2), p.number(3)
		p.addPoint('m', x, y)
		p.addPoint('l', x+w, y)
		p.addPoint('l', x+w, y+h)
		p.addPoint('l', x, y+h)
		p.closePath()
	case "h":
		p.closePath()
	case "W", "W*":
		p.clipping = true
	case "n", "S", "f", "F", "f*", "B", "B*", "s", "b", "b*":
		p.paint(op[0])
	default:
		return false
	}
	return true
}

func (p *painter) addPoint(verb byte, x, y float64) {
	if verb == 'm' {
		p.start = len(p.points)
	}
	p.points = append(p.points, pathPoint{p.ctm.apply(x, y), verb})
}

func (p *painter) closePath() {
	if p.start < len(p.points) {
		p.points = append(p.points, pathPoint{p.points[p.start].point, 'l'})
	}
}

func (p *painter) paint(op byte) {
	if op == 's' || op == 'b' {
		p.closePath()
	}
	if op != 'n' && op|0x20 != 's' && p.fillAlpha > 0.05 {
		p.fill()
	}
	if op != 'n' && op|0x20 != 'f' && p.strokeAlpha > 0.05 {
		for shape := range p.subpaths {
			p.stroke(shape)
		}
	}
	if p.clipping && len(p.points) > 0 {
		p.clip = p.clip.Intersect(pathBounds(p.points))
		p.blended = p.blended || len(p.points) > 6
	}
	p.path = path{points: p.points[:0]}
}

func pathBounds(points []pathPoint) layout.Box {
	box := bounds()
	for _, q := range points {
		box = box.Union(layout.Box{Left: q.x, Top: q.y, Right: q.x, Bottom: q.y})
	}
	return box
}

// straight returns the box of the step to points[i], and whether that step is a
// horizontal or vertical line.
func straight(points []pathPoint, i int) (layout.Box, bool) {
	box := pathBounds(points[i-1 : i+1])
	short, long := min(box.Width(), box.Height()), max(box.Width(), box.Height())
	return box, points[i].verb == 'l' && long > 0 && short <= min(2, 0.03*long)
}

func (p *path) subpaths(yield func([]pathPoint) bool) {
	for rest := p.points; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].verb != 'm' {
			n++
		}
		if !yield(rest[:n]) {
			return
		}
		rest = rest[n:]
	}
}

func (p *painter) addFrame(box layout.Box) {
	for _, side := range box.Sides() {
		p.addRule(side)
	}
}

func (p *painter) stroke(points []pathPoint) {
	// The straight sides of a rounded frame do not meet.
	if len(points) >= 9 && points[0].point == points[len(points)-1].point {
		if box := pathBounds(points); isBoxLike(points, box) {
			p.addFrame(box)
			return
		}
	}
	for i := 1; i < len(points); i++ {
		if box, ok := straight(points, i); ok {
			p.addRule(box)
		}
	}
}

func (p *painter) addRule(box layout.Box) {
	// The clip often runs along the outer rules.
	if box = box.Intersect(p.clip.Inset(-1)); box.Width() >= 0 && box.Height() >= 0 {
		p.page.Rules = append(p.page.Rules, layout.Rule{Box: box, Order: p.marks()})
	}
}

func (p *painter) fill() {
	firstFill := len(p.page.Fills)
	for shape := range p.subpaths {
		box := pathBounds(shape)
		if !isBoxLike(shape, box) {
			if len(shape) > 10 && box.Height() > minLetterHeight && box.Height() < maxLetterHeight && box.Width() < maxLetterHeight {
				p.outlines++
			} else if box.Height() >= maxLetterHeight {
				p.stroke(shape)
			}
			continue
		}
		if box = box.Intersect(p.clip.Inset(-0.5)); !(box.Width() >= 0 && box.Height() >= 0) {
			continue
		}
		// A box inside another box of the same path is a hole: the two make a frame.
		if last := len(p.page.Fills) - 1; last >= firstFill && min(box.Width(), box.Height()) > 3 {
			if other := p.page.Fills[last].Box; other.Intersect(box).Area() > 0.7*max(other.Area(), box.Area()) {
				p.page.Fills = p.page.Fills[:last]
				p.addFrame(box)
				continue
			}
		}
		p.noteEraser(box)
		p.page.Fills = append(p.page.Fills, layout.Fill{Box: box, Color: p.color, Order: p.marks()})
	}
}

// isBoxLike reports whether a shape nearly fills its bounding box, as do
// rectangles, rounded rectangles and mitred borders.
func isBoxLike(shape []pathPoint, box layout.Box) bool {
	if len(shape) < 3 || len(shape) > 10 && box.Width() < maxLetterHeight && box.Height() < maxLetterHeight {
		return false
	}
	area := 0.0
	previous := shape[len(shape)-1]
	for _, q := range shape {
		area += (previous.x - q.x) * (previous.y + q.y - 2*box.Top) / 2
		previous = q
	}
	return math.Abs(area) >= 0.8*box.Area() || min(box.Width(), box.Height()) < 1.6
}

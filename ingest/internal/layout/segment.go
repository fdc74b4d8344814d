package layout

import (
	"cmp"
	"slices"
	"sort"
)

// A segment is a visible stretch of rule. For a horizontal one, at is its y and
// from and to are x; for a vertical one it is the other way round.
type segment struct {
	at, from, to float64
	order        int
}

// ruling holds segments sorted by position.
type ruling struct{ horizontal, vertical []segment }

func transpose(b Box) Box { return Box{b.Top, b.Left, b.Bottom, b.Right} }

// findRuling returns the visible rules of a page, and the fills that are not rules.
func findRuling(p *Page, em float64) (ruling, []Fill) {
	var r ruling
	var areas []Fill
	add := func(b Box, order int) {
		// A dot may belong to a dotted line in either direction.
		if b.Width() >= 0.7*b.Height() {
			r.horizontal = append(r.horizontal, segment{b.CenterY(), b.Left, b.Right, order})
		}
		if b.Height() >= 0.7*b.Width() {
			r.vertical = append(r.vertical, segment{b.CenterX(), b.Top, b.Bottom, order})
		}
	}
	for _, rule := range p.Rules {
		add(rule.Box, rule.Order)
	}
	for _, f := range p.Fills {
		if min(f.Width(), f.Height()) > max(0.35*em, 1.6) {
			areas = append(areas, f)
		}
	}
	for i, f := range p.Fills {
		if min(f.Width(), f.Height()) <= max(0.35*em, 1.6) && !extendsArea(p.Fills, i, em) {
			add(f.Box, f.Order)
		}
	}
	r.horizontal = joinSegments(hideCovered(r.horizontal, areas, em, func(b Box) Box { return b }), em)
	r.vertical = joinSegments(hideCovered(r.vertical, areas, em, transpose), em)
	return r, areas
}

// extendsArea reports whether a thin fill is only a strip of the shading beside
// it: word processors paint a cell's margins separately.
func extendsArea(fills []Fill, i int, em float64) bool {
	strip := fills[i]
	if min(strip.Width(), strip.Height()) < 0.1*em || slices.Max(strip.Color[:]) < 100 {
		return false
	}
	return slices.ContainsFunc(fills[max(0, i-3):min(len(fills), i+4)], func(f Fill) bool {
		return f.Color == strip.Color && min(f.Width(), f.Height()) > 0.8*em && f.Inset(-0.1*em).Intersect(strip.Box).Area() > 0
	})
}

func byPosition(a, b segment) int { return cmp.Compare(a.at, b.at) }

// between returns the sorted segments whose position lies in a range.
func between(segments []segment, low, high float64) []segment {
	segments = segments[sort.Search(len(segments), func(i int) bool { return segments[i].at >= low }):]
	return segments[:sort.Search(len(segments), func(i int) bool { return segments[i].at > high })]
}

// hideCovered removes the stretches over which a fill was painted later. It
// works on horizontal segments; orient brings a box into their frame.
func hideCovered(segments []segment, areas []Fill, em float64, orient func(Box) Box) []segment {
	slices.SortFunc(segments, byPosition)
	holes := map[int][]segment{}
	budget := maxWork
	for _, area := range areas {
		b := orient(area.Box)
		first := sort.Search(len(segments), func(i int) bool { return segments[i].at >= b.Top+0.4*em })
		for i := first; i < len(segments) && segments[i].at < b.Bottom-0.4*em && budget > 0; i++ {
			budget--
			if s := segments[i]; s.order < area.Order && s.from < b.Right && s.to > b.Left {
				holes[i] = append(holes[i], segment{from: b.Left, to: b.Right})
				budget -= 100
			}
		}
	}
	if len(holes) == 0 {
		return segments
	}
	var visible []segment
	for i, s := range segments {
		slices.SortFunc(holes[i], byStart)
		for _, hole := range holes[i] {
			if hole.from > s.from {
				visible = append(visible, segment{at: s.at, from: s.from, to: hole.from})
			}
			s.from = max(s.from, hole.to)
		}
		if s.from < s.to {
			visible = append(visible, s)
		}
	}
	return visible
}

func byStart(a, b segment) int { return cmp.Compare(a.from, b.from) }

// joinSegments joins the dashes and parts of each rule, and drops specks. The
// segments must be sorted by position.
func joinSegments(segments []segment, em float64) []segment {
	var joined []segment
	for len(segments) > 0 {
		n := 1
		for n < len(segments) && segments[n].at-segments[0].at < 0.12*em {
			n++
		}
		level := segments[:n]
		at := level[n/2].at
		slices.SortFunc(level, byStart)
		for i := 0; i < n; {
			s := segment{at: at, from: level[i].from, to: level[i].to}
			for i++; i < n && level[i].from-s.to < 0.7*em; i++ {
				s.to = max(s.to, level[i].to)
			}
			if s.to-s.from > 0.7*em {
				joined = append(joined, s)
			}
		}
		segments = segments[n:]
	}
	return joined
}

// maxWork bounds the steps that compare every shape with many others, so that
// a drawing of countless lines cannot stall the reader.
const maxWork = 20_000_000

// networks groups the segments that touch, and leaves out lone ones.
func (r ruling) networks(reach float64) []ruling {
	parent := make([]int, len(r.horizontal)+len(r.vertical))
	for i := range parent {
		parent[i] = i
	}
	root := func(i int) int {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	budget := maxWork
	for i, h := range r.horizontal {
		first := sort.Search(len(r.vertical), func(j int) bool { return r.vertical[j].at >= h.from-reach })
		for j := first; j < len(r.vertical) && r.vertical[j].at <= h.to+reach && budget > 0; j++ {
			budget--
			if v := r.vertical[j]; h.at >= v.from-reach && h.at <= v.to+reach {
				parent[root(len(r.horizontal)+j)] = root(i)
			}
		}
	}
	index := map[int]int{}
	var groups []ruling
	for j, v := range r.vertical {
		if top := root(len(r.horizontal) + j); top < len(r.horizontal) {
			if _, ok := index[top]; !ok {
				index[top], groups = len(groups), append(groups, ruling{})
			}
			groups[index[top]].vertical = append(groups[index[top]].vertical, v)
		}
	}
	for i, h := range r.horizontal {
		if k, ok := index[root(i)]; ok {
			groups[k].horizontal = append(groups[k].horizontal, h)
		}
	}
	return groups
}

// extent returns the box around a ruling that has segments of both directions.
func (r ruling) extent() Box {
	b := Box{r.vertical[0].at, r.horizontal[0].at, r.vertical[len(r.vertical)-1].at, r.horizontal[len(r.horizontal)-1].at}
	for _, h := range r.horizontal {
		b.Left, b.Right = min(b.Left, h.from), max(b.Right, h.to)
	}
	for _, v := range r.vertical {
		b.Top, b.Bottom = min(b.Top, v.from), max(b.Bottom, v.to)
	}
	return b
}

// coverage returns how much of the range the best of the segments covers.
func coverage(segments []segment, from, to float64) float64 {
	best := 0.0
	for _, s := range segments {
		best = max(best, min(s.to, to)-max(s.from, from))
	}
	return best
}

// markStruck marks the glyphs that have a line of their own through them.
func markStruck(pieces []piece, horizontal []segment) {
	for _, p := range pieces {
		h := p.Height()
		for _, s := range between(horizontal, p.Top+0.35*h, p.Top+0.7*h) {
			if s.from < p.Left-0.3*h || s.to > p.Right+0.6*h {
				continue
			}
			for i := range p.glyphs {
				if g := &p.glyphs[i]; g.CenterX() > s.from && g.CenterX() < s.to {
					g.struck = true
				}
			}
		}
	}
}

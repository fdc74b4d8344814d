package layout

import (
	"cmp"
	"slices"
)

// A gutter is a range of x with a constant number of pieces across it.
type gutter struct {
	from, to  float64
	crossings int
}

func gutters(pieces []piece) []gutter {
	type event struct {
		x    float64
		step int
	}
	events := make([]event, 0, 2*len(pieces))
	for _, p := range pieces {
		events = append(events, event{p.Left, 1}, event{p.Right, -1})
	}
	slices.SortFunc(events, func(a, b event) int { return cmp.Compare(a.x, b.x) })
	var list []gutter
	crossings := 0
	for i, e := range events[:len(events)-1] {
		if crossings += e.step; events[i+1].x > e.x {
			list = append(list, gutter{e.x, events[i+1].x, crossings})
		}
	}
	return list
}

// columnBoundaries puts a boundary in the clearest place between each two
// headings, and in each clear gutter outside them, where row labels stand.
func (s *sheet) columnBoundaries(body []piece, heads []Box, box Box) []float64 {
	xs := []float64{box.Left - 0.3*s.em}
	all := gutters(body)
	for ; len(all) > 0 && all[0].from < heads[0].Right; all = all[1:] {
		if g := all[0]; g.crossings == 0 && g.to-g.from > 0.6*s.em && g.to <= heads[0].Left {
			xs = append(xs, (g.from+g.to)/2)
		}
	}
	for i, head := range heads[1:] {
		best := gutter{heads[i].Right, head.Left, len(body) + 1}
		for ; len(all) > 0 && all[0].from < head.Left; all = all[1:] {
			g := all[0]
			if g.from >= heads[i].Right && (g.crossings < best.crossings || g.crossings == best.crossings && g.to-g.from > best.to-best.from) {
				best = g
			}
		}
		x := min(max((heads[i].CenterX()+head.CenterX())/2, best.from), best.to)
		flushLeft := slices.ContainsFunc(body, func(p piece) bool {
			return near(p.Left, head.Left, 0.03*s.em) && !near(p.Right, head.Right, 0.3*s.em)
		})
		if flushLeft || x == best.to {
			x = max(best.to-0.3*s.em, (best.from+best.to)/2)
		} else if x == best.from {
			x = min(best.from+0.3*s.em, (best.from+best.to)/2)
		}
		xs = append(xs, x)
	}
	for _, g := range all {
		if g.crossings == 0 && g.to-g.from > 0.6*s.em && g.from >= heads[len(heads)-1].Right {
			xs = append(xs, (g.from+g.to)/2)
		}
	}
	// Nothing shows where the last column ends, so it is taken to be like its neighbour.
	last := len(xs) - 1
	return append(xs, max(box.Right+0.3*s.em, min(2*xs[last]-xs[last-1], box.Right+3*s.em)))
}

package attend

import (
	"cmp"
	"slices"
)

// An allotment shares each course's allowance among the weeks. Every lesson
// that it frees, also in part, counts as an absence, since any may become one.
type allotment struct {
	choices []*choice
	// left is how many more absences each course allows.
	left map[*Course]int
}

// fill frees as many lessons as the weeks want and the allowances permit. The
// weeks take turns, so that the first does not use up what the last needs.
func (a *allotment) fill(weeks []Week) {
	open := make([][]*choice, len(weeks))
	for _, c := range a.choices {
		if c.bar == nil {
			open[c.week] = append(open[c.week], c)
		}
	}
	for turn, more := 0, true; more; turn++ {
		more = false
		for i, w := range weeks {
			if turn < w.Wanted && a.freeOne(open, i, map[int]bool{}) {
				more = true
			}
		}
	}
}

// freeOne frees the safest lesson of a week that its course still allows.
// Failing that, it has another week give up an absence and free something else.
func (a *allotment) freeOne(open [][]*choice, week int, tried map[int]bool) bool {
	tried[week] = true
	candidates := slices.DeleteFunc(slices.Clone(open[week]), func(c *choice) bool { return c.freed })
	// A lesson that can be missed whole is of a lower level than one that cannot, so it comes first.
	slices.SortStableFunc(candidates, func(x, y *choice) int {
		return cmp.Or(cmp.Compare(*x.course.Risk.Probability, *y.course.Risk.Probability), cmp.Compare(a.left[y.course], a.left[x.course]))
	})
	for _, c := range candidates {
		if a.left[c.course] > 0 {
			c.freed = true
			a.left[c.course]--
			return true
		}
	}
	for _, c := range candidates {
		for other, lessons := range open {
			at := slices.IndexFunc(lessons, func(rival *choice) bool { return rival.freed && rival.course == c.course })
			if at >= 0 && !tried[other] && a.freeOne(open, other, tried) {
				lessons[at].freed, c.freed = false, true
				return true
			}
		}
	}
	return false
}

package sheet

import (
	"cmp"
	"slices"
	"sort"

	"kebiao/ingest/internal/document"
)

// PointsPerCharacter converts the unit of column widths, for the usual font.
const PointsPerCharacter = 6

// An Axis holds the heights of rows or the widths of columns.
type Axis struct {
	usual  float64
	ranges []sizedRange
}

type sizedRange struct {
	first, last int
	size        float64
}

// Set gives a size in points to the rows or columns from first to last. A
// size of 0 hides them, and a negative one leaves them as usual.
func (a *Axis) Set(first, last int, size float64, hidden bool) {
	if hidden {
		size = 0
	}
	if size >= 0 && first <= last && len(a.ranges) < document.MaxCells {
		a.ranges = append(a.ranges, sizedRange{first, last, size})
	}
}

func (a *Axis) length(from, to int) float64 {
	total := float64(to-from) * a.usual
	for _, r := range a.ranges {
		if n := min(r.last+1, to) - max(r.first, from); n > 0 {
			total += float64(n) * (r.size - a.usual)
		}
	}
	return total
}

// hiddenRanges are sorted, and neither overlap nor touch.
type hiddenRanges []sizedRange

func (a *Axis) hidden() hiddenRanges {
	slices.SortFunc(a.ranges, func(r, s sizedRange) int { return cmp.Compare(r.first, s.first) })
	var joined hiddenRanges
	for _, r := range a.ranges {
		switch n := len(joined); {
		case r.size != 0:
		case n > 0 && r.first <= joined[n-1].last+1:
			joined[n-1].last = max(joined[n-1].last, r.last)
		default:
			joined = append(joined, r)
		}
	}
	return joined
}

func (h hiddenRanges) cover(first, last int) bool {
	i := sort.Search(len(h), func(i int) bool { return h[i].last >= last })
	return i < len(h) && h[i].first <= first
}

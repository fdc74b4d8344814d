package edges

// faintRuns finds the dark rules that a photo's noise hides from near by. It
// averages along them, and so places their ends only roughly.
func (t *tracer) faintRuns(noise float64) []run {
	const clip = 16
	luma, reach, away := t.planes[0], int(1.5*t.em), max(2, int(0.15*t.em))
	// Depths are doubled, to stay whole.
	least := 2.4 + 0.6*noise
	sums := make([]int, luma.W+1)
	deep := func(from, to int) bool {
		from, to = max(from, 0), min(to, luma.W)
		return float64(sums[to]-sums[from]) >= least*float64(to-from)
	}
	var runs []run
	for y := away; y < luma.H-away && len(runs) < maxRuns; y++ {
		above, row, below, text := luma.Row(y-away), luma.Row(y), luma.Row(y+away), t.textSizes.Row(y)
		for x, v := range row {
			depth := 0
			if text[x] == 0 {
				// The dark side of an edge is no rule.
				a, b := int(above[x])-int(v), int(below[x])-int(v)
				if depth = min(max(a+b, -clip), clip); max(a-b, b-a) > clip {
					depth = 0
				}
			}
			sums[x+1] = sums[x] + depth
		}
		for x := 0; x < luma.W; x++ {
			from := x
			for x < luma.W && deep(x-reach, x+reach) {
				x++
			}
			to := x
			for from < to && !deep(from, from+window) {
				from++
			}
			for from < to && !deep(to-window, to) {
				to--
			}
			if float64(to-from) > 4*t.em {
				runs = append(runs, run{y, from, to, least})
			}
		}
	}
	return runs
}

package calendar

import (
	"maps"
	"slices"

	"kebiao/internal/notation"
	"kebiao/schedule"
)

// A claim says that a date lies in one of some teaching weeks.
type claim struct {
	date  schedule.Date
	weeks []int
}

// inferTerm finds week 1 from the week numbers that entries mention. The start is zero
// if they contradict each other or there are none, and sure unless another fits them as well.
func inferTerm(lessons, others []item) (best schedule.Term, sure bool) {
	var claims []claim
	for _, it := range lessons {
		switch {
		case it.moved:
		case it.week > 0:
			claims = append(claims, claim{it.date, []int{it.week}})
		case it.weeks != nil && it.weeks.List != nil:
			claims = append(claims, claim{it.date, it.weeks.List})
		}
	}
	// Some calendars mark each week with an entry of its own.
	for _, it := range others {
		title := notation.Fold(it.Name)
		if weeks, n := notation.ScanWeeks(title); n == len(title) && len(weeks.List) == 1 {
			claims = append(claims, claim{it.date, weeks.List})
		}
	}
	// A week that a lesson's date could be in proposes a start, so the true one is proposed by them all.
	most := 0
	for _, sundayFirst := range []bool{false, true} {
		votes := map[schedule.Date]int{}
		for _, c := range claims {
			monday := c.date.Monday()
			if sundayFirst {
				monday = (c.date + 1).Monday()
			}
			for _, week := range c.weeks {
				votes[monday-schedule.Date(7*(week-1))]++
			}
		}
		// Of starts that fit equally, the latest leaves no first weeks unexplained.
		for _, start := range slices.Backward(slices.Sorted(maps.Keys(votes))) {
			if votes[start] > most && start > 0 {
				best, most, sure = schedule.Term{Start: start, SundayFirst: sundayFirst}, votes[start], true
			} else if votes[start] == most && sundayFirst == best.SundayFirst {
				sure = false
			}
		}
	}
	if most*5 < len(claims)*4 {
		return schedule.Term{}, false
	}
	return best, sure
}

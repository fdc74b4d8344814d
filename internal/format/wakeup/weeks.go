package wakeup

import (
	"fmt"

	"kebiao/internal/notation"
)

// A weekRun is the only set of weeks that WakeUp knows: a range, with all, the odd or the even weeks.
type weekRun struct {
	first, last int
	parity      notation.Parity
}

// runsOf covers sorted weeks with runs.
func runsOf(weeks []int) []weekRun {
	var runs []weekRun
	for len(weeks) > 0 {
		length := func(step int) int {
			n := 1
			for n < len(weeks) && weeks[n] == weeks[n-1]+step {
				n++
			}
			return n
		}
		n, parity := length(1), notation.AnyParity
		if alternate := length(2); alternate > 2 {
			n, parity = alternate, []notation.Parity{notation.Even, notation.Odd}[weeks[0]%2]
		}
		runs, weeks = append(runs, weekRun{weeks[0], weeks[n-1], parity}), weeks[n:]
	}
	return runs
}

// weeks lists the run. Of the weeks that no term has, it keeps only enough to be reported.
func (r weekRun) weeks() []int {
	var list []int
	for week := max(r.first, 0); week <= min(r.last, notation.MaxWeek+2); week++ {
		if r.parity.Admits(week) {
			list = append(list, week)
		}
	}
	return list
}

func (r weekRun) String() string {
	if r.first == r.last {
		return fmt.Sprint(r.first)
	}
	return fmt.Sprintf("%d-%d%s", r.first, r.last, [...]string{notation.Odd: "单", notation.Even: "双"}[r.parity])
}

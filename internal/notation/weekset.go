package notation

import (
	"fmt"
	"math/bits"
	"strings"
)

// A WeekSet holds weeks from 1 to MaxWeek, one bit each, so that & and | combine sets.
type WeekSet uint64

// WeeksOf returns the set of these weeks, without any that no term can have.
func WeeksOf(weeks ...int) (set WeekSet) {
	for _, week := range weeks {
		if week >= 1 && week <= MaxWeek {
			set |= 1 << week
		}
	}
	return set
}

// WeeksThrough returns the weeks from 1 to last.
func WeeksThrough(last int) WeekSet { return 1<<(min(max(last, 0), MaxWeek)+1) - 2 }

// Has reports whether the set holds a week.
func (s WeekSet) Has(week int) bool { return s&WeeksOf(week) != 0 }

// Len counts the weeks.
func (s WeekSet) Len() int { return bits.OnesCount64(uint64(s)) }

// List returns the weeks in order. It is never nil.
func (s WeekSet) List() []int {
	list := make([]int, 0, s.Len())
	for ; s != 0; s &= s - 1 {
		list = append(list, bits.TrailingZeros64(uint64(s)))
	}
	return list
}

// MarshalJSON writes the list of weeks.
func (s WeekSet) MarshalJSON() ([]byte, error) {
	return []byte(strings.ReplaceAll(fmt.Sprint(s.List()), " ", ",")), nil
}

// Runs prints the set as runs, such as 1-8,10. A run of every second week
// carries the mark for odd or for even weeks: 1-15(单),16.
func (s WeekSet) Runs(odd, even string) string {
	var parts []string
	var plain []int
	flush := func() {
		if len(plain) > 0 {
			parts, plain = append(parts, Ranges(plain)), nil
		}
	}
	for list := s.List(); len(list) > 0; {
		n := 1
		for n < len(list) && list[n] == list[n-1]+2 && !s.Has(list[0]-1) {
			n++
		}
		// The week that begins an unbroken run belongs to that run.
		if n > 1 && s.Has(list[n-1]+1) {
			n--
		}
		if n < 4 {
			plain, list = append(plain, list[0]), list[1:]
			continue
		}
		flush()
		parts = append(parts, fmt.Sprintf("%d-%d(%s)", list[0], list[n-1], [2]string{even, odd}[list[0]%2]))
		list = list[n:]
	}
	flush()
	return strings.Join(parts, ",")
}

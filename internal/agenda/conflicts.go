package agenda

import (
	"sort"
	"time"

	"kebiao/internal/entity"
)

// A Conflict is two things at once. Start and End are the time that they share.
type Conflict struct {
	Start time.Time `json:"start"`
	End   time.Time `json:"end"`
	// Certainty is confirmed, or possible where a time is rough or an estimate.
	Certainty string             `json:"certainty"`
	A         *entity.Occurrence `json:"a"`
	B         *entity.Occurrence `json:"b"`
}

// A sweep counts and pages overlapping pairs without making them all, since
// their number grows with the square of the lessons.
type sweep struct {
	// busy is in order of start, so each overlaps a run of those that follow it.
	busy []*entity.Occurrence
	// marked are the places of those that a pair must include one of. Nil marks all.
	marked []int
}

func newSweep(busy []*entity.Occurrence, mark func(*entity.Occurrence) bool) sweep {
	s := sweep{busy: busy}
	if mark != nil {
		s.marked = []int{}
		for i, o := range busy {
			if mark(o) {
				s.marked = append(s.marked, i)
			}
		}
	}
	return s
}

// partners returns how many later occurrences pair with the ith, and finds the nth of them.
func (s sweep) partners(i int) (count int, nth func(int) int) {
	_, end := s.busy[i].Bounds()
	count = sort.Search(len(s.busy)-i-1, func(n int) bool {
		start, _ := s.busy[i+1+n].Bounds()
		return !start.Before(end)
	})
	first := sort.SearchInts(s.marked, i)
	if s.marked == nil || first < len(s.marked) && s.marked[first] == i {
		return count, func(n int) int { return i + 1 + n }
	}
	return sort.SearchInts(s.marked, i+1+count) - first, func(n int) int { return s.marked[first+n] }
}

// pairs makes those from offset on, up to limit of them, and counts all.
func (s sweep) pairs(offset, limit int) (page []Conflict, total int) {
	page = []Conflict{}
	for i := range s.busy {
		count, nth := s.partners(i)
		for n := max(offset-total, 0); n < count && len(page) < limit; n++ {
			page = append(page, conflictOf(s.busy[i], s.busy[nth(n)]))
		}
		total += count
	}
	return page, total
}

func (s sweep) count() int {
	_, total := s.pairs(0, 0)
	return total
}

func conflictOf(a, b *entity.Occurrence) Conflict {
	_, aEnd := a.Bounds()
	start, bEnd := b.Bounds()
	c := Conflict{Start: start, End: earlier(aEnd, bEnd), Certainty: "confirmed", A: a, B: b}
	// Two lessons of one term that share a period clash whatever the start and the bells turn out to be.
	oneTerm := a.TermID == b.TermID && a.EstimatedDate == b.EstimatedDate
	oneTable := oneTerm && a.Precision == entity.ByPeriods && b.Precision == entity.ByPeriods
	rough := a.Occupancy != nil || b.Occupancy != nil
	timeUnsure := (a.EstimatedTime || b.EstimatedTime) && !oneTable
	dateUnsure := (a.EstimatedDate || b.EstimatedDate) && !oneTerm
	if rough || timeUnsure || dateUnsure {
		c.Certainty = "possible"
	}
	return c
}

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

func (q *inquiry) conflicts(s sweep) ([]Conflict, Page) {
	page, total := s.pairs(q.Offset, q.Limit)
	return page, q.page(total)
}

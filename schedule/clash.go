package schedule

import (
	"fmt"
	"slices"
)

// maxClashes bounds the report on a catalogue of courses, where everything overlaps.
const maxClashes = 50

// clashes finds the pairs of meetings that are held at the same time.
func (s *Schedule) clashes(x *Expansion) []ReviewItem {
	type pair struct{ a, b *Meeting }
	var pairs []pair
	weeks := map[pair][]int{}
	for i := range x.Lessons {
		a := &x.Lessons[i]
		for j := i + 1; j < len(x.Lessons) && j <= i+maxClashes && x.Lessons[j].Date == a.Date; j++ {
			b := &x.Lessons[j]
			if !a.clashesWith(b) {
				continue
			}
			p := pair{a.Meeting, b.Meeting}
			if reversed := (pair{p.b, p.a}); weeks[reversed] != nil {
				p = reversed
			}
			if _, known := weeks[p]; !known {
				if len(pairs) == maxClashes {
					continue
				}
				pairs = append(pairs, p)
			}
			weeks[p] = append(weeks[p], a.Week)
		}
	}
	items := make([]ReviewItem, len(pairs))
	for i, p := range pairs {
		items[i] = ReviewItem{Kind: Doubt, Code: CodeClash, Meeting: p.a.ID, Other: p.b.ID, Source: p.b.Source,
			Message: fmt.Sprintf("第%s，「%s」（%s %s）与「%s」（%s %s）时间冲突，请核对。", Weeks{List: slices.Compact(slices.Sorted(slices.Values(weeks[p])))}.Label(),
				p.a.Name, p.a.Day, p.a.Label(), p.b.Name, p.b.Day, p.b.Label())}
	}
	return items
}

func (l *Lesson) clashesWith(other *Lesson) bool {
	// Parallel groups of one course are alternatives.
	if l.Meeting.CourseID == other.Meeting.CourseID {
		return false
	}
	// Estimated times are no evidence of an overlap.
	if l.EstimatedTime || other.EstimatedTime {
		return l.Slot.sharesPeriod(other.Slot)
	}
	return slices.ContainsFunc(l.Spans, func(s Span) bool { return slices.ContainsFunc(other.Spans, s.Overlaps) })
}

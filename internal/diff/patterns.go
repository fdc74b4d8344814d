package diff

import (
	"cmp"
	"slices"
)

// A pattern is a course's sessions at one time of the week.
type pattern struct {
	all []*session
	// left are those that the other timetable lacks, and that no change has yet accounted for.
	left []*session
}

func (s *session) pattern() string { return s.day().String() + s.slot.Label() }

func patternsOf(c *course) (patterns []*pattern) {
	for _, all := range groupBy(c.sessions, (*session).pattern) {
		patterns = append(patterns, &pattern{all, slices.DeleteFunc(unmatched(all), func(s *session) bool { return s.dropped })})
	}
	return patterns
}

// isAllLeft reports whether the other timetable has none of the pattern.
func (p *pattern) isAllLeft() bool {
	return len(p.left) > 0 && !slices.ContainsFunc(p.all, func(s *session) bool { return s.matched })
}

// take removes and returns one session of each of the weeks.
func (p *pattern) take(weeks []int) (taken []*session) {
	for _, week := range weeks {
		i := slices.IndexFunc(p.left, func(s *session) bool { return s.week == week })
		p.left[i].matched = true
		taken, p.left = append(taken, p.left[i]), slices.Delete(p.left, i, i+1)
	}
	return taken
}

func (p *pattern) sameTime(other *pattern) bool {
	a, b := p.all[0], other.all[0]
	return a.day() == b.day() && (samePeriods(a, b) || sameClock(a, b))
}

func counterpart(p *pattern, others []*pattern) *pattern {
	if i := slices.IndexFunc(others, p.sameTime); i >= 0 {
		return others[i]
	}
	return nil
}

// comparePatterns accounts for the sessions that only one timetable has: as
// moves, as changes of weeks, and last as added or removed. It returns the
// pairs of moved sessions, which may have changed in other ways too.
func (c *comparer) comparePatterns(name string, before, after []*pattern) (moved []pair) {
	for {
		m, found := likeliestMove(before, after)
		if !found {
			break
		}
		moved = append(moved, c.move(name, m)...)
	}
	for _, a := range before {
		if b := counterpart(a, after); b != nil && len(a.left)+len(b.left) > 0 && !a.hasParallel() && !b.hasParallel() {
			change := Change{Kind: Weeks, Subject: OfLesson, Name: name, Old: detailOf(a.without(moved), true), New: detailOf(b.without(moved), true)}
			a.evenOut(change.Old, change.New)
			b.evenOut(change.New, change.Old)
			c.add(change)
			a.left, b.left = nil, nil
		}
	}
	for i, patterns := range [][]*pattern{before, after} {
		for _, p := range patterns {
			if len(p.left) == 0 {
				continue
			}
			detail := detailOf(p.left, false)
			if p.isAllLeft() {
				detail = detailOf(p.all, true)
			}
			change := Change{Kind: Removed, Subject: OfLesson, Name: name, Old: detail, Partial: !p.isAllLeft()}
			if i == 1 {
				change.Kind, change.Old, change.New = Added, nil, detail
			}
			c.add(change)
		}
	}
	return moved
}

// evenOut keeps a week in which the pattern has a day off from looking like a difference: both lists of weeks get it, or neither.
func (p *pattern) evenOut(own, other *Detail) {
	for _, s := range p.all {
		switch at, listed := slices.BinarySearch(other.Weeks, s.week); {
		case !s.dropped || listed:
		case at > 0 && at < len(other.Weeks):
			other.Weeks = slices.Insert(other.Weeks, at, s.week)
		case len(own.Weeks) > 1:
			own.Weeks = slices.DeleteFunc(own.Weeks, func(week int) bool { return week == s.week })
		}
	}
}

// hasParallel reports whether a session that is left shares its week with another, as lab groups do. Its weeks would then not tell the change.
func (p *pattern) hasParallel() bool {
	return slices.ContainsFunc(p.left, func(s *session) bool {
		return slices.ContainsFunc(p.all, func(other *session) bool { return other != s && other.week == s.week && !other.dropped })
	})
}

// without returns the sessions that were not told as moved, or all if none would remain.
func (p *pattern) without(moved []pair) []*session {
	rest := slices.DeleteFunc(slices.Clone(p.all), func(s *session) bool {
		return slices.ContainsFunc(moved, func(m pair) bool { return m.before == s || m.after == s })
	})
	if len(rest) == 0 {
		return p.all
	}
	return rest
}

// A move is lessons leaving one pattern for another.
type move struct {
	from, to *pattern
	// weeks are those in which the one loses a session and the other gains one.
	weeks []int
	// whole is set if the first pattern is gone and the second is new.
	whole bool
}

// likeliestMove prefers the move that explains the most lessons, and then the smallest.
func likeliestMove(before, after []*pattern) (best move, found bool) {
	var moves []move
	for _, from := range before {
		for _, to := range after {
			gained := weeksOf(to.left)
			m := move{from: from, to: to, weeks: slices.DeleteFunc(weeksOf(from.left), func(week int) bool { return !slices.Contains(gained, week) }),
				whole: from.isAllLeft() && to.isAllLeft() && counterpart(from, after) == nil && counterpart(to, before) == nil}
			if len(m.weeks) > 0 || m.whole || m.isPostponement() {
				moves = append(moves, m)
			}
		}
	}
	if len(moves) == 0 {
		return best, false
	}
	return slices.MinFunc(moves, func(a, b move) int {
		return cmp.Or(cmp.Compare(len(b.weeks), len(a.weeks)), cmp.Compare(a.distance(), b.distance()))
	}), true
}

// isPostponement reports whether one lesson has left its pattern for a lone time in another week.
func (m move) isPostponement() bool {
	return len(m.from.left) == 1 && len(m.to.left) == 1 && len(m.to.all) == 1 && !m.from.sameTime(m.to)
}

func (m move) distance() int {
	const day, otherDetails = 24 * 60, 7 * 24 * 60
	a, b := m.from.left[0], m.to.left[0]
	minutes := int(a.day()-b.day())*day + int(a.extent().Start-b.extent().Start)
	if sameDetails(a, b) {
		return max(minutes, -minutes)
	}
	return max(minutes, -minutes) + otherDetails
}

func (c *comparer) move(name string, m move) (pairs []pair) {
	change := Change{Kind: Moved, Subject: OfLesson, Name: name, Partial: !m.whole}
	oldWeeks, newWeeks := m.weeks, m.weeks
	// A pattern that is shared out among several is no single move.
	if len(m.weeks) == 0 || m.whole && 2*len(m.weeks) > max(len(m.from.left), len(m.to.left)) {
		oldWeeks, newWeeks = weeksOf(m.from.left), weeksOf(m.to.left)
	} else {
		change.Partial = true
	}
	olds, news := m.from.take(oldWeeks), m.to.take(newWeeks)
	if change.Partial {
		change.Old, change.New = detailOf(olds, false), detailOf(news, false)
	} else {
		change.Old, change.New = detailOf(m.from.all, true), detailOf(m.to.all, true)
	}
	c.add(change)
	for _, b := range news {
		// A week that only the new pattern has is measured against the old one's first.
		i := slices.IndexFunc(olds, func(a *session) bool { return a.week == b.week })
		pairs = append(pairs, pair{olds[max(i, 0)], b})
	}
	return pairs
}

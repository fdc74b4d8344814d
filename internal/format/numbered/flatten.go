package numbered

import (
	"cmp"
	"slices"

	"kebiao/internal/notation"
	"kebiao/schedule"
)

// Changes says where a table departs from its schedule.
type Changes struct {
	// Renumbered is set if a lesson's periods have other numbers in the table.
	Renumbered bool
	// WeeksAhead is how many weeks the table begins before the term, to hold earlier lessons.
	WeeksAhead int
	// TooFar names the courses with lessons left out, since no table has that many weeks.
	TooFar []string
}

// Flatten lays a settled schedule's lessons out as a table whose weeks begin on Monday.
func Flatten(s *schedule.Schedule, room func(*schedule.Lesson) string) (*Table, Changes, error) {
	x, err := s.Expand()
	if err != nil {
		return nil, Changes{}, err
	}
	term := schedule.Term{Start: s.Term.Start}
	var changes Changes
	last := min(s.Term.Weeks, notation.MaxWeek)
	for _, l := range x.Lessons {
		if week := term.WeekOf(l.Date); week <= notation.MaxWeek {
			last = max(last, week)
		}
	}
	for _, l := range x.Lessons {
		if ahead := 1 - term.WeekOf(l.Date); last+ahead <= notation.MaxWeek {
			changes.WeeksAhead = max(changes.WeeksAhead, ahead)
		}
	}
	term.Start -= schedule.Date(7 * changes.WeeksAhead)
	day := newDayPlan(s.Bells, x.Lessons)
	t := &Table{Start: term.Start, Weeks: last + changes.WeeksAhead, Periods: day.spans()}
	for i := range x.Lessons {
		l := &x.Lessons[i]
		m, week := l.Meeting, term.WeekOf(l.Date)
		if week < 1 || week > t.Weeks {
			changes.TooFar = append(changes.TooFar, m.Name)
			continue
		}
		for part, span := range l.Spans {
			r := Row{Name: m.Name, Teacher: l.Teacher, Room: room(l), Note: m.Note, Credits: m.Credits, Day: l.Date.Weekday(), Weeks: []int{week}}
			r.First, r.Last = day.place(l, part)
			if !day.gives(r.First, r.Last, span) {
				r.Time = span
			}
			for n := r.First; n <= r.Last && len(l.Slot.Periods) > 0; n++ {
				changes.Renumbered = changes.Renumbered || day[n-1].number != n
			}
			t.Rows = append(t.Rows, r)
		}
	}
	t.Rows = merged(t.Rows)
	slices.SortStableFunc(t.Rows, func(a, b Row) int { return cmp.Or(cmp.Compare(a.Day, b.Day), cmp.Compare(a.First, b.First)) })
	return t, changes, nil
}

// A dayPlan is a table's periods: at least one, in order of time, and never overlapping.
type dayPlan []period

type period struct {
	schedule.Span
	// number is the schedule's own, or noNumber.
	number int
}

const (
	noNumber = -1
	// longPause is the gap at which a schedule parts a lesson in two.
	longPause = 60
)

// newDayPlan takes the numbered periods, and adds periods for the lessons that lie outside them all.
func newDayPlan(bells schedule.Bells, lessons []schedule.Lesson) dayPlan {
	var day dayPlan
	for _, p := range bells.Periods {
		if p.Name == "" && !p.Break && p.Number >= 1 && len(day) < notation.MaxPeriod && !day.touches(p.Span) {
			day = append(day, period{p.Span, p.Number})
		}
	}
	uses := map[schedule.Span]int{}
	var strays []schedule.Span
	for i := range lessons {
		for part, span := range lessons[i].Spans {
			if first, _ := day.byNumber(&lessons[i], part); first == 0 && !day.touches(span) {
				if uses[span]++; uses[span] == 1 {
					strays = append(strays, span)
				}
			}
		}
	}
	if parts := cutAtEdges(strays); len(day)+len(parts) <= notation.MaxPeriod {
		strays = parts
	}
	slices.SortStableFunc(strays, func(a, b schedule.Span) int { return cmp.Compare(uses[b], uses[a]) })
	for _, span := range strays {
		if len(day) < notation.MaxPeriod && !day.touches(span) {
			day = append(day, period{span, noNumber})
		}
	}
	if len(day) == 0 {
		return dayPlan{{schedule.Span{Start: 8 * 60, End: 8*60 + 45}, 1}}
	}
	slices.SortFunc(day, func(a, b period) int { return cmp.Compare(a.Start, b.Start) })
	return day
}

// cutAtEdges returns the fewest pieces from which each of the spans can be put together.
func cutAtEdges(spans []schedule.Span) []schedule.Span {
	var edges []schedule.Clock
	for _, span := range spans {
		edges = append(edges, span.Start, span.End)
	}
	edges = slices.Compact(slices.Sorted(slices.Values(edges)))
	var pieces []schedule.Span
	for i := 1; i < len(edges); i++ {
		piece := schedule.Span{Start: edges[i-1], End: edges[i]}
		if slices.ContainsFunc(spans, func(span schedule.Span) bool { return span.Overlaps(piece) }) {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

func (d dayPlan) spans() []schedule.Span {
	spans := make([]schedule.Span, len(d))
	for i, p := range d {
		spans[i] = p.Span
	}
	return spans
}

func (d dayPlan) touches(span schedule.Span) bool {
	return slices.ContainsFunc(d, func(p period) bool { return p.Overlaps(span) })
}

// place returns the table's periods for one span of a lesson.
func (d dayPlan) place(l *schedule.Lesson, part int) (first, last int) {
	if first, last = d.byNumber(l, part); first > 0 {
		return first, last
	}
	span, nearest := l.Spans[part], 1
	for i, p := range d {
		if p.Overlaps(span) {
			first, last = cmp.Or(first, i+1), i+1
		} else if p.End <= span.Start {
			nearest = i + 1
		}
	}
	return cmp.Or(first, nearest), cmp.Or(last, nearest)
}

// byNumber places a span by the lesson's own periods, which hold even where other bells ring. It returns zeros if it cannot.
func (d dayPlan) byNumber(l *schedule.Lesson, part int) (first, last int) {
	var runs [][2]int
	for i, number := range l.Slot.Periods {
		at := slices.IndexFunc(d, func(p period) bool { return p.number == number })
		if at < 0 || len(runs) > 0 && at < runs[len(runs)-1][1] {
			return 0, 0
		}
		if i > 0 && (len(l.Spans) == 1 || number == l.Slot.Periods[i-1]+1 && d[at].Start-d[at-1].End < longPause) {
			runs[len(runs)-1][1] = at + 1
		} else {
			runs = append(runs, [2]int{at + 1, at + 1})
		}
	}
	if len(runs) != len(l.Spans) {
		return 0, 0
	}
	return runs[part][0], runs[part][1]
}

// gives reports whether the periods from first to last make up exactly this span.
func (d dayPlan) gives(first, last int, span schedule.Span) bool {
	for i := first; i < last; i++ {
		if d[i].Start-d[i-1].End >= longPause {
			return false
		}
	}
	return span == schedule.Span{Start: d[first-1].Start, End: d[last-1].End}
}

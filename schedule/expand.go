package schedule

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"kebiao/internal/notation"
)

// An Expansion is a schedule laid out on real dates. It points into the Schedule.
type Expansion struct {
	// Zone is the zone of all its dates and times.
	Zone *time.Location
	// Lessons are in order of time.
	Lessons   []Lesson
	Practices []Practice
	Events    []TimedEvent

	// holidays are the statutory days off on which lessons were dropped.
	holidays []Date
	// applied are the exceptions that found their lesson.
	applied map[*Exception]bool
}

// A Lesson is one holding of a meeting. Its identity is Meeting.ID with Original.
type Lesson struct {
	Meeting *Meeting
	// Date is the real date. Original is the date before any exception moved it.
	Date, Original Date
	// Teaching is the date whose lessons are given, which differs from Original
	// on a make-up day. Week is its teaching week.
	Teaching Date
	Week     int
	Slot     Slot
	// Spans are split at gaps of an hour or more, and where periods are skipped.
	Spans         []Span
	EstimatedTime bool
	// Location and Teacher have topics and exceptions applied.
	Location, Teacher string
	// Topics holds several where the owner's lab group is unknown.
	Topics []Topic
	// Exception is the one that changed this lesson, if any.
	Exception *Exception
}

// Extent returns the time from the lesson's first start to its last end.
func (l *Lesson) Extent() Span { return extentOf(l.Spans) }

// A Practice is a run of whole weeks that one course fills.
type Practice struct {
	Course *Unscheduled
	// Week is the first of the weeks. First and Last are inclusive.
	Week        int
	First, Last Date
}

// A TimedEvent is an event with its times worked out. It has no spans if it lasts all day.
type TimedEvent struct {
	Event         *Event
	Spans         []Span
	EstimatedTime bool
}

// Expand turns the rules of a settled schedule into dated lessons, applying
// holidays, make-up days, bell switches and exceptions.
func (s *Schedule) Expand() (*Expansion, error) {
	if s.Term.Start == 0 {
		return nil, errors.New("the term has no start")
	}
	zone, err := s.Term.Zone()
	if err != nil {
		return nil, err
	}
	x := &Expansion{Zone: zone, Practices: s.practices(), applied: map[*Exception]bool{}}
	takers := s.Term.takers()
	x.Lessons = make([]Lesson, 0, s.usualLessons())
	var holdings []Lesson
	for i := range s.Meetings {
		m := &s.Meetings[i]
		if err := m.check(); err != nil {
			return nil, fmt.Errorf("%s: %w", m.Name, err)
		}
		holdings = s.appendHoldings(holdings[:0], m, takers, x)
		for _, l := range holdings {
			held := s.adjust(&l)
			if l.Exception != nil {
				x.applied[l.Exception] = true
			}
			if !held || !(Topic{Group: m.Group}).IsFor(s.Meta.Group) {
				continue
			}
			if l.Spans, l.EstimatedTime, err = s.Bells.spans(l.Slot, s.Bells.occasionOf(&l)); err != nil {
				return nil, fmt.Errorf("%s: %w", m.Name, err)
			}
			x.Lessons = append(x.Lessons, l)
		}
	}
	sortByTime(x.Lessons)
	x.Lessons = joinParallel(x.Lessons)
	slices.Sort(x.holidays)
	x.holidays = slices.Compact(x.holidays)
	for i := range s.Events {
		e := TimedEvent{Event: &s.Events[i]}
		o := occasion{e.Event.Date, e.Event.Date.Weekday(), e.Event.Location}
		if e.Spans, e.EstimatedTime, err = s.Bells.spans(e.Event.Slot, o); err != nil {
			return nil, fmt.Errorf("%s: %w", e.Event.Title, err)
		}
		x.Events = append(x.Events, e)
	}
	return x, nil
}

// usualLessons is the number of lessons in a term with no holidays.
func (s *Schedule) usualLessons() (n int) {
	for i := range s.Meetings {
		m := &s.Meetings[i]
		n += cmp.Or(len(m.Dates), len(m.Weeks.List), min(max(s.Term.Weeks, 0), notation.MaxWeek))
	}
	return n
}

func (b Bells) occasionOf(l *Lesson) occasion {
	// Only a switch asks for the occasion.
	if len(b.Switches) == 0 {
		return occasion{}
	}
	m := l.Meeting
	o := occasion{l.Date, l.Teaching.Weekday(), m.Campus + " " + l.Location}
	if l.Date != l.Original {
		o.day = l.Date.Weekday()
	}
	if notation.Abbreviates(m.LocationRaw, l.Location) {
		o.place += " " + m.LocationRaw
	}
	return o
}

// PeriodTimes returns the time of each period of one of the schedule's lessons,
// without the breaks that its Spans include. A lesson with a time of its own has just that.
func (s *Schedule) PeriodTimes(l *Lesson) []Span {
	if l.Slot.Time != (Span{}) {
		return []Span{l.Slot.Time}
	}
	var times []Span
	o := s.Bells.occasionOf(l)
	for key := range l.Slot.periodKeys {
		if p, ok := s.Bells.lookup(key, o); ok {
			times = append(times, p.Span)
		}
	}
	return times
}

// sortByTime sorts stably. It moves each lesson once, since a Lesson is large.
func sortByTime(lessons []Lesson) {
	order := make([]int, len(lessons))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		a, b := &lessons[i], &lessons[j]
		if a.Date != b.Date {
			return cmp.Compare(a.Date, b.Date)
		}
		return cmp.Or(cmp.Compare(a.Spans[0].Start, b.Spans[0].Start), cmp.Compare(i, j))
	})
	// The order falls into cycles, in each of which every lesson takes the place of the one before.
	for first := range order {
		to, last := first, lessons[first]
		for order[to] != first {
			from := order[to]
			lessons[to], order[to], to = lessons[from], to, from
		}
		lessons[to], order[to] = last, to
	}
}

func (m *Meeting) check() error {
	switch {
	case m.Day < Monday || m.Day > Sunday:
		return errors.New("it has no weekday")
	case m.isZero():
		return errors.New("neither a period nor a time is given")
	case m.Weeks.List != nil && len(m.Weeks.List) == 0:
		return errors.New("it has no weeks")
	}
	return nil
}

// appendHoldings appends a meeting's lessons on their real dates, still without times.
func (s *Schedule) appendHoldings(lessons []Lesson, m *Meeting, takers map[Date][]Date, x *Expansion) []Lesson {
	hold := func(actual, teaching Date) {
		lessons = append(lessons, Lesson{Meeting: m, Date: actual, Original: actual, Teaching: teaching,
			Week: s.Term.WeekOf(teaching), Slot: m.Slot, Location: m.Location, Teacher: m.Teacher})
	}
	for _, d := range m.Dates {
		// A printed date stands on a holiday, but not on a day that the user took off.
		if teaching, mapped := s.Term.Calendar[d]; !mapped || teaching != 0 {
			hold(d, d)
		} else {
			for _, actual := range takers[d] {
				hold(actual, d)
			}
		}
	}
	if len(m.Dates) > 0 {
		return lessons
	}
	for _, week := range m.Weeks.In(s.Term.Weeks) {
		teaching := s.Term.DateOf(week, m.Day)
		dates := s.Term.heldOn(teaching, takers)
		for _, actual := range dates {
			hold(actual, teaching)
		}
		if len(dates) > 0 {
			continue
		}
		// An exception may move a lesson off the day off that would have dropped it.
		if e := s.exception(m, teaching); e != nil && (e.MoveTo != 0 || e.Cancelled) {
			hold(teaching, teaching)
		} else if _, mapped := s.Term.Calendar[teaching]; !mapped {
			x.holidays = append(x.holidays, teaching)
		}
	}
	return lessons
}

func (s *Schedule) exception(m *Meeting, date Date) *Exception {
	for i := len(s.Exceptions) - 1; i >= 0; i-- {
		if e := &s.Exceptions[i]; e.Meeting == m.ID && e.Date == date {
			return e
		}
	}
	return nil
}

// adjust applies the week's topic and any exception. It reports whether the lesson is still held.
func (s *Schedule) adjust(l *Lesson) bool {
	for _, topic := range l.Meeting.Topics {
		if topic.Week == l.Week && topic.IsFor(s.Meta.Group) {
			l.Topics = append(l.Topics, topic)
		}
	}
	if len(l.Topics) == 1 {
		l.Location, l.Teacher = cmp.Or(l.Topics[0].Location, l.Location), cmp.Or(l.Topics[0].Teacher, l.Teacher)
	}
	e := s.exception(l.Meeting, l.Original)
	if e == nil {
		return true
	}
	l.Exception, l.Date = e, cmp.Or(e.MoveTo, l.Date)
	l.Location, l.Teacher = cmp.Or(e.Location, l.Location), cmp.Or(e.Teacher, l.Teacher)
	if !e.isZero() {
		l.Slot = e.Slot
	}
	return !e.Cancelled
}

func (s *Schedule) practices() []Practice {
	firstDay, lastDay := Monday, Sunday
	if s.Term.SundayFirst {
		firstDay, lastDay = Sunday, Saturday
	}
	var practices []Practice
	for i := range s.Unscheduled {
		u := &s.Unscheduled[i]
		if !u.WholeWeeks {
			continue
		}
		for j, week := range u.Weeks.List {
			if j == 0 || week != u.Weeks.List[j-1]+1 {
				practices = append(practices, Practice{Course: u, Week: week, First: s.Term.DateOf(week, firstDay)})
			}
			practices[len(practices)-1].Last = s.Term.DateOf(week, lastDay)
		}
	}
	return practices
}

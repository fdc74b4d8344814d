// Package diff says what changed between two timetables.
//
// It compares lessons, not the rules that give them, so that two files which
// spell one timetable differently are the same. What one file's format cannot
// hold, or what was only estimated, is no change: it is listed as not compared.
package diff

import (
	"cmp"
	"fmt"
	"slices"

	"kebiao/internal/roster"
	"kebiao/schedule"
)

// A Kind says what a change is to.
type Kind string

// The kinds of change to a lesson, a course or an event.
const (
	Added   Kind = "added"
	Removed Kind = "removed"
	// Moved is a change of day or periods, and Time one of the clock alone.
	Moved   Kind = "moved"
	Time    Kind = "time"
	Weeks   Kind = "weeks"
	Room    Kind = "room"
	Teacher Kind = "teacher"
	Classes Kind = "classes"
	Renamed Kind = "renamed"
	Seat    Kind = "seat"
	Topic   Kind = "topic"
)

// The kinds of change to the term.
const (
	Semester  Kind = "semester"
	TermStart Kind = "term-start"
	TermWeeks Kind = "term-weeks"
	Bells     Kind = "bells"
	// Day is a day off or a make-up day.
	Day Kind = "day"
)

// A Subject is the sort of thing that changed.
type Subject string

// The subjects.
const (
	OfTerm        Subject = "term"
	OfLesson      Subject = "lesson"
	OfUnscheduled Subject = "unscheduled"
	OfEvent       Subject = "event"
)

// A Change is one difference. It words itself in either language.
type Change struct {
	Kind    Kind
	Subject Subject
	// Name is that of the course, the event, the period or the day.
	Name string
	// Old and New say when and where. Either is nil where there is no such lesson, or where all of a course's are meant.
	Old, New *Detail
	// From and To are the values that changed, unless Old and New hold them.
	From, To string
	// Partial is set if the lesson stays as it was in its other weeks.
	Partial bool
}

// A Detail places lessons or an event.
type Detail struct {
	Day  schedule.Weekday
	Slot schedule.Slot
	// Time is zero if it is only an estimate.
	Time  schedule.Span
	Weeks []int
	// Dates are set for an event, and for lessons outside the term.
	Dates []schedule.Date
	// Until is the last day of an event that lasts for several.
	Until         schedule.Date
	Room, Teacher string

	// rule is set if Weeks only spells out every week, or every second one.
	rule *schedule.Weeks
}

// A Comparison is what changed in one timetable.
type Comparison struct {
	// Name is the owner's.
	Name string
	// Sources are the old and the new timetable.
	Sources [2]roster.Entry
	Changes []Change
	// Skipped lists what could not be compared.
	Skipped []Aspect
}

// Timetables compares two settled timetables.
func Timetables(before, after roster.Entry) (Comparison, error) {
	result, err := compareAligned(before, after)
	if err != nil {
		return result, fmt.Errorf("comparing %s with %s: %w", before.File, after.File, err)
	}
	result.Sources = [2]roster.Entry{before, after}
	result.discountFormats(before, after)
	slices.SortStableFunc(result.Changes, func(a, b Change) int {
		order := []Subject{OfTerm, OfLesson, OfUnscheduled, OfEvent}
		first, second := cmp.Or(a.Old, a.New, &Detail{}), cmp.Or(b.Old, b.New, &Detail{})
		return cmp.Or(cmp.Compare(slices.Index(order, a.Subject), slices.Index(order, b.Subject)),
			cmp.Compare(first.Day, second.Day), slices.Compare(first.Dates, second.Dates),
			slices.Compare(first.Slot.Periods, second.Slot.Periods), cmp.Compare(first.Time.Start, second.Time.Start))
	})
	return result, nil
}

// A comparer holds the work on one pair of timetables.
type comparer struct {
	// before and after hold copies, from which what cannot be compared is taken.
	before, after roster.Entry
	// byDate is set where a format lists dates, and so has the days off worked in.
	byDate bool
	Comparison
}

func (c *comparer) add(change Change) { c.Changes = append(c.Changes, change) }

func (c *Comparison) skip(aspect Aspect) {
	if !slices.Contains(c.Skipped, aspect) {
		c.Skipped = append(c.Skipped, aspect)
	}
}

// compare takes the two timetables with their terms starting as given.
func compare(before, after roster.Entry, starts [2]schedule.Date) (Comparison, error) {
	c := &comparer{before: before, after: after, byDate: listsDates(before) || listsDates(after)}
	for i, s := range []*roster.Entry{&c.before, &c.after} {
		var err error
		if s.Schedule, err = roster.Restart(s.Schedule, starts[i]); err != nil {
			return Comparison{}, err
		}
	}
	c.leaveOutUnheld()
	c.compareTerms()
	if err := c.compareLessons(); err != nil {
		return Comparison{}, err
	}
	c.compareUnscheduled()
	c.compareEvents()
	return c.Comparison, nil
}

// Package free works out who has no lesson when: the 无课表 of a class or a society.
//
// [Compute] gives a [Table], and a [Format] writes it. Nobody counts as free
// unless their timetable was read without a doubt.
package free

import (
	"errors"
	"fmt"
	"slices"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/internal/pipeline"
	"kebiao/internal/roster"
	"kebiao/schedule"
)

// ErrNobody means that none of the entries holds a timetable.
var ErrNobody = errors.New("no timetable could be read")

// Options are the choices of [Compute].
type Options struct {
	// During narrows the table to some weeks. The zero value is the whole term.
	During schedule.Weeks
	// Trust counts people in spite of the doubts about their timetables.
	Trust bool
	// Near is a day in or near the term. It decides between semesters that equally many timetables are for.
	Near schedule.Date
	// Title heads the documents, in place of 无课表.
	Title string
}

// A Table says who is free in each period of the week.
type Table struct {
	Title, Semester string
	// Term numbers the weeks, and Weeks are those that the table covers.
	Term  schedule.Term
	Weeks notation.WeekSet
	// Days are Monday to Friday, and the days of the weekend on which anyone has a lesson.
	Days []schedule.Weekday
	// Periods are in order of time. One that is not Numbered has only a name or a time.
	Periods []Period
	People  []*Person
	// Notes say what the comparison had to assume.
	Notes []Note

	// daysOff are the dates of the term on which no lessons are held.
	daysOff []schedule.Date
}

// A Standing says whether a person is counted, or why not.
type Standing string

// The standings.
const (
	Counted Standing = "counted"
	// Doubtful timetables may have been misread, so that a gap in them proves nothing.
	Doubtful Standing = "doubtful"
	Failed   Standing = "failed"
	// OtherSemester marks a timetable for another semester than most are for.
	OtherSemester Standing = "other-semester"
	// Duplicate marks a second file with the same printed owner and the same lessons.
	Duplicate Standing = "duplicate"
)

// A Person is one entry's owner.
type Person struct {
	roster.Entry
	Name     string
	Standing Standing
	// Doubts are the review items that keep a person from being counted, unless trusted.
	Doubts []schedule.ReviewItem
	// SameAs is the person whom a Duplicate repeats.
	SameAs *Person

	// busy holds the weeks with a lesson, by weekday and period. It is nil unless the lessons were placed.
	busy map[schedule.Weekday][]notation.WeekSet
	// active are the weeks in which the person has anything at all.
	active notation.WeekSet
}

// Compute lays the timetables over each other. The table has one person for each entry, in their order.
func Compute(entries []roster.Entry, opts Options) (*Table, error) {
	t := &Table{Title: opts.Title}
	for _, e := range entries {
		t.People = append(t.People, &Person{Entry: e, Standing: Counted})
	}
	t.setAside(opts.Near)
	t.name()
	if len(t.Counted()) == 0 {
		return nil, ErrNobody
	}
	members, err := t.shareTerm(opts.During)
	if err != nil {
		return nil, err
	}
	if err := t.place(members); err != nil {
		return nil, err
	}
	if opts.During.String() == "" {
		t.dropQuietWeeks(members)
	}
	for _, m := range members {
		if m.Doubts = m.doubts(members); len(m.Doubts) > 0 && !opts.Trust {
			m.Standing = Doubtful
		}
	}
	t.noteAssumptions(members)
	return t, nil
}

// Counted lists the people whose free time is known.
func (t *Table) Counted() []*Person {
	return slices.DeleteFunc(slices.Clone(t.People), func(p *Person) bool { return p.Standing != Counted })
}

// Missing lists the people whose free time is not known.
func (t *Table) Missing() []*Person {
	return slices.DeleteFunc(slices.Clone(t.People), func(p *Person) bool { return p.Standing == Counted || p.Standing == Duplicate })
}

// IsSure reports whether everyone is counted, and no estimate could show someone as free who is not.
func (t *Table) IsSure() bool {
	return len(t.Missing()) == 0 && !slices.ContainsFunc(t.Notes, func(n Note) bool { return n.Estimate })
}

// Free returns the weeks in which a person is known to be free in a period of one of the table's days.
func (t *Table) Free(p *Person, day schedule.Weekday, period int) notation.WeekSet {
	if p.Standing != Counted {
		return 0
	}
	return t.Weeks &^ p.busy[day][period]
}

// setAside finds the entries that take no part: failures, other semesters and second copies.
func (t *Table) setAside(near schedule.Date) {
	for _, p := range t.People {
		if p.Schedule == nil {
			p.Standing = Failed
		}
	}
	semester := usualSemester(t.Counted(), near)
	first := map[string]*Person{}
	for _, p := range t.Counted() {
		if own := pipeline.NamedSemester(p.Schedule); own != "" && own != semester {
			p.Standing = OtherSemester
			continue
		}
		if t.Semester == "" {
			t.Semester = p.Schedule.Meta.Semester
		}
		// Classmates have the same lessons too, so only a printed name makes a copy.
		if key := fingerprint(p.Schedule); p.Schedule.Meta.Owner != "" && first[key] != nil {
			p.Standing, p.SameAs = Duplicate, first[key]
		} else {
			first[key] = p
		}
	}
}

// fingerprint is equal for timetables that keep one owner busy at the same times.
func fingerprint(s *schedule.Schedule) string {
	var busy []string
	for _, m := range s.Meetings {
		busy = append(busy, fmt.Sprintln(m.Name, m.Day, m.Slot, m.Weeks, m.Dates))
	}
	for _, u := range s.Unscheduled {
		busy = append(busy, fmt.Sprintln(u.Name, u.WholeWeeks, u.Weeks))
	}
	for _, e := range s.Events {
		busy = append(busy, fmt.Sprintln(e.Title, e.Date, e.Until, e.Slot))
	}
	slices.Sort(busy)
	return fmt.Sprintln(notation.NameKey(s.Meta.Owner), s.Meta.Class, busy, s.Exceptions)
}

func (t *Table) name() {
	distinct := slices.DeleteFunc(slices.Clone(t.People), func(p *Person) bool { return p.SameAs != nil })
	var entries []roster.Entry
	for _, p := range distinct {
		entries = append(entries, p.Entry)
	}
	for i, name := range roster.Names(entries) {
		distinct[i].Name = name
	}
	for _, p := range t.People {
		if p.SameAs != nil {
			p.Name = p.SameAs.Name
		}
	}
}

// codeOneWeekView is only an assumption to a calendar, but here it means that most weeks are unknown.
const codeOneWeekView = "one-week-view"

// The codes of the doubts that only a 无课表 has.
const (
	// CodeNoLessons: nothing in the timetable has a time.
	CodeNoLessons = "no-lessons"
	// CodeVersions: another timetable prints the same owner, so one of them may be out of date.
	CodeVersions = "versions"
)

func (m *member) doubts(all []*member) []schedule.ReviewItem {
	s := m.schedule
	doubts := slices.DeleteFunc(slices.Clone(s.Review), func(r schedule.ReviewItem) bool {
		return r.Kind != schedule.Doubt && r.Code != codeOneWeekView
	})
	if len(s.Meetings) == 0 {
		doubts = append(doubts, schedule.ReviewItem{Kind: schedule.Doubt, Code: CodeNoLessons, Message: "课表中没有一门排定了时间的课。"})
	}
	if slices.ContainsFunc(all, m.mayBe) {
		doubts = append(doubts, schedule.ReviewItem{Kind: schedule.Doubt, Code: CodeVersions, Message: chinese(message.FreeVersions) + "。"})
	}
	return doubts
}

// mayBe reports whether two members may be one person. Namesakes in different classes are not.
func (m *member) mayBe(other *member) bool {
	a, b := m.schedule.Meta, other.schedule.Meta
	return m != other && a.Owner != "" && a.Owner == b.Owner && (a.Class == b.Class || a.Class == "" || b.Class == "")
}

// WhyMissing words the reason for which a person was left out. It is nil where that is the doubts about their file.
func (p *Person) WhyMissing() message.Localized {
	switch {
	case p.Standing == Failed:
		return p.Failure
	case p.Standing == OtherSemester:
		return message.FreeOtherTerm.With(p.Semester())
	case p.Doubts[0].Code == CodeNoLessons:
		return message.FreeNoLessons
	case p.Doubts[0].Code == CodeVersions:
		return message.FreeVersions
	}
	return nil
}

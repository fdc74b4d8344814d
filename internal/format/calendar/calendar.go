// Package calendar finds the timetable in a list of dated entries, such as an
// iCalendar file holds. Entries that are lessons become weekly meetings, and
// all others become events.
package calendar

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"kebiao/internal/format/appfile"
	"kebiao/internal/format/rules"
	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// UIDSuffix ends the identifier of each entry that kebiao writes.
const UIDSuffix = "@kebiao"

// A Calendar is the content of one file.
type Calendar struct {
	Name, Timezone string
	// Frame, if known, is the timetable's owner, term and bells.
	Frame   *schedule.Schedule
	Entries []Entry
	// Review holds the items that concern no entry.
	Review []schedule.ReviewItem
}

// An Entry is one occurrence of an event.
type Entry struct {
	Title, Location, Description, Link string
	// Start and End show the timetable's clock. End is exclusive, and counts as missing unless it is the later.
	Start, End time.Time
	AllDay     bool
	// Repeats marks one of a series, and Endless a series that the reader had to cut short.
	Repeats, Endless bool
	// Own marks an entry that kebiao wrote, whose description is therefore exact.
	Own    bool
	Source schedule.Source
	Review []schedule.ReviewItem
}

// UsualEnd returns the last day of a term of the usual length that begins in the week of first.
func UsualEnd(first schedule.Date) schedule.Date {
	const usualWeeks = 18
	return first.Monday() + 7*usualWeeks - 1
}

// mostEvents bounds a calendar that holds far more than a timetable.
const mostEvents = 50_000

// Schedules returns the timetable, or one for each semester if the calendar spans several.
func (c *Calendar) Schedules() ([]*schedule.Schedule, error) {
	lessons, others := c.sorted()
	terms := [][]item{lessons}
	if c.Frame == nil {
		terms = splitSemesters(lessons)
	}
	var schedules []*schedule.Schedule
	for i, term := range terms {
		n := len(others)
		if i+1 < len(terms) {
			n, _ = slices.BinarySearchFunc(others, terms[i+1][0].date-14, func(it item, d schedule.Date) int { return cmp.Compare(it.date, d) })
		}
		s := c.schedule(term, others[:n])
		if len(s.Events) > mostEvents {
			return nil, message.AppTooMany.With()
		}
		if len(terms) > 1 {
			s.Meta.Semester = ""
			s.Meta.Semester = s.SemesterKey(term[0].date + notation.IntoTerm)
		}
		schedules, others = append(schedules, s), others[n:]
	}
	return schedules, nil
}

// sorted parts the lessons from the other entries, each in order of date.
func (c *Calendar) sorted() (lessons, others []item) {
	items, read := make([]item, len(c.Entries)), map[[3]string]details{}
	dates := map[string]map[schedule.Date]bool{}
	for i, e := range c.Entries {
		key := [3]string{e.Title, e.Location, e.Description}
		d, seen := read[key]
		if !seen {
			d = readDetails(e)
			read[key] = d
		}
		items[i] = item{Entry: e, details: d, date: schedule.DateOf(e.Start)}
		items[i].mend()
		if dates[d.Name] == nil {
			dates[d.Name] = map[schedule.Date]bool{}
		}
		dates[d.Name][items[i].date] = true
	}
	for _, it := range items {
		if it.isLesson(len(dates[it.Name])) {
			lessons = append(lessons, it)
		} else {
			others = append(others, it)
		}
	}
	byDate := func(a, b item) int { return a.Start.Compare(b.Start) }
	slices.SortStableFunc(lessons, byDate)
	slices.SortStableFunc(others, byDate)
	return lessons, others
}

// splitSemesters parts the lessons at the vacations, if they are too many weeks for one term.
func splitSemesters(lessons []item) [][]item {
	const longestTerm, shortestVacation = 30 * 7, 4 * 7
	if len(lessons) == 0 || lessons[len(lessons)-1].date-lessons[0].date <= longestTerm {
		return [][]item{lessons}
	}
	var terms [][]item
	from := 0
	for i := 1; i < len(lessons); i++ {
		year, month, _ := lessons[from].date.Civil()
		laterYear, laterMonth, _ := lessons[i].date.Civil()
		if lessons[i].date-lessons[i-1].date > shortestVacation && notation.SemesterAt(year, month) != notation.SemesterAt(laterYear, laterMonth) {
			terms, from = append(terms, lessons[from:i]), i
		}
	}
	return append(terms, lessons[from:])
}

func (c *Calendar) schedule(lessons, others []item) *schedule.Schedule {
	s := &schedule.Schedule{Meta: appfile.MetaOf(c.Name), Review: slices.Clone(c.Review)}
	if c.Frame != nil {
		s.Meta, s.Term, s.Bells = c.Frame.Meta, c.Frame.Term, c.Frame.Bells
		s.Term.Calendar = maps.Clone(s.Term.Calendar)
	} else {
		var sure bool
		if s.Term, sure = inferTerm(lessons, others); !sure && s.Term.Start != 0 {
			rules.AssumeStart(s, s.Term.Start)
		}
	}
	s.Term.Timezone = c.Timezone
	said := map[[2]string]bool{}
	say := func(r schedule.ReviewItem) {
		if key := [2]string{r.Code, r.Message}; !said[key] {
			s.Review, said[key] = append(s.Review, r), true
		}
	}
	notesToTopics(lessons)
	held := make([]rules.Lesson, len(lessons))
	for i, it := range lessons {
		held[i] = it.lesson()
	}
	rules.Derive(s, held)
	for _, it := range slices.Concat(lessons, others) {
		if it.estimates != "" && c.Frame == nil {
			say(appfile.Doubt("carried-doubt", schedule.Source{}, "日历中注明："+it.estimates))
		}
	}
	for _, it := range others {
		if len(s.Events) <= mostEvents {
			it.addTo(s, say)
		}
	}
	if item, cut := cutShort(slices.Concat(lessons, others)); cut {
		say(item)
	}
	if s.Term.Start == 0 && len(others) > 0 {
		s.Term.Start, s.Term.Origin.Start = s.EstimateStart(others[0].date), schedule.FromEstimate
	}
	appfile.Rate(s)
	return s
}

// notesToTopics keeps a meeting in one piece where its description changes from week to week.
func notesToTopics(lessons []item) {
	type key struct {
		name, room string
		day        schedule.Weekday
		span       schedule.Span
	}
	keyOf := func(it *item) key { return key{it.Name, it.Meeting.Location, it.date.Weekday(), it.spanOn(it.date)} }
	notes, varies := map[key]string{}, map[key]bool{}
	for i := range lessons {
		k := keyOf(&lessons[i])
		if note, seen := notes[k]; seen && note != lessons[i].Note {
			varies[k] = true
		}
		notes[k] = lessons[i].Note
	}
	for i := range lessons {
		if it := &lessons[i]; !it.Own && it.Note != "" && varies[keyOf(it)] {
			it.Topics, it.Note = []schedule.Topic{{Title: it.Note}}, ""
		}
	}
}

// cutShort reports where the series with no end were stopped.
func cutShort(items []item) (schedule.ReviewItem, bool) {
	var last schedule.Date
	for _, it := range items {
		if it.Endless {
			last = max(last, it.date)
		}
	}
	return schedule.ReviewItem{Kind: schedule.Assumption, Code: "no-end", Dates: []schedule.Date{last},
		Message: fmt.Sprintf("日历中有的日程无限重复，只读到 %s 为止。每周都上的课可以用 --weeks 更正。", last)}, last != 0
}

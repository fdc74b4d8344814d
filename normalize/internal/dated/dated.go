// Package dated reads exam schedules and other dated lists, from tables and
// from running text. It tells them from dated lessons by their titles, their
// headers and their own words.
package dated

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/heading"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/outline"
	"kebiao/schedule"
)

// A List is all the entries of a document.
type List struct {
	Entries []*Entry
	// Facts has the semester and the start of term.
	Facts heading.Facts
	// Lines are the other lines of the document, and Remarks those of them that stand under a title of events.
	Lines, Remarks []string
}

type reader struct {
	List
	context
	// anyDated takes whatever has a date, for a document that holds no lessons.
	anyDated bool
	// title is the line that set the context.
	title *outline.Text
	// layout is that of the last table read, which the next band may go on with.
	layout *layout
	// sessions gives the times of 第1场.
	sessions map[int]datetime.When
	shared   shared
	// corrections are the lines that speak of a change.
	corrections []string
	// hasLessons is set if some text gives a weekly time.
	hasLessons bool
	// furniture are the lines that give the day of printing, the page or the like.
	furniture []*outline.Text
}

// Read finds the entries among a document's items, and marks their text as
// taken. names are what the document is called. With anyDated it asks for no
// evidence that a dated list is one of events.
func Read(items []outline.Item, names []string, anyDated bool) *List {
	r := &reader{anyDated: anyDated, sessions: map[int]datetime.When{}}
	r.hasLessons = slices.ContainsFunc(items, func(it outline.Item) bool { return it.Line != nil && isWeekly(it.Line.Printed, datetime.When{}) })
	var outer context
	for _, name := range names {
		outer, r.Facts = outer.under(name), r.Facts.Over(heading.Facts{Semester: heading.Read(name).Semester})
	}
	// People call any such file 课表.
	outer.subject, outer.lessons = "", false
	for i := 0; i < len(items); {
		if i == 0 || items[i].Sheet != items[i-1].Sheet {
			r.context, r.layout, r.title = outer.under(items[i].Sheet), nil, nil
			r.subject = ""
			r.endShared()
		}
		var lines []*outline.Text
		sheet := items[i].Sheet
		for ; i < len(items) && items[i].Line != nil && items[i].Sheet == sheet; i++ {
			if line := items[i].Line; !line.Taken && (items[i].Table == nil || !r.readInterlude(line, items[i].Table)) {
				lines = append(lines, line)
			}
		}
		if lines != nil {
			r.readLines(lines)
		} else if i < len(items) && items[i].Band != nil && items[i].Sheet == sheet {
			r.readBand(items[i].Band, items[i].Table)
			i++
		}
	}
	r.endShared()
	for _, e := range r.Entries {
		if !e.HasTime() {
			e.When = e.Over(r.sessions[e.Session])
		}
	}
	r.settleEvenings()
	r.applyCorrections()
	r.dropSummaries()
	// 今天是星期五 and 1 - 5 共 5 条 would pass for a lesson.
	for _, line := range r.furniture {
		line.Taken = line.Taken || len(r.Entries) > 0 && !r.hasLessons && !r.lessons
	}
	return &r.List
}

// dropSummaries makes a remark of 期末考试定于1月18日至19日举行 where the papers of its first and last days are listed.
func (r *reader) dropSummaries() {
	var papers []*Entry
	for _, e := range r.Entries {
		if e.Kind == schedule.KindExam && e.Dates != nil && e.PlacesInDay() {
			papers = append(papers, e)
		}
	}
	listed := func(day notation.Date) bool {
		return day.Day == 0 || slices.ContainsFunc(papers, func(e *Entry) bool { return !e.IsOtherDay(datetime.When{Dates: []notation.Date{day}}) })
	}
	r.Entries = slices.DeleteFunc(r.Entries, func(e *Entry) bool {
		isSummary := e.Dates != nil && !e.PlacesInDay() && e.Room == "" && e.Owners == nil && isOccasion(e.Title) &&
			listed(e.Dates[0]) && listed(e.Dates[len(e.Dates)-1]) && listed(e.Until)
		if isSummary {
			r.Remarks = append(r.Remarks, e.Printed)
		}
		return isSummary
	})
}

// add completes entries from their context.
func (r *reader) add(entries ...*Entry) {
	for _, e := range entries {
		if e.Owners == nil && r.owner != (Owner{}) {
			e.Owners = []Owner{r.owner}
		}
		if isStep(e.Title) && r.subject != "" && !strings.Contains(r.subject, e.Title) {
			e.Title = r.subject + " " + e.Title
		}
		e.Room = cmp.Or(e.Room, r.shared.room)
		if all := lexicon.Reduce(e.Title + strings.Join(e.Notes, "")); e.Kind == schedule.KindExam && r.sitting != "" && !sittings.Within(all) {
			e.Notes = slices.Insert(e.Notes, 0, r.sitting)
		}
		e.settleRemarks()
		r.Entries = append(r.Entries, e)
	}
	if len(entries) > 0 && r.title != nil && r.announced && heading.Read(r.title.Printed).Semester == "" {
		r.title.Taken = true
	}
}

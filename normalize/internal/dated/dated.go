// Package dated reads exam schedules and other dated lists, from tables and
// from running text. It tells them from dated lessons by their titles, their
// headers and their own words.
package dated

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/ingest"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/heading"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/outline"
	"kebiao/schedule"
)

// An Entry is an event as printed. It may lack its day or its title.
type Entry struct {
	datetime.When
	Title, Kind, Room, Seat, Link string
	Notes                         []string
	// Owners is empty for an entry that is everyone's.
	Owners []Owner
	// Unread is text that should have said when, and Unsure what a recognizer was not sure of.
	Unread, Unsure []string
	// Cancelled is set by a remark, and Struck holds struck-out text.
	Cancelled bool
	Struck    string
	// Amendment is a remark that gives another time or room than the entry has.
	Amendment string
	Pos       ingest.Pos
	Printed   string
}

// Times returns the start and the end, which are equal for an instant and zero if no time is given.
func (e *Entry) Times() schedule.Span {
	start, end := e.Minutes()
	return schedule.Span{Start: schedule.Clock(start), End: schedule.Clock(end)}
}

// A List is all the entries of a document.
type List struct {
	Entries []*Entry
	Facts   heading.Facts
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
	for _, e := range r.Entries {
		if !e.HasTime() {
			e.When = e.Over(r.sessions[e.Session])
		}
	}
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
		e.Room = cmp.Or(e.Room, r.room)
		if all := lexicon.Reduce(e.Title + strings.Join(e.Notes, "")); e.Kind == schedule.KindExam && r.sitting != "" && !sittings.Within(all) {
			e.Notes = slices.Insert(e.Notes, 0, r.sitting)
		}
		e.Cancelled = e.Cancelled || slices.ContainsFunc(e.Notes, func(note string) bool {
			return words("取消 停考").Ends(strings.TrimRight(lexicon.Reduce(note), ")。")) && !words("不得 否则 将 可").Within(note)
		})
		r.Entries = append(r.Entries, e)
	}
	if len(entries) > 0 && r.title != nil && r.announced && heading.Read(r.title.Printed).Semester == "" {
		r.title.Taken = true
	}
}

// kindFor decides an entry's kind by its own words, and else by the kind of its list.
func kindFor(e *Entry, listed string) string {
	title := lexicon.Reduce(e.Title)
	switch own := kindOf(e.Title); {
	case e.Due || own == schedule.KindDeadline:
		return schedule.KindDeadline
	case listed == schedule.KindExam && own == "" && (words("报名 复习 动员 阅卷 答疑 考务会").Ends(title) || words("放假 寒假 暑假 家长会 典礼 自习 离校 返校 休息 报到").Within(title)):
		return ""
	case own == "" && listed == "" && e.End == 0 && e.Until.Day == 0 && (handIns.Within(title) || strings.HasPrefix(title, "交") && !words("交流 交通 交响 交际 交换").Begins(title)):
		return schedule.KindDeadline
	default:
		return cmp.Or(own, listed)
	}
}

// absorb notes what a recognizer doubted and what is struck in some text of the entry.
func (e *Entry) absorb(t *outline.Text) {
	for _, text := range t.Unsure {
		if !slices.Contains(e.Unsure, text) {
			e.Unsure = append(e.Unsure, text)
		}
	}
	if !strings.Contains(e.Struck, t.Struck) {
		e.Struck += t.Struck
	}
}

func (e *Entry) note(text string) {
	if text = strings.TrimSpace(text); text != "" && !slices.Contains(e.Notes, text) {
		e.Notes = append(e.Notes, text)
	}
}

// Mentioned reads what a lesson's own text says of its exam. It returns nil if that names no day.
func Mentioned(text string) *Entry {
	e := &Entry{Kind: schedule.KindExam}
	for _, t := range tokenize(text, true) {
		switch {
		case t.kind == whenToken && e.Repeats(t.when):
			return nil
		case t.kind == wordToken && !words("考试 时间 地点").Has(t.text):
			e.note(t.text)
		case t.kind != wordToken:
			e.set(t)
		}
	}
	if !e.HasDay() {
		return nil
	}
	return e
}

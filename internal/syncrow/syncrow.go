// Package syncrow lays a schedule out as the flat, dated rows that Notion and SQL databases hold.
package syncrow

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"kebiao/schedule"
)

// A Kind says what a row stands for.
type Kind string

// The kinds. A practice fills whole weeks.
const (
	Lesson   Kind = "lesson"
	Practice Kind = "practice"
	Exam     Kind = "exam"
	Event    Kind = "event"
)

// A Row is one lesson, practice or event.
type Row struct {
	// Key is unique within the term, and outlasts a corrected room, teacher, start or bell.
	Key  string
	Kind Kind
	// Meeting is the ID of a lesson's weekly rule.
	Meeting string
	Title   string
	// Last differs from Date for a practice, and for an event of several days.
	Date, Last schedule.Date
	// Span is zero for whole days.
	Span                       schedule.Span
	Week                       int
	Periods, Location, Teacher string
	Link                       string
	// Remarks are in Chinese, and include the estimates and the doubts.
	Remarks   string
	Estimated bool
}

// Of lists the rows of a settled schedule in order of time, with the zone of their times.
func Of(s *schedule.Schedule) ([]Row, *time.Location, error) {
	x, err := s.Expand()
	if err != nil {
		return nil, nil, err
	}
	var rows []Row
	for i := range x.Lessons {
		rows = append(rows, lessonRow(s, &x.Lessons[i]))
	}
	for _, p := range x.Practices {
		row := Row{Key: fmt.Sprintf("%s/practice/%d", p.Course.CourseID, p.Week), Kind: Practice, Title: p.Course.Name,
			Date: p.First, Last: p.Last, Week: p.Week, Location: p.Course.Location, Teacher: p.Course.Teacher}
		row.remark(p.Course.Note)
		row.rests(s.Term.Origin.Start == schedule.FromEstimate, "开学日期")
		rows = append(rows, row)
	}
	for _, e := range x.Events {
		rows = append(rows, eventRow(s, e))
	}
	slices.SortStableFunc(rows, func(a, b Row) int {
		return a.Date.At(a.Span.Start, time.UTC).Compare(b.Date.At(b.Span.Start, time.UTC))
	})
	// A make-up day may repeat a day that is also taught itself.
	repeats := map[string]int{}
	for i, row := range rows {
		if repeats[row.Key]++; repeats[row.Key] > 1 {
			rows[i].Key = fmt.Sprintf("%s/%d", row.Key, repeats[row.Key])
		}
	}
	return rows, x.Zone, nil
}

func lessonRow(s *schedule.Schedule, l *schedule.Lesson) Row {
	m := l.Meeting
	row := Row{Key: fmt.Sprintf("%s/w%d", m.ID, l.Week), Kind: Lesson, Meeting: m.ID, Title: m.Name, Date: l.Date, Last: l.Date,
		Span: l.Extent(), Week: l.Week, Periods: l.Slot.PeriodText(), Location: words(m.Campus, l.Location), Teacher: l.Teacher}
	if len(m.Dates) > 0 {
		// A printed date stays put when a corrected start moves it to another week.
		row.Key = m.ID + "/" + l.Teaching.String()
	}
	if len(l.Spans) > 1 {
		var spans []string
		for _, span := range l.Spans {
			spans = append(spans, span.String())
		}
		row.remark("分段上课：" + strings.Join(spans, "、"))
	}
	for _, topic := range l.Topics {
		if len(l.Topics) > 1 {
			row.remark(words(topic.Group, topic.Title, topic.Location, topic.Teacher))
		} else {
			row.remark(words(topic.Group, topic.Title))
		}
	}
	row.remark(m.Note)
	if l.Original != l.Teaching {
		row.remark(fmt.Sprintf("补 %s（%s）的课", l.Teaching, l.Teaching.Weekday()))
	}
	if l.Exception != nil {
		row.remark(words("调课，原为", l.Original.String(), m.Label(), m.Location, m.Teacher))
		row.remark(l.Exception.Note)
	}
	row.rests(len(m.Dates) == 0 && s.Term.Origin.Start == schedule.FromEstimate, "开学日期")
	row.rests(l.EstimatedTime, "上下课时间")
	row.doubts(s, m.ID)
	return row
}

func eventRow(s *schedule.Schedule, timed schedule.TimedEvent) Row {
	e := timed.Event
	row := Row{Key: e.ID + "/event", Kind: Event, Title: e.Title, Date: e.Date, Last: e.LastDay(),
		Periods: e.PeriodText(), Location: e.Location, Link: e.Link}
	if e.Kind == schedule.KindExam {
		row.Kind = Exam
	}
	if week := s.Term.WeekOf(e.Date); week >= 1 {
		row.Week = week
	}
	if n := len(timed.Spans); n > 0 {
		row.Span = schedule.Span{Start: timed.Spans[0].Start, End: timed.Spans[n-1].End}
	}
	if e.Seat != "" {
		row.remark("座位：" + e.Seat)
	}
	row.remark(e.Note)
	row.rests(e.Week != 0 && s.Term.Origin.Start == schedule.FromEstimate, "开学日期")
	row.rests(timed.EstimatedTime, "起止时间")
	row.doubts(s, e.ID)
	return row
}

func (r *Row) remark(text string) {
	if r.Remarks != "" && text != "" {
		r.Remarks += "\n"
	}
	r.Remarks += text
}

// rests notes that the row depends on a fact, if that is an estimate.
func (r *Row) rests(estimated bool, fact string) {
	if estimated {
		r.Estimated = true
		r.remark(fact + "是估计的，请核对")
	}
}

func (r *Row) doubts(s *schedule.Schedule, id string) {
	for _, item := range s.Review {
		if item.Kind == schedule.Doubt && item.Concerns(id) {
			r.remark("待确认：" + item.Message)
		}
	}
}

func words(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

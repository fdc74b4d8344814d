package dbsync

import (
	"fmt"
	"strings"

	"kebiao/internal/syncrow"
	"kebiao/schedule"
)

// The types that each dialect spells its own way.
const (
	id   = "id"
	text = "text"
)

type column struct{ name, kind string }

// A table's first two columns are its key: the term, and the row within the term.
type table struct {
	name    string
	columns []column
	rows    [][]any
	// movable are the IDs of the rows that another term may have held.
	movable []string
}

// add appends a row, in which text is made storable and empty text is NULL.
func (t *table) add(values ...any) {
	for i, value := range values {
		if s, ok := value.(string); ok {
			values[i] = known(strings.ReplaceAll(strings.ToValidUTF8(s, "\uFFFD"), "\x00", "\uFFFD"))
		}
	}
	t.rows = append(t.rows, values)
}

// known turns the zero that means unknown into NULL.
func known[T comparable](value T) any {
	if value == *new(T) {
		return nil
	}
	return value
}

func date(d schedule.Date) string {
	if d == 0 {
		return ""
	}
	return d.String()
}

func clocks(span schedule.Span) (start, end string) {
	if span == (schedule.Span{}) {
		return "", ""
	}
	return span.Start.String() + ":00", span.End.String() + ":00"
}

// courses has a row for each weekly meeting, as the data file does, and one for each course with no time.
func courses(s *schedule.Schedule) table {
	t := table{name: "courses", columns: []column{
		{"term_id", id}, {"id", id}, {"semester", text}, {"owner", text},
		{"course_id", id}, {"name", text}, {"code", text}, {"type", text}, {"exam_type", text}, {"credits", "DOUBLE PRECISION"},
		{"teacher", text}, {"ta", text}, {"classes", text}, {"class_size", "INTEGER"}, {"campus", text}, {"location", text},
		{"weekday", "INTEGER"}, {"periods", text}, {"start_time", "TIME"}, {"end_time", "TIME"}, {"weeks", text}, {"note", text},
	}}
	add := func(m schedule.Meeting) {
		span, _ := s.Bells.Extent(m.Slot)
		start, end := clocks(span)
		t.add(s.Term.ID, m.ID, s.Meta.Semester, s.Meta.Whose(),
			m.CourseID, m.Name, m.Code, string(m.Type), string(m.Assessment), known(m.Credits),
			m.Teacher, m.Assistant, strings.Join(m.Classes, "、"), known(m.ClassSize), m.Campus, m.Location,
			known(int(m.Day)), m.PeriodText(), start, end, m.Weeks.String(), m.Note)
	}
	for _, m := range s.Meetings {
		add(m)
	}
	repeats := map[string]int{}
	for _, u := range s.Unscheduled {
		repeats[u.CourseID]++
		add(schedule.Meeting{Course: u.Course, ID: fmt.Sprintf("%s/unscheduled/%d", u.CourseID, repeats[u.CourseID]),
			Teacher: u.Teacher, Location: u.Location, Weeks: u.Weeks, Note: u.Note})
	}
	return t
}

// schedules has a row for each dated lesson, practice and event.
func schedules(s *schedule.Schedule) (table, error) {
	t := table{name: "schedules", columns: []column{
		{"term_id", id}, {"id", id}, {"kind", text}, {"meeting_id", id}, {"title", text},
		{"start_date", "DATE"}, {"end_date", "DATE"}, {"start_time", "TIME"}, {"end_time", "TIME"}, {"timezone", text},
		{"week", "INTEGER"}, {"periods", text}, {"location", text}, {"teacher", text}, {"link", text}, {"note", text}, {"estimated", "BOOLEAN"},
	}}
	rows, zone, err := syncrow.Of(s)
	for _, r := range rows {
		if r.Kind == syncrow.Exam || r.Kind == syncrow.Event {
			t.movable = append(t.movable, r.Key)
		}
		start, end := clocks(r.Span)
		t.add(s.Term.ID, r.Key, string(r.Kind), r.Meeting, r.Title,
			date(r.Date), date(r.Last), start, end, zone.String(),
			known(r.Week), r.Periods, r.Location, r.Teacher, r.Link, r.Remarks, r.Estimated)
	}
	return t, err
}

// timeLayouts has the periods of the main bell table, as layout 0, and of each switch.
func timeLayouts(s *schedule.Schedule) table {
	t := table{name: "time_layouts", columns: []column{
		{"term_id", id}, {"id", "INTEGER"}, {"layout", "INTEGER"}, {"name", text},
		{"type", text}, {"number", "INTEGER"}, {"label", text}, {"start_time", "TIME"}, {"end_time", "TIME"}, {"estimated", "BOOLEAN"},
		{"from_date", "DATE"}, {"until_date", "DATE"}, {"season", text}, {"weekdays", text}, {"building", text},
	}}
	main := schedule.BellSwitch{Name: s.Bells.Name, Periods: s.Bells.Periods}
	for layout, bells := range append([]schedule.BellSwitch{main}, s.Bells.Switches...) {
		var season string
		if bells.Season != (schedule.Season{}) {
			season = bells.Season.String()
		}
		var days []string
		for _, day := range bells.Days {
			days = append(days, fmt.Sprint(int(day)))
		}
		for _, p := range bells.Periods {
			kind, number := "class", any(nil)
			if p.Break {
				kind = "break"
			} else if p.Name == "" {
				number = p.Number
			}
			start, end := clocks(p.Span)
			t.add(s.Term.ID, len(t.rows)+1, layout, bells.Name,
				kind, number, p.Label(), start, end, p.StartEstimated || p.EndEstimated,
				date(bells.From), date(bells.Until), season, strings.Join(days, ","), bells.Building)
		}
	}
	return t
}

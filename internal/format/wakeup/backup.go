// Package wakeup reads and writes the two files of WakeUp课程表: its backup and its CSV.
package wakeup

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"kebiao/internal/format/appfile"
	"kebiao/internal/format/numbered"
	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// A backup is five lines, each one JSON value. The app finds them by line number.
type backup struct {
	bells    bellTable
	nodes    []node
	table    table
	courses  []course
	meetings []meeting
}

type bellTable struct {
	CourseLen    int    `json:"courseLen"`
	ID           int    `json:"id"`
	Name         string `json:"name"`
	SameBreakLen bool   `json:"sameBreakLen"`
	SameLen      bool   `json:"sameLen"`
	TheBreakLen  int    `json:"theBreakLen"`
}

type node struct {
	EndTime   string `json:"endTime"`
	Node      int    `json:"node"`
	StartTime string `json:"startTime"`
	TimeTable int    `json:"timeTable"`
}

type table struct {
	ID          int    `json:"id"`
	TableName   string `json:"tableName"`
	StartDate   string `json:"startDate"`
	MaxWeek     int    `json:"maxWeek"`
	Nodes       int    `json:"nodes"`
	SundayFirst bool   `json:"sundayFirst"`
	TimeTable   int    `json:"timeTable"`
}

// A styledTable has the display settings too, which the app may leave at zero if they are missing.
type styledTable struct {
	table
	Background            string `json:"background"`
	ShowOtherWeekCourse   bool   `json:"showOtherWeekCourse"`
	ShowSat               bool   `json:"showSat"`
	ShowSun               bool   `json:"showSun"`
	ShowTime              bool   `json:"showTime"`
	Type                  int    `json:"type"`
	CourseTextColor       int    `json:"courseTextColor"`
	ItemAlpha             int    `json:"itemAlpha"`
	ItemHeight            int    `json:"itemHeight"`
	ItemTextSize          int    `json:"itemTextSize"`
	StrokeColor           int    `json:"strokeColor"`
	TextColor             int    `json:"textColor"`
	WidgetCourseTextColor int    `json:"widgetCourseTextColor"`
	WidgetItemAlpha       int    `json:"widgetItemAlpha"`
	WidgetItemHeight      int    `json:"widgetItemHeight"`
	WidgetItemTextSize    int    `json:"widgetItemTextSize"`
	WidgetStrokeColor     int    `json:"widgetStrokeColor"`
	WidgetTextColor       int    `json:"widgetTextColor"`
}

type course struct {
	Color      string  `json:"color"`
	CourseName string  `json:"courseName"`
	Credit     float64 `json:"credit"`
	ID         int     `json:"id"`
	Note       string  `json:"note"`
	TableID    int     `json:"tableId"`
}

type meeting struct {
	Day     int    `json:"day"`
	EndTime string `json:"endTime"`
	EndWeek int    `json:"endWeek"`
	// ID is the course's.
	ID        int    `json:"id"`
	Level     int    `json:"level"`
	OwnTime   bool   `json:"ownTime"`
	Room      string `json:"room"`
	StartNode int    `json:"startNode"`
	StartTime string `json:"startTime"`
	StartWeek int    `json:"startWeek"`
	Step      int    `json:"step"`
	TableID   int    `json:"tableId"`
	Teacher   string `json:"teacher"`
	// Type is an index into parities.
	Type int `json:"type"`
}

var parities = []notation.Parity{notation.AnyParity, notation.Odd, notation.Even}

const (
	// tableID serves for both the bell table and the timetable; the app renumbers them.
	tableID = 1
	// nodeCount is how many periods the app's own backups list.
	nodeCount = 60
	// The colours are Android's signed ARGB.
	white     = -1
	black     = -0x1000000
	halfWhite = -0x7f000001
)

// WriteBackup writes a .wakeup_schedule file. colour gives a course's colour as RRGGBB.
func WriteBackup(w io.Writer, t *numbered.Table, colour func(name string) string) error {
	length := t.Periods[0].End - t.Periods[0].Start
	bells := bellTable{CourseLen: int(length), ID: tableID, Name: t.Name, TheBreakLen: 10,
		SameLen: !slices.ContainsFunc(t.Periods, func(p schedule.Span) bool { return p.End-p.Start != length })}
	nodes := make([]node, nodeCount)
	for i := range nodes {
		span := schedule.Span{End: min(length, 45)}
		if i < len(t.Periods) {
			span = t.Periods[i]
		}
		nodes[i] = node{Node: i + 1, StartTime: span.Start.String(), EndTime: span.End.String(), TimeTable: tableID}
	}
	year, month, day := t.Start.Civil()
	styled := styledTable{
		table: table{ID: tableID, TableName: t.Name, StartDate: fmt.Sprintf("%d-%d-%d", year, month, day),
			MaxWeek: t.Weeks, Nodes: len(t.Periods), TimeTable: tableID},
		ShowOtherWeekCourse: true, ShowSat: true, ShowSun: true,
		CourseTextColor: white, ItemAlpha: 80, ItemHeight: 64, ItemTextSize: 12, StrokeColor: halfWhite, TextColor: black,
		WidgetCourseTextColor: white, WidgetItemAlpha: 80, WidgetItemHeight: 64, WidgetItemTextSize: 12, WidgetStrokeColor: halfWhite, WidgetTextColor: black}
	courses, meetings := entriesOf(t.Rows, colour)
	var b bytes.Buffer
	lines := json.NewEncoder(&b)
	if err := cmp.Or(lines.Encode(bells), lines.Encode(nodes), lines.Encode(styled), lines.Encode(courses), lines.Encode(meetings)); err != nil {
		return err
	}
	_, err := w.Write(bytes.TrimSuffix(b.Bytes(), []byte("\n")))
	return err
}

func entriesOf(rows []numbered.Row, colour func(name string) string) ([]course, []meeting) {
	courses, meetings := []course{}, []meeting{}
	// The app keys meetings by these fields, so one that would repeat them needs a second entry for its course.
	taken := map[[5]int]bool{}
	for _, r := range rows {
		for _, run := range runsOf(r.Weeks) {
			m := meeting{Day: int(r.Day), StartNode: r.First, Step: r.Last - r.First + 1, StartWeek: run.first, EndWeek: run.last,
				Type: slices.Index(parities, run.parity), Room: r.Room, Teacher: r.Teacher, TableID: tableID}
			if r.Time != (schedule.Span{}) {
				m.OwnTime, m.StartTime, m.EndTime = true, r.Time.Start.String(), r.Time.End.String()
			}
			key := func(id int) [5]int { return [5]int{id, m.Day, m.StartNode, m.StartWeek, m.Type} }
			m.ID = slices.IndexFunc(courses, func(c course) bool { return c.CourseName == r.Name && c.Note == r.Note && !taken[key(c.ID)] })
			if m.ID < 0 {
				m.ID = len(courses)
				courses = append(courses, course{ID: m.ID, CourseName: r.Name, Color: "#ff" + colour(r.Name), Credit: r.Credits, Note: r.Note, TableID: tableID})
			}
			taken[key(m.ID)], meetings = true, append(meetings, m)
		}
	}
	return courses, meetings
}

// IsBackup reports whether text is meant as a .wakeup_schedule file.
func IsBackup(text []byte) bool { return appfile.HasKeys(text, "{", "courseLen") }

// ReadBackup reads a .wakeup_schedule file.
func ReadBackup(text []byte) (*schedule.Schedule, error) {
	var b backup
	parts := &partReader{text: text}
	readPart(parts, &b.bells)
	readPart(parts, &b.nodes)
	readPart(parts, &b.table)
	readPart(parts, &b.courses)
	readPart(parts, &b.meetings)
	if parts.err != nil {
		return nil, parts.err
	}
	t := &numbered.Table{Name: b.table.TableName, Weeks: b.table.MaxWeek, SundayFirst: b.table.SundayFirst}
	var err error
	if t.Start, err = numbered.ParseStart(b.table.StartDate); err != nil {
		return nil, err
	}
	courses, used := map[int]course{}, map[int]bool{}
	for _, c := range b.courses {
		courses[c.ID] = c
	}
	shown := cmp.Or(b.table.Nodes, notation.MaxPeriod)
	for _, m := range b.meetings {
		r := m.row(courses[m.ID], parts.line)
		t.Rows, used[m.ID], shown = append(t.Rows, r), true, max(shown, r.Last)
	}
	for _, n := range b.nodes {
		// The periods that a table does not use hold filler, which begins at midnight.
		if span := numbered.ParseSpan(n.StartTime, n.EndTime); n.Node <= shown && span.Start > 0 {
			t.SetPeriod(n.Node, span)
		}
	}
	s := t.Schedule()
	for _, c := range b.courses {
		if !used[c.ID] && c.CourseName != "" {
			s.Unscheduled = append(s.Unscheduled, schedule.Unscheduled{Course: schedule.Course{Name: c.CourseName, Credits: max(c.Credit, 0)}, Note: c.Note})
		}
	}
	if rest := bytes.TrimSpace(text[parts.offset:]); len(rest) > 0 {
		return nil, message.AppExtraText.With(parts.line)
	}
	return s, nil
}

func (m meeting) row(c course, line int) numbered.Row {
	r := numbered.Row{Name: c.CourseName, Credits: c.Credit, Note: c.Note, Teacher: m.Teacher, Room: m.Room,
		Day: schedule.Weekday(m.Day), First: m.StartNode, Last: m.StartNode + m.Step - 1}
	if m.Type >= 0 && m.Type < len(parities) {
		r.Weeks = weekRun{m.StartWeek, m.EndWeek, parities[m.Type]}.weeks()
	}
	if m.OwnTime {
		r.SetTime(m.StartTime, m.EndTime)
	}
	r.Source = schedule.Source{Line: line, Text: fmt.Sprintf("%s day=%d startNode=%d step=%d startWeek=%d endWeek=%d type=%d",
		c.CourseName, m.Day, m.StartNode, m.Step, m.StartWeek, m.EndWeek, m.Type)}
	return r
}

// A partReader takes a backup's values one by one, also after an editor has spread them over more lines.
type partReader struct {
	text []byte
	// offset is where the last value ended, and line where it began.
	offset, line int
	err          error
}

func readPart[T any](p *partReader, value *T) {
	if p.err != nil {
		return
	}
	rest := bytes.TrimLeft(p.text[p.offset:], " \t\r\n")
	if len(rest) == 0 {
		p.err = message.AppCutOff.With()
		return
	}
	p.offset = len(p.text) - len(rest)
	p.line = 1 + bytes.Count(p.text[:p.offset], []byte("\n"))
	var raw json.RawMessage
	if json.NewDecoder(bytes.NewReader(rest)).Decode(&raw) == nil {
		rest = raw
	}
	p.err = appfile.DecodeJSON(rest, p.line, value)
	p.offset += len(rest)
}

// Package shiguang reads and writes the JSON file of 拾光课程表.
package shiguang

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"

	"kebiao/internal/format/appfile"
	"kebiao/internal/format/numbered"
	"kebiao/schedule"
)

// Version 1.1.11 of the app rejects keys that it does not know, so the later
// ones are omitted unless a lesson would otherwise be at the wrong time.
type file struct {
	Courses       []course `json:"courses"`
	TimeSlots     []slot   `json:"timeSlots"`
	Config        config   `json:"config"`
	ComboSchedule struct {
		PublicSchedules []season `json:"publicSchedules"`
	} `json:"comboSchedule,omitzero"`
}

type course struct {
	Name            string      `json:"name"`
	Teacher         string      `json:"teacher"`
	Position        string      `json:"position"`
	Day             int         `json:"day"`
	StartSection    int         `json:"startSection"`
	EndSection      int         `json:"endSection"`
	Weeks           []int       `json:"weeks"`
	IsCustomTime    bool        `json:"isCustomTime,omitempty"`
	CustomStartTime string      `json:"customStartTime,omitempty"`
	CustomEndTime   string      `json:"customEndTime,omitempty"`
	Remark          string      `json:"remark,omitempty"`
	Credit          looseNumber `json:"credit,omitempty"`
}

// A looseNumber may be written as a string. Anything that is no number reads as zero.
type looseNumber float64

func (n *looseNumber) UnmarshalJSON(text []byte) error {
	var number json.Number
	if json.Unmarshal(text, &number) == nil {
		if value, err := number.Float64(); err == nil {
			*n = looseNumber(value)
		}
	}
	return nil
}

type slot struct {
	Number    int    `json:"number"`
	StartTime string `json:"startTime"`
	EndTime   string `json:"endTime"`
}

type config struct {
	SemesterStartDate    string `json:"semesterStartDate"`
	SemesterTotalWeeks   int    `json:"semesterTotalWeeks"`
	DefaultClassDuration int    `json:"defaultClassDuration"`
	DefaultBreakDuration int    `json:"defaultBreakDuration"`
	FirstDayOfWeek       int    `json:"firstDayOfWeek"`
}

// A season is a bell table for part of the year.
type season struct {
	Name      string `json:"name"`
	StartDate string `json:"startDate"`
	EndDate   string `json:"endDate"`
	TimeSlots []slot `json:"timeSlots"`
}

// Write writes the file that the app imports.
func Write(w io.Writer, t *numbered.Table) error {
	f := file{Courses: []course{}, Config: config{SemesterStartDate: t.Start.String(), SemesterTotalWeeks: t.Weeks,
		DefaultClassDuration: int(t.Periods[0].End - t.Periods[0].Start), DefaultBreakDuration: 10, FirstDayOfWeek: int(schedule.Monday)}}
	for i, span := range t.Periods {
		f.TimeSlots = append(f.TimeSlots, slot{i + 1, span.Start.String(), span.End.String()})
	}
	for _, r := range t.Rows {
		c := course{Name: r.Name, Teacher: r.Teacher, Position: r.Room, Day: int(r.Day), StartSection: r.First, EndSection: r.Last, Weeks: r.Weeks}
		if r.Time != (schedule.Span{}) {
			c.IsCustomTime, c.CustomStartTime, c.CustomEndTime = true, r.Time.Start.String(), r.Time.End.String()
		}
		f.Courses = append(f.Courses, c)
	}
	return appfile.EncodeJSON(w, f)
}

// Detect reports whether text is meant as the app's file.
func Detect(text []byte) bool {
	return appfile.HasKeys(text, "{", "courses") && !appfile.HasKeys(text, "{", "schedule", "time_layout") &&
		(appfile.HasKeys(text, "{", "timeSlots") || appfile.HasKeys(text, "{", "startSection") || appfile.HasKeys(text, "{", "customStartTime"))
}

// Read reads the app's file, of any version.
func Read(text []byte) (*schedule.Schedule, error) {
	var f file
	if err := appfile.DecodeJSON(text, 1, &f); err != nil {
		return nil, err
	}
	t := tableOf(f.TimeSlots)
	t.Weeks, t.SundayFirst = f.Config.SemesterTotalWeeks, f.Config.FirstDayOfWeek == int(schedule.Sunday)
	var err error
	if t.Start, err = numbered.ParseStart(f.Config.SemesterStartDate); err != nil {
		return nil, err
	}
	for i, c := range f.Courses {
		r := numbered.Row{Name: c.Name, Teacher: c.Teacher, Room: c.Position, Note: c.Remark, Credits: float64(c.Credit),
			Day: schedule.Weekday(c.Day), First: c.StartSection, Last: c.EndSection, Weeks: c.Weeks}
		r.Source.Text = fmt.Sprintf("courses[%d] %s day=%d startSection=%d endSection=%d weeks=%v", i, c.Name, c.Day, c.StartSection, c.EndSection, c.Weeks)
		if c.IsCustomTime {
			r.SetTime(c.CustomStartTime, c.CustomEndTime)
		}
		t.Rows = append(t.Rows, r)
	}
	s := t.Schedule()
	for _, season := range f.ComboSchedule.PublicSchedules {
		if w, ok := season.bellSwitch(); ok {
			s.Bells.Switches = append(s.Bells.Switches, w)
		} else {
			s.Review = append(s.Review, appfile.Doubt("unread-text", schedule.Source{Text: season.StartDate + " " + season.EndDate},
				fmt.Sprintf("作息「%s」的起止日期未能识别，没有采用。请用 --bells 更正。", season.Name)))
		}
	}
	return s, nil
}

func tableOf(slots []slot) *numbered.Table {
	t := &numbered.Table{}
	for _, s := range slots {
		t.SetPeriod(s.Number, numbered.ParseSpan(s.StartTime, s.EndTime))
	}
	return t
}

// bellSwitch takes dates with a year, or days that recur every year.
func (s season) bellSwitch() (schedule.BellSwitch, bool) {
	w := schedule.BellSwitch{Name: s.Name, Periods: tableOf(s.TimeSlots).Bells()}
	if w.Season.UnmarshalText([]byte(s.StartDate+".."+s.EndDate)) == nil {
		return w, true
	}
	return w, cmp.Or(w.From.UnmarshalText([]byte(s.StartDate)), w.Until.UnmarshalText([]byte(s.EndDate))) == nil && w.From <= w.Until
}

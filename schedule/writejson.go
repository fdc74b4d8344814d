package schedule

import (
	"bytes"
	"encoding/json"
	"io"
	"time"
)

// WriteJSON writes the canonical JSON.
func WriteJSON(w io.Writer, s *Schedule) error {
	data, err := encodeJSON(wireFile{Version: formatVersion, Schedule: s.wire()}, "  ")
	if err != nil {
		return err
	}
	_, err = w.Write(data)
	return err
}

// encodeJSON leaves < and & as they are, since people edit the file by hand.
func encodeJSON[T any](value T, indent string) ([]byte, error) {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	err := encoder.Encode(value)
	return b.Bytes(), err
}

func (s *Schedule) wire() *wireSchedule {
	w := &wireSchedule{Meta: s.Meta.wire(), Term: s.Term.wire(), TimeLayout: s.Bells.wire(),
		Courses: make([]wireMeeting, 0, len(s.Meetings)), Unscheduled: []wireUnscheduled{}, Review: append([]ReviewItem{}, s.Review...)}
	for i := range s.Meetings {
		w.Courses = append(w.Courses, s.Meetings[i].wireMeeting(s.Term.Weeks))
	}
	for _, u := range s.Unscheduled {
		w.Unscheduled = append(w.Unscheduled, wireUnscheduled{wireCourse: u.wireCourse(), Teacher: text(u.Teacher),
			Location: text(u.Location), Note: text(u.Note), Weeks: text(u.Weeks.String()), WholeWeeks: u.WholeWeeks, Topics: u.Topics, Source: u.Source})
	}
	for _, e := range s.Exceptions {
		w.Exceptions = append(w.Exceptions, wireException{Meeting: e.Meeting, Date: e.Date, Cancelled: e.Cancelled, MoveTo: e.MoveTo,
			wireSlot: e.wireSlot(), Location: text(e.Location), Teacher: text(e.Teacher), Note: text(e.Note)})
	}
	for i := range s.Events {
		w.Events = append(w.Events, s.Events[i].wireEvent())
	}
	return w
}

func (m Meta) wire() wireMeta {
	w := wireMeta{Semester: text(m.Semester), Grade: text(m.Grade), Major: text(m.Major), Class: text(m.Class),
		Owner: text(m.Owner), Teaching: m.Teaching, Group: m.Group, TotalStudents: amount(m.TotalStudents), Notes: m.Notes,
		SourceFile: text(m.SourceFile), SourceFormat: m.SourceFormat, SourceEncoding: m.SourceEncoding, Layout: m.Layout,
		Confidence: amount(m.Confidence)}
	if !m.ExtractedAt.IsZero() {
		w.ExtractedAt = text(m.ExtractedAt.Format(time.RFC3339))
	}
	return w
}

func (t Term) wire() wireTerm {
	w := wireTerm{ID: text(t.ID), Start: optional(t.Start), Weeks: amount(t.Weeks), SundayFirst: t.SundayFirst,
		Timezone: text(t.Timezone), Holidays: text(t.Holidays), Calendar: map[Date]*Date{}, Origin: t.Origin}
	for actual, teaching := range t.Calendar {
		w.Calendar[actual] = optional(teaching)
	}
	if t.Origin.Start == FromEstimate {
		w.Estimate.Start = t.Start
	}
	if t.Origin.Weeks == FromEstimate {
		w.Estimate.Weeks = t.Weeks
	}
	return w
}

func (b Bells) wire() wireBells {
	w := wireBells{Name: text(b.Name), Periods: wirePeriods(b.Periods)}
	for _, s := range b.Switches {
		w.Switches = append(w.Switches, wireSwitch{Name: s.Name, From: s.From, Until: s.Until, Season: s.Season,
			Days: s.Days, Building: s.Building, Periods: wirePeriods(s.Periods)})
	}
	return w
}

// plainBreak labels the pause between two periods. It is written for other
// programs' sake and follows from the periods, so reading drops it.
const plainBreak = "课间休息"

func wirePeriods(periods []Period) []wirePeriod {
	rows := []wirePeriod{}
	for i, p := range periods {
		if i > 0 && periods[i-1].End < p.Start && p.Start-periods[i-1].End < splittingGap {
			rows = append(rows, wirePeriod{ID: len(rows) + 1, Type: "break", Start: &periods[i-1].End, End: &p.Start, Label: plainBreak})
		}
		row := wirePeriod{ID: len(rows) + 1, Type: "class", Start: &p.Start, End: &p.End, Label: p.Label()}
		if p.Break {
			row.Type = "break"
		}
		if p.Name == "" {
			row.Number = &p.Number
		}
		if p.StartEstimated {
			row.Estimate.Start = &p.Start
		}
		if p.EndEstimated {
			row.Estimate.End = &p.End
		}
		rows = append(rows, row)
	}
	return rows
}

func (c Course) wireCourse() wireCourse {
	return wireCourse{CourseID: text(c.CourseID), Name: c.Name, Code: text(c.Code), Type: text(c.Type),
		ExamType: text(c.Assessment), Credits: amount(c.Credits)}
}

func (s Slot) wireSlot() wireSlot {
	w := wireSlot{Period: text(s.PeriodText())}
	if s.Time != (Span{}) {
		w.Start, w.End = &s.Time.Start, &s.Time.End
	}
	return w
}

func (m *Meeting) wireMeeting(termWeeks int) wireMeeting {
	w := wireMeeting{ID: text(m.ID), wireCourse: m.wireCourse(), Teacher: text(m.Teacher), TA: text(m.Assistant),
		Classes: m.Classes, Campus: text(m.Campus), Location: text(m.Location), LocationRaw: text(m.LocationRaw),
		Note: text(m.Note), ClassSize: amount(m.ClassSize), WeeklyHours: amount(m.WeeklyHours), Day: m.Day,
		wireSlot: m.wireSlot(), Weeks: text(m.Weeks.String()), WeekList: m.Weeks.List, Dates: m.Dates, Group: m.Group, Topics: m.Topics, Source: m.Source}
	if m.OpenEnded() {
		w.WeekList = m.Weeks.In(termWeeks)
	}
	return w
}

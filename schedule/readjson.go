package schedule

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"kebiao/internal/notation"
)

// codeWeekList marks a doubt about the file being read, which is therefore not carried over from an earlier one.
const codeWeekList = "week-list"

// ReadJSON reads the canonical JSON, also after edits by hand or with no
// version. An unknown field is an error, since it is most likely a misspelt
// correction. The result still needs [Schedule.Settle].
func ReadJSON(data []byte) (*Schedule, error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	var head struct {
		Version int `json:"version"`
	}
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, locate(data, err)
	}
	if head.Version > formatVersion {
		return nil, fmt.Errorf("format version %d needs a newer kebiao: %w", head.Version, errors.ErrUnsupported)
	}
	var file wireFile
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&file); err != nil {
		return nil, locate(data, err)
	}
	if file.Schedule == nil {
		return nil, errors.New(`there is no "schedule"`)
	}
	return file.Schedule.read()
}

// locate adds the line to a JSON error.
func locate(data []byte, err error) error {
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset, err = mistyped.Offset, fmt.Errorf("%s cannot be a %s", cmp.Or(mistyped.Field, "the file"), mistyped.Value)
	} else {
		return err
	}
	return fmt.Errorf("line %d: %w", 1+bytes.Count(data[:min(int(offset), len(data))], []byte("\n")), err)
}

func (w *wireSchedule) read() (s *Schedule, err error) {
	s = &Schedule{}
	for i, r := range w.Review {
		if r.Kind != Assumption && r.Kind != Doubt {
			return nil, fmt.Errorf("review[%d]: kind is %q, not %s or %s", i, r.Kind, Assumption, Doubt)
		}
		if r.Code != codeWeekList {
			s.Review = append(s.Review, r)
		}
	}
	if s.Term, err = w.Term.read(); err != nil {
		return nil, fmt.Errorf("term: %w", err)
	}
	s.Meta = w.Meta.read(s.Term)
	if s.Bells, err = w.TimeLayout.read(); err != nil {
		return nil, fmt.Errorf("time_layout: %w", err)
	}
	if s.Term.Origin.Bells == FromEstimate && slices.ContainsFunc(s.Bells.Periods, func(p Period) bool { return !p.StartEstimated }) {
		s.Term.Origin.Bells = FromDocument
	}
	for i, c := range w.Courses {
		if err := s.readMeeting(c, cmp.Or(w.Term.Estimate.Weeks, s.Term.Weeks)); err != nil {
			return nil, fmt.Errorf("courses[%d] %s: %w", i, c.Name, err)
		}
	}
	for i, u := range w.Unscheduled {
		course, courseErr := u.course()
		weeks, weeksErr := ParseWeeks(string(u.Weeks))
		if err := cmp.Or(courseErr, weeksErr); err != nil {
			return nil, fmt.Errorf("unscheduled[%d] %s: %w", i, u.Name, err)
		}
		s.Unscheduled = append(s.Unscheduled, Unscheduled{Course: course, Teacher: string(u.Teacher), Location: string(u.Location),
			Note: string(u.Note), Weeks: weeks, WholeWeeks: u.WholeWeeks, Topics: u.Topics, Source: u.Source})
	}
	for i, e := range w.Exceptions {
		slot, err := e.slot()
		if e.Date == 0 || e.Meeting == "" || !s.anyMeeting(func(m *Meeting) bool { return m.ID == e.Meeting }) {
			err = errors.New("it needs a date and the id of one of the courses")
		}
		if err != nil {
			return nil, fmt.Errorf("exceptions[%d]: %w", i, err)
		}
		s.Exceptions = append(s.Exceptions, Exception{Meeting: e.Meeting, Date: e.Date, Cancelled: e.Cancelled, MoveTo: e.MoveTo,
			Slot: slot, Location: string(e.Location), Teacher: string(e.Teacher), Note: string(e.Note)})
	}
	for i, e := range w.Events {
		event, err := e.read()
		if err != nil {
			return nil, fmt.Errorf("events[%d]: %w", i, err)
		}
		s.Events = append(s.Events, event)
	}
	return s, nil
}

func (w wireMeta) read(t Term) Meta {
	m := Meta{Semester: string(w.Semester), Grade: string(w.Grade), Major: string(w.Major), Class: string(w.Class),
		Owner: string(w.Owner), Teaching: w.Teaching, Group: w.Group, TotalStudents: w.TotalStudents.count(), Notes: w.Notes,
		SourceFile: string(w.SourceFile), SourceFormat: w.SourceFormat, SourceEncoding: w.SourceEncoding, Layout: w.Layout,
		Confidence: float64(w.Confidence)}
	// The stamp is only informative, so one that cannot be read is left unknown.
	if at, err := time.Parse(time.RFC3339, string(w.ExtractedAt)); err == nil {
		m.ExtractedAt = at
	} else if zone, err := t.Zone(); err == nil {
		m.ExtractedAt, _ = time.ParseInLocation("2006-01-02T15:04:05", string(w.ExtractedAt), zone)
	}
	return m
}

func (w wireTerm) read() (Term, error) {
	t := Term{ID: string(w.ID), Start: orZero(w.Start), Weeks: w.Weeks.count(), SundayFirst: w.SundayFirst,
		Timezone: string(w.Timezone), Holidays: Holidays(w.Holidays), Origin: w.Origin}
	if t.Origin.Start == FromEstimate && w.Estimate.Start != 0 && w.Estimate.Start != t.Start {
		t.Origin.Start = FromDocument
	}
	if t.Origin.Weeks == FromEstimate && w.Estimate.Weeks != 0 && w.Estimate.Weeks != t.Weeks {
		t.Origin.Weeks = FromDocument
	}
	if t.Start != 0 {
		// A Sunday means the week that follows it.
		t.Start = (t.Start + 1).Monday()
	}
	for actual, teaching := range w.Calendar {
		if t.Calendar == nil {
			t.Calendar = map[Date]Date{}
		}
		t.Calendar[actual] = orZero(teaching)
	}
	if w.Weeks < 0 {
		return t, errors.New("weeks is negative")
	}
	if max(t.Weeks, w.Estimate.Weeks) > notation.MaxWeek {
		return t, fmt.Errorf("a term has at most %d weeks", notation.MaxWeek)
	}
	_, zoneErr := t.Zone()
	origin := func(o Origin) error {
		return oneOf("origin", o, FromFlag, FromTermFile, FromDocument, FromSaved, FromEstimate)
	}
	return t, cmp.Or(zoneErr, oneOf("holidays", t.Holidays, MainlandHolidays, NoHolidays),
		origin(t.Origin.Start), origin(t.Origin.Weeks), origin(t.Origin.Bells))
}

// oneOf checks that a value is empty or allowed.
func oneOf[T ~string](field string, value T, allowed ...T) error {
	if value == "" || slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("%s is %q, not one of %q", field, value, allowed)
}

func (w wireBells) read() (b Bells, err error) {
	b.Name = string(w.Name)
	if b.Periods, err = readPeriods(w.Periods); err != nil {
		return b, err
	}
	for i, s := range w.Switches {
		periods, err := readPeriods(s.Periods)
		if err != nil {
			return b, fmt.Errorf("switches[%d]: %w", i, err)
		}
		b.Switches = append(b.Switches, BellSwitch{Name: s.Name, From: s.From, Until: s.Until, Season: s.Season,
			Days: s.Days, Building: s.Building, Periods: periods})
	}
	return b, nil
}

func readPeriods(rows []wirePeriod) ([]Period, error) {
	var periods []Period
	// A period with neither number nor name follows the last one that has a number.
	last := 0
	for _, row := range rows {
		p := Period{Name: row.Label, Break: row.Type == "break", Span: Span{orZero(row.Start), orZero(row.End)},
			StartEstimated: row.Estimate.Start != nil && *row.Estimate.Start == orZero(row.Start),
			EndEstimated:   row.Estimate.End != nil && *row.Estimate.End == orZero(row.End)}
		if p.Break && (p.Name == plainBreak || p.Name == "") {
			continue
		}
		if !p.Break {
			if labelled, ok := notation.ParsePeriods(row.Label); row.Number != nil {
				p.Name, p.Number = "", *row.Number
			} else if ok && len(labelled.List) == 1 {
				p.Name, p.Number = "", labelled.List[0]
			} else if p.Name == "" {
				p.Number = last + 1
			}
			if p.Name == "" {
				last = p.Number
			}
		}
		if row.Start == nil || row.End == nil {
			return nil, fmt.Errorf("%s needs a start and an end", p.Label())
		}
		if p.End <= p.Start {
			return nil, fmt.Errorf("%s must end after it starts", p.Label())
		}
		if _, twice := findPeriod(periods, p); twice && !p.Break {
			return nil, fmt.Errorf("%s is listed twice", p.Label())
		}
		if err := oneOf("type", row.Type, "class", "break"); err != nil {
			return nil, err
		}
		periods = append(periods, p)
	}
	sortPeriods(periods)
	return periods, nil
}

func (w wireCourse) course() (Course, error) {
	c := Course{CourseID: string(w.CourseID), Name: w.Name, Code: string(w.Code), Type: CourseType(w.Type),
		Assessment: Assessment(w.ExamType), Credits: float64(w.Credits)}
	if strings.TrimSpace(c.Name) == "" {
		return c, errors.New("it has no name")
	}
	if c.Credits < 0 {
		return c, errors.New("credits is negative")
	}
	return c, cmp.Or(oneOf("type", c.Type, Required, Elective), oneOf("exam_type", c.Assessment, ByExam, ByCoursework, ByPractice))
}

func (w wireSlot) slot() (Slot, error) { return parseSlot(string(w.Period), w.Start, w.End) }

// readMeeting adds a meeting. listedWeeks is the term's length when week_list was written.
func (s *Schedule) readMeeting(w wireMeeting, listedWeeks int) error {
	course, courseErr := w.course()
	slot, slotErr := w.slot()
	weeks, weeksErr := ParseWeeks(string(w.Weeks))
	if err := cmp.Or(courseErr, slotErr, weeksErr); err != nil {
		return err
	}
	if w.Day == 0 || slot.isZero() {
		return errors.New("it needs a day, and a period or a start and an end")
	}
	if slices.ContainsFunc(w.Topics, func(t Topic) bool { return t.Week < 1 && t.Date == 0 }) {
		return errors.New("each topic needs a week")
	}
	slices.Sort(w.Dates)
	if i := slices.IndexFunc(w.Dates, func(d Date) bool { return d.Weekday() != w.Day }); i >= 0 {
		return fmt.Errorf("%s is not a %s", w.Dates[i], w.Day)
	}
	m := Meeting{Course: course, ID: cmp.Or(string(w.ID), DraftID(len(s.Meetings))), Day: w.Day, Slot: slot, Weeks: weeks,
		Dates: slices.Compact(w.Dates), Teacher: string(w.Teacher), Assistant: string(w.TA), Classes: w.Classes,
		Campus: string(w.Campus), Location: string(w.Location), LocationRaw: string(w.LocationRaw), Note: string(w.Note),
		ClassSize: w.ClassSize.count(), WeeklyHours: float64(w.WeeklyHours), Group: w.Group, Topics: w.Topics, Source: w.Source}
	s.Meetings = append(s.Meetings, m)
	if len(m.Dates) == 0 && w.WeekList != nil && !slices.Equal(w.WeekList, weeks.In(cmp.Or(listedWeeks, usualWeeks))) {
		s.Review = append(s.Review, ReviewItem{Kind: Doubt, Code: codeWeekList, Meeting: m.ID, Source: m.Source,
			Message: fmt.Sprintf("「%s」的 weeks（%s）与 week_list（%s）不一致，已按 weeks 处理。", m.Name, weeks.Label(), notation.Ranges(w.WeekList))})
	}
	return nil
}

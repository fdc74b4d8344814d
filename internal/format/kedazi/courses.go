package kedazi

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"kebiao/internal/format/appfile"
	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// CoursesVersion is the version of courses.json that is known.
const CoursesVersion = "2.0"

// A Head is courses.json, with its lists still undecoded so that one bad entry spoils no other.
type Head struct {
	Version    Loose             `json:"version"`
	Semester   string            `json:"semester"`
	FirstDate  string            `json:"first_week_date"`
	TotalWeeks int               `json:"total_weeks"`
	Holidays   []json.RawMessage `json:"holidays"`
	MakeupDays []json.RawMessage `json:"makeup_days"`
	Courses    []json.RawMessage `json:"courses"`
}

// A Holiday is a run of days off, both ends included.
type Holiday struct {
	Name  string        `json:"name"`
	Start schedule.Date `json:"start"`
	End   schedule.Date `json:"end"`
}

// A MakeupDay has the lessons of another weekday of its own week.
type MakeupDay struct {
	Date    schedule.Date `json:"date"`
	Weekday *int          `json:"replace_weekday"`
}

// A Course is one weekly meeting. Schedule and Overrides are keyed by week.
type Course struct {
	Name      string         `json:"name"`
	Weekday   *int           `json:"weekday"`
	Start     schedule.Clock `json:"time_start"`
	End       schedule.Clock `json:"time_end"`
	Weeks     []int          `json:"weeks"`
	Location  string         `json:"location"`
	Teacher   string         `json:"teacher"`
	Parallel  bool           `json:"parallel,omitempty"`
	Group     Group          `json:"group,omitzero"`
	Schedule  Object         `json:"schedule,omitempty"`
	Overrides Object         `json:"overrides,omitempty"`
}

// A Topic is one week of a course's Schedule.
type Topic struct {
	Topic    string `json:"topic"`
	Location string `json:"location"`
	Teacher  string `json:"teacher"`
}

// UnmarshalJSON implements json.Unmarshaler.
func (o *Object) UnmarshalJSON(data []byte) error {
	var ok bool
	if *o, ok = ParseObject(data); !ok && string(data) != "null" {
		return fmt.Errorf("%s is not an object", data)
	}
	return nil
}

// A CoursesFile is courses.json as it was read.
type CoursesFile struct {
	Head
	Schedule *schedule.Schedule
	// Records gives the place in Courses of each of the schedule's meetings.
	Records []int
	// Groups maps a course's name to the user's lab group.
	Groups map[string]string
	// DaysOff are the holidays that could be read.
	DaysOff []Holiday

	report
}

// ParseCourses reads courses.json. An entry that cannot be read is a doubt.
func ParseCourses(text []byte) (*CoursesFile, error) {
	f := &CoursesFile{Groups: map[string]string{}}
	if err := appfile.DecodeJSON(text, 1, &f.Head); err != nil {
		return nil, err
	}
	first, err := schedule.ParseDate(f.FirstDate)
	if err != nil {
		return nil, message.KedaziBadField.With("first_week_date", f.FirstDate)
	}
	if f.TotalWeeks < 0 || f.TotalWeeks > notation.MaxWeek {
		return nil, message.KedaziBadField.With("total_weeks", strconv.Itoa(f.TotalWeeks))
	}
	noteUnknown[Head](&f.report, "", text)
	if f.Version != CoursesVersion && f.Version != "2" {
		f.add(schedule.Assumption, CodeMigrated, "version", "courses.json 的版本是「%s」，已按 %s 读取。", f.Version, CoursesVersion)
	}
	f.Schedule = &schedule.Schedule{Meta: schedule.Meta{Semester: f.Semester}, Term: schedule.Term{Start: (first + 1).Monday(), Weeks: f.TotalWeeks,
		SundayFirst: first.Weekday() == schedule.Sunday, Holidays: schedule.NoHolidays, Calendar: map[schedule.Date]schedule.Date{},
		Origin: schedule.Origins{Start: schedule.FromDocument}}}
	if f.TotalWeeks > 0 {
		f.Schedule.Term.Origin.Weeks = schedule.FromDocument
	}
	if day := first.Weekday(); day != schedule.Monday && day != schedule.Sunday {
		f.add(schedule.Doubt, "unsure-weeks", "first_week_date", "first_week_date（%s）是%s，已把它所在的一周作为第1周，请核对。", first, day)
	}
	f.readCalendar()
	f.readCourses()
	f.Schedule.Review = f.finish()
	return f, nil
}

func (r *report) unread(place string, raw json.RawMessage) {
	r.add(schedule.Doubt, "unread-text", place+" "+string(Encode(raw)), "%s 有缺失或有误的字段，没有采用，请核对。", place)
}

func isWeekday(day *int) bool { return day != nil && *day >= 0 && *day <= 6 }

func (f *CoursesFile) readCalendar() {
	term := &f.Schedule.Term
	for i, raw := range f.MakeupDays {
		var m MakeupDay
		if noteUnknown[MakeupDay](&f.report, "makeup_days.", raw); json.Unmarshal(raw, &m) != nil || m.Date == 0 || !isWeekday(m.Weekday) {
			f.unread(fmt.Sprintf("makeup_days[%d]", i), raw)
		} else if teaching := term.DateOf(term.WeekOf(m.Date), schedule.Weekday(*m.Weekday+1)); teaching != m.Date {
			term.Calendar[m.Date] = teaching
		}
	}
	// A holiday outranks a make-up day.
	for i, raw := range f.Holidays {
		var h Holiday
		err := json.Unmarshal(raw, &h)
		h.End = cmp.Or(h.End, h.Start)
		if noteUnknown[Holiday](&f.report, "holidays.", raw); err != nil || h.Start == 0 || h.End < h.Start || h.End-h.Start > 366 {
			f.unread(fmt.Sprintf("holidays[%d]", i), raw)
			continue
		}
		f.DaysOff = append(f.DaysOff, h)
		for d := h.Start; d <= h.End; d++ {
			term.Calendar[d] = 0
		}
	}
}

func (c *Course) isSound() bool {
	return strings.TrimSpace(c.Name) != "" && isWeekday(c.Weekday) && c.End > c.Start && len(c.Weeks) > 0 && slices.Min(c.Weeks) >= 1 && slices.Max(c.Weeks) <= notation.MaxWeek
}

func (f *CoursesFile) readCourses() {
	courses := make([]Course, len(f.Courses))
	parallels := map[string][]*Course{}
	slot := func(c *Course) string { return fmt.Sprint(c.Name, *c.Weekday, c.Start, c.End) }
	for i, raw := range f.Courses {
		c := &courses[i]
		if noteUnknown[Course](&f.report, "courses.", raw); json.Unmarshal(raw, c) != nil || !c.isSound() {
			f.unread(fmt.Sprintf("courses[%d]", i), raw)
			*c = Course{}
		} else if c.Parallel {
			parallels[slot(c)] = append(parallels[slot(c)], c)
		}
	}
	for i := range courses {
		c := &courses[i]
		if c.Name == "" {
			continue
		}
		place, peers := fmt.Sprintf("courses[%d] %s", i, c.Name), []*Course{c}
		if c.Parallel {
			peers = parallels[slot(c)]
		}
		forGroup, users, kept := groupOf(c, peers)
		if !kept {
			f.add(schedule.Assumption, CodeLeftOut, place, "「%s」只保留了第 %s 组的安排。", c.Name, users)
			continue
		}
		if users != "" {
			f.Groups[c.Name] = users
		}
		m := schedule.Meeting{Course: schedule.Course{Name: c.Name}, ID: schedule.DraftID(len(f.Records)), Day: schedule.Weekday(*c.Weekday + 1), Group: forGroup,
			Slot: schedule.Slot{Time: schedule.Span{Start: c.Start, End: c.End}}, Weeks: schedule.Weeks{List: notation.WeeksOf(c.Weeks...).List()},
			Location: c.Location, LocationRaw: c.Location, Teacher: c.Teacher, Source: schedule.Source{Text: place}}
		f.readTopics(&m, c.Schedule)
		f.readOverrides(&m, c.Overrides)
		f.Schedule.Meetings, f.Records = append(f.Schedule.Meetings, m), append(f.Records, i)
	}
}

// groupOf tells whose a record is among the parallel ones of its course. The field group
// is the user's own where only one value is given, and each record's where they differ.
func groupOf(c *Course, peers []*Course) (forGroup, users string, kept bool) {
	var values []Group
	marked := 0
	for _, p := range peers {
		if p.Group.Loose != "" {
			if marked++; !slices.Contains(values, p.Group) {
				values = append(values, p.Group)
			}
		}
	}
	own, place := string(c.Group.Loose), strconv.Itoa(slices.Index(peers, c)+1)
	switch {
	case len(peers) == 1:
		return "", own, true
	case len(values) != 1:
		return notation.GroupKey(cmp.Or(own, place)) + "组", "", true
	case marked < len(peers):
		return "", string(values[0].Loose), own != ""
	}
	// Each record names the user's group, which can only count the records.
	if n, err := strconv.Atoi(own); err == nil && n >= 1 && n <= len(peers) {
		return "", own, own == place
	}
	return place + "组", "", true
}

func weekOf(key string) (int, bool) {
	week, err := strconv.Atoi(key)
	return week, err == nil && week >= 1 && week <= notation.MaxWeek
}

func (f *CoursesFile) readTopics(m *schedule.Meeting, weeks Object) {
	for _, entry := range weeks {
		var t Topic
		week, ok := weekOf(entry.Key)
		if noteUnknown[Topic](&f.report, "courses.schedule.", entry.Value); !ok || json.Unmarshal(entry.Value, &t) != nil {
			f.unread(m.Source.Text+" schedule."+entry.Key, entry.Value)
		} else if t != (Topic{}) {
			m.Topics = append(m.Topics, schedule.Topic{Week: week, Title: t.Topic, Location: t.Location, Teacher: t.Teacher})
		}
	}
}

// Package kedazi reads the two timetable files of 课搭子, courses.json and
// schedule.json, and has the types that they are written from. Their weekday 0 is Monday.
package kedazi

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"kebiao/internal/format/appfile"
	"kebiao/schedule"
)

// Format is the name of the format, and CoursesName and EventsName are those of its files.
const (
	Format      = "kedazi"
	CoursesName = "courses.json"
	EventsName  = "schedule.json"
)

// The codes of the review items that only this format has.
const (
	CodeUnknownField = "unknown-field"
	CodeMigrated     = "migrated"
	CodeLeftOut      = "left-out"
)

// IsCourses reports whether text is meant as courses.json.
func IsCourses(text []byte) bool { return appfile.HasKeys(text, "{", "first_week_date", "courses") }

// isEvents reports whether text is meant as schedule.json.
func isEvents(text []byte) bool {
	return appfile.HasKeys(text, "{", "events") && !appfile.HasKeys(text, "{", "schedule") &&
		(appfile.HasKeys(text, "{", "version") || appfile.HasKeys(text, "{", "date", "type"))
}

// Detect reports whether text is meant as either file.
func Detect(text []byte) bool { return IsCourses(text) || isEvents(text) }

// Read reads either file, and keeps it as the schedule's Original.
func Read(text []byte) (s *schedule.Schedule, err error) {
	if IsCourses(text) {
		var f *CoursesFile
		if f, err = ParseCourses(text); err == nil {
			s = f.Schedule
		}
	} else {
		var f *EventsFile
		if f, err = ParseEvents(text); err == nil {
			s = f.schedule()
		}
	}
	if err != nil {
		return nil, err
	}
	s.Original = text
	appfile.Rate(s)
	return s, nil
}

// A report gathers the review items of one file.
type report struct {
	items []schedule.ReviewItem
	// unknown are the fields that the format does not define.
	unknown []string
}

func (r *report) add(kind schedule.ReviewKind, code, place, format string, args ...any) {
	r.items = append(r.items, schedule.ReviewItem{Kind: kind, Code: code, Source: schedule.Source{Text: place}, Message: fmt.Sprintf(format, args...)})
}

// noteUnknown notes the members of an object for which T has no field.
func noteUnknown[T any](r *report, prefix string, raw json.RawMessage) {
	var known []string
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		known = append(known, name)
	}
	object, _ := ParseObject(raw)
	for _, m := range object {
		if name := prefix + m.Key; !slices.Contains(known, m.Key) && !slices.Contains(r.unknown, name) {
			r.unknown = append(r.unknown, name)
		}
	}
}

func (r *report) finish() []schedule.ReviewItem {
	if list := strings.Join(r.unknown, "、"); list != "" {
		r.add(schedule.Assumption, CodeUnknownField, list, "不认识这些字段，没有采用：%s。用 kebiao import 导入后，导出时会原样写回。", list)
	}
	return r.items
}

// A Loose is a value that may be written as a string or as a number.
type Loose string

// UnmarshalJSON implements json.Unmarshaler.
func (l *Loose) UnmarshalJSON(data []byte) error {
	var number json.Number
	if json.Unmarshal(data, &number) == nil {
		*l = Loose(number)
		return nil
	}
	return json.Unmarshal(data, (*string)(l))
}

// A Group is a lab group, which is written as a number if it is one.
type Group struct{ Loose }

// MarshalJSON implements json.Marshaler.
func (g Group) MarshalJSON() ([]byte, error) {
	if g.Loose != "" && g.Loose[0] != '0' && strings.Trim(string(g.Loose), "0123456789") == "" {
		return []byte(g.Loose), nil
	}
	return json.Marshal(string(g.Loose))
}

// Package cses writes and reads CSES, the YAML format in which the apps of
// classroom screens exchange timetables. It writes version 1, which is all
// that those apps import, and reads versions 1 and 2.
package cses

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"kebiao/internal/format/dayplan"
	"kebiao/schedule"
)

// The fields Configuration and Location belong to version 2.
type file struct {
	Version       int           `yaml:"version"`
	Configuration configuration `yaml:"configuration,omitempty"`
	Subjects      []subject     `yaml:"subjects"`
	Schedules     []day         `yaml:"schedules"`
}

type configuration struct {
	Name  string `yaml:"name"`
	Cycle struct {
		Spans []struct {
			Activity string `yaml:"activity"`
			Count    int    `yaml:"count"`
		} `yaml:"spans"`
	} `yaml:"cycle"`
}

type subject struct {
	Name     text `yaml:"name"`
	Initial  text `yaml:"simplified_name,omitempty"`
	Teacher  text `yaml:"teacher,omitempty"`
	Room     text `yaml:"room,omitempty"`
	Location text `yaml:"location,omitempty"`
}

type day struct {
	Name text `yaml:"name"`
	// EnableDay is a weekday in version 1, and a list of the cycle's working days in version 2.
	EnableDay yaml.Node `yaml:"enable_day"`
	Weeks     string    `yaml:"weeks"`
	Classes   []class   `yaml:"classes"`
}

type class struct {
	Subject text `yaml:"subject"`
	Start   text `yaml:"start_time"`
	End     text `yaml:"end_time"`
}

// text is always quoted, since YAML 1.1 takes 10:00:00 for a number and "no" for false.
type text string

func (t text) MarshalYAML() (any, error) {
	return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: string(t)}, nil
}

func parityWords() []string {
	return []string{schedule.AnyParity: "all", schedule.Odd: "odd", schedule.Even: "even"}
}

// Lessons refer to a subject by name, so its name must tell it from all others.
// The weeks are always part of it; the room and then the teacher only where needed.
const (
	bare = iota
	withRoom
	withTeacher
)

func label(l dayplan.Lesson, detail int) string {
	name := l.Name + bracketed(l.Weeks)
	if detail >= withRoom {
		name = dayplan.WithRoom(name, l.Room)
	}
	if detail >= withTeacher {
		name += bracketed(l.Teacher)
	}
	return name
}

func bracketed(text string) string {
	if text == "" {
		return ""
	}
	return "（" + text + "）"
}

// unlabel undoes label.
func unlabel(l dayplan.Lesson) dayplan.Lesson {
	for _, suffix := range []string{bracketed(l.Teacher), dayplan.WithRoom("", l.Room)} {
		if name := strings.TrimSuffix(l.Name, suffix); name != "" {
			l.Name = name
		}
	}
	if open := strings.LastIndex(l.Name, "（"); open > 0 && strings.HasSuffix(l.Name, "）") {
		weeks := strings.TrimSuffix(l.Name[open+len("（"):], "）")
		// 体育（1） and 实习（2周） say nothing of when the course is held.
		if parsed, err := schedule.ParseWeeks(weeks); err == nil && weeksLabel(parsed) == weeks {
			l.Name, l.Weeks = l.Name[:open], weeks
		}
	}
	return l
}

// weeksLabel returns 第1-8周 or 第3周起.
func weeksLabel(w schedule.Weeks) string { return "第" + strings.TrimPrefix(w.Label(), "第") }

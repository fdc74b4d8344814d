// Package entity is the saved timetable: terms, courses, exceptions, events
// and tasks, as they are stored and as MCP clients see them. A [Book] holds
// them all. It has no calendar of its own: it builds a [schedule.Schedule] for
// each term and lets that expand.
//
// The jsonschema tags are the descriptions that MCP clients read.
package entity

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strings"
	"unicode/utf8"

	"kebiao/internal/message"
)

// An Entity is a *Term, a *Course, an *Exception, an *Event or a *Task.
// One that a Book returns is shared: change a [Copy] of it, and put that.
type Entity interface {
	Base() *Common
	// complete fills in defaults, and check finds the first fault.
	complete(*Book)
	check(*Book) *Fault
	// parents are the IDs of the entities whose change may make this one invalid.
	parents(*Book) []string
}

// A Kind is a type of entity.
type Kind string

// The kinds.
const (
	TermKind      Kind = "term"
	CourseKind    Kind = "course"
	ExceptionKind Kind = "exception"
	EventKind     Kind = "event"
	TaskKind      Kind = "task"
)

// Values lists the kinds, each after those that it may refer to.
func (Kind) Values() []string { return []string{"term", "course", "exception", "task", "event"} }

// An Enum is a string that takes one of a few values, or is left empty.
type Enum interface{ Values() []string }

// Common is what every entity has.
type Common struct {
	Kind     Kind                       `json:"kind"`
	ID       string                     `json:"id,omitempty" jsonschema:"省略则自动生成；同批互相引用时请自定义"`
	Title    string                     `json:"title"`
	Enabled  bool                       `json:"enabled" jsonschema:"默认 true。停用后数据保留，但不占用时间"`
	Notes    string                     `json:"notes,omitempty"`
	Tags     []string                   `json:"tags,omitempty"`
	Metadata map[string]json.RawMessage `json:"metadata,omitempty" jsonschema:"任意附加数据，原样保存"`
	Source   Source                     `json:"source,omitzero"`
}

// A Source identifies an entry of an imported timetable.
type Source struct {
	Namespace string `json:"namespace,omitempty"`
	Key       string `json:"key" jsonschema:"官方的稳定编号，不要用课程名"`
}

// Base returns the common fields.
func (c *Common) Base() *Common { return c }

// NewTerm returns a term with the defaults.
func NewTerm() *Term { return &Term{Common: Common{Kind: TermKind, Enabled: true}} }

// newCourse returns a course with the defaults.
func newCourse() *Course { return &Course{Common: Common{Kind: CourseKind, Enabled: true}} }

// NewException returns an exception with the defaults.
func NewException() *Exception { return &Exception{Common: Common{Kind: ExceptionKind, Enabled: true}} }

// NewEvent returns an event with the defaults.
func NewEvent() *Event { return &Event{Common: Common{Kind: EventKind, Enabled: true}, Busy: true} }

// NewTask returns a task with the defaults.
func NewTask() *Task { return &Task{Common: Common{Kind: TaskKind, Enabled: true}, Splittable: true} }

// New returns an entity with the defaults of its kind, or nil if there is no such kind.
func New(kind Kind) Entity {
	switch kind {
	case TermKind:
		return NewTerm()
	case CourseKind:
		return newCourse()
	case ExceptionKind:
		return NewException()
	case EventKind:
		return NewEvent()
	case TaskKind:
		return NewTask()
	}
	return nil
}

// Copy returns an entity that shares nothing with e.
func Copy[T Entity](e T) T {
	twin := New(e.Base().Kind)
	if err := json.Unmarshal(encode(e), twin); err != nil {
		panic(err) // What was decoded or checked once decodes again.
	}
	return twin.(T)
}

func encode[T any](value T) json.RawMessage {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // No field of an entity can fail to be encoded.
	}
	return data
}

const (
	maxIDLength    = 200
	maxTitleLength = 500
)

func (c *Common) checkCommon() *Fault {
	switch {
	case strings.TrimSpace(c.Title) == "":
		return Missing("title")
	case utf8.RuneCountInString(c.Title) > maxTitleLength:
		return Faulty("title", message.FieldTooLong.With(maxTitleLength))
	case utf8.RuneCountInString(c.ID) > maxIDLength:
		return Faulty("id", message.FieldTooLong.With(maxIDLength))
	case c.Source.Key != "" && c.Source.Namespace == "":
		return Missing("source.namespace")
	case c.Source.Key == "" && c.Source.Namespace != "":
		return Missing("source.key")
	}
	return nil
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

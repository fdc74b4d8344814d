package agenda

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/entity"
)

// A Filter narrows what is shown. It never narrows conflicts, free time or coverage.
type Filter struct {
	State          State                 `json:"state,omitempty" jsonschema:"默认 enabled；disabled 含停用和未选上的"`
	Search         string                `json:"search,omitempty" jsonschema:"在标题、教师、地点、备注和标签中查找"`
	Kinds          []entity.Kind         `json:"kinds,omitempty" jsonschema:"记录类型"`
	IDs            []string              `json:"ids,omitempty" jsonschema:"ID 或完整标题"`
	TermID         string                `json:"termId,omitempty" jsonschema:"学期的 ID 或完整标题"`
	Category       entity.Category       `json:"category,omitempty" jsonschema:"此项及以下两项只适用于课程，会排除其他记录"`
	ScheduleStatus entity.ScheduleStatus `json:"scheduleStatus,omitempty"`
	CourseStatus   CourseStatus          `json:"courseStatus,omitempty"`
}

// A State picks entities by whether they count.
type State string

// The states. Empty means Enabled.
const (
	Enabled  State = "enabled"
	Disabled State = "disabled"
	AnyState State = "all"
)

// Values implements [entity.Enum].
func (State) Values() []string { return []string{"enabled", "disabled", "all"} }

// A CourseStatus is an [entity.Selection], or unknown.
type CourseStatus string

const unknownStatus = "unknown"

// Values implements [entity.Enum].
func (CourseStatus) Values() []string { return append(entity.Selection("").Values(), unknownStatus) }

func statusOf(c *entity.Course) CourseStatus { return cmp.Or(CourseStatus(c.Status), unknownStatus) }

// Ignored holds the filters that named nothing.
type Ignored struct {
	TermID string   `json:"termId,omitempty"`
	IDs    []string `json:"ids,omitempty"`
}

// A matcher is a Filter with its references resolved.
type matcher struct {
	Filter
	book    *entity.Book
	ids     map[string]bool
	ignored Ignored
}

// matcher ignores a reference that matches nothing, since a model that makes
// up a placeholder would take an empty answer for a free day.
func (f Filter) matcher(book *entity.Book) (matcher, *entity.Fault) {
	m := matcher{Filter: f, book: book, ids: map[string]bool{}}
	m.Search, m.Kinds = strings.ToLower(strings.TrimSpace(f.Search)), withoutEmpty(f.Kinds)
	if f.TermID != "" {
		switch term, fault := entity.Find[*entity.Term](book, f.TermID); {
		case fault == nil:
			m.TermID = term.ID
		case fault.Candidates != nil:
			return m, fault.Under("termId")
		default:
			m.TermID, m.ignored.TermID = "", f.TermID
		}
	}
	for _, reference := range withoutEmpty(f.IDs) {
		switch e, fault := entity.Find[entity.Entity](book, reference); {
		case fault == nil:
			m.ids[e.Base().ID] = true
		case fault.Candidates != nil:
			return m, fault.Under("ids")
		default:
			m.ignored.IDs = append(m.ignored.IDs, reference)
		}
	}
	return m, nil
}

func matching[T entity.Entity](m matcher) []T {
	return slices.DeleteFunc(entity.All[T](m.book), func(e T) bool { return !m.admits(e, nil) || m.Search != "" && !m.finds(textsOf(e)) })
}

// occurrence searches the lesson's own room and teacher, which may differ from its course's.
func (m matcher) occurrence(o *entity.Occurrence) bool {
	if !m.admits(o.Entity, o) {
		return false
	}
	if m.Search == "" {
		return true
	}
	texts := append([]string{o.EntityID, o.Title, o.Location, o.Teacher, o.Notes}, o.Entity.Base().Tags...)
	for _, topic := range o.Topics {
		texts = append(texts, topic.Title)
	}
	if c, ok := o.Entity.(*entity.Course); ok {
		texts = append(texts, c.Code)
	}
	return m.finds(texts)
}

func (m matcher) admits(e entity.Entity, o *entity.Occurrence) bool {
	inState := m.State == AnyState || m.book.Active(e) != (m.State == Disabled)
	ofKind := len(m.Kinds) == 0 || slices.Contains(m.Kinds, e.Base().Kind)
	named := len(m.ids) == 0 || m.ids[e.Base().ID] || o != nil && (m.ids[o.ExceptionID] || m.ids[o.TaskID])
	inTerm := m.TermID == "" || m.termOf(e) == m.TermID
	if !inState || !ofKind || !named || !inTerm {
		return false
	}
	c, isCourse := e.(*entity.Course)
	if !isCourse {
		return m.Category == "" && m.ScheduleStatus == "" && m.CourseStatus == ""
	}
	return cmp.Or(m.Category, c.Category) == c.Category && cmp.Or(m.ScheduleStatus, c.Timing()) == c.Timing() &&
		cmp.Or(m.CourseStatus, statusOf(c)) == statusOf(c)
}

// termOf counts an event that names no term to the filter's if it falls within it,
// so that asking for a term's agenda does not hide its exams.
func (m matcher) termOf(e entity.Entity) string {
	var courseID string
	switch e := e.(type) {
	case *entity.Exception:
		courseID = e.CourseID
	case *entity.Task:
		courseID = e.CourseID
	case *entity.Event:
		if term, _ := entity.Get[*entity.Term](m.book, m.TermID); e.TermID == "" && term.Contains(e.Day(m.book)) {
			return term.ID
		}
	}
	if c, ok := entity.Get[*entity.Course](m.book, courseID); ok {
		return c.TermID
	}
	return entity.TermIDOf(e)
}

func (m matcher) finds(texts []string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(strings.ToLower(text), m.Search) })
}

func textsOf(e entity.Entity) []string {
	texts := append([]string{e.Base().ID, e.Base().Title, e.Base().Notes}, e.Base().Tags...)
	switch e := e.(type) {
	case *entity.Course:
		texts = append(texts, e.Code, e.Teacher, e.Location)
		for _, r := range e.Rules {
			texts = append(texts, r.Teacher, r.Location, r.Notes)
		}
	case *entity.Event:
		texts = append(texts, e.Location)
	case *entity.Exception:
		texts = append(texts, e.Teacher, e.Location)
	}
	return texts
}

package entity

import (
	"cmp"
	"crypto/rand"
	"maps"
	"slices"
	"strings"

	"kebiao/internal/message"
	"kebiao/schedule"
)

// A Book is all the entities. The zero value is empty.
type Book struct {
	// Chosen is the ID of the term that the user last imported or switched to.
	Chosen string

	order []string
	byID  map[string]Entity
	// touched holds each entity that was put or deleted as it was before, which for a new one is nil.
	touched map[string]Entity
	// exceptions indexes the enabled ones by course. It is nil until it is needed.
	exceptions map[string][]*Exception
	// checked is what Check found, until the next change.
	checked *verdict
}

// Clone returns a book whose changes leave b alone.
func (b *Book) Clone() *Book {
	return &Book{Chosen: b.Chosen, order: slices.Clone(b.order), byID: maps.Clone(b.byID), touched: maps.Clone(b.touched)}
}

// All returns the entities of a type in the order in which they were added.
func All[T Entity](b *Book) (all []T) {
	for _, id := range b.order {
		if e, ok := b.byID[id].(T); ok {
			all = append(all, e)
		}
	}
	return all
}

// Get returns the entity of a type with this ID.
func Get[T Entity](b *Book, id string) (T, bool) {
	e, ok := b.byID[id].(T)
	return e, ok
}

// TermIDOf returns the term that an entity is or names, if any.
func TermIDOf(e Entity) string {
	switch e := e.(type) {
	case *Term:
		return e.ID
	case *Course:
		return e.TermID
	case *Event:
		return e.TermID
	}
	return ""
}

// Put adds an entity, or replaces the one with its ID. It fills in the ID and
// the defaults; [Book.Check] finds the faults, once the whole batch is in.
func (b *Book) Put(e Entity) {
	base := e.Base()
	if base.ID == "" {
		base.ID = NewID(base.Kind)
	}
	e.complete(b)
	b.touch(base.ID)
	b.add(e)
}

// NewID returns an ID that nothing has.
func NewID(kind Kind) string {
	const enough = 10
	return string(kind) + "-" + strings.ToLower(rand.Text()[:enough])
}

// ReplaceCourse puts a course whose rules may have moved, and keeps its
// exceptions with their rules. One whose rule is gone then finds no lesson.
func (b *Book) ReplaceCourse(c *Course) {
	old, _ := Get[*Course](b, c.ID)
	b.Put(c)
	for _, e := range All[*Exception](b) {
		if e.CourseID != c.ID || e.RuleIndex < 0 || e.RuleIndex >= len(old.Rules) {
			continue
		}
		if index := c.RuleIndex(old.Rules[e.RuleIndex].ID); index != e.RuleIndex {
			e = Copy(e)
			e.RuleIndex = index
			b.Put(e)
		}
	}
}

// Repoint changes the IDs that an entity refers to.
func Repoint(e Entity, renamed map[string]string) {
	var references []*string
	switch e := e.(type) {
	case *Course:
		references = []*string{&e.TermID}
	case *Exception:
		references = []*string{&e.CourseID}
	case *Task:
		references = []*string{&e.CourseID}
	case *Event:
		references = []*string{&e.TermID, &e.TaskID}
	}
	for _, id := range references {
		*id = cmp.Or(renamed[*id], *id)
	}
}

func (b *Book) add(e Entity) {
	id := e.Base().ID
	if b.byID == nil {
		b.byID = map[string]Entity{}
	}
	if _, known := b.byID[id]; !known {
		b.order = append(b.order, id)
	}
	b.byID[id] = e
}

// Delete removes an entity. Events are never deleted.
func (b *Book) Delete(e Entity) *Fault {
	if e.Base().Kind == EventKind {
		return &Fault{Entity: e, Reason: message.EventsAreKept.With()}
	}
	b.touch(e.Base().ID)
	b.byID[e.Base().ID] = nil
	return nil
}

func (b *Book) touch(id string) {
	if b.touched == nil {
		b.touched = map[string]Entity{}
	}
	if _, again := b.touched[id]; !again {
		b.touched[id] = b.byID[id]
	}
	b.exceptions, b.checked = nil, nil
}

// Touched reports whether an entity was put or deleted since the book was loaded, and returns it as it was.
func (b *Book) Touched(id string) (before Entity, touched bool) {
	before, touched = b.touched[id]
	return before, touched
}

// An Edit is an entity as it was loaded and as it is. Either may be nil.
type Edit struct{ Before, After Entity }

// Edits returns what was put or deleted, whether or not it differs.
func (b *Book) Edits() (edits []Edit) {
	for _, id := range b.order {
		if before, touched := b.touched[id]; touched && (before != nil || b.byID[id] != nil) {
			edits = append(edits, Edit{before, b.byID[id]})
		}
	}
	return edits
}

// ExceptionFor returns the enabled exception to a lesson, or nil.
func (b *Book) ExceptionFor(courseID string, rule int, original schedule.Date) *Exception {
	for _, e := range b.exceptionsOf(courseID) {
		if e.RuleIndex == rule && e.OriginalDate == original {
			return e
		}
	}
	return nil
}

// CoursesOf returns the courses of a term, whether taken or not.
func (b *Book) CoursesOf(term *Term) []*Course {
	return slices.DeleteFunc(All[*Course](b), func(c *Course) bool { return c.TermID != term.ID })
}

func (b *Book) exceptionsOf(courseID string) []*Exception {
	if b.exceptions == nil {
		b.exceptions = map[string][]*Exception{}
		for _, e := range All[*Exception](b) {
			if e.Enabled {
				b.exceptions[e.CourseID] = append(b.exceptions[e.CourseID], e)
			}
		}
	}
	return b.exceptions[courseID]
}

// Active reports whether an entity counts: it and all that it depends on are enabled.
func (b *Book) Active(e Entity) bool {
	active := func(id string) bool { return b.byID[id] != nil && b.Active(b.byID[id]) }
	switch e := e.(type) {
	case *Course:
		return e.Taken() && active(e.TermID)
	case *Exception:
		return e.Enabled && active(e.CourseID)
	case *Event:
		return e.Enabled && e.Status != Cancelled && (e.TaskID == "" || active(e.TaskID))
	}
	return e.Base().Enabled
}

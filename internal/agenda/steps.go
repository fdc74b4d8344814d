package agenda

import (
	"slices"
	"sort"

	"kebiao/internal/entity"
	"kebiao/internal/message"
)

// A StepError is a fault in one part of a batch, such as operations[2].
type StepError struct {
	Step  string
	Fault *entity.Fault
}

func (e *StepError) Error() string { return e.In(message.English) }
func (e *StepError) Unwrap() error { return e.Fault }

// In names the step before the fault.
func (e *StepError) In(l message.Language) string { return message.About.With(e.Step, e.Fault).In(l) }

// A step is a part of a batch, and an entity as that left it, which is nil if it deleted it.
type step struct {
	name, id string
	left     entity.Entity
}

func (d *Draft) noteStep(name, id string) {
	left, _ := entity.Get[entity.Entity](d.Book, id)
	d.steps = append(d.steps, step{name, id, left})
}

// check blames a fault on the step that brought it about. A batch is checked
// only as a whole, so that is the first of the steps that all left the fault in place.
func (d *Draft) check() ([]message.Localized, error) {
	warnings, fault := d.Check()
	if fault == nil {
		return warnings, nil
	}
	involved := d.Lineage(fault.Entity)
	steps := matches(d.steps, func(s step) bool { return slices.Contains(involved, s.id) })
	if len(steps) == 0 {
		return nil, fault
	}
	first := sort.Search(len(steps)-1, func(i int) bool {
		earlier, exists := d.asAfter(steps, i, involved[0])
		if !exists {
			return false
		}
		_, then := earlier.Check()
		return then != nil && then.Error() == fault.Error()
	})
	return nil, &StepError{steps[first].name, fault}
}

// asAfter returns the book without the steps that follow the ith, and whether
// the entity at fault then exists. What that refers to may be created later in the batch, and so stays.
func (d *Draft) asAfter(steps []step, i int, faulty string) (book *entity.Book, exists bool) {
	book = d.Clone()
	for j, s := range slices.Backward(steps[i+1:]) {
		previous, _ := d.Touched(s.id)
		for _, earlier := range slices.Backward(steps[:i+1+j]) {
			if earlier.id == s.id {
				previous = earlier.left
				break
			}
		}
		if previous != nil {
			book.Put(previous)
		} else if s.id == faulty {
			return nil, false
		}
	}
	return book, true
}

package agenda

import (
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
	name string
	left entity.Entity
}

func (d *Draft) noteStep(name, id string) {
	left, _ := entity.Get[entity.Entity](d.Book, id)
	d.steps[id] = append(d.steps[id], step{name, left})
}

// check blames a fault on the step that brought it about. A batch is checked
// only as a whole, so that is the first of the steps that all left the fault in place.
func (d *Draft) check() ([]message.Localized, error) {
	warnings, fault := d.Check()
	if fault == nil || len(d.steps[fault.Changed]) == 0 {
		return warnings, fault.Err()
	}
	steps := d.steps[fault.Changed]
	first := sort.Search(len(steps)-1, func(i int) bool {
		if steps[i].left == nil {
			return false
		}
		earlier := d.Clone()
		earlier.Put(steps[i].left)
		_, then := earlier.Check()
		return then != nil && then.Error() == fault.Error()
	})
	return nil, &StepError{steps[first].name, fault}
}

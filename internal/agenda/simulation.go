package agenda

import (
	"slices"

	"kebiao/internal/entity"
)

// A Simulation compares the conflicts with and without Query.SimulateEnable.
type Simulation struct {
	BaselineConflictCount int               `json:"baselineConflictCount"`
	AddedConflictCount    int               `json:"addedConflictCount"`
	RemovedConflictCount  int               `json:"removedConflictCount"`
	AddedConflicts        []Conflict        `json:"addedConflicts"`
	Pagination            Page              `json:"pagination"`
	Targets               []SimulatedTarget `json:"targets"`
}

// A SimulatedTarget says whether enabling something took effect, and how often it then occurs in the range.
type SimulatedTarget struct {
	ID              string      `json:"id"`
	Kind            entity.Kind `json:"kind"`
	Title           string      `json:"title"`
	Effective       bool        `json:"effective"`
	OccurrenceCount int         `json:"occurrenceCount"`
}

// simulate replaces the inquiry's book with a copy in which the targets are enabled and selected.
func (q *inquiry) simulate() (targets []entity.Entity, fault *entity.Fault) {
	references := withoutEmpty(q.SimulateEnable)
	if len(references) == 0 {
		return nil, nil
	}
	q.book = q.book.Clone()
	for _, reference := range references {
		e, fault := entity.Find[entity.Entity](q.book, reference)
		if fault != nil {
			return nil, fault.Under("simulateEnable")
		}
		if slices.Contains(targets, e) {
			continue
		}
		e = entity.Copy(e)
		e.Base().Enabled = true
		if c, ok := e.(*entity.Course); ok && c.Category == entity.Academic {
			c.Status = entity.Selected
		}
		q.book.Put(e)
		targets = append(targets, e)
	}
	_, fault = q.book.Check()
	return targets, fault
}

// A booking is an occurrence at a time, so that one that an exception moves counts as another.
type booking struct {
	id         string
	start, end int64
}

func bookingOf(o *entity.Occurrence) booking {
	start, end := o.Bounds()
	return booking{o.ID, start.Unix(), end.Unix()}
}

func (q *inquiry) compareWith(saved *entity.Book, targets []entity.Entity) error {
	all, err := saved.Occurrences(q.period.start(), q.period.end())
	if err != nil {
		return err
	}
	baseline, before := busyOf(all), map[booking]bool{}
	for _, o := range baseline {
		before[bookingOf(o)] = true
	}
	s := &Simulation{BaselineConflictCount: newSweep(baseline, nil).count()}
	s.AddedConflicts, s.Pagination = q.conflicts(newSweep(q.busy, func(o *entity.Occurrence) bool { return !before[bookingOf(o)] }))
	s.AddedConflictCount = s.Pagination.Total
	s.RemovedConflictCount = s.BaselineConflictCount + s.AddedConflictCount - newSweep(q.busy, nil).count()
	counts := map[string]int{}
	for _, o := range q.all {
		if o.Enabled {
			for _, id := range []string{o.EntityID, o.TermID, o.ExceptionID, o.TaskID} {
				counts[id]++
			}
		}
	}
	for _, e := range targets {
		s.Targets = append(s.Targets, SimulatedTarget{e.Base().ID, e.Base().Kind, e.Base().Title, q.book.Active(e), counts[e.Base().ID]})
	}
	q.answer.Simulation = s
	return nil
}

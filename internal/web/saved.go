package web

import (
	"context"
	"crypto/sha256"
	"fmt"

	"kebiao/export"
	"kebiao/internal/agenda"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/web/internal/editor"
	"kebiao/schedule"
)

func (s *Server) withStore(l message.Language, use func(context.Context, *agenda.Service) error) error {
	return s.opts.WithStore(func(ctx context.Context, service *agenda.Service) error {
		service.Language = l
		return use(ctx, service)
	})
}

// currentSchedule returns the current term, which may be nil, and what is saved for it.
func (s *Server) currentSchedule() (term *entity.Term, saved *schedule.Schedule, err error) {
	err = s.withStore(s.opts.Language, func(ctx context.Context, service *agenda.Service) error {
		book, err := service.Book(ctx)
		if err == nil {
			term = book.CurrentTerm(schedule.DateOf(service.Now()))
			saved, err = book.Schedule(term)
		}
		return err
	})
	return term, saved, err
}

// revisionOf changes with the timetable, and not with whatever else is in the store.
func revisionOf(saved *schedule.Schedule) string {
	timetable := *saved
	timetable.Events, timetable.Review = nil, nil
	sum := sha256.New()
	_ = schedule.WriteJSON(sum, &timetable) // A hash takes anything.
	return fmt.Sprintf("%x", sum.Sum(nil)[:12])
}

// openSaved returns a copy of the saved timetable to edit.
func (s *Server) openSaved(_ None, l message.Language) (Draft, error) {
	term, saved, err := s.currentSchedule()
	if err != nil {
		return Draft{}, err
	} else if term == nil {
		return Draft{}, message.PageBadRequest.With()
	}
	d := Draft{Name: message.PageSavedName.In(l), Stem: term.Title, SavedTerm: term.ID, Revision: revisionOf(saved)}
	return d.holding(editor.Timetable{Schedule: saved})
}

// A SaveRequest puts a timetable in the store, or with DryRun asks what that would do.
type SaveRequest struct {
	Draft  Draft `json:"draft"`
	DryRun bool  `json:"dryRun"`
}

// Saving is what a save does.
type Saving struct {
	Summary string `json:"summary"`
	// Changes are the differences from what was saved before.
	Changes  []string `json:"changes"`
	Warnings []string `json:"warnings"`
}

func (s *Server) save(r SaveRequest, l message.Language) (out Saving, err error) {
	t, err := r.Draft.open()
	if err != nil {
		return out, err
	}
	var receipt agenda.Receipt
	write := agenda.Write{DryRun: r.DryRun}
	err = s.withStore(l, func(ctx context.Context, service *agenda.Service) (err error) {
		if r.Draft.SavedTerm == "" {
			if receipt, err = service.ImportSchedule(ctx, agenda.Document{Schedule: t.Reviewed(), Write: write}); err == nil {
				out.describe(receipt.TermTitle, receipt.NewTerm, receipt.Differences, l)
				err = out.warnOfDepartures(t.Schedule, receipt.Saved, l)
			}
			return err
		}
		receipt, err = service.Edit(ctx, "edit on the page", write, func(d *agenda.Draft) error { return out.revise(service, d, r.Draft, t) })
		return err
	})
	if err != nil {
		return out, err
	}
	for _, warning := range receipt.Warnings {
		addOnce(&out.Warnings, warning, l)
	}
	warnOfOpenQuestions(&out.Warnings, t.Summary(), export.Format{Dated: true, Timed: true}, l)
	if !r.DryRun {
		s.remember(r.Draft, t)
	}
	return out, nil
}

// warnOfDepartures names the courses that will not be saved as they are shown, since an import keeps the user's earlier choices.
func (out *Saving) warnOfDepartures(shown, saved *schedule.Schedule, l message.Language) error {
	if saved == nil {
		return nil
	}
	type holding struct {
		name, location string
		date           schedule.Date
		time           schedule.Span
	}
	surplus := map[holding]int{}
	for _, side := range []struct {
		*schedule.Schedule
		weight int
	}{{shown, 1}, {saved, -1}} {
		x, err := side.Expand()
		if err != nil {
			return err
		}
		for _, lesson := range x.Lessons {
			surplus[holding{lesson.Meeting.Name, lesson.Location, lesson.Date, lesson.Extent()}] += side.weight
		}
	}
	differs := map[string]bool{}
	for h, count := range surplus {
		differs[h.name] = differs[h.name] || count != 0
	}
	var names message.List
	for _, m := range shown.Meetings {
		if differs[m.Name] {
			names, differs[m.Name] = append(names, m.Name), false
		}
	}
	if names != nil {
		addOnce(&out.Warnings, message.PageSaveDeparts.With(names).In(l), l)
	}
	return nil
}

// revise saves the edits to a copy, unless the original has changed since.
func (out *Saving) revise(service *agenda.Service, d *agenda.Draft, draft Draft, edited editor.Timetable) error {
	term, found := entity.Get[*entity.Term](d.Book, draft.SavedTerm)
	if !found {
		return message.PageStale.With()
	}
	saved, err := d.Schedule(term)
	if err != nil {
		return err
	} else if revisionOf(saved) != draft.Revision {
		return message.PageStale.With()
	}
	changes, err := service.Revise(d, term, edited.Schedule)
	out.describe(term.Title, false, changes, service.Language)
	return err
}

func (out *Saving) describe(term string, isNew bool, changes []string, l message.Language) {
	switch out.Changes = changes; {
	case term == "":
		out.Summary = message.PageSaveEvents.In(l)
	case isNew:
		out.Summary = message.PageSaveNew.With(term).In(l)
	case len(changes) == 0:
		out.Summary = message.PageSaveSame.With(term).In(l)
	default:
		out.Summary = message.PageSaveChanges.With(term).In(l)
	}
}

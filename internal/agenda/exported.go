package agenda

import (
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/schedule"
)

// isExportOf reports whether a document is the data file that was exported from a saved term.
func isExportOf(term *entity.Term, doc Document) bool {
	return term != nil && doc.Mode != AddMode && doc.Schedule.Term.ID == term.ID && doc.Schedule.Meta.SourceFormat == entity.SavedFormat
}

// importExport takes what was edited in an exported data file for the user's
// own changes. As an edition it would pass all the earlier ones off as the
// school's, and the school's next file would undo them.
func (s *Service) importExport(d *Draft, term *entity.Term, doc Document) (*Imported, error) {
	before := d.Clone()
	if _, err := s.Revise(d, term, doc.Schedule); err != nil {
		return nil, err
	}
	shown, err := before.Schedule(term)
	if err != nil {
		return nil, err
	}
	if err := d.reviseEvents(shown, doc.Schedule); err != nil {
		return nil, err
	}
	if err := d.chooseGroups(term.ID, doc.Group); err != nil {
		return nil, err
	}
	if _, err := d.check(); err != nil {
		return nil, err
	}
	imported := &Imported{TermID: term.ID, TermTitle: term.Title, Replaces: []string{doc.Schedule.Meta.SourceFile}}
	if imported.Differences, err = s.differences(before, d.Book, term.ID); err != nil {
		return nil, err
	}
	return imported, imported.review(d.Book, doc.Schedule)
}

// reviseEvents removes none, since one that the file lacks may be newer than the file.
func (d *Draft) reviseEvents(shown, edited *schedule.Schedule) error {
	was, err := entity.FromSchedule(shown)
	if err != nil {
		return err
	}
	now, err := entity.FromSchedule(edited)
	if err != nil {
		return err
	}
	for _, e := range entity.All[*entity.Event](now) {
		old, wasShown := entity.Get[*entity.Event](was, e.ID)
		saved, isEvent := entity.Get[*entity.Event](d.Book, e.ID)
		_, isSaved := entity.Get[entity.Entity](d.Book, e.ID)
		switch {
		case !wasShown && !isSaved:
			d.Put(e)
		case !wasShown || sameFields(old, e):
		case isEvent:
			d.Put(mergeFields(old, saved, e))
		default:
			// It stands for a task's deadline, or for a later day of a long event.
			d.Warn(message.EventStays.With(old.Title))
		}
	}
	for _, old := range entity.All[*entity.Event](was) {
		if _, kept := entity.Get[*entity.Event](now, old.ID); !kept {
			d.Warn(message.EventStays.With(old.Title))
		}
	}
	return nil
}

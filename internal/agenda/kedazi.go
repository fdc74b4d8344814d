package agenda

import (
	"context"

	"kebiao/internal/entity"
	"kebiao/internal/kedazi"
	"kebiao/internal/message"
	"kebiao/internal/store"
	"kebiao/schedule"
)

// importKedaziEvents saves a schedule.json, whose events have IDs and states that a schedule has no place for.
func (s *Service) importKedaziEvents(d *Draft, read *schedule.Schedule) (*Imported, error) {
	before := d.Clone()
	tally, err := kedazi.ImportEvents(d.Tx, d.Book, read.Original)
	if err != nil {
		return nil, err
	}
	imported := &Imported{Differences: []string{}, Review: append([]schedule.ReviewItem{}, tally.Review...), Saved: read, Events: len(tally.Changed)}
	for _, e := range tally.Changed {
		if _, known := entity.Get[*entity.Event](before, e.ID); known {
			imported.Differences = append(imported.Differences, message.EventUpdated.With(e.Title).In(s.Language))
		}
	}
	_, err = d.check()
	return imported, err
}

// ExportKedazi returns the files of 课搭子 for a term as [FindTerm] finds it. With no term there is only schedule.json.
func (s *Service) ExportKedazi(ctx context.Context, termName string) (files []kedazi.File, err error) {
	err = s.Store.View(ctx, func(tx *store.Tx) error {
		book, err := entity.Load(tx)
		if err != nil {
			return err
		}
		term, err := FindTerm(book, termName, schedule.DateOf(s.Now()))
		if err != nil && termName != "" {
			return err
		}
		files, err = kedazi.Export(tx, book, term)
		return err
	})
	return files, err
}

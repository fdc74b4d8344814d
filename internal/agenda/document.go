package agenda

import (
	"cmp"
	"context"
	"slices"

	"kebiao/internal/diff"
	"kebiao/internal/entity"
	format "kebiao/internal/format/kedazi"
	"kebiao/internal/kedazi"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/roster"
	"kebiao/schedule"
)

// A Document is a timetable that was read from a file.
type Document struct {
	// Schedule is settled, and is left unchanged.
	Schedule *schedule.Schedule `json:"-"`
	// Into names the saved term that it belongs to, where its semester and owner would not find that.
	Into string
	Mode Mode
	// Course names the course that a lab rotation is for, where its title would not find that. Group is the user's lab group.
	Course, Group string
	// Fingerprint stands for the file where Write.RequestID is set.
	Fingerprint string
	Write
}

// A Mode says what a Document does to those imported into its term before.
// By default it replaces the one that it resembles, if any.
type Mode string

// The modes.
const (
	AddMode     Mode = "add"
	ReplaceMode Mode = "replace"
	// NewMode makes a term of its own, as for a classmate's file that names no owner.
	NewMode Mode = "new"
)

// Values implements [entity.Enum].
func (Mode) Values() []string { return []string{"add", "replace", "new"} }

// Imported is the part of a Receipt that answers a Document.
type Imported struct {
	// TermID and TermTitle are empty where only events were imported and no term is saved.
	TermID    string `json:"termId,omitempty"`
	TermTitle string `json:"termTitle,omitempty"`
	NewTerm   bool   `json:"newTerm"`
	// Events counts those that the file brought.
	Events int `json:"events,omitempty"`
	// Replaces names the files of which this is a later edition.
	Replaces []string `json:"replaces,omitempty"`
	// Differences word how the term's lessons and events changed, unless it is new.
	Differences []string `json:"differences"`
	// Review is what the user should confirm: the saved term's estimates and clashes, and the doubts about the file.
	Review []schedule.ReviewItem `json:"review"`
	// Saved is the term as it now is.
	Saved *schedule.Schedule `json:"-"`
}

// ImportSchedule saves a timetable. A later edition of one updates it, and keeps what the user has chosen or changed since.
func (s *Service) ImportSchedule(ctx context.Context, doc Document) (Receipt, error) {
	return s.write(ctx, doc.request("import "+doc.Schedule.Meta.SourceFile, doc), doc.ReturnQuery, func(d *Draft) error {
		imported, err := s.ImportInto(d, doc)
		d.receipt.Imported = imported
		return err
	})
}

// ImportInto is ImportSchedule within an Edit. It ignores doc.Write.
func (s *Service) ImportInto(d *Draft, doc Document) (*Imported, error) {
	isKedazi := doc.Schedule.Original != nil
	d.usersOwnFile = isKedazi
	switch {
	case isKedazi && !format.IsCourses(doc.Schedule.Original):
		return s.importKedaziEvents(d, doc.Schedule)
	case isRotation(doc.Schedule):
		return s.importRotations(d, doc)
	}
	before := d.Clone()
	saved, err := TermFor(d.Book, doc)
	if err != nil {
		return nil, err
	}
	if isExportOf(saved, doc) {
		return s.importExport(d, saved, doc)
	}
	file, intact := d.completeAppFile(doc, saved)
	fitted, err := d.fit(file, saved)
	if err != nil {
		return nil, err
	}
	if _, taken := entity.Get[entity.Entity](d.Book, fitted.Term.ID); taken && saved == nil {
		twin := *fitted
		twin.Term.ID, fitted = entity.NewID(entity.TermKind), &twin
	}
	incoming, err := entity.FromSchedule(fitted)
	if err != nil {
		return nil, err
	}
	if fault := incoming.CheckReadable(); fault != nil {
		return nil, fault
	}
	if saved == nil {
		if err := d.forgetEditions(fitted.Term.ID); err != nil {
			return nil, err
		}
	}
	imported := &Imported{Differences: []string{}, Events: len(fitted.Events)}
	term := d.placeTerm(incoming, saved, file)
	if term != nil {
		imported.TermID, imported.TermTitle, imported.NewTerm = term.ID, term.Title, saved == nil
	}
	if imported.Replaces, err = d.mergeEdition(incoming, imported.TermID, fitted.Meta.SourceFile, doc.Mode, intact); err != nil {
		return nil, err
	}
	if isKedazi {
		err = kedazi.KeepCourses(d.Tx, d.Book, imported.TermID, doc.Schedule.Original)
	}
	if err = cmp.Or(err, d.chooseGroups(imported.TermID, doc.Group)); err != nil {
		return nil, err
	}
	if _, err := d.check(); err != nil {
		return nil, err
	}
	if !imported.NewTerm {
		if imported.Differences, err = s.differences(before, d.Book, imported.TermID); err != nil {
			return nil, err
		}
	}
	return imported, imported.review(d.Book, fitted)
}

func (i *Imported) review(book *entity.Book, read *schedule.Schedule) (err error) {
	term, _ := entity.Get[*entity.Term](book, i.TermID)
	if i.Saved, err = book.Schedule(term); err != nil {
		return err
	}
	i.Review = append([]schedule.ReviewItem{}, matches(i.Saved.Review, schedule.ReviewItem.Derived)...)
	i.Review = append(i.Review, slices.DeleteFunc(slices.Clone(read.Review), schedule.ReviewItem.Derived)...)
	return nil
}

func hasCourses(s *schedule.Schedule) bool { return len(s.Meetings)+len(s.Unscheduled) > 0 }

// isTimetable tells a term's own file from a list of events. That of 课搭子 may have no courses yet.
func isTimetable(s *schedule.Schedule) bool { return hasCourses(s) || s.Original != nil }

// TermFor returns the saved term that a document belongs to, or nil.
func TermFor(book *entity.Book, doc Document) (*entity.Term, error) {
	s := doc.Schedule
	if doc.Mode == NewMode {
		return nil, nil
	}
	if doc.Into != "" {
		return FindTerm(book, doc.Into, 0)
	}
	// Files that name no owner share an ID, which then says nothing of a term that was switched away from.
	if t, ok := entity.Get[*entity.Term](book, s.Term.ID); ok && (t.Enabled || s.Meta.Whose() != "") {
		return t, nil
	}
	semester := pipeline.SemesterOf(s, s.Term.Start)
	if !hasCourses(s) && len(s.Events) > 0 && s.Events[0].Week == 0 {
		// Exams may fall after the end of their semester.
		const afterTerm = 30
		semester = s.SemesterKey(s.Events[0].Date - afterTerm)
	}
	var found *entity.Term
	for _, t := range entity.All[*entity.Term](book) {
		saved := schedule.Schedule{Meta: schedule.Meta(t.Document)}
		sameOwner := saved.Meta.Whose() == s.Meta.Whose()
		anyOwner := t.Enabled && (saved.Meta.Whose() == "" || s.Meta.Whose() == "" || !hasCourses(s))
		if pipeline.SemesterOf(&saved, t.WeekOne) == semester && (sameOwner || anyOwner) && (found == nil || t.ID == book.Chosen) {
			found = t
		}
	}
	return found, nil
}

// placeTerm saves the document's term, unless it has only events that need none.
func (d *Draft) placeTerm(incoming *entity.Book, saved *entity.Term, file *schedule.Schedule) *entity.Term {
	term, choose := entity.All[*entity.Term](incoming)[0], isTimetable(file)
	needed := slices.ContainsFunc(entity.All[*entity.Event](incoming), func(e *entity.Event) bool { return e.TermID != "" })
	if !choose && !needed {
		return saved
	}
	if saved != nil {
		term = d.mergeTerm(saved, term, file)
	}
	d.Put(term)
	if choose {
		for _, other := range d.Choose(term.ID) {
			d.Warn(message.RivalDisabled.With(other.Title))
		}
	}
	return term
}

// differences says nothing where there was no timetable and no event before.
func (s *Service) differences(before, after *entity.Book, termID string) (lines []string, err error) {
	lines = []string{}
	var states [2]roster.Entry
	for i, book := range []*entity.Book{before, after} {
		term, _ := entity.Get[*entity.Term](book, termID)
		states[i].Schedule, _ = book.Schedule(term)
		if states[i].Schedule == nil {
			return lines, nil
		}
		forgetEstimates(states[i].Schedule)
	}
	if was, now := states[0].Schedule.Term.Holidays, states[1].Schedule.Term.Holidays; was != now {
		line := message.HolidaysNowSkipped
		if now == schedule.NoHolidays {
			line = message.HolidaysNowHeld
		}
		lines = append(lines, line.In(s.Language))
	}
	comparison, err := diff.Timetables(states[0], states[1])
	for _, change := range comparison.Changes {
		lines = append(lines, change.In(s.Language))
	}
	return lines, err
}

// forgetEstimates has a corrected estimate count as a change, which between two files it would not.
func forgetEstimates(s *schedule.Schedule) {
	s.Term.Origin = schedule.Origins{Start: schedule.FromDocument, Weeks: schedule.FromDocument, Bells: schedule.FromDocument}
	s.Review = slices.DeleteFunc(s.Review, entity.IsAboutWeekNumbers)
	for i := range s.Bells.Periods {
		s.Bells.Periods[i].StartEstimated, s.Bells.Periods[i].EndEstimated = false, false
	}
}

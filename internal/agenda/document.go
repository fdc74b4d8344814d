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
)

// Values implements [entity.Enum].
func (Mode) Values() []string { return []string{"add", "replace"} }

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
	fitted, err := d.fit(doc.Schedule, saved)
	if err != nil {
		return nil, err
	}
	incoming, err := entity.FromSchedule(fitted)
	if err != nil {
		return nil, err
	}
	imported := &Imported{Differences: []string{}, Events: len(fitted.Events)}
	term := d.placeTerm(incoming, saved, hasCourses(fitted) || isKedazi)
	if term != nil {
		imported.TermID, imported.TermTitle, imported.NewTerm = term.ID, term.Title, saved == nil
	}
	if imported.Replaces, err = d.mergeEdition(incoming, imported.TermID, fitted.Meta.SourceFile, doc.Mode); err != nil {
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
		imported.Differences = s.differences(before, d.Book, imported.TermID)
	}
	return imported, imported.review(d.Book, doc.Schedule)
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

// TermFor returns the saved term that a document belongs to, or nil.
func TermFor(book *entity.Book, doc Document) (*entity.Term, error) {
	s := doc.Schedule
	if doc.Into != "" {
		return FindTerm(book, doc.Into, 0)
	}
	if t, ok := entity.Get[*entity.Term](book, s.Term.ID); ok {
		return t, nil
	}
	// A month in, a start that is off by weeks still lies in its semester.
	const intoTerm = 30
	near := s.Term.Start + intoTerm
	if !hasCourses(s) && len(s.Events) > 0 && s.Events[0].Week == 0 {
		near = s.Events[0].Date - intoTerm
	}
	var found *entity.Term
	for _, t := range entity.All[*entity.Term](book) {
		saved := schedule.Schedule{Meta: schedule.Meta(t.Document)}
		sameOwner := saved.Meta.Whose() == s.Meta.Whose()
		anyOwner := t.Enabled && (saved.Meta.Whose() == "" || s.Meta.Whose() == "" || !hasCourses(s))
		if saved.SemesterKey(t.WeekOne+intoTerm) == s.SemesterKey(near) && (sameOwner || anyOwner) && (found == nil || t.ID == book.Chosen) {
			found = t
		}
	}
	return found, nil
}

// fit returns the schedule settled with the saved term's start, length and bells, where those are better known than its own.
func (d *Draft) fit(original *schedule.Schedule, saved *entity.Term) (*schedule.Schedule, error) {
	if saved == nil {
		return original, nil
	}
	s := *original
	s.Meetings, s.Unscheduled, s.Exceptions = slices.Clone(s.Meetings), slices.Clone(s.Unscheduled), slices.Clone(s.Exceptions)
	s.Events, s.Review = slices.Clone(s.Events), slices.Clone(s.Review)
	origin := &s.Term.Origin
	keeps := func(kept, read schedule.Origin) bool {
		return entity.Outranks(kept, read) || read == schedule.FromEstimate
	}
	if keeps(saved.Origin.Start, origin.Start) {
		if origin.Start != schedule.FromEstimate && s.Term.Start != saved.WeekOne {
			d.Warn(message.KeptStart.With(saved.WeekOne, s.Term.Start))
		}
		s.Term.Start, origin.Start = saved.WeekOne, saved.Origin.Start
	}
	if keeps(saved.Origin.Weeks, origin.Weeks) {
		s.Term.Weeks, origin.Weeks = saved.Weeks().Weeks, saved.Origin.Weeks
	}
	if keeps(saved.Origin.Bells, origin.Bells) && len(saved.Periods) > 0 {
		s.Bells, origin.Bells = saved.DefaultBells(), saved.Origin.Bells
	}
	s.Term.SundayFirst = s.Term.SundayFirst || saved.SundayFirst
	return &s, s.Settle()
}

// placeTerm saves the document's term, unless it has only events that need none.
func (d *Draft) placeTerm(incoming *entity.Book, saved *entity.Term, choose bool) *entity.Term {
	term := entity.All[*entity.Term](incoming)[0]
	needed := slices.ContainsFunc(entity.All[*entity.Event](incoming), func(e *entity.Event) bool { return e.TermID != "" })
	if !choose && !needed {
		return saved
	}
	if saved != nil {
		term = d.mergeTerm(saved, term, choose)
	}
	d.Put(term)
	if choose {
		for _, other := range d.Choose(term.ID) {
			d.Warn(message.RivalDisabled.With(other.Title))
		}
	}
	return term
}

// mergeTerm takes the dates and bells of a term that was fitted, and keeps the rest.
func (d *Draft) mergeTerm(saved, read *entity.Term, hasCourses bool) *entity.Term {
	t := entity.Copy(saved)
	if read.WeekOne != t.WeekOne {
		t.MoveStart(read.WeekOne)
	}
	// The length that a file gives may be only that of its own courses.
	if weeks := read.Weeks().Weeks; weeks > t.Weeks().Weeks || weeks < t.Weeks().Weeks && entity.Outranks(read.Origin.Weeks, schedule.FromDocument) {
		t.EndDate = read.EndDate
	}
	t.SundayFirst, t.Origin.Start, t.Origin.Weeks = read.SundayFirst, keptOrigin(saved.Origin.Start, read.Origin.Start), keptOrigin(saved.Origin.Weeks, read.Origin.Weeks)
	t.Origin.Bells = keptOrigin(saved.Origin.Bells, read.Origin.Bells)
	t.AdoptBells(read)
	// Skipping the holidays is the default, which says nothing against an earlier choice.
	if read.Holidays == schedule.NoHolidays && hasCourses {
		t.Holidays = schedule.NoHolidays
	}
	for actual, teaching := range read.Calendar {
		t.MapDay(actual, teaching)
	}
	if hasCourses {
		t.Document, t.Review = mergeHeading(t.Document, read.Document), read.Review
	}
	return t
}

func keptOrigin(saved, read schedule.Origin) schedule.Origin {
	if entity.Outranks(saved, read) {
		return saved
	}
	return read
}

// mergeHeading keeps the owner and the semester where a later file, such as a screenshot, leaves them out.
func mergeHeading(saved, read entity.Document) entity.Document {
	read.Semester, read.Grade, read.Major = cmp.Or(read.Semester, saved.Semester), cmp.Or(read.Grade, saved.Grade), cmp.Or(read.Major, saved.Major)
	read.Class, read.Owner, read.Group = cmp.Or(read.Class, saved.Class), cmp.Or(read.Owner, saved.Owner), cmp.Or(read.Group, saved.Group)
	return read
}

// differences is only informative, so it says nothing of a state that cannot be exported.
func (s *Service) differences(before, after *entity.Book, termID string) (lines []string) {
	var states [2]roster.Entry
	for i, book := range []*entity.Book{before, after} {
		term, _ := entity.Get[*entity.Term](book, termID)
		if states[i].Schedule, _ = book.Schedule(term); states[i].Schedule == nil {
			return []string{}
		}
		forgetEstimates(states[i].Schedule)
	}
	comparison, _ := diff.Timetables(states[0], states[1])
	lines = []string{}
	for _, change := range comparison.Changes {
		lines = append(lines, change.In(s.Language))
	}
	return lines
}

// forgetEstimates has a corrected estimate count as a change, which between two files it would not.
func forgetEstimates(s *schedule.Schedule) {
	s.Term.Origin = schedule.Origins{Start: schedule.FromDocument, Weeks: schedule.FromDocument, Bells: schedule.FromDocument}
	for i := range s.Bells.Periods {
		s.Bells.Periods[i].StartEstimated, s.Bells.Periods[i].EndEstimated = false, false
	}
}

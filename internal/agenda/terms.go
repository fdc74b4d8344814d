package agenda

import (
	"context"
	"strings"

	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/schedule"
)

// FindTerm returns the term that a person names by its ID, its title or a part of that. No name means the current term.
func FindTerm(book *entity.Book, name string, today schedule.Date) (*entity.Term, error) {
	if name != "" {
		return Named(entity.All[*entity.Term](book), name)
	}
	if term := book.CurrentTerm(today); term != nil {
		return term, nil
	}
	return nil, message.NothingSaved.With()
}

// Named returns the one candidate that a person names by its ID, its title or a part of that.
func Named[T entity.Entity](candidates []T, name string) (T, error) {
	found := matches(candidates, func(e T) bool { return e.Base().ID == name })
	if len(found) == 0 {
		found = matches(candidates, func(e T) bool { return e.Base().Title == name })
	}
	if len(found) == 0 && strings.TrimSpace(name) != "" {
		found = matches(candidates, func(e T) bool { return strings.Contains(strings.ToLower(e.Base().Title), strings.ToLower(name)) })
	}
	e, fault := entity.Only(found, name)
	return e, fault.Err()
}

// Schedule returns a term as [FindTerm] finds it, ready for any writer, and a
// name for its files. Where there are events but no term, it returns those.
func (s *Service) Schedule(ctx context.Context, termName string) (saved *schedule.Schedule, name string, err error) {
	book, err := s.Book(ctx)
	if err != nil {
		return nil, "", err
	}
	term, err := FindTerm(book, termName, schedule.DateOf(s.Now()))
	if name = "日程"; term != nil {
		name = term.Title
	} else if termName != "" {
		return nil, "", err
	}
	saved, err = book.Schedule(term)
	return saved, name, err
}

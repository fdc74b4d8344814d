package agenda

import (
	"context"
	"strings"
	"unicode"

	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// FindTerm returns the term that a person names by its ID, its title or a part of that. No name means the current term.
func FindTerm(book *entity.Book, name string, today schedule.Date) (*entity.Term, error) {
	if name != "" {
		terms := entity.All[*entity.Term](book)
		term, err := Named(terms, name)
		if same := matches(terms, func(t *entity.Term) bool { return sameSemester(name, t.Title) }); err != nil && len(same) == 1 {
			return same[0], nil
		}
		return term, err
	}
	if term := book.CurrentTerm(today); term != nil {
		return term, nil
	}
	return nil, message.NothingSaved.With()
}

// sameSemester reports whether a name is just a semester, and the title's, as 2026年秋季 is of 2026-2027学年第一学期.
func sameSemester(name, title string) bool {
	folded := notation.Fold(name)
	named, start, end := notation.FindSemester(folded)
	titled, _, _ := notation.FindSemester(notation.Fold(title))
	return end > 0 && start == 0 && end == len(folded) && named == titled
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
	if len(found) == 0 && strings.TrimSpace(name) != "" {
		found = matches(candidates, func(e T) bool { return abbreviates(name, e.Base().Title) })
	}
	e, fault := entity.Only(found, name)
	return e, fault.Err()
}

// abbreviates reports whether short is made of some of a title's characters from its first on, as 高数 is of 高等数学.
func abbreviates(short, title string) bool {
	for i, r := range short {
		at := strings.IndexRune(title, r)
		if at < 0 || i == 0 && at > 0 || !unicode.Is(unicode.Han, r) {
			return false
		}
		title = title[at+len(string(r)):]
	}
	return true
}

// Schedule returns a term as [FindTerm] finds it, ready for any writer, and a
// name for its files. Where there are events but no term, it returns those.
func (s *Service) Schedule(ctx context.Context, termName string) (saved *schedule.Schedule, name string, err error) {
	book, err := s.Book(ctx)
	if err != nil {
		return nil, "", err
	}
	term, err := FindTerm(book, termName, schedule.DateOf(s.Now()))
	name = "日程"
	if term != nil {
		name = term.Title
	} else if termName != "" {
		return nil, "", err
	}
	saved, err = book.Schedule(term)
	return saved, name, err
}

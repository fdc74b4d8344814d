package agenda

import (
	"kebiao/internal/entity"
	"kebiao/internal/store"
	"kebiao/schedule"
)

// Studies are the courses that the user takes in a term, without weekly activities.
type Studies struct {
	Book    *entity.Book
	Term    *entity.Term
	Courses []*entity.Course
}

// LoadStudies reads those of the term that [FindTerm] finds.
func LoadStudies(tx *store.Tx, termName string, today schedule.Date) (s Studies, err error) {
	if s.Book, err = entity.Load(tx); err != nil {
		return s, err
	}
	if s.Term, err = FindTerm(s.Book, termName, today); err != nil {
		return s, err
	}
	s.Courses = matches(s.Book.CoursesOf(s.Term), func(c *entity.Course) bool { return c.Taken() && c.Category == entity.Academic })
	return s, nil
}

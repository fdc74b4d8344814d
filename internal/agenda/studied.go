package agenda

import (
	"cmp"
	"slices"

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

// LoadStudies reads those of the term that [FindTerm] finds. Next term's timetable often
// comes early, so while the current term has not begun, no name means the one under way.
func LoadStudies(tx *store.Tx, termName string, today schedule.Date) (Studies, error) {
	return loadStudies(tx, termName, today, func(t *entity.Term) bool { return t.Contains(today) })
}

// LoadBegunStudies is [LoadStudies] that also falls back on a term that is over, since marks come in the vacation.
func LoadBegunStudies(tx *store.Tx, termName string, today schedule.Date) (Studies, error) {
	return loadStudies(tx, termName, today, func(t *entity.Term) bool { return t.First() <= today })
}

func loadStudies(tx *store.Tx, termName string, today schedule.Date, standsIn func(*entity.Term) bool) (s Studies, err error) {
	if s.Book, err = entity.Load(tx); err != nil {
		return s, err
	}
	if s.Term, err = FindTerm(s.Book, termName, today); err != nil {
		return s, err
	}
	if termName == "" && s.Term.First() > today {
		if earlier := matches(entity.All[*entity.Term](s.Book), func(t *entity.Term) bool { return t.Enabled && standsIn(t) }); len(earlier) > 0 {
			s.Term = slices.MaxFunc(earlier, func(a, b *entity.Term) int { return cmp.Compare(a.First(), b.First()) })
		}
	}
	s.Courses = matches(s.Book.CoursesOf(s.Term), func(c *entity.Course) bool { return c.Taken() && c.Category == entity.Academic })
	return s, nil
}

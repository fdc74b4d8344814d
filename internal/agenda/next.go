package agenda

import (
	"kebiao/internal/entity"
	"kebiao/schedule"
)

// Upcoming is what takes up the user's time now, and what does next.
type Upcoming struct {
	Current []*entity.Occurrence `json:"current"`
	// Next holds several where they begin together. It looks MaxDays ahead.
	Next []*entity.Occurrence `json:"next"`
	// Coverage is that of the days until then.
	Coverage *Coverage `json:"coverage"`
}

// Next finds the lesson or event that is under way, and the one that follows.
func (s *Service) Next(book *entity.Book) (Upcoming, error) {
	now := s.Now()
	today := schedule.DateOf(now)
	q := &inquiry{Query: Query{Limit: usualLimit}, book: book, language: s.Language,
		period: period{Range{From: today, To: today + MaxDays}, now.Location(), today}}
	u := Upcoming{Current: []*entity.Occurrence{}, Next: []*entity.Occurrence{}}
	if err := q.expand(); err != nil {
		return u, err
	}
	for i, o := range q.busy {
		start, end := o.Bounds()
		if len(u.Next) > 0 {
			if first, _ := u.Next[0].Bounds(); start.After(first) {
				q.busy = q.busy[:i]
				break
			}
		}
		if start.After(now) {
			u.Next, q.period.To = append(u.Next, o), schedule.DateOf(start.In(now.Location()))+1
		} else if end.After(now) {
			u.Current = append(u.Current, o)
		}
	}
	u.Coverage = q.coverage(nil)
	return u, nil
}

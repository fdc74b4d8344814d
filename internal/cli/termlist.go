package cli

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"kebiao/internal/agenda"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/wording"
	"kebiao/schedule"
)

// A listedTerm is what term list prints for --json.
type listedTerm struct {
	ID      string        `json:"id"`
	Title   string        `json:"title"`
	Start   schedule.Date `json:"start"`
	End     schedule.Date `json:"end"`
	Weeks   int           `json:"weeks"`
	Courses int           `json:"courses"`
	Enabled bool          `json:"enabled"`
	Current bool          `json:"current"`
}

func (t *termCommand) list([]string) error {
	return t.withService(t.store, func(ctx context.Context, s *agenda.Service) error {
		book, err := s.Book(ctx)
		if err != nil {
			return err
		}
		terms, current := []listedTerm{}, book.CurrentTerm(schedule.DateOf(s.Now()))
		var lines [][]string
		for _, term := range entity.All[*entity.Term](book) {
			listed := listedTerm{term.ID, term.Title, term.First(), term.EndDate, term.Weeks().Weeks, len(book.CoursesOf(term)), term.Enabled, term == current}
			mark, state := " ", ""
			if listed.Current {
				mark = "*"
			} else if !term.Enabled {
				state = t.word(message.TermDisabled)
			}
			terms = append(terms, listed)
			lines = append(lines, []string{mark + " " + term.Title, t.word(message.TermExtent.With(listed.Start, listed.End, listed.Weeks)),
				t.word(message.TermCourses.With(listed.Courses)), term.ID, state})
		}
		if t.json {
			return t.printJSON(terms)
		} else if len(terms) == 0 {
			t.say(message.NothingSaved)
		}
		t.printColumns(lines)
		return nil
	})
}

func (t *termCommand) show([]string) error {
	return t.withService(t.store, func(ctx context.Context, s *agenda.Service) error {
		book, err := s.Book(ctx)
		if err != nil {
			return err
		}
		term, err := agenda.FindTerm(book, t.name, schedule.DateOf(s.Now()))
		if err != nil {
			return err
		} else if t.json {
			return t.printJSON(term)
		}
		t.printColumns(t.describe(term))
		return nil
	})
}

func (t *termCommand) describe(term *entity.Term) [][]string {
	extent := t.word(message.TermExtent.With(term.First(), term.EndDate, term.Weeks().Weeks))
	if term.Origin.Start == schedule.FromEstimate || term.Origin.Weeks == schedule.FromEstimate {
		extent += "  " + t.word(message.TermEstimated)
	}
	lines := [][]string{{term.Title}, {"  " + extent}}
	if term.Holidays == schedule.MainlandHolidays {
		lines = append(lines, []string{"  " + t.word(message.TermSkipsHolidays)})
	}
	for _, day := range slices.Sorted(maps.Keys(term.Calendar)) {
		var has message.Localized = message.DayOff
		if teaching := term.Calendar[day]; teaching != nil {
			has = message.LessonsOf.With(*teaching)
		}
		lines = append(lines, []string{"", day.String() + " " + wording.Weekday(day.Weekday(), t.language), t.word(has)})
	}
	table := func(name string, periods []entity.Period) {
		var times []string
		for _, p := range periods {
			times = append(times, p.Text())
		}
		if times != nil {
			lines = append(lines, []string{"", name, strings.Join(times, ", ")})
		}
	}
	usual := t.word(message.DefaultBells)
	table(usual, term.Periods)
	for _, c := range term.ConditionalBells {
		table(cmp.Or(c.Name, c.Building, usual), c.Periods)
	}
	for _, named := range term.Timetables {
		table(named.Name, named.Periods)
	}
	for _, w := range term.TimetableSwitches {
		lines = append(lines, []string{"", w.EffectiveFrom.String(), t.word(message.BellsSwitchTo.With(*cmp.Or(w.Timetable, &usual)))})
	}
	return lines
}

package attend

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"time"

	"kebiao/internal/agenda"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/store"
	"kebiao/schedule"
)

const (
	// records are kept under the IDs of their courses.
	records    store.Collection[record]  = "attend.course"
	profiles   store.Collection[Profile] = "attend.profile"
	ownProfile                           = "own"
)

const (
	usualWeeks = 4
	// recentDays is how far back the user is asked for roll calls.
	recentDays = 14
)

// A planner is one term and what is known of its courses, at one moment.
type planner struct {
	agenda.Studies
	now      time.Time
	today    schedule.Date
	language message.Language
	profile  Profile
	records  map[string]*record
	// lessons are the term's, in order of time, and exams are the events that are exams.
	lessons, exams []*entity.Occurrence
}

func load(tx *store.Tx, termName string, now time.Time, language message.Language) (*planner, error) {
	studies, err := agenda.LoadStudies(tx, termName, schedule.DateOf(now))
	if err != nil {
		return nil, err
	}
	p, err := newPlanner(studies, now, language)
	if err != nil {
		return nil, err
	}
	for id, r := range p.records {
		if *r, _, err = records.Get(tx, id); err != nil {
			return nil, err
		}
	}
	p.profile, _, err = profiles.Get(tx, ownProfile)
	return p, err
}

func newPlanner(studies agenda.Studies, now time.Time, language message.Language) (*planner, error) {
	zone := studies.Term.Zone()
	p := &planner{Studies: studies, now: now, today: schedule.DateOf(now.In(zone)), language: language, records: map[string]*record{}}
	for _, c := range p.Courses {
		p.records[c.ID] = &record{}
	}
	// A lesson may be moved to before or after the term.
	const margin = 60
	all, err := p.Book.Occurrences((p.Term.First()-margin).At(0, zone), (p.Term.EndDate+margin).At(0, zone))
	for _, o := range all {
		switch {
		case !o.Enabled:
		case p.records[o.EntityID] != nil:
			p.lessons = append(p.lessons, o)
		case isExamEvent(o):
			p.exams = append(p.exams, o)
		}
	}
	return p, err
}

// save leaves out what was never filled in, so that looking makes no revision.
func (p *planner) save(tx *store.Tx) error {
	for _, c := range p.Courses {
		if err := keep(tx, records, c.ID, *p.records[c.ID]); err != nil {
			return err
		}
	}
	return keep(tx, profiles, ownProfile, p.profile)
}

func keep[T any](tx *store.Tx, collection store.Collection[T], id string, value T) error {
	if reflect.ValueOf(value).IsZero() {
		return collection.Delete(tx, id)
	}
	return collection.Put(tx, id, value)
}

// Read returns the state of a term, which for no name is the current one.
func Read(ctx context.Context, s *store.Store, termName string, now time.Time, language message.Language) (state State, err error) {
	err = s.View(ctx, func(tx *store.Tx) error {
		p, err := load(tx, termName, now, language)
		if err == nil {
			state = p.state()
		}
		return err
	})
	return state, err
}

// Apply saves all of a change or none, and returns the state at r.Now that follows.
func Apply(ctx context.Context, s *store.Store, r store.Request, language message.Language, change Change) (store.Outcome[State], error) {
	return store.Write(ctx, s, r, func(tx *store.Tx) (State, error) {
		p, err := load(tx, change.Term, r.Now, language)
		if err != nil {
			return State{}, err
		}
		if err := p.apply(change); err != nil {
			return State{}, err
		}
		return p.state(), p.save(tx)
	})
}

func (p *planner) lessonsOf(c *entity.Course) []*entity.Occurrence {
	return slices.DeleteFunc(slices.Clone(p.lessons), func(o *entity.Occurrence) bool { return o.EntityID != c.ID })
}

func (p *planner) isToCome(o *entity.Occurrence) bool {
	return !o.Start.Before(p.now) && p.records[o.EntityID].callAt(o) < 0
}

func lessonKey(o *entity.Occurrence) string {
	return fmt.Sprintf("%s %s", o.Entity.(*entity.Course).Rules[*o.RuleIndex].ID, o.OriginalDate)
}

// callAt returns a lesson's place in the log, or -1.
func (r *record) callAt(o *entity.Occurrence) int {
	return slices.IndexFunc(r.Log, func(c Call) bool { return c.Date == o.Date && c.Lesson == lessonKey(o) })
}

func (p *planner) warnings(s State) (warnings []message.Localized) {
	switch {
	case !p.Term.Enabled:
		return []message.Localized{message.AttendTermOff.With(s.Term)}
	case len(s.Weeks) == 0:
		return []message.Localized{message.AttendTermOver.With(s.Term)}
	case p.profile.FreePerWeek == nil:
		warnings = append(warnings, message.AttendNoTarget)
	}
	var incomplete, unreported message.List
	for _, c := range s.Courses {
		if len(c.Missing) > 0 {
			incomplete = append(incomplete, c.Title)
		}
		if c.Plannable && len(c.Unreported) > 0 {
			unreported = append(unreported, c.Title)
		}
	}
	if incomplete != nil {
		warnings = append(warnings, message.AttendIncomplete.With(incomplete))
	}
	if unreported != nil {
		warnings = append(warnings, message.AttendUnreported.With(unreported))
	}
	for _, caveat := range p.Book.Caveats(p.Term, s.Weeks[0].From, s.Weeks[len(s.Weeks)-1].To) {
		warnings = append(warnings, caveat.Text)
	}
	return warnings
}

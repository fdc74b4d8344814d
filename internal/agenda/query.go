package agenda

import (
	"cmp"
	"context"
	"slices"
	"time"

	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/store"
	"kebiao/schedule"
)

// A Query asks for some views of a range of days.
type Query struct {
	Range
	Views []View `json:"views,omitempty" jsonschema:"默认 [agenda]"`
	Filter
	SimulateEnable []string `json:"simulateEnable,omitempty" jsonschema:"假设启用并选上这些记录（ID 或标题），不写入数据"`
	Hours
	MinFreeMinutes int   `json:"minFreeMinutes,omitempty" jsonschema:"free 只列出不短于此的空闲"`
	SinceRevision  int64 `json:"sinceRevision,omitempty" jsonschema:"changes 只返回此版本之后的修改"`
	Limit          int   `json:"limit,omitempty" jsonschema:"每个视图的条数，默认 200，最多 2000"`
	Offset         int   `json:"offset,omitempty"`
}

// A Range is a run of days.
type Range struct {
	From     schedule.Date `json:"from,omitzero" jsonschema:"起始日期（含），默认今天"`
	To       schedule.Date `json:"to,omitzero" jsonschema:"结束日期（不含），默认 7 天后，最长 120 天"`
	Timezone string        `json:"timezone,omitempty" jsonschema:"默认 Asia/Shanghai"`
}

// A View is one part of an Answer.
type View string

// The views.
const (
	AgendaView      View = "agenda"
	CatalogView     View = "catalog"
	ConflictsView   View = "conflicts"
	FreeView        View = "free"
	UnscheduledView View = "unscheduled"
	TasksView       View = "tasks"
	SummaryView     View = "summary"
	ConfigView      View = "config"
	ChangesView     View = "changes"
)

// Values implements [entity.Enum].
func (View) Values() []string {
	return []string{"agenda", "catalog", "conflicts", "free", "unscheduled", "tasks", "summary", "config", "changes"}
}

// An Answer has the views that were asked for.
type Answer struct {
	Revision int64 `json:"revision"`
	Range
	Agenda      []*entity.Occurrence `json:"agenda,omitzero"`
	Catalog     []entity.Entity      `json:"catalog,omitzero"`
	Conflicts   []Conflict           `json:"conflicts,omitzero"`
	Free        []Gap                `json:"free,omitzero"`
	Unscheduled []Unscheduled        `json:"unscheduled,omitzero"`
	Tasks       []TaskState          `json:"tasks,omitzero"`
	Summary     []Totals             `json:"summary,omitzero"`
	Config      []TermConfig         `json:"config,omitzero"`
	Changes     []Change             `json:"changes,omitzero"`
	Pagination  map[View]Page        `json:"pagination"`
	Coverage    *Coverage            `json:"coverage,omitempty"`
	Simulation  *Simulation          `json:"simulation,omitempty"`
	// IgnoredFilters are the references that matched nothing.
	IgnoredFilters Ignored `json:"ignoredFilters,omitzero"`
}

// The bounds of a query.
const (
	usualDays  = 7
	MaxDays    = 120
	usualLimit = 200
	MaxLimit   = 2000
)

// A period is a Range with its defaults filled in.
type period struct {
	Range
	zone  *time.Location
	today schedule.Date
}

func (p period) start() time.Time { return p.From.At(0, p.zone) }
func (p period) end() time.Time   { return p.To.At(0, p.zone) }

// daysIn returns the first and the last day that the period touches in a term's zone.
func (p period) daysIn(term *entity.Term) (first, last schedule.Date) {
	zone := term.Zone()
	return schedule.DateOf(p.start().In(zone)), schedule.DateOf(p.end().Add(-1).In(zone))
}

func (r Range) resolve(now time.Time) (period, *entity.Fault) {
	zone, fault := entity.ParseZone(r.Timezone)
	if fault != nil {
		return period{}, fault
	}
	today := schedule.DateOf(now.In(zone))
	r.Timezone, r.From = zone.String(), cmp.Or(r.From, today)
	r.To = cmp.Or(r.To, r.From+usualDays)
	if r.To <= r.From || r.To-r.From > MaxDays {
		return period{}, entity.Faulty("to", message.BadQueryRange.With(MaxDays))
	}
	return period{r, zone, today}, nil
}

// Query answers from one consistent state of the store.
func (s *Service) Query(ctx context.Context, q Query) (*Answer, error) {
	return s.QueryWith(ctx, func(*entity.Book) (Query, error) { return q, nil })
}

// QueryWith is Query for a caller that needs the book itself, as to find the courses that a person names.
func (s *Service) QueryWith(ctx context.Context, ask func(*entity.Book) (Query, error)) (answer *Answer, err error) {
	err = s.Store.View(ctx, func(tx *store.Tx) error {
		book, err := entity.Load(tx)
		if err != nil {
			return err
		}
		q, err := ask(book)
		if err == nil {
			answer, err = s.answer(book, tx, q, false)
		}
		return err
	})
	return answer, err
}

// An inquiry is the work on one Query.
type inquiry struct {
	Query
	period   period
	book     *entity.Book
	language message.Language
	shown    matcher
	// all are the period's occurrences, and busy those that take up time.
	all, busy []*entity.Occurrence
	answer    *Answer
}

func (q *inquiry) wants(views ...View) bool {
	return slices.ContainsFunc(q.Views, func(v View) bool { return slices.Contains(views, v) })
}

// answer takes the changes view from the transaction itself if that is a write.
func (s *Service) answer(book *entity.Book, tx *store.Tx, query Query, writing bool) (*Answer, error) {
	q := &inquiry{Query: query, book: book, language: s.Language}
	if fault := q.prepare(s.Now()); fault != nil {
		return nil, fault
	}
	q.answer = &Answer{Revision: tx.Revision(), Range: q.period.Range, Pagination: map[View]Page{}}
	targets, fault := q.simulate()
	if fault != nil {
		return nil, fault
	}
	if q.shown, fault = q.matcher(q.book); fault != nil {
		return nil, fault
	}
	q.answer.IgnoredFilters = q.shown.ignored
	if len(targets) > 0 || q.wants(AgendaView, ConflictsView, FreeView, UnscheduledView) {
		if err := q.expand(); err != nil {
			return nil, err
		}
		q.answer.Coverage = q.coverage(targets)
	}
	if len(targets) > 0 {
		if err := q.compareWith(book, targets); err != nil {
			return nil, err
		}
	}
	q.fillViews()
	if q.wants(ChangesView) {
		return q.answer, q.fillChanges(tx, writing)
	}
	return q.answer, nil
}

func (q *inquiry) prepare(now time.Time) (fault *entity.Fault) {
	q.Views = slices.Compact(slices.Sorted(slices.Values(withoutEmpty(q.Views))))
	if len(q.Views) == 0 {
		q.Views = []View{AgendaView}
	}
	q.Limit = cmp.Or(q.Limit, usualLimit)
	q.period, fault = q.resolve(now)
	const farthest = 1 << 40
	return cmp.Or(fault, entity.Within("limit", q.Limit, 1, MaxLimit), entity.Within("offset", q.Offset, 0, farthest), q.checkHours())
}

func withoutEmpty[T ~string](list []T) []T {
	return matches(list, func(value T) bool { return value != "" })
}

func (q *inquiry) expand() (err error) {
	q.all, err = q.book.Occurrences(q.period.start(), q.period.end())
	q.busy = busyOf(q.all)
	return err
}

func busyOf(all []*entity.Occurrence) []*entity.Occurrence {
	return matches(all, func(o *entity.Occurrence) bool { return o.Busy })
}

func (q *inquiry) fillViews() {
	a := q.answer
	for _, view := range q.Views {
		var page Page
		switch view {
		case AgendaView:
			a.Agenda, page = paged(q, matches(q.all, q.shown.occurrence))
		case CatalogView:
			a.Catalog, page = paged(q, q.catalog())
		case ConflictsView:
			a.Conflicts, page = q.conflicts(newSweep(q.busy, nil))
		case FreeView:
			a.Free, page = paged(q, q.gaps())
		case UnscheduledView:
			a.Unscheduled, page = paged(q, q.unscheduled())
		case TasksView:
			a.Tasks, page = paged(q, q.tasks())
		case SummaryView:
			a.Summary, page = paged(q, q.summary())
		case ConfigView:
			a.Config, page = paged(q, q.config())
		}
		a.Pagination[view] = page
	}
}

// A Page says which part of a list an answer has.
type Page struct {
	Total   int  `json:"total"`
	Offset  int  `json:"offset"`
	Limit   int  `json:"limit"`
	HasMore bool `json:"hasMore"`
}

func (q *inquiry) page(total int) Page {
	return Page{total, q.Offset, q.Limit, q.Offset+q.Limit < total}
}

// paged never returns nil, which JSON would leave out.
func paged[T any](q *inquiry, all []T) ([]T, Page) {
	return append([]T{}, all[min(q.Offset, len(all)):min(q.Offset+q.Limit, len(all))]...), q.page(len(all))
}

// Package agenda answers questions about the saved timetable and changes it.
// The command line, the MCP server and the web page all call a [Service].
//
// The JSON of its requests and answers is that of the MCP tools, and the
// jsonschema tags are the descriptions that clients read.
package agenda

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/store"
	"kebiao/schedule"
)

// A Service is the saved timetable.
type Service struct {
	Store *store.Store
	Now   func() time.Time
	// Language is that of the messages within answers.
	Language message.Language
}

// Book returns all the entities as they are now.
func (s *Service) Book(ctx context.Context) (book *entity.Book, err error) {
	err = s.Store.View(ctx, func(tx *store.Tx) error {
		book, err = entity.Load(tx)
		return err
	})
	return book, err
}

// Zone is [entity.Book.Zone], for which it reads only the terms.
func (s *Service) Zone(ctx context.Context, today schedule.Date) (zone *time.Location, err error) {
	err = s.Store.View(ctx, func(tx *store.Tx) error {
		terms, err := entity.LoadTerms(tx)
		zone = terms.Zone(today)
		return err
	})
	return zone, err
}

// Write is what every request that changes something may say.
type Write struct {
	RequestID        string `json:"requestId,omitempty" jsonschema:"重试时沿用同一个值和同样的参数，就不会重复写入"`
	ExpectedRevision *int64 `json:"expectedRevision,omitempty" jsonschema:"当前版本不是这个值就拒绝写入"`
	DryRun           bool   `json:"dryRun,omitempty" jsonschema:"只预览，不保存"`
	ReturnQuery      *Query `json:"returnQuery,omitempty" jsonschema:"在同一事务内查询写入后的结果，参数同 schedule_query"`
}

// A Receipt is what became of a write.
type Receipt struct {
	Revision int64    `json:"revision"`
	DryRun   bool     `json:"dryRun"`
	Replayed bool     `json:"replayed,omitempty"`
	Results  []Result `json:"results"`
	// Warnings are about what was saved but is probably not meant.
	Warnings []string `json:"warnings,omitempty"`
	// Query is the [Answer] to Write.ReturnQuery.
	Query json.RawMessage `json:"query,omitempty"`

	*Planned
	*Imported
}

// A Result is what a write did to one entity.
type Result struct {
	ID      string        `json:"id"`
	Kind    entity.Kind   `json:"kind"`
	Title   string        `json:"title"`
	Source  entity.Source `json:"source,omitzero"`
	Outcome Outcome       `json:"outcome"`
}

// An Outcome is how an entity changed.
type Outcome string

// The outcomes.
const (
	Created   Outcome = "created"
	Updated   Outcome = "updated"
	Unchanged Outcome = "unchanged"
	Deleted   Outcome = "deleted"
)

// A Draft is the book during a write.
type Draft struct {
	*entity.Book
	// Tx lets other collections change in the same transaction.
	Tx *store.Tx

	receipt  Receipt
	warnings []message.Localized
	// steps are the parts of the request, with what each wrote.
	steps []step
	// editions are the IDs of those that were written.
	editions []string
	// usersOwnFile is set while a file is imported that the user keeps, and that may have come from an export.
	usersOwnFile bool
}

// Warn adds a warning to the receipt.
func (d *Draft) Warn(warning message.Localized) { d.warnings = append(d.warnings, warning) }

// Edit calls change on the book, checks what it put and deleted, and saves all of that or nothing.
func (s *Service) Edit(ctx context.Context, action string, w Write, change func(*Draft) error) (Receipt, error) {
	return s.write(ctx, w.request(action, w), w.ReturnQuery, change)
}

func (w Write) request(action string, parameters any) store.Request {
	return store.Request{Action: action, ID: w.RequestID, Parameters: parameters, ExpectedRevision: w.ExpectedRevision, DryRun: w.DryRun}
}

func (s *Service) write(ctx context.Context, request store.Request, query *Query, change func(*Draft) error) (Receipt, error) {
	request.Now = s.Now()
	outcome, err := store.Write(ctx, s.Store, request, func(tx *store.Tx) (Receipt, error) {
		book, err := entity.Load(tx)
		if err != nil {
			return Receipt{}, err
		}
		d := &Draft{Book: book, Tx: tx}
		if err := change(d); err != nil {
			return Receipt{}, err
		}
		return s.finish(d, query)
	})
	r := outcome.Result
	r.Revision, r.DryRun, r.Replayed = outcome.Revision, outcome.DryRun, outcome.Replayed
	return r, err
}

func (s *Service) finish(d *Draft, query *Query) (Receipt, error) {
	warnings, err := d.check()
	if err != nil {
		return Receipt{}, err
	}
	if err := d.Save(d.Tx); err != nil {
		return Receipt{}, err
	}
	d.warnOfLessonsOnDaysOff()
	r := d.receipt
	r.Results = d.results()
	for _, warning := range slices.Concat(d.warnings, warnings) {
		r.Warnings = append(r.Warnings, warning.In(s.Language))
	}
	if query == nil {
		return r, nil
	}
	answer, err := s.answer(d.Book, d.Tx, *query, true)
	if fault, ok := err.(*entity.Fault); ok { //nolint:errorlint // Only a fault of the query itself has a field.
		return Receipt{}, fault.Under("returnQuery")
	} else if err != nil {
		return Receipt{}, err
	}
	r.Query, err = json.Marshal(answer)
	return r, err
}

func (d *Draft) results() []Result {
	changed := map[string]bool{}
	for _, c := range entityChanges(d.Tx.Changes()) {
		changed[c.ID] = true
	}
	results := []Result{}
	for _, edit := range d.Edits() {
		e, outcome := edit.After, Unchanged
		switch {
		case edit.After == nil:
			e, outcome = edit.Before, Deleted
		case edit.Before == nil:
			outcome = Created
		case changed[e.Base().ID]:
			outcome = Updated
		}
		results = append(results, Result{e.Base().ID, e.Base().Kind, e.Base().Title, e.Base().Source, outcome})
	}
	return results
}

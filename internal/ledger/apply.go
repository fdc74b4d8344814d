package ledger

import (
	"context"
	"errors"
	"slices"

	"kebiao/internal/agenda"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/store"
	"kebiao/schedule"
)

// A Change is a file to import, operations to record, and a query of what the ledger then is. Any may be left out.
type Change struct {
	File       *File
	Operations []Operation
	Query      *Query
}

// A Query asks for the categories in use, and for a month.
type Query struct {
	Month   string `json:"month,omitempty" jsonschema:"查询这个月的汇总和明细，如 2026-09"`
	Account string `json:"account,omitempty" jsonschema:"明细只列这个账户"`
	Offset  int    `json:"offset,omitempty" jsonschema:"明细从新到旧，每次最多 100 条；hasMore 为 true 时用它翻页"`
}

// An Answer is that to a Query.
type Answer struct {
	Categories []string `json:"categories,omitempty"`
	Summary    *Summary `json:"summary,omitempty"`
	// Entries are one page, the newest first.
	Entries []Entry `json:"entries,omitempty"`
	HasMore bool    `json:"hasMore,omitempty"`
}

// A Receipt is what a change did.
type Receipt struct {
	// Added are the entries of the operations. Those of a file are only counted.
	Added    []Entry   `json:"added,omitempty"`
	Imported *Imported `json:"imported,omitempty"`
	Balances
	Answer
	Warnings []string `json:"warnings,omitempty"`
}

// Apply saves all of a change, or nothing if any part is refused. Operations with no date happen at r.Now.
func Apply(ctx context.Context, s *store.Store, r store.Request, language message.Language, change Change) (store.Outcome[Receipt], error) {
	return store.Write(ctx, s, r, func(tx *store.Tx) (receipt Receipt, err error) {
		l, err := load(tx)
		if err != nil {
			return receipt, err
		}
		var warnings []message.Localized
		if change.File != nil {
			m := l.merge(change.File)
			receipt.Imported, warnings = &m.Imported, m.warnings
		}
		before, known := l.Balances(), len(l.records)
		for i, o := range change.Operations {
			if err := l.apply(o.dated(r.Now)); err != nil {
				return receipt, refusal(err, i, len(change.Operations))
			}
		}
		for _, added := range l.records[known:] {
			receipt.Added = append(receipt.Added, added.Entry)
		}
		receipt.Balances = l.Balances()
		for _, warning := range append(warnings, surprises(before, receipt.Balances)...) {
			receipt.Warnings = append(receipt.Warnings, warning.In(language))
		}
		if change.Query != nil {
			if receipt.Answer, err = l.answer(*change.Query, schedule.DateOf(r.Now)); err != nil {
				return receipt, err
			}
		}
		return receipt, l.save(tx)
	})
}

// refusal names the operation at fault, if there are several.
func refusal(err error, i, operations int) error {
	reason, worded := errors.AsType[*message.Phrase](err)
	switch {
	case !worded:
		return err
	case operations == 1:
		return entity.Faulty("", reason)
	}
	return &agenda.StepError{Step: entity.Element("operations", i), Fault: entity.Faulty("", reason)}
}

// surprises are what is allowed, but may be a slip.
func surprises(before, after Balances) (warnings []message.Localized) {
	for i, now := range after.Accounts {
		was := Balance{Opening: now.Opening, Balance: now.Opening}
		if i < len(before.Accounts) {
			was = before.Accounts[i]
		}
		if now.Opening != was.Opening {
			warnings = append(warnings, message.LedgerOpeningChanged.With(now.Name, was.Opening, now.Opening))
		}
		if now.Balance < 0 && was.Balance >= 0 {
			warnings = append(warnings, message.LedgerOverdrawn.With(now.Name, now.Balance))
		}
	}
	return warnings
}

func (l *Ledger) answer(q Query, today schedule.Date) (a Answer, err error) {
	const pageSize = 100
	for _, r := range l.records {
		if r.Category != "" && !slices.Contains(a.Categories, r.Category) {
			a.Categories = append(a.Categories, r.Category)
		}
	}
	if q == (Query{}) {
		return a, nil
	}
	month, err := ParseMonth(q.Month, today)
	if err != nil {
		return a, err
	}
	entries, err := l.Entries(month, q.Account)
	slices.Reverse(entries)
	entries = entries[min(max(q.Offset, 0), len(entries)):]
	a.Summary, a.Entries, a.HasMore = new(l.Summary(month)), entries[:min(pageSize, len(entries))], len(entries) > pageSize
	return a, err
}

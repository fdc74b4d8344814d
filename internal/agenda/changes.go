package agenda

import (
	"encoding/json"
	"slices"
	"time"

	"kebiao/internal/entity"
	"kebiao/internal/store"
)

// A Change is one entity before and after a write. Null means that it did not exist.
type Change struct {
	Revision  int64           `json:"revision"`
	At        time.Time       `json:"at,omitzero"`
	Action    string          `json:"action,omitempty"`
	RequestID string          `json:"requestId,omitempty"`
	ID        string          `json:"id"`
	Kind      entity.Kind     `json:"kind"`
	Before    json.RawMessage `json:"before"`
	After     json.RawMessage `json:"after"`
}

// entityChanges leaves out the store's other collections.
func entityChanges(all []store.Change) []store.Change {
	kinds := entity.Kind("").Values()
	return slices.DeleteFunc(all, func(c store.Change) bool { return !slices.Contains(kinds, c.Collection) })
}

func changesOf(r store.Revision) (changes []Change) {
	for _, c := range r.Changes {
		changes = append(changes, Change{r.Number, r.At, r.Action, r.RequestID, c.ID, entity.Kind(c.Collection), c.Before, c.After})
	}
	return changes
}

// fillChanges pages the log by whole revisions, so that a client which goes on
// from the last revision that it saw misses nothing.
func (q *inquiry) fillChanges(tx *store.Tx, writing bool) error {
	a := q.answer
	if writing {
		a.Changes, a.Pagination[ChangesView] = paged(q, changesOf(store.Revision{Number: tx.Revision(), Changes: entityChanges(tx.Changes())}))
		return nil
	}
	revisions, total, err := tx.Log(store.LogQuery{Collections: entity.Kind("").Values(), Since: q.SinceRevision, Offset: q.Offset, Limit: q.Limit})
	a.Changes, a.Pagination[ChangesView] = []Change{}, q.page(total)
	for _, r := range revisions {
		a.Changes = append(a.Changes, changesOf(r)...)
	}
	return err
}

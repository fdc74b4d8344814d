// Package notion keeps one row for each lesson and exam of a term in a Notion database.
package notion

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"

	"kebiao/internal/syncrow"
	"kebiao/schedule"
)

// Settings are Notion's part of the settings file.
type Settings struct {
	Token string `yaml:"token"`
	// Database is a link or an ID.
	Database string `yaml:"database"`
	// URL replaces the address of the API, for a proxy.
	URL string `yaml:"url"`
}

// Options say where and how to sync.
type Options struct {
	// Database comes from [DatabaseID].
	Database string
	// Source is the name or ID of a data source, for a database that has several.
	Source string
	// Neighbours are the IDs of other terms, whose row for an exam is taken over if the exam now goes with this term.
	Neighbours []string
	// DryRun counts the changes and makes none.
	DryRun bool
	// Progress, if set, is called after each change.
	Progress func(done, total int)
}

// A Result counts rows. After an error it counts what was done until then.
type Result struct {
	Created   int `json:"created"`
	Updated   int `json:"updated"`
	Trashed   int `json:"trashed"`
	Unchanged int `json:"unchanged"`
	// Copies carry a key of kebiao's but were made by someone else, and are left alone.
	Copies int `json:"copies"`
}

// A change creates a row if it has no page, and trashes one if it has no cells.
type change struct {
	page  *page
	cells properties
}

// Sync makes the term's rows match a settled schedule. Whatever stops it, running it again completes the work.
func (c *Client) Sync(ctx context.Context, s *schedule.Schedule, opts Options) (result Result, err error) {
	rows, zone, err := syncrow.Of(s)
	if err != nil {
		return result, err
	}
	var self user
	if err := c.call(ctx, request{method: http.MethodGet, path: "/users/me", reply: &self}); err != nil {
		return result, err
	}
	t, err := c.openTable(ctx, opts.Database, opts.Source)
	if err != nil {
		return result, err
	}
	prefix := keyPrefix(s.Term.ID)
	var wanted []properties
	for _, row := range rows {
		if row.Kind != syncrow.Event {
			cells := propertiesOf(row, prefix+row.Key, zone)
			cells[t.titleColumn] = property{Type: titleType, Title: textItems(row.Title)}
			wanted = append(wanted, cells)
		}
	}
	var present []page
	var strays map[string]*page
	if _, firstUse := t.lacking[keyColumn]; !firstUse {
		if present, err = t.find(ctx, keyCondition{StartsWith: prefix}); err != nil {
			return result, err
		}
		if strays, err = t.strays(ctx, newExams(rows, prefix, present), opts.Neighbours, self); err != nil {
			return result, err
		}
	}
	changes, result := plan(wanted, present, strays, self)
	if opts.DryRun {
		for _, one := range changes {
			result.count(one)
		}
		return result, nil
	}
	if err := t.addColumns(ctx); err != nil {
		return result, err
	}
	err = t.apply(ctx, changes, &result, opts.Progress)
	return result, err
}

func keyPrefix(termID string) string {
	// With a slash in it, one term's ID could begin another's keys.
	return strings.NewReplacer("%", "%25", "/", "%2F").Replace(termID) + "/"
}

// newExams maps the keys of the exams that have no row in the term to the same with its prefix.
func newExams(rows []syncrow.Row, prefix string, present []page) map[string]string {
	keys := map[string]string{}
	for _, row := range rows {
		if row.Kind == syncrow.Exam && !slices.ContainsFunc(present, func(p page) bool { return p.key() == prefix+row.Key }) {
			keys[row.Key] = prefix + row.Key
		}
	}
	return keys
}

// strays finds the rows that these exams got under other terms, by the keys that they are to have.
func (t *table) strays(ctx context.Context, exams map[string]string, terms []string, self user) (map[string]*page, error) {
	strays := map[string]*page{}
	for _, term := range terms {
		if len(strays) == len(exams) {
			break
		}
		found, err := t.find(ctx, keyCondition{StartsWith: keyPrefix(term)})
		if err != nil {
			return nil, err
		}
		for i, p := range found {
			if key, ok := exams[strings.TrimPrefix(p.key(), keyPrefix(term))]; ok && strays[key] == nil && p.Creator.ID == self.ID {
				strays[key] = &found[i]
			}
		}
	}
	return strays, nil
}

// plan lists the changes, and counts the rows that need none. The present rows come oldest first.
func plan(wanted []properties, present []page, strays map[string]*page, self user) (changes []change, result Result) {
	// A row that a person duplicates in Notion keeps its key, so the original is
	// the oldest that this connection made, or else the oldest of all.
	originals := map[string]*page{}
	for i, p := range present {
		if first := originals[p.key()]; first == nil || first.Creator.ID != self.ID && p.Creator.ID == self.ID {
			originals[p.key()] = &present[i]
		}
	}
	kept := map[*page]bool{}
	for _, cells := range wanted {
		key := cells[keyColumn].text()
		original := cmp.Or(originals[key], strays[key])
		if kept[original] = true; original != nil {
			cells = cells.changedFrom(original.Properties)
		}
		if len(cells) == 0 {
			result.Unchanged++
		} else {
			changes = append(changes, change{original, cells})
		}
	}
	for i := range present {
		switch p := &present[i]; {
		case kept[p]:
		// Under a person's own token, a second row of theirs may well be a copy by hand.
		case p.Creator.ID == self.ID && (self.Type == "bot" || originals[p.key()] == p):
			changes = append(changes, change{page: p})
		default:
			result.Copies++
		}
	}
	return changes, result
}

func (r *Result) count(c change) {
	switch {
	case c.page == nil:
		r.Created++
	case c.cells == nil:
		r.Trashed++
	default:
		r.Updated++
	}
}

func (t *table) apply(ctx context.Context, changes []change, result *Result, progress func(done, total int)) (err error) {
	var retried []string
	for i, one := range changes {
		switch {
		case one.page == nil:
			var uncertain bool
			if uncertain, err = t.create(ctx, one.cells); uncertain {
				retried = append(retried, one.cells[keyColumn].text())
			}
		case one.cells == nil:
			err = t.trash(ctx, *one.page)
		default:
			err = t.update(ctx, *one.page, one.cells)
		}
		if err != nil {
			return err
		}
		if result.count(one); progress != nil {
			progress(i+1, len(changes))
		}
	}
	return t.trashLatecomers(ctx, retried)
}

// trashLatecomers removes rows whose creation timed out, and came through only after they had been made again.
func (t *table) trashLatecomers(ctx context.Context, keys []string) error {
	for _, key := range keys {
		found, err := t.find(ctx, keyCondition{Equals: key})
		if err != nil {
			return err
		}
		for _, extra := range slices.Backward(found[min(1, len(found)):]) {
			if err := t.trash(ctx, extra); err != nil {
				return err
			}
		}
	}
	return nil
}

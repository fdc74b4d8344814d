package notion

import (
	"context"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"kebiao/internal/message"
	"kebiao/internal/syncrow"
)

// DatabaseID takes the ID from a database's link, or accepts the ID itself.
func DatabaseID(link string) (string, error) {
	// What follows the path names a view.
	path, _, _ := strings.Cut(strings.TrimSpace(link), "?")
	path, _, _ = strings.Cut(path, "#")
	path = strings.ToLower(strings.TrimRight(path, "/"))
	found := regexp.MustCompile(`(?:^|[/-])([0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12})$`).FindStringSubmatch(path)
	if found == nil {
		// The text is not repeated, since a token pasted by mistake would end in a log.
		return "", message.NotionNotDatabase.With()
	}
	return strings.ReplaceAll(found[1], "-", ""), nil
}

// A table is a data source: the part of a database that has columns and rows.
type table struct {
	*Client
	id, titleColumn string
	// lacking holds the types of the columns that are yet to be added.
	lacking map[string]string
}

func (t *table) path() string { return "/data_sources/" + url.PathEscape(t.id) }

func (c *Client) openTable(ctx context.Context, database, source string) (*table, error) {
	var container struct {
		Sources []struct{ ID, Name string } `json:"data_sources"`
	}
	if err := c.call(ctx, request{method: http.MethodGet, path: "/databases/" + url.PathEscape(database), reply: &container}); err != nil {
		return nil, err
	}
	var fitting []string
	var names message.List
	for _, s := range container.Sources {
		if names = append(names, s.Name+" ("+s.ID+")"); source == "" || source == s.Name || source == s.ID {
			fitting = append(fitting, s.ID)
		}
	}
	if len(fitting) != 1 {
		return nil, message.NotionWhichSource.With(names)
	}
	t := &table{Client: c, id: fitting[0], lacking: map[string]string{}}
	var schema struct {
		Properties map[string]struct{ Type string }
	}
	if err := c.call(ctx, request{method: http.MethodGet, path: t.path(), reply: &schema}); err != nil {
		return nil, err
	}
	for name, column := range schema.Properties {
		if column.Type == titleType {
			t.titleColumn = name
		}
	}
	needed := propertiesOf(syncrow.Row{}, "", time.UTC)
	for _, name := range slices.Sorted(maps.Keys(needed)) {
		if column, exists := schema.Properties[name]; !exists {
			t.lacking[name] = needed[name].Type
		} else if column.Type != needed[name].Type {
			return nil, message.NotionColumnType.With(name, column.Type, needed[name].Type)
		}
	}
	return t, nil
}

// addColumns names only new columns, since naming a select again would replace its options.
func (t *table) addColumns(ctx context.Context) error {
	if len(t.lacking) == 0 {
		return nil
	}
	var body struct {
		Properties map[string]map[string]struct{} `json:"properties"`
	}
	body.Properties = map[string]map[string]struct{}{}
	for name, kind := range t.lacking {
		body.Properties[name] = map[string]struct{}{kind: {}}
	}
	return t.call(ctx, request{method: http.MethodPatch, path: t.path(), body: body})
}

type user struct{ ID, Type string }

// A page is a row as Notion has it.
type page struct {
	ID         string
	Created    time.Time `json:"created_time"`
	Creator    user      `json:"created_by"`
	Properties properties
}

func (p page) key() string { return p.Properties[keyColumn].text() }

type keyCondition struct {
	StartsWith string `json:"starts_with,omitempty"`
	Equals     string `json:"equals,omitempty"`
}

// find returns the rows whose key meets a condition, oldest first.
func (t *table) find(ctx context.Context, condition keyCondition) ([]page, error) {
	type filter struct {
		Property string       `json:"property"`
		Text     keyCondition `json:"rich_text"`
	}
	query := struct {
		Filter filter `json:"filter"`
		Size   int    `json:"page_size"`
		Cursor string `json:"start_cursor,omitempty"`
	}{Filter: filter{keyColumn, condition}, Size: 100}
	var pages []page
	for cursors := map[string]bool{}; !cursors[query.Cursor]; {
		cursors[query.Cursor] = true
		var reply struct {
			Results []page
			More    bool                  `json:"has_more"`
			Next    string                `json:"next_cursor"`
			Status  struct{ Type string } `json:"request_status"`
		}
		if err := t.call(ctx, request{method: http.MethodPost, path: t.path() + "/query", body: query, reply: &reply}); err != nil {
			return nil, err
		}
		if reply.Status.Type == "incomplete" {
			break
		}
		if pages, query.Cursor = append(pages, reply.Results...), reply.Next; !reply.More {
			slices.SortStableFunc(pages, func(a, b page) int { return a.Created.Compare(b.Created) })
			// Notion's filters ignore case.
			return slices.DeleteFunc(pages, func(p page) bool {
				return !strings.HasPrefix(p.key(), condition.StartsWith) || condition.Equals != "" && p.key() != condition.Equals
			}), nil
		}
	}
	// Going on with part of the list would make the other rows a second time.
	return nil, message.NotionIncomplete.With()
}

// create adds a row. It reports whether some attempt's outcome was uncertain.
func (t *table) create(ctx context.Context, cells properties) (uncertain bool, err error) {
	type parent struct {
		Type   string `json:"type"`
		Source string `json:"data_source_id"`
	}
	body := struct {
		Parent     parent     `json:"parent"`
		Properties properties `json:"properties"`
	}{parent{"data_source_id", t.id}, cells}
	err = t.call(ctx, request{method: http.MethodPost, path: "/pages", body: body, done: func() (bool, error) {
		uncertain = true
		found, err := t.find(ctx, keyCondition{Equals: cells[keyColumn].text()})
		return len(found) > 0, err
	}})
	return uncertain, err
}

type pageChange struct {
	Properties properties `json:"properties,omitempty"`
	InTrash    bool       `json:"in_trash,omitempty"`
}

func (t *table) update(ctx context.Context, p page, cells properties) error {
	return t.call(ctx, request{method: http.MethodPatch, path: "/pages/" + url.PathEscape(p.ID), body: pageChange{Properties: cells}})
}

func (t *table) trash(ctx context.Context, p page) error {
	// A row in the trash refuses every edit, so the request is not just repeated.
	gone := func() (bool, error) {
		found, err := t.find(ctx, keyCondition{Equals: p.key()})
		return err == nil && !slices.ContainsFunc(found, func(other page) bool { return other.ID == p.ID }), err
	}
	return t.call(ctx, request{method: http.MethodPatch, path: "/pages/" + url.PathEscape(p.ID), body: pageChange{InTrash: true}, done: gone})
}

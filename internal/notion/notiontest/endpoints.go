package notiontest

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Row is a page of the database.
type Row struct {
	ID, Creator string
	Trashed     bool
	// Cells holds each value as text. A date is its start and its end in UTC, parted by a space.
	Cells map[string]string
}

// Add puts a row in the database, as a person would.
func (s *Server) Add(creator string, cells map[string]string) *Row {
	row := &Row{ID: "page-" + strconv.Itoa(len(s.Rows)), Creator: creator, Cells: maps.Clone(cells)}
	s.Rows = append(s.Rows, row)
	return row
}

// Live returns the rows that are not in the trash.
func (s *Server) Live() []*Row {
	return slices.DeleteFunc(slices.Clone(s.Rows), func(row *Row) bool { return row.Trashed })
}

func (s *Server) self(string, []byte) (any, error) {
	return object{"object": "user", "id": Bot, "type": "bot"}, nil
}

func (s *Server) database(id string, _ []byte) (any, error) {
	if strings.ReplaceAll(id, "-", "") != Database {
		return nil, nil
	}
	var sources []object
	for i, name := range s.OtherSources {
		sources = append(sources, object{"id": fmt.Sprint("other-", i), "name": name})
	}
	return object{"object": "database", "data_sources": append(sources, object{"id": Source, "name": "课表"})}, nil
}

func (s *Server) schema(id string, _ []byte) (any, error) {
	if id != Source {
		return nil, nil
	}
	columns := object{}
	for name, kind := range s.Columns {
		columns[name] = object{"name": name, "type": kind, kind: object{}}
	}
	return object{"object": "data_source", "id": id, "properties": columns}, nil
}

func (s *Server) addColumns(id string, body []byte) (any, error) {
	var change struct {
		Properties map[string]map[string]struct{}
	}
	if err := strictly(body, &change); err != nil || id != Source {
		return nil, err
	}
	for name, column := range change.Properties {
		for kind := range column {
			if old, exists := s.Columns[name]; exists && old != kind || kind == "title" {
				return nil, fmt.Errorf("the column %s would be converted", name)
			}
			s.Columns[name] = kind
		}
	}
	return s.schema(id, nil)
}

func (s *Server) query(id string, body []byte) (any, error) {
	var q struct {
		Filter struct {
			Property string
			Text     struct {
				Equals     string
				StartsWith string `json:"starts_with"`
			} `json:"rich_text"`
		}
		Size   int     `json:"page_size"`
		Cursor *string `json:"start_cursor"`
	}
	if err := strictly(body, &q); err != nil || id != Source {
		return nil, err
	}
	condition := q.Filter.Text
	if s.Columns[q.Filter.Property] != "rich_text" || (condition.Equals == "") == (condition.StartsWith == "") || q.Size < 1 || q.Size > 100 {
		return nil, errors.New("bad filter or page size")
	}
	rows := slices.DeleteFunc(s.Live(), func(row *Row) bool {
		cell := strings.ToLower(row.Cells[q.Filter.Property])
		return !strings.HasPrefix(cell, strings.ToLower(condition.StartsWith)) || condition.Equals != "" && !strings.EqualFold(cell, condition.Equals)
	})
	// No order is promised, and the usual one is newest first.
	slices.Reverse(rows)
	cut := len(rows) > s.QueryLimit
	rows = rows[:min(len(rows), s.QueryLimit)]
	if q.Cursor != nil {
		at := slices.IndexFunc(rows, func(row *Row) bool { return row.ID == *q.Cursor })
		if at < 0 {
			return nil, errors.New("bad cursor")
		}
		rows = rows[at:]
	}
	results := []object{}
	for _, row := range rows[:min(len(rows), q.Size)] {
		results = append(results, s.page(row))
	}
	reply := object{"object": "list", "results": results, "has_more": len(rows) > q.Size, "next_cursor": nil}
	if len(rows) > q.Size {
		reply["next_cursor"] = rows[q.Size].ID
	} else if cut {
		reply["request_status"] = object{"type": "incomplete"}
	}
	return reply, nil
}

// sentCells maps a column's name to its type, and that to the value.
type sentCells map[string]map[string]json.RawMessage

func (s *Server) create(_ string, body []byte) (any, error) {
	var page struct {
		Parent struct {
			Type   string
			Source string `json:"data_source_id"`
		}
		Properties sentCells
	}
	if err := strictly(body, &page); err != nil || page.Parent.Source != Source || page.Parent.Type != "data_source_id" {
		return nil, err
	}
	cells, err := s.readCells(page.Properties)
	if err != nil {
		return nil, err
	}
	return s.page(s.Add(Bot, cells)), nil
}

func (s *Server) update(id string, body []byte) (any, error) {
	var change struct {
		Properties sentCells
		InTrash    bool `json:"in_trash"`
	}
	at := slices.IndexFunc(s.Rows, func(row *Row) bool { return row.ID == id })
	if err := strictly(body, &change); err != nil || at < 0 {
		return nil, err
	}
	row := s.Rows[at]
	if row.Trashed {
		return nil, errors.New("a page in the trash cannot be edited")
	}
	cells, err := s.readCells(change.Properties)
	if err != nil {
		return nil, err
	}
	maps.Copy(row.Cells, cells)
	row.Trashed = change.InTrash
	return s.page(row), nil
}

func (s *Server) page(row *Row) object {
	cells := object{}
	for name, kind := range s.Columns {
		cells[name] = object{"type": kind, kind: writeCell(kind, row.Cells[name])}
	}
	created := time.Date(2026, 9, 1, 0, slices.Index(s.Rows, row), 0, 0, time.UTC)
	return object{"object": "page", "id": row.ID, "in_trash": row.Trashed, "properties": cells,
		"created_time": created.Format(replyTime), "created_by": object{"object": "user", "id": row.Creator}}
}

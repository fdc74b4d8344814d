package notiontest

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf16"
)

const replyTime = "2006-01-02T15:04:05.000-07:00"

func (s *Server) readCells(sent sentCells) (map[string]string, error) {
	cells := map[string]string{}
	for name, cell := range sent {
		kind := s.Columns[name]
		value, ok := cell[kind]
		if !ok || len(cell) != 1 {
			return nil, fmt.Errorf("%s is no column of that type", name)
		}
		text, err := readCell(kind, value)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		cells[name] = text
	}
	return cells, nil
}

func readCell(kind string, value json.RawMessage) (string, error) {
	if kind == "title" || kind == "rich_text" {
		return readText(value)
	}
	if string(value) == "null" {
		return "", nil
	}
	switch kind {
	case "date":
		return readDate(value)
	case "select":
		var option struct{ Name string }
		if err := strictly(value, &option); err != nil || option.Name == "" || strings.Contains(option.Name, ",") {
			return "", errors.New("bad option")
		}
		return option.Name, nil
	case "number":
		return string(value), strictly(value, new(float64))
	}
	var address string
	if err := strictly(value, &address); err != nil || address == "" || len(address) > 2000 {
		return "", errors.New("bad URL")
	}
	return address, nil
}

func readText(value json.RawMessage) (text string, err error) {
	var items []struct{ Text struct{ Content string } }
	if err := strictly(value, &items); err != nil || items == nil || len(items) > 100 {
		return "", errors.New("text is an array of up to 100 items")
	}
	for _, item := range items {
		if len(utf16.Encode([]rune(item.Text.Content))) > 2000 {
			return "", errors.New("an item of text is too long")
		}
		text += item.Text.Content
	}
	return text, nil
}

// readDate takes no time_zone, so a time needs its offset.
func readDate(value json.RawMessage) (string, error) {
	var sent struct{ Start, End *string }
	if err := strictly(value, &sent); err != nil || sent.Start == nil {
		return "", errors.New("bad date")
	}
	var ends []string
	for _, end := range []*string{sent.Start, sent.End} {
		if end == nil {
			continue
		}
		if moment, err := time.Parse(time.RFC3339, *end); err == nil {
			ends = append(ends, moment.UTC().Format(replyTime))
		} else if _, err := time.Parse(time.DateOnly, *end); err == nil {
			ends = append(ends, *end)
		} else {
			return "", err
		}
	}
	if !slices.IsSorted(ends) {
		return "", errors.New("the range ends before it starts")
	}
	return strings.Join(ends, " "), nil
}

func writeCell(kind, text string) any {
	if kind == "title" || kind == "rich_text" {
		// Notion cuts text wherever its formatting changes.
		items := []object{}
		for part := range slices.Chunk([]rune(text), 30) {
			items = append(items, object{"type": "text", "text": object{"content": string(part), "link": nil}, "plain_text": string(part)})
		}
		return items
	}
	if text == "" {
		return nil
	}
	switch kind {
	case "date":
		date := object{"start": text, "end": nil, "time_zone": nil}
		if start, end, isRange := strings.Cut(text, " "); isRange {
			date["start"], date["end"] = start, end
		}
		return date
	case "select":
		return object{"id": "option", "name": text, "color": "blue"}
	case "number":
		return json.RawMessage(text)
	}
	return text
}

// Package appfile holds what the readers and writers of other apps' files share.
package appfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// DecodeJSON decodes a value that begins on the given line of its file. An error names the line at fault.
func DecodeJSON[T any](text []byte, firstLine int, value *T) error {
	err := json.Unmarshal(text, value)
	line := func(offset int64) int {
		return firstLine + bytes.Count(text[:min(int(offset), len(text))], []byte("\n"))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return message.AppBadJSON.With(line(syntax.Offset))
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return message.AppBadValue.With(line(mistyped.Offset), cmp.Or(mistyped.Field, "JSON"))
	}
	return err
}

// EncodeJSON writes a value indented. It escapes < and &, so that the text is safe inside a web page.
func EncodeJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// HasKeys reports whether text opens with one of the given brackets and names
// each key. It does not parse, so that a damaged file gets its own reader's message.
func HasKeys(text []byte, brackets string, keys ...string) bool {
	// A comment is a fault too, and no reason to take the file for prose.
	for text = bytes.TrimSpace(text); bytes.HasPrefix(text, []byte("//")); text = bytes.TrimSpace(text) {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	if len(text) == 0 || strings.IndexByte(brackets, text[0]) < 0 {
		return false
	}
	for _, key := range keys {
		if !bytes.Contains(text, []byte(`"`+key+`"`)) {
			return false
		}
	}
	return true
}

// Doubt returns a review item about a place in the file.
func Doubt(code string, source schedule.Source, text string) schedule.ReviewItem {
	return schedule.ReviewItem{Kind: schedule.Doubt, Code: code, Source: source, Message: text}
}

// Unnamed stands for the name of a course that has none.
const Unnamed = "未命名课程"

// MetaOf reads the name of a timetable, such as "林岚 2026年秋季学期课程表".
func MetaOf(title string) schedule.Meta {
	var meta schedule.Meta
	rest, titled := strings.CutSuffix(strings.TrimSpace(title), "课程表")
	if _, start, end := notation.FindSemester(notation.Fold(rest)); end > 0 {
		runes := []rune(rest)
		meta.Semester, rest = string(runes[start:end]), string(runes[:start])
	}
	// Only the space that kebiao writes marks an owner: 我的课程表 names nobody.
	switch whose, spaced := strings.CutSuffix(rest, " "); {
	case !titled || !spaced:
	case strings.HasSuffix(whose, "班"):
		meta.Class = whose
	default:
		meta.Owner = whose
	}
	return meta
}

// Rate sets the confidence to the share of the entries that raised no doubt.
func Rate(s *schedule.Schedule) {
	entries := len(s.Meetings) + len(s.Unscheduled) + len(s.Events)
	sure := entries
	for _, item := range s.Review {
		if item.Kind == schedule.Doubt {
			sure--
		}
	}
	// Zero would mean that the confidence is unknown.
	s.Meta.Confidence = float64(max(100*sure/max(entries, 1), 1)) / 100
}

// CommonCampus returns the campus of all the meetings, which need not be repeated for each. It is empty if they differ.
func CommonCampus(s *schedule.Schedule) string {
	if len(s.Meetings) == 0 || slices.ContainsFunc(s.Meetings, func(m schedule.Meeting) bool { return m.Campus != s.Meetings[0].Campus }) {
		return ""
	}
	return s.Meetings[0].Campus
}

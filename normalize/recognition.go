package normalize

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/region"
)

const (
	codeUnsureText    = "unsure-text"
	unsureTextMessage = "没有把握认准「%s」，请对照原图核对这一格的文字和节次。"
)

// checkRecognition doubts a lesson whose text a recognizer was not sure of,
// unless that text is only a remark or a code.
func (d *draft) checkRecognition(e *region.Entry, l cell.Lesson) {
	var quoted []string
	for _, text := range e.Text.Unsure {
		holds := func(l cell.Lesson) bool { return strings.Contains(lexicon.Key(l.Printed), lexicon.Key(text)) }
		if (holds(l) || !slices.ContainsFunc(e.Lessons, holds)) && !isIncidental(text, l) && !slices.Contains(quoted, text) {
			quoted = append(quoted, text)
		}
	}
	if quoted != nil {
		d.doubt(codeUnsureText, unsureTextMessage, strings.Join(quoted, "」「"))
	}
}

// isIncidental reports whether text lies within what does not say when, where or what the lesson is.
func isIncidental(text string, l cell.Lesson) bool {
	folded := strings.ReplaceAll(notation.Folded(text), "周学时", "学时")
	if strings.ContainsAny(folded, "周节单双") || strings.Contains(lexicon.Key(l.Name+l.RoomRaw), lexicon.Key(text)) {
		return false
	}
	// A wrapped run of labelled fields may end with the hours and the credits.
	if (strings.Contains(folded, "学时") || strings.Contains(folded, "学分")) && strings.Contains(folded, ":") && !strings.ContainsAny(folded, "地室师") &&
		!strings.Contains(lexicon.Key(text), lexicon.Key(l.Name)) && (l.RoomRaw == "" || !strings.Contains(lexicon.Key(text), lexicon.Key(l.RoomRaw))) {
		return true
	}
	if _, value, labelled := strings.Cut(notation.Folded(text), ":"); labelled {
		text = value
	}
	return slices.ContainsFunc(slices.Concat(l.Notes, l.Classes, []string{l.Code}), func(field string) bool {
		return field != "" && !slices.Contains(l.Strays, field) && strings.Contains(lexicon.Key(field), lexicon.Key(text))
	})
}

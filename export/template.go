package export

import (
	"bytes"
	"io"
	"regexp"
	"strconv"
	"strings"
	"text/template"
	"unicode/utf8"

	"kebiao/internal/message"
	"kebiao/schedule"
)

// A document is what a Markdown or HTML template is given. Users' templates
// depend on the exported names here and below, which docs/templates.md lists.
type document struct {
	timetable
	Lessons []listedLesson
	Grid    weekGrid
}

func newDocument(s *schedule.Schedule) document {
	return document{timetable: newTimetable(s), Lessons: listLessons(s), Grid: termGrid(s)}
}

const templateName = "template"

func sharedFunctions() template.FuncMap {
	return template.FuncMap{
		"join":   strings.Join,
		"number": func(index int) int { return index + 1 },
		"add":    func(a, b int) int { return a + b },
	}
}

// An executor is a parsed template of text/template or html/template.
type executor interface {
	Execute(io.Writer, any) error
}

// fillTemplate executes the user's template, or else the built-in one. A
// template that fails half-way writes nothing.
func fillTemplate[T executor](w io.Writer, builtIn func() T, parse func(string) (T, error), custom []byte, data any) error {
	var filled bytes.Buffer
	if custom == nil {
		if err := builtIn().Execute(&filled, data); err != nil {
			return err
		}
	} else {
		// Notepad may put a byte order mark first.
		source := strings.TrimPrefix(string(custom), "\ufeff")
		if !utf8.ValidString(source) || strings.Contains(source, "\x00") {
			return message.TemplateNotUTF8.With()
		}
		if strings.TrimSpace(source) == "" {
			return message.TemplateEmpty.With()
		}
		t, err := parse(source)
		if err == nil {
			err = t.Execute(&filled, data)
		}
		if err != nil {
			return templateError(source, err)
		}
	}
	_, err := filled.WriteTo(w)
	return err
}

// templateError rewords an error of Go's template packages, which give the line only as text.
func templateError(source string, err error) error {
	find := func(pattern, text string) []string { return regexp.MustCompile(pattern).FindStringSubmatch(text) }
	lines := strings.Split(strings.TrimRight(source, "\r\n"), "\n")
	// An error with no line is about how the template ends.
	line, cause := len(lines), err.Error()
	if m := find(`(?s)^(?:html/)?template: ?[^:]*(?::(\d+))?(?::\d+)?: (?:executing "[^"]*" at <.*?>: )?(.*)`, cause); m != nil {
		if cause = m[2]; m[1] != "" {
			line, _ = strconv.Atoi(m[1])
		}
	}
	if m := find(`(?s)^(.*?)(?: in action)? started at [^:]*:(\d+)$`, cause); m != nil {
		cause = m[1]
		line, _ = strconv.Atoi(m[2])
	}
	reason := message.TemplateOther.With(cause)
	field, function := find(`^can't evaluate field (\S+)|^(\S+) is an unexported field`, cause), find(`^function "(.*)" not defined`, cause)
	switch {
	case field != nil:
		reason = message.TemplateNoField.With(field[1] + field[2])
	case function != nil:
		reason = message.TemplateNoFunction.With(function[1])
	case cause == "unexpected EOF":
		reason = message.TemplateNoEnd.With()
	case cause == "unclosed action":
		reason = message.TemplateUnclosed.With()
	case strings.HasPrefix(cause, "ends in a non-text context"):
		reason = message.TemplateOpenTag.With()
	}
	line = min(max(line, 1), len(lines))
	return message.TemplateLine.With(line, reason, excerpt(lines[line-1]))
}

func excerpt(line string) string {
	const longest = 60
	if runes := []rune(strings.TrimSpace(line)); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return strings.TrimSpace(line)
}

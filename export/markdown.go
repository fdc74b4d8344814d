package export

import (
	"io"
	"strings"
	"sync"
	"text/template"

	"kebiao/internal/markup"
	"kebiao/schedule"
	"kebiao/templates"
)

var (
	timetableTemplate = markdownTemplate("timetable", templates.Markdown)
	reportTemplate    = markdownTemplate("report", templates.Report)
)

// markdownTemplate parses a built-in template on first use.
func markdownTemplate(name string, source func() string) func() *template.Template {
	return sync.OnceValue(func() *template.Template {
		return template.Must(template.New(name).Funcs(template.FuncMap{
			"inline": markup.Inline,
			"line":   markup.Line,
			"table":  markdownTable,
			"join":   strings.Join,
			"number": func(index int) int { return index + 1 },
		}).Parse(source()))
	})
}

func writeMarkdown(w io.Writer, s *schedule.Schedule, _ Options) error {
	return timetableTemplate().Execute(w, newTimetable(s))
}

func markdownTable(t table) string { return markup.Table(t.Head, t.Rows) }

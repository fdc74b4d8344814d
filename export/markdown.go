package export

import (
	"io"
	"sync"
	"text/template"

	"kebiao/internal/markup"
	"kebiao/schedule"
	"kebiao/templates"
)

var (
	timetableTemplate = markdownTemplate(templates.Markdown)
	reportTemplate    = markdownTemplate(templates.Report)
)

// markdownTemplate parses a built-in template on first use.
func markdownTemplate(source func() string) func() *template.Template {
	return sync.OnceValue(func() *template.Template { return template.Must(parseMarkdown(source())) })
}

func parseMarkdown(source string) (*template.Template, error) {
	return template.New(templateName).Funcs(sharedFunctions()).Funcs(template.FuncMap{
		"inline": markup.Inline,
		"line":   markup.Line,
		"cell":   markup.Cell,
		"table":  markdownTable,
	}).Parse(source)
}

func writeMarkdown(w io.Writer, s *schedule.Schedule, opts Options) error {
	return fillTemplate(w, timetableTemplate, parseMarkdown, opts.Template, newDocument(s))
}

func markdownTable(t table) string { return markup.Table(t.Head, t.Rows) }

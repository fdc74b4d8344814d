package export

import (
	"io"
	"strings"
	"sync"
	"text/template"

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
			"inline": escapeInline,
			"line":   escapeLine,
			"table":  markdownTable,
			"join":   strings.Join,
			"number": func(index int) int { return index + 1 },
		}).Parse(source()))
	})
}

func writeMarkdown(w io.Writer, s *schedule.Schedule, _ Options) error {
	return timetableTemplate().Execute(w, newTimetable(s))
}

func markdownTable(t table) string {
	row := func(cells []string) string {
		escaped := make([]string, len(cells))
		for i, cell := range cells {
			escaped[i] = strings.ReplaceAll(escapeInline(cell), "|", `\|`)
		}
		return "| " + strings.Join(escaped, " | ") + " |"
	}
	lines := []string{row(t.Head), "|" + strings.Repeat(" --- |", len(t.Head))}
	for _, cells := range t.Rows {
		lines = append(lines, row(cells))
	}
	return strings.Join(lines, "\n")
}

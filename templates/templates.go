// Package templates holds the built-in templates of kebiao's documents, as
// source text for [text/template]. Package export parses each on first use.
package templates

import _ "embed" // for go:embed

var (
	//go:embed timetable.md.tmpl
	markdown string
	//go:embed report.md.tmpl
	report string
)

// Markdown returns the template of the Markdown timetable.
func Markdown() string { return markdown }

// Report returns the template of the processing report.
func Report() string { return report }

package templates

import (
	_ "embed" // for go:embed
	"strings"
)

var (
	//go:embed timetable.html.tmpl
	page string
	//go:embed timetable.css
	style string
	//go:embed timetable.js
	script string
)

// HTML returns the template of the web page, for [html/template], with its
// style and script in it.
func HTML() string {
	return strings.NewReplacer("/* timetable.css */\n", style, "/* timetable.js */\n", script).Replace(page)
}

package templates_test

import (
	"fmt"
	"strings"

	"kebiao/templates"
)

func ExampleMarkdown() {
	heading, _, _ := strings.Cut(templates.Markdown(), "\n")
	fmt.Println(heading)
	// Output: # {{inline .Title}}
}

package document

import "strings"

// PlainLines splits unstyled text into lines.
func PlainLines(text string) []Line { return SplitRuns([]Run{{Text: text}}) }

// SplitRuns splits styled text into lines at LF, CR and CRLF. Blank lines
// become a Gap before the next line.
func SplitRuns(runs []Run) []Line {
	var lines []Line
	var current Line
	blank := true
	endLine := func() {
		if blank {
			current = Line{}
			if len(lines) > 0 {
				current.Break = Gap
			}
			return
		}
		lines = append(lines, current)
		current, blank = Line{}, true
	}
	for _, run := range runs {
		text := strings.ReplaceAll(strings.ReplaceAll(run.Text, "\r\n", "\n"), "\r", "\n")
		for more := true; more; {
			run.Text, text, more = strings.Cut(text, "\n")
			if run.Text != "" {
				current.Runs = append(current.Runs, run)
				blank = blank && strings.TrimSpace(run.Text) == ""
			}
			if more {
				endLine()
			}
		}
	}
	endLine()
	return lines
}

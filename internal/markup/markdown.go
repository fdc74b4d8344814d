// Package markup keeps users' text literal in the documents that kebiao writes.
package markup

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

var (
	entityAhead = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^&#?[0-9A-Za-z]+;`) })
	// blockMarker ends just after the character that would open a heading, a quote, a list, a rule or a task.
	blockMarker = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:(#)#*(?:\s|$)|(>)|([-+])(?:\s|$)|(-)[-\s]+$|\d{1,9}([.)])(?:\s|$)|(\[)[ \txX]\])`)
	})
	closingHashes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\s)(#+)$`) })
)

// Inline makes text literal within a line of Markdown. Many people read
// the file raw, so it escapes a character only where that could be markup. It
// must therefore be given all of the user's text that shares a line or a cell.
func Inline(text string) string {
	text = strings.TrimSpace(Plain(text))
	links := strings.Contains(text, "](") || strings.Contains(text, "]:") || strings.Contains(text, "[^")
	var b strings.Builder
	before := ' '
	for i, r := range text {
		after := ' '
		for _, after = range text[i+len(string(r)):] {
			break
		}
		escape := false
		switch r {
		case '\\':
			escape = !isWordRune(after)
		case '*', '`':
			escape = true
		case '_':
			escape = !isWordRune(before) || !isWordRune(after)
		case '[', ']':
			escape = links
		case '~', '$':
			escape = strings.Count(text, string(r)) > 1
		}
		switch {
		case escape:
			b.WriteString(`\` + string(r))
		case r == '\n':
			b.WriteString("<br>")
		case r == '<' && (opensTag(after) || strings.Contains(text[i:], "@")):
			// Not every renderer takes a backslash before these two.
			b.WriteString("&lt;")
		case r == '&' && entityAhead().MatchString(text[i:]):
			b.WriteString("&amp;")
		default:
			b.WriteRune(r)
		}
		before = r
	}
	return b.String()
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func opensTag(r rune) bool {
	return r <= unicode.MaxASCII && unicode.IsLetter(r) || strings.ContainsRune("/!?", r)
}

// Line is Inline for text that is a whole list item or heading.
func Line(text string) string {
	text = closingHashes().ReplaceAllString(Inline(text), `$1\$2`)
	groups := blockMarker().FindStringSubmatchIndex(text)
	for i := 2; i < len(groups); i += 2 {
		if at := groups[i]; at >= 0 {
			return text[:at] + `\` + text[at:]
		}
	}
	return text
}

// Table draws a Markdown table of plain text.
func Table(head []string, rows [][]string) string {
	lines := []string{Row(head...), "|" + strings.Repeat(" --- |", len(head))}
	for _, cells := range rows {
		lines = append(lines, Row(cells...))
	}
	return strings.Join(lines, "\n")
}

// Row draws one line of a Table.
func Row(cells ...string) string {
	escaped := make([]string, len(cells))
	for i, cell := range cells {
		escaped[i] = Cell(cell)
	}
	return "| " + strings.Join(escaped, " | ") + " |"
}

// Cell is Inline for the whole text of a table's cell.
func Cell(text string) string { return strings.ReplaceAll(Inline(text), "|", `\|`) }

// Plain returns valid UTF-8 whose only controls are tabs and line feeds.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune("\n\r\v\f\u0085\u2028\u2029", r):
			return '\n'
		case r != '\t' && unicode.IsControl(r):
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

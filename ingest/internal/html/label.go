package html

import (
	"strings"
	"unicode"

	nethtml "golang.org/x/net/html"
)

// maxLabelBytes fits eight Chinese characters or a few English words.
const maxLabelBytes = 24

var (
	tooltipBreak = pattern(`(?i)<br\s*/?>|</(p|div|li|tr)>`)
	tooltipTag   = pattern(`(?i)</?(p|div|span|font|b|i|strong|ul|li|a|table|tbody|tr|td|th)(\s[^<>]*)?>`)
)

// annotation returns what the element's attributes say of its text: the name of
// the field, or more text that shows on hover. What only repeats the text, as on
// cells that may be clipped, is neither.
func (n *node) annotation() (label, tooltip string) {
	for _, a := range n.attrs {
		switch a.Key {
		// Tooltip scripts move the title to an attribute of their own.
		case "title", "aria-label", "data-label", "data-title", "data-original-title", "data-bs-original-title", "data-content", "alt":
		default:
			continue
		}
		value := strings.TrimSpace(a.Val)
		said := lettersOf(value)
		if said == "" {
			continue
		}
		shown := lettersOf(n.excerpt(2*len(value) + maxLabelBytes))
		name := strings.TrimRight(value, ":： ")
		isName := len(name) <= maxLabelBytes && !strings.ContainsAny(name, "0123456789:：\n<")
		switch {
		case shown == said:
		case isName && (shown == "" || !strings.HasPrefix(said, shown)):
			if label == "" {
				label = name
			}
		case tooltip == "" && a.Key != "alt" && !strings.Contains(shown, said):
			tooltip = plainTooltip(value)
		}
	}
	return label, tooltip
}

var tooltipClass = pattern(`(?i)tooltip|popover`)

// isTooltipOf reports whether n is a box that repeats its neighbour on hover. The
// style sheet that hides it is seldom saved with the page.
func (n *node) isTooltipOf(neighbour *node) bool {
	named := func(n *node) bool { return tooltipClass().MatchString(n.attr("class")) || n.is("role", "tooltip") }
	if neighbour == nil || neighbour.hidden || !n.multiline || !named(n) || named(neighbour) {
		return false
	}
	const opening = 6
	return n.excerpt(opening) == neighbour.excerpt(opening)
}

func plainTooltip(value string) string {
	if strings.Contains(value, "<") {
		value = tooltipTag().ReplaceAllString(tooltipBreak().ReplaceAllString(value, "\n"), " ")
		value = nethtml.UnescapeString(value)
	}
	var lines []string
	for line := range strings.SplitSeq(value, "\n") {
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return strings.Join(lines, "\n")
}

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}

package cli

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

const minWrapWidth = 20

// wrapWords breaks text at spaces and between Chinese characters. A longer
// word, such as a path, is left whole so that it can be copied.
func wrapWords(text string, width int) []string {
	var lines []string
	line := ""
	for _, word := range words(text) {
		if line != "" && runewidth.StringWidth(strings.TrimRight(line+word, " ")) > width {
			lines, line = append(lines, strings.TrimRight(line, " ")), ""
		}
		line += word
	}
	return append(lines, line)
}

// words splits text wherever a line may end. Each word keeps the spaces after it.
func words(text string) []string {
	var list []string
	for len(text) > 0 {
		// Chinese punctuation ends a path as a space does.
		field := text
		if at := strings.IndexAny(text, " ，。、；："); at >= 0 {
			_, size := utf8.DecodeRuneInString(text[at:])
			field = text[:at+size]
		}
		text = text[len(field):]
		start, previous := 0, rune(0)
		for at, r := range field {
			if at > 0 && !strings.ContainsAny(field, `/\.`) && mayBreak(previous, r) {
				list, start = append(list, field[start:at]), at
			}
			previous = r
		}
		list = append(list, field[start:])
	}
	return list
}

// mayBreak keeps Chinese punctuation beside what it belongs to.
func mayBreak(before, after rune) bool {
	const opening, closing = "（「“", "，。、；：）」”？ "
	if strings.ContainsRune(opening, before) || strings.ContainsRune(closing, after) {
		return false
	}
	return strings.ContainsRune(closing, before) || strings.ContainsRune(opening, after) ||
		unicode.Is(unicode.Han, before) && unicode.Is(unicode.Han, after)
}

// shorten cuts text to a width. Its mark is ASCII, since terminals disagree on the width of an ellipsis.
func shorten(text string, width int) string {
	// No character is wider than its bytes, and runewidth's first use builds a large table.
	if len(text) <= width {
		return text
	}
	return runewidth.Truncate(text, width, "..")
}

// shortenStart keeps the end of text, which for a room is its number.
func shortenStart(text string, width int) string { return runewidth.TruncatePrefix(text, width, "..") }

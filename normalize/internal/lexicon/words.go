package lexicon

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Words is a short list, parted by spaces. It needs no building, and so may stand where it is used.
// Where several words fit, the first in the list is the one found.
type Words string

func (w Words) first(test func(word string) bool) string {
	for rest := string(w); rest != ""; {
		end := 0
		for end < len(rest) && rest[end] != ' ' {
			end++
		}
		if test(rest[:end]) {
			return rest[:end]
		}
		rest = rest[min(end+1, len(rest)):]
	}
	return ""
}

// Has reports whether text is one of the words.
func (w Words) Has(text string) bool {
	return strings.Contains(string(w), text) && w.first(func(word string) bool { return word == text }) != ""
}

// Find returns a word that text holds, or nothing.
func (w Words) Find(text string) string {
	var held [256]bool
	for i := range len(text) {
		held[text[i]] = true
	}
	return w.first(func(word string) bool { return held[word[len(word)-1]] && strings.Contains(text, word) })
}

// Within reports whether text holds one of the words.
func (w Words) Within(text string) bool { return w.Find(text) != "" }

// Prefix returns a word that begins text, or nothing.
func (w Words) Prefix(text string) string {
	// Most texts begin, or end, with a character that no word has.
	if first, _ := utf8.DecodeRuneInString(text); !strings.ContainsRune(string(w), first) {
		return ""
	}
	return w.first(func(word string) bool { return strings.HasPrefix(text, word) })
}

// Suffix returns a word that ends text, or nothing.
func (w Words) Suffix(text string) string {
	if last, _ := utf8.DecodeLastRuneInString(text); !strings.ContainsRune(string(w), last) {
		return ""
	}
	return w.first(func(word string) bool { return strings.HasSuffix(text, word) })
}

// Begins reports whether text begins with one of the words.
func (w Words) Begins(text string) bool { return w.Prefix(text) != "" }

// Ends reports whether text ends with one of the words.
func (w Words) Ends(text string) bool { return w.Suffix(text) != "" }

// Scan returns how many runes one of the words takes at the start of text, in any case, or 0.
func (w Words) Scan(text []rune) int {
	const longest = 12
	if len(text) == 0 || !strings.ContainsRune(string(w), unicode.ToLower(text[0])) {
		return 0
	}
	return utf8.RuneCountInString(w.Prefix(strings.ToLower(string(text[:min(len(text), longest)]))))
}

// IsDitto reports whether text stands for the cell above it.
func IsDitto(text string) bool { return Words(`同上 〃 ″ " '' ↑`).Has(strings.TrimSpace(text)) }

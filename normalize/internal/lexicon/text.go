// Package lexicon says what a piece of text looks like: a field's name, a
// person, a place, a class or a course. All of its functions take folded text.
package lexicon

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"kebiao/internal/notation"
)

// A Likeness is how much a piece of text looks like something.
type Likeness int

// The degrees of Likeness.
const (
	Unlike Likeness = iota
	Possible
	Likely
	Certain
)

// Squeeze removes spaces and line breaks, which letter-spaced labels are full of.
func Squeeze(text string) string {
	var squeezed []byte
	from := 0
	for i := range len(text) {
		if c := text[i]; c == ' ' || c == '\n' || c == '\t' {
			squeezed, from = append(slices.Grow(squeezed, len(text)-from), text[from:i]...), i+1
		}
	}
	if from == 0 {
		return text
	}
	return string(append(squeezed, text[from:]...))
}

// Key reduces printed text to what identifies it, so that two spellings of a name compare equal.
func Key(printed string) string {
	return strings.Map(func(r rune) rune {
		if r = notation.FoldRune(r); notation.IsHan(r) || notation.IsDigit(r) {
			return r
		}
		if strings.ContainsRune(" \n\t-_()[]【】<>《》\"“”·", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, printed)
}

// Reduce folds, squeezes and lowers printed text, for matching against words.
func Reduce(printed string) string {
	return strings.Map(func(r rune) rune {
		switch r = notation.FoldRune(r); {
		case r == ' ' || r == '\n' || r == '\t':
			return -1
		case notation.IsHan(r):
			return r
		}
		return unicode.ToLower(r)
	}, printed)
}

// lower is strings.ToLower for the letters that word lists hold. It is much quicker on Chinese.
func lower(text string) string {
	var lowered []byte
	for i := range len(text) {
		if text[i] >= 'A' && text[i] <= 'Z' {
			if lowered == nil {
				lowered = []byte(text)
			}
			lowered[i] += 'a' - 'A'
		}
	}
	if lowered == nil {
		return text
	}
	return string(lowered)
}

// A shape counts the kinds of character in a text.
type shape struct{ han, latin, digits, other, longestNumber int }

func shapeOf(text string) shape {
	var s shape
	run := 0
	for i := 0; i < len(text); {
		r, size := rune(text[i]), 1
		// These first bytes begin only common Chinese characters, which then need no decoding.
		if r >= 0xE5 && r <= 0xE9 {
			r, size = '字', len("字")
		} else if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(text[i:])
		}
		if i += size; notation.IsDigit(r) {
			s.digits, run = s.digits+1, run+1
			s.longestNumber = max(s.longestNumber, run)
			continue
		}
		run = 0
		switch {
		case notation.IsHan(r):
			s.han++
		case notation.IsLatin(r):
			s.latin++
		case r != ' ':
			s.other++
		}
	}
	return s
}

// withoutAsides cuts bracketed remarks off the end: 东楼201(阶).
func withoutAsides(text string) string {
	for strings.HasSuffix(text, ")") {
		open := strings.LastIndexByte(text, '(')
		if open <= 0 {
			break
		}
		text = strings.TrimSpace(text[:open])
	}
	return text
}

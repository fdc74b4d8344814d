package heading

import (
	"strings"

	"kebiao/internal/notation"
)

// A line is printed text from which facts are taken one by one, leaving spaces.
type line struct{ raw, folded []rune }

// newLine writes the year 二〇二六 in digits, which the grammars of semesters and dates need.
func newLine(text string) line {
	const numerals = "〇一二三四五六七八九"
	l := line{[]rune(text), notation.Fold(text)}
	for i := 0; i+4 < len(l.folded); i++ {
		if l.folded[i] != '二' || !strings.ContainsRune("〇○零O0", l.folded[i+1]) || strings.Trim(string(l.folded[i+2:i+4]), numerals) != "" {
			continue
		}
		for j := i; j < i+4; j++ {
			digit := '0' + rune(max(strings.IndexRune(numerals, l.folded[j]), 0)/len("一"))
			l.raw[j], l.folded[j] = digit, digit
		}
	}
	return l
}

func (l line) text(start, end int) string { return string(l.folded[start:end]) }

func (l line) take(start, end int) string {
	text := strings.TrimSpace(string(l.raw[start:end]))
	for i := start; i < end; i++ {
		l.raw[i], l.folded[i] = ' ', ' '
	}
	return text
}

// index finds a word, whose characters may be spaced out.
func (l line) index(word string) (start, end int) {
	want := []rune(word)
	for start := range l.folded {
		at, matched := start, 0
		for ; at < len(l.folded) && matched < len(want); at++ {
			if l.folded[at] == want[matched] {
				matched++
			} else if l.folded[at] != ' ' || matched == 0 {
				break
			}
		}
		if matched == len(want) {
			return start, at
		}
	}
	return -1, -1
}

// words returns the stretches between spaces and brackets.
func (l line) words() (spans [][2]int) {
	start := 0
	for i := 0; i <= len(l.folded); i++ {
		if i < len(l.folded) && !strings.ContainsRune(" ()[]【】<>《》“”\":|_,-", l.folded[i]) {
			continue
		}
		if i > start {
			spans = append(spans, [2]int{start, i})
		}
		start = i + 1
	}
	return spans
}

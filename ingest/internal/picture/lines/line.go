package lines

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"kebiao/ingest/internal/layout"
	"kebiao/ingest/internal/ocr"
	"kebiao/internal/notation"
)

// A Line is one line of recognized text, in the tight box around its ink.
type Line struct {
	layout.Box
	Chars []Char
	// Size is the height of an em.
	Size float64
	// incomplete marks a line with ink that was not read, however sure its characters are.
	incomplete bool
}

// A Char is a character with its place in the line.
type Char struct {
	ocr.Char
	Left, Right float64
	// Spaced is set if a space comes before it.
	Spaced bool
	// Room is the blank before it, in ems, beyond what it and its neighbour leave anyway.
	Room float64
}

// Text returns the characters, without spaces.
func (l *Line) Text() string {
	var b strings.Builder
	for _, c := range l.Chars {
		b.WriteRune(c.Rune)
	}
	return b.String()
}

// Folded returns a rune for each character, with look-alikes made one.
func (l *Line) Folded() []rune {
	folded := make([]rune, len(l.Chars))
	for i, c := range l.Chars {
		folded[i] = notation.FoldRune(c.Rune)
	}
	return folded
}

// Confidence is the mean of the characters', or 0.
func (l *Line) Confidence() float64 {
	sum := 0.0
	for _, c := range l.Chars {
		sum += c.Confidence
	}
	return sum / float64(max(len(l.Chars), 1))
}

var hanNumbers = []string{"一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二", "十三", "十四"}

// HanNumber writes a number as a period's is written, or in digits if it is too large for one.
func HanNumber(n int) string {
	if n > len(hanNumbers) {
		return strconv.Itoa(n)
	}
	return hanNumbers[n-1]
}

// Number returns the value of a line such as 3, 三 or 第3节, or 0.
func (l *Line) Number() int {
	return ParseNumber(strings.TrimSuffix(strings.TrimPrefix(l.Text(), "第"), "节"))
}

// ParseNumber reads a small number in digits or in Chinese, and is 0 for other text.
func ParseNumber(text string) int {
	if number, err := strconv.ParseUint(text, 10, 8); err == nil {
		return int(number)
	}
	return slices.Index(hanNumbers, text) + 1
}

// Part returns a line of some of the characters.
func (l *Line) Part(from, to int) Line {
	part := *l
	part.Chars = slices.Clone(l.Chars[from:to])
	part.Left, part.Right, part.Chars[0].Spaced = l.Chars[from].Left, l.Chars[to-1].Right, false
	return part
}

// Rewrite gives the line another text, spread evenly over its box.
func (l *Line) Rewrite(text string, confidence float64) {
	runes := []rune(text)
	step := l.Width() / float64(len(runes))
	l.Chars, l.incomplete = make([]Char, len(runes)), false
	for i, r := range runes {
		left := l.Left + float64(i)*step
		l.Chars[i] = Char{Char: ocr.Char{Rune: r, Confidence: confidence}, Left: left, Right: left + step}
	}
}

// Doubt lowers the confidence of the whole line, for a cause other than its shapes.
func (l *Line) Doubt() {
	for i := range l.Chars {
		l.Chars[i].Confidence = min(l.Chars[i].Confidence, Doubtful)
	}
}

// Space puts a space before a character.
func (l *Line) Space(i int) {
	a, b := &l.Chars[i-1], &l.Chars[i]
	if !b.Spaced {
		a.Right, b.Left, b.Spaced = a.Right-0.1*l.Size, b.Left+0.1*l.Size, true
	}
}

// Confirm raises the confidence of a line that its place bears out.
func (l *Line) Confirm() {
	l.incomplete = false
	for i := range l.Chars {
		l.Chars[i].Confidence = max(l.Chars[i].Confidence, sure)
	}
}

// Doubtful is the confidence of a guess.
const Doubtful = 0.4

// advance returns the usual width of a character, in ems.
func advance(r rune) float64 {
	switch {
	case r >= 0x2100:
		return 1
	case strings.ContainsRune(".,:;|!'ilIj()[]/", r):
		return 0.32
	case unicode.IsUpper(r):
		return 0.64
	case r == '@' || r == 'm' || r == 'w':
		return 0.85
	}
	return 0.55
}

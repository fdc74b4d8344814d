// Package typeset breaks text into lines, fits tables around it and lays them
// on pages. It knows nothing of timetables or of file formats.
//
// Lengths are in points, from the top left corner.
package typeset

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"kebiao/internal/markup"
)

// A Colour is opaque. As a fill, the zero value means none.
type Colour struct{ R, G, B uint8 }

// A Measure gives a character's advance in ems.
type Measure func(r rune, bold bool) float64

// Roughly is the Measure for text that another program will set in a font of
// its own choice. It errs on the wide side.
func Roughly(r rune, bold bool) float64 {
	switch {
	case isWide(r) || width.LookupRune(r).Kind() == width.EastAsianAmbiguous:
		return 1
	case strings.ContainsRune(" .,:;-!|'()[]iljIt", r):
		return .4
	case unicode.IsUpper(r) || r == 'm' || r == 'w':
		return .85
	case bold || unicode.IsDigit(r):
		// Word processors put a thin space between a digit and a Chinese character.
		return .72
	}
	return .62
}

// A Paragraph is text in one style.
type Paragraph struct {
	Text string
	// Scale is the paragraph's size as a multiple of that of its table or block.
	Scale         float64
	Bold, Centred bool
	Ink           Colour
}

// A SetParagraph is a paragraph broken into lines.
type SetParagraph struct {
	Paragraph
	Size  float64
	Lines []string
}

const (
	// Leading is the distance between lines, in ems.
	Leading = 1.3
	// tightest is how far a paragraph may shrink to save a line that would hold next to nothing.
	tightest = .85
)

// Height returns the room that the lines take.
func (p SetParagraph) Height() float64 { return float64(len(p.Lines)) * p.Size * Leading }

// Clean leaves only characters that are drawn, and line breaks.
func Clean(text string) string {
	return strings.TrimSpace(norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case r != '\n' && r != '\u3000' && unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Noncharacter_Code_Point):
			return -1
		}
		return r
	}, markup.Plain(text))))
}

// Width returns the width of one line in ems.
func (m Measure) Width(text string, bold bool) (ems float64) {
	for _, r := range text {
		ems += m(r, bold)
	}
	return ems
}

// Set breaks a paragraph into lines no wider than room.
func (m Measure) Set(p Paragraph, size, room float64) SetParagraph {
	p.Text, size = Clean(p.Text), size*p.Scale
	set := SetParagraph{p, size, m.wrap(p, room/size)}
	if n := len(set.Lines); n > 1 && m.Width(set.Lines[n-1], p.Bold) < 3 {
		for _, scale := range []float64{.95, .9, tightest} {
			if lines := m.wrap(p, room/(size*scale)); len(lines) < n {
				return SetParagraph{p, size * scale, lines}
			}
		}
	}
	return set
}

func (m Measure) wrap(p Paragraph, room float64) (lines []string) {
	for typed := range strings.Lines(p.Text) {
		for rest := []rune(strings.TrimSpace(typed)); len(rest) > 0; {
			end := m.lineEnd(rest, p.Bold, room)
			lines = append(lines, strings.TrimSpace(string(rest[:end])))
			for rest = rest[end:]; len(rest) > 0 && unicode.IsSpace(rest[0]); {
				rest = rest[1:]
			}
		}
	}
	return lines
}

// lineEnd returns how many characters go on the line. A word that is longer than the line is cut.
func (m Measure) lineEnd(text []rune, bold bool, room float64) int {
	const slack = 1e-6
	used, lastBreak := 0.0, 0
	for i, r := range text {
		if i > 0 && breaksBetween(text[i-1], r) {
			lastBreak = i
		}
		if used += m(r, bold); used > room+slack && i > 0 {
			if lastBreak > 0 {
				return lastBreak
			}
			return i
		}
	}
	return len(text)
}

// The characters that may not end a line, and those that may not begin one.
const (
	opening = "([{（［｛【《〈「『〔“‘"
	closing = ")]},.;:!?%）］｝】》〉」』〕”’，。、；：！？…·"
)

func breaksBetween(before, after rune) bool {
	switch {
	case unicode.IsSpace(before) || unicode.IsSpace(after):
		return true
	case strings.ContainsRune(opening, before) || strings.ContainsRune(closing, after) || unicode.IsMark(after):
		return false
	case unicode.IsDigit(before) && strings.ContainsRune("周节班月日号级", after):
		return false
	}
	return isWide(before) || isWide(after) || strings.ContainsRune(",;/", before)
}

func isWide(r rune) bool {
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth
}

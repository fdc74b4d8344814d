package correct

import (
	"slices"

	"kebiao/ingest/internal/picture/lines"
	"kebiao/internal/notation"
)

// codes returns the runs of letters, digits and dashes in a line, such as a room's number.
func codes(l *lines.Line) [][]lines.Char {
	var list [][]lines.Char
	inCode := func(r rune) bool { return notation.IsDigit(r) || notation.IsLatin(r) || r == '-' }
	for start := 0; start < len(l.Chars); start++ {
		end := start
		for end < len(l.Chars) && inCode(l.Chars[end].Rune) && (end == start || !l.Chars[end].Spaced) {
			end++
		}
		if end-start >= 4 {
			list = append(list, l.Chars[start:end])
		}
		start = max(start, end-1)
	}
	return list
}

func kindOf(r rune) rune {
	switch {
	case notation.IsDigit(r):
		return '9'
	case notation.IsLatin(r):
		return 'A'
	}
	return r
}

func shapeOf(code []lines.Char) []rune {
	shape := make([]rune, len(code))
	for i, c := range code {
		shape[i] = kindOf(c.Rune)
	}
	return shape
}

// agreeInShape chooses between a letter and a digit by the other codes: among
// A2-218 and D3-102, 83-415 is B3-415.
func agreeInShape(text []*lines.Line) {
	var all [][]lines.Char
	votes := map[string]int{}
	for _, l := range text {
		for _, code := range codes(l) {
			if all = append(all, code); !slices.ContainsFunc(code, func(c lines.Char) bool { return c.Confidence < unsure }) {
				votes[string(shapeOf(code))]++
			}
		}
	}
	for _, code := range all {
		for i := range code {
			c, shape := &code[i], shapeOf(code)
			if c.Confidence >= unsure || c.Confidence+c.RunnerUpConfidence < 0.7 || kindOf(c.Rune) == kindOf(c.RunnerUp) {
				continue
			}
			own := votes[string(shape)]
			shape[i] = kindOf(c.RunnerUp)
			switch other := votes[string(shape)]; {
			case own >= 2 && other == 0:
				c.Confidence = unsure
			case other >= 2 && own == 0:
				c.Rune, c.Confidence = c.RunnerUp, unsure
			}
		}
	}
}

// mendAfternoon reads the F above 午 as 下, in a label that is set downwards.
func mendAfternoon(text []*lines.Line) {
	for _, l := range text {
		if len(l.Chars) == 1 && notation.IsLatin(l.Chars[0].Rune) && slices.ContainsFunc(text, func(below *lines.Line) bool {
			return below.Text() == "午" && below.Top > l.Top && below.Top < l.Bottom+3*below.Size && below.Left < l.CenterX() && below.Right > l.CenterX()
		}) {
			name := "下"
			if l.Chars[0].Rune == 'L' || l.Chars[0].Rune == 'E' {
				name = "上"
			}
			l.Size = l.Height()
			l.Rewrite(name, unsure)
		}
	}
}

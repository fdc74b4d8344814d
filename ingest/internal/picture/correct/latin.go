package correct

import (
	"slices"
	"strings"

	"kebiao/ingest/internal/picture/lines"
	"kebiao/internal/notation"
)

// unifyBrackets gives all round brackets the width that most have. Engines
// guess it anew each time, which would make two courses of one.
func unifyBrackets(text []*lines.Line) {
	wide := 0
	for _, l := range text {
		for _, c := range l.Chars {
			switch c.Rune {
			case '（', '）':
				wide++
			case '(', ')':
				wide--
			}
		}
	}
	from, to := []rune("（）"), []rune("()")
	if wide > 0 {
		from, to = to, from
	}
	for _, l := range text {
		for i, c := range l.Chars {
			if j := slices.Index(from, c.Rune); j >= 0 {
				l.Chars[i].Rune = to[j]
			}
		}
	}
}

// A latinWord is the letters that begin a Chinese name, as in Java程序设计.
type latinWord struct {
	line     *lines.Line
	from, to int
	// before is the start of the Chinese that follows.
	letters, before string
	weakest         float64
}

func latinWords(text []*lines.Line) []latinWord {
	var words []latinWord
	for _, l := range text {
		folded := l.Folded()
		for to := 1; to+1 < len(folded); to++ {
			w := latinWord{line: l, from: to, to: to, before: string(folded[to : to+2]), weakest: 1}
			for w.from > 0 && (notation.IsLatin(folded[w.from-1]) || folded[w.from-1] == '.' && l.Chars[w.from-1].Confidence < unsure) {
				w.from--
				w.weakest = min(w.weakest, l.Chars[w.from].Confidence)
			}
			if w.letters = string(folded[w.from:to]); to-w.from >= 4 && notation.IsHan(folded[to]) && notation.IsHan(folded[to+1]) {
				words = append(words, w)
			}
		}
	}
	return words
}

// subjects are the Latin words that the names of courses most often hold.
const subjects = "Java JavaWeb JavaScript Python Linux MATLAB Android Oracle MySQL Photoshop AutoCAD Office Excel Hadoop"

// agreeInLatin lets a known word, or else the surest spelling in the picture,
// replace the unsure ones that are close to it, and may differ in length.
func agreeInLatin(text []*lines.Line) {
	words := latinWords(text)
	// From the right, so that a change of length moves no other word.
	for _, w := range slices.Backward(words) {
		best := w
		for _, other := range words {
			if other.before == w.before && other.weakest > best.weakest && editDistance(other.letters, w.letters) <= 2 {
				best = other
			}
		}
		if best.weakest < w.weakest+0.1 {
			best = w
		}
		for known := range strings.FieldsSeq(subjects) {
			if editDistance(strings.ToLower(known), strings.ToLower(best.letters)) <= len(known)/3 {
				best.letters = known
			}
		}
		if w.weakest >= unsure || strings.EqualFold(best.letters, w.letters) {
			continue
		}
		part := w.line.Part(w.from, w.to)
		part.Rewrite(best.letters, best.weakest)
		part.Chars[0].Spaced = w.line.Chars[w.from].Spaced
		w.line.Chars = slices.Replace(w.line.Chars, w.from, w.to, part.Chars...)
	}
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

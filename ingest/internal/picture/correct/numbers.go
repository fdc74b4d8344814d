// Package correct mends recognized text from its context: the grammar of
// numbers, and how the rest of the picture spells the same words.
package correct

import (
	"slices"
	"strings"

	"kebiao/ingest/internal/picture/lines"
	"kebiao/internal/notation"
)

// Lines mends the text in place. A change that could be wrong leaves a low confidence.
func Lines(text []*lines.Line) {
	for _, l := range text {
		mendNumbers(l)
		mendNumerals(l)
		mendOnes(l)
	}
	agree(text)
}

// digitLike returns the digit that a character is mistaken for, or 0.
func digitLike(r rune) rune {
	switch r {
	case 'l', 'I', '|', 'i', '丨', 'Ⅰ':
		return '1'
	case 'O', 'o', '〇':
		return '0'
	}
	return 0
}

func inNumber(r rune) bool {
	return notation.IsDigit(r) || digitLike(r) != 0 || strings.ContainsRune("-,:一", r)
}

// mendNumbers puts digits for their look-alikes in weeks, periods, times and room numbers.
func mendNumbers(l *lines.Line) {
	folded := l.Folded()
	for start := 0; start < len(folded); start++ {
		end := start
		for end < len(folded) && inNumber(folded[end]) && (end == start || !l.Chars[end].Spaced) {
			end++
		}
		if slices.ContainsFunc(folded[start:end], notation.IsDigit) {
			mendNumber(l, folded, start, end)
		}
		start = max(start, end-1)
	}
}

func mendNumber(l *lines.Line, folded []rune, start, end int) {
	digitAt := func(i int) bool { return i >= start && i < end && notation.IsDigit(folded[i]) }
	if rest := folded[end:]; len(rest) > 0 && strings.ContainsRune("同固用闾阁园因国", rest[0]) && slices.Contains(folded[start:end], '-') && digitAt(end-1) &&
		(l.Chars[end].Confidence < unsure || len(rest) == 1 || !notation.IsHan(rest[1])) && end-start <= 5 {
		l.Chars[end].Rune, folded[end] = '周', '周'
	}
	unit := strings.TrimLeft(string(folded[end:]), "([])单双")
	counts := strings.HasPrefix(unit, "周") || strings.HasPrefix(unit, "节")
	clock := end-start >= 4 && (folded[start+1] == ':' || folded[start+2] == ':')
	inWord := start > 0 && notation.IsLatin(folded[start-1]) && !l.Chars[start].Spaced
	for i := start; i < end; i++ {
		c, digit := &l.Chars[i], digitLike(folded[i])
		switch {
		case folded[i] == '一' && digitAt(i-1) && digitAt(i+1):
			c.Rune = '-'
		case digit == 0:
		case digitAt(i-1) && digitAt(i+1), digit == '0' && digitAt(i-1) && digitAt(i-2) && !counts, clock && !inWord:
			c.Rune, folded[i] = digit, digit
		case counts && !inWord && (digitAt(i-1) || digitAt(i+1) && !digitAt(i+2) || i+1 < end && strings.ContainsRune("-,", folded[i+1])):
			c.Rune, c.Confidence = digit, lines.Doubtful
		}
	}
}

// mendNumerals spells the Roman numeral after a name in one way: 英语Il is 英语II.
func mendNumerals(l *lines.Line) {
	for start := 1; start < len(l.Chars); start++ {
		end := start
		for end < len(l.Chars) && strings.ContainsRune("Il|ⅠⅡⅢ", l.Chars[end].Rune) {
			end++
		}
		before := notation.FoldRune(l.Chars[start-1].Rune)
		if end == start || !notation.IsHan(before) && before != '(' || end < len(l.Chars) && notation.IsLatin(l.Chars[end].Rune) {
			continue
		}
		for i := start; i < end; i++ {
			if c := &l.Chars[i]; c.Rune == 'l' || c.Rune == '|' {
				c.Rune = 'I'
			}
		}
		start = end
	}
}

// mendOnes reads a dash as 一 where a number must stand: 周-, 第-节, @-教101.
func mendOnes(l *lines.Line) {
	folded := l.Folded()
	for i, r := range folded {
		before, after := string(folded[:i]), string(folded[i+1:])
		ends := func(words ...string) bool {
			return slices.ContainsFunc(words, func(word string) bool { return strings.HasSuffix(before, word) })
		}
		opens := before == "" || ends("@", "(", ":")
		building := slices.ContainsFunc([]string{"教", "号", "区", "年级", "班"}, func(word string) bool { return strings.HasPrefix(after, word) })
		if (r == '-' || r == '_') && (before == "周" && after == "" || ends("星期", "第") || opens && (building || strings.HasPrefix(after, ")"))) {
			l.Chars[i].Rune, l.Chars[i].Confidence = '一', unsure
		}
	}
}

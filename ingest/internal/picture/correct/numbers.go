// Package correct mends recognized text from its context: the grammar of
// numbers, and how the rest of the picture spells the same words.
package correct

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"kebiao/ingest/internal/picture/lines"
	"kebiao/internal/notation"
)

// Lines mends the text in place. A change that could be wrong leaves a low confidence.
func Lines(text []*lines.Line) {
	for _, l := range text {
		mendBracket(l)
		mendNumbers(l)
		mendNumerals(l)
		mendOnes(l)
		partNumbers(l)
	}
	unifyBrackets(text)
	agree(text)
	agreeInLatin(text)
	agreeInShape(text)
	mendAfternoon(text)
	mendCounts(text)
}

// mendBracket restores the bracket that opens a line, where it touched a rule and became a letter.
func mendBracket(l *lines.Line) {
	folded := l.Folded()
	closer := slices.Index(folded, ')')
	if c := &l.Chars[0]; closer > 1 && !slices.Contains(folded[:closer], '(') && strings.ContainsRune("KkC", c.Rune) && (c.Confidence < unsure || folded[closer-1] == '周') && notation.IsDigit(folded[1]) {
		c.Rune = '('
	}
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
	return notation.IsDigit(r) || digitLike(r) != 0 || strings.ContainsRune("-,.:一", r)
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
	unit := strings.TrimLeft(string(folded[end:]), "([])单双小")
	counts := strings.HasPrefix(unit, "周") || strings.HasPrefix(unit, "节")
	clock := end-start >= 4 && (folded[start+1] == ':' || folded[start+2] == ':')
	inWord := start > 0 && notation.IsLatin(folded[start-1]) && !l.Chars[start].Spaced
	for i := start; i < end; i++ {
		c, digit := &l.Chars[i], digitLike(folded[i])
		switch {
		case folded[i] == '一' && digitAt(i-1) && digitAt(i+1):
			c.Rune = '-'
		case (folded[i] == '.' || folded[i] == ',') && counts && digitAt(i-1) && digitAt(i+1) && (folded[i] == ',' || notation.FoldRune(c.RunnerUp) == ','):
			c.Rune, c.Confidence = ',', min(c.Confidence+c.RunnerUpConfidence, 1)
		case digit == 0:
		case digitAt(i-1) && digitAt(i+1), digit == '0' && digitAt(i-1) && digitAt(i-2) && !counts, clock && !inWord:
			c.Rune, folded[i] = digit, digit
		case counts && !inWord && (digitAt(i-1) || digitAt(i+1) && !digitAt(i+2) || i+1 < end && strings.ContainsRune("-,", folded[i+1])):
			c.Rune, c.Confidence = digit, lines.Doubtful
		}
	}
}

// mendNumerals spells the Roman numeral after a name in one way: 英语Il is
// 英语II. Between weeks and their parity, the same stroke is a bar.
func mendNumerals(l *lines.Line) {
	const strokes = "Il|ⅠⅡⅢ"
	for start := 0; start < len(l.Chars); start++ {
		end := start
		for end < len(l.Chars) && strings.ContainsRune(strokes+"VX", l.Chars[end].Rune) {
			end++
		}
		before, after := '周', rune(0)
		if start > 0 {
			before = notation.FoldRune(l.Chars[start-1].Rune)
		}
		if end < len(l.Chars) {
			after = l.Chars[end].Rune
		}
		if end == start || !notation.IsHan(before) && before != '(' || notation.IsLatin(after) || start == 0 && end == 1 {
			continue
		}
		for i := start; i < end; i++ {
			switch c := &l.Chars[i]; {
			case end == start+1 && before == '周' && (after == '单' || after == '双'):
				c.Rune = '|'
			case c.Rune == 'l' || c.Rune == '|':
				c.Rune = 'I'
			}
			if c := &l.Chars[i]; strings.ContainsRune("Il|", c.RunnerUp) && c.Rune == 'I' {
				c.Confidence = min(c.Confidence+c.RunnerUpConfidence, 1)
			}
		}
		start = end
	}
}

// The ends of a room's number and of a name, with the weeks and the credits that have run into them.
var (
	roomThenWeeks   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\d{3,})-(\d\d?)[(\[]?[单双]?周`) })
	nameThenCredits = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\p{Han}(\d\.[05])$`) })
)

// partNumbers restores a space that is too narrow to be sure of by its width,
// where the text needs one: 教5111-16周 is 教511 and weeks 1 to 16.
func partNumbers(l *lines.Line) {
	text := string(l.Folded())
	index := func(offset int) int { return utf8.RuneCountInString(text[:offset]) }
	if at := nameThenCredits().FindStringSubmatchIndex(text); at != nil && l.Chars[index(at[2])].Room > 0.06 {
		l.Space(index(at[2]))
	}
	for _, at := range roomThenWeeks().FindAllStringSubmatchIndex(text, -1) {
		dash := index(at[3])
		one, two := l.Chars[dash-1], l.Chars[dash-2]
		if one.Spaced || two.Spaced {
			continue
		}
		first, _ := strconv.Atoi(text[at[3]-2 : at[3]])
		last, _ := strconv.Atoi(text[at[4]:at[5]])
		either := first >= 10 && first < last
		if either && two.Room > one.Room || one.Rune == '0' {
			l.Space(dash - 2)
		} else {
			l.Space(dash - 1)
		}
		if either && math.Abs(one.Room-two.Room) < 0.08 {
			l.Chars[dash-1].Confidence = lines.Doubtful
		}
	}
}

// mendOnes reads a dash as 一 where a number must stand: 周-, 第-节, @-教101.
func mendOnes(l *lines.Line) {
	// One stroke may be read twice.
	if strings.HasSuffix(string(l.Folded()), "期一-") {
		l.Chars = l.Chars[:len(l.Chars)-1]
		l.Chars[len(l.Chars)-1].Right = l.Right
	}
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

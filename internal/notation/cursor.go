package notation

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A cursor walks folded text. It is copied to try a branch of a grammar.
type cursor struct {
	text []rune
	at   int
	// arabic is set once a number in digits was read. A list does not go on in
	// Chinese numerals, so the 三 of "1-8,三教" is none of it.
	arabic bool
}

func (c *cursor) peek(ahead int) rune {
	if i := c.at + ahead; i >= 0 && i < len(c.text) {
		return c.text[i]
	}
	return 0
}

func (c *cursor) spaces() {
	for c.peek(0) == ' ' || c.peek(0) == '\t' || c.peek(0) == '\n' {
		c.at++
	}
}

// take moves past the first of words that stands here, in any case.
func (c *cursor) take(words ...string) bool {
	// The last byte of a character tells most words apart without decoding them.
	first := c.peek(0)
next:
	for _, word := range words {
		if first >= 0x800 && first <= 0xFFFF && (len(word) < 3 || word[2]&0x3F != byte(first&0x3F)) || first < 0x80 && word[0] >= 0x80 {
			continue
		}
		n := 0
		for _, want := range word {
			got := c.peek(n)
			if got != want && (got > 'Z' || unicode.ToLower(got) != want) {
				continue next
			}
			n++
		}
		c.at += n
		return true
	}
	return false
}

// takeSpaced is take after any spaces. It does not move if it fails.
func (c *cursor) takeSpaced(words ...string) bool {
	try := *c
	try.spaces()
	return c.keepIf(try.take(words...), &try)
}

// takeWord is take for English words, which must end where they stand.
func (c *cursor) takeWord(words ...string) bool {
	if !IsLatin(c.peek(0)) {
		return false
	}
	for _, word := range words {
		if try := *c; try.take(word) && !IsLatin(try.peek(0)) {
			*c = try
			return true
		}
	}
	return false
}

func (c *cursor) keepIf(ok bool, try *cursor) bool {
	if ok {
		*c = *try
	}
	return ok
}

func (c *cursor) takeDash() bool {
	// Between digits, 一 is a slip for the dash.
	return c.takeSpaced("--", "-", "至", "到") || IsDigit(c.peek(-1)) && IsDigit(c.peek(1)) && c.take("一")
}

// open moves past any opening brackets and returns their closers, innermost first.
func (c *cursor) open() (closers []rune) {
	for len(closers) < 3 && Closer(c.peek(0)) != 0 {
		closers = slices.Insert(closers, 0, Closer(c.peek(0)))
		c.at++
		c.spaces()
	}
	return closers
}

func (c *cursor) shut(closers []rune) bool {
	for _, closer := range closers {
		if !c.takeSpaced(string(closer)) {
			return false
		}
	}
	return true
}

// digits reads a run of ASCII digits. Absurdly long runs saturate.
func (c *cursor) digits() (value, width int) {
	for IsDigit(c.peek(0)) {
		value = min(value*10+int(c.peek(0)-'0'), 1e8)
		width++
		c.at++
	}
	return value, width
}

func hanDigit(r rune) int {
	if at := strings.IndexRune("零一二三四五六七八九", r); at >= 0 {
		return at / len("零")
	}
	return -1
}

// number reads digits, or a Chinese numeral below 100.
func (c *cursor) number() (int, bool) {
	if value, width := c.digits(); width > 0 || c.arabic {
		c.arabic = true
		return value, width > 0
	}
	start, value := c.at, hanDigit(c.peek(0))
	if value >= 0 {
		c.at++
	}
	// 九十 is no week or period: it is 9 and 10 run together.
	if value != 9 && c.take("十") {
		value = max(value, 1) * 10
		if ones := hanDigit(c.peek(0)); ones > 0 {
			value += ones
			c.at++
		}
	}
	return value, c.at > start
}

// ScanNumber reads digits, or a Chinese numeral below 100.
func ScanNumber(text []rune) (value, n int) {
	c := cursor{text: text}
	value, _ = c.number()
	return value, c.at
}

// At returns the rune at i, or 0 outside the text.
func At(text []rune, i int) rune { return (&cursor{text: text}).peek(i) }

// SkipSpaces returns the first place from i on that holds no space.
func SkipSpaces(text []rune, i int) int {
	for At(text, i) == ' ' {
		i++
	}
	return i
}

// whole runs a scanner over all of text.
func whole[T any](text string, scan func([]rune) (T, int)) (T, bool) {
	folded := []rune(strings.TrimSpace(Folded(text)))
	value, n := scan(folded)
	return value, n > 0 && n == len(folded)
}

func sortedSet(numbers []int) []int {
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// Ranges prints sorted numbers with runs joined: 1-3,5.
func Ranges(numbers []int) string {
	var parts []string
	for i := 0; i < len(numbers); i++ {
		part := strconv.Itoa(numbers[i])
		first := i
		for i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			i++
		}
		if i > first {
			part += "-" + strconv.Itoa(numbers[i])
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ",")
}

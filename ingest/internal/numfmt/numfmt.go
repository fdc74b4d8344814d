// Package numfmt prints numbers as Office shows them, except that dates and
// times always take one form, whatever the cell's format.
package numfmt

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// builtin returns the code of a numbered format, as Chinese Excel defines it.
func builtin(id int) string {
	switch {
	case id == 1:
		return "0"
	case id == 2:
		return "0.00"
	case id == 3, id == 5, id == 6, id == 37, id == 38, id == 41, id == 42:
		return "#,##0"
	case id == 4, id == 7, id == 8, id == 39, id == 40, id == 43, id == 44:
		return "#,##0.00"
	case id == 9:
		return "0%"
	case id == 10:
		return "0.00%"
	case id == 12, id == 13:
		return "# ??/??"
	case id >= 14 && id <= 17, id >= 27 && id <= 31, id == 36, id >= 50 && id <= 54, id == 57, id == 58:
		return "yyyy-m-d"
	case id == 18, id == 20, id == 32, id == 34, id == 55:
		return "h:mm"
	case id == 19, id == 21, id == 33, id == 35, id == 45, id == 47, id == 56:
		return "h:mm:ss"
	case id == 22:
		return "yyyy-m-d h:mm"
	case id == 46:
		return "[h]:mm:ss"
	}
	return "General"
}

type kind uint8

const (
	literal kind = iota
	general
	digits // a stretch of 0 # ? , and .
	text   // @
	date
	weekday
	clock
	month // or minutes: the neighbours decide
)

type token struct {
	kind kind
	text string
}

// A section is one of the parts of a code between semicolons.
type section struct {
	tokens    []token
	condition string // such as ">=10"
	numerals  byte   // the digit of [DBNum1], or 0
	chinese   bool   // the locale
	elapsed   bool
	percent   bool
}

func (s section) has(k kind) bool {
	for _, t := range s.tokens {
		if t.kind == k {
			return true
		}
	}
	return false
}

func (s section) isDate() bool { return s.has(date) || s.has(month) || s.has(clock) || s.has(weekday) }

// A Format is a parsed format code. The zero Format is General.
type Format struct{ sections []section }

// maxCode is the longest code that Excel accepts, in bytes of UTF-8.
const maxCode = 3 * 255

// Parse reads a format code such as `"第"0"节"`.
func Parse(code string) Format {
	if code == "" || len(code) > maxCode {
		return Format{}
	}
	sections := []section{{}}
	for code != "" {
		if code[0] == ';' {
			sections, code = append(sections, section{}), code[1:]
			continue
		}
		code = sections[len(sections)-1].scan(code)
	}
	return Format{sections}
}

// scan reads one token and returns the rest of the code.
func (s *section) scan(code string) string {
	take := func(k kind, n int) string {
		s.tokens = append(s.tokens, token{k, code[:n]})
		return code[n:]
	}
	for _, word := range []token{{general, "General"}, {general, "G/通用格式"}, {clock, "AM/PM"}, {clock, "A/P"}, {clock, "上午/下午"}} {
		if n := len(word.text); len(code) >= n && strings.EqualFold(code[:n], word.text) {
			return take(word.kind, n)
		}
	}
	_, size := utf8.DecodeRuneInString(code)
	letter := strings.ToLower(code[:size])
	repeats := len(code) - len(strings.TrimLeft(code, letter+strings.ToUpper(letter)))
	switch letter {
	case `"`:
		quoted, rest, _ := strings.Cut(code[1:], `"`)
		s.tokens = append(s.tokens, token{literal, quoted})
		return rest
	case `\`, "!", "_", "*":
		code = code[1:]
		_, size = utf8.DecodeRuneInString(code)
		if letter == "_" || letter == "*" { // padding
			return code[size:]
		}
	case "[":
		inside, rest, _ := strings.Cut(code[1:], "]")
		s.bracket(inside)
		return rest
	case "0", "#", "?", ".":
		if n := len(code) - len(strings.TrimLeft(code, "0#?,.")); strings.ContainsAny(code[:n], "0#?") {
			return take(digits, n)
		}
	case "e":
		if strings.HasPrefix(code[1:], "+") || strings.HasPrefix(code[1:], "-") {
			s.tokens = []token{{kind: general}}
			return strings.TrimLeft(code[2:], "0#")
		}
		return take(date, repeats)
	case "@":
		return take(text, 1)
	case "%":
		s.percent = true
	case "y":
		return take(date, repeats)
	case "m":
		return take(month, repeats)
	case "h", "s":
		return take(clock, repeats)
	case "d", "a":
		if repeats >= 3 {
			return take(weekday, repeats)
		}
		if letter == "d" {
			return take(date, repeats)
		}
	}
	return take(literal, size)
}

func (s *section) bracket(inside string) {
	lower := strings.ToLower(inside)
	switch {
	case lower == "":
	case strings.HasPrefix(lower, "dbnum") && len(lower) == 6:
		s.numerals = lower[5]
	case strings.ContainsAny(lower[:1], "<>="):
		s.condition = inside
	case lower[0] == '$':
		currency, locale, _ := strings.Cut(inside[1:], "-")
		s.chinese = strings.HasSuffix(locale, "04") || strings.HasPrefix(locale, "zh")
		s.tokens = append(s.tokens, token{literal, currency})
	case strings.Trim(lower, "hms") == "":
		s.elapsed = true
		s.tokens = append(s.tokens, token{clock, lower})
	}
}

func (s section) accepts(v float64) bool {
	number := strings.TrimLeft(s.condition, "<>=")
	operator := s.condition[:len(s.condition)-len(number)]
	limit, _ := strconv.ParseFloat(strings.TrimSpace(number), 64)
	return v < limit && strings.Contains(operator, "<") ||
		v > limit && strings.Contains(operator, ">") ||
		v == limit && strings.Contains(operator, "=")
}

// choose returns the section that prints v, and whether it needs a minus sign.
func (f Format) choose(v float64) (s section, minus bool) {
	plain := section{tokens: []token{{kind: general}}}
	sections := f.sections
	if n := len(sections); n > 1 && sections[n-1].has(text) {
		sections = sections[:n-1]
	}
	switch {
	case len(sections) == 0:
		return plain, v < 0
	case sections[0].condition != "":
		for _, s := range sections {
			if s.condition == "" || s.accepts(v) {
				return s, v < 0
			}
		}
		return plain, v < 0
	case v < 0 && len(sections) > 1:
		return sections[1], false
	case v == 0 && len(sections) > 2:
		return sections[2], false
	}
	return sections[0], v < 0
}

// Number prints a cell's value. With from1904, day 0 is 1 January 1904.
func (f Format) Number(v float64, from1904 bool) string {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return "#NUM!"
	}
	s, minus := f.choose(v)
	if s.isDate() {
		return s.moment(v, from1904)
	}
	if minus {
		return "-" + s.number(-v)
	}
	return s.number(math.Abs(v))
}

// Affixes returns what the format prints before and after a cell's text.
func (f Format) Affixes() (before, after string) {
	if len(f.sections) == 0 || !f.sections[len(f.sections)-1].has(text) {
		return "", ""
	}
	side := &before
	for _, t := range f.sections[len(f.sections)-1].tokens {
		switch t.kind {
		case text:
			side = &after
		case literal:
			*side += t.text
		}
	}
	return before, after
}

// IsDate reports whether the format prints a date or a time.
func (f Format) IsDate() bool { return len(f.sections) > 0 && f.sections[0].isDate() }

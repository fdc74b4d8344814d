package pdf

import "bytes"

type tokenKind uint8

const (
	tokenEnd tokenKind = iota
	tokenNumber
	tokenName
	tokenString
	tokenHex
	tokenKeyword
	tokenOpen  // [ or <<
	tokenClose // ] or >>
)

// A token points into the source. Names and strings come without their
// delimiters and still escaped.
type token struct {
	text   []byte
	number float64
	kind   tokenKind
}

func (t token) is(kind tokenKind, text string) bool { return t.kind == kind && string(t.text) == text }

// A lexer splits PDF syntax into tokens. It stands in for the library's
// Interpret, which cannot step over an inline image, never returns from an
// unclosed hex string, and allocates for every token.
type lexer struct {
	data []byte
	pos  int
}

func isSpace(c byte) bool {
	return c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t' || c == '\f' || c == 0)
}

func isDelimiter(c byte) bool {
	switch c {
	case '(', ')', '<', '>', '[', ']', '{', '}', '/', '%':
		return true
	}
	return isSpace(c)
}

func (l *lexer) skipSpace() {
	for comment := false; l.pos < len(l.data); l.pos++ {
		switch c := l.data[l.pos]; {
		case c == '\n' || c == '\r':
			comment = false
		case c == '%':
			comment = true
		case !comment && !isSpace(c):
			return
		}
	}
}

func (l *lexer) next() token {
	l.skipSpace()
	if l.pos >= len(l.data) {
		return token{}
	}
	start := l.pos
	c := l.data[start]
	l.pos++
	if (c == '<' || c == '>') && l.pos < len(l.data) && l.data[l.pos] == c {
		l.pos++
	} else if c == '<' {
		text, _, _ := bytes.Cut(l.data[l.pos:], []byte(">"))
		l.pos = min(l.pos+len(text)+1, len(l.data))
		return token{kind: tokenHex, text: text}
	}
	switch c {
	case '[', '<':
		return token{kind: tokenOpen, text: l.data[start:l.pos]}
	case ']', '>':
		return token{kind: tokenClose, text: l.data[start:l.pos]}
	case '(':
		return l.literal()
	}
	for l.pos < len(l.data) && !isDelimiter(l.data[l.pos]) {
		l.pos++
	}
	text := l.data[start:l.pos]
	if c == '/' {
		return token{kind: tokenName, text: text[1:]}
	}
	if number, ok := parseNumber(text); ok {
		return token{kind: tokenNumber, text: text, number: number}
	}
	return token{kind: tokenKeyword, text: text}
}

func (l *lexer) literal() token {
	start := l.pos
	for depth := 1; l.pos < len(l.data); l.pos++ {
		switch l.data[l.pos] {
		case '\\':
			l.pos++
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				l.pos++
				return token{kind: tokenString, text: l.data[start : l.pos-1]}
			}
		}
	}
	l.pos = len(l.data)
	return token{kind: tokenString, text: l.data[start:]}
}

func parseNumber(text []byte) (float64, bool) {
	value, scale, point := 0.0, 1.0, false
	for i, c := range text {
		switch {
		case c >= '0' && c <= '9':
			value = value*10 + float64(c-'0')
			if point {
				scale *= 10
			}
		case c == '.' && !point:
			point = true
		case c == '-' && value == 0:
			scale = -1
		case c == '+' && i == 0:
		default:
			return 0, false
		}
	}
	return value / scale, len(text) < 300
}

func hexDigit(c byte) (byte, bool) {
	switch {
	case c >= '0' && c <= '9':
		return c - '0', true
	case c|0x20 >= 'a' && c|0x20 <= 'f':
		return c | 0x20 - 'a' + 10, true
	}
	return 0, false
}

func appendHex(out, text []byte) []byte {
	high := true
	for _, c := range text {
		digit, ok := hexDigit(c)
		if !ok {
			continue
		}
		if high {
			out = append(out, digit<<4)
		} else {
			out[len(out)-1] |= digit
		}
		high = !high
	}
	return out
}

// appendTo appends the bytes that a string or a name stands for.
func (t token) appendTo(out []byte) []byte {
	if t.kind == tokenHex {
		return appendHex(out, t.text)
	}
	for s := t.text; len(s) > 0; {
		switch {
		case t.kind == tokenName && s[0] == '#' && len(s) >= 3:
			out, s = appendHex(out, s[1:3]), s[3:]
		case t.kind == tokenString && s[0] == '\\' && len(s) >= 2:
			out, s = appendEscape(out, s[1:])
		default:
			out, s = append(out, s[0]), s[1:]
		}
	}
	return out
}

func appendEscape(out, s []byte) (_, rest []byte) {
	var octal byte
	n := 0
	for ; n < min(3, len(s)) && s[n] >= '0' && s[n] <= '7'; n++ {
		octal = octal<<3 | (s[n] - '0')
	}
	switch i := bytes.IndexByte([]byte("nrtbf"), s[0]); {
	case n > 0:
		return append(out, octal), s[n:]
	case i >= 0:
		return append(out, "\n\r\t\b\f"[i]), s[1:]
	case bytes.HasPrefix(s, []byte("\r\n")):
		return out, s[2:]
	case s[0] == '\r' || s[0] == '\n':
		return out, s[1:]
	}
	return append(out, s[0]), s[1:]
}

package numfmt

import (
	"math"
	"strconv"
	"strings"
)

// plain prints v to the 15 digits that a spreadsheet keeps.
func plain(v float64) string {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 15, 64), 64)
	if size := math.Abs(v); size >= 1e21 || size != 0 && size < 1e-9 {
		return strconv.FormatFloat(v, 'E', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// number prints v, which is not negative.
func (s section) number(v float64) string {
	if s.percent {
		v *= 100
	}
	var patterns []string
	for i, t := range s.tokens {
		if t.kind == digits {
			patterns = append(patterns, t.text)
		}
		if t.text == "/" && i > 0 && s.tokens[i-1].kind == digits {
			return fraction(v)
		}
	}
	filled := fill(patterns, v)
	var b strings.Builder
	for _, t := range s.tokens {
		switch t.kind {
		case digits:
			b.WriteString(s.spell(filled[0], false))
			filled = filled[1:]
		case general, text:
			b.WriteString(s.spell(plain(v), true))
		default:
			b.WriteString(t.text)
		}
	}
	return b.String()
}

// fraction prints v as a fraction, which is what typing 1/2 can turn into.
func fraction(v float64) string {
	whole, part := math.Modf(v)
	for d := 2.0; part != 0 && d < 100; d++ {
		if n := math.Round(part * d); math.Abs(part*d-n) < 1e-6 {
			return strings.TrimPrefix(plain(whole)+" ", "0 ") + plain(n) + "/" + plain(d)
		}
	}
	return plain(v)
}

// fill spreads the digits of v over patterns such as "00" and "0.0#", which
// have literals between them.
func fill(patterns []string, v float64) []string {
	const gap = '|'
	wholePattern, partPattern, hasPoint := strings.Cut(strings.Join(patterns, string(gap)), ".")
	places := strings.Count(partPattern, "0") + strings.Count(partPattern, "#") + strings.Count(partPattern, "?")
	if scale := math.Pow10(places); v*scale < 1e15 {
		v = math.Round(v*scale*(1+1e-15)) / scale // halves go up, as on paper
	}
	whole, part, _ := strings.Cut(strconv.FormatFloat(v, 'f', places, 64), ".")
	whole, part = strings.TrimLeft(whole, "0"), strings.TrimRight(part, "0")
	if strings.Contains(wholePattern, ",") {
		for i := len(whole) - 3; i > 0; i -= 3 {
			whole = whole[:i] + "," + whole[i:]
		}
	}
	out := ""
	for i := len(wholePattern) - 1; i >= 0; i-- {
		switch c := wholePattern[i]; {
		case c == ',':
		case c != gap && whole != "":
			out, whole = whole[len(whole)-1:]+out, whole[:len(whole)-1]
		case c == gap, c == '0':
			out = string(c) + out
		}
	}
	out = whole + out
	if hasPoint && (part != "" || strings.Contains(partPattern, "0")) {
		out += "."
	}
	for _, c := range partPattern {
		switch {
		case c == ',', c == '.':
		case c != gap && part != "":
			out, part = out+part[:1], part[1:]
		case c == gap, c == '0':
			out += string(c)
		}
	}
	return strings.Split(out, string(gap))
}

// spell rewrites a number in the numerals that [DBNum] asks for. General
// counts (十二), while digit patterns go digit by digit (一二).
func (s section) spell(number string, counting bool) string {
	if s.numerals != '1' && s.numerals != '2' {
		return number
	}
	spelled := ChineseDigits(number)
	if n, err := strconv.Atoi(number); err == nil && counting {
		spelled = Chinese(n)
	}
	if s.numerals == '2' {
		return Formal(spelled)
	}
	return spelled
}

// translate replaces each character of from in s by its counterpart in to.
func translate(s, from, to string) string {
	sources, targets := []rune(from), []rune(to)
	return strings.Map(func(r rune) rune {
		for i, source := range sources {
			if r == source {
				return targets[i]
			}
		}
		return r
	}, s)
}

// ChineseDigits writes each digit of s in Chinese: 二〇二六.
func ChineseDigits(s string) string {
	return translate(s, "0123456789", "〇一二三四五六七八九")
}

// Formal rewrites Chinese numerals as on a cheque: 拾贰.
func Formal(s string) string {
	return translate(s, "〇一二三四五六七八九十百千", "零壹贰叁肆伍陆柒捌玖拾佰仟")
}

// Chinese writes n as it is counted: 十二. From 10000 it goes digit by digit.
func Chinese(n int) string {
	number := strconv.Itoa(n)
	if n <= 0 || n >= 10000 {
		return ChineseDigits(number)
	}
	units := []string{"", "十", "百", "千"}
	out := ""
	for i, digit := range strings.TrimRight(number, "0") {
		switch {
		case digit != '0':
			out += string(digit) + units[len(number)-1-i]
		case !strings.HasSuffix(out, "零"):
			out += "零"
		}
	}
	if n >= 10 && n < 20 {
		out = out[1:]
	}
	return ChineseDigits(out)
}

package pdf

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// undecoded stands for a glyph whose character is unknown.
const undecoded = "\uFFFD"

func decodeUTF16(b []byte) string {
	units := make([]uint16, 0, 4)
	for ; len(b) > 0; b = b[min(2, len(b)):] {
		units = append(units, uint16(bigEndian(b[:min(2, len(b))])))
	}
	return string(utf16.Decode(units))
}

// textString decodes a string that is not shown with a font, such as a title.
func textString(b []byte) string {
	if rest, ok := bytes.CutPrefix(b, []byte("\xFE\xFF")); ok {
		return strings.Trim(decodeUTF16(rest), "\x00 ")
	}
	if utf8.Valid(b) {
		return strings.Trim(string(b), "\uFEFF\x00 ")
	}
	return decodeWith(charmap.Windows1252, b)
}

// radicals pairs each radical that normalization leaves alone, or turns into a
// rare variant, with the character that shares its glyph.
const radicals = "⺟母⺠民⻁虎⻄西⻅见⻆角⻉贝⻋车⻑長⻒镸⻓长⻔门⻘青⻙韦⻚页⻛风⻜飞⻝食⻢马⻣骨⻤鬼⻥鱼⻦鸟⻧卤⻨麦⻩黄" +
	"⻪黾⻫斉⻬齐⻭歯⻮齿⻯竜⻰龙⻲亀⻳龟⺎兀⺏尣⺒巳⺓幺⺛旡⺝月⺞歺⺢氺⺩王⺸羊⺽臼⼾户⾭青"

// plainText undoes the choices that writers make when several characters share
// one glyph: they name the lowest, which is a radical rather than the ideograph.
func plainText(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r >= 0x2E80 && r <= 0x2FD5 && strings.ContainsRune(radicals, r):
			_, after, _ := strings.Cut(radicals, string(r))
			b.WriteString(after[:3])
		case r >= 0x2E80 && r <= 0x2FD5, r >= 0xF900 && r <= 0xFB06, r >= 0x2F800 && r <= 0x2FA1D:
			b.WriteString(norm.NFKC.String(string(r)))
		case unicode.IsSpace(r):
			b.WriteByte(' ')
		case r == 0xAD || r == 0x2010 || r == 0x2011:
			b.WriteByte('-')
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		case unicode.In(r, unicode.Cc, unicode.Co) || r == 0xFFFF:
			b.WriteString(undecoded)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// glyphNames holds the standard names of the punctuation and digits.
const glyphNames = " space=\u00A0 exclam=! quotedbl=\" numbersign=# dollar=$ percent=% ampersand=& quotesingle=' " +
	"parenleft=( parenright=) asterisk=* plus=+ comma=, hyphen=- period=. slash=/ zero=0 one=1 two=2 three=3 " +
	"four=4 five=5 six=6 seven=7 eight=8 nine=9 colon=: semicolon=; less=< equal== greater=> question=? at=@ " +
	"bracketleft=[ backslash=\\ bracketright=] asciicircum=^ underscore=_ grave=` braceleft={ bar=| braceright=} " +
	"asciitilde=~ tilde=~ endash=– emdash=— minus=- bullet=• periodcentered=· ellipsis=… quoteleft=‘ quoteright=’ " +
	"quotedblleft=“ quotedblright=” multiply=× divide=÷ degree=° plusminus=± section=§ dagger=† copyright=© " +
	"registered=® trademark=™ nbspace=\u00A0 germandbls=ß fi=fi fl=fl ff=ff ffi=ffi ffl=ffl "

const accentNames = " grave=\u0300 acute=\u0301 circumflex=\u0302 tilde=\u0303 macron=\u0304 dieresis=\u0308 " +
	"ring=\u030A caron=\u030C cedilla=\u0327 "

func lookUp(table, name string) string {
	_, after, _ := strings.Cut(table, " "+name+"=")
	value, _, _ := strings.Cut(after, " ")
	return value
}

// maxGlyphBytes bounds a glyph's name and its mapped text. A glyph counts as one
// mark however much it stands for.
const maxGlyphBytes = 128

// glyphText returns the text that a glyph name stands for, or "".
func glyphText(name string) string {
	if len(name) > maxGlyphBytes {
		return ""
	}
	name, _, _ = strings.Cut(name, ".")
	if first, rest, ok := strings.Cut(name, "_"); ok {
		return glyphText(first) + glyphText(rest)
	}
	if len(name) <= 1 {
		return name
	}
	if digits := strings.TrimPrefix(name[1:], "ni"); name[0] == 'u' && len(digits) >= 4 {
		if n, err := strconv.ParseUint(digits, 16, 21); err == nil {
			return string(rune(n))
		}
	}
	if accent := lookUp(accentNames, name[1:]); accent != "" {
		return norm.NFC.String(name[:1] + accent)
	}
	return lookUp(glyphNames, name)
}

package pdf

import (
	"math"
	"strings"
	"unicode/utf8"

	lib "github.com/ledongthuc/pdf"
	"golang.org/x/text/encoding/charmap"
)

// A font turns the bytes of a string into characters and widths.
type font struct {
	bold, vertical bool
	// pictorial marks a font of bullets and icons.
	pictorial bool
	// height is the height of the em at size 1. Only Type 3 fonts differ from 1.
	height    float64
	toUnicode *cmap
	// codeLength gives the number of bytes in the first code of a string.
	codeLength func(s []byte) int
	// describe gives the text of a code by the font's own encoding, and its width.
	describe func(code []byte) character
	known    map[uint32]character
}

type character struct {
	text string
	// width is the advance at size 1.
	width float64
}

// next returns the first character of s and its length in bytes.
func (f *font) next(s []byte) (character, int) {
	n := min(f.codeLength(s), len(s))
	code := bigEndian(s[:n])
	c, ok := f.known[code]
	if ok {
		return c, n
	}
	if c = f.describe(s[:n]); f.toUnicode != nil {
		if text := f.toUnicode.text(code); text != "" && (c.text == "" || plainText(text) != undecoded) {
			c.text = text
		}
	}
	if c.text == "" {
		c.text = undecoded
	}
	if c.text = plainText(c.text); f.pictorial && c.text == undecoded {
		c.text = "•"
	}
	f.known[code] = c
	return c, n
}

func (f *file) font(v lib.Value) *font {
	id := identity(v)
	if cached := f.fonts[id]; cached != nil {
		return cached
	}
	out := &font{height: 1, known: map[uint32]character{}}
	// A font without this map, or with a damaged one, falls back on its encoding.
	if data, err := f.stream(v.Key("ToUnicode")); err == nil {
		out.toUnicode = parseCMap(data)
	}
	face := v
	if descendants := elements(v.Key("DescendantFonts")); len(descendants) > 0 {
		face = descendants[0]
		f.setUpComposite(out, v.Key("Encoding"), face)
	} else {
		setUpSimple(out, v)
	}
	descriptor := face.Key("FontDescriptor")
	name := strings.ToLower(face.Key("BaseFont").Name() + descriptor.Key("FontName").Name())
	const forceBold = 1 << 18
	out.bold = containsAny(name, "bold", "black", "heavy") ||
		descriptor.Key("Flags").Int64()&forceBold != 0 || descriptor.Key("FontWeight").Float64() >= 600
	out.pictorial = containsAny(name, "dings", "dingbats", "symbol", "icon", "awesome", "emoji")
	if id != 0 {
		f.fonts[id] = out
	}
	return out
}

func containsAny(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}

func (f *file) setUpComposite(out *font, encoding, face lib.Value) {
	name, embedded := encoding.Name(), &cmap{}
	if data, err := f.stream(encoding); err == nil {
		embedded = parseCMap(data)
		name = encoding.Key("CMapName").Name() + embedded.parent
		if embedded.parent != "" {
			name = embedded.parent
		}
	}
	set := predefinedCharset(name)
	out.vertical = strings.HasSuffix(name, "-V") || encoding.Key("WMode").Int64() == 1
	out.codeLength = func(s []byte) int {
		if n := embedded.codeLength(s); n > 0 {
			return n
		}
		if set != nil {
			return set.codeLength(s)
		}
		return 2
	}
	widths, fullWidth := cidWidths(face.Key("W")), 1.0
	if dw := face.Key("DW"); !dw.IsNull() {
		fullWidth = dw.Float64() / 1000
	}
	width := func(cid uint32, otherwise float64) float64 {
		if r, ok := findRange(widths, cid); ok {
			return r.number / 1000
		}
		return otherwise
	}
	var cidText func(uint32) string
	out.describe = func(code []byte) character {
		cid := bigEndian(code)
		r, mapped := findRange(embedded.ranges, cid)
		if mapped {
			cid = uint32(r.number) + cid - r.first
		}
		if set != nil {
			// Without Adobe's tables, only the CIDs of ASCII are known.
			switch text := set.decode(code); {
			case mapped:
				return character{text, width(cid, fullWidth)}
			case len(text) != 1:
				return character{text, 1}
			case set.proportional:
				return character{text, width(uint32(text[0])-31, 0.5)}
			default:
				return character{text, 0.5}
			}
		}
		c := character{width: width(cid, fullWidth)}
		if out.toUnicode == nil || out.toUnicode.text(bigEndian(code)) == "" {
			if cidText == nil {
				cidText = f.cidDecoder(face)
			}
			c.text = cidText(cid)
		}
		return c
	}
}

// cidDecoder is the last resort for a font that does not map its CIDs to text.
func (f *file) cidDecoder(face lib.Value) func(uint32) string {
	program, err := f.stream(face.Key("FontDescriptor").Key("FontFile2"))
	if err != nil {
		if face.Key("CIDSystemInfo").Key("Ordering").RawString() == "GB1" {
			return gb1Text
		}
		return func(uint32) string { return "" }
	}
	characters := trueTypeCharacters(program)
	glyphs, err := f.stream(face.Key("CIDToGIDMap"))
	return func(cid uint32) string {
		if err == nil {
			cid = sfntData(glyphs).number(2*cid, 2)
		}
		if r, ok := characters[cid]; ok {
			return string(r)
		}
		return ""
	}
}

func cidWidths(w lib.Value) []codeRange {
	var ranges []codeRange
	for i := 0; i+1 < w.Len() && len(ranges) < 1<<17; i += 2 {
		first, second := uint32(w.Index(i).Float64()), w.Index(i+1)
		if second.Kind() != lib.Array {
			ranges = append(ranges, codeRange{first: first, last: uint32(second.Float64()), number: w.Index(i + 2).Float64()})
			i++
		}
		for j := range second.Len() {
			cid := first + uint32(j)
			ranges = append(ranges, codeRange{first: cid, last: cid, number: second.Index(j).Float64()})
		}
	}
	sortRanges(ranges)
	return ranges
}

func setUpSimple(out *font, v lib.Value) {
	encoding, descriptor, widths := v.Key("Encoding"), v.Key("FontDescriptor"), v.Key("Widths")
	first, baseFont := int(v.Key("FirstChar").Int64()), v.Key("BaseFont").Name()
	names := differences(encoding.Key("Differences"))
	base := charmap.Windows1252
	if encoding.Name()+encoding.Key("BaseEncoding").Name() == "MacRomanEncoding" {
		base = charmap.Macintosh
	}
	// The codes of a symbolic TrueType subset, or of a Type 3 font, are arbitrary.
	const symbolic = 4
	type3 := v.Key("Subtype").Name() == "Type3"
	arbitrary := type3 || v.IsNull() || containsAny(baseFont, "dings", "Dingbats") ||
		encoding.IsNull() && descriptor.Key("Flags").Int64()&symbolic != 0 && !descriptor.Key("FontFile2").IsNull()
	scale := 0.001
	if type3 {
		scale = math.Abs(v.Key("FontMatrix").Index(0).Float64())
		widest := 0.0
		for _, w := range elements(widths) {
			widest = max(widest, w.Float64()*scale)
		}
		if widest > 2.5 || widest > 0 && widest < 0.15 {
			out.height = widest
		}
	}
	out.codeLength = func([]byte) int { return 1 }
	out.describe = func(code []byte) (c character) {
		switch name, renamed := names[code[0]]; {
		case renamed && (!type3 || len(name) > 1):
			c.text = glyphText(name)
		case !arbitrary:
			c.text = string(base.DecodeByte(code[0]))
		}
		if w := widths.Index(int(code[0]) - first); !w.IsNull() {
			c.width = w.Float64() * scale
		} else if c.width = descriptor.Key("MissingWidth").Float64() * scale; c.width == 0 {
			c.width = standardWidth(baseFont, c.text)
		}
		return c
	}
	// Old Chinese writers put GBK text in a simple font that is not embedded and
	// whose name is in GBK too.
	if !utf8.ValidString(baseFont) && out.toUnicode == nil && !type3 && descriptor.Key("FontFile2").IsNull() {
		set := predefinedCharset("GBK-EUC-H")
		out.codeLength = set.codeLength
		out.describe = func(code []byte) character { return character{set.decode(code), float64(min(len(code), 2)) / 2} }
	}
}

func differences(list lib.Value) map[byte]string {
	names := map[byte]string{}
	var code byte
	for _, v := range elements(list) {
		if v.Kind() == lib.Name {
			names[code] = v.Name()
			code++
		} else {
			code = byte(v.Int64())
		}
	}
	return names
}

// standardWidth approximates the widths of the standard fonts, which a file
// need not give. Digits and spaces are exact.
func standardWidth(baseFont, text string) float64 {
	digit, narrow := 0.556, 0.278
	if strings.Contains(baseFont, "Times") {
		digit, narrow = 0.5, 0.25
	}
	switch {
	case strings.Contains(baseFont, "Courier"):
		return 0.6
	case strings.ContainsAny(text, " .,:;/!|[]'Iijlft"):
		return narrow
	case strings.ContainsAny(text, "()-r"):
		return 0.333
	case strings.ContainsAny(text, "mMW%@"):
		return 0.85
	case text >= "A" && text <= "Z" || text == "w":
		return 0.69
	case text >= "a" && text <= "z":
		return digit - 0.025
	}
	return digit
}

package pdf

import (
	"sort"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// A cmap maps character codes to text (a ToUnicode map) or to CIDs (an encoding).
type cmap struct {
	// parent names the predefined CMap that this one extends.
	parent string
	spaces []codeSpace
	// ranges are sorted by their first code.
	ranges []codeRange
}

type codeSpace struct{ low, high []byte }

// A codeRange gives its first code a text or a number, and counts up from there.
type codeRange struct {
	first, last uint32
	text        []byte
	number      float64
}

func bigEndian(b []byte) (n uint32) {
	for _, c := range b {
		n = n<<8 | uint32(c)
	}
	return n
}

func parseCMap(data []byte) *cmap {
	m := &cmap{}
	l := lexer{data: data}
	var previous token
	for t := l.next(); t.kind != tokenEnd; previous, t = t, l.next() {
		if t.kind != tokenKeyword {
			continue
		}
		switch string(t.text) {
		case "usecmap":
			m.parent = string(previous.text)
		case "begincodespacerange":
			for low := l.next(); low.kind == tokenHex && len(m.spaces) < 100; low = l.next() {
				s := codeSpace{low.appendTo(nil), l.next().appendTo(nil)}
				if len(s.low) == len(s.high) && len(s.low) > 0 {
					m.spaces = append(m.spaces, s)
				}
			}
		case "beginbfchar", "begincidchar":
			m.readRanges(&l, false)
		case "beginbfrange", "begincidrange":
			m.readRanges(&l, true)
		}
	}
	sortRanges(m.ranges)
	return m
}

func (m *cmap) readRanges(l *lexer, hasLast bool) {
	var buffer [8]byte
	for t := l.next(); (t.kind == tokenHex || t.kind == tokenString) && len(m.ranges) < 1<<20; t = l.next() {
		first := bigEndian(t.appendTo(buffer[:0]))
		last := first
		if hasLast {
			last = bigEndian(l.next().appendTo(buffer[:0]))
		}
		switch target := l.next(); target.kind {
		case tokenNumber:
			m.ranges = append(m.ranges, codeRange{first: first, last: last, number: target.number})
		case tokenHex, tokenString:
			m.ranges = append(m.ranges, codeRange{first: first, last: last, text: target.appendTo(nil)})
		case tokenOpen:
			for t := l.next(); t.kind == tokenHex && len(m.ranges) < 1<<20; t, first = l.next(), first+1 {
				m.ranges = append(m.ranges, codeRange{first: first, last: first, text: t.appendTo(nil)})
			}
		}
	}
}

func sortRanges(ranges []codeRange) {
	sort.SliceStable(ranges, func(i, j int) bool { return ranges[i].first < ranges[j].first })
}

func findRange(ranges []codeRange, code uint32) (codeRange, bool) {
	i := sort.Search(len(ranges), func(i int) bool { return ranges[i].first > code })
	// Ranges should not overlap, but a wide one with a few exceptions occurs.
	for j := i - 1; j >= max(0, i-64); j-- {
		if code <= ranges[j].last {
			return ranges[j], true
		}
	}
	return codeRange{}, false
}

func (m *cmap) text(code uint32) string {
	r, ok := findRange(m.ranges, code)
	if !ok || len(r.text) == 0 || len(r.text) > maxGlyphBytes {
		return ""
	}
	runes := []rune(decodeUTF16(r.text))
	runes[len(runes)-1] += rune(code - r.first)
	return string(runes)
}

// codeLength returns the length of the code that s starts with, or 0.
func (m *cmap) codeLength(s []byte) int {
	for _, space := range m.spaces {
		fits := len(s) >= len(space.low)
		for i := 0; fits && i < len(space.low); i++ {
			fits = s[i] >= space.low[i] && s[i] <= space.high[i]
		}
		if fits {
			return len(space.low)
		}
	}
	return 0
}

// A charset is a predefined CMap whose codes are those of a known character set.
type charset struct {
	codeLength func(s []byte) int
	decode     func(code []byte) string
	// proportional is set if ASCII takes the CIDs from 1, not the half-width ones.
	proportional bool
}

// predefinedCharset returns nil for Identity and for names that it does not know.
func predefinedCharset(name string) *charset {
	has := func(part string) bool { return strings.Contains(name, part) }
	switch {
	case has("UCS2") || has("UTF16"):
		return &charset{utf16Length, decodeUTF16, !has("HW")}
	case has("UTF32"):
		return &charset{func([]byte) int { return 4 }, func(c []byte) string { return string(rune(bigEndian(c))) }, true}
	case has("UTF8"):
		length := func(s []byte) int { _, n := utf8.DecodeRune(s); return n }
		return &charset{length, func(c []byte) string { return string(c) }, true}
	case strings.HasPrefix(name, "GB") && (has("EUC") || has("2K")):
		return legacyCharset(simplifiedchinese.GB18030, has("p"))
	case has("B5"):
		return legacyCharset(traditionalchinese.Big5, has("pc") || has("ms"))
	case has("RKSJ"):
		return legacyCharset(japanese.ShiftJIS, has("msp"))
	case strings.HasPrefix(name, "KSC") && (has("EUC") || has("UHC")):
		return legacyCharset(korean.EUCKR, false)
	}
	return nil
}

func utf16Length(s []byte) int {
	if s[0]&0xFC == 0xD8 {
		return 4
	}
	return 2
}

func legacyCharset(e encoding.Encoding, proportional bool) *charset {
	length := func(s []byte) int {
		switch {
		case s[0] <= 0x80 || e == japanese.ShiftJIS && s[0] >= 0xA0 && s[0] < 0xE0:
			return 1
		case e == simplifiedchinese.GB18030 && len(s) > 1 && s[1] >= '0' && s[1] <= '9':
			return 4
		}
		return 2
	}
	return &charset{length, func(code []byte) string { return decodeWith(e, code) }, proportional}
}

func decodeWith(e encoding.Encoding, code []byte) string {
	text, err := e.NewDecoder().Bytes(code)
	if err != nil {
		return ""
	}
	return string(text)
}

// gb1Text decodes a CID of the Adobe-GB1 collection. Its first supplement
// follows the order of GB 2312, so no table is needed.
func gb1Text(cid uint32) string {
	at := func(row, index uint32) string {
		return decodeWith(simplifiedchinese.GBK, []byte{byte(row + index/94), byte(0xA1 + index%94)})
	}
	switch {
	case cid >= 1 && cid <= 95:
		return string(rune(cid + 31))
	case cid >= 96 && cid <= 189:
		return at(0xA1, cid-96)
	case cid >= 190 && cid <= 239:
		return at(0xA2, cid-190+16)
	case cid >= 250 && cid <= 261:
		return at(0xA2, cid-250+80)
	case cid >= 262 && cid <= 355:
		return at(0xA3, cid-262)
	case cid >= 814 && cid <= 907:
		return string(rune(cid - 814 + '!'))
	case cid >= 940 && cid <= 4694:
		return at(0xB0, cid-940)
	case cid >= 4695 && cid <= 7702:
		return at(0xD8, cid-4695)
	case cid == 7716:
		return " "
	}
	return ""
}

package charset

import (
	"strings"
	"sync"
	"unicode/utf8"
)

// frequent characters settle short texts, in which a wrong decoding may happen
// to give only common characters too.
const frequent = "一二三四五六日的周週星期节節课課学學第上下午时時间間教室师師班年级級文语語数數"

// common marks the first-level characters of GB 2312 and of Big5, which make up
// over 99% of real text, and the punctuation and symbols that go with them.
var common = sync.OnceValue(func() *[0x10000]bool {
	var set [0x10000]bool
	add := func(c candidate, firstLead, lastLead, firstTrail, lastTrail int) {
		var codes []byte
		for lead := firstLead; lead <= lastLead; lead++ {
			for trail := firstTrail; trail <= lastTrail; trail++ {
				codes = append(codes, byte(lead), byte(trail))
			}
		}
		for _, r := range c.decode(codes) {
			if r >= utf8.RuneSelf && r < 0xE000 || r >= 0xFF00 && r < 0xFFF0 {
				set[r] = true
			}
		}
	}
	add(gb18030, 0xA1, 0xA3, 0xA1, 0xFE)
	add(gb18030, 0xA9, 0xA9, 0xA4, 0xEF)
	add(gb18030, 0xB0, 0xD7, 0xA1, 0xFE)
	add(big5, 0xA4, 0xC6, 0x40, 0x7E)
	add(big5, 0xA4, 0xC5, 0xA1, 0xFE)
	set['\u00A0'] = true
	return &set
})

// IsFrequent reports whether r is one of the few characters that fill any timetable.
func IsFrequent(r rune) bool { return strings.ContainsRune(frequent, r) }

// IsCommon reports whether r is a Chinese character or symbol in everyday use.
func IsCommon(r rune) bool { return r >= 0 && int(r) < len(common()) && common()[r] }

// plausibleOfWide is about the share of common characters among those that are
// not ASCII.
func plausibleOfWide(text string) float64 {
	return plausibility(text, false)
}

// plausibleOfAll counts printable ASCII as common too.
func plausibleOfAll(text string) float64 {
	return plausibility(text, true)
}

func plausibility(text string, countASCII bool) float64 {
	set := common()
	var good, all float64
	for _, r := range text {
		switch {
		case r < utf8.RuneSelf && !countASCII:
			continue
		case r >= ' ' && r <= '~', r >= '\t' && r <= '\r':
			good++
		case int(r) < len(set) && set[r]:
			good++
			if strings.ContainsRune(frequent, r) {
				good += 0.2
			}
		}
		all++
	}
	return good / max(all, 1)
}

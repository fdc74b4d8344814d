package flow

// Symbol returns the character that a code shows in a symbol font. One that
// has no known meaning stays in the private use area.
func Symbol(font string, code rune) string {
	const privatePage = 0xF000
	low := code &^ privatePage
	if low > 0xFF {
		return string(code)
	}
	switch font {
	case "Symbol":
		if low >= ' ' && low <= '?' || low == '~' {
			return string(low)
		}
	case "Wingdings":
		if low >= 0x81 && low <= 0x8A {
			return string('①' + low - 0x81)
		}
		if r, ok := map[rune]rune{0x6C: '●', 0x6E: '■', 0x75: '◆', 0xAB: '★', 0xFC: '✓', 0xFE: '☑'}[low]; ok {
			return string(r)
		}
	case "Wingdings 2":
		if low >= 0x6A && low <= 0x73 {
			return string('①' + low - 0x6A)
		}
		if r, ok := map[rune]rune{0x50: '✓', 0x52: '☑', 0xA3: '□'}[low]; ok {
			return string(r)
		}
	}
	return string(code)
}

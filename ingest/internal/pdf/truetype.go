package pdf

// trueTypeCharacters inverts the Unicode cmap table of a TrueType font: it maps
// glyph numbers to characters. Subsetting often removes that table.
func trueTypeCharacters(font []byte) map[uint32]rune {
	characters := map[uint32]rune{}
	var table sfntData
	for i := range sfntData(font).number(4, 2) {
		if entry := sfntData(font).from(12 + 16*i); entry.number(0, 4) == bigEndian([]byte("cmap")) {
			table = sfntData(font).from(entry.number(8, 4))
		}
	}
	// The budget stops a table of overlapping ranges from taking for ever.
	budget := 1 << 18
	add := func(glyph, code uint32) {
		budget--
		// Of the characters that share a glyph, prefer the lowest that is not a radical.
		if old, ok := characters[glyph]; glyph != 0 && (!ok || old >= 0x2E80 && old <= 0x2FD5) {
			characters[glyph] = rune(code)
		}
	}
	for i := range min(table.number(2, 2), 16) {
		platform, encoding := table.number(4+8*i, 2), table.number(6+8*i, 2)
		if platform != 0 && (platform != 3 || encoding != 1 && encoding != 10) {
			continue
		}
		switch sub := table.from(table.number(8+8*i, 4)); sub.number(0, 2) {
		case 4:
			size := sub.number(6, 2)
			for at := uint32(0); at < size; at += 2 {
				last, first := sub.number(14+at, 2), sub.number(16+size+at, 2)
				delta, offset := sub.number(16+2*size+at, 2), sub.number(16+3*size+at, 2)
				for code := first; code <= last && budget > 0; code++ {
					glyph := code
					if offset != 0 {
						glyph = sub.number(16+3*size+at+offset+2*(code-first), 2)
					}
					if glyph != 0 {
						glyph = (glyph + delta) & 0xFFFF
					}
					add(glyph, code)
				}
			}
		case 12:
			for group := sub.from(16)[:min(len(sub.from(16)), 12*int(sub.number(12, 4)))]; len(group) >= 12; group = group[12:] {
				first := group.number(0, 4)
				for code := first; code <= group.number(4, 4) && budget > 0; code++ {
					add(group.number(8, 4)+code-first, code)
				}
			}
		}
	}
	return characters
}

// sfntData reads as zeros beyond its end.
type sfntData []byte

func (d sfntData) from(offset uint32) sfntData { return d[min(uint64(offset), uint64(len(d))):] }

func (d sfntData) number(offset uint32, size int) uint32 {
	if d = d.from(offset); len(d) >= size {
		return bigEndian(d[:size])
	}
	return 0
}

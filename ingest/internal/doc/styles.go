package doc

import (
	"slices"
	"strconv"
	"strings"

	"kebiao/ingest/internal/flow"
	"kebiao/ingest/internal/ole"
)

type style struct {
	// builtin is 1 to 9 for the headings.
	builtin, base        int
	paragraph, character ole.Bytes
}

func (f *file) readStyles() {
	const paragraphStyle, characterStyle = 1, 2
	sheet := f.structure(fibStyles)
	count, fixedSize := sheet.U16(2), sheet.U16(4)
	rest := sheet.From(2 + sheet.U16(0))
	for range count {
		if len(rest) == 0 {
			break
		}
		var entry ole.Bytes
		entry, rest = cutPadded(rest)
		s := style{builtin: entry.U16(0) & 0xFFF, base: entry.U16(2) >> 4}
		nameSize := 2 + 2*entry.U16(fixedSize) + 2
		first, others := cutPadded(entry.From(fixedSize + nameSize))
		switch entry.U16(2) & 0xF {
		case paragraphStyle:
			s.paragraph = first.From(2)
			s.character, _ = cutPadded(others)
		case characterStyle:
			s.character = first
		default:
			s.base = count
		}
		f.styles = append(f.styles, s)
	}
}

// cutPadded cuts off a field that has a length before it, and an even size.
func cutPadded(data ole.Bytes) (field, rest ole.Bytes) {
	size := data.U16(0)
	return data.Slice(2, size), data.From(2 + size + size&1)
}

// styleChain returns a style and those it is based on, the most basic first.
func (f *file) styleChain(index int) []style {
	const longest = 16
	var chain []style
	for ; index < len(f.styles) && len(chain) < longest; index = f.styles[index].base {
		chain = append(chain, f.styles[index])
	}
	slices.Reverse(chain)
	return chain
}

func (f *file) readFonts() {
	const nameOffset = 39
	table := f.structure(fibFonts)
	for rest := table.From(4); len(rest) > 0 && len(f.fonts) < table.U16(0); rest = rest.From(1 + rest.U8(0)) {
		name, _, _ := strings.Cut(ole.Text(rest.Slice(1, rest.U8(0)).From(nameOffset).Units()), "\x00")
		f.fonts = append(f.fonts, name)
	}
}

func (f *file) readLists() {
	const definitionSize, singleLevel = 28, 1
	if len(f.structure(fibLists)) == 0 {
		return
	}
	// The levels follow the definitions, beyond the size that is given for them.
	definitions := f.table.From(f.directory.I32(8 * fibLists))
	count := min(definitions.U16(0), len(definitions)/definitionSize)
	levels := definitions.From(2 + count*definitionSize)
	byID := map[int]flow.List{}
	for i := range count {
		definition := definitions.From(2 + i*definitionSize)
		list := flow.List{Counter: &flow.Counter{}}
		for level := range flow.Levels {
			list.Levels[level], levels = cutLevel(levels)
			if definition.U8(26)&singleLevel != 0 {
				break
			}
		}
		byID[definition.I32(0)] = list
	}
	f.readListOverrides(byID)
}

func (f *file) readListOverrides(byID map[int]flow.List) {
	const overrideSize, hasStart, hasLevel, most = 16, 0x10, 0x20, 1 << 15
	overrides := f.structure(fibListOverrides)
	count := min(overrides.I32(0), len(overrides)/overrideSize, most)
	details := overrides.From(4 + count*overrideSize)
	for i := range count {
		override := overrides.From(4 + i*overrideSize)
		list, ok := byID[override.I32(0)]
		if !ok {
			list.Counter = &flow.Counter{}
		}
		details = details.From(4)
		for range override.U8(12) {
			start, flags := details.I32(0), details.U8(4)
			level := min(flags&0xF, flow.Levels-1)
			details = details.From(8)
			if flags&hasLevel != 0 {
				list.Levels[level], details = cutLevel(details)
			} else if flags&hasStart != 0 {
				list.Levels[level].Start = start
			}
			list.Restart[level] = flags&hasStart != 0
		}
		f.lists = append(f.lists, &list)
	}
}

func cutLevel(data ole.Bytes) (flow.Level, ole.Bytes) {
	const fixedSize = 28
	template := data.From(fixedSize + data.U8(24) + data.U8(25))
	size := 2 * template.U16(0)
	text := ole.Text(template.Slice(2, size).Units())
	for level := range flow.Levels {
		text = strings.ReplaceAll(text, string(rune(level)), "%"+strconv.Itoa(level+1))
	}
	return flow.Level{Start: data.I32(0), Format: numberFormat(data.U8(4)), Text: text}, template.From(2 + size)
}

// numberFormat names a code of [MS-OSHARED] as Office Open XML does.
func numberFormat(code int) string {
	switch code {
	case 1:
		return "upperRoman"
	case 2:
		return "lowerRoman"
	case 3:
		return "upperLetter"
	case 4:
		return "lowerLetter"
	case 10, 36:
		return "ideographDigital"
	case 11, 33, 35, 37, 39:
		return "chineseCounting"
	case 18, 28:
		return "decimalEnclosedCircle"
	case 22:
		return "decimalZero"
	case 23:
		return "bullet"
	case 27:
		return "decimalEnclosedParen"
	case 30:
		return "ideographTraditional"
	case 34, 38:
		return "chineseLegalSimplified"
	case 255:
		return "none"
	}
	return "decimal"
}

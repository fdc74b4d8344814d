package cell

import (
	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"slices"
)

// A wrap between two digits may fall inside a number or between two. This file
// holds what was made of it against the rooms and the codes of the file's other cells.

func (t *Text) wrapsDigits(i int) bool {
	return t.glyphs[i].before == wrapSeam && notation.IsDigit(t.at(i-1)) && notation.IsDigit(t.at(i))
}

// partsNumberOddly reports whether such a wrap ends a room that is like no other, or begins a code that is too short.
func (d *decoder) partsNumberOddly(before, f *field) bool {
	start, end := d.atoms[f.first].start, d.atoms[f.end-1].end
	if before == nil || f.role != lexicon.Code && f.role != lexicon.Size || !d.Text.wrapsDigits(start) {
		return false
	}
	return before.role == lexicon.Room && !d.seen(word{before.pattern, lexicon.Room}, d.Cell) || f.role == lexicon.Code && end-start < d.codeLength
}

// joinsNumberOddly reports whether a room or a code runs over such a wrap, and would be more usual if it did not.
func (d *decoder) joinsNumberOddly(f *field) bool {
	const roomDigits, codeDigits = len("101"), len("20310042")
	t, start, end := d.Text, d.atoms[f.first].start, d.atoms[f.end-1].end
	for i := start + 1; i < end && (f.role == lexicon.Room || f.role == lexicon.Code); i++ {
		switch {
		case !t.wrapsDigits(i):
		case f.role == lexicon.Room:
			shorter := word{patternOf(lexicon.Key(string(t.folded[start:i]))), lexicon.Room}
			return t.digitsAround(i) > len("1201") || d.seen(shorter, d.Cell) && !d.seen(word{f.pattern, lexicon.Room}, d.Cell)
		default:
			roomless := !slices.ContainsFunc(d.fields, func(other field) bool { return other.role == lexicon.Room })
			return d.codeLength > 0 && end-start >= d.codeLength+roomDigits || roomless && i-start >= codeDigits && end-i == roomDigits
		}
	}
	return false
}

func (t *Text) digitsAround(i int) int {
	start, end := i, i
	for notation.IsDigit(t.at(start - 1)) {
		start--
	}
	for notation.IsDigit(t.at(end)) {
		end++
	}
	return end - start
}

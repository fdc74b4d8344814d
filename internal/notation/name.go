package notation

import (
	"slices"
	"strings"
	"unicode"
)

// NameKey drops the differences that do not change a name: width, case, spaces and brackets.
func NameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" ()[]", r) {
			return -1
		}
		return r
	}, strings.ToLower(Folded(name)))
}

// Abbreviates reports whether room only spells out what was printed.
func Abbreviates(printed, room string) bool {
	rest := Fold(room)
	for _, r := range Fold(printed) {
		if i := slices.Index(rest, r); i >= 0 {
			rest = rest[i+1:]
		} else if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return false
		}
	}
	return true
}

package notation

// ScanItemNumber reads the 1., 2:, 三、 or (四) that begins an item of a list. The 8: of a time is none.
func ScanItemNumber(text []rune) (number, n int) {
	const most = 99
	c := cursor{text: text}
	c.take("(")
	number, ok := c.number()
	if !ok || number == 0 || number > most || c.peek(0) == ':' && IsDigit(c.peek(1)) || !c.take(".", ":", "、", ")") {
		return 0, 0
	}
	return number, c.at
}

// CutItemNumber takes such a number off printed text, unless more digits follow it, as in 1.5.
func CutItemNumber(text string) (rest string, numbered bool) {
	folded := Fold(text)
	if _, n := ScanItemNumber(folded); n > 0 && (folded[n-1] != '.' || !IsDigit(At(folded, n))) {
		return string([]rune(text)[n:]), true
	}
	return text, false
}

// Circled returns the number in ① to ⑳, and 0 for any other rune.
func Circled(r rune) int {
	if r < '①' || r > '⑳' {
		return 0
	}
	return int(r-'①') + 1
}

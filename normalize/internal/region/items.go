package region

import (
	"strings"
	"unicode/utf8"

	"kebiao/internal/notation"
)

func isNumbered(folded []rune) bool {
	_, length := notation.ScanItemNumber(folded)
	return length > 0
}

// numberedItems marks the lines that begin 1., 2., 3. and so on, if each item says when it is.
func numberedItems(run []proseLine) []bool {
	begins, count, timed := make([]bool, len(run)), 0, true
	for i, line := range run {
		if number, _ := notation.ScanItemNumber(notation.Fold(line.Text)); number == count+1 && timed {
			begins[i], count, timed = true, count+1, false
		}
		timed = timed || line.Day
	}
	if count < 2 {
		clear(begins)
	}
	return begins
}

// remarkItems cuts a remark at semicolons, and at the numbers of a list that counts from 1.
func remarkItems(text string) (items []string) {
	raw, folded := []rune(text), notation.Fold(text)
	start, next := 0, 1
	cut := func(end, resume int) {
		if item := string(raw[start:end]); strings.TrimSpace(item) != "" {
			items = append(items, item)
		}
		start = resume
	}
	for i := 0; i < len(folded); i++ {
		if raw[i] == '\n' || folded[i] == ';' {
			cut(i, i+1)
			continue
		}
		if i > 0 && !strings.ContainsRune(" ;。", folded[i-1]) {
			continue
		}
		// 1.5 is no item's number.
		if number, n := notation.ScanItemNumber(folded[i:]); number == next && i+n < len(folded) && !notation.IsDigit(folded[i+n]) {
			cut(i, i+n)
			i, next = i+n-1, next+1
		}
	}
	cut(len(raw), len(raw))
	return items
}

// cutNumber takes the number off a word of a numbered list: 3.数学, ③数学, or 3 alone.
func cutNumber(word string) (number int, rest string) {
	if first, size := utf8.DecodeRuneInString(word); notation.Circled(first) > 0 {
		return notation.Circled(first), word[size:]
	}
	folded := notation.Fold(word)
	if strings.Trim(word, "0123456789") == "" {
		folded = append(folded, '.')
	}
	number, length := notation.ScanItemNumber(folded)
	raw := []rune(word)
	return number, string(raw[min(length, len(raw)):])
}

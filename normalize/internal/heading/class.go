package heading

import (
	"slices"
	"strings"
	"unicode"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// takeClass takes the name that ends in 班.
func (l line) takeClass() string {
	for end := 1; end <= len(l.folded); end++ {
		if l.folded[end-1] != '班' || end < len(l.folded) && strings.ContainsRune("级主会队长车", l.folded[end]) {
			continue
		}
		start := l.classStart(end - 1)
		end += sharersAfter(l.folded[end:])
		if strings.HasPrefix(l.text(start, end), "关于") {
			start += 2
		}
		start += afterInstitution(l.folded[start:end])
		if first, _, shared := strings.Cut(l.text(start, end), "、"); lexicon.AsClass(l.text(start, end)) >= lexicon.Likely || shared && lexicon.AsClass(strings.TrimSuffix(first, "班")+"班") >= lexicon.Likely {
			return strings.ReplaceAll(strings.Join(strings.Fields(l.take(start, end)), ""), "_", "")
		}
	}
	return ""
}

// sharersAfter returns the length of the 、2班 in 高一1班、2班.
func sharersAfter(text []rune) (n int) {
	for notation.At(text, n) == '、' {
		width := slices.Index(text[n:], '班')
		if width < 0 || strings.Trim(string(text[n+1:n+width]), "()0123456789一二三四五六七八九十") != "" {
			break
		}
		n += width + 1
	}
	return n
}

// classBefore takes a class that is named without 班 just before the word for timetable: 会计2401课表.
func (l line) classBefore(titleAt int) string {
	spans := line{l.raw[:titleAt], l.folded[:titleAt]}.words()
	if len(spans) == 0 {
		return ""
	}
	start, end := spans[len(spans)-1][0], spans[len(spans)-1][1]
	start += afterInstitution(l.folded[start:end])
	if word := l.text(start, end); !lexicon.IsNumberedClass(word) {
		return ""
	}
	return l.take(start, end)
}

// classStart walks back from 班 over the class's name. Spaces belong to it
// only around its number, as in 三 年级 2 班, where they are blanks filled in.
func (l line) classStart(at int) int {
	depth := 0
	for ; at > 0; at-- {
		switch r := l.folded[at-1]; {
		case r == ')' || r == ']':
			depth++
		case r == '(' || r == '[':
			if depth--; depth < 0 {
				return at
			}
		case r == ' ' || r == '_':
			before := strings.TrimRight(string(l.folded[:at]), " _")
			word := before[strings.LastIndexAny(before, " _")+1:]
			numbered := strings.ContainsRune("班()年", l.folded[at]) && word != "" && len(word) <= len("高一(10")
			if depth == 0 && !numbered && (!lexicon.IsGrade(word) && word != "年级" || at-len([]rune(before)) > 3 || strings.ContainsRune(string(l.folded[at:min(at+6, len(l.folded))]), '级')) {
				return at
			}
			at = len([]rune(before)) + 1
		case r == '、' && at > 2 && strings.ContainsRune(")0123456789", l.folded[at-2]) && strings.ContainsRune("(0123456789", l.folded[at]):
			// 高一1、2班 share a timetable.
		case !unicode.IsLetter(r) && !notation.IsDigit(r) && r != '-' && r != '.' && r != '·' && depth == 0:
			return at
		}
	}
	return 0
}

// afterInstitution returns where the name of a school or of a term ends, which is no part of a class's.
func afterInstitution(text []rune) int {
	const institutions lexicon.Words = "大学 学院 学校 中学 小学 校区 附中 附小 一中 二中 三中 幼儿园 学期"
	for end := len(text) - 1; end > 1; end-- {
		// In 小学一年级 the stage belongs to the school's name; in 小学教育 it does not.
		if institutions.Ends(string(text[:end])) && (end > 2 || text[end] != '教') {
			return end
		}
	}
	return 0
}

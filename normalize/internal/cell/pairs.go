package cell

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// pairMarks say of a pair of courses that the first is for odd weeks and the second for even ones.
var pairMarks = [...]string{"(单/双)", "(单双)", "(单双周)", "(单/双周)", "(单周/双周)"}

// unzipped rearranges two courses that share a period in odd and even weeks,
// where each line is a pair: 【单】甲/【双】乙 over 王/李, or 甲/乙(单/双).
// With oddFirst, a pair needs no marks. It returns nil for any other text.
func (t *Text) unzipped(oddFirst bool) *Text {
	if len(t.folded) > 80 {
		return nil
	}
	folded := string(t.folded)
	// 音乐单美术双 needs no slash.
	if odd, even, _ := strings.Cut(strings.TrimSuffix(folded, "双"), "单"); strings.HasSuffix(folded, "双") && !strings.Contains(folded, "/") && areCourses(odd, even) && !strings.ContainsAny(folded, " ()") && t.String() == folded {
		return Plain(odd + "(单)/" + even + "(双)").unzipped(false)
	}
	unmarked := oddFirst && !strings.ContainsAny(folded, "单双") && t.beginsWithPair()
	if !unmarked && (!strings.Contains(folded, "单") || !strings.Contains(folded, "双") || !strings.Contains(folded, "/") || t.slashLeadsToDetail()) {
		return nil
	}
	text, halves := t.withPairsApart().String(), [2][]string{}
	if unmarked {
		halves = [2][]string{{"(单)"}, {"(双)"}}
	}
	for _, mark := range pairMarks {
		if before, _, found := strings.Cut(notation.Folded(text), mark); found {
			runes, at := []rune(text), len([]rune(before))
			text, halves = string(runes[:at])+string(runes[at+len([]rune(mark)):]), [2][]string{{"(单)"}, {"(双)"}}
		}
	}
	// In 甲(单)/乙(双) A101 the room is that of both.
	if odd, even, _ := strings.Cut(text, "/"); strings.HasSuffix(odd, ")") || strings.HasSuffix(odd, "）") {
		if name, room, spaced := strings.Cut(even, " "); spaced && !strings.ContainsAny(odd+name, " \n") && strings.Contains(name, "双") && lexicon.AsPlace(notation.Folded(room)) >= lexicon.Likely {
			text = odd + "/" + name + "\n" + room
		}
	}
	paired := false
	for line := range strings.SplitSeq(strings.ReplaceAll(text, "／", "/"), "\n") {
		pair := strings.Split(line, "/")
		if len(pair) > 2 || !paired && len(pair) < 2 {
			return nil
		}
		for i := range halves {
			half, mark := withoutParity(pair[min(i, len(pair)-1)])
			// A mark in the middle ends one lesson, and another follows it.
			if whole := pair[min(i, len(pair)-1)]; mark != "" && !strings.Contains(whole, half) && !strings.Contains(half, " ") && !strings.ContainsAny(half, "(（") {
				return nil
			}
			if !paired && (mark == "") == (halves[i] == nil) || strings.ContainsAny(half, "周节") && strings.ContainsFunc(half, notation.IsDigit) {
				return nil
			}
			if !paired && mark != "" {
				halves[i] = []string{mark}
			}
			halves[i] = append(halves[i], half)
		}
		paired = true
	}
	both := &Text{}
	for _, half := range halves {
		both.next = gapSeam
		both.AddString(half[1]+half[0]+"\n"+strings.Join(half[2:], "\n"), lexicon.NoRole)
	}
	return both
}

func (t *Text) beginsWithPair() bool {
	first, _, _ := strings.Cut(t.String(), "\n")
	odd, even, _ := strings.Cut(notation.Folded(first), "/")
	return areCourses(strings.TrimSpace(odd), strings.TrimSpace(even))
}

func areCourses(one, other string) bool {
	return min(lexicon.AsCourse(one), lexicon.AsCourse(other)) >= lexicon.Likely && lexicon.AsPlace(other) < lexicon.Likely
}

// FirstOfPairs returns the weeks that a note gives to the first of two courses such as 音乐/美术: “/”前为单周，后为双周.
func FirstOfPairs(note string) notation.Parity {
	if !strings.Contains(note, "前") || !strings.Contains(note, "双") {
		return notation.AnyParity
	}
	words := strings.Map(func(r rune) rune {
		if strings.ContainsRune("前后单双", r) {
			return r
		}
		return -1
	}, note)
	switch {
	case !strings.ContainsAny(note, "/／") && !lexicon.Words("斜杠 斜线 两门 两科 前单后双 前双后单").Within(note):
	case lexicon.Words("前单后双 单前双后").Ends(words):
		return notation.Odd
	case lexicon.Words("前双后单 双前单后").Ends(words):
		return notation.Even
	}
	return notation.AnyParity
}

// slashLeadsToDetail reports whether a person or a room stands between the first slash and a wrap, and so ends a lesson.
func (t *Text) slashLeadsToDetail() bool {
	start := slices.Index(t.folded, '/') + 1
	for end := start + 2; end <= start+8 && end < len(t.folded); end++ {
		if t.glyphs[end].before == wrapSeam {
			word := string(t.folded[start:end])
			return notation.IsHan(t.at(end)) && max(lexicon.AsPerson(word), lexicon.AsPlace(word)) >= lexicon.Likely
		}
	}
	return false
}

// withPairsApart takes a wrap for a typed break where the marks show that one pair ends there and another begins.
func (t *Text) withPairsApart() *Text {
	apart := *t
	apart.glyphs = slices.Clone(t.glyphs)
	marksLead := t.at(0) == '单' || t.at(1) == '单'
	for i, g := range t.glyphs {
		opensPair := marksLead && notation.Closer(t.at(i)) != 0 && t.at(i+1) == '单'
		afterPair := !marksLead && isCloser(t.at(i-1)) && (t.at(i-2) == '双' || t.at(i-3) == '双' && t.at(i-2) == '周')
		if g.before == wrapSeam && (opensPair || afterPair) {
			apart.glyphs[i].before = lineSeam
		}
	}
	return &apart
}

// withoutParity cuts the mark of odd or even weeks out of a text, and returns it as (单) or (双).
func withoutParity(text string) (rest, mark string) {
	raw, folded := []rune(text), notation.Fold(text)
	for i, r := range folded {
		w, n := notation.ScanWeeks(folded[i:])
		// 音乐单/美术双 has its marks bare at the ends.
		if i == len(folded)-1 && i > 1 && (r == '单' || r == '双') {
			w, n = notation.ScanBareWeeks(folded[i:])
		}
		if n > 0 && w.List == nil && w.Parity != notation.AnyParity {
			return strings.Trim(string(raw[:i])+string(raw[i+n:]), " :："), [...]string{notation.Odd: "(单)", notation.Even: "(双)"}[w.Parity]
		}
	}
	return text, ""
}

package heading

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// owner finds the person or the room named before the word for timetable.
func (l line) owner(titleAt int, orAfter bool) string {
	// These say what kind of timetable it is, or how its owner is addressed.
	const kinds, addresses lexicon.Words = "学生个人 教师个人 个人 学生 班级 学期 理论 我的 一周 本周 教师", "的 老师 同学"
	end, possessive := titleAt, false
	for {
		before := strings.TrimRight(l.text(0, end), " ")
		end = utf8.RuneCountInString(before)
		word := cmp.Or(kinds.Suffix(before), addresses.Suffix(before))
		if word == "" {
			break
		}
		start := end - utf8.RuneCountInString(word)
		// 王老师 is all that is known of that teacher.
		if word == "老师" && notation.IsHan(notation.At(l.folded, start-1)) && !notation.IsHan(notation.At(l.folded, start-2)) {
			return l.take(start-1, end)
		}
		end, possessive = start, possessive || addresses.Has(word)
	}
	spans := line{l.raw[:end], l.folded[:end]}.words()
	if len(spans) > 0 {
		if owner := l.ownerEndingAt(spans, possessive); owner != "" {
			return owner
		}
	}
	// 课程表（王明）
	for _, span := range l.words() {
		if word := l.text(span[0], span[1]); orAfter && span[0] > titleAt && l.folded[span[0]-1] == '(' && span[1]-span[0] > 1 && lexicon.AsPerson(word) >= lexicon.Likely {
			return firstPerson(string(l.raw[span[0]:span[1]]))
		}
	}
	return ""
}

func (l line) ownerEndingAt(spans [][2]int, possessive bool) string {
	last := len(spans) - 1
	// A student's number may stand between the name and the title.
	for last > 0 && strings.Trim(l.text(spans[last][0], spans[last][1]), "0123456789") == "" {
		last--
	}
	start, end := spans[last][0], spans[last][1]
	for i := last - 1; i >= 0 && notation.IsLatin(l.folded[start]) && notation.IsLatin(l.folded[spans[i][1]-1]) && spans[i][1]+1 == start; i-- {
		start = spans[i][0]
	}
	start += afterInstitution(l.folded[start:end])
	word := l.text(start, end)
	switch person := lexicon.AsPerson(word); {
	case lexicon.Words("班主任 辅导员").Ends(strings.TrimRight(l.text(0, start), " :")):
		return ""
	case end-start < 2 || lexicon.IsGrade(word) || lexicon.Words("明天 明日").Has(word) || strings.ContainsRune("级部季年校学班令", l.folded[end-1]) && !possessive:
		return ""
	case person >= lexicon.Likely, person == lexicon.Possible && (possessive || strings.Contains(word, " ")):
		return l.take(start, end)
	case lexicon.AsPlace(word) == lexicon.Certain && strings.ContainsAny(word, "楼室馆房"):
		return l.take(start, end)
	}
	return ""
}

package dayplan

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"kebiao/internal/notation"
)

// coreSubjects have first claim to their initial, since pupils know them by it.
const coreSubjects = " 语文 数学 英语 物理 化学 生物 政治 历史 地理 体育 音乐 美术 "

// Subjects lists the subjects of the plans in order of appearance, with a short
// label for each and no two alike: 体 for 体育, then 体锻 for 体育锻炼, and 体2
// for 体育 with another teacher or room.
func Subjects(plans []Plan) (subjects []Subject, initials []string) {
	seen, periods := map[string]bool{}, map[string]int{}
	for _, plan := range plans {
		for _, p := range plan.Day {
			if key := p.Subject.Key(); !seen[key] {
				subjects, seen[key] = append(subjects, p.Subject), true
			}
			for _, l := range p.Subject {
				periods[l.Name]++
			}
		}
	}
	taken := map[string]bool{}
	ofCourse := courseInitials(periods, taken)
	initials, used := make([]string, len(subjects)), map[string]bool{}
	for i, s := range subjects {
		var parts []string
		for _, l := range shortened(s) {
			parts = append(parts, cmp.Or(ofCourse[l.Name], l.Name))
		}
		initial := strings.Join(parts, "/")
		if used[initial] {
			initial = numbered(initial, taken)
		}
		initials[i], used[initial], taken[initial] = initial, true, true
	}
	return subjects, initials
}

// courseInitials gives the shortest initials to the courses with the most periods.
func courseInitials(periods map[string]int, taken map[string]bool) map[string]string {
	initials := map[string]string{}
	rank := func(name string) int {
		if strings.Contains(coreSubjects, " "+essence(name)+" ") {
			return 0
		}
		return 1
	}
	holders := map[string]string{}
	for _, name := range slices.SortedFunc(maps.Keys(periods), func(a, b string) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(periods[b], periods[a]), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	}) {
		first, rest := lettersOf(name)
		initial := first
		// The letter that tells a course from the one that has its initial says most.
		for _, r := range slices.Concat(slices.DeleteFunc(slices.Clone(rest), func(r rune) bool { return strings.ContainsRune(holders[first], r) }), rest) {
			if taken[initial] {
				initial = first + string(r)
			}
		}
		if taken[initial] {
			initial = numbered(first, taken)
		}
		initials[name], holders[initial], taken[initial] = initial, name, true
	}
	return initials
}

// essence drops the words that many courses begin with.
func essence(name string) string {
	for _, common := range []string{"大学生", "大学", "高等", "中国", "高中", "初中", "小学"} {
		if rest, ok := strings.CutPrefix(name, common); ok && utf8.RuneCountInString(rest) >= 2 {
			return rest
		}
	}
	return name
}

// lettersOf returns a name's own initial, and the letters that may be added to it.
func lettersOf(name string) (first string, rest []rune) {
	var letters, wordStarts []rune
	previous := ' '
	for _, r := range essence(name) {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			if letters = append(letters, r); !notation.IsLatin(r) || !notation.IsLatin(previous) {
				wordStarts = append(wordStarts, unicode.ToUpper(r))
			}
		}
		previous = r
	}
	if len(letters) == 0 {
		return string([]rune(name)[:1]), nil
	}
	return string(wordStarts[:1]), slices.Concat(wordStarts[1:], letters[1:])
}

func numbered(initial string, taken map[string]bool) string {
	for n := 2; ; n++ {
		if candidate := initial + strconv.Itoa(n); !taken[candidate] {
			return candidate
		}
	}
}

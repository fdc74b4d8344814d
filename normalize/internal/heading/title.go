package heading

import (
	"cmp"
	"strings"
	"unicode"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

var (
	titleWords = [...]string{"课程安排表", "课程时间表", "课程总表", "总课程表", "总课表", "课程表", "功课表", "日课表", "授课表", "任课表", "上课表", "课表", "课程安排", "上课安排", "日程表", "Timetable", "Schedule"}
	// kindWords say what kind of timetable it is, not whose.
	kindWords = [...]string{"学生个人", "教师个人", "个人", "学生", "班级", "学期", "理论", "我的", "一周", "本周", "的"}
	// institutions end the name of a school, which is no part of a class's.
	institutions = [...]string{"大学", "学院", "学校", "中学", "小学", "校区", "附中", "附小", "一中", "二中", "三中", "幼儿园"}
)

// readTitle reads 王明的课表, 高一(3)班课程表 and a class's name standing alone.
func (f *Facts) readTitle(l line) {
	titleAt := len(l.folded)
	for _, word := range titleWords {
		if start, end := l.index(word); end > 0 && (end == len(l.folded) || !notation.IsLatin(l.folded[end])) {
			f.Title, titleAt = true, min(titleAt, start)
			l.take(start, end)
		}
	}
	short := len(lexicon.Squeeze(string(l.folded))) <= 30*len("字")
	if !f.Title && !short {
		return
	}
	f.readWhen(l)
	if class := l.takeClass(); f.Class == "" {
		f.Class = class
	}
	for _, word := range []string{"教师", "老师"} {
		if _, end := l.index(word); f.Title && end > 0 && end <= titleAt {
			f.Teaching = true
		}
	}
	for _, span := range l.words() {
		switch word := string(l.folded[span[0]:span[1]]); {
		case lexicon.IsGrade(word):
			f.Grade = cmp.Or(f.Grade, l.take(span[0], span[1]))
		case strings.HasSuffix(word, "专业") && span[1]-span[0] > 3:
			start := span[0] + afterInstitution(l.folded[span[0]:span[1]])
			if grade := strings.Index(string(l.folded[start:span[1]]), "级"); grade == len("2026") {
				f.Grade = cmp.Or(f.Grade, l.take(start, start+grade+1))
			}
			f.Major = cmp.Or(f.Major, l.take(start, span[1]-2))
			l.take(span[1]-2, span[1])
		}
	}
	if f.Title && f.Class == "" {
		f.Class = l.classBefore(titleAt)
	}
	if f.Title && f.Owner == "" {
		f.Owner = l.owner(titleAt, f.Class == "" && f.Major == "")
	}
}

// readWhen takes the weeks or the day that a title is limited to.
func (f *Facts) readWhen(l line) {
	var weeks []notation.Weeks
	var days []int
	for i := range l.folded {
		if i > 0 && notation.IsDigit(l.folded[i-1]) {
			continue
		}
		if w, n := notation.ScanWeeks(l.folded[i:]); n > 0 && l.folded[i] != ' ' && l.folded[i] != '一' && l.folded[i] != '每' {
			weeks = append(weeks, w)
			l.take(i, i+n)
		} else if day, n := notation.ScanWeekday(l.folded[i:]); n > 0 && (i+n == len(l.folded) || !notation.IsHan(l.folded[i+n])) && notation.IsHan(l.folded[i]) {
			days = append(days, day)
			l.take(i, i+n)
		}
	}
	// Which weeks are the long ones is not printed.
	for _, word := range []string{"大周", "小周"} {
		if start, end := l.index(word); end > 0 && f.Title {
			weeks = append(weeks, notation.Weeks{Unsure: true})
			l.take(start, end)
		}
	}
	for _, mark := range []string{"非本周", "本周", "当前周"} {
		if start, end := l.index(mark); end > 0 && len(weeks) == 1 {
			l.take(start, end)
		}
	}
	// A sentence that only mentions a week limits nothing.
	if rest := lexicon.Squeeze(string(l.folded)); !f.Title && strings.IndexFunc(rest, notation.IsHan) >= 0 && lexicon.AsClass(rest) < lexicon.Likely && strings.Trim(rest, "0123456789年月日至-./()") != "" {
		return
	}
	if len(weeks) == 1 {
		f.Weeks = &weeks[0]
	}
	if len(days) == 1 {
		f.Day = days[0]
	}
}

// words returns the stretches between spaces and brackets.
func (l line) words() (spans [][2]int) {
	start := 0
	for i := 0; i <= len(l.folded); i++ {
		if i < len(l.folded) && !strings.ContainsRune(" ()[]【】<>《》“”\":|_,-", l.folded[i]) {
			continue
		}
		if i > start {
			spans = append(spans, [2]int{start, i})
		}
		start = i + 1
	}
	return spans
}

func afterInstitution(text []rune) int {
	for end := len(text) - 1; end > 1; end-- {
		for _, word := range institutions {
			// In 小学一年级 the stage belongs to the school's name; in 小学教育 it does not.
			if strings.HasSuffix(string(text[:end]), word) && (end > 2 || text[end] != '教') {
				return end
			}
		}
	}
	return 0
}

// takeClass takes the name that ends in 班.
func (l line) takeClass() string {
	for end := 1; end <= len(l.folded); end++ {
		if l.folded[end-1] != '班' || end < len(l.folded) && strings.ContainsRune("级主会队长车", l.folded[end]) {
			continue
		}
		start := l.classStart(end - 1)
		if strings.HasPrefix(string(l.folded[start:end]), "关于") {
			start += 2
		}
		start += afterInstitution(l.folded[start:end])
		if lexicon.AsClass(string(l.folded[start:end])) >= lexicon.Likely {
			return strings.ReplaceAll(strings.Join(strings.Fields(l.take(start, end)), ""), "_", "")
		}
	}
	return ""
}

// classBefore takes a class that is named without 班 just before the word for timetable: 会计2401课表.
func (l line) classBefore(titleAt int) string {
	spans := line{l.raw[:titleAt], l.folded[:titleAt]}.words()
	if len(spans) == 0 {
		return ""
	}
	start, end := spans[len(spans)-1][0], spans[len(spans)-1][1]
	start += afterInstitution(l.folded[start:end])
	if word := string(l.folded[start:end]); !lexicon.IsNumberedClass(word) {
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
		case !unicode.IsLetter(r) && !notation.IsDigit(r) && r != '-' && r != '.' && r != '·' && depth == 0:
			return at
		}
	}
	return 0
}

// owner finds the person or the room named before the word for timetable.
func (l line) owner(titleAt int, orAfter bool) string {
	possessive := false
	end := titleAt
	for trimmed := true; trimmed; {
		trimmed = false
		for end > 0 && l.folded[end-1] == ' ' {
			end--
		}
		for _, word := range append(kindWords[:], "老师", "教师", "同学") {
			if strings.HasSuffix(string(l.folded[:end]), word) {
				possessive = possessive || word == "的" || word == "老师" || word == "同学"
				n := len([]rune(word))
				// 王老师 is all that is known of that teacher.
				if word == "老师" && end-n > 0 && (end-n == 1 || !notation.IsHan(l.folded[end-n-2])) && notation.IsHan(l.folded[end-n-1]) {
					return l.take(end-n-1, end)
				}
				end, trimmed = end-n, true
				break
			}
		}
	}
	spans := line{l.raw[:end], l.folded[:end]}.words()
	if len(spans) > 0 {
		if owner := l.ownerEndingAt(spans, possessive); owner != "" {
			return owner
		}
	}
	// 课程表（王明）
	for _, span := range l.words() {
		if word := string(l.folded[span[0]:span[1]]); orAfter && span[0] > titleAt && l.folded[span[0]-1] == '(' && span[1]-span[0] > 1 && lexicon.AsPerson(word) >= lexicon.Likely {
			return firstPerson(string(l.raw[span[0]:span[1]]))
		}
	}
	return ""
}

func (l line) ownerEndingAt(spans [][2]int, possessive bool) string {
	last := len(spans) - 1
	// A student's number may stand between the name and the title.
	for last > 0 && strings.Trim(string(l.folded[spans[last][0]:spans[last][1]]), "0123456789") == "" {
		last--
	}
	start, end := spans[last][0], spans[last][1]
	for i := last - 1; i >= 0 && notation.IsLatin(l.folded[start]) && notation.IsLatin(l.folded[spans[i][1]-1]) && spans[i][1]+1 == start; i-- {
		start = spans[i][0]
	}
	start += afterInstitution(l.folded[start:end])
	word := string(l.folded[start:end])
	switch person := lexicon.AsPerson(word); {
	case end-start < 2 || lexicon.IsGrade(word) || strings.ContainsRune("级部季年校学班令", l.folded[end-1]) && !possessive:
		return ""
	case person >= lexicon.Likely, person == lexicon.Possible && (possessive || strings.Contains(word, " ")):
		return l.take(start, end)
	case lexicon.AsPlace(word) == lexicon.Certain && strings.ContainsAny(word, "楼室馆房"):
		return l.take(start, end)
	}
	return ""
}

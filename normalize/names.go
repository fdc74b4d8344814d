package normalize

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/lexicon"
)

// This file doubts the names that may be something else.

func (d *draft) checkName(l cell.Lesson, norms norms) {
	name := notation.Folded(l.Name)
	course := lexicon.AsCourse(name)
	if course < lexicon.Likely {
		d.certainty -= 0.05
	}
	if l.Name == "" {
		return
	}
	if strings.ContainsRune(l.Printed, utf8.RuneError) {
		d.doubt(codeUnreadText, "这里有无法识别的字符，请核对。")
	} else if other := cmp.Or(otherThanName(name, course, l, norms), otherThanBareName(name, course, l, norms)); other != "" {
		d.doubt(codeOddName, "课程名称「%s」%s，请核对。", l.Name, other)
	}
}

// otherThanName says what else a name may be or hold, whatever calls it one.
func otherThanName(name string, course lexicon.Likeness, l cell.Lesson, norms norms) string {
	const longest = 40
	length := utf8.RuneCountInString(name)
	switch {
	case mentionsTime(name), lexicon.IsProse(name) && course < lexicon.Certain, length > longest && strings.ContainsFunc(name, notation.IsHan):
		return "里可能混入了别的内容"
	case course == lexicon.Unlike, lexicon.AsPlace(name) >= lexicon.Likely && strings.ContainsFunc(name, notation.IsDigit) && (l.Room == "" || course < lexicon.Likely):
		return "看起来像教室或编号"
	case norms.rooms && l.Room == "" && endsInRoomNumber(name):
		return "里可能混入了教室"
	case lexicon.AreTwoSubjects(name), strings.Contains(name, "、") && !slices.ContainsFunc(strings.Split(name, "、"), func(part string) bool { return !lexicon.IsSubject(part) }):
		return "可能是几门课"
	case lexicon.IsFormText(name):
		return "看起来像表头"
	case lexicon.Words("同左 同右 同前 同上 同下").Has(name):
		return "可能指另一格的课"
	case length == 1 && course < lexicon.Likely && !norms.abbreviates:
		return "只有一个字"
	}
	return ""
}

// otherThanBareName does the same for a name that no label or header vouches for.
func otherThanBareName(name string, course lexicon.Likeness, l cell.Lesson, norms norms) string {
	switch {
	case l.NameLabelled:
	case lexicon.Words("元旦 清明 清明节 劳动节 五一 端午 端午节 中秋 中秋节 国庆 国庆节").Has(name):
		return "可能是放假"
	case beginsWithClass(name), l.Offset > 0 && l.Room == "" && course < lexicon.Likely && lexicon.AsPlace(name) > lexicon.Unlike && notation.IsDigit(rune(name[len(name)-1])),
		l.Classes == nil && lexicon.IsNumberedClass(name):
		return "里可能混入了班级或教室"
	case l.Classes != nil && lexicon.AsClass(name) >= lexicon.Likely && course < lexicon.Likely:
		return "看起来像班级"
	case l.Offset > 0 && lexicon.IsKindOfHours(name):
		return "可能是前一门课的一部分"
	case l.Teachers != nil:
	case (norms.teachers || strings.HasSuffix(name, "]")) && lexicon.EndsWithPossibleName(name):
		return "的括号里可能是教师"
	case norms.teachers && lexicon.TrailingPerson(name) != "":
		return "的末尾可能是教师"
	case (norms.teachers || norms.peopleAsNames || norms.names[l.Name] == 1) && course < lexicon.Likely && lexicon.AsPerson(name) >= lexicon.Likely:
		return "看起来像人名"
	}
	return ""
}

func beginsWithClass(name string) bool {
	first, _, more := strings.Cut(name, " ")
	return more && lexicon.AsClass(first) >= lexicon.Likely
}

func endsInRoomNumber(name string) bool {
	return len(name)-len(strings.TrimRightFunc(name, notation.IsDigit)) >= len("301")
}

package dated

import (
	"strconv"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/heading"
	"kebiao/normalize/internal/lexicon"
)

// An Owner is whose an event is. The zero value is everyone.
type Owner struct{ Grade, Class, Person string }

// ownerIn finds the class, the grade or the person that a title or a line of details names.
func ownerIn(line string, facts heading.Facts) Owner {
	o := Owner{Grade: facts.Grade, Class: facts.Class}
	if strings.ContainsAny(line, ":：") {
		o.Person = facts.Owner
	}
	if text := lexicon.Reduce(line); o == (Owner{}) {
		const grades words = "高一 高二 高三 初一 初二 初三 一年级 二年级 三年级 四年级 五年级 六年级 七年级 八年级 九年级"
		// A title that names two grades is neither's.
		if grade := grades.Find(text); grade != "" && !grades.Within(strings.ReplaceAll(text, grade, "")) && !strings.ContainsAny(text, "、至") {
			o.Grade = grade
		}
	}
	return o
}

// asOwners reads a label that names one or more grades or classes, or returns nil.
func asOwners(printed string) (owners []Owner) {
	printed = strings.TrimSpace(printed)
	// 七、八年级 and 一至三年级 share their last word.
	if numerals, ok := strings.CutSuffix(lexicon.Reduce(printed), "年级"); ok && strings.Trim(numerals, "一二三四五六七八九、,-至") == "" {
		const all = "一二三四五六七八九"
		if from, to, isRun := strings.Cut(strings.ReplaceAll(numerals, "至", "-"), "-"); isRun && from != "" && strings.Index(all, to) > strings.Index(all, from) && strings.Contains(all, from) {
			numerals = all[strings.Index(all, from) : strings.Index(all, to)+len(to)]
		}
		for _, r := range numerals {
			if strings.ContainsRune(all, r) {
				owners = append(owners, Owner{Grade: string(r) + "年级"})
			}
		}
		return owners
	}
	for _, name := range splitNames(printed) {
		switch folded := notation.Folded(name); {
		case lexicon.IsGrade(folded):
			owners = append(owners, Owner{Grade: name})
		case lexicon.AsClass(folded) >= lexicon.Likely && strings.HasSuffix(name, "班"):
			owners = append(owners, Owner{Class: name})
		default:
			return nil
		}
	}
	return owners
}

func splitNames(printed string) (names []string) {
	for name := range strings.FieldsFuncSeq(printed, func(r rune) bool { return strings.ContainsRune("、,，;；/\n", r) }) {
		if name = lexicon.Squeeze(name); name != "" {
			names = append(names, name)
		}
	}
	return spellOutClasses(names)
}

// spellOutClasses gives each class of 高一4、5班 and 高一1-3班 its whole name.
func spellOutClasses(names []string) (whole []string) {
	const numbering, most = "0123456789()（）-~～—至", 40
	grade := ""
	for i, name := range names {
		stem := strings.TrimSuffix(name, "班")
		before := strings.TrimRight(stem, numbering)
		if before != "" {
			grade = before
		}
		number := stem[len(before):]
		if number == "" || !strings.HasSuffix(names[len(names)-1], "班") || stem == name && strings.Trim(names[min(i+1, len(names)-1)], numbering+"班") != "" {
			whole = append(whole, name)
			continue
		}
		// Outside schools, 计科24-1班 is one class.
		first, last, _ := strings.Cut(strings.NewReplacer("(", "", ")", "", "至", "-").Replace(notation.Folded(number)), "-")
		from, _ := strconv.Atoi(first)
		to, _ := strconv.Atoi(last)
		if from == 0 || to <= from || to > most || !lexicon.IsGrade(grade) {
			whole = append(whole, grade+number+"班")
			continue
		}
		for n := from; n <= to; n++ {
			whole = append(whole, grade+strconv.Itoa(n)+"班")
		}
	}
	return whole
}

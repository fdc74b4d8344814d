package rotation

import (
	"slices"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// A role is what a header says of the cells that it governs.
type role uint8

const (
	noRole role = iota
	weekRole
	dateRole
	groupRole
	// classRole stands in for groups where a list has none.
	classRole
	topicRole
	roomRole
	teacherRole
	courseRole
	codeRole
	// slotRole is a weekday, a period or a time, which makes the table one of lessons.
	slotRole
	remarkRole
)

func topicHeader(text string) bool {
	return lexicon.KnownField(text) == lexicon.Topic || words("实验题目 实验 项目 项目名称 实训项目 实训内容 题目 experiment").Has(text)
}

func roleOf(header string) role {
	text := lexicon.Reduce(header)
	switch known := lexicon.Field(text); {
	case topicHeader(text) || text == "内容" || text == "名称":
		return topicRole
	case words("编号 代号 序号 代码 实验编号 实验代号 实验序号 项目编号").Has(text):
		return codeRole
	case known == lexicon.Group || text == "小组" || text == "组":
		return groupRole
	case known == lexicon.Classes:
		return classRole
	case known == lexicon.Weeks || text == "周":
		return weekRole
	case known == lexicon.Date:
		return dateRole
	case known == lexicon.Room || text == "实验室" || text == "房间":
		return roomRole
	case known == lexicon.Teacher:
		return teacherRole
	case known == lexicon.Name:
		return courseRole
	case known == lexicon.Day || known == lexicon.Periods || known == lexicon.When || known == lexicon.StartTime:
		return slotRole
	case known != lexicon.NoRole:
		return remarkRole
	}
	return noRole
}

// marked returns the role of text that says by itself that it is a week, a date or a group.
func marked(text string) role {
	if readWeeks(text, false) != nil {
		return weekRole
	}
	if readGroups(text, false) != nil && roleOf(text) == noRole {
		return groupRole
	}
	if _, n := notation.ScanDate([]rune(lexicon.Reduce(text))); n > 0 {
		return dateRole
	}
	return noRole
}

// cornerRoles reads 组别\周次, in which the first names the rows and the second the columns, or the other way round.
func cornerRoles(corner string) (roles []role) {
	text := lexicon.Reduce(corner)
	for _, known := range []struct {
		role  role
		words words
	}{{weekRole, "周"}, {groupRole, "组"}, {topicRole, "实验 项目 内容"}} {
		if known.words.Within(text) && len(text) < 40 && marked(corner) == noRole {
			roles = append(roles, known.role)
		}
	}
	return roles
}

// isDate also takes 9.15 and 9/15, but not 3-4, which counts weeks.
func isDate(text string) bool {
	folded := notation.Fold(text)
	_, short := notation.ScanShortDate(folded)
	return marked(text) == dateRole || short > 0 && !slices.Contains(folded[:short], '-') && !slices.Contains(folded, '周')
}

func isSlot(text string) bool {
	folded := []rune(lexicon.Reduce(text))
	_, day := notation.ScanWeekday(folded)
	_, periods := notation.ScanPeriods(folded)
	_, clock := notation.ScanClock(folded)
	return day+periods+clock > 0
}

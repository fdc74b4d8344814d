package rotation

import (
	"cmp"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"kebiao/schedule"
)

const labWords words = "实验 实训"

func isLabTitle(text string) bool {
	return len(text) < 150 && labWords.Within(text) && isRotationTitle(text) && !strings.ContainsAny(text, "。；")
}

func isRotationTitle(text string) bool {
	return words("轮换 轮转 循环表 轮次 分组 实验安排 实验进度 实验计划 rotation").Within(lexicon.Reduce(text))
}

// nameCourse gives the course of the titles to the turns that name none.
func (t *Table) nameCourse() {
	course := courseInTitles(t.Titles)
	for i := range t.Turns {
		t.Turns[i].Course = cmp.Or(t.Turns[i].Course, course)
	}
}

// courseInTitles returns the 大学物理实验 of 2026年秋季学期大学物理实验分组轮换表.
func courseInTitles(titles []string) string {
	for _, title := range titles {
		if _, inner, found := strings.Cut(title, "《"); found {
			name, _, _ := strings.Cut(inner, "》")
			return name
		}
		if _, value, found := strings.Cut(strings.Replace(title, "课程名称", "课程", 1), "课程："); found && strings.TrimSpace(value) != "" {
			return strings.Fields(value)[0]
		}
	}
	for _, title := range titles {
		end := len(title)
		for word := range strings.FieldsSeq("分组 轮换 轮转 循环 轮次 安排 进度 计划 课表") {
			if i := strings.Index(title, word); i >= 0 {
				end = min(end, i)
			}
		}
		name := []rune(title[:end])
		if _, _, after := notation.FindSemester(notation.Fold(string(name))); after > 0 {
			name = name[after:]
		}
		if pieces := strings.Fields(string(name)); end < len(title) && len(pieces) > 0 && len(pieces[len(pieces)-1]) > len("表") {
			return pieces[len(pieces)-1]
		}
	}
	return schedule.UnnamedLab
}

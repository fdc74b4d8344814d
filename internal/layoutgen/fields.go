package layoutgen

import (
	"fmt"
	"slices"
	"strings"
)

// boldMark begins a line that is set in bold where the format can.
const boldMark = "\x01"

// fieldOrder returns the letters of a lesson's fields: name, teacher, room,
// weeks, periods, and the noise of a code, a class and credits.
func (g *generator) fieldOrder() string {
	order := []byte("trwp")
	for _, noise := range []byte("kcx") {
		if g.university && g.chance("noise-"+string(noise), 15) {
			order = append(order, noise)
		}
	}
	g.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	at := 0
	if g.university && g.chance("name-second", 12) {
		at = 1
	}
	return g.choose("order", string(slices.Insert(order, at, 'n')))
}

func (g *generator) teachers(l Lesson) string {
	names := slices.Clone(l.Teachers)
	for i := range names {
		if g.university && names[i][0] > 'z' && g.chance("titles", 12) {
			names[i] += fmt.Sprintf(g.choose("title", "(%s)", "%s", " %s"), []string{"教授", "副教授", "讲师"}[len(l.Name)%3])
		}
	}
	return strings.Join(names, g.choose("teacher-comma", ",", "、", "，"))
}

// field prints one field of a lesson, or nothing if the lesson lacks it.
func (g *generator) field(l Lesson, letter rune, withPeriods bool) string {
	labelled := g.chance("labelled", 20)
	var label, value string
	switch letter {
	case 'n':
		if value = l.Name; g.university && g.chance("kind-marks", 12) {
			value += string([]rune("★☆◆○")[l.credits-1])
		}
		if labelled && g.chance("name-labelled", 30) {
			label = g.choose("name-label", "课程", "课程名称")
		}
	case 't':
		if label, value = g.choose("teacher-label", "教师", "任课教师", "老师"), g.teachers(l); value != "" && !labelled {
			value = fmt.Sprintf(g.choose("teacher-brackets", "%s", "%s", "%s", "%s", "(%s)", "（%s）", "[%s]"), value)
		}
	case 'r':
		if label, value = g.choose("room-label", "地点", "教室", "上课地点", "场地"), l.Room; value != "" && !labelled {
			value = fmt.Sprintf(g.choose("room-brackets", "%s", "%s", "%s", "%s", "%s", "@%s", "[%s]", "【%s】"), value)
		}
	case 'w':
		label, value = g.choose("weeks-label", "周次", "周数", "上课周次"), g.weeks(l, labelled)
	case 'p':
		if withPeriods {
			label, value = "节次", g.periodsInText(l.First, l.Last)
		}
	case 'k':
		label, value = "课程号", fmt.Sprintf(g.choose("code", "%s", "(%s)", "[%s]", "B%s"), l.code)
	case 'c':
		label, value = "班级", l.class
	case 'x':
		if label, value = "学分", fmt.Sprint(l.credits, ".0"); !labelled {
			value += "学分"
		}
	}
	if value == "" || label == "" || !labelled {
		return value
	}
	return label + g.choose("colon", "：", ":", ": ") + value
}

// lessonText prints a lesson's fields, on one line if it must.
func (g *generator) lessonText(l Lesson, withPeriods, oneLine bool) string {
	separator := g.choose("separator", "\n", "\n", "\n", "\n", "\n", " ", " ", "/", "/", "，", "；", "◇", " | ", "name-line")
	if oneLine && (separator == "\n" || separator == "name-line") {
		separator = " "
	}
	var text string
	last := ' '
	for _, letter := range g.fieldOrder() {
		value := g.field(l, letter, withPeriods)
		switch {
		case value == "":
			continue
		case letter == 'n' && (separator == "\n" || separator == "name-line" && text == "") && g.chance("bold-names", 30):
			value = boldMark + value
		}
		switch {
		case text == "":
		case separator == "name-line" && last == 'n':
			text += "\n"
		case separator == "name-line":
			text += g.choose("after-name-line", "/", " ")
		case strings.ContainsRune("([（【{", []rune(value)[0]) && g.chance("brackets-glued", 35) && !strings.HasPrefix(text, boldMark):
		default:
			text += separator
		}
		text, last = text+value, letter
	}
	return text
}

// cellText prints the lessons that share a cell.
func (g *generator) cellText(lessons []Lesson, withPeriods bool) string {
	var texts []string
	for _, l := range lessons {
		texts = append(texts, g.lessonText(l, withPeriods, false))
	}
	if len(texts) == 0 {
		return g.choose("empty", "", "", "", "", "", "/", "—", "无")
	}
	return strings.Join(texts, g.choose("between-lessons", "\n", "\n", "\n\n", "\n----------\n", ";\n"))
}

package normalize

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/lexicon"
)

// A field is in doubt where it looks like something else as well, and the more so
// where the lesson lacks that other thing and its neighbours have it.

// check raises the doubts that a lesson's own text gives cause for.
func (p *part) check(d *draft, l cell.Lesson, norms norms) {
	// All the meetings of a course share its text, so each is given only so much of a very long one.
	const longestText = 2000
	if len(l.Printed) > longestText {
		l.Printed = strings.ToValidUTF8(l.Printed[:longestText], "")
	}
	d.checkName(l, norms)
	d.checkTeachers(l, norms)
	d.checkLeftovers(l, norms)
	p.checkRoom(d, l, norms)
	paired := p.checkPair(d, l)
	if l.Contested && len(d.doubts) == 0 && l.Name != "" && !paired {
		d.doubt(codeUnsureField, "这段文字不止一种读法，请核对「%s」的名称、教室和时间。", d.Name)
	}
	if norms.weeks && !d.namesWeeks {
		d.doubt(codeMissingWeeks, "其他课都写了周次，「%s」却没有读到，已按每周都上处理，请核对。", d.Name)
	}
}

// checkPair deals with one name that may be two courses which take turns: 音乐/美术. It reports whether nothing says when.
func (p *part) checkPair(d *draft, l cell.Lesson) (unmarked bool) {
	odd, even, _ := strings.Cut(notation.Folded(l.Name), "/")
	if even == "" || min(lexicon.AsCourse(odd), lexicon.AsCourse(even)) < lexicon.Likely {
		return false
	}
	if strings.Contains(l.Printed, "周/") && strings.Count(l.Printed, "周") > 1 || strings.Contains(l.Printed, "单/双") || l.Weeks.Parity != notation.AnyParity {
		d.doubt(codeOddName, "「%s」可能是周次不同的两门课，请核对。", l.Name)
	}
	if !d.namesWeeks {
		p.assume(codeAlternateWeeks, d.Source, "「%s」没有注明单双周，已作为一门每周都上的课。", d.Name)
	}
	return !d.namesWeeks
}

// checkLeftovers doubts the text that was given no role, or none for sure.
func (d *draft) checkLeftovers(l cell.Lesson, norms norms) {
	if !norms.weeks && qualifiesWeeks(l.Printed) || strings.Contains(l.Printed, "每月") || len(l.Days) > 1 && strings.Contains(l.Printed, "除") {
		d.doubt(codeUnsureWeeks, "上课的周次或星期还带有别的说明，没有读懂，请核对。")
	}
	// The word may be part of the name, which a teaching class repeats: 互换性与技术测量.
	if word := moveWords.Find(l.Printed); word != "" && l.Remarks == nil && !strings.Contains(l.Name, word) {
		d.doubt(codeUnplacedText, "这里提到了调课或换教室，没有应用到课表，请核对。")
	}
	if i := slices.IndexFunc(l.Classes, func(class string) bool { return strings.Contains(class, "停") }); i >= 0 {
		d.doubt(codeUnsureWeeks, "没有读懂「%s」，请核对上课的日期。", l.Classes[i])
	}
	if slices.ContainsFunc(l.Teachers, isTime) {
		d.doubt(codeUnsureField, "「%s」已当作教师；如果它是上课时间，请核对。", d.Teacher)
	}
	for _, text := range l.Unsure {
		d.doubt(codeUnsureField, "不能确定「%s」是教室、教师还是别的内容，请核对。", text)
	}
	for _, stray := range l.Strays {
		d.certainty -= 0.1
		folded := notation.Folded(stray)
		// Beside a lesson that has all its fields, other text is only a remark.
		complete := (l.Room != "" || !norms.rooms) && l.NamesWeeks && !strings.HasSuffix(l.Printed, l.Name+stray)
		if !complete || mayMatter(folded) || strings.Contains(l.Printed, "周"+stray) {
			d.doubt(codeUnreadText, "没有读懂「%s」，已放入备注，请核对。", stray)
		}
	}
}

func (p *part) checkRoom(d *draft, l cell.Lesson, norms norms) {
	if l.Teachers == nil && norms.peopleInRooms && !p.has(codeUnsureField) && lexicon.LeadingPerson(l.Room) != "" {
		p.doubt(codeUnsureField, d.Source, "地点「%s」的开头可能是教师，请核对各门课的地点。", l.Room)
	}
	room := notation.Folded(l.Room)
	if l.Teachers == nil && norms.teachers && lexicon.EndsWithPossibleName(room) && !lexicon.DescribesPlace(strings.TrimRight(room[strings.LastIndexAny(room, "([")+1:], ")]")) {
		d.doubt(codeUnsureField, "地点「%s」的括号里可能是教师，请核对。", l.Room)
	}
	if mentionsTime(l.Room) {
		d.doubt(codeUnsureField, "地点「%s」里可能混入了上课时间，请核对。", l.Room)
	}
	if len(room) == len("3-1") && room[1] == '-' && lexicon.IsSubject(notation.Folded(l.Name)) && l.Classes == nil && !p.has(codeUnsureField) {
		p.doubt(codeUnsureField, d.Source, "「%s」已当作教室；如果它是班级，请核对各门课的地点。", l.Room)
	}
	if l.Room != "" && len(l.Classes) == 1 && !l.ClassesLabelled && isMoreLikeRoom(notation.Folded(l.Classes[0])) {
		d.doubt(codeUnsureField, "「%s」已当作班级，「%s」已当作教室，请核对。", l.Classes[0], l.Room)
	}
	if l.Room == "" && !norms.rooms && len(l.Classes) == 1 && !l.ClassesLabelled && lexicon.IsNumberedClass(notation.Folded(l.Classes[0])) && !p.has(codeUnsureField) {
		p.doubt(codeUnsureField, d.Source, "「%s」已当作班级；如果它是教室，请核对各门课的地点。", l.Classes[0])
	}
	if l.Room == "" && norms.rooms && (!norms.codes || !norms.codeShapes[shapeOf(l.Code)]) && (lexicon.AsPlace(notation.Folded(l.Code)) == lexicon.Certain || len(l.Code) == len("110305") && !norms.codes) {
		d.doubt(codeUnsureField, "「%s」已当作课程代码；如果它是教室，请核对。", l.Code)
	}
}

// isMoreLikeRoom matches a class that is three digits after one character or a dash: 外304, 东南-201.
func isMoreLikeRoom(class string) bool {
	stem := strings.TrimRightFunc(class, notation.IsDigit)
	return len(class)-len(stem) == len("304") && lexicon.AsPlace(class) >= lexicon.Likely && (strings.HasSuffix(stem, "-") || len(stem) == len("外"))
}

// checkTeachers doubts a teacher who may be the end of the name, or the room.
func (d *draft) checkTeachers(l cell.Lesson, norms norms) {
	last := len(l.Teachers) - 1
	if last < 0 || l.NameLabelled {
		return
	}
	key := lexicon.Key(l.Teachers[0])
	glued := func(word string) bool { return strings.Contains(lexicon.Key(word), d.key+key) }
	switch {
	case lexicon.AsPerson(key) < lexicon.Likely && lexicon.Key(l.Printed) == key+d.key && len(key) > len("王"),
		norms.noTeachers && slices.ContainsFunc(strings.Fields(l.Printed), glued) && lexicon.AsPerson(key) < lexicon.Certain && len(key) > len("王") && key != "外教",
		last > 0 && len(key) == len("武术") && lexicon.EndsCourse(key) && !strings.ContainsAny(l.Printed, "、,，"):
		d.doubt(codeOddName, "「%s」已当作教师；如果它是课程名称的一部分，请核对。", l.Teachers[0])
	case last > 0 && l.Room == "" && norms.rooms && !strings.ContainsAny(l.Printed, "、,，/;；"):
		d.doubt(codeUnsureField, "没有读到教室，「%s」都已当作教师，请核对。", d.Teacher)
	}
}

// qualifiesWeeks reports whether a bracket opens with weeks and goes on with words: (第3周小测), (单周在实验室).
func qualifiesWeeks(printed string) bool {
	folded := notation.Fold(printed)
	for i, r := range folded {
		if r != '(' {
			continue
		}
		if _, n := notation.ScanWeeks(folded[i+1:]); n > 0 && folded[i+n] == '周' && i+n+1 < len(folded) && notation.IsHan(folded[i+n+1]) {
			rest := string(folded[i+n+1 : min(len(folded), i+n+4)])
			if !lexicon.Words("无课 没课 停 不上 除外 休 放假 第 周 星期").Begins(rest) {
				return true
			}
		}
	}
	return false
}

// mayMatter reports whether folded text that was given no role may be a time, a place or another course.
func mayMatter(text string) bool {
	return mentionsTime(text) || strings.ContainsAny(text, "单双调停补改") || lexicon.AsPlace(text) >= lexicon.Likely || lexicon.Words("庭 房 间 棚 站").Ends(text) || lexicon.IsSubject(text) ||
		strings.Trim(text, "0123456789-,/.× 一二三四五六七八九十月日号早晚午起止至到") == ""
}

// saysSomething tells words from marks and from those that only say that a period is free.
func saysSomething(text string) bool {
	folded := notation.Folded(text)
	return strings.ContainsFunc(folded, notation.IsHan) && !lexicon.IsBlank(folded)
}

// isTime is mentionsTime for a teacher, whose name may well begin like a weekday: 周天明.
func isTime(teacher string) bool {
	return mentionsTime(teacher) && (!strings.HasPrefix(teacher, "周") || len(teacher) == len("周末"))
}

// mentionsTime reports whether text that was not read as a time looks as if it held one.
func mentionsTime(text string) bool {
	folded := notation.Fold(text)
	for i, r := range folded[:max(len(folded)-1, 0)] {
		next, endsWord := folded[i+1], i+2 == len(folded) || !notation.IsHan(folded[i+2]) || folded[i+2] == '课'
		switch {
		case notation.IsDigit(r) && (next == '周' || next == '节' || next == ':' || next == '月' || next == '日' && !strings.Contains(text, "日语")),
			next == '周' && strings.ContainsRune("单双隔每", r),
			next == '节' && endsWord && strings.ContainsRune("一二三四两", r),
			r == '星' && next == '期':
			return true
		case r == '周' || r == '礼' || r == '每':
			if _, n := notation.ScanWeekday(folded[i:]); n > 0 || endsWord && (next == '末' || r == '每' && next == '天') {
				return true
			}
		}
	}
	return false
}

package dated

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/heading"
	"kebiao/normalize/internal/lexicon"
	"kebiao/schedule"
)

// A context is what the titles above some text say of it.
type context struct {
	// announced is set under a title of events, and lessons under one of lessons.
	announced, lessons bool
	// inRemarks is set under 注意事项, where a date is seldom an event's.
	inRemarks bool
	// kind is set where all the events are of one.
	kind string
	// sitting is 期末考试, 补考 or the like.
	sitting string
	// subject is the event that a notice is about.
	subject string
	// when holds a week or a month that the title names.
	when  datetime.When
	owner Owner
	// room is one that a line gives for all the events.
	room string
}

const titleEndings words = "安排 表 日程 赛程 议程 方案 通知 公告 清单 一览 校历 行事历 查询 信息 汇总 提醒 如下 计划 预告 节点 日期 时间 事项 大事记 准考证 通知单 " +
	"考试 考试周 补考 缓考 月考 活动 作业 待办 ddl ddls deadlines exams schedule timetable calendar events"

// bareTitle drops a title's number, marks and closing brackets.
func bareTitle(line string) string {
	text := strings.Trim(lexicon.Reduce(cutNumber(line)), "#*:【】[]!")
	for strings.HasSuffix(text, ")") && strings.LastIndexByte(text, '(') > 0 {
		text = text[:strings.LastIndexByte(text, '(')]
	}
	return text
}

// isTitle reports whether a line heads what follows, and is no event or sentence itself.
func isTitle(line string) bool {
	text := bareTitle(line)
	if strings.HasSuffix(text, "如下") || len(text) < 40 && words("exams examschedule deadlines").Within(text) && datetime.In(line).IsZero() {
		return true
	}
	// 课间活动 is a row of a timetable.
	if lexicon.IsBreak(text) || lexicon.IsPeriodName(text) {
		return false
	}
	if utf8.RuneCountInString(text) > 60 || strings.ContainsAny(text, "。,;") || datetime.PendingWords.Within(text) || text == "考试" && !strings.ContainsAny(line, ":：") {
		return false
	}
	if _, after, labelled := strings.Cut(text, ":"); labelled && (!strings.HasPrefix(text, "附") || after == "") {
		return false
	}
	if _, start, end := notation.FindSemester([]rune(text)); end > 0 {
		text = string([]rune(text)[:start]) + " " + string([]rune(text)[end:])
	}
	for _, m := range datetime.Find([]rune(text), false) {
		if m.HasTime() || m.Day > 0 || m.Dates != nil && !words("安排 表 通知").Ends(text) {
			return false
		}
	}
	// Brackets may hold the time of what would otherwise be a title: 期中考试（11月5日）.
	if w, _ := datetime.Read(line); w.Dates != nil && !words("安排 表 通知 校历 日程").Ends(text) {
		return false
	}
	return titleEndings.Ends(strings.TrimSpace(text)) && !words("时间 日期 考试时间 考试日期 截止时间 截止日期").Has(text) || words("考试安排 考试时间表 课程表").Within(text)
}

// under returns the context below a title.
func (c context) under(title string) context {
	text, kind := bareTitle(title), kindOf(title)
	c.inRemarks = false
	others := words("其他 与活动 及活动 和活动 校历 行事历 作业").Within(text) || examWords.Within(text) && deadlineWords.Within(text)
	switch {
	case lessonTitles.Within(text) && (kind == "" || strings.Contains(text, "课表")):
		return context{lessons: true}
	case kind != "" && !others:
		c.announced, c.lessons, c.kind = true, false, kind
	case handIns.Within(text) && !examWords.Within(text):
		c.announced, c.lessons, c.kind = true, false, schedule.KindDeadline
	case kind != "" || eventWords.Within(text) || examWords.Within(text):
		c.announced, c.lessons, c.kind, c.sitting = true, false, "", ""
	}
	if sitting := sittings.Find(lexicon.Reduce(title)); sitting != "" && c.kind == schedule.KindExam {
		c.sitting = sittingName(sitting)
	}
	c.subject = cmp.Or(subjectOf(title), c.subject)
	facts := heading.Read(title)
	c.owner = cmp.Or(ownerIn(title, facts), c.owner)
	for _, m := range datetime.Find(notation.Fold(title), false) {
		if c.when.Week = cmp.Or(m.Week, c.when.Week); m.Dates != nil {
			c.when.Month = m.Dates[0].Month
		}
	}
	if month := strings.Index(text, "月"); month > 0 {
		before := text[:month]
		if value, _ := notation.ScanNumber([]rune(before[len(strings.TrimRightFunc(before, notation.IsDigit)):])); value >= 1 && value <= 12 {
			c.when.Month = value
		}
	}
	return c
}

// subjectOf returns the 校园歌手大赛 of 关于举办校园歌手大赛的通知.
func subjectOf(title string) string {
	text := strings.Trim(cutNumber(title), "#* :：【】")
	if _, start, end := notation.FindSemester(notation.Fold(text)); end > 0 {
		text = string([]rune(text)[:start]) + string([]rune(text)[end:])
	}
	if _, after, found := strings.Cut(text, "关于"); found {
		text = after
	}
	const before, after words = "举办 举行 开展 召开 组织 做好 进行", "通知 公告 提醒 预告 准考证 方案 安排 时间 有关事项 相关事宜 工作 表 的"
	for n := 1; n > 0; {
		text = strings.TrimSpace(text[len(before.Prefix(text)):])
		n = len(after.Suffix(text))
		text = text[:len(text)-n]
	}
	if utf8.RuneCountInString(text) < 3 || words("如下 事项 具体 要求").Within(text) {
		return ""
	}
	return unbracketed(text)
}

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
	return names
}

// cutNumber takes 1. 一、（2） or a bullet off the start of a line.
func cutNumber(line string) string {
	line = strings.TrimLeft(line, " \t　-*•·●○◆■□▪►→✓☐①②③④⑤⑥⑦⑧⑨⑩")
	raw := []rune(strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(line, "[ ]"), "[x]")))
	text := notation.Fold(string(raw))
	open := words("(").Scan(text)
	_, n := notation.ScanNumber(text[open:])
	end := open + n
	if n == 0 || n > 2 || !strings.ContainsRune("、.)", notation.At(text, end)) {
		return string(raw)
	}
	// 1.12 is a date, while 1.1月12日 is the first item.
	if _, date := notation.ScanDate(text[end+1:]); text[end] == '.' && notation.IsDigit(notation.At(text, end+1)) && date == 0 || text[end] == '、' && words("年级").Scan(text[min(end+2, len(text)):]) > 0 {
		return string(raw)
	}
	return strings.TrimSpace(string(raw[end+1:]))
}

// unbracketed drops the marks around a course's name: 《高等数学》期末考试.
func unbracketed(text string) string {
	return strings.NewReplacer("《", "", "》", "").Replace(text)
}

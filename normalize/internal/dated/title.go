package dated

import (
	"strings"
	"unicode/utf8"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/lexicon"
)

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

// isStep reports whether a name means nothing without the event that it is a part of: 初赛, 第一组.
func isStep(name string) bool {
	return words("报名 提交 缴费 截止 报名截止 初赛 复赛 决赛").Has(name) || strings.HasSuffix(name, "组") && isNumber(notation.GroupKey(name))
}

package dated

import (
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/lexicon"
	"kebiao/schedule"
)

// words are matched against text that [lexicon.Reduce] has reduced.
type words = lexicon.Words

const (
	// sittings tell the exams of one course apart.
	sittings  words = "补缓考 缓补考 补考 缓考 重修 期中 期末 月考 模拟考"
	examWords words = "考试 补考 缓考 月考 期末考 期中考 联考 统考 模考 会考 模拟考 摸底考 准考证 考场 监考 笔试 机考 口试 测验 小测 期末测试 期中测试 水平测试 " +
		"检测时间 测试时间 质量监测 质量检测 学业检测 期末检测 期中检测 期末考核 结课考核 exam midterm quiz"
	// sittingLabel mostly heads the name of a whole sitting, and not of one paper.
	sittingLabel = "考试名称"
	// aroundExams are what goes with an exam and is none.
	aroundExams   words = "报名 缴费 申请 打印 成绩 复习 动员 培训 阅卷 命题 质量分析 表彰 辅导 答疑 名单 考务 布置 试卷"
	deadlineWords words = "截止 截至 ddl deadline due 最迟 最晚 不晚于"
	handIns       words = "提交 上交 交作业 交论文 交报告 作业"
	eventWords    words = "活动 日程 校历 行事历 讲座 会议 大事 工作安排 工作计划 重要日期 重要时间 重要事项 时间节点 比赛 竞赛 大赛 赛程 答辩 典礼 运动会 " +
		"班会 家长会 晚会 宣讲 招聘 报告会 大会 例会 待办 放假 寒假 暑假 报到 注册 体检 彩排 排练 面试 calendar events agenda"
	lessonTitles words = "课表 课程表 课程安排 上课安排 授课 教学进度 教学日历 上课时间 实验安排 课程日程 培训日程 培训安排 timetable syllabus"
	// ruleWords mark what candidates are told to do, which may name a time.
	ruleWords words = "入场 进场 进入考场 到达 到场 签到 开考后 开考前 不得 携带 迟到 交卷 禁止 严禁 为准"
	// remarkTitles head remarks.
	remarkTitles words = "注 备注 说明 注意 注意事项 考试须知 考生须知 温馨提示 考试要求 有关要求"
	// remarkLeads begin a remark, and are no part of a name.
	remarkLeads words = "注: 备注: 说明: 注意: 注意事项: 提示: 温馨提示: 另: ps:"
	// noticeLeads begin a remark too, unless the document is nothing but notices.
	noticeLeads words = "通知: 提醒:"
	leads             = remarkLeads + " " + noticeLeads
	// stampWords mark the date of the document itself.
	stampWords words = "发布时间 发布日期 发布于 打印时间 打印日期 制表 更新时间 更新于 导出时间 生成时间 查询时间 当前时间 今天是 印发 浏览: 浏览次数 浏览量 版权所有"
)

// kindOf returns the kind of event that a name speaks of, if any.
func kindOf(name string) string {
	switch text := lexicon.Reduce(name); {
	case deadlineWords.Within(text):
		return schedule.KindDeadline
	case examWords.Within(text) && (examWords.Ends(text) || !aroundExams.Within(text)) && !strings.Contains(text, "example"):
		return schedule.KindExam
	}
	return ""
}

// sittingIn finds the sitting that a title names. 11月考试安排 names a month, and no 月考.
func sittingIn(title string) string {
	text := lexicon.Reduce(title)
	if before, after, found := strings.Cut(text, "月考试"); found && strings.TrimRight(before, "0123456789一二三四五六七八九十本") != before {
		text = before + " " + after
	}
	return sittings.Find(text)
}

// sittingName spells out 期末 as 期末考试.
func sittingName(sitting string) string {
	if strings.HasSuffix(sitting, "考") {
		return sitting
	}
	return sitting + "考试"
}

func isCourse(text string) bool { return lexicon.AsCourse(lexicon.Reduce(text)) >= lexicon.Likely }

func isPerson(text string) bool { return lexicon.AsPerson(lexicon.Reduce(text)) >= lexicon.Likely }

func isPlace(text string) bool { return lexicon.AsPlace(lexicon.Reduce(text)) >= lexicon.Likely }

// isNumber reports whether text has digits and nothing else.
func isNumber(text string) bool { return text != "" && strings.TrimFunc(text, notation.IsDigit) == "" }

// isBlank reports whether text says that there is nothing, as opposed to nothing yet.
func isBlank(text string) bool {
	text = lexicon.Reduce(text)
	return lexicon.IsBlank(text) && !datetime.PendingWords.Within(text)
}

// MayMention is a quick test of whether text speaks of events.
func MayMention(text string) bool {
	return strings.ContainsAny(text, "考测測试試截座历曆赛賽辩典假项項") || len(text) < 200 && (deadlineWords+" "+examWords+" "+handIns+" "+eventWords).Within(lexicon.Reduce(text))
}

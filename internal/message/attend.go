package message

// The risk of missing a lesson, and its reasons.
var (
	RiskNone    = Text{"no risk", "无风险"}
	RiskLow     = Text{"low risk", "低风险"}
	RiskMedium  = Text{"medium risk", "中风险"}
	RiskHigh    = Text{"high risk", "高风险"}
	RiskUnknown = Text{"not known", "未知"}
	RiskLine    = Text{"%s, %s: %s", "%s %s：%s"}

	RiskNoData    = Text{"nothing is known of how often the roll is called", "不知道点名频率，无法判断"}
	RiskAnd       = Text{"%s; %s", "%s，%s"}
	RiskHabit     = Text{"said to %s %s", "据说%s%s"}
	RiskCallsRoll = Text{"call the roll", "点名"}
	RiskSamples   = Text{"call a few names", "抽点"}
	RiskNever     = Text{"never", "从不"}
	RiskRarely    = Text{"rarely", "很少"}
	RiskSometimes = Text{"sometimes", "有时"}
	RiskOften     = Text{"often", "经常"}
	RiskAlways    = Text{"always", "每次"}
	RiskStrict    = Text{"strict", "严抓"}
	RiskLax       = Text{"lax", "管得松"}
	RiskNoLog     = Text{"no lesson logged", "尚无记录"}
	RiskLogged    = Text{"called in %d of %d lessons", "%[2]d次课点了%[1]d次"}
)

// Why a lesson is where a plan has it.
var (
	DutyExam           = Text{"an exam", "考试"}
	DutyLab            = Text{"a lab", "实验课"}
	DutyChosen         = Text{"a course that you must attend", "你定的必去课程"}
	DutyAtAllowance    = Text{"at its allowance: %d absences of %d", "已缺勤 %d 次，上限 %d 次"}
	DutyNoAllowance    = Text{"the number of absences allowed is not known", "不知道允许缺勤几次"}
	PlanAfterRoll      = Text{"the roll is called at the start", "只在上课之初点名"}
	PlanAllowanceSpent = Text{"this plan uses up its allowance", "本方案已用完它的缺勤次数"}
	PlanEnoughFreed    = Text{"no more are wanted this week", "本周不需要再空出课"}
)

// What the planner refuses, and what it warns of.
var (
	AttendNoLesson         = Text{"it has no lesson on %s", "%s 没有这门课"}
	AttendWhichLesson      = Text{"on %s it begins at %s; give the time of the lesson", "%s 的上课时间是 %s，请用 --time 指明是哪一次"}
	AttendNotYet           = Text{"%s is still to come", "%s 还没有到"}
	AttendNamedNeedsSample = Text{"it goes only with sample", "只能与 sample 同用"}
	AttendFewerThanLogged  = Text{"the log alone has %d; report those lessons again to change them", "点名记录里已有 %d 次。如有误，请重新反馈那几次课"}

	AttendTermOver   = Text{"%s has no lessons left to plan", "「%s」已经没有要上的课了"}
	AttendTermOff    = Text{"%s is disabled, so there is nothing to plan", "「%s」已停用，没有可规划的课"}
	AttendNoTarget   = Text{"no lesson is freed until you say how many a week: kebiao attend profile --free N", "还没有设定每周空出几次课：kebiao attend profile --free N"}
	AttendIncomplete = Text{"never freed until the roll call's frequency and the absences allowed are known (kebiao attend course): %s", "以下课程缺少点名频率或允许缺勤次数，不会被空出（kebiao attend course）：%s"}
	AttendUnreported = Text{"roll calls of the last two weeks are missing, so risks and absences may be out of date (kebiao attend log): %s", "以下课程缺少最近两周的点名记录，风险和缺勤次数可能不准（kebiao attend log）：%s"}
)

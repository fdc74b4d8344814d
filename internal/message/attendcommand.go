package message

// kebiao attend.
var (
	AttendShort    = Text{"Plan absences and leave within each course's allowance", "评估点名风险，在允许的次数内安排请假和缺勤"}
	AttendUsage    = Text{"kebiao attend COMMAND [flags]", "kebiao attend 命令 [选项]"}
	AttendExamples = Text{
		"kebiao attend plan\nkebiao attend profile --free 2 --must 高等数学\nkebiao attend course 英语 --frequency rarely --allowed 3\nkebiao attend log 英语 yesterday none --me absent",
		"kebiao attend plan\nkebiao attend profile --free 2 --must 高等数学\nkebiao attend course 英语 --frequency rarely --allowed 3\nkebiao attend log 英语 昨天 none --me absent"}
	AttendNotes = Text{
		"On a terminal, each command asks for what is missing. Risks are estimates, and\nthe school's rules on leave still apply.",
		"在终端里运行时，缺少的信息会逐项询问。风险只是估计，请假仍须按学校的规定办理。"}

	AttendPlanShort    = Text{"Show which lessons can be missed, week by week", "逐周列出哪些课可以不去"}
	AttendPlanUsage    = Text{"kebiao attend plan [flags]", "kebiao attend plan [选项]"}
	AttendRiskShort    = Text{"Show each course's risk", "查看各门课的风险"}
	AttendRiskUsage    = Text{"kebiao attend risk [flags]", "kebiao attend risk [选项]"}
	AttendCourseShort  = Text{"Show or set what is known of a course", "查看或填写一门课的点名情况"}
	AttendCourseUsage  = Text{"kebiao attend course COURSE [flags]", "kebiao attend course 课程 [选项]"}
	AttendProfileShort = Text{"Show or set what you want of a plan, and the school's rules", "查看或设定你的目标，以及学校的规定"}
	AttendProfileUsage = Text{"kebiao attend profile [flags]", "kebiao attend profile [选项]"}
	AttendLogShort     = Text{"Report how lessons went", "反馈某次课有没有点名、有没有被记"}
	AttendLogUsage     = Text{"kebiao attend log [COURSE [DAY none|full|sample|unknown]] [flags]", "kebiao attend log [课程 [日期 none|full|sample|unknown]] [选项]"}

	FlagNoAsk            = Text{"ask no questions", "不提问"}
	FlagRollMethod       = Text{"`HOW` names, sample, sheet, app or quiz", "`方式` names 全班点名，sample 抽点，sheet 签到表，app 扫码，quiz 小测"}
	FlagRollFrequency    = Text{"`HOW` never, rarely, sometimes, often or always", "`频率` never 从不，rarely 很少，sometimes 有时，often 经常，always 每次"}
	FlagStrictness       = Text{"`HOW` strict, understanding or lax", "`态度` strict 严抓，understanding 理解，lax 懒得管"}
	FlagRollTiming       = Text{"`WHEN` in a lesson the roll is called: start, end or any", "`时机` start 只在上课之初，end 临下课，any 不一定"}
	FlagAbsences         = Text{"`N` absences on record so far, with those in the log", "`N` 至今被记缺勤几次，含已反馈的"}
	FlagAllowed          = Text{"`N` absences allowed in the term", "`N` 整个学期允许缺勤几次"}
	FlagClassSize        = Text{"`N` students in the class", "`N` 上课人数"}
	FlagCourseNotes      = Text{"`TEXT` notes, which are shown with the plan", "`文字` 备注，随方案显示"}
	FlagIsLab            = Text{"`yes|no|auto` whether it is a lab", "`yes|no|auto` 是不是实验课，auto 为自动识别"}
	FlagIsExam           = Text{"`DAY` that day's lesson is an exam; may be repeated", "`日期` 这天的课是考试，可多次使用"}
	FlagIsNoExam         = Text{"`DAY` that day's lesson is no exam; may be repeated", "`日期` 这天的课不是考试，可多次使用"}
	FlagPurpose          = Text{"`TEXT` what the time is for", "`文字` 空出时间做什么"}
	FlagFreePerWeek      = Text{"`N` lessons to free each week; a double period is one", "`N` 每周想空出几次课，连堂算一次"}
	FlagPlanWeeks        = Text{"`N` weeks to plan (default 4)", "`N` 规划几周（默认 4）"}
	FlagMustAttend       = Text{"`COURSES` add courses that must be attended, with commas between", "`课程` 添加必去的课程，用逗号分隔"}
	FlagClearMust        = Text{"first empty the list of courses that must be attended", "先清空必去的课程"}
	FlagPartial          = Text{"allow attending in part; --partial=false forbids it again", "接受只上一部分；--partial=false 可取消"}
	FlagMaxRisk          = Text{"`LEVEL` the most to accept: none, low, medium (default) or high", "`等级` 能接受的最高风险：none、low、medium（默认）或 high"}
	FlagSchoolAllowed    = Text{"`N` absences allowed in a course that has no number of its own", "`N` 每门课允许缺勤几次，用于没有单独填写的课程"}
	FlagSchoolNote       = Text{"`TEXT` add a rule of the school, or advice; may be repeated", "`文字` 添加一条学校的规定或经验，可多次使用"}
	FlagClearSchoolNotes = Text{"first erase the saved rules and advice", "先清空已保存的规定和经验"}
	FlagPresence         = Text{"`HOW` present (default), absent, caught or excused", "`情况` present 到课（默认），absent 没去，caught 被记缺勤，excused 已准假"}
	FlagNamed            = Text{"`N` how many names a sample had", "`N` 抽点了几个人"}
	FlagLessonTime       = Text{"`HH:MM` which lesson, if the day has several", "`HH:MM` 同一天有多次课时，指明是哪一次"}
)

// The planner's questions. Those about a course are indented under its title.
var (
	AskAttendIntro   = Text{"A few questions for the plan. Enter skips any of them.", "先回答几个问题。不清楚的直接按回车跳过。"}
	AskNumbered      = Text{"%s (%s): ", "%s（%s）："}
	AskFreePerWeek   = Text{"Lessons to free each week: ", "每周想空出几次课："}
	AskPurpose       = Text{"What the time is for: ", "空出时间做什么："}
	AskMustAttend    = Text{"Courses that you must attend, with commas between: ", "哪些课必须去（用逗号分隔）："}
	AskPartial       = Text{"Attend a lesson in part, leaving after the roll call", "能否接受只上一部分，点名后离开"}
	AskSchoolAllowed = Text{"Absences that the school allows in each course: ", "学校规定每门课最多缺勤几次："}
	AskSchoolNotes   = Text{"The school's rules, or advice, to keep as a note: ", "学校的考勤规定或同学的经验："}
	AskAboutCourse   = Text{"%s (Enter skips a question)", "%s（按回车可跳过）"}
	AskAllowed       = Text{"Absences allowed in the term: ", "整个学期允许缺勤几次："}
	AskAbsences      = Text{"Absences on record so far, in all [%d]: ", "至今一共被记缺勤几次 [%d]："}
	AskCourseNotes   = Text{"Notes: ", "备注："}
	AskNamed         = Text{"  How many names: ", "  点了几个人："}
	AskPresence      = Text{"  You, by default present", "  你呢，默认到课"}
)

// The planner's labels. Those with | name a type's values, or a table's columns, in order.
var (
	LabelRisk       = Text{"Risk", "风险"}
	LabelAbsences   = Text{"Absences/allowed", "缺勤/上限"}
	LabelMethod     = Text{"How the roll is called", "点名方式"}
	LabelFrequency  = Text{"How often", "点名频率"}
	LabelStrictness = Text{"The teacher", "老师的态度"}
	LabelTiming     = Text{"When in a lesson", "何时点名"}
	LabelNotes      = Text{"Notes", "备注"}

	LabelsMethod     = Text{"all names|a few names|a sheet|an app|a quiz", "全班点名|抽点|签到表|扫码|小测"}
	LabelsFrequency  = Text{"never|rarely|sometimes|often|always", "从不|很少|有时|经常|每次"}
	LabelsStrictness = Text{"strict|understanding|lax", "严抓|理解|懒得管"}
	LabelsTiming     = Text{"only at the start|at the end|any time", "只在上课之初|临下课|不一定"}
	LabelsRoll       = Text{"no roll call|full roll call|a few names|not known", "没点名|点了全班|抽点|不清楚"}
	LabelsPresence   = Text{"present|absent|marked absent|on leave", "到课|没去|被记缺勤|已准假"}
	LabelsYesNo      = Text{"yes|no", "是|否"}
	LabelsGroups     = Text{"Can be missed|Attend in part|Must attend", "可以不去|上一部分|必须去"}
	LabelsProfile    = Text{"Purpose|Lessons to free each week|Weeks to plan|Must attend|Attend in part|Highest risk|Absences allowed", "目的|每周空出几次课|规划周数|必去课程|只上一部分|最高风险|每门课允许缺勤"}
	AttendColumns    = Text{"Course|Absences|Risk|Chance|Reason", "课程|缺勤|风险|概率|理由"}

	AttendWeek       = Text{"Week %d, %s to %s: %d freed of %d wanted", "第%d周（%s 至 %s）：空出 %d 次课，目标 %d 次"}
	AttendNotLogged  = Text{"%s, not reported yet", "%s，尚未反馈"}
	AttendDoubted    = Text{"%s (this lesson may have been misread)", "%s（这次课可能读错了）"}
	AttendPurpose    = Text{"Purpose: %s", "目的：%s"}
	AttendSchoolNote = Text{"School: %s", "学校：%s"}
)

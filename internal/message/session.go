package message

// Questions.
var (
	AskFormat = Text{"Format (ics for a calendar; also %s) [%s]: ", "输出格式（导入日历选 ics，可选 %s）[%s]："}
	AskIntro  = Text{"The timetable leaves some things out. Enter keeps the value in brackets.", "课表没有写明下面这些信息。直接按回车，则沿用方括号里的值。"}
	AskStart  = Text{"A date in week 1, or the number of this week [%s]: ", "第1周的任意一天，或今天是第几周 [%s]："}
	AskWeeks  = Text{"Weeks in the term [%s]: ", "学期共多少周 [%s]："}
	ShowBells = Text{"Bell times: %s", "上下课时间：%s"}
	AskBells  = Text{"Your times in that form, or a file with them [%s]: ", "请按上面的写法输入，或给出作息时间表文件 [%s]："}
	AsAbove   = Text{"as above", "同上"}
	Estimated = Text{"%s, an estimate", "%s，估计"}
	Recalled  = Text{"%s, saved", "%s，已保存"}
	PasteText = Text{"Paste the timetable, then press %s on a new line.", "请粘贴课表文字，然后另起一行按 %s。"}
	PressKey  = Text{"Press any key to close this window.", "按任意键关闭窗口。"}
)

// Notices.
var (
	AnswersSaved   = Text{"Saved for semester %s; --ask asks again.", "已保存为 %s 学期的设置，加 --ask 可重新回答。"}
	SavedUsed      = Text{"using what was saved for semester %s: %s. Change it with --ask, or in %s", "沿用了为 %s 学期保存的设置：%s。可加 --ask 重新回答，或修改 %s"}
	SavedStart     = Text{"week 1 begins on %s", "第1周周一为 %s"}
	SavedWeeks     = Text{"%d weeks", "共 %d 周"}
	SavedBells     = Text{"the bell times", "上下课时间"}
	SavedUnread    = Text{"the saved answers in %s are ignored: %s", "未使用 %s 中保存的设置：%s"}
	NotSaved       = Text{"the answers are used now, but could not be saved: %s", "回答已用于本次转换，但未能保存：%s"}
	NoTerminal     = Text{"--ask needs a terminal, so nothing is asked", "--ask 只能在终端里使用，本次没有提问"}
	SundayStart    = Text{"%s is a Sunday, so week 1 is the week that follows it, with Monday %s", "%s 是周日，因此把紧接着的一周作为第1周，周一是 %s"}
	DayOutsideTerm = Text{"%s, given as a day off or for a make-up day, is outside the term; check the date", "停课或调休的日期 %s 不在学期之内，请核对"}
	NoHistory      = Text{"the history could not be written: %s", "未能写入历史记录：%s"}
	Doubt          = Text{"doubt: %s", "存疑：%s"}
	AndOthers      = Text{"%s and %d others", "%s 及另外 %d 份课表"}
	MoreItems      = Text{"and %d more, listed in the report and by --json", "另有 %d 处，详见报告或 --json 的输出"}
	Wrote          = Text{"wrote %s", "已生成 %s"}
	FilesIn        = Text{"%d files in %s", "%d 个文件，位于 %s"}
	OtherName      = Text{"the name %s is taken by something that kebiao may not replace, so this is %s", "%s 这个名称已被占用，为免覆盖，改存为 %s"}
	BackedUp       = Text{"%s was edited by hand; that version is kept as %s", "%s 有手工修改，已备份为 %s"}
	DataKept       = Text{"%s is an input and stays as it is; --to json writes a copy with the settings of this run", "%s 是输入文件，保持不变；如需带本次设置的副本，请加 --to json"}
	TermsDiffer    = Text{"the timetables differ in their terms or bells; %s has those of the first", "各份课表的日期或作息不完全相同，%s 保存的是第一份的"}
	StrictFailed   = Text{"--strict: there are doubts, or estimates that the output depends on", "--strict：有存疑之处，或输出依赖估计值"}
	HistoryFailed  = Text{"%s failed: %s", "%s 失败：%s"}
	HistoryDone    = Text{"%s → %s (doubts: %d)", "%s → %s（存疑 %d 处）"}
	Stdout         = Text{"standard output", "标准输出"}
)

// The summary on a terminal.
var (
	Weekdays       = Text{"Mon Tue Wed Thu Fri Sat Sun", "周一 周二 周三 周四 周五 周六 周日"}
	OddWeeks       = Text{"odd weeks", "单周"}
	EvenWeeks      = Text{"even weeks", "双周"}
	InWeeks        = Text{"wk %s", "%s周"}
	FromWeek       = Text{"from wk %d", "第%d周起"}
	TermLine       = Text{"week 1 begins on %s; %d weeks", "第1周周一 %s，共 %d 周"}
	NoSlot         = Text{"With no fixed time: %s", "未排时间的课程：%s"}
	ManyTimetables = Text{"%d timetables: %s", "共 %d 份课表：%s"}
	HeadAssumed    = Text{"Assumed", "假设"}
	HeadDoubts     = Text{"Please check", "请核对"}
	HeadWritten    = Text{"Files written", "生成的文件"}
)

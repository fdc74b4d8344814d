package message

// kebiao term.
var (
	HeadVerbs      = Text{"Commands:", "命令："}
	HeadStoreFlags = Text{"The date and the database:", "日期和数据库："}

	TermShort    = Text{"List and switch terms; set days off, make-up days and bells", "列出和切换学期，设置放假、调休和作息"}
	TermUsage    = Text{"kebiao term [COMMAND] [flags]", "kebiao term [命令] [选项]"}
	TermExamples = Text{
		"kebiao term set --start 2026-09-07\nkebiao term off 2026-11-05..2026-11-06\nkebiao term makeup 2026-10-10=2026-10-07\nkebiao term bells 冬季作息.xlsx --name winter --from 2026-10-08",
		"kebiao term set --start 2026-09-07\nkebiao term off 2026-11-05..2026-11-06\nkebiao term makeup 2026-10-10=2026-10-07\nkebiao term bells 冬季作息.xlsx --name 冬季 --from 2026-10-08"}
	TermListShort   = Text{"List the saved terms; * marks the current one", "列出已保存的学期，* 表示当前学期"}
	TermListUsage   = Text{"kebiao term list [flags]", "kebiao term list [选项]"}
	TermShowShort   = Text{"Show a term's dates, days off and bells", "查看学期的日期、放假和作息"}
	TermShowUsage   = Text{"kebiao term show [flags]", "kebiao term show [选项]"}
	TermSwitchShort = Text{"Make a term the current one", "切换当前学期"}
	TermSwitchUsage = Text{"kebiao term switch NAME", "kebiao term switch 名称"}
	TermSetShort    = Text{"Correct a term's start, length or title", "更正学期的开学日期、周数或名称"}
	TermSetUsage    = Text{"kebiao term set [--start DATE] [--weeks N] [flags]", "kebiao term set [--start 日期] [--weeks N] [选项]"}
	TermOffShort    = Text{"Enter days with no lessons", "登记停课的日子"}
	TermOffUsage    = Text{"kebiao term off DATE[..DATE]... [flags]", "kebiao term off 日期[..日期]... [选项]"}
	TermMakeupShort = Text{"Have the first day take over the second's lessons", "调休：前一个日期上后一个日期的课"}
	TermMakeupUsage = Text{"kebiao term makeup DATE=DATE... [flags]", "kebiao term makeup 日期=日期... [选项]"}
	TermBellsShort  = Text{"Set the bell times, or switch to others from a day on", "设置作息，或从某天起改用另一套作息"}
	TermBellsUsage  = Text{"kebiao term bells [08:00-08:45,... or FILE] [--name NAME] [--from DATE]", "kebiao term bells [08:00-08:45,... 或文件] [--name 名称] [--from 日期]"}
	FlagTermTitle   = Text{"`TEXT` a new title", "`文字` 新的名称"}
	FlagTermConfirm = Text{"you have checked the doubts about the term's file; stop showing them", "已核对过导入时的存疑之处，不再提示"}
	FlagUndoDays    = Text{"take these entries back", "撤销这些登记"}
	FlagBellsName   = Text{"`NAME` keep the times under this name, or use those kept under it", "`名称` 把作息存为这个名称，或使用这个名称的作息"}
	FlagBellsFrom   = Text{"`DATE` use them from this day on; alone, go back to the usual ones", "`日期` 从这一天起生效；单独使用则恢复默认作息"}

	TermChosen        = Text{"%s is now the current term", "当前学期已切换为「%s」"}
	TermDisabled      = Text{"disabled", "已停用"}
	TermExtent        = Text{"%s to %s, %d weeks", "%s 至 %s，共 %d 周"}
	TermCourses       = Text{"%d courses", "%d 门课"}
	TermEstimated     = Text{"(an estimate)", "（估计）"}
	TermSkipsHolidays = Text{"no lessons on statutory holidays", "法定节假日不上课"}
	DayOff            = Text{"no lessons", "停课"}
	DefaultBells      = Text{"usual bells", "默认作息"}
	BellsSwitchTo     = Text{"from here on: %s", "起改用：%s"}
	BellsHaveSwitches = Text{"%s holds several tables with their own dates; give it without --name and --from", "%s 里有多套作息及各自的日期，请去掉 --name 和 --from"}
)

// kebiao lesson.
var (
	LessonShort    = Text{"Cancel or move a lesson, or change its room", "停课、调课或换教室"}
	LessonUsage    = Text{"kebiao lesson COMMAND COURSE [DATE] [flags]", "kebiao lesson 命令 课程 [日期] [选项]"}
	LessonNotes    = Text{"COURSE is a name or a part of one. DATE is the day on which the lesson is held or\nwas to be held, or today or tomorrow.", "课程可以只写名称的一部分。日期是这次课原定或现在的上课日期，也可写 今天、明天。"}
	LessonExamples = Text{
		"kebiao lesson cancel 高等数学 2026-09-15\nkebiao lesson move 高等数学 2026-09-15 --to 2026-09-19 --at 3-4\nkebiao lesson room 英语 tomorrow A202",
		"kebiao lesson cancel 高等数学 2026-09-15\nkebiao lesson move 高等数学 2026-09-15 --to 2026-09-19 --at 3-4\nkebiao lesson room 英语 明天 A202"}
	LessonCancelShort  = Text{"Cancel one lesson", "取消一次课"}
	LessonCancelUsage  = Text{"kebiao lesson cancel COURSE DATE [flags]", "kebiao lesson cancel 课程 日期 [选项]"}
	LessonMoveShort    = Text{"Move one lesson to another day or time", "把一次课调到别的日期或时间"}
	LessonMoveUsage    = Text{"kebiao lesson move COURSE DATE [--to DATE] [--at PERIODS] [flags]", "kebiao lesson move 课程 日期 [--to 日期] [--at 节次] [选项]"}
	LessonRoomShort    = Text{"Change the room of one lesson or, with no date, of all", "更换一次课的教室；不写日期则全部更换"}
	LessonRoomUsage    = Text{"kebiao lesson room COURSE [DATE] ROOM [flags]", "kebiao lesson room 课程 [日期] 教室 [选项]"}
	LessonRestoreShort = Text{"Undo the changes to one lesson", "撤销对一次课的调整"}
	LessonRestoreUsage = Text{"kebiao lesson restore COURSE DATE [flags]", "kebiao lesson restore 课程 日期 [选项]"}
	LessonDropShort    = Text{"Take a whole course off the timetable, keeping its data", "把整门课移出课表，数据保留"}
	LessonDropUsage    = Text{"kebiao lesson drop COURSE", "kebiao lesson drop 课程"}
	LessonTakeShort    = Text{"Put a dropped course back", "把移出的课放回课表"}
	LessonTakeUsage    = Text{"kebiao lesson take COURSE", "kebiao lesson take 课程"}
	LessonConfirmShort = Text{"Stop showing the doubts about a course that you have checked", "已核对过这门课，不再提示存疑之处"}
	LessonConfirmUsage = Text{"kebiao lesson confirm COURSE", "kebiao lesson confirm 课程"}
	FlagWhichPeriod    = Text{"`PERIOD` which of that day's lessons: 3 or 14:00", "`节次` 当天有多次课时，指定哪一次：3 或 14:00"}
	FlagLessonNote     = Text{"`TEXT` the reason", "`文字` 原因"}
	FlagMoveTo         = Text{"`DATE` the new day", "`日期` 调到哪一天"}
	FlagMoveAt         = Text{"`PERIODS` the new periods or time: 3-4, 14:00 or 14:00-15:40", "`节次` 新的节次或时间：3-4、14:00 或 14:00-15:40"}
	FlagMoveRoom       = Text{"`ROOM` the new room", "`教室` 新的教室"}
	FlagMoveTeacher    = Text{"`NAME` who gives it instead", "`姓名` 代课的教师"}

	NotSlot           = Text{"%q is neither periods like 3-4 nor times like 14:00-15:40", "%q 不是有效的节次或时间，应写成 3-4 或 14:00-15:40"}
	LessonCancelled   = Text{"cancelled", "已停课"}
	LessonMoved       = Text{"now on %s %s %s", "已调到 %s %s %s"}
	LessonInRoom      = Text{"now in %s", "改在 %s"}
	LessonRestored    = Text{"as in the timetable again", "已恢复原来的安排"}
	LessonUnchanged   = Text{"that lesson has not been changed", "这次课没有调整过"}
	LessonIsCancelled = Text{"that lesson is cancelled; restore it first", "这次课已经停课，请先用 restore 恢复"}
	LessonNowClashes  = Text{"it then clashes with %s", "调整后与「%s」时间冲突"}
	CourseInRoom      = Text{"all lessons are now in %s", "全部改在 %s"}
	CourseDropped     = Text{"off the timetable", "已移出课表"}
	CourseTaken       = Text{"on the timetable", "已放回课表"}
	CourseConfirmed   = Text{"confirmed", "已确认"}
)

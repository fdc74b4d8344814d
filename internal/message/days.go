package message

// kebiao agenda and kebiao next.
var (
	AgendaShort    = Text{"Show the lessons and events of a day or of several", "查看一天或几天的课程和日程"}
	AgendaUsage    = Text{"kebiao agenda [flags]", "kebiao agenda [选项]"}
	AgendaExamples = Text{
		"kebiao agenda\nkebiao agenda --date tomorrow --free\nkebiao agenda --days 120 --search 篮球 --try 篮球",
		"kebiao agenda\nkebiao agenda --date 明天 --free\nkebiao agenda --days 120 --search 篮球 --try 篮球"}
	FlagAgendaDays = Text{"`N` how many days (default 1)", "`N` 查看几天（默认 1）"}
	FlagConflicts  = Text{"list the conflicts too", "同时列出冲突"}
	FlagFreeTime   = Text{"show free time of 30 minutes or more, from 08:00 to 22:00", "显示 08:00 至 22:00 间不短于 30 分钟的空闲"}
	FlagSearch     = Text{"`TEXT` only this course, teacher or room", "`文字` 只看这门课、这位教师或这间教室"}
	FlagTry        = Text{"`COURSE` see what would clash if you took this saved course", "`课程` 假如选上这门已保存的课，看看会不会冲突"}

	WeekNumber    = Text{"week %d", "第%d周"}
	LessonsOf     = Text{"has the lessons of %s", "上 %s 的课"}
	NothingOn     = Text{"nothing", "没有安排"}
	FreeFor       = Text{"(free, %d min)", "（空闲 %d 分钟）"}
	SeatNumber    = Text{"seat %s", "座位 %s"}
	MovedFrom     = Text{"(moved from %s)", "（由 %s 调来）"}
	ChangedOnce   = Text{"(changed this once)", "（本次有调整）"}
	MarkedDone    = Text{"done", "已完成"}
	ConflictCount = Text{"Conflicts: %d", "冲突：%d 处"}
	OnlyPossibly  = Text{"(possibly)", "（可能）"}
	AgendaCut     = Text{"only the first %d of %d are shown; ask for fewer days", "只显示了前 %d 条，共 %d 条。请减少天数"}
	AgendaUntimed = Text{"these may also fall on these days, at times that are not known: %s", "以下课程可能也在这几天，但时间未定：%s"}

	NextShort = Text{"Show what is on now, and when and where the next lesson is", "查看正在上的课，以及下一节课的时间和地点"}
	NextUsage = Text{"kebiao next [flags]", "kebiao next [选项]"}
	NextNow   = Text{"Now:", "正在进行："}
	NextIn    = Text{"Next, in %d min:", "%d 分钟后："}
	NextOn    = Text{"Next: %s", "接下来：%s"}
	NextNone  = Text{"Nothing follows within %d days.", "今后 %d 天内没有安排。"}
)

// kebiao plan.
var (
	PlanShort = Text{"Find free time for revision and other tasks", "为复习等任务安排空闲时间"}
	PlanAbout = Text{
		"Give a task blocks of free time before its deadline. With no TASK, plan all\nthat are unfinished. Nothing is saved without --commit.",
		"在截止之前，把任务分段排进空闲时间。不写任务名，则安排所有未完成的任务。\n加上 --commit 才会保存。"}
	PlanUsage    = Text{"kebiao plan [TASK] [flags]", "kebiao plan [任务] [选项]"}
	PlanExamples = Text{
		"kebiao plan 高数复习 --minutes 180 --deadline 2026-09-20 --prefer evening --commit\nkebiao plan 高数复习 --done",
		"kebiao plan 高数复习 --minutes 180 --deadline 2026-09-20 --prefer evening --commit\nkebiao plan 高数复习 --done"}
	FlagTaskMinutes  = Text{"`N` a new task takes this long", "`N` 新任务共需多少分钟"}
	FlagTaskDeadline = Text{"`DATE` and is due on this day, or at 2026-09-20T18:00", "`日期` 新任务的截止日期，也可写成 2026-09-20T18:00"}
	FlagMinBlock     = Text{"`N` its shortest block (default 30 minutes)", "`N` 每段至少多少分钟（默认 30）"}
	FlagMaxBlock     = Text{"`N` its longest block (default 120 minutes)", "`N` 每段至多多少分钟（默认 120）"}
	FlagTaskWhole    = Text{"do it in one sitting", "不分段，一次完成"}
	FlagPlanDays     = Text{"`N` the days to look at (default: a week, or up to the deadline)", "`N` 在今后几天内安排（默认一周，或直到截止日期）"}
	FlagPrefer       = Text{"`PART` morning, afternoon or evening, where there is room", "`时段` 优先安排在 morning、afternoon 或 evening"}
	FlagPlanHours    = Text{"`TIMES` the hours of each day to use (default 08:00-22:00)", "`时间` 每天可用的时间（默认 08:00-22:00）"}
	FlagPlanBuffer   = Text{"`N` minutes to keep clear around each block (default %d)", "`N` 每段前后留出的分钟数（默认 %d）"}
	FlagPlanDaily    = Text{"`N` at most so many minutes of tasks a day", "`N` 每天最多安排多少分钟"}
	FlagPlanCommit   = Text{"save the task and its blocks", "保存任务和时间安排"}
	FlagPlanPartial  = Text{"save them even if not all of it fits", "排不完也保存"}
	FlagTaskDone     = Text{"mark the task as done, and free its later blocks", "标记任务已完成，并空出之后的时间段"}
	FlagTaskList     = Text{"list the tasks", "列出任务"}

	PlanNeedsTask   = Text{"name a task; a new one needs --minutes", "请给出任务名；新任务还需要 --minutes"}
	TaskExists      = Text{"there is a task %q already; give its name alone to plan the rest of it", "已经有任务 %q。只写任务名，即可安排它剩下的部分"}
	TaskProgress    = Text{"%d of %d min planned", "已安排 %d 分钟，共 %d 分钟"}
	PlanNoRoom      = Text{"%s: no room for %d min", "「%s」还有 %d 分钟排不下"}
	PlanNothingLeft = Text{"nothing is left to plan", "没有需要安排的时间了"}
	PlanSaved       = Text{"saved", "已保存"}
	PlanRefused     = Text{"nothing was saved, since not all of it fits; --partial saves what does", "因为排不完，所以没有保存。加上 --partial 可保存排得下的部分"}
	PlanPreview     = Text{"this is a preview; --commit saves it", "以上是预览，加上 --commit 即可保存"}
)

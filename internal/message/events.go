package message

// Reading lists of events.
var (
	CauseNoDates = Text{"it lists exams or other events, but gives a day for none of them", "里面列出了考试或其他日程，但都没有日期"}
	HintNoDates  = Text{"convert it again once the dates are announced", "请等日期公布后再转换"}

	ReviewUndatedEvent = Text{"an exam or another event has no day yet, or none that could be read, and is left out", "有考试或日程没有日期，未排入"}
	ReviewDateMismatch = Text{"a date disagrees with its weekday, or its month and day may be the other way round", "日期与星期不一致，或分不清月和日"}
)

// The command event.
var (
	EventShort = Text{"Keep exams, deadlines and other events", "管理考试、截止日期和其他日程"}
	EventUsage = Text{"kebiao event COMMAND [flags]", "kebiao event 命令 [选项]"}
	EventNotes = Text{
		"DATE is a date, today or tomorrow. TIME is 14:00-16:00, 10:00, periods such as\n5-6, morning, afternoon or evening; without one the event lasts all day.\nEVENT is an ID, a title or a part of one. Events are never deleted.",
		"日期可以写今天、明天。时间可以写 14:00-16:00、10:00、5-6（节次）、上午、下午或\n晚上，不写则为全天。日程可以用编号、名称或名称的一部分指定。日程不会被删除。"}
	EventExamples = Text{
		"kebiao event add 排练 2026-10-17 14:00-16:00 --room 礼堂\nkebiao event add 实验报告 2026-10-20 23:59 --type deadline\nkebiao event set 高等数学 --link https://example.org/notes\nkebiao event done 实验报告",
		"kebiao event add 排练 2026-10-17 14:00-16:00 --room 礼堂\nkebiao event add 实验报告 2026-10-20 23:59 --type deadline\nkebiao event set 高等数学 --link https://example.org/复习资料\nkebiao event done 实验报告"}
	EventAddShort     = Text{"Add a span, a deadline, a moment or an exam", "添加时段、截止日期、提醒时刻或考试"}
	EventAddUsage     = Text{"kebiao event add TITLE DATE [TIME] [flags]", "kebiao event add 名称 日期 [时间] [选项]"}
	EventListShort    = Text{"List what is to come, and deadlines that are overdue", "列出将到的日程和逾期未完成的事项"}
	EventListUsage    = Text{"kebiao event list [TEXT] [flags]", "kebiao event list [名称的一部分] [选项]"}
	EventSetShort     = Text{"Change an event's time or details", "修改日程的时间或其他信息"}
	EventSetUsage     = Text{"kebiao event set EVENT [DATE [TIME]] [flags]", "kebiao event set 日程 [日期 [时间]] [选项]"}
	EventDoneShort    = Text{"Mark events as done", "标为已完成"}
	EventCancelShort  = Text{"Mark events as cancelled", "标为已取消"}
	EventRestoreShort = Text{"Undo done or cancel", "撤销完成或取消"}
	EventMarkUsage    = Text{"kebiao event %s EVENT...", "kebiao event %s 日程..."}
	FlagAllEvents     = Text{"also those that are past, done or cancelled", "包括已过去、已完成和已取消的"}
	FlagEventType     = Text{"`TYPE` span, deadline, moment or exam", "`类型` span（时段）、deadline（截止）、moment（时刻）或 exam（考试）"}
	FlagEventUntil    = Text{"`DATE` the last day of an event of several", "`日期` 连续多天的日程的最后一天"}
	FlagEventTitle    = Text{"`TEXT` a new title", "`文字` 新的名称"}
	FlagEventRoom     = Text{"`PLACE` where it is", "`地点` 在哪里"}
	FlagEventSeat     = Text{"`SEAT` the seat in an exam", "`座位` 考试的座位号"}
	FlagEventLink     = Text{"`URL` a link, such as to revision notes", "`网址` 相关链接，如复习资料"}
	FlagEventNote     = Text{"`TEXT` a remark", "`文字` 备注"}
	FlagEventCategory = Text{"`TEXT` a category of your own", "`文字` 自定的分类"}

	EventAdded        = Text{"Added:", "已添加："}
	EventChanged      = Text{"Changed:", "已修改："}
	EventDone         = Text{"done", "已完成"}
	EventCancelled    = Text{"cancelled", "已取消"}
	EventRestored     = Text{"to come again", "已恢复"}
	EventUntil        = Text{"until %s", "到 %s 为止"}
	EventDaysLeft     = Text{"days left: %d", "还有 %d 天"}
	EventOverdue      = Text{"overdue", "已逾期"}
	EventUpdated      = Text{"%s is updated", "已更新%s"}
	NoEvents          = Text{"No events.", "没有日程。"}
	EventInPast       = Text{"%s is in the past", "%s 已经过去了"}
	EventClashes      = Text{"it is at the same time as %s", "与%s时间冲突"}
	NotLink           = Text{"“%s” is not a web address like https://example.org", "“%s”不是 https://example.org 这样的网址"}
	NotEventTime      = Text{"“%s” is not a time like 14:00-16:00, 10:00, 5-6 or morning", "“%s”不是 14:00-16:00、10:00、5-6 或上午这样的时间"}
	MidnightUnclear   = Text{"0:00 begins a day; for the end of one, write 23:59", "0:00 是一天的开始；若指一天的结束，请写 23:59"}
	TimeNotOfType     = Text{"a moment takes one time, such as 10:00, and a span two, such as 14:00-16:00", "moment 需要一个时刻（如 10:00），span 需要一个时段（如 14:00-16:00）"}
	DeadlineHasNoSpan = Text{"a deadline takes one day and at most one time, such as 23:59", "截止日期只能有一个日期和一个时刻（如 23:59）"}
	RunNeedsClock     = Text{"an event of several days lasts all day, or from one clock time to another", "连续多天的日程只能是全天，或写明起止钟点"}
	PeriodsNeedTerm   = Text{"no saved term has bells for %s; give clock times", "%s 不在已保存的学期内，无法按节次确定时间，请写钟点"}
)

// Lab rotations.
var (
	FlagRotationCourse  = Text{"`COURSE` the course that a rotation table is for", "`课程` 轮换表属于哪门课"}
	FlagGroup           = Text{"`GROUP` your lab group", "`组别` 你所在的实验分组"}
	LessonGroupShort    = Text{"Name your lab group or, with none, show all groups again", "指定你的实验分组；不写组别则重新显示各组"}
	LessonGroupUsage    = Text{"kebiao lesson group COURSE [GROUP]", "kebiao lesson group 课程 [组别]"}
	GroupChosen         = Text{"only group %s is shown", "只显示分组“%s”的安排"}
	GroupsAllShown      = Text{"all groups are shown", "显示各组的安排"}
	GroupUnknown        = Text{"%s has the groups %s; name yours with: kebiao lesson group %[1]s GROUP", "%s分为%s；请用 kebiao lesson group %[1]s 组别 指定你的分组"}
	NoSuchGroup         = Text{"%s has no group %s, only %s", "%s没有分组“%s”，只有%s"}
	NoGroups            = Text{"--group changes nothing: no course in the file has groups", "文件里的课没有分组，--group 未起作用"}
	RotationSaved       = Text{"%s: %d entries of the rotation", "%s：%d 条轮换安排"}
	RotationIdleWeeks   = Text{"%s has no lesson in week %s, so that part of the rotation is left out", "%s在第%s周没有课，这部分轮换安排未保存"}
	RotationNeedsCourse = Text{"this is a lab rotation; import the timetable that has its course first", "这是实验轮换表，请先导入含有这门课的课表"}
	RotationWhichCourse = Text{"it is not clear which course the rotation %s is for; give --course with one of: %s", "无法确定轮换表“%s”属于哪门课，请用 --course 指定：%s"}
)

// The files of 课搭子.
var (
	KedaziBadField     = Text{"%s cannot be “%s”", "%s 不能是“%s”"}
	KedaziAlone        = Text{"--to kedazi goes with no other format, and not with --open", "--to kedazi 不能与其他格式或 --open 同用"}
	KedaziBackedUp     = Text{"the files that were there are kept as %s", "原有的文件已备份为 %s"}
	KedaziFirstDayOnly = Text{"events of several days have only their first: %s", "连续多天的日程只写入了第一天：%s"}
	KedaziDaysDiffer   = Text{"the format cannot give the lessons of these days as they are: %s", "这种格式无法准确表示这些日期的课：%s"}
	KedaziUntimed      = Text{"courses with no weekday and time are left out: %s", "没有固定时间的课程未写入：%s"}

	ReviewUnknownField = Text{"these fields are not known and not used; import keeps them for export", "有不认识的字段，导入后会原样写回"}
	ReviewMigrated     = Text{"the file or an entry is of another version, and is read as the current one", "文件或其中一项属于其他版本，已按当前版本读取"}
	ReviewLeftOut      = Text{"other groups' lessons, or events that are done or cancelled, are left out", "其他分组的课或已结束的日程未写入"}
)

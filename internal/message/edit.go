package message

// Faults in a change made on the web page.
var (
	EditGone        = Text{"that is no longer in the timetable; reload the page", "课表里已经没有这一项了，请刷新页面"}
	EditNoName      = Text{"give the course a name", "请填写课程名称"}
	EditNoDay       = Text{"choose a day", "请选择星期"}
	EditTooLong     = Text{"use at most %d characters", "最多 %d 个字"}
	EditNoSlot      = Text{"give the periods, or a start and an end", "请填写节次，或者起止时间"}
	EditBadPeriods  = Text{"write periods up to %d like 3 or 1-2", "节次请写成 3 或 1-2，最大为 %d"}
	EditBadWeeks    = Text{"write weeks like 1-16, 1-8,10 or 1-15 odd", "周次请写成 1-16、1-8,10 或 1-15单"}
	EditBadClock    = Text{"write a time like 08:00", "时间请写成 08:00"}
	EditEndsFirst   = Text{"the end must be after the start", "结束时间要晚于开始时间"}
	EditNeverHeld   = Text{"that is a day off, so the lesson would never be held; change the day, or the days off under Term", "那天不上课，这节课不会出现在日历里；请换一天，或在“学期”里修改放假安排"}
	EditOutsideTerm = Text{"choose a day of the term, which begins on %s", "请选择本学期（%s 开学）的日期"}
)

// Words on the board.
var (
	EditChanged    = Text{"This week only", "本周调整"}
	EditCancelled  = Text{"Cancelled", "已停课"}
	EditMovedTo    = Text{"Moved to %s", "已调至 %s"}
	EditUsualBells = Text{"Usual times", "平时作息"}
	EditBellsFrom  = Text{"from %s", "%s 起"}
	EditBellsUntil = Text{"until %s", "至 %s"}
	EditMakeupDay  = Text{"%s is a statutory working day. It has no lessons until you say which day it follows.", "%s 是调休上班日，补哪天的课由学校决定，目前没有安排补课。"}
)

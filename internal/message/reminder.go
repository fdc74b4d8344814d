package message

// What can be wrong with the rules for reminders.
var (
	ReminderNotCount   = Text{"%q is neither a number of briefings nor all", "%q 应是简报的次数，或 all"}
	ReminderUnreadable = Text{"the reminder settings cannot be read (%s)", "无法读取提醒设置（%s）"}
	ReminderNoBriefing = Text{"there is no briefing %q", "没有 %q 这份简报"}
	ReminderIncomplete = Text{"%q is a new briefing, and needs --time and --modules", "%q 是一份新的简报，需要用 --time 和 --modules 指定时间和模块"}
	ReminderBadID      = Text{"each briefing needs an id of its own, and %q is empty or repeated", "每份简报都要有自己的 id，%q 为空或重复了"}
	ReminderBadTime    = Text{"the briefing %s needs a time from 00:00 to 23:59", "简报 %s 需要一个 00:00 到 23:59 之间的时间"}
	ReminderBadAdvance = Text{"a lesson's reminder comes 0 to 1440 minutes ahead, and the urgent days cannot be negative", "上课提醒的提前量应在 0 到 1440 分钟之间，临近天数不能是负数"}
)

// The titles of reminders.
var (
	RemindLesson = Text{"In %d min: %s", "%d 分钟后上课：%s"}
	RemindExam   = Text{"Exam in %d min: %s", "%d 分钟后考试：%s"}
	RemindMoment = Text{"Reminder: %s", "提醒：%s"}
)

// RemindBadLine is a fault in the file of commands and addresses.
var RemindBadLine = Text{"this is not understood; correct it, or delete the file and set the delivery again", "无法理解；请改正这一行，或删除这个文件后重新设置发送方式"}

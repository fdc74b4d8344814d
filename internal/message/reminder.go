package message

// What can be wrong with the rules for reminders.
var (
	ReminderNotCount   = Text{"%q is neither a number of briefings nor all", "%q 应是简报的次数，或 all"}
	ReminderUnreadable = Text{"the reminder settings cannot be read (%s)", "无法读取提醒设置（%s）"}
	ReminderBadID      = Text{"each briefing needs an id of its own, and %q is empty or repeated", "每份简报都要有自己的 id，%q 为空或重复了"}
	ReminderBadTime    = Text{"the briefing %s needs a time from 00:00 to 23:59", "简报 %s 需要一个 00:00 到 23:59 之间的时间"}
	ReminderBadAdvance = Text{"a lesson's reminder comes 0 to 1440 minutes ahead, and the urgent days cannot be negative", "上课提醒的提前量应在 0 到 1440 分钟之间，临近天数不能是负数"}
)

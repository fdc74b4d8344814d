package message

// The help of the brief command.
var (
	HeadReminders = Text{"Reminders and sync:", "提醒与同步："}
	BriefShort    = Text{"Print a briefing: lessons, events and deadlines", "显示简报：课程、日程和截止事项"}
	BriefUsage    = Text{"kebiao brief [morning|noon|evening|night] [flags]", "kebiao brief [morning|noon|evening|night] [选项]"}
	BriefNotes    = Text{
		"Without a name it is the latest that was due today.\nkebiao remind changes the briefings, and delivers them on time.",
		"不写名称时，显示今天最近的一份。\n用 kebiao remind 可以修改简报，并让它按时送达。"}
)

// The headings of a briefing.
var (
	BriefMorning = Text{"Morning briefing", "晨间简报"}
	BriefNoon    = Text{"Noon briefing", "午间简报"}
	BriefEvening = Text{"Evening briefing", "晚间简报"}
	BriefNight   = Text{"Night briefing", "睡前简报"}
	BriefWeek    = Text{"week %d", "第%d周"}
	BriefDate    = Text{"%[3]s %[1]d/%[2]d", "%d月%d日 %s"}

	BriefWeather         = Text{"Weather", "今日天气"}
	BriefWeatherTomorrow = Text{"Tomorrow's weather", "明日天气"}
	BriefLessons         = Text{"Today's lessons", "今日课程"}
	BriefLessonsPM       = Text{"Lessons this afternoon and evening", "下午和晚上的课"}
	BriefLessonsTomorrow = Text{"Tomorrow's lessons (%s)", "明日课程（%s）"}
	BriefEvents          = Text{"Events", "日程"}
	BriefDeadlines       = Text{"Deadlines", "截止事项"}
)

// The lines of a briefing.
var (
	BriefNoneSet     = Text{"no briefing is set; add one with kebiao remind briefing", "没有设置任何简报，可以用 kebiao remind briefing 添加"}
	BriefNothing     = Text{"Nothing to report.", "没有需要提醒的事。"}
	BriefNoModule    = Text{"there is no such module", "没有这个模块"}
	BriefUnavailable = Text{"not available: %s", "无法获取：%s"}

	BriefToday    = Text{"today", "今天"}
	BriefTomorrow = Text{"tomorrow", "明天"}
	BriefUntil    = Text{"until %s", "持续到%s"}

	BriefNoLessons   = Text{"no lessons", "没有课"}
	BriefDayOff      = Text{"a day off", "放假，没有课"}
	BriefMakeup      = Text{"a make-up day, with the lessons of %[3]s %[1]d/%[2]d", "调休，补%d月%d日（%s）的课"}
	BriefUnmappedDay = Text{"a statutory working day, and kebiao has not been told whose lessons it takes; check your school's notice", "这天是调休的工作日，还没有指定补哪天的课，请查看学校的通知"}
	BriefWholeWeek   = Text{"all week", "整周"}
	BriefByGroup     = Text{"in groups", "分组进行"}
	BriefSeat        = Text{"seat %s", "座位 %s"}
	BriefCancelled   = Text{"[cancelled] %s", "【停课】%s"}
	BriefMoved       = Text{"[moved to %s] %s", "【调到%s】%s"}
	BriefChanged     = Text{"changed", "已调课"}

	BriefEstimatedStart = Text{"the start of term is an estimate", "开学日期是估计的"}
	BriefEstimatedTime  = Text{"the time is an estimate", "时间是估计的"}
	BriefDoubt          = Text{"may have been misread", "识别结果待确认"}

	BriefCountdown   = Text{"%s: %s (%s)", "%s：%s（%s）"}
	BriefDaysLeft    = Text{"%d days left", "还剩 %d 天"}
	BriefDueToday    = Text{"due today", "今天截止"}
	BriefDueTomorrow = Text{"1 day left", "还剩 1 天"}
	BriefUrgent      = Text{"[due soon] %s", "【临近 DDL】%s"}
	BriefOverdue     = Text{"[overdue] %s (%s)", "【已过期】%s（%s）"}
	BriefLongOverdue = Text{"overdue for more than a week and not marked done: %d", "有 %d 项已过期一周以上，尚未标记完成"}
)

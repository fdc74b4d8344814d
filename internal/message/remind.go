package message

// The help of kebiao remind.
var (
	RemindShort = Text{"Have briefings and reminders delivered on time", "按时送达简报和提醒"}
	RemindNotes = Text{"Begin with kebiao remind test, then kebiao remind install.", "先用 kebiao remind test 试一下，再用 kebiao remind install 开启。"}

	RemindInstallShort   = Text{"Have the system's scheduler deliver them from now on", "开启提醒：交给系统的计划任务定时运行"}
	RemindInstallNotes   = Text{"Install again after moving kebiao, its folder or its database.", "移动 kebiao、设置文件夹或数据库之后，需要重新开启一次。"}
	RemindUninstallShort = Text{"Remove kebiao's entry from the scheduler", "关闭提醒：删除 kebiao 的计划任务"}
	RemindStatusShort    = Text{"Show the scheduler, the settings and the latest deliveries", "查看计划任务、提醒设置和最近的发送记录"}
	RemindRunShort       = Text{"Deliver what is due now", "发送现在到期的提醒"}
	RemindRunNotes       = Text{
		"Each reminder goes out once, and one that failed is tried again by a later run.\nWith --date it rehearses: it sends, but the real reminders still come.",
		"每条提醒只发送一次，失败的会在之后的运行中重试。\n加上 --date 时只是演练：会发送，但不影响真正的提醒。"}
	RemindTestShort     = Text{"Send a trial reminder", "发送一条测试提醒"}
	RemindSetShort      = Text{"Change how early things are brought up, or the desktop's use", "修改提前多久提醒，或开关桌面通知"}
	RemindBriefingShort = Text{"Add, change or remove a briefing", "添加、修改或删除一份简报"}
	RemindBriefingNotes = Text{"The modules: %s", "可用的模块：%s"}
	RemindProgram       = Text{"PROGRAM [ARG...]", "程序 [参数...]"}
	RemindCommandShort  = Text{"Deliver through a program of yours", "通过你指定的程序发送"}
	RemindCommandNotes  = Text{
		"It gets the text on its input, in KEBIAO_TITLE and KEBIAO_BODY, and in place of\nan argument {text}, {title} or {body}. No shell is involved.",
		"程序可以从标准输入、环境变量 KEBIAO_TITLE 和 KEBIAO_BODY 得到提醒的文字，\n参数 {text}、{title}、{body} 也会被替换。不经过 shell。"}
	RemindWebhookShort = Text{"Deliver to a webhook, such as a group chat's robot", "发送到 webhook，如群机器人"}
	RemindWeatherShort = Text{"Name a program that prints the weather", "指定用来查天气的程序"}
	RemindWeatherNotes = Text{"In its arguments {day} becomes today or tomorrow, and {date} the date.", "参数里的 {day} 会换成 today 或 tomorrow，{date} 会换成日期。"}
)

// The flags of kebiao remind.
var (
	FlagResultJSON      = Text{"print the result as JSON", "以 JSON 格式输出结果"}
	FlagRemindDryRun    = Text{"show what is due, and send nothing", "只显示到期的提醒，不发送"}
	FlagRemindHome      = Text{"`FOLDER` the settings folder, in place of KEBIAO_HOME", "`文件夹` 设置文件夹，代替 KEBIAO_HOME"}
	FlagRemindLanguage  = Text{"`zh|en` the language, in place of KEBIAO_LANG", "`zh|en` 语言，代替 KEBIAO_LANG"}
	FlagRemindRemove    = Text{"remove it", "删除这一项"}
	FlagScheduler       = Text{"`NAME` schtasks, launchd, systemd or cron (default: the best there is)", "`名称` schtasks、launchd、systemd 或 cron（默认自动选择）"}
	FlagSchedulerDryRun = Text{"show the files and the commands, and change nothing", "只显示要写的文件和要执行的命令，不作改动"}
	FlagWebhookFormat   = Text{"`NAME` json, text, wecom, dingtalk or feishu (default: by the host, else json)", "`名称` json、text、wecom、dingtalk 或 feishu（默认按地址判断，否则为 json）"}

	FlagLessonMinutes     = Text{"`N` minutes before a lesson; 0 for no reminder, of exams either", "`N` 上课前几分钟提醒，0 表示上课和考试都不提醒"}
	FlagEventBriefings    = Text{"`N|all` an event appears from this many briefings before it", "`N|all` 日程从开始前的第几份简报起出现"}
	FlagMomentBriefings   = Text{"`N|all` the same for a moment", "`N|all` 同上，用于时刻提醒"}
	FlagDeadlineBriefings = Text{"`N|all` the same for a deadline", "`N|all` 同上，用于截止事项"}
	FlagUrgentDays        = Text{"`N` days before a deadline from which it is marked", "`N` 距截止几天之内标为临近"}
	FlagMomentReminder    = Text{"remind of a moment 10 minutes ahead; =false to stop", "时刻提醒提前 10 分钟单独发送；=false 表示关闭"}
	FlagDesktop           = Text{"notify on the desktop, also beside a command or a webhook; =false to stop", "发送桌面通知（设了程序或 webhook 时也发送）；=false 表示关闭"}

	FlagBriefingTime    = Text{"`HH:MM` when it goes out", "`HH:MM` 发送时间"}
	FlagBriefingLabel   = Text{"`TEXT` its title", "`文字` 标题"}
	FlagBriefingModules = Text{"`LIST` what it holds, in order", "`列表` 依次包含哪些模块"}
)

// What kebiao remind says.
var (
	RemindSetWhat         = Text{"give a flag that says what to change", "请用选项说明要修改什么"}
	RemindNoChannel       = Text{"the desktop is switched off, and no command or webhook is set; see kebiao remind set --desktop", "桌面通知已关闭，也没有设置程序或 webhook；可以用 kebiao remind set --desktop 打开"}
	RemindNoScheduler     = Text{"there is neither a systemd user session nor crontab; install cron, or run kebiao remind run every minute some other way", "没有找到 systemd 用户会话或 crontab；请安装 cron，或用别的办法每分钟运行一次 kebiao remind run"}
	RemindNoSuchScheduler = Text{"%s is not available on this system", "这个系统上无法使用 %s"}
	RemindInstalled       = Text{"Reminders are on: %s runs kebiao every minute. Check with kebiao remind status.", "提醒已开启，由 %s 每分钟运行一次。可以用 kebiao remind status 查看。"}
	RemindUninstalled     = Text{"Removed kebiao's entry from %s.", "已从 %s 删除 kebiao 的任务。"}
	RemindWasNotInstalled = Text{"kebiao has no entry in the scheduler.", "计划任务里没有 kebiao 的任务。"}
	RemindStepWrite       = Text{"would write %s:", "将写入 %s："}
	RemindStepRemove      = Text{"would remove %s", "将删除 %s"}
	RemindStepRun         = Text{"would run: %s", "将执行：%s"}
	RemindStepRunWith     = Text{"would run %s with this input:", "将执行 %s，输入为："}

	RemindTestTitle  = Text{"A trial reminder from kebiao", "kebiao 测试提醒"}
	RemindTestBody   = Text{"Briefings and reminders will reach you like this.", "简报和提醒会像这样送达。"}
	RemindDesktop    = Text{"desktop", "桌面通知"}
	RemindCommand    = Text{"command", "程序"}
	RemindSent       = Text{"sent (%s): %s", "已发送（%s）：%s"}
	RemindSending    = Text{"being sent (%s): %s", "正在发送（%s）：%s"}
	RemindNothingDue = Text{"nothing is due at that time that has not been sent", "此时没有待发送的提醒"}
	RemindPending    = Text{"would send (%s): %s", "将发送（%s）：%s"}
	RemindEmpty      = Text{"empty, so not sent (%s): %s", "没有内容，未发送（%s）：%s"}
	RemindFailed     = Text{"not delivered (%s): %s: %s", "未送达（%s）：%s：%s"}
)

// The status of reminders, which doctor shows too.
var (
	DoctorScheduler = Text{"Scheduler", "计划任务"}
	DoctorAgent     = Text{"OpenClaw", "OpenClaw 助手"}
	DoctorNoAgent   = Text{"optional; no openclaw is on the PATH", "可选，PATH 里没有 openclaw"}
	DoctorHintAgent = Text{"it can call kebiao brief --json and kebiao mcp --stdio", "它可以调用 kebiao brief --json 和 kebiao mcp --stdio"}

	RemindAvailable      = Text{"%s is available, and reminders are off", "可以使用 %s，提醒尚未开启"}
	RemindNeverRun       = Text{"%s has kebiao's entry, which has not run yet", "已加入 %s，还没有运行过"}
	RemindLastRun        = Text{"%s has kebiao's entry, which last ran at %s", "已加入 %s，上次运行于 %s"}
	RemindHintInstall    = Text{"switch them on with kebiao remind install", "用 kebiao remind install 开启"}
	RemindHintNotRunning = Text{"if that is still so in a minute, check that the scheduler is running, and run kebiao remind install again", "如果一分钟后仍是这样，请确认计划任务服务在运行，并重新执行 kebiao remind install"}

	RemindNone          = Text{"none", "无"}
	RemindHeadChannels  = Text{"Delivery", "发送方式"}
	RemindHeadWeather   = Text{"Weather command", "天气程序"}
	RemindHeadBriefings = Text{"Briefings", "简报"}
	RemindHeadRules     = Text{"Rules", "规则"}
	RemindHeadRecent    = Text{"Latest deliveries", "最近的发送记录"}

	RemindInAll            = Text{"in every briefing", "出现在每份简报里"}
	RemindInLast           = Text{"in the last briefings before them (%d)", "出现在之前的最后 %d 份简报里"}
	RemindRuleLessons      = Text{"lessons: a reminder %d min ahead; exams: %d min", "课程：提前 %d 分钟提醒；考试：提前 %d 分钟"}
	RemindRuleNoLessons    = Text{"lessons and exams: no reminder", "课程和考试：不单独提醒"}
	RemindRuleEvents       = Text{"events: %s", "日程：%s"}
	RemindRuleMoments      = Text{"moments: %s, and a reminder 10 min ahead", "时刻提醒：%s，并提前 10 分钟提醒"}
	RemindRuleMomentsQuiet = Text{"moments: %s, and no reminder", "时刻提醒：%s，不单独提醒"}
	RemindRuleDeadlines    = Text{"deadlines: %s, marked from %d days ahead", "截止事项：%s，%d 天之内标为临近"}
)

package message

// kebiao sync.
var (
	SyncShort  = Text{"Send the saved timetable to a calendar, Notion, a database or ClassIsland", "把已保存的课表同步到日历、Notion、数据库或 ClassIsland"}
	SyncNotes  = Text{"Nothing is read back. Each sync is noted in the history file.", "同步是单向的，不会读回对方的改动。每次同步都会记入历史文件。"}
	SyncFailed = Text{"failed: %s", "失败：%s"}

	SyncCalendarShort = Text{"Hand the term to the system's calendar", "把本学期交给系统日历导入"}
	SyncCalendarNotes = Text{"An import removes no event, so give the timetable a calendar of its own.", "再次导入不会删除旧事件，建议为课表单独建一个日历。"}
	SyncCalendarDone  = Text{"Opened %s; confirm the import in your calendar.", "已打开 %s，请在日历里确认导入。"}

	SyncDatabaseShort = Text{"Write the term to PostgreSQL or MySQL", "把本学期写入 PostgreSQL 或 MySQL"}
	SyncDatabaseNotes = Text{
		"It replaces the term's rows in courses, schedules and time_layouts, in one transaction.\nThe database is %s unless the URL names one.\nThe password may be in PGPASSWORD or MYSQL_PWD.",
		"在一个事务里替换 courses、schedules 和 time_layouts 表中本学期的行。\n地址里没有写数据库时使用 %s。\n密码可以放在环境变量 PGPASSWORD 或 MYSQL_PWD 里。"}
	SyncDatabaseDone = Text{"Rows written: %d in courses, %d in schedules, %d in time_layouts.", "已写入 courses %d 行、schedules %d 行、time_layouts %d 行。"}
)

// kebiao sync notion.
var (
	SyncNotionShort = Text{"Keep a row for each lesson and exam in a Notion database", "在 Notion 数据库里为每次课和每场考试维护一行"}
	SyncNotionLink  = Text{"[LINK]", "[数据库链接]"}
	SyncNotionNotes = Text{
		"Create a connection in Notion, add it to the database, and put its token in NOTION_TOKEN.\nRows that kebiao did not make are left alone. Notion's API cannot set reminders.",
		"请先在 Notion 里创建一个连接并添加到数据库，再把它的令牌放进环境变量 NOTION_TOKEN。\n不是 kebiao 创建的行不会被改动。Notion 的 API 无法设置提醒。"}
	FlagNotionSource = Text{"`NAME` the data source, if the database has several", "`名称` 数据库有多个数据源时，指定其中一个"}
	FlagNotionDryRun = Text{"count the changes, and make none", "只统计将有的变动，不写入"}

	SyncNotionNoLink      = Text{"give the database's link, or write it as database under notion: in %s", "请给出数据库的链接，或写在 %s 的 notion: database 里"}
	SyncNotionNoToken     = Text{"put the connection's token in NOTION_TOKEN, or write it as token under notion: in %s", "请把连接的令牌放进环境变量 NOTION_TOKEN，或写在 %s 的 notion: token 里"}
	SyncNotionProgress    = Text{"Writing to Notion", "正在写入 Notion"}
	SyncNotionWaiting     = Text{"Notion is busy or out of reach; going on in %d s", "Notion 繁忙或无法连接，%d 秒后继续"}
	SyncNotionDone        = Text{"Rows in Notion: %d created, %d updated, %d trashed, %d unchanged.", "Notion：新建 %d 行，更新 %d 行，移入回收站 %d 行，%d 行没有变动。"}
	SyncNotionPartly      = Text{"%s Run it again for the rest.", "%s再运行一次即可完成其余部分。"}
	SyncNotionCopies      = Text{"Left alone, since this connection did not make them: %d rows that carry a kebiao_id.", "另有 %d 行带有 kebiao_id，但不是这个连接创建的，没有改动。"}
	SyncNotionNoReminders = Text{"Notion's API cannot set reminders; for those, use kebiao remind or kebiao sync calendar.", "Notion 的 API 无法设置提醒；需要提醒请用 kebiao remind 或 kebiao sync calendar。"}
)

// kebiao sync classisland.
var (
	SyncIslandShort  = Text{"Put the term in ClassIsland's folder, or follow the running app", "把本学期放进 ClassIsland 的档案文件夹，或跟随正在运行的 ClassIsland"}
	SyncIslandNotes  = Text{"The profile gets a new name, and never replaces one. Ctrl-C ends --watch.", "档案总是使用新的文件名，不会覆盖已有的档案。按 Ctrl-C 结束 --watch。"}
	FlagIslandFolder = Text{"`FOLDER` where a portable ClassIsland is", "`文件夹` 便携版 ClassIsland 所在的文件夹"}
	FlagIslandEvents = Text{"show your exams and other events on the screen too", "把考试和其他个人日程也显示在屏幕上"}
	FlagIslandWatch  = Text{"write nothing; print the app's current lesson and each change", "不写入档案，而是显示 ClassIsland 当前的课程和之后的变化"}
	FlagIslandPipe   = Text{"`NAME` the pipe for --watch, if not the app's usual one", "`名称` --watch 连接的管道，一般不用指定"}

	SyncIslandPrivate = Text{"Exams and other events of yours that are left off the screen: %d. --events shows them.", "有 %d 项考试和个人日程没有放到屏幕上；如需显示，请加 --events。"}
	SyncIslandDone    = Text{"Wrote %s. In ClassIsland open 档案编辑, 管理档案, refresh, select %s and restart the app.", "已写入 %s。请在 ClassIsland 的“档案编辑 > 管理档案”里刷新并选择 %s，然后重启应用。"}
	SyncIslandPresent = Text{"%s is this very profile, so nothing was written. Select %s in ClassIsland.", "%s 已是同样的档案，没有再写入。请在 ClassIsland 里选择 %s。"}
)

package message

// What the user of a ClassIsland or CSES file should know.
var (
	ScreenParallel = Text{"A period holds one subject, so lessons at the same time are joined into one: %s.",
		"一个时段只能放一门科目，同时上的课已合成一门：%s。"}
	ScreenTimeless = Text{"Courses and events with no time of day are left out: %s.", "没有起止时间的课程和事项未写入：%s。"}
	ScreenTopics   = Text{"The weekly topics of these courses are left out: %s.", "这些课每周的教学内容未写入：%s。"}
	ScreenCampus   = Text{"All lessons are at %s, so the rooms do not name the campus.", "所有课都在%s，因此教室前没有写校区。"}
	ScreenRunOn    = Text{"The file lists periods, not lessons. Lessons of these courses follow each other, and are taken for one if it is read back: %s.",
		"文件只列出各个时段。这些课有前后相连的两次，再读入时会算作一次：%s。"}
	ScreenParity = Text{"Odd and even weeks follow the app's own setting. On each screen, set the start of term (学期开始时间) to %s, with no rotation offset.",
		"单双周以应用自己的设置为准。请在每块屏幕上把“学期开始时间”设为 %s，轮换不要偏移。"}
	ScreenEstimated = Text{"%s (an estimate)", "%s（估计）"}

	IslandWeekly       = Text{"The plans repeat weekly, also before and after the term.", "课表按周循环，开学前和放假后也照常显示。"}
	IslandWeeklyBooked = Text{"The plans repeat weekly, also before and after the term. Dates that differ are booked: %d, the last on %s.",
		"课表按周循环，开学前和放假后也照常显示。与平时不同的 %d 天已按日期预定，最后一天是 %s。"}
	IslandDated = Text{"Lessons are booked by date, from %s to %s. After that the screen shows none.",
		"课程按日期预定，从 %s 到 %s，此后屏幕不再显示课表。"}
	IslandCopy = Text{"In ClassIsland open 档案编辑, click the profile's name, choose 管理档案, open the folder and copy the file into it.",
		"在 ClassIsland 中打开“档案编辑”，点档案名，选“管理档案”，打开档案文件夹，把文件复制进去。"}
	IslandSelect = Text{"Refresh the list, select the file and restart ClassIsland. To replace a profile that is in use, quit the app first, or it writes the old one back.",
		"刷新列表，选中该文件，重启 ClassIsland。若要覆盖正在使用的档案，请先退出应用，否则它会把旧内容写回去。"}
	IslandManyScreens = Text{"Many screens: copy all the files into each screen's Profiles folder, and select its own class once. Central management (集控) passes on no booked dates.",
		"多块屏幕：把全部文件复制到每块屏幕的 Profiles 文件夹，各自选一次本班的档案。集控不会下发按日期预定的课表。"}

	CSESWeeks = Text{"CSES has only all, odd and even weeks. These courses also show outside their weeks, which are added to their names: %s.",
		"CSES 只分每周、单周和双周。这些课在不上课的周也会显示，周次已注在课名后：%s。"}
	CSESDates = Text{"CSES has no dates, so it lacks days off, make-up days, changed lessons, exams and bell switches. Dates that it gets wrong: %d (%s). --to classisland keeps them.",
		"CSES 没有日期，无法表示放假、调休、调课、考试和作息切换，有 %d 天与实际不符：%s。用 --to classisland 可以保留。"}
	CSESImport = Text{"In ClassIsland 2 open 档案编辑, then 导入/导出 and 从 CSES 导入; it drops the rooms. Class Widgets imports the file too.",
		"在 ClassIsland 2 的“档案编辑”中选“导入/导出”，再选“从 CSES 导入”（教室不会导入）。Class Widgets 也能导入此文件。"}
)

// Faults in a ClassIsland or CSES file that is read.
var (
	PlanMissing        = Text{"the plan booked for %s is not in the profile", "%s 预定的课表不在档案里"}
	PlanLayoutMissing  = Text{`the plan "%s" has no time layout`, "课表「%s」没有时间表，未能读取"}
	PlanSubjectMissing = Text{`the plan "%s" has a lesson whose subject is not in the profile`, "课表「%s」中有课找不到科目，已略去"}
	PlanTimeUnread     = Text{`the plan "%s" has a lesson with no valid start and end, as when a 1.x profile is copied into 2.x`, "课表「%s」中有课的起止时间无效，已略去（把 1.x 的档案直接复制到 2.x 会丢失时间）"}
	PlanRuleUnknown    = Text{`the plan "%s" has a kind of rule that came after ClassIsland 2.1`, "课表「%s」用了 ClassIsland 2.1 之后才有的启用规则，未能读取"}
	PlanRangeIgnored   = Text{`the plan "%s" holds only between two dates, and is read as if it held all term`, "课表「%s」只在一段日期内启用，这里按整个学期处理"}
	PlansAllUnused     = Text{"no plan with lessons is enabled or booked; the app deletes bookings once they are past (%s)", "没有启用或预定任何有课的课表；应用会删除过期的预定（%s）"}
	ProfileNotKeyed    = Text{"TimeLayouts, ClassPlans, Subjects and OrderedSchedules must be objects, keyed by id or date", "TimeLayouts、ClassPlans、Subjects 和 OrderedSchedules 必须是以 GUID 或日期为键的对象"}
	ProfileBadValue    = Text{"%s has a value of the wrong kind", "%s 的值类型不对"}
	CSESBadCycle       = Text{"configuration.cycle.spans must list spans of work and rest, with at least one working day and at most %d days", "configuration.cycle.spans 应列出 work 和 rest 各段的天数，至少有一个工作日，总共不超过 %d 天"}

	ReviewRotation    = Text{"the lessons rotate over several weeks or days; the cycle is taken to begin on the Monday of week 1, and is written out for 20 weeks unless the file gives the term", "轮换的课表暂从第1周周一排起"}
	ReviewUnusedPlans = Text{"plans that no day uses are left out", "哪一天都用不到的课表已略去"}
	ReviewUnsurePlan  = Text{"a day's plan is incomplete or ambiguous; the report says more", "有一张课表不完整或有歧义"}
)

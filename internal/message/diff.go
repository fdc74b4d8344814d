package message

// The command diff.
var (
	DiffShort = Text{"Say what changed between two timetables", "比较两份课表，列出变动"}
	DiffAbout = Text{
		"Say what changed between two timetables, in any two formats. Files with many\ntimetables, folders and zips are paired by owner.",
		"比较两份课表，列出变动，两份的格式可以不同。\n总课表、文件夹和压缩包里的多份课表，按班级或姓名一一对应。"}
	DiffUsage    = Text{"kebiao diff OLD NEW [flags]", "kebiao diff 旧课表 新课表 [选项]"}
	DiffExamples = Text{
		"kebiao diff old.pdf new.pdf\nkebiao diff 课程表.ics 新课表.xlsx\nkebiao diff 总课表.xlsx 总课表-调整.xlsx --only 高一1班",
		"kebiao diff 旧课表.pdf 新课表.pdf\nkebiao diff 课程表.ics 新课表.xlsx\nkebiao diff 总课表.xlsx 总课表-调整.xlsx --only 高一1班"}
	DiffNotes = Text{
		"Exit status: 0 compared, 1 an input failed, 2 wrong usage, 3 see --strict.",
		"退出状态：0 比较完成，1 有文件读取失败，2 用法有误，3 见 --strict。"}

	FlagDiffOnly   = Text{"`OWNER` only this class or person of many; may be repeated", "`名称` 有多份课表时，只比较这个班级或这个人，可多次使用"}
	FlagDiffStrict = Text{"exit 3 if anything changed, or may have been misread", "有变动或有存疑之处时，以状态 3 退出"}
	FlagDiffJSON   = Text{"print the changes for scripts", "打印供脚本使用的变动列表"}

	DiffNeedTwo    = Text{"name two timetables, the old one first", "请指定两份课表，旧的在前"}
	DiffOneStdin   = Text{"only one of the two can be pasted text", "两份课表中只能有一份是粘贴的文字"}
	DiffNoPair     = Text{"no owner is in both. The old has %s; the new has %s", "两边没有同一个班级或同一个人的课表。旧的有：%s；新的有：%s"}
	DiffDoubt      = Text{"a misreading may show as a change, or hide one:", "以下几处如果读错，可能被当成变动，也可能掩盖变动："}
	DiffMoreDoubts = Text{"and %d more, listed by --json", "另有 %d 处，详见 --json 的输出"}
	DiffSame       = Text{"No changes.", "没有变动。"}
	DiffOne        = Text{"1 change", "1 处变动"}
	DiffMany       = Text{"%d changes", "%d 处变动"}
	DiffUnchanged  = Text{"No changes: %s", "没有变动：%s"}
	DiffOnlyOld    = Text{"Only in the old: %s", "只在旧课表中：%s"}
	DiffOnlyNew    = Text{"Only in the new: %s", "只在新课表中：%s"}
	DiffSkipped    = Text{"Not compared, since only one of the two gives them: %s", "以下内容只有一份课表写明，未作比较：%s"}
)

// Changes. The first argument is the course, with its time of the week where one is meant.
var (
	DiffAdded    = Text{"%s: added, %s", "%s：新增，%s"}
	DiffRemoved  = Text{"%s: removed, was %s", "%s：取消，原为%s"}
	DiffMoved    = Text{"%s: moved from %s to %s", "%s：从%s调到%s"}
	DiffWeeks    = Text{"%s: now %s instead of %s", "%[1]s：周次由%[3]s改为%[2]s"}
	DiffTime     = Text{"%s: time changed from %s to %s", "%s：时间由 %s 改为 %s"}
	DiffRoom     = Text{"%s: room changed from %s to %s", "%s：地点由 %s 改为 %s"}
	DiffTeacher  = Text{"%s: teacher changed from %s to %s", "%s：教师由 %s 改为 %s"}
	DiffClasses  = Text{"%s: classes changed from %s to %s", "%s：班级由 %s 改为 %s"}
	DiffSeat     = Text{"%s: seat changed from %s to %s", "%s：座位由 %s 改为 %s"}
	DiffTopic    = Text{"%s: topic changed from %s to %s", "%s：内容由 %s 改为 %s"}
	DiffRenamed  = Text{"%s: renamed from %s", "%s：课程名称原为 %s"}
	DiffSemester = Text{"the semester changed from %s to %s", "学期由 %s 改为 %s"}
	DiffStart    = Text{"week 1 begins on %s instead of %s, and the lessons move with it", "第1周周一由 %[2]s 改为 %[1]s，各周的课随之移动"}
	DiffLength   = Text{"the term has %s weeks instead of %s", "学期由 %[2]s 周改为 %[1]s 周"}
	DiffDay      = Text{"%s: now %s instead of %s", "%[1]s：由%[3]s改为%[2]s"}

	DiffOrdinary    = Text{"an ordinary day", "照常上课"}
	DiffDayOff      = Text{"a day off", "停课"}
	DiffFollows     = Text{"the lessons of %s", "上 %s 的课"}
	DiffNone        = Text{"(none)", "（无）"}
	DiffEveryWeek   = Text{"every week", "每周"}
	DiffNoTime      = Text{"with no fixed time", "未排时间"}
	DiffUnknown     = Text{"no given weeks", "未定"}
	DiffSeveral     = Text{"%s, %s", "%s，%s"}
	DiffWeeksGained = Text{"adds %s", "增加%s"}
	DiffWeeksLost   = Text{"drops %s", "去掉%s"}
)

// What could not be compared.
var (
	AspectStart       = Text{"the start of term", "开学日期"}
	AspectLength      = Text{"the length of the term", "学期长度"}
	AspectTimes       = Text{"clock times", "上下课时间"}
	AspectSwitches    = Text{"changes of bells by season, weekday or building", "按季节、星期或教学楼调整的作息"}
	AspectRooms       = Text{"rooms", "地点"}
	AspectTeachers    = Text{"teachers", "教师"}
	AspectClasses     = Text{"classes", "上课班级"}
	AspectDays        = Text{"days off and make-up days", "停课和调休的日子"}
	AspectExceptions  = Text{"changes to single lessons", "单次调课"}
	AspectTopics      = Text{"topics, rooms and teachers of single weeks", "各周单独安排的内容、地点和教师"}
	AspectUnscheduled = Text{"courses with no fixed time", "未排时间的课程"}
	AspectEvents      = Text{"exams and other events", "考试等日程"}
	AspectFormat      = Text{"details that an app's format cannot hold (kebiao convert --to that format lists them)", "课表软件的格式存不下的细节（用 kebiao convert --to 该格式 可以列出）"}
)

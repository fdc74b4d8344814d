package message

// The command free.
var (
	FreeShort = Text{"Find when the members of a class or a society have no lessons", "汇总多人的课表，生成无课表"}
	FreeAbout = Text{
		"Make a 无课表 from many timetables: who is free in each period and in which\nweeks, and the best times to meet. Whoever's file fails or has doubts is\nnamed, and never counted as free.",
		"汇总多份课表，生成无课表：每节课谁有空、哪几周有空，以及最适合集体活动的时段。\n文件读不出来或有存疑之处的人会单独列出，不会被当作有空。"}
	FreeUsage    = Text{"kebiao free INPUT... [flags]", "kebiao free 文件或文件夹... [选项]"}
	FreeExamples = Text{
		"kebiao free timetables/\nkebiao free timetables.zip --to xlsx,html --title 宣传部无课表\nkebiao free timetables/ --during 6 -o -",
		"kebiao free 全班课表/\nkebiao free 课表.zip --to xlsx,html --title 宣传部无课表\nkebiao free 全班课表/ --during 6 -o -"}
	FreeNotes = Text{
		"Exit status: 0 done, 1 an input failed (the rest are still counted), 2 wrong usage, 3 see --strict.",
		"退出状态：0 完成，1 有文件读取失败（其余的照常统计），2 用法有误，3 见 --strict。"}

	FlagFreeTo     = Text{"`LIST` formats, with commas between: %s, or all (default %s)", "`格式` 输出格式，用逗号分隔：%s，或 all（默认 %s）"}
	FlagDuring     = Text{"`WEEKS` only these weeks, such as 6 or 3-8", "`周次` 只统计这些周，如 6 或 3-8"}
	FlagFreeTitle  = Text{"`TEXT` the heading, such as 宣传部无课表", "`文字` 标题，如 宣传部无课表"}
	FlagTrust      = Text{"count timetables that have doubts, once you have checked them", "核对无误后，把有存疑之处的课表也计入"}
	FlagFreeStrict = Text{"exit 3 if someone is not counted, or an estimate matters", "有人未计入，或结果依赖估计值时，以状态 3 退出"}
	FlagFreeJSON   = Text{"print the table for scripts on stdout; files only with --to or -o", "在标准输出打印供脚本使用的数据；加 --to 或 -o 才生成文件"}

	FreeNeedInput   = Text{"name the timetables: files, a folder or a zip", "请指定课表：文件、文件夹或压缩包"}
	FreeNobody      = Text{"no timetable could be read, so there is no 无课表", "没有读到任何课表，无法生成无课表"}
	FreeOutsideTerm = Text{"--during names none of the term's %d weeks", "--during 指定的周次不在学期的 %d 周之内"}
	FreeHeadBest    = Text{"Best times in %s (%d of %d people counted)", "%s的最佳时段（已计入 %d 人，共 %d 人）"}
	FreeHeadMissing = Text{"Not counted as free", "未计入的人"}
	FreeAllAlways   = Text{"everyone counted is free", "计入的人都有空"}
	FreeSome        = Text{"%s free", "%s 人有空"}
	FreeAllSometime = Text{"%s; everyone in %s", "%s，其中%s都有空"}
	FreeNotCounted  = Text{"%s is not counted: %s", "%s 未计入：%s"}
	FreeHasDoubts   = Text{"%s (%d doubts in all)", "%s（共 %d 处存疑）"}
	FreeNoLessons   = Text{"no course in the timetable has a time", "课表中没有一门排定了时间的课"}
	FreeVersions    = Text{"another timetable has the same name and other lessons; keep the right one", "还有一份同名但课程不同的课表，请只保留正确的一份"}
	FreeOtherTerm   = Text{"the timetable is for another semester, %s", "课表属于另一个学期（%s）"}
	FreeTrustHint   = Text{"check the doubts with kebiao convert FILE, then correct the data file or add --trust", "可用 kebiao convert 文件 查看存疑之处，核对后修改数据文件，或加 --trust 计入"}
)

// The notes of a 无课表.
var (
	FreeAndOthers      = Text{"%s and others, %d in all", "%s等 %d 人"}
	FreeBellsEstimated = Text{"clock times marked as estimates are not in any timetable; lessons are compared by period. Give the times with --bells", "带“约”字的时间是估计的，课程按节次比较。可用 --bells 指定作息"}
	FreeBellsMatter    = Text{"some lessons are compared by the clock with estimated bell times, and may fall in the wrong period. Give the times with --bells", "有些课只能按钟点与估计的作息比较，节次可能不准。请用 --bells 指定作息"}
	FreeOtherBells     = Text{"compared by the clock, since their bells differ: %s", "作息不同，已按钟点比较：%s"}
	FreeBorrowedBells  = Text{"taken to have the table's bells, since their files give no times: %s", "课表没有写明上下课时间，已按本表的作息处理：%s"}
	FreeBellSwitches   = Text{"the bells change with the date, the weekday or the building; the table shows the usual times and compares the real ones", "作息随日期、星期或教学楼变化：表中是基本作息，比较时按实际时间"}
	FreeOtherStart     = Text{"compared by date, since their term starts in another week: %s", "开学时间不同，已按日期换算成本表的周次：%s"}
	FreeStartMatters   = Text{"some lessons have dates, and their weeks rest on an estimated start, Monday %s. Correct it with --start or --current-week", "有些课写的是日期，周次按估计的第1周周一 %s 换算。请用 --start 或 --current-week 更正"}
	FreePractice       = Text{"busy for the whole of their weeks of practice: %s", "整周实践期间按全周没空计：%s"}
	FreeUnscheduled    = Text{"have courses with no time yet, which are not counted: %s", "另有未排时间的课程，没有计入：%s"}
	FreeTrusted        = Text{"counted in spite of doubts, as --trust asks: %s", "课表有存疑之处，已按 --trust 计入：%s"}
	FreeQuietWeeks     = Text{"few people have lessons in %s, which the table leaves out; choose the weeks with --during", "%s只有少数人有课，没有列入本表。可用 --during 指定周次"}
	FreeDuplicate      = Text{"%s repeats %s, so %s is counted once", "%s 与 %s 内容相同，%s只计一次"}
)

// Weeks and periods in running text.
var (
	WordWeek    = Text{"week %s", "第%s周"}
	WordWeeks   = Text{"weeks %s", "%s周"}
	WordOdd     = Text{"odd", "单"}
	WordEven    = Text{"even", "双"}
	WordPeriod  = Text{"period %s", "第%s节"}
	WordPeriods = Text{"periods %s", "%s节"}
)

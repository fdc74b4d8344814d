package message

// The headings and the descriptions of the commands.
var (
	HeadUsage    = Text{"Usage:", "用法："}
	HeadFlags    = Text{"Flags:", "选项："}
	HeadExamples = Text{"Examples:", "示例："}

	HeadTimetables  = Text{"Commands for timetables:", "课表命令："}
	HeadSaved       = Text{"Commands for the saved timetable:", "已保存的课表："}
	HeadStudent     = Text{"Commands for a student's own records:", "账本、考勤和成绩："}
	HeadTools       = Text{"Other commands:", "其他命令："}
	HeadTermFlags   = Text{"The term and the bells:", "学期和作息："}
	HeadInputFlags  = Text{"Reading and choosing timetables:", "读取和挑选课表："}
	HeadFormatFlags = Text{"For single formats:", "个别格式的选项："}

	RootAbout = Text{"kebiao turns a class timetable into a calendar, offline.", "kebiao 把课程表转换成日历，全程离线。"}
	RootUsage = Text{"kebiao COMMAND [flags]\nkebiao FILE... [flags]    the same as convert", "kebiao 命令 [选项]\nkebiao 文件... [选项]    等同于 convert"}
	RootNotes = Text{
		"See a command's flags with: kebiao convert --help\nKEBIAO_LANG=zh or en sets the language, and KEBIAO_HOME the folder for settings.",
		"查看命令的选项：kebiao convert --help\n环境变量 KEBIAO_LANG=zh 或 en 可切换语言，KEBIAO_HOME 可指定存放设置的文件夹。"}

	ConvertShort = Text{"Convert timetables to a calendar or another format", "把课表转换成日历或其他格式"}
	ConvertAbout = Text{
		"Convert timetables: PDF, Excel, Word, web pages, text, pictures, other apps'\nfiles, or a Data-*.json edited by hand. An INPUT may also be a folder, a\npattern, a zip, a web address, or - for pasted text.",
		"转换课表。可以读取 PDF、Excel、Word、网页、文本、图片、其他课表软件的文件，\n以及手工改过的 Data-*.json。也可以给出文件夹、通配符、zip 压缩包或网址；\n写成 - 则读取粘贴的文字。"}
	ConvertUsage    = Text{"kebiao convert INPUT... [flags]", "kebiao convert 文件... [选项]"}
	ConvertExamples = Text{
		"kebiao convert 课程表.pdf --to ics\nkebiao convert 课程表.pdf --to ics --start 2026-09-07 --bells 作息时间表.xlsx\nkebiao convert class.zip --to ics,html --term term.yaml -o out/\nkebiao convert 总课表.xlsx --only 高一1班 --to classisland\nkebiao convert 总课表.xlsx --by teacher --to pdf -o teachers/",
		"kebiao convert 课程表.pdf --to ics\nkebiao convert 课程表.pdf --to ics --start 2026-09-07 --bells 作息时间表.xlsx\nkebiao convert 全班课表.zip --to ics,html --term 学期.yaml -o 输出/\nkebiao convert 总课表.xlsx --only 高一1班 --to classisland\nkebiao convert 总课表.xlsx --by teacher --to pdf -o 教师课表/"}
	ConvertNotes = Text{
		"Exit status: 0 done, 1 an input failed, 2 wrong usage, 3 see --strict.",
		"退出状态：0 完成，1 有文件转换失败，2 用法有误，3 见 --strict。"}

	HelpShort       = Text{"Show the help of a command", "显示命令的帮助"}
	HelpUsage       = Text{"kebiao help [COMMAND]", "kebiao help [命令]"}
	CompletionShort = Text{"Print a script for Tab completion in a shell", "生成 shell 的 Tab 补全脚本"}
)

// The flags. A word in backquotes at the start names the flag's value.
var (
	FlagHelp        = Text{"show this help", "显示帮助"}
	FlagVersion     = Text{"show the version", "显示版本"}
	FlagTo          = Text{"`LIST` formats, with commas between: %s, or all", "`格式` 输出格式，用逗号分隔：%s，或 all"}
	FlagOutput      = Text{"`PATH` a folder (default: this one), a file, or - for stdout", "`路径` 文件夹（默认为当前文件夹）、文件，或 - 表示标准输出"}
	FlagStart       = Text{"`DATE` a day of week 1; a Sunday means the week after it", "`日期` 第1周中的任意一天；周日算作紧接着的那一周"}
	FlagCurrentWeek = Text{"`N` today is in week N, instead of --start", "`N` 今天是第 N 周，可代替 --start"}
	FlagDate        = Text{"`DATE` take this date for today", "`日期` 把这一天当作今天"}
	FlagWeeks       = Text{"`N` the length of the term", "`N` 学期共 N 周"}
	FlagSundayFirst = Text{"weeks begin on Sunday", "每周从周日开始"}
	FlagBells       = Text{"`SPEC` 08:00-08:45,08:55-09:40,... or a file of bell times", "`时间` 08:00-08:45,08:55-09:40,... 或作息时间表文件"}
	FlagOff         = Text{"`DATE[..DATE]` days off; may be repeated", "`日期[..日期]` 停课的日子，可多次使用"}
	FlagMakeup      = Text{"`DATE=DATE` the first day takes over the second's lessons", "`日期=日期` 调休：前一个日期上后一个日期的课，可多次使用"}
	FlagNoHolidays  = Text{"keep lessons on statutory holidays", "法定节假日照常上课"}
	FlagTerm        = Text{"`FILE` read the term and the bells from a term file", "`文件` 从学期文件读取日期和作息"}
	FlagSaveTerm    = Text{"`FILE` write them to a term file that a class can share", "`文件` 把日期和作息存成学期文件，可供全班共用"}
	FlagAsk         = Text{"ask again instead of using saved answers", "重新询问，不直接沿用保存的回答"}
	FlagAlarm       = Text{"`LEAD` remind before a lesson (default 15m), 0 for never", "`时长` 提前多久提醒（默认 15m），0 表示不提醒"}
	FlagFlat        = Text{"one calendar event for each lesson, with no repeats", "每次课单独一个日程，不使用重复规则"}
	FlagOnly        = Text{"`OWNER` only this class or person; may be repeated", "`名称` 只转换这个班级或这个人的课表，可多次使用"}
	FlagOpen        = Text{"hand the calendar, or else the first format, to its program", "转换后用默认程序打开日历文件；没有日历则打开第一种格式"}
	FlagStrict      = Text{"exit 3 on a doubt, or an estimate that matters", "有存疑之处，或输出依赖估计值时，以状态 3 退出"}
	FlagBare        = Text{"write no report and no data file", "不生成报告和数据文件"}
	FlagJSON        = Text{"print a summary for scripts on stdout", "在标准输出打印供脚本使用的摘要"}
)

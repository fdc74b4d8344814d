package message

// The flags and faults that the store's commands share.
var (
	FlagDB         = Text{"`FILE` the database (default: KEBIAO_DB, or one in the settings folder)", "`文件` 数据库（默认取 KEBIAO_DB，否则在设置文件夹中）"}
	FlagMoment     = Text{"`DATE` take this for now: 2026-09-14, tomorrow or 2026-09-14T07:30", "`日期` 把它当作现在：2026-09-14、明天 或 2026-09-14T07:30"}
	FlagSavedTerm  = Text{"`NAME` a saved term other than the current one", "`名称` 指定已保存的学期，默认为当前学期"}
	WrongArguments = Text{"the usage is: %s", "用法应为：%s"}
)

// kebiao import.
var (
	ImportShort = Text{"Save a timetable, or update the saved one", "保存课表，或更新已保存的课表"}
	ImportAbout = Text{
		"Save a timetable from any input that convert reads. A later edition of a saved\none shows what changed, and keeps your own choices and changes.",
		"保存课表，可以读取 convert 支持的任何文件。再次导入新版课表时，\n会列出变动，并保留你自己的选择和修改。"}
	ImportUsage    = Text{"kebiao import INPUT... [flags]", "kebiao import 文件... [选项]"}
	ImportExamples = Text{
		"kebiao import 课程表.pdf --start 2026-09-07\nkebiao import 总课表.xlsx --only 高一1班\nkebiao import 新课表.pdf --dry-run",
		"kebiao import 课程表.pdf --start 2026-09-07\nkebiao import 总课表.xlsx --only 高一1班\nkebiao import 新课表.pdf --dry-run"}
	FlagInto           = Text{"`NAME` the saved term that it belongs to, if that is not found by itself", "`名称` 导入到这个已保存的学期；通常会自动识别"}
	FlagAdd            = Text{"add it to the term's other files, even if it resembles one", "作为补充加入学期，即使与导入过的文件相似"}
	FlagReplace        = Text{"replace the term's earlier files, even if it resembles none", "取代该学期导入过的文件，即使内容差别很大"}
	FlagNewTerm        = Text{"save it as a term of its own, such as a classmate's", "另存为一个新的学期，例如同学的课表"}
	NewTermStandsAlone = Text{"--new takes one timetable, and excludes --into, --add and --replace", "--new 一次只能导入一份课表，且不能与 --into、--add、--replace 同时使用"}
	FlagImportDryRun   = Text{"show what would change, and save nothing", "只显示将有的变动，不保存"}

	ImportWhich     = Text{"%s holds several timetables; choose one with --only: %s", "%s 里有多份课表，请用 --only 选择一份：%s"}
	ImportedTerm    = Text{"Saved %s as %s: week 1 begins on %s, %d weeks.", "已把 %s 保存为「%s」：第1周周一是 %s，共 %d 周。"}
	ImportedEvents  = Text{"Saved from %s: %d events.", "已保存 %s 中的 %d 条日程。"}
	ImportedNothing = Text{"%s changes nothing in %s.", "%s 与「%s」一致，没有变动。"}
	ImportedMore    = Text{"Added %s to %s, and removed nothing (see --replace):", "已把 %s 加入「%s」，原有内容未删除（如需取代，请加 --replace）："}
	ImportedChanges = Text{"%s updates %s (changes: %d):", "已按 %s 更新「%s」，共 %d 处变动："}
	WouldBe         = Text{"(dry run, nothing is saved) %s", "（预览，未保存）%s"}
)

// kebiao export.
var (
	ExportShort = Text{"Write the saved timetable in any format", "把已保存的课表导出为任意格式"}
	ExportAbout = Text{
		"Write the saved timetable, with its cancelled and moved lessons and its events.\nThe default format is ics.",
		"导出已保存的课表，含停课、调课和日程。默认格式为 ics。"}
	ExportUsage    = Text{"kebiao export [flags]", "kebiao export [选项]"}
	ExportExamples = Text{"kebiao export --to ics,pdf -o out/\nkebiao export -o 课表.ics --open", "kebiao export --to ics,pdf -o 输出/\nkebiao export -o 课表.ics --open"}
)

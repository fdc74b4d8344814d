package message

// Why an input failed.
var (
	About      = Text{"%s: %s", "%s：%s"}
	WithDetail = Text{"%s (%s)", "%s（%s）"}
	Stdin      = Text{"standard input", "标准输入"}

	CauseMissing     = Text{"there is no such file", "找不到这个文件"}
	CauseFolder      = Text{"this is a folder, not a file", "这是文件夹，不是文件"}
	CauseDenied      = Text{"access is denied", "没有访问权限"}
	CauseEmpty       = Text{"the file is empty", "文件是空的"}
	CauseDamaged     = Text{"the file is damaged or cut off", "文件已损坏或不完整"}
	CauseEncrypted   = Text{"the file is protected by a password", "文件设有密码"}
	CauseUnsupported = Text{"this kind of file is not supported", "不支持这种文件"}
	CausePicture     = Text{"the content is a picture that could not be read as it is", "内容是图片，但无法直接识别"}
	CauseOverprinted = Text{"the lines of text are printed on top of one another", "文字互相重叠，无法分清属于哪一格"}
	CauseDateOrder   = Text{"the dates end with the year, so day and month cannot be told apart", "日期的年份写在最后，分不清哪个是月、哪个是日"}
	CauseTooLarge    = Text{"the file is too large", "文件太大"}
	CauseMissingPart = Text{"the content is in a linked file that is missing", "内容在另一个关联文件里，但找不到它"}
	CauseNoTimetable = Text{"no timetable was found in it", "没有找到课表"}
	CauseNoLessons   = Text{"the timetable is blank", "课表是空白的，没有任何课程"}
	CauseOnlyBells   = Text{"it holds only bell times, and no lessons", "这是作息时间表，里面没有课程"}
	CauseNoBells     = Text{"no bell times were found in it", "没有找到上下课时间"}
	CauseDataFile    = Text{"the data file is not valid", "数据文件有误"}
	CauseInternal    = Text{"kebiao met an internal error", "kebiao 内部出错"}
	CauseOther       = Text{"it could not be converted", "无法转换"}
	CauseWrite       = Text{"cannot write %s: %s", "无法写入 %s：%s"}
)

// The limit that an input is past.
var (
	AtMostMB         = Text{"at most %d MB", "最多 %d MB"}
	AtMostPages      = Text{"at most %d pages", "最多 %d 页"}
	AtMostSheets     = Text{"at most %d sheets", "最多 %d 个工作表"}
	AtMostFiles      = Text{"at most %d files", "最多 %d 个文件"}
	AtMostCells      = Text{"at most %d cells and paragraphs", "单元格和段落最多 %d 个"}
	AtMostLines      = Text{"at most %d lines", "最多 %d 行"}
	AtMostPixels     = Text{"at most %d pixels", "最多 %d 像素"}
	AtMostSide       = Text{"at most %d pixels on a side", "每边最多 %d 像素"}
	AtMostUnpacked   = Text{"at most %d MB when unpacked", "解压后最多 %d MB"}
	AtMostTimetables = Text{"at most %d timetables", "最多 %d 份课表"}
)

// What to do about it.
var (
	HintMissing     = Text{"check the name and the folder; put a name with spaces in quotes", "请检查文件名和所在位置；名称含空格时请加引号"}
	HintFolder      = Text{"name one of the files in it", "请指定其中的一个文件"}
	HintDenied      = Text{"close it in other programs, or copy it to a folder of your own", "请先在其他程序中关闭它，或把它复制到自己的文件夹"}
	HintAgain       = Text{"download or export it again", "请重新下载或导出"}
	HintEncrypted   = Text{"open it with the password, and save a copy without one", "请用密码打开后，另存一份不带密码的"}
	HintUnsupported = Text{"unpack it if it is an archive other than zip, or save it as PDF, Excel, Word, HTML, CSV or text", "zip 以外的压缩包请先解压；其他文件请另存为 PDF、Excel、Word、网页、CSV 或纯文本"}
	HintPicture     = Text{"save the picture as PNG or JPEG, or take a screenshot of it, and convert that", "请把图片另存为 PNG 或 JPEG，或者截图后再转换"}
	HintOverprinted = Text{"convert the workbook itself, or make its rows taller and print it again", "请直接转换原来的表格文件，或者加大行高后重新导出 PDF"}
	HintDateOrder   = Text{"write them with the year first, as 2026-09-07", "请改成年份在前的写法，如 2026-09-07"}
	HintTooLarge    = Text{"save only the pages or sheets with the timetable as a new file", "请把课表所在的页或工作表单独另存为一个文件"}
	HintMissingPart = Text{"keep the page's folder beside it, or save the timetable as one file (.xlsx or .mhtml)", "请把网页附带的文件夹放在它旁边，或另存为单个文件（.xlsx 或 .mhtml）"}
	HintNoTimetable = Text{"a timetable needs weekdays, periods or times, and course names; check that this is the right file", "课表需要有星期、节次或时间，以及课程名称；请确认没有选错文件"}
	HintNoLessons   = Text{"check that the right semester was chosen when it was exported", "请确认导出时选对了学年学期，且已经排课"}
	HintOnlyBells   = Text{"give it to --bells, beside a timetable", "请把它放在 --bells 后面，和课表一起转换"}
	HintNoBells     = Text{"give the times as a list: --bells 08:00-08:45,08:55-09:40", "可以直接写出时间：--bells 08:00-08:45,08:55-09:40"}
	HintDataFile    = Text{"correct that place in a text editor, or convert the original timetable again", "请用文本编辑器改正这一处，或重新转换原始课表"}
	HintInternal    = Text{"please report this with the file; saving it in another format may help meanwhile", "欢迎附上文件反馈；也可以先另存为其他格式再试"}
	HintWrite       = Text{"close it in other programs, check the free space, or choose another place with -o", "请在其他程序中关闭它、检查磁盘空间，或用 -o 换一个位置"}
)

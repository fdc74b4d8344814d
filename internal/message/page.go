package message

// What the server of the web page says.
var (
	PageSampleName   = Text{"Sample timetable.pdf", "示例课表.pdf"}
	PageZipName      = Text{"timetables-%s.zip", "课表-%s.zip"}
	PageTooManyFiles = Text{"it holds over %d files; for so many, use the command kebiao convert", "里面的文件超过 %d 个，这么多请用 kebiao convert 命令转换"}
	PageBadRequest   = Text{"the page is out of date; reload it", "页面已过期，请刷新"}
	PageNotMade      = Text{"this format cannot hold the timetable: %s", "这份课表无法写成这种格式：%s"}
	PageLeftOut      = Text{"%s is left out: %s", "没有包含 %s：%s"}
	PageFreeDoubts   = Text{"the timetable has doubts; check them, and make the table again", "课表有存疑之处，核对之后再生成一次即可"}
	PageWarnStart    = Text{"the first day of term is only an estimate, so the dates may be wrong", "开学日期只是估计，上课日期可能不对"}
	PageWarnWeeks    = Text{"the length of the term is only an estimate", "学期周数只是估计"}
	PageWarnBells    = Text{"some bell times are only estimates", "部分上下课时间只是估计"}
	PageWarnDoubts   = Text{"some doubts have not been checked", "还有存疑之处没有核对"}
	PageNoNetwork    = Text{"this computer is on no local network; join the phone's Wi-Fi or hotspot, and try again", "这台电脑没有连接局域网，请连上手机所在的 Wi-Fi 或手机热点后重试"}
	PageNotOffered   = Text{"the calendar could not be offered on this network (%s)", "无法在这个网络上提供下载（%s）"}
)

// About the saved timetable on the web page.
var (
	PageSavedName   = Text{"My timetable (editing)", "我的课表（修改中）"}
	PageSaveNew     = Text{"It will be saved as %s.", "将保存为「%s」。"}
	PageSaveEvents  = Text{"Its events will be saved.", "将保存其中的日程。"}
	PageSaveDeparts = Text{"What was set or changed in the saved timetable is kept, so these will not be quite as shown here: %s. Check them under My timetable.", "“我的课表”里已有的设置和修改会保留，因此这些课保存后与本页不完全一致：%s。请到“我的课表”核对。"}
	PageSaveSame    = Text{"%s is saved already, and its lessons stay as they are.", "「%s」已经保存过，上课安排没有变化。"}
	PageSaveChanges = Text{"%s is saved already, and will change as follows.", "「%s」已经保存过，将有以下变化。"}
	PageStale       = Text{"my timetable was changed elsewhere after this copy was opened; open it again from My timetable", "打开这份副本之后，“我的课表”又在别处被修改过，请从“我的课表”重新打开"}
	PagePassingPort = Text{"kebiao is not on its usual port, so this address may not work after a restart", "kebiao 这次没有使用平时的端口，重启后这个地址可能失效"}
	PageAgendaCut   = Text{"Only the first %d items are shown.", "只显示了前 %d 项。"}
	PageMovedFrom   = Text{"Moved from %s", "由 %s 调来"}
	PageRoughTime   = Text{"At some time within this", "具体时间未定"}
)

// PageFormat returns the title of a kind of download, and a line on where it is used.
func PageFormat(name string) (title, about Text, known bool) {
	texts, known := map[string][2]Text{
		"ics":          {{"Calendar (.ics)", "日历（.ics）"}, {"Import it in a phone's calendar or in Outlook.", "导入手机日历或 Outlook。"}},
		"json":         {{"kebiao data", "kebiao 数据文件"}, {"Holds everything. Drop it here to go on editing.", "包含全部内容，拖回本页即可继续修改。"}},
		"classisland":  {{"ClassIsland", "ClassIsland"}, {"A profile for the classroom's screen.", "教室大屏用的档案，在档案管理中加载。"}},
		"cses":         {{"CSES", "CSES"}, {"Import it in Class Widgets or ClassIsland.", "导入 Class Widgets 或 ClassIsland。"}},
		"wakeup":       {{"WakeUp课程表", "WakeUp课程表"}, {"Import it in the app as a backup file.", "在 App 里选择从备份文件导入。"}},
		"csv":          {{"WakeUp CSV", "WakeUp CSV"}, {"For the app's Excel import.", "在 App 里选择 Excel（CSV）导入。"}},
		"shiguang":     {{"拾光课程表", "拾光课程表"}, {"For the app's JSON import.", "在 App 里选择 JSON 文件导入。"}},
		"fullcalendar": {{"FullCalendar", "FullCalendar"}, {"Events for a web page of your own.", "给自己的网页用的日程数据。"}},
		"pdf":          {{"PDF", "PDF"}, {"Open it in a browser, and print it.", "用浏览器打开，即可打印。"}},
		"png":          {{"Picture (.png)", "图片（.png）"}, {"Send it to a chat, or keep it among your photos.", "发到群里，或存进手机相册。"}},
		"xlsx":         {{"Excel", "Excel 表格"}, {"Open it in Excel or WPS.", "用 Excel 或 WPS 打开。"}},
		"docx":         {{"Word", "Word 文档"}, {"Open it in Word or WPS.", "用 Word 或 WPS 打开。"}},
		"html":         {{"Web page", "网页"}, {"Double-click it. It needs no network.", "双击打开，不需要联网。"}},
		"md":           {{"Markdown", "Markdown"}, {"Put it in a notes app.", "放进笔记软件。"}},
		"report":       {{"Report", "识别报告"}, {"What was assumed or not read, as Markdown.", "列出做过的假设和没读懂的地方。"}},
	}[name]
	return texts[0], texts[1], known
}

package export

// This file holds the steps for loading each file in the app that it is meant for.

func calendarLoading() []Note {
	return []Note{
		{Chinese: "请先新建一个专用日历再导入。课表更正后，删除整个日历，重新导入。",
			English: "First make a new calendar for it. After a correction, delete that calendar and import again."},
		{Chinese: "iPhone：用隔空投送或邮件附件发送 .ics 文件，点开后选“添加全部”。",
			English: "iPhone: send the .ics file by AirDrop or as a mail attachment, tap it, then Add All."},
		{Chinese: "安卓：把文件传到手机，用“日历”打开；或在日历的设置里选“导入”。",
			English: "Android: send it to the phone and open it with Calendar, or use Import in Calendar's settings."},
		{Chinese: "Windows：在 Outlook 的日历中选“添加日历”，再选“从文件上传”。",
			English: "Windows: in Outlook's calendar choose Add calendar, then Upload from file."},
	}
}

func wakeUpLoading() []Note {
	return []Note{
		{Chinese: "把文件发到手机上，不要改动 .wakeup_schedule 扩展名。", English: "send the file to the phone, keeping the extension .wakeup_schedule"},
		{Chinese: "在 WakeUp课程表 的导入菜单中选择从备份文件导入。它会新建一张课表，原有的课表不变。",
			English: "in WakeUp课程表's import menu, choose the import from a backup file. It adds a timetable and leaves the others alone"}}
}

func wakeUpCSVLoading() []Note {
	return []Note{
		{Chinese: "把文件发到手机上，在 WakeUp课程表 的导入菜单中选择 Excel（CSV）导入。", English: "send the file to the phone, and choose the Excel (CSV) import in WakeUp课程表's import menu"},
		{Chinese: "导入后在课表设置中填写开学日期、学期周数和上课时间。", English: "then enter the start, the number of weeks and the bells in the timetable's settings"}}
}

func shiguangLoading() []Note {
	return []Note{
		{Chinese: "先在拾光课程表中新建一张空课表：导入会替换所选课表的全部课程。", English: "first add an empty timetable in 拾光课程表: an import replaces all courses of the one you pick"},
		{Chinese: "把文件发到手机上，在“我的”页的导入导出中选择 JSON 文件导入，再选这张课表。",
			English: "send the file to the phone, choose the JSON import under 我的, and pick that timetable"}}
}

func fullCalendarLoading() []Note {
	return []Note{{Chinese: "把文件和网页放在一起，再把 FullCalendar 的 events 选项设为它的网址。不需要插件。",
		English: "serve the file beside your page, and set FullCalendar's events option to its address. No plugin is needed"}}
}

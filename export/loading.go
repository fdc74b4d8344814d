package export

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

package message

// About what a picture shows.
var (
	CauseOtherPicture = Text{"no timetable was found in the picture, which reads “%s”", "图片里没有找到课表，识别到的文字有「%s」"}
	CauseBlankPicture = Text{"no text was found in the picture", "图片里没有识别到文字"}
	HintWholePicture  = Text{"use a sharp picture of the whole timetable, with its weekdays and periods", "请换一张清晰、完整的课表图片，要包含星期和节次"}

	CauseHEIC = Text{"this is a HEIC photo, which kebiao cannot read", "这是 HEIC 格式的照片，kebiao 无法读取"}
	HintHEIC  = Text{"save it as JPEG (Windows: Photos, Save as; Mac: Preview, Export), or take a screenshot of it on the phone",
		"请另存为 JPEG（Windows：“照片”里选“另存为”；Mac：“预览”里选“导出”），或在手机上打开后截图"}

	ReviewUnsureText = Text{"the picture may have been misread here", "图片的这一处可能识别有误"}
)

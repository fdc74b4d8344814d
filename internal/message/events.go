package message

// Reading lists of events.
var (
	CauseNoDates = Text{"it lists exams or other events, but gives a day for none of them", "里面列出了考试或其他日程，但都没有日期"}
	HintNoDates  = Text{"convert it again once the dates are announced", "请等日期公布后再转换"}

	ReviewUndatedEvent = Text{"an exam or another event has no day yet, or none that could be read, and is left out", "有考试或日程没有日期，未排入"}
	ReviewDateMismatch = Text{"a date does not fall on the weekday printed beside it; the date is used", "日期与星期不一致，已按日期处理"}
)

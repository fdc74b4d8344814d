package message

// The review items of the readers of other apps' files.
var (
	ReviewWeekNumbers = Text{"the file has dates but no week numbers; the first lesson's week is taken as week 1. --start corrects the numbers and keeps the dates", "文件没有周次，暂把第一节课所在的一周算作第1周。用 --start 可以更正周次，日期不变"}
)

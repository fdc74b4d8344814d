package message

// The review items of the readers of other apps' files.
var (
	ReviewWeekNumbers = Text{"the file has dates but no week numbers; the first lesson's week is taken as week 1. --start corrects the numbers and keeps the dates", "文件没有周次，暂把第一节课所在的一周算作第1周。用 --start 可以更正周次，日期不变"}
)

// What is wrong with another app's file.
var (
	AppBadJSON   = Text{"the JSON is broken or cut off in line %d", "第%d行的 JSON 有误或不完整"}
	AppBadValue  = Text{"in line %d, %s has a value of the wrong kind", "第%d行中 %s 的值类型不对"}
	AppBadStart  = Text{"the first day of term, %q, is not a date", "开学日期 %q 不是有效的日期"}
	AppBadQuote  = Text{"a quotation mark is unmatched in line %d", "第%d行的引号不成对"}
	AppCutOff    = Text{"it ends too early", "文件不完整"}
	AppExtraText = Text{"there is more text after the timetable that ends in line %d", "第%d行的课表之后还有多余的内容"}
)

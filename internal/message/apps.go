package message

// The review items of the readers of other apps' files.
var (
	ReviewWeekNumbers = Text{"the file does not say which week is week 1, so the week numbers are assumed. --start corrects the numbers and keeps the dates", "文件没有写明哪一周是第1周，周次是推定的。用 --start 可以更正周次，日期不变"}
	ReviewRecurrence  = Text{"the rule by which an event repeats is not clear; check its dates", "日程的重复规则有疑问，请核对日期"}
	ReviewNoEnd       = Text{"some events repeat for ever, and are cut short after a term. Correct weekly lessons with --weeks", "有的日程无限重复，只读了一个学期。每周都上的课可以用 --weeks 更正"}
	ReviewTimeZone    = Text{"the calendar's time zone is missing or may be wrong; check the times", "日历的时区缺失或可能有误，请核对时间"}
	ReviewNoDuration  = Text{"an event has no valid end, and is taken to last 45 minutes", "有日程没有有效的结束时间，暂按45分钟处理"}
	ReviewCarried     = Text{"the calendar itself marks this as an estimate or a doubt", "日历中注明这是估计或有待确认"}
)

// What is wrong with another app's file.
var (
	AppBadJSON   = Text{"the JSON is broken or cut off in line %d", "第%d行的 JSON 有误或不完整"}
	AppBadValue  = Text{"in line %d, %s has a value of the wrong kind", "第%d行中 %s 的值类型不对"}
	AppBadStart  = Text{"the first day of term, %q, is not a date", "开学日期 %q 不是有效的日期"}
	AppBadQuote  = Text{"a quotation mark is unmatched in line %d", "第%d行的引号不成对"}
	AppUnmatched = Text{"BEGIN and END do not match in line %d", "第%d行的 BEGIN 与 END 不配对"}
	AppTooMany   = Text{"it holds far more events than a timetable does", "日程太多，不像是一份课表"}
	AppCutOff    = Text{"it ends too early", "文件不完整"}
	AppExtraText = Text{"there is more text after the timetable that ends in line %d", "第%d行的课表之后还有多余的内容"}
)

package message

// Faults in a term's settings, whether given by flag, by file or at a prompt.
var (
	NotDate        = Text{"%q is not a date like 2026-09-07", "%q 不是有效的日期，应写成 2026-09-07"}
	NotWeek        = Text{"%q is not a number from 1 to %d", "%q 不是 1 到 %d 之间的整数"}
	NotSpan        = Text{"%q is not a start and a later end like 08:00-08:45", "%q 不是有效的起止时间，应写成 08:00-08:45"}
	NotWeekday     = Text{"%q is not a weekday like 周五 or Friday", "%q 不是星期几，应写成 周五"}
	NotSeason      = Text{"%q is not a season like 05-01..09-30", "%q 不是有效的时段，应写成 05-01..09-30"}
	NotPeriod      = Text{"%q is neither one period's number nor a name like 早读", "%q 既不是单个节次，也不是“早读”这样的名称"}
	NotOneOf       = Text{"%q is not one of %s", "%q 无效，可选：%s"}
	BadRange       = Text{"%q must end after it begins, and within %d days", "%q 的结束日期不能早于开始日期，且最长 %d 天"}
	OffAndMakeup   = Text{"%s cannot be both a day off and a make-up day", "%s 不能既停课又补课"}
	MakeupOfItself = Text{"%s cannot make up for itself", "%s 不能补当天的课"}
	MakeupTwice    = Text{"%s cannot take over the lessons of both %s and %s", "%s 不能同时补 %s 和 %s 的课"}
	TooManyPeriods = Text{"a day has at most %d periods", "一天最多 %d 节课"}
	BellOrder      = Text{"period %d (%s) begins before period %d (%s) has ended", "第%d节（%s）开始时，第%d节（%s）还没有结束"}
)

// Faults in the form of a term file.
var (
	AtLine           = Text{"line %d: %s", "第%d行：%s"}
	NotYAML          = Text{"this is not valid YAML (%s)", "不是有效的 YAML，请检查缩进和冒号（%s）"}
	SecondDocument   = Text{"a term file holds one document; remove the ---", "学期文件只能有一份设置，请删去 ---"}
	NoVersion        = Text{`a term file needs the line "version: %d"`, "学期文件必须有“version: %d”这一行"}
	OtherVersion     = Text{"version %q is not known; this kebiao reads version %d", "不认识版本 %q，当前的 kebiao 只能读版本 %d"}
	UnknownKey       = Text{"unknown key %q; the keys here are %s", "没有 %q 这一项，此处可用：%s"}
	RepeatedKey      = Text{"%q is given twice", "%q 重复了"}
	WantValue        = Text{"a single value belongs here", "此处应当是单个值"}
	WantMapping      = Text{`lines like "key: value" belong here`, "此处应写成“名称: 值”，冒号用英文的，后面留一个空格"}
	IncompleteSwitch = Text{"a switch needs bells, and one of from, until, season, days and building", "作息切换需要 bells，以及 from、until、season、days、building 中的至少一项"}
	UntilBeforeFrom  = Text{"until is before from", "until 早于 from"}
	OnlyAnswers      = Text{"only the start, the weeks and the bells belong there; give other settings with --term", "这里只能有开学日期、周数和作息，其他设置请用 --term 指定"}
	EmptyAlias       = Text{"a room alias needs a short and a full name", "教室的简称和全称都不能为空"}

	SwitchDatesAssumed = Text{
		"the dates on which the bells switch are assumed; correct them in a term file (--save-term, then --term)",
		"作息切换的日期是估计的。请在学期文件中核对，再删去 switch_dates_assumed 这一行。"}
)

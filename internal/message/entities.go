package message

// Faults in the fields of an entity or a request.
var (
	FieldMissing  = Text{"it is required", "必须填写"}
	FieldRepeated = Text{"it is given twice", "重复了"}
	FieldUnknown  = Text{"there is no such field; the fields here are %s", "没有这个字段，此处可用：%s"}
	FieldTooLong  = Text{"it has more than %d characters", "不能超过 %d 个字"}
	FieldTooMany  = Text{"it has more than %d entries", "不能超过 %d 项"}
	FieldRange    = Text{"%v is not from %v to %v", "%v 不在 %v 到 %v 之间"}
	FieldMistyped = Text{"%s is not %s", "%s 不是%s"}
	WantText      = Text{"a string", "字符串"}
	WantTruth     = Text{"true or false", " true 或 false"}
	WantInteger   = Text{"a whole number", "整数"}
	WantNumber    = Text{"a number", "数字"}
	WantList      = Text{"an array", "数组"}
	WantObject    = Text{"an object", "对象"}
	WantDate      = Text{"a date like 2026-09-07", "形如 2026-09-07 的日期"}
	WantClock     = Text{"a time like 08:00", "形如 08:00 的时间"}
	WantSeason    = Text{"a season like 05-01..09-30", "形如 05-01..09-30 的时段"}
	WantMoment    = Text{"a time with its offset, like 2026-09-07T08:00:00+08:00", "形如 2026-09-07T08:00:00+08:00 的带时区时间"}

	EndBeforeStart = Text{"the end must come after the start", "结束必须晚于开始"}
	NotRising      = Text{"the numbers must rise, with none repeated", "必须从小到大排列，且不能重复"}
	UnknownZone    = Text{"%q is not a time zone like Asia/Shanghai", "%q 不是有效的时区，应形如 Asia/Shanghai"}
	NoSuchID       = Text{"nothing of that kind has the id %q", "没有 ID 为 %q 的这类记录"}
	NoSuchEntity   = Text{"nothing that is saved is called %q", "没有找到 %q"}
	AmbiguousTitle = Text{"%q may mean %s; name one by its id", "%q 对应多条记录：%s。请用 ID 指定"}
	IDOfOtherKind  = Text{"%q is the id of a saved %s", "%q 已经是一条 %s 记录的 ID"}
	SourceTaken    = Text{"%q has the same source", "与 %q 的来源相同"}
	NothingSaved   = Text{"no timetable is saved yet; add one with: kebiao import FILE", "还没有保存课表。请先运行：kebiao import 文件"}
)

// Faults in a term.
var (
	NotMonday           = Text{"%s is not a Monday", "%s 不是周一"}
	StartOutsideWeekOne = Text{"it must lie in the week of weekOne", "必须在 weekOne 所在的那一周"}
	TermLength          = Text{"a term ends after it starts, and within %d weeks", "学期结束不能早于开始，且最长 %d 周"}
	OutsideTerm         = Text{"%s is outside the term, %s to %s", "%s 不在学期内（%s 至 %s）"}
	NumberOrName        = Text{"a period has either a number or a name", "节次的 number 和 name 须填且只填一个"}
	UnknownTimetable    = Text{"the term has no bell table called %q", "该学期没有名为 %q 的作息表"}
	NotInDefaultBells   = Text{"the term's default bell table lacks %s", "学期的默认作息表里没有%s"}
	NotInNamedBells     = Text{"the bell table %q lacks %s", "作息表 %q 里没有%s"}
	TermTooLarge        = Text{"a term has at most %d rules in all", "一个学期的上课规则合计不能超过 %d 条"}
	CannotExpand        = Text{"the lessons cannot be placed: %s", "无法排出课次：%s"}
)

// Faults in a course, and what is probably not meant.
var (
	NotForActivity     = Text{"an activity has no selection status, credits or hours", "周期活动不能有选课状态、学分和学时"}
	HoursExceedTotal   = Text{"theory and practice add up to more than total", "theory 与 practice 之和不能超过 total"}
	NotWeekSet         = Text{"%q is not a set of weeks like 1-8,10周", "%q 不是有效的周次，应形如 1-8,10周"}
	WeeksRepeatOrDates = Text{"give exactly one of weeks, repeat and dates", "weeks、repeat、dates 须填且只填一个"}
	OtherWeekday       = Text{"%s does not fall on the rule's weekday", "%s 与 weekday 不符"}
	PeriodsOrTimes     = Text{"give periods, or start and end", "请填写 periods，或者 start 和 end"}
	StatusNeedsRules   = Text{"scheduled and partial need rules", "scheduled 和 partial 必须有 rules"}
	StatusForbidsRules = Text{"unknown and tbd cannot have rules; set scheduled or partial with them", "unknown 和 tbd 不能有 rules，补齐时请同时改为 scheduled 或 partial"}
	BadWindow          = Text{"it needs from and to, at most %d days in all", "须有 from 和 to，且最长 %d 天"}
	WindowStandsAlone  = Text{"it excludes date, startWeek, endWeek and durationWeeks", "不能与 date、startWeek、endWeek、durationWeeks 同时使用"}
	DateOrWeeks        = Text{"it excludes startWeek and endWeek", "不能与 startWeek、endWeek 同时使用"}
	WeeksPastTerm      = Text{"%s names weeks after the term's last, week %d; those lessons are left out", "「%s」有些周次在学期最后一周（第%d周）之后，这些课不会排入日程"}
)

// Faults in an exception or an event.
var (
	NoSuchRule         = Text{"%s has %d rules, counted from 0", "「%s」共有 %d 条规则，从 0 开始编号"}
	RuleMoved          = Text{"its rule is now rules[%d]; patch %q in the same batch", "它对应的规则现在是 rules[%d]，请在同一批里 patch %q"}
	SecondException    = Text{"that lesson has an exception already; patch %q", "这次课已经有一条例外，请改为 patch %q"}
	NoLessonThen       = Text{"%s has no lesson by rules[%d] on %s; change or disable the exception", "「%s」的 rules[%d] 在 %s 没有课，请修改或停用这条例外"}
	ExceptionIdle      = Text{"%s no longer has the lesson on %s that was changed, so that change does nothing", "「%s」在 %s 的那次课已不存在，对它的调课或停课不再生效"}
	OneFormOfTime      = Text{"give either start and end, or date", "start、end 与 date 不能同时使用"}
	LessonWithinDay    = Text{"a lesson lies within one day, in whole minutes", "一次课必须在同一天内，且精确到分钟"}
	ChangesNothing     = Text{"cancel the lesson, or give a new time, room or teacher", "请取消这次课，或者给出新的时间、地点或教师"}
	EventForms         = Text{"give just one of start+end, date+slot, date+termId+periods and date+allDay; use put to change the form", "时间形式须为 start+end、date+slot、date+termId+periods、date+allDay 之一；更换形式请用 put"}
	PointNeedsDate     = Text{"a deadline or a moment has only date and time", "deadline 和 moment 只填 date 和 time"}
	EventTooLong       = Text{"an event lasts at most %d days", "一条日程最长 %d 天"}
	BlockNeedsTimes    = Text{"a task's block needs start and end", "任务的时间块必须使用 start 和 end"}
	PeriodsUseTermZone = Text{"periods are in the term's time zone", "按节次的日程使用学期的时区"}
	EventsAreKept      = Text{"events are never deleted; set its status to cancelled", "日程不能删除，请把 status 改为 cancelled"}
)

// The parts of a day.
var (
	PartMorning   = Text{"morning", "上午"}
	PartAfternoon = Text{"afternoon", "下午"}
	PartEvening   = Text{"evening", "晚上"}
	PartAllDay    = Text{"all day", "全天"}
)

package message

// Faults in a request, and warnings about a write.
var (
	FieldFixed       = Text{"it cannot be changed", "不能修改"}
	IDTaken          = Text{"%q is in use", "%q 已被使用"}
	IDOfOtherSource  = Text{"%q is the id of a record from another source; patch that, or choose another id", "%q 是另一来源的记录。请改用 patch，或换一个 ID"}
	BadQueryRange    = Text{"it is exclusive, and must be 1 to %d days after from", "不含当天，须在 from 之后 1 到 %d 天"}
	TaskNotOpen      = Text{"%s is disabled, is completed or has no duration", "「%s」已停用、已完成或没有填写时长"}
	StillNotSelected = Text{"%s is enabled, but stays off the agenda while its status is %s", "「%s」已启用，但选课状态仍是 %s，不会进入课表"}
	RuleOverrides    = Text{"%s: rules[%d] keeps its own %s, %s", "「%s」的 rules[%d] 仍使用自己的 %s：%s"}
	PlanInPast       = Text{"all of this range is in the past", "这个日期范围已经过去了"}
	KeptStart        = Text{"kept the start that you gave, %s; the file says %s", "保留了此前指定的开学日期 %s，文件里是 %s"}
	KeptBells        = Text{"kept the bell times that you gave, with %s; the file says %s", "保留了此前指定的作息（%s），文件里是%s"}
	EventStays       = Text{"%s stays as it was saved; change it with kebiao event or kebiao plan", "「%s」保持原样，未按文件改动。请用 kebiao event 或 kebiao plan 修改"}
	HeldOnDayOff     = Text{"%s was moved to a time on %s, and is still held on that day off; cancel it if it is not", "「%s」此前已调到 %s，当天停课后这次课仍然保留。如果也不上，请单独取消"}
	TooManyBlocks    = Text{"the plan would have more than %d blocks; allow longer ones", "时间块将超过 %d 个，请放宽每段的时长"}
	RivalDisabled    = Text{"%s covers the same weeks and is now disabled; kebiao term switch brings it back", "「%s」与它日期重叠，已停用。可用 kebiao term switch 切换回去"}
)

// The sentences of a coverage message.
var (
	CoverIgnored      = Text{"These filters match nothing and were ignored: %s. ", "以下筛选值没有匹配到任何记录，已忽略：%s。"}
	CoverNoTerm       = Text{"No enabled term covers these days, so their timetable may not have been imported. ", "本范围不在任何已启用的学期内，这段时间的课表可能还没有导入。"}
	CoverComplete     = Text{"No saved course lacks times in this range; that does not prove that all courses are saved. ", "已保存的课程在本范围内没有时间缺口；这不代表学校的课表已全部导入。"}
	CoverGaps         = Text{"%d records cannot be placed in full, so conflicts and free time reflect only the known times. ", "有 %d 条记录的时间无法完整确定，冲突和空闲只反映已知的时间。"}
	CoverAcknowledged = Text{"The user has acknowledged %d of them. ", "其中 %d 条已被确认，不必重复解释。"}
	CoverOutside      = Text{"%d more records with missing times are expected outside this range (see issuesOutsideRange). ", "另有 %d 条时间不完整的记录按预期不会落在本范围内（见 issuesOutsideRange）。"}
	CoverApproximate  = Text{"%d events have only a rough time, all of which is kept clear. ", "有 %d 条日程只知道大致时段，已按整个时段避让。"}
	CoverAssumed      = Text{"Some of this rests on estimates or on doubtful readings (see assumptions). ", "部分内容出自估计或有待核对（见 assumptions）。"}
)

// What a term's lessons rest on.
var (
	CaveatStart    = Text{"%s: the start, %s, is an estimate", "「%s」的开学日期 %s 是估计的"}
	CaveatWeeks    = Text{"%s: the length, %d weeks, is an estimate", "「%s」共 %d 周，这是估计的"}
	CaveatBells    = Text{"%s: some bell times are estimates", "「%s」的部分上下课时间是估计的"}
	CaveatMakeup   = Text{"%s is a make-up working day, and which day's lessons it has is not set", "%s 是调休的工作日，还没有指定补哪天的课"}
	CaveatHolidays = Text{"that year's statutory holidays are not known yet, and none were skipped", "还没有这一年的法定节假日安排，假期未被跳过"}
)

// Faults in naming a lesson.
var (
	NoLessonThatDay = Text{"%s has no lesson on %s", "「%s」在 %s 没有课"}
	WhichLesson     = Text{"%s has several lessons on %s; choose one with --period: %s", "「%s」在 %s 有多次课，请用 --period 指定：%s"}
)

// A difference between two states of a term.
var (
	HolidaysNowSkipped = Text{"statutory holidays are now skipped", "法定节假日改为不上课"}
	HolidaysNowHeld    = Text{"lessons are now held on statutory holidays", "法定节假日改为照常上课"}
)

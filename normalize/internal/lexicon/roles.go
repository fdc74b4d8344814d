package lexicon

import (
	"strings"
	"sync"
	"unicode/utf8"

	"kebiao/internal/notation"
)

// A Role is what a piece of text is to a lesson.
type Role uint8

// The roles. Those up to Note are the ones that unlabelled text can take.
const (
	NoRole Role = iota
	Name
	Teacher
	Room
	Campus
	Classes
	Code
	Weeks
	Periods
	Note
	Parity
	Day
	Time
	Date
	Building
	Assistant
	Type
	Assessment
	Credits
	Size
	WeeklyHours
	Topic
	Group
	// When is a field that mixes weeks, days, periods and often rooms.
	When
	// Mixed is a field that holds a whole lesson.
	Mixed
	// PeriodCount, LastPeriod, FirstWeek, LastWeek, WeekCount, StartTime and EndTime are halves of a range.
	PeriodCount
	LastPeriod
	FirstWeek
	LastWeek
	WeekCount
	StartTime
	EndTime
	// Student and Grade say whose row a list's row is.
	Student
	Grade
	// Exam is when or where a course is examined.
	Exam
	// Change describes a lesson that was moved or cancelled.
	Change
	// Skipped is the weeks in which a lesson is not held.
	Skipped
	// Status says that an entry is no lesson: an exam, or a cancellation.
	Status
	Ignored
	Roles
)

var fieldWords = [Roles]string{
	Name: "课程 课程名 课程名称 课名 科目 科目名称 学科 名称 课程中文名 课程中文名称 中文名称 环节 环节名称 实践环节 实习名称 教学科目 社团名称 " +
		"课程/环节 course coursename coursetitle subject title name module",
	Teacher: "教师 老师 任课教师 授课教师 上课教师 主讲教师 指导教师 任课老师 授课老师 上课老师 指导老师 教师姓名 主讲 主讲人 授课人 讲师 " +
		"教员 任教 任课 开课教师 teacher teachers instructor instructors lecturer professor",
	Assistant: "助教 助教姓名 辅讲教师 ta",
	Room: "地点 教室 场地 上课地点 上课教室 授课地点 教学地点 教室名称 场地名称 教室号 实验室 实验地点 房间 房间号 位置 课室 上课场地 固定教室 " +
		"room classroom location venue place",
	Building:    "教学楼 教学楼名称 楼宇名称 楼宇 楼栋 楼号 楼名 building",
	Campus:      "校区 上课校区 开课校区 校区名称 campus",
	Classes:     "班级 上课班级 授课班级 教学班组成 合班 合班信息 合班班级 行政班 行政班级 班级名称 授课对象 上课对象 专业班级 班别 班名 class classes",
	Code:        "课程号 课程代码 课程编号 课程编码 课号 代码 科目代码 code coursecode courseid",
	Weeks:       "周次 周数 上课周次 起止周 起止周次 起讫周 教学周 任务周次 上课周 授课周次 开课周次 开课周 周别 week weeks",
	Parity:      "单双周 单双 单/双周 周类型 重复",
	FirstWeek:   "开始周 起始周 开始周次 起始周次 startweek",
	LastWeek:    "结束周 终止周 结束周次 截止周 endweek",
	Day:         "星期 星期几 周几 上课星期 礼拜 day days weekday dayofweek",
	Periods:     "节次 节 上课节次 课节 节号 第几节 开始节次 起始节次 开始节数 开始节 起始节 小节 大节 period periods section sections startsection",
	PeriodCount: "节数 连上节数 持续节数 连堂节数 连续节数 上课节数 节长",
	LastPeriod:  "结束节次 结束节数 结束节 终止节次 endsection",
	StartTime:   "开始时间 起始时间 开始 start starttime",
	EndTime:     "结束时间 下课时间 结束 下课 end endtime",
	Date:        "日期 上课日期 授课日期 面授日期 实验日期 date",
	When: "时间 上课时间 上机时间 授课时间 时间段 时段 具体时间 起止时间 时间地点 上课时间地点 上课时间及地点 上课时间与地点 上课时间/地点 时间/地点 教学安排 " +
		"课程安排 上课安排 排课信息 上课信息 节/周 周次(节次) time when schedule days&times",
	Mixed:       "课表信息 课程信息 内容 安排 事项 活动",
	Type:        "类型 性质 课程性质 课程类型 课程属性 课程类别 必/选修 必选修 选课属性 修读性质 修习类别 选别 type",
	Assessment:  "考核 考核方式 考试类型 考试/查 考试方式 考核类型 考核形式",
	Credits:     "学分 课程学分 学分数 credit credits",
	Size:        "人数 总人数 选课人数 上课人数 学生人数 已选人数 班级人数",
	WeeklyHours: "周学时 周课时",
	Topic:       "实验项目 实验项目名称 实验名称 实验内容 授课内容 教学内容 讲授内容 授课题目 题目 主题 topic",
	Group:       "分组 分组名 组别 组号 实验分组 实验分组名称 group",
	Note:        "备注 选课备注 说明 注 附注 note notes remark remarks",
	Student:     "姓名 学生 学生姓名",
	Grade:       "年级 grade",
	Exam:        "考试时间 考试地点 考试日期 考场 座位号 考试安排 考试信息 exam examtime",
	Ignored: "序号 学号 教学班 教学班名称 教学班代码 教学班号 课序号 课程序号 班号 课程学时组成 学时组成 总学时 学时 课时 总学分 操作 " +
		"授课语言 教学语言 上课语言 学年 学期 学年学期 学院 院系 开课单位 开课学院 专业 职称 重修 重修标记 通知单编号 打印时间 打印日期 选课时间 申请时间 培养方案 index no id",
}

// fieldEndings classify the labels that fieldWords does not list. The first match wins.
var fieldEndings = [...]struct {
	role    Role
	endings Words
}{
	{Ignored, "号 码 链接 网址 学时 学时组成 方式 状态 标记 单位 部门 科室 学院 院系 英文名称 英文名 班名称 容量 电话 邮箱 职称 群 语种 模式 大纲 日历 教材"},
	{Teacher, "教师 老师 教师姓名"},
	{When, "时间地点 时间教室 时间及地点 时间与地点"},
	{Room, "地点 教室 场地"},
	{Campus, "校区"},
	{Building, "所在楼"},
	{Weeks, "周次"},
	{Periods, "节次 上课大节"},
	{Classes, "班级"},
	{Size, "人数"},
	{Type, "性质 属性 类别"},
	{Note, "备注 说明 要求"},
	{Name, "课程名称"},
	{When, "时间 课安排"},
}

var fieldIndex = sync.OnceValue(func() map[string]Role {
	index := make(map[string]Role, 320)
	for role, words := range fieldWords {
		for word := range strings.FieldsSeq(words) {
			index[word] = Role(role)
		}
	}
	return index
})

// KnownField returns the role that a label names, if it is one of the usual labels.
func KnownField(label string) Role { return fieldIndex()[lower(strings.TrimSuffix(label, "简称"))] }

// IsFormText reports whether text belongs to a form or a notice, and so is no course: 上课时间, 校本选修课安排, False.
func IsFormText(text string) bool {
	core := withoutAsides(text)
	switch role := KnownField(text); {
	case role == When && strings.Contains(text, "时间"), role == Teacher, role == Weeks, role == Periods, role == Room && !strings.HasSuffix(text, "室"):
		return true
	case Words("课安排 课程安排 活动安排 见习安排 安排表 通知 课表 的课 没课 时间地点 教学日历").Ends(core), len(core) > len("学校统一安排") && strings.HasSuffix(core, "安排"):
		return true
	}
	return Words("true false 课程 课程名称 已选课程 已退课").Has(lower(core)) || strings.HasPrefix(text, "请")
}

// Field returns the role that a label or a column's header names, or NoRole.
func Field(label string) Role {
	label = lower(strings.Trim(strings.ReplaceAll(Squeeze(label), "_", ""), ":*"))
	if utf8.RuneCountInString(label) > 24 {
		return NoRole
	}
	if role := KnownField(label); role != NoRole {
		return role
	}
	// A row may have room for several meetings: 时间1, 地点1, 时间2.
	if stem := strings.TrimRight(label, "1234一二三四"); len(label)-len(stem) <= len("一") && Words("时间 上课时间 地点 上课地点 时间地点 节次 教室 周次").Has(stem) {
		return KnownField(stem)
	}
	if first, rest, ok := strings.Cut(label, "及"); ok && KnownField(rest) == Ignored && KnownField(first) != NoRole {
		return KnownField(first)
	}
	// 课程名称(必填), 教师Teacher and 教师/职称 are named by their first part.
	first := strings.IndexAny(label, "(/")
	if first < 0 && label != "" && label[0] >= utf8.RuneSelf {
		first = strings.IndexFunc(label, func(r rune) bool { return r >= 'a' && r <= 'z' })
	}
	if han := strings.IndexFunc(label, notation.IsHan); han > 0 && notation.IsLatin(rune(label[0])) && KnownField(label[han:]) != NoRole {
		return KnownField(label[han:])
	}
	if first > 0 {
		if role := fieldByFirstPart(label[:first], strings.Trim(label[first:], "(/)")); role != NoRole {
			return role
		}
	}
	if s := shapeOf(label); s.digits > 0 || s.han > 11 {
		return NoRole
	}
	return fieldByEnding(label)
}

func fieldByFirstPart(first, rest string) Role {
	role, other := KnownField(first), KnownField(rest)
	switch {
	case role == NoRole:
		return NoRole
	case other == Name && role == Code:
		return Name
	case (role == Weeks || role == Day || role == When || role == Room || role == Teacher) && (other == Periods || other == Room || other == Day || other == Weeks || other == Teacher) && role != other:
		return When
	case shapeOf(rest).han > 0 && other == NoRole && !strings.ContainsAny(rest, "周日填选节"):
		return NoRole
	}
	return role
}

func fieldByEnding(label string) Role {
	if strings.HasPrefix(label, "原") || strings.HasPrefix(label, "调课") || strings.HasPrefix(label, "调整") || strings.HasPrefix(label, "停课") {
		if strings.Contains(label, "时间") || strings.Contains(label, "节次") {
			return Change
		}
	}
	// Some courses end as labels do.
	if Words("信号 密码 与编码 设计模式 生活方式").Ends(label) {
		return NoRole
	}
	// These are not when the course is taught.
	if Words("周次 节次").Ends(label) && Words("考试 考核 结课").Begins(label) || Words("答疑 辅导 办公").Begins(label) && Words("时间 地点").Ends(label) {
		return Ignored
	} else if strings.HasPrefix(label, "停课") && strings.HasSuffix(label, "周次") {
		return NoRole
	}
	for _, group := range fieldEndings {
		if group.endings.Ends(label) {
			return group.role
		}
	}
	return NoRole
}

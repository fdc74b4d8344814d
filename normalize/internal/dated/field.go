package dated

import (
	"strings"

	"kebiao/normalize/internal/lexicon"
)

// A field is what a column's header or a label says of its values.
type field uint8

const (
	unknown field = iota
	// subject is a course, and matter anything else that names an event.
	subject
	matter
	when
	weekField
	dayField
	periodField
	monthField
	monthDayField
	sessionField
	lengthField
	startField
	endField
	dueField
	// lessonField says when a course is taught.
	lessonField
	campus
	building
	room
	seat
	link
	kindField
	// The owners come in the order in which they are joined.
	gradeField
	classField
	studentField
	remark
	// labelled is a remark that needs its label.
	labelled
	ignored
)

func (f field) isTitle() bool { return f == subject || f == matter }

func (f field) isWhen() bool { return f >= when && f <= dueField }

func (f field) isOwner() bool { return f >= gradeField && f <= studentField }

// label reduces a header, dropping what it adds in brackets or in English.
func label(header string) string {
	text := strings.TrimRight(lexicon.Reduce(header), ":*↑↓.")
	if open := strings.IndexByte(text, '('); open > 0 {
		text = text[:open]
	}
	if chinese := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz/."); len(chinese) >= len("课程") && !strings.HasSuffix(text, "ddl") {
		return chinese
	}
	return text
}

// fieldOf classifies a header.
func fieldOf(header string) field {
	const longest = 30
	// No header is this long, even with an aside and a translation.
	if len(header) > 4*longest {
		return unknown
	}
	text := label(header)
	if text == "" || len(text) > longest || strings.ContainsAny(text, "0123456789:") || lexicon.IsGrade(text) {
		return unknown
	}
	if f := whenField(text); f != unknown {
		return f
	}
	for _, known := range [...]struct {
		field   field
		endings words
	}{
		{seat, "座位 座位号 座号 座次 座次号 机位 机位号 考位 考位号 座位序号 座位号码 座位编号 seat seatno seatnumber"},
		{link, "链接 网址 link url"},
		{labelled, "教师 老师 监考 监考员 监考人 人员 主考 巡考 主讲 主讲人 报告人 负责人 责任人 主持人 联系人 部门 对象 方式 形式 要求 状态 考试名称 批次 准考证号 考号 考场号 范围"},
		{ignored, "教学班名称 教学班 课程性质 课程类别 课程属性 英文名称 开课年级 学号 序号 编号 代码 课程号"},
		{campus, "校区 校区名称 campus"},
		{building, "教学楼 楼宇 楼栋 楼号 楼 building"},
		{room, "地点 教室 考场 试场 场地 场所 教室名称 场地名称 考场名称 考场安排 地点安排 教室安排 教室号 房间 房间号 地址 room location venue place"},
		{kindField, "类型 类别 性质 type kind"},
		{gradeField, "年级 grade"},
		{classField, "班级 班级名称 行政班 班别 专业 class"},
		{studentField, "姓名 考生 学生"},
		{remark, "备注 说明 注意事项 note notes remark remarks"},
		{subject, "课程 课程名 课程名称 科目 科目名称 学科 course coursename coursetitle subject module"},
		{matter, "事项 活动 内容 名称 主题 题目 任务 作业 项目 工作 事件 安排 标题 事宜 大事 环节 对阵 event title task assignment activity item exam"},
	} {
		if known.endings.Ends(text) && (!known.field.isTitle() || len(text) <= len("主要工作及活动安排")) {
			return known.field
		}
	}
	switch lexicon.Field(text) {
	case lexicon.Ignored, lexicon.Code, lexicon.Credits, lexicon.Size, lexicon.WeeklyHours:
		return ignored
	}
	return unknown
}

func whenField(text string) field {
	timely := words("时间 日期 时段 时间段 时刻 时间地点 时间及地点 时间安排 时间节点 date time").Ends(text)
	switch {
	case words("上课 授课").Begins(text) && (timely || words("周次 节次 星期 信息").Ends(text)), words("起止周 起讫周 单双周").Has(text):
		return lessonField
	case timely && words("发布 布置 打印 选课 申请 入场 进场 签到 原 更新 创建 出生").Begins(text):
		return labelled
	case deadlineWords.Within(text) && (timely || deadlineWords.Ends(text)), words("期限 时限").Ends(text), timely && words("提交 上交 完成").Begins(text):
		return dueField
	case timely && words("报名 申请").Within(text):
		return labelled
	case timely && words("结束 终止 end").Within(text), words("结束 end 结束节次").Has(text):
		return endField
	case timely && words("开始 开考 起始 start").Within(text), words("开始 start").Has(text):
		return startField
	case timely:
		return when
	case words("时长 用时 duration").Ends(text):
		return lengthField
	case words("周次 考试周 教学周 week").Ends(text), text == "周":
		return weekField
	case words("星期 周几 星期几 day").Ends(text):
		return dayField
	case words("节次 period").Ends(text):
		return periodField
	case words("场次 午别 上下午 单元 session").Ends(text):
		return sessionField
	case words("月 月份").Has(text):
		return monthField
	case text == "日":
		return monthDayField
	}
	return unknown
}

// namesExam reports whether a header belongs to a list of exams.
func namesExam(header string, f field) bool {
	text := label(header)
	return f == seat || strings.Contains(text, "监考") || (f.isWhen() || f == room || f == subject) && words("考 试场 exam").Within(text)
}

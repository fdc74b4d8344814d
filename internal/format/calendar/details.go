package calendar

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"kebiao/internal/notation"
	"kebiao/schedule"
)

// details is what an entry's title, location and description say.
type details struct {
	schedule.Meeting
	// weeks is the set that the lesson is held in, and week the one that this entry lies in.
	weeks *schedule.Weeks
	week  int
	// dated marks a lesson of printed dates, and moved one that is not on its usual day.
	dated, moved bool
	// kind is a type that is no course's.
	kind, estimates string
	// seat and link are an event's.
	seat, link string
	doubts     []string
}

// A fact is one statement of a description. Its label may be empty.
type fact struct{ label, value, printed string }

// ownLabels are those of the descriptions that kebiao writes.
const ownLabels = " 教师 助教 班级 节次 日期 周次 类型 考核 学分 备注 座位 链接 内容 调休 调课 注意 待确认 "

// ownFacts reads kebiao's lines, in which a value may go on over several.
func ownFacts(description string) []fact {
	var facts []fact
	for line := range strings.SplitSeq(description, "\n") {
		if label, value, ok := strings.Cut(line, "："); ok && strings.Contains(ownLabels, " "+label+" ") {
			facts = append(facts, fact{label, value, line})
		} else if last := len(facts) - 1; last >= 0 {
			facts[last].value, facts[last].printed = facts[last].value+"\n"+line, facts[last].printed+"\n"+line
		} else {
			facts = append(facts, fact{"", line, line})
		}
	}
	return facts
}

// otherFacts reads any app's description, and gives its labels kebiao's spelling.
func otherFacts(description string) []fact {
	var facts []fact
	for line := range strings.SplitSeq(description, "\n") {
		for _, part := range statements(line) {
			f := fact{value: part, printed: part}
			if label, value := labelled(part); label != "" {
				f.label, f.value = label, value
			}
			facts = append(facts, f)
		}
	}
	return facts
}

// statements cuts a line before each label, and at bars.
func statements(line string) []string {
	var parts []string
	from := 0
	for i, r := range line + "|" {
		if r != '|' && !strings.ContainsRune(" \t　;；,，", r) {
			continue
		}
		rest := line[min(i+len(string(r)), len(line)):]
		if label, _ := labelled(rest); r == '|' || label != "" {
			if part := strings.Trim(line[from:i], " \t　;；,，"); part != "" {
				parts = append(parts, part)
			}
			from = len(line) - len(rest)
		}
	}
	return parts
}

// labelled reads the label that text begins with, if it is a known one.
func labelled(text string) (label, value string) {
	const longestLabel = 24
	at := strings.IndexAny(text[:min(len(text), longestLabel)], ":：")
	if at <= 0 {
		return "", ""
	}
	printed := strings.ToLower(strings.TrimRight(text[:at], " "))
	for _, names := range []string{
		"教师 老师 任课教师 授课教师 上课教师 任课老师 授课老师 主讲 主讲教师 teacher teachers instructor instructors lecturer professor",
		"地点 教室 上课地点 上课教室 room location", "节次 上课节次 period periods", "周次 周数 上课周次 起止周 week weeks",
		"班级 上课班级", "学分 credit credits", "类型 课程类型 课程性质", "考核 考核方式", "代码 课程代码 课程号 课程编号", "助教", "备注", "校区",
	} {
		if list := strings.Fields(names); slices.Contains(list, printed) {
			return list[0], strings.TrimSpace(strings.TrimLeft(text[at:], ":："))
		}
	}
	return "", ""
}

func readDetails(e Entry) details {
	var d details
	d.Name, d.Location = e.Title, e.Location
	facts := ownFacts(e.Description)
	if !e.Own {
		facts = d.takeUnlabelled(otherFacts(e.Description))
	}
	var notes []string
	for _, f := range facts {
		if f.label == "备注" {
			notes = append(notes, f.value)
		} else if !d.take(f) {
			notes = append(notes, f.printed)
		}
	}
	d.Note = strings.TrimSpace(strings.Join(notes, "\n"))
	if campus, room, ok := strings.Cut(d.Location, " "); ok && strings.HasSuffix(campus, "校区") && d.Campus == "" {
		d.Campus, d.Location = campus, room
	}
	return d
}

// takeUnlabelled reads the two habits of apps that label nothing, and returns the facts that remain.
func (d *details) takeUnlabelled(facts []fact) []fact {
	// The title is 课程@教室.
	if name, room, ok := strings.Cut(d.Name, "@"); ok && strings.TrimSpace(name) != "" {
		if room = strings.TrimSpace(room); room == d.Location || d.Location == "" && strings.ContainsAny(room, "0123456789") && !strings.Contains(room, ".") {
			d.Name, d.Location = strings.TrimSpace(name), room
		}
	}
	// The description is the periods, the room and the teacher, and the location repeats the last two.
	if len(facts) == 3 && d.Location == facts[1].printed+" "+facts[2].printed && d.takeWhen(facts[0].printed) {
		d.Location, d.Teacher = facts[1].value, facts[2].value
		return nil
	}
	return facts
}

// take records a fact, and reports whether all of it found a place.
func (d *details) take(f fact) bool {
	switch f.label {
	case "":
		return f.value == d.Name || f.value == d.Location || d.takeWhen(f.value)
	case "教师":
		d.Teacher = strings.TrimPrefix(d.Teacher+"、"+f.value, "、")
	case "助教":
		d.Assistant = f.value
	case "班级":
		d.Classes = strings.Split(f.value, "、")
	case "代码":
		d.Code = f.value
	case "校区":
		d.Campus = f.value
	case "地点":
		d.Location = cmp.Or(d.Location, f.value)
		return strings.Contains(d.Location, f.value)
	case "节次":
		return d.takePeriods(f.value)
	case "周次":
		return d.takeWeeks(f.value)
	case "日期":
		d.dated = true
	case "类型":
		d.kind, d.Type = f.value, map[string]schedule.CourseType{"必修": schedule.Required, "选修": schedule.Elective}[f.value]
		return d.Type != "" || schedule.EventKind(d.kind) != d.kind
	case "考核":
		d.Assessment = map[string]schedule.Assessment{"考试": schedule.ByExam, "考查": schedule.ByCoursework, "实践": schedule.ByPractice}[f.value]
		return d.Assessment != ""
	case "学分":
		credits, err := strconv.ParseFloat(f.value, 64)
		if err != nil || !(credits >= 0 && credits < 1000) {
			return false
		}
		d.Credits = credits
	case "内容":
		d.Topics = append(d.Topics, schedule.Topic{Title: f.value})
	case "座位":
		d.seat = f.value
	case "链接":
		d.link = f.value
	case "调休":
		d.moved = true
	case "调课":
		d.moved = true
		return false
	case "注意":
		d.estimates = f.value
	case "待确认":
		// Clashes are found anew.
		if !strings.Contains(f.value, "时间冲突") {
			d.doubts = append(d.doubts, f.value)
		}
	}
	return true
}

func (d *details) takePeriods(text string) bool {
	periods, ok := notation.ParsePeriods(text)
	switch {
	case ok && !periods.Blocks:
		d.Periods = periods.List
	case !ok && text != "" && !strings.ContainsAny(text, "0123456789"):
		d.PeriodName = text
	default:
		return false
	}
	return true
}

func (d *details) takeWeeks(text string) bool {
	text, this, _ := strings.Cut(text, "，本次是")
	if week, err := schedule.ParseWeeks(this); err == nil && len(week.List) == 1 {
		d.week = week.List[0]
	}
	weeks, err := schedule.ParseWeeks(strings.TrimPrefix(text, "每周"))
	if err != nil || text == "" {
		return false
	}
	d.weeks = &weeks
	return true
}

// takeWhen reads text that is nothing but weeks, a weekday, periods and times.
func (d *details) takeWhen(printed string) bool {
	periods, weeks := d.Periods, d.weeks
	for text := notation.Fold(printed); len(text) > 0; {
		_, dayLength := notation.ScanWeekday(text)
		_, timeLength := notation.ScanTimeRange(text)
		n := max(dayLength, timeLength)
		if w, length := notation.ScanWeeks(text); length > n {
			weeks, n = &schedule.Weeks{List: w.List, Parity: w.Parity, From: w.From}, length
		}
		if p, length := notation.ScanPeriods(text); length > n && !p.Blocks {
			periods, n = p.List, length
		}
		if n == 0 && !strings.ContainsRune(" ,;()[]", text[0]) {
			return false
		}
		text = text[max(n, 1):]
	}
	d.Periods, d.weeks = periods, weeks
	return true
}

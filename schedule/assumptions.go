package schedule

import (
	"fmt"
	"slices"
	"strings"
)

// assumptions lists the defaults that the lessons rest on, each with the flag that corrects it.
func (s *Schedule) assumptions(x *Expansion) []ReviewItem {
	var items []ReviewItem
	assume := func(code string, dates []Date, format string, args ...any) {
		items = append(items, ReviewItem{Kind: Assumption, Code: code, Dates: dates, Message: fmt.Sprintf(format, args...)})
	}
	t := s.Term
	if t.Origin.Start == FromEstimate && s.CountsWeeks() {
		assume(CodeTermStart, nil, "课表没有写明开学日期，暂按第1周周一为 %s 估计。请用 --start 或 --current-week 更正。", t.Start)
	}
	if t.Origin.Weeks == FromEstimate && s.anyMeeting((*Meeting).OpenEnded) {
		assume(CodeTermWeeks, nil, "课表没有写明学期长度，未注明周次的课暂按 %d 周估计。请用 --weeks 更正。", t.Weeks)
	}
	if labels := s.estimatedSlots(x); t.Origin.Bells == FromEstimate && len(labels) > 0 {
		assume(CodeBells, nil, "课表没有写明上下课时间，暂按常见作息估计。请用 --bells 更正。")
	} else if len(labels) > 0 {
		assume(CodeBells, nil, "缺少部分节次的上下课时间，暂估计为：%s。请用 --bells 更正。", strings.Join(labels, "、"))
	}
	if slices.ContainsFunc(x.Lessons, func(l Lesson) bool { return l.Week < 1 || l.Week > t.Weeks }) {
		assume(CodeOutsideTerm, nil, "有些课不在第1至%d周之内，已照课表保留。请检查 --start 和 --weeks。", t.Weeks)
	}
	if t.Holidays != MainlandHolidays {
		return items
	}
	if len(x.holidays) > 0 {
		assume(CodeHolidays, x.holidays, "已跳过法定节假日的课：%s。若照常上课，请加 --no-holidays。", describeHolidays(x.holidays))
	}
	working, unknownYear := s.unmappedWorkingDays()
	for _, d := range working {
		assume(CodeMakeupDay, []Date{d}, "%s（%s）是%s调休的工作日，补哪天的课由学校决定，因此没有安排补课。请用 --makeup %s=被补的日期 指定。",
			d, d.Weekday(), statutoryDay(d).name, d)
	}
	if unknownYear != 0 {
		assume(CodeHolidayData, nil, "还没有 %d 年的法定节假日安排，这一年的假期未被跳过。请用 --off 指定。", unknownYear)
	}
	return items
}

// idleExceptions reports the exceptions that change nothing, as a corrected start can leave them.
func (s *Schedule) idleExceptions(x *Expansion) []ReviewItem {
	var items []ReviewItem
	for i := range s.Exceptions {
		e := &s.Exceptions[i]
		name := e.Meeting
		if at := slices.IndexFunc(s.Meetings, func(m Meeting) bool { return m.ID == e.Meeting }); at >= 0 {
			// Of several exceptions to one lesson the last wins, as intended.
			if x.applied[s.exception(&s.Meetings[at], e.Date)] {
				continue
			}
			name = s.Meetings[at].Name
		}
		items = append(items, ReviewItem{Kind: Doubt, Code: CodeIdleException, Meeting: e.Meeting, Dates: []Date{e.Date},
			Message: fmt.Sprintf("「%s」在 %s 没有课，这一天的调课或停课没有生效。", name, e.Date)})
	}
	return items
}

// estimatedSlots describes the slots whose times are estimated.
func (s *Schedule) estimatedSlots(x *Expansion) []string {
	var labels []string
	note := func(slot Slot, spans []Span) {
		if label := slot.Label() + " " + extentOf(spans).String(); !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	for _, l := range x.Lessons {
		if l.EstimatedTime {
			note(l.Slot, l.Spans)
		}
	}
	for _, e := range x.Events {
		if e.EstimatedTime {
			note(e.Event.Slot, e.Spans)
		}
	}
	return labels
}

func (s *Schedule) unmappedWorkingDays() (working []Date, unknownYear int) {
	t := s.Term
	if !s.anyMeeting(func(m *Meeting) bool { return len(m.Dates) == 0 }) {
		return nil, 0
	}
	for d := min(t.Start, t.DateOf(1, Sunday)); t.WeekOf(d) <= max(t.Weeks, s.lastNamedWeek()); d++ {
		if _, mapped := t.Calendar[d]; !mapped && statutoryDay(d).work {
			working = append(working, d)
		}
		if year, _, _ := d.Civil(); unknownYear == 0 && !holidaysKnown(year) {
			unknownYear = year
		}
	}
	return working, unknownYear
}

// describeHolidays groups sorted days by holiday: 国庆节（10-01、10-02）.
func describeHolidays(days []Date) string {
	var parts []string
	for len(days) > 0 {
		name := statutoryDay(days[0]).name
		var dates []string
		for ; len(days) > 0 && statutoryDay(days[0]).name == name; days = days[1:] {
			_, month, day := days[0].Civil()
			dates = append(dates, fmt.Sprintf("%d月%d日", month, day))
		}
		parts = append(parts, name+"（"+strings.Join(dates, "、")+"）")
	}
	return strings.Join(parts, "，")
}

package export

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"kebiao/schedule"
)

// A load is how much teaching one week holds, by the timetable and its main bells.
type load struct{ periods, minutes, days int }

// A weekGroup is the weeks that have the same load.
type weekGroup struct {
	load
	weeks []int
}

// weekLoad counts a period once however many lessons claim it, since nobody attends two.
func weekLoad(s *schedule.Schedule, meetings []*schedule.Meeting) load {
	type period struct {
		day    schedule.Weekday
		number int
		label  string
	}
	periods := map[period]bool{}
	spans := map[schedule.Weekday][]schedule.Span{}
	count := func(p period, slot schedule.Slot) {
		span, _ := s.Bells.Extent(slot)
		periods[p], spans[p.day] = true, append(spans[p.day], span)
	}
	for _, m := range meetings {
		if len(m.Periods) == 0 {
			count(period{day: m.Day, label: m.Label()}, m.Slot)
		}
		for i, number := range m.Periods {
			count(period{day: m.Day, number: number}, schedule.Slot{Periods: m.Periods[i : i+1], Time: m.Time})
		}
	}
	l := load{periods: len(periods), days: len(spans)}
	for _, day := range spans {
		slices.SortFunc(day, func(a, b schedule.Span) int { return cmp.Compare(a.Start, b.Start) })
		var counted schedule.Clock
		for _, span := range day {
			l.minutes += int(max(span.End-max(span.Start, counted), 0))
			counted = max(counted, span.End)
		}
	}
	return l
}

func meetingsByWeek(s *schedule.Schedule) map[int][]*schedule.Meeting {
	byWeek := map[int][]*schedule.Meeting{}
	for i := range s.Meetings {
		m := &s.Meetings[i]
		if len(m.Dates) > 0 && m.Weeks.List == nil {
			continue // All its dates lie outside the term.
		}
		for _, week := range m.Weeks.In(s.Term.Weeks) {
			byWeek[week] = append(byWeek[week], m)
		}
	}
	return byWeek
}

// weekGroups covers the weeks that have lessons, in order of their first week.
func weekGroups(s *schedule.Schedule) []weekGroup {
	byWeek := meetingsByWeek(s)
	var groups []weekGroup
	var l load
	for _, week := range slices.Sorted(maps.Keys(byWeek)) {
		if !slices.Equal(byWeek[week], byWeek[week-1]) {
			l = weekLoad(s, byWeek[week])
		}
		i := slices.IndexFunc(groups, func(g weekGroup) bool { return g.load == l })
		if i < 0 {
			i, groups = len(groups), append(groups, weekGroup{load: l})
		}
		groups[i].weeks = append(groups[i].weeks, week)
	}
	return groups
}

func busiestOf(groups []weekGroup) weekGroup {
	return slices.MaxFunc(groups, func(a, b weekGroup) int {
		return cmp.Or(cmp.Compare(a.periods, b.periods), cmp.Compare(a.minutes, b.minutes))
	})
}

// label names the weeks, by their rule if it holds for the whole term.
func (g weekGroup) label(termWeeks int) string {
	for _, parity := range []schedule.Parity{schedule.AnyParity, schedule.Odd, schedule.Even} {
		if rule := (schedule.Weeks{Parity: parity}); len(g.weeks) > 1 && slices.Equal(g.weeks, rule.In(termWeeks)) {
			return rule.Label()
		}
	}
	return "第" + schedule.Weeks{List: g.weeks}.Label()
}

// statistics sums the timetable up, and compares its weeks if they differ.
func statistics(s *schedule.Schedule) (facts, table) {
	f := courseCounts(s)
	groups := weekGroups(s)
	loads := table{Head: []string{"周次", "周课时", "上课时长", "上课天数"}}
	if len(groups) == 0 {
		return f, loads
	}
	var timeEstimated, lengthEstimated, unnumbered bool
	for i := range s.Meetings {
		m := &s.Meetings[i]
		_, estimated := s.Bells.Extent(m.Slot)
		timeEstimated = timeEstimated || estimated
		lengthEstimated = lengthEstimated || m.OpenEnded() && s.Term.Origin.Weeks == schedule.FromEstimate
		unnumbered = unnumbered || len(m.Periods) == 0
	}
	duration := func(l load) string { return fmt.Sprintf("%d 分钟%s", l.minutes, when(timeEstimated, estimatedMark)) }
	busiest := busiestOf(groups)
	varies := len(groups) > 1
	// Where the weeks differ, the figures are those of the first of the busiest.
	which, inBusiest := busiest.label(s.Term.Weeks), ""
	if varies {
		week := fmt.Sprintf("第%d周", busiest.weeks[0])
		which, inBusiest = "最多时（如"+week+"）有", week+"，"
	}
	f.add("周课时", fmt.Sprintf("%s %d 节，共 %s", which, busiest.periods, duration(busiest.load)))
	if varies {
		periods, weeks := 0, 0
		for _, g := range groups {
			periods, weeks = periods+g.periods*len(g.weeks), weeks+len(g.weeks)
			loads.add(g.label(s.Term.Weeks), fmt.Sprintf("%d 节", g.periods), duration(g.load), fmt.Sprintf("%d 天", g.days))
		}
		f.add("平均周课时", fmt.Sprintf("%.1f 节（按有课的 %d 周平均%s）", float64(periods)/float64(weeks), weeks, when(lengthEstimated, "，学期长度为估计")))
	}
	f.add("日均课时", fmt.Sprintf("%.1f 节（%s按有课的 %d 天平均）", float64(busiest.periods)/float64(busiest.days), inBusiest, busiest.days))
	f.add("周时间占比", fmt.Sprintf("%.1f%%（%s上课时长占 7×24 小时的比例）", float64(busiest.minutes)*100/(7*24*60), inBusiest))
	f.add("统计口径", "按课表计算，不计节假日和调课；同一时段只算一次"+when(unnumbered, "；没有节次编号的课按 1 节计"))
	return f, loads
}

func courseCounts(s *schedule.Schedule) facts {
	// Any one of a course's meetings may be the one that prints a field.
	courses := map[string]schedule.Course{}
	note := func(c schedule.Course) {
		known := courses[c.CourseID]
		courses[c.CourseID] = schedule.Course{Type: cmp.Or(known.Type, c.Type), Assessment: cmp.Or(known.Assessment, c.Assessment),
			Credits: cmp.Or(known.Credits, c.Credits)}
	}
	for i := range s.Meetings {
		note(s.Meetings[i].Course)
	}
	scheduled := len(courses)
	for i := range s.Unscheduled {
		note(s.Unscheduled[i].Course)
	}
	types, assessments := map[string]int{}, map[string]int{}
	credits, credited := 0.0, 0
	for _, c := range courses {
		types[typeName(c.Type)]++
		assessments[assessmentName(c.Assessment)]++
		if c.Credits > 0 {
			credits, credited = credits+c.Credits, credited+1
		}
	}
	var f facts
	f.add("课程总数", fmt.Sprintf("%d 门", len(courses))+when(scheduled < len(courses), fmt.Sprintf("（其中 %d 门没有固定时间）", len(courses)-scheduled)))
	f.add("课程类型", tally(types, "必修", "选修"))
	f.add("考核方式", tally(assessments, "考试", "考查", "实践"))
	f.add("学分合计", decimal(credits)+when(credited > 0 && credited < len(courses), fmt.Sprintf("（只计注明学分的 %d 门）", credited)))
	return f
}

// tally lists the counts of the named kinds, and nothing if no course has any.
func tally(counts map[string]int, kinds ...string) string {
	var parts []string
	for _, kind := range append(kinds, "") {
		if n := counts[kind]; n > 0 && (kind != "" || len(parts) > 0) {
			parts = append(parts, fmt.Sprintf("%s %d 门", cmp.Or(kind, "未注明"), n))
		}
	}
	return joinKnown("，", parts...)
}

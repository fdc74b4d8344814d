package export

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"kebiao/internal/format/appfile"
	"kebiao/schedule"
)

// A timetable is a schedule put into words for a template. None of its text is escaped.
type timetable struct {
	Title string
	Facts []string
	// Listing is set where there are events or a lab rotation, and no lessons.
	Listing bool
	// Bells holds the main table, which has no title, and one for each switch.
	Bells          []table
	EstimatedTimes bool
	// Sections are the days, and then whatever has no weekly slot.
	Sections []table
	// Extras are the sections after the days, which a grid cannot show.
	Extras        []table
	Notes, Doubts []string
	Statistics    facts
	// Loads compares the weeks, and is empty if all are alike.
	Loads table
}

func newTimetable(s *schedule.Schedule) timetable {
	doubts := doubtsOf(s)
	t := timetable{Title: title(s), Facts: metaFacts(s).lines(), Bells: bellTables(s.Bells),
		Sections: dayTables(s, doubts), Notes: s.Meta.Notes, Listing: s.IsListing()}
	t.EstimatedTimes = slices.ContainsFunc(s.Bells.Periods, isEstimated)
	for _, section := range []table{topicTable(s), unscheduledTable(s, doubts), calendarTable(s.Term), changeTable(s), eventTable(s)} {
		if len(section.Rows) > 0 {
			t.Extras = append(t.Extras, section.trimmed())
		}
	}
	t.Sections = append(t.Sections, t.Extras...)
	for _, r := range doubts {
		// With no row to point to it, a doubt needs the printed text to make sense.
		quote := r.Meeting == "" && !strings.Contains(r.Message, r.Source.Text)
		t.Doubts = append(t.Doubts, r.Message+when(quote, "（原文："+r.Source.Text+"）"))
	}
	if !t.Listing {
		t.Statistics, t.Loads = statistics(s)
	}
	return t
}

func metaFacts(s *schedule.Schedule) facts {
	m := s.Meta
	var f facts
	f.add("教师", when(m.Teaching, m.Owner))
	f.add("年级", m.Grade)
	f.add("专业", m.Major)
	f.add("班级", m.Class)
	f.add("校区", appfile.CommonCampus(s))
	f.add("分组", m.Group)
	f.add("人数", decimal(float64(m.TotalStudents)))
	f.add("第1周周一", when(s.Term.Origin.Start != schedule.FromEstimate, s.Term.Start.String()))
	openEnded := slices.ContainsFunc(s.Meetings, func(m schedule.Meeting) bool { return m.OpenEnded() })
	f.add("学期周数", when(openEnded && s.Term.Origin.Weeks != schedule.FromEstimate, fmt.Sprintf("%d周", s.Term.Weeks)))
	f.add("每周首日", when(s.Term.SundayFirst, "周日"))
	f.add("法定节假日", when(s.Term.Holidays == schedule.NoHolidays, "照常上课"))
	return f
}

func isEstimated(p schedule.Period) bool { return p.StartEstimated || p.EndEstimated }

// estimateMark says which edges of a time kebiao supplied.
func estimateMark(start, end bool) string {
	if start != end {
		return "（" + when(start, "开始") + when(end, "结束") + "时间为估计）"
	}
	return when(start, estimatedMark)
}

func bellTables(b schedule.Bells) []table {
	var tables []table
	list := func(title string, periods []schedule.Period) {
		t := table{Title: title, Head: []string{"节次", "时间", "时长"}}
		for _, p := range periods {
			t.add(p.Label(), p.String()+estimateMark(p.StartEstimated, p.EndEstimated), fmt.Sprintf("%d 分钟", p.End-p.Start))
		}
		if len(periods) > 0 {
			tables = append(tables, t)
		}
	}
	list("", b.Periods)
	for _, w := range b.Switches {
		list(switchTitle(w), w.Periods)
	}
	return tables
}

// switchTitle says when and where a switch holds.
func switchTitle(w schedule.BellSwitch) string {
	days := make([]string, len(w.Days))
	for i, day := range w.Days {
		days[i] = day.String()
	}
	from, until := w.Season.From, w.Season.Until
	conditions := joinKnown("，", when(w.From != 0, w.From.String()+" 起"), when(w.Until != 0, "到 "+w.Until.String()+" 为止"),
		when(from != 0, fmt.Sprintf("每年%d月%d日至%d月%d日", from/100, from%100, until/100, until%100)),
		strings.Join(days, "、"), w.Building)
	return cmp.Or(w.Name, "作息调整") + when(conditions != "", "（"+conditions+"）")
}

func topicTable(s *schedule.Schedule) table {
	t := table{Title: "每周内容", Head: []string{"课程", "周次", "分组", "内容", "教师", "地点"}}
	for i := range s.Meetings {
		m := &s.Meetings[i]
		for _, topic := range m.Topics {
			if topic.IsFor(s.Meta.Group) {
				t.add(m.Name, fmt.Sprintf("第%d周 %s %s", topic.Week, m.Day, m.Label()), cmp.Or(topic.Group, m.Group), topic.Title, topic.Teacher, topic.Location)
			}
		}
	}
	for _, u := range s.Unscheduled {
		for _, topic := range u.Topics {
			if topic.IsFor(s.Meta.Group) {
				t.add(u.Name, cmp.Or(when(topic.Date != 0, topic.Date.String()), weekText(topic.Week)), topic.Group, topic.Title, topic.Teacher, topic.Location)
			}
		}
	}
	return t
}

func unscheduledTable(s *schedule.Schedule, doubts []schedule.ReviewItem) table {
	t := table{Title: "没有固定时间的课程", Head: []string{"课程", "教师", "地点", "类型", "考核", "学分", "周次", "备注"}}
	for i := range s.Unscheduled {
		u := &s.Unscheduled[i]
		if u.Topics != nil && s.IsListing() {
			continue
		}
		t.add(u.Name, u.Teacher, u.Location, typeName(u.Type), assessmentName(u.Assessment), decimal(u.Credits),
			// The weeks keep their column even if none is known: bare names would read back as a legend.
			cmp.Or(when(u.Weeks.String() != "", u.Weeks.Label()), "—"),
			joinKnown("；", when(u.WholeWeeks && !strings.Contains(u.Note, "整周"), "整周"), u.Note, doubtReference(doubts, func(r schedule.ReviewItem) bool { return concernsCourse(r, u) })))
	}
	return t
}

func changeTable(s *schedule.Schedule) table {
	t := table{Title: "调课与停课", Head: []string{"原定日期", "课程", "原定节次", "变动", "新日期", "新时间", "新地点", "新教师", "备注"}}
	for _, e := range s.Exceptions {
		m := meetingByID(s, e.Meeting)
		if m == nil {
			continue
		}
		if e.Cancelled {
			t.add(dayText(e.Date), m.Name, m.Label(), "停课", "", "", "", "", e.Note)
		} else {
			t.add(dayText(e.Date), m.Name, m.Label(), "调课", when(e.MoveTo != 0, dayText(e.MoveTo)), slotText(e.Slot), e.Location, e.Teacher, e.Note)
		}
	}
	return t
}

func calendarTable(term schedule.Term) table {
	t := table{Title: "放假与调休", Head: []string{"日期", "安排"}}
	for _, date := range slices.Sorted(maps.Keys(term.Calendar)) {
		teaching := term.Calendar[date]
		t.add(dayText(date), cmp.Or(when(teaching != 0, "上 "+dayText(teaching)+"的课"), "停课"))
	}
	return t
}

func eventTable(s *schedule.Schedule) table {
	t := table{Title: "考试与其他日程", Head: []string{"日期", "时间", "事项", "类型", "地点", "座位号", "备注", "链接"}}
	doubts := doubtsOf(s)
	for _, e := range inOrderOfTime(s) {
		note := joinKnown("；", e.Note, doubtReference(doubts, func(r schedule.ReviewItem) bool { return r.Concerns(e.ID) }))
		// A half of the day is not the whole, though a calendar can only show it so.
		time := cmp.Or(slotText(e.Slot), "全天")
		if half, rest, _ := strings.Cut(note, "；"); e.Label() == "" && slices.Contains([]string{"上午", "下午", "晚上"}, half) {
			time, note = half, rest
		}
		t.add(eventDay(&e, s.Term), time, e.Title, e.KindName(), e.Location, e.Seat, note, e.Link)
	}
	return t
}

// slotText gives the periods, and the time where the slot has one of its own.
func slotText(s schedule.Slot) string {
	return joinKnown(" ", s.PeriodText(), when(s.Time != (schedule.Span{}), s.Time.String()))
}

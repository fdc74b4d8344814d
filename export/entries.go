package export

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"kebiao/internal/format/calendar"
	"kebiao/schedule"
)

// An entry is one event of a calendar, single or recurring.
type entry struct {
	// key names the entry without dates, times or rooms, which get corrected.
	// Entries with equal keys are told apart by their order.
	key string
	// dates are sorted and fall on one weekday. With no span, the entry fills
	// the days from the first to the last.
	dates             []schedule.Date
	span              schedule.Span
	summary, location string
	details           facts
	// kind and link are an event's.
	kind, link string
}

func (e *entry) description() string { return plainText(strings.Join(e.details.lines(), "\n")) }

// entryUIDs gives each entry an identifier that corrections leave alone.
func entryUIDs(term schedule.Term, entries []entry) []string {
	uids, repeats := make([]string, len(entries)), map[string]int{}
	for i, e := range entries {
		sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%d", term.ID, e.key, repeats[e.key]))
		repeats[e.key]++
		uids[i] = fmt.Sprintf("%x%s", sum[:16], calendar.UIDSuffix)
	}
	return uids
}

// calendarEntries lists the lessons meeting by meeting, then the practices and the events.
func calendarEntries(s *schedule.Schedule, x *schedule.Expansion, flat bool) []entry {
	lessons := map[*schedule.Meeting][]*schedule.Lesson{}
	for i := range x.Lessons {
		l := &x.Lessons[i]
		lessons[l.Meeting] = append(lessons[l.Meeting], l)
	}
	d := describer{term: s.Term, doubts: doubtsOf(s)}
	var entries []entry
	for i := range s.Meetings {
		entries = append(entries, d.lessonEntries(lessons[&s.Meetings[i]], flat)...)
	}
	for _, p := range x.Practices {
		u := p.Course
		entries = append(entries, entry{key: fmt.Sprintf("%s/practice/%d", u.CourseID, p.Week), dates: []schedule.Date{p.First, p.Last},
			summary: u.Name, location: u.Location, details: d.practice(u)})
	}
	for _, e := range x.Events {
		spans := e.Spans
		if len(spans) == 0 {
			spans = []schedule.Span{{}}
		}
		for _, span := range spans {
			entries = append(entries, entry{key: e.Event.ID + "/event", dates: []schedule.Date{e.Event.Date, e.Event.LastDay()}, span: span,
				summary: e.Event.Caption(), location: e.Event.Location, details: d.event(e), kind: e.Event.Kind, link: e.Event.Link})
		}
	}
	return entries
}

// lessonEntries turns one meeting's lessons into entries. Unless flat, the
// ordinary lessons that share a time make one series.
func (d describer) lessonEntries(lessons []*schedule.Lesson, flat bool) []entry {
	type seriesKey struct {
		part int
		span schedule.Span
	}
	var entries []entry
	series := map[seriesKey]int{}
	for _, l := range lessons {
		m := l.Meeting
		role := lessonRole(l, flat)
		for part, span := range l.Spans {
			if role == inSeries {
				if i, begun := series[seriesKey{part, span}]; begun {
					entries[i].dates = append(entries[i].dates, l.Date)
					continue
				}
				series[seriesKey{part, span}] = len(entries)
			}
			entries = append(entries, entry{key: fmt.Sprintf("%s/%d/%s", m.ID, part, role), dates: []schedule.Date{l.Date}, span: span,
				summary: m.Name, location: place(m.Campus, l.Location), details: d.lesson(l, role == inSeries)})
		}
	}
	return entries
}

const inSeries = "series"

// lessonRole says what a lesson is to its meeting, in terms that a corrected
// start leaves alone. Bell switches, make-up days, exceptions and printed dates
// are fixed to the calendar and so slide through the teaching weeks; their
// entries go by order instead.
func lessonRole(l *schedule.Lesson, flat bool) string {
	switch m := l.Meeting; {
	case !flat && l.Exception != nil:
		return "changed"
	case !flat && (l.Date != l.Teaching || l.Date.Weekday() != m.Day):
		return "make-up"
	case !flat && len(l.Topics) == 0:
		return inSeries
	case len(m.Dates) > 0:
		return fmt.Sprint("date ", slices.Index(m.Dates, l.Teaching))
	}
	return fmt.Sprint("week ", l.Week)
}

// A describer writes descriptions. They carry the estimates and the doubts,
// since the report never reaches the phone.
type describer struct {
	term   schedule.Term
	doubts []schedule.ReviewItem
}

// lesson describes one lesson, or the series that it begins.
func (d describer) lesson(l *schedule.Lesson, series bool) facts {
	m := l.Meeting
	dated := len(m.Dates) > 0
	var f facts
	f.add("教师", l.Teacher)
	f.add("助教", m.Assistant)
	f.add("班级", strings.Join(m.Classes, "、"))
	f.add("节次", l.Slot.PeriodText())
	switch {
	case dated:
		f.add("日期", weeksText(m))
	case series:
		f.add("周次", m.Weeks.Label())
	default:
		f.add("周次", fmt.Sprintf("%s，本次是第%d周", m.Weeks.Label(), l.Week))
	}
	f.addCourse(m.Course, m.Note)
	for _, topic := range l.Topics {
		f.add("内容", topicText(topic, len(l.Topics) > 1))
	}
	f.add("调休", when(l.Original != l.Teaching, fmt.Sprintf("补%s（%s）的课", monthDay(l.Teaching), l.Teaching.Weekday())))
	if e := l.Exception; e != nil {
		f.add("调课", joinKnown("；", "原为"+joinKnown(" ", monthDay(l.Original), m.Label(), m.Location, m.Teacher), e.Note))
	}
	f.addEstimates(when(!dated, d.estimatedStart()),
		when(m.OpenEnded() && d.term.Origin.Weeks == schedule.FromEstimate, fmt.Sprintf("学期长度（%d周）", d.term.Weeks)),
		when(l.EstimatedTime, "上下课时间"))
	for _, r := range d.doubts {
		f.add(toConfirm, when(r.Concerns(m.ID), r.Message))
	}
	return f
}

// topicText leaves out a lone topic's room and teacher, which are already the lesson's.
func topicText(topic schedule.Topic, oneOfSeveral bool) string {
	return joinKnown(" ", topic.Group, topic.Title, when(oneOfSeveral, joinKnown(" ", topic.Location, topic.Teacher)))
}

func (d describer) practice(u *schedule.Unscheduled) facts {
	var f facts
	f.add("教师", u.Teacher)
	f.add("周次", u.Weeks.Label())
	f.addCourse(u.Course, u.Note)
	f.addEstimates(d.estimatedStart())
	for _, r := range d.doubts {
		f.add(toConfirm, when(concernsCourse(r, u), r.Message))
	}
	return f
}

func (d describer) event(e schedule.TimedEvent) facts {
	var f facts
	f.add("类型", e.Event.KindName())
	f.add("节次", e.Event.PeriodText())
	f.add("座位", e.Event.Seat)
	f.add("备注", e.Event.Note)
	// Few phones show an event's URL.
	f.add("链接", e.Event.Link)
	f.addEstimates(when(e.Event.Week > 0, d.estimatedStart()), when(e.EstimatedTime, "起止时间"))
	for _, r := range d.doubts {
		f.add(toConfirm, when(r.Concerns(e.Event.ID), r.Message))
	}
	return f
}

func (d describer) estimatedStart() string {
	return when(d.term.Origin.Start == schedule.FromEstimate, "开学日期（"+monthDay(d.term.Start)+"）")
}

func (f *facts) addCourse(c schedule.Course, note string) {
	f.add("类型", typeName(c.Type))
	f.add("考核", assessmentName(c.Assessment))
	f.add("学分", decimal(c.Credits))
	f.add("备注", note)
}

func (f *facts) addEstimates(estimates ...string) {
	if list := joinKnown("、", estimates...); list != "" {
		f.add("注意", list+"是估计的，请核对")
	}
}

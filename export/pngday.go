package export

import (
	"cmp"
	"slices"

	"kebiao/export/internal/typeset"
	"kebiao/schedule"
)

// An appointment is one unbroken stretch of a lesson or of an event.
type appointment struct {
	gridLesson
	date      schedule.Date
	span      schedule.Span
	estimated bool
}

// appointments lists them in order of time.
func appointments(s *schedule.Schedule, x *schedule.Expansion) (list []appointment) {
	maker := newGridMaker(s)
	for i := range x.Lessons {
		held := &x.Lessons[i]
		for _, span := range held.Spans {
			list = append(list, appointment{maker.heldLesson(held), held.Date, span, held.EstimatedTime})
		}
	}
	for _, timed := range x.Events {
		for _, span := range timed.Spans {
			list = append(list, appointment{eventLesson(timed), timed.Event.Date, span, timed.EstimatedTime})
		}
	}
	slices.SortStableFunc(list, func(a, b appointment) int { return a.compareTo(b.date, b.span.Start) })
	return list
}

func (a appointment) compareTo(date schedule.Date, start schedule.Clock) int {
	return cmp.Or(cmp.Compare(a.date, date), cmp.Compare(a.span.Start, start))
}

func dayName(d schedule.Date) string { return monthDay(d) + " " + d.Weekday().String() }

func (c *picture) day(s *schedule.Schedule, x *schedule.Expansion, date schedule.Date) {
	c.heading(dayName(date), weekName(s, s.Term.WeekOf(date))+"　"+title(s))
	for _, note := range dayNotes(s, x, date) {
		c.write(bold(flush(note, 1, typeset.HeadFill)), 13, 8)
	}
	list := slices.DeleteFunc(appointments(s, x), func(a appointment) bool { return a.date != date })
	c.agenda(list, 15, "这一天没有课")
}

// next shows what begins first, at or after a time of day.
func (c *picture) next(s *schedule.Schedule, x *schedule.Expansion, date schedule.Date, from schedule.Clock) {
	list := slices.DeleteFunc(appointments(s, x), func(a appointment) bool { return a.compareTo(date, from) < 0 })
	if len(list) == 0 {
		c.heading("下一节课", title(s))
		c.agenda(nil, 15, "本学期已经没有课了")
		return
	}
	first := list[0]
	together := slices.DeleteFunc(slices.Clone(list), func(a appointment) bool { return a.compareTo(first.date, first.span.Start) > 0 })
	// The picture may be seen on any day, so it names the date and never says "today".
	c.heading(cmp.Or(when(first.Event != nil, "下一项"), "下一节课")+"　"+dayName(first.date), weekName(s, s.Term.WeekOf(first.date))+"　"+title(s))
	c.agenda(together, 20, "")
	if rest := list[len(together):]; len(rest) > 0 {
		a := rest[0]
		c.remark("再下一节：" + joinKnown(" ", when(a.date != first.date, dayName(a.date)), a.span.Start.String()+when(a.estimated, estimatedMark), a.Name, a.Location))
	}
	for day := date; day < first.date; day++ {
		c.warn(when(isUnmappedWorkday(s, day), dayName(day)+"是调休上班日，是否补课请看学校通知"))
	}
}

// agenda lists appointments beside their times, or says that there are none.
func (c *picture) agenda(list []appointment, size float64, none string) {
	if len(list) == 0 {
		panel := typeset.Panel{Fill: typeset.LabelFill, Paragraphs: []typeset.Paragraph{centred(none, 1.2, typeset.FaintInk)}}
		c.tiles(typeset.Table{Columns: []typeset.Column{{Share: 1}}, Rows: []typeset.Row{{Ems: 7}},
			Cells: []typeset.Cell{{RowSpan: 1, Panels: []typeset.Panel{panel}}}}, size)
		return
	}
	t := typeset.Table{Columns: []typeset.Column{{Ems: 5}, {Share: 1}}}
	for row, a := range list {
		t.Rows = append(t.Rows, typeset.Row{Ems: 4.6})
		t.Cells = append(t.Cells, typeset.Cell{Row: row, RowSpan: 1, Panels: []typeset.Panel{a.timePanel()}},
			typeset.Cell{Row: row, Col: 1, RowSpan: 1, Panels: []typeset.Panel{a.panel()}})
	}
	c.tiles(t, size)
	if slices.ContainsFunc(list, func(a appointment) bool { return a.estimated }) {
		c.warn("标有“估计”的时间不是课表上写的，请以学校的作息时间为准")
	}
}

func (a appointment) timePanel() typeset.Panel {
	return typeset.Panel{Fill: typeset.LabelFill, Paragraphs: withText(bold(centred(a.span.Start.String(), 1.1, typeset.TextInk)),
		centred(a.span.End.String(), detailScale, typeset.FaintInk), centred(when(a.estimated, "估计"), .65, warningInk))}
}

func (a appointment) panel() typeset.Panel {
	paragraphs := []typeset.Paragraph{bold(flush(a.Name, 1.1, typeset.Colour(a.Colour.Ink))), flush(a.Location, roomScale, typeset.TextInk),
		flush(joinKnown("　", a.Mark, a.slot.PeriodText(), a.Teacher, a.Classes), detailScale, typeset.TextInk)}
	if a.Held != nil {
		for _, topic := range a.Held.Topics {
			paragraphs = append(paragraphs, flush(topicText(topic, len(a.Held.Topics) > 1), detailScale, typeset.TextInk))
		}
	}
	paragraphs = append(paragraphs, flush(when(a.Doubtful, toConfirm), detailScale, warningInk))
	return typeset.Panel{Fill: typeset.Colour(a.Colour.Fill), Paragraphs: withText(paragraphs...)}
}

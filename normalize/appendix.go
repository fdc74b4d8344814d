package normalize

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/appendix"
	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/lexicon"
	"kebiao/schedule"
)

const (
	codeCarriedDoubt = "carried-doubt"
	codeMarkedUnsure = "marked-unsure"
)

// An appender adds the rows of an appendix to the schedule that it accompanies.
type appender struct {
	s *schedule.Schedule
	// main is a part of the timetable, which knows the year of a date.
	main *part
}

// fitsAppendix reports whether the tables that were set aside can be what they
// seemed. With no timetable beside them they may be it, and with several it is
// not known whose they are. Bells that differ need some to differ from.
func fitsAppendix(timetables []*timetable, found *appendix.Appendix) bool {
	return len(found.Tables) == 0 || len(timetables) == 1 &&
		(!slices.ContainsFunc(found.Tables, func(t appendix.Table) bool { return t.Kind == appendix.Bells }) ||
			slices.ContainsFunc(timetables[0].parts, func(p *part) bool { return len(p.Bells) > 0 }))
}

// addAppendix completes a schedule. A row that cannot be applied is a doubt.
func (t *timetable) addAppendix(s *schedule.Schedule, found *appendix.Appendix) {
	a := appender{s, t.parts[0]}
	s.Term.SundayFirst = found.SundayFirst
	if found.NoHolidays {
		s.Term.Holidays = schedule.NoHolidays
	}
	// Changes come last, since the calendar decides which weekday's lessons a date has.
	tables := slices.Clone(found.Tables)
	slices.SortStableFunc(tables, func(x, y appendix.Table) int { return cmp.Compare(y.Kind, x.Kind) })
	for _, table := range tables {
		if table.Kind == appendix.Bells {
			w, _ := appendix.ReadSwitch(table.Title)
			s.Bells.Switches = append(s.Bells.Switches, w)
		}
		for _, row := range table.Rows {
			if !a.add(table, row) {
				s.Review = append(s.Review, item(schedule.Doubt, codeUnplacedText, a.main.source(row.Pos, row.Text), "「%s」的这一行没有读懂，或对不上课表里的课，没有采用，请核对。",
					cmp.Or(table.Title, "调课记录")))
			}
		}
	}
	markEstimates(&s.Bells, found.Estimates)
	s.Review = append(s.Review, carriedItems(found, a.main.opts.File)...)
}

// carriedItems are what the document itself lists or marks to confirm.
func carriedItems(found *appendix.Appendix, file string) (items []schedule.ReviewItem) {
	for _, q := range found.Doubts {
		items = append(items, item(schedule.Doubt, codeCarriedDoubt, sourceAt(file, q.Pos, q.Text), "%s", q.Text))
	}
	for _, q := range found.Marked {
		items = append(items, item(schedule.Assumption, codeMarkedUnsure, sourceAt(file, q.Pos, q.Text), "原表在这里标了“待确认”，已照原样采用。"))
	}
	return items
}

func (a appender) add(table appendix.Table, row appendix.Row) bool {
	switch table.Kind {
	case appendix.Changes:
		return a.addChange(row)
	case appendix.Topics:
		return a.addTopic(row)
	case appendix.Calendar:
		return a.addDay(row)
	}
	w := &a.s.Bells.Switches[len(a.s.Bells.Switches)-1]
	p, ok := readBell(row)
	if ok {
		w.Periods = append(w.Periods, p)
	}
	return ok
}

func readBell(row appendix.Row) (schedule.Period, bool) {
	slot, ok := readSlot(row.Fields[appendix.Slot] + " " + row.Fields[appendix.Clock])
	p := schedule.Period{Name: slot.PeriodName, Break: lexicon.IsBreak(slot.PeriodName), Span: slot.Time}
	if len(slot.Periods) == 1 {
		p.Number = slot.Periods[0]
	}
	return p, ok && p.End > 0 && (len(slot.Periods) == 1 || p.Name != "")
}

// readSlot reads periods or a period's name, then perhaps a time. No text is no slot.
func readSlot(printed string) (slot schedule.Slot, ok bool) {
	text := notation.Fold(strings.TrimSpace(printed))
	for i := range text {
		if span, n := notation.ScanTimeRange(text[i:]); n > 0 && i+n == len(text) && (i == 0 || !notation.IsDigit(text[i-1])) {
			slot.Time, text = schedule.Span{Start: schedule.Clock(span.Start), End: schedule.Clock(span.End)}, text[:i]
			break
		}
	}
	rest := lexicon.Squeeze(string(text))
	if periods, ok := notation.ParsePeriods(rest); ok {
		slot.Periods = periods.List
		return slot, !periods.Blocks
	}
	slot.PeriodName = rest
	return slot, rest == "" || lexicon.IsPeriodName(rest) || lexicon.IsBreak(rest) || lexicon.Words("上午 下午 晚上 全天").Has(rest)
}

// readDate reads a date, which a weekday may follow if it agrees. No text is no date.
func (a appender) readDate(printed string) (schedule.Date, bool) {
	text := []rune(strings.TrimSpace(notation.Folded(printed)))
	date, n := notation.ScanDate(text)
	if n == 0 {
		return 0, len(text) == 0
	}
	resolved := a.main.resolve(date, nil)
	rest := strings.Trim(string(text[n:]), "() \n")
	day, _ := notation.ParseWeekday(lexicon.Squeeze(rest))
	return resolved, rest == "" || schedule.Weekday(day) == resolved.Weekday()
}

// addDay reads a day or a run of days off, or whose lessons a day takes over: 上10月6日（周二）的课.
func (a appender) addDay(row appendix.Row) bool {
	const longestRun = 60
	first, ok := a.readDate(row.Fields[appendix.Date])
	last, teaching := first, schedule.Date(0)
	if plan := lexicon.Squeeze(row.Fields[appendix.Content]); !isDayOff(plan) {
		var read bool
		teaching, read = a.readDate(strings.TrimSuffix(strings.TrimLeft(plan, "补上"), "的课"))
		ok = ok && read && teaching != 0
	} else if w, rest := datetime.Read(row.Fields[appendix.Date]); w.Until.Month != 0 && first != 0 {
		last = lastOfRun(w.Until, first)
		ok = rest == "" && !w.PlacesInDay() && last > first && last-first < longestRun
	}
	if !ok || first == 0 {
		return false
	}
	if a.s.Term.Calendar == nil {
		a.s.Term.Calendar = map[schedule.Date]schedule.Date{}
	}
	for date := first; date <= last; date++ {
		a.s.Term.Calendar[date] = teaching
	}
	return true
}

// isDayOff matches 放假 and 校运会停课, but not what holds for part of a day or for some of the students.
func isDayOff(plan string) bool {
	word := lexicon.Words("放假 停课").Suffix(plan)
	reason := strings.TrimSuffix(plan, word)
	return word != "" && (reason == "" || lexicon.Words("元旦 清明 端午 中秋 国庆 劳动节 清明节 端午节 中秋节 国庆节 校运会 运动会").Has(reason))
}

// meetingsOf finds the meetings of a course, on a day and in a slot where those are given.
func (a appender) meetingsOf(name string, day schedule.Weekday, slot schedule.Slot) (found []*schedule.Meeting) {
	for i := range a.s.Meetings {
		m := &a.s.Meetings[i]
		if lexicon.Key(m.Name) == lexicon.Key(name) && (day == 0 || m.Day == day) &&
			(slot.Label() == "" || m.Label() == slot.Label() || slot.Time != (schedule.Span{}) && m.Time == slot.Time) {
			found = append(found, m)
		}
	}
	return found
}

func (a appender) addChange(row appendix.Row) bool {
	f := row.Fields
	e := schedule.Exception{Cancelled: lexicon.Words("停 取消").Within(f[appendix.Type]),
		Location: f[appendix.Room], Teacher: f[appendix.Teacher], Note: f[appendix.Note]}
	old, ok := readSlot(f[appendix.OldSlot])
	var dateOK, newDateOK, newSlotOK bool
	e.Date, dateOK = a.readDate(f[appendix.OldDate])
	e.MoveTo, newDateOK = a.readDate(f[appendix.Date])
	e.Slot, newSlotOK = readSlot(f[appendix.Slot])
	if !ok || !dateOK || !newDateOK || !newSlotOK || e.Date == 0 {
		return false
	}
	// On a make-up day, the date may stand for its own lessons or for those that it takes over.
	meetings := a.meetingsOn(cmp.Or(a.s.Term.Calendar[e.Date], e.Date), f[appendix.Name], old)
	if len(meetings) == 0 {
		meetings = a.meetingsOn(e.Date, f[appendix.Name], old)
	}
	// A row that changes nothing in its columns may say in its note what does change.
	if len(meetings) != 1 || !e.Cancelled && e.MoveTo == 0 && e.Label()+e.Location+e.Teacher == "" && e.Note != "" {
		return false
	}
	e.Meeting = meetings[0].ID
	a.s.Exceptions = append(a.s.Exceptions, e)
	return true
}

func (a appender) meetingsOn(date schedule.Date, name string, slot schedule.Slot) []*schedule.Meeting {
	meetings := a.meetingsOf(name, date.Weekday(), slot)
	if a.s.Term.Start == 0 {
		return meetings
	}
	return inWeek(meetings, a.s.Term.WeekOf(date))
}

// inWeek narrows several meetings to those held in a week.
func inWeek(meetings []*schedule.Meeting, week int) []*schedule.Meeting {
	if len(meetings) == 1 {
		return meetings
	}
	return slices.DeleteFunc(meetings, func(m *schedule.Meeting) bool { return !slices.Contains(m.Weeks.In(notation.MaxWeek), week) })
}

// addTopic reads a week, which a day and a slot may follow: 第6周 周五 7-8节.
func (a appender) addTopic(row appendix.Row) bool {
	f := row.Fields
	text := notation.Fold(strings.Join(strings.Fields(f[appendix.Week]), " "))
	weeks, n := notation.ScanWeeks(text)
	if n == 0 {
		weeks, n = notation.ScanBareWeeks(text)
	}
	rest := []rune(strings.TrimSpace(string(text[n:])))
	day, n := notation.ScanWeekday(rest)
	slot, ok := readSlot(string(rest[n:]))
	if !ok || len(weeks.List) != 1 {
		return false
	}
	meetings := inWeek(a.meetingsOf(f[appendix.Name], schedule.Weekday(day), slot), weeks.List[0])
	for _, m := range meetings {
		m.Topics = append(slices.Clip(m.Topics), schedule.Topic{Week: weeks.List[0], Group: f[appendix.Group], Title: f[appendix.Content],
			Location: f[appendix.Room], Teacher: f[appendix.Teacher]})
	}
	return len(meetings) > 0
}

// markEstimates keeps a time that the document calls an estimate from passing as printed.
func markEstimates(bells *schedule.Bells, estimates map[notation.TimeRange]appendix.Edges) {
	mark := func(periods []schedule.Period) {
		for i := range periods {
			p := &periods[i]
			edges := estimates[notation.TimeRange{Start: int(p.Start), End: int(p.End)}]
			p.StartEstimated, p.EndEstimated = p.StartEstimated || edges.Start, p.EndEstimated || edges.End
		}
	}
	mark(bells.Periods)
	for _, w := range bells.Switches {
		mark(w.Periods)
	}
}

package normalize

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kebiao/normalize/internal/dated"
	"kebiao/normalize/internal/lexicon"
	"kebiao/schedule"
)

// An eventMaker turns the entries of one document into events.
type eventMaker struct {
	opts  Options
	years *yearFinder
}

// addEvents enters entries in a schedule. One that cannot be placed is a doubt.
func (m eventMaker) addEvents(s *schedule.Schedule, entries []*dated.Entry) {
	seen := map[string]int{}
	for i, e := range s.Events {
		seen[eventKey(e)] = i
	}
	var starts []schedule.Date
	for _, entry := range entries {
		r := eventReport{at: sourceAt(m.opts.File, entry.Pos, entry.Printed)}
		for _, e := range m.place(entry, &r) {
			i, repeated := seen[eventKey(e)]
			if repeated {
				mergeEvent(&s.Events[i], e)
			} else {
				// Meetings have the low numbers.
				i, e.ID = len(s.Events), schedule.DraftID(len(s.Meetings)+len(s.Events))
				s.Events, seen[eventKey(e)] = append(s.Events, e), i
			}
			for j := range r.items {
				r.items[j].Meeting = s.Events[i].ID
			}
			if entry.Week > 0 && e.Date != 0 && e.Until == 0 {
				starts = append(starts, e.Date.Monday()-schedule.Date(7*(entry.Week-1)))
			}
		}
		s.Review = append(s.Review, r.items...)
		if guessed, ok := m.years.guessed(entry); ok && !slices.ContainsFunc(s.Review, func(r schedule.ReviewItem) bool { return r.Code == codeDateYear }) {
			s.Review = append(s.Review, item(schedule.Assumption, codeDateYear, r.at, "日期没有写年份，%d月%d日已按 %s 处理，其余依此类推。", entry.Dates[0].Month, entry.Dates[0].Day, guessed))
		}
	}
	if start := cmp.Or(commonest(starts), m.years.termStart); s.Term.Start == 0 && start != 0 && len(s.Meetings) == 0 {
		s.Term.Start, s.Term.Origin.Start = start, schedule.FromDocument
	}
}

func eventKey(e schedule.Event) string {
	return fmt.Sprint(lexicon.Key(e.Title), e.Date, e.Until, e.Week, e.Day, e.Slot)
}

// mergeEvent joins the rows that one exam has for each of its rooms.
func mergeEvent(e *schedule.Event, other schedule.Event) {
	join := func(list *string, more, separator string) {
		for value := range strings.SplitSeq(more, separator) {
			if !slices.Contains(strings.Split(*list, separator), value) && value != "" {
				*list = strings.TrimPrefix(*list+separator+value, separator)
			}
		}
	}
	join(&e.Location, other.Location, "、")
	join(&e.Seat, other.Seat, "、")
	join(&e.Note, other.Note, "；")
	e.Link = cmp.Or(e.Link, other.Link)
}

// place returns the events that an entry stands for.
func (m eventMaker) place(entry *dated.Entry, r *eventReport) (events []schedule.Event) {
	days := m.years.dates[entry]
	if r.leavesOut(entry, days != nil) {
		return nil
	}
	r.checkReading(entry)
	e := m.describe(entry, r.at)
	if e.Time.End < e.Time.Start && entry.Until.Day == 0 {
		r.doubt(codeUnreadText, "「%s」的结束时间早于开始时间，只采用了开始时间，请核对。", e.Title)
		e.Time.End = e.Time.Start
	}
	if entry.Periods.Blocks && e.Periods != nil {
		r.assume(codeBlocks, "「%s」的每个大节按两小节计算。", e.Title)
	}
	if days == nil {
		e.Week, e.Day = entry.Week, schedule.Weekday(entry.Day)
		return []schedule.Event{e}
	}
	r.checkDate(entry, days[0])
	if entry.Until.Day != 0 {
		if last := m.years.until[entry]; last >= days[0] {
			return overDays(e, days[0], last, entry.Spread)
		}
		r.doubt(codeUnreadText, "「%s」的结束日期早于开始日期，只采用了开始日期，请核对。", e.Title)
		e.Time.End = max(e.Time.Start, e.Time.End)
	}
	for _, e.Date = range days {
		events = append(events, e)
	}
	return events
}

// describe fills in all of an event but its day.
func (m eventMaker) describe(entry *dated.Entry, at schedule.Source) schedule.Event {
	// A campus or a building may stand before the room.
	room := strings.LastIndexByte(entry.Room, ' ') + 1
	e := schedule.Event{Title: entry.Title, Kind: entry.Kind, Location: entry.Room[:room] + cleanRoom(entry.Room[room:], m.opts.RoomAliases), Seat: entry.Seat, Link: entry.Link, Source: at,
		Slot: schedule.Slot{Periods: entry.Periods.List, PeriodName: entry.PeriodName, Time: entry.Times()}}
	if entry.Periods.Blocks {
		e.Periods = nil
		for _, block := range entry.Periods.List {
			if e.Time == (schedule.Span{}) {
				e.Periods = append(e.Periods, 2*block-1, 2*block)
			}
		}
	}
	notes := slices.Concat(entry.Notes, entry.Unread)
	if e.Label() == "" {
		// Half a day is no time to set an alarm by, so the event takes the whole and says which half.
		vague := strings.TrimPrefix(entry.Part, "全天")
		if entry.Session > 0 {
			vague += fmt.Sprintf("第%d场", entry.Session)
		}
		if entry.Pending {
			vague += "时间待定"
		}
		notes = slices.Insert(notes, 0, vague)
	}
	if entry.Length > 0 && entry.Start == 0 {
		notes = append(notes, fmt.Sprintf("%d分钟", entry.Length))
	}
	e.Note = strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), "；")
	if e.Kind == "" && e.Time.IsInstant() && entry.Until.Day == 0 {
		e.Kind = schedule.KindMoment
	}
	return e
}

// overDays spreads an event over a run of days. If spread, its times are those of the first day and the last.
func overDays(e schedule.Event, first, last schedule.Date, spread bool) (events []schedule.Event) {
	const longestDaily = 14
	switch {
	case e.Kind == schedule.KindDeadline:
		e.Date, e.Time.Start, e.Note = last, e.Time.End, joinNotes(e.Note, first.String()+" 开始")
	case first == last:
		e.Date = first
	case e.Label() != "" && !spread && !e.Time.IsInstant() && e.Time.End >= e.Time.Start && last-first < longestDaily:
		for e.Date = first; e.Date <= last; e.Date++ {
			events = append(events, e)
		}
		return events
	case spread && e.Time.End != e.Time.Start:
		e.Note = joinNotes(fmt.Sprintf("第一天 %s 开始，最后一天 %s 结束", e.Time.Start, e.Time.End), e.Note)
		e.Date, e.Until, e.Slot = first, last, schedule.Slot{}
	default:
		e.Date, e.Until, e.Note, e.Slot = first, last, joinNotes(e.Label(), e.Note), schedule.Slot{}
	}
	return []schedule.Event{e}
}

// examsOfLessons returns the exams that a timetable's own cells and columns give.
func examsOfLessons(s *schedule.Schedule) (entries []*dated.Entry) {
	add := func(name, note string, at schedule.Source) {
		var said []string
		for part := range strings.SplitSeq(note, "；") {
			if text, ok := strings.CutPrefix(part, "考试："); ok {
				said = append(said, text)
			}
		}
		if said == nil {
			return
		}
		if e := dated.Mentioned(strings.Join(said, " ")); e != nil {
			e.Title, e.Printed = name, at.Text
			e.Pos.Sheet, e.Pos.Page, e.Pos.Table, e.Pos.Row, e.Pos.Col, e.Pos.Line, e.Pos.Box = at.Sheet, at.Page, at.Table, at.Row, at.Col, at.Line, at.Box
			entries = append(entries, e)
		}
	}
	for i := range s.Meetings {
		add(s.Meetings[i].Name, s.Meetings[i].Note, s.Meetings[i].Source)
	}
	for _, u := range s.Unscheduled {
		add(u.Name, u.Note, u.Source)
	}
	return entries
}

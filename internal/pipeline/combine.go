package pipeline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"kebiao/internal/format/rules"
	"kebiao/schedule"
)

// The codes of the review items that combining timetables adds.
const (
	codeMissingInput = "missing-input"
	codeMixedTerms   = "mixed-terms"
	codeMixedBells   = "mixed-bells"
)

// combine makes one schedule of several as they were read. Each lesson keeps its dates and times.
func (t Terms) combine(parts []*schedule.Schedule) (*schedule.Schedule, error) {
	whole := &schedule.Schedule{Meta: parts[0].Meta, Term: commonTerm(parts)}
	for _, part := range parts {
		if !t.sharesWeeks(part, whole.Term) {
			var err error
			if part, err = t.pinned(part, whole.Term); err != nil {
				return nil, err
			}
		}
		t.add(whole, part)
	}
	whole.Unscheduled = slices.DeleteFunc(whole.Unscheduled, func(u schedule.Unscheduled) bool {
		return u.Topics != nil && whole.AddTopics(u.Name, 0, u.Topics) > 0
	})
	if slices.ContainsFunc(parts, hasAssumedWeeks) && slices.ContainsFunc(parts, func(s *schedule.Schedule) bool { return !hasAssumedWeeks(s) }) {
		whole.Review = slices.DeleteFunc(whole.Review, func(r schedule.ReviewItem) bool { return r.Code == rules.CodeWeekNumbers })
	}
	var semesters, zones []string
	for _, part := range parts {
		semesters = appendNew(semesters, NamedSemester(part))
		zones = appendNew(zones, cmp.Or(part.Term.Timezone, schedule.DefaultTimezone))
	}
	for _, values := range [][]string{semesters, zones} {
		if len(values) > 1 {
			doubt(whole, codeMixedTerms, "合在一起的课表不属于同一学期或时区（%s），请核对。", strings.Join(values, "、"))
		}
	}
	return whole, nil
}

func doubt(s *schedule.Schedule, code, format string, args ...any) {
	addItem(s, schedule.ReviewItem{Kind: schedule.Doubt, Code: code, Message: fmt.Sprintf(format, args...)})
}

func addItem(s *schedule.Schedule, item schedule.ReviewItem) {
	if !slices.ContainsFunc(s.Review, func(r schedule.ReviewItem) bool {
		return r.Code == item.Code && r.Message == item.Message && r.Meeting == item.Meeting && r.Source == item.Source
	}) {
		s.Review = append(s.Review, item)
	}
}

func appendNew(list []string, items ...string) []string {
	for _, item := range items {
		if item != "" && !slices.Contains(list, item) {
			list = append(slices.Clip(list), item)
		}
	}
	return list
}

func hasStart(s *schedule.Schedule) bool {
	return s.Term.Start != 0 && s.Term.Origin.Start != schedule.FromEstimate
}

// hasAssumedWeeks reports whether s was given by dates alone, so that its start says nothing of the term's.
func hasAssumedWeeks(s *schedule.Schedule) bool {
	return len(withCode(s.Review, rules.CodeWeekNumbers)) > 0
}

// commonTerm takes the start from the first part that knows it, and the rules
// for days off from the first that does not, since its lessons have no dates to keep.
func commonTerm(parts []*schedule.Schedule) schedule.Term {
	dated := slices.IndexFunc(parts, func(s *schedule.Schedule) bool { return hasStart(s) && !hasAssumedWeeks(s) })
	undated := slices.IndexFunc(parts, func(s *schedule.Schedule) bool { return !hasStart(s) })
	term := parts[max(dated, 0)].Term
	if undated >= 0 {
		term = parts[undated].Term
	}
	if dated >= 0 {
		term.Start, term.Origin.Start = parts[dated].Term.Start, parts[dated].Term.Origin.Start
	}
	term.ID, term.Calendar = parts[0].Term.ID, maps.Clone(term.Calendar)
	for _, part := range parts {
		known := part.Term.Origin.Weeks != schedule.FromEstimate && !hasAssumedWeeks(part)
		if known && part.Term.Weeks > 0 && (part.Term.Weeks > term.Weeks || term.Origin.Weeks == schedule.FromEstimate) {
			term.Weeks, term.Origin.Weeks = part.Term.Weeks, part.Term.Origin.Weeks
		}
	}
	return term
}

// sharesWeeks reports whether the part's week numbers give the same dates under term as under its own.
func (t Terms) sharesWeeks(part *schedule.Schedule, term schedule.Term) bool {
	own := part.Term
	if !hasStart(part) {
		return true
	}
	sameDays := own.SundayFirst == term.SundayFirst && maps.Equal(own.Calendar, term.Calendar) &&
		(own.Holidays == schedule.NoHolidays) == (term.Holidays == schedule.NoHolidays)
	if hasAssumedWeeks(part) {
		return sameDays && own.Start == term.Start && t.givenStart() == 0 && term.Origin.Start == own.Origin.Start && own.Weeks == term.Weeks
	}
	endsAlike := own.Weeks == 0 || own.Weeks == term.Weeks || !lastsWholeTerm(part) || t.Flags.Weeks+t.File.Weeks > 0
	return sameDays && endsAlike && (own.Start == term.Start || t.givenStart() != 0)
}

// pinned returns the part with its lessons given by date, so that the common term cannot move them.
func (t Terms) pinned(part *schedule.Schedule, common schedule.Term) (*schedule.Schedule, error) {
	alone := newTimetable("", part)
	if err := t.settle(alone, part.Term.ID); err != nil {
		return nil, err
	}
	x, err := alone.Schedule.Expand()
	if err != nil {
		return nil, err
	}
	s := *alone.Schedule
	s.Bells, s.Term.Calendar, s.Meetings, s.Exceptions = part.Bells, nil, nil, nil
	s.Term.Origin.Bells = part.Term.Origin.Bells
	for i := range s.Events {
		s.Events[i].Week, s.Events[i].Day = 0, 0
	}
	// Whole weeks can be given by date only as events.
	if t.givenStart() == 0 && s.Term.Start != common.Start {
		for _, p := range x.Practices {
			s.Events = append(s.Events, schedule.Event{Title: p.Course.Name, Date: p.First, Until: p.Last, Location: p.Course.Location,
				Note: strings.TrimSpace(p.Course.Teacher + " " + p.Course.Note), Source: p.Course.Source})
		}
		s.Unscheduled = slices.DeleteFunc(s.Unscheduled, func(u schedule.Unscheduled) bool { return u.WholeWeeks && u.Weeks.List != nil })
	}
	series := map[string]int{}
	for _, l := range x.Lessons {
		m := *l.Meeting
		m.Day, m.Slot, m.Location, m.Teacher, m.Topics, m.Dates = l.Date.Weekday(), l.Slot, l.Location, l.Teacher, nil, nil
		for _, topic := range l.Topics {
			m.Note = strings.TrimSpace(strings.Join([]string{m.Note, topic.Group, topic.Title}, " "))
		}
		key := fmt.Sprint(m.ID, m.Day, m.Slot, m.Location, m.Teacher, m.Note)
		if _, begun := series[key]; !begun {
			series[key], s.Meetings = len(s.Meetings), append(s.Meetings, m)
		}
		dates := &s.Meetings[series[key]].Dates
		*dates = append(*dates, l.Date)
	}
	return &s, nil
}

// add puts a part's lessons into the whole.
func (t Terms) add(whole, part *schedule.Schedule) {
	addMeta(&whole.Meta, part.Meta)
	for day, follows := range part.Term.Calendar {
		if whole.Term.Calendar == nil {
			whole.Term.Calendar = map[schedule.Date]schedule.Date{}
		}
		whole.Term.Calendar[day] = follows
	}
	ownTimes := t.addBells(whole, part)
	renamed := map[string]string{}
	for _, m := range part.Meetings {
		if extent, differs := ownTimes(m.Slot); differs {
			m.Time = extent
		}
		m.Source.File = cmp.Or(m.Source.File, part.Meta.SourceFile)
		id := addMeeting(whole, m)
		renamed[m.ID] = cmp.Or(renamed[m.ID], id)
	}
	for _, e := range part.Events {
		e.Source.File = cmp.Or(e.Source.File, part.Meta.SourceFile)
		renamed[e.ID] = addEvent(whole, e)
	}
	delete(renamed, "")
	for _, e := range part.Exceptions {
		e.Meeting = cmp.Or(renamed[e.Meeting], e.Meeting)
		whole.Exceptions = append(whole.Exceptions, e)
	}
	for _, item := range part.Review {
		item.Meeting, item.Other = renamed[item.Meeting], renamed[item.Other]
		if item.Source != (schedule.Source{}) {
			item.Source.File = cmp.Or(item.Source.File, part.Meta.SourceFile)
		}
		addItem(whole, item)
	}
	for _, u := range part.Unscheduled {
		if !slices.ContainsFunc(whole.Unscheduled, func(other schedule.Unscheduled) bool {
			return other.Name == u.Name && other.Weeks.String() == u.Weeks.String() && slices.Equal(other.Topics, u.Topics)
		}) {
			whole.Unscheduled = append(whole.Unscheduled, u)
		}
	}
}

// addEvent adds an event unless the whole has it, and returns its ID there.
func addEvent(whole *schedule.Schedule, e schedule.Event) string {
	if at := slices.IndexFunc(whole.Events, func(other schedule.Event) bool {
		return other.Title == e.Title && other.Date == e.Date && other.Until == e.Until && other.Week == e.Week && other.Day == e.Day &&
			sameSlot(other.Slot, e.Slot) && agree(other.Location, e.Location) && agree(other.Seat, e.Seat)
	}); at >= 0 {
		twin := &whole.Events[at]
		twin.Location, twin.Seat, twin.Link = cmp.Or(twin.Location, e.Location), cmp.Or(twin.Seat, e.Seat), cmp.Or(twin.Link, e.Link)
		twin.Kind, twin.Note = cmp.Or(twin.Kind, e.Kind), strings.Join(appendNew(nil, twin.Note, e.Note), "\n")
		return twin.ID
	}
	if isDraft(e.ID) {
		// Meetings count up from zero.
		e.ID = schedule.DraftID(-1 - len(whole.Events))
	}
	whole.Events = append(whole.Events, e)
	return e.ID
}

func addMeta(whole *schedule.Meta, part schedule.Meta) {
	if whole.Whose() == "" {
		whole.Grade, whole.Major, whole.Class, whole.Owner, whole.Teaching = part.Grade, part.Major, part.Class, part.Owner, part.Teaching
	}
	whole.Semester, whole.Group = cmp.Or(whole.Semester, part.Semester), cmp.Or(whole.Group, part.Group)
	whole.Notes = appendNew(whole.Notes, part.Notes...)
	whole.SourceFile = strings.Join(appendNew(strings.Split(whole.SourceFile, "、"), part.SourceFile), "、")
	if whole.SourceFormat != part.SourceFormat || whole.Layout != part.Layout {
		whole.SourceFormat, whole.SourceEncoding, whole.Layout = "", "", ""
	}
	if part.Confidence > 0 {
		whole.Confidence = min(cmp.Or(whole.Confidence, 1), part.Confidence)
	}
}

// addBells gives the whole the part's bells if it has no printed ones yet. It
// returns the time that a slot must carry itself, where the two tables differ.
func (t Terms) addBells(whole, part *schedule.Schedule) func(schedule.Slot) (schedule.Span, bool) {
	own := part.Bells
	switch {
	case len(printed(whole.Bells.Periods)) == 0 && (len(printed(own.Periods)) > 0 || len(whole.Bells.Periods) == 0):
		whole.Bells, whole.Term.Origin.Bells = own, part.Term.Origin.Bells
	case len(printed(own.Periods)) > 0 && fmt.Sprint(own.Switches) != fmt.Sprint(whole.Bells.Switches):
		doubt(whole, codeMixedBells, "合在一起的课表按日期或地点调整作息的方式不同，这里沿用了第一份的，请核对上下课时间。")
	}
	// Bells that the user gives outrank those of every part.
	given := schedule.Bells{Periods: slices.Concat(t.Flags.Bells.Periods, t.File.Bells.Periods)}
	return func(slot schedule.Slot) (schedule.Span, bool) {
		extent, estimated := own.Extent(slot)
		common, _ := whole.Bells.Extent(slot)
		overruled, _ := given.Extent(slot)
		return extent, extent != common && extent != (schedule.Span{}) && !estimated && overruled == (schedule.Span{})
	}
}

// addMeeting returns the ID that m has in the whole. A lesson that two parts both list is kept once, with the classes of both.
func addMeeting(whole *schedule.Schedule, m schedule.Meeting) string {
	at := slices.IndexFunc(whole.Meetings, func(other schedule.Meeting) bool {
		return other.Name == m.Name && other.Group == m.Group && other.Day == m.Day && sameSlot(other.Slot, m.Slot) && other.Weeks.String() == m.Weeks.String() &&
			slices.Equal(other.Dates, m.Dates) && agree(other.Location, m.Location) && agree(other.Teacher, m.Teacher) && agree(other.Note, m.Note) &&
			(len(m.Topics) == 0 || len(other.Topics) == 0 || slices.Equal(other.Topics, m.Topics))
	})
	if at >= 0 {
		twin := &whole.Meetings[at]
		if twin.Location == "" {
			twin.Campus, twin.Location, twin.LocationRaw = m.Campus, m.Location, m.LocationRaw
		}
		if len(twin.Topics) == 0 {
			twin.Topics = m.Topics
		}
		twin.Teacher, twin.Note, twin.Classes = cmp.Or(twin.Teacher, m.Teacher), cmp.Or(twin.Note, m.Note), appendNew(twin.Classes, m.Classes...)
		return twin.ID
	}
	// An ID from a data file is kept, and with it the calendar's UIDs.
	if isDraft(m.ID) || slices.ContainsFunc(whole.Meetings, func(other schedule.Meeting) bool { return other.ID == m.ID }) {
		m.ID = schedule.DraftID(len(whole.Meetings))
	}
	whole.Meetings = append(whole.Meetings, m)
	return m.ID
}

// agree reports whether two values could be one, of which a part may say nothing.
func agree(a, b string) bool { return a == b || a == "" || b == "" }

func isDraft(id string) bool { return id == "" || id[0] == schedule.DraftID(0)[0] }

func sameSlot(a, b schedule.Slot) bool {
	return slices.Equal(a.Periods, b.Periods) && a.PeriodName == b.PeriodName && a.Time == b.Time
}

// combinedSource holds schedules that were made from the sources. missing names the inputs that could not be read.
func (t Terms) combinedSource(sources []*Source, stem string, labels []string, schedules []*schedule.Schedule, missing []string) (*Source, error) {
	var sums []string
	for _, s := range sources {
		sums = append(sums, s.checksum)
	}
	slices.Sort(sums)
	first := slices.MinFunc(sources, func(a, b *Source) int { return cmp.Compare(a.Path, b.Path) })
	source := &Source{Path: first.Path, Stem: stem, checksum: checksum([]byte(strings.Join(sums, ""))), combined: true}
	for i, s := range schedules {
		if len(missing) > 0 {
			doubt(s, codeMissingInput, "%s 未能读取，其中的课不在这份课表里。", someOf(missing))
		}
		source.Timetables = append(source.Timetables, newTimetable(labels[i], s))
	}
	return source, t.Settle(source)
}

// someOf lists names in Chinese, and counts them if they are many.
func someOf(names []string) string {
	const most = 8
	if len(names) <= most {
		return strings.Join(names, "、")
	}
	return fmt.Sprintf("%s 等 %d 项", strings.Join(names[:most], "、"), len(names))
}

// Merge makes one timetable of all those in the sources. missing names the inputs that could not be read.
func (t Terms) Merge(sources []*Source, missing []string) (merged *Source, err error) {
	defer Catch(&err)
	var parts []*schedule.Schedule
	for _, timetable := range TimetablesOf(sources) {
		if err := timetable.unpark(); err != nil {
			return nil, err
		}
		parts = append(parts, timetable.read)
	}
	whole, err := t.combine(parts)
	if err != nil {
		return nil, err
	}
	return t.combinedSource(sources, joinNames(sources[0].Stem, "合并"), []string{""}, []*schedule.Schedule{whole}, missing)
}

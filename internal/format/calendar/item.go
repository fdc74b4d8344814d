package calendar

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"kebiao/internal/format/appfile"
	"kebiao/internal/format/rules"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// An item is an entry with its text read.
type item struct {
	Entry
	details
	date schedule.Date
	// instant marks an event that takes no time.
	instant bool
}

func (it *item) doubt(code, text string) {
	it.Review = append(slices.Clip(it.Review), appfile.Doubt(code, it.Source, "「"+it.Name+"」"+text))
}

// mend supplies a missing title or end, and says so.
func (it *item) mend() {
	if it.Name == "" {
		it.Name = appfile.Unnamed
		it.doubt("no-name", "在日历中没有标题。")
	}
	if it.Own && it.End.Equal(it.Start) {
		it.instant, it.End = true, it.Start.Add(time.Second)
	} else if it.End.Sub(it.Start) < time.Minute {
		it.End = it.Start.Add(45 * time.Minute)
		it.doubt("no-duration", "没有有效的结束时间，暂按45分钟处理。")
	}
	for _, text := range it.doubts {
		it.Review = append(slices.Clip(it.Review), appfile.Doubt("carried-doubt", it.Source, text))
	}
}

// lastDate returns the day of the entry's last minute.
func (it *item) lastDate() schedule.Date { return schedule.DateOf(it.End.Add(-time.Second)) }

// spanOn returns the part of a day that the entry takes. A schedule's day ends at 23:59.
func (it *item) spanOn(d schedule.Date) schedule.Span {
	clock := func(t time.Time) schedule.Clock { return schedule.Clock(t.Hour()*60 + t.Minute()) }
	if it.instant {
		return schedule.Span{Start: clock(it.Start), End: clock(it.Start)}
	}
	span := schedule.Span{End: 24*60 - 1}
	if d == schedule.DateOf(it.End) && clock(it.End) > 0 {
		span.End = clock(it.End)
	}
	if d == it.date {
		span.Start = min(clock(it.Start), span.End-1)
	}
	return span
}

// isLesson decides by what the entry says of itself, and by the number of days that have its title.
func (it *item) isLesson(days int) bool {
	switch {
	case it.AllDay || it.instant || it.lastDate() != it.date:
		return false
	case it.Own && it.Description != "":
		return it.weeks != nil || it.dated
	case it.isExam() && !it.Repeats:
		return false
	}
	return days > 1 || it.Repeats || it.weeks != nil || it.PeriodText() != "" || it.Teacher != ""
}

func (it *item) isExam() bool {
	title := strings.ToLower(it.Name)
	words := strings.FieldsFunc(title, func(r rune) bool { return !notation.IsLatin(r) })
	return it.kind == "考试" || strings.Contains(title, "考试") || strings.Contains(title, "补考") || slices.Contains(words, "exam")
}

func (it item) lesson() rules.Lesson {
	m := it.Meeting
	m.Time, m.Source = it.spanOn(it.date), it.Source
	// No school teaches at this hour, but a wrong time zone puts lessons there.
	if m.Time.Start < 5*60 && !it.Own {
		it.doubt("time-zone", fmt.Sprintf("在凌晨 %s 开始，日历的时区可能有误。", m.Time.Start))
	}
	return rules.Lesson{Meeting: m, Date: it.date, PrintedWeeks: it.weeks, Dated: it.dated, Endless: it.Endless, Review: it.Review}
}

// addTo adds an entry that is no lesson: as whole weeks of practice, or as an event on each of its days.
func (it item) addTo(s *schedule.Schedule, say func(schedule.ReviewItem)) {
	for _, r := range it.Review {
		say(r)
	}
	room := strings.TrimSpace(it.Campus + " " + it.Meeting.Location)
	if weeks := wholeWeeks(s.Term, it.date, it.lastDate()); it.Own && it.AllDay && it.weeks != nil && weeks != nil {
		at := slices.IndexFunc(s.Unscheduled, func(u schedule.Unscheduled) bool { return u.Course == it.Course && u.Location == room })
		if at < 0 {
			at, s.Unscheduled = len(s.Unscheduled), append(s.Unscheduled, schedule.Unscheduled{Course: it.Course, Teacher: it.Teacher,
				Location: room, Note: it.Note, WholeWeeks: true, Source: it.Source})
		}
		list := &s.Unscheduled[at].Weeks.List
		*list = slices.Compact(slices.Sorted(slices.Values(append(*list, weeks...))))
		return
	}
	e := schedule.Event{Title: it.Name, Kind: schedule.EventKind(it.kind), Location: room, Seat: it.seat, Note: it.Note, Link: cmp.Or(it.link, it.Link)}
	if !it.Own {
		e.Note = it.Description
	}
	if it.isExam() && (!it.Own || e.Kind == "") {
		e.Kind = schedule.KindExam
	}
	if bare := (schedule.Event{Title: strings.TrimSuffix(e.Title, "（"+e.KindName()+"）"), Kind: e.Kind}); it.Own && bare.Caption() == e.Title {
		e.Title = bare.Title
	}
	const longestRun = 62
	last := it.lastDate()
	if it.AllDay && last > it.date {
		e.Date, e.Until = it.date, last
		s.Events = append(s.Events, e)
		return
	}
	if last-it.date > longestRun {
		e.Note, last = strings.TrimSpace(fmt.Sprintf("到 %s 为止\n%s", last, e.Note)), it.date
	}
	for e.Date = it.date; e.Date <= last; e.Date++ {
		if !it.AllDay {
			e.Slot = it.slotOn(e.Date, s.Bells)
		}
		s.Events = append(s.Events, e)
	}
}

// slotOn leaves an event's time to the bells where they give it, so that an estimate stays one.
func (it item) slotOn(d schedule.Date, bells schedule.Bells) schedule.Slot {
	slot := it.Slot
	if extent, _ := bells.Extent(slot); extent != it.spanOn(d) || len(bells.Switches) > 0 {
		slot.Time = it.spanOn(d)
	}
	return slot
}

// wholeWeeks lists the teaching weeks that the days fill exactly, or returns nil.
func wholeWeeks(term schedule.Term, first, last schedule.Date) []int {
	from, to := term.WeekOf(first), term.WeekOf(last)
	if term.Start == 0 || from < 1 || to > notation.MaxWeek || term.WeekOf(first-1) == from || term.WeekOf(last+1) == to {
		return nil
	}
	return schedule.Weeks{From: from}.In(to)
}
